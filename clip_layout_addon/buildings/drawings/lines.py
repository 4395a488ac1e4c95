"""The lines of a drawing, and the shapes that they make."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np
import shapely
from shapely import Geometry, Polygon

from ..plans import grown, polygons


@dataclass(frozen=True, eq=False)
class Stroke:
    points: np.ndarray  # [n, 2]. A closed one ends where it starts
    layer: str
    blocks: tuple[str, ...] = ()  # that it is part of, the outermost first
    fill: int = 0  # the same number for all outlines of one hatch
    width: float = 0.0
    dashed: bool = False

    @property
    def is_closed(self) -> bool:
        gap = math.dist(self.points[0], self.points[-1])
        return len(self.points) > 3 and gap <= 1e-3 * np.ptp(self.points, axis=0).max()


def segments(strokes: Iterable[Stroke], least: float = 0.0) -> np.ndarray:
    """[n, 2 ends, 2]"""
    pairs = [np.stack([s.points[:-1], s.points[1:]], axis=1) for s in strokes]
    found = np.concatenate([np.empty((0, 2, 2)), *pairs])
    return found[lengths(found) > least]


def lengths(pairs: np.ndarray) -> np.ndarray:
    return np.linalg.norm(pairs[:, 1] - pairs[:, 0], axis=1)


def crossings(pairs: np.ndarray, most: int) -> int:
    """Counted until there are more than `most`. Lines that only meet at their ends do not cross."""
    tree, count = shapely.STRtree(shapely.linestrings(pairs)), 0.0
    for start in range(0, len(pairs), 100):
        if (count := count + tree.query(tree.geometries[start : start + 100], "crosses").shape[1] / 2) > most:
            break
    return math.ceil(count)


def linework(strokes: Iterable[Stroke]) -> np.ndarray:
    return np.array([shapely.linestrings(stroke.points) for stroke in strokes], object)


def enclosed(stroke: Stroke) -> Geometry:
    return shapely.make_valid(Polygon(stroke.points), method="structure", keep_collapsed=False)


def filled(strokes: Sequence[Stroke]) -> list[Polygon]:
    """What hatches cover, without their islands, and what wide lines do."""
    hatches = defaultdict(list)
    for stroke in strokes:
        if stroke.fill and len(stroke.points) > 2:
            hatches[stroke.fill].append(enclosed(stroke))
    areas = [reduce(shapely.symmetric_difference, rings) for rings in hatches.values()]
    for stroke in (stroke for stroke in strokes if stroke.width > 0):
        areas.append(shapely.linestrings(stroke.points).buffer(stroke.width / 2, cap_style="flat", join_style="mitre"))
    return [part for area in areas for part in polygons(area)]


def closed_up(area: Geometry, gap: float) -> Geometry:
    """With what is narrower than the gap filled in."""
    return grown(grown(area, gap / 2), -gap / 2)


def trimmed(area: Geometry, width: float) -> Geometry:
    """Without what is narrower than the width."""
    return grown(grown(area, -width / 2), width / 2)


def left_of(direction: np.ndarray) -> np.ndarray:
    return np.array([-direction[1], direction[0]])
