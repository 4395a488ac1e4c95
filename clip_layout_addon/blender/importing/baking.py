"""Baking procedural colours to a picture. glTF, USD and MJCF hold no node trees, and would show them white."""

from collections.abc import Iterator
from contextlib import ExitStack

import bpy
from bpy.types import Image, Material, Node, NodeSocket, NodeTree, Object

from .finishes import materials_of, trees_in

PIXELS, BAKED = 768, "Baked"
# What an exporter follows from a colour back to its picture or its value.
_EXPORTED = {"TEX_IMAGE", "RGB", "VERTEX_COLOR", "ATTRIBUTE", "REROUTE", "GROUP_INPUT"}

Shader = tuple[NodeTree, Node]


def bake_procedural_colours(objects: list[Object]) -> list[str]:
    """The nodes that made each colour stay in its material, unlinked. Returns a note if there were any."""
    copies = {}
    for material in materials_of(objects):
        for tree in trees_in(material.node_tree):
            _replace_diffuse(tree)
        if any(_procedural(material)):
            copies[material] = _copy(material)
    if not copies:
        return []
    wearing = [obj for obj in objects if obj.type == "MESH" and not copies.keys().isdisjoint(obj.data.materials)]
    for slots in (obj.data.materials for obj in wearing):
        for n, material in enumerate(slots):
            slots[n] = copies.get(material, material)
    shaders = [next(_procedural(copy)) for copy in copies.values()]
    image = bpy.data.images.new(f"{objects[0].data.name} baked", PIXELS, PIXELS)
    with ExitStack() as undo:
        for shader in shaders:
            _emit_colour(*shader, undo)
        for material in materials_of(wearing):  # each needs a target, or one of its own pictures is painted over
            nodes = material.node_tree.nodes
            nodes.active = target = nodes.new("ShaderNodeTexImage")
            target.image = image
            undo.callback(nodes.remove, target)
        _unwrap(wearing, undo)
        _bake(wearing, undo)
    image.pack()
    image.filepath_raw = "//textures/baked.png"
    for shader in shaders:
        _read_colour(*shader, image)
    return [f"colours baked: {', '.join(sorted(material.name for material in copies))}"]


def _copy(material: Material) -> Material:
    """Other assets of the file may share it, or the groups in it, and need a picture of their own."""
    copy = material.copy()
    copy.name = f"{material.name} baked"
    for tree in trees_in(copy.node_tree):
        for node in tree.nodes:
            if node.type == "GROUP" and node.node_tree:
                node.node_tree = node.node_tree.copy()
    return copy


def _replace_diffuse(tree: NodeTree) -> None:
    """With a Principled BSDF that looks the same, as exporters read no other."""
    for old in [node for node in tree.nodes if node.type == "BSDF_DIFFUSE"]:
        new = tree.nodes.new("ShaderNodeBsdfPrincipled")
        new.location, new.inputs["Base Color"].default_value = old.location, old.inputs["Color"].default_value
        new.inputs["Roughness"].default_value, new.inputs["Specular IOR Level"].default_value = 1, 0
        for name, new_name in (("Color", "Base Color"), ("Normal", "Normal")):
            for link in old.inputs[name].links:
                tree.links.new(link.from_socket, new.inputs[new_name])
        for socket in [link.to_socket for link in old.outputs[0].links]:
            tree.links.new(new.outputs[0], socket)
        tree.nodes.remove(old)


def _procedural(material: Material) -> Iterator[Shader]:
    for tree in trees_in(material.node_tree):
        for node in tree.nodes:
            if node.type == "BSDF_PRINCIPLED" and node.outputs[0].is_linked and _is_computed(node.inputs["Base Color"]):
                yield tree, node


def _is_computed(socket: NodeSocket) -> bool:
    """A picture that is only tinted or adjusted is exported as it is, and is sharper than a baked one."""
    sources, waiting = set[Node](), [socket]
    while waiting:
        for node in {link.from_node for link in waiting.pop().links} - sources:
            sources.add(node)
            waiting += [] if node.type == "TEX_IMAGE" else node.inputs
    types = {node.type for node in sources}
    return "VALTORGB" in types or bool(types - _EXPORTED and "TEX_IMAGE" not in types)


def _emit_colour(tree: NodeTree, shader: Node, undo: ExitStack) -> None:
    """As light, because the diffuse pass of a metal is black."""
    emission = tree.nodes.new("ShaderNodeEmission")
    undo.callback(tree.nodes.remove, emission)
    tree.links.new(shader.inputs["Base Color"].links[0].from_socket, emission.inputs["Color"])
    for output in (node for node in tree.nodes if node.type in ("OUTPUT_MATERIAL", "GROUP_OUTPUT")):
        for socket in [socket for socket in output.inputs if socket.type == "SHADER" and socket.is_linked][:1]:
            undo.callback(tree.links.new, socket.links[0].from_socket, socket)
            tree.links.new(emission.outputs[0], socket)


def _unwrap(objects: list[Object], undo: ExitStack) -> None:
    """Into a UV map of its own, as the author's may overlap. Edit mode works only in the open scene."""
    layer, collection = bpy.context.view_layer, bpy.context.scene.collection
    for obj in objects:
        collection.objects.link(obj)
        undo.callback(collection.objects.unlink, obj)
        maps = obj.data.uv_layers
        undo.callback(setattr, maps, "active_index", max(maps.active_index, 0))
        maps.active = maps.get(BAKED) or maps.new(name=BAKED)
    layer.update()
    for obj in layer.objects:
        obj.select_set(obj in objects)
    layer.objects.active = objects[0]
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.reveal()
    bpy.ops.mesh.select_all(action="SELECT")
    bpy.ops.uv.smart_project(island_margin=0.004)
    bpy.ops.object.mode_set(mode="OBJECT")


def _bake(objects: list[Object], undo: ExitStack) -> None:
    """In a scene of their own, or Cycles would load the rest of the file for each."""
    scene = bpy.data.scenes.new("Baking")
    undo.callback(bpy.data.scenes.remove, scene)
    scene.render.engine, scene.cycles.samples = "CYCLES", 1
    scene.render.threads_mode, scene.render.threads = "FIXED", 1
    for obj in objects:
        scene.collection.objects.link(obj)
    scene.view_layers[0].update()
    chosen = {"active_object": objects[0], "selected_objects": objects, "selected_editable_objects": objects}
    with bpy.context.temp_override(scene=scene, view_layer=scene.view_layers[0], **chosen):
        bpy.ops.object.bake(type="EMIT", margin=2, margin_type="EXTEND", uv_layer=BAKED, use_clear=False)


def _read_colour(tree: NodeTree, shader: Node, image: Image) -> None:
    picture, mapping = tree.nodes.new("ShaderNodeTexImage"), tree.nodes.new("ShaderNodeUVMap")
    picture.image, mapping.uv_map = image, BAKED
    tree.links.new(mapping.outputs[0], picture.inputs[0])
    tree.links.new(picture.outputs["Color"], shader.inputs["Base Color"])
