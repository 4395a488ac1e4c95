"""A layout as a scene: built, given its ids, and saved in each format."""

import re
import shutil
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import bpy
import numpy as np
from bpy.types import Object
from mathutils import Vector

from ...domain.asset import Asset
from ...domain.errors import ClipLayoutError
from ...domain.room import Opening, Room
from ...process.client import finish
from ...process.pipes import Json
from ..build.changes import place_all
from ..build.pieces import to_world
from ..build.shell import Shell
from ..build.shell.completing import complete
from ..keep.hierarchy import middle_of, objects_of, piece_root
from ..keep.ownership import Audit, sign_again
from ..meshes import transformed
from ..properties import KIND
from ..read.roles import role_of
from ..read.surveying import SURFACE_TYPES
from ..render.props import names_of
from .ids import MASK_ID, Ids, give
from .interchange import scale_to_metres, separate_materials
from .sharing import make_self_contained, paths_from

BESIDE_AN_OPENING, THICKEST_FLOOR = 0.5, 1.0  # metres


def check_formats(formats: list[str]) -> None:
    if "usd" in formats and not bpy.app.build_options.usd:
        raise ClipLayoutError("This Blender was built without USD. Use one from blender.org, or --format blend,glb")


def build_scene(
    room: Room, new: list[int], assets: Mapping[str, Asset], file: str, place: Json | None, seed: int, keep_shell: bool
) -> float:
    """In a copy of the scene `file`, if there is one. A room without a `place` in it gets a floor and walls.

    Returns the scene's units in a metre.
    """
    if file:
        bpy.ops.wm.open_mainfile(filepath=file, load_ui=False)  # its file browsers and consoles hold paths
    else:
        bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
        bpy.context.scene.unit_settings.scale_length = 1 / to_world(room).median_scale
    scene, ids, audit = bpy.context.scene, Ids(room), Audit()
    ours = [obj for obj in scene.objects if KIND in obj and not audit.claim(obj)]
    for obj in scene.objects:  # the scene may be the output of an earlier job
        if MASK_ID in obj and not obj.library and obj.pop(MASK_ID) == obj.pass_index:
            obj.pass_index = 0
    if place:
        floor, shell = scene.objects[place["floor"]], Shell(ids.room, seed)
        _give_own(ids, floor, new)
        if keep_shell and not place["walled"]:
            complete(scene, shell, floor, framed=not room.openings)
    else:
        shell = Shell(replace(room, openings=ids.room.openings) if keep_shell else room, seed)
        floor = shell.add_floor(scene.collection)
        shell.add_walls(scene.collection)
        if keep_shell:
            shell.add_ceiling(scene.collection)
    ids.give_shell(shell)
    roots = finish(place_all(floor, room, [room.objects[n] for n in new], assets))
    for n, root in zip(new, roots, strict=True):
        give(objects_of(root), ids.of_piece(n))
    make_self_contained()
    sign_again([*ours, *roots])  # ids and packed textures are no edits of the user's
    return to_world(room).median_scale


def _give_own(ids: Ids, floor: Object, new: list[int]) -> None:
    """The user's own walls and doors get the ids that they have in the masks."""
    objects = bpy.context.scene.objects
    for obj in objects:
        if (obj.type in SURFACE_TYPES or obj.instance_collection) and (part := _part(obj, ids.room)):
            give([obj], ids.of_part(part))
    corners = transformed(np.array(floor.bound_box), to_world(ids.room).inverted() @ floor.matrix_world)
    if np.ptp(corners[:, 2]) < THICKEST_FLOOR:  # and not a whole building in one mesh
        give([floor], ids.of_part("floor"))
    for n, piece in enumerate(ids.pieces):
        for name in names_of(piece) if n not in new else ():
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


def save_all(paths: Mapping[str, Path], units_per_metre: float) -> list[str]:
    """By format. Returns notes. The .blend comes first, as it is to have nothing of what the others need."""
    notes = _save_blend(paths["blend"]) if "blend" in paths else []
    if paths.keys() & {"glb", "usd"}:
        scale_to_metres(units_per_metre)
    if "glb" in paths:
        bpy.ops.export_scene.gltf(filepath=str(paths["glb"]), export_extras=True, export_apply=True)
    if "usd" in paths:
        _save_usdz(paths["usd"])
    return notes


def _save_blend(path: Path) -> list[str]:
    bpy.context.preferences.filepaths.save_version = 0  # no .blend1 beside a second try
    with paths_from(path.parent) as lost:
        bpy.ops.wm.save_as_mainfile(filepath=str(path), copy=True, compress=True, relative_remap=False)
    return [f"{name} cannot be packed, so the .blend looks for it in its own folder" for name in lost]


def _save_usdz(path: Path) -> None:
    check_formats(["usd"])
    separate_materials()
    archive = Path(bpy.app.tempdir, "scene.usdz")  # its layer is named after it, and `path` is not the last name
    try:
        bpy.ops.wm.usd_export(filepath=str(archive), export_custom_properties=True)
        shutil.move(archive, path)
    finally:
        archive.unlink(missing_ok=True)
