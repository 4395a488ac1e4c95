"""The table of room types."""

from dataclasses import replace

from ..rule import LEANING, Need
from . import bathroom, kitchen, living
from .row import LEAST_HABITABLE, LEAST_WITH_DINING, ROLES, RoomType, Sign

__all__ = ["LEAST_HABITABLE", "LEAST_WITH_DINING", "ROLES", "RoomType", "Sign"]

USUAL_FULLNESS = 0.7  # from 0, sparse, to 1, lived-in
USUAL_WALKWAY = 0.52
# Every furnished room gets these if the network would pass them over.
FINISHING = (Need(("tv",), weight=LEANING, given=("tv_stand",)), Need(("lamp",), weight=LEANING))
ORNAMENTS = ("decor",)  # they come last, in groups, from a network of their own
# The network takes a room that comes with lamps and ornaments for one that is past this.
FOR_A_BEGUN_ROOM = (Need(("plant",), weight=0),)
# One bare window beside a dressed one looks forgotten. A compact or sparse room may do without any.
CURTAINS = Need(("curtain",), 8, 0, "windows")
MATCHING_CURTAINS = replace(CURTAINS, given=CURTAINS.of)

# Files store the number of a furnished type and of an unfurnished one, so a new row goes after the others of its sort.
ALL_ROOM_TYPES = {
    **living.TYPES, **kitchen.TYPES, **bathroom.TYPES, **living.FURTHER_TYPES,
    "other": RoomType(
        "Other", 9,
        r"utility|laundry|storage|store ?room|closet|pantry|garage|balcony|terrace|porch|patio|"
        r"stair\w*|roof|shaft",
        signs=(Sign(5, ("car",)),), roles=("unusable",),
    ),
}  # fmt: skip
ROOM_TYPES = {name: room_type for name, room_type in ALL_ROOM_TYPES.items() if room_type.needs}
UNFURNISHED_TYPES = tuple(name for name in ALL_ROOM_TYPES if name not in ROOM_TYPES)
TYPE_OF_ROLE = {role: name for name, row in ALL_ROOM_TYPES.items() for role in row.roles}
# These name a room only as the whole of a room type. In a scene, "Bed" is a bed.
BARE_NAMES = {"bed": "bedroom", "master": "bedroom", "master bed": "bedroom"}


def room_label(room_type: str | None) -> str:
    return ALL_ROOM_TYPES[room_type].label if room_type in ALL_ROOM_TYPES else (room_type or "room").title()


def guessed_type(area: float) -> str:
    return next(name for name, room_type in ROOM_TYPES.items() if area <= room_type.guessed_up_to)
