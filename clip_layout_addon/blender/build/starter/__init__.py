"""Builds the starter furniture in Blender, at the moment it is placed."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random

import bpy

from ....domain.finish import Finish, Finishes
from ....domain.room import Vector
from ....finishes.palettes import PALETTES
from ....library.starter import DESIGNS, Design
from ..materials import new_material
from . import (
    bathroom,
    beds,
    cabinets,
    hangings,
    kitchen,
    lamps,
    ornaments,
    plants,
    seating,
    shelving,
    sundries,
    tables,
    variants,
)
from .builder import Builder
from .families import FAMILIES
from .geometry import Geometry
from .shapes import Assembly, around, read_role
from .things import add_parts

SHAPES_KEPT = 1024
# By kind and shape, else by kind.
_BUILDERS: dict[str, Builder] = {
    "bed": beds.bed,
    "sofa": seating.sofa,
    "armchair": seating.sofa,
    "chair": seating.chair,
    "stool": seating.stool,
    "stool bench": seating.bench,
    "nightstand": cabinets.nightstand,
    "wardrobe": cabinets.wardrobe,
    "dresser": cabinets.dresser,
    "tv_stand": cabinets.tv_stand,
    "bookcase": cabinets.bookcase,
    "sideboard": cabinets.sideboard,
    "coffee_table": tables.coffee_table,
    "coffee_table round": tables.round_table,
    "side_table": tables.round_table,
    "dining_table": tables.table,
    "dining_table round": tables.round_table,
    "desk": tables.desk,
    "floor_lamp": lamps.standing_lamp,
    "table_lamp": lamps.standing_lamp,
    "ceiling_lamp": lamps.pendant,
    "ceiling_lamp flush": lamps.flush_lamp,
    "plant blades": plants.blades,
    "plant fig": plants.fig,
    "plant palm": plants.palm,
    "rug": hangings.rug,
    "wall_art": hangings.picture,
    "wall_art series": hangings.series,
    "mirror round": hangings.round_mirror,
    "mirror tall": hangings.tall_mirror,
    "curtain pair": hangings.curtains,
    "curtain blind": hangings.blind,
    "tv": ornaments.tv,
    "decor branches": plants.branches,
    "decor flowers": plants.flowers,
    "decor herb": plants.herb,
    "decor books": ornaments.books,
    "decor bowl": ornaments.bowl,
    "decor candles": ornaments.candles,
    "decor photo": ornaments.photo,
    "decor tray": ornaments.tray,
    "other": ornaments.basket,
    **kitchen.BUILDERS,
    **bathroom.BUILDERS,
    **sundries.BUILDERS,
    **variants.BUILDERS,
    **shelving.BUILDERS,
}


@dataclass(frozen=True)
class Built:
    mesh: bpy.types.Mesh  # with its origin at the middle of its underside
    bulb: float | None  # where a lamp's light sits above the origin


def assemble(design: Design, size: Vector) -> Assembly:
    (width, depth, height), parts, kind = size, Assembly(), design.asset.kind
    if design.thing:
        add_parts(parts, design.thing.parts, Random(design.asset.id), {})
        return parts
    builder = _BUILDERS.get(f"{kind} {design.shape}") or _BUILDERS[kind]
    builder(parts, FAMILIES[design.family], around(0, width), around(0, depth), height)
    return parts


def geometry_of(design: Design, size: Vector) -> Geometry:
    return _geometry(design.plain, size)


@lru_cache(maxsize=SHAPES_KEPT)
def _geometry(shape: str, size: Vector) -> Geometry:
    """It is the same in every palette."""
    return assemble(DESIGNS[shape], size).joined(size)


class Workshop:
    """Shares meshes and materials among the pieces of one job. Older ones are not reused: users edit them."""

    def __init__(self) -> None:
        self._built: dict[object, Built] = {}
        self._materials: dict[object, bpy.types.Material] = {}

    def build(self, design: Design, size: Vector | None = None, finishes: Finishes | None = None) -> Built:
        """`size` is for what is cut to fit: a curtain gets more folds and a lamp more cord."""
        size, finishes = size or design.asset.size, finishes or {}
        if (key := (design, size, frozenset(finishes.items()))) not in self._built:
            geometry = geometry_of(design, size)
            materials = [self.material(role, design.palette, finishes) for role in geometry.roles]
            mesh = geometry.to_mesh(design.asset.id.removeprefix("starter/"), materials)
            self._built[key] = Built(mesh, geometry.bulb)
        return self._built[key]

    def materials(self, design: Design, size: Vector, finishes: Finishes | None) -> Iterator[bpy.types.Material]:
        """Makes those that `build` will need, one at a time."""
        return (self.material(role, design.palette, finishes or {}) for role in geometry_of(design, size).roles)

    def material(self, role: str, palette: str, finishes: Finishes) -> bpy.types.Material:
        role, motif, numbers = read_role(role)
        finish: Finish = finishes.get(role) or PALETTES[palette][role]
        if motif and finish.inks and not finish.pattern:  # inks alone colour the family's motif
            finish = replace(finish, pattern=motif)
        key = (finish, *numbers)
        if key not in self._materials:
            self._materials[key] = new_material(str(finish).title(), finish, *numbers)
        return self._materials[key]

    def unit_box(self) -> bpy.types.Mesh:
        parts = Assembly()
        parts.box("", (0, 1), (0, 1), (0, 1), radius=0)
        return parts.to_mesh("Stand-in", (1, 1, 1))

    def discard_unused(self) -> None:
        for material in self._materials.values():
            with suppress(ReferenceError):
                if material.users == 0:
                    images = {node.image for node in material.node_tree.nodes if node.type == "TEX_IMAGE"}
                    bpy.data.materials.remove(material)
                    bpy.data.batch_remove([image for image in images if image and not image.users])
