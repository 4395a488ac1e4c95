"""The rooms of the scene, with the user's objects and the placed pieces in them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import bpy
import numpy as np
from bpy.types import Context, Object
from mathutils import Matrix, Vector

from ...domain.errors import ClipLayoutError, RoomRefused
from ...domain.room import Piece, Room
from ...domain.schema import room_from_json
from ...domain.sills import is_on_a_sill
from ...domain.survey import Focus, Triangles
from ...process.client import Job, paced
from ...process.headless import scratch_folder
from ..backend import ask, headless_blender
from ..build.pieces import is_replaced, measure, to_world
from ..keep.hierarchy import all_children, middle_of, world_matrix
from ..keep.ownership import Audit, first_places
from ..meshes import transformed
from ..properties import KIND, LOCKED, ROOM_TYPE
from .copies import store_material
from .homes import scheme_among
from .surveying import READING, check_outline, in_world, survey

T = TypeVar("T")
REACH = 3.0  # no piece whose middle is further from a room reaches into it


@dataclass(frozen=True)
class Target:
    """Which room is meant."""

    floor: Object | None  # or anything in or around the room
    spots: Sequence[Sequence[float]] = ()  # of its rooms, the one that holds the first of these that any holds
    faces: Triangles = field(default_factory=list)  # just these faces of it, in its own space
    exact: bool = False  # the room at the first spot, whatever floor it has
    instead: "Target | None" = None  # if no room is there
    piece: Object | None = None  # that the user has pointed to it by


@dataclass
class Found:
    room: Room  # ids are the names of objects
    floor: Object
    spot: Sequence[float]  # in the world
    walled: bool
    notes: list[str]
    target: Target | None = None  # if only that leads to it, as with a plane laid on a larger floor
    roots: dict[str, Object] = field(default_factory=dict)  # the placed pieces that stand in it
    free: list[int] = field(default_factory=list)  # the objects that an action may change
    evident_type: str | None = None  # by its name, or by the user's objects in it
    dwelling: int = 0  # the same for the rooms of one home
    homeless: set[str] = field(default_factory=set)  # the scene's placed pieces that stand in no room
    floor_at: Matrix | None = None  # when it was read

    @property
    def free_ids(self) -> set[str | None]:
        return {self.room.objects[n].id for n in self.free}

    @property
    def bare(self) -> Room:
        """Without the free pieces."""
        return replace(self.room, objects=[p for n, p in enumerate(self.room.objects) if n not in self.free])


def read_room(context: Context, target: Target, purpose: str = "recognise") -> Job[Found]:
    """The purpose is to "recognise" the user's objects with CLIP, or empty."""
    try:
        (found,), notes = yield from _read(context, target, False, purpose)
    except RoomRefused:
        if not target.instead:
            raise
        (found,), notes = yield from _read(context, target.instead, False, purpose)
    return replace(found, notes=notes)


def read_rooms(
    context: Context, target: Target | None = None, purpose: str = "recognise"
) -> Job[tuple[list[Found], list[str]]]:
    """All of the scene, or all that a target holds, each with its guessed type. Then notes for the user."""
    return _read(context, target, True, purpose)


def glance_at_rooms(context: Context, only: Callable[[list[Found]], list[Found]]) -> Job[list[Found]]:
    """Quickly, for what changes nothing: `only` picks among the rooms without their pieces, and no piece is free."""
    return (yield from _read(context, None, True, "", only))[0]


def _read(
    context: Context,
    target: Target | None,
    every: bool,
    purpose: str,
    only: Callable[[list[Found]], list[Found]] | None = None,
) -> Job[tuple[list[Found], list[str]]]:
    floor, scene = target and target.floor, context.scene
    if floor and not (target and target.exact):
        check_outline(floor)
    focus = Focus(name=floor.name, faces=in_world(target.faces, floor)) if target and floor else None
    request: dict[str, Any] = {"focus": focus, "every": every, "purpose": purpose, "blender": headless_blender()}
    request |= {
        "spots": [list(spot) for spot in target.spots] if target else [],
        "exact": bool(target and target.exact),
    }
    places = yield from _each(world_matrix, [obj for obj in scene.objects if KIND not in obj])
    request["survey"] = yield from survey(context, [floor] if floor else [])
    middles = yield from _each(_middle, placed_pieces(context))
    request["pieces"] = list(middles.values())
    reply = yield from ask("Finding the room", "find_rooms", **request, materials={})
    if "materials" in reply:
        files = dict.fromkeys(reply["materials"], "")
        wanted = [material for material in bpy.data.materials if material.name_full in files]
        yield from paced(
            "Looking at your objects",
            (files.update({m.name_full: store_material(m, scratch_folder())}) for m in wanted),
        )
        reply = yield from ask("Finding the room", "find_rooms", **request, materials=files)
    bare = []
    homeless = {name for name, housed in zip(middles, reply["housed"], strict=True) if not housed}
    for entry in reply["rooms"]:
        room = replace(room_from_json(entry.pop("room")), walkway=round(scene.clip_layout.walkway, 3))
        name, zone = entry.pop("floor"), entry.pop("zone")
        if name not in scene.objects:
            raise ClipLayoutError(f"Stopped, because {name} was removed or renamed")
        found = Found(room, scene.objects[name], **entry, notes=[], target=target if zone else None, homeless=homeless)
        found.floor_at = places.get(name)
        bare.append(found)
    pieces = _Pieces(context, None if only else Audit())
    rooms = yield from pieces.fill(only(bare) if only else bare)
    return rooms, reply["notes"]


def _each(function: Callable[[Object], T], objects: list[Object]) -> Job[dict[str, T]]:
    """By their names."""
    found: dict[str, T] = {}
    yield from paced(READING, (found.update({obj.name: function(obj)}) for obj in objects))
    return found


def _middle(root: Object) -> list[float]:
    return middle_of([root])


def placed_pieces(context: Context) -> list[Object]:
    return [obj for obj in context.view_layer.objects if obj and KIND in obj and not is_replaced(obj)]


class _Pieces:
    """The placed pieces as they are now: the user may have moved some while the rooms were found."""

    def __init__(self, context: Context, audit: Audit | None) -> None:
        self._roots, self._audit = placed_pieces(context), audit
        self._children = audit.children if audit else all_children()

    def fill(self, rooms: list[Found]) -> Job[list[Found]]:
        middles = np.reshape([*(yield from _each(_middle, self._roots)).values()], (-1, 3))
        filled: list[Found] = []
        yield from paced(
            "Reading the furniture", (step for room in rooms for step in self._fill(room, middles, filled))
        )
        return filled

    def _fill(self, found: Found, middles: np.ndarray, filled: list[Found]) -> Iterator[None]:
        """A step for each piece. The room is then added to `filled`."""
        room = found.room
        to_room, objects, free = to_world(room).inverted(), list(room.objects), []
        points, low, high = transformed(middles, to_room), np.min(room.floor, axis=0), np.max(room.floor, axis=0)
        near = (points > (*low - REACH, -REACH)) & (points < (*high + REACH, room.ceiling_height + REACH))
        for root in (self._roots[n] for n in np.flatnonzero(near.all(axis=1))):
            yield
            piece = replace(measure(root, room, self._children), locked=bool(root.get(LOCKED)) or None)
            if not -0.1 < piece.center[2] < room.ceiling_height:
                continue
            if room.holds(piece.center) or is_on_a_sill(room.openings, piece.center):
                found.roots[root.name] = root
                if self._audit and not self._audit.claim(root):
                    free.append(len(objects))
                objects.append(piece)
            elif any(map(room.holds, piece.corners())):
                objects.append(piece)
        # A piece that was brought from another room tells the type only if nothing else does.
        roots = list(found.roots.values())
        natives = [root for root in roots if any(is_inside(to_room @ place, room) for place in first_places(root))]
        scheme = scheme_among(found.roots, found.spot, found.floor)
        room = replace(room, objects=objects, room_type=_placed_as(natives) or room.room_type, scheme=scheme)
        evident_type = found.evident_type or _placed_as(roots)
        filled.append(replace(found, room=room, evident_type=evident_type, free=_not_carrying(objects, free)))
        yield


def is_inside(point: Vector, room: Room) -> bool:
    return (room.holds(point.xy) or is_on_a_sill(room.openings, point)) and -0.1 < point.z < room.ceiling_height


def _placed_as(roots: list[Object]) -> str | None:
    types = [root[ROOM_TYPE] for root in roots if root.get(ROOM_TYPE)]
    return max(types, key=types.count, default=None)


def _not_carrying(objects: list[Piece], free: list[int]) -> list[int]:
    """What is the user's must not be left in the air, nor what carries that."""
    kept = [piece for n, piece in enumerate(objects) if n not in free]
    for piece in kept:
        hosts = [n for n in free if piece.rests_on(objects[n])]
        kept += [objects[n] for n in hosts]
        free = [n for n in free if n not in hosts]
    return free
