"""A layout as a scene: built, given its ids, and saved in each format."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

import bpy
import numpy as np
from bpy.types import Object
from mathutils import Vector

from ...domain.asset import Asset
from ...domain.room import Opening, Room
from ...domain.schema import room_from_json
from ...library.starter import DESIGNS
from ...process.client import finish
from ...process.pipes import Json
from ..build.changes import place_all
from ..build.pieces import place, to_world
from ..build.shell import Shell
from ..build.shell.completing import complete
from ..build.stock import Stock
from ..interchange import write_all
from ..interchange.options import ExportOptions
from ..keep.hierarchy import middle_of, objects_of, piece_root
from ..keep.ownership import Audit, sign_again
from ..meshes import transformed
from ..properties import KIND
from ..read.roles import role_of
from ..read.surveying import SURFACE_TYPES
from ..render.props import names_of
from .ids import MASK_ID, Ids, RoomIds, give
from .sharing import make_self_contained, paths_from

BESIDE_AN_OPENING, THICKEST_FLOOR = 0.5, 1.0  # metres


def entries_of(rooms: Sequence[Json]) -> list[Json]:
    """Each has its `room`. Unless it says which of the objects are `new`, all are."""
    return [{"new": list(range(len(entry["room"].get("objects", ()))))} | entry for entry in rooms]


def own_pieces(entries: Sequence[Json]) -> list[Json]:
    """The furniture that stands in the scene already, as `ExportOptions` has it."""
    rooms = ((room_from_json(entry["room"]), entry["new"]) for entry in entries)
    standing = (piece for room, new in rooms for n, piece in enumerate(room.objects) if n not in new)
    return [{"kind": piece.kind, "objects": names_of(piece)} for piece in standing if not piece.asset]


def plain_boxes(entries: Sequence[Json], assets: Json) -> list[str]:
    named = {entry["room"]["objects"][n].get("asset") for entry in entries for n in entry["new"]}
    unknown = sorted(name for name in named if name and name not in DESIGNS and name not in assets)
    return [f"{name} is in none of the libraries, so it is a plain box" for name in unknown]


def build_scene(
    entries: Sequence[Json],
    assets: Json,
    file: str = "",
    seed: int = 0,
    keep_shell: bool = False,
    wall_ids: bool = False,
    to_keep: bool = True,
) -> float:
    """In a copy of the scene `file`, if there is one. A room that is not one of its own gets a floor and walls.

    Only in a .blend `to_keep` must the pieces be known for ours. Returns the scene's units in a metre.
    """
    ids, stocked = Ids(entries, wall_ids), {name: Asset(**fields) for name, fields in assets.items()}
    units = to_world(ids.rooms[0].room).median_scale
    if file:
        bpy.ops.wm.open_mainfile(filepath=file, load_ui=False)  # its file browsers and consoles hold paths
    else:
        bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
        bpy.context.scene.unit_settings.scale_length = 1 / units
    scene, audit, stock = bpy.context.scene, Audit(), Stock(stocked)
    ours = [obj for obj in scene.objects if to_keep and KIND in obj and not audit.claim(obj)]
    for obj in scene.objects:  # the scene may be the output of an earlier job
        if MASK_ID in obj and not obj.library and obj.pop(MASK_ID) == obj.pass_index:
            obj.pass_index = 0
    for entry, own in zip(entries, ids.rooms, strict=True):
        if "floor_object" in entry:
            _give_own(own, scene.objects[entry["floor_object"]], one_of_several=len(entries) > 1)
    for entry, own in zip(entries, ids.rooms, strict=True):
        room = room_from_json(entry["room"])
        floor = _add_shell(entry, room, own, seed, keep_shell)
        new = [room.objects[n] for n in own.new]
        if to_keep:
            roots = finish(place_all(floor, room, new, stocked))
        else:
            roots = [place(piece, room, floor, [scene.collection], stock) for piece in new]
        for n, root in zip(own.new, roots, strict=True):
            give(objects_of(root), own.of_piece(n))
        ours += roots
    make_self_contained()
    if to_keep:
        sign_again(ours)  # ids and packed textures are no edits of the user's
    return units


def _add_shell(entry: Json, room: Room, ids: RoomIds, seed: int, whole: bool) -> Object:
    """Returns the floor."""
    scene, walls = bpy.context.scene, []
    if "floor_object" in entry:
        floor, shell = scene.objects[entry["floor_object"]], Shell(ids.room, seed)
        if whole and not entry["walled"]:
            complete(scene, shell, floor, framed=not room.openings)
    else:
        shell = Shell(ids.room if whole else room, seed)
        floor = shell.add_floor(scene.collection)
        if ids.walls:
            walls = [shell.add_walls(scene.collection, [wall])[-1] for wall in shell.walls]
        else:
            shell.add_walls(scene.collection)
        if whole:
            shell.add_ceiling(scene.collection)
    for obj, part in shell.built:
        give([obj], ids.of_wall(walls.index(obj)) if obj in walls else ids.of_part(part))
    return floor


def _give_own(ids: RoomIds, floor: Object, one_of_several: bool) -> None:
    """The user's own walls and doors get the ids that they have in the masks. What rooms share is the first's."""
    objects, to_room = bpy.context.scene.objects, to_world(ids.room).inverted()
    for obj in objects:
        if (obj.type in SURFACE_TYPES or obj.instance_collection) and (part := _part(obj, ids.room)):
            middle = transformed(np.array([middle_of([obj])]), to_room)
            if MASK_ID not in obj and (not one_of_several or ids.at(middle)[0]):
                is_one_wall = part == "wall" and ids.walls
                give([obj], int(ids.on_walls(middle)[0]) if is_one_wall else ids.of_part(part))
    corners = transformed(np.array(floor.bound_box), to_room @ floor.matrix_world)
    if np.ptp(corners[:, 2]) < THICKEST_FLOOR:  # and not a whole building in one mesh
        give([floor], ids.of_part("floor"))
    for n, piece in enumerate(ids.pieces):
        for name in names_of(piece) if n not in ids.new else ():
            give(objects_of(objects[name]) if name in objects else (), ids.of_piece(n))


def _part(obj: Object, room: Room) -> str | Opening | None:
    if piece_root(obj):
        return None
    if (role := role_of(obj)[0]) in ("door", "window"):
        middle = to_world(room).inverted() @ Vector(middle_of([obj]))
        distances = [(_distance(middle, o), n) for n, o in enumerate(room.openings) if o.kind == role]
        return next((room.openings[n] for far, n in sorted(distances) if far < BESIDE_AN_OPENING), None)
    if role == "wall":
        return role
    return "ceiling" if re.match(r"ceiling(?![ _.-]?(lamp|light|fan))", obj.name, re.IGNORECASE) else None


def _distance(point: Vector, opening: Opening) -> float:
    a, b = Vector(opening.a), Vector(opening.b)
    share = min(max((point.xy - a).dot(b - a) / (b - a).length_squared, 0), 1)
    return (point - Vector((*a.lerp(b, share), min(max(point.z, opening.bottom), opening.top)))).length


def save_all(paths: Mapping[str, Path], units_per_metre: float, options: ExportOptions | None = None) -> list[str]:
    """By format. Returns notes. The .blend comes first, as it is to have nothing of what the others need."""
    notes = _save_blend(paths["blend"]) if "blend" in paths else []
    if others := {name: path for name, path in paths.items() if name != "blend"}:
        notes += write_all(others, units_per_metre, options or ExportOptions())
    return notes


def _save_blend(path: Path) -> list[str]:
    bpy.context.preferences.filepaths.save_version = 0  # no .blend1 beside a second try
    with paths_from(path.parent) as lost:
        bpy.ops.wm.save_as_mainfile(filepath=str(path), copy=True, compress=True, relative_remap=False)
    return [f"{name} cannot be packed, so the .blend looks for it in its own folder" for name in lost]
