"""Tableware."""

from .parts import Tube, vessel
from .row import DINING, Group, Thing

_HANDLE = Tube("glaze", [(0.038, 0, 0.075), (0.07, 0, 0.075), (0.07, 0, 0.025), (0.038, 0, 0.025)], 0.005)

THINGS = {
    "mug": Thing(
        (0.115, 0.08, 0.095), [vessel("glaze", [(0.036, 0), (0.04, 0.008), (0.04, 0.095)]), _HANDLE], "coffee mug"
    ),
}
GROUPS = {
    "two mugs": Group("mug, mug?", "dining_table, coffee_table", DINING, "middle"),
}
