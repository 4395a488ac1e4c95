"""A surveyed mesh, thinned if it is dense, with its loose parts told apart."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

WELD = 2e-6  # of the mesh's size
BOX = np.array([[x, y, z] for x in (0, 1) for y in (0, 1) for z in (0, 1)])
BOX_FACES = np.array([[0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4], [1, 5, 7, 3]])


@dataclass(frozen=True)
class Mesh:
    triangles: np.ndarray  # [faces, 3, 3]
    faces: np.ndarray  # each one's number in the file
    slots: np.ndarray  # and its material
    sheets: np.ndarray  # the same for faces of one plane and material that share edges
    parts: np.ndarray  # the same for faces that are connected, or meet at open edges as exporters leave them
    error: float = 0.0  # how far thinning may have moved a corner


def components(count: int, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """A label from 0 for each of `count` nodes, the same for those that the links from a to b connect."""
    labels = np.arange(count)
    while (apart := labels[a] != labels[b]).any():
        a, b = a[apart], b[apart]
        np.minimum.at(labels, np.maximum(labels[a], labels[b]), np.minimum(labels[a], labels[b]))
        while (labels[labels] != labels).any():
            labels = labels[labels]
    return np.unique(labels, return_inverse=True)[1]


def normals(triangles: np.ndarray) -> np.ndarray:
    """As long as each triangle's area."""
    return np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0]) / 2


@lru_cache(maxsize=20_000)
def outline_of(path: Path) -> tuple[np.ndarray, int]:
    """The corners of the mesh's box, and its number of triangles."""
    with np.load(path) as file:
        low, high = file["box"].astype(float)
        return low + BOX * (high - low), int(file["count"])


def box_mesh(corners: np.ndarray) -> Mesh:
    triangles = corners[np.concatenate([BOX_FACES[:, :3], BOX_FACES[:, [0, 2, 3]]])]
    zeros = np.zeros(len(triangles), int)
    return Mesh(triangles, zeros - 1, zeros, zeros, zeros)


class Meshes:
    """Keeps those of the last survey, as the next has mostly the same."""

    def __init__(self) -> None:
        self._last: dict[tuple[Path, int], Mesh] = {}
        self._now: dict[tuple[Path, int], Mesh] = {}

    def begin(self) -> None:
        self._last, self._now = self._now, {}

    def get(self, path: Path, most: int) -> Mesh:
        if (key := (path, most)) not in self._now:
            self._now[key] = self._last.pop(key) if key in self._last else _load(path, most)
        return self._now[key]


def _load(path: Path, most: int) -> Mesh:
    with np.load(path) as file:
        points, corners, slots = file["points"], file["corners"], file["slots"]
    faces, error = np.arange(len(corners)), 0.0
    if not np.isfinite(points).all():
        faces = faces[np.isfinite(points).all(axis=1)[corners].all(axis=1)]
        points, corners = np.nan_to_num(points, posinf=0, neginf=0), corners[faces]
    if len(corners) > most:
        kept, corners, error = _thinned(points, corners, most)
        faces = faces[kept]
    used, inverse = np.unique(corners, return_inverse=True)
    points, corners = points[used].astype(float), inverse.reshape(-1, 3)
    a, b = corners.ravel(), corners[:, [1, 2, 0]].ravel()
    solids = components(len(points), a, b)
    edges, first, edge, uses = np.unique(
        np.minimum(a, b) * len(points) + np.maximum(a, b), return_index=True, return_inverse=True, return_counts=True
    )
    rim = np.unique(np.divmod(edges[uses == 1], len(points)))
    twins = _first_in_cell(points[rim], WELD * np.ptp(points, axis=0).max()) if len(rim) else rim
    parts = components(solids.max(initial=-1) + 1, solids[rim], solids[rim[twins]])[solids]
    sheets = _sheets(points[corners], slots[faces], np.arange(len(a)) // 3, first[edge] // 3)
    return Mesh(points[corners], faces, slots[faces], sheets, parts[corners[:, 0]], error)


def _sheets(triangles: np.ndarray, slots: np.ndarray, face: np.ndarray, neighbour: np.ndarray) -> np.ndarray:
    """Planners write each room's floor and then its ceiling. Such a floor is a sheet even where it joins the next."""
    areas = np.linalg.norm(normal := normals(triangles), axis=1)
    normal /= np.maximum(areas, 1e-300)[:, None]

    def parallel(a: np.ndarray, b: np.ndarray) -> np.ndarray:
        return np.abs((normal[a] * normal[b]).sum(axis=1)) > 0.999

    rows = np.arange(len(triangles))
    step = np.abs(((triangles[rows, 0] - triangles[rows - 1, 0]) * normal).sum(axis=1))
    run = np.cumsum(~parallel(rows, rows - 1) | (step > 1e-3 * np.sqrt(areas.max(initial=0))))
    _, starts, run = np.unique(run, return_index=True, return_inverse=True)
    sizes = np.bincount(run, areas)
    echoed = (
        np.isclose(sizes, np.roll(sizes, -1), rtol=0.02) & parallel(starts, np.roll(starts, -1)) & (len(starts) > 4)
    )
    apart = (run[face] != run[neighbour]) & echoed[run[face]] & echoed[run[neighbour]]
    joined = (slots[face] == slots[neighbour]) & parallel(face, neighbour) & ~apart
    return components(len(triangles), face[joined], neighbour[joined])


def _first_in_cell(points: np.ndarray, cell: float) -> np.ndarray:
    """For each point, the first one in its cell of a grid."""
    x, y, z = ((points - points.min(axis=0)) / (cell or 1)).round().astype(np.int64).T
    _, first, inverse = np.unique(x << 42 | y << 21 | z, return_index=True, return_inverse=True)
    return first[inverse]


def _thinned(points: np.ndarray, corners: np.ndarray, most: int) -> tuple[np.ndarray, np.ndarray, float]:
    """Vertices that share a cell become one. Those of the largest faces stay, so that walls stay where they are."""
    blocks = np.array_split(corners, 1 + len(corners) // 500_000)
    areas = np.concatenate([np.linalg.norm(normals(points[block]), axis=1) for block in blocks])
    cell = max(np.sqrt(2 * areas.sum() / most) / 8, 1e-5 * np.ptp(points, axis=0).max(), 1e-12)
    least_large = np.partition(areas, -most // 8)[-most // 8]
    fixed = np.unique(corners[areas > max(least_large, 8 * np.median(areas))])
    if not len(fixed):
        cell *= 8
    kept = np.arange(len(corners))
    while True:
        used = np.flatnonzero(np.bincount(corners.ravel(), minlength=len(points)))
        moved_to = np.arange(len(points), dtype=np.int32)
        moved_to[used] = used[_first_in_cell(points[used], cell)]
        moved_to[fixed] = fixed
        corners = moved_to[corners]
        whole = (corners != corners[:, [1, 2, 0]]).all(axis=1)
        kept, corners = kept[whole], corners[whole]
        if len(kept) <= most or cell > np.ptp(points, axis=0).max():
            return kept[:most], corners[:most], cell
        cell *= max(1.3, np.sqrt(len(kept) / most))
