"""Materials from a short description, with generated textures that travel inside the .blend file."""

import bpy
import numpy as np
from mathutils import Color

from ...domain.colours import to_srgb
from ...domain.finish import Finish
from ...domain.materials import MATERIALS
from ..colour_spaces import SRGB, set_space
from .patterns import draw


def new_material(name: str, finish: Finish, aspect: float = 1.0, variant: int = 0) -> bpy.types.Material:
    """`aspect` and `variant` are those of a picture."""
    stuff, linear = MATERIALS[finish.material], (*Color(to_srgb(finish.colour)).from_srgb_to_scene_linear(), 1)
    material = bpy.data.materials.new(name)
    material.diffuse_color = (*linear[:3], stuff.opacity)
    shader = shader_node(material, "BSDF_PRINCIPLED")
    shader.inputs["Base Color"].default_value = linear
    shader.inputs["Roughness"].default_value = stuff.roughness
    shader.inputs["Specular IOR Level"].default_value = min(0.5, 1.05 - stuff.roughness)
    shader.inputs["Metallic"].default_value = stuff.metallic
    shader.inputs["Alpha"].default_value = stuff.opacity
    if stuff.glow:
        shader.inputs["Emission Color"].default_value = linear
        shader.inputs["Emission Strength"].default_value = stuff.glow
        material.cycles.emission_sampling = "NONE"  # the bulb lights the room; sampling the shade only adds noise
    if finish.pattern:
        texture = material.node_tree.nodes.new("ShaderNodeTexImage")
        texture.location = shader.location.x - 320, shader.location.y
        texture.image = _image(name, draw(finish, aspect, variant))
        material.node_tree.links.new(texture.outputs["Color"], shader.inputs["Base Color"])
    return material


def has_finish(obj: bpy.types.Object) -> bool:
    return any(slot.material for slot in obj.material_slots)


def shader_node(owner: bpy.types.Material | bpy.types.World, node_type: str) -> bpy.types.Node:
    """A node of a new material or world, found by type because its name follows the interface language."""
    if bpy.app.version < (5, 0):
        owner.use_nodes = True
    return next(node for node in owner.node_tree.nodes if node.type == node_type)


def _image(name: str, srgb: np.ndarray) -> bpy.types.Image:
    image = bpy.data.images.new(name, *srgb.shape[:2])
    set_space(image, SRGB)
    image.pixels.foreach_set(np.dstack([srgb.clip(0, 1), np.ones(srgb.shape[:2])]).astype(np.float32).ravel())
    image.pack()
    return image
