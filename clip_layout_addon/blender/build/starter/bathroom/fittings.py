"""Taps, shower heads and glass. They are drawn facing -Y, and `turn` swings them about their foot."""

import math
from collections.abc import Sequence

from mathutils import Matrix, Vector

from ..families.family import slats
from ..shapes import Assembly, Span, around, divide, pose
from .manners import Manner

GLASS = 0.008
BAR = 0.02


def _placed(matrix: Matrix, *points: Sequence[float]) -> list[Vector]:
    return [matrix @ Vector(point) for point in points]


def _cross_head(parts: Assembly, matrix: Matrix) -> None:
    parts.lathe("metal", [(0.022, 0), (0.02, 0.012), (0.011, 0.02), (0.009, 0.058), (0, 0.062)], matrix, sides=10)
    for dx, dy in ((0.03, 0), (0, 0.03)):
        start, end = _placed(matrix, (-dx, -dy, 0.05), (dx, dy, 0.05))
        parts.rod("metal", start, end, (0.006, 0.006))


def tap(parts: Assembly, manner: Manner, foot: Sequence[float], top: float, reach: float, turn: float = 0.0) -> None:
    at, rise = pose(foot, turn=turn), top - foot[2]
    if manner.period or manner.roundness > 0.7:
        crown = rise - 0.011
        neck = _placed(at, (0, 0, 0), (0, 0, crown), (0, -reach, crown), (0, -reach, crown - 0.055))
        parts.tube("metal", neck, 0.011, bend=0.06)
        parts.lathe("metal", [(0.022, 0), (0.02, 0.045), (0.011, 0.05)], at, sides=12)
    else:
        parts.lathe("metal", [(0.021, 0), (0.021, rise - 0.012), (0, rise - 0.012)], at, sides=16)
        parts.tube("metal", _placed(at, (0, 0, rise - 0.05), (0, -reach, rise - 0.056)), 0.012)
        parts.tube("metal", _placed(at, (0, 0.012, rise - 0.008), (0, -0.07, rise - 0.006)), 0.006)
    if manner.period:
        for side in (-0.085, 0.085):
            _cross_head(parts, at @ pose((side, 0, 0)))
    elif manner.roundness > 0.7:
        parts.tube("metal", _placed(at, (0, 0, 0.03), (0.04, 0, 0.03), (0.05, 0, 0.085)), 0.006, bend=0.01)


def shower_head(parts: Assembly, manner: Manner, wall: Sequence[float], top: float, turn: float = 0.0) -> None:
    """A valve at the point `wall`, with a riser to a rose, and a hand shower on a hose."""
    at, crown = pose(wall, turn=turn), top - wall[2] - 0.011
    riser = _placed(at, (0, -0.045, 0), (0, -0.045, crown), (0, -0.36, crown), (0, -0.36, crown - 0.05))
    parts.tube("metal", riser, 0.011, bend=0.1 if manner.period else 0.03)
    radius, dome = (0.09, 0.045) if manner.period else (0.125, 0.012)
    rose = [(0, 0), (radius, 0), (radius, 0.008), (0.02, dome), (0.012, dome + 0.03)]
    parts.lathe("metal", rose, at @ pose((0, -0.36, crown - 0.06 - dome)), sides=24)
    for start, end, radii in (
        ((-0.14, -0.045, 0), (0.14, -0.045, 0), (0.024, 0.019, 0.022, 0.019, 0.024)),
        ((-0.075, 0, 0), (-0.075, -0.045, 0), (0.028, 0.014)),
        ((0.075, 0, 0), (0.075, -0.045, 0), (0.028, 0.014)),
        ((0, 0, crown - 0.2), (0, -0.045, crown - 0.2), (0.02, 0.008)),
        ((0.03, -0.06, 0.36), (0.03, -0.11, 0.55), (0.009, 0.013)),
        ((0.03, -0.1, 0.56), (0.03, -0.125, 0.545), (0.025, 0.045)),
    ):
        start, end = _placed(at, start, end)
        parts.rod("metal", start, end, radii)
    hose = (0.03, -0.06, 0.36), (0.13, -0.09, -0.32), (0.02, -0.06, -0.32), (0, -0.045, 0)
    parts.tube("metal", _placed(at, *hose), 0.006, bend=0.12)


def glazing(parts: Assembly, manner: Manner, along: Span, at: float, z: Span, sideways: bool = False) -> None:
    """A sheet of glass that runs along X at Y = `at`, or along Y if `sideways`. Its bars are `BAR` deep."""

    def sheets(finish: str, spans: Sequence[Span], depth: float, heights: Sequence[Span]) -> None:
        xs, ys = ([around(at, depth)], spans) if sideways else (spans, [around(at, depth)])
        slats(parts, finish, xs, ys, heights)

    bar = BAR if manner.panes else 0.007
    between = along[0] + bar, along[1] - bar
    sheets("glass", [between], GLASS, [(z[0] + bar, z[1] - bar)])
    sheets("metal", [(along[0], between[0]), (between[1], along[1])], bar, [z])
    rows = divide((z[0], z[1] - bar), max(1, manner.panes))
    sheets("metal", [between], bar, [(low, low + bar) for low, _ in rows] + [(z[1] - bar, z[1])])


def quarter(side: int) -> float:
    """The turn of a fitting on the left wall, for -1, or on the right one."""
    return -side * math.pi / 2
