"""The rooms that a selected object stands for."""

import numpy as np

from ..domain.errors import ClipLayoutError
from ..domain.room import MAX_SIDE
from ..domain.survey import Focus
from .building import Building
from .meshes import normals
from .plans import grown, hull, polygons, sides, surface
from .soup import LEVEL, placed
from .spaces import Space
from .walls import HEADROOM, Walls

THICKEST_SLAB, SAME_HEIGHT = 1.5, 0.03
A_STEP = 0.35


def focused(building: Building, focus: Focus) -> list[Space]:
    """Those that it holds, or the one that it stands in. Anything else, and chosen faces, are a floor of their own."""
    soup, name = building.soup, focus["name"]
    if focus["faces"]:
        return _zone(building, name, placed(np.array(focus["faces"]), soup.from_world), None)
    if soup.boxed[parts := np.flatnonzero(soup.names == name)].all():
        raise ClipLayoutError(f"{name} has no faces. Select the mesh that is the room's floor")
    triangles = soup.triangles[faces := soup.faces(parts)]
    plan, bottom, top = hull(triangles), triangles[..., 2].min(), triangles[..., 2].max()
    around = [
        s for s in building.spaces if bottom - 1.5 * HEADROOM < s.level < top + A_STEP and s.plan.distance(plan) < 0.05
    ]
    level = [space for space in around if space.level > bottom - A_STEP]
    held = [space for space in level if (space.plan & plan).area > 0.8 * space.plan.area]
    own = [space for space in held if space.floor == name]
    # A closed box that stands on a selected floor is no room of it.
    walled = (s for s in held if s.enclosed and (s in own or top - bottom > HEADROOM or building.openings(s)))
    if any(walled) or (len(held) == 1 and held[0].plan.area > 0.9 * plan.area):
        return own or held
    lies_flat = bool(level) and top - bottom < A_STEP and (top - bottom < 0.002 or top < level[0].level + 0.003)
    if around and not own and not (lies_flat and plan.area > 3):
        return [max(around, key=lambda space: (round((space.plan & grown(plan, 0.1)).area, 2), space.level))]
    return _zone(building, name, triangles, soup.sheet[faces])


def _zone(building: Building, name: str, triangles: np.ndarray, sheets: np.ndarray | None) -> list[Space]:
    """On the top of a slab, or the bottom of a box."""
    areas = np.linalg.norm(normal := normals(triangles), axis=1)
    if not len(level := np.flatnonzero(np.abs(normal[:, 2]) > LEVEL * areas)):
        raise ClipLayoutError("The selected object has no level faces with any area. Select the room's floor")
    heights = triangles[level, :, 2].mean(axis=1)
    bands, band = np.unique((heights / SAME_HEIGHT).round(), return_inverse=True)
    band_areas = np.bincount(band, areas[level])
    wide = bands[band_areas >= band_areas.max() / 2] * SAME_HEIGHT
    chosen = level[np.abs(heights - wide[wide < wide.min() + THICKEST_SLAB].max()) <= SAME_HEIGHT]
    floor = surface(triangles[chosen], None if sheets is None else sheets[chosen])
    height = float(triangles[chosen, :, 2].mean(axis=1).max())
    walls = Walls(building.soup, building.lids, building.stairs, height)
    if not (cells := polygons(floor.difference(walls.traces))):
        raise ClipLayoutError("The floor outline has no area")
    if (side := sides(cells[0])[1]) > MAX_SIDE:
        raise ClipLayoutError(f"The floor is {side:.0f} m across and the limit is {MAX_SIDE:.0f} m. Is Unit right?")
    enclosed = any(s.enclosed and s.plan.intersects(cells[0].representative_point()) for s in building.spaces)
    return [Space(c.simplify(0.002), height, walls, enclosed, name) for c in cells if c.area > 2 or c is cells[0]]
