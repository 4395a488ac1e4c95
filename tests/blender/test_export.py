"""Exports for engines and simulators."""

import io
import json
import zipfile
from dataclasses import replace
from xml.etree import ElementTree

import bpy
import numpy as np
import pytest
from checkers import checked, needs_checkers
from helpers import BEDROOM, L_SHAPE, rectangle
from mathutils import Matrix
from PIL import Image
from scenes import add_box, add_floor, add_own, data_blocks, select, world_vertices
from scipy.spatial import Delaunay

from clip_layout_addon.app.api import export
from clip_layout_addon.blender.build.materials import shader_node
from clip_layout_addon.blender.build.pieces import place
from clip_layout_addon.blender.build.stock import Stock
from clip_layout_addon.blender.export.exports import build_scene, entries_of
from clip_layout_addon.blender.export.sharing import make_self_contained
from clip_layout_addon.blender.interchange import write_all
from clip_layout_addon.blender.interchange.bodies import bodies_of_scene
from clip_layout_addon.blender.interchange.decomposing import WITHOUT
from clip_layout_addon.blender.interchange.options import ExportOptions
from clip_layout_addon.blender.interchange.preparing import gather
from clip_layout_addon.blender.meshes import transformed
from clip_layout_addon.domain.errors import ClipLayoutError
from clip_layout_addon.domain.finish import Finish
from clip_layout_addon.domain.schema import room_from_json, room_to_json
from clip_layout_addon.library.private import art_copy
from clip_layout_addon.library.starter import DESIGNS, THING_DESIGNS

pytestmark = pytest.mark.usefixtures("empty_file")
ART = "0123456789abcdef"


def piece(name, x, y, bottom=0.0, yaw=0.0):
    design = THING_DESIGNS[name][0] if name in THING_DESIGNS else DESIGNS[f"starter/nordic/oak/{name}"]
    made = design.asset.at(x, y, yaw, 2.6)
    return replace(made, center=(x, y, made.center[2] + bottom))


def dining_room():
    """The picture is upright, and the user's image in it is wide: blue, with red ends that are cropped."""
    pixels = np.full((20, 100, 3), (0, 0, 255), np.uint8)
    pixels[:, :30] = pixels[:, 70:] = (255, 0, 0)
    art_copy(ART).parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(pixels).save(art_copy(ART))
    picture = piece(next(name for name in DESIGNS if "nordic/oak/wall_art-" in name).split("/")[-1], 2, 3.75, 1.2)
    rug = piece(next(name for name in DESIGNS if "nordic/oak/rug-" in name).split("/")[-1], 2, 2)
    objects = [rug, piece("dining_table-160", 2, 2), piece("chair-45", 2, 2.55), piece("chair-45", 2, 1.45, yaw=np.pi)]
    objects += [piece("cereal bowl", 2, 2, 0.75), piece("apple", 2.4, 2, 0.75), piece("table_lamp-24", 1.5, 2, 0.75)]
    objects += [piece("bookcase-open-120", 3.6, 3.6)]
    objects += [replace(picture, finishes={"picture": Finish("emulsion", "#ffffff", "hills", images=(ART,))})]
    return replace(room_from_json(BEDROOM), objects=objects)


def build(room):
    return build_scene(entries_of([{"room": room_to_json(room)}]), {}, to_keep=False)


@pytest.fixture(scope="module")
def exports(tmp_path_factory, addon):
    folder = tmp_path_factory.mktemp("exports")
    paths = {"glb": folder / "room.glb", "usd": folder / "room.usdz", "mjcf": folder / "room.xml"}
    assert write_all(paths, build(dining_room()), ExportOptions(colliders=True)) == []
    return paths


def gltf_of(path):
    return json.JSONDecoder().raw_decode(path.read_bytes()[20:].decode(errors="replace"))[0]


def is_solid_at(body, *point):
    hulls = (transformed(hull.points, body.frame) for hull in body.shape.hulls)
    near = (points for points in hulls if (points.min(axis=0) <= point).all() and (point <= points.max(axis=0)).all())
    return any(Delaunay(points).find_simplex(point) >= 0 for points in near)


def test_shelves_and_bowls_are_hollow_and_what_hangs_is_fixed():
    build(room := dining_room())
    bodies = {body.root.name: body for body in bodies_of_scene(None, [])}
    fixed = {name for name, body in bodies.items() if body.fixed}
    assert fixed == {"Floor", "Walls", "Door", "Window", "Rug", "Wall Art"}
    assert bodies["Chair"].shape is bodies["Chair.001"].shape and bodies["Chair"].stands_through == [bodies["Rug"]]
    assert is_solid_at(bodies["Dining Table"], 2, 2, 0.749) and not is_solid_at(bodies["Dining Table"], 2, 2, 0.752)
    assert not any(is_solid_at(bodies["Dining Table"], 2, y, 0.45) for y in (1.6, 2, 2.4))
    bowl, shelves = bodies["Cereal Bowl"], next(body for body in bodies.values() if body.kind == "bookcase")
    assert is_solid_at(bowl, 2, 2, 0.751) and not any(is_solid_at(bowl, x, 2, 0.79) for x in (1.98, 2, 2.02))
    boards = [shelves.shape.solid.high[2] * n / 400 for n in range(400)]
    assert 0.03 < np.mean([is_solid_at(shelves, *room.objects[7].point(0.2, 0), z) for z in boards[100::3]]) < 0.15
    masses = {"Dining Table": (20, 60), "Chair": (2, 9), "Cereal Bowl": (0.1, 0.5), "Apple": (0.1, 0.3)}
    for name, (least, most) in masses.items():
        assert least < bodies[name].shape.inertia.mass < most, name


@pytest.mark.parametrize(("model", "floor", "rim"), [("bathtub-170", 0.25, 0.6), ("sink-80", 0.78, 0.92)])
def test_a_rim_does_not_become_a_lid(model, floor, rim):
    place(piece(model, 0, 0), room_from_json(BEDROOM), None, [bpy.context.collection], Stock({}))
    (body,) = bodies_of_scene(None, [])
    assert not any(is_solid_at(body, 0.05, -0.02, z) for z in np.arange(floor, rim, 0.001)[::2])


def test_a_floor_has_no_holes_and_a_joined_building_is_hollow():
    floor = add_floor([(0, 0), (3, 0.1), (6, 0), (6, 3), (3.2, 2.9), (3, 5), (0, 5)])
    bpy.ops.mesh.primitive_cube_add(size=3, location=(20, 0, 1.5))
    bpy.context.object.modifiers.new("Walls", "SOLIDIFY").thickness = 0.2
    bodies = {body.root.name: body for body in bodies_of_scene(None, [])}
    inside = [(x, y) for x in np.arange(0.05, 6, 0.3) for y in (0.12, 1.5, 2.85)]
    assert all(is_solid_at(bodies[floor.name], x, y, -0.002) for x, y in inside)
    assert not is_solid_at(bodies[floor.name], 5, 4, -0.002) and not is_solid_at(bodies[floor.name], 1, 1, 0.002)
    solid = [is_solid_at(bodies["Cube"], x, 0.3, 1) for x in (20, 21.35, 21.42, 21.55)]
    assert solid == [False, False, True, False]


def test_the_users_furniture_is_fixed_where_it_hangs_or_cuts_the_building():
    add_floor(rectangle(5, 3))
    for name, x, z in (("Free", 1, 0.25), ("Hung", 2, 1.5), ("Sunk", 3, 0.23), ("Stair", 4, 0.25)):
        add_box(name, (x, 1, z), (0.5, 0.5, 0.5))
        gather([{"kind": "other", "objects": [name]}])
    bodies = bodies_of_scene(None, notes := [])
    assert [body.root.name for body in bodies if not body.fixed] == ["Free"]
    assert len(notes) == 1 and "Sunk" in notes[0]


@pytest.mark.parametrize("python", [None, "no-such-python"])
def test_library_furniture_is_decomposed_if_it_can_be(python):
    add_floor(rectangle(3, 3))
    bpy.ops.mesh.primitive_torus_add(location=(1, 1, 0.1), major_radius=0.4 + 0.01 * bool(python), minor_radius=0.1)
    bpy.context.object["clip_layout_kind"], bpy.context.object["clip_layout_asset"] = "other", "pack/ring"
    ring = bodies_of_scene(python, notes := [])[1]
    assert notes == ([WITHOUT] if python else []) and not ring.fixed
    assert is_solid_at(ring, 1.4, 1.05, 0.1) and not is_solid_at(ring, 1.05, 1, 0.1)


def test_gltf_has_named_nodes_shared_meshes_lights_and_colliders(exports):
    gltf = gltf_of(exports["glb"])
    nodes = {node["name"]: node for node in gltf["nodes"]}
    assert nodes["Chair"]["mesh"] == nodes["Chair.001"]["mesh"]
    assert nodes["Apple"]["extras"]["clip_layout_label"] == "apple"
    assert nodes["Apple"]["translation"] == pytest.approx([2.4, 0.75, -2], abs=1e-4)
    assert all(gltf["nodes"][n]["name"].endswith("-convcolonly") for n in nodes["Dining Table"]["children"])
    (light,) = gltf["extensions"]["KHR_lights_punctual"]["lights"]
    assert light["intensity"] == pytest.approx(2 * 683 / (4 * np.pi), rel=1e-3)


@pytest.mark.parametrize("form", ["glb", "usd", "mjcf"])
def test_the_users_image_is_cropped_as_in_its_frame_and_its_path_stays_here(exports, form):
    path = exports[form]
    if form == "mjcf":
        model = ElementTree.parse(path)
        files = {
            each.get("name"): path.with_name("room-meshes") / each.get("file") for each in model.iterfind("*/*[@file]")
        }
        textures = {each.get("name"): files.get(each.get("texture")) for each in model.iter("material")}
        geoms = model.iterfind(".//body[@name='Wall Art']/geom[@material]")
        (geom,) = (g for g in geoms if (file := textures[g.get("material")]) and Image.open(file).size == (100, 20))
        lines = files[geom.get("mesh")].read_text().splitlines()
        ends = sorted({float(line.split()[1]) for line in lines if line.startswith("vt")})
    else:
        (bpy.ops.wm.usd_import if form == "usd" else bpy.ops.import_scene.gltf)(filepath=str(path))
        nodes = (node for material in bpy.data.materials if material.node_tree for node in material.node_tree.nodes)
        (texture,) = (node for node in nodes if node.type == "TEX_IMAGE" and node.image.size[:] == (100, 20))
        mapping = texture.inputs["Vector"].links[0].from_node
        left, width = (mapping.inputs[name].default_value[0] for name in ("Location", "Scale"))
        ends = [left, left + width]
    assert 0.3 < ends[0] < 0.45 and sum(ends) == pytest.approx(1, abs=1e-3)
    content = path.read_bytes()
    if form == "usd":
        content = ascii([*zipfile.ZipFile(io.BytesIO(content)).namelist(), texture.image.name]).encode()
    assert b"clip-layout-profile" not in content and str(path.parent).encode() not in content


@needs_checkers
def test_the_checkers_find_no_fault_and_nothing_moves(exports):
    gltf, usd, mjcf = checked(*exports.values())
    assert gltf["errors"] == usd["errors"] == usd["warnings"] == mjcf["errors"] == []
    assert usd["frame"] == ["Z", 1, "root"] and mjcf["restless"] == {} and len(mjcf["masses"]) == 7
    assert usd["bodies"]["Chair"] == usd["bodies"]["Chair_001"] and usd["bodies"]["Chair"]["colliders"] > 3
    assert usd["bodies"]["Apple"] == {
        "label": "apple",
        "mass": pytest.approx(mjcf["masses"]["Apple"], rel=1e-3),
        "colliders": 1,
    }
    assert usd["bodies"]["Rug"]["mass"] is None and usd["bodies"]["Floor"]["colliders"] == 1


def test_usd_takes_images_of_any_kind_and_name(tmp_path):
    box = add_box("Box", (0, 0, 0), (1, 1, 1))
    for name, known_as in (("old.tga", "//old.tga"), ("packed.png", "//textures/")):
        Image.new("RGB", (4, 4), "red").save(tmp_path / name)
        box.data.materials.append(material := bpy.data.materials.new(name))
        colour = shader_node(material, "BSDF_PRINCIPLED").inputs["Base Color"]
        texture = material.node_tree.nodes.new("ShaderNodeTexImage")
        material.node_tree.links.new(texture.outputs[0], colour)
        texture.image = bpy.data.images.load(str(tmp_path / name))
        texture.image.pack()
        texture.image.filepath_raw = known_as
    box.data.polygons[0].material_index = 1
    make_self_contained()
    write_all({"usd": tmp_path / "box.usdz"}, 1, ExportOptions())
    with zipfile.ZipFile(tmp_path / "box.usdz") as archive:
        images = [Image.open(archive.open(name)) for name in archive.namelist() if name.endswith(".png")]
        assert [(image.format, image.getpixel((1, 1))[:3]) for image in images] == [("PNG", (255, 0, 0))] * 2


def test_a_budget_of_triangles_is_met_or_said_not_to_be(tmp_path):
    def triangles():
        gltf = gltf_of(path)
        primitives = (
            each for node in gltf["nodes"] if "mesh" in node for each in gltf["meshes"][node["mesh"]]["primitives"]
        )
        return sum(gltf["accessors"][each["indices"]]["count"] for each in primitives) // 3

    build(dining_room())
    path = tmp_path / "thin.glb"
    assert write_all({"glb": path}, 1, ExportOptions(triangles=7000)) == []
    assert 6000 < triangles() <= 7000
    (note,) = write_all({"glb": path}, 1, ExportOptions(triangles=1000))
    assert f"keeps {triangles():,} triangles" in note


def test_the_panel_exports_the_scene_as_it_stands_and_leaves_it_alone(tmp_path):
    """In centimetres, with a second room, the user's chair and procedural floor, and a piece that they have moved."""
    bpy.context.scene.unit_settings.scale_length = 0.01
    floor, other = add_floor([(100 * x, 100 * y) for x, y in L_SHAPE]), add_floor(rectangle(300, 300), "Floor 2")
    other.location.x = 900
    floor.data.materials.append(material := bpy.data.materials.new("Noisy"))
    colour, ramp = (
        shader_node(material, "BSDF_PRINCIPLED").inputs["Base Color"],
        material.node_tree.nodes.new("ShaderNodeValToRGB"),
    )
    for stop in ramp.color_ramp.elements:
        stop.color = (0.6, 0.02, 0.02, 1)
    material.node_tree.links.new(ramp.outputs[0], colour)
    add_own("My chair", "nordic/oak/chair-45", (350, 60, 0)).scale = (100,) * 3
    add_box("Hidden", (100, 300, 50), (50, 50, 50)).hide_render = True
    room = replace(room_from_json(BEDROOM), to_world=np.array(Matrix.Scale(100, 4)).tolist())
    table, lamp = (
        place(each, room, floor, [bpy.context.collection], Stock({}))
        for each in (piece("side_table-42", 1, 1), piece("floor_lamp-40", 10, 1))
    )
    table.location.y = 150
    select(floor)
    before = data_blocks()

    with pytest.raises(RuntimeError, match="ends in one of"):
        bpy.ops.clip_layout.export(filepath=str(tmp_path / "flat.blend"))
    (mine := tmp_path / "mine.glb").write_text("my own")
    with pytest.raises(RuntimeError, match="exists already"):
        bpy.ops.clip_layout.export(filepath=str(mine))
    assert bpy.ops.clip_layout.export(filepath=str(tmp_path / "flat.xml")) == {"FINISHED"}
    for _ in range(2):
        assert bpy.ops.clip_layout.export(filepath=str(tmp_path / "room.GLB"), scope="ROOM") == {"FINISHED"}
    assert data_blocks() == before and mine.read_text() == "my own"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["flat-meshes", "flat.xml", "mine.glb", "room.GLB"]
    loose = {
        body.get("name"): body.get("pos")
        for body in ElementTree.parse(tmp_path / "flat.xml").iterfind(".//freejoint/..")
    }
    assert loose == {"My chair": "3.5 0.6 0.0", table.name: "1.0 1.5 0.0", lamp.name: "10.0 1.0 0.0"}
    bpy.ops.wm.read_homefile(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=str(tmp_path / "room.GLB"))
    assert {obj.name for obj in bpy.data.objects} == {"Metres", "Floor", "My chair", "Side Table"}
    assert np.ptp(world_vertices(bpy.data.objects["Floor"]), axis=0) == pytest.approx([4, 4, 0], abs=1e-3)
    nodes = bpy.data.objects["Floor"].data.materials[0].node_tree.nodes
    pixels = np.reshape(next(node.image for node in nodes if node.type == "TEX_IMAGE").pixels[:], (-1, 4))
    assert np.median(pixels[pixels[:, 0] > 0], axis=0)[:3] == pytest.approx([0.8, 0.15, 0.15], abs=0.02)


def test_python_exports_a_room_and_replaces_only_its_own_files(tmp_path):
    room, path = replace(room_from_json(BEDROOM), objects=[piece("mug", 1, 1)]), tmp_path / "new/room.usda"
    assert export(path, room) == export(path, [room], ceiling=True) == []
    text = path.read_text()
    assert 'semantics:labels:class = ["mug"]' in text and '"Ceiling"' in text
    textures = {line.split("@")[1] for line in text.splitlines() if "inputs:file" in line}
    assert textures and all((path.parent / name).is_file() and name.startswith("./room-textures/") for name in textures)
    path.write_text("#usda 1.0\n")
    with pytest.raises(ClipLayoutError, match="exists already"):
        export(path, room)
    with pytest.raises(ClipLayoutError, match="lie on each other"):
        export(tmp_path / "flat.glb", [room, room])
