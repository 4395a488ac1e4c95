"""Carrying colours between Blenders with different OCIO configurations: a studio's, and the default of our children.

A file holds only the numbers of a colour and the name of an image's colour space. Both mean something else under
another configuration, so what is handed over comes with a record of what they meant.
"""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from bpy.types import ID, Image, Light, Material, Mesh, NodeTree
from mathutils import Color

from .colour_spaces import guess_space, response_of, set_space

RECORD = "CLIP Layout colours"  # a text in the file
COLOURED = ("images", "lights", "materials", "meshes", "node_groups")
Record = dict[str, Any]
DEFAULT: Record = {"to_rec709": np.eye(3).tolist(), "images": {}}


def record() -> Record:
    """Of the open file."""
    spaces = {image.name: image.colorspace_settings.name for image in bpy.data.images if image.source != "VIEWER"}
    responses = {name: response_of(space) for name, space in spaces.items() if space}
    return {"to_rec709": _to_rec709().tolist(), "images": responses}


def write_blocks(path: Path, blocks: Iterable[ID]) -> None:
    """For `appending` in another Blender."""
    text = bpy.data.texts.new(RECORD)
    try:
        text.write(json.dumps(record(), indent=0))  # Blender is slow to fill a long line
        bpy.data.libraries.write(str(path), {*blocks, text}, path_remap="ABSOLUTE")
    finally:
        bpy.data.texts.remove(text)


@contextmanager
def appending(path: Path | str) -> Iterator[tuple[Any, Any]]:
    """As `bpy.data.libraries.load`, with the colours right. A file without a record is of the default configuration."""
    before = set(_coloured())
    with bpy.data.libraries.load(str(path)) as (stored, wanted):
        yield stored, wanted
        wanted.texts = [name for name in stored.texts if name.startswith(RECORD)]
        names = list(stored.images) if wanted.texts else []
        wanted.images = names.copy()
    meant = json.loads(wanted.texts[0].as_string()) if wanted.texts else DEFAULT
    if wanted.texts:
        bpy.data.batch_remove(wanted.texts)
    # An image whose name was taken has another now.
    now = {name: image.name for name, image in zip(names, wanted.images, strict=True) if image}
    images = {old: response for old, response in meant["images"].items() if old not in now}
    images |= {now[old]: response for old, response in meant["images"].items() if old in now}
    new = [block for block in _coloured() if block not in before]
    _adopt(new, meant | {"images": images})


def adopt_open_file(meant: Record = DEFAULT) -> None:
    """In one of our children, before an image loads: Blender then puts a default in place of an unknown name."""
    _adopt(_coloured(), meant)
    if bpy.app.version >= (5, 0) and not np.allclose(_to_rec709(), np.eye(3), atol=1e-3):
        bpy.ops.wm.set_working_color_space(working_space="Linear Rec.709", convert_colors=True)


def _coloured() -> list[ID]:
    return [block for kind in COLOURED for block in getattr(bpy.data, kind)]


def _to_rec709() -> np.ndarray:
    return np.array([Color(primary).from_scene_linear_to_rec709_linear() for primary in np.eye(3)]).T


def _adopt(blocks: list[ID], meant: Record) -> None:
    owned = (block if isinstance(block, NodeTree) else getattr(block, "node_tree", None) for block in blocks)
    trees = [tree for tree in owned if tree]
    for image in (block for block in blocks if isinstance(block, Image) and block.source != "VIEWER"):
        if image.name in meant["images"]:
            set_space(image, meant["images"][image.name])
        elif not image.colorspace_settings.name:
            guess_space(image, trees)
    matrix = np.linalg.solve(_to_rec709(), meant["to_rec709"])
    # From 5.0 a file stores its working space, and Blender converts what it appends.
    if bpy.app.version < (5, 0) and not np.allclose(matrix, np.eye(3), atol=1e-3):
        for owner, name in _colours(blocks, trees):
            colour = getattr(owner, name)
            colour[:3] = (matrix @ colour[:3]).clip(0)
        for mesh in (block for block in blocks if isinstance(block, Mesh)):
            for attribute in mesh.color_attributes:
                attribute.data.foreach_get("color", (painted := np.empty((len(attribute.data), 4), np.float32)).ravel())
                painted[:, :3] = (painted[:, :3] @ matrix.T).clip(0)
                attribute.data.foreach_set("color", painted.ravel())


def _colours(blocks: list[ID], trees: list[NodeTree]) -> Iterator[tuple[Any, str]]:
    """Each as its owner and the name of its property."""
    yield from ((block, "color") for block in blocks if isinstance(block, Light))
    yield from ((block, "diffuse_color") for block in blocks if isinstance(block, Material))
    for node in (node for tree in trees for node in tree.nodes if node.type != "NORMAL_MAP"):
        sockets = node.outputs if node.type == "RGB" else node.inputs
        yield from ((s, "default_value") for s in sockets if s.type == "RGBA" and hasattr(s, "default_value"))
        if node.type == "VALTORGB":
            yield from ((stop, "color") for stop in node.color_ramp.elements)
