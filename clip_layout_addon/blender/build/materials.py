"""Materials from finishes, with maps that travel inside the .blend file and nodes that glTF and USD know."""

import math
from functools import lru_cache
from itertools import count

import bpy
import numpy as np
from bpy.types import Image, Node, NodeSocket
from mathutils import Color

from ...batch.png import SIGNATURE, rgb_8
from ...domain.colours import to_srgb
from ...domain.finish import Finish
from ...domain.materials import MATERIALS, PRINTS
from ...domain.notices import notify
from ...library.private import art_copy
from ..colour_spaces import SRGB, Response, has_space, set_space
from .maps import colour_map, normal_map, roughness_map
from .patterns import draw

Size = tuple[float, float]

WHOLE_HEIGHT = 2.0  # the metres that a picture or a rug is taken to be high
PIXELS = ((0.25, 128), (0.55, 224), (math.inf, 384))  # along the side of a picture of less than so many metres
COLUMN, ROW = 300, 300  # in the shader editor


def new_material(
    name: str, finish: Finish, aspect: float | None = None, variant: float = 0, metres: float = 1
) -> bpy.types.Material:
    """For UVs in metres. With an `aspect` it is for a picture or a rug, whose UVs run from 0 to 1.

    Its longer side in `metres` decides how finely it is drawn.
    """
    stuff, linear = MATERIALS[finish.material], (*Color(to_srgb(finish.colour)).from_srgb_to_scene_linear(), 1)
    opacity = 1 - (1 - stuff.opacity) * min(1, 0.3 + min(linear))  # coloured glass lets less through
    material = bpy.data.materials.new(name)
    material.diffuse_color = (*linear[:3], opacity)
    shader = shader_node(material, "BSDF_PRINCIPLED")
    shader.inputs["Base Color"].default_value = linear
    shader.inputs["Roughness"].default_value = stuff.roughness
    shader.inputs["Specular IOR Level"].default_value = min(0.5, 1.05 - stuff.roughness)
    shader.inputs["Metallic"].default_value = stuff.metallic
    shader.inputs["Alpha"].default_value = opacity
    # A white lustre or sheen would turn a deep colour grey.
    brightest = max(*linear[:3], 1e-4)
    hue = np.divide(linear[:3], brightest)
    if stuff.lustre:
        shader.inputs["Specular Tint"].default_value = (*(1 + stuff.lustre * (hue - 1)), 1)
    if stuff.sheen:  # all in the tint, as glTF has no weight
        glint = stuff.sheen * min(1, 0.04 + 5 * brightest)
        shader.inputs["Sheen Tint"].default_value = (*(glint * (0.05 + 0.95 * hue)), 1)
        shader.inputs["Sheen Weight"].default_value, shader.inputs["Sheen Roughness"].default_value = 1, 0.38
    if stuff.glow:
        shader.inputs["Emission Color"].default_value = linear
        shader.inputs["Emission Strength"].default_value = stuff.glow
        material.cycles.emission_sampling = "NONE"  # the bulb lights the room; sampling the shade only adds noise
    if stuff.texture or finish.pattern or finish.images:
        wiring = _Wiring(shader, (WHOLE_HEIGHT * aspect, WHOLE_HEIGHT) if aspect else (1, 1))
        _add_maps(wiring, finish, int(variant), next(pixels for most, pixels in PIXELS if metres < most))
    return material


def has_finish(obj: bpy.types.Object) -> bool:
    return any(slot.material for slot in obj.material_slots)


def shader_node(owner: bpy.types.Material | bpy.types.World, node_type: str) -> bpy.types.Node:
    """A node of a new material or world, found by type because its name follows the interface language."""
    if bpy.app.version < (5, 0):
        owner.use_nodes = True
    return next(node for node in owner.node_tree.nodes if node.type == node_type)


class _Wiring:
    """Lays out nodes to the left of a shader. `unit` is the metres that one unit of the UVs covers."""

    def __init__(self, shader: Node, unit: Size) -> None:
        self.shader, self.unit, self._tree = shader, unit, shader.id_data
        self._row = 0
        self._uv = self._node("ShaderNodeTexCoord", 4).outputs["UV"]
        self._scaled = {unit: self._uv}

    def plug(self, name: str, image: Image, size: Size, through: tuple[str, str] | None = None) -> Node:
        """An image that covers `size` metres into the shader's input. `through` is a type of node and its output."""
        if size not in self._scaled:
            mapping = self._node("ShaderNodeMapping", 3, Vector=self._uv)
            mapping.inputs["Scale"].default_value = (self.unit[0] / size[0], self.unit[1] / size[1], 1)
            self._scaled[size] = mapping.outputs[0]
        texture = self._node("ShaderNodeTexImage", 2, Vector=self._scaled[size])
        texture.image, output = image, texture.outputs["Color"]
        if through:
            output = self._node(through[0], 1, Color=output).outputs[through[1]]
        self._tree.links.new(output, self.shader.inputs[name])
        self._row += 1
        return texture

    def fill(self, name: str, image: Image) -> Node:
        """An image over the whole unit, cropped evenly at two of its sides."""
        wider = image.size[0] / max(1, image.size[1]) / (self.unit[0] / self.unit[1]) or 1
        shares = min(1, 1 / wider), min(1, wider)
        mapping = self._node("ShaderNodeMapping", 3, Vector=self._uv)
        mapping.inputs["Scale"].default_value = (*shares, 1)
        mapping.inputs["Location"].default_value = ((1 - shares[0]) / 2, (1 - shares[1]) / 2, 0)
        texture = self.plug(name, image, self.unit)
        self._tree.links.new(mapping.outputs[0], texture.inputs["Vector"])
        texture.extension = "EXTEND"
        return texture

    def _node(self, kind: str, column: int, **inputs: NodeSocket) -> Node:
        node = self._tree.nodes.new(kind)
        node.location = self.shader.location.x - COLUMN * column, self.shader.location.y - ROW * self._row
        for name, output in inputs.items():
            self._tree.links.new(output, node.inputs[name])
        return node


def _add_maps(wiring: _Wiring, finish: Finish, variant: int, pixels: int) -> None:
    stuff, (width, height) = MATERIALS[finish.material], wiring.unit
    nodes = wiring.shader.id_data.nodes  # Solid view shows the active one
    if own := finish.images and _own_picture(finish.images[variant % len(finish.images)]):
        nodes.active = wiring.fill("Base Color", own)
    elif finish.pattern:
        repeat = PRINTS[finish.pattern][0] if finish.pattern in PRINTS else None
        picture = _picture(finish, 1.0, 0, 0) if repeat else _picture(finish, width / height, variant, pixels)
        image, size = _image(f"{finish.pattern} {finish.colour[1:]}", picture), (repeat or width, repeat or height)
        nodes.active = wiring.plug("Base Color", image, size)
    elif stuff.texture:
        image = _image(f"{stuff.texture} {finish.colour[1:]}", colour_map(stuff, finish.colour))
        nodes.active = wiring.plug("Base Color", image, stuff.size)
    if stuff.texture:
        image = _image(f"{stuff.texture} roughness {100 * stuff.roughness:.0f}", roughness_map(stuff), None)
        wiring.plug("Roughness", image, stuff.size, ("ShaderNodeSeparateColor", "Green"))
        image = _image(f"{stuff.texture} normal", normal_map(stuff.texture), None)
        wiring.plug("Normal", image, stuff.size, ("ShaderNodeNormalMap", "Normal"))


def _own_picture(name: str) -> Image | None:
    """One of the user's images: from this computer's copy, or else from the open file."""
    if (copy := art_copy(name)).is_file():
        return _image(f"art {name}", copy.read_bytes())
    if not (image := bpy.data.images.get((f"art {name}", None))):
        notify(
            "Some of your own images are not on this computer, so drawn pictures stand in. "
            f"Copy them to {copy.parent} from the same folder on the computer that furnished the room"
        )
    return image


@lru_cache(maxsize=32)
def _picture(finish: Finish, aspect: float, variant: int, pixels: int) -> bytes:
    return rgb_8((255 * draw(finish, aspect, variant, pixels)[::-1] + 0.5).clip(0, 255).astype(np.uint8))


def _image(stem: str, file: bytes, space: Response = SRGB) -> Image:
    """An image that the .blend file has already is shared, as long as it holds just these bytes."""
    names = (f"{stem} {number}" if number > 1 else stem for number in count(1))
    while image := bpy.data.images.get((name := next(names), None)):
        in_hand = image.is_dirty or image.use_fake_user or image.source != "FILE" or not has_space(image, space)
        if not in_hand and image.packed_file and image.packed_file.data == file:
            return image
    image = bpy.data.images.new(name, 1, 1)
    # Exporters and Unpack take the file's name and its format from here.
    image.filepath_raw = f"//textures/{name.replace(' ', '-')}.{'png' if file.startswith(SIGNATURE) else 'jpg'}"
    image.pack(data=file, data_len=len(file))
    image.source = "FILE"
    set_space(image, space)
    return image
