"""Stages and renders previews. This runs in a Blender of its own."""

import json
import math
from pathlib import Path
from typing import Any

import bpy
from bpy.types import Object
from mathutils import Matrix

from ...library.asset import Asset
from ...scene.kinds import HUNG
from ...scene.schema import room_from_json
from ..copies import build_copy
from ..pieces import place
from ..properties import KIND
from ..shell import SLAB, Shell
from ..shell.openings import with_openings
from ..shell.walls import Wall
from ..stock import Stock
from ..studio import new_studio, render
from . import cutaway, eye_level
from .daylight import add_daylight, glaze, paint_sky

WHITE, SHOULDER = 2.5, ((0.2, 0.27), (0.42, 0.56), (0.75, 0.82), (1.4, 0.95))


def main(folder_name: str) -> None:
    """Turn request.json and objects.blend in the folder into a PNG for each shot."""
    folder = Path(folder_name)
    request = json.loads((folder / "request.json").read_text())
    for n, shot in enumerate(request["shots"]):
        render(_stage(folder, request | shot, shot["view"]), folder / f"{n}.png")


def _scene(width: int) -> bpy.types.Scene:
    import _cycles

    can_denoise = _cycles.with_openimagedenoise
    scene = new_studio("Preview", (width, round(width / cutaway.ASPECT)), samples=8 if can_denoise else 32, sky=1)
    _soften_highlights(scene.view_settings)
    cycles = scene.cycles
    cycles.use_denoising, cycles.denoising_prefilter, cycles.denoising_quality = can_denoise, "FAST", "BALANCED"
    cycles.diffuse_bounces, cycles.glossy_bounces, cycles.filter_width = 3, 2, 1.2
    cycles.use_light_tree = cycles.use_adaptive_sampling = False
    cycles.sample_clamp_indirect = 2  # the inside of a lit shade throws fireflies
    return scene


def _soften_highlights(view: bpy.types.ColorManagedViewSettings) -> None:
    """True colours, and sunlight that does not clip. AgX pales the furniture, and PBR Neutral makes it garish."""
    view.use_curve_mapping = True
    view.curve_mapping.white_level = (WHITE,) * 3
    for light, shown in SHOULDER:
        view.curve_mapping.curves[3].points.new(light / WHITE, shown)
    view.curve_mapping.update()


def _stage(folder: Path, request: dict[str, Any], view: str) -> bpy.types.Scene:
    """Every view has the whole shell and so the same light. What is cut away is only hidden."""
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    shell, scene = Shell(with_openings(room_from_json(request["room"])), request["seed"]), _scene(request["width"])
    scene.frame_current = request["frame"]
    with bpy.data.libraries.load(str(folder / "objects.blend")) as (_, wanted):
        wanted.objects = list(request["objects"])
    objects = {name: obj for name, obj in zip(request["objects"], wanted.objects, strict=True) if obj}
    for obj in objects.values():
        scene.collection.objects.link(obj)
    for copy in request["copies"]:
        scene.collection.objects.link(obj := build_copy(Path(copy["path"])))
        obj.matrix_world = Matrix(copy["matrix"])
    stock = Stock({name: Asset(**fields) for name, fields in request["assets"].items()})
    for piece in (shell.room.objects[n] for n in request["new"]):
        objects[piece.id] = place(piece, shell.room, None, [scene.collection], stock)

    lens, cut = scene.camera.data, []
    if view == "eye":
        pose, lens.angle, lens.shift_y = eye_level.eye_level_pose(shell), eye_level.FIELD_OF_VIEW, eye_level.SHIFT
    elif view == "top":
        pose, lens.angle = cutaway.top_pose(shell), cutaway.FIELD_OF_VIEW
    else:
        toward_camera = cutaway.viewpoint(shell)
        cut = [wall for wall in shell.walls if cutaway.is_cut_away(shell, wall, toward_camera)]
        pose, lens.angle = cutaway.cutaway_pose(shell, toward_camera, cut), cutaway.FIELD_OF_VIEW
    location, turn, _ = (shell.matrix @ pose).decompose()
    scene.camera.matrix_world = Matrix.LocRotScale(location, turn, None)
    lens.clip_start, lens.clip_end = (metres * shell.matrix.median_scale for metres in (0.05, 500))

    if request["needs_floor"]:
        shell.add_floor(scene.collection)
    shell.add_walls(scene.collection, [wall for wall in shell.walls if wall not in cut])
    shell.add_walls(scene.collection, cut, (-SLAB, cutaway.CUT_HEIGHT), framed=False)
    unseen = shell.add_walls(scene.collection, cut, (cutaway.CUT_HEIGHT + 0.002, math.inf))
    ceiling = shell.add_ceiling(scene.collection)
    ceiling.visible_camera = view == "eye"
    # These still keep the sun to the windows, but let the sky light the backs of cabinets.
    for obj in [*unseen, *_left_hanging(shell, objects, cut)] if view != "eye" else ():
        obj.visible_camera = obj.visible_diffuse = obj.visible_glossy = False
    add_daylight(scene, shell)
    glaze(shell, from_outside=view != "eye")
    paint_sky(scene.world, from_outside=view != "eye")
    return scene


def _left_hanging(shell: Shell, objects: dict[str, Object], cut: list[Wall]) -> list[Object]:
    """What would float without the ceiling and the walls that are cut away."""
    hanging = [
        objects.get(str(piece.id))
        for piece in shell.room.objects
        if piece.kind == "ceiling_lamp" or (piece.kind in (*HUNG, "curtain") and shell.wall_behind(piece) in cut)
    ]
    return [
        obj
        for root in hanging
        if root and KIND in root
        for obj in (root, *root.children_recursive)
        if obj.type != "LIGHT"
    ]
