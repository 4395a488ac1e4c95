"""Where the middle of a person can be, on a grid, and the places that they must be able to reach."""

import math
from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np
import shapely
from scipy import ndimage

from ..domain.rule import HABIT, HARD, Rule, Ways
from .boxes import Boxes

CELL, MOST_CELLS = 0.05, 400  # metres; cells along a side
FINE_CELL, MOST_FINE_CELLS = 0.025, 160  # in a compact room
ARM = 0.3  # how far beyond the walkway a piece can be used from
AT_A_DOOR = 0.1  # how far short of it a way through may end
TO_A_DOOR = Rule("blocks the way", "reachable", weight=HARD)
WALLS_OFF = Rule("walls off part of the floor", "reachable", weight=HABIT)
NOOK = 0.5  # m² of room to stand that may be cut off
MARGIN = 0.16  # round what a piece blocks, at least one cell
SQUARE = 1e-3
_NEIGHBOURS = ndimage.generate_binary_structure(2, 1)

Window = tuple[slice, slice]
Target = tuple[np.ndarray, Rule]  # cells, of which one must be reached


class _Route(NamedTuple):
    """For people of one width."""

    stride: float  # half of that
    free: np.ndarray  # [x, y]: the largest part of the floor where they fit, which is where they walk
    targets: tuple[Target, ...] = ()
    cut_off: int = 0  # cells that the last piece has parted from `free`


class Walkways(NamedTuple):
    """Adding a piece gives new ones, so going back costs nothing."""

    cell: float  # its side
    xs: np.ndarray  # the middles of the cells
    ys: np.ndarray
    routes: tuple[_Route, ...]  # the first leads to the furniture too

    @classmethod
    def of_floor(
        cls, floor: shapely.Polygon, walls: list[Boxes], doors: list[Boxes], width: float, ways: Ways
    ) -> "Walkways":
        left, near, right, far = floor.bounds
        side = max(right - left, far - near)
        cell = max(min(CELL, max(FINE_CELL, side / MOST_FINE_CELLS)) if ways.compact else CELL, side / MOST_CELLS)
        xs, ys = (np.arange(a + cell / 2, b + cell / 2, cell, np.float32) for a, b in ((left, right), (near, far)))
        wanted = [(width / 2, TO_A_DOOR, ARM)]
        wanted += [(rule.reach / 2, rule, AT_A_DOOR) for rule in ways.through if len(doors) > 1 and width < rule.reach]
        grid, squares = cls(cell, xs, ys, ()), np.full((len(xs), len(ys)), np.inf, np.float32)
        for wall in walls:
            window, to_the_wall = grid._distances(wall, wanted[-1][0])
            np.minimum(squares[window], to_the_wall, out=squares[window])
        routes = []
        for stride, rule, arm in wanted:
            labels, _ = ndimage.label(squares >= stride**2, _NEIGHBOURS)
            sizes, some_cell = np.bincount(labels.ravel()), np.zeros(labels.max() + 1, int)
            some_cell[labels.ravel()] = np.arange(labels.size)
            sizes[0], inside = 0, shapely.contains_xy(floor, xs[some_cell // len(ys)], ys[some_cell % len(ys)])
            free = (labels == (sizes * inside).argmax()) & (labels > 0)  # the walls part the inside from the outside
            targets = [(grid._cells(free, *grid._distances(door, stride + arm), stride + arm), rule) for door in doors]
            reached = tuple(target for target in targets if len(target[0]))
            # What the empty room lacks is no fault of furniture.
            if rule is TO_A_DOOR or len(reached) >= (2 if ways.compact else len(doors)):
                routes.append(_Route(stride, free, reached))
        return cls(cell, xs, ys, tuple(routes))

    def with_piece(self, parts: Sequence[Boxes], ways: Sequence[Rule], box: Boxes) -> tuple["Walkways", list[Rule]]:
        """And the rules that it breaks, its own `ways` or those of others. Each is reported only once."""
        first, *others = self.routes
        reach = max(first.stride + ARM if ways else 0, self.routes[-1].stride + MARGIN)
        for part in parts:
            window, squares = self._distances(part, reach)
            first, *others = (_blocked(route, window, squares, part.radius) for route in (first, *others))
        targets = list(first.targets)
        for rule in ways:
            for place, within in _places(box, rule, first.stride):
                around = (window, squares) if place is part else self._distances(place, within)
                targets.append((self._cells(first.free, *around, within + place.radius), rule))
        cells = first.free.ravel()
        reached = [cells[target].any() for target, _ in targets]
        lost = [rule for (_, rule), is_reached in zip(targets, reached, strict=True) if not is_reached]
        stays = [all(route.free.ravel()[target].any() for target, _ in route.targets) for route in others]
        lost += [route.targets[0][1] for route, is_open in zip(others, stays, strict=True) if not is_open]
        if first.cut_off * self.cell**2 > NOOK:
            lost.append(WALLS_OFF)
        first = _Route(first.stride, first.free, tuple(compress(targets, reached)))
        return Walkways(self.cell, self.xs, self.ys, (first, *compress(others, stays))), lost

    def _cells(self, free: np.ndarray, window: Window, squares: np.ndarray, reach: float) -> np.ndarray:
        i, j = (free[window] & (squares <= reach**2)).nonzero()
        return i * len(self.ys) + (j + window[0].start * len(self.ys) + window[1].start)

    def _between(self, middles: np.ndarray, low: float, high: float) -> slice:
        first = middles.item(0)
        return slice(max(0, math.ceil((low - first) / self.cell)), max(0, math.ceil((high - first) / self.cell)))

    def _distances(self, box: Boxes, reach: float) -> tuple[Window, np.ndarray]:
        """The cells near a box, and the square of how far each is from its core, which lacks the round corners."""
        x, y, cos, sin, half_x, half_y, radius = map(float, box[:7])
        far_x, far_y = (abs(cos) * a + abs(sin) * b + reach for a, b in ((half_x, half_y), (half_y, half_x)))
        window = self._between(self.xs, x - far_x, x + far_x), self._between(self.ys, y - far_y, y + far_y)
        dx, dy = self.xs[window[0], None] - x, self.ys[window[1]] - y
        if abs(sin) < SQUARE:  # most are, and then each distance depends on one axis alone
            across, along = dx, dy
        elif abs(cos) < SQUARE:
            across, along = dy, dx
        else:
            across, along = cos * dx + sin * dy, cos * dy - sin * dx
        across = np.maximum(np.abs(across) - (half_x - radius), 0)
        along = np.maximum(np.abs(along) - (half_y - radius), 0)
        return window, across * across + along * along


def _blocked(route: _Route, window: Window, squares: np.ndarray, radius: float) -> _Route:
    before = route.free[window]
    after = before & (squares >= (route.stride + radius) ** 2)
    if np.count_nonzero(after) == np.count_nonzero(before):
        return route
    free, cut_off = route.free.copy(), route.cut_off
    free[window] = after
    if ndimage.label(after, _NEIGHBOURS)[1] > 1:  # else every way that led through the window still leads round
        labels, count = ndimage.label(free, _NEIGHBOURS)
        if count > 1:
            sizes = np.bincount(labels.ravel())[1:]
            free, cut_off = labels == 1 + sizes.argmax(), cut_off + sizes.sum() - sizes.max()
    return _Route(route.stride, free, route.targets, cut_off)


def _places(box: Boxes, rule: Rule, stride: float) -> list[tuple[Boxes, float]]:
    """Where a person has to get to, and how near."""
    if rule.side == "sides":
        return [(box.part(side * (box.half_x + stride), -0.1, 0.0, 0.05), 0.09) for side in (-1, 1)]
    return [(box.ahead(0.0, 0.4) if rule.side == "front" else box, stride + ARM)]
