"""Changes to meshes and materials that save time, and that a picture hardly shows."""

import bmesh
from bpy.types import Collection, Material, Mesh, Node, Object

SHEER, MATT = (0.4, 0.9), 0.8  # the opacity and the roughness of a cloth that light passes
UNSET = 0.8  # Blender's grey, which says nothing of a texture's colour


def _only_shader(material: Material) -> Node | None:
    output = material.node_tree and material.node_tree.get_output_node("CYCLES")
    shaders = [link.from_node for link in output.inputs[0].links] if output and not material.library else []
    return next((shader for shader in shaders if shader.type == "BSDF_PRINCIPLED"), None)


def is_sheer(material: Material) -> bool:
    if not (shader := _only_shader(material)):
        return False
    return SHEER[0] < shader.inputs["Alpha"].default_value < SHEER[1] and (
        shader.inputs["Roughness"].default_value > MATT
    )


def make_plain_in_bounces(material: Material) -> None:
    """Light that has bounced meets its mean colour, without maps or gloss."""
    if not (shader := _only_shader(material)):
        return
    colour, tree = shader.inputs["Base Color"], material.node_tree
    solid = {"Alpha": 1, "Transmission Weight": 0, "Emission Strength": 0}
    if any(shader.inputs[name].is_linked or shader.inputs[name].default_value != to for name, to in solid.items()):
        return
    if colour.is_linked and (
        colour.default_value[:] != material.diffuse_color[:] or abs(colour.default_value[0] - UNSET) < 1e-6
    ):
        return
    path, plain, mix = (tree.nodes.new(f"ShaderNode{name}") for name in ("LightPath", "BsdfDiffuse", "MixShader"))
    plain.inputs["Color"].default_value = colour.default_value
    sources = path.outputs["Is Diffuse Ray"], shader.outputs[0], plain.outputs[0], mix.outputs[0]
    for source, target in zip(sources, (*mix.inputs, tree.get_output_node("CYCLES").inputs[0]), strict=True):
        tree.links.new(source, target)


def part_veils(obj: Object, veils: set[Material], collection: Collection) -> list[Object]:
    """Its panes and sheers become an object that light need not be traced through. Returns that, if it has any."""
    slots = {n for n, slot in enumerate(obj.material_slots) if slot.material in veils}
    if not slots:
        return []
    veil = obj.copy()
    veil.data, obj.data = _only(obj.data, slots), _only(obj.data, set(range(len(obj.material_slots))) - slots)
    veil.visible_shadow = veil.visible_diffuse = False
    collection.objects.link(veil)
    return [veil]


def _only(mesh: Mesh, slots: set[int]) -> Mesh:
    editable, copy = bmesh.new(), mesh.copy()
    editable.from_mesh(mesh)
    bmesh.ops.delete(editable, geom=[f for f in editable.faces if f.material_index not in slots], context="FACES")
    editable.to_mesh(copy)
    editable.free()
    return copy
