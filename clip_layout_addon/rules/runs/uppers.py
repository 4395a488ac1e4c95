"""What hangs over a run: the hood, wall units in line with the base units, and the splashback."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from ...domain.kinds.kitchen import COOKER, DEPTH, HOOD, SINK, SPLASHBACK, TALL, WALL_DOORS, WALL_FILLER, WORKTOP
from ...domain.room import Piece
from ..fitting import JOINT, obstacles_to
from ..layouts import Layout
from .bases import Slot
from .lines import MEETS, OFF_THE_WALL, Line, Module, Span, covers, free_spans, module, windows_behind

NARROWEST, USUAL, WIDEST = 0.19, 0.28, 0.85  # of a wall unit: at all, to be in line with a base unit, with one front
BLIND = WALL_DOORS.depth + 0.03
HIGHEST_FLUE = 3.0  # under a higher ceiling the hood ends level with the wall units
REVEAL = 0.04  # beside a window
LEAST_SPLASHBACK = 0.04


def hood_over(layout: Layout, back: Piece, left: float, right: float) -> Module | None:
    ceiling = layout.site.height
    for top in (top for top in (ceiling, TALL) if HOOD.bottom + 0.3 < top <= min(ceiling, HIGHEST_FLUE)):
        free = free_spans(back, obstacles_to(layout, HOOD.kind, HOOD.bottom, top), OFF_THE_WALL, HOOD.depth)
        if covers(free, left, right):
            return module(HOOD._replace(top=top), back, left, right)
    return None


def uppers_of(layout: Layout, line: Line, slots: Sequence[Slot], hung: Sequence[Module]) -> Iterator[Module]:
    """The wall units and the splashback. They keep clear of what is `hung` already."""
    unit = WALL_DOORS._replace(top=min(TALL, layout.site.height - JOINT))
    stoves = [(slot.left, slot.right) for slot in slots if slot.part.kind == COOKER.kind]
    tall = [(slot.left, slot.right) for slot in slots if slot.part.top > SINK.top]
    windows = windows_behind(layout, line.back)
    others = np.reshape([m.piece.corners() for m in hung if m.piece.top > unit.bottom + 0.25], (-1, 4, 2))
    obstacles = np.concatenate([obstacles_to(layout, unit.kind, unit.bottom, unit.top), others])
    reveals = [(left - REVEAL, right + REVEAL) for (left, right), _ in windows]
    free = _without(_free(layout, line, obstacles, unit.depth), [*tall, *stoves, *reveals])
    half = line.back.size[0] / 2
    blinds = [way * (half - BLIND) for way, end in zip((-1, 1), line.ends, strict=True) if end == "corner"]
    for span in free if unit.top > unit.bottom + 0.3 else ():
        for left, right in _divided(span, blinds, [slot.left for slot in slots]):
            is_blind = any(abs(x) - 1e-6 < min(abs(left), abs(right)) and x * left > 0 for x in blinds)
            yield module(WALL_FILLER._replace(top=unit.top) if is_blind else unit, line.back, left, right)

    obstacles = obstacles_to(layout, SPLASHBACK.kind, WORKTOP + 0.01, unit.bottom)
    tops = [(span, window.bottom) for span, window in windows if window.bottom < unit.bottom]
    tops += [(span, HOOD.bottom) for span in stoves if _without([span], [span for span, _ in windows]) == [span]]
    for start, end in _without(_free(layout, line, obstacles, SPLASHBACK.depth), tall):
        cuts = sorted({start, end, *(x for span, _ in tops for x in span if start < x < end)})
        for left, right in pairwise(cuts):
            top = min((top for (a, b), top in tops if a < (left + right) / 2 < b), default=SPLASHBACK.top)
            if min(right - left, top - WORKTOP) > LEAST_SPLASHBACK:
                yield module(SPLASHBACK._replace(top=top), line.back, left, right)


def _free(layout: Layout, line: Line, obstacles: np.ndarray, depth: float) -> list[Span]:
    """Of the wall behind the run. Over a corner it goes on until it meets what hangs on the next wall."""
    back, half = line.back, line.back.size[0] / 2
    left, right = (half + (end == "butt") * (DEPTH - depth) for end in line.ends)
    for wall in layout.site.walls:
        x, y = back.local(wall.center)
        if math.cos(wall.yaw - back.yaw) > 0.99 and abs(y) < MEETS and abs(x) < wall.size[0] / 2:
            left, right = min(left, max(half, wall.size[0] / 2 - x)), min(right, max(half, wall.size[0] / 2 + x))
    longer = replace(back, size=(2 * max(left, right), 0.0, 0.0))
    free = free_spans(longer, obstacles, OFF_THE_WALL, max(depth, 2 * OFF_THE_WALL))
    return _without(free, [(-math.inf, -left), (right, math.inf)])


def _without(spans: list[Span], taken: Sequence[Span]) -> list[Span]:
    for start, end in taken:
        spans = [
            (a, b) for left, right in spans for a, b in ((left, min(right, start)), (max(left, end), right)) if a < b
        ]
    return spans


def _divided(span: Span, *joints: Sequence[float]) -> Iterator[Span]:
    """At these joints, the first before the others, as far as they leave units of a usual width."""
    cuts = list(span)
    for x in (x for some in joints for x in some if span[0] < x < span[1]):
        if min(abs(x - cut) for cut in cuts) > USUAL:
            cuts.append(x)
    for left, right in pairwise(sorted(cuts)):
        if right - left > NARROWEST:
            yield from pairwise(np.linspace(left, right, 1 + math.ceil((right - left) / (WIDEST + 0.1))).tolist())
