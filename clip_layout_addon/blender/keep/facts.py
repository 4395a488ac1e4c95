"""Everything that a data-block holds, as plain values.

A list of the edits to look for is never complete. This reads whatever Blender's own description of a type (its RNA)
says can be set, so the only lists here are of what is no edit.
"""

import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from operator import attrgetter
from pathlib import PureWindowsPath
from typing import Any

import numpy as np
from bpy.types import ID, Attribute, Image, Mesh, Node, NodeSocket, Object, Property, Struct, bpy_struct
from mathutils import Matrix

from ..meshes import column
from ..properties import BOOKKEEPING, KIND

# The values of each struct within a block, by its path there.
Facts = dict[str, dict[str, Any]]

# By the type that declares them: selection, caches, and what follows from other values.
_NO_EDIT = {
    "ID": {"tag", "is_runtime_data", "use_extra_user", "original", "preview", "library_weak_reference"},
    "Object": {"matrix_world", "matrix_local", "matrix_basis", "dimensions", "material_slots"},
    "Mesh": {"attributes", "color_attributes", "vertex_colors", "uv_layer_clone", "uv_layer_stencil"},
    "MeshUVLoopLayer": {"active_clone"},
    "Material": {"texture_paint_images", "texture_paint_slots"},
    # Saving rewrites the paths, and the next three load the picture. `_content` stands for them.
    "Image": {"filepath", "filepath_raw", "packed_files", "pixels", "resolution", "file_format", "render_slots"},
    "ColorManagedInputColorspaceSettings": {"interop_id"},
    "ImageUser": {"frame_current"},
    "Node": {"select", "panel_states", "internal_links", "location_absolute"},
    "NodeSocket": {"select", "node"},
}
# A piece may move with its floor or its carrier, so `ownership` judges these by their outcome.
_POSE = ("location", "rotation_euler", "scale", "parent")
_EXPORTERS_MARKS = {"used"}  # the glTF exporter leaves this on image nodes
_SELECTION = (".select_", ".uv_select_", ".vs.", ".es.")
# Edit Mode adds and drops these while they hold only zeros.
_OPTIONAL = {"material_index", "sharp_face", "sharp_edge", "uv_seam"}
_WITH_CUSTOM, _NUMBERS = (ID, Node), (int, float)  # a union would be built anew at each test
_ARRAY_TYPES = {"FLOAT": np.float32, "INT": np.int32, "BOOLEAN": np.bool_}


@dataclass(frozen=True)
class _Fields:
    """The properties of one type, by how they are read."""

    scalars: tuple[str, ...]
    read_scalars: Callable[[bpy_struct], tuple[Any, ...]]
    arrays: tuple[str, ...]
    pointers: tuple[str, ...]
    collections: tuple[str, ...]


def _lineage(rna: Struct | None) -> list[str]:
    return [rna.identifier, *_lineage(rna.base)] if rna else []


def _is_element(prop: Property) -> bool:
    """Vertices, loops and the like. They are far too many to read singly, and a mesh's attributes hold them all."""
    return prop.fixed_type is not None and "name" not in prop.fixed_type.properties


@cache
def _fields(kind: Any) -> _Fields:
    lineage = _lineage(kind.bl_rna)
    skipped = {"rna_type"}.union(*(_NO_EDIT.get(name, ()) for name in lineage))
    # What add-ons register is read with the custom properties, where it is stored, whether or not they are enabled.
    built_in = [
        prop
        for prop in kind.bl_rna.properties
        if prop.identifier not in skipped and not prop.identifier.startswith("bl_") and not prop.is_runtime
    ]
    values = [prop for prop in built_in if prop.type not in ("POINTER", "COLLECTION") and not prop.is_readonly]
    arrays = [p.identifier for p in values if getattr(p, "is_array", False) or p.is_enum_flag]
    scalars = tuple(prop.identifier for prop in values if prop.identifier not in arrays)
    of_a_mesh = lineage[0].startswith("Mesh")
    return _Fields(
        scalars,
        attrgetter(*scalars, "rna_type", "rna_type"),  # with fewer than two names it would give no tuple
        tuple(arrays),
        tuple(prop.identifier for prop in built_in if prop.type == "POINTER"),
        tuple(p.identifier for p in built_in if p.type == "COLLECTION" and not (of_a_mesh and _is_element(p))),
    )


class Reading:
    """The `facts` of a block, the `structs` that they were read from, and the other `blocks` that it points to."""

    def __init__(self, block: ID) -> None:
        self.facts: Facts = {}
        self.blocks: set[ID] = set()
        self.structs: dict[str, bpy_struct] = {}
        self._seen: set[bpy_struct] = set()
        self._read(block, "")
        if isinstance(block, Object):
            if KIND in block:
                self.facts[""] |= dict.fromkeys(_POSE)
                if block.parent:
                    self.facts[""]["matrix_parent_inverse"] = plain(Matrix())
            slots = block.material_slots
            self.facts[""]["slots"] = [self._name(slot.material) if slot.link == "OBJECT" else 0 for slot in slots]
            if block.type == "MESH" and block.vertex_groups:
                weights = [(group.group, group.weight) for vertex in block.data.vertices for group in vertex.groups]
                self.facts[""]["weights"] = zlib.crc32(np.array(weights).data)
        elif isinstance(block, Mesh):
            self.facts[""]["geometry"] = _geometry(block)
        elif isinstance(block, Image):
            self.facts[""]["content"] = _content(block)

    def _read(self, struct: bpy_struct, path: str) -> None:
        self._seen.add(struct)
        self.structs[path] = struct
        fields = _fields(struct.__class__)
        values = self.facts[path] = dict(zip(fields.scalars, fields.read_scalars(struct), strict=False))
        for name in fields.arrays:
            values[name] = plain(getattr(struct, name))
        for name in fields.pointers:
            values[name] = self._follow(getattr(struct, name), f"{path}.{name}")
        for name in fields.collections:
            self._read_items(getattr(struct, name), values, name, path)
        if isinstance(struct, _WITH_CUSTOM):
            values["custom"] = self._custom(struct)

    def _follow(self, target: bpy_struct | None, path: str) -> str | None:
        """A struct of the block's own is read. Of anything else, the name is enough."""
        if target is None or (isinstance(target, ID) and not target.is_embedded_data):
            return self._name(target)
        if isinstance(target, NodeSocket):
            return target.identifier
        if isinstance(target, Node):
            return target.name
        if target not in self._seen:
            self._read(target, path)
        return ""

    def _read_items(self, items: Iterable[bpy_struct | None], values: dict[str, Any], name: str, path: str) -> None:
        keys: list[object] = []
        for n, item in enumerate(items):
            if isinstance(item, NodeSocket):  # they come with the type of node, and each Blender has a few more
                self._read(item, f"{path}.{name}[{item.identifier}]")
            elif item is None or isinstance(item, ID):
                keys.append(self._name(item))
            else:
                keys.append(item.name if isinstance(item, Node) else n)
                self._read(item, f"{path}.{name}[{keys[-1]}]")
        values[name] = sorted(keys, key=str) if name == "nodes" else keys  # a click may reorder nodes

    def _name(self, block: ID | None) -> str | None:
        if block is None:
            return None
        self.blocks.add(block)
        return block.name_full

    def _custom(self, struct: bpy_struct) -> list[str]:
        # From 5.0 the values of add-ons have a store of their own, and an older file has everything in both.
        registered = struct.bl_system_properties_get() if hasattr(struct, "bl_system_properties_get") else None
        stored = [*struct.items(), *(registered or {}).items()]
        skipped = _EXPORTERS_MARKS if isinstance(struct, Node) else BOOKKEEPING
        pairs = ((key, self._custom_value(value)) for key, value in stored if key not in skipped)
        return sorted({ascii((key, value)) for key, value in pairs if value != {}})

    def _custom_value(self, value: Any) -> Any:
        """Without empty groups, which appear when an add-on's settings are merely looked at."""
        if isinstance(value, ID):
            return self._name(value)
        if isinstance(value, list):
            return list(map(self._custom_value, value))
        if hasattr(value, "items"):
            return {key: inner for key, item in value.items() if (inner := self._custom_value(item)) != {}}
        return value.to_list() if hasattr(value, "to_list") else value


def plain(array: Any) -> list[Any]:
    """A vector, a matrix or a set of flags."""
    if isinstance(array, set):
        return sorted(array)
    return [item if isinstance(item, _NUMBERS) else plain(item) for item in array]


def _geometry(mesh: Mesh) -> dict[str, object]:
    checks: dict[str, object] = {"faces": zlib.crc32(column(mesh.polygons, "loop_start", np.int32).data)}
    for layer in mesh.attributes:
        if not layer.name.startswith(_SELECTION) and layer.name != "custom_normal":
            values, name = _values(layer), layer.name.removeprefix(".")
            if values.any() or not (layer.name.startswith(".") or name in _OPTIONAL):
                checks[name] = [layer.domain, zlib.crc32(values.data)]
    if mesh.has_custom_normals:  # not by their attribute, which Blender 4.3 lacks
        checks["normals"] = zlib.crc32((column(mesh.corner_normals, "vector", width=3).round(2) + 0).data)
    return dict(sorted(checks.items()))


def _content(image: Image) -> list[object]:
    packed = (zlib.crc32(tile.packed_file.data) for tile in image.packed_files)
    return [image.is_dirty, PureWindowsPath(image.filepath_raw.lstrip("/")).name, *packed]


def _values(layer: Attribute) -> np.ndarray:
    if not len(layer.data):
        return np.empty(0)
    properties = layer.data[0].bl_rna.properties
    prop = next(properties[name] for name in ("value", "vector", "color") if name in properties)
    if prop.type not in _ARRAY_TYPES:
        return np.frombuffer(ascii([item.value for item in layer.data]).encode(), np.uint8)
    return column(layer.data, prop.identifier, _ARRAY_TYPES[prop.type], max(prop.array_length, 1)).ravel()
