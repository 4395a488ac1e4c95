"""The kinds of bathrooms and halls."""

from dataclasses import replace

from ..rule import HARD, LEANING, POINT, Rule
from .row import AT_A_WALL, Fit, Kind, before_a_window, clear_before, in_view, way_to

TRAITS = {"sanitary": "is plumbed into a bathroom", "bathing": "is stepped into to wash"}
AT_A_WINDOW = Rule("", "before", ("window",), 0.25, share=0.85)
_PLUMBED = (replace(AT_A_WALL, weight=HARD), way_to("front"))
_STANDING_ROOM = Rule("blocks a front", "clear", (), 0.52, HARD, share=0.8)
_BATHING = (
    *_PLUMBED,
    Rule("is in no corner", "in_a_corner", reach=0.13, weight=2 * POINT),
    Rule("is one too many", "beside", ("bathing",), 3.0, 3 * LEANING, never=True, to_area=6.2),
    before_a_window(0.3, 0.35, 2 * LEANING),
)
_ELBOWS = Rule("crowds the toilet", "clear", ("decor",), 0.14, 2 * POINT, side="sides", share=0.5)
_HUNG = (in_view(0.02), before_a_window(0.3, 0.0), Rule("hangs over the bath", "beside", ("bathtub",), never=True))
_FIXTURE = "sanitary single not_doubled defining"
_BATH = Fit(0.36, (1.4, 2.05))

KINDS = {
    "bathtub": Kind(
        (1.7, 0.72, 0.72), (1.1, 2.3), 0.1, f"{_FIXTURE} bathing cut_to_fit",
        names="bath, bath tub, tub", sorts="shower bath, freestanding bath, clawfoot tub, jacuzzi",
        prominence=4,
        fits={
            "": _BATH, "screen left": replace(_BATH, walled=("left",)),
            "screen right": replace(_BATH, walled=("right",)), "freestanding": Fit(),
        },
        rules=(
            *_BATHING,
            Rule("blocks a front", "clear", (), 0.55, HARD, share=0.12),  # a fixture may stand before either end
            Rule("is too broad for the room", "shallower_than", reach=0.78, weight=2 * LEANING, to_area=7.5),
        ),
    ),
    "shower": Kind(
        (0.9, 0.9, 2.05), (1.7, 2.5), 0.2, f"{_FIXTURE} bathing cut_to_fit",
        names="shower cabin, shower stall, shower enclosure, shower cubicle", sorts="corner shower, walk in shower",
        prominence=3,
        fits={
            "": Fit(0.4), "corner left": Fit(0.4, walled=("left",)), "corner right": Fit(0.4, walled=("right",)),
            "alcove": Fit(0.6, (0.75, 1.9), ("left", "right")),
        },
        rules=(
            *_BATHING,
            Rule("blocks a front", "clear", (), 0.55, HARD, share=0.4),
        ),
    ),
    "toilet": Kind(
        (0.4, 0.66, 0.8), (0.45, 1.2), 0.3, _FIXTURE,
        names="wc, lavatory, loo, water closet, toilet bowl",
        prominence=2, fits={"": Fit()},
        rules=(*_PLUMBED, _STANDING_ROOM, _ELBOWS, replace(_ELBOWS, above=0.3)),
    ),
    "basin": Kind(
        (0.6, 0.46, 1.0), (0.35, 2.0), 0.4, f"{_FIXTURE} carrier shelving",
        names="washbasin, wash basin, bathroom sink, washstand, wash stand",
        sorts="vanity unit, bathroom vanity, hand basin, double basin, pedestal basin",
        prominence=4, fits={"": Fit()},
        rules=(
            *_PLUMBED,
            _STANDING_ROOM,
            Rule("crowds the toilet", "beside", ("toilet",), 0.1, POINT, never=True),
            Rule("is too small to wash at", "shallower_than", (), 0.33, 3 * LEANING, never=True, given=("bathing",)),
            before_a_window(0.47, None, 3 * LEANING),
            Rule("leaves no place for a mirror", "before", ("window",), 0.47, POINT, never=True, unless=AT_A_WINDOW),
        ),
    ),
    "washing_machine": Kind(
        (0.6, 0.6, 0.85), (0.7, 1.1), 8.5, "carrier single not_doubled defining",
        names="washer, clothes washer, laundry machine",
        fits={"": Fit(0.15)},
        rules=(*_PLUMBED, clear_before(0.65)),
    ),
    "towel_rail": Kind(
        (0.5, 0.1, 1.1), (0.3, 1.9), 15.5, "accessory accent single not_doubled", "wall",
        names="towel rack, towel bar, towel holder", sorts="towel radiator, towel warmer, heated towel rail",
        always="hang mount wall", fits={"": Fit(heights=(0.45, 0.9))},
        rules=(*_HUNG, Rule("hangs over a fixture", "beside", ("toilet", "basin"), 0.05, never=True)),
    ),
    "coat_rack": Kind(
        (0.8, 0.22, 1.1), (0.3, 2.1), 8.2, "accessory single not_doubled", "wall",
        names="coat hook, coat rail, coat peg", nearest="coat stand, hat stand, hall tree",
        always="hang mount wall", prominence=2, fits={"": Fit(heights=(0.6, 1.6))},
        rules=(*_HUNG, way_to("front"), Rule("is not at eye level", "top_between", reach=0.3, above=1.8)),
    ),
    "wall_shelf": Kind(
        (0.8, 0.22, 0.3), (0.3, 2.0), 23.5, "accessory accent", "wall",
        names="wall shelves, floating shelf, floating shelves, wall mounted shelf", sorts="picture ledge",
        always="hang mount wall", prominence=0.8,
        rules=(
            *_HUNG,
            Rule("is not at eye level", "top_between", reach=0.4, above=1.65),
            Rule("hangs over a bed", "beside", ("bed",), 0.1, never=True),
        ),
    ),
    "wall_lamp": Kind(
        (0.2, 0.2, 0.3), (0.1, 0.9), 23.1, "lamp accessory accent in_sets guest", "wall",
        names="wall light, sconce, wall sconce", sorts="mirror light, vanity light",
        always="lamp light hang mount wall", prominence=0.4, watts=1.5, bulb_at=0.5,
        fits={"bar": Fit(heights=(1.9, 2.1), over=("basin",)), "": Fit(over=("basin",))},
        rules=(
            *_HUNG,
            Rule("is not at eye level", "top_between", reach=0.5, above=1.75),
            Rule("is not over the basin", "hangs_over", ("basin",), 0.1, 3 * LEANING, given=("basin",)),
            Rule("is next to its like", "beside", ("wall_lamp",), 0.5, never=True),
        ),
        most=4,
    ),
}  # fmt: skip
