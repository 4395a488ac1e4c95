"""The plan and the schedule of the scene as it stands."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from bpy.types import Context
from mathutils import Vector

from ..domain.errors import ClipLayoutError
from ..domain.room import Room
from ..domain.room_types import TYPE_OF_ROLE
from ..domain.schema import room_to_json
from ..handover.files import PLAN_SUFFIXES, SCHEDULE_SUFFIX, check_plan, check_schedule
from ..handover.schedule import write_schedule
from ..process.client import Job
from .actions import counted
from .backend import ask
from .build.pieces import credits_of, to_world
from .keep.hierarchy import world_matrix
from .properties import BALCONY
from .read import roomlist
from .read.reading import Found, read_room, read_rooms
from .read.targets import chosen_target

SUFFIXES = (*PLAN_SUFFIXES, SCHEDULE_SUFFIX)


def hand_over(
    context: Context, path: Path, whole_flat: bool, feet: bool | None = None, overwrite: bool = False, room: str = ""
) -> Job[list[str]]:
    """A schedule if the name ends in .csv, and else a plan. Without `feet`, the scene's units decide."""
    is_a_schedule = path.suffix.lower() == SCHEDULE_SUFFIX
    (check_schedule if is_a_schedule else check_plan)(path, overwrite)
    if whole_flat:
        found, notes = yield from read_rooms(context)
        names = roomlist.remember_all(found)
    else:
        found = [(yield from read_room(context, chosen_target(context, room, or_furnished=True)))]
        notes, names = found[0].notes, [roomlist.remember(found[0])]
    if not found:
        raise ClipLayoutError(roomlist.NONE_FOUND)
    rooms = [_with_its_own_pieces(each, name) for each, name in zip(found, names, strict=True)]
    feet = context.scene.unit_settings.system == "IMPERIAL" if feet is None else feet
    if is_a_schedule:
        credits = credits_of(root for each in found for root in each.roots.values())
        count = write_schedule(path, rooms, {credit["asset"]: credit for credit in credits}, feet, overwrite)
        return [*notes, f"Listed {counted(count)} in {path}"]
    listed = [room_to_json(each) for each in (*rooms, *(_balconies(context, rooms[0]) if whole_flat else ()))]
    reply = yield from ask(
        "Drawing the plan", "draw_plan", rooms=listed, path=str(path), feet=feet, overwrite=overwrite
    )
    return [*notes, f"Wrote {', '.join(reply['paths'])}"]


def _with_its_own_pieces(found: Found, name: str) -> Room:
    """A placed piece that only reaches into it belongs to the next room."""
    own = [piece for piece in found.room.objects if not piece.asset or piece.id in found.roots]
    return replace(found.room, id=name, room_type=roomlist.type_of(found), objects=own)


def _balconies(context: Context, like: Room) -> Iterator[Room]:
    """Those of a drawing. Without walls, they are no rooms of the scene."""
    for obj in context.view_layer.objects:
        if BALCONY in obj and all(entry.floor != obj for entry in roomlist.entries()):
            frame = to_world(like)
            frame.translation.z = world_matrix(obj).translation.z
            to_room = frame.inverted() @ world_matrix(obj)
            floor = [(to_room @ Vector((x, y, 0)))[:2] for x, y in np.reshape(obj[BALCONY], (-1, 2))]
            matrix = [list(row) for row in frame]
            yield Room(floor, obj.name, TYPE_OF_ROLE["unusable"], to_world=matrix, extra={"outdoors": True})
