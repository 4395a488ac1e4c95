"""The files of a layout's views: RGB, depth, mask, normals, boxes and camera."""

import json
import os
from collections.abc import Callable, Iterable
from itertools import product
from pathlib import Path
from random import Random

import numpy as np
from mathutils import Matrix

from ...batch import png
from ...batch.coco import segments
from ...batch.outputs import IN_A_ROOM, Outputs
from ...batch.truncation import CUT_SHORT, require_whole
from ...domain.errors import ClipLayoutError
from ...process.pipes import Json
from ..build.pieces import to_world
from ..build.shell.walls import THICKNESS
from ..render.camera import Camera
from ..render.lights import RANDOM, USUAL_LIGHT
from ..render.passes import render_normals, render_passes
from ..render.quality import USUAL_QUALITY, Gpu
from ..render.scene import PhotoScene, Shot
from .ids import Ids, give

CONVENTION = (
    "COLMAP: x right, y down, z forward. The middle of the pixel in row v and column u is at (u + 0.5, v + 0.5). "
    "For OpenCV, which has it at (u, v), subtract 0.5 from the principal point (cx, cy). "
    "Depth is z in metres, and 0 where nothing is seen. Matrices are by rows, and act on column vectors"
)
BY_PLACE = 32767  # the highest pass index
TO_COLMAP = np.diag([1.0, -1.0, -1.0, 1.0])
CORNERS = np.array(list(product((-0.5, 0.5), repeat=3)))


def render_views(
    request: Json, ids: Ids, outputs: Outputs, gpu: Gpu | None, names: Json, path_of: Callable[[str], Path]
) -> None:
    """`request` is a PhotoScene's, and `names` has those of each shot's files."""
    photos = PhotoScene(request, outputs.quality or USUAL_QUALITY, outputs.light or USUAL_LIGHT, gpu)
    render = photos.scene.render
    render.threads_mode, render.threads = "FIXED", int(os.environ["CLIP_LAYOUT_THREADS"])
    _give_ids(photos, ids)
    to_room = np.array(to_world(ids.rooms[0].room).to_3x3().normalized(), np.float32)
    for view, room, titles in outputs.series(len(ids.rooms)):
        chance = f"{request['seed']} {ids.rooms[room or 0].room.id}"
        shots = photos.shots(view, [_camera_for(view, outputs.camera, Random(f"{chance} {t}")) for t in titles], room)
        files = [{kind: path_of(file) for kind, file in names[title].items()} for title in titles]
        # Pass by pass, as each needs other shaders.
        cameras = [_write_picture(photos, shot, paths) for shot, paths in zip(shots, files, strict=True)]
        if {"depth", "mask", "boxes"} & set(outputs.passes):
            for (depth, mask), camera, paths in zip(render_passes(photos, shots), cameras, files, strict=True):
                _write_labels(photos, ids, _whole(depth), mask, camera, paths)
        if "normal" in outputs.passes:
            for normals, paths in zip(render_normals(photos, shots), files, strict=True):
                np.save(paths["normal"], _whole(normals) @ to_room)


def _write_picture(photos: PhotoScene, shot: Shot, paths: dict[str, Path]) -> Json:
    """With its camera, which it returns."""
    photos.render(shot, paths["rgb"])
    require_whole(paths["rgb"])
    paths["rgb"].write_bytes(png.without_notes(paths["rgb"].read_bytes()))
    paths["camera"].write_text(json.dumps(camera := _camera(photos, shot.view)) + "\n")
    return camera


def _camera_for(view: str, wanted: Json, rng: Random) -> Camera:
    """From outside, what is random at eye level is chosen as usual."""
    drawn = Camera().drawn(rng) if view == IN_A_ROOM else Camera()
    return Camera(**{name: getattr(drawn, name) if value == RANDOM else value for name, value in wanted.items()})


def _whole(rendered: np.ndarray) -> np.ndarray:
    if not rendered.size:  # Blender reads half a picture as an empty one
        raise ClipLayoutError(f"The render of a pass {CUT_SHORT}")
    return rendered


def _write_labels(
    photos: PhotoScene, ids: Ids, depth: np.ndarray, mask: np.ndarray, camera: Json, paths: dict[str, Path]
) -> None:
    depth = depth / np.float32(photos.rooms[0].shell.matrix.median_scale)
    if "depth" in paths:
        np.save(paths["depth"], depth)
    points, unknown = _points(camera, depth), mask == BY_PLACE
    if unknown.any():
        mask[unknown] = ids.at(points[unknown])
    ids.part_walls(mask, points)
    if "mask" in paths:
        paths["mask"].write_bytes(png.grey_16(mask))
    if "boxes" in paths:
        table, seen = {row["id"]: row for row in ids.table()}, segments(mask)
        boxes = (_box(table[number], camera) | seen[number] for number in seen if number != ids.surroundings)
        paths["boxes"].write_text(listing("boxes", boxes))


def listing(name: str, rows: Iterable[Json]) -> str:
    """A JSON file with a row on each line."""
    lines = ",\n".join(map(json.dumps, rows))
    return f'{{"format": "batch {name}", "version": 1, "{name}": [\n{lines}\n]}}\n'


def _box(row: Json, camera: Json) -> Json:
    """In the camera's frame. A corner that is not before the camera has no pixel."""
    to_room = Matrix.Translation(row["center"]) @ Matrix.Rotation(row["yaw"], 4, "Z")
    pose = np.linalg.inv(camera["camera_to_room"]) @ np.array(to_room)
    corners = (CORNERS * row["size"] @ pose[:3, :3].T + pose[:3, 3]) @ np.transpose(camera["intrinsics"])
    return {key: row[key] for key in ("id", "object", "kind", "label", "size")} | {
        "center": pose[:3, 3].round(5).tolist(),
        "rotation": pose[:3, :3].round(6).tolist(),
        "corners": [[round(u / z, 2), round(v / z, 2)] if z > 1e-3 else None for u, v, z in corners.tolist()],
    }


def _give_ids(photos: PhotoScene, ids: Ids) -> None:
    """What is not wholly one thing, such as a building in one mesh, gets its ids pixel by pixel."""
    if ids.surroundings >= BY_PLACE:
        raise ClipLayoutError(f"Masks tell at most {BY_PLACE - 1:,} things apart")
    give(photos.scene.objects, BY_PLACE, replace_index=True)
    for staged, own in zip(photos.rooms, ids.rooms, strict=False):
        own.backs = [max(faces[1] if faces else 0, THICKNESS) for faces in staged.masonry.faces.values()]
        for obj, part in staged.shell.built:
            give([obj], own.of_part(part), replace_index=True)
        for place, objects in staged.pieces.items():
            give(objects, own.of_piece(place), replace_index=True)
    by_place = photos.rooms[0].walled or len(ids.rooms) > 1
    photos.core_index = BY_PLACE if by_place else ids.rooms[0].of_part("wall")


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
