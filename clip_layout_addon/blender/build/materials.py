"""Materials from a short description, with generated textures that travel inside the .blend file."""

from dataclasses import dataclass

import bpy
import numpy as np
from mathutils import Color

from ..colour_spaces import SRGB, set_space
from .patterns import draw


@dataclass(frozen=True)
class Finish:
    colour: str  # sRGB, in hex
    roughness: float = 0.5
    metallic: float = 0.0
    glow: float = 0.0
    opacity: float = 1.0
    pattern: str | None = None  # a surface or motif of `patterns`
    inks: tuple[str, ...] = ()  # its other colours
    aspect: float = 1.0
    variant: int = 0


def new_material(name: str, finish: Finish) -> bpy.types.Material:
    srgb = _srgb(finish.colour)
    linear = (*Color(srgb).from_srgb_to_scene_linear(), 1)
    material = bpy.data.materials.new(name)
    material.diffuse_color = (*linear[:3], finish.opacity)
    shader = shader_node(material, "BSDF_PRINCIPLED")
    shader.inputs["Base Color"].default_value = linear
    shader.inputs["Roughness"].default_value = finish.roughness
    shader.inputs["Specular IOR Level"].default_value = min(0.5, 1.05 - finish.roughness)
    shader.inputs["Metallic"].default_value = finish.metallic
    shader.inputs["Alpha"].default_value = finish.opacity
    if finish.glow:
        shader.inputs["Emission Color"].default_value = linear
        shader.inputs["Emission Strength"].default_value = finish.glow
        material.cycles.emission_sampling = "NONE"  # the bulb lights the room; sampling the shade only adds noise
    if finish.pattern:
        texture = material.node_tree.nodes.new("ShaderNodeTexImage")
        texture.location = shader.location.x - 320, shader.location.y
        texture.image = _image(
            name, draw(finish.pattern, srgb, [*map(_srgb, finish.inks)], finish.aspect, finish.variant)
        )
        material.node_tree.links.new(texture.outputs["Color"], shader.inputs["Base Color"])
    return material


def has_finish(obj: bpy.types.Object) -> bool:
    return any(slot.material for slot in obj.material_slots)


def shader_node(owner: bpy.types.Material | bpy.types.World, node_type: str) -> bpy.types.Node:
    """A node of a new material or world, found by type because its name follows the interface language."""
    if bpy.app.version < (5, 0):
        owner.use_nodes = True
    return next(node for node in owner.node_tree.nodes if node.type == node_type)


def _srgb(colour: str) -> np.ndarray:
    return np.array(list(bytes.fromhex(colour))) / 255


def _image(name: str, srgb: np.ndarray) -> bpy.types.Image:
    image = bpy.data.images.new(name, *srgb.shape[:2])
    set_space(image, SRGB)
    image.pixels.foreach_set(np.dstack([srgb.clip(0, 1), np.ones(srgb.shape[:2])]).astype(np.float32).ravel())
    image.pack()
    return image
