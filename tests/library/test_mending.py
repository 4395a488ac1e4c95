"""What is set right in a model as it is imported."""

import bpy
import numpy as np
import pytest
import trimesh
from furniture import add_cube, export, new_file

from clip_layout_addon.blender.build.materials import shader_node
from clip_layout_addon.blender.importing.service import Service
from clip_layout_addon.blender.meshes import column, triangles
from clip_layout_addon.library.companions import find_companion
from clip_layout_addon.library.weighing import gltf_header

pytestmark = pytest.mark.usefixtures("addon")


def box(low, high):
    return trimesh.creation.box(bounds=[low, high])


def sheet(half, z, cuts=0):
    corners = [(-half, -half, z), (half, -half, z), (half, half, z), (-half, half, z)]
    mesh = trimesh.Trimesh(corners, [(0, 1, 2), (0, 2, 3)])
    for _ in range(cuts):
        mesh = mesh.subdivide()
    return mesh


SEAT, BACK = box((-0.2, -0.2, 0), (0.2, 0.2, 0.45)), box((-0.2, 0.15, 0.45), (0.2, 0.2, 0.9))


def write_obj(path, parts, mtl="newmtl a\n", y_up=False):
    """One object. `parts` are pairs of a material's name and a mesh."""
    lines, count = [f"mtllib {path.stem}.mtl", "o model"], 1
    for material, mesh in parts:
        points = mesh.vertices[:, [0, 2, 1]] * (1, 1, -1) if y_up else mesh.vertices
        lines += [f"usemtl {material}", *("v {} {} {}".format(*point) for point in points)]
        lines += ["f {} {} {}".format(*face) for face in mesh.faces + count]
        count += len(points)
    path.write_text("\n".join(lines) + "\n")
    path.with_suffix(".mtl").write_text(mtl)
    return path


def prepared(path, dialect=""):
    service = Service()
    service.open(str(path), str(path.parent), str(path.parent))
    return service.prepare("", dialect, True)["mended"], service.objects


@pytest.mark.parametrize("y_up", [False, True])
@pytest.mark.parametrize(
    "shadow", [sheet(25, 0), sheet(0.3, 0.001), sheet(1, 0, cuts=4), box((-5, -5, -0.02), (5, 5, 0))]
)
def test_a_shadow_plane_in_the_models_own_mesh_is_dropped(tmp_path, shadow, y_up):
    notes, (chair,) = prepared(write_obj(tmp_path / "a.obj", [("a", SEAT), ("a", BACK), ("a", shadow)], y_up=y_up))
    corners = triangles(chair.data, chair.matrix_world)
    assert notes == ["shadow plane dropped"] and len(corners) == 24
    assert sorted(np.ptp(corners, axis=(0, 1))) == pytest.approx([0.4, 0.4, 0.9], abs=1e-5)


@pytest.mark.parametrize(
    "meshes",
    [
        [sheet(0.6, 0.75), box((-0.1, -0.1, 0), (0.1, 0.1, 0.75))],  # a table whose top is a plane
        [box((-0.2, -0.2, 0), (0.2, 0.2, 0.01)), box((-0.03, -0.03, 0.01), (0.03, 0.03, 1.5))],  # a lamp on its foot
        [sheet(1, 0), box((-0.5, -0.5, 0), (0.5, 0.5, 0.01))],  # a rug with a raised middle
        [sheet(1, 0)],
    ],
)
def test_a_plane_that_belongs_to_the_model_stays(tmp_path, meshes):
    notes, (obj,) = prepared(write_obj(tmp_path / "a.obj", [("a", mesh) for mesh in meshes]))
    assert not notes and len(obj.data.polygons) == sum(len(mesh.faces) for mesh in meshes)


@pytest.mark.parametrize(
    ("file", "name", "lines", "transmission", "alpha", "glows", "said"),
    [
        ("sofa", "cloth", "illum 4\nTf 1 1 1\nKe .8 .8 .8", 0, 1, False, ["made opaque: cloth", "glow removed: cloth"]),
        ("sofa", "light_oak", "illum 2\nKe .5 .4 .3", 0, 1, False, ["glow removed: light_oak"]),
        ("sofa", "cloth", "illum 2\nd 0", 0, 1, False, ["made opaque: cloth"]),
        ("table", "Glass", "illum 4\nTf 1 1 1", 1, 1, False, []),
        ("table", "top", "illum 4\nTf 1 1 1\nPr 0.1", 1, 1, False, []),
        ("curtain", "voile", "illum 2\nd 0.5", 0, 0.5, False, []),
        ("floor_lamp", "paper", "illum 2\nKe 1 1 1", 0, 1, True, []),
    ],
)
def test_an_mtls_stray_glass_and_glow_go_and_the_real_ones_stay(
    tmp_path, file, name, lines, transmission, alpha, glows, said
):
    notes, (obj,) = prepared(
        write_obj(tmp_path / f"{file}.obj", [(name, SEAT)], f"newmtl {name}\nKd .5 .2 .1\n{lines}\n")
    )
    value = {
        socket.name: socket.default_value for socket in shader_node(obj.data.materials[0], "BSDF_PRINCIPLED").inputs
    }
    assert (value["Transmission Weight"], value["Alpha"], notes) == (transmission, alpha, said)
    assert bool(value["Emission Strength"] * max(value["Emission Color"][:3])) == glows
    assert transmission or not value["Metallic"]


@pytest.mark.parametrize(
    ("dialect", "tan", "said"),
    [
        ("sweethome3d", (0.451, 0.147, 0.040), "missing material: oak"),
        ("", (0.8,) * 3, "missing material: lighttan, oak"),
    ],
)
def test_a_material_that_no_file_defines_has_sweet_homes_colour_or_a_note(tmp_path, dialect, tan, said):
    long = "a name that is longer than any that Blender 4.5 keeps for a material"
    parts = [(name, box((n, 0, 0), (n + 1, 1, 1))) for n, name in enumerate(("lighttan", "oak", "red", long, "None"))]
    path = write_obj(tmp_path / "a.obj", parts, f"newmtl red\nKd 0 0 1\nnewmtl {long}\nKd 1 1 1\n")
    notes, _ = prepared(path, dialect)
    colours = {m.name: shader_node(m, "BSDF_PRINCIPLED").inputs["Base Color"].default_value for m in bpy.data.materials}
    assert notes == [said] and colours["lighttan"][:3] == pytest.approx(tan, abs=0.01)
    assert colours["red"][:3] == pytest.approx((0, 0, 1), abs=1e-4)


def test_a_texture_that_was_converted_to_another_format_is_found(tmp_path):
    for name in ("Cloth.PNG", "wood.png", "wood.jpg", "model.png"):
        (tmp_path / name).touch()
    found = [find_companion(name, tmp_path, tmp_path) for name in ("cloth.jpg", "C:/maps/wood.jpg", "model.mtl")]
    assert found == [tmp_path / "Cloth.PNG", tmp_path / "wood.jpg", None]


def procedural(name, colour, shader, grouped):
    material = bpy.data.materials.new(name)
    tree, output = shader_node(material, "BSDF_PRINCIPLED").id_data, shader_node(material, "OUTPUT_MATERIAL")
    tree.nodes.remove(shader_node(material, "BSDF_PRINCIPLED"))
    if grouped:
        group = tree.nodes.new("ShaderNodeGroup")
        group.node_tree = bpy.data.node_groups.new(name, "ShaderNodeTree")
        group.node_tree.interface.new_socket("Shader", in_out="OUTPUT", socket_type="NodeSocketShader")
        tree.links.new(group.outputs[0], output.inputs[0])
        tree, output = group.node_tree, group.node_tree.nodes.new("NodeGroupOutput")
    noise, ramp, bsdf = (tree.nodes.new(f"ShaderNode{kind}") for kind in ("TexNoise", "ValToRGB", shader))
    for element, shade in zip(ramp.color_ramp.elements, (0.5, 1), strict=True):
        element.color = (*np.multiply(colour, shade), 1)
    if "Metallic" in bsdf.inputs:
        bsdf.inputs["Metallic"].default_value = 1
    for source, target in ((noise, ramp), (ramp, bsdf), (bsdf, output)):
        tree.links.new(source.outputs[0], target.inputs[0])
    return material


def test_procedural_colours_are_baked_so_that_they_export(tmp_path):
    new_file()
    sorts = {"red": ("BsdfPrincipled", False), "green": ("BsdfDiffuse", False), "blue": ("BsdfPrincipled", True)}
    for n, (name, sort) in enumerate(sorts.items()):
        add_cube(name, (1, 1, 1), (2 * n, 0, 0)).data.materials.append(procedural(name, 0.8 * np.eye(3)[n], *sort))
    label = bpy.data.materials.new("label")
    colour = shader_node(label, "BSDF_PRINCIPLED").inputs["Base Color"]
    picture = label.node_tree.nodes.new("ShaderNodeTexImage")
    picture.image = bpy.data.images.new("label", 4, 4)
    picture.image.generated_color = (1, 1, 1, 1)
    label.node_tree.links.new(picture.outputs[0], colour)
    bpy.context.object.data.materials.append(label)
    bpy.context.object.data.polygons[5].material_index = 1

    notes, objects = prepared(export(tmp_path / "cubes.blend"))
    assert notes == ["colours baked: blue, green, red"] and min(bpy.data.images["label"].pixels) == 1
    (image,) = (image for image in bpy.data.images if "baked" in image.name)
    pixels = np.empty(len(image.pixels), np.float32)
    image.pixels.foreach_get(pixels)
    for obj in objects:
        u, v = column(obj.data.uv_layers["Baked"].uv, "vector", width=2)[:4].mean(axis=0) * image.size
        expected = np.eye(3)[list(sorts).index(obj.data.materials[0].name.split()[0])]
        assert pixels.reshape(*image.size, 4)[int(v), int(u), :3] == pytest.approx(0.8 * expected, abs=0.1)
        bpy.context.scene.collection.objects.link(obj)
    exported = {
        m["name"]: m.get("pbrMetallicRoughness") for m in gltf_header(export(tmp_path / "a.glb"), 10**7)["materials"]
    }
    assert all("baseColorTexture" in exported[f"{name} baked"] for name in sorts), exported
    assert not any(node.type == "TEX_IMAGE" for node in bpy.data.materials["red"].node_tree.nodes)
