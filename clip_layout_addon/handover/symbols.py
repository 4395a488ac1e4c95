"""The table of symbols. Each is drawn in its piece's box: x from left to right, and y from front to back."""

from dataclasses import dataclass

from ..domain.kinds import KINDS, OTHER, mounted
from ..domain.room import Piece
from ..library.starter import label_of

# A share of the side, or a share and so many metres more.
At = float | tuple[float, float]
Span = tuple[At, At]
LEAST_OTHER, ON_THE_FLOOR = 0.15, 0.3  # m² of what has no symbol, and the height of its underside


def within(metres: float) -> Span:
    return (0, metres), (1, -metres)


def first(near: float, far: float) -> Span:
    return (0, near), (0, far)


def last(near: float, far: float) -> Span:
    return (1, -far), (1, -near)


def about(share: float, metres: float) -> Span:
    return (share, -metres / 2), (share, metres / 2)


@dataclass(frozen=True)
class Mark:
    shape: str  # "box", "oval", "line" from corner to corner, or "star"
    x: Span = (0, 1)
    y: Span = (0, 1)
    radius: float = 0.0  # of a box's corners
    every: float = 0.0  # it is divided along x into marks of about this width
    tone: str = "piece"


@dataclass(frozen=True)
class Symbol:
    marks: tuple[Mark, ...] = ()
    radius: float = 0.01  # of the box under them
    tone: str = "piece"
    level: int = 2  # a higher one is drawn over a lower: a table over its chairs
    boxed: bool = True


def _armed(arm: float, back: float, seat: float) -> tuple[Mark, ...]:
    seats = Mark("box", within(arm), (0, (1, -back)), 0.04, every=seat)
    return seats, Mark("box", within(arm), last(0, back), 0.04, every=seat, tone="soft")


def _hob(x: float, y: float, width: float) -> Mark:
    return Mark("oval", about(x, width), about(y, width))


_CROSS = (Mark("line"), Mark("line", (1, 0)))
_FRONT = Mark("line", (0, 1), first(0.04, 0.04))
_TAP = Mark("oval", about(0.5, 0.04), last(0.03, 0.07))
_BEDDING = (
    Mark("box", (0, 1), last(0, 0.06), tone="soft"),
    Mark("box", within(0.06), last(0.13, 0.5), 0.08, every=0.75),
    Mark("box", (0, 1), (0, (1, -0.62)), 0.03, tone="soft"),
    Mark("box", (0, 1), last(0.62, 0.85)),
)
_BOWL = Mark("oval", within(0.07), ((0, 0.05), (1, -0.1)), every=0.65, tone="water")
PLAIN, CUPBOARD, TABLE = Symbol(), Symbol((_FRONT,)), Symbol(radius=0.02, level=3)
OVERHEAD = Symbol(tone="overhead", level=5)
# By label, and else by kind. A kind that is not here is left out, as are pictures, curtains and small things.
SYMBOLS = {
    "bed": Symbol(_BEDDING, 0.03),
    "cot": Symbol((Mark("box", within(0.05), within(0.05), 0.04, tone="soft"),)),
    "daybed": Symbol(_armed(0.08, 0.2, 2.0), 0.03),
    "sofa": Symbol(_armed(0.17, 0.24, 0.7), 0.06),
    "armchair": Symbol(_armed(0.13, 0.2, 1.0), 0.08),
    "bean bag": Symbol((Mark("oval"), Mark("oval", (0.2, 0.8), (0.1, 0.65), tone="soft")), boxed=False),
    "chair": Symbol((Mark("box", (0, 1), last(0, 0.07), 0.03, tone="soft"),), 0.07, level=1),
    "stool": Symbol(radius=0.1, level=1),
    **dict.fromkeys(("coffee_table", "side_table", "dining_table", "desk"), TABLE),
    **dict.fromkeys(("nightstand", "dresser", "sideboard", "tv_stand"), CUPBOARD),
    "wardrobe": Symbol(
        (Mark("line", within(0.04), (0.5, 0.5)), Mark("line", within(0.08), within(0.09), every=0.13), _FRONT)
    ),
    "bookcase": Symbol((Mark("box", within(0.02), (0, (1, -0.03)), every=0.4),)),
    "tv": Symbol((Mark("box", (0, 1), about(0.5, 0.04), tone="ink"),), level=4, boxed=False),
    "rug": Symbol(tone="rug", level=0),
    "floor_lamp": Symbol((Mark("oval"), Mark("line", y=(0.5, 0.5)), Mark("line", (0.5, 0.5))), level=4, boxed=False),
    "plant": Symbol((Mark("star", tone="leaf"),), level=4, boxed=False),
    "counter": PLAIN,
    "sink": Symbol((Mark("box", within(0.12), ((0, 0.09), (1, -0.13)), 0.05, tone="water"), _TAP)),
    "stove": Symbol((_hob(0.29, 0.29, 0.2), _hob(0.72, 0.29, 0.15), _hob(0.29, 0.72, 0.15), _hob(0.72, 0.72, 0.2))),
    "dishwasher": Symbol((Mark("box", within(0.05), within(0.05)), Mark("oval", about(0.5, 0.1), about(0.5, 0.1)))),
    "fridge": Symbol(
        (*_CROSS, Mark("line", y=(0.5, 0.5)), Mark("line", (0.5, 0.5)), Mark("oval", (0.4, 0.6), (0.4, 0.6)))
    ),
    "tall_cabinet": Symbol(_CROSS),
    "filler panel": PLAIN,
    "wall_cabinet": OVERHEAD,
    "bathtub": Symbol(
        (Mark("box", within(0.07), within(0.07), 0.2, tone="water"), Mark("oval", first(0.22, 0.28), about(0.5, 0.06)))
    ),
    "shower": Symbol((*_CROSS, Mark("oval", about(0.5, 0.1), about(0.5, 0.1))), tone="water"),
    "toilet": Symbol(
        (
            Mark("box", about(0.5, 0.36), (0, (1, -0.08)), 0.17),
            Mark("oval", about(0.5, 0.24), ((0, 0.06), (1, -0.22)), tone="water"),
            Mark("box", about(0.5, 0.4), last(0, 0.16), 0.02),
        ),
        boxed=False,
    ),
    "basin": Symbol((_BOWL, _TAP), 0.03),
    "washing_machine": Symbol((Mark("oval", within(0.1), within(0.1)), Mark("oval", within(0.17), within(0.17)))),
    "stair": Symbol((Mark("box", every=0.27),), level=1),
}


def symbol_of(piece: Piece) -> Symbol | None:
    """What else stands on the floor is a plain box, unless it is small."""
    label = label if isinstance(label := piece.extra.get("label"), str) else label_of(piece.asset)
    if piece.kind in mounted("floor") and (symbol := SYMBOLS.get(label or "")):
        return symbol
    if piece.kind in KINDS and piece.kind != OTHER:
        return SYMBOLS.get(piece.kind, PLAIN if piece.kind in mounted("floor") else None)
    is_large = piece.size[0] * piece.size[1] > LEAST_OTHER and piece.bottom < ON_THE_FLOOR
    return (PLAIN if piece.top > 0.05 else SYMBOLS["rug"]) if is_large else None
