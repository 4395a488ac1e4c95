"""A row of the table of kinds, and the rules that many rows share."""

from dataclasses import dataclass, field

from ..rule import HARD, Names, Need, Rule

# "under" lies beneath furniture, "surface" stands on it, and "opening" hangs at a window.
MOUNTS = ("floor", "under", "surface", "wall", "ceiling", "opening")
SEAT_WIDTH = 0.7


@dataclass(frozen=True)
class Fit:
    """How an asset meets the wall behind it. One that stands on the floor is set flush against it."""

    snap: float = 0.0  # it slides this far to an end of the free stretch, or grows by this much to fill it
    widths: tuple[float, float] | None = None  # between which it is cut. A finished mesh keeps its own
    walled: Names = ()  # "left" and "right", as seen from its front: the ends that must meet a wall
    to_ceiling: bool = False
    heights: tuple[float, float] | None = None  # it hangs, whatever its kind does, with its underside between these
    over: Names = ()  # it hangs centred over one of these, if it is near one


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
    # By the shape or tag of an asset. "" is for all the others.
    fits: dict[str, Fit] = field(default_factory=dict, compare=False)
    rules: tuple[Rule, ...] = ()
    needs: tuple[Need, ...] = ()  # it stays only if these find a place at it
    tucks_under: Names = ()
    surrounds: Names = ()  # a set of it is spread evenly round one of these
    carried_by: Names = ()  # the likeliest first
    most: int = 2  # that the network may imagine, where the library has none


def clear_before(depth: float, but: Names = ()) -> Rule:
    return Rule("blocks a front", "clear", but, depth, HARD, share=0.85)


def way_to(side: str) -> Rule:
    return Rule("blocks the way", "reachable", weight=HARD, side=side)


def in_view(above: float, but: Names = ()) -> Rule:
    return Rule("blocks a front", "clear", but, 0.45, HARD, share=0.95, above=above)


def before_a_window(reach: float, above: float | None, weight: float = HARD) -> Rule:
    return Rule("blocks a window", "before", ("window",), reach, weight, never=True, above=above)


def spaced(kind: str) -> Rule:
    return Rule("is next to its like", "beside", (kind,), 0.8, never=True)


AT_A_WALL = Rule("stands free of the walls", "backs_onto", ("wall",), 0.12, share=0.7)
STORES = (AT_A_WALL, clear_before(0.55), before_a_window(0.45, 0.35))
CUPBOARD = (*STORES, way_to("front"))
