"""Materials have their finish's colour and maps at true scale, in a .blend file and in what is exported from it."""

import io
import json
import zipfile

import bpy
import numpy as np
import pytest
from mathutils import Matrix
from PIL import Image

from clip_layout_addon.batch.png import rgb_8
from clip_layout_addon.blender.build import maps, pieces
from clip_layout_addon.blender.build.materials import new_material, shader_node
from clip_layout_addon.blender.build.patterns import draw
from clip_layout_addon.blender.build.refinishing import discard
from clip_layout_addon.blender.build.starter import Workshop
from clip_layout_addon.blender.build.starter.cushions import pillow
from clip_layout_addon.blender.build.starter.shapes import Assembly, arc
from clip_layout_addon.blender.export.exports import save_all
from clip_layout_addon.blender.keep.fingerprints import Fingerprints
from clip_layout_addon.blender.keep.ownership import sign
from clip_layout_addon.domain.colours import distance
from clip_layout_addon.domain.finish import Finish
from clip_layout_addon.domain.materials import MATERIALS, PRINTS

TEXTURED = {name: material for name, material in MATERIALS.items() if material.texture}
SAGE, NAVY = "#9caf88", "#1a2750"
INPUTS = ("Base Color", "Roughness", "Normal")


@pytest.fixture(autouse=True)
def no_data():
    bpy.ops.wm.read_homefile(use_empty=True)


def pixels(file):
    return np.asarray(Image.open(io.BytesIO(file)).convert("RGB"))


def mean_colour(file):
    counts = np.reshape(Image.open(io.BytesIO(file)).convert("RGB").histogram(), (3, 256))
    srgb = np.arange(256) / 255
    linear = counts @ np.where(srgb > 0.04045, ((srgb + 0.055) / 1.055) ** 2.4, srgb / 12.92) / counts[0].sum()
    mean = np.where(linear > 0.0031308, 1.055 * linear ** (1 / 2.4) - 0.055, 12.92 * linear)
    return "#" + bytes(np.round(255 * mean).astype(np.uint8)).hex()


def map_of(material, name):
    """The image that feeds an input of the shader, and how often it repeats in a unit of the UVs."""
    socket, image = shader_node(material, "BSDF_PRINCIPLED").inputs[name], None
    while socket and (node := socket.links[0].from_node).type != "MAPPING":
        image = getattr(node, "image", image)
        socket = next((each for each in node.inputs if each.is_linked), None)
    return image, pytest.approx(node.inputs["Scale"].default_value[:2] if socket else (1, 1), rel=1e-4)


def cube(*materials):
    parts = Assembly()
    for n in range(len(materials)):
        parts.box(str(n), (n, n + 1), (0, 1), (0, 1))
    obj = bpy.data.objects.new("Cube", parts.to_mesh("Cube", (len(materials), 1, 1)))
    for material in materials:
        obj.data.materials.append(material)
    bpy.context.scene.collection.objects.link(obj)
    return obj


def test_the_baked_files_are_those_of_the_table():
    wanted = {m.texture + end for m in TEXTURED.values() for end in (".png", "-roughness.png", "-normal.jpg")}
    assert {path.name for path in maps.TEXTURES.iterdir()} == wanted
    assert sum(path.stat().st_size for path in maps.TEXTURES.iterdir()) < 8e6


@pytest.mark.parametrize("name", TEXTURED)
def test_maps_have_the_mean_that_was_asked_for(name):
    material = TEXTURED[name]
    for colour in (material.colour, "#0e7a52", "#f1f0ec", "#000000"):
        assert distance(mean_colour(maps.colour_map(material, colour)), colour) < 2
    assert pixels(maps.roughness_map(material))[..., 1].mean() / 255 == pytest.approx(material.roughness, abs=0.015)
    assert pixels(maps.normal_map(material.texture))[..., :2].mean() == pytest.approx(127.5, abs=1.5)


@pytest.mark.parametrize(("colour", "sign"), [("#e8e6e1", -1), ("#1c1c1e", 1), ("#1f4a2c", 1)])
def test_veins_are_dark_on_pale_marble_and_pale_on_dark(colour, sign):
    green = sign * pixels(maps.colour_map(MATERIALS["marble"], colour))[..., 1].astype(int)
    assert np.percentile(green, 99.8) - np.median(green) > 50


def test_a_picture_is_encoded_exactly():
    values = np.random.default_rng(0).integers(256, size=(5, 7, 3), dtype=np.uint8)
    assert (pixels(rgb_8(values)) == values).all()


def test_maps_are_at_true_scale_and_a_rug_has_its_pile():
    oak = new_material("Oak", Finish("oak", SAGE))
    assert all(map_of(oak, name)[1] == (1 / 2.4, 1 / 1.2) for name in INPUTS)
    assert [map_of(oak, name)[0].colorspace_settings.name for name in INPUTS] == ["sRGB", "Non-Color", "Non-Color"]
    stripes, repeat = Finish("wool", SAGE, "stripes", (NAVY,)), PRINTS["stripes"][0]
    assert map_of(new_material("Cloth", stripes), "Base Color")[1] == (1 / repeat, 1 / repeat)
    assert map_of(new_material("Rug", stripes, 1.5), "Base Color")[1] == (3 / repeat, 2 / repeat)
    rug = new_material("Rug", kilim := Finish("wool", SAGE, "kilim", (NAVY,)), 1.5)
    assert map_of(rug, "Base Color")[1] == (1, 1) and map_of(rug, "Normal")[1] == (3 / 0.3, 2 / 0.3)
    drawn = draw(kilim, 1.5, 0).clip(0, 1)
    shown = np.reshape(map_of(rug, "Base Color")[0].pixels[:], (*drawn.shape[:2], 4))
    assert np.abs(shown[..., :3] - drawn).max() < 0.003


@pytest.mark.parametrize(
    ("shape", "arguments", "length"),
    [
        ("box", ((0, 0.5), (0, 0.02), (0, 2)), 2),
        ("slab", (arc((0, 0), (0.6, 0.3)), 2, (0, 0.03)), 1.2),
        ("rod", ((0, 0, 0), (0, 0, 0.7), (0.02, 0.02)), 0.7),
        ("tube", ([(0, 0, 0), (0, 0, 1), (1, 0, 1)], 0.01), 2),
        ("lathe", ([(0, 0), (0.2, 0), (0.2, 0.3), (0, 0.3)],), 1.26),
        ("cushion", ((0, 0.8), (0, 0.6), (0, 0.15)), 0.8),
        (pillow, ((0.5, 0.15, 0.4), Matrix()), 0.55),
    ],
)
def test_uvs_are_in_metres_with_the_grain_along_a_part(shape, arguments, length):
    (shape if callable(shape) else getattr(Assembly, shape))(parts := Assembly(), "top", *arguments)
    mesh = parts.to_mesh("Part", np.ptp(parts._parts[0][0], axis=0))
    uvs = np.array([uv.vector for uv in mesh.uv_layers[0].uv])
    corners = uvs[[triangle.loops[:] for triangle in mesh.loop_triangles]]
    covered = np.abs(np.linalg.det(corners[:, 1:] - corners[:, :1])).sum() / 2
    assert covered == pytest.approx(sum(face.area for face in mesh.polygons), rel=0.12)
    assert np.ptp(uvs[:, 0]) == pytest.approx(length, rel=0.06)


def test_finishes_share_the_maps_that_they_have_in_common():
    for colour in (SAGE, NAVY, SAGE):
        new_material("Linen", Finish("linen", colour))
    new_material("Paint", Finish("paint", SAGE))
    names = {image.name for image in bpy.data.images}
    assert names == {"linen 9caf88", "linen 1a2750", "linen normal", "linen roughness 92"}


def paint(image):
    image.pixels[0] = 0.123


@pytest.mark.parametrize(
    "edit",
    [
        paint,
        lambda image: (paint(image), image.pack()),
        lambda image: image.unpack(method="REMOVE"),
        lambda image: setattr(image.colorspace_settings, "name", "Non-Color"),
    ],
)
def test_an_edited_image_is_not_shared(edit):
    def image():
        return map_of(new_material("Linen", Finish("linen", SAGE)), "Base Color")[0]

    edit(edited := image())
    assert edited != image() == image()


def test_a_piece_is_untouched_after_reopening_and_leaves_nothing_behind(tmp_path):
    finishes = (Finish("oak", SAGE), Finish("velvet", NAVY), Finish("linen", SAGE, "checks"))
    sign([cube(*(new_material("Finish", finish) for finish in finishes))], [], Fingerprints())
    for path in (tmp_path / "room.blend", tmp_path / "elsewhere" / "room.blend"):
        path.parent.mkdir(exist_ok=True)
        bpy.ops.wm.save_as_mainfile(filepath=str(path))
        bpy.ops.wm.open_mainfile(filepath=str(path))
        assert len(bpy.data.images) == 9 and all(image.size[0] >= 128 for image in bpy.data.images)
        assert all(i.filepath.startswith("//") and i.packed_files[0].filepath.startswith("//") for i in bpy.data.images)
        fingerprints = Fingerprints()
        assert all(map(fingerprints.is_as_recorded, fingerprints.with_data(bpy.data.objects)))
    discard(pieces.remove(bpy.data.objects))
    assert not (bpy.data.materials or bpy.data.images)


def test_a_workshop_discards_only_what_is_unused():
    workshop = Workshop()
    kept, _ = (workshop.material("cover", "plain", {"cover": Finish("linen", colour)}) for colour in (SAGE, NAVY))
    cube(kept)
    workshop.discard_unused()
    assert bpy.data.materials[:] == [kept]
    assert set(bpy.data.images) == {map_of(kept, name)[0] for name in INPUTS}


@pytest.mark.parametrize("form", ["glb", "usd"])
def test_maps_survive_export(form, tmp_path):
    finishes = {"Oak": Finish("oak", SAGE), "Velvet": Finish("velvet", NAVY), "Steel": Finish("steel", "#cfd0d2")}
    cube(*(new_material(name, finish) for name, finish in finishes.items()))
    save_all({form: (path := tmp_path / f"room.{form.replace('usd', 'usdz')}")}, 1)
    bpy.ops.wm.read_homefile(use_empty=True)
    if form == "glb":
        bpy.ops.import_scene.gltf(filepath=str(path))
        text = path.read_bytes()[20:].decode(errors="replace")
        written = {each["name"]: each for each in json.JSONDecoder().raw_decode(text)[0]["materials"]}
        red, _, blue = written["Velvet"]["extensions"]["KHR_materials_sheen"]["sheenColorFactor"]
        assert 3 * red < blue < 0.6
    else:
        bpy.ops.wm.usd_import(filepath=str(path))
        assert len(zipfile.ZipFile(path).namelist()) == 10
    for name, finish in finishes.items():
        stuff, material = MATERIALS[finish.material], bpy.data.materials[name]
        images, scales = zip(*(map_of(material, each) for each in INPUTS), strict=True)
        colour, roughness, normal = (image.packed_file.data for image in images)
        assert scales == ((1 / stuff.size[0], 1 / stuff.size[1]),) * 3
        assert distance(mean_colour(colour), finish.colour) < 1
        assert pixels(roughness)[..., 1].mean() / 255 == pytest.approx(stuff.roughness, abs=0.015)
        assert normal == maps.normal_map(stuff.texture)
        assert [image.colorspace_settings.is_data for image in images] == [False, True, True]
        if form == "glb":  # the map's blue is a factor on it
            metallic = written[name]["pbrMetallicRoughness"].get("metallicFactor", 1)
            metallic *= pixels(roughness)[..., 2].min() / 255
        else:
            metallic = shader_node(material, "BSDF_PRINCIPLED").inputs["Metallic"].default_value
        assert metallic == stuff.metallic
