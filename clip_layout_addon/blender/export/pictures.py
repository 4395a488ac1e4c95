"""The files of a layout's views: RGB, depth, mask and camera."""

import json
import os
from collections.abc import Callable
from pathlib import Path

import bpy
import numpy as np

from ...batch import png
from ...batch.outputs import Outputs
from ...batch.truncation import CUT_SHORT, require_whole
from ...domain.errors import ClipLayoutError
from ...process.pipes import Json
from ..build.pieces import to_world
from ..render.camera import Camera
from ..render.passes import render_passes
from ..render.stage import PreviewScene
from ..render.studio import render
from .ids import SURFACES, Ids, give

CONVENTION = (
    "COLMAP: x right, y down, z forward. The middle of the pixel in row v and column u is at (u + 0.5, v + 0.5). "
    "For OpenCV, which has it at (u, v), subtract 0.5 from the principal point (cx, cy). "
    "Depth is z in metres, and 0 where nothing is seen. Matrices are by rows, and act on column vectors"
)
TO_COLMAP = np.diag([1.0, -1.0, -1.0, 1.0])


def render_views(request: Json, outputs: Outputs, shots: Json, path_of: Callable[[str], Path]) -> None:
    """`request` is a stage's, and `shots` has the names of each shot's files."""
    for view, count in outputs.views.items():
        stage = PreviewScene(request, view, Camera(**outputs.camera), count)
        scene, units = stage.scene, stage.shell.matrix.median_scale
        scene.render.threads_mode, scene.render.threads = "FIXED", int(os.environ["CLIP_LAYOUT_THREADS"])
        _give_ids(stage)
        for shot, pose in zip(outputs.shots(view), stage.poses, strict=True):
            paths = {kind: path_of(name) for kind, name in shots[shot].items()}
            stage.look_from(pose)
            render(scene, paths["rgb"])
            require_whole(paths["rgb"])
            paths["rgb"].write_bytes(png.without_notes(paths["rgb"].read_bytes()))
            paths["camera"].write_text(json.dumps(_camera(stage, view)) + "\n")
            if outputs.passes:
                depth, mask = render_passes(scene, stage.shell, Path(bpy.app.tempdir))
                if not depth.size:  # Blender reads half a picture as an empty one
                    raise ClipLayoutError(f"The render of depth and mask {CUT_SHORT}")
                if "depth" in paths:
                    np.save(paths["depth"], depth / np.float32(units))
                if "mask" in paths:
                    paths["mask"].write_bytes(png.grey_16(mask))


def _give_ids(stage: PreviewScene) -> None:
    ids = Ids(stage.shell.room)
    ids.give_shell(stage.shell)
    give(filter(None, [stage.floor]), SURFACES["floor"], replace_index=True)
    for place, objects in stage.pieces.items():
        give(objects, ids.of_piece(place), replace_index=True)
    _realise_instances(stage.scene)


def _realise_instances(scene: bpy.types.Scene) -> None:
    """An instance would have the index of what it is a copy of, and not of the object that holds it."""
    window = bpy.context.window_manager.windows[0]
    window.scene = scene  # the operator takes its selection from there
    with bpy.context.temp_override(window=window):
        instances = bpy.context.evaluated_depsgraph_get().object_instances
        holders = {i.parent.original for i in instances if i.is_instance and i.object.original != i.parent.original}
        for holder in holders:
            before = set(scene.objects)
            for obj in before:
                obj.select_set(obj == holder)
            bpy.ops.object.duplicates_make_real()
            give(set(scene.objects) - before, holder.pass_index, replace_index=True)


def _camera(stage: PreviewScene, view: str) -> Json:
    scene, room_to_world = stage.scene, to_world(stage.shell.room)
    lens, width, height = scene.camera.data, scene.render.resolution_x, scene.render.resolution_y
    focal, units = lens.lens / lens.sensor_width * width, stage.shell.matrix.median_scale
    in_world = np.array(scene.camera.matrix_world, float) @ np.diag([units, units, units, 1]) @ TO_COLMAP
    return {
        "format": "batch camera",
        "version": 1,
        "convention": CONVENTION,
        "view": view,
        "width": width,
        "height": height,
        "lens": round(lens.lens, 4),
        "sensor_width": lens.sensor_width,
        "intrinsics": [[focal, 0, width / 2], [0, focal, height / 2 + lens.shift_y * width], [0, 0, 1]],
        "camera_to_room": (np.linalg.inv(np.array(room_to_world, float)) @ in_world).round(7).tolist(),
        "camera_to_world": in_world.round(7).tolist(),
    }
