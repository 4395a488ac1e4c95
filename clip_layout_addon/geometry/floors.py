"""Finding the floor, its walls and its ceiling in triangles."""

import numpy as np
import shapely
import trimesh
from shapely import Polygon

from ..errors import ClipLayoutError
from ..scene.room import CEILING_HEIGHT
from .outline import largest_part

LEVEL = 0.995  # the upward part of a level face's normal
SAME_HEIGHT = 0.03
THICKEST_SLAB = 1.5
SEAM = 0.015  # gaps between boards and tiles close up to twice this
CEILINGS = (1.9, 8.0)
LINTEL = 2.15  # what starts higher than this is a beam, not wall


def _upness(triangles: np.ndarray) -> np.ndarray:
    """1 for a level triangle and 0 for an upright one. Normals may point either way."""
    return np.abs(trimesh.util.unitize(trimesh.triangles.cross(triangles))[:, 2])


def find_floor(triangles: np.ndarray) -> tuple[Polygon, float]:
    """The surface to stand on and its height: the top of a slab, or the bottom of a box."""
    level = triangles[_upness(triangles) > LEVEL] if len(triangles) else triangles
    if not len(level):
        raise ClipLayoutError("The selected object has no level faces with any area. Select the room's floor")
    heights, areas = level[:, :, 2].mean(axis=1), trimesh.triangles.area(level)
    bands, band_of = np.unique((heights / SAME_HEIGHT).round(), return_inverse=True)
    band_areas = np.bincount(band_of, areas)
    wide = bands[band_areas >= band_areas.max() / 2] * SAME_HEIGHT
    chosen = np.abs(heights - wide[wide < wide.min() + THICKEST_SLAB].max()) <= SAME_HEIGHT
    union = shapely.union_all(shapely.polygons(level[chosen, :, :2]))
    closed = union.buffer(SEAM, join_style="mitre").buffer(-SEAM, join_style="mitre")
    return closed, float(heights[chosen].max())


def within_walls(floor: Polygon, structure: np.ndarray) -> tuple[Polygon, int]:
    """The largest space that the walls leave on the floor, and how many other spaces of a room's size they leave.

    Heights in `structure` are from the floor. Lintels count as wall, which closes the doorways.
    """
    z = structure[:, :, 2]
    upright = structure[(_upness(structure) < 0.2) & (z.max(axis=1) > 0.15) & (z.min(axis=1) < LINTEL)]
    traces = shapely.convex_hull(shapely.multipoints(upright[:, :, :2]))
    traces = traces[shapely.intersects(floor.buffer(-0.005), traces)]
    spaces = floor.difference(shapely.union_all(shapely.buffer(traces, 0.001, cap_style="square", join_style="mitre")))
    others = max(0, int((shapely.area(shapely.get_parts(spaces)) > 2).sum()) - 1)
    return largest_part(spaces).simplify(0.003), others


def ceiling_height(floor: Polygon, structure: np.ndarray) -> float:
    """The lowest level surface over the middle of the room, else the top of its walls, else the usual height."""
    upness, z = _upness(structure), structure[:, :, 2]
    level = structure[(upness > LEVEL) & (z.min(axis=1) > CEILINGS[0]) & (z.max(axis=1) < CEILINGS[1])]
    overhead = level[shapely.intersects(shapely.polygons(level[:, :, :2]), floor.representative_point())]
    if len(overhead):
        return round(float(overhead[:, :, 2].min()), 4)
    standing = z[(upness < 0.2) & (z.min(axis=1) < LINTEL)]
    top = float(standing.max(initial=0))
    return round(top, 4) if LINTEL < top < CEILINGS[1] else CEILING_HEIGHT
