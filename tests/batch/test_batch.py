"""The scenes and pictures of a batch job."""

import math

import bpy
import numpy as np
import pytest
import shapely
import trimesh
from batches import batch, names_in, overshoots, read_json
from helpers import BEDROOM, L_SHAPE, read_lines, write_lines
from mathutils import Vector
from PIL import Image
from scenes import add_box, add_floor, add_own, assert_mesh_fills_box, placed, room_on, select, world_vertices

from clip_layout_addon.blender.build.materials import new_material
from clip_layout_addon.blender.export import main
from clip_layout_addon.blender.export.open_scene import OpenScene
from clip_layout_addon.blender.render.camera import Camera
from clip_layout_addon.domain.finish import Finish

pytestmark = pytest.mark.usefixtures("empty_file")
STEM = "0001-_évasion"
CAMERA = ("--width", 96, "--height", 64, "--lens", "18mm", "--camera-height", "1,2")
MASK_ID = "clip_layout_mask_id"


@pytest.fixture(scope="module")
def data_set(tmp_path_factory, addon):
    """Of a room without openings, from a scene in centimetres, with an id that tries to leave the folder."""
    bpy.ops.wm.read_homefile(use_empty=True)
    folder, to_world = (
        tmp_path_factory.mktemp("set"),
        [[0, -100, 0, 50], [100, 0, 0, 0], [0, 0, 100, 300], [0, 0, 0, 1]],
    )
    rooms = write_lines(folder / "in.jsonl", BEDROOM | {"id": "../../évasion", "openings": [], "to_world": to_world})
    options = ["--views", "Eye level, top", "--view-count", 2, *CAMERA, "--format", "blend, GLB;.usd", "--keep-shell"]
    assert batch("--rooms", rooms, "--out", folder / "out", "--fullness", "40%", "--seed", 3, *options) == 0
    assert names_in(folder) == ["in.jsonl", "out"]
    return folder / "out"


def assert_blend_matches(path, layout):
    bpy.ops.wm.open_mainfile(filepath=str(path))
    assert len(placed()) == len(layout["objects"]) > 5
    to_world = np.array(layout.get("to_world", np.eye(4)))
    for piece in layout["objects"]:
        foot = (to_world @ [*piece["center"][:2], piece["center"][2] - piece["size"][2] / 2, 1])[:3]
        obj = min(placed(piece["kind"]), key=lambda obj: math.dist(obj.location, foot))
        assert obj["clip_layout_asset"] == piece["asset"]
        assert_mesh_fills_box(obj, piece, to_world)


def table_of(folder, stem):
    return {row["id"]: row for row in read_json(folder / f"{stem}-ids.json")["ids"]}


def seen_in(path, table):
    return [table[number] for number in np.unique(Image.open(path)) if number]


def test_the_manifest_names_every_file(data_set):
    manifest = read_json(data_set / "manifest.json")
    (entry,) = manifest["layouts"]
    views = entry["files"].pop("views")
    assert manifest["complete"] and entry["id"] == "../../évasion" and list(views) == ["eye", "eye-2", "top"]
    named = [*entry["files"].values(), *(name for view in views.values() for name in view.values())]
    assert names_in(data_set) == sorted(
        [*named, *manifest["contact_sheets"], "job-state", "manifest.json", "rooms.jsonl"]
    )
    for path in [*(view["rgb"] for view in views.values()), *manifest["contact_sheets"]]:
        picture = np.array(Image.open(data_set / path).convert("L"))
        assert 60 < picture.mean() < 220 and picture.std() > 15


def test_depth_projects_back_into_the_boxes_of_its_masks(data_set):
    outside, table = overshoots(data_set), table_of(data_set, STEM)
    assert len(outside) > 2 * 96 * 64 and outside.max() < 0.005
    objects = read_lines(data_set / "rooms.jsonl")[0]["objects"]
    assert [(row["object"], row["center"]) for row in table.values() if "asset" in row] == [
        (piece["id"], piece["center"]) for piece in objects
    ]
    kinds = {row["kind"] for path in data_set.glob("*-mask.png") for row in seen_in(path, table)}
    assert kinds >= {"floor", "wall", "ceiling", "door", "window", "bed"}
    cameras = [read_json(data_set / f"{STEM}-{shot}-camera.json") for shot in ("eye", "eye-2")]
    for camera in cameras:
        assert camera["intrinsics"][0][::2] == [pytest.approx(48), 48] and camera["height"] == 64
        assert camera["camera_to_room"][2][3] == pytest.approx(1.2, abs=1e-4)
        assert camera["camera_to_world"][2][3] == pytest.approx(420, abs=0.01)
    assert not np.allclose(*(camera["camera_to_room"] for camera in cameras), atol=0.3)


@pytest.mark.parametrize("suffix", ["blend", "glb", "usdz"])
def test_exports_keep_the_ids(data_set, suffix):
    read = {"blend": bpy.ops.wm.open_mainfile, "glb": bpy.ops.import_scene.gltf, "usdz": bpy.ops.wm.usd_import}[suffix]
    read(filepath=str(data_set / f"{STEM}.{suffix}"))
    table, objects = table_of(data_set, STEM), [obj for obj in bpy.context.scene.objects if MASK_ID in obj]
    assert sorted(obj[MASK_ID] for obj in objects) == list(table)
    for obj in objects:
        row = table[obj[MASK_ID]]
        assert obj.get("clip_layout_asset") == row.get("asset")
        assert "asset" in row or obj.name.lower().startswith(row["kind"])
    assert sum(image.size[0] > 0 for image in bpy.data.images) > 2


def test_a_room_from_a_centimetre_scene_keeps_its_place_and_units(data_set):
    (layout,) = read_lines(data_set / "rooms.jsonl")
    assert_blend_matches(data_set / f"{STEM}.blend", layout)
    again = room_on(bpy.data.objects["Floor"])
    assert {opening.kind for opening in again.openings} == {"door", "window"}
    assert shapely.Polygon(again.floor).area == pytest.approx(4.4 * 3.8, abs=0.1)
    assert len(again.objects) == len(layout["objects"])


def test_gltf_has_the_textures(data_set):
    meshes = trimesh.load(data_set / f"{STEM}.glb").geometry.values()
    textured = [mesh for mesh in meshes if mesh.visual.material.baseColorTexture]
    assert len(textured) > 5 and all(len(mesh.visual.uv) == len(mesh.vertices) for mesh in textured)


def test_saved_layouts_render_as_they_did(data_set, tmp_path):
    assert batch("--layouts", data_set, "--out", tmp_path, "--views", "top", *CAMERA[:-2], "--format", "none") == 0
    for name in ("rooms.jsonl", f"{STEM}-top-mask.png", f"{STEM}-ids.json"):
        assert (tmp_path / name).read_bytes() == (data_set / name).read_bytes(), name
    alone, after_others = (np.array(Image.open(folder / f"{STEM}-top.png"), float) for folder in (tmp_path, data_set))
    assert np.abs(alone - after_others).mean() < 5  # the noise differs


def test_a_turned_scaled_and_distant_scene_with_the_users_own_things(tmp_path, monkeypatch):
    monkeypatch.setattr("clip_layout_addon.blender.export.OpenScene", lambda purpose: OpenScene(""))  # without CLIP
    door = add_box("Door", (0.6, -0.05, 1), (0.6, 0.05, 2))
    door.parent = floor = add_floor(L_SHAPE)
    floor.rotation_euler.z, floor.scale, floor.location = math.radians(30), (1.5, 1.1, 1), (80, -60, 3)
    outline = shapely.Polygon(world_vertices(floor)[:, :2])

    def at(x, y, z):
        return floor.matrix_world @ Vector((x, y, z))

    add_own("My chair", "nordic/oak/chair-45", at(3.6, 0.5, 0), math.radians(30)).pass_index = 77
    boxes = [add_box("Crates", at(x, y, 0.15), (0.3, 0.3, 0.3)) for x, y in ((3.7, 1.6), (0.25, 3.7))]
    select(*boxes), bpy.ops.object.join()
    bpy.data.collections.new("Stool").objects.link(stool := add_box("Seat", (0, 0, 0.2), (0.3, 0.3, 0.4)))
    bpy.context.scene.collection.objects.unlink(stool)
    stool.data.materials.append(new_material("Clear", Finish("window glass", "#ffffff")))
    bpy.ops.object.collection_instance_add(collection="Stool", location=at(2.5, 3.6, 0))
    bpy.ops.wm.save_as_mainfile(filepath=str(scene := tmp_path / "scene.blend"))
    saved, out = scene.read_bytes(), tmp_path / "out"

    assert batch("--out", out, "--room-type", "bedroom", "--views", "top", "--width", 128) == 0
    assert scene.read_bytes() == saved
    (layout,) = read_lines(out / "rooms.jsonl")
    assert shapely.Polygon(layout["floor"]).hausdorff_distance(outline) < 1e-3
    assert [math.dist(o["a"], o["b"]) for o in layout["openings"]] == [pytest.approx(0.9, abs=1e-3)]
    table = table_of(out, "0001-Floor")
    seen = {row["object"]: row["id"] for row in seen_in(out / "0001-Floor-top-mask.png", table)}
    assert {"My chair", "Crates #1", "Crates #2", "Stool", "floor"} <= set(seen)
    assert overshoots(out).max() < 0.02

    assert_blend_matches(out / "0001-Floor.blend", layout | {"objects": [p for p in layout["objects"] if "asset" in p]})
    for obj in placed():
        assert outline.buffer(0.005).covers(shapely.multipoints(world_vertices(obj)[:, :2]))
    assert min(world_vertices(obj)[:, 2].min() for obj in placed()) == pytest.approx(3, abs=1e-3)
    own = {name: table[bpy.data.objects[name][MASK_ID]]["object"] for name in ("My chair", "Stool", "Door", "Floor")}
    assert own == {"My chair": "My chair", "Stool": "Stool", "Door": "door-1", "Floor": "floor"}
    assert bpy.data.objects["My chair"].pass_index == 77


def test_without_arguments_it_furnishes_and_renders_the_sample(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Camera, "width", 64)
    assert main([]) == 0
    assert {"0001-sample.blend", "0001-sample.png", "rooms.jsonl"} < set(names_in(tmp_path / "clip_layout_output"))
