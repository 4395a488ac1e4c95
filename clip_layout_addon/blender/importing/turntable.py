"""Many views in a single render: turned copies side by side, before a parallel camera."""

import math
from collections.abc import Sequence
from pathlib import Path

import bpy
from bpy.types import Object
from mathutils import Matrix, Vector

from ..render.studio import add_sun, new_studio, render

TILE = 168  # CLIP enlarges it to 224, and loses less by that than by noise
APART = 12  # in depth, which the camera cannot see, so that no copy shades another

Extents = Sequence[Sequence[float]]  # the share of each tile's width and height that its view covers


def view_of(size: Sequence[float], around: float, above: float) -> Matrix:
    """Takes a piece that stands on its origin into the unit cube, as large as it fits. The angles are degrees."""
    turn = Matrix.Rotation(math.radians(above - 90), 4, "X") @ Matrix.Rotation(math.radians(around), 4, "Z")
    seen = max(sum(abs(turn[row][axis]) * size[axis] for axis in range(3)) for row in range(2))
    return turn @ Matrix.Scale(0.96 / seen, 4) @ Matrix.Translation((0, 0, -size[2] / 2))


def render_views(
    objects: list[Object], views: list[list[list[float]]], path: Path, extents: Extents | None = None, side: int = 0
) -> list[int]:
    """One tile for each matrix, which takes the root's space into a unit cube that is seen from +Z."""
    return render_tiles([(objects, Matrix(view)) for view in views], path, extents=extents, side=side)


def render_tiles(
    tiles: list[tuple[list[Object], Matrix]],
    path: Path,
    samples: int = 4,
    extents: Extents | None = None,
    side: int = 0,
) -> list[int]:
    """Returns their widths in pixels. They are cut to any `extents`, as an empty pixel costs a third of a full one."""
    side = side or TILE
    sizes = [[2 * math.ceil(share * side / 2) for share in extent] for extent in extents or [(1, 1)] * len(tiles)]
    widths = [width for width, _ in sizes]
    scene = new_studio("Views", (sum(widths), max(height for _, height in sizes)), samples, sky=0.6)
    scene.render.threads_mode, scene.render.threads = "FIXED", 1  # each core has a Blender of its own
    scene.render.image_settings.compression = 0
    scene.render.film_transparent = True
    scene.cycles.use_denoising = scene.cycles.use_adaptive_sampling = scene.cycles.use_light_tree = False
    scene.cycles.diffuse_bounces, scene.cycles.glossy_bounces, scene.cycles.filter_width = 0, 1, 1.1
    scene.world.cycles.sampling_method = "NONE"
    camera = scene.camera.data
    camera.type, camera.sensor_fit = "ORTHO", "HORIZONTAL"
    camera.ortho_scale, camera.clip_end = sum(widths) / side, APART * (len(tiles) + 1)
    add_sun(scene, Vector((0.45, -0.55, -1)), strength=1.7).data.angle = 0.05

    subjects: dict[Object, bpy.types.Collection] = {}
    for n, (objects, view) in enumerate(tiles):
        if objects[0] not in subjects:
            subjects[objects[0]] = bpy.data.collections.new("Asset")
            for obj in objects:
                obj.hide_render = obj.type == "LIGHT"
                subjects[objects[0]].objects.link(obj)
        copy = bpy.data.objects.new("Copy", None)
        copy.instance_type, copy.instance_collection = "COLLECTION", subjects[objects[0]]
        middle = (sum(widths[:n]) + (widths[n] - sum(widths)) / 2) / side
        copy.matrix_world = Matrix.Translation((middle, 0, -APART * (n + 0.5))) @ view
        scene.collection.objects.link(copy)
    render(scene, path)
    bpy.data.batch_remove([*scene.objects, *subjects.values(), scene.world, scene])
    return widths
