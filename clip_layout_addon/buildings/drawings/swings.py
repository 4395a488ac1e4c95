"""The arcs of doors, whether they are drawn as arcs, bulges, ellipses or many short lines."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import shapely

from .lines import Stroke, segments

LEAVES = (0.45, 1.4)  # metres
SWEEPS = (math.radians(25), math.radians(115))
KINK = math.radians(32)


@dataclass(frozen=True, eq=False)
class Swing:
    hinge: np.ndarray
    ends: np.ndarray  # [2, 2]
    leaves: tuple[bool, ...]  # for each end, whether a line runs to it from the hinge
    stroke: Stroke

    @property
    def radius(self) -> float:
        return math.dist(self.hinge, self.ends[0])


def find_swings(strokes: Sequence[Stroke]) -> list[Swing]:
    """Of any size, so that they can tell the unit."""
    arcs = [(stroke, *arc) for stroke in strokes if len(stroke.points) > 3 for arc in _arcs(stroke.points)]
    pairs = segments(strokes if arcs else [])
    tree, found = shapely.STRtree(shapely.linestrings(pairs)), []
    for stroke, hinge, ends in arcs:
        leaves, radius = [], math.dist(hinge, ends[0])
        for end in ends:
            near = tree.geometries[tree.query(shapely.Point((hinge + end) / 2), "dwithin", 0.07 * radius)]
            reach = shapely.distance(near[:, None], shapely.points([hinge, end])).max(axis=1, initial=0)
            leaves.append(bool(((reach < 0.1 * radius) & (shapely.length(near) < 1.15 * radius)).any()))
        found.append(Swing(hinge, ends, tuple(leaves), stroke))
    return found


def _arcs(points: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The centre and ends of each stretch that bends evenly."""
    steps = np.diff(z := points[:, 0] + 1j * points[:, 1])
    z, steps = z[np.append(True, steps != 0)], steps[steps != 0]
    ratios = steps[1:] / steps[:-1]
    corners = np.flatnonzero((np.abs(np.angle(ratios)) > KINK) | (np.abs(np.log(np.abs(ratios))) > 1)) + 1
    for first, last in pairwise([0, *corners, len(steps)]):
        if last - first < 3:
            continue
        run = z[first : last + 1] - z[first]
        middle, end = run[len(run) // 2], run[-1]
        if abs(twice := 2 * (middle.conjugate() * end).imag) < 0.01 * abs(end) ** 2 or not end:
            continue
        centre = 1j * (abs(end) ** 2 * middle - abs(middle) ** 2 * end) / twice
        sweep = abs(np.angle((run[1:] - centre) / (run[:-1] - centre)).sum())
        if np.ptp(np.abs(run - centre)) < 0.03 * abs(centre) and SWEEPS[0] < sweep < SWEEPS[1]:
            at = np.array([centre, 0, end]) + z[first]
            yield np.array([at[0].real, at[0].imag]), np.column_stack([at[1:].real, at[1:].imag])
