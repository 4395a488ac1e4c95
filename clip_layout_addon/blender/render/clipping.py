"""Cutting meshes down to what lies within some upright prisms."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import bmesh
import numpy as np
from bpy.types import Mesh
from mathutils import Matrix, Vector

from ...domain.room import Point, edges
from ..meshes import transformed, vertices

MOST_SIDES = 48  # the longest cut exactly. At the others, a face is kept or not by its middle


@dataclass(frozen=True)
class Prism:
    ring: list[Point]
    bottom: float
    top: float

    def holds(self, points: np.ndarray) -> np.ndarray:
        x, y, z = points.T
        inside = np.zeros(len(points), bool)
        for (ax, ay), (bx, by) in edges(self.ring):
            if ay != by:
                inside ^= ((ay > y) != (by > y)) & (x < ax + (y - ay) * (bx - ax) / (by - ay))
        return inside & (self.bottom < z) & (z < self.top)


def clipped(mesh: Mesh, to_prisms: Matrix, prisms: Sequence[Prism]) -> Mesh | None:
    """A copy in the mesh's own space, so that its textures stay in place. None if nothing of it is left."""
    points = transformed(vertices(mesh), to_prisms)
    corners = np.array([(*corner, z) for prism in prisms for corner in prism.ring for z in (prism.bottom, prism.top)])
    low, high = corners.min(axis=0), corners.max(axis=0)
    if not len(points) or (points.min(axis=0) > high).any() or (points.max(axis=0) < low).any():
        return None
    editable, from_prisms = bmesh.new(), to_prisms.inverted_safe()
    editable.from_mesh(mesh)

    def bisect(point: Sequence[float], normal: Sequence[float], clear: bool = False) -> None:
        sides = (points - point) @ normal
        if sides.max() > 0 and (clear or sides.min() < 0):
            bmesh.ops.bisect_plane(
                editable,
                geom=[*editable.verts, *editable.edges, *editable.faces],
                dist=1e-5 * from_prisms.median_scale,
                plane_co=from_prisms @ Vector(point),
                plane_no=(to_prisms.to_3x3().transposed() @ Vector(normal)).normalized(),
                clear_outer=clear,
            )

    for axis in np.eye(3):
        bisect(high, axis, clear=True)
        bisect(low, -axis, clear=True)
    for z in {z for prism in prisms for z in (prism.bottom, prism.top)} - {low[2], high[2]}:
        bisect((0, 0, z), (0, 0, 1))
    sides = sorted({side for prism in prisms for side in edges(prism.ring)}, key=lambda side: (-math.dist(*side), side))
    for (ax, ay), (bx, by) in sides[:MOST_SIDES]:
        if (points[:, :2].min(axis=0) < np.maximum((ax, ay), (bx, by))).all() and (
            points[:, :2].max(axis=0) > np.minimum((ax, ay), (bx, by))
        ).all():
            bisect((ax, ay, 0), (by - ay, ax - bx, 0))
    middles = transformed(np.reshape([face.calc_center_median() for face in editable.faces], (-1, 3)), to_prisms)
    kept = np.any([prism.holds(middles) for prism in prisms], axis=0)
    gone = [face for face, keep in zip(editable.faces, kept, strict=True) if not keep]
    bmesh.ops.delete(editable, geom=gone, context="FACES")
    copy = None
    if kept.any():
        copy, space = mesh.copy(), (mesh.texspace_location[:], mesh.texspace_size[:])
        editable.to_mesh(copy)
        copy.use_auto_texspace = False
        copy.texspace_location, copy.texspace_size = space
    editable.free()
    return copy
