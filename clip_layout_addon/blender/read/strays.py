"""Untouched pieces that were left behind when their floor was moved, made smaller or deleted."""

from dataclasses import replace

import bpy
import numpy as np
from bpy.types import Object
from mathutils import Vector

from ...domain.room import Room
from ..build.pieces import measure, to_world
from ..keep.hierarchy import middle_of, piece_root, stands_on
from ..keep.ownership import Audit, place_on_floor
from ..properties import FLOOR, TITLE
from . import roomlist
from .reading import Found, is_inside, placed_pieces
from .surveying import SURFACE_TYPES

NEAR = 1.5  # of a piece's size: nothing whose middle is further off stands on it


def with_strays(rooms: list[Found]) -> list[Found]:
    """Each stray joins the free pieces of one room."""
    audit, rooms = Audit(), list(rooms)
    housed = {name for found in rooms for name in found.roots}
    waiting = [root for root in placed_pieces(bpy.context) if root.name not in housed]
    for belongs in (_was_placed_in, _is_of_its_floor):
        for n, found in enumerate(rooms):
            strays = [root for root in waiting if belongs(root, found, audit)]
            waiting = [root for root in waiting if root not in strays]
            rooms[n] = _joined(found, strays, audit)
    return rooms


def apart(roots: list[Object]) -> Found:
    """Pieces that have no room, in a form that `Change` takes."""
    nowhere = Found(Room([]), None, spot=(), walled=False, notes=[])
    return replace(_joined(nowhere, roots, Audit()), roots={root.name: root for root in roots})


def kin_of(root: Object) -> list[Object]:
    """The pieces that were placed with this one."""
    audit = Audit()
    homes = _homes([root], audit)
    return [other for other in placed_pieces(bpy.context) if other == root or homes & _homes([other], audit)]


def _homes(roots: list[Object], audit: Audit) -> set[bpy.types.Collection]:
    return {collection for root in roots for collection in audit.homes(root) if TITLE in collection}


def _was_placed_in(root: Object, found: Found, audit: Audit) -> bool:
    """It would stand in the room had it gone along with the floor, or it has none and the room has its fellows."""
    to_room = to_world(found.room).inverted()
    if root.get(FLOOR) == found.floor and is_inside(to_room @ Vector(place_on_floor(root)), found.room):
        return True
    return _is_homeless(root, found) and bool(_homes([root], audit) & _homes(list(found.roots.values()), audit))


def _is_of_its_floor(root: Object, found: Found, audit: Audit) -> bool:
    return root.get(FLOOR) == found.floor and _is_homeless(root, found)


def _is_homeless(root: Object, found: Found) -> bool:
    return root.name in found.homeless and not roomlist.drawn_at(root.get(FLOOR), middle_of([root]))


def _joined(found: Found, strays: list[Object], audit: Audit) -> Found:
    ours = [root for root in strays if not audit.claim(root)]
    if not ours:
        return found
    carrying = _carrying(ours, audit)
    free = [root for root in ours if root not in carrying]
    names, were_free = {root.name for root in free}, found.free_ids
    objects = [piece for piece in found.room.objects if piece.id not in names]
    objects += [measure(root, found.room, audit.children) for root in free]
    return replace(
        found,
        room=replace(found.room, objects=objects),
        roots=found.roots | {root.name: root for root in free},
        free=[n for n, piece in enumerate(objects) if piece.id in names or piece.id in were_free],
    )


def _carrying(roots: list[Object], audit: Audit) -> set[Object]:
    """Those that something of the user's stands on."""
    shapes = (obj for obj in bpy.context.view_layer.objects if obj.type in SURFACE_TYPES or obj.instance_collection)
    others = [obj for obj in shapes if not obj.hide_render and (not (root := piece_root(obj)) or audit.claim(root))]
    middles = np.reshape([middle_of([obj]) for obj in others], (-1, 3))
    found = set()
    for host in roots:
        near = np.linalg.norm(middles - middle_of([host]), axis=1) < NEAR * host.dimensions.length
        if any(stands_on(others[n], host) for n in np.flatnonzero(near)):
            found.add(host)
    return found
