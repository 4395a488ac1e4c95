"""The walls of one storey. They are told from furniture by reaching the ceiling, or as high as most walls do."""

import math
from functools import cached_property

import numpy as np
import shapely
from shapely import Geometry, Point

from ..domain.survey import OPENINGS
from ..library.recognition.names import names_furniture
from .parts import Lids, plan_of
from .plans import grown, hull, is_wide, polygons, section, shadow, share_along, sides, surface
from .soup import Soup

HEADROOM = 1.9
SKIRTING, LINTEL = 0.15, 2.25  # what starts higher is a beam, or is found as the head of a gap
LONGEST_FURNITURE = 3.3
LEAST_WALLS = 5.0  # metres in all
THINNEST, THICKEST, THICKEST_LEAF = 0.045, 0.52, 0.13
LOWEST, WIDEST_LINTEL = 0.5, 2.7
MOST_IN_A_BLOCK = 400  # faces


class Walls:
    def __init__(self, soup: Soup, lids: Lids, stairs: np.ndarray, level: float) -> None:
        self.soup, self.lids, self.level, self.thickest = soup, lids, level, THICKEST
        low, high = (soup.stack_span - level).T
        in_band = soup.upright & (soup.top > level + SKIRTING) & (soup.bottom < level + LINTEL)
        free = soup.solid & ~(stairs | lids.framing | soup.boxed | np.isin(soup.role, ["obstacle", *OPENINGS]))
        plumb = soup.sum(soup.area * (np.abs(soup.normal[:, 2]) < 0.02))
        # Not a tree or a hill.
        square = (plumb > 0.7 * soup.sum(soup.area * soup.upright)) & (plumb > 0.25 * soup.sum(soup.area * ~soup.level))
        free &= soup.sum(soup.area * in_band) > 0.01
        standing = free & square & (low < 0.3) & (soup.extent > 0.1)
        plain = [part for part in np.flatnonzero(standing & (high > HEADROOM)) if self._is_plain(part)]
        self.height = _weighted_median(high[plain], soup.extent[plain].clip(max=12) ** 2) if plain else 0.0
        self.parts = free & (soup.role == "wall") & soup.marked
        # One tall thing on a bare floor is a cupboard.
        walls = self._of_wall_height(plain)
        self.parts[walls] |= soup.extent[walls].sum() > LEAST_WALLS or soup.extent[walls].max(initial=0) > 2.6
        self.parts |= free & np.isin(soup.stack, soup.stack[self.parts])
        cut = 0.0 if self.parts[walls].any() else self._cut_height(np.flatnonzero(standing))
        self.are_cut_off, self.height = bool(cut), cut or self.height
        self.head = cut - 0.03 if cut else HEADROOM  # what rises above this is no half wall
        self.parts |= free & square & (np.abs(high - cut) < 0.03) & self.are_cut_off
        for part in np.flatnonzero(free & (soup.role == "wall") & (soup.extent > 0.1)):
            self.parts[part] |= not names_furniture(soup.name(part))
        self.parts[self._under_a_slope(np.flatnonzero(standing & ~self.parts & (high > 0.3)))] = True
        self.faces = np.flatnonzero(self.parts[soup.part] & in_band)
        blocks = np.flatnonzero(free & square if cut else free & (low > 1.5))
        blocks = blocks[~self.parts[blocks]]
        tops = np.minimum(self.height, self._ceilings(blocks)) - 0.35
        self.parts[self._spanning(blocks if cut else blocks[high[blocks] > tops])] = True
        glazing = soup.solid & (low < 0.3) & (high > HEADROOM) & (soup.extent > 1.5)
        panes = glazing[soup.part] & (soup.glass | (soup.role == "window")[soup.part]) & (soup.area > 0.5)
        self.faces = np.flatnonzero((self.parts[soup.part] | panes) & in_band)

    @cached_property
    def traces(self) -> Geometry:
        """Lintels count, which closes the doorways."""
        return shadow(self.soup.triangles[self.faces])

    @cached_property
    def high_traces(self) -> Geometry:
        """Of the walls that rise over one's head or meet a slope, or have a window that does."""
        soup = self.soup
        faces = np.union1d(
            self.faces, np.flatnonzero(self.parts[soup.part] & soup.upright & (soup.bottom < self.level + self.height))
        )
        tops = soup.top[faces] - self.level
        high = tops > self.head - 0.2
        peaks = soup.triangles[low := faces[~high], soup.triangles[low, :, 2].argmax(axis=1), :2]
        high[~high] = self.lids.heights(peaks, self.level, HEADROOM) < tops[~high] + 0.15
        return shadow(soup.triangles[faces[high]])

    @cached_property
    def beside(self) -> Geometry:
        """The floor next to those."""
        return self.high_traces.buffer(0.12, quad_segs=2)

    def _ceilings(self, parts: np.ndarray, offset: tuple[float, float] = (0, 0)) -> np.ndarray:
        middles = (self.soup.low[parts, :2] + self.soup.high[parts, :2]) / 2
        return self.lids.heights(middles + offset, self.level, HEADROOM)

    def _cut_height(self, parts: np.ndarray) -> float:
        """Plan converters make all walls about 1 m high. They run round a floor, and cover little of it."""
        soup = self.soup
        storey_high = soup.solid & (np.ptp(soup.stack_span, axis=1) > HEADROOM) & (soup.extent > LONGEST_FURNITURE)
        if not len(parts) or soup.sum(soup.area * soup.upright)[storey_high].sum() > 4 * LEAST_WALLS:
            return 0.0
        tops = soup.stack_span[parts, 1] - self.level
        height = _weighted_median(tops, soup.extent[parts] ** 2)
        faces = soup.faces(parts[np.abs(tops - height) < 0.03])
        whole = hull(soup.triangles[faces])
        covered = soup.area[faces[soup.level[faces] & (soup.top[faces] > self.level + height - 0.03)]].sum()
        if not LOWEST < height < HEADROOM or whole.area < 6 or covered > 0.4 * whole.area:
            return 0.0
        lines = shadow(soup.triangles[faces[soup.upright[faces]]]).buffer(0.65, quad_segs=2)
        return height if share_along(whole.exterior, lines) > 0.7 and polygons(lines)[0].interiors else 0.0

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
        widths = np.array([_shape(soup, part)[1] for part in parts])
        lengths, tops = soup.extent[parts], soup.stack_span[parts, 1] - self.level
        ceilings = self._ceilings(np.array(parts))
        # Boards, door leaves and cupboards pass for walls only where the walls are like that too.
        thin, deep = widths < THINNEST, (widths > THICKEST) & (widths < 1.3)
        thin_walls, thick_walls = (lengths[like].sum() > 0.5 * lengths.sum() > 3 for like in (thin, deep))
        self.thickest = float(np.median(widths[deep])) + 0.05 if thick_walls else THICKEST
        for n, part in enumerate(parts):
            reaches = tops[n] > min(self.height, ceilings[n]) - 0.06
            if lengths[n] < LONGEST_FURNITURE + 1.2 and names_furniture(soup.name(part)):
                continue
            if tops[n] < self.height - 0.06 and widths[n] < THICKEST_LEAF and self._is_infill(part):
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

    def _is_infill(self, part: int) -> bool:
        """A door's leaf or a window's pane: it ends under a lintel, which has a soffit and a face along it."""
        soup, top, middle = self.soup, self.soup.high[part, 2], _shape(self.soup, part)[0]
        own = soup.faces([part])
        normal = soup.normal[own[(soup.area * soup.upright)[own].argmax()]]
        over = soup.near(middle.buffer(0.01), 0, top + 0.04, top + 0.05) & soup.solid
        over = soup.faces(np.flatnonzero(over & ~(self.lids.parts & (soup.low[:, 2] > top - 0.1))))  # not a ceiling
        over = over[np.abs(soup.bottom[over] - top) < 0.1]
        soffits, fronts = over[soup.level[over]], over[np.abs(soup.normal[over] @ normal) > 0.8]
        return bool(soup.reach(soffits, middle).any() and soup.reach(fronts, middle.buffer(THICKEST)).any())

    def _under_a_slope(self, parts: np.ndarray) -> list[int]:
        """Knee walls, gables and partitions in an attic: they meet the ceiling, however low that is."""
        soup, ceilings = self.soup, self._ceilings(parts)
        tops, lengths = soup.high[parts, 2] - self.level, soup.extent[parts]
        meets = ceilings < tops + np.where(lengths > 1.5, 0.2, 0.02)
        parts, ceilings, low_and_long = parts[meets], ceilings[meets], ((lengths > 1.5) & (tops < 2.2))[meets]
        steps = np.abs([self._ceilings(parts, way) - ceilings for way in ((0.02, 0), (0, 0.02), (-0.02, -0.02))])
        return [
            part
            for part in parts[low_and_long | ((steps > 0.002) & (steps < 0.1)).any(axis=0)]
            if _shape(soup, part)[1] < self.thickest and not names_furniture(soup.name(part))
        ]

    def _spanning(self, parts: np.ndarray) -> list[int]:
        """Loose blocks over doorways: they touch a wall at both ends, and lie along none. On a curve, rows of them."""
        soup = self.soup
        parts = parts[soup.extent[parts] < WIDEST_LINTEL]
        if not len(parts) or not len(self.faces):
            return []
        walls = shadow(soup.triangles[self.faces])
        found = [p for p in parts[soup.extent[parts] > 0.55] if _spans(plan_of(soup, p), walls, self.thickest)]
        rest = parts[(np.diff(soup.starts)[parts] < MOST_IN_A_BLOCK) & (soup.extent[parts] > THINNEST)]
        for bottom in np.unique(lows := soup.low[rest, 2].round(2)):
            plans = np.array([plan_of(soup, part) for part in rest[lows == bottom]], object)
            for row in polygons(shapely.union_all(grown(plans, 0.003)), 0.04):
                members, ends = rest[lows == bottom][shapely.intersects(plans, row)], row & grown(walls, 0.05)
                if len(polygons(ends)) == 2 and ends.area < 0.3 * row.area:
                    found += members.tolist() if not is_wide(row, self.thickest) else []
        return found


def _shape(soup: Soup, part: int) -> tuple[Point, float]:
    """A point in it, and its thickness. The hull of a corner or a curve is much thicker than the wall."""
    whole, faces = plan_of(soup, part), soup.faces([part])
    if len(faces) < MOST_IN_A_BLOCK and len(flat := faces[~soup.upright[faces]]):
        plan = surface(soup.triangles[flat])
        if plan.area < 0.95 * whole.area < plan.convex_hull.area:
            # The width of a rectangle with the same outline and area.
            return plan.representative_point(), (plan.length - math.sqrt(max(plan.length**2 - 16 * plan.area, 0))) / 4
    return whole.centroid, sides(whole)[0]


def _spans(plan: Geometry, walls: Geometry, thickest: float) -> bool:
    a, b, c = np.array(shapely.oriented_envelope(plan).exterior.coords[:3])
    across, along = sorted((b - a, c - b), key=np.linalg.norm)
    middle, reach = (a + c) / 2, (0.25 + thickest / 2) * np.array([-along[1], along[0]]) / np.linalg.norm(along)
    ends = shapely.points([middle - along / 2, middle + along / 2])
    clear = not shapely.LineString([middle - reach, middle + reach]).intersects(walls)
    return bool(np.linalg.norm(across) < thickest and clear and shapely.distance(walls, ends).max() < 0.2)


def _weighted_median(values: np.ndarray, weights: np.ndarray) -> float:
    order = np.argsort(values)
    return float(values[order][np.searchsorted(weights[order].cumsum(), weights.sum() / 2)])
