"""Prisms and level faces, gathered into one mesh whose UVs are in metres."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

import bpy
import numpy as np
from mathutils import Matrix, Vector
from mathutils.geometry import delaunay_2d_cdt

from ....domain.room import Point, signed_area
from .walls import PRISM, Span, Wall


class Solid:
    def __init__(self) -> None:
        self.finishes: dict[str, int] = {}  # each with its material slot
        self._plans: list[tuple[float, ...]] = []  # four corners, the direction of u, its zero, and whether upright
        self._prisms: list[tuple[float, ...]] = []  # a plan, bottom, top, the slot of the sides and that of the top
        self._vertices: list[tuple[float, ...]] = []
        self._triangles: list[Sequence[int]] = []
        self._uvs: list[Point] = []
        self._slots: list[int] = []

    def prisms(
        self,
        finish: str,
        wall: Wall,
        corners: Sequence[Vector],
        heights: Iterable[Span],
        upright: bool = False,
        section: float | None = None,
    ) -> None:
        """The first two corners lie along the wall. A top at the height of `section` shows as cut through."""
        zero = wall.before - wall.start.dot(wall.direction)
        self._plans.append((*(value for point in (*corners, wall.direction) for value in point[:]), zero, upright))
        for bottom, top in heights:
            sides = self._slot(finish)
            lid = self._slot("Section") if top == section else sides
            self._prisms.append((len(self._plans) - 1, bottom, top, sides, lid))

    def board(self, finish: str, wall: Wall, along: Span, inward: Span, z: Span, upright: bool = False) -> None:
        """The grain of an `upright` one runs up."""
        self.prisms(finish, wall, wall.rectangle(along, inward), [z], upright)

    def level(self, finish: str, rings: list[list[Point]], height: float, upward: bool, to_uv: Matrix) -> None:
        points, first = [point for ring in rings for point in ring], len(self._vertices)
        self._vertices += [(x, y, height) for x, y in points]
        self._uvs += [(to_uv @ Vector(point))[:] for point in points]
        for face in _triangulated(rings):
            self._triangles.append([first + n for n in (face if upward else face[::-1])])
            self._slots.append(self._slot(finish))

    def extruded(self, finish: str, rings: list[list[Point]], z: Span) -> None:
        """The outline runs anticlockwise, and its holes clockwise."""
        count, first = sum(map(len, rings)), len(self._vertices)
        for height, upward in zip(z, (False, True), strict=True):
            self.level(finish, rings, height, upward, Matrix.Identity(2))
        for ring in rings:
            for a, b in pairwise([*range(first, first + len(ring)), first]):
                self._triangles += [(a, b, b + count), (a, b + count, a + count)]
                self._slots += [self._slot(finish)] * 2
            first += len(ring)

    def mesh(self, name: str) -> bpy.types.Mesh:
        """Its material slots are still to be filled, in the order of `finishes`."""
        prisms, triangles = np.reshape(self._prisms, (-1, 5)), np.array(self._triangles, int).ravel()
        plans = np.reshape(self._plans, (-1, 12))[prisms[:, 0].astype(int)]
        plan, z = np.tile(plans[:, :8].reshape(-1, 4, 2), (1, 2, 1)), prisms[:, 1:3].repeat(4, axis=1)
        vertices = np.append(self._vertices, np.dstack([plan, z]))
        quads = len(self._vertices) + 8 * np.arange(len(prisms))[:, None] + np.ravel(PRISM)
        starts = np.append(np.arange(0, len(triangles), 3), len(triangles) + np.arange(0, quads.size, 4))
        uvs = np.append(np.reshape(self._uvs, (-1, 2))[triangles], _uvs(plan, z, plans[:, 8:]))

        mesh = bpy.data.meshes.new(name)
        mesh.vertices.add(len(vertices) // 3)
        mesh.vertices.foreach_set("co", vertices.astype(np.float32))
        mesh.loops.add(len(uvs) // 2)
        mesh.loops.foreach_set("vertex_index", np.append(triangles, quads).astype(np.int32))
        mesh.polygons.add(len(starts))
        mesh.polygons.foreach_set("loop_start", starts.astype(np.int32))
        slots = np.append(self._slots, prisms[:, [3, 4, 3, 3, 3, 3]])
        mesh.attributes.new("material_index", "INT", "FACE").data.foreach_set("value", slots.astype(np.int32))
        mesh.uv_layers.new(name="UVMap", do_init=False).uv.foreach_set("vector", uvs.astype(np.float32))
        mesh.update(calc_edges=True)
        mesh.shade_flat()
        return mesh

    def _slot(self, finish: str) -> int:
        return self.finishes.setdefault(finish, len(self.finishes))


def _triangulated(rings: list[list[Point]]) -> list[list[int]]:
    """Anticlockwise. `tessellate_polygon` leaves faces without area between corners in line, which part a floor."""
    starts = accumulate(map(len, rings), initial=0)
    faces = [
        [*range(n, n + len(ring))][:: 1 if signed_area(ring) > 0 else -1]
        for n, ring in zip(starts, rings, strict=False)
    ]
    _, _, triangles, given, _, within = delaunay_2d_cdt([point for ring in rings for point in ring], [], faces, 1, 1e-6)
    inside = (face for face, own in zip(triangles, within, strict=True) if own == [0])
    return [[given[n][0] for n in face] for face in inside if all(given[n] for n in face)]


def _uvs(plan: np.ndarray, z: np.ndarray, frames: np.ndarray) -> np.ndarray:
    """By prism, face and corner. Seen from the room, u runs to the right and v up, and u goes on round a reveal."""
    (x, y), (cos, sin, zero, upright) = np.moveaxis(plan, 2, 0), frames.T[..., None]
    along, inward = -(x * cos + y * sin + zero), y * cos - x * sin
    u, v = along[:, np.array(PRISM)], z[:, np.array(PRISM)]
    v[:, :2] = inward[:, np.array(PRISM[:2])]
    for face, back, front, corners, side in ((3, 1, 2, [0, 3], -1), (5, 0, 3, [1, 2], 1)):
        depth = np.linalg.norm(plan[:, back] - plan[:, front], axis=1)
        u[:, face, corners] = (along[:, front] + side * depth)[:, None]
    uvs = np.stack([u, v], axis=-1)
    return np.where(upright[..., None, None] > 0, uvs[..., ::-1], uvs)
