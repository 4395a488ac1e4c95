"""The scene's list of rooms: their types as the user has set them, and their plans for the overlay."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from itertools import count
from typing import Any

import bpy
from bpy.types import Object
from mathutils import Vector

from ...domain.errors import ClipLayoutError
from ...domain.room import Point, Room, edges, encloses, signed_area
from ...domain.room_types import ROOM_TYPES, UNFURNISHED_TYPES, room_label
from ..build.pieces import to_world
from ..properties import FORMAT_VERSION
from .reading import Found, Target

NONE_FOUND = "No room was found. Select a floor and mark it as one, or set Unit"
Entry = Any  # a RoomEntry. Its points are in the space of its floor, so that they move with it


def entries() -> Any:
    return bpy.context.scene.clip_layout.rooms


def is_live(entry: Entry) -> bool:
    return bool(entry.floor) and entry.floor.name in bpy.context.view_layer.objects


def active_entry() -> Entry | None:
    index = bpy.context.scene.clip_layout.active_room
    return entries()[index] if 0 <= index < len(entries()) and is_live(entries()[index]) else None


def target_named(name: str) -> Target:
    entry = next((entry for entry in entries() if entry.name.casefold() == name.strip().casefold()), None)
    if entry is None or not is_live(entry):
        raise ClipLayoutError(
            f"There is no room {name!r}. Find Rooms lists them: {', '.join(entries().keys()) or 'none yet'}"
        )
    return target_of(entry)


def target_of(entry: Entry) -> Target:
    spot = entry.floor.matrix_world @ Vector(entry.spot)
    return Target(entry.floor if entry.zone else None, [spot], json.loads(entry.faces or "[]"), exact=not entry.zone)


def drawn_at(floor: Object, spot: Sequence[float]) -> Target | None:
    """The room at a spot, if the user made it of selected faces."""
    for entry in entries():
        if entry.faces and entry.floor == floor and is_live(entry):
            faces = ([(floor.matrix_world @ Vector(corner))[:2] for corner in face] for face in json.loads(entry.faces))
            if any(encloses(face, spot) for face in faces):
                return target_of(entry)
    return None


def entry_of(found: Found) -> Entry | None:
    to_room, sort = to_world(found.room).inverted(), (bool(found.target), bool(found.target and found.target.faces))
    alike = [entry for entry in entries() if entry.floor and (entry.zone, bool(entry.faces)) == sort]
    for entry in alike:
        spot = to_room @ (entry.floor.matrix_world @ Vector(entry.spot))
        if abs(spot.z) < 0.5 and found.room.holds(spot) and is_live(entry):
            return entry
    on_its_floor = [entry for entry in alike if entry.floor == found.floor]
    return on_its_floor[0] if len(on_its_floor) == 1 and _is_off_its_floor(on_its_floor[0]) else None


def _is_off_its_floor(entry: Entry) -> bool:
    """The floor has been reshaped since. The spot is a little above it, so one axis does not count."""
    low, high = entry.floor.bound_box[0], entry.floor.bound_box[6]
    up = (entry.floor.matrix_world.inverted_safe().to_3x3() @ Vector((0, 0, 1))).normalized()
    return any(not low[n] <= entry.spot[n] <= high[n] for n in range(3) if abs(up[n]) < 0.7)


def type_of(found: Found) -> str | None:
    """As the user has set it, else as it was read."""
    entry = entry_of(found)
    if entry and (entry.chosen or not found.room.room_type):
        return entry.room_type
    return found.room.room_type or found.evident_type


def type_to_furnish(found: Found, usual: str | None) -> str:
    """The room's own type. `usual` is for a room that has none."""
    room_type = type_of(found) or usual
    if room_type is None:
        raise ClipLayoutError("This room has no furniture to shuffle. Press Furnish Room first")
    if room_type not in ROOM_TYPES:
        raise ClipLayoutError(
            f"The type of this room is {room_label(room_type)}, which is not furnished. Choose another under Type"
        )
    return room_type


def remember(found: Found, room_type: str | None = None) -> str:
    """Returns the room's name. A `room_type` is the user's word."""
    entry = _enter(found, room_type)
    name_entries()
    return entry.name


def _enter(found: Found, room_type: str | None) -> Entry:
    settled = room_type or type_of(found) or "other"
    entry, to_floor = entry_of(found) or entries().add(), found.floor.matrix_world.inverted_safe()
    chosen, faces = entry.chosen or bool(room_type), found.target and found.target.faces
    entry.floor, entry.spot = found.floor, to_floor @ Vector(found.spot)
    entry.zone, entry.faces = bool(found.target), json.dumps(faces) if faces else ""
    entry.area = abs(signed_area(found.room.floor))
    matrix = to_floor @ to_world(found.room)
    lines = {layer: [(matrix @ Vector(end))[:] for end in ends] for layer, ends in _lines(found.room).items()}
    entry.plan = json.dumps({"version": FORMAT_VERSION, "lines": lines})
    if entry.room_type != settled:
        entry.room_type = settled
    entry.chosen = chosen
    return entry


def remember_all(rooms: list[Found]) -> list[str]:
    """The list becomes these rooms, and those that the user made of a plane or of faces."""
    kept = {entry.as_pointer() for entry in map(entry_of, rooms) if entry}
    gone = [n for n, e in enumerate(entries()) if e.as_pointer() not in kept and not (e.zone and is_live(e))]
    for n in reversed(gone):
        entries().remove(n)
    for found in rooms:
        _enter(found, None)
    name_entries()
    if gone:  # the index may be another room's now
        bpy.context.scene.clip_layout.active_room = -1
    return [entry.name for entry in map(entry_of, rooms) if entry]


def name_entries() -> None:
    """Those that are new or have another type now. The rest keep their names, which scripts and collections go by."""
    unnamed = [entry for entry in entries() if not entry.name]
    totals = Counter(entry.room_type for entry in entries())
    for entry in unnamed:
        label, taken = room_label(entry.room_type), set(entries().keys())
        first = 2 if label in taken else 1
        numbered = (f"{label} {n}" for n in count(first))
        entry.name = (
            label if totals[entry.room_type] == 1 and first == 1 else next(n for n in numbered if n not in taken)
        )


def rename_for_its_type(entry: Entry) -> None:
    """Unless its name is the user's own."""
    label = re.sub(r" \d+$", "", entry.name)
    if label != room_label(entry.room_type) and label in map(room_label, (*ROOM_TYPES, *UNFURNISHED_TYPES)):
        entry.name = ""
        name_entries()


def _lines(room: Room) -> dict[str, list[tuple[float, float, float]]]:
    """The ends of each line, in pairs, by what they show."""

    def ring(points: list[Point], z: float = 0.01) -> list[tuple[float, float, float]]:
        return [(*end, z) for edge in edges(points) for end in edge]

    lines = {"outline": [end for points in (room.floor, *room.holes) for end in ring(points)], "door": [], "window": []}
    for o in room.openings:
        frame = [(*o.a, o.bottom), (*o.b, o.bottom), (*o.b, o.top), (*o.a, o.top)]
        lines[o.kind] += [end for n in range(1 if "open" in o.extra else 4) for end in (frame[n], frame[(n + 1) % 4])]
    own = [piece for piece in room.objects if piece.asset is None]
    lines["obstacle"] = [end for piece in own for end in ring(piece.outline or piece.corners(), piece.top)]
    lines["keep_clear"] = [end for area in room.keep_clear or [] for end in ring(area)]
    lines["low_ceiling"] = [end for zone in room.ceiling_zones or [] for end in ring(zone.polygon, zone.height)]
    return lines
