"""A room's ceiling height, and the zones where it is lower."""

import numpy as np
import shapely
from shapely import Polygon

from ..domain.room import CEILING_HEIGHT
from ..domain.schema import CEILING_RANGE
from .plans import grown, polygons, slices, without_holes
from .spaces import Space
from .walls import HEADROOM

HIGHEST = 8.0
STEP = 0.2  # between the zones under a slope
HALF_A_BAY = 0.55
MOST_ZONES = 60


def ceiling_height(space: Space) -> float:
    """Its highest wide level, or its ridge. With nothing overhead, the top of the walls."""
    heights = space.walls.lids.heights(_spots(space.plan), space.level, HEADROOM)
    if (covered := heights < HIGHEST).mean() < 0.3:
        return _wall_top(space)
    levels, counts = np.unique(heights[covered].round(4), return_counts=True)
    wide = levels[counts > 0.25 * covered.sum()]
    return float(max(wide[-1] if len(wide) else levels[-1], CEILING_RANGE[0]))


def _wall_top(space: Space) -> float:
    soup, faces = space.walls.soup, space.walls.faces
    faces = faces[shapely.dwithin(shapely.linestrings(soup.triangles[faces, :, :2]), space.plan, 0.3)]
    tops = soup.high[soup.part[faces], 2] - space.level
    return (
        round(float(np.median(tops[usual])), 4) if (usual := (tops > 2.0) & (tops < HIGHEST)).any() else CEILING_HEIGHT
    )


def _spots(plan: Polygon) -> np.ndarray:
    left, near, right, far = plan.bounds
    shares = (np.arange(24) + 0.5) / 24
    grid = np.stack(np.meshgrid(left + shares * (right - left), near + shares * (far - near)), axis=-1).reshape(-1, 2)
    return np.concatenate([grid[shapely.contains_xy(plan, *grid.T)], plan.representative_point().coords])


def low_zones(space: Space, height: float) -> list[tuple[Polygon, float]]:
    """Each with the least height in it."""
    lids, soup = space.walls.lids, space.walls.soup
    faces = lids.over(grown(space.plan, -0.01))
    faces = faces[lids.is_ceiling(faces, space.level, HEADROOM) & (soup.bottom[faces] < space.level + height - 0.004)]
    triangles, level = soup.triangles[faces] - (0, 0, space.level), soup.level[faces]
    lowest = triangles[..., 2].min(axis=1)
    bands = [
        (z, shapely.polygons(triangles[level & (lowest.round(2) == z), :, :2]))
        for z in np.unique(lowest[level].round(2))
    ]
    bands = [(z - 0.005, faces) for z, faces in bands]
    framing = lids.framing[soup.part[faces]]
    members = np.unique(soup.part[faces[framing]])
    posts = soup.faces(members[soup.low[members, 2] < space.level + 0.1])
    timber = np.concatenate([triangles[framing], soup.triangles[posts] - (0, 0, space.level)])
    if len(slopes := triangles[~level & ~framing]) or len(timber):
        for z in np.arange(0, height, STEP):
            # Nothing is put up between two rafters, so they count as one ceiling.
            rafters = shapely.union_all(shapely.buffer(slices(timber, z, z + STEP), 0.002, quad_segs=1))
            rafters = shapely.union_all(grown(shapely.oriented_envelope(polygons(rafters)), HALF_A_BAY))
            bands.append((z, [*slices(slopes, z, z + STEP), grown(rafters, -HALF_A_BAY)]))
    zones, lower = [], Polygon()
    for z, shapes in sorted(bands, key=lambda band: band[0]):
        area = shapely.union_all(grown(np.array(shapes, object), 0.002)).intersection(space.plan)
        zones += [
            (part.simplify(0.001), round(float(z), 3))
            for bit in polygons(area.difference(lower), 0.005)
            for part in without_holes(bit)
        ]
        lower = lower.union(grown(area, -0.002))
    if len(zones) > MOST_ZONES:
        rest = zones[MOST_ZONES:]
        zones = [*zones[:MOST_ZONES], (shapely.union_all([zone for zone, _ in rest]).convex_hull, rest[0][1])]
    return zones
