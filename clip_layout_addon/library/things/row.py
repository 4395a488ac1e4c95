"""A row of the table of things, and one of the table of groups."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...domain.room import Vector
from ...domain.rule import Names
from .parts import Part

SITTING = ("living_room", "living_dining", "living_kitchen")
COOKING, PASSING = ("kitchen", "living_kitchen"), ("hall", "corridor")
WORKING, CHILD, BATH = ("library", "workplace"), ("kids_room",), ("bathroom",)
DINING, SLEEPING = ("dining_room", "living_dining", *COOKING), ("bedroom", *CHILD)
GROWN_UP = (*SITTING, "dining_room", "bedroom", "library")
LIVED_IN = (*GROWN_UP, *CHILD, "workplace")
DRY = (*LIVED_IN, *PASSING)


@dataclass(frozen=True, eq=False)
class Thing:
    """Its name in the table is its label. It has one shape in all families, and the finishes of its room."""

    size: Vector
    parts: Sequence[Part]
    names: str = ""  # other nouns that are true of it, with commas between
    kind: str = "decor"
    hangs: bool = False  # on a wall, with its back at +Y
    # Where it carries others: a height, and the width and depth that are free about its middle.
    top: Vector | None = None
    variants: int = 1  # meshes, each from a seed of its own
    plenty: bool = False  # as books are. Of any other, a room gets only as many unasked as it has variants


@dataclass(frozen=True, eq=False)
class Group:
    """Things that a stylist sets down together.

    `members` has rows from the back to the front, or on a wall from the top down, with "/" between them. A row runs
    from left to right, with commas. "tray > jug + mug" stands two things on a third, "mug|cup" is either, "mug?" is
    there half of the time and "mug??" only in a messy room. "_" is a hand's breadth of space.
    """

    members: str
    on: str  # where it may go, as in `rules.ledges`: "desk", "shelf bookcase", "under bed", "wall sofa", "sill"
    rooms: Names | None = None  # the types of room that get it, if not all
    spot: str = "back"  # where the designer puts it: "back", "middle", "front", "end", or "seat" for before each seat
    odds: float = 1.0  # against the other groups for the same place
    mess: float = 0.0  # how messy a room must be to get it, from 0 to 1
    most: int = 1  # in a room
