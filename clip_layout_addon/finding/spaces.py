"""The spaces of a building: floor that walls enclose, split where the author has drawn separate floors."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from shapely import Geometry, Polygon

from ..geometry.outline import MAX_SIDE
from .gaps import bridges
from .parts import Lids
from .plans import grown, hull, is_wide, polygons, share_along, sides, surface
from .soup import Soup
from .walls import HEADROOM, Walls

SAME_LEVEL = 0.06
LEAST_AREA, LEAST_WIDTH = 1.0, 0.65
ENCLOSED = 0.72  # the share of a room's outline that has walls
FREE_FLOOR = (3.0, 400.0)  # m² of a floor without walls or a name
MOST_PATCHES = 400


@dataclass(frozen=True, eq=False)
class Space:
    plan: Polygon
    level: float
    walls: Walls
    enclosed: bool
    floor: str  # the name of the object that it stands on
    names: tuple[str, ...] = ()  # of all that are its floor alone, which may tell its type
    declared: bool = False


@dataclass(frozen=True)
class Patch:
    plan: Geometry
    part: int
    declared: bool  # by a name or by the user


class Storey:
    """The level faces at about one height."""

    def __init__(self, soup: Soup, faces: np.ndarray, level: float) -> None:
        self.soup, self.faces, self.level = soup, faces, level
        self.floor = shapely.union_all(polygons(surface(soup.triangles[faces], soup.sheet[faces]), LEAST_AREA / 2))

    @cached_property
    def patches(self) -> list[Patch]:
        """The smallest first, after those that are declared."""
        soup, found = self.soup, []
        # A named space counts as one, however its faces are connected.
        whole = soup.role[soup.part[self.faces]] == "space"
        keys = np.where(whole, -1 - soup.part[self.faces], soup.sheet[self.faces])
        _, sheet = np.unique(keys, return_inverse=True)
        areas = np.bincount(sheet, soup.area[self.faces])
        for n in np.argsort(-areas)[: min(MOST_PATCHES, (areas > LEAST_AREA).sum())]:
            faces = self.faces[sheet == n]
            part = soup.part[faces[0]]
            declared = soup.role[part] == "space" or (soup.role[part] == "floor" and soup.marked[part])
            if len(faces) > 1:
                found += [
                    Patch(plan, part, declared)
                    for plan in polygons(surface(soup.triangles[faces], soup.sheet[faces]), LEAST_AREA)
                ]
        return sorted(found, key=lambda patch: (not patch.declared, round(patch.plan.area, 3)))

    def spaces(self, walls: Walls, split: bool = True) -> Iterator[Space]:
        cells = _roomy(self.floor.difference(walls.traces))
        # Where the author has drawn a floor for each room, a mere narrowing is no doorway.
        drawn = [cell for cell in cells if any(_likeness(cell, patch.plan) > 0.85 for patch in self.patches)]
        for whole in cells:
            closures = (
                bridges(whole, walls, bare=len(drawn) < 2 or whole not in drawn) if len(walls.faces) else Polygon()
            )
            beside = walls.beside.union(grown(closures, 0.12))
            for cell in _roomy(whole.difference(closures)):
                enclosed = self._is_enclosed(cell, beside, walls)
                for plan in self._split(cell) if split else [cell]:
                    # A part is open to the rest of its cell, but a terrace is open to the garden as well.
                    bounds = beside.union(cell.difference(plan).buffer(0.05)) if enclosed else beside
                    yield self._space(plan, walls, enclosed if plan is cell else self._is_enclosed(plan, bounds, walls))

    def _is_enclosed(self, plan: Polygon, beside: Geometry, walls: Walls) -> bool:
        """A slope that comes down low encloses too, and so does the wall beyond a stairwell."""
        if not len(walls.faces) or sides(plan)[1] > MAX_SIDE:
            return False
        if max(share_along(ring, beside) for ring in (plan.exterior, plan.convex_hull.exterior)) > ENCLOSED:
            return True
        spots = plan.exterior.interpolate(np.linspace(0, 1, 60, endpoint=False), normalized=True)
        low = walls.lids.heights(shapely.get_coordinates(spots), self.level, HEADROOM) < HEADROOM
        if (low | shapely.intersects(beside, spots)).mean() > ENCLOSED + 0.1:
            return True
        walled = (Polygon(ring) for part in polygons(beside) for ring in part.interiors)
        return any(
            plan.area > 0.3 * inside.area > 0.3 * 0.6 * plan.area and inside.intersects(plan.representative_point())
            for inside in walled
        )

    def _split(self, cell: Polygon) -> list[Polygon]:
        """By floors that tile the cell. A rug tiles nothing, and tiles that are all alike are one floor."""
        inside = [p for p in self.patches if p.plan.intersects(cell) and (p.plan & cell).area > 0.6 * p.plan.area]
        alike = Counter(round(patch.plan.area, 2) for patch in {p.plan.normalize().wkb: p for p in inside}.values())
        rest, found, walls = cell, [], cell.boundary.buffer(0.13)
        for patch in inside:
            others = [
                p.plan.boundary for p in self.patches if p.plan.intersects(cell) and _likeness(p.plan, patch.plan) < 0.8
            ]
            tiles = (
                share_along(patch.plan.exterior, shapely.union_all(shapely.buffer([cell.boundary, *others], 0.13)))
                > 0.85
            )
            repeats = alike[round(patch.plan.area, 2)]
            modular = (
                repeats > 2
                or (repeats == 2 and len({self.soup.item[p.part] for p in inside}) == 1)
                or (repeats == 2 and patch.plan.area < 9)
            )
            if patch.declared or (tiles and not modular and share_along(patch.plan.exterior, walls) > 0.2):
                for plan in _roomy(patch.plan.intersection(rest))[:1]:
                    found.append(plan)
                    rest = rest.difference(plan)
        found += [core for part in _roomy(rest) if found for core in _roomy(grown(grown(part, -0.2), 0.2) & part)]
        parted = len(found) > 1 and sum(plan.area for plan in found) > 0.85 * cell.area
        return found if found and (parted or inside[0].declared) else [cell]

    def _space(self, plan: Polygon, walls: Walls, enclosed: bool) -> Space:
        soup = self.soup
        shares = self._shares_of(plan)
        under, shares = self.faces[shares > 0], shares[shares > 0]
        solid = soup.solid[soup.part[under]]
        under, shares = (under[solid], shares[solid]) if shares[solid].sum() > 0.7 else (under, shares)
        # The highest layer that covers most of it. A rug does not, even with its two sides.
        _, layer = np.unique(soup.top[under].round(3), return_inverse=True)
        cover = np.bincount(layer, shares)
        top = np.flatnonzero(cover >= min(0.8, cover.max()))[-1]
        parts = soup.part[under[layer == top]]
        floor = soup.name(int(np.bincount(parts, shares[layer == top]).argmax()))
        own = [patch for patch in self.patches if _likeness(patch.plan, plan) > 0.7]
        spread = np.bincount(soup.item[soup.part[self.faces]], soup.area[self.faces])  # both sides of a thin floor
        names = tuple(dict.fromkeys(soup.name(p.part) for p in own if spread[soup.item[p.part]] < 2.6 * p.plan.area))
        level = float(soup.top[under[layer == top]].max())
        return Space(plan.simplify(0.002), level, walls, enclosed, floor, names, any(patch.declared for patch in own))

    def _shares_of(self, plan: Polygon) -> np.ndarray:
        """How much of the plan each face covers. A small one is in it or not."""
        corners, areas = self.soup.triangles[self.faces, :, :2], self.soup.area[self.faces]
        shares = areas * shapely.contains_xy(plan, *corners.mean(axis=1).T)
        shares[areas > 0.02] = shapely.area(shapely.intersection(shapely.polygons(corners[areas > 0.02]), plan))
        return shares / plan.area


def _roomy(area: Geometry) -> list[Polygon]:
    return [part for part in polygons(area, LEAST_AREA) if is_wide(part, LEAST_WIDTH)]


def _likeness(a: Geometry, b: Geometry) -> float:
    if not 0.5 < a.area / b.area < 2:
        return 0.0
    shared = a.intersection(b).area
    return shared / (a.area + b.area - shared)


def storeys(soup: Soup, faces: np.ndarray) -> list[Storey]:
    """From the lowest up."""
    faces = faces[np.argsort(soup.top[faces], kind="stable")]
    heights, found = soup.top[faces], []
    areas = soup.area[faces].copy()
    first, last = np.searchsorted(heights, heights - 0.005), np.searchsorted(heights, heights + 0.005, "right")
    while len(faces):
        total = np.concatenate([[0], areas.cumsum()])
        if (at := total[last] - total[first]).max() < LEAST_AREA:
            break
        level = heights[at.round(3).argmax()]
        band = (np.abs(heights - level) < SAME_LEVEL) & (areas > 0)
        found.append(Storey(soup, faces[band], float(level)))
        areas[band] = 0
    return sorted((storey for storey in found if not storey.floor.is_empty), key=lambda storey: storey.level)


def _to_stand_on(soup: Soup, stairs: np.ndarray) -> np.ndarray:
    """Level faces, but of undersides only those of a space's volume, or of a mesh that is a whole room."""
    underside = soup.underside
    height, base = soup.high[:, 2] - soup.low[:, 2], soup.sum(soup.area * underside)
    is_a_floor = (height < SAME_LEVEL) | (base > np.where(height > HEADROOM, 2.5, 6)) | (soup.role == "floor")
    counts = (soup.solid | (soup.role == "outline")) & ~(stairs | soup.boxed | (soup.role == "obstacle"))
    faces = counts[soup.part] & soup.level & (~underside | is_a_floor[soup.part])
    return np.flatnonzero((faces | (underside & (soup.role == "space")[soup.part])) & (soup.area > 1e-4))


def find_spaces(soup: Soup, lids: Lids, stairs: np.ndarray) -> list[Space]:
    """Not what lies under another floor, as a slab's underside does, nor just over one, as a bed does."""
    levels = storeys(soup, _to_stand_on(soup, stairs))
    rooms: list[Space] = []
    open_floors: list[Space] = []
    for storey in levels:
        lid = shapely.union_all([other.floor for other in levels if 0 < other.level - storey.level < HEADROOM])
        below = shapely.union_all([room.plan for room in rooms if storey.level - room.level < HEADROOM])
        if not _roomy(storey.floor.difference(below)):
            continue
        for space in storey.spaces(Walls(soup, lids, stairs, storey.level)):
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
    tall = np.flatnonzero(soup.solid & (soup.high[:, 2] - soup.low[:, 2] > HEADROOM))
    if not len(tall):
        return []
    walls = Walls(soup, lids, stairs, float(soup.low[tall[soup.extent[tall].argmax()], 2]))
    if not len(walls.faces):
        return []
    cells = _roomy(hull(soup.triangles[walls.faces]).difference(walls.traces))
    cells = [part for cell in cells for part in _roomy(cell.difference(bridges(cell, walls, bare=True)))]
    name = soup.name(soup.part[walls.faces[0]])
    return [Space(c, walls.level, walls, True, name) for c in cells if share_along(c.exterior, walls.beside) > ENCLOSED]
