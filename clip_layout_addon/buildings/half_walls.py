"""Half walls, and furniture that is welded to the building. They stand in a room, and do not bound it."""

import numpy as np
import shapely
from shapely import Polygon

from .plans import HAIR, grown, is_wide, polygons, shadow, surface
from .storeys import SAME_LEVEL, Storey
from .walls import HEADROOM, Walls

WIDEST = 2.3  # anything wider is a raised floor
LEAK = 0.25  # metres of outline


def with_low_parts(cells: list[Polygon], storey: Storey, walls: Walls) -> list[Polygon]:
    """Each cell with what is low and has only that cell and full walls round it. A window's parapet has an outside."""
    soup, level = walls.soup, walls.level
    built = walls.parts.copy()
    built[soup.part[storey.faces[~soup.underside[storey.faces]]]] = True
    low = (built & soup.solid)[soup.part] & (soup.top > level + SAME_LEVEL) & (soup.top < level + walls.head - 0.2)
    faces = np.flatnonzero(low)
    faces = faces[~walls.lids.is_ceiling(faces, level, HEADROOM) | soup.upright[faces]]
    if not cells or not len(walls.faces) or not len(faces):
        return cells
    tops = surface(soup.triangles[faces[~soup.upright[faces]]])
    # The floor may run on under a welded bed.
    cells = [cell for cell in cells if (cell & tops).area < 0.9 * cell.area or is_wide(cell, WIDEST)]
    whole = shapely.union_all([storey.floor, grown(tops, 2 * HAIR), shadow(soup.triangles[faces[soup.upright[faces]]])])
    pockets = polygons(whole.difference(walls.high_traces).difference(shapely.union_all(cells)), 1e-4)
    pockets = [pocket for pocket in pockets if not walls.beside.covers(pocket)]  # panelling is part of its wall
    full, found = grown(walls.high_traces, 0.005), []
    for cell in cells:
        touching = (pocket for pocket in pockets if pocket.distance(cell) < HAIR / 5 and not is_wide(pocket, WIDEST))
        around = grown(cell, 0.005)
        own = [pocket for pocket in touching if pocket.boundary.difference(around).difference(full).length < LEAK]
        found.append(polygons(grown(grown(shapely.union_all([cell, *own]), 1e-5), -1e-5))[0] if own else cell)
    return found
