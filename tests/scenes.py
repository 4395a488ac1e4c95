"""Making and measuring Blender scenes."""

import bpy
import numpy as np

from clip_layout_addon.blender.reading import read_room
from clip_layout_addon.worker.client import finish


def select(*objects):
    bpy.context.view_layer.update()
    for obj in bpy.context.view_layer.objects:
        obj.select_set(obj in objects)
    bpy.context.view_layer.objects.active = objects[0] if objects else None


def add_floor(outline, name="Floor"):
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata([(x, y, 0) for x, y in outline], [], [range(len(outline))])
    floor = bpy.data.objects.new(name, mesh)
    bpy.context.scene.collection.objects.link(floor)
    select(floor)
    return floor


def add_box(name, location, size):
    bpy.ops.mesh.primitive_cube_add(size=1, location=location, scale=size)
    bpy.context.object.name = name
    return bpy.context.object


def placed(kind=None):
    return [
        obj
        for obj in bpy.context.scene.objects
        if "clip_layout_kind" in obj and kind in (None, obj["clip_layout_kind"])
    ]


def room_on(floor):
    return finish(read_room(bpy.context, floor)).room


def world_vertices(obj):
    bpy.context.view_layer.update()
    matrix = np.array(obj.matrix_world)
    return np.array([vertex.co for vertex in obj.data.vertices]) @ matrix[:3, :3].T + matrix[:3, 3]


def data_blocks():
    names = ("objects", "meshes", "materials", "images", "lights", "cameras", "worlds", "scenes", "collections")
    return {name: sorted(getattr(bpy.data, name).keys()) for name in names}


def assert_mesh_fills_box(obj, piece, to_world):
    """The vertices, taken into the piece's frame, span exactly its box, and the tall end of a bed is at the back."""
    inverse = np.linalg.inv(to_world)
    x, y, z = (world_vertices(obj) @ inverse[:3, :3].T + inverse[:3, 3] - piece["center"]).T
    cos, sin = np.cos(piece["yaw"]), np.sin(piece["yaw"])
    local = np.stack([cos * x + sin * y, cos * y - sin * x, z], axis=1)
    half = np.array(piece["size"]) / 2
    np.testing.assert_allclose([local.min(axis=0), local.max(axis=0)], [-half, half], atol=1e-3)
    if piece["kind"] in ("bed", "sofa", "armchair", "chair"):
        assert local[local[:, 2].argmax(), 1] > 0
