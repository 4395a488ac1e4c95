"""The objects of a piece: starter furniture is built, and a library's is appended from its own copy."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import bpy
from bpy.types import ID, Object
from mathutils import Matrix

from ...domain.asset import Asset
from ...domain.errors import ClipLayoutError
from ..colours import appending
from ..keep.fingerprints import Fingerprints, digest
from ..keep.hierarchy import objects_of
from ..meshes import bake, merge_slots
from ..properties import BUILD, PART
from .starter import Workshop


class Stock:
    """For one job. Copies share their meshes and materials, also with earlier ones that are still as they came."""

    def __init__(self, assets: Mapping[str, Asset]) -> None:
        self.assets, self.workshop, self.fingerprints = assets, Workshop(), Fingerprints()
        self._appended: list[ID] = []
        self._first: dict[str, list[Object]] = {}

    def objects(self, asset: Asset, name: str) -> list[Object]:
        """New objects in no collection, the root first. The root's location is its pivot in the asset's frame."""
        recipe = digest([Path(asset.model).name, asset.placement])
        twin = self._first.get(recipe) or self._untouched(recipe)
        objects = _copies(twin, name) if twin else self._append(asset, name)
        self._first.setdefault(recipe, objects.copy())
        objects[0][BUILD] = f"{recipe}-{len(objects)}"
        objects[0].location = [row[3] for row in asset.placement]
        return objects

    def record(self, *blocks: ID) -> None:
        """With all that they use, unless it has a record already."""
        self.fingerprints.record_new(self.fingerprints.with_data(blocks))

    def _untouched(self, recipe: str) -> list[Object] | None:
        for root in bpy.data.objects:
            if root.get(BUILD, "").startswith(recipe) and not root.library:
                objects = _with_parts(root)
                blocks = self.fingerprints.with_data(objects)
                if root[BUILD] == f"{recipe}-{len(objects)}" and all(map(self.fingerprints.is_as_recorded, blocks)):
                    return objects
        return None

    def discard_unused(self) -> None:
        self.workshop.discard_unused()
        for block in self._appended:  # materials come before what they use
            with suppress(ReferenceError):
                if block.users == 0:
                    bpy.data.batch_remove([block])

    def _append(self, asset: Asset, name: str) -> list[Object]:
        kinds = (bpy.data.materials, bpy.data.node_groups, bpy.data.images, bpy.data.libraries)
        before = [set(blocks) for blocks in kinds]
        try:
            with appending(asset.model) as (stored, wanted):
                wanted.objects = stored.objects
        except OSError as error:
            raise ClipLayoutError(
                f"The library's copy of {asset.id} cannot be read. If it is missing, add its source again; "
                "if a newer Blender wrote it, index the source with this one into a new library"
            ) from error
        *new, libraries = ([b for b in blocks if b not in old] for blocks, old in zip(kinds, before, strict=True))
        bpy.data.batch_remove(libraries)
        self._appended += [block for blocks in new for block in blocks]
        root = next(obj for obj in wanted.objects if obj.parent is None)
        to_asset = Matrix([row[:3] for row in asset.placement]).to_4x4()
        bake(root.data, to_asset)
        for mesh in {obj.data for obj in wanted.objects if obj.type == "MESH"}:
            merge_slots(mesh)
        for child in root.children:
            child.matrix_parent_inverse = to_asset
        objects = _copies(_with_parts(root), name)  # renaming them instead could take a name from one of the user's
        bpy.data.batch_remove(wanted.objects)
        return objects


def _with_parts(root: Object) -> list[Object]:
    """What came with the asset, without a light that we have added."""
    return [obj for obj in objects_of(root) if obj is root or PART in obj]


def _copies(originals: list[Object], name: str) -> list[Object]:
    """Without the modifiers and properties that the user has given to the originals."""
    root, *parts = originals
    copies = {root: bpy.data.objects.new(name, root.data)}
    for part in parts:
        copy = copies[part] = bpy.data.objects.new(part[PART], part.data)
        copy.parent, copy[PART] = copies[part.parent], part[PART]
        copy.hide_select = True  # so that a click selects the piece
        copy.matrix_parent_inverse, copy.matrix_basis = part.matrix_parent_inverse, part.matrix_basis
    return list(copies.values())
