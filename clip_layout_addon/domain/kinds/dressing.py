"""The kinds that dress a room: rugs, lamps, plants, pictures, curtains and small things."""

import math
from dataclasses import replace

from ..rule import HARD, LEANING, POINT, Rule
from .row import Fit, Kind, before_a_window, in_view, spaced

HEADROOM = 1.95  # under a lamp that is over no table
_OVER_A_TABLE = Rule("", "over", ("dining_table", "counter"), above=0.7)
_OVER_A_BASIN = Fit(heights=(1.08, 1.2), over=("basin",))
_MOORED = Rule("is adrift", "beside", ("wall", "viewpoint", "storage", "low_table", "table"), 0.35, POINT)
_HANGING = {"hangs": Fit(heights=(0.7, 1.7))}
_PICTURE = (
    in_view(0.1, but=("table_lamp", "decor")),
    in_view(0.4),
    before_a_window(0.45, 0.0),
    Rule("is not at eye level", "top_between", reach=0.4, above=1.9),
    Rule("crowds a picture", "beside", ("wall_art", "mirror"), 0.3, never=True),
)

KINDS = {
    "rug": Kind(
        (2.4, 1.7, 0.012), (0.7, 6.5), 16, "accessory accent not_doubled frontless shaped", "under",
        names="carpet, area rug", sorts="runner, bath mat, door mat", nearest="mat",
        prominence=0,
        rules=(
            Rule("is narrower than its bed", "narrower_than", ("bed",), 0.25, never=True),
            Rule(
                "is too small for the chairs", "straddled_by", ("chair",), 0.45, POINT, never=True,
                unless=Rule("", "under", ("dining_table",), never=True),
            ),
            Rule("lies under the kitchen", "beside", ("unit",), 0.02, never=True),
            Rule(
                "is a mat adrift", "shallower_than", reach=0.5, never=True,
                unless=Rule("", "beside", ("door", "sanitary"), 0.2),
            ),
            Rule(
                "is half under a piece", "beside", ("storage", "sanitary", "washing_machine"), never=True,
                unless=Rule("", "in_a_compact_room", never=True),
            ),
        ),
    ),
    "floor_lamp": Kind(
        (0.4, 0.4, 1.55), (1.0, 2.6), 18, "lamp accessory accent frontless guest",
        names="standing lamp, standard lamp, floor light", sorts="arc lamp, uplighter",
        always="lamp light", watts=6, bulb_at=0.88,
        rules=(spaced("floor_lamp"), _MOORED),
    ),
    "table_lamp": Kind(
        (0.32, 0.32, 0.5), (0.2, 1.0), 22, "lamp accessory accent guest", "surface",
        names="desk lamp, bedside lamp, desk light, bedside light", nearest="night light",
        always="lamp light", watts=2, bulb_at=0.75,
        rules=(
            Rule("is on a table for eating", "on", ("coffee_table", "dining_table", "unit"), never=True),
            Rule("has another beside it", "shares_its_carrier", ("table_lamp",), never=True),
        ),
        carried_by=("nightstand", "side_table", "desk", "sideboard", "dresser"), most=4,
    ),
    "ceiling_lamp": Kind(
        (0.42, 0.42, 0.14), (0.2, 1.9), 17, "lamp accessory unalike uncounted cut_to_fit guest", "ceiling",
        names="ceiling light, overhead light, overhead lamp, light fixture, light fitting, ceiling fixture",
        sorts="pendant, pendant lamp, pendant light, hanging lamp, hanging light, chandelier",
        nearest="lantern, spotlight, downlight",
        always="lamp light hang mount from the ceiling", watts=10, bulb_at=-0.06,
        rules=(
            Rule("hangs too low", "overhead", weight=HARD, above=HEADROOM, unless=_OVER_A_TABLE),
            Rule(
                "is close to a wall", "beside", ("wall",), 0.45, never=True,
                unless=Rule("", "in_a_compact_room", unless=_OVER_A_TABLE),
            ),
            Rule("touches a wall", "beside", ("wall",), 0.15, never=True, unless=_OVER_A_TABLE),
            spaced("ceiling_lamp"),
        ),
    ),
    "plant": Kind(
        (0.45, 0.45, 0.95), (0.3, 2.9), 19, "accessory accent varied unalike frontless",
        names="houseplant, house plant, pot plant, greenery", nearest="tree, fern, palm, ficus, fig, monstera, cactus",
        on_furniture=("decor", "potted plant"),
        rules=(spaced("plant"),),
    ),
    "wall_art": Kind(
        (0.5, 0.035, 0.7), (0.3, 2.9), 24, "accessory accent varied proxy", "wall",
        names="painting, picture, poster, artwork, art", nearest="canvas, triptych, map",
        always="hang mount wall", prominence=0.8,
        rules=(*_PICTURE, Rule("hangs over the bath", "beside", ("bathtub", "basin"), never=True)), most=4,
    ),
    "mirror": Kind(
        (0.7, 0.035, 0.7), (0.3, 2.9), 23, "accessory accent varied not_doubled", "wall",
        names="looking glass", sorts="mirror cabinet, bathroom cabinet",
        always="hang mount wall", fits={"basin": _OVER_A_BASIN, "cabinet": _OVER_A_BASIN, "": Fit(over=("basin",))},
        rules=(
            *_PICTURE,
            Rule("is not over the basin", "hangs_over", ("basin",), 0.1, given=("basin",)),
            Rule("is small for its basin", "narrower_than", ("basin",), -0.2, 2 * LEANING, never=True),
        ),
    ),
    "curtain": Kind(
        (2.0, 0.11, 2.35), (0.9, 8.0), 15, "accessory accent uncounted cut_to_fit collective in_pairs", "opening",
        names="drape, drapery", nearest="blind",
        lookalike="blind", always="hang", prominence=0,
        most=4,
    ),
    "decor": Kind(
        (0.32, 0.3, 0.56), (0.1, 0.95), 25, "accessory accent varied unalike uncounted collective catch_all proxy",
        "surface",
        names="decoration, ornament, knick knack, knickknack, trinket, centrepiece, centerpiece",
        sorts="vase, bowl, candle, book, figurine",
        nearest="candlestick, tray, teapot, flower, bouquet, photo, photo frame, sculpture, clock, alarm clock, globe, "
        "herb, kettle, utensil, toiletries, towel",
        prominence=0, fits=_HANGING,
        carried_by=(
            "coffee_table", "dining_table", "sideboard", "dresser", "desk", "side_table", "nightstand", "bookcase",
            "counter", "basin", "washing_machine",
        ),
        rules=(
            Rule(
                "crowds the basin", "shares_its_carrier", ("decor",), never=True,
                unless=Rule("", "on", ("basin",), never=True),
            ),
        ),
        most=8,
    ),
    "other": Kind(
        (0.38, 0.38, 0.44), (0.0, math.inf), 20, "accessory accent varied frontless catch_all proxy",
        nearest="basket, cart, bar cart, trolley, drinks trolley", fits=_HANGING,
        rules=(replace(_MOORED, unless=Rule("", "shallower_than", reach=0.72, never=True)),),
    ),
}  # fmt: skip
