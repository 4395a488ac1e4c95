"""Colours that only Blender can work out, such as a noise through a ramp, baked into images."""

from collections.abc import Iterator

import bpy
import numpy as np
from bpy.types import Image, Material, Node, NodeSocket, Object

from ..build.materials import shader_node

MOST_BAKED, PIXELS, UVS = 24, 512, "Baked"  # further objects get the mean colour of their material
# What the exporters follow from a base colour to its image.
KNOWN = {"TEX_IMAGE", "MAPPING", "UVMAP", "REROUTE", "RGB", "VERTEX_COLOR", "SEPARATE_COLOR"}


def principled(material: Material | None) -> Node | None:
    nodes = material.node_tree.nodes if material and material.node_tree and material.use_nodes else ()
    return next((node for node in nodes if node.type == "BSDF_PRINCIPLED"), None)


def _sources(socket: NodeSocket) -> Iterator[tuple[Node, NodeSocket]]:
    for link in socket.links:
        yield link.from_node, link.from_socket
        for earlier in link.from_node.inputs if link.from_node.type in KNOWN or _multiplies(link.from_node) else ():
            yield from _sources(earlier)


def _multiplies(node: Node) -> bool:
    """As an imported glTF tints its images."""
    return node.type == "MIX" and node.blend_type == "MULTIPLY"


def _is_procedural(material: Material) -> bool:
    if not (shader := principled(material)):
        nodes = material.node_tree.nodes if material.node_tree and material.use_nodes else ()
        return any(node.type in ("BSDF_DIFFUSE", "GROUP") for node in nodes)
    for node, output in _sources(shader.inputs["Base Color"]):
        is_known = node.type in KNOWN or _multiplies(node) or (node.type == "TEX_COORD" and output.identifier == "UV")
        if not is_known or getattr(node, "projection", "FLAT") != "FLAT":
            return True
    return False


def bake_procedural_colours() -> list[str]:
    """Returns notes. The largest objects come first."""
    procedural = {material for material in bpy.data.materials if _is_procedural(material)}
    meshes = (obj for obj in bpy.context.scene.objects if obj.type == "MESH" and len(obj.data.polygons))
    users = [obj for obj in meshes if procedural & {slot.material for slot in obj.material_slots}]
    plain: dict[Material, Material] = {}
    baked = flat = 0
    for obj in sorted(users, key=lambda obj: (-obj.dimensions.length, obj.name)):
        slots = [slot for slot in obj.material_slots if slot.material in procedural]  # a shared mesh may be done
        if baked >= MOST_BAKED and all(slot.material in plain for slot in slots):
            flat += bool(slots)
            for slot in slots:
                slot.material = plain[slot.material]
        elif slots:
            baked, images = baked + 1, _bake(obj, {slot.material for slot in slots})
            for slot in slots:
                plain.setdefault(slot.material, _recoloured(slot.material, images[slot.material], textured=False))
                slot.material = _recoloured(slot.material, images[slot.material], textured=True)
    if not plain:
        return []
    names = ", ".join(sorted(material.name for material in plain)[:5]) + (" and more" if len(plain) > 5 else "")
    note = f"The procedural colours of {names} were baked into images, without their roughness or bumps"
    return [note + (f". {flat} smaller objects have their mean colour" if flat else "")]


def _bake(obj: Object, materials: set[Material]) -> dict[Material, Image]:
    """On a twin in a scene of its own, as Cycles would load all of the scene each time."""
    layers = obj.data.uv_layers
    shown = next((layer.name for layer in layers if layer.active_render), None)
    layers.active = layers.new(name=UVS, do_init=False)
    layers[shown or UVS].active_render = True
    scene, twin = bpy.data.scenes.new("Baking"), obj.copy()
    scene.collection.objects.link(twin)
    twin.modifiers.clear()
    scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 1, False
    images = {
        material: bpy.data.images.new(f"{obj.name} {material.name}", PIXELS, PIXELS, alpha=True)
        for material in materials
    }
    unwanted = bpy.data.images.new("Unwanted", 4, 4)
    for slot in twin.material_slots:
        original, slot.link = slot.material, "OBJECT"
        slot.material = original.copy() if original in materials else bpy.data.materials.new("Unwanted")
        if (
            shader := principled(slot.material)
            if original in materials
            else shader_node(slot.material, "BSDF_PRINCIPLED")
        ):
            for socket in (shader.inputs[name] for name in ("Metallic", "Transmission Weight")):  # they would be black
                socket.default_value = 0
                for link in socket.links:
                    shader.id_data.links.remove(link)
        nodes = slot.material.node_tree.nodes
        nodes.active = nodes.new("ShaderNodeTexImage")
        nodes.active.image, nodes.active.select = images.get(original, unwanted), True
    window, before = bpy.context.window, bpy.context.scene
    window.scene = scene
    scene.view_layers[0].objects.active = twin
    twin.select_set(True)
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.reveal()
    bpy.ops.mesh.select_all(action="SELECT")
    bpy.ops.uv.smart_project(island_margin=0.01)
    bpy.ops.object.mode_set(mode="OBJECT")
    bpy.ops.object.bake(type="DIFFUSE", pass_filter={"COLOR"}, margin=4, use_clear=True)
    window.scene = before
    bpy.data.batch_remove([scene, twin, unwanted, *(slot.material for slot in twin.material_slots)])
    layers = obj.data.uv_layers
    layers.active = layers[shown or UVS]
    for image in images.values():
        image.pack()
    return images


def _recoloured(original: Material, image: Image, textured: bool) -> Material:
    material = original.copy() if principled(original) else bpy.data.materials.new(original.name)
    shader = principled(material) or shader_node(material, "BSDF_PRINCIPLED")
    tree, colour = material.node_tree, shader.inputs["Base Color"]
    for link in colour.links:
        tree.links.remove(link)
    image.pixels.foreach_get((pixels := np.empty((PIXELS * PIXELS, 4), np.float32)).ravel())
    painted = pixels[(pixels[:, 3] > 0.5) & pixels[:, :3].any(axis=1), :3] ** 2.2
    colour.default_value = material.diffuse_color = (*(painted.sum(axis=0) / max(len(painted), 1)), 1)
    if textured:
        uvs, texture = tree.nodes.new("ShaderNodeUVMap"), tree.nodes.new("ShaderNodeTexImage")
        uvs.uv_map, texture.image = UVS, image
        tree.links.new(uvs.outputs[0], texture.inputs["Vector"])
        tree.links.new(texture.outputs["Color"], colour)
    return material
