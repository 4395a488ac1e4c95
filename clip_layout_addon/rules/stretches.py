"""The free stretches of walls."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ..domain.room import Piece, Point


@dataclass(frozen=True)
class Stretch:
    """From `left` to `right` in the wall's own frame."""

    wall: Piece
    left: float
    right: float

    @property
    def length(self) -> float:
        return self.right - self.left

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2


def free_stretches(
    walls: Sequence[Piece], obstacles: Sequence[Sequence[Point]] | np.ndarray, near: float, far: float
) -> Iterator[Stretch]:
    """Where no obstacle is between `near` and `far` from the wall. An obstacle is four corners."""
    if not walls:
        return
    frames = np.array([(*wall.center[:2], np.cos(wall.yaw), np.sin(wall.yaw)) for wall in walls])
    origin_x, origin_y, cos, sin = frames.T[..., None, None]
    corners = np.asarray(obstacles).reshape(-1, 4, 2)
    dx, dy = corners[..., 0] - origin_x, corners[..., 1] - origin_y
    along, out = cos * dx + sin * dy, sin * dx - cos * dy
    next_along, next_out = along[..., [1, 2, 3, 0]], out[..., [1, 2, 3, 0]]
    crosses = (np.maximum(out, next_out) > near) & (np.minimum(out, next_out) < far)
    level = np.abs(next_out - out) < 1e-9
    slope = (next_along - along) / np.where(level, 1, next_out - out)
    first, last = (
        along + slope * (out.clip(near, far) - out),
        next_along + slope * (next_out.clip(near, far) - next_out),
    )
    starts = np.where(crosses, np.minimum(first, last), np.inf).min(axis=-1).tolist()
    ends = np.where(crosses, np.maximum(first, last), -np.inf).max(axis=-1).tolist()
    for wall, *blocked in zip(walls, starts, ends, strict=True):
        half = wall.size[0] / 2
        left = -half
        for start, end in [*sorted(span for span in zip(*blocked, strict=True) if span[0] < half), (half, half)]:
            if start > left:
                yield Stretch(wall, left, start)
            left = max(left, end)


def wall_lines(walls: Sequence[Piece]) -> list[list[Point]]:
    return [wall.corners() for wall in walls]
