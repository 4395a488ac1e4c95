"""Render Preview. A second Blender renders a copy of the room, so the window stays live and the file untouched."""

import json
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

import bpy
from bpy.types import Context, Object

from ...errors import ClipLayoutError
from ...scene.schema import room_to_json
from ...worker.client import NO_CONSOLE_WINDOW, PATIENCE, Job, last_words, launch_command
from ...worker.headless import headless_environment
from ..backend import headless_blender
from ..pieces import objects_of
from ..properties import FLOOR, KIND
from ..reading import floor_of, has_finish, metres_per_unit, read_room, selected_floor

# Files store the panel's choice by number, so new views go at the end.
VIEWS = {"cutaway": "Cutaway", "eye": "Eye Level", "top": "Top"}
WIDTH = 1200
IMAGE_NAME = "CLIP Layout Preview"
IMAGE_MARK = "clip_layout_preview"


def floor_to_preview(context: Context) -> Object:
    """The selected room. With nothing selected, the only furnished one."""
    one_piece_a_floor = {obj.get(FLOOR): obj for obj in context.view_layer.objects if KIND in obj}
    if len(one_piece_a_floor) == 1 and not any(obj.type == "MESH" for obj in context.view_layer.objects.selected):
        return floor_of(*one_piece_a_floor.values())
    return selected_floor(context)


def render_preview(
    context: Context, floor: Object, views: Sequence[str], seed: int, width: int = WIDTH
) -> Job[list[bytes]]:
    """A PNG of the room on the floor for each view. The seed picks the finishes of the shell."""
    scene = context.scene
    room = (yield from read_room(context, floor)).room
    shown = [obj for piece in room.objects if (obj := scene.objects.get(piece.id)) and obj.visible_get()]
    shown += [part for obj in shown for part in objects_of(obj)[1:] if part not in shown]
    # A floor with a finish is shown as it is, unless its mesh holds the walls too.
    own_floor = has_finish(floor) and _height(floor) * metres_per_unit(scene) < 1
    shown += [floor] * own_floor
    request = {
        "room": room_to_json(room),
        "objects": [obj.name for obj in shown],
        "needs_floor": not own_floor,
        "frame": scene.frame_current,
        "views": list(views),
        "seed": seed,
        "width": width,
    }
    with TemporaryDirectory(prefix="clip-layout-") as name:
        folder = Path(name)
        (folder / "request.json").write_text(json.dumps(request))
        bpy.data.libraries.write(str(folder / "objects.blend"), set(shown), path_remap="ABSOLUTE")
        yield from _run_in_another_blender("Rendering", "blender.previews.stage", name)
        return [(folder / f"{view}.png").read_bytes() for view in views]


def _height(obj: Object) -> float:
    heights = [obj.matrix_world[2].dot((*corner, 1)) for corner in obj.bound_box]
    return max(heights) - min(heights)


def _run_in_another_blender(status: str, *arguments: str) -> Job[None]:
    with TemporaryDirectory(prefix="clip-layout-") as profile, TemporaryFile() as log:
        child = subprocess.Popen(
            launch_command(headless_blender(), *arguments),
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            env=headless_environment(profile),
            creationflags=NO_CONSOLE_WINDOW,
        )
        try:
            while child.poll() is None:
                with suppress(subprocess.TimeoutExpired):
                    child.wait(PATIENCE)
                yield status
        finally:
            child.kill()
            child.wait()
        if child.returncode:
            raise ClipLayoutError(f"{status} failed: {last_words(log)}")


def store_preview(png: bytes) -> bpy.types.Image:
    """Pack the picture into the file. It takes the place of the last preview, unless the user has made use of that."""
    image = bpy.data.images.get(IMAGE_NAME)
    if image is None or IMAGE_MARK not in image or image.is_dirty or image.use_fake_user or _is_used(image):
        if image is not None:
            image.name = f"{IMAGE_NAME} (kept)"
        image = bpy.data.images.new(IMAGE_NAME, 1, 1)
        image[IMAGE_MARK] = True
    image.pack(data=png, data_len=len(png))
    image.source = "FILE"
    image.buffers_free()
    return image


def _is_used(image: bpy.types.Image) -> bool:
    return any(not isinstance(user, bpy.types.Screen) for user in bpy.data.user_map(subset=[image])[image])
