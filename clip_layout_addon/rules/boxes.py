"""Upright boxes, one or many at a time, and how two of them lie to each other."""

import math
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import shapely

from ..domain.room import Piece

ROUND_UP_TO = 0.8  # of its box's area: an outline this full, and symmetric, is a round or oval one
STRIP = 0.25  # metres of a slanted edge that one box covers
MOST_STRIPS = 24


class Boxes(NamedTuple):
    """Each field is a number, or an array of them. The front is at negative y of a box's own frame."""

    x: Any
    y: Any
    cos: Any
    sin: Any
    half_x: Any
    half_y: Any
    radius: Any  # of its corners
    bottom: Any
    top: Any

    def take(self, index: Any) -> "Boxes":
        return Boxes(*[field[index] for field in self])

    def point(self, x: Any, y: Any) -> tuple[Any, Any]:
        """A point of its own frame."""
        return self.x + self.cos * x - self.sin * y, self.y + self.sin * x + self.cos * y

    def local(self, x: Any, y: Any) -> tuple[Any, Any]:
        dx, dy = x - self.x, y - self.y
        return self.cos * dx + self.sin * dy, self.cos * dy - self.sin * dx

    def part(self, x: Any, y: Any, half_x: Any, half_y: Any) -> "Boxes":
        """A sharp box with this middle and these extents in its frame, and its heights."""
        zero = 0 * self.x
        return Boxes(*self.point(x, y), self.cos, self.sin, half_x + zero, half_y + zero, zero, self.bottom, self.top)

    def ahead(self, depth: float, share: float = 1.0) -> "Boxes":
        """The floor before it, over a share of its width."""
        return self.part(0.0, -self.half_y - depth / 2, self.half_x * share, depth / 2)

    def corners(self) -> np.ndarray:
        """[..., 4, 2]"""
        ends = [self.point(x * self.half_x, y * self.half_y) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
        return np.moveaxis(np.array(ends), (0, 1), (-2, -1))


def stacked(boxes: Sequence[Boxes]) -> Boxes:
    """Single boxes as one array of them."""
    return Boxes(*np.array(boxes, float).reshape(-1, len(Boxes._fields)).T)


def corner_radius(size: Sequence[float], outline: Sequence[Sequence[float]] | None) -> float:
    """A round or oval plan is a box with fully rounded ends. Any other counts as its whole box."""
    if not outline or len(outline) < 8:
        return 0.0
    plan = shapely.Polygon(outline)
    share = plan.area / (size[0] * size[1] or 1)
    return min(size[:2]) / 2 if 0.7 < share < ROUND_UP_TO and plan.convex_hull.area < 1.01 * plan.area else 0.0


def box_of(piece: Piece) -> Boxes:
    (x, y, z), (width, depth, height) = piece.center, piece.size
    cos, sin, radius = math.cos(piece.yaw), math.sin(piece.yaw), corner_radius(piece.size, piece.outline)
    return Boxes(x, y, cos, sin, width / 2, depth / 2, radius, z - height / 2, z + height / 2)


def covering(ring: Sequence[Sequence[float]], frame: Boxes) -> list[Boxes]:
    """A few boxes that cover an outline. They are turned as `frame` is, and have its heights."""
    xs, ys = frame.local(*np.array(ring, float).T)
    plan = shapely.make_valid(shapely.Polygon(np.column_stack([xs, ys])))
    cuts = np.unique(xs.round(3))
    if not ((np.abs(xs - np.roll(xs, 1)) < 0.01) | (np.abs(ys - np.roll(ys, 1)) < 0.01)).all() or len(cuts) > 12:
        cuts = np.linspace(xs.min(), xs.max(), min(MOST_STRIPS, math.ceil(np.ptp(xs) / STRIP)) + 1)
    strips = [shapely.box(a + 1e-3, ys.min(), b - 1e-3, ys.max()) for a, b in pairwise(cuts) if b - a > 2e-3]
    parts = [part for part in shapely.get_parts(shapely.intersection(plan, strips)) if part.area] if strips else []
    return [
        frame.part((left + right) / 2, (near + far) / 2, (right - left) / 2 + 2e-3, (far - near) / 2)
        for left, near, right, far in shapely.bounds(parts).tolist()
    ]


class Pair:
    """Boxes `a` and `b`, broadcast against each other."""

    def __init__(self, a: Boxes, b: Boxes) -> None:
        self.a, self.b = a, b
        dx, dy = b.x - a.x, b.y - a.y
        self.cos, self.sin = a.cos * b.cos + a.sin * b.sin, a.cos * b.sin - a.sin * b.cos  # of the turn from a to b
        self.b_x, self.b_y = a.cos * dx + a.sin * dy, a.cos * dy - a.sin * dx  # the middle of b, as a sees it
        self.a_x, self.a_y = -(b.cos * dx + b.sin * dy), b.sin * dx - b.cos * dy
        self._cos, self._sin = np.abs(self.cos), np.abs(self.sin)

    def _reach(self, half_x: Any, half_y: Any) -> tuple[Any, Any]:
        return half_x * self._cos + half_y * self._sin, half_x * self._sin + half_y * self._cos

    @cached_property
    def a_reach(self) -> tuple[Any, Any]:
        """How far a extends along the axes of b."""
        return self._reach(self.a.half_x, self.a.half_y)

    @cached_property
    def b_reach(self) -> tuple[Any, Any]:
        return self._reach(self.b.half_x, self.b.half_y)

    @cached_property
    def gap(self) -> Any:
        """In plan. Negative where they overlap, by how far. Between turned boxes it may be a little too small."""
        a, b = self.a, self.b
        a_core, b_core = (a.half_x - a.radius, a.half_y - a.radius), (b.half_x - b.radius, b.half_y - b.radius)
        (a_x, a_y), (b_x, b_y) = self._reach(*a_core), self._reach(*b_core)
        from_a = _distance(np.abs(self.b_x) - a_core[0] - b_x, np.abs(self.b_y) - a_core[1] - b_y)
        from_b = _distance(np.abs(self.a_x) - b_core[0] - a_x, np.abs(self.a_y) - b_core[1] - a_y)
        return np.maximum(from_a, from_b) - a.radius - b.radius

    def a_is_over_b(self, margin: Any = 0.0) -> Any:
        """Its middle, that is, by this margin."""
        return (np.abs(self.a_x) < self.b.half_x - margin) & (np.abs(self.a_y) < self.b.half_y - margin)

    def b_is_within_a(self) -> Any:
        reach_x, reach_y = self.b_reach
        return (np.abs(self.b_x) + reach_x <= self.a.half_x) & (np.abs(self.b_y) + reach_y <= self.a.half_y)

    def is_turned(self, turn: float | None) -> Any:
        return True if turn is None else self.cos * math.cos(turn) + self.sin * math.sin(turn) > 0.9


def _distance(x: Any, y: Any) -> Any:
    """From a rectangle, given how far a point is beyond its sides."""
    larger = np.maximum(x, y)
    return np.where(np.minimum(x, y) > 0, np.sqrt(x * x + y * y), larger)
