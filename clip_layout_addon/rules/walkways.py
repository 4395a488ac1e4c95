"""Where the middle of a person can be, on a grid, and the places that they must be able to reach."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import shapely
from scipy import ndimage

from ..domain.rule import HARD, POINT, Rule
from .boxes import Boxes

CELL, MOST_CELLS = 0.05, 400  # metres; cells along a side
ARM = 0.3  # how far beyond the walkway a piece can be used from
THROUGH_ROUTE = 0.76  # the width of the way from one door to another
TO_A_DOOR = Rule("blocks the way", "reachable", weight=HARD)
DOOR_TO_DOOR = Rule("narrows the way from door to door", "reachable", weight=POINT)
_NEIGHBOURS = ndimage.generate_binary_structure(2, 1)

Target = tuple[np.ndarray, Rule]  # cells, of which one must be reached


@dataclass(frozen=True)
class _Route:
    """For people of one width."""

    stride: float  # half of that
    free: np.ndarray  # [x, y]
    targets: tuple[Target, ...] = ()


@dataclass(frozen=True)
class Walkways:
    """Adding a piece gives new ones, so going back costs nothing."""

    xs: np.ndarray
    ys: np.ndarray
    routes: tuple[_Route, ...]  # the first leads to the furniture too

    @classmethod
    def of_floor(cls, floor: shapely.Polygon, walls: list[Boxes], doors: list[Boxes], width: float) -> "Walkways":
        left, near, right, far = floor.bounds
        cell = max(CELL, max(right - left, far - near) / MOST_CELLS)
        xs, ys = (np.arange(a + cell / 2, b + cell / 2, cell, np.float32) for a, b in ((left, right), (near, far)))
        strides = [width / 2, THROUGH_ROUTE / 2] if len(doors) > 1 and width < THROUGH_ROUTE else [width / 2]
        whole = cls(xs, ys, tuple(_Route(stride, np.ones((len(xs), len(ys)), bool)) for stride in strides))
        routes = []
        for route, rule in zip(whole._blocked(walls), (TO_A_DOOR, DOOR_TO_DOOR), strict=False):
            labels, count = ndimage.label(route.free, _NEIGHBOURS)
            if count > 1:  # the walls part the inside from the outside
                i, j = np.unravel_index(np.unique(labels, return_index=True)[1], labels.shape)
                inside = shapely.contains_xy(floor, xs[i], ys[j]) & route.free[i, j]
                route = replace(route, free=inside[labels])
            reach = route.stride + (ARM if rule is TO_A_DOOR else 0.1)
            targets = tuple((whole._cells(door, reach, route), rule) for door in doors)
            route, lost = _checked(replace(route, targets=targets))
            if rule is TO_A_DOOR or not lost:  # what the empty room lacks is not held against its furniture
                routes.append(route)
        return cls(xs, ys, tuple(routes))

    def with_piece(self, parts: Sequence[Boxes], ways: Sequence[Rule], box: Boxes) -> tuple["Walkways", list[Rule]]:
        """And the rules that it breaks, its own `ways` or those of others. Each is reported only once."""
        first, *others = self._blocked(parts)
        targets = [(self._cells(*place, first), rule) for rule in ways for place in _places(box, rule, first.stride)]
        first, lost = _checked(replace(first, targets=(*first.targets, *targets)))
        wide = [route for route, missed in map(_checked, others) if not missed]
        if len(wide) < len(others):
            lost.append(DOOR_TO_DOOR)
        return Walkways(self.xs, self.ys, (first, *wide)), lost

    def _blocked(self, boxes: Sequence[Boxes]) -> list[_Route]:
        routes = [_Route(route.stride, route.free.copy(), route.targets) for route in self.routes]
        for box in boxes:
            window, squares = self._distances(box, routes[-1].stride)
            for route in routes:
                route.free[window] &= squares >= (route.stride + box.radius) ** 2
        return routes

    def _cells(self, box: Boxes, reach: float, route: _Route) -> np.ndarray:
        window, squares = self._distances(box, reach)
        i, j = (route.free[window] & (squares <= (reach + box.radius) ** 2)).nonzero()
        return i * len(self.ys) + (j + window[0].start * len(self.ys) + window[1].start)

    def _distances(self, box: Boxes, reach: float) -> tuple[tuple[slice, slice], np.ndarray]:
        """The cells near a box, and the square of how far each is from its core, which lacks the round corners."""
        x, y, cos, sin, half_x, half_y, radius = map(float, box[:7])
        far_x, far_y = (abs(cos) * a + abs(sin) * b + reach for a, b in ((half_x, half_y), (half_y, half_x)))
        window = (
            slice(*self.xs.searchsorted((x - far_x, x + far_x))),
            slice(*self.ys.searchsorted((y - far_y, y + far_y))),
        )
        dx, dy = self.xs[window[0], None] - x, self.ys[window[1]] - y
        across = np.maximum(np.abs(cos * dx + sin * dy) - (half_x - radius), 0)
        along = np.maximum(np.abs(cos * dy - sin * dx) - (half_y - radius), 0)
        return window, across * across + along * along


def _places(box: Boxes, rule: Rule, stride: float) -> list[tuple[Boxes, float]]:
    """Where a person has to get to, and how near."""
    if rule.side == "sides":
        return [(box.part(side * (box.half_x + stride), -0.1, 0.0, 0.05), 0.09) for side in (-1, 1)]
    return [(box.ahead(0.0, 0.4) if rule.side == "front" else box, stride + ARM)]


def _checked(route: _Route) -> tuple[_Route, list[Rule]]:
    """People walk in the largest part of the free floor."""
    if not route.targets:
        return route, []
    labels, count = ndimage.label(route.free, _NEIGHBOURS)
    labels = labels.ravel()
    largest = 1 + np.bincount(labels)[1:].argmax() if count > 1 else 1
    reached = [largest in labels[cells] for cells, _ in route.targets]
    if all(reached):
        return route, []
    kept = tuple(target for target, ok in zip(route.targets, reached, strict=True) if ok)
    return replace(route, targets=kept), [rule for (_, rule), ok in zip(route.targets, reached, strict=True) if not ok]
