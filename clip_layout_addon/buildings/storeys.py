"""The level faces of a scene, by height, and the separate floors that their author has drawn."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from shapely import Geometry, Polygon

from .plans import grown, is_wide, likeness, polygons, share_along, surface
from .soup import Soup
from .walls import HEADROOM

SAME_LEVEL = 0.06
LEAST_AREA, LEAST_WIDTH = 1.0, 0.65
LARGEST_TILE = 9.0  # m²
ALONGSIDE = 0.13
MOST_PATCHES = 400
SCREED, A_DROP = 0.25, 1.0  # how far the slab may lie under a space, and what a hole in it is at least


def roomy(area: Geometry) -> list[Polygon]:
    return [part for part in polygons(area, LEAST_AREA) if is_wide(part, LEAST_WIDTH)]


@dataclass(frozen=True, eq=False)
class Patch:
    plan: Polygon
    part: int
    declared: bool  # it is a room, by its name or the user's word


class Storey:
    def __init__(self, soup: Soup, faces: np.ndarray, level: float, solid: np.ndarray) -> None:
        """`solid` are the real floors' faces at any height."""
        self.soup, self.faces, self.level = soup, faces, level
        part = soup.part[faces]
        volumes = (soup.role[part] == "space") & (soup.high[part, 2] > level + A_DROP)
        depth = level - soup.top[solid]
        wide = np.bincount(soup.part[solid], soup.area[solid], len(soup.low)) > 2 * LEAST_AREA
        is_a_slab = (wide & (soup.low[:, 2] > level - A_DROP))[soup.part[solid]]  # and not the top of a wall below
        self._slabs = solid[(depth >= SAME_LEVEL) & (depth < SCREED) & is_a_slab & volumes.any()]
        floors = [self._surface(faces[~volumes])]
        if volumes.any():
            real = floors[0].union(self._surface(self._slabs))
            floors += self._carried(polygons(self._surface(faces[volumes])), real, solid[depth > A_DROP])
        self.floor = shapely.union_all(polygons(shapely.union_all(floors), LEAST_AREA / 2))

    def _carried(self, spaces: list[Polygon], real: Geometry, lower: np.ndarray) -> list[Geometry]:
        """A space is no floor: it also spans a gallery's void. It stands in for one only where none is modelled."""
        return [
            plan & real if (plan & real).area > 0.3 * plan.area or self.soup.reach(lower, plan).any() else plan
            for plan in spaces
        ]

    @cached_property
    def patches(self) -> list[Patch]:
        """The smallest first, after those that are declared. A lone triangle is none: some files hold only those."""
        soup, parts, found = self.soup, self.soup.part[self.faces], []
        _, sheet = np.unique(
            np.where(soup.role[parts] == "space", -1 - parts, soup.sheet[self.faces]), return_inverse=True
        )
        areas = np.bincount(sheet, soup.area[self.faces]) * (np.bincount(sheet) > 1)
        for n in np.argsort(-areas)[: min(MOST_PATCHES, (areas > LEAST_AREA).sum())]:
            part = parts[sheet == n][0]
            declared = soup.role[part] == "space" or (soup.role[part] == "floor" and soup.marked[part])
            drawn = self._surface(self.faces[sheet == n])
            plans = polygons(drawn & self.floor if declared else drawn, LEAST_AREA)
            found += [Patch(plan, part, declared) for plan in plans]
        return sorted(found, key=lambda patch: (not patch.declared, round(patch.plan.area, 3)))

    def split(self, cell: Polygon) -> list[Polygon]:
        """By the floors that tile it."""
        touching = [patch for patch in self.patches if patch.plan.intersects(cell)]
        inside = [patch for patch in touching if (patch.plan & cell).area > 0.6 * patch.plan.area]
        rest, found = cell, []
        for patch in inside:
            if patch.declared or (_abuts(patch, cell, touching) and not self._is_a_tile(patch, inside)):
                for plan in roomy(patch.plan & rest)[:1]:
                    found.append(plan)
                    rest = rest.difference(plan)
        unclaimed = roomy(rest & self.floor) if found else []
        found += [core for part in unclaimed for core in roomy(grown(grown(part, -0.2), 0.2) & part)]
        for welded in polygons(cell.difference(self.floor), 0.05) if found else []:  # it has no floor under it
            n = int(shapely.area(shapely.intersection(found, grown(welded, 0.01))).argmax())
            found[n] = polygons(found[n].union(grown(welded, 0.001) & cell))[0]
        parted = len(found) > 1 and sum(plan.area for plan in found) > 0.85 * cell.area
        return found if found and (parted or inside[0].declared) else [cell]

    def under(self, plan: Polygon) -> tuple[float, str]:
        """The height and object of the highest layer that covers most of a plan. A rug does not."""
        soup, faces = self.soup, np.concatenate([self.faces, self._slabs])
        corners, areas = soup.triangles[faces, :, :2], soup.area[faces]
        cover = areas * shapely.contains_xy(plan, *corners.mean(axis=1).T)  # a small face is in it or not
        cover[areas > 0.02] = shapely.area(shapely.intersection(shapely.polygons(corners[areas > 0.02]), plan))
        if (solid := cover * soup.solid[soup.part[faces]]).sum() > 0.7 * plan.area:
            cover = solid
        _, layer = np.unique(soup.top[faces].round(3), return_inverse=True)
        layers = np.bincount(layer, cover)
        chosen = layer == np.flatnonzero(layers >= min(0.8 * plan.area, layers.max()))[-1]
        faces = faces[chosen]
        return float(soup.top[faces].max()), soup.name(int(np.bincount(soup.part[faces], cover[chosen]).argmax()))

    def names_of(self, patches: list[Patch]) -> tuple[str, ...]:
        """Of spaces, and of objects that are this floor alone, with its underside. "Three bedrooms" names no room."""
        soup = self.soup
        spread = np.bincount(soup.item[soup.part[self.faces]], soup.area[self.faces])
        spaces = np.bincount(soup.item, soup.role == "space")
        own = (p.part for p in patches if spaces[n := soup.item[p.part]] == 1 or spread[n] < 2.6 * p.plan.area)
        items = (soup.items[soup.item[part]] for part in own)
        return tuple(dict.fromkeys(name for item in items for name in (item["name"], *item["aliases"])))

    def _surface(self, faces: np.ndarray) -> Geometry:
        return surface(self.soup.triangles[faces], self.soup.sheet[faces])

    def _is_a_tile(self, patch: Patch, others: list[Patch]) -> bool:
        """One of several that are alike. Two large objects may be twin rooms."""
        distinct = {other.plan.normalize().wkb: other for other in others}.values()
        repeats = Counter(round(other.plan.area, 2) for other in distinct)[round(patch.plan.area, 2)]
        one_object = len({self.soup.item[other.part] for other in others}) == 1
        return repeats > 2 or (repeats == 2 and (one_object or patch.plan.area < LARGEST_TILE))


def _abuts(patch: Patch, cell: Polygon, others: list[Patch]) -> bool:
    """It ends at walls and at other floors all round, as a rug or an inlay does not."""
    edges = [other.plan.boundary for other in others if likeness(other.plan, patch.plan) < 0.8]
    walls, *floors = shapely.buffer([cell.boundary, *edges], ALONGSIDE)
    outline = patch.plan.exterior
    return share_along(outline, walls) > 0.2 and share_along(outline, shapely.union_all([walls, *floors])) > 0.85


def storeys(soup: Soup, faces: np.ndarray) -> list[Storey]:
    """From the lowest up."""
    faces = faces[np.argsort(soup.top[faces], kind="stable")]
    heights, found = soup.top[faces], []
    areas, solid = soup.area[faces].copy(), faces[soup.solid[soup.part[faces]]]
    first, last = np.searchsorted(heights, heights - 0.005), np.searchsorted(heights, heights + 0.005, "right")
    while len(faces):
        total = np.concatenate([[0], areas.cumsum()])
        if (at := total[last] - total[first]).max() < LEAST_AREA:
            break
        level = heights[at.round(3).argmax()]
        band = (np.abs(heights - level) < SAME_LEVEL) & (areas > 0)
        found.append(Storey(soup, faces[band], float(level), solid))
        areas[band] = 0
    return sorted((storey for storey in found if not storey.floor.is_empty), key=lambda storey: storey.level)


def to_stand_on(soup: Soup, stairs: np.ndarray, curves: bool) -> np.ndarray:
    """Level faces, but of undersides only those of a space's volume, or of a mesh that is a whole room."""
    underside = soup.underside
    height, base = soup.high[:, 2] - soup.low[:, 2], soup.sum(soup.area * underside)
    is_a_floor = (height < SAME_LEVEL) | (base > np.where(height > HEADROOM, 2.5, 6)) | (soup.role == "floor")
    counts = (soup.solid | (curves & (soup.role == "outline"))) & ~(stairs | soup.boxed | (soup.role == "obstacle"))
    faces = counts[soup.part] & soup.level & (~underside | is_a_floor[soup.part])
    return np.flatnonzero((faces | (underside & (soup.role == "space")[soup.part])) & (soup.area > 1e-4))
