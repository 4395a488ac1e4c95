"""Stage: the cameras and the light of the pictures, as objects for the user's own scene."""

import json
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from bpy.types import Collection, Context, Object
from mathutils import Color, Matrix

from ...process.client import Exclusive, Job, paced, to_the_end
from ...process.pipes import Json
from ..build.refinishing import discard
from ..colours import appending, write_blocks
from ..keep.fingerprints import Fingerprints, digest
from ..read.reading import Found
from ..read.roles import role_of
from ..read.unseen import rendered
from . import Look, open_scene, rooms_to_show
from .camera import Camera
from .lighting import set_sun
from .metering import METER
from .renderer import ask, rendering
from .scene import PhotoScene

PLACING = Exclusive("Placing the cameras and lights")
COLLECTION, SKY = "Stage", "Stage Sky"
STAGED, AS_STAGED = "clip_layout_staged", "clip_layout_as_staged"  # what an object is on the stage, and its digest
SETTINGS = {
    "CAMERA": ("sensor_fit", "lens", "shift_y", "clip_start", "clip_end", "display_size"),
    "LIGHT": ("energy", "shape", "size", "size_y", "spread", "shadow_soft_size", "angle", "spot_size", "spot_blend"),
}


def write_stage(photos: PhotoScene, names: Sequence[str], cameras: Sequence[Camera], path: Path) -> None:
    """In the Blender that renders. The user's exposure stays, so each room's lights take on what was measured."""
    made, sunward = dict[str, Object](), None
    for n, name in enumerate(names):
        shots, room = photos.shots("eye", cameras, n), photos.rooms[n]
        gains = photos.meter(shots[0], "draft", METER[0] // 2)
        for k, shot in enumerate(shots, start=1):
            made[f"{name} Camera {k}"] = camera = bpy.data.objects.new(name, bpy.data.cameras.new(name))
            photos.aim(camera, shot)
            camera.data.display_size = 0.3 * room.shell.matrix.median_scale
        # The lamps are the user's, so a second light in each makes up what it lacks.
        bulbs = [obj for obj in room.furniture if obj.type == "LIGHT" and room.lights.lamps_on and gains.min() > 1.2]
        for label, lights, by in (
            ("Window Light", room.lights.windows, gains),
            ("Fill Light", room.lights.fills, gains),
            ("Lamp Light", bulbs, gains - 1),
        ):
            made |= {f"{name} {label} {k}": _scaled(obj, by) for k, obj in enumerate(lights, start=1)}
        sunward = sunward or room.lights.sunward
    if sunward and photos.light.sun:
        set_sun(made.setdefault("Stage Sun", photos.sun), photos.light, sunward, from_outside=False)
    path.with_suffix(".json").write_text(json.dumps({label: _described(obj) for label, obj in made.items()}))
    photos.scene.world.name = SKY
    write_blocks(path, [photos.scene.world])


def _described(obj: Object) -> Json:
    """Appending many objects to a large file takes seconds, and making them anew takes none."""
    settings = {name: getattr(obj.data, name) for name in SETTINGS[obj.type] if hasattr(obj.data, name)}
    light = {"type": obj.data.type, "colour": obj.data.color[:]} if obj.type == "LIGHT" else None
    return {
        "settings": settings,
        "light": light,
        "pose": np.array(obj.matrix_basis).tolist(),
        "glossy": obj.visible_glossy,
    }


def _made(label: str, settings: Json, light: Json | None, pose: list[list[float]], glossy: bool) -> Object:
    if light:
        data = bpy.data.lights.new(label, light["type"])
        data.color = Color(light["colour"]).from_rec709_linear_to_scene_linear()
    else:
        data = bpy.data.cameras.new(label)
    for name, value in settings.items():
        setattr(data, name, value)
    obj = bpy.data.objects.new(label, data)
    obj.matrix_world, obj.visible_glossy, obj[STAGED] = Matrix(pose), glossy, label
    return obj


def _scaled(original: Object, by: np.ndarray) -> Object:
    obj = bpy.data.objects.new(original.name, light := original.data.copy())
    obj.matrix_world, obj.visible_glossy, colour = original.matrix_world, original.visible_glossy, by * light.color
    light.color, light.energy = colour / colour.max(), light.energy * colour.max()
    return obj


def stage(context: Context, first: Found | None, look: Look, count: int) -> Job[list[str]]:
    """Of every room. The `first` gets the sun, and the scene's camera if it has none."""
    with rendering() as folder:
        named, others = yield from rooms_to_show(context)
        names = sorted(named, key=lambda name: not (first and named[name].room.floor == first.room.floor))
        yield from open_scene(context, folder, [named[name] for name in names], others, look, clear_panes=False)
        path, camera = str(folder / "stage.blend"), vars(look.camera)
        yield from ask("Measuring the light", "stage", names=names, camera=camera, count=count, path=path)
        notes: list[str] = []
        yield from to_the_end(_bring_in(context, path, f"{names[0]} Camera 1", notes))
    if not all(found.walled for found in named.values()):
        notes.append("A floor without walls is lit as if it had them. Keep Walls builds them")
    if volumes := sum(role_of(obj)[0] == "space" for obj in rendered(context.view_layer)):
        notes.append(f"The volumes of {volumes} IFC spaces will show in your renders until you disable them")
    return [*notes, f"Staged {len(names)} rooms" if len(names) > 1 else f"Staged the {names[0]}"]


def _bring_in(context: Context, path: str, main_camera: str, notes: list[str]) -> Job[None]:
    """What an earlier Stage left gives way, unless the user has changed it or made use of it."""
    scene = context.scene
    earlier = [obj for obj in scene.objects if STAGED in obj]
    home = next((c for c in scene.collection.children_recursive if STAGED in c and not c.library), None)
    users, fingerprints = bpy.data.user_map(subset=earlier), Fingerprints()
    ours = [obj for obj in earlier if users[obj] <= {home, scene} and obj.get(AS_STAGED) == _digest(obj, fingerprints)]
    ours = [obj for obj in ours if all(marker.camera != obj for marker in scene.timeline_markers)]
    kept, data = {obj[STAGED] for obj in earlier if obj not in ours}, [obj.data for obj in ours]
    bpy.data.batch_remove(ours)
    discard(data)
    skies = [w for w in bpy.data.worlds if STAGED in w and Fingerprints().is_as_recorded(w)]
    bpy.data.batch_remove([w for w in skies if bpy.data.user_map(subset=[w])[w] <= {scene}])
    yield PLACING

    libraries = set(bpy.data.libraries)
    with appending(path) as (_, wanted):
        wanted.worlds = [SKY]
    bpy.data.batch_remove(set(bpy.data.libraries) - libraries)
    yield PLACING
    (sky,), described = wanted.worlds, json.loads(Path(path).with_suffix(".json").read_text())
    new = [_made(label, **fields) for label, fields in described.items() if label not in kept]
    home = home or _new_home(scene.collection)
    for obj in new:
        home.objects.link(obj)
    sky[STAGED], sky.use_fake_user = SKY, True
    scene.camera = scene.camera or next((obj for obj in home.objects if obj.get(STAGED) == main_camera), None)
    scene.world = scene.world or sky
    yield PLACING
    fingerprints = Fingerprints()
    fingerprints.record(sky)
    yield PLACING
    yield from paced(PLACING, map(partial(_record, fingerprints), new))
    if kept:
        notes.append(f"Kept {len(kept)} of its cameras and lights that you have changed")
    if scene.world != sky:
        notes.append(f'Your world stays. The sky of the pictures is the world "{sky.name}"')


def _record(fingerprints: Fingerprints, obj: Object) -> None:
    fingerprints.record_new([obj.data])
    obj[AS_STAGED] = _digest(obj, fingerprints)


def _new_home(parent: Collection) -> Collection:
    parent.children.link(home := bpy.data.collections.new(COLLECTION))
    home[STAGED] = COLLECTION
    return home


def _digest(obj: Object, fingerprints: Fingerprints) -> str:
    pose: list[Any] = [round(value, 4) for row in obj.matrix_basis for value in row]
    extras = [
        bool(each) for each in (obj.parent, obj.constraints, obj.animation_data, obj.hide_render, obj.hide_viewport)
    ]
    return digest([obj.name, pose, extras, obj.data and fingerprints.of(obj.data)])
