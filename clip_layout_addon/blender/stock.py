"""The objects of a piece: starter furniture is built, and a library's is appended from its own copy."""

import hashlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import bpy
from bpy.types import ID, Object
from mathutils import Matrix

from ..errors import ClipLayoutError
from ..library.asset import Asset
from .meshes import bake, vertices
from .properties import BUILD, PART
from .starter import Workshop


def parts_of(root: Object) -> list[Object]:
    """The children that came with the asset, each after its parent."""
    return [part for child in root.children if PART in child for part in (child, *parts_of(child))]


class Stock:
    """For one job. Copies share their meshes and materials, also with earlier ones that are still as they came."""

    def __init__(self, assets: Mapping[str, Asset]) -> None:
        self.assets, self.workshop = assets, Workshop()
        self._appended: list[ID] = []

    def objects(self, asset: Asset, name: str) -> list[Object]:
        """New objects in no collection, the root first. The root's location is its pivot in the asset's frame."""
        roots = (obj for obj in bpy.data.objects if BUILD in obj and not obj.library and obj.type == "MESH")
        recipe = _digest(Path(asset.model).name, asset.placement)
        twin = next(
            (obj for obj in roots if obj[BUILD].startswith(recipe) and obj[BUILD] == recipe + state_of(obj)), None
        )
        objects = _copies(twin, name) if twin else self._append(asset, name)
        objects[0][BUILD] = twin[BUILD] if twin else recipe + state_of(objects[0])
        objects[0].location = [row[3] for row in asset.placement]
        return objects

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
            with bpy.data.libraries.load(asset.model) as (stored, wanted):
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
        for child in root.children:
            child.matrix_parent_inverse = to_asset
        objects = _copies(root, name)  # renaming them instead could take a name from one of the user's
        bpy.data.batch_remove(wanted.objects)
        return objects


def _copies(root: Object, name: str) -> list[Object]:
    """Without the modifiers and properties that the user has given to the originals."""
    copies = {root: bpy.data.objects.new(name, root.data)}
    for part in parts_of(root):
        copy = copies[part] = bpy.data.objects.new(part[PART], part.data)
        copy.parent, copy[PART] = copies[part.parent], part[PART]
        copy.hide_select = True  # so that a click selects the piece
        copy.matrix_parent_inverse, copy.matrix_basis = part.matrix_parent_inverse, part.matrix_basis
    return list(copies.values())


def state_of(root: Object) -> str:
    """Changes when the user edits a mesh, swaps or recolours a material, or moves or removes a part."""
    facts = []
    for obj in (root, *parts_of(root)):
        local = Matrix() if obj is root else obj.matrix_parent_inverse @ obj.matrix_basis
        shape = hashlib.sha256(vertices(obj.data).data).hexdigest() if obj.type == "MESH" else ""
        finishes = [finish_of(material) for material in getattr(obj.data, "materials", ()) if material]
        facts.append(repr((shape, [round(value, 4) + 0 for row in local for value in row], finishes)))
    return _digest(sorted(facts))


def finish_of(material: bpy.types.Material) -> list[object]:
    nodes = material.node_tree.nodes if material.node_tree else ()
    sockets = (socket for node in nodes for socket in node.inputs if socket.type in ("RGBA", "VALUE"))
    images = [node.image.name for node in nodes if node.type == "TEX_IMAGE" and node.image]
    return [
        material.name,
        *material.diffuse_color,
        *images,
        *(s.default_value[:] if s.type == "RGBA" else s.default_value for s in sockets),
    ]


def _digest(*facts: object) -> str:
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:12]
