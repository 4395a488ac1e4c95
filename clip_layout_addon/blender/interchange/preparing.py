"""What the other formats need, and Blender's exporters do not see to. It changes the open scene, which is a copy."""

import math
import re

import bpy
from bpy.types import Material, Object

from ...domain.kinds import spoken
from ...process.client import finish
from ...process.pipes import Json
from .. import properties
from ..build.materials import shader_node
from ..importing.baking import bake_procedural_colours
from ..keep.hierarchy import is_part, middle_of, piece_root
from ..meshes import merge_slots
from ..properties import KIND, LABEL, PART
from ..read.roles import role_of
from ..render.props import seen_objects

# They tell in Blender whether a piece is untouched, and are most of a node's size.
_BOOKKEEPING = (*properties.BOOKKEEPING, properties.LANDMARKS)
BUILDING = ("wall", "stair", "door", "window")  # roles of what may stand in a room and is no furniture
MOST_PICTURES = 24  # that are baked for one mesh each. Smaller meshes share a last one


def keep_what_shows() -> None:
    """Each piece is then at the top of the scene, as no simulator takes a body within a body."""
    scene, layer = bpy.context.scene, bpy.context.view_layer
    shown = set(finish(seen_objects(bpy.context, with_lights=True)))
    for obj in shown:
        if not obj.visible_get():
            obj.hide_viewport = False
            obj.hide_set(False)
            if scene.collection not in obj.users_collection:  # its own may be hidden
                scene.collection.objects.link(obj)
        for modifier in obj.modifiers:
            modifier.show_viewport = modifier.show_render
        for name in _BOOKKEEPING:
            obj.pop(name, None)
    layer.update()
    children = (obj for obj in shown if obj.parent and not (is_part(obj) and obj.parent in shown))
    _set_free([obj for obj in children if KIND in obj or obj.parent not in shown or piece_root(obj.parent)])
    for obj in set(scene.objects) - shown:  # a cutter goes on cutting
        for collection in obj.users_collection:
            collection.objects.unlink(obj)


def _set_free(objects: list[Object]) -> None:
    for obj, world in [(obj, obj.matrix_world.copy()) for obj in objects]:
        obj.animation_data_clear()
        obj.parent, obj.matrix_world = None, world


def gather(own: list[Json]) -> None:
    """The user's furniture becomes pieces, of one node each. What is only a part of a joined mesh stays in that."""
    scene = bpy.context.scene
    for piece in own:
        found = (scene.objects.get(name) for name in piece["objects"])
        members = [obj for obj in found if obj and not piece_root(obj)]
        if not members or any(role_of(obj)[0] in BUILDING for obj in members):
            continue
        _set_free(tops := [obj for obj in members if obj.parent not in members])
        root = tops[0]
        if len(tops) > 1:
            scene.collection.objects.link(root := bpy.data.objects.new(f"{root.name} Group", None))
            root.location = middle_of(members)
            for obj in tops:
                obj.parent, obj.matrix_parent_inverse = root, root.matrix_basis.inverted()
        root[KIND], root[LABEL] = piece["kind"], spoken(piece["kind"])
        for obj in set(members) - {root}:
            obj[PART] = obj.name


def bake_colours() -> list[str]:
    """Those that only Blender can work out, such as a noise through a ramp. Returns notes."""
    for material in [material for material in bpy.data.materials if not material.node_tree]:
        shader_node(material, "BSDF_PRINCIPLED").inputs["Base Color"].default_value = material.diffuse_color
    meshes = (obj for obj in bpy.context.scene.objects if obj.type == "MESH" and len(obj.data.polygons))
    owners = {obj.data: obj for obj in sorted(meshes, key=lambda obj: (-obj.dimensions.length, obj.name))}
    twins = [bpy.data.objects.new("Baked", mesh) for mesh in owners]  # without modifiers, and in no collection
    for twin in twins:
        twin.matrix_world = owners[twin.data].matrix_world
    left, notes = twins.copy(), list[str]()
    while left:
        count = 1 if len(notes) < MOST_PICTURES else len(left)
        notes += bake_procedural_colours(left[:count])
        del left[:count]
    bpy.data.batch_remove(twins)
    return [f"Procedural {note}" for note in dict.fromkeys(notes)]


def scale_to_metres(units_per_metre: float) -> None:
    """The exporters take a unit for a metre. A common parent keeps modifiers and keyframes as they are."""
    scene = bpy.context.scene
    scene.unit_settings.scale_length = 1
    if math.isclose(units_per_metre, 1, rel_tol=1e-5):
        return
    bpy.context.view_layer.update()
    for obj, world in [(obj, obj.matrix_world.copy()) for obj in scene.objects if obj.constraints]:
        obj.constraints.clear()  # they work in the world's space, which is about to change
        obj.matrix_world = world
    roots = [obj for obj in scene.objects if obj.parent is None]
    scene.collection.objects.link(metres := bpy.data.objects.new("Metres", None))
    metres.scale = (1 / units_per_metre,) * 3
    for obj in roots:
        obj.parent = metres
        obj.matrix_parent_inverse.identity()
    for light in bpy.data.lights:
        if light.type != "SUN" and getattr(light, "normalize", True):  # the others give power for each area
            light.energy /= units_per_metre**2


def separate_materials() -> None:
    """USD has one set of faces for each name of a material. Faces that are left out get the mesh's first material."""
    objects = [obj for obj in bpy.data.objects if obj.material_slots]
    by_number = {obj.data for obj in objects if obj.type != "MESH" or _counts_on_its_slots(obj)}
    for mesh in {obj.data for obj in objects} - by_number:
        merge_slots(mesh)
    for obj in objects:
        used: set[Material] = set()
        for slot in obj.material_slots:
            if slot.material in used:
                slot.material = slot.material.copy()
            elif slot.material is None and len(obj.material_slots) > 1:
                slot.material = bpy.data.materials.new("Default")
            used.add(slot.material)
    taken: set[str] = set()
    for material in list(bpy.data.materials):
        stem, number = material.name[:12], 1
        while _prim_name(material) in taken and not material.library:
            material.name = f"{stem} {(number := number + 1)}"
        taken.add(_prim_name(material))


def _counts_on_its_slots(obj: Object) -> bool:
    """Modifiers may choose a slot by its number, and an object may have its own material in one."""
    return bool(obj.modifiers) or any(slot.link == "OBJECT" for slot in obj.material_slots)


def _prim_name(material: Material) -> str:
    """No two names that the exporter makes the same differ here."""
    return re.sub(r"[\W_]+", "_", material.name, flags=re.ASCII).lstrip("_")
