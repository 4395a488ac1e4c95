"""Strokes as shapes."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import reduce

import numpy as np
import shapely
from shapely import Geometry, Polygon

from ..plans import grown, polygons
from .sketch import Stroke


def segments(strokes: Iterable[Stroke], least: float = 0.0) -> np.ndarray:
    """[n, 2 ends, 2]"""
    pairs = [np.stack([s.points[:-1], s.points[1:]], axis=1) for s in strokes]
    found = np.concatenate([np.empty((0, 2, 2)), *pairs])
    return found[lengths(found) > least]


def lengths(pairs: np.ndarray) -> np.ndarray:
    return np.linalg.norm(pairs[:, 1] - pairs[:, 0], axis=1)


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
