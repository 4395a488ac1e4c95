"""Each room's name, size and area, where they hide least. A caption lies within its room, so no two overlap."""

import math
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from shapely import Geometry, Polygon

from ..buildings.plans import grown
from .measures import Measures
from .pen import POINT, Pen, rounded

SIZES, SCALES = (10.0, 8.0, 7.0, 6.0, 5.0), (45, 90)  # points, of the name. Past each scale, the first is too large
SMALLER, LEADING = 0.88, 1.3  # the size of the figures against the name's, and the height of a line
SPOTS, CELLS = 22, 256  # along each side of a room: the places that are tried, and the cells that measure them
LONGEST = 40

Line = tuple[str, float, bool]  # its text, size and whether it is bold
Drawn = tuple[Geometry, float]  # with how much it matters that no caption covers it


@dataclass(frozen=True)
class Option:
    lines: list[Line]
    turn: int
    cost: float  # as the share of it that might as well be over furniture


def caption(pen: Pen, plan: Geometry, name: str, taken: Sequence[Drawn], measures: Measures) -> bool:
    """False if the room is too small for its name and area."""
    return _place(
        pen, plan, _options(name, plan, measures, SIZES[int(np.searchsorted(SCALES, 1000 * pen.mm)) :]), taken
    )


def number(pen: Pen, plan: Geometry, text: str, taken: Sequence[Drawn]) -> bool:
    return _place(pen, plan, (Option([(text, size, True)], 0, 0) for size in (6.0, 4.0)), taken)


def _options(name: str, plan: Geometry, measures: Measures, sizes: Sequence[float]) -> Iterator[Option]:
    """The best first. The sides of a room that is no rectangle are its greatest."""
    left, near, right, far = plan.bounds
    box = shapely.oriented_envelope(plan)
    corners = shapely.get_coordinates(box)
    sides = sorted((corners[1] - corners[0], corners[2] - corners[1]), key=lambda side: abs(side[1]) > abs(side[0]))
    width, depth = (right - left, far - near) if plan.envelope.area < 1.1 * box.area else np.hypot(*np.transpose(sides))
    size = measures.sides(width, depth) + ("" if plan.area > 0.93 * width * depth else " max")
    name = textwrap.shorten(name, LONGEST, placeholder="…") if " " in name else name[:LONGEST]
    names = [[name], *([textwrap.wrap(name, len(name) * 2 // 3 + 1, break_long_words=False)] if " " in name else [])]
    options = []
    for n, points in enumerate(sizes):
        for figures, lost in (([size, measures.area(plan.area)], 0.0), ([measures.area(plan.area)], 0.25)):
            for wrapped, words in enumerate(names):
                lines = [(word, points, True) for word in words] + [(f, points * SMALLER, False) for f in figures]
                cost = 0.015 * n * (n + 1) + lost + 0.03 * wrapped
                options += [Option(lines, 0, cost), Option(lines, 90, cost + 0.25)]
    return iter(sorted(options, key=lambda option: option.cost))


class _Cover:
    """The share of any box in a room that lies over what is drawn there, from a summed-area table."""

    def __init__(self, plan: Geometry, taken: Sequence[Drawn]) -> None:
        left, near, right, far = plan.bounds
        self._origin, self._step = np.array([left, near]), np.array([right - left, far - near]) / CELLS
        xs, ys = (self._origin + (np.arange(CELLS)[:, None] + 0.5) * self._step).T
        weights = np.zeros((CELLS, CELLS))
        for shape, weight in taken:
            x0, y0, x1, y1 = shape.bounds
            across, along = slice(*xs.searchsorted([x0, x1])), slice(*ys.searchsorted([y0, y1]))
            weights[across, along] += weight * shapely.contains_xy(shape, xs[across, None], ys[along])
        self._sums = np.pad(weights.cumsum(axis=0).cumsum(axis=1), (1, 0))

    def __call__(self, lows: np.ndarray, highs: np.ndarray) -> np.ndarray:
        """For boxes by their corners, each [n, 2]."""
        (x0, y0), (x1, y1) = (
            ((at - self._origin) / self._step).round().astype(int).clip(0, CELLS).T for at in (lows, highs)
        )
        total = self._sums[x1, y1] - self._sums[x0, y1] - self._sums[x1, y0] + self._sums[x0, y0]
        return total / np.maximum((x1 - x0) * (y1 - y0), 1)


def _place(pen: Pen, plan: Geometry, options: Iterator[Option], taken: Sequence[Drawn]) -> bool:
    inner, (low, high) = grown(plan, -0.4 * pen.mm), np.reshape(plan.bounds, (2, 2))
    shapely.prepare(inner)
    cover, middle = _Cover(plan, taken), shapely.get_point(shapely.maximum_inscribed_circle(plan, 0.05), 0)
    middle = plan.centroid if plan.area > 0.85 * plan.convex_hull.area else middle  # of its largest part
    best: tuple[float, Option, Polygon, float] | None = None
    for option in options:
        if best and best[0] <= option.cost:
            break
        width = max(pen.width(*line) for line in option.lines) + 1.0 * pen.mm
        height = sum(size for _, size, _ in option.lines) * LEADING * POINT * pen.mm + 0.4 * pen.mm
        half = np.array((height, width) if option.turn else (width, height)) / 2
        if (2 * half > high - low).any():
            continue
        places = np.vstack([np.linspace(low + half + pen.mm / 2, high - half - pen.mm / 2, SPOTS), (low + high) / 2])
        centres = np.stack(np.meshgrid(*places.T), axis=-1).reshape(-1, 2)
        covered, off_centre = cover(centres - half, centres + half), np.hypot(*(centres - middle.coords[0]).T)
        costs = option.cost + 3 * covered + 0.08 * off_centre / math.sqrt(plan.area)
        better = np.argsort(costs, kind="stable")[: np.count_nonzero(costs < (best[0] if best else math.inf))]
        boxes = shapely.box(*(centres[better] - half).T, *(centres[better] + half).T)
        for n in np.flatnonzero(shapely.contains(inner, boxes))[:1]:
            best = costs[better[n]], option, boxes[n], covered[better[n]]
    if best:
        _write(pen, *best[1:])
    return bool(best)


def _write(pen: Pen, option: Option, box: Polygon, covered: float) -> None:
    if covered > 0.025:
        pen.draw(rounded(box, 0.6 * pen.mm), "backing")
    heights = [size * LEADING * POINT * pen.mm for _, size, _ in option.lines]
    for n, (text, size, bold) in enumerate(option.lines):
        up = sum(heights) / 2 - sum(heights[:n]) - heights[n] / 2
        at = (box.centroid.x - up, box.centroid.y) if option.turn else (box.centroid.x, box.centroid.y + up)
        pen.write(text, at, size, bold, option.turn)
