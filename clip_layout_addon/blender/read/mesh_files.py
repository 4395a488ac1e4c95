"""Meshes as files for the worker. Each is written once, and named by its content."""

import zlib
from collections.abc import Set
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path

import numpy as np
from bpy.types import Mesh

from ...domain.files import atomic
from ...process.client import PATIENCE, Job
from ...process.headless import scratch_folder
from ..meshes import attribute, column, vertices
from .weighing import triangle_count

DENSE = 300_000  # triangles. Such a mesh is not textured, and asking Blender for them would hold the window
_NO_UVS = np.empty((0, 3, 2), np.float32)
_WRITER = ThreadPoolExecutor(1)


class MeshFiles:
    def __init__(self) -> None:
        self.folder = scratch_folder()
        self._writing: dict[Path, Future[None]] = {}

    def store(self, mesh: Mesh) -> str:
        points, corners = vertices(mesh), attribute(mesh, ".corner_vert", "value", np.int32)[:, 0]
        slots = attribute(mesh, "material_index", "value", np.int32)[:, 0]
        if (path := self._path(points, corners, slots)) in self._writing or path.exists():
            return path.name
        slots = slots if len(slots) else np.zeros(len(mesh.polygons), np.int8)
        if is_dense := triangle_count(mesh) >= DENSE:
            starts = column(mesh.polygons, "loop_start", np.int32)[:, 0]
            if np.diff(starts, append=len(corners)).max() <= 4:
                self._writing[path] = _WRITER.submit(_write_split, path, points, corners, slots, starts)
                return path.name
        loops, layer = column(mesh.loop_triangles, "loops", np.int32, 3), mesh.uv_layers.active
        uvs = attribute(mesh, layer.name, "vector", width=2)[loops] if layer and not is_dense else _NO_UVS
        _write(path, points, corners[loops], slots[column(mesh.loop_triangle_polygons, "value", np.int32)[:, 0]], uvs)
        return path.name

    def store_triangles(self, points: np.ndarray, corners: np.ndarray) -> str:
        _write(path := self._path(points, corners), points, corners, np.zeros(len(corners), np.int32))
        return path.name

    def finish(self, status: str, needed: Set[str]) -> Job[None]:
        """Wait for those that are being written, and remove what earlier surveys have left."""
        while wait(self._writing.values(), PATIENCE).not_done:
            yield status
        for written in self._writing.values():
            written.result()
        for path in self.folder.glob("mesh-*"):
            if path.name not in needed:
                path.unlink()

    def _path(self, *arrays: np.ndarray) -> Path:
        checks = "".join(f"{zlib.crc32(array.data):08x}" for array in arrays)
        return self.folder / f"mesh-{len(arrays[0])}-{checks}.npz"


def _write(path: Path, points: np.ndarray, corners: np.ndarray, slots: np.ndarray, uvs: np.ndarray = _NO_UVS) -> None:
    box = [[extreme(points[:, axis]) for axis in range(3)] for extreme in (np.nanmin, np.nanmax)]
    with atomic(path) as partial:
        np.savez(partial, points=points, corners=corners, slots=slots, uvs=uvs, box=box, count=len(corners))


def _write_split(path: Path, points: np.ndarray, corners: np.ndarray, slots: np.ndarray, starts: np.ndarray) -> None:
    """Of triangles and quads. A concave quad is split along the diagonal that lies inside it."""
    is_quad = np.diff(starts, append=len(corners)) == 4
    quads = corners[starts[is_quad, None] + np.arange(4)]
    a, b, c, d = points[quads.T]
    is_folded = np.einsum("ij,ij->i", np.cross(b - a, c - a), np.cross(c - a, d - a)) < 0
    quads[is_folded] = np.roll(quads[is_folded], 1, axis=1)
    faces = np.repeat(np.arange(len(starts)), 1 + is_quad)
    triangles = corners[starts[faces, None] + np.arange(3)]
    triangles[is_quad[faces]] = quads[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3)
    _write(path, points, triangles, slots[faces])
