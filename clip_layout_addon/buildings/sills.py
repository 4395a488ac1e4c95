"""How deep a window's sill is, where small things can stand."""

import math
from dataclasses import replace

import numpy as np
import shapely

from ..domain.room import Opening
from ..domain.sills import BESIDE_A_JAMB, DEEPEST_SILL, OVER_A_SILL
from .plans import grown, slices, surface
from .spaces import Space

SHALLOWEST = 0.02
FLUSH = 0.01
BOARD = 0.08  # how far the sill may lie above the hole's lower edge


def with_sill(space: Space, window: Opening) -> Opening:
    """Its `sill_depth` is level, free and carried along all of it. Its bottom is then that surface."""
    if window.kind != "window":
        return window
    triangles, level, width = _in_the_reveal(space, window)
    reveal = shapely.box(BESIDE_A_JAMB, 0.003, width - BESIDE_A_JAMB, DEEPEST_SILL)
    heights = triangles[:, 0, 2]
    boards = level & (heights > max(window.bottom - 0.03, 0.03)) & (heights < window.bottom + BOARD)
    depth, bottom = 0.0, window.bottom
    for z in np.unique(heights[boards].round(3)).tolist():
        unsupported = reveal.difference(grown(surface(triangles[boards & (np.abs(heights - z) < 0.002)]), 0.001))
        above = slices(triangles, z + 0.003, min(z + OVER_A_SILL, window.top - 0.01))
        in_the_way = shapely.intersection(
            grown(above, 1e-4), shapely.box(BESIDE_A_JAMB, -FLUSH, width - BESIDE_A_JAMB, DEEPEST_SILL)
        )
        free = np.nanmin([DEEPEST_SILL, *shapely.bounds([unsupported, *in_the_way])[:, 1]])
        if "interior" in window.extra:  # the next room has the other half
            free = min(free, np.nanmin([DEEPEST_SILL, unsupported.bounds[1]]) / 2)
        if free > max(depth, SHALLOWEST):
            depth, bottom = float(free), z
    return replace(
        window, bottom=bottom, extra=window.extra | {"sill_depth": round(depth - 0.001, 3) if depth else 0.0}
    )


def _in_the_reveal(space: Space, window: Opening) -> tuple[np.ndarray, np.ndarray, float]:
    """The faces about the sill: along from a, behind the wall's face, and up. Which are level, and the width."""
    soup, width = space.walls.soup, math.dist(window.a, window.b)
    along = np.subtract(window.b, window.a) / width
    outwards = along[::-1] * (-1, 1)
    outwards *= -1 if shapely.contains_xy(space.plan, *(window.a + along * width / 2 + 0.2 * outwards)) else 1
    low, high = space.level + window.bottom - 0.03, space.level + window.bottom + BOARD + OVER_A_SILL
    faces = soup.faces(
        np.flatnonzero(soup.near(shapely.LineString([window.a, window.b]), DEEPEST_SILL, low, high) & soup.solid)
    )
    faces = faces[(soup.top[faces] > low) & (soup.bottom[faces] < high)]
    frame = np.array([[*along, 0], [*outwards, 0], [0, 0, 1]])
    triangles = (soup.triangles[faces] - (*window.a, space.level)) @ frame.T
    within = ((triangles.max(axis=1)[:, :2] > -FLUSH) & (triangles.min(axis=1)[:, :2] < (width, DEEPEST_SILL))).all(
        axis=1
    )
    return triangles[within], np.ptp(triangles[within, :, 2], axis=1) < 0.002, width
