"""Convex colliders for a piece, from its own parts.

They begin as one hull. A hull that fills space which must stay free is halved: between its parts, and if it is a
single hollow part, such as a bowl, between its triangles. Free is what the neighbours take, and the piece's hollows.
"""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import count, product

import bmesh
import numpy as np
from mathutils.bvhtree import BVHTree

from .solids import Solid

SMALL = 0.5  # metres. Of a smaller thing, only the hollows that can hold something are kept
USUAL_MOST, MOST = 32, 64  # hulls for the hollows, and for the neighbours too
TOUCH, CONVEX, THINNEST = 0.0012, 0.002, 0.002  # metres
PROBES, FREE, LEVEL_AREA = 200, 0.3, 0.003  # a probe is free if it is this share of their spacing from any surface
COLUMNS, RAINED_ON = 7, 0.012  # of rays from above, and the share of its size by which its top may be too high
ROUGHLY = 0.015  # metres by which a hull from elsewhere may fill a hollow
DONE = 3.0  # the worth of a half that needs no further halving, if it were all
FOOT, FOOT_RANGE = 0.045, (0.003, 0.01)  # the share of its height that a piece settles on, and that in metres
_UP, _DOWN, _ASIDE = (0, 0, 1), (0, 0, -1), ((1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0))
CORNERS = np.array(list(product((0, 1), repeat=3)))


def _directions() -> np.ndarray:
    """The axes first. Those that are nearly vertical find the rims of tops and feet."""
    rings = [(0, 16), *((sign * up, sides) for sign in (1, -1) for up, sides in ((30, 8), (60, 8), (88, 16)))]
    up, round_ = np.radians([(up, (n + 0.5) * 360 / sides + up) for up, sides in rings for n in range(sides)]).T
    tilted = np.column_stack([np.cos(up) * np.cos(round_), np.cos(up) * np.sin(round_), np.sin(up)])
    return np.concatenate([np.eye(3), -np.eye(3), tilted]).astype(np.float32)


DIRECTIONS = _directions()


@dataclass(frozen=True)
class Hull:
    points: np.ndarray
    is_box: bool = False  # along the axes

    @cached_property
    def mesh(self) -> tuple[np.ndarray, np.ndarray]:
        """Its points and triangles."""
        editable = bmesh.new()
        bmesh.ops.convex_hull(editable, input=[editable.verts.new(point) for point in self.points.tolist()])
        editable.verts.index_update()
        used, triangles = np.unique([[v.index for v in face.verts] for face in editable.faces], return_inverse=True)
        editable.free()
        return self.points[used.astype(int)], triangles.reshape(-1, 3)

    def depths(self, points: np.ndarray) -> np.ndarray:
        """How far within it each lies."""
        corners = self.mesh[0][self.mesh[1]]
        normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
        normals = normals[(areas := np.linalg.norm(normals, axis=1)) > 1e-12] / areas[areas > 1e-12, None]
        return ((self.points @ normals.T).max(axis=0) - points @ normals.T).min(axis=1, initial=np.inf)


def hull_of(points: np.ndarray, back: np.ndarray | None = None, exact: bool = False) -> Hull:
    """Unless it is `exact`, blunt corners are lost. A sheet gets a thickness: by `back`, or else downwards."""
    if back is None:
        offsets = points - points.mean(axis=0)
        across = np.linalg.eigh(offsets.T @ offsets)[1][:, 0]
        if np.ptp(offsets @ across) < THINNEST / 2:
            back = across * (-THINNEST if across[2] > 0 else THINNEST)
    if back is not None:
        points = np.concatenate([points, points + back])
    reach = DIRECTIONS @ points.T
    outermost = reach.argmax(axis=1)
    support = reach[np.arange(len(reach)), outermost]
    low, high = -support[3:6], support[:3]
    box = low + CORNERS * (high - low).clip(THINNEST)
    points = np.unique(points, axis=0) if exact else points[np.unique(outermost)]
    if ((DIRECTIONS @ box.T).max(axis=1) - support).max() < min(0.006, 0.15 * (high - low).min()) + TOUCH:
        return Hull(box, is_box=True)
    offsets = points - points.mean(axis=0)
    spreads, axes = np.linalg.eigh(offsets.T @ offsets)
    for axis in axes.T[spreads < 1e-7]:  # a sliver, which no simulator takes
        points = np.concatenate([points, points + axis * THINNEST / 2])
    return Hull(points)


def footed(points: np.ndarray, solid: Solid) -> np.ndarray:
    """With a flat foot, as if it had settled. An apple would roll off the point that it stands on."""
    bottom = solid.low[2]
    low = points[points[:, 2] < bottom + np.clip(FOOT * (solid.high[2] - bottom), *FOOT_RANGE)]
    low[:, 2] = bottom
    return np.concatenate([low, points])


def is_convex(solid: Solid, part: int) -> bool:
    """A mere surface is not: it may be a ring, or be seen from its hollow side."""
    if not solid.closed[part]:
        return False
    triangles = solid.of_parts[part]
    tried = triangles[solid.areas[triangles] > 1e-9]
    tried = tried[:: len(tried) // 48 + 1]
    normals, points = solid.normals[tried], solid.corners[triangles].reshape(-1, 3)
    heights = normals @ points.T - (normals * solid.middles[tried]).sum(axis=1, keepdims=True)
    return bool(heights.max(initial=0) < CONVEX)


@dataclass(frozen=True)
class _Atoms:
    """What is shared out between halves: a solid's parts, or the triangles of one."""

    supports: np.ndarray  # atoms × directions
    triangles: np.ndarray | None = None  # None for parts


@dataclass(frozen=True)
class _Cluster:
    atoms: _Atoms
    members: np.ndarray
    held: np.ndarray  # the numbers of the free points within it
    size: np.ndarray  # of its box
    excess: float  # how deep in it those points lie, all told


class Splitter:
    def __init__(self, solid: Solid, neighbours: np.ndarray) -> None:
        """`neighbours` are points on the surfaces of other pieces."""
        self._solid, self._reach = solid, solid.points @ DIRECTIONS.T
        self._tree = BVHTree.FromPolygons(solid.points.tolist(), solid.triangles.tolist(), all_triangles=True)
        taken = [point for point in neighbours.tolist() if self._above_the_surface(point) > -TOUCH]
        self._size = (solid.high - solid.low).clip(0.01)
        within, open_above = list(self._within()), list(self._open_above())
        self._taken, self._free = len(taken), np.array([*taken, *within, *open_above], np.float32).reshape(-1, 3)
        self._depths = self._free @ DIRECTIONS.T + TOUCH
        # All above these is free too, or the rim of a bath could become its lid.
        self._depths[len(taken) + len(within) :, DIRECTIONS[:, 2] < -1e-3] = -np.inf

    def _above_the_surface(self, point: list[float]) -> float:
        (x, y, z), normal, _, distance = self._tree.find_nearest(point)
        return distance if normal.dot((point[0] - x, point[1] - y, point[2] - z)) > 0 else -distance

    def _is_walled(self, point: list[float], *further: tuple[int, ...]) -> bool:
        return all(self._tree.ray_cast(point, way)[0] for way in (*_ASIDE, *further))

    def _grid(self, counts: np.ndarray) -> list[list[float]]:
        return (self._solid.low + (np.indices(tuple(counts)).reshape(3, -1).T + 0.5) / counts * self._size).tolist()

    def _within(self) -> Iterator[list[float]]:
        """Free points between legs and shelves, and just above each level. Not what is shut in a cupboard."""
        if self._size.max() < SMALL:
            return
        solid, spacing = self._solid, float(self._size.prod() / PROBES) ** (1 / 3)
        level = np.flatnonzero((solid.normals[:, 2] > 0.999) & (solid.areas > LEVEL_AREA / 2))
        on_levels = solid.middles[level[np.argsort(-solid.areas[level])[:40]]] + (0, 0, 2 * TOUCH)
        grid = self._grid((self._size / spacing).round().clip(2, 16).astype(int))
        for points, clear in ((grid, FREE * spacing), (on_levels.tolist(), 1.5 * TOUCH)):
            yield from (p for p in points if self._above_the_surface(p) > clear and not self._is_walled(p, _UP, _DOWN))

    def _open_above(self) -> Iterator[list[float]]:
        """Free points a little above where rain would fall on it, or in a hole where it would fall through."""
        clear = max(float(self._size.max()) * RAINED_ON, 5 * TOUCH)
        for x, y, _ in self._grid(np.array((COLUMNS, COLUMNS, 1))):
            met = self._tree.ray_cast((x, y, self._solid.high[2] + 0.01), _DOWN)[0]
            point = [x, y, met.z + clear if met else float(self._solid.low[2] + self._size[2] / 2)]
            is_wanted = (met and self._size.max() > SMALL) or self._is_walled(point)
            if is_wanted and abs(self._above_the_surface(point)) > clear / 2:
                yield point if met else [x, y, float(self._solid.low[2]) - clear]

    def admits(self, hull: Hull) -> bool:
        """Whether one from elsewhere keeps clear of the neighbours, and does not fill a hollow or a shelf."""
        depths = hull.depths(self._free)
        return bool((depths[: self._taken] < 2 * TOUCH).all() and (depths < ROUGHLY).all())

    def hulls(self) -> list[Hull]:
        solid, order = self._solid, count()
        owners = np.zeros(len(solid.points), int)
        owners[solid.triangles] = solid.parts[:, None]
        used = np.unique(solid.triangles)
        used = used[np.argsort(owners[used], kind="stable")]
        parts = _Atoms(np.maximum.reduceat(self._reach[used], np.flatnonzero(np.diff(owners[used], prepend=-1))))
        whole = self._cluster(parts, np.arange(len(parts.supports)), np.arange(len(self._free)))
        waiting, done = [((0, 0.0), next(order), whole)], list[_Cluster]()
        while waiting:
            cluster = heapq.heappop(waiting)[-1]
            most = MOST if (cluster.held < self._taken).any() else USUAL_MOST
            halves = self._halves(cluster) if len(cluster.held) and len(done) + len(waiting) + 1 < most else ()
            for half in halves:
                heapq.heappush(waiting, ((-(half.held < self._taken).sum(), -half.excess), next(order), half))
            if not halves:
                done.append(cluster)
        corners = (solid.points[np.unique(solid.triangles[self._triangles(cluster)])] for cluster in done)
        return [hull_of(footed(points, solid)) for points in corners]

    def _triangles(self, cluster: _Cluster) -> np.ndarray:
        if cluster.atoms.triangles is None:
            return np.concatenate([self._solid.of_parts[n] for n in cluster.members])
        return cluster.atoms.triangles[cluster.members]

    def _cluster(self, atoms: _Atoms, members: np.ndarray, among: np.ndarray) -> _Cluster:
        support = atoms.supports[members].max(axis=0)
        depths = (support - self._depths[among]).min(axis=1)
        size = support[:3] + support[3:6] + 0.005
        return _Cluster(atoms, members, among[depths > 0], size, float(depths[depths > 0].sum()))

    def _halves(self, cluster: _Cluster) -> tuple[_Cluster, ...]:
        atoms, members, held = cluster.atoms, cluster.members, cluster.held
        is_one_part = atoms.triangles is None and len(members) == 1
        if is_one_part:
            if is_convex(self._solid, members[0]):
                return ()
            triangles = self._triangles(cluster)
            atoms = _Atoms(self._reach[self._solid.triangles[triangles]].max(axis=1), triangles)
            members = np.arange(len(triangles))
        high, low = atoms.supports[members, :3], -atoms.supports[members, 3:6]
        middles, sizes, free = (high + low) / 2, high - low, self._free[held]
        # In the middle, or what is wholly to one side of the free points: a wall of a hollow, or its floor.
        before, beyond = high < free.min(axis=0) + TOUCH, low > free.max(axis=0) - TOUCH
        sides = [*(middles < (middles.min(axis=0) + middles.max(axis=0)) / 2).T, *before.T, *beyond.T[:2]]
        extents = sizes.sum(axis=1) - sizes.min(axis=1)
        if atoms.triangles is None:
            sides.append(np.arange(len(members)) == extents.argmax())
        elif is_one_part and before[:, 2].any() and not before[:, 2].all():
            sides = [before[:, 2]]  # so that a bowl stands on one hull

        def tried(side: np.ndarray) -> tuple[float, tuple[_Cluster, ...]]:
            """The cost is what they still hold, their volumes and how far they are from cubes, less what is done."""
            halves = self._cluster(atoms, members[side], held), self._cluster(atoms, members[~side], held)
            shares = np.array([(len(half.held), half.size.prod(), half.size @ half.size) for half in halves])
            cost = shares.sum(axis=0) @ (1 / len(held), 1 / cluster.size.prod(), 0.5 / (cluster.size @ cluster.size))
            done = sum(
                extents[its].sum() for its, half in zip((side, ~side), halves, strict=True) if not len(half.held)
            )
            return cost - DONE * done / (extents.sum() + TOUCH), halves

        splits = (tried(side) for side in sides if 0 < np.count_nonzero(side) < len(side))
        return min(splits, key=lambda split: split[0], default=(0, ()))[1]
