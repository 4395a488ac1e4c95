"""The kinds of furniture and the types of room."""

import re
from dataclasses import dataclass

from ..errors import ClipLayoutError

KINDS = (
    "bed", "nightstand", "wardrobe", "dresser", "sofa", "armchair", "coffee_table", "side_table", "tv_stand", "tv",
    "dining_table", "chair", "desk", "bookcase", "sideboard", "stool", "rug", "floor_lamp", "table_lamp",
    "ceiling_lamp", "plant", "wall_art", "mirror", "curtain", "decor", "other",
)  # fmt: skip
STORAGE = frozenset({"wardrobe", "dresser", "bookcase", "sideboard", "tv_stand"})
TABLES = frozenset({"desk", "dining_table"})
LOW_TABLES = ("coffee_table", "side_table")
CARRIERS = STORAGE | TABLES | {"nightstand", *LOW_TABLES}
CARRIED = frozenset({"tv", "table_lamp", "decor"})
HUNG = frozenset({"wall_art", "mirror"})
DRESSING = CARRIED | HUNG | {"curtain"}  # what stands on furniture or hangs on walls
LAMPS = ("ceiling_lamp", "floor_lamp", "table_lamp")
ACCESSORIES = DRESSING | {"rug", "plant", "other", *LAMPS}
# What needs a wall, or another piece beside it, is placed before what fills gaps.
_FIRST = ("bed", "nightstand", "sofa", "tv_stand", "coffee_table", "dining_table", "desk", "chair", "wardrobe")
_LAST = ("rug", "ceiling_lamp", "floor_lamp", "plant", "other", "tv", "table_lamp", "mirror", "wall_art", "decor")
PLACING_ORDER = (*_FIRST, *(kind for kind in KINDS if kind not in _FIRST + _LAST), *_LAST)
USUAL_FULLNESS = 0.7  # from 0, sparse, to 1, lived-in
USUAL_WALKWAY = 0.52
LARGEST_GUESSED_BEDROOM = 20.0  # m²


@dataclass(frozen=True)
class RoomType:
    label: str
    essentials: tuple[str, ...]  # in the order of placing; a kind stands twice where two are needed
    least_area: float
    expected: tuple[tuple[str, ...], ...] = ()  # one kind of each group, wherever it fits


ROOM_TYPES = {
    "bedroom": RoomType("Bedroom", ("bed",), 4.0, (("nightstand",), ("wardrobe", "dresser"))),
    "living_room": RoomType("Living Room", ("sofa",), 4.0, (LOW_TABLES,)),
    "dining_room": RoomType("Dining Room", ("dining_table", "chair", "chair"), 4.0),
    "living_dining": RoomType("Living and Dining", ("sofa", "dining_table", "chair", "chair"), 9.0, (LOW_TABLES,)),
    "library": RoomType("Library or Study", ("desk", "chair"), 3.0),
}
UNFURNISHED_TYPES = ("kitchen", "bathroom", "corridor", "hall", "other")
_ROOM_ALIASES = {"study": "library", "office": "library", "living_and_dining": "living_dining"}


def identifier(typed: str) -> str:
    """'Living Room' and 'living-room' are both living_room."""
    return re.sub(r"[\s_-]+", "_", typed.strip().lower())


def spoken(name: str) -> str:
    return name.replace("_", " ")


def room_label(room_type: str | None) -> str:
    return ROOM_TYPES[room_type].label if room_type in ROOM_TYPES else (room_type or "room").title()


def parse_room_type(typed: str) -> str:
    name = identifier(typed)
    name = _ROOM_ALIASES.get(name, name)
    if name not in ROOM_TYPES and name not in UNFURNISHED_TYPES:
        raise ClipLayoutError(
            f"Unknown room type {typed!r}. Valid types: {', '.join(ROOM_TYPES)}; "
            f"read but left unfurnished: {', '.join(UNFURNISHED_TYPES)}"
        )
    return name
