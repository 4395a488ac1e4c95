"""What a picture takes from the user's scene, saved for the Blender that renders it."""

import math
from collections.abc import Collection as Several
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from bpy.types import Context, Object
from mathutils import Vector

from ...domain.room import Opening, Piece, Room
from ...domain.schema import room_to_json
from ...process.client import Job
from ..build.materials import has_finish
from ..build.pieces import to_world
from ..colours import write_blocks
from ..keep.hierarchy import piece_root, world_matrix
from ..meshes import transformed
from ..read.reading import Found, glance_at_rooms, placed_pieces, read_rooms
from ..read.roles import role_of
from ..read.unseen import rendered

# Metres from a room. What is further from one that has walls is not seen through its windows.
NEIGHBOURS, IN_SIGHT, ON_THE_FLOOR = 3.0, 40.0, 0.05
THROUGH_A_WALL = (0.2, 0.45, 0.7)  # metres from an opening, at one of which the room beyond it lies
NEVER_SHOWN = ("space", "cutter", "keep_clear")


def names_of(piece: Piece) -> list[str]:
    """The objects of the scene that a piece was read from."""
    return piece.extra.get("objects", [piece.id])


def entry_of(found: Found, room: Room | None = None) -> dict[str, Any]:
    """A room of a request. `room` is another layout of it, whose new pieces are built for the picture alone."""
    known, room = {piece.id for piece in found.room.objects}, room or found.room
    return {
        "room": room_to_json(room),
        "new": [n for n, piece in enumerate(room.objects) if piece.id not in known],
        "walled": found.walled,
        "floor": "finished" if has_finish(found.floor) or found.floor.instance_collection else "bare",
    }


def rooms_around(context: Context, found: Found) -> Job[list[Found]]:
    """The scene's other rooms."""
    if not found.walled:
        return []
    rooms, _ = yield from read_rooms(context, purpose="")
    return [other for other in rooms if not holds(other, found.spot) and not holds(found, other.spot)]


def rooms_in_sight(context: Context, found: Found) -> Job[list[Found]]:
    """Those that the room's doors lead to, and those that are open to these."""

    def pick(rooms: list[Found]) -> list[Found]:
        others = [other for other in rooms if not holds(other, found.spot) and not holds(found, other.spot)]
        near = [other for other in others if any(leads_to(found.room, o, other.room) for o in found.room.openings)]
        sides = [(each.room, opening) for each in near for opening in each.room.openings if "open" in opening.extra]
        return [other for other in others if other in near or any(leads_to(*side, other.room) for side in sides)]

    return (yield from glance_at_rooms(context, pick)) if found.walled else []


def leads_to(room: Room, opening: Opening, other: Room) -> bool:
    middle = np.array([*np.add(opening.a, opening.b) / 2, (opening.bottom + opening.top) / 2])
    x, y, z = transformed(middle, to_world(other).inverted() @ to_world(room))
    (ax, ay), (bx, by), width = opening.a, opening.b, math.dist(opening.a, opening.b)
    across = (to_world(other).inverted() @ to_world(room)).to_3x3() @ Vector((by - ay, ax - bx, 0)) / max(width, 1e-6)
    ends = ((x + far * across.x, y + far * across.y) for depth in THROUGH_A_WALL for far in (depth, -depth))
    return 0 < z < other.ceiling_height and any(map(other.holds, ends))


def holds(found: Found, spot: Sequence[float]) -> bool:
    x, y, z = transformed(np.array(spot), to_world(found.room).inverted())
    return found.room.holds((x, y)) and 0 < z < found.room.ceiling_height


def write_props(
    context: Context, rooms: Sequence[Found], others: Sequence[Found], path: Path, without: Several[str] = ()
) -> dict[str, Any]:
    """For pictures of `rooms`, and of those `others` that are next to them. `without` names pieces to leave out."""
    corners = np.concatenate([_corners(found.room) for found in rooms])
    low, high, units = corners.min(axis=0), corners.max(axis=0), to_world(rooms[0].room).median_scale

    def within(points: np.ndarray, metres: float) -> bool:
        return bool(
            (points.max(axis=0) > low - metres * units).all() & (points.min(axis=0) < high + metres * units).all()
        )

    neighbours = [found for found in others if found.walled and within(_corners(found.room), NEIGHBOURS)]
    wanted = rooms[0].homeless | {piece.id for found in [*rooms, *neighbours] for piece in found.room.objects}
    left_out = {*without, *({root.name for root in placed_pieces(context)} - wanted)}
    reach = IN_SIGHT if any(found.walled for found in rooms) else ON_THE_FLOOR
    shown = [
        obj
        for obj in sorted(seen_objects(context), key=lambda obj: obj.name_full)
        if (piece_root(obj) or obj).name not in left_out
        and (piece_root(obj) in rooms[0].roots.values() or _may_reach_far(obj) or within(_box(obj), reach))
    ]
    # In a collection, as a linked object cannot be appended by its name.
    collection = bpy.data.collections.new("CLIP Layout Props")
    try:
        for obj in shown:
            collection.objects.link(obj)
        write_blocks(path, [collection])
        props = {"path": str(path), "collection": collection.name, "frame": context.scene.frame_current}
    finally:
        bpy.data.collections.remove(collection)
    return props | {"neighbours": [entry_of(found) for found in neighbours]}


def seen_objects(context: Context) -> list[Object]:
    """What renders, but for the user's cameras and lights, and for what only stands for a volume or a hole."""
    objects = rendered(context.view_layer)
    cutters = {modifier.object for obj in objects for modifier in obj.modifiers if modifier.type == "BOOLEAN"}

    def is_seen(obj: Object) -> bool:
        if piece_root(obj):
            return True
        role, marked = role_of(obj)
        is_cutter = obj in cutters and (obj.display_type in ("WIRE", "BOUNDS") or not obj.visible_get())
        is_helper = obj.type in ("LIGHT", "CAMERA") or role in NEVER_SHOWN or (role == "ignore" and not marked)
        return not (is_cutter or is_helper)

    return [obj for obj in objects if is_seen(obj)]


def _corners(room: Room) -> np.ndarray:
    return transformed(np.array([(x, y, z) for x, y in room.floor for z in (0, room.ceiling_height)]), to_world(room))


def _box(obj: Object) -> np.ndarray:
    return transformed(np.array(obj.bound_box), world_matrix(obj))


def _may_reach_far(obj: Object) -> bool:
    """Its box does not tell."""
    return obj.is_instancer or any(modifier.type == "NODES" for modifier in obj.modifiers)
