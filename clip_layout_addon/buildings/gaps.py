"""Gaps that run from the end of a wall to another wall: doorways without a lintel, and full-height glazing."""

from collections.abc import Iterator

import numpy as np
import shapely
from shapely import Geometry, LineString, Polygon

from ..domain.survey import OPENINGS
from .plans import grown, polygons, shadow
from .walls import Walls

DOORWAYS = (0.5, 1.26)
WIDEST_ARCH, WIDEST_GLAZING = 2.7, 8.0
LEAST_ROOM = 3.0  # m² that a wide doorway must lead to


def bridges(cell: Polygon, walls: Walls, bare: bool) -> Geometry:
    """What closes the cell's gaps. With `bare`, a gap as wide as a door needs nothing in it or over it."""
    if not len(walls.faces):
        return Polygon()
    ends, found = list(_wall_ends(cell, walls)), []
    for a, b, ahead, stub in ends:
        middle = (a + b) / 2
        start = shapely.Point(middle + 0.02 * ahead)
        hit = LineString([start, middle + WIDEST_GLAZING * ahead]).intersection(walls.traces)
        if not (width := start.distance(hit) + 0.02) > DOORWAYS[0]:  # not a number if it meets no wall
            continue
        far = middle + width * ahead
        faced = any(np.linalg.norm((c + d) / 2 - far) < 0.15 and way @ ahead < -0.9 for c, d, way, _ in ends)
        strip = grown(LineString([a, b, b + width * ahead, a + width * ahead]).convex_hull, 0.004)
        if _is_filled(strip, ahead, width, faced, walls):
            found.append(strip)
        elif bare and width < DOORWAYS[1] and (faced or stub > 0.3):
            sides = polygons(cell.difference(strip), 0.5)
            if len(sides) == 1 or width < 1.01 or sides[-1].area > LEAST_ROOM:
                found.append(strip)
    # A bridge that parts nothing would only stand in the room.
    spaces = polygons(cell.difference(shapely.union_all(found)), 0.5)
    return shapely.union_all([strip for strip in found if not _within_one(strip, spaces)])


def _within_one(strip: Polygon, spaces: list[Polygon]) -> bool:
    return any(space.boundary.intersection(grown(strip, 0.005)).length > 0.7 * strip.length for space in spaces)


def _wall_ends(cell: Polygon, walls: Walls) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray, float]]:
    """The two corners of each free end, the way that it faces, and the length of the wall behind it."""
    outline = shapely.orient_polygons(cell.simplify(0.0003))
    for ring in (ring for ring in shapely.get_rings(outline) if ring.length > 2.5):  # not a column
        corners = np.array(ring.coords[:-1])
        edges = np.roll(corners, -1, axis=0) - corners
        lengths = np.linalg.norm(edges, axis=1)
        ways = edges / lengths[:, None]
        for n in np.flatnonzero(lengths < walls.thickest):
            after = (n + 1) % len(corners)
            turns = [u[0] * v[1] - u[1] * v[0] for u, v in ((ways[n - 1], ways[n]), (ways[n], ways[after]))]
            juts_out = min(turns) < -0.9 and turns[0] * turns[1] > 0.8
            if juts_out and walls.beside.covers(shapely.Point(corners[n] + edges[n] / 2)):
                stub = max(lengths[n - 1], lengths[after])
                yield corners[n], corners[after], np.array([-ways[n][1], ways[n][0]]), stub


def _is_filled(strip: Polygon, ahead: np.ndarray, width: float, faced: bool, walls: Walls) -> bool:
    soup, level = walls.soup, walls.level
    faces = soup.faces(np.flatnonzero(soup.near(strip, 0.05, level + 1.5, level + 2.7) & (soup.role != "space")))
    faces = faces[soup.upright[faces] & (np.abs(soup.normal[faces, :2] @ ahead) < 0.1)]
    bottom, top, part = soup.bottom[faces] - level, soup.top[faces] - level, soup.part[faces]
    pane = soup.glass[faces] | np.isin(soup.role[part], OPENINGS) | (faced & (bottom < 1.2) & (top > 1.95))
    lintel = (bottom > 1.5) & (bottom < min(2.6, walls.height - 0.05)) & (width < WIDEST_ARCH)
    lintel &= walls.parts[part] | faced
    if not len(faces := faces[(lintel | (pane & (top > 1.5) & (bottom < 2) & ~walls.parts[part]))]):
        return False
    along = [
        shapely.get_coordinates(bit) @ ahead for bit in polygons(shadow(soup.triangles[faces]) & grown(strip, 0.05), 0)
    ]
    covered = shapely.union_all([LineString([(at.min(), 0), (at.max(), 0)]) for at in along])
    return bool(covered.length > 0.75 * width)
