"""Making an asset's materials self-contained: textures packed, missing ones neutral, drivers and scripts gone."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

import bpy
from bpy.types import Image, Material, NodeTree, Object
from mathutils import Color

from ...domain.finish import Finish
from ..build.materials import new_material, shader_node
from .readers import Document

NEUTRAL = (0.42, 0.4, 0.37, 1)


def materials_of(objects: Iterable[Object]) -> set[Material]:
    return {material for obj in objects if obj.type == "MESH" for material in obj.data.materials if material}


def make_self_contained(objects: list[Object], document: Document, trusted: bool) -> set[str]:
    """Returns the names of the missing textures. Only a `trusted` file may name a picture outside its source."""
    missing = set()
    for obj in objects:
        _disarm(obj.data)
    for owner in (*materials_of(objects), *(obj.data for obj in objects if obj.type == "LIGHT")):
        _disarm(owner)
        if isinstance(owner, Material) and not (owner.node_tree and owner.use_nodes):  # from Blender 2.7
            shader_node(owner, "BSDF_PRINCIPLED").inputs["Base Color"].default_value = owner.diffuse_color
        for tree in trees_in(owner.node_tree):
            _disarm(tree)
            for node in list(tree.nodes):
                if node.type == "SCRIPT":
                    tree.nodes.remove(node)
                elif hasattr(node, "object"):
                    node.object = None  # it would drag that object along
                elif node.type in ("TEX_IMAGE", "TEX_ENVIRONMENT") and not _packed(node.image, document, trusted):
                    missing.add(bpy.path.basename(node.image.filepath.replace("\\", "/")) if node.image else "")
                    _remove_texture(tree, node)
    return missing - {"", "."}


def _disarm(block: bpy.types.ID) -> None:
    """Drivers can hold Python, and a custom property can bring along anything."""
    block.animation_data_clear()
    if block.asset_data:
        block.asset_clear()
    for key in list(block.keys()):
        del block[key]


def trees_in(tree: NodeTree | None) -> Iterator[NodeTree]:
    if tree:
        yield tree
        for group in {node.node_tree for node in tree.nodes if node.type == "GROUP"}:
            yield from trees_in(group)


def _packed(image: Image | None, document: Document, trusted: bool) -> bool:
    if image is None or image.source not in ("FILE", "TILED", "GENERATED"):
        return False
    if not image.packed_file and image.source != "GENERATED":
        if path := _locate(image, document, trusted):
            image.filepath = str(path)
        elif image.source != "TILED":
            return False
        try:
            image.pack()
        except RuntimeError:
            return False
    return image.size[0] > 0  # 0 for a file that is no picture


def _locate(image: Image, document: Document, trusted: bool) -> Path | None:
    written = bpy.path.abspath(image.filepath, library=image.library)
    if written.startswith(str(document.scratch)):  # an OBJ was read from a copy
        written = os.path.relpath(written, document.scratch)
    path = document.path.parent / written
    if path.is_file() and (trusted or path.resolve().is_relative_to(document.root.resolve())):
        document.inputs.add(path)
        return path
    return document.companion(written)


def _remove_texture(tree: NodeTree, node: bpy.types.Node) -> None:
    for link in node.outputs["Color"].links:
        if link.to_node.type == "NORMAL_MAP":
            link.to_node.inputs["Strength"].default_value = 0
        elif link.to_node.type == "SEPARATE_COLOR":  # glTF's occlusion, roughness and metal
            link.to_socket.default_value = (1, 0.6, 0, 1)
        elif link.to_socket.type == "RGBA":
            link.to_socket.default_value = (0, 0, 0, 1) if "Emission" in link.to_socket.name else NEUTRAL
    tree.nodes.remove(node)


def match_sweet_home(objects: list[Object]) -> None:
    """Sweet Home 3D shows an MTL's colours as sRGB, and knows no metal and no `Tf`."""
    for material in materials_of(objects):
        inputs = shader_node(material, "BSDF_PRINCIPLED").inputs
        material.diffuse_color = (*Color(inputs["Base Color"].default_value[:3]).from_srgb_to_scene_linear(), 1)
        inputs["Base Color"].default_value = material.diffuse_color
        inputs["Metallic"].default_value = inputs["Emission Strength"].default_value = 0
        inputs["Transmission Weight"].default_value = 0
        inputs["Roughness"].default_value = max(0.3, inputs["Roughness"].default_value)
        inputs["Specular IOR Level"].default_value = min(0.5, inputs["Specular IOR Level"].default_value)
        inputs["IOR"].default_value = 1.45


def bind_single_texture(objects: list[Object], document: Document) -> None:
    """3D-FUTURE's material files are absent, or make things glow or turn to glass. Its texture says it all."""
    material = new_material(document.path.parent.name, Finish("paint", "#ffffff"))
    texture = material.node_tree.nodes.new("ShaderNodeTexImage")
    texture.image = bpy.data.images.new(material.name, 1, 1)
    texture.image.source, texture.image.filepath = "FILE", str(document.path.with_name("texture.png"))
    colour = shader_node(material, "BSDF_PRINCIPLED").inputs["Base Color"]
    material.node_tree.links.new(texture.outputs["Color"], colour)
    for obj in objects:
        obj.data.materials.clear()
        obj.data.materials.append(material)
