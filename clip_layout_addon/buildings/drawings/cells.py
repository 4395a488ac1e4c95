"""The spaces that wall lines enclose, once their doors, windows and bare doorways are closed."""

from collections.abc import Iterator, Sequence

import numpy as np
import shapely
from shapely import Geometry, LineString, Polygon

from ..plans import grown, polygons
from ..storeys import roomy
from .gaps import THICKEST, Gap, distinct
from .lines import left_of

SNAP = 0.02  # lines that miss each other by twice this still meet
PAST_THE_JAMB = 0.12  # a leaf is narrower than its gap, by its frame
DOORWAYS, WIDEST_GAP, LEAST_BEYOND = (0.5, 1.3), 6.0, 1.5
MARGIN = 2.0


def find_cells(barriers: Sequence[Geometry], gaps: Sequence[Gap]) -> tuple[list[Polygon], list[Gap]]:
    """The spaces, and the gaps without a symbol that had to be closed."""
    ink = shapely.union_all(grown(np.array([*barriers, *(gap.plug(PAST_THE_JAMB) for gap in gaps)], object), SNAP))
    if ink.is_empty:
        return [], []
    outside, *spaces = sorted(polygons(grown(ink.envelope, MARGIN).difference(ink), 0.5), key=lambda s: s.bounds[0])
    cells, bare = [], []
    for space in (outside, *spaces):
        bridges = distinct(sorted(_bridges(space, space is outside), key=lambda gap: gap.width))
        parts, used = _parted(space, bridges, outside.exterior if space is outside else None)
        cells += parts
        bare += used
    plans = (grown(cell, SNAP).simplify(0.004) for cell in cells)
    return [part for plan in plans for part in roomy(plan)], bare


def _parted(space: Polygon, bridges: Sequence[Gap], horizon: Geometry | None) -> tuple[list[Polygon], list[Gap]]:
    """A bridge stays if it parts two spaces. One that is wider than a door only keeps the outside out."""

    def split(gaps: Sequence[Gap]) -> list[Polygon]:
        return polygons(space.difference(shapely.union_all([grown(gap.plan, SNAP) for gap in gaps])), 0.02)

    def is_outside(part: Polygon) -> bool:
        return horizon is not None and part.intersects(horizon)

    parts, used = split(bridges), []
    for gap in bridges:
        beside = [part for part in parts if (part & grown(gap.plan, 2 * SNAP)).area > 0.3 * SNAP * gap.width]
        large = sum(part.area > LEAST_BEYOND for part in beside)
        # Where a wall's two lines end without a jamb, each is bridged, and the wall's inside lies between them.
        in_a_wall = any(part.buffer(-THICKEST / 2).is_empty and part.area > 0.3 * part.length * SNAP for part in beside)
        parts_two = large > 1 or (large == 1 and in_a_wall and gap.faces[1] - gap.faces[0] < SNAP)
        if parts_two and (gap.width < DOORWAYS[1] or any(map(is_outside, beside))):
            used.append(gap)
    return [part for part in split(used) if not is_outside(part)], used


def _bridges(space: Polygon, leaks: bool) -> Iterator[Gap]:
    """From each free end of a wall straight on to the next wall."""
    outline = shapely.orient_polygons(space.simplify(0.003))
    ends, edge = [end for ring in shapely.get_rings(outline) for end in _wall_ends(ring)], outline.boundary
    for middle, ahead, thickness, stub in ends:
        start = shapely.Point(middle + 0.01 * ahead)
        reach = start.distance(LineString([start, middle + WIDEST_GAP * ahead]) & edge) + 0.01  # or not a number
        far = middle + reach * ahead
        faced = any(np.linalg.norm(other - far) < 0.2 and way @ ahead < -0.9 for other, way, _, _ in ends)
        width, half = reach + 2 * SNAP, max(thickness / 2 - SNAP, 0)
        if width > DOORWAYS[0] and ((faced and leaks) or (width < DOORWAYS[1] and (faced or stub > 0.3))):
            kind = "door" if width < DOORWAYS[1] else "window"
            yield Gap(kind, middle - SNAP * ahead, far + SNAP * ahead, (-half, half), bare=True)


def _wall_ends(ring: Geometry) -> Iterator[tuple[np.ndarray, np.ndarray, float, float]]:
    """The middle of each, the way that it faces, its thickness, and the length of the wall behind it."""
    corners = shapely.get_coordinates(ring)[:-1]
    edges = np.roll(corners, -1, axis=0) - corners
    lengths = np.linalg.norm(edges, axis=1)
    ways = edges / lengths[:, None]
    turns = np.roll(ways, 1, axis=0)[:, 0] * ways[:, 1] - np.roll(ways, 1, axis=0)[:, 1] * ways[:, 0]
    is_a_column = lengths.max() < THICKEST
    for n in () if is_a_column else np.flatnonzero((lengths < THICKEST) & (turns < -0.9) & (np.roll(turns, -1) < -0.9)):
        shorter, stub = sorted((lengths[n - 1], lengths[(n + 1) % len(corners)]))
        if lengths[n] > 3 * SNAP or shorter > 0.1:  # not a line that overshoots a corner
            yield corners[n] + edges[n] / 2, left_of(ways[n]), lengths[n], stub
