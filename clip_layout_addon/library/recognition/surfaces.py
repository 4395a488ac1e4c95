"""The free level rectangles of a mesh.

Every triangle blocks each cell of the plan that it touches, so that what is set on a rectangle neither cuts the mesh
nor floats. A sample of points would miss a thin rail.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, TypedDict

import numpy as np
from scipy import ndimage

from .plan import largest_rectangle

CELL, FLAT, CONTACT = 0.01, 0.003, 0.0015  # metres; what rises by less than the last is stood on
LEAST_AREA, LEAST_HEADROOM, LEAST_ON_THE_FLOOR = 0.005, 0.12, 0.18
ENOUGH_HEADROOM, RIM = 0.35, 0.03
MOST_LEVELS, MOST_ON_A_LEVEL = 16, 4
OPEN_SHARE = 0.6  # of a side
DIAGONAL, MOST_FRAGMENTS = 1.8, 1_500_000  # the metres at which a model of unknown size is measured; bounds the time
_ALL_OPEN = [True] * 4

Level = dict[str, Any]
Block = tuple[slice, slice]


class Shelf(TypedDict):
    box: list[float]  # least x and y, greatest x and y
    height: float
    headroom: float | None
    open_to: list[int]  # the FRONTS from which it can be reached


@dataclass(frozen=True)
class Use:
    """Which of its rectangles a kind of furniture offers."""

    floor: bool = False  # that under it too
    from_any_side: bool = False  # what is roofed over need not be open to the front
    has_a_bowl: bool = False  # which stays empty
    lowest: float = 0.03
    least_side: float = 0.08
    is_a_grate: bool = False  # things stand across its highest bars, and nowhere else


class _Plan:
    """A mesh cut into fragments, one for each triangle and cell."""

    def __init__(self, triangles: np.ndarray, two_sided: bool = False) -> None:
        corners = triangles[..., :2]
        low, size = corners.min(axis=(0, 1)), np.ptp(corners, axis=(0, 1))
        self.shape = tuple(np.ceil(size / CELL).astype(int) | 1)
        self.origin = low + size / 2 - np.array(self.shape) * CELL / 2
        corners, z = (corners - self.origin) / CELL, triangles[..., 2]
        first = corners.min(axis=1).astype(int).clip(0)
        spans = np.minimum(corners.max(axis=1).astype(int) + 1, self.shape) - first
        counts = spans.clip(0).prod(axis=1)
        which = np.repeat(np.arange(len(triangles)), counts)
        x, y = np.divmod(np.arange(len(which)) - (counts.cumsum() - counts)[which], spans[which, 1])
        x, y = x + first[which, 0], y + first[which, 1]

        normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
        winding = np.where(normals[:, 2] < 0, -1, 1)
        touches, covers = np.ones((2, len(which)), bool)
        for n in range(3):
            start, edge = corners[:, n], (corners[:, (n + 1) % 3] - corners[:, n]) * winding[:, None]
            at_origin = edge[:, 0] * (0.5 - start[:, 1]) - edge[:, 1] * (0.5 - start[:, 0])
            inside = at_origin[which] + edge[which, 0] * y - edge[which, 1] * x
            touches &= inside >= -(np.abs(edge).sum(axis=1) / 2 + 1e-6)[which]
            covers &= inside >= -1e-6
        which, x, y, covers = which[touches], x[touches], y[touches], covers[touches]
        is_upright = np.abs(normals[:, 2]) <= 1e-4 * np.linalg.norm(normals, axis=1)
        slope = -normals[:, :2] / np.where(is_upright, 1, normals[:, 2])[:, None] * CELL
        at_origin = z[:, 0] + (slope * (0.5 - corners[:, 0])).sum(axis=1)
        middle = at_origin[which] + slope[which, 0] * x + slope[which, 1] * y
        rise = np.where(is_upright, np.inf, np.abs(slope).sum(axis=1) / 2)[which]
        lowest, highest = z.min(axis=1)[which], z.max(axis=1)[which]
        self.cells = x * self.shape[1] + y
        self.bottoms, self.tops = (middle - rise).clip(lowest, highest), (middle + rise).clip(lowest, highest)
        carries = covers & (two_sided | (normals[which, 2] > 0)) & (rise < FLAT / 2)
        self.carrying_cells, self.carrying = self.cells[carries], self.tops[carries]

    def heights(self, most: int = MOST_LEVELS) -> Iterator[float]:
        """Those that most of the mesh faces up at."""
        left = np.sort(self.carrying)
        for _ in range(most):
            ends = np.searchsorted(left, left, "right")
            counts = ends - np.searchsorted(left, left - FLAT)
            if counts.max(initial=0) * CELL**2 < LEAST_AREA:
                return
            yield (height := float(left[counts.argmax()]))
            left = left[(left > height) | (left < height - FLAT)]

    def support(self, height: float) -> np.ndarray:
        """With the gaps between planks bridged."""
        found = np.zeros(self.shape, bool)
        found.flat[self.carrying_cells[(self.carrying >= height - FLAT) & (self.carrying <= height + CONTACT)]] = True
        return found | ndimage.binary_closing(found, np.ones((2, 2)))

    def headroom(self, height: float) -> np.ndarray:
        above, found = self.tops > height + CONTACT, np.full(self.shape[0] * self.shape[1], np.inf)
        np.minimum.at(found, self.cells[above], self.bottoms[above] - height)
        return found.reshape(self.shape)

    def resting(self, height: float, block: Block) -> float:
        """On whatever barely rises from a level, such as the rings of a hob."""
        within = np.zeros(self.shape, bool)
        within[block] = True
        return float(self.tops[within.ravel()[self.cells] & (self.tops <= height + CONTACT)].max(initial=0))

    def box(self, block: Block) -> np.ndarray:
        """Between the middles of its outermost cells."""
        cells = np.array([[side.start + 0.5 for side in block], [side.stop - 0.5 for side in block]])
        return (self.origin + cells * CELL).ravel()


def _largest(free: np.ndarray) -> Block:
    x0, x1, y0, y1 = largest_rectangle(free)
    return slice(x0, x1), slice(y0, y1)


def _area(block: Block, least_side: float) -> float:
    width, depth = ((side.stop - side.start - 1) * CELL for side in block)
    return width * depth if min(width, depth) > least_side - 1e-6 else 0.0


def _roomiest(free: np.ndarray, headroom: np.ndarray, least_side: float) -> Block:
    """A little less area is worth it where that leaves out a valance or a tap."""
    useful = np.minimum(headroom, ENOUGH_HEADROOM).round(2)
    blocks = [_largest(free & (useful >= least)) for least in {useful[free].min(), np.median(useful[free]).round(2)}]
    return max(blocks, key=lambda block: _area(block, least_side) * useful[block].min(initial=1))


def _open_sides(plan: _Plan, height: float, block: Block, room: float) -> list[bool]:
    """In the order of FRONTS."""
    (across, deep), headroom, opening = block, plan.headroom(height + RIM), 0.5 * min(room, ENOUGH_HEADROOM)
    ways = [headroom[across, : deep.start], headroom[across.stop :, deep].T]
    ways += [headroom[across, deep.stop :], headroom[: across.start, deep].T]
    return [(way.min(axis=1, initial=np.inf) >= opening).mean() > OPEN_SHARE for way in ways]


def _disc(plan: _Plan, free: np.ndarray) -> np.ndarray | None:
    """The square in a round top."""
    cells = np.argwhere(free)
    (width, depth), middle = np.ptp(cells, axis=0) + 1, (cells.min(axis=0) + cells.max(axis=0)) / 2
    radius = np.linalg.norm(np.argwhere(~np.pad(free, 1)) - 1 - middle, axis=1).min() - 1
    if min(width, depth) < 0.6 * max(plan.shape) or np.pi * (radius + 1) ** 2 < 0.9 * len(cells):
        return None
    centre, half = plan.origin + (middle + 0.5) * CELL, radius * CELL / np.sqrt(2)
    return np.concatenate([centre - half, centre + half])


def _level(height: float, box: np.ndarray, headroom: float) -> Level:
    room = None if np.isinf(headroom) else float(np.floor(headroom * 1000) / 1000)
    return {"height": round(height, 4), "box": (box.round(3) + 0.0).tolist(), "headroom": room}


def _on_a_level(plan: _Plan, height: float, use: Use) -> Iterator[tuple[Level, list[bool]]]:
    """Each with its open sides."""
    headroom = plan.headroom(height)
    support = plan.support(height) if height else np.isfinite(headroom)
    least_side = use.least_side if height else LEAST_ON_THE_FLOOR
    patches, count = ndimage.label(support & (headroom >= LEAST_HEADROOM))
    for patch in np.flatnonzero(np.bincount(patches.ravel(), minlength=count + 1)[1:] * CELL**2 >= LEAST_AREA) + 1:
        free = patches == patch
        if min(np.ptp(np.argwhere(free), axis=0)) * CELL < least_side - 1e-6:
            continue
        if np.isinf(headroom[free]).all() and not use.has_a_bowl and (square := _disc(plan, free)) is not None:
            yield _level(height, square, np.inf) | {"round": True}, _ALL_OPEN
            continue
        for _ in range(MOST_ON_A_LEVEL):
            if not free.any() or _area(block := _roomiest(free, headroom, least_side), least_side) < LEAST_AREA:
                break
            free[block], room = False, headroom[block].min()
            sides = _ALL_OPEN if np.isinf(room) and not use.has_a_bowl else _open_sides(plan, height, block, room)
            if any(sides) if use.from_any_side or np.isinf(room) else sides[0]:
                resting = plan.resting(height, block) if height else 0.0
                yield _level(resting, plan.box(block), room + height - resting), sides


def surfaces(triangles: np.ndarray, use: Use) -> list[Level]:
    """As `Asset.surfaces`, from the top down and on each level from the largest."""
    if use.is_a_grate:
        height = float(triangles[..., 2].max())
        bars = triangles[triangles[..., 2] > height - 1e-4][:, :2].astype(float)
        return [_level(height, np.concatenate([bars.min(axis=0), bars.max(axis=0)]), np.inf)]
    plan = _Plan(triangles.astype(float))
    heights = sorted((height for height in plan.heights() if height >= use.lowest), reverse=True)
    levels = (_on_a_level(plan, height, use) for height in ([*heights, 0.0] if use.floor else heights))
    return [level for some in levels for level, _ in sorted(some, key=lambda found: -_size(found[0]["box"]))]


def shelves(triangles: np.ndarray) -> list[Shelf]:
    """Of an upright model in any unit, whose front is not known and whose faces may point either way."""
    low, size = triangles.min(axis=(0, 1)).astype(float), np.ptp(triangles, axis=(0, 1)).astype(float)
    if size[:2].min() <= 0.02 * size.max() or size[2] <= 1e-3 * size.max():
        return []
    cover = np.ptp(triangles[..., :2] / size[:2].max(), axis=1).prod(axis=1).sum()
    across = np.clip(CELL * np.sqrt(MOST_FRAGMENTS / max(cover, 1)), 10 * CELL, 1) / size[:2].max()
    upward = DIAGONAL / np.linalg.norm(size)
    plan = _Plan((triangles - low) * (across, across, upward), two_sided=True)
    use, inset = Use(from_any_side=True, least_side=0.04), CELL / 4 * np.array([1, 1, -1, -1])  # off a bevel
    return [
        Shelf(
            box=((np.array(level["box"]) + inset) / across + np.tile(low[:2], 2)).tolist(),
            height=float(level["height"] / upward + low[2]),
            headroom=level["headroom"] and float(level["headroom"] / upward),
            open_to=np.flatnonzero(sides).tolist(),
        )
        for height in plan.heights(2 * MOST_LEVELS)  # a board has an underside too
        if height > CONTACT
        for level, sides in _on_a_level(plan, height, use)
    ]


def _size(box: list[float]) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])
