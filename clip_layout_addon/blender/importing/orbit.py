"""A room from eight sides, as the CLIP-Layout paper renders it for FID: no walls, and always the same floor."""

import math
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import bpy
from mathutils import Vector

from ...domain.asset import Asset
from ...domain.room import Room
from ..build.materials import shader_node
from ..build.pieces import place
from ..build.shell import Shell
from ..build.stock import Stock
from ..render.studio import add_sun, aim, new_studio, render

VIEWS = 8
DISTANCE, ELEVATION, LOOKS_AT = 8.0, 2.5, 1.0  # metres


def render_orbit(room: Room, assets: Mapping[str, Asset], folder: Path, pixels: int) -> list[Path]:
    bpy.ops.wm.read_homefile(use_empty=True)
    room, scene = replace(room, to_world=None), new_studio("Orbit", (pixels, pixels), samples=4, sky=0.8)
    scene.render.use_persistent_data = True
    scene.cycles.use_denoising = scene.cycles.use_adaptive_sampling = scene.cycles.use_light_tree = False
    scene.cycles.max_bounces, scene.world.cycles.sampling_method = 0, "NONE"
    # One light near the camera and no shadows, as in a rasteriser. Anything more is noise at so few samples.
    sun = add_sun(scene, Vector((0, 0, -1)), strength=4.2)
    sun.data.angle, sun.data.use_shadow = 0.0, False
    scene.world.cycles_visibility.diffuse = scene.world.cycles_visibility.glossy = False
    floor = Shell(room).add_floor(scene.collection)
    floor.data.materials[0] = bpy.data.materials.new("Grey")
    shader_node(floor.data.materials[0], "BSDF_PRINCIPLED").inputs["Base Color"].default_value = (0.35, 0.35, 0.35, 1)
    stock = Stock(assets)
    for piece in room.objects:
        place(piece, room, floor, [scene.collection], stock)
    bpy.data.batch_remove([obj for obj in scene.objects if obj.type == "LIGHT" and obj.parent])
    for material in bpy.data.materials:  # glowing shades would take the few samples from the sun
        material.cycles.emission_sampling = "NONE"

    low, high = (Vector(map(end, zip(*room.floor, strict=True))) for end in (min, max))
    target, distance = Vector((*(low + high) / 2, LOOKS_AT)), max(DISTANCE, (high - low).length)
    scene.camera.data.angle = math.radians(45)
    paths = [folder / f"view-{n}.png" for n in range(VIEWS)]
    for n, path in enumerate(paths):
        angle = n * math.tau / VIEWS
        offset = Vector((math.cos(angle), math.sin(angle), (ELEVATION - LOOKS_AT) / DISTANCE)) * distance
        scene.camera.location = target + offset
        aim(scene.camera, -offset)
        aim(sun, -offset.normalized() + Vector((0, 0, -0.6)))
        render(scene, path)
    return paths
