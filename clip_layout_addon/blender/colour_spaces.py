"""Images' colour spaces, known by what they do. A studio's OCIO configuration has names of its own for all of them."""

from collections.abc import Iterator, Sequence
from functools import cache

import bpy
import numpy as np
from bpy.types import Image, Node, NodeSocket, NodeTree
from mathutils import Color

# What a colour space makes of the test pixels, in linear Rec.709. None for data, such as a normal map.
Response = Sequence[float] | None

MANTISSAS = ((192, 64, 32), (32, 192, 64), (64, 32, 192), (16, 16, 16))  # of 256
TEST_PICTURE = b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 4\n" + b"".join(bytes([*m, 128]) for m in MANTISSAS)
LINEAR = [mantissa / 256 for pixel in MANTISSAS for mantissa in pixel]
SRGB = [((value + 0.055) / 1.055) ** 2.4 for value in LINEAR]
SAME = 0.002  # a gamma of 2.2 is 0.008 from sRGB
LINEAR_FORMATS = ("OPEN_EXR", "OPEN_EXR_MULTILAYER", "HDR")


@cache
def response_of(space: str) -> Response:
    """Blender converts a picture of floats as it loads it, so one is loaded to see."""
    image = bpy.data.images.new("Colour space test", 1, 1)
    try:
        image.pack(data=TEST_PICTURE, data_len=len(TEST_PICTURE))
        image.source, image.colorspace_settings.name = "FILE", space
        if image.colorspace_settings.is_data:
            return None
        pixels = np.reshape(image.pixels[:], (-1, 4))[:, :3]
        return [value for pixel in pixels for value in Color(pixel).from_scene_linear_to_rec709_linear()]
    finally:
        bpy.data.images.remove(image)


def set_space(image: Image, response: Response) -> None:
    """The colour space that comes closest. Blender discards pixels that are not packed, so set those afterwards."""
    settings = image.colorspace_settings
    if response is None:
        if not settings.is_data:
            settings.is_data = True
        return
    spaces = [item.identifier for item in settings.bl_rna.properties["name"].enum_items]
    # A configuration may have hundreds, each with a table to load, so the likely ones are tried first.
    present = settings.name
    spaces.sort(key=lambda name: (name != present, "srgb" not in name.lower(), "display" in name.lower()))
    errors = {}
    for space in spaces:
        if found := response_of(space):
            errors[space] = np.abs(np.subtract(found, response)).max()
            if errors[space] < SAME:
                break
    if (closest := min(errors, key=errors.__getitem__)) != present:
        settings.name = closest


def has_space(image: Image, response: Response) -> bool:
    settings = image.colorspace_settings
    if response is None:
        return settings.is_data
    found = response_of(settings.name) if settings.name else None
    return found is not None and bool(np.abs(np.subtract(found, response)).max() < SAME)


def guess_space(image: Image, trees: Sequence[NodeTree]) -> None:
    """For an image whose colour space has a name that this configuration lacks, by what the trees use it for."""
    nodes = (node for tree in trees for node in tree.nodes if getattr(node, "image", None) == image)
    uses = [socket for node in nodes for output in node.outputs[:1] for socket in _ends(output, ())]
    if uses and not any(socket.type == "RGBA" and _is_shader(socket.node) for socket in uses):
        set_space(image, None)
    else:
        _ = image.size[0]  # the format is known once it has loaded
        set_space(image, LINEAR if image.file_format in LINEAR_FORMATS else SRGB)


def _is_shader(node: Node) -> bool:
    return node.type == "GROUP_OUTPUT" or any(output.type == "SHADER" for output in node.outputs)


def _ends(output: NodeSocket, groups: tuple[Node, ...]) -> Iterator[NodeSocket]:
    """The inputs at which a colour arrives, through the nodes that pass it on as one. It has entered `groups`."""
    for link in output.links:
        node, socket, inside = link.to_node, link.to_socket, groups
        if node.type == "GROUP" and node.node_tree:
            entries = (entry for entry in node.node_tree.nodes if entry.type == "GROUP_INPUT")
            onward = [o for entry in entries for o in entry.outputs if o.identifier == socket.identifier]
            inside = (*groups, node)
        elif node.type == "GROUP_OUTPUT" and groups:
            onward, inside = [o for o in groups[-1].outputs if o.identifier == socket.identifier], groups[:-1]
        else:
            onward = [o for o in node.outputs if o.type == "RGBA" and node.type != "VALTORGB"]
        if socket.type != "RGBA" or not onward:
            yield socket
        for each in onward if socket.type == "RGBA" and link.is_valid else ():
            yield from _ends(each, inside)
