"""The walls of one storey. They are told from furniture by reaching the ceiling, or as high as most walls do."""

from functools import cached_property

import numpy as np
import shapely
from shapely import Geometry

from ..domain.survey import OPENINGS
from ..library.recognition.names import names_furniture
from .parts import Lids, plan_of
from .plans import hull, section, shadow, sides
from .soup import Soup

HEADROOM = 1.9
SKIRTING, LINTEL = 0.15, 2.25  # what starts higher is a beam, or is found as the head of a gap
LONGEST_FURNITURE = 3.3
LEAST_WALLS = 5.0  # metres in all
THINNEST, THICKEST = 0.045, 0.52


class Walls:
    def __init__(self, soup: Soup, lids: Lids, stairs: np.ndarray, level: float) -> None:
        self.soup, self.lids, self.level, self.thickest = soup, lids, level, THICKEST
        low, high = soup.low[:, 2] - level, soup.high[:, 2] - level
        in_band = soup.upright & (soup.top > level + SKIRTING) & (soup.bottom < level + LINTEL)
        free = soup.solid & ~stairs & ~soup.boxed & ~np.isin(soup.role, ["obstacle", *OPENINGS])
        free &= soup.sum(soup.area * in_band) > 0.01
        plumb = soup.sum(soup.area * (np.abs(soup.normal[:, 2]) < 0.02))
        # Not a tree or a hill.
        square = (plumb > 0.7 * soup.sum(soup.area * soup.upright)) & (plumb > 0.25 * soup.sum(soup.area * ~soup.level))
        tall = np.flatnonzero(free & square & (low < 0.3) & (high > HEADROOM) & (soup.extent > 0.1))
        plain = [part for part in tall if self._is_plain(part)]
        self.height = _weighted_median(high[plain], soup.extent[plain].clip(max=12) ** 2) if plain else 0.0
        self.parts = free & (soup.role == "wall") & soup.marked
        # One tall thing on a bare floor is a cupboard.
        walls = self._of_wall_height(plain)
        self.parts[walls] |= soup.extent[walls].sum() > LEAST_WALLS or soup.extent[walls].max(initial=0) > 2.6
        for part in np.flatnonzero(free & (square | (soup.role == "wall")) & ~self.parts & (soup.extent > 0.1)):
            named = soup.role[part] == "wall" and not names_furniture(soup.name(part))
            self.parts[part] = named or (soup.extent[part] > 1.5 and low[part] < 0.3 and self._is_knee_wall(part))
        self.faces = np.flatnonzero(self.parts[soup.part] & in_band)
        self.parts[self._lintels(np.flatnonzero(free & ~self.parts & (low > 1.5) & (high > self.height - 0.35)))] = True
        glazing = soup.solid & (low < 0.3) & (high > HEADROOM) & (soup.extent > 1.5)
        panes = glazing[soup.part] & (soup.glass | (soup.role == "window")[soup.part]) & (soup.area > 0.5)
        self.faces = np.flatnonzero((self.parts[soup.part] | panes) & in_band)

    @cached_property
    def traces(self) -> Geometry:
        """Lintels count, which closes the doorways."""
        return shadow(self.soup.triangles[self.faces])

    @cached_property
    def beside(self) -> Geometry:
        """The floor next to a wall that rises over one's head, or has a window that does."""
        soup = self.soup
        faces = np.union1d(
            self.faces, np.flatnonzero(self.parts[soup.part] & soup.upright & (soup.bottom < self.level + self.height))
        )
        return shadow(soup.triangles[faces[soup.top[faces] > self.level + 1.7]]).buffer(0.12, quad_segs=2)

    def _is_plain(self, part: int) -> bool:
        """Not a curtain, a plant, or the stringer of a stair."""
        soup, faces = self.soup, self.soup.faces([part])
        upright = faces[soup.upright[faces]]
        widths = np.linalg.norm(np.ptp(soup.triangles[upright, :, :2], axis=1), axis=1)
        broad = soup.area[upright[widths > 0.09]].sum() > 0.5 * soup.area[upright].sum()
        high_up = section(soup.triangles[faces], self.level + HEADROOM - 0.01)
        spans = len(high_up) and np.linalg.norm(np.ptp(high_up[:, :2], axis=0)) > 0.35 * soup.extent[part]
        return bool(spans and (broad or soup.extent[part] > 4.5))

    def _of_wall_height(self, parts: list[int]) -> list[int]:
        soup, found = self.soup, list[int]()
        if not parts:
            return found
        widths = np.array([sides(plan_of(soup, part))[0] for part in parts])
        lengths, tops = soup.extent[parts], soup.high[parts, 2] - self.level
        ceilings = self.lids.heights((soup.low[parts, :2] + soup.high[parts, :2]) / 2, self.level, HEADROOM)
        # Boards, door leaves and cupboards pass for walls only where the walls are like that too.
        thin, deep = widths < THINNEST, (widths > THICKEST) & (widths < 1.3)
        thin_walls, thick_walls = (lengths[like].sum() > 0.5 * lengths.sum() > 3 for like in (thin, deep))
        self.thickest = float(np.median(widths[deep])) + 0.05 if thick_walls else THICKEST
        for n, part in enumerate(parts):
            reaches = tops[n] > min(self.height, ceilings[n]) - 0.06
            if lengths[n] < LONGEST_FURNITURE + 1.2 and names_furniture(soup.name(part)):
                continue
            if lengths[n] > LONGEST_FURNITURE:
                is_wall = reaches or tops[n] > 2.3 or (widths[n] < 0.3 and not thin[n])
            elif thin[n] or deep[n]:
                is_wall = reaches and (thin_walls if thin[n] else thick_walls)
            else:
                is_wall = reaches or (tops[n] > 2.35 and soup.starts[part + 1] - soup.starts[part] < 100)
            if is_wall and (tops[n] > 2.1 or lengths[n] > 2.5) and not soup.glass[soup.faces([part])].all():
                found.append(part)
        return found

    def _is_knee_wall(self, part: int) -> bool:
        plan, top = plan_of(self.soup, part), self.soup.high[part, 2] - self.level
        if not 0.3 < top < HEADROOM + 0.3 or sides(plan)[0] > THICKEST:
            return False
        return bool(self.lids.heights(np.array(plan.centroid.coords), self.level, HEADROOM)[0] < top + 0.2)

    def _lintels(self, parts: np.ndarray) -> list[int]:
        """Loose blocks over doorways: they touch a wall at both ends, and lie along none."""
        soup, found = self.soup, list[int]()
        parts = parts[(soup.extent[parts] > 0.55) & (soup.extent[parts] < 2.7)]
        if not len(parts) or not len(self.faces):
            return found
        walls = shadow(soup.triangles[self.faces])
        for part in parts:
            box = shapely.oriented_envelope(hull(soup.points([part])))
            a, b, c = np.array(box.exterior.coords[:3])
            across, along = sorted((b - a, c - b), key=np.linalg.norm)
            middle, reach = (
                (a + c) / 2,
                (0.25 + self.thickest / 2) * np.array([-along[1], along[0]]) / np.linalg.norm(along),
            )
            ends = shapely.points([middle - along / 2, middle + along / 2])
            clear = not shapely.LineString([middle - reach, middle + reach]).intersects(walls)
            if np.linalg.norm(across) < self.thickest and clear and shapely.distance(walls, ends).max() < 0.2:
                found.append(part)
        return found


def _weighted_median(values: np.ndarray, weights: np.ndarray) -> float:
    order = np.argsort(values)
    return float(values[order][np.searchsorted(weights[order].cumsum(), weights.sum() / 2)])
