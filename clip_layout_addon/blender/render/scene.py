"""The scene that all pictures of a room or a flat are rendered in. It is built in a Blender of our own."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from bpy.types import Object
from mathutils import Matrix, Vector

from ...domain.asset import Asset
from ...domain.finish import Finish
from ...domain.kinds import LAMPS
from ..build.materials import new_material, shader_node
from ..build.pieces import to_world
from ..build.stock import Stock
from ..scene_copy import open_copy
from . import cutaway, eye_level
from .building import Building, load_props
from .camera import Camera
from .clipping import clipped
from .cutaway import Cut
from .lighting import glows_of, set_sun, unscaled
from .lights import USUAL_LIGHT, light_named
from .masonry import Rays
from .metering import LUMINANCE, METER, expose, gains, load_film, read_render
from .quality import QUALITIES, USUAL_QUALITY, Gpu, set_quality, use_gpu
from .rooms import StagedRoom
from .sections import cores
from .shortcuts import is_sheer, make_plain_in_bounces, part_veils
from .sky import Sky
from .studio import add_sun, new_studio, save_render

OCCLUDED_WITHIN = 0.7  # metres. Nearer things keep the ambient light off
TEST_SHOT, POWERS = 40, (0.6, 5.0)  # its width, and how far it may turn the lights down and up
FEW_LIGHTS = 4  # Cycles' light tree pays only for more
PANE_FROM_OUTSIDE = 0.5  # its opacity, as a clear one would show the dark backdrop


@dataclass(frozen=True, eq=False)
class Shot:
    view: str
    room: int | None  # None for the whole flat
    resolution: tuple[int, int]
    pose: Matrix  # in the world
    lens: float
    shift: float
    cut: Cut | None  # of a view from outside


class PhotoScene:
    def __init__(
        self,
        request: dict[str, Any],
        quality: str = USUAL_QUALITY,
        light: str = USUAL_LIGHT,
        gpu: Gpu | None = None,
        clear_panes: bool = True,
    ) -> None:
        """It takes the place of the open file. The request has `rooms`, `assets`, `seed` and `props`."""
        opened, objects = open_copy(request["props"])
        self.quality, self.light, seed = quality, light_named(light, request["seed"]), request["seed"]
        self.scene = scene = new_studio("Pictures", (1, 1), samples=1, sky=1)
        scene.frame_current = opened.frame_current
        props = load_props(scene, objects)
        entries = [*request["rooms"], *(request["props"]["neighbours"] if request["props"] else ())]
        self.rooms = [StagedRoom(entry, seed, props) for entry in entries]
        self._flat = self.rooms[: len(request["rooms"])]
        furniture = {obj for room in self.rooms for obj in room.furniture}
        self.building = Building(obj for objects in props.values() for obj in objects if obj not in furniture)
        self.pane = new_material("Pane", Finish("window glass", "#dfeaf0"))
        for room in self.rooms:
            if room.walled and clear_panes:
                self.building.glaze(room.shell, self.pane)
        rays = Rays(self.building.triangles[self.building.solid])
        stock = Stock({name: Asset(**fields) for name, fields in request["assets"].items()})
        for n, room in enumerate(self.rooms):
            room.furnish(stock, scene.collection)
            room.complete(rays, scene.collection, self.pane, lift=n % 8 * 3e-4)
            room.light(self.rooms, self.light, scene.collection)
        lamps = (
            o for room in self.rooms for n, p in enumerate(room.room.objects) if p.kind in LAMPS for o in room.pieces[n]
        )
        self._shades = [(glow, glow.default_value) for glow in glows_of(lamps)]
        self._take_shortcuts()
        self.sun, self._sky = add_sun(scene, Vector((0, 0, -1)), 0), Sky(scene.world, self.light, seed)
        self._powers: dict[Shot, float] = {}  # of the window lights and fills
        self._sections: dict[Cut, list[Object]] = {}
        self.core_index = 0  # the pass index of the cores of walls that are cut
        self._units = self.rooms[0].shell.matrix.median_scale
        scene.world.light_settings.distance = OCCLUDED_WITHIN * self._units
        scene.render.use_persistent_data = True
        scene.view_layers[0].update()
        load_film(scene)
        use_gpu(scene, gpu)

    def _take_shortcuts(self) -> None:
        veils = {self.pane, *filter(is_sheer, bpy.data.materials)}
        for material in set(bpy.data.materials) - veils:
            make_plain_in_bounces(material)
        for room in self.rooms:
            for objects in room.pieces.values():
                objects += [veil for obj in objects for veil in part_veils(obj, veils, self.scene.collection)]
            built = room.shell.built
            built += [(veil, part) for obj, part in built for veil in part_veils(obj, veils, self.scene.collection)]

    def shots(self, view: str, cameras: Sequence[Camera], room: int | None = 0) -> list[Shot]:
        """One for each camera. At eye level they all differ. Without a `room` they show the whole flat."""
        if view == "eye":
            staged, cut = self.rooms[room or 0], None
            frame, framings = to_world(staged.room), eye_level.framings(staged.room, cameras)
        else:
            cut = cutaway.cut_for(view, self._flat if room is None else [self.rooms[room]], whole_flat=room is None)
            frame, framings = cut.frame, [cutaway.framing(cut, camera) for camera in cameras]
        return [
            Shot(view, room, camera.resolution, unscaled(frame @ each.pose), each.lens, each.shift, cut)
            for camera, each in zip(cameras, framings, strict=True)
        ]

    def storey(self, rooms: Sequence[int]) -> None:
        """From now on, the whole flat is these rooms."""
        self._flat = [self.rooms[n] for n in rooms]

    def render(self, shot: Shot, path: Path, quality: str | None = None, width: int | None = None) -> None:
        """As a PNG. A rough picture has its own quality and width."""
        expose(self.scene, self.meter(shot, quality or self.quality, width))
        save_render(self.scene, path)

    def meter(self, shot: Shot, quality: str, width: int | None = None) -> np.ndarray:
        """Render it, and return the gains for red, green and blue that it needs."""
        self.show(shot)
        if shot not in self._powers and not (shot.cut or self.light.fill):
            # A test shot. More exposure alone would leave a dim corner to the flat ambient light.
            self._set_power(1.0)
            lacking = self._take(shot, "draft", TEST_SHOT) @ LUMINANCE
            self._powers[shot] = float(np.clip(lacking**1.5, *POWERS))
        self._set_power(self._powers.get(shot, 1.0))
        return self._take(shot, quality, width or shot.resolution[0])

    def _set_power(self, factor: float) -> None:
        for room in self.rooms:
            room.lights.set_power(factor)

    def _take(self, shot: Shot, quality: str, width: int) -> np.ndarray:
        scene, scale = self.scene, width / shot.resolution[0]
        scene.render.resolution_x, scene.render.resolution_y = (max(4, round(n * scale)) for n in shot.resolution)
        set_quality(scene, QUALITIES[quality])
        try:
            bpy.ops.render.render(scene=scene.name)
        except RuntimeError:  # such as a GPU that is out of memory
            if scene.cycles.device == "CPU":
                raise
            scene.cycles.device, scene.cycles.denoising_use_gpu = "CPU", False
            bpy.ops.render.render(scene=scene.name)
        return gains(read_render(scene, METER).reshape(-1, 3), self.light.key, self.light.white, self._lamps_on(shot))

    def aim(self, camera: Object, shot: Shot) -> None:
        camera.matrix_world, lens = shot.pose, camera.data
        lens.sensor_fit, lens.lens, lens.shift_y = "HORIZONTAL", shot.lens, shot.shift
        lens.clip_start, lens.clip_end = 0.03 * self._units, 5000 * self._units

    def _lamps_on(self, shot: Shot, room: StagedRoom | None = None) -> bool:
        return self.light.lamps or (not shot.cut and (room or self.rooms[shot.room or 0]).lights.lamps_on)

    def show(self, shot: Shot, solid_panes: bool = False) -> None:
        """Only what changes is touched, so that Cycles keeps the rest. For any shader, it compiles them all again."""
        self.aim(self.scene.camera, shot)
        if cut := shot.cut:
            rooms, sunward = cut.rooms, shot.pose.to_3x3() @ Vector((-0.6, 0.5, 0.4)) + Vector((0, 0, 0.7))
            shown = set(self._section(cut))
            furniture = {room: cutaway.standing(room, cut) for room in rooms}
        else:
            here = self.rooms[shot.room or 0]
            rooms = [here, *here.neighbours, *(far for near in here.neighbours for far in near.neighbours)]
            sunward, furniture = here.lights.sunward, {room: room.furniture for room in rooms}
            shown = {*self.building.objects, *(obj for room in rooms for obj, _ in room.shell.built)}
        for room in rooms:
            bulbs = [obj for obj in room.furniture if obj.type == "LIGHT" and self._lamps_on(shot, room)]
            shown |= {*bulbs, *(obj for obj in furniture[room] if obj.type != "LIGHT")}
            shown |= set(room.lights.windows if not cut or len(rooms) == 1 else ())
            shown |= set(room.lights.fills if not cut or self.light.fill else ())
        for obj in self.scene.objects:
            if obj != self.sun and obj.type != "CAMERA" and obj.hide_render == (obj in shown):
                obj.hide_render = obj not in shown
        inputs = [(glow, strength if self._lamps_on(shot) else 0) for glow, strength in self._shades]
        opacity = 1 if solid_panes else PANE_FROM_OUTSIDE if cut else 0
        for socket, wanted in (*inputs, (shader_node(self.pane, "BSDF_PRINCIPLED").inputs["Alpha"], opacity)):
            if socket.default_value != wanted:
                socket.default_value = wanted
        set_sun(self.sun, self.light, sunward, from_outside=bool(cut))
        self._sky.show_backdrop(bool(cut))
        self.scene.cycles.use_light_tree = sum(obj.type == "LIGHT" for obj in shown) > FEW_LIGHTS

    def _section(self, cut: Cut) -> list[Object]:
        """Cut copies of the building and the shells."""
        if cut not in self._sections:
            shells = [obj for room in cut.rooms for obj, part in room.shell.built if part != "ceiling"]
            made = self._sections[cut] = []
            for obj in (obj for obj in [*self.building.objects, *shells] if obj.type == "MESH"):
                if mesh := clipped(obj.data, cut.frame.inverted() @ obj.matrix_world, cut.kept):
                    made.append(copy := obj.copy())
                    copy.data = mesh
            material = new_material("Section", Finish("paint", "#e4e1db"))
            for n, room in enumerate(cut.rooms):
                mesh = cores(room.shell, room.masonry, cut.walls, cut.top, lift=n % 8 * 3e-4)
                mesh.materials.append(material)
                made.append(core := bpy.data.objects.new("Section", mesh))
                core.matrix_world, core.pass_index = room.shell.matrix, self.core_index
            for obj in made:
                self.scene.collection.objects.link(obj)
        return self._sections[cut]
