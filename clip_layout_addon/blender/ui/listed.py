"""The listed rooms as the panel and the overlay see them: from what is stored, so quickly enough for each redraw."""

import json
import math
from functools import lru_cache

import bpy
from mathutils import Vector

from ...domain.room import encloses
from ..keep.hierarchy import middle_of, piece_root
from ..read import roomlist

NEAREST = 8  # how many rooms' outlines are tried


@lru_cache(maxsize=1024)
def lines_of(plan: str) -> dict[str, list[list[float]]]:
    """The ends of each line of an entry's plan, in pairs, by what they show."""
    return json.loads(plan)["lines"] if plan else {}


def visible_entries() -> list[roomlist.Entry]:
    return [entry for entry in roomlist.entries() if entry.floor and entry.floor.visible_get()]


def outline_of(entry: roomlist.Entry) -> list[Vector]:
    """In the world."""
    matrix = entry.floor.matrix_world
    return [matrix @ Vector(end) for end in lines_of(entry.plan).get("outline", [])[::2]]


def is_over(outline: list[Vector], point: Vector) -> bool:
    return encloses([corner[:2] for corner in outline], point)


def current_index() -> int:
    """The room that the buttons work on: that of the selected piece or floor, else the one picked in the list.

    It is -1 if there is none, or if only reading the scene could tell.
    """
    scene, obj = bpy.context.scene, bpy.context.view_layer.objects.active
    picked = roomlist.active_entry()
    if not (obj and obj.select_get()) or (picked and picked.floor == obj):
        return scene.clip_layout.active_room if picked else -1
    if root := piece_root(obj):
        rooms, point = dict(enumerate(roomlist.entries())), Vector(middle_of([root]))
    else:
        rooms, point = {n: e for n, e in enumerate(roomlist.entries()) if e.floor == obj}, scene.cursor.location
        if len(rooms) == 1:
            return next(iter(rooms))
    spots = {n: entry.floor.matrix_world @ Vector(entry.spot) for n, entry in rooms.items() if entry.floor}
    nearest = sorted(spots, key=lambda n: (spots[n] - point).length)[:NEAREST]
    floors = {n: outline[0].z for n in nearest if is_over(outline := outline_of(rooms[n]), point)}
    # Of several storeys, it is the highest that is not above the point.
    return max(floors, key=lambda n: floors[n] if floors[n] <= point.z else -math.inf, default=-1)


def current_entry() -> roomlist.Entry | None:
    return roomlist.entries()[index] if (index := current_index()) >= 0 else None
