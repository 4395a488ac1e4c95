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
SPOTS = 22  # tried along each side
LONGEST = 40

Line = tuple[str, float, bool]  # its text, size and whether it is bold


@dataclass(frozen=True)
class Option:
    lines: list[Line]
    turn: int
    cost: float  # as the share of it that might as well be over furniture


def caption(pen: Pen, plan: Geometry, name: str, taken: Sequence[tuple[Geometry, float]], measures: Measures) -> bool:
    """False if the room is too small for its name and area."""
    return _place(
        pen, plan, _options(name, plan, measures, SIZES[int(np.searchsorted(SCALES, 1000 * pen.mm)) :]), taken
    )


def number(pen: Pen, plan: Geometry, text: str, taken: Sequence[tuple[Geometry, float]]) -> bool:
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


def _place(pen: Pen, plan: Geometry, options: Iterator[Option], taken: Sequence[tuple[Geometry, float]]) -> bool:
    inner, (left, near, right, far) = grown(plan, -0.4 * pen.mm), plan.bounds
    shapely.prepare(inner)
    own = [(shape, weight) for shape, weight in taken if shape.intersects(inner)]
    tree, weights = shapely.STRtree([shape for shape, _ in own]), np.array([weight for _, weight in own])
    middle = shapely.get_point(shapely.maximum_inscribed_circle(plan, 0.05), 0)
    middle = plan.centroid if plan.area > 0.85 * plan.convex_hull.area else middle  # of its largest part
    best: tuple[float, Option, Polygon, float] | None = None
    for option in options:
        if best and best[0] <= option.cost:
            break
        width = max(pen.width(*line) for line in option.lines) + 1.0 * pen.mm
        height = sum(size for _, size, _ in option.lines) * LEADING * POINT * pen.mm + 0.4 * pen.mm
        dx, dy = (height / 2, width / 2) if option.turn else (width / 2, height / 2)
        edge = 0.5 * pen.mm
        xs, ys = (
            np.linspace(left + dx + edge, right - dx - edge, SPOTS),
            np.linspace(near + dy + edge, far - dy - edge, SPOTS),
        )
        x, y = (grid.ravel() for grid in np.meshgrid([*xs, (left + right) / 2], [*ys, (near + far) / 2]))
        boxes = shapely.box(x - dx, y - dy, x + dx, y + dy)
        if not len(boxes := boxes[shapely.contains(inner, boxes)]):
            continue
        n, m = tree.query(boxes, "intersects")
        overlaps = shapely.area(shapely.intersection(boxes[n], tree.geometries[m])) * weights[m]
        covered = np.bincount(n, overlaps, len(boxes)) / (4 * dx * dy)
        off_centre = shapely.distance(shapely.centroid(boxes), middle) / math.sqrt(plan.area)
        costs = option.cost + 3 * covered + 0.08 * off_centre
        if not best or costs.min() < best[0]:
            best = costs.min(), option, boxes[costs.argmin()], covered[costs.argmin()]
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
