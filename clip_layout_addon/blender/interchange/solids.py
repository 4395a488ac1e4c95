"""What is drawn of each piece, as arrays of triangles that know their parts."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import bpy
import numpy as np
from bpy.types import Material, Mesh, Object
from mathutils import Matrix

from ..keep.hierarchy import piece_root
from ..meshes import attribute, column, transformed, vertices

WELD = 1e-5  # metres
CLOSED = 1e-3  # the greatest share of a closed part's area that does not cancel out


@dataclass(frozen=True)
class Drawn:
    mesh: Mesh
    matrix: Matrix  # to the world
    materials: tuple[Material | None, ...]

    @property
    def slots(self) -> np.ndarray:
        """Of each triangle."""
        of_faces = attribute(self.mesh, "material_index", "value", np.int32)[:, 0]
        faces = column(self.mesh.loop_triangle_polygons, "value", np.int32)[:, 0]
        return of_faces[faces].clip(0, len(self.materials) - 1) if len(of_faces) else np.zeros(len(faces), int)


def drawn_in_scene() -> dict[Object, list[Drawn]]:
    """By piece, or by object for what is no piece. Modifiers and instances count."""
    found, copies = defaultdict(list), dict[int, Mesh]()
    for each in bpy.context.evaluated_depsgraph_get().object_instances:
        source, owner = each.object, (each.parent or each.object).original
        # A curve's surface is listed as an instance of it.
        if source.type == "MESH" and each.show_self and len(source.data.polygons):
            mesh, original = source.original.data, source.original
            if original.type != "MESH" or original.modifiers or mesh.shape_keys:
                key = source.data.as_pointer()
                mesh = copies[key] = copies.get(key) or source.data.copy()  # Blender's own does not outlast the loop
            materials = tuple(slot.material and slot.material.original for slot in source.material_slots)
            found[piece_root(owner) or owner].append(Drawn(mesh, each.matrix_world.copy(), materials or (None,)))
    return dict(sorted(found.items(), key=lambda pair: pair[0].name_full))


def frame_of(root: Object) -> Matrix:
    """Its place and turn. Its scale goes into its shape."""
    matrix = root.matrix_world @ Matrix.Diagonal((-1 if root.matrix_world.is_negative else 1, 1, 1, 1))
    return Matrix.LocRotScale(matrix.translation, matrix.to_3x3().normalized().to_quaternion(), None)


def likeness(drawn: Sequence[Drawn], frame: Matrix) -> tuple:
    """The same for pieces that have one shape in their own frames."""
    matrices = (np.array(frame.inverted() @ each.matrix).round(3) + 0.0 for each in drawn)
    return tuple((each.mesh, each.materials, matrix.tobytes()) for each, matrix in zip(drawn, matrices, strict=True))


class Solid:
    """Its parts are the islands of its meshes. For the starter's furniture, those are what it was assembled from."""

    def __init__(self, drawn: Sequence[Drawn], frame: Matrix) -> None:
        points, triangles, slots = list[np.ndarray](), [], []
        self.materials: list[Material | None] = []
        for each in drawn:
            matrix, corners = frame.inverted() @ each.matrix, column(each.mesh.loop_triangles, "vertices", np.int32, 3)
            triangles.append(corners[:, :: -1 if matrix.is_negative else 1] + sum(map(len, points)))
            points.append(transformed(vertices(each.mesh), matrix))
            slots.append(each.slots + len(self.materials))
            self.materials += each.materials
        self.points = np.concatenate(points).astype(np.float32)
        self.triangles, self.slots = np.concatenate(triangles), np.concatenate(slots)
        self.corners = self.points[self.triangles]
        a, b, c = self.corners.swapaxes(0, 1)
        self.vector_areas, self.middles = np.cross(b - a, c - a) / 2, (a + b + c) / 3
        self.areas = np.linalg.norm(self.vector_areas, axis=1)
        self.normals = self.vector_areas / self.areas.clip(1e-12)[:, None]
        self.low, self.high = self.points.min(axis=0), self.points.max(axis=0)
        self.parts = self._islands(self.triangles)  # of each triangle
        if (is_open := ~self._closed()[self.parts]).any():  # many formats part a mesh at its sharp edges
            self.parts = self._islands(np.where(is_open[:, None], self._welded(is_open), self.triangles))
        self.closed = self._closed()

    def _islands(self, triangles: np.ndarray) -> np.ndarray:
        leaders, starts, ends = np.arange(len(self.points)), triangles[:, :2].ravel(), triangles[:, 1:].ravel()
        while len(starts):
            leaders[np.maximum(starts, ends)] = np.minimum(starts, ends)
            while ((further := leaders[leaders]) != leaders).any():
                leaders = further
            starts, ends = leaders[starts], leaders[ends]
            starts, ends = starts[apart := starts != ends], ends[apart]
        return np.unique(leaders[triangles[:, 0]], return_inverse=True)[1]

    def _welded(self, chosen: np.ndarray) -> np.ndarray:
        used, same = np.unique(self.triangles[chosen]), np.arange(len(self.points))
        cells = (self.points[used] / WELD).round().astype(np.int64) @ (1, 2**21 + 1, 2**42 + 1)
        _, first, places = np.unique(cells, return_index=True, return_inverse=True)
        same[used] = used[first][places]
        return same[self.triangles]

    def summed(self, values: np.ndarray) -> np.ndarray:
        """From triangles to parts."""
        return np.bincount(self.parts, values)

    def _closed(self) -> np.ndarray:
        """Their faces cancel out, and they hold one volume along every axis, which a sleeve does not."""
        left = np.linalg.norm([self.summed(axis) for axis in self.vector_areas.T], axis=0)
        volumes = np.array([self.summed(axis) for axis in (self.middles * self.vector_areas.astype(float)).T])
        is_even = np.ptp(volumes, axis=0) <= 0.1 * np.abs(volumes).max(axis=0)
        return is_even & (left <= CLOSED * self.summed(self.areas))

    @cached_property
    def of_parts(self) -> list[np.ndarray]:
        """The numbers of each one's triangles."""
        return np.split(np.argsort(self.parts, kind="stable"), np.bincount(self.parts).cumsum()[:-1])
