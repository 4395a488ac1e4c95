"""A run as a line of cells, with what each end meets and what each cell can take."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np

from ...domain.kinds.kitchen import COOKER, DEPTH, HOOD, LARDER, STANDING_ROOM, TALL, WORKTOP, Part
from ...domain.room import Piece, Point
from ..boxes import Pair, box_of
from ..fitting import obstacles_to
from ..layouts import Layout
from ..roles import FIXTURE, barred_by
from ..stretches import free_stretches

CELL, SQUEEZE = 0.1, 0.03  # every standard width is so many cells. A line this much too short still has them
POST = 0.05  # in a corner, so that doors and handles pass each other
MEETS, HAIR = 0.12, 0.001
OFF_THE_WALL = 0.018  # what is closer to a run's back is the wall itself

# A "corner" is blind, as another run stands before it. That run's own end is a "butt".
End = Literal["wall", "corner", "butt", "worktop", "tall", "free"]
Span = tuple[float, float]


class Module(NamedTuple):
    piece: Piece  # at its cut size, and without an asset
    model: str  # the starter's


def module(part: Part, back: Piece, left: float, right: float) -> Module:
    center = (*back.point((left + right) / 2, -part.depth / 2), (part.bottom + part.top) / 2)
    size = (round(float(right - left), 4), part.depth, round(part.top - part.bottom, 4))
    return Module(Piece(part.kind, center, size, back.yaw), f"{part.kind}-{part.name}")


@dataclass(frozen=True, eq=False)
class Line:
    """Places along it are in the frame of `back`, a box without depth."""

    back: Piece
    ends: tuple[End, End]
    start: float  # of its first cell
    pitch: float
    cells: int
    windows: list[Span]  # behind it
    # Where one can stand before it, where a tall unit fits, and where a stove with its hood does.
    standing: list[Span]
    headroom: list[Span]
    vented: list[Span]

    def at(self, cell: float) -> float:
        return self.start + cell * self.pitch

    def front(self, cell: float) -> Point:
        return self.back.point(self.at(cell), -DEPTH)

    def lies_in(self, spans: list[Span], first: int, end: int, give: float = 0.0) -> bool:
        return covers(spans, self.at(first) + give, self.at(end) - give)


def covers(spans: list[Span], left: float, right: float) -> bool:
    return any(start <= left and right <= end for start, end in spans)


def back_of(piece: Piece) -> Piece:
    return replace(piece, center=(*piece.point(0.0, piece.size[1] / 2), 0.0), size=(piece.size[0], 0.0, 0.0))


def free_spans(back: Piece, obstacles: np.ndarray, near: float, far: float) -> list[Span]:
    """They stop just short of an obstacle, so that rounding cannot make a module touch it, and are open at the ends."""
    end = back.size[0] / 2 - HAIR
    return [
        (free.left + HAIR if free.left > -end else -math.inf, free.right - HAIR if free.right < end else math.inf)
        for free in free_stretches([back], obstacles, near, far)
    ]


def line_of(layout: Layout, run: Piece, others: Sequence[Piece]) -> Line:
    """`others` are the room's other runs and units."""
    back, length = back_of(run), run.size[0]
    (left, kept_left), (right, kept_right) = (_end(layout, run, others, side) for side in (-1, 1))
    usable = max(0.0, length - kept_left - kept_right)
    cells = int((usable + SQUEEZE) / CELL)
    pitch = min(CELL, usable / (cells or 1))
    # What is left over goes into fillers, where the run meets something.
    takers = [end in ("wall", "butt") for end in (left, right)]
    takers = takers if any(takers) else [left == "corner", left != "corner"]
    spare = usable - cells * pitch
    share = takers[0] / sum(takers) if spare > POST else float(takers[0])

    roles = layout.layouts.roles[layout.number]
    boxes = layout.layouts.at(layout.number, barred_by(STANDING_ROOM)[roles].nonzero()[0])
    before = boxes.take(boxes.bottom < WORKTOP).corners()
    headroom, vented = (
        free_spans(
            back, obstacles_to(layout, part.kind, COOKER.top, min(TALL, layout.site.height)), OFF_THE_WALL, DEPTH
        )
        for part in (LARDER, HOOD)
    )
    standing = free_spans(back, before, DEPTH + 0.02, DEPTH + STANDING_ROOM.reach + 0.01)
    start, windows = kept_left + share * spare - length / 2, [span for span, _ in windows_behind(layout, back)]
    return Line(back, (left, right), start, pitch, cells, windows, standing, headroom, vented)


def windows_behind(layout: Layout, back: Piece) -> list[tuple[Span, Piece]]:
    found = []
    for window in (opening for opening in layout.site.openings if opening.kind == "window"):
        (x, y), half = back.local(window.center), window.size[0] / 2
        if math.cos(window.yaw - back.yaw) > 0.9 and abs(y) < 0.3 and abs(x) < half + back.size[0] / 2:
            found.append(((x - half, x + half), window))
    return found


def _end(layout: Layout, run: Piece, others: Sequence[Piece], side: int) -> tuple[End, float]:
    """What it meets, and how much of the run that takes."""
    tip = run.point(side * run.size[0] / 2, 0.0)
    for other in others:
        if side * math.sin(other.yaw - run.yaw) > -0.85:  # it does not face along the run, from this end
            continue
        x, y = run.local(other.point(-side * other.size[0] / 2, -other.size[1] / 2))
        blind = run.size[0] / 2 - side * x
        if abs(y + DEPTH / 2) < 2 * MEETS and 0.01 < blind < DEPTH + MEETS:
            if blind < DEPTH - 2 * MEETS:  # a shaft takes most of the corner
                return "worktop", blind + POST
            return "corner", min(run.size[0], max(blind, DEPTH) + POST)
        if _reaches(other, tip):
            return "butt", POST
    if met := next((other for other in others if _reaches(other, tip)), None):
        return "tall" if met.top > 1.5 * WORKTOP else "worktop", 0.0
    (slots,) = (layout.layouts.roles[layout.number] == FIXTURE["wall"]).nonzero()
    point = box_of(run).part(side * run.size[0] / 2, 0.0, 0.0, 0.0)
    return "wall" if Pair(point, layout.layouts.at(layout.number, slots)).gap.min() < MEETS else "free", 0.0


def _reaches(piece: Piece, point: Point) -> bool:
    x, y = piece.local(point)
    return abs(x) < piece.size[0] / 2 + MEETS and abs(y) < piece.size[1] / 2 + MEETS
