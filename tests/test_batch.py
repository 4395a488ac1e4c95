import math

import bpy
import numpy as np
import pytest
import shapely
import trimesh
from helpers import BEDROOM, L_SHAPE, ROOT, python, read_lines, rectangle, write_lines
from PIL import Image
from scenes import add_box, add_floor, assert_mesh_fills_box, placed, room_on, world_vertices

from clip_layout_addon.blender.batch import main

pytestmark = pytest.mark.usefixtures("empty_file")
SCRIPT = ROOT / "scripts/batch_synth.py"


def assert_blend_matches(path, layout):
    bpy.ops.wm.open_mainfile(filepath=str(path))
    assert len(placed()) == len(layout["objects"]) > 5
    to_world = np.array(layout.get("to_world", np.eye(4)))
    for piece in layout["objects"]:
        centre = (to_world @ [*piece["center"], 1])[:2]
        obj = min(placed(piece["kind"]), key=lambda obj: math.dist(obj.location.xy, centre))
        assert obj["clip_layout_asset"] == piece["asset"]
        assert_mesh_fills_box(obj, piece, to_world)


def test_meshes_match_the_room_file_on_a_turned_scaled_and_distant_l_shaped_floor(tmp_path):
    door = add_box("Door", (0.6, -0.05, 1), (0.6, 0.05, 2))
    door.parent = floor = add_floor(L_SHAPE)
    floor.rotation_euler.z, floor.scale, floor.location = math.radians(30), (1.5, 1.1, 1), (80, -60, 3)
    outline = shapely.Polygon(world_vertices(floor)[:, :2])
    bpy.ops.wm.save_as_mainfile(filepath=str(scene := tmp_path / "scene.blend"))
    saved = scene.read_bytes()

    assert main(["--out", str(tmp_path / "out"), "--room-type", "bedroom", "--count", "2"]) == 0
    assert scene.read_bytes() == saved
    for layout in read_lines(tmp_path / "out/rooms.jsonl"):
        assert shapely.Polygon(layout["floor"]).hausdorff_distance(outline) < 1e-3
        assert [math.dist(o["a"], o["b"]) for o in layout["openings"]] == [pytest.approx(0.9, abs=1e-3)]
        assert_blend_matches(tmp_path / "out" / f"{layout['made_with']['files']}.blend", layout)
        for obj in placed():
            assert outline.buffer(0.005).covers(shapely.multipoints(world_vertices(obj)[:, :2]))
        assert min(world_vertices(obj)[:, 2].min() for obj in placed()) == pytest.approx(3, abs=1e-3)


def test_rooms_from_a_file_become_scenes_that_read_back(tmp_path):
    rooms = write_lines(tmp_path / "rooms.jsonl", BEDROOM | {"id": "../../évasion"})
    assert main(["--rooms", str(rooms), "--out", str(tmp_path / "out"), "--format", "blend, GLB"]) == 0
    names = sorted(path.name for path in (tmp_path / "out").iterdir())
    assert names == ["0001-_évasion.blend", "0001-_évasion.glb", "rooms.jsonl"]
    (layout,) = read_lines(tmp_path / "out/rooms.jsonl")
    assert_blend_matches(tmp_path / "out" / names[0], layout)
    again = room_on(bpy.data.objects["Floor"])
    assert sorted(opening.kind for opening in again.openings) == ["door", "window"]
    assert shapely.Polygon(again.floor).hausdorff_distance(shapely.Polygon(BEDROOM["floor"])) < 0.01
    assert len(again.objects) == len(layout["objects"])


def test_views_and_a_kept_shell_with_textures_in_gltf(tmp_path):
    rooms = write_lines(tmp_path / "rooms.jsonl", BEDROOM | {"openings": []})
    options = ["--views", "Eye level, top", "--width", "96", "--keep-shell", "--format", "glb", "--fullness", "40%"]
    assert main(["--rooms", str(rooms), "--out", str(tmp_path / "out"), *options]) == 0
    for view in ("eye", "top"):
        picture = np.array(Image.open(tmp_path / f"out/0001-guest-{view}.png").convert("L"))
        assert picture.shape == (72, 96) and 60 < picture.mean() < 220 and picture.std() > 15
    scene = trimesh.load(tmp_path / "out/0001-guest.glb")
    assert {"Ceiling", "Door", "Window"} <= {name.split("_")[0] for name in scene.graph.nodes}
    textured = [mesh for mesh in scene.geometry.values() if mesh.visual.material.baseColorTexture]
    assert len(textured) > 5 and all(len(mesh.visual.uv) == len(mesh.vertices) for mesh in textured)


def test_a_room_from_a_centimetre_scene_keeps_its_place_and_units(tmp_path):
    to_world = [[0, -100, 0, 50], [100, 0, 0, 0], [0, 0, 100, 300], [0, 0, 0, 1]]
    rooms = write_lines(tmp_path / "in.jsonl", BEDROOM | {"to_world": to_world})
    assert main(["--rooms", str(rooms), "--out", str(tmp_path)]) == 0
    assert_blend_matches(tmp_path / "0001-guest.blend", *read_lines(tmp_path / "rooms.jsonl"))
    assert shapely.Polygon(room_on(bpy.data.objects["Floor"]).floor).area == pytest.approx(4.4 * 3.8, abs=0.01)


def test_earlier_output_is_kept(tmp_path, capsys):
    (tmp_path / "rooms.jsonl").write_text("precious")
    assert main(["--out", str(tmp_path)]) == 1
    assert "--overwrite" in capsys.readouterr().err and (tmp_path / "rooms.jsonl").read_text() == "precious"


def test_a_failed_room_shows_in_the_exit_status(tmp_path):
    rooms = write_lines(tmp_path / "in.jsonl", BEDROOM | {"id": "closet", "floor": rectangle(1, 1)}, BEDROOM)
    done = python(SCRIPT, "--", "--rooms", rooms, "--out", tmp_path / "out", "--format", "none")
    assert done.returncode == 1 and "closet: The room is too small" in done.stderr
    assert [layout["id"] for layout in read_lines(tmp_path / "out/rooms.jsonl")] == ["guest"]


def test_without_arguments_it_furnishes_and_renders_the_sample(tmp_path):
    done = python(SCRIPT, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    names = sorted(path.name for path in (tmp_path / "clip_layout_output").iterdir())
    assert names == ["0001-sample.blend", "0001-sample.png", "rooms.jsonl"]
