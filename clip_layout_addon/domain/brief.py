"""All that a user may ask of a room."""

from dataclasses import dataclass

from .room_types import USUAL_FULLNESS


@dataclass(frozen=True)
class Brief:
    prompt: str = ""  # a style
    description: str = ""  # what stands in the room
    picture: str = ""  # the path of one whose style the room follows
    fullness: float = USUAL_FULLNESS
    seed: int = 0
    candidates: int = 1  # arrangements to try, of which the best is kept
    style: tuple[str, ...] = ()  # assets to go with
    raw: bool = False  # the network's first draw at each step, unchecked
    most: int | None = None  # new pieces in a raw layout
