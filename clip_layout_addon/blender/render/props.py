"""What a picture takes from the user's scene, saved for the Blender that renders it."""

from collections.abc import Callable, Sequence
from collections.abc import Collection as Several
from itertools import compress
from pathlib import Path
from typing import Any

import numpy as np
from bpy.types import Context, Object
from mathutils import Vector

from ...domain.room import Opening, Piece, Room
from ...domain.schema import room_to_json
from ...process.client import Job, paced
from ..build.materials import has_finish
from ..build.pieces import to_world
from ..keep.hierarchy import piece_root, world_matrix
from ..meshes import transformed
from ..properties import SPOT
from ..read.reading import Found, glance_at_rooms, placed_pieces
from ..read.roles import role_of
from ..read.unseen import rendered
from ..scene_copy import write_copy

# Metres from a room. What is further from one that has walls is not seen through its windows.
NEIGHBOURS, IN_SIGHT, ON_THE_FLOOR = 3.0, 40.0, 0.05
INDOORS = 8.0  # the floors and linings that we have built for rooms further off are behind their walls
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


def bare_rooms(context: Context) -> Job[list[Found]]:
    """All of the scene's, with the user's own objects. Reading the placed pieces too takes much longer."""
    bare: list[Found] = []

    def pick_none(rooms: list[Found]) -> list[Found]:
        bare.extend(rooms)
        return []

    yield from glance_at_rooms(context, pick_none)
    return bare


def rooms_beside(context: Context, rooms: Sequence[Found]) -> Job[list[Found]]:
    """The others that are near enough to be neighbours."""
    within = _reach_of(rooms)

    def pick(every: list[Found]) -> list[Found]:
        near = [other for other in every if within(_corners(other.room), NEIGHBOURS)]
        return _other_than(rooms, near)

    return (yield from glance_at_rooms(context, pick)) if rooms[0].walled else []


def rooms_in_sight(context: Context, found: Found) -> Job[list[Found]]:
    """Those that the room's doors lead to, and those that are open to these."""

    def pick(rooms: list[Found]) -> list[Found]:
        others = _other_than([found], rooms)
        sides = [(found.room, opening) for opening in found.room.openings]
        near = [other.room for other in others if any(leads_to(*side, other.room) for side in sides)]
        sides += [(room, opening) for room in near for opening in room.openings if "open" in opening.extra]
        return [other for other in others if any(leads_to(*side, other.room) for side in sides)]

    return (yield from glance_at_rooms(context, pick)) if found.walled else []


def _other_than(own: Sequence[Found], rooms: list[Found]) -> list[Found]:
    return [other for other in rooms if not any(holds(other, one.spot) or holds(one, other.spot) for one in own)]


def leads_to(room: Room, opening: Opening, other: Room) -> bool:
    to_other, (ax, ay), (bx, by) = to_world(other).inverted() @ to_world(room), opening.a, opening.b
    x, y, z = to_other @ Vector(((ax + bx) / 2, (ay + by) / 2, (opening.bottom + opening.top) / 2))
    across = to_other.to_3x3() @ Vector((by - ay, ax - bx, 0)).normalized()
    ends = ((x + far * across.x, y + far * across.y) for depth in THROUGH_A_WALL for far in (depth, -depth))
    return 0 < z < other.ceiling_height and any(map(other.holds, ends))


def holds(found: Found, spot: Sequence[float]) -> bool:
    x, y, z = transformed(np.array(spot), to_world(found.room).inverted())
    return found.room.holds((x, y)) and 0 < z < found.room.ceiling_height


def write_props(
    context: Context, rooms: Sequence[Found], others: Sequence[Found], path: Path, without: Several[str] = ()
) -> Job[dict[str, Any]]:
    """For pictures of `rooms`, and of those `others` that are next to them. `without` names pieces to leave out."""
    within = _reach_of(rooms)
    neighbours = [found for found in others if found.walled and within(_corners(found.room), NEIGHBOURS)]
    wanted = rooms[0].homeless | {piece.id for found in [*rooms, *neighbours] for piece in found.room.objects}
    left_out = {*without, *({root.name for root in placed_pieces(context)} - wanted)}
    reach = IN_SIGHT if any(found.walled for found in rooms) else ON_THE_FLOOR

    def is_needed(obj: Object) -> bool:
        if (root := piece_root(obj) or obj).name in left_out:
            return False
        return (
            root.name in rooms[0].roots
            or _may_reach_far(obj)
            or within(_box(obj), min(reach, INDOORS) if SPOT in obj else reach)
        )

    shown = yield from _those(is_needed, (yield from seen_objects(context)))
    return (yield from write_copy(path, shown)) | {"neighbours": [entry_of(found) for found in neighbours]}


def _those(is_wanted: Callable[[Object], bool], objects: Sequence[Object]) -> Job[list[Object]]:
    verdicts: list[bool] = []
    yield from paced("Reading the scene", map(verdicts.append, map(is_wanted, objects)))
    return list(compress(objects, verdicts))


def seen_objects(context: Context, with_lights: bool = False) -> Job[list[Object]]:
    """What renders, but for what only stands for a volume or a hole. The user's cameras go with their lights."""
    objects = rendered(context.view_layer)
    cutters = {modifier.object for obj in objects for modifier in obj.modifiers if modifier.type == "BOOLEAN"}

    def is_seen(obj: Object) -> bool:
        if piece_root(obj):
            return True
        if obj.type in ("LIGHT", "CAMERA"):
            return with_lights
        role, marked = role_of(obj)
        is_cutter = obj in cutters and (obj.display_type in ("WIRE", "BOUNDS") or not obj.visible_get())
        is_helper = role in NEVER_SHOWN or (role == "ignore" and not marked)
        return not (is_cutter or is_helper)

    return _those(is_seen, sorted(objects, key=lambda obj: obj.name_full))


def _reach_of(rooms: Sequence[Found]) -> Callable[[np.ndarray, float], bool]:
    """A test of whether the box of some points comes within so many metres of that of the rooms."""
    corners = np.concatenate([_corners(found.room) for found in rooms])
    low, high, units = corners.min(axis=0), corners.max(axis=0), to_world(rooms[0].room).median_scale

    def within(points: np.ndarray, metres: float) -> bool:
        margin = metres * units
        return bool((points.max(axis=0) > low - margin).all() and (points.min(axis=0) < high + margin).all())

    return within


def _corners(room: Room) -> np.ndarray:
    return transformed(np.array([(x, y, z) for x, y in room.floor for z in (0, room.ceiling_height)]), to_world(room))


def _box(obj: Object) -> np.ndarray:
    return transformed(np.array(obj.bound_box), world_matrix(obj))


def _may_reach_far(obj: Object) -> bool:
    """Its box does not tell."""
    return obj.is_instancer or any(modifier.type == "NODES" for modifier in obj.modifiers)
