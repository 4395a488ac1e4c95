"""Builds the starter furniture in Blender, at the moment it is placed."""

from collections.abc import Callable
from contextlib import suppress

import bpy

from ...library.starter import Design
from ..materials import new_material
from . import accessories, cabinets, seating, tables
from .families import FAMILIES, Family
from .palettes import PALETTES
from .shapes import Assembly, Span, around

_BUILDERS: dict[str, Callable[[Assembly, Family, Span, Span, float], None]] = {
    "bed": seating.bed,
    "sofa": seating.sofa,
    "armchair": seating.sofa,
    "chair": seating.chair,
    "stool": seating.stool,
    "nightstand": cabinets.nightstand,
    "wardrobe": cabinets.wardrobe,
    "dresser": cabinets.dresser,
    "tv_stand": cabinets.tv_stand,
    "bookcase": cabinets.bookcase,
    "sideboard": cabinets.sideboard,
    "coffee_table": tables.coffee_table,
    "side_table": tables.side_table,
    "dining_table": tables.table,
    "desk": tables.desk,
    "rug": accessories.rug,
    "floor_lamp": accessories.floor_lamp,
    "ceiling_lamp": accessories.ceiling_lamp,
    "plant": accessories.plant,
}


class Workshop:
    """Shares meshes and materials among the pieces of one job. Older ones are not reused: users edit them."""

    def __init__(self) -> None:
        self._meshes: dict[Design, bpy.types.Mesh] = {}
        self._materials: dict[object, bpy.types.Material] = {}

    def mesh(self, design: Design) -> bpy.types.Mesh:
        """The design's mesh, with its origin at the middle of its underside."""
        if design not in self._meshes:
            width, depth, height = design.asset.size
            parts = Assembly()
            _BUILDERS[design.asset.kind](parts, FAMILIES[design.family], around(0, width), around(0, depth), height)
            mesh, roles = parts.to_mesh(design.asset.id.removeprefix("starter/"), design.asset.size)
            for role in roles:
                mesh.materials.append(self._material(design.palette, role))
            self._meshes[design] = mesh
        return self._meshes[design]

    def unit_box(self) -> bpy.types.Mesh:
        parts = Assembly()
        parts.box("", (0, 1), (0, 1), (0, 1), radius=0)
        return parts.to_mesh("Stand-in", (1, 1, 1))[0]

    def discard_unused(self) -> None:
        for material in self._materials.values():
            with suppress(ReferenceError):
                if material.users == 0:
                    images = [node.image for node in material.node_tree.nodes if node.type == "TEX_IMAGE"]
                    bpy.data.batch_remove([material, *images])

    def _material(self, palette: str, role: str) -> bpy.types.Material:
        finish = PALETTES[palette][role]
        if finish not in self._materials:
            self._materials[finish] = new_material(f"{palette} {role}".title(), finish)
        return self._materials[finish]


def bulb_height(design: Design) -> float | None:
    """Where a lamp's light sits above its origin."""
    height = design.asset.size[2]
    if design.asset.kind == "floor_lamp":
        return height - accessories.SHADE_HEIGHT / 2
    if design.asset.kind == "ceiling_lamp":
        return accessories.SHADE_HEIGHT / 3 if height > accessories.SHADE_HEIGHT else -0.08
    return None
