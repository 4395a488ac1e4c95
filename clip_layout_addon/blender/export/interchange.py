"""What glTF and USD need, and Blender's exporters do not see to. It changes the open scene, which is a copy."""

import math
import re

import bpy
from bpy.types import Material, Object

from ..meshes import merge_slots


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
