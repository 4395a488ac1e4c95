"""Import Plan: a drawing becomes a building, with its rooms listed."""

import re
import zlib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from bpy.types import Collection, Context, Object
from mathutils import Matrix, Vector

from ..domain.drawing import NO_ROOM, check_drawing
from ..domain.errors import ClipLayoutError
from ..process.client import Job, paced
from .actions import counted
from .backend import ask
from .build.pieces import to_world
from .build.refinishing import is_untouched
from .build.storey import build_storey
from .exporting import own_objects
from .keep.fingerprints import Fingerprints, digest
from .keep.hierarchy import world_matrix
from .meshes import column
from .properties import DRAWN, RECORD, REPLACED
from .read import roomlist
from .read.reading import Found, is_inside, read_rooms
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
        raise ClipLayoutError(f"{NO_ROOM.format(path.name)}. Set them under Correct Rooms, and press Import Again")
    units = 1 / (float(scene.clip_layout.unit) or metres_per_unit(scene))
    others = [obj for obj in scene.objects if DRAWN in obj and obj not in earlier]
    shift = max((corner.x + (APART - storey["left"]) * units for corner in corners_of(others)), default=0.0)
    collection, spots, edited = bpy.data.collections.new(path.stem), list[list[float]](), list[Object]()
    try:
        built = build_storey(storey, Matrix.Translation((shift, 0, 0)) @ Matrix.Scale(units, 4), collection)
        yield from paced("Building the rooms", map(spots.append, built))
        yield from paced("Building the rooms", map(_sign, collection.objects[:]))
        yield from paced("Looking for your changes", _find_edits(earlier, edited))
    except BaseException:
        bpy.data.batch_remove([*collection.objects, collection])
        raise
    _take_the_place(context, collection, earlier, edited)
    rooms = yield from _list_rooms(context, storey["rooms"], spots)
    notes = list(reply["notes"])
    if others:
        notes.append("It stands beside the earlier drawing")
    if edited:
        names = ", ".join(obj.name for obj in edited)
        notes.append(f"What you had changed is kept, disabled in viewports and renders: {names}")
    if in_the_way := sorted(own_objects(rooms)):
        notes.append(f"Furniture will keep clear of what stands in its rooms: {', '.join(in_the_way)}")
    return [*notes, f"Built {counted(len(spots), 'room')} from {path.name}"]


def corners_of(objects: Iterable[Object]) -> list[Vector]:
    """Of their bounding boxes, in the world."""
    matrices = {obj: world_matrix(obj) for obj in objects}
    return [matrix @ Vector(corner) for obj, matrix in matrices.items() for corner in obj.bound_box]


def _digest(obj: Object) -> str:
    """Without its materials, which follow the room's scheme."""
    pose = [round(value, 4) for row in obj.matrix_basis for value in row]
    extras = [bool(each) for each in (obj.parent, obj.modifiers, obj.constraints, obj.animation_data)]
    arrays = [column(obj.data.vertices, "co", width=3), column(obj.data.polygons, "material_index", np.int32)]
    arrays += [column(layer.uv, "vector", width=2) for layer in obj.data.uv_layers]
    return digest([pose, extras, [zlib.crc32(array.data) for array in arrays]])


def _sign(obj: Object) -> None:
    obj[DRAWN] = _digest(obj)
    if new := [material for material in obj.data.materials if material and RECORD not in material]:
        fingerprints = Fingerprints()
        fingerprints.record_new(fingerprints.with_data(new))


def _find_edits(objects: list[Object], edited: list[Object]) -> Iterator[None]:
    """A step for each object. One that the user has changed or parented something to joins `edited`."""
    fingerprints, parents = Fingerprints(), {obj.parent for obj in bpy.data.objects}
    for obj in objects:
        has_our_materials = all(is_untouched(slot.material, fingerprints) for slot in obj.material_slots)
        if obj in parents or obj.type != "MESH" or obj[DRAWN] != _digest(obj) or not has_our_materials:
            edited.append(obj)
        yield


def _take_the_place(context: Context, collection: Collection, earlier: list[Object], edited: list[Object]) -> None:
    """The new building enters the scene. Of the `earlier` one, the `edited` objects are hidden and the rest go."""
    last = context.scene.clip_layout_drawing
    for obj in edited:
        obj.hide_viewport = obj.hide_render = obj[REPLACED] = True
        obj.name = f"{obj.name} (edited)"
        del obj[DRAWN]
    bpy.data.batch_remove([obj for obj in earlier if obj not in edited])
    if earlier and not last.building.objects and not last.building.children:
        bpy.data.collections.remove(last.building)
    for obj in collection.objects:
        obj.name = re.sub(r"\.\d{3}$", "", obj.name)  # the earlier one has had its name
    context.scene.collection.children.link(collection)
    last.building = collection
    context.view_layer.update()


def _list_rooms(context: Context, drawn: list[dict[str, Any]], spots: list[list[float]]) -> Job[list[Found]]:
    """Lists all rooms, and returns the drawing's. They get its names, and its types, as fixtures are not built."""
    rooms, _ = yield from read_rooms(context, purpose="")
    roomlist.remember_all(rooms)
    built = []

    def name(found: Found) -> None:
        to_room = to_world(found.room).inverted()
        own = (room for room, spot in zip(drawn, spots, strict=True) if is_inside(to_room @ Vector(spot), found.room))
        if (room := next(own, None)) and (entry := roomlist.entry_of(found)):
            built.append(found)
            entry.room_type, entry.chosen = room["room_type"], True
            if found.floor.name not in roomlist.entries():
                entry.name = found.floor.name

    yield from paced("Naming the rooms", map(name, rooms))
    return built
