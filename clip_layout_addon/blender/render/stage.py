"""Stages and renders previews. This runs in a Blender of its own."""

import math
from collections import defaultdict
from pathlib import Path
from typing import Any

import bpy
from bpy.types import Object
from mathutils import Matrix, Vector

from ...domain.asset import Asset
from ...domain.kinds import mounted
from ...domain.schema import room_from_json
from ...process.pipes import serve
from ..build.pieces import place, to_world
from ..build.shell import SLAB, Shell
from ..build.shell.openings import with_openings
from ..build.shell.walls import Wall
from ..build.stock import Stock
from ..colours import appending
from ..keep.hierarchy import objects_of
from ..properties import KIND
from ..read.copies import build_copy
from . import cutaway, eye_level, names_of
from .camera import Camera
from .daylight import add_daylight, add_flash, glaze, paint_sky
from .studio import new_studio, render

WHITE, SHOULDER = 2.5, ((0.2, 0.27), (0.42, 0.56), (0.75, 0.82), (1.4, 0.95))


def main() -> None:
    serve(_render_shots)


def _render_shots(folder: str, shots: list[dict[str, Any]], width: int, **shared: Any) -> None:
    for n, shot in enumerate(shots):
        render(PreviewScene(shared | shot, shot["view"], Camera(width)).scene, Path(folder, f"{n}.png"))


def _scene(camera: Camera) -> bpy.types.Scene:
    import _cycles

    can_denoise = _cycles.with_openimagedenoise
    scene = new_studio("Preview", camera.resolution, samples=8 if can_denoise else 32, sky=1)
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


class PreviewScene:
    """Every view has the whole shell and so the same light. What is cut away is only hidden."""

    def __init__(self, request: dict[str, Any], view: str, camera: Camera, count: int = 1) -> None:
        """It takes the place of the open file. At eye level it has `count` poses for the camera, else one."""
        bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
        self.shell = shell = Shell(with_openings(room_from_json(request["room"])), request["seed"])
        self.scene = scene = _scene(camera)
        self.floor: Object | None = None  # the user's own
        # The objects of each piece, by its place among the room's objects and then its fittings.
        self.pieces: dict[int, list[Object]] = defaultdict(list)
        if request["props"]:
            self._add_props(request["props"], request["new"])
        stock = Stock({name: Asset(**fields) for name, fields in request["assets"].items()})
        for n in request["new"]:
            self.pieces[n] = objects_of(place(shell.room.objects[n], shell.room, None, [scene.collection], stock))

        lens, cut, inside = scene.camera.data, [], view == "eye"
        camera = eye_level.suited(shell, camera) if inside else camera
        lens.sensor_fit, lens.angle_x = "HORIZONTAL", camera.field_of_view(inside)
        lens.clip_start, lens.clip_end = (metres * shell.matrix.median_scale for metres in (0.05, 5000))
        if inside:
            self.poses = eye_level.eye_level_poses(shell, camera, count)
            lens.shift_y = eye_level.slope(shell, camera) * lens.lens / lens.sensor_width
        elif view == "top":
            self.poses = [cutaway.top_pose(shell, camera)]
        else:
            toward_camera = cutaway.viewpoint(shell)
            cut = [wall for wall in shell.walls if cutaway.is_cut_away(shell, wall, toward_camera)]
            self.poses = [cutaway.cutaway_pose(shell, toward_camera, cut, camera)]
        self.look_from(self.poses[0])
        self._add_shell(cut, inside)

    def look_from(self, pose: Matrix) -> None:
        location, turn, _ = (self.shell.matrix @ pose).decompose()
        self.scene.camera.matrix_world = Matrix.LocRotScale(location, turn, None)

    def _add_props(self, props: dict[str, Any], new: list[int]) -> None:
        scene, room = self.scene, self.shell.room
        scene.frame_current = props["frame"]
        with appending(props["path"]) as (_, wanted):
            wanted.objects = list(props["objects"])
        objects = {name: obj for name, obj in zip(props["objects"], wanted.objects, strict=True) if obj}
        for obj in objects.values():
            scene.collection.objects.link(obj)
        self.floor = objects.get(props["floor"])
        theirs = {n: piece for n, piece in enumerate(room.objects + (room.fittings or [])) if n not in new}
        for n, piece in theirs.items():
            self.pieces[n] = [obj for name in names_of(piece) if name in objects for obj in objects_of(objects[name])]
        feet = {n: to_world(room) @ Vector((*p.center[:2], p.bottom)) for n, p in theirs.items() if not self.pieces[n]}
        for copy in props["copies"]:
            scene.collection.objects.link(obj := build_copy(Path(copy["path"])))
            obj.matrix_world = matrix = Matrix(copy["matrix"])
            if feet:
                self.pieces[min((math.dist(foot, matrix.translation), n) for n, foot in feet.items())[1]].append(obj)

    def _add_shell(self, cut: list[Wall], inside: bool) -> None:
        shell, scene = self.shell, self.scene
        if not self.floor:
            shell.add_floor(scene.collection)
        shell.add_walls(scene.collection, [wall for wall in shell.walls if wall not in cut])
        shell.add_walls(scene.collection, cut, (-SLAB, cutaway.CUT_HEIGHT), framed=False)
        unseen = shell.add_walls(scene.collection, cut, (cutaway.CUT_HEIGHT + 0.002, math.inf))
        shell.add_ceiling(scene.collection, beams=inside).visible_camera = inside
        # These still keep the sun to the windows, but let the sky light the backs of cabinets.
        for obj in [] if inside else [*unseen, *self._left_hanging(cut)]:
            obj.visible_camera = obj.visible_diffuse = obj.visible_glossy = False
        add_daylight(scene, shell)
        if inside and eye_level.is_cramped(shell):
            add_flash(scene, shell)
        glaze(shell, from_outside=not inside)
        paint_sky(scene.world, from_outside=not inside)

    def _left_hanging(self, cut: list[Wall]) -> list[Object]:
        """What would float without the ceiling and the walls that are cut away."""
        hanging = [
            self.pieces[n]
            for n, piece in enumerate(self.shell.room.objects)
            if piece.kind in mounted("ceiling") or (cutaway.hangs(piece) and self.shell.wall_behind(piece) in cut)
        ]
        roots = (objects[0] for objects in hanging if objects and KIND in objects[0])
        return [obj for root in roots for obj in (root, *root.children_recursive) if obj.type != "LIGHT"]
