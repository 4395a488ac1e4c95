"""Export: the scene as it stands, or one room of it. Another Blender works on a copy, so the file stays untouched."""

from pathlib import Path
from tempfile import TemporaryDirectory

import bpy
from bpy.types import Context

from ..app.exporting import check_export, exporting
from ..domain.errors import ClipLayoutError
from ..domain.room import Piece
from ..domain.schema import room_to_json
from ..process.client import Job
from .backend import headless_blender, scratch_folder, worker_python
from .build.pieces import to_world
from .colours import write_blocks
from .interchange.preparing import shown_objects
from .keep.hierarchy import piece_root
from .read.reading import Found, Target, read_room, read_rooms
from .read.surveying import SURFACE_TYPES, metres_per_unit
from .render.props import names_of, rooms_around


def export_scene(
    context: Context, path: Path, target: Target | None, colliders: bool, triangles: int | None, overwrite: bool
) -> Job[list[str]]:
    """Without a `target`, all of it."""
    check_export(path, triangles)
    objects, rooms, notes = shown_objects(), list[Found](), list[str]()
    if not any(obj.type in SURFACE_TYPES or obj.instance_collection for obj in objects):
        raise ClipLayoutError("The scene has nothing to export")
    if target:
        rooms = [(yield from read_room(context, target, purpose=""))]
        others = yield from rooms_around(context, rooms[0])
        elsewhere = {name for found in others for piece in own_pieces(found) for name in names_of(piece)}
        elsewhere -= {name for piece in own_pieces(rooms[0]) for name in names_of(piece)}
        roots = (None, *rooms[0].roots.values())
        objects = [obj for obj in shown_objects() if piece_root(obj) in roots and obj.name not in elsewhere]
    else:
        try:
            rooms, _ = yield from read_rooms(context, purpose="")
        except ClipLayoutError as error:
            notes.append(f"No room was read, so your own furniture counts as a part of the building: {error}")
        objects = shown_objects()  # the window has stayed live
    units = to_world(rooms[0].room).median_scale if rooms else 1 / metres_per_unit(context.scene)
    own = [{"kind": piece.kind, "objects": names_of(piece)} for found in rooms for piece in own_pieces(found)]
    wishes = {"colliders": colliders, "triangles": triangles, "python": worker_python(), "own": own}
    with TemporaryDirectory(dir=scratch_folder(), ignore_cleanup_errors=True) as folder:
        copy = {"path": str(Path(folder, "copy.blend")), "frame": context.scene.frame_current, "units": units}
        copy |= {"room": room_to_json(rooms[0].room) if target else None}
        copy["collection"] = write_objects(Path(folder, "copy.blend"), objects)
        notes += yield from exporting(headless_blender(), path, copy=copy, wishes=wishes, overwrite=overwrite)
    return [*notes, f"Exported {path.name}"]


def own_pieces(found: Found) -> list[Piece]:
    """The user's objects in a room."""
    return [piece for piece in found.room.objects if not piece.asset]


def write_objects(path: Path, objects: list[bpy.types.Object]) -> str:
    """Returns the name of their collection. A linked object cannot be appended by its own."""
    collection = bpy.data.collections.new("CLIP Layout Export")
    try:
        for obj in objects:
            collection.objects.link(obj)
        write_blocks(path, [collection])
        return collection.name
    except OSError as error:
        raise ClipLayoutError(f"Exporting failed in the folder for temporary files: {error}") from error
    finally:
        bpy.data.collections.remove(collection)
