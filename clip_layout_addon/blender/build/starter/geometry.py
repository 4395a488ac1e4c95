"""A finished shape as arrays, which outlast the meshes that are made from them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import bpy
import numpy as np
from bpy.types import Material, Mesh
from mathutils.bvhtree import BVHTree


@dataclass(frozen=True, eq=False)
class Geometry:
    vertices: np.ndarray  # [vertices, 3]
    corners: np.ndarray  # the vertices of all faces end to end
    starts: np.ndarray  # of each face among the corners
    flat: np.ndarray  # whether each face is shaded flat
    role_of_faces: np.ndarray
    uvs: np.ndarray  # [corners, 2]
    roles: list[str]  # some with a motif, as `read_role` takes them
    bulb: float | None  # the height of a lamp's light

    def to_mesh(self, name: str, materials: Sequence[Material] = ()) -> Mesh:
        """With the `materials` of its roles, each in one slot. Without them, each role has a slot to be filled."""
        distinct, slots = list(dict.fromkeys(materials)), self.role_of_faces
        mesh = bpy.data.meshes.new(name)
        for material in distinct:
            mesh.materials.append(material)
        if materials:
            slots = np.array([*map(distinct.index, materials)], np.int32)[slots]
        mesh.vertices.add(len(self.vertices))
        mesh.loops.add(len(self.corners))
        mesh.polygons.add(len(self.starts))
        # Attributes are copied whole, where the properties of the same names are set one by one.
        mesh.attributes["position"].data.foreach_set("vector", self.vertices.ravel())
        mesh.attributes[".corner_vert"].data.foreach_set("value", self.corners)
        mesh.polygons.foreach_set("loop_start", self.starts)
        mesh.update(calc_edges=True)
        mesh.attributes.new("material_index", "INT", "FACE").data.foreach_set("value", slots)
        mesh.set_sharp_from_angle(angle=math.radians(55))
        flat = mesh.attributes.get("sharp_face") or mesh.attributes.new("sharp_face", "BOOLEAN", "FACE")
        flat.data.foreach_set("value", self.flat)
        mesh.uv_layers.new(name="UVMap", do_init=False).uv.foreach_set("vector", self.uvs.ravel())
        mesh.update()
        return mesh

    @cached_property
    def tree(self) -> BVHTree:
        faces = [face.tolist() for face in np.split(self.corners, self.starts[1:])]
        return BVHTree.FromPolygons(self.vertices.tolist(), faces)
