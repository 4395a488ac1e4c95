"""A Cycles scene of our own, so that rendering never touches the user's settings."""

from pathlib import Path

import bpy
from mathutils import Vector

from ..build.materials import shader_node


def new_studio(name: str, resolution: tuple[int, int], samples: int, sky: float) -> bpy.types.Scene:
    """A scene with a camera, under an even white sky of the given strength."""
    scene = bpy.data.scenes.new(name)
    scene.render.engine = "CYCLES"
    scene.render.resolution_x, scene.render.resolution_y = resolution
    scene.render.resolution_percentage = 100
    scene.cycles.samples = samples
    scene.cycles.max_bounces = 5
    scene.cycles.caustics_reflective = scene.cycles.caustics_refractive = False
    scene.view_settings.view_transform = "Standard"  # AgX would wash out the colours that a prompt asked for
    scene.world = bpy.data.worlds.new(name)
    shader_node(scene.world, "BACKGROUND").inputs["Color"].default_value = (sky, sky, sky, 1)
    scene.camera = bpy.data.objects.new(f"{name} Camera", bpy.data.cameras.new(name))
    scene.collection.objects.link(scene.camera)
    return scene


def aim(obj: bpy.types.Object, direction: Vector) -> None:
    obj.rotation_euler = direction.to_track_quat("-Z", "Y").to_euler()


def add_sun(scene: bpy.types.Scene, direction: Vector, strength: float) -> bpy.types.Object:
    sun = bpy.data.objects.new(f"{scene.name} Sun", bpy.data.lights.new(scene.name, "SUN"))
    sun.data.energy, sun.data.angle = strength, 0.5
    aim(sun, direction)
    scene.collection.objects.link(sun)
    return sun


def render(scene: bpy.types.Scene, path: Path) -> None:
    bpy.ops.render.render(scene=scene.name)
    save_render(scene, path)


def save_render(scene: bpy.types.Scene, path: Path) -> None:
    # Unlike render.filepath, this takes the path as it is: no '#' frame numbers, no '{…}' templates.
    next(image for image in bpy.data.images if image.type == "RENDER_RESULT").save_render(str(path), scene=scene)
