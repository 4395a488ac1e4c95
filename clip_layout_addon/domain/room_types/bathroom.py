"""Bathrooms, and the rooms that are walked through."""

from dataclasses import replace

from ..kinds.bathroom import AT_A_WINDOW
from ..rule import COMPACT, DOOR_TO_DOOR, HABIT, HARD, LEANING, Need, Rule, Ways
from .row import RoomType, Sign

_WAY_THROUGH = Ways(
    compact=True,
    through=(replace(DOOR_TO_DOOR, weight=HARD), Rule("narrows the hall", "reachable", reach=0.9, weight=3 * LEANING)),
)

TYPES = {
    "bathroom": RoomType(
        "Bathroom", 0,
        r"(?:master|guest)?bath(?: ?room)?|w ?c|toilet\w*|shower(?:room)?|en ?suite|rest ?room|wash ?room|"
        r"powder ?room|water closet|lavatory",
        (
            Need(("bathing",), weight=HABIT / 2, from_area=3.8),
            Need(("bathing",), weight=LEANING, from_area=2.8),
            Need(("shower",), weight=LEANING, from_area=6.8, given=("bathtub",)),
            Need(("toilet",)),
            Need(("basin",)),
            Need(("mirror",), weight=HABIT / 3, given=("basin",), unless=AT_A_WINDOW),
            Need(("wall_lamp",), weight=LEANING, given=("mirror",)),
        ),
        least_area=0.8,
        phrases="bathroom, shower room, en suite, ensuite, cloakroom, powder room",
        assumed=("side_table", "basin", "wall_lamp", "stool"),
        signs=(
            Sign(0, ("toilet", "bathtub", "shower"), unless=("bed", "sofa"), area=(0, 16)),
            Sign(0, ("basin",), unless=("stove", "fridge", "bed", "sofa"), area=(0, 9)),
        ),
        roles=("cell",), ways=COMPACT, makes_do=True, tiled_to=1.2, wet_floor=1,
    ),
    "corridor": RoomType(
        "Corridor", 7, r"corridor|hallway|passage|landing",
        (Need(("sideboard",), weight=LEANING, from_area=8),),
        least_area=0.8, phrases="corridor, hallway, landing",
        assumed=("sideboard", "sideboard", "ceiling_lamp", "stool"),
        roles=("passage",), ways=_WAY_THROUGH, makes_do=True,
    ),
    "hall": RoomType(
        "Hall", 8, r"hall|foyer|entr(?:y|yway|ance)|lobby|vestibule",
        (Need(("coat_rack", "wardrobe"), weight=2 * LEANING), Need(("sideboard",), weight=LEANING, from_area=4)),
        least_area=0.8, phrases="hall, entrance hall, entryway, foyer",
        assumed=("sideboard", "sideboard", "ceiling_lamp", "stool"),
        signs=(Sign(6, ("stair",), area=(0, 16)),), roles=("junction",), ways=_WAY_THROUGH, makes_do=True,
    ),
}  # fmt: skip
