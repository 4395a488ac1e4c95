"""All that a user may ask of a room, shared by the panel, the command line, batches, the worker and Python."""

import os
import reprlib
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any

from .errors import ClipLayoutError
from .limits import DESCRIPTION_TEXT, PICTURE_FILE, PROMPT_TEXT
from .room_types import USUAL_FULLNESS
from .wish import Wish, wishes_from

MOST_CANDIDATES, VERSION = 64, 1
_JSON_TYPES: dict[str, tuple[tuple[type, ...], str]] = {  # of the fields that are not text
    "fullness": ((int, float), "a number"),
    "raw": ((bool,), "true or false"),
    "wishes": ((list, tuple), "a list"),
    **dict.fromkeys(("seed", "candidates", "most"), ((int,), "a whole number")),
    **dict.fromkeys(("style", "hung"), ((list, tuple), "a list of names")),
}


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
    wishes: tuple[Wish, ...] = ()  # the same as a description, for a program to hand in
    art: str = ""  # the path of a folder of images for the frames
    # The pictures in a flat's other rooms. With it, rooms that are asked for together are of one flat.
    hung: tuple[str, ...] | None = None

    def __post_init__(self) -> None:
        # Python may give a Path, and JSON a list.
        object.__setattr__(self, "picture", os.fspath(self.picture))
        object.__setattr__(self, "style", tuple(self.style))
        object.__setattr__(self, "hung", None if self.hung is None else tuple(self.hung))
        object.__setattr__(self, "wishes", wishes_from(self.wishes))
        object.__setattr__(self, "art", os.fspath(self.art))
        PROMPT_TEXT.check(self.prompt)
        DESCRIPTION_TEXT.check(self.description)
        PICTURE_FILE.check(Path(self.picture).expanduser())
        if not 0 <= self.fullness <= 1:
            raise ClipLayoutError(f"The fullness is from 0 (sparse) to 1 (lived-in), not {self.fullness!r}")
        if not isinstance(self.seed, int):
            raise ClipLayoutError(f"The seed is a whole number, not {self.seed!r}")
        if not isinstance(self.candidates, int) or not 1 <= self.candidates <= MOST_CANDIDATES:
            raise ClipLayoutError(f"There can be 1 to {MOST_CANDIDATES} candidates, not {self.candidates!r}")

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"style": list(self.style)}

    @classmethod
    def from_json(cls, value: Mapping[str, Any]) -> "Brief":
        """What is left out has its default."""
        if not isinstance(value, Mapping):
            raise ClipLayoutError(f"A brief is a JSON object, not {reprlib.repr(value)}")
        if value.get("version", VERSION) != VERSION:
            raise ClipLayoutError(
                f"Brief version {value['version']!r} is unknown; this release reads version {VERSION}"
            )
        given = {name: item for name, item in value.items() if name != "version" and item is not None}
        if unknown := given.keys() - {field.name for field in fields(cls)}:
            raise ClipLayoutError(f"A brief has no field {min(unknown)!r}")
        for name, item in given.items():
            types, wanted = _JSON_TYPES.get(name, ((str,), "text"))
            are_names = name not in ("style", "hung") or (
                type(item) in types and all(isinstance(each, str) for each in item)
            )
            if type(item) not in types or not are_names:
                raise ClipLayoutError(f"A brief's {name} must be {wanted}, not {reprlib.repr(item)}")
        return cls(**given)
