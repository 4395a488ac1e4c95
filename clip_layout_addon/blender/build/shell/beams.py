"""Beams under the ceiling, across the short way of the room."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from mathutils import Matrix, Vector

from .solids import Solid
from .surroundings import Surroundings
from .walls import Wall

PITCH, WIDTH, CLEAR = 0.95, 0.13, 0.03
SHALLOWEST, DEEPEST = 0.07, 0.15
# Into the walls and the ceiling, whose glow then lights the wall at a beam's end in the views that hide both.
LET_IN = 0.002


def add_beams(solid: Solid, around: Surroundings, axes: Matrix) -> None:
    """Works in a frame in which the beams run along x. The rows of `axes` are the room's two main directions."""
    frame, height = np.array(axes), around.room.ceiling_height
    edges = np.array([(wall.start, wall.end) for wall in around.walls])
    if np.subtract(*np.ptp(edges[:, 0] @ frame.T, axis=0)) > 0:
        frame = np.array([frame[1], -frame[0]])
    edges = edges @ frame.T
    # They pass over curtains and cupboards where they can, and stop short of those that are too high.
    depth = min([DEEPEST, *(gap for thing in around.things if (gap := height - thing.top - 0.005) >= SHALLOWEST)])
    high = [thing for thing in around.things if thing.top > height - depth]
    lamp_boxes, boxes = (
        _boxes(np.reshape([around.corners(thing) for thing in things], (-1, 4, 2)) @ frame.T)
        for things in (around.lamps, high)
    )
    ends = Vector((0, 0)), Vector(frame[0])
    for n, y in enumerate(_places(edges[..., 1].min(), edges[..., 1].max(), lamp_boxes)):
        in_the_way = boxes[_meets(np.array([y]), boxes)[0]]
        line = Wall(*ends, ends, before=0.37 * n)  # so that no two show the same grain
        for corners in _clipped(edges, y - WIDTH / 2, y + WIDTH / 2, sorted(in_the_way[:, :, 0].tolist())):
            plan = (corners + np.outer((-1, 1, 1, -1), (LET_IN, 0))) @ frame
            solid.prisms("Beam", line, [Vector(corner) for corner in plan], [(height - depth, height + LET_IN)])


def _boxes(corners: np.ndarray) -> np.ndarray:
    return np.stack([corners.min(axis=1) - CLEAR, corners.max(axis=1) + CLEAR], axis=1)


def _meets(places: np.ndarray, boxes: np.ndarray) -> np.ndarray:
    return (places[:, None] > boxes[:, 0, 1] - WIDTH / 2) & (places[:, None] < boxes[:, 1, 1] + WIDTH / 2)


def _places(low: float, high: float, lamps: np.ndarray) -> list[float]:
    """Evenly spaced, in the way that loses the fewest to lamps."""
    usual, options = max(2, round((high - low) / PITCH)), []
    for bays in (usual, usual + 1, max(2, usual - 1)):
        for shift in (0, 0.1, -0.1, 0.2, -0.2, 0.3, -0.3, 0.4, -0.4):
            places = low + (np.arange(1, bays) + shift) * (high - low) / bays
            lost = _meets(places, lamps).any(axis=1)
            options.append((lost.sum() + abs(shift) + 0.15 * abs(bays - usual), places[~lost].tolist()))
    return min(options)[1]


def _clipped(edges: np.ndarray, near: float, far: float, blocked: list[list[float]]) -> Iterator[np.ndarray]:
    """The strip between two values of y, as trapezia inside the outline and outside the blocked spans of x."""
    (x0, y0), (x1, y1) = edges.transpose(1, 2, 0)
    for low, high in pairwise([near, *np.unique(y0[(y0 > near) & (y0 < far)].round(4)), far]):
        crossed = (y0 > (low + high) / 2) != (y1 > (low + high) / 2)
        shares = ((np.array([[low], [high]]) - y0[crossed]) / (y1 - y0)[crossed]).clip(0, 1)
        xs = (x0[crossed] + shares * (x1 - x0)[crossed]).T
        for start, end in xs[xs.sum(axis=1).argsort()].reshape(-1, 2, 2) if high - low > 1e-5 else ():
            for left, right in [*blocked, (np.inf, np.inf)]:
                if ((stop := np.minimum(end, left)) - start).min() > 0:
                    yield np.array([(start[0], low), (stop[0], low), (stop[1], high), (start[1], high)])
                start = np.maximum(start, right)
