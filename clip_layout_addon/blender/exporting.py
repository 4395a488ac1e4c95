"""Export: the scene as it stands, or one room of it. Another Blender works on a copy, so the file stays untouched."""

from pathlib import Path
from tempfile import TemporaryDirectory

from bpy.types import Context

from ..app.exporting import check_export, exporting
from ..domain.errors import ClipLayoutError
from ..domain.room import Piece
from ..domain.schema import room_to_json
from ..process.client import Job
from ..process.headless import scratch_folder
from .backend import headless_blender, worker_python
from .build.pieces import to_world
from .keep.hierarchy import piece_root
from .read.reading import Found, Target, read_room
from .read.surveying import SURFACE_TYPES, metres_per_unit
from .render.props import bare_rooms, names_of, seen_objects
from .scene_copy import write_copy


def export_scene(
    context: Context, path: Path, target: Target | None, colliders: bool, triangles: int | None, overwrite: bool
) -> Job[list[str]]:
    """Without a `target`, all of it."""
    check_export(path, triangles)
    rooms, others, notes = list[Found](), list[Found](), list[str]()
    if target:
        rooms = [(yield from read_room(context, target, purpose=""))]
        if rooms[0].walled:
            others = yield from bare_rooms(context)
    else:
        try:
            rooms = yield from bare_rooms(context)
        except ClipLayoutError as error:
            notes.append(f"No room was read, so your own furniture counts as a part of the building: {error}")
    objects = yield from seen_objects(context, with_lights=True)
    if not any(obj.type in SURFACE_TYPES or obj.instance_collection for obj in objects):
        raise ClipLayoutError("The scene has nothing to export")
    if target:
        roots, elsewhere = {None, *rooms[0].roots.values()}, own_objects(others) - own_objects(rooms)
        objects = [obj for obj in objects if piece_root(obj) in roots and obj.name not in elsewhere]
    units = to_world(rooms[0].room).median_scale if rooms else 1 / metres_per_unit(context.scene)
    own = [{"kind": piece.kind, "objects": names_of(piece)} for found in rooms for piece in _own(found)]
    wishes = {"colliders": colliders, "triangles": triangles, "python": worker_python(), "own": own}
    with TemporaryDirectory(dir=scratch_folder(), ignore_cleanup_errors=True) as folder:
        copy = yield from write_copy(Path(folder, "copy.blend"), objects)
        copy |= {"units": units, "room": room_to_json(rooms[0].room) if target else None}
        notes += yield from exporting(headless_blender(), path, copy=copy, wishes=wishes, overwrite=overwrite)
    return [*notes, f"Exported {path.name}"]


def _own(found: Found) -> list[Piece]:
    return [piece for piece in found.room.objects if not piece.asset]


def own_objects(rooms: list[Found]) -> set[str]:
    """The names of the user's objects that stand in these rooms."""
    return {name for found in rooms for piece in _own(found) for name in names_of(piece)}
