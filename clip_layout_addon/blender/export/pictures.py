"""The files of a layout's views: RGB, depth, mask and camera."""

import json
import os
from collections.abc import Callable
from pathlib import Path

import numpy as np

from ...batch import png
from ...batch.outputs import Outputs
from ...batch.truncation import CUT_SHORT, require_whole
from ...domain.errors import ClipLayoutError
from ...process.pipes import Json
from ..build.pieces import to_world
from ..render.camera import Camera
from ..render.lights import USUAL_LIGHT
from ..render.passes import render_passes
from ..render.quality import USUAL_QUALITY, Gpu
from ..render.scene import PhotoScene
from .ids import SURFACES, Ids, give

CONVENTION = (
    "COLMAP: x right, y down, z forward. The middle of the pixel in row v and column u is at (u + 0.5, v + 0.5). "
    "For OpenCV, which has it at (u, v), subtract 0.5 from the principal point (cx, cy). "
    "Depth is z in metres, and 0 where nothing is seen. Matrices are by rows, and act on column vectors"
)
BY_PLACE = 32767  # the highest pass index
TO_COLMAP = np.diag([1.0, -1.0, -1.0, 1.0])


def render_views(request: Json, outputs: Outputs, gpu: Gpu | None, names: Json, path_of: Callable[[str], Path]) -> None:
    """`request` is a PhotoScene's, and `names` has those of each shot's files."""
    photos = PhotoScene(request, outputs.quality or USUAL_QUALITY, outputs.light or USUAL_LIGHT, gpu)
    scene, units = photos.scene, photos.rooms[0].shell.matrix.median_scale
    scene.render.threads_mode, scene.render.threads = "FIXED", int(os.environ["CLIP_LAYOUT_THREADS"])
    ids = _give_ids(photos)
    for view, count in outputs.views.items():
        for name, shot in zip(outputs.shots(view), photos.shots(view, [Camera(**outputs.camera)] * count), strict=True):
            paths = {kind: path_of(file) for kind, file in names[name].items()}
            photos.render(shot, paths["rgb"])
            require_whole(paths["rgb"])
            paths["rgb"].write_bytes(png.without_notes(paths["rgb"].read_bytes()))
            paths["camera"].write_text(json.dumps(camera := _camera(photos, view)) + "\n")
            if outputs.passes:
                depth, mask = render_passes(photos)
                if not depth.size:  # Blender reads half a picture as an empty one
                    raise ClipLayoutError(f"The render of depth and mask {CUT_SHORT}")
                depth = depth / np.float32(units)
                if "depth" in paths:
                    np.save(paths["depth"], depth)
                if "mask" in paths:
                    unknown = mask == BY_PLACE
                    mask[unknown] = ids.at(_points(camera, depth)[unknown], request["rooms"][0]["new"])
                    paths["mask"].write_bytes(png.grey_16(mask))


def _give_ids(photos: PhotoScene) -> Ids:
    """What is not wholly one thing, such as a building in one mesh, gets its ids pixel by pixel."""
    staged = photos.rooms[0]
    ids, photos.core_index = Ids(staged.room), SURFACES["wall"]
    give(photos.scene.objects, BY_PLACE, replace_index=True)
    for obj, part in staged.shell.built:
        give([obj], ids.of_part(part), replace_index=True)
    for place, objects in staged.pieces.items():
        give(objects, ids.of_piece(place), replace_index=True)
    if staged.walled:
        photos.core_index = BY_PLACE
    return ids


def _points(camera: Json, depth: np.ndarray) -> np.ndarray:
    """Of each pixel, in the room's coordinates."""
    v, u = np.indices(depth.shape) + 0.5
    seen = np.dstack([u, v, np.ones_like(u)]) @ np.linalg.inv(camera["intrinsics"]).T * depth[..., None]
    pose = np.array(camera["camera_to_room"])
    return seen @ pose[:3, :3].T + pose[:3, 3]


def _camera(photos: PhotoScene, view: str) -> Json:
    scene, room_to_world = photos.scene, to_world(photos.rooms[0].room)
    lens, width, height = scene.camera.data, scene.render.resolution_x, scene.render.resolution_y
    focal, units = lens.lens / lens.sensor_width * width, room_to_world.median_scale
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
