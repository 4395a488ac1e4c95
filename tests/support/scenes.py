"""Making and measuring Blender scenes."""

import bpy
import numpy as np
from mathutils.bvhtree import BVHTree

from clip_layout_addon.blender.build.starter import Workshop
from clip_layout_addon.blender.keep.hierarchy import objects_of, piece_root
from clip_layout_addon.blender.meshes import triangles
from clip_layout_addon.blender.read.reading import Target, read_room
from clip_layout_addon.library.starter import DESIGNS
from clip_layout_addon.process.client import finish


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


def add_own(name, design, location, turn=0.0):
    """Starter meshes, but with nothing that says so."""
    obj = bpy.data.objects.new(name, Workshop().build(DESIGNS[f"starter/{design}"]).mesh)
    obj.location, obj.rotation_euler.z = location, turn
    bpy.context.scene.collection.objects.link(obj)
    return obj


def placed(kind=None):
    return [
        obj
        for obj in bpy.context.scene.objects
        if "clip_layout_kind" in obj and kind in (None, obj["clip_layout_kind"])
    ]


def layout(pieces=None):
    bpy.context.view_layer.update()
    pieces = placed() if pieces is None else pieces
    return {obj.name: (obj["clip_layout_asset"], np.round(obj.matrix_world, 4).tolist()) for obj in pieces}


def furnished_floor(room_type="bedroom", width=4.4, depth=3.8):
    floor = add_floor([(0, 0), (width, 0), (width, depth), (0, depth)])
    assert bpy.ops.clip_layout.furnish_room(room_type=room_type) == {"FINISHED"}
    return floor


def room_on(floor):
    return finish(read_room(bpy.context, Target(floor), purpose="")).room


def world_vertices(obj):
    bpy.context.view_layer.update()
    matrix = np.array(obj.matrix_world)
    return np.array([vertex.co for vertex in obj.data.vertices]) @ matrix[:3, :3].T + matrix[:3, 3]


def world_triangles(obj):
    evaluated = obj.evaluated_get(bpy.context.evaluated_depsgraph_get())
    return triangles(evaluated.data, evaluated.matrix_world)


def intersections(metre=1.0):
    """The placed pieces whose real mesh cuts any other solid mesh. Standing on or hanging from one does not count."""

    def tree(corners):
        return BVHTree.FromPolygons(
            corners.reshape(-1, 3).tolist(), np.arange(corners.size // 3).reshape(-1, 3).tolist()
        )

    own = [obj for obj in bpy.context.scene.objects if obj.type == "MESH" and not piece_root(obj) and obj.visible_get()]
    building = tree(np.concatenate([world_triangles(obj) for obj in own if not obj.name.startswith("IfcSpace")]))
    cutting = []
    for root in placed():
        corners = np.concatenate([world_triangles(obj) for obj in objects_of(root) if obj.type == "MESH"])
        z = corners[..., 2]
        corners[..., 2] = z.clip(z.min() + 0.001 * metre, z.max() - 0.001 * metre)
        cutting += [root.name] * bool(building.overlap(tree(corners)))
    return cutting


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
