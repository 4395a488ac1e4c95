"""The table of kinds. Code asks it for a trait, and names no kind."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from .rule import HARD, LEANING, POINT, Names, Need, Rule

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
}
# "under" lies beneath furniture, "surface" stands on it, and "opening" hangs at a window.
MOUNTS = ("floor", "under", "surface", "wall", "ceiling", "opening")
SEAT_WIDTH = 0.7


@dataclass(frozen=True)
class Kind:
    size: tuple[float, float, float]  # a usual width, depth and height
    longest: tuple[float, float]  # its longest side, from the smallest piece to the largest
    rank: float  # its turn in placing: what needs a wall or a neighbour comes before what fills gaps
    traits: str = ""
    mount: str = "floor"
    # Its nouns. A wish for one of the `sorts` or `nearest` is met only by an asset that is called so.
    names: str = ""  # true synonyms of its own name
    sorts: str = ""  # narrower ones: a bunk bed is a bed
    nearest: str = ""  # other things, for which a wish gets this kind. A room file leaves them as they are
    always: str = ""  # words that are true of every piece
    lookalike: str = ""  # an asset that is called this is of the kind, but is not what its name asks for
    # By relation: what a loose noun, such as "table", means there.
    neighbours: dict[str, Names] = field(default_factory=dict, compare=False)
    on_furniture: tuple[str, str] | None = None  # the kind and noun that it has there
    prominence: float | None = None  # its worth in a picture, where most furniture has 1. Views ignore one of 0
    watts: float = 4.0  # of a lamp
    bulb_at: float = 0.8  # a share of its height, for assets whose build we do not know
    rules: tuple[Rule, ...] = ()
    needs: tuple[Need, ...] = ()  # it stays only if these find a place at it
    tucks_under: Names = ()
    surrounds: Names = ()  # a set of it is spread evenly round one of these
    carried_by: Names = ()  # the likeliest first
    most: int = 2  # that the network may imagine, where the library has none


def _clear(depth: float, but: Names = ()) -> Rule:
    return Rule("blocks a front", "clear", but, depth, HARD, share=0.85)


def _way(side: str) -> Rule:
    return Rule("blocks the way", "reachable", weight=HARD, side=side)


def _in_view(above: float, but: Names = ()) -> Rule:
    return Rule("blocks a front", "clear", but, 0.45, HARD, share=0.95, above=above)


def _before_a_window(reach: float, above: float | None, weight: float = HARD) -> Rule:
    return Rule("blocks a window", "before", ("window",), reach, weight, never=True, above=above)


def _spaced(kind: str) -> Rule:
    return Rule("is next to its like", "beside", (kind,), 0.8, never=True)


_AT_A_WALL = Rule("stands free of the walls", "backs_onto", ("wall",), 0.12, share=0.7)
_STORAGE = (_AT_A_WALL, _clear(0.55), _before_a_window(0.45, 0.35))
_CUPBOARD = (*_STORAGE, _way("front"))
_ONE_OF_A_GROUP = Rule(
    "is adrift", "backs_onto", ("wall",), 0.25, given=("sofa",), unless=Rule("", "faces", ("coffee_table",), 1.5)
)
_SEAT = (_clear(0.3), _way("around"))
# A sofa's turn comes before that of its table, so a second one is held to the first.
_BY_A_SOFA = replace(_ONE_OF_A_GROUP, unless=Rule("", "beside", ("sofa",), 0.6, unless=_ONE_OF_A_GROUP.unless))
_OVER_A_TABLE = Rule("", "over", ("dining_table",), above=0.7)
_PICTURE = (
    _in_view(0.1, but=("table_lamp", "decor")),
    _in_view(0.4),
    _before_a_window(0.45, 0.0),
    Rule("is not at eye level", "top_between", reach=0.4, above=1.9),
    Rule("crowds a picture", "beside", ("wall_art", "mirror"), 0.3, never=True),
)
_DOUBLE_BED: dict[str, Any] = {"from_width": 1.35, "from_area": 10.5}

# Files store a kind's number, so a new row goes at the end.
KINDS = {
    "bed": Kind(
        (1.68, 2.1, 1.05), (1.1, 3.0), 0, "viewpoint not_doubled defining slept_in upholstered focal",
        names="bedstead", sorts="bed frame, bunk, bunk bed, day bed, daybed", nearest="cot, crib, mattress, headboard",
        prominence=8, neighbours={"next to": ("nightstand", "floor_lamp")},
        rules=(
            _AT_A_WALL,
            _way("around"),
            Rule("crowds a side of the bed", "clear", (), 0.54, 2 * POINT, side="sides", share=0.68, **_DOUBLE_BED),
            Rule("cuts off a side of the bed", "reachable", weight=2 * POINT, side="sides", **_DOUBLE_BED),
            Rule(
                "half covers a window", "before", ("window",), 0.25, 2 * LEANING, never=True, share=0.8,
                unless=Rule("", "centred_on", ("window",), 0.15),
            ),
        ),
    ),
    "nightstand": Kind(
        (0.48, 0.4, 0.52), (0.3, 1.0), 1, "carrier in_sets",
        names="night stand, night table, bedside table, bed side table, bedside cabinet, bedside chest, "
        "bedside drawers, bedside unit",
        always="bedside", neighbours={"with": ("table_lamp",)},
        rules=(
            _AT_A_WALL,
            _clear(0.3),
            Rule("is not by the bed", "beside", ("bed",), 0.15, turn=0),
            Rule("cuts off a nightstand", "reachable", weight=POINT, side="around"),
        ),
    ),
    "wardrobe": Kind(
        (1.2, 0.58, 2.0), (1.0, 6.0), 8, "storage carrier not_doubled built_in",
        names="closet, armoire",
        rules=(*_CUPBOARD, Rule("is in no corner or alcove", "ends_at", ("wall", "wardrobe"), 0.15, LEANING)),
    ),
    "dresser": Kind(
        (1.2, 0.46, 0.82), (0.6, 2.6), 9, "storage carrier not_doubled",
        names="chest of drawers, chests of drawers, drawer chest, commode", sorts="drawers, tallboy, dressing table",
        nearest="chest, vanity",
        rules=_CUPBOARD,
    ),
    "sofa": Kind(
        (1.9, 0.9, 0.84), (1.1, 5.0), 2, "seat viewpoint lounge defining upholstered sized_by_seats focal shaped",
        names="couch, settee", sorts="loveseat, love seat, sectional, divan, chesterfield, futon, sofa bed, couch bed",
        nearest="chaise",
        prominence=6,
        neighbours={"next to": ("side_table", "armchair", "floor_lamp"), "in front of": ("coffee_table",)},
        rules=(*_SEAT, _BY_A_SOFA), needs=(Need(("low_table",)),),
    ),
    "armchair": Kind(
        (0.8, 0.8, 0.84), (0.6, 1.7), 10, "seat viewpoint accent upholstered guest",
        names="arm chair, lounge chair, easy chair, club chair, reading chair, accent chair, comfy chair",
        sorts="wing chair, wingback, recliner, rocking chair",
        always="chair", neighbours={"next to": ("side_table", "floor_lamp")},
        rules=(*_SEAT, _ONE_OF_A_GROUP),
    ),
    "coffee_table": Kind(
        (1.15, 0.6, 0.42), (0.5, 1.9), 4, "low_table carrier lounge not_doubled frontless shaped",
        names="low table, tea table, cocktail table", nearest="sofa table",
        rules=(Rule("is before no sofa", "before", ("sofa",), 0.6, share=0.3),),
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
            *_STORAGE,
            _before_a_window(0.65, None, POINT),
            Rule("faces no sofa or bed", "faces", ("sofa", "bed"), 4.5, share=0.5, turn=math.pi),
        ),
    ),
    "tv": Kind(
        (1.24, 0.22, 0.78), (0.5, 2.3), 21, "accessory accent single screen", "surface",
        names="television, tv set, television set, telly, flat screen",
        neighbours={"under": ("tv_stand",)},
        rules=(
            _in_view(0.05),
            _before_a_window(0.45, 0.35),
            _before_a_window(0.65, None, POINT),
            Rule("is on no cabinet", "on", ("storage",), turn=0),
            Rule("faces no seat", "faces", ("viewpoint",), 4.8, share=0.7),
        ),
        carried_by=("tv_stand", "dresser", "sideboard"),
    ),
    "dining_table": Kind(
        (1.6, 0.9, 0.75), (0.7, 5.0), 5, "table carrier single defining frontless eaten_at shaped",
        names="dinner table, kitchen table, dining room table",
        prominence=4,
        rules=(
            _way("around"),
            Rule("crowds the sitting area", "beside", ("lounge",), 0.7, never=True),
            Rule("is in the way of the TV", "before", ("tv_stand",), 2.2, never=True),
        ),
        needs=(Need(("chair",), 2),),
    ),
    "chair": Kind(
        (0.45, 0.5, 0.86), (0.5, 1.5), 7, "in_sets uncounted table_seat light_seat upholstered",
        names="dining chair, desk chair, kitchen chair", sorts="office chair, swivel chair",
        prominence=0.4,
        rules=(
            Rule("is at no table", "faces", ("table",), 0.1, share=0.05),
            Rule("crowds a chair", "clear", ("table", "chair"), 0.43, POINT, side="back", share=0.85),
        ),
        tucks_under=("table",), surrounds=("dining_table",),
    ),
    "desk": Kind(
        (1.4, 0.68, 0.75), (0.75, 3.5), 6, "table carrier not_doubled focal shaped",
        names="writing desk, office desk, writing table, work table, computer table, study table, workstation",
        prominence=2.5, neighbours={"with": ("table_lamp",)},
        rules=(
            _clear(0.6, but=("chair", "stool")),
            _way("around"),
            Rule("crowds a desk", "clear", ("chair", "stool"), 0.85, 3 * LEANING, share=0.4),
        ),
        needs=(Need(("chair",)),),
    ),
    "bookcase": Kind(
        (1.2, 0.34, 1.95), (0.6, 5.5), 12, "storage carrier shelving",
        names="book case, bookshelf, book shelf, bookshelves, book shelves, shelves, shelving, shelving unit, "
        "shelf unit",
        nearest="shelf",
        rules=_CUPBOARD,
    ),
    "sideboard": Kind(
        (1.7, 0.45, 0.8), (0.7, 3.5), 13, "storage carrier not_doubled focal",
        names="buffet, credenza", sorts="console table", nearest="console, hutch, storage",
        rules=_CUPBOARD,
    ),
    "stool": Kind(
        (0.45, 0.45, 0.42), (0.25, 1.8), 14, "accent frontless light_seat upholstered shaped guest",
        sorts="footstool, footrest, ottoman, pouf, pouffe, bar stool", nearest="bench",
        lookalike="bench",
    ),
    "rug": Kind(
        (2.4, 1.7, 0.012), (0.7, 6.5), 16, "accessory accent not_doubled frontless shaped", "under",
        names="carpet, area rug", nearest="mat",
        prominence=0,
        rules=(
            Rule("is narrower than its bed", "narrower_than", ("bed",), 0.25, never=True),
            Rule(
                "is too small for the chairs", "straddled_by", ("chair",), 0.45, POINT, never=True,
                unless=Rule("", "under", ("dining_table",), never=True),
            ),
        ),
    ),
    "floor_lamp": Kind(
        (0.4, 0.4, 1.55), (1.0, 2.6), 18, "lamp accessory accent frontless guest",
        names="standing lamp, standard lamp, floor light", sorts="arc lamp, uplighter",
        always="lamp light", watts=6, bulb_at=0.88,
        rules=(_spaced("floor_lamp"),),
    ),
    "table_lamp": Kind(
        (0.32, 0.32, 0.5), (0.2, 1.0), 22, "lamp accessory accent guest", "surface",
        names="desk lamp, bedside lamp, desk light, bedside light", nearest="night light",
        always="lamp light", watts=2, bulb_at=0.75,
        rules=(
            Rule("is on a table for eating", "on", ("coffee_table", "dining_table"), never=True),
            Rule("has another beside it", "shares_its_carrier", ("table_lamp",), never=True),
        ),
        carried_by=("nightstand", "side_table", "desk", "sideboard", "dresser"), most=4,
    ),
    "ceiling_lamp": Kind(
        (0.42, 0.42, 0.14), (0.2, 1.9), 17, "lamp accessory unalike uncounted cut_to_fit guest", "ceiling",
        names="ceiling light, overhead light, overhead lamp, light fixture, light fitting, ceiling fixture",
        sorts="pendant, pendant lamp, pendant light, hanging lamp, hanging light, chandelier",
        always="lamp light hang mount from the ceiling", watts=10, bulb_at=-0.06,
        rules=(
            Rule("hangs too low", "overhead", weight=HARD, above=1.95, unless=_OVER_A_TABLE),
            Rule("is close to a wall", "beside", ("wall",), 0.45, never=True, unless=_OVER_A_TABLE),
            _spaced("ceiling_lamp"),
        ),
    ),
    "plant": Kind(
        (0.45, 0.45, 0.95), (0.3, 2.9), 19, "accessory accent varied unalike frontless",
        names="houseplant, house plant, pot plant, greenery", nearest="tree, fern, palm, ficus, fig, monstera, cactus",
        on_furniture=("decor", "herb"),
        rules=(_spaced("plant"),),
    ),
    "wall_art": Kind(
        (0.5, 0.035, 0.7), (0.3, 2.9), 24, "accessory accent varied", "wall",
        names="painting, picture, poster, artwork, art", nearest="canvas, triptych, map",
        always="hang mount wall", prominence=0.8,
        rules=_PICTURE, most=4,
    ),
    "mirror": Kind(
        (0.7, 0.035, 0.7), (0.3, 2.9), 23, "accessory accent varied not_doubled", "wall",
        names="looking glass",
        always="hang mount wall",
        rules=_PICTURE,
    ),
    "curtain": Kind(
        (2.0, 0.11, 2.35), (0.9, 8.0), 15, "accessory accent uncounted cut_to_fit collective in_pairs", "opening",
        names="drape, drapery", nearest="blind",
        lookalike="blind", always="hang", prominence=0,
        most=4,
    ),
    "decor": Kind(
        (0.32, 0.3, 0.56), (0.1, 0.95), 25, "accessory accent varied unalike uncounted collective catch_all", "surface",
        names="decoration, ornament, knick knack, knickknack, trinket, centrepiece, centerpiece",
        sorts="vase, bowl, candle, book, figurine",
        nearest="candlestick, tray, teapot, flower, bouquet, photo, photo frame, sculpture, clock, alarm clock, globe",
        prominence=0,
        carried_by=(
            "coffee_table", "dining_table", "sideboard", "dresser", "desk", "side_table", "nightstand", "bookcase",
        ),
        most=8,
    ),
    "other": Kind((0.38, 0.38, 0.44), (0.0, math.inf), 20, "accessory accent frontless catch_all", nearest="basket"),
}  # fmt: skip
# Nouns that serve in a wish, where the result is checked, but settle no kind in a file. The likeliest kind is first.
LOOSE_NOUNS = {
    "chair": ("chair", "armchair"),
    "seat, seating": ("chair", "armchair", "sofa", "stool"),
    "table": ("dining_table", "coffee_table", "side_table", "desk", "nightstand"),
    "lamp": ("floor_lamp", "ceiling_lamp", "table_lamp"),
    "cabinet, cupboard, storage": ("sideboard", "wardrobe", "dresser", "nightstand", "tv_stand"),
    "seater": ("sofa",),
    "bureau": ("dresser",),
    "dining set": ("dining_table",),
    "tall lamp, reading lamp": ("floor_lamp",),
    "print": ("wall_art",),
}
# These hold only among the other words of a sentence. Alone, a "plant stand" would ask for a TV stand.
SENTENCE_NOUNS = {
    "stand": ("tv_stand", "nightstand"),
    "unit": ("tv_stand",),
    "lights": ("ceiling_lamp", "floor_lamp", "table_lamp"),
    "seat": ("chair", "armchair"),
    "photo": ("decor", "wall_art"),
    "storage": ("wardrobe", "sideboard"),
}
FILE_NOUNS = {"bedside": "nightstand"}  # in a wish, "at the bedside" is a place
KIND_NUMBERS = {name: n for n, name in enumerate(KINDS)}
OTHER = "other"  # stands for every kind that the table lacks


def kind_of(name: str) -> Kind:
    return KINDS.get(name) or KINDS[OTHER]


@cache
def kinds_with(*names: str) -> tuple[str, ...]:
    """The kinds that have any of these traits, or are named themselves."""
    if unknown := set(names) - KINDS.keys() - TRAITS.keys():
        raise KeyError(f"{min(unknown)} is no kind and no trait")
    return tuple(name for name, kind in KINDS.items() if {name, *kind.traits.split()} & set(names))


@cache
def mounted(*mounts: str) -> tuple[str, ...]:
    return tuple(name for name, kind in KINDS.items() if kind.mount in mounts)


STORAGE, TABLES, CARRIERS = (frozenset(kinds_with(trait)) for trait in ("storage", "table", "carrier"))
ACCESSORIES, LAMPS = frozenset(kinds_with("accessory")), kinds_with("lamp")
CARRIED, HUNG = frozenset(mounted("surface")), frozenset(mounted("wall"))
DRESSING = frozenset(mounted("surface", "wall", "opening"))


def identifier(typed: str) -> str:
    """'Living Room' and 'living-room' are both living_room."""
    return re.sub(r"[\s_-]+", "_", typed.strip().lower())


def spoken(name: str) -> str:
    return name.replace("_", " ")


def kind_by_size(noun: str, center: Sequence[float], size: Sequence[float], room_type: str | None) -> str:
    """Of what is only called a table, a lamp or a light."""
    if noun != "table":
        bottom = center[2] - size[2] / 2
        return "floor_lamp" if bottom < 0.2 and size[2] > 0.9 else "ceiling_lamp" if bottom > 1.4 else "table_lamp"
    if max(size[:2]) < 0.7:
        return "side_table"
    if size[2] < 0.6:
        return "coffee_table"
    return "desk" if room_type in ("bedroom", "library") else "dining_table"
