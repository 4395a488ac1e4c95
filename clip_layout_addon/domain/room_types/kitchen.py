"""The rooms that are cooked in."""

import math
from dataclasses import replace

from ..rule import COMPACT, HABIT, POINT, Need
from .living import DINING, LOUNGE
from .row import LEAST_WITH_DINING, RoomType, Sign

KITCHEN_UNITS = ("counter", "wall_cabinet", "tall_cabinet", "fridge", "stove", "sink", "dishwasher", "hood")
_COOKING = (Need(("sink",)), Need(("stove",)), Need(("fridge",)), Need(("counter", "dishwasher"), weight=POINT))
_KITCHEN = r"kitchen\w*"
_LIVING = r"living\w*|lounge|sitting(?:room)?|family ?room|open plan"

TYPES = {
    "kitchen": RoomType(
        "Kitchen", 3, rf"{_KITCHEN}|galley", _COOKING,
        least_area=2.0, makes_do=True, wet_floor=0.6,
        phrases="kitchen, kitchenette, galley kitchen, eat in kitchen, kitchen diner",
        assumed=("dining_table", "counter", "ceiling_lamp", "chair"),
        signs=(Sign(4, KITCHEN_UNITS, least=2, area=(0, LEAST_WITH_DINING)),), roles=("off_main",), ways=COMPACT,
    ),
    "living_kitchen": RoomType(
        "Living Room with Kitchen", 0.5,
        rf"(?:{_LIVING}).*(?:{_KITCHEN})|(?:{_KITCHEN}).*(?:{_LIVING})|open kitchen",
        (
            *_COOKING, *LOUNGE,
            replace(DINING[0], weight=POINT, from_area=28), replace(DINING[1], weight=HABIT, given=("dining_table",)),
        ),
        least_area=12.0,
        phrases="living kitchen, open kitchen, open plan kitchen", combines=("living_room", "dining_room", "kitchen"),
        assumed=("dining_table", "sideboard", "floor_lamp", "chair"),
        signs=(
            Sign(1.5, ("stove", "sink"), along_with=("sofa",)),
            Sign(4, ("stove", "sink"), area=(LEAST_WITH_DINING, math.inf)),
        ),
        roles=("whole_main",),
    ),
}  # fmt: skip
