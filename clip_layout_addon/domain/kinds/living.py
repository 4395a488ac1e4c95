"""The kinds of bedrooms, living rooms and studies."""

import math
from dataclasses import replace
from typing import Any

from ..rule import HARD, LEANING, POINT, Need, Rule
from . import dressing
from .row import AT_A_WALL, CUPBOARD, STORES, Fit, Kind, before_a_window, clear_before, in_view, way_to

TRAITS = {
    "storage": "has doors, drawers or shelves, and stands at a wall",
    "table": "is sat at",
    "low_table": "serves a seat",
    "carrier": "takes small things on its top",
    "shelving": "takes them on its shelves too",
    "seat": "seats one for each `SEAT_WIDTH` of its width",
    "viewpoint": "is where a TV is watched from",
    "lounge": "makes up the sitting area",
    "lamp": "gives light",
    "accessory": "is no furniture, and says little of a room's style",
    "accent": "is better left out than put in an unlikely place",
    "in_sets": "is the same asset throughout a room",
    "varied": "is another asset each time",
    "unalike": "has assets that are different things, as a vase is no bowl",
    "single": "stands once in a room",
    "not_doubled": "is not added to a room that comes with one",
    "defining": "says what a room is for, so choosing one does not put it in every room",
    "frontless": "is the same from every side, as far as words such as opposite go",
    "uncounted": "may be named in a description without ruling out more of it",
    "cut_to_fit": "is built to the size that its place leaves",
    "slept_in": "is measured by its mattress: single, double, queen",
    "sized_by_seats": "comes as a two-seater or a three-seater",
    "eaten_at": "is asked for by its number of places, as a table for six",
    "screen": "is measured by its diagonal",
    "table_seat": "is drawn up to a table, and is replaced with the rest of its set",
    "light_seat": "is at a table when it is said to be under, behind or opposite it",
    "upholstered": "shows a style by its fabric",
    "collective": "is one piece even in the plural, as curtains and books are",
    "in_pairs": "is one piece even as a pair",
    "catch_all": "holds things that go by their own names, and is close to any text",
    "shaped": "is often round or has a corner missing, so its assets get an outline",
    "built_in": "is what a tall, shallow built-in of a building is taken for",
    "guest": "may come from a kindred family, and in another wood",
    "focal": "gets the feature wall behind it",
    "proxy": "lends its rules to every small thing of its mount",
    "pedestal": "may have drawers down to the floor, so no seat is tucked under a library's",
}
_ONE_OF_A_GROUP = Rule(
    "is adrift", "backs_onto", ("wall",), 0.25, given=("sofa",), unless=Rule("", "faces", ("coffee_table",), 1.5)
)
_SEAT = (clear_before(0.3), way_to("around"))
# A sofa's turn comes before that of its table, so a second one is held to the first.
_BY_A_SOFA = replace(_ONE_OF_A_GROUP, unless=Rule("", "beside", ("sofa",), 0.6, unless=_ONE_OF_A_GROUP.unless))
_SEAT_BY_UNITS, _BY_UNITS = (Rule("crowds the kitchen", "beside", ("unit",), reach, never=True) for reach in (1.2, 0.6))
_NO_COT, _NO_BUNK = Rule("", "shallower_than", reach=0.85, never=True), Rule("", "top_between", reach=1.4, above=0)
_CHILDPROOF = tuple(
    Rule(fault, test, (of,), 0.5, POINT, never=True, unless=other)
    for fault, test, of in (("lets a child at a window", "before", "window"), ("is shut in", "faces", "wall"))
    for other in (_NO_COT, _NO_BUNK)
)
# A corner sofa has its table within its box, so the table keeps its distance from the sofa's parts.
_LEGROOM = Rule(
    "blocks a front", "faces", ("coffee_table",), 0.29, HARD, never=True, share=0.85,
    unless=Rule("", "shallower_than", reach=1.25, never=True),
)  # fmt: skip
_NO_BAR_STOOL = Rule("", "top_between", reach=0.58, above=0)
_JOINED = Rule("", "beside", ("desk",), 0.08)
_DESKS_IN_LINE = (
    Rule("is adrift", "beside", ("wall",), 0.25, POINT, given=("desk",), unless=_JOINED),
    Rule("leaves a gap", "beside", ("desk",), 0.75, POINT, never=True, unless=_JOINED),
    *(Rule("is across a desk", "beside", ("desk",), 0.85, POINT, never=True, turn=n * math.pi / 2) for n in (-1, 1)),
)
_DOUBLE_BED: dict[str, Any] = {"from_width": 1.35, "from_area": 10.5}

KINDS = {
    "bed": Kind(
        (1.68, 2.1, 1.05), (1.1, 3.0), 0, "viewpoint not_doubled defining slept_in upholstered focal",
        names="bedstead", sorts="bed frame, bunk, bunk bed, day bed, daybed", nearest="cot, crib, mattress, headboard",
        lookalike="cot", prominence=8, neighbours={"next to": ("nightstand", "floor_lamp")},
        rules=(
            AT_A_WALL,
            way_to("around"),
            Rule("crowds a side of the bed", "clear", (), 0.54, 2 * POINT, side="sides", share=0.68, **_DOUBLE_BED),
            Rule("cuts off a side of the bed", "reachable", weight=2 * POINT, side="sides", **_DOUBLE_BED),
            Rule(
                "half covers a window", "before", ("window",), 0.25, 2 * LEANING, never=True, share=0.8,
                unless=Rule("", "centred_on", ("window",), 0.15),
            ),
            # A cot's side and a bunk's ladder are there. Only the narrowest bed may have a desk at its foot.
            Rule("crowds the foot of a bed", "clear", ("wall", "stool"), 0.45, POINT, share=0.8, from_width=0.99),
            *_CHILDPROOF,
        ),
    ),
    "nightstand": Kind(
        (0.48, 0.4, 0.52), (0.3, 1.0), 1, "carrier in_sets",
        names="night stand, night table, bedside table, bed side table, bedside cabinet, bedside chest, "
        "bedside drawers, bedside unit",
        always="bedside", neighbours={"with": ("table_lamp",)},
        rules=(
            AT_A_WALL,
            clear_before(0.3),
            Rule("is not by the bed", "beside", ("bed",), 0.15, turn=0),
            Rule("cuts off a nightstand", "reachable", weight=POINT, side="around"),
        ),
    ),
    "wardrobe": Kind(
        (1.2, 0.58, 2.0), (1.0, 6.0), 8, "storage carrier not_doubled built_in cut_to_fit",
        names="closet, armoire", sorts="built in wardrobe, fitted wardrobe, built in closet",
        fits={"built-in": Fit(1.0, (1.0, 3.0), ("left", "right"), to_ceiling=True)},
        rules=(
            *CUPBOARD,
            Rule("is in no corner or alcove", "ends_at", ("wall", "wardrobe"), 0.15, LEANING),
            Rule("is apart from its like", "beside", ("wardrobe",), 0.15, 3 * LEANING, turn=0, given=("wardrobe",)),
        ),
    ),
    "dresser": Kind(
        (1.2, 0.46, 0.82), (0.6, 2.6), 9, "storage carrier not_doubled",
        names="chest of drawers, chests of drawers, drawer chest, commode",
        sorts="drawers, tallboy, filing cabinet, file cabinet", nearest="chest", lookalike="filing",
        rules=CUPBOARD,
    ),
    "sofa": Kind(
        (1.9, 0.9, 0.84), (1.1, 5.0), 2, "seat viewpoint lounge defining upholstered sized_by_seats focal shaped",
        names="couch, settee", nearest="chaise",
        sorts="loveseat, love seat, sectional, divan, chesterfield, futon, sofa bed, couch bed, corner sofa, "
        "corner couch, corner settee",
        prominence=6,
        neighbours={"next to": ("side_table", "armchair", "floor_lamp"), "in front of": ("coffee_table",)},
        rules=(clear_before(0.3, but=("coffee_table",)), _LEGROOM, way_to("around"), _BY_A_SOFA, _SEAT_BY_UNITS),
        needs=(Need(("low_table",)),),
    ),
    "armchair": Kind(
        (0.8, 0.8, 0.84), (0.6, 1.7), 10, "seat viewpoint accent upholstered guest",
        names="arm chair, lounge chair, easy chair, club chair, reading chair, accent chair, comfy chair",
        sorts="wing chair, wingback, wingback chair, tub chair, bean bag, bean bag chair, recliner, rocking chair",
        lookalike="bean",
        always="chair", neighbours={"next to": ("side_table", "floor_lamp")},
        rules=(*_SEAT, _ONE_OF_A_GROUP, _SEAT_BY_UNITS),
    ),
    "coffee_table": Kind(
        (1.15, 0.6, 0.42), (0.5, 1.9), 4, "low_table carrier lounge not_doubled frontless shaped",
        names="low table, tea table, cocktail table", nearest="sofa table",
        rules=(
            Rule("is before no sofa", "before", ("sofa",), 0.6, share=0.3),
            Rule("blocks a front", "before", ("sofa",), 0.29, HARD, never=True, share=0.85),
        ),
    ),
    "side_table": Kind(
        (0.42, 0.42, 0.52), (0.3, 1.9), 11, "low_table carrier frontless shaped guest",
        names="end table, corner table, lamp table, occasional table",
        rules=(Rule("is by no seat", "beside", ("viewpoint",), 0.3),),
    ),
    "tv_stand": Kind(
        (1.7, 0.4, 0.5), (0.7, 4.0), 3, "storage carrier shelving lounge single",
        names="tv unit, tv cabinet, tv bench, tv table, tv console, television stand, television cabinet, lowboard, "
        "media console, media unit, media cabinet, entertainment unit",
        sorts="entertainment center, entertainment centre",
        rules=(
            *STORES,
            _BY_UNITS,
            before_a_window(0.65, None, POINT),
            Rule("faces no sofa or bed", "faces", ("sofa", "bed"), 4.5, share=0.5, turn=math.pi),
        ),
    ),
    "tv": Kind(
        (1.24, 0.22, 0.78), (0.5, 2.3), 21, "accessory accent single screen", "surface",
        names="television, tv set, television set, telly, flat screen",
        sorts="wall tv, wall mounted tv, wall mounted television",
        neighbours={"under": ("tv_stand",)}, fits={"wall": Fit(heights=(0.8, 1.3))},
        rules=(
            in_view(0.05),
            before_a_window(0.45, 0.35),
            before_a_window(0.65, None, POINT),
            Rule("is on no cabinet", "on", ("storage",), turn=0, unless=Rule("", "backs_onto", ("wall",), 0.03)),
            Rule("faces no seat", "faces", ("viewpoint",), 4.8, share=0.7),
            Rule("is away from its stand", "beside", ("tv_stand",), 0.05, given=("tv_stand",)),
            Rule("hangs behind a seat", "beside", ("viewpoint",), 0.2, never=True, turn=0),
        ),
        carried_by=("tv_stand", "dresser", "sideboard"),
    ),
    "dining_table": Kind(
        (1.6, 0.9, 0.75), (0.7, 5.0), 5, "table carrier single defining frontless eaten_at shaped",
        names="dinner table, kitchen table, dining room table",
        sorts="bar table, high table, meeting table, conference table, cafe table, café table, bistro table",
        prominence=4,
        rules=(
            way_to("around"),
            Rule("crowds the sitting area", "beside", ("lounge",), 0.7, never=True),
            Rule("is in the way of the TV", "before", ("tv_stand",), 2.2, never=True),
            Rule("crowds a desk", "beside", ("desk",), 1.1, POINT, never=True),
            Rule("crowds a table", "beside", ("dining_table",), 0.7, POINT, never=True),
        ),
        needs=(Need(("chair", "stool"), 2),),
    ),
    "chair": Kind(
        (0.45, 0.5, 0.86), (0.5, 1.5), 7, "in_sets uncounted table_seat light_seat upholstered",
        names="dining chair, desk chair, kitchen chair", sorts="office chair, swivel chair, carver chair",
        prominence=0.4,
        rules=(
            Rule("is at no table", "faces", ("table",), 0.1, share=0.05),
            Rule("crowds a chair", "clear", ("table", "chair"), 0.43, POINT, side="back", share=0.85),
            Rule(
                "is at the end of a desk", "faces", ("desk",), 0.1, POINT, never=True, share=0.05,
                unless=Rule("", "before", ("desk",), 0.5, share=0.7),
            ),
            Rule("is at a high table", "beside", ("dining_table",), 0.1, never=True, above=0.88),
        ),
        tucks_under=("table",), surrounds=("dining_table",),
    ),
    "desk": Kind(
        (1.4, 0.68, 0.75), (0.75, 3.5), 6, "table carrier not_doubled focal shaped pedestal",
        names="writing desk, office desk, writing table, work table, computer table, study table, workstation",
        sorts="dressing table, vanity table", nearest="vanity", lookalike="dressing",
        prominence=2.5, neighbours={"with": ("table_lamp",)},
        rules=(
            clear_before(0.6, but=("chair", "stool")),
            way_to("around"),
            Rule("crowds a desk", "clear", ("chair", "stool"), 0.85, 3 * LEANING, share=0.4),
            replace(before_a_window(0.45, 0.35), unless=Rule("", "top_between", reach=1.1, above=0)),
            _BY_UNITS,
            *_DESKS_IN_LINE,
        ),
        needs=(Need(("chair",)),),
    ),
    "bookcase": Kind(
        (1.2, 0.34, 1.95), (0.6, 5.5), 12, "storage carrier shelving",
        names="book case, bookshelf, book shelf, bookshelves, book shelves, shelves, shelving, shelving unit, "
        "shelf unit",
        sorts="display cabinet, china cabinet, vitrine, toy storage, toy shelf", nearest="shelf",
        lookalike="vitrine toy",
        rules=(*CUPBOARD, _BY_UNITS),
    ),
    "sideboard": Kind(
        (1.7, 0.45, 0.8), (0.7, 3.5), 13, "storage carrier not_doubled focal",
        names="buffet, credenza", sorts="console table, shoe cupboard, shoe cabinet, shoe rack, shoe storage",
        nearest="console, hutch, storage", lookalike="shoe",
        fits={"shoe": Fit(), "console": Fit()}, rules=(*CUPBOARD, _BY_UNITS),
    ),
    "stool": Kind(
        (0.45, 0.45, 0.42), (0.25, 1.8), 14, "accent frontless light_seat upholstered shaped guest",
        sorts="footstool, footrest, ottoman, pouf, pouffe, bar stool, counter stool, shoe bench", nearest="bench",
        lookalike="bench", fits={"shoe bench": Fit()},
        rules=(
            Rule("is at no counter", "beside", ("dining_table", "counter"), 0.15, above=0.85, unless=_NO_BAR_STOOL),
            Rule("faces no counter", "faces", ("dining_table", "counter"), 0.2, share=0.05, unless=_NO_BAR_STOOL),
            Rule("is too low", "beside", ("counter",), 0.35, never=True, unless=replace(_NO_BAR_STOOL, never=True)),
        ),
    ),
    **dressing.KINDS,
}  # fmt: skip
# Nouns that serve in a wish, where the result is checked, but settle no kind in a file. The likeliest kind is first.
LOOSE_NOUNS = {
    "chair": ("chair", "armchair"),
    "seat, seating": ("chair", "armchair", "sofa", "stool"),
    "table": ("dining_table", "coffee_table", "side_table", "desk", "nightstand"),
    "lamp": ("floor_lamp", "ceiling_lamp", "table_lamp", "wall_lamp"),
    "storage": ("sideboard", "wardrobe", "dresser", "nightstand", "tv_stand"),
    "cabinet, cupboard": (
        "sideboard", "wardrobe", "dresser", "nightstand", "tv_stand", "counter", "tall_cabinet", "wall_cabinet",
    ),
    "shelf, shelves": ("bookcase", "wall_shelf"),
    "sink": ("sink", "basin"),
    "vanity": ("desk", "basin"),
    "seater": ("sofa",),
    "bureau": ("dresser",),
    "dining set": ("dining_table",),
    "tall lamp": ("floor_lamp",),
    "reading lamp, reading light": ("floor_lamp", "table_lamp"),
    "print": ("wall_art",),
}  # fmt: skip
# These hold only among the other words of a sentence. Alone, a "plant stand" would ask for a TV stand.
SENTENCE_NOUNS = {
    "stand": ("tv_stand", "nightstand"),
    "unit": ("tv_stand",),
    "units": ("counter",),
    "lights": ("ceiling_lamp", "floor_lamp", "table_lamp", "wall_lamp"),
    "seat": ("chair", "armchair"),
    "bathroom cabinet": ("mirror", "sideboard"),
    "photo": ("decor", "wall_art"),
    "storage": ("wardrobe", "sideboard"),
}
# Places that are known by having many of one thing: its noun, and the m² for each.
VENUES = {"cafe, café, coffee shop, bistro, restaurant, canteen": ("cafe table", 6.0)}
FILE_NOUNS = {"bedside": "nightstand"}  # in a wish, "at the bedside" is a place
