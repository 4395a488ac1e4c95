"""The Blender that writes one export after another, for the panel and for Python."""

import traceback
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ...app.exporting import FORMATS
from ...batch.folder import move_in
from ...batch.truncation import require_whole
from ...domain.causes import blenders_reason
from ...domain.errors import ClipLayoutError
from ...domain.room import Room
from ...domain.schema import room_from_json
from ...process.pipes import Json, serve
from .. import ui
from ..build.shell import Shell
from ..interchange import check_formats, write_all
from ..interchange.options import MARK, ExportOptions
from ..keep.hierarchy import middle_of, piece_root
from ..meshes import transformed
from ..render.clipping import Prism, clipped
from ..render.sections import outline
from ..scene_copy import open_copy
from .exports import build_scene, entries_of, plain_boxes
from .sharing import make_self_contained

AROUND_A_ROOM = 0.35  # metres of the building that go with it: its walls, sills and slabs


def export(
    path: str, partial: str, wishes: Json, overwrite: bool, layout: Json | None = None, copy: Json | None = None
) -> Json:
    """Of a `layout`, or of a `copy` of the user's scene. Its files are made in the folder `partial`."""
    target, form = Path(path), FORMATS[Path(path).suffix.lower()]
    check_formats([form])
    if target.is_dir() or (not overwrite and target.exists() and target.stat().st_size and not _is_ours(target)):
        raise ClipLayoutError(f"{path} exists already, and is no export of ours. Name another, or pass overwrite=True")
    try:
        if layout:
            entries = entries_of([{"room": room} for room in layout["rooms"]])
            notes = plain_boxes(entries, layout["assets"])
            units = build_scene(entries, layout["assets"], keep_shell=layout["ceiling"], wall_ids=True, to_keep=False)
        elif copy:
            notes, units = [], _open(**copy)
        notes += write_all({form: (made := Path(partial, target.name))}, units, ExportOptions(**wishes))
    except RuntimeError as error:  # exporters raise whatever a scene leads them to
        traceback.print_exc()
        raise ClipLayoutError(f"Exporting failed: {blenders_reason(error)}") from error
    finally:
        bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)  # gives back the memory
    require_whole(made)
    for folder in [each for each in made.parent.iterdir() if each != made]:
        move_in(folder, target.with_name(folder.name))
    move_in(made, target)
    return {"notes": notes}


def _is_ours(path: Path) -> bool:
    if FORMATS[path.suffix.lower()] == "usd":
        from ..interchange.usd import comment_of

        return comment_of(path) == MARK
    with path.open("rb") as file:
        return MARK.encode() in file.read(1024)


def _open(units: float, room: Json | None, **copy: Any) -> float:
    scene, objects = open_copy(copy)
    for obj in objects:
        scene.collection.objects.link(obj)
    scene.frame_set(scene.frame_current)
    make_self_contained()
    if room:
        _cut_down_to(room_from_json(room))
    return units


def _cut_down_to(room: Room) -> None:
    """The building may be one mesh. What cannot be cut stays if its middle is in the room."""
    shell, scene = Shell(room), bpy.context.scene
    ring = outline(shell, dict.fromkeys(shell.walls, AROUND_A_ROOM))
    prism, to_room = Prism(ring, -AROUND_A_ROOM, room.ceiling_height + AROUND_A_ROOM), shell.matrix.inverted()
    for obj in [obj for obj in scene.objects if not piece_root(obj)]:
        if obj.type == "MESH" and not obj.modifiers:
            if prism.holds(transformed(np.array(obj.bound_box), to_room @ obj.matrix_world)).all():
                continue
            mesh = clipped(obj.data, to_room @ obj.matrix_world, [prism])
            obj.data, obj.hide_render = mesh or obj.data, not mesh
        elif obj.type != "MESH" and getattr(obj.data, "type", "") != "SUN":
            obj.hide_render = not prism.holds(transformed(np.array([middle_of([obj])]), to_room))[0]


def main() -> None:
    ui.register_if_absent()
    serve(export)
