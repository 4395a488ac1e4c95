"""Which room the user means, from the selection, the list of rooms and the 3D cursor."""

import bpy
import numpy as np
from bpy.types import Context, Object

from ...domain.errors import ClipLayoutError
from ..keep.hierarchy import middle_of, piece_root
from ..keep.ownership import place_on_floor
from ..properties import FLOOR
from . import roomlist
from .reading import Target, placed_pieces
from .roles import role_of
from .surveying import SURFACE_TYPES, in_world, selected_faces

MOST_PICKED_FROM = 200_000  # faces


def named_floors(objects: list[Object]) -> list[Object]:
    return [obj for obj in objects if obj.type in SURFACE_TYPES and not piece_root(obj) and role_of(obj)[0] == "floor"]


def selected_pieces(context: Context) -> list[Object]:
    return list(dict.fromkeys(filter(None, map(piece_root, context.view_layer.objects.selected))))


def around(root: Object) -> Target:
    """The room that a placed piece stands in, or else the one that its floor has now."""
    floor, spot = root.get(FLOOR), middle_of([root])
    if drawn := roomlist.drawn_at(floor, spot):
        return drawn
    there = isinstance(floor, Object) and floor.name in bpy.context.view_layer.objects
    if not there:
        return Target(None, [spot], exact=True, piece=root)
    return Target(floor, [spot], exact=True, instead=Target(floor, [place_on_floor(root)]), piece=root)


def chosen_target(context: Context, name: str = "", or_furnished: bool = False) -> Target:
    """With `or_furnished` and nothing selected, it is the only room that has furniture."""
    if editing := context.mode == "EDIT_MESH":
        bpy.ops.object.mode_set(mode="OBJECT")  # objects made in Edit Mode could not be undone
    if name:
        return roomlist.target_named(name)
    if editing and not piece_root(floor := context.object):
        return Target(floor, faces=selected_faces(floor))
    layer = context.view_layer
    selected = sorted(layer.objects.selected, key=lambda obj: obj != layer.objects.active)
    if (listed := roomlist.active_entry()) and not set(selected) - {listed.floor}:
        return roomlist.target_of(listed)
    for obj in named_floors(selected) + selected:
        if root := piece_root(obj):
            return around(root)
        if surface := obj if obj.type in SURFACE_TYPES or obj.instance_collection else _floor_under(obj):
            return Target(surface, _hints(context, surface))
    roots = placed_pieces(context) if or_furnished else []
    one_floor, homes = len({root.get(FLOOR) for root in roots}) == 1, {root.users_collection for root in roots}
    if one_floor and (len(homes) == 1 or len(roomlist.entries()) < 2):
        return around(roots[0])
    if roomlist.entries():
        raise ClipLayoutError("No floor is selected. Pick a room in the list, or select its floor or one of its pieces")
    raise ClipLayoutError("No floor is selected. Select the mesh that is the room's floor")


def _floor_under(obj: Object) -> Object | None:
    """An importer's root stands for the floor among its children, or else for the largest of them."""
    surfaces = [child for child in obj.children_recursive if child.type in SURFACE_TYPES]
    return max(named_floors(surfaces) or surfaces, key=lambda child: child.dimensions.length, default=None)


def _hints(context: Context, obj: Object) -> list[list[float]]:
    cursor = context.scene.cursor.location
    spots = [list(cursor)] if cursor.length else []
    if obj.type == "MESH" and len(obj.data.polygons) < MOST_PICKED_FROM and (faces := selected_faces(obj)):
        spots.append(np.mean(in_world(faces[:1], obj), axis=(0, 1)).tolist())
    return spots
