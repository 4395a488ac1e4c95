"""An upright model's outline on the floor."""

import math

import numpy as np
import shapely

from .shape import Surface

SIDES = 24
NOTCH_GRID, LEAST_NOTCH = 48, 0.08
NEARLY_A_BOX = 0.92


def largest_rectangle(free: np.ndarray) -> tuple[int, int, int, int]:
    """The first and past-the-last row and column of the largest block of True."""
    best, found = 0, (0, 0, 0, 0)
    index = np.arange(free.shape[1])
    # Rows that repeat the one before are dealt with along with it.
    starts = np.flatnonzero(np.append(True, (free[1:] != free[:-1]).any(axis=1)))
    rows, ends = free[starts], np.append(starts[1:], len(free))
    for n in np.flatnonzero(rows.any(axis=1)):
        first, columns = starts[n], np.logical_and.accumulate(rows[n:], axis=0)
        runs = index - np.maximum.accumulate(np.where(columns, -1, index), axis=1)
        areas = runs * (ends[n:] - first)[:, None]
        row, column = divmod(int(areas.argmax()), free.shape[1])
        if areas[row, column] > best:
            best, found = areas[row, column], (first, ends[n + row], column + 1 - runs[row, column], column + 1)
    return found


def outline(surface: Surface, vertices: np.ndarray) -> list[list[float]]:
    """A polygon that covers the model: round, or an L or a U. Empty where its box says as much."""
    low, size = vertices[:, :2].min(axis=0), np.ptp(vertices[:, :2], axis=0)
    if size.min() <= 1e-3 * size.max():
        return []
    points = (np.concatenate([vertices, surface.points])[:, :2] - low) / size
    angles = np.arange(SIDES) * math.tau / SIDES
    normals = np.stack([np.cos(angles), np.sin(angles)], axis=1)
    reach = np.array([(points @ normal).max() for normal in normals])
    pairs = np.stack([normals, np.roll(normals, -1, axis=0)], axis=1)
    shape = shapely.multipoints(np.linalg.solve(pairs, np.stack([reach, np.roll(reach, -1)], 1)[..., None])[..., 0])
    shape = shape.convex_hull

    empty = np.ones((NOTCH_GRID, NOTCH_GRID), bool)
    empty[tuple((points * NOTCH_GRID).astype(int).clip(0, NOTCH_GRID - 1).T)] = False
    x0, x1, y0, y1 = np.array(largest_rectangle(empty)) / NOTCH_GRID
    if (x1 - x0) * (y1 - y0) > LEAST_NOTCH:
        notched = shape.difference(shapely.box(x0 - (x0 == 0), y0 - (y0 == 0), x1 + (x1 == 1), y1 + (y1 == 1)))
        shape = notched if notched.geom_type == "Polygon" else shape
    ring = shapely.Polygon(shape.exterior).simplify(0.002)
    return (np.array(ring.exterior.coords[:-1]) * size + low).tolist() if ring.area < NEARLY_A_BOX else []
