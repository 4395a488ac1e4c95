"""MJCF, for MuJoCo: one file, and beside it a folder of meshes and textures."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

import bpy
import numpy as np
from bpy.types import Image, Material, Node
from mathutils import Color, Matrix

from ...batch import png
from ...batch.outputs import MESHES
from ..meshes import column, transformed, vertices
from .bodies import Body, Shape
from .options import MARK
from .solids import Drawn, drawn_in_scene

MOST_LIGHTS, BRIGHTEST = 7, 20.0  # MuJoCo draws eight, with its headlight. The second is in watts
PREAMBLE = """<mujoco><compiler angle="radian"/>
<option timestep="0.002" integrator="implicitfast"><flag multiccd="enable" sleep="enable"/></option>
<visual><headlight ambient="0.45 0.45 0.45" diffuse="0.4 0.4 0.4" specular="0 0 0"/></visual>
<default>
<default class="visual"><geom type="mesh" contype="0" conaffinity="0" group="2" density="0"/></default>
<default class="collider"><geom type="mesh" group="3" solref="0.008 1"/></default>
</default></mujoco>"""


def write_mjcf(path: Path, bodies: Sequence[Body], prefix: str) -> None:
    """The file names its folder without the `prefix` that both have for now."""
    (folder := path.with_name(path.stem + MESHES)).mkdir(exist_ok=True)
    model = ElementTree.fromstring(PREAMBLE)
    model.insert(0, ElementTree.Comment(f" {MARK} "))
    model.set("model", _plain(path.stem.removeprefix(prefix)))
    model[1].set("assetdir", folder.name.removeprefix(prefix))
    assets, world = _Assets(SubElement(model, "asset"), folder), SubElement(model, "worldbody")
    drawn, geoms, names = drawn_in_scene(), dict[Shape, list[Element]](), dict[Body, str]()
    for body in bodies:
        name = _plain(body.root.name)
        while name == "world" or name in names.values():
            name += "_"
        names[body] = name
        place = {"pos": _numbers(body.frame.translation), "quat": _numbers(body.frame.to_quaternion(), 7)}
        element, inertia = SubElement(world, "body", place, name=name), body.shape.inertia
        if not body.fixed:
            SubElement(element, "freejoint", name=name)
        moments = " ".join(f"{value:.6g}" for value in inertia.tensor[(0, 1, 2, 0, 0, 1), (0, 1, 2, 1, 2, 2)])
        SubElement(element, "inertial", pos=_numbers(inertia.centre), mass=f"{inertia.mass:.4g}", fullinertia=moments)
        if body.shape not in geoms:
            looks = [geom for each in drawn.get(body.root, ()) for geom in assets.looks(each, body.frame)]
            geoms[body.shape] = [*looks, *assets.colliders(body.shape)]
        element.extend(geoms[body.shape])
    _add_lights(world)
    contact = SubElement(model, "contact")
    for body in bodies:
        contact.extend([Element("exclude", body1=names[body], body2=names[rug]) for rug in body.stands_through])
    ElementTree.indent(model)
    path.write_bytes(ElementTree.tostring(model, "utf-8") + b"\n")


def _plain(name: str) -> str:
    return "".join(filter(str.isprintable, name)) or "_"


def _numbers(values: Iterable[float], digits: int = 5) -> str:
    return " ".join([repr(round(float(value), digits) + 0.0) for value in values])


def _lines(pattern: str, rows: np.ndarray) -> str:
    return pattern * len(rows) % tuple(rows.ravel().tolist())


def _add_lights(world: Element) -> None:
    lights = [obj for obj in bpy.context.scene.objects if obj.type == "LIGHT" and obj.data.type == "POINT"]
    for obj in sorted(lights, key=lambda obj: (-obj.data.energy, obj.name))[:MOST_LIGHTS]:
        colour = np.array(obj.data.color) * min(obj.data.energy / BRIGHTEST, 1)
        how = {"cutoff": "90", "exponent": "0", "castshadow": "false", "specular": "0 0 0"}
        SubElement(world, "light", how, pos=_numbers(obj.matrix_world.translation), diffuse=_numbers(colour, 3))


class _Assets:
    """Files are named after their content, so that one folder may hold those of an earlier export too."""

    def __init__(self, element: Element, folder: Path) -> None:
        self._element, self._folder, self._files = element, folder, set[str]()
        self._materials: dict[Material | None, str] = {}
        self._hulls = 0

    def _file(self, tag: str, content: bytes, suffix: str, **attributes: str) -> str:
        if (name := hashlib.sha256(content).hexdigest()[:16]) not in self._files:
            self._files.add(name)
            (self._folder / (name + suffix)).write_bytes(content)
            SubElement(self._element, tag, attributes, name=name, file=name + suffix)
        return name

    def colliders(self, shape: Shape) -> Iterator[Element]:
        for hull in shape.hulls:
            geom = Element("geom", {"class": "collider"}, friction=str(shape.inertia.friction))
            if hull.is_box:
                low, high = hull.points[0], hull.points[-1]
                geom.attrib |= {"type": "box", "pos": _numbers((low + high) / 2), "size": _numbers((high - low) / 2)}
            else:
                self._hulls += 1
                geom.set("mesh", name := f"hull-{self._hulls}")
                SubElement(self._element, "mesh", name=name, vertex=_lines("%.5f %.5f %.5f ", hull.points).strip())
            yield geom

    def looks(self, drawn: Drawn, frame: Matrix) -> Iterator[Element]:
        """MuJoCo draws one material of each OBJ."""
        mesh, matrix, slots = drawn.mesh, frame.inverted() @ drawn.matrix, drawn.slots
        order = -1 if matrix.is_negative else 1
        points, corners = transformed(vertices(mesh), matrix), column(mesh.loop_triangles, "vertices", np.int32, 3)
        for slot in np.unique(slots):
            material, own = drawn.materials[slot], slots == slot
            used, faces = np.unique(corners[own, ::order].ravel(), return_inverse=True)
            if len(used) < 4 or np.ptp(points[used], axis=0).max() < 1e-3:  # MuJoCo refuses those
                continue
            text, texture = _lines("v %.4f %.4f %.4f\n", points[used]), _texture(material)
            if texture and mesh.uv_layers:
                uvs = _uvs(drawn, texture)[column(mesh.loop_triangles, "loops", np.int32, 3)[own, ::order].ravel()]
                uvs, places = np.unique(uvs.round(4) @ (1, 1j), return_inverse=True)
                text += _lines("vt %.4f %.4f\n", np.column_stack([uvs.real, uvs.imag]))
                text += _lines("f %d/%d %d/%d %d/%d\n", np.column_stack([faces, places]).reshape(-1, 6) + 1)
            else:
                text += _lines("f %d %d %d\n", faces.reshape(-1, 3) + 1)
            name = self._file("mesh", text.encode(), ".obj", inertia="shell")
            yield Element("geom", {"class": "visual"}, mesh=name, material=self._material(material))

    def _material(self, material: Material | None) -> str:
        if material not in self._materials:
            name = self._materials[material] = f"{len(self._materials) + 1} {_plain(material.name) if material else ''}"
            element, shader = SubElement(self._element, "material", name=name), _principled(material)
            colour = (
                shader.inputs["Base Color"].default_value if shader else getattr(material, "diffuse_color", (0.8,) * 3)
            )
            colour = Color(colour[:3]).from_scene_linear_to_srgb()
            if texture := _texture(material):
                colour = Color((1, 1, 1))
                element.set(
                    "texture", self._file("texture", _png(texture.image), ".png", type="2d", colorspace="linear")
                )
            alpha, roughness = (shader.inputs[n].default_value for n in ("Alpha", "Roughness")) if shader else (1, 0.5)
            element.attrib |= {"rgba": _numbers((*colour, alpha), 3), "specular": f"{0.5 * (1 - roughness):.2f}"}
        return self._materials[material]


def _principled(material: Material | None) -> Node | None:
    nodes = material.node_tree.nodes if material and material.node_tree else ()
    return next((node for node in nodes if node.type == "BSDF_PRINCIPLED"), None)


def _texture(material: Material | None) -> Node | None:
    """The first image on the way to its base colour."""
    shader = _principled(material)
    sockets = [shader.inputs["Base Color"]] if shader else []
    for node in (link.from_node for socket in sockets for link in socket.links):
        if node.type == "TEX_IMAGE":
            return node if node.image and (node.image.packed_file or node.image.size[0]) else None
        sockets += [socket for socket in node.inputs if socket.type == "RGBA"]
    return None


def _uvs(drawn: Drawn, texture: Node) -> np.ndarray:
    """Of each corner, with the scale and the crop that the material gives them."""
    node, matrix, layers = texture, Matrix(), drawn.mesh.uv_layers
    while "Vector" in node.inputs and (links := node.inputs["Vector"].links):
        if (node := links[0].from_node).type == "MAPPING":
            place, turn, scale = (node.inputs[n].default_value for n in (1, 2, 3))
            matrix @= Matrix.LocRotScale(place, turn, scale)
    layer = layers.get(getattr(node, "uv_map", "")) or next((each for each in layers if each.active_render), layers[0])
    return transformed(np.insert(column(layer.uv, "vector", width=2), 2, 0, axis=1), matrix)[:, :2]


def _png(image: Image) -> bytes:
    """MuJoCo reads no other kind."""
    if image.packed_file and (content := image.packed_file.data).startswith(png.SIGNATURE):
        return content
    width, height = image.size
    image.pixels.foreach_get(pixels := np.empty(width * height * image.channels, np.float32))
    colours = pixels.reshape(height, width, -1)[::-1, :, :3].clip(0, 1) ** (1 / 2.2 if image.is_float else 1)
    return png.rgb_8((255 * colours + 0.5).astype(np.uint8))
