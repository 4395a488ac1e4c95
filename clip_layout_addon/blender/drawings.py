"""Import Plan: a drawing becomes a building, with its rooms listed."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import bpy
from bpy.types import Collection, Context, Object
from mathutils import Matrix, Vector

from ..domain.drawing import NO_ROOM, check_drawing
from ..domain.errors import ClipLayoutError
from ..process.client import Job, paced
from .actions import counted
from .backend import ask
from .build.pieces import to_world
from .build.storey import build_storey
from .keep.hierarchy import world_matrix
from .properties import DRAWN
from .read import roomlist
from .read.reading import is_inside, read_rooms
from .read.surveying import metres_per_unit

APART = 3.0  # metres between the buildings of two drawings


def import_plan(
    context: Context, path: Path, layers: Mapping[str, str], unit: float | None, height: float, again: bool
) -> Job[list[str]]:
    """`again` replaces what the last import built. Otherwise the new building stands beside that."""
    check_drawing(path)
    reply = yield from ask(
        "Reading the drawing", "read_drawing", path=str(path), layers=layers, unit=unit, height=height
    )
    scene, storey = context.scene, reply["storey"]
    last = scene.clip_layout_drawing
    earlier = [obj for obj in last.building.objects if DRAWN in obj] if again and last.building else []
    last.remember(path, reply["layers"], layers, unit, height, keep_building=again)
    if not storey:
        raise ClipLayoutError(f"{NO_ROOM.format(path.name)}. Set them under Drawings, and press Import Again")
    units = 1 / (float(scene.clip_layout.unit) or metres_per_unit(scene))
    others = [obj for obj in scene.objects if DRAWN in obj and obj not in earlier]
    corners = (world_matrix(obj) @ Vector(corner) for obj in others for corner in obj.bound_box)
    shift = max((corner.x + (APART - storey["left"]) * units for corner in corners), default=0.0)
    collection, spots = bpy.data.collections.new(path.stem), list[list[float]]()
    try:
        built = build_storey(storey, Matrix.Translation((shift, 0, 0)) @ Matrix.Scale(units, 4), collection)
        yield from paced("Building the rooms", map(spots.append, built))
    except BaseException:
        bpy.data.batch_remove([*collection.objects, collection])
        raise
    _take_the_place(context, collection, earlier)
    yield from _list_rooms(context, storey["rooms"], spots)
    notes = [*reply["notes"], *(["It stands beside the earlier drawing"] if others else [])]
    return [*notes, f"Built {counted(len(spots), 'room')} in {collection.name}"]


def _take_the_place(context: Context, collection: Collection, earlier: Sequence[Object]) -> None:
    last = context.scene.clip_layout_drawing
    bpy.data.batch_remove(earlier)
    if earlier and not last.building.objects and not last.building.children:
        bpy.data.collections.remove(last.building)
    for obj in collection.objects:
        obj[DRAWN] = True
        obj.name = re.sub(r"\.\d{3}$", "", obj.name)  # the earlier one has had its name
    context.scene.collection.children.link(collection)
    last.building = collection
    context.view_layer.update()


def _list_rooms(context: Context, drawn: list[dict[str, Any]], spots: list[list[float]]) -> Job[None]:
    """By the drawing's names. Its fixtures are not built, so the types that they gave are set as well."""
    rooms, _ = yield from read_rooms(context, purpose="")
    roomlist.remember_all(rooms)
    for found in rooms:
        to_room = to_world(found.room).inverted()
        own = [room for room, spot in zip(drawn, spots, strict=True) if is_inside(to_room @ Vector(spot), found.room)]
        if own and (entry := roomlist.entry_of(found)):
            entry.room_type, entry.chosen = own[0]["room_type"], True
            if found.floor.name not in roomlist.entries():
                entry.name = found.floor.name
