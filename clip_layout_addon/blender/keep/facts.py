"""Everything that a data-block holds, as plain values.

A list of the edits to look for is never complete. This reads whatever Blender's own description of a type (its RNA)
says can be set, so the only lists here are of what is no edit.
"""

import hashlib
import json
import marshal
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from operator import attrgetter, itemgetter
from pathlib import PureWindowsPath
from typing import Any

import numpy as np
from bpy.types import (
    ID,
    Attribute,
    Image,
    Mesh,
    Node,
    NodeSocket,
    Object,
    Property,
    Struct,
    bpy_prop_collection,
    bpy_struct,
)
from mathutils import Matrix

from ..meshes import column
from ..properties import BOOKKEEPING, KIND

# The values of each struct within a block, by its path there.
Facts = dict[str, dict[str, Any]]
Names = tuple[str, ...]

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
_NUMBERS = (int, float)
_ARRAY_TYPES = {"FLOAT": np.float32, "INT": np.int32, "BOOLEAN": np.bool_}


@dataclass(frozen=True)
class _Fields:
    """The properties of one type, by how they are read."""

    names: Names  # of the values in a row
    read_scalars: Callable[[bpy_struct], tuple[Any, ...]]
    vectors: Names
    nested: Names  # matrices, and sets of flags
    pointers: Names
    collections: Names
    sockets: Names
    has_custom: bool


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
    flags = tuple(prop.identifier for prop in values if prop.is_enum_flag)
    arrays = [prop for prop in values if getattr(prop, "is_array", False)]
    vectors = tuple(prop.identifier for prop in arrays if not prop.array_dimensions[1] and prop.subtype != "MATRIX")
    nested = flags + tuple(prop.identifier for prop in arrays if prop.identifier not in vectors)
    scalars = tuple(prop.identifier for prop in values if prop.identifier not in vectors + nested)
    pointers = tuple(prop.identifier for prop in built_in if prop.type == "POINTER")
    of_a_mesh = lineage[0].startswith("Mesh")
    lists = [prop for prop in built_in if prop.type == "COLLECTION" and not (of_a_mesh and _is_element(prop))]
    sockets = tuple(prop.identifier for prop in lists if "NodeSocket" in _lineage(prop.fixed_type))
    collections = tuple(prop.identifier for prop in lists if prop.identifier not in sockets)
    has_custom = "ID" in lineage or "Node" in lineage
    names = scalars + vectors + nested + pointers + collections + (("custom",) if has_custom else ())
    return _Fields(names, _getter(scalars), vectors, nested, pointers, collections, sockets, has_custom)


def _getter(names: Names) -> Callable[[bpy_struct], tuple[Any, ...]]:
    """`attrgetter` gives a tuple only for two names or more."""
    return attrgetter(*names) if len(names) > 1 else lambda struct: tuple(getattr(struct, name) for name in names)


class Reading:
    """The `rows` of a block, the `structs` that they were read from, and the other `blocks` that it points to.

    A room has thousands of structs, so their values are kept in rows, and given their names only to be compared.
    """

    def __init__(self, block: ID) -> None:
        self.rows: dict[str, tuple[Names, list[Any]]] = {}
        self.blocks: set[ID] = set()
        self.structs: dict[str, bpy_struct] = {}
        self._seen: set[bpy_struct] = {block}
        self._read(block, "")
        own = dict(zip(*self.rows[""], strict=True))
        if isinstance(block, Object):
            if KIND in block:
                own |= dict.fromkeys(_POSE)
                if block.parent:
                    own["matrix_parent_inverse"] = plain(Matrix())
            own["slots"] = [self._name(slot.material) if slot.link == "OBJECT" else 0 for slot in block.material_slots]
            if block.type == "MESH" and block.vertex_groups:
                weights = [(group.group, group.weight) for vertex in block.data.vertices for group in vertex.groups]
                own["weights"] = zlib.crc32(np.array(weights).data)
        elif isinstance(block, Mesh):
            own["geometry"] = _geometry(block)
        elif isinstance(block, Image):
            own["content"] = _content(block)
        self.rows[""] = tuple(own), list(own.values())

    def digest(self) -> str:
        """It holds for one version of Blender, whose types always have the same properties."""
        values = [(path, self.rows[path][1]) for path in sorted(self.rows)]
        # Far faster than JSON. Later versions of the format write equal values differently, by how they are shared.
        return hashlib.sha256(marshal.dumps(values, 2)).hexdigest()[:16]

    def packed(self) -> bytes:
        """For `unpacked`."""
        tables: dict[Names, dict[str, list[Any]]] = {}
        for path, (names, values) in self.rows.items():
            tables.setdefault(names, {})[path] = values
        return zlib.compress(json.dumps(list(tables.items()), check_circular=False).encode(), 1)

    def _read(self, struct: bpy_struct, path: str) -> None:
        fields = _fields(struct.__class__)
        values = [*fields.read_scalars(struct)]
        self.structs[path], self.rows[path] = struct, (fields.names, values)
        for name in fields.vectors:
            values.append(getattr(struct, name)[:])
        for name in fields.nested:
            values.append(plain(getattr(struct, name)))
        for name in fields.pointers:
            values.append(self._follow(getattr(struct, name), f"{path}.{name}"))
        for name in fields.collections:
            values.append(self._read_items(getattr(struct, name), f"{path}.{name}"))
        for name in fields.sockets:  # they come with the type of node, and each Blender has a few more
            for socket in getattr(struct, name).values():
                self._read(socket, f"{path}.{name}[{socket.identifier}]")
        if fields.has_custom:
            values.append(self._custom(struct))

    def _follow(self, target: bpy_struct | None, path: str) -> str | None:
        """A struct of the block's own is read. Of anything else, the name is enough."""
        if target is None or (isinstance(target, ID) and not target.is_embedded_data):
            return self._name(target)
        if isinstance(target, NodeSocket):
            return target.identifier
        if isinstance(target, Node):
            return target.name
        if target not in self._seen:
            self._seen.add(target)
            self._read(target, path)
        return ""

    def _read_items(self, items: bpy_prop_collection, path: str) -> list[object]:
        """Returns their keys."""
        keys: list[object] = []
        for n, item in enumerate(items.values()):
            if item is None or isinstance(item, ID):
                keys.append(self._name(item))
            else:
                keys.append(item.name if isinstance(item, Node) else n)
                self._seen.add(item)
                self._read(item, f"{path}[{keys[-1]}]")
        return sorted(keys, key=str) if path.endswith(".nodes") else keys  # a click may reorder nodes

    def _name(self, block: ID | None) -> str | None:
        if block is None:
            return None
        self.blocks.add(block)
        return block.name_full

    def _custom(self, struct: bpy_struct) -> list[tuple[str, Any]]:
        # From 5.0 the values of add-ons have a store of their own, and an older file has everything in both.
        registered = struct.bl_system_properties_get() if hasattr(struct, "bl_system_properties_get") else None
        skipped = _EXPORTERS_MARKS if isinstance(struct, Node) else BOOKKEEPING
        pairs: list[tuple[str, Any]] = []
        for key, value in (*struct.items(), *(registered or {}).items()):
            if key not in skipped and (pair := (key, self._custom_value(value)))[1] != {} and pair not in pairs:
                pairs.append(pair)
        return sorted(pairs, key=itemgetter(0))

    def _custom_value(self, value: Any) -> Any:
        """Without empty groups, which appear when an add-on's settings are merely looked at."""
        if isinstance(value, ID):
            return self._name(value)
        if isinstance(value, bytes):
            return ascii(value)
        if isinstance(value, list):
            return list(map(self._custom_value, value))
        if hasattr(value, "items"):
            return {key: inner for key, item in value.items() if (inner := self._custom_value(item)) != {}}
        return value.to_list() if hasattr(value, "to_list") else value


def unpacked(packed: bytes) -> Facts:
    tables = json.loads(zlib.decompress(packed))
    return {path: dict(zip(names, row, strict=True)) for names, rows in tables for path, row in rows.items()}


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
    if not len(data := layer.data):
        return np.empty(0)
    name, number, width = _layout(data[0].__class__)
    if number is None:
        return np.frombuffer(ascii([item.value for item in data]).encode(), np.uint8)
    return column(data, name, number, width).ravel()


@cache
def _layout(element: Any) -> tuple[str, type | None, int]:
    """The property that holds an attribute's values, their type if they are numbers, and how many an element has."""
    properties = element.bl_rna.properties
    prop = next(properties[name] for name in ("value", "vector", "color") if name in properties)
    return prop.identifier, _ARRAY_TYPES.get(prop.type), max(getattr(prop, "array_length", 1), 1)
