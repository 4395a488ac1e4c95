"""A row of the table of room types."""

import math
from dataclasses import dataclass, field

from ..kinds import kinds_with
from ..rule import HARD, Names, Need, Ways

LEAST_HABITABLE, LEAST_WITH_DINING = 6.5, 22.0  # m²
# What an empty room without a name can be in a building. One type claims each, in its `roles`.
ROLES = {
    "main": "the large room that one walks through",
    "large_main": "the same, with space for a dining table",
    "whole_main": "the main room, where no other is a kitchen",
    "off_main": "the smallest room that opens off it",
    "through": "another room that leads on",
    "private": "one that does not, or is upstairs",
    "small_private": "the smallest of three or more private rooms",
    "spare": "a private room too small for a bed and a wardrobe, or the fourth",
    "cell": "too small to live in, with one door",
    "junction": "small, with several doors",
    "passage": "long and narrow, with several doors",
    "unusable": "a cupboard, a loft or a garden",
}


@dataclass(frozen=True)
class Sign:
    """Contents that tell a room's type. It names kinds, or the labels that the recogniser gives to other things."""

    order: float  # of two signs that hold, the lower counts
    of: Names
    least: int = 1  # so many of them
    along_with: Names = ()  # all of these
    unless: Names = ()
    area: tuple[float, float] = (0, math.inf)


@dataclass(frozen=True)
class RoomType:
    label: str
    precedence: float  # of two types that a name mentions, the lower counts: a "master bath" is no bedroom
    names: str  # a pattern over `names.words`
    needs: tuple[Need, ...] = ()  # in the order of placing. A type without any is left unfurnished
    least_area: float = 0.0
    guessed_up_to: float = 0.0  # m². A room without a type gets the first one that it is small enough for
    phrases: str = ""  # what a description calls it, if not by its own name
    assumed: Names = ()  # what "table", "cabinet", "lamp" and "seat" mean in it
    combines: Names = ()  # the types that it is in one
    open_to: Names = ()  # a room that is named as this and as one of these is the latter
    signs: tuple[Sign, ...] = ()
    roles: Names = ()
    ways: Ways = field(default_factory=Ways)
    repeats: Names = ()  # kinds that it has many of, though other rooms have one
    style: str | None = None  # the one that it takes unless another is asked for
    makes_do: bool = False  # one that is too small for its needs gets what fits, where others are refused
    tiled_to: float = 0.0  # the height of the tiles on its walls
    wet_floor: float = 0.0  # how often its floor is one that suits water

    @property
    def essentials(self) -> tuple[str, ...]:
        """A kind stands twice where two are needed."""
        return tuple(kinds_with(*n.of)[0] for n in self.needs if n.weight == HARD for _ in range(int(n.amount)))
