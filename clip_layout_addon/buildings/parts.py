"""What a part is by its shape alone: a stair, a rafter, something overhead, or the mere volume of a room."""

import numpy as np
import shapely

from ..library.recognition.names import names_furniture
from .plans import grown, hull, is_wide, shadow, share_along, surface
from .soup import Soup

LEAST_LID, LARGEST_BLOCK = 2.5, 9.1  # m²
RISES = (0.11, 0.27)


def is_stair(soup: Soup, faces: np.ndarray) -> bool:
    """Level faces that move on as they rise. Shelves rise without moving."""
    treads = faces[soup.level[faces]]
    heights, step = np.unique((soup.top[treads] / 0.08).round(), return_inverse=True)
    areas = np.bincount(step, soup.area[treads])
    if (wide := (areas > 0.1) & (areas < 2.5)).sum() < 6:
        return False
    centres = soup.triangles[treads, :, :2].mean(axis=1)
    middles = np.stack([np.bincount(step, soup.area[treads] * axis)[wide] / areas[wide] for axis in centres.T], axis=1)
    goings, rises = np.linalg.norm(np.diff(middles, axis=0), axis=1), np.diff(heights[wide]) * 0.08
    steps = (goings > 0.12) & (goings < 0.5) & (rises < RISES[1] + 0.06)
    return bool(
        steps.sum() >= 6 and np.linalg.norm(np.ptp(middles, axis=0)) > 0.9 and areas[wide].sum() > 0.3 * areas.sum()
    )


def find_stairs(soup: Soup) -> np.ndarray:
    stairs = (soup.role == "stair") & (soup.high[:, 2] - soup.low[:, 2] > 0.5)
    for part in np.flatnonzero((soup.high[:, 2] - soup.low[:, 2] > 1.1) & (soup.extent > 1.2) & (soup.extent < 8)):
        stairs[part] |= is_stair(soup, soup.faces([part]))
    return stairs & soup.solid


def find_framing(soup: Soup, stairs: np.ndarray) -> np.ndarray:
    """Rafters, braces and trusses: long, sloping, and mostly air within their box. A stair's rail is none."""
    rise, facing = soup.high[:, 2] - soup.low[:, 2], soup.area * ~soup.upright
    long_slopes = ~soup.level & (soup.top - soup.bottom > 0.3)
    found = (
        soup.solid
        & ~stairs
        & ~soup.marked
        & ~soup.boxed
        & (soup.extent > 1.2)
        & np.isin(soup.role, ["", "wall", "floor"])
    )
    found &= soup.sum(facing * long_slopes) > 0.3 * soup.sum(facing)
    found &= soup.sum(soup.area * soup.upright) < 0.55 * soup.extent * rise
    found &= soup.sum(facing) < 1.5 * soup.extent  # wider is a roof
    for part in np.flatnonzero(found):
        touching = soup.near(plan_of(soup, part), 0.1, soup.low[part, 2], soup.high[part, 2])
        steps = soup.faces(np.flatnonzero(touching & soup.solid & (soup.extent < 2.5)))
        found[part] = not (names_furniture(soup.name(part)) or stairs[touching].any() or is_stair(soup, steps))
    return found


def prisms(soup: Soup) -> dict[int, shapely.Geometry]:
    """The plan of each closed, tall prism that is wide enough to stand in."""
    tall = (soup.high[:, 2] - soup.low[:, 2] > 1.7) & soup.solid & ~soup.marked & ~soup.boxed
    base, cover = soup.sum(soup.area * soup.underside), soup.sum(soup.area * np.abs(soup.normal[:, 2]))
    plans = {}
    for part in np.flatnonzero(tall & (base > 1) & (np.abs(cover - 2 * base) < 0.03 * base)):
        faces = soup.faces([part])
        if is_wide(plan := surface(soup.triangles[faces[soup.underside[faces]]]), 0.85):
            plans[part] = plan
    return plans


def find_blocks(soup: Soup, plans: dict[int, shapely.Geometry]) -> list[int]:
    """Those that stand on a wider floor, if they are small or it is named as one. A cube on the ground is a room."""
    floors, found = np.flatnonzero(soup.level & soup.solid[soup.part]), []
    for part, plan in plans.items():
        wider = soup.near(plan, -0.1, -np.inf, np.inf) & (soup.extent > 1.3 * soup.extent[part])
        wider &= (soup.role == "floor") | (plan.area < LARGEST_BLOCK)
        under = floors[wider[soup.part[floors]] & (np.abs(soup.top[floors] - soup.low[part, 2] - 0.5) < 0.7)]
        found += [part] * bool(soup.role[part] == "" and soup.area[under].sum() > 1.5 * plan.area)
    return found


def find_volumes(soup: Soup, plans: dict[int, shapely.Geometry]) -> np.ndarray:
    """Those that fill the space between real walls, as IFC's spaces do."""
    tall = (soup.high[:, 2] - soup.low[:, 2] > 2.0) & soup.solid & ~soup.boxed
    plans = {part: plan for part, plan in plans.items() if tall[part]}
    volumes = np.isin(np.arange(len(tall)), list(plans))
    found = volumes & soup.hidden
    for part, plan in plans.items():
        height = soup.low[part, 2] + 1
        around = soup.near(plan, 0.1, height, height) & tall
        lintels = soup.near(plan, 0.1, height, soup.high[part, 2]) & soup.solid & (soup.low[:, 2] > height + 0.9)
        if len(faces := np.flatnonzero(((around | lintels) & ~volumes)[soup.part] & soup.upright & (soup.area > 0.01))):
            walls = grown(shadow(soup.triangles[faces]), 0.1)
            others = [grown(plans[other], 0.1) for other in np.flatnonzero(around & volumes) if other != part]
            enclosed = share_along(plan.boundary, shapely.union_all([walls, *others])) > 0.7
            found[part] |= enclosed and share_along(plan.boundary, walls) > 0.25
    return found


class Lids:
    """Ceilings, roofs and slabs: the faces of wide parts that are not upright, and of a roof's framing."""

    def __init__(self, soup: Soup, stairs: np.ndarray) -> None:
        facing = soup.area * np.abs(soup.normal[:, 2]) * ~soup.upright
        panels = np.isin(soup.part, np.flatnonzero(soup.high[:, 2] - soup.low[:, 2] < 0.1)) & (soup.area > 0.1)
        self.parts = (soup.sum(facing) > LEAST_LID) & soup.solid & ~stairs & ~soup.boxed & (soup.role != "obstacle")
        # A tree is wide too, but made of small faces at any angle.
        self.parts &= soup.sum(facing * (soup.level | (soup.area > 0.1))) > 0.6 * soup.sum(facing)
        self.framing = find_framing(soup, stairs)
        self.parts |= self.framing
        self.faces = np.flatnonzero((self.parts[soup.part] | (panels & soup.solid[soup.part])) & (facing > 1e-4))
        self.soup, self._tree = soup, shapely.STRtree(shapely.polygons(soup.triangles[self.faces, :, :2]))

    def over(self, area: shapely.Geometry) -> np.ndarray:
        return self.faces[self._tree.query(area, predicate="intersects")]

    def heights(self, points: np.ndarray, floor: float, headroom: float) -> np.ndarray:
        """From the floor to the first ceiling over each point, or infinity. Only a slope is under `headroom`."""
        point, row = self._tree.query(shapely.points(points), predicate="intersects")
        soup, face = self.soup, self.faces[row]
        corner, normal = soup.triangles[face, 0], soup.normal[face]
        z = corner[:, 2] - ((points[point] - corner[:, :2]) * normal[:, :2]).sum(axis=1) / normal[:, 2] - floor
        counts = self.is_ceiling(face, floor, headroom) & (z > 0.05)
        lowest = np.full(len(points), np.inf)
        np.minimum.at(lowest, point[counts], z[counts])
        return lowest

    def is_ceiling(self, faces: np.ndarray, floor: float, headroom: float) -> np.ndarray:
        soup, part = self.soup, self.soup.part[faces]
        hangs = (soup.low[part, 2] > floor + headroom) | (soup.extent[part] > 3.3) | (soup.high[part, 2] > floor + 2.4)
        hangs |= self.framing[part] & (soup.high[part, 2] > floor + headroom)
        slopes = ~soup.level[faces] & self.parts[part] & (soup.high[part, 2] > floor + headroom)
        return hangs & (slopes | (soup.bottom[faces] > floor + headroom))


def plan_of(soup: Soup, part: int) -> shapely.Geometry:
    return hull(soup.points([part]))
