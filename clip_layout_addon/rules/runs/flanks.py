"""The user's loose sink, stove or dishwasher is part of a run already, and that run goes on to either side."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import numpy as np

from ...domain.kinds import kinds_with
from ...domain.kinds.kitchen import DEPTH, DOORS, RUN, SNAP, WORKTOP
from ...domain.room import Piece
from ...domain.rule import POINT
from ..boxes import Pair, box_of
from ..checking import broken, costs
from ..fitting import JOINT, obstacles_to
from ..inspection import as_proposals
from ..layouts import Layout
from ..stretches import free_stretches
from .lines import MEETS, back_of, module
from .reading import in_rows, is_module

NARROWEST = 0.03


def wall_behind(layout: Layout, piece: Piece) -> Piece | None:
    walls = layout.site.wall_boxes
    pair = Pair(box_of(back_of(piece)), walls)
    (behind,) = np.nonzero((pair.cos > 0.99) & (abs(pair.a_y) < MEETS) & (abs(pair.a_x) < walls.half_x))
    return layout.site.walls[behind[0]] if len(behind) else None


@contextmanager
def flanked(layout: Layout) -> Iterator[None]:
    """Meanwhile the layout has these runs too. A room that comes with worktops of its own gets none."""
    count = len(layout.placed)
    own = [placed.piece for placed in layout.placed[: layout.given] if is_module(placed.piece)]
    loose = [piece for piece in own if piece.kind in kinds_with("unit") and piece.top < 1.5 * WORKTOP]
    for row, _ in in_rows(loose) if all(piece.kind != DOORS.kind for piece in own) else ():
        if wall := wall_behind(layout, row):
            for way in (-1, 1):
                _flank(layout, wall, wall.local(row.center)[0] + way * row.size[0] / 2, way)
    try:
        yield
    finally:
        layout.keep_first(count)


def _flank(layout: Layout, wall: Piece, start: float, way: int) -> None:
    """To the end of the free stretch if that is near, and else by one cupboard."""
    back = replace(wall, center=(*wall.point(0.0, -JOINT), 0.0))
    for free in free_stretches([back], obstacles_to(layout, RUN.kind, 0.0, WORKTOP), 0.02, DEPTH):
        near, length = free.left if way > 0 else free.right, free.length - 2 * JOINT
        if abs(near - start) > MEETS or length < NARROWEST:
            continue
        for width in (length, DEPTH) if DEPTH < length < DEPTH + SNAP else (min(length, DEPTH),):
            piece = module(RUN, back, *sorted((near + way * JOINT, near + way * (JOINT + width)))).piece
            placed, lost = layout.placing(piece, None, None)
            if not lost and costs(broken(layout.layouts, as_proposals([layout], [piece], [None])))[0] < POINT:
                layout.add(placed)
                return
