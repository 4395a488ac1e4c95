"""The spaces of a building: floor that walls enclose, and floors that are rooms without any."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import shapely
from shapely import Geometry, Polygon

from ..domain.room import MAX_SIDE
from .gaps import bridges
from .half_walls import with_low_parts
from .parts import Lids
from .plans import grown, hull, likeness, polygons, share_along, sides
from .soup import Soup
from .storeys import Storey, roomy, storeys, to_stand_on
from .walls import HEADROOM, LOWEST, Walls

ENCLOSED = 0.72  # the share of a room's outline that has walls
FREE_FLOOR = (3.0, 400.0)  # m² of a floor without walls or a name


@dataclass(frozen=True, eq=False)
class Space:
    plan: Polygon
    level: float
    walls: Walls
    enclosed: bool
    floor: str  # the name of the object that it stands on
    names: tuple[str, ...] = ()  # of all that are its floor alone, and its labels. They may tell its type
    declared: bool = False


def find_spaces(soup: Soup, lids: Lids, stairs: np.ndarray) -> list[Space]:
    """A closed curve is a floor only where nothing else is: most are the paths of cameras."""
    on_floors = (_on_floors(soup, lids, stairs, curves) for curves in sorted({False, "outline" in soup.role}))
    return next(filter(None, on_floors), None) or _without_a_floor(soup, lids, stairs)


def _on_storey(storey: Storey, walls: Walls) -> Iterator[Space]:
    cells = with_low_parts(roomy(storey.floor.difference(walls.traces)), storey, walls)
    # Where the author has drawn a floor for each room, a mere narrowing is no doorway.
    drawn = [cell for cell in cells if any(likeness(cell, patch.plan) > 0.85 for patch in storey.patches)]
    for whole in cells:
        closures = bridges(_past_the_edge(whole, storey, walls), walls, bare=len(drawn) < 2 or whole not in drawn)
        beside = walls.beside.union(grown(closures, 0.12))
        for cell in roomy(whole.difference(closures)):
            enclosed = _is_enclosed(cell, beside, walls)
            for plan in storey.split(cell):
                # A part is open to the rest of its cell, but a terrace is open to the garden as well.
                bounds = beside.union(cell.difference(plan).buffer(0.05)) if enclosed else beside
                own = [patch for patch in storey.patches if likeness(patch.plan, plan) > 0.7]
                level, floor = storey.under(plan)
                inside = enclosed if plan is cell else _is_enclosed(plan, bounds, walls)
                declared = any(patch.declared for patch in own)
                names = storey.names_of(own) + _labels_in(plan, level, walls.soup)
                yield Space(plan.simplify(0.002), level, walls, inside, floor, names, declared)


def _past_the_edge(cell: Polygon, storey: Storey, walls: Walls) -> Polygon:
    """Where the slab ends flush with an outer wall, a gap's jambs show as the ends of walls only from outside."""
    beyond = grown(cell, 0.05).difference(storey.floor).difference(walls.traces)
    return polygons(cell.union(grown(beyond, 1e-6)))[0]


def _labels_in(plan: Polygon, level: float, soup: Soup) -> tuple[str, ...]:
    return tuple(text for text, (x, y, z) in soup.labels if -0.1 < z - level < 2 and shapely.contains_xy(plan, x, y))


def _is_enclosed(plan: Polygon, beside: Geometry, walls: Walls) -> bool:
    """A slope that comes down low encloses too, and so does the wall beyond a stairwell."""
    if not len(walls.faces) or sides(plan)[1] > MAX_SIDE:
        return False
    if max(share_along(ring, beside) for ring in (plan.exterior, plan.convex_hull.exterior)) > ENCLOSED:
        return True
    spots = plan.exterior.interpolate(np.linspace(0, 1, 60, endpoint=False), normalized=True)
    low = walls.lids.heights(shapely.get_coordinates(spots), walls.level, HEADROOM) < HEADROOM
    if (low | shapely.intersects(beside, spots)).mean() > ENCLOSED + 0.1:
        return True
    walled = (Polygon(ring) for part in polygons(beside) for ring in part.interiors)
    return any(
        0.3 < plan.area / inside.area < 1.6 and inside.intersects(plan.representative_point()) for inside in walled
    )


def _on_floors(soup: Soup, lids: Lids, stairs: np.ndarray, curves: bool) -> list[Space]:
    """Not what lies under another floor, as a slab's underside does, nor just over one, as a bed does."""
    levels = storeys(soup, to_stand_on(soup, stairs, curves))
    rooms: list[Space] = []
    open_floors: list[Space] = []
    for storey in levels:
        lid = shapely.union_all([other.floor for other in levels if 0 < other.level - storey.level < HEADROOM])
        below = shapely.union_all([room.plan for room in rooms if storey.level - room.level < HEADROOM])
        if not roomy(storey.floor.difference(below)):
            continue
        for space in _on_storey(storey, Walls(soup, lids, stairs, storey.level)):
            covered = (space.plan & lid).area > 0.8 * space.plan.area
            if (space.declared or not covered) and (space.plan & below).area < 0.5 * space.plan.area:
                (rooms if space.enclosed else open_floors).append(space)
    walled = list(rooms)
    for space in open_floors:
        if _is_a_room_without_walls(space, rooms, walled, soup):
            rooms.append(space)
    return rooms or _without_a_floor(soup, lids, stairs)


def _is_a_room_without_walls(space: Space, rooms: list[Space], walled: list[Space], soup: Soup) -> bool:
    """A plane or a cutaway is one. A terrace, a roof or a table is none."""
    parts = np.isin(soup.names, space.names)
    named = (np.isin(soup.role[parts], ["floor", "space"])).any()
    under = [room for room in rooms if (room.plan & space.plan).area > 0.3 * min(room.plan.area, space.plan.area)]
    if sides(space.plan)[1] > MAX_SIDE or any(abs(space.level - room.level) < HEADROOM for room in under):
        return False
    if space.declared:
        return True
    if any(room.plan.distance(space.plan) < 0.7 for room in walled):
        return False
    return bool(
        named or (not under and FREE_FLOOR[0] < space.plan.area < FREE_FLOOR[1] and not _is_furniture(space, soup))
    )


def _is_furniture(space: Space, soup: Soup) -> bool:
    return space.plan.area < 6 and np.ptp(soup.points(np.flatnonzero(soup.names == space.floor))[:, 2]) > 0.35


def _without_a_floor(soup: Soup, lids: Lids, stairs: np.ndarray) -> list[Space]:
    """Walls alone enclose rooms too."""
    heights = (soup.high[:, 2] - soup.low[:, 2]) * soup.solid
    tall = np.flatnonzero(heights > (HEADROOM if (heights[soup.extent > 2] > HEADROOM).any() else LOWEST))
    if not len(tall):
        return []
    walls = Walls(soup, lids, stairs, float(soup.low[tall[soup.extent[tall].argmax()], 2]))
    if not len(walls.faces):
        return []
    cells = roomy(hull(soup.triangles[walls.faces]).difference(walls.traces))
    cells = [part for cell in cells for part in roomy(cell.difference(bridges(cell, walls, bare=True)))]
    name = soup.name(soup.part[walls.faces[0]])
    cells = [cell for cell in cells if share_along(cell.exterior, walls.beside) > ENCLOSED]
    return [Space(cell, walls.level, walls, True, name, _labels_in(cell, walls.level, soup)) for cell in cells]
