"""A hash of all that a data-block holds, which stays the same when another version of Blender opens the file.

Each Blender adds, drops and rewrites some properties, so a plain hash would take every block for edited. A block
therefore keeps a record of its facts, and in another Blender they are compared one by one.
"""

import hashlib
import json
from collections.abc import Iterable
from typing import Any

import bpy
from bpy.types import ID, Collection, Light, Material, NodeSocket, Object, Scene, bpy_struct

from ..build.materials import shader_node
from ..properties import RECORD
from .facts import Facts, Reading, plain, unpacked

BLENDER = bpy.app.version
# The Blender that rewrites a property when it opens an older file, and from what to what.
_REWRITTEN = {
    "use_backface_culling_lightprobe_volume": ((5, 0), True, False),
    "use_nodes": ((5, 1), False, True),
    "node_tree": ((5, 1), None, ""),
    "falloff": ((5, 2), "RANDOM_WALK", "RANDOM_WALK_LEGACY"),
    "subsurface_method": ((5, 2), "RANDOM_WALK", "RANDOM_WALK_LEGACY"),
}
# Nodes that a Blender adds to an older file differ from new ones in these.
_EDITOR_ONLY = {"name", "location", "show_expanded"}
_SOCKET_LABELS = {"name", "hide_value"}  # each Blender has its own, such as Fac or Factor
_NO_DATA = (Object, Collection, Scene)


class Fingerprints:
    """Each block is read once, so this is for one look at the file."""

    def __init__(self) -> None:
        self._readings: dict[ID, Reading] = {}
        self._digests: dict[ID, str] = {}

    def with_data(self, owners: Iterable[ID]) -> list[ID]:
        """These, then their meshes, lights, materials, node groups, images and whatever else they use."""
        blocks = list(owners)
        listed = set(blocks)
        for block in blocks:
            used = [b for b in self._reading(block).blocks - listed if not isinstance(b, _NO_DATA)]
            blocks += used
            listed.update(used)
        return blocks

    def of(self, block: ID) -> str:
        if block not in self._digests:
            record, reading = block.get(RECORD), self._reading(block)
            if record and tuple(record["blender"]) != BLENDER and _matches(record, reading):
                self._digests[block] = record["digest"]
            else:
                self._digests[block] = reading.digest()
        return self._digests[block]

    def of_all(self, owners: Iterable[ID]) -> str:
        return digest(sorted(map(self.of, self.with_data(owners))))

    def is_as_recorded(self, block: ID) -> bool:
        return RECORD in block and block[RECORD]["digest"] == self.of(block)

    def record(self, block: ID) -> None:
        """As it is now, whatever was read of it before."""
        self.forget([block])
        self._store(block)

    def record_new(self, blocks: Iterable[ID]) -> None:
        """As they were read."""
        for block in blocks:
            if RECORD not in block:
                self._store(block)

    def _store(self, block: ID) -> None:
        reading = self._reading(block)
        self._digests[block] = reading.digest()
        block[RECORD] = {"blender": BLENDER, "digest": self._digests[block], "facts": reading.packed()}

    def forget(self, blocks: Iterable[ID]) -> None:
        """For those that we have changed since they were read."""
        for block in blocks:
            self._readings.pop(block, None)
            self._digests.pop(block, None)

    def _reading(self, block: ID) -> Reading:
        if block not in self._readings:
            self._readings[block] = Reading(block)
        return self._readings[block]


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]


def _facts(reading: Reading) -> Facts:
    """With the types that they have in a record."""
    return unpacked(reading.packed())


def _matches(record: Any, reading: Reading) -> bool:
    """What both Blenders know is equal, and what only this one knows has its default."""
    then = unpacked(record["facts"])
    added = []
    for path, values in _facts(reading).items():
        for name, value in values.items():
            if name in _SOCKET_LABELS and isinstance(reading.structs[path], NodeSocket):
                continue
            if name not in then.get(path, ()):
                # A number that a later Blender has dropped from its files is read back as zero.
                was_dropped = tuple(record["blender"]) > BLENDER and isinstance(value, float) and not value
                if name not in _EDITOR_ONLY and not was_dropped:
                    added.append((path, name, value))
            elif not _follows(name, then[path][name], value, tuple(record["blender"])):
                return False
    doubtful = [(path, name, value) for path, name, value in added if value != _default(reading.structs[path], name)]
    blank = _blank_facts(reading.structs[""]) if doubtful else {}
    return all(name in blank.get(path, ()) and blank[path][name] == value for path, name, value in doubtful)


def _follows(name: str, then: object, now: object, recorded_in: tuple[int, ...]) -> bool:
    if name in _REWRITTEN:
        since, old, new = _REWRITTEN[name]
        if recorded_in < since <= BLENDER and then == old:
            return now == new
        if BLENDER < since <= recorded_in:  # this Blender may have no word for the value
            return now in (then, "")
    return then == now


def _default(struct: bpy_struct, name: str) -> object:
    prop = struct.bl_rna.properties.get(name)
    return plain(prop.default_array) if getattr(prop, "is_array", False) else getattr(prop, "default", None)


def _blank_facts(block: ID) -> Facts:
    """Those of a new block like it. RNA does not know every default, and none of a node's sockets."""
    with bpy.data.temp_data() as scratch:
        if isinstance(block, Light):
            return _facts(Reading(scratch.lights.new("", block.type)))
        if isinstance(block, Object):
            return _facts(Reading(scratch.objects.new("", None)))
        if not isinstance(block, Material) or not block.node_tree:
            return {}
        nodes = shader_node(blank := scratch.materials.new(""), "OUTPUT_MATERIAL").id_data.nodes
        for node in block.node_tree.nodes:
            if node.name not in nodes and node.type not in ("", "CUSTOM"):
                nodes.new(node.bl_idname).name = node.name
        return _facts(Reading(blank))
