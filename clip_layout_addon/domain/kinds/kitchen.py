"""The kinds of kitchens, and the modules that a run of units is made of."""

import math
from dataclasses import replace
from typing import NamedTuple

from ..rule import HARD, LEANING, Rule
from .row import AT_A_WALL, Fit, Kind, before_a_window, clear_before, way_to

TRAITS = {
    "run": "is what the network sees of a fitted run, and never leaves the sampler",
    "unit": "is a base or tall module of a fitted kitchen, or an island",
    "fitted": "comes only as a module of a run",
}
WORKTOP, DEPTH, WALL_UNITS, TALL = 0.9, 0.6, 1.4, 2.15
DEEPEST_MODULE, NARROWEST_ISLAND = 0.75, 1.19
AISLE = 0.9
SNAP = 1.1  # less wall than this is of no use beside a run, which takes it

# Another run may stand before its corner, and a wall before a mere cupboard.
_AISLE = clear_before(AISLE, but=("run", "unit", "wall"))
STANDING_ROOM = clear_before(0.76)
_APPLIANCE = (AT_A_WALL, _AISLE, STANDING_ROOM, way_to("front"))
_TALL = before_a_window(0.45, 0.35)
_HUNG = before_a_window(0.45, None)
_ISLAND = tuple(
    replace(rule, from_width=NARROWEST_ISLAND, unless=AT_A_WALL)
    for rule in (
        clear_before(AISLE),
        Rule("leaves no room for stools", "clear", ("stool", "open_side"), AISLE, HARD, side="back", share=0.85),
        Rule("narrows the aisle", "beside", ("run", "unit"), AISLE - 0.02, HARD, never=True),
        Rule("crowds the sitting area", "beside", ("lounge", "table"), AISLE, never=True),
        Rule("faces no units", "faces", ("run", "unit"), 1.7, share=0.9),
    )
)
_JOINED = Rule("", "beside", ("run", "unit"), 0.02)
_PENINSULA = Rule("", "ends_at", ("wall",), 0.08)
_IN_THE_OPEN = (
    replace(AT_A_WALL, fault="is no island", never=True, from_width=NARROWEST_ISLAND),
    Rule("leaves a crack", "beside", ("wall",), 0.78, never=True, unless=_PENINSULA, from_width=NARROWEST_ISLAND),
)

KINDS = {
    "kitchen_run": Kind(
        (2.4, 0.6, 0.9), (0.9, 9.0), 0.5, "run carrier cut_to_fit",
        fits={"": Fit(SNAP, (0.58, 7.0))},
        rules=(
            _AISLE,
            clear_before(0.76, but=("run", "unit")),
            Rule("narrows the aisle", "faces", ("run", "unit"), AISLE + 0.05, HARD, never=True, turn=math.pi),
            Rule("leaves a gap", "beside", ("run",), 0.8, HARD, never=True, unless=_JOINED),
            before_a_window(0.45, 0.11),
            way_to("around"),
            Rule("is in no corner", "ends_at", ("wall", "open_side", "run", "unit"), 0.1, LEANING),
        ),
    ),
    "counter": Kind(
        (0.6, 0.6, 0.9), (0.6, 3.6), 0.7, "unit carrier cut_to_fit",
        names="kitchen counter, worktop, countertop, counter top, base cabinet, base unit, kitchen cabinet, "
        "kitchen cupboard, kitchen unit",
        sorts="island, kitchen island, peninsula, breakfast bar",
        prominence=1.5, neighbours={"with": ("stool",)},
        rules=(_AISLE, *_ISLAND, *_IN_THE_OPEN),
    ),
    "sink": Kind(
        (0.8, 0.6, 1.2), (0.8, 1.5), 0.6, "unit fitted cut_to_fit",
        names="kitchen sink, sink unit, sink cabinet", prominence=3,
        rules=_APPLIANCE,
    ),
    "stove": Kind(
        (0.6, 0.6, 0.92), (0.6, 1.3), 0.6, "unit fitted cut_to_fit",
        names="cooker, range cooker, kitchen range, hob, cooktop, stovetop, oven", prominence=3,
        rules=_APPLIANCE,
    ),
    "dishwasher": Kind(
        (0.6, 0.6, 0.9), (0.6, 1.0), 0.6, "unit fitted carrier cut_to_fit",
        names="dish washer",
        rules=_APPLIANCE,
    ),
    "fridge": Kind(
        (0.6, 0.6, 2.15), (0.8, 2.4), 0.6, "unit fitted carrier cut_to_fit",
        names="refrigerator, fridge freezer", sorts="freezer",
        rules=(*_APPLIANCE, _TALL),
    ),
    "tall_cabinet": Kind(
        (0.6, 0.6, 2.15), (1.4, 2.6), 0.6, "unit fitted cut_to_fit",
        names="tall unit, tall cupboard, high cabinet", sorts="larder, larder unit, pantry cabinet, oven tower",
        nearest="pantry",
        rules=(AT_A_WALL, _AISLE, _TALL),
    ),
    "wall_cabinet": Kind(
        (0.6, 0.35, 0.75), (0.3, 2.0), 0.8, "fitted cut_to_fit", "wall",
        names="wall cupboard, upper cabinet, overhead cabinet, kitchen wall unit", always="hang mount wall",
        prominence=0.5,
        rules=(_HUNG,),
    ),
    "hood": Kind(
        (0.6, 0.48, 0.95), (0.5, 1.6), 0.8, "fitted accessory cut_to_fit", "wall",
        names="cooker hood, range hood, extractor, extractor hood, extractor fan", always="hang mount wall",
        rules=(_HUNG,),
    ),
}  # fmt: skip


class Part(NamedTuple):
    """What a module is built as. Its place in the run gives its width."""

    kind: str
    name: str  # of the starter's model
    top: float = WORKTOP
    bottom: float = 0.0
    depth: float = DEPTH


RUN = Part("kitchen_run", "")
DOORS, DRAWERS, FILLER = (Part("counter", name) for name in ("doors", "drawers", "filler"))
CORNERS = Part("counter", "left"), Part("counter", "right")
SINK, DISHWASHER = Part("sink", "80", 1.2), Part("dishwasher", "60")
COOKER, HOB = Part("stove", "60", 0.92), Part("stove", "hob", 0.92)
FRIDGE, FREE_FRIDGE, LOW_FRIDGE = Part("fridge", "fitted", TALL), Part("fridge", "free", 1.85), Part("fridge", "low")
LARDER, OVEN, TALL_FILLER = (Part("tall_cabinet", name, TALL) for name in ("larder", "oven", "filler"))
WALL_DOORS, WALL_FILLER = (Part("wall_cabinet", name, TALL, WALL_UNITS, 0.35) for name in ("doors", "filler"))
HOOD = Part("hood", "60", TALL, 1.6, 0.48)
SPLASHBACK = Part("other", "splashback", WALL_UNITS, WORKTOP, 0.012)
