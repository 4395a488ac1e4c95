"""Walls and windows among lines that no layer tells apart. A wall is a long, thin space between them."""

from collections.abc import Sequence

import numpy as np
import shapely
from shapely import Geometry, Polygon

from ..meshes import components
from ..plans import grown, is_wide, polygons, sides
from .gaps import PARALLEL
from .lines import Stroke, closed_up, filled, lengths, linework, trimmed

THINNEST, THICKEST, SHORTEST = 0.055, 0.56, 2.6
WINDOWS = (0.4, 5.0)
SNAP = 0.004


def walls_among(strokes: Sequence[Stroke], doorways: Sequence[Polygon]) -> tuple[list[Polygon], np.ndarray]:
    """The walls, and the lines of the windows in them. `doorways` join the stretches of wall between doors."""
    mass, panes = strips_among(strokes)
    joined = polygons(grown(shapely.union_all([mass, *doorways]), 0.03))
    building = shapely.union_all([part for part in joined if sides(part)[1] > SHORTEST])
    corners = [np.array(pane.exterior.coords) for pane in panes if building.contains(pane.centroid)]
    edges = np.reshape([np.stack([ring[:-1], ring[1:]], axis=1) for ring in corners], (-1, 2, 2))
    return polygons(mass & building), edges


def strips_among(strokes: Sequence[Stroke]) -> tuple[Geometry, list[Polygon]]:
    """All that is as thin as a wall, and the parts of it that are drawn as windows are."""
    ink = shapely.union_all(grown(linework(strokes), SNAP))
    between = np.array(polygons(ink.envelope.difference(ink), 0.001), object)
    cells = polygons(shapely.simplify(grown(between, SNAP), 0.002))
    thin = np.array([cell for cell in cells if _is_a_strip(cell)], object)
    stacks = _stacks(thin)
    panes, treads = [], np.zeros(len(thin), bool)
    for members in (np.flatnonzero(stacks == stack) for stack in np.flatnonzero(np.bincount(stacks) > 1)):
        whole = shapely.oriented_envelope(shapely.GeometryCollection(list(thin[members])))
        across, along = sides(whole)
        if across > THICKEST + 0.1:
            treads[members] = True
        elif WINDOWS[0] < along < WINDOWS[1]:
            panes.append(whole)
    hatched = [area for area in filled(strokes) if not is_wide(area, 2 * THICKEST)]
    return trimmed(closed_up(shapely.union_all([*thin[~treads], *hatched]), 0.03), THINNEST), panes


def _is_a_strip(cell: Polygon) -> bool:
    """Not the rim of a basin, nor what is left of a worktop round its hob."""
    if is_wide(cell, THICKEST):
        return False
    across, along = sides(cell)
    if along > SHORTEST:
        return not any(Polygon(ring).area < 1 for ring in cell.interiors)
    pairs = np.stack([(ring := np.array(cell.exterior.coords))[:-1], ring[1:]], axis=1)
    straight = lengths(pairs)[lengths(pairs) > 0.07].sum() > 0.7 * cell.length
    return straight and not cell.interiors and (across < 0.3 or along > 1.6 * across or across > THICKEST)


def _stacks(cells: np.ndarray) -> np.ndarray:
    """A number for each. Rectangles that lie side by side share it, as a window's strips and a stair's treads do."""
    if not len(cells):
        return np.zeros(0, int)
    boxes = shapely.oriented_envelope(cells)
    corners = shapely.get_coordinates(boxes).reshape(-1, 5, 2)
    edges = np.diff(corners[:, :3], axis=1)
    axes = edges[np.arange(len(cells)), np.linalg.norm(edges, axis=2).argmax(axis=1)]
    long, middles = np.linalg.norm(axes, axis=1), corners[:, :4].mean(axis=1)
    square, ways = shapely.area(cells) > 0.85 * shapely.area(boxes), axes / long[:, None]
    n, m = shapely.STRtree(cells).query(cells, "dwithin", 3 * SNAP)
    abreast = np.abs(((middles[n] - middles[m]) * ways[n]).sum(axis=1)) < 0.08
    alike = (np.abs((ways[n] * ways[m]).sum(axis=1)) > PARALLEL) & (np.abs(long[n] - long[m]) < 0.25)
    pairs = square[n] & square[m] & abreast & alike
    return components(len(cells), n[pairs], m[pairs])
