"""The user's things in another Blender: their materials as files, and objects built from a survey's triangles."""

from pathlib import Path

import bpy
import numpy as np
from bpy.types import Material, Object

from ..colours import appending, write_blocks
from ..keep.fingerprints import Fingerprints
from ..meshes import remove_doubled_faces


def store_material(material: Material, folder: Path) -> str:
    path = folder / f"material-{Fingerprints().of_all([material])}.blend"
    if not path.exists():
        local = material.copy()  # a linked one would be written as a mere link
        write_blocks(path, [local])
        bpy.data.materials.remove(local)
    return path.name


def build_copy(path: Path) -> Object:
    with np.load(path) as file:
        triangles, uvs, slots, materials = (file[name] for name in ("triangles", "uvs", "slots", "materials"))
    points, corners = np.unique(triangles.reshape(-1, 3), axis=0, return_inverse=True)
    mesh = bpy.data.meshes.new("Copy")
    mesh.from_pydata(points.tolist(), [], corners.reshape(-1, 3).tolist(), shade_flat=False)
    mesh.uv_layers.new().data.foreach_set("uv", uvs.ravel())
    mesh.polygons.foreach_set("material_index", slots.astype(np.int32))
    for name in materials.tolist():
        mesh.materials.append(_material(path.with_name(name)) if name else None)
    mesh.validate()
    remove_doubled_faces(mesh)
    mesh.set_sharp_from_angle(angle=0.6)
    return bpy.data.objects.new("Copy", mesh)


def _material(path: Path) -> Material:
    if path.stem not in bpy.data.materials:
        with appending(path) as (stored, wanted):
            wanted.materials = stored.materials[:1]
        (material,) = wanted.materials
        material.name = path.stem
        for node in list(material.node_tree.nodes if material.node_tree else ()):
            if node.type == "TEX_IMAGE" and not (node.image and node.image.size[0]):  # it would render magenta
                material.node_tree.nodes.remove(node)
    return bpy.data.materials[path.stem]
