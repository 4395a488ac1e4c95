"""Meshes as NumPy arrays."""

import bmesh
import bpy
import numpy as np
from bpy.types import Mesh
from mathutils import Matrix


def column(items: bpy.types.bpy_prop_collection, name: str, dtype: type = np.float32, width: int = 1) -> np.ndarray:
    values: np.ndarray = np.empty(len(items) * width, dtype)
    items.foreach_get(name, values)
    return values.reshape(-1, width)


def attribute(mesh: Mesh, name: str, field: str, dtype: type = np.float32, width: int = 1) -> np.ndarray:
    """Far faster than the same values from vertices or loops. Empty if the mesh lacks it."""
    found = mesh.attributes.get(name)
    return column(found.data, field, dtype, width) if found else np.empty((0, width), dtype)


def vertices(mesh: Mesh) -> np.ndarray:
    return attribute(mesh, "position", "vector", width=3)


def as_array(matrix: Matrix) -> np.ndarray:
    """Of a 4 × 4 matrix, in double precision. Several times as fast as `np.array`."""
    return np.array((*matrix[0][:], *matrix[1][:], *matrix[2][:], *matrix[3][:])).reshape(4, 4)


def transformed(points: np.ndarray, matrix: Matrix) -> np.ndarray:
    """In double precision, or a mesh far from the origin would come apart at its seams."""
    transform = as_array(matrix)
    return points @ transform[:3, :3].T + transform[:3, 3]


def triangles(mesh: Mesh, matrix: Matrix) -> np.ndarray:
    return transformed(vertices(mesh), matrix)[column(mesh.loop_triangles, "vertices", np.int32, 3)]


def remove_doubled_faces(mesh: Mesh) -> None:
    """Exporters make a face two-sided by repeating it, and Cycles renders the pair black."""
    points = vertices(mesh)
    if not len(mesh.polygons) or not (size := np.ptp(points, axis=0).max()) > 0:
        return
    corners = np.round((points - points.min(axis=0)) * (1e5 / size)).astype(np.int64)
    corners = corners[column(mesh.loops, "vertex_index", np.int32)[:, 0]]
    starts = column(mesh.polygons, "loop_start", np.int32)[:, 0]
    # Sums do not depend on the order of a face's corners.
    moments = np.add.reduceat(np.hstack([corners, corners**2, corners * np.roll(corners, 1, axis=1)]), starts)
    doubled = np.setdiff1d(np.arange(len(starts)), np.unique(moments, axis=0, return_index=True)[1])
    if len(doubled):
        remove_faces(mesh, doubled)


def remove_faces(mesh: Mesh, faces: np.ndarray) -> None:
    editable = bmesh.new()
    editable.from_mesh(mesh)
    editable.faces.ensure_lookup_table()
    bmesh.ops.delete(editable, geom=[editable.faces[n] for n in faces.tolist()], context="FACES")
    editable.to_mesh(mesh)
    editable.free()


def join_flat_faces(mesh: Mesh) -> None:
    """Neighbours in one plane and of one material become one face."""
    editable = bmesh.new()
    editable.from_mesh(mesh)
    bmesh.ops.dissolve_limit(editable, angle_limit=0.001, edges=editable.edges[:], delimit={"MATERIAL", "UV"})
    editable.to_mesh(mesh)
    editable.free()


def bake(mesh: Mesh, matrix: Matrix) -> None:
    mesh.transform(matrix)
    if matrix.is_negative:
        mesh.flip_normals()


def merge_slots(mesh: Mesh) -> None:
    """Leave each material in one slot. USD has one set of faces for a material, and loses those of its other slots."""
    slots = list(mesh.materials)
    distinct = list(dict.fromkeys(slots))
    if len(distinct) == len(slots):
        return
    merged = np.array([distinct.index(material) for material in slots], np.int32)
    of_faces = merged.take(column(mesh.polygons, "material_index", np.int32)[:, 0], mode="clip")
    mesh.materials.clear()
    for material in distinct:
        mesh.materials.append(material)
    mesh.polygons.foreach_set("material_index", of_faces)
