"""Mending what Blender makes of an OBJ's material file.

Maya, 3ds Max and many converters write `Tf 1 1 1` for what is opaque, and copy a colour into `Ke`. Blender takes
those at their word, so that a sofa comes out as glowing glass.
"""

import re
from collections import defaultdict

import numpy as np
from bpy.types import Material, Object

from ...domain.files import DATA
from ..build.materials import shader_node
from ..meshes import column
from .finishes import materials_of
from .readers import Document

MOST_GLOW = 0.1  # of the surface, for a material whose name does not say that it glows
_GLASS = re.compile(r"glas|verre|vetro|vidr[io]|cr[iy]stal|acryl|plexi|transp|water", re.IGNORECASE)
_GLOWS = re.compile(
    r"lamp|lantern|chandelier|sconce|bulb|shade|screen|neon|emi[st]|glow|fire|flame|(?<![a-z])(?:led|lights?[\W\d_]*$)",
    re.IGNORECASE,
)
_PHYSICAL = re.compile(r"^[ \t]*P[rm][ \t]", re.MULTILINE)  # an exporter that writes these means its `Tf`
_DEFINED = re.compile(r"^[ \t]*newmtl[ \t]+(.+?)[ \t]*$", re.MULTILINE)
_NO_MATERIAL = ("None", "(null)")  # what exporters write for a face that has none
SWEET_HOME_COLOURS = DATA / "sweethome3d-colours.txt"


def fill_undefined(objects: list[Object], document: Document, sweet_home: bool) -> list[str]:
    """Sweet Home 3D has colours of its own for names that no material file defines. Returns a note on the rest."""
    rows = map(str.split, SWEET_HOME_COLOURS.read_text().splitlines()[1:] if sweet_home else ())
    colours = {name: [level / 255 for level in bytes.fromhex(rgba)] for rgba, name in rows}
    defined, missing = set(map(_as_in_blender, (*_DEFINED.findall(_text(document)), *_NO_MATERIAL))), []
    for material in materials_of(objects):
        if _as_in_blender(material.name) in defined:
            continue
        if colour := colours.get(material.name.lower()):
            inputs = shader_node(material, "BSDF_PRINCIPLED").inputs
            inputs["Base Color"].default_value, inputs["Alpha"].default_value = (*colour[:3], 1), colour[3]
        else:
            missing.append(material.name)
    return [f"missing material: {', '.join(sorted(missing))}"] if missing else []


def _as_in_blender(name: str) -> bytes:
    """As much as is left of a long name."""
    return name.encode()[:56]


def _text(document: Document) -> str:
    return (document.scratch / "copy.mtl").read_text(encoding="utf-8")


def mend_materials(objects: list[Object], document: Document) -> list[str]:
    """Returns a note on each sort of fault."""
    shares = _shares(objects)
    inputs = {material: shader_node(material, "BSDF_PRINCIPLED").inputs for material in shares}
    is_physical = _PHYSICAL.search(_text(document))
    all_clear = all(its["Alpha"].default_value == 0 and not its["Alpha"].is_linked for its in inputs.values())
    glass, glow = [], []
    for material, its in inputs.items():
        if all_clear or (
            its["Transmission Weight"].default_value and not (is_physical or _GLASS.search(material.name))
        ):
            its["Transmission Weight"].default_value = its["Metallic"].default_value = 0
            its["IOR"].default_value = 1.45
            its["Alpha"].default_value = its["Alpha"].default_value or 1  # `d 0` was meant as no transparency
            glass.append(material.name)
        colour, strength = its["Emission Color"], its["Emission Strength"]
        glows = strength.default_value and any(colour.default_value[:3]) and not colour.is_linked
        if glows and shares[material] > MOST_GLOW and not any(map(_GLOWS.search, (material.name, document.path.stem))):
            strength.default_value = 0
            glow.append(material.name)
    faults = {"made opaque": glass, "glow removed": glow}
    return [f"{fault}: {', '.join(sorted(names))}" for fault, names in faults.items() if names]


def _shares(objects: list[Object]) -> dict[Material, float]:
    """Of the whole surface."""
    areas: dict[Material, float] = defaultdict(float)
    for mesh in (obj.data for obj in objects):
        slots, faces = column(mesh.polygons, "material_index", np.int32), column(mesh.polygons, "area")
        for slot, material in enumerate(mesh.materials):
            areas[material] += float(faces[slots == slot].sum())
    return {material: area / sum(areas.values()) for material, area in areas.items() if material and area}
