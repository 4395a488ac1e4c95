"""Render Preview. A second Blender renders a copy of the room, so the window stays live and the file untouched."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import bpy
import numpy as np
from bpy.types import Context

from ...domain.errors import ClipLayoutError
from ...domain.files import atomic, is_stream
from ...domain.room import Piece
from ...domain.schema import room_to_json
from ...process.client import Child, EndedEarly, Job, launch_command
from ...process.headless import scratch_environment
from ..backend import Answer, headless_blender
from ..build.materials import has_finish
from ..build.pieces import to_world
from ..colour_spaces import SRGB, set_space
from ..colours import write_blocks
from ..keep.hierarchy import objects_of
from ..meshes import transformed
from ..read.reading import Found, Target, read_room
from .camera import Camera

# Files store the panel's choice by number, so new views go at the end.
VIEWS = {"cutaway": "Cutaway", "eye": "Eye Level", "top": "Top"}
WIDTH = Camera.width
IMAGE_NAME = "CLIP Layout Preview"
IMAGE_MARK = "clip_layout_preview"
PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"


def render_preview(
    context: Context, target: Target, views: Sequence[str], seed: int, width: int = WIDTH
) -> Job[list[bytes]]:
    """A PNG of the room for each view. The seed picks the finishes of the shell."""
    found = yield from read_room(context, target, purpose="copy")
    return (yield from render_rooms(context, found, [(Answer(found.room, []), view) for view in views], seed, width))


def render_rooms(
    context: Context, found: Found, shots: Sequence[tuple[Answer, str]], seed: int, width: int
) -> Job[list[bytes]]:
    """Layouts of one room, each in its view. Pieces that are not in the scene are built for the picture alone."""
    standing = [piece for piece in found.room.objects if piece in shots[0][0].room.objects]
    known = {piece.id for piece in found.room.objects}
    request: dict[str, Any] = {
        "shots": [
            {
                "room": room_to_json(answer.room),
                "new": [n for n, piece in enumerate(answer.room.objects) if piece.id not in known],
                "assets": {name: vars(asset) for name, asset in answer.assets.items()},
                "view": view,
            }
            for answer, view in shots
        ],
        "seed": seed,
        "width": width,
    }
    try:
        with TemporaryDirectory(prefix="clip-layout-") as name:
            folder = Path(name)
            request["props"] = write_props(context, found, standing, folder / "objects.blend")
            yield from in_another_blender("blender.render.stage", folder=name, **request)
            return [(folder / f"{n}.png").read_bytes() for n in range(len(shots))]
    except OSError as error:  # such as a full disk
        raise ClipLayoutError(f"Rendering failed in the folder for temporary files: {error}") from error


def write_props(context: Context, found: Found, standing: list[Piece], path: Path) -> dict[str, Any]:
    """Save what a picture takes from the user's scene. Returns what the stage needs to find it again."""
    scene, floor = context.scene, found.floor
    names = (name for piece in standing + (found.room.fittings or []) for name in names_of(piece))
    shown = [obj for name in names if (obj := scene.objects.get(name)) and not obj.hide_render]
    shown += [part for obj in shown for part in objects_of(obj)[1:] if part not in shown]
    own_floor = has_finish(floor) and _is_just_the_floor(found)
    shown += [floor] if own_floor else []
    write_blocks(path, shown)
    return {
        "path": str(path),
        "objects": [obj.name for obj in shown],
        "copies": found.copies,
        "floor": floor.name if own_floor else None,
        "frame": scene.frame_current,
    }


def names_of(piece: Piece) -> list[str]:
    """The objects of the scene that a piece was read from."""
    return piece.extra.get("objects", [piece.id])


def _is_just_the_floor(found: Found) -> bool:
    """Not a mesh that holds the walls too, nor a slab under many rooms."""
    matrix = to_world(found.room).inverted() @ found.floor.matrix_world
    width, depth, height = np.ptp(transformed(np.array(found.floor.bound_box), matrix), axis=0)
    return height < 1 and width * depth < 2.1 * np.prod(np.ptp(found.room.floor, axis=0))


def in_another_blender(module: str, **request: Any) -> Job[None]:
    with (
        TemporaryDirectory(prefix="clip-layout-", ignore_cleanup_errors=True) as scratch,
        Child(launch_command(headless_blender(), module), scratch_environment(scratch)) as child,
    ):
        try:
            yield from child.ask(request, "Rendering")
        except ClipLayoutError as error:
            cause = error.cause if isinstance(error, EndedEarly) else error
            raise ClipLayoutError(f"Rendering failed: {cause}") from error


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
    set_space(image, SRGB)
    image.buffers_free()
    return image


def save_preview(png: bytes, path: Path) -> None:
    """It replaces only a PNG, whatever the file is called."""
    try:
        if path.is_file() and not is_stream(path):
            with path.open("rb") as file:
                if file.read(len(PNG_SIGNATURE)) not in (PNG_SIGNATURE, b""):
                    raise ClipLayoutError(f"{path} is not a PNG picture, so it was not replaced. Name another file")
        with atomic(path) as partial:
            partial.write_bytes(png)
    except OSError as error:
        raise ClipLayoutError(f"Cannot write {path}: {error.strerror}") from error


def _is_used(image: bpy.types.Image) -> bool:
    return any(not isinstance(user, bpy.types.Screen) for user in bpy.data.user_map(subset=[image])[image])
