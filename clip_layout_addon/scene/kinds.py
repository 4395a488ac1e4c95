"""The kinds of furniture and the types of room."""

import re
from dataclasses import dataclass

from ..errors import ClipLayoutError
from .names import room_types_named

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
# The longest of width, depth and height, in metres, from the smallest piece of a kind to the largest.
LONGEST_SIDES = {
    "bed": (1.1, 3.0), "nightstand": (0.3, 1.0), "wardrobe": (1.0, 6.0), "dresser": (0.6, 2.6), "sofa": (1.1, 5.0),
    "armchair": (0.6, 1.7), "coffee_table": (0.5, 1.9), "side_table": (0.3, 1.9), "tv_stand": (0.7, 4.0),
    "tv": (0.5, 2.3), "dining_table": (0.7, 5.0), "chair": (0.5, 1.5), "desk": (0.75, 3.5), "bookcase": (0.6, 5.5),
    "sideboard": (0.7, 3.5), "stool": (0.25, 1.8), "rug": (0.7, 6.5), "floor_lamp": (1.0, 2.6),
    "table_lamp": (0.2, 1.0), "ceiling_lamp": (0.2, 1.9), "plant": (0.3, 2.9), "wall_art": (0.3, 2.9),
    "mirror": (0.3, 2.9), "curtain": (0.9, 8.0), "decor": (0.1, 0.95),
}  # fmt: skip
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


def identifier(typed: str) -> str:
    """'Living Room' and 'living-room' are both living_room."""
    return re.sub(r"[\s_-]+", "_", typed.strip().lower())


def spoken(name: str) -> str:
    return name.replace("_", " ")


def room_label(room_type: str | None) -> str:
    return ROOM_TYPES[room_type].label if room_type in ROOM_TYPES else (room_type or "room").title()


def parse_room_type(typed: str) -> str:
    if not (named := room_types_named(typed)):
        raise ClipLayoutError(
            f"Unknown room type {typed!r}. Valid types: {', '.join(ROOM_TYPES)}; "
            f"read but left unfurnished: {', '.join(UNFURNISHED_TYPES)}"
        )
    return named[0]
