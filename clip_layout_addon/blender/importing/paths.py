"""Taking the user's paths out of an asset before the library's copy of it is written."""

import gzip
import re
import struct
from collections.abc import Iterable, Iterator
from pathlib import Path

import bpy
from bpy.types import ID, Image, NodeTree, Object

LONGEST_PATH = 1023


def blocks_used_by(objects: Iterable[Object]) -> set[ID]:
    users_of, used = bpy.data.user_map(), set[ID](objects)
    while more := {block for block, users in users_of.items() if block not in used and users & used}:
        used |= more
    return used


def may_show_paths(blocks: set[ID]) -> bool:
    return any(isinstance(block, Image) or block.library_weak_reference or any(_file_nodes(block)) for block in blocks)


def remove_paths(blocks: set[ID]) -> None:
    for block in blocks:
        if reference := block.library_weak_reference:  # the file that it was once appended from
            _overwrite(reference, "filepath", "//" + _file_name(reference.filepath))
        for node in _file_nodes(block):
            _overwrite(node, "filepath", "//" + _file_name(node.filepath))
        if isinstance(block, Image):
            _remove_from_image(block)


def write_without_paths(path: Path, objects: Iterable[Object]) -> None:
    """Blender copies a packed file's path into uncleared memory as it writes, so the tail is blanked afterwards."""
    roots = set[ID](objects)
    remove_paths(blocks := blocks_used_by(roots))
    packed = [file for block in blocks if isinstance(block, Image) for file in block.packed_files]
    bpy.data.libraries.write(str(path), roots, compress=not packed)
    if not packed:
        return
    content = bytearray(path.read_bytes())
    for view, tile, text in {(file.view, file.tile_number, file.filepath.encode() + b"\0") for file in packed}:
        tail = bytes(LONGEST_PATH + 1 - len(text))
        for end in [found.end() for found in re.finditer(re.escape(struct.pack("<ii", view, tile) + text), content)]:
            content[end : end + len(tail)] = tail
    path.write_bytes(gzip.compress(content, compresslevel=1, mtime=0))


def _remove_from_image(image: Image) -> None:
    """It points at //textures, so that unpacking it cannot write over the original."""
    for owner, name in ((image, "filepath_raw"), *((packed, "filepath") for packed in image.packed_files)):
        _overwrite(owner, name, "//textures/" + _file_name(getattr(owner, name)))
    if (name := _file_name(image.name)) != image.name:
        _overwrite(image, "name", name)
    if image.asset_data:
        image.asset_clear()
    for key in list(image.keys()):
        del image[key]


def _file_name(path: str) -> str:
    return bpy.path.basename(path.replace("\\", "/"))


def _file_nodes(block: ID) -> Iterator[bpy.types.Node]:
    """Such as a light's IES profile."""
    tree = block if isinstance(block, NodeTree) else getattr(block, "node_tree", None)
    return (node for node in (tree.nodes if tree else ()) if getattr(node, "filepath", ""))


def _overwrite(owner: object, name: str, text: str) -> None:
    """Blender saves a text's whole buffer, with the tail of any longer text that was there before."""
    setattr(owner, name, "_" * LONGEST_PATH)
    setattr(owner, name, text)
