import json
import shutil
from dataclasses import replace

import bpy
import numpy as np
import pytest
from furniture import size_of, write_model
from helpers import BEDROOM, ROOT, kinds, python, read_lines, rectangle, room, write_lines
from scenes import add_floor, data_blocks, placed, room_on, select

from clip_layout_addon.app.cli import main
from clip_layout_addon.blender import actions, libraries
from clip_layout_addon.blender.meshes import transformed, vertices
from clip_layout_addon.blender.read.reading import Target
from clip_layout_addon.blender.ui.asset_operators import results
from clip_layout_addon.domain.asset import Asset
from clip_layout_addon.domain.brief import Brief
from clip_layout_addon.domain.kinds import ACCESSORIES
from clip_layout_addon.domain.schema import room_from_json
from clip_layout_addon.library.index import Index, load_library, write_index
from clip_layout_addon.library.indexing import add_source
from clip_layout_addon.library.starter import DESIGNS
from clip_layout_addon.sampling.engine import Engine

WARDROBE = "pack/assets.blend/Wardrobe"
operators = bpy.ops.clip_layout


def furnished(tmp_path, *options):
    rooms, out = write_lines(tmp_path / "rooms.jsonl", BEDROOM), tmp_path / "out.jsonl"
    assert main(["furnish", str(rooms), "--out", str(out), "--count", "4", *map(str, options)]) == 0
    return [[piece["asset"] for piece in layout["objects"]] for layout in read_lines(out)]


@pytest.fixture
def own_library(empty_file, pack_library, tmp_path):
    """A copy of the pack's library, as the only one that is enabled."""
    shutil.copytree(pack_library, tmp_path / "mine")
    operators.add_library(filepath=str(tmp_path / "mine"))
    operators.enable_library(name="Starter", enable=False)
    yield tmp_path / "mine"
    (libraries.home() / "libraries.json").unlink()


def by_asset():
    return {root["clip_layout_asset"]: root for root in placed()}


def assert_fills_its_box(root, piece):
    meshes = [obj for obj in (root, *root.children_recursive) if obj.type == "MESH"]
    points = np.concatenate([transformed(vertices(obj.data), obj.matrix_world) for obj in meshes])
    local = np.array([(*piece.local(point), point[2] - piece.center[2]) for point in points])
    assert [local.min(axis=0), local.max(axis=0)] == pytest.approx(np.outer([-0.5, 0.5], piece.size), abs=0.002)
    return local


def test_choices_on_the_command_line(tmp_path, pack_library, capsys):
    both = ["--library", pack_library, "--library", "starter"]
    for layout in furnished(
        tmp_path, *both, "--use", "bed.glb", "--use", "classic/oak/armchair-80", "--never", "*/oak/n*"
    ):
        assert "pack/Bed.glb" in layout and not any("oak/nightstand" in asset for asset in layout)
    assert {
        asset for layout in furnished(tmp_path, "--use", "nordic/royal/desk-100") for asset in layout if "desk" in asset
    } == {"starter/nordic/royal/desk-100"}
    (tmp_path / "list.csv").write_text(
        'Asset\r\n"pack/Bed.glb";\r\n\r\nstarter/nordic/royal/*\r\n', encoding="utf-8-sig"
    )
    for layout in furnished(tmp_path, *both, "--only", tmp_path / "list.csv"):
        assert all(asset == "pack/Bed.glb" or "nordic/royal" in asset for asset in layout)
    for options, message in [
        (["--tag", "heirloom"], "The library has no bed, which a bedroom needs. Those it has are filtered out"),
        (["--tag", "plastic"], "No asset has the tag"),
        (["--never", "typo"], "No asset matches"),
        (["--use", "typo"], "No asset matches"),
        (["--use", "boiler.glb"], "Give it a kind first"),
    ]:
        arguments = ["furnish", tmp_path / "rooms.jsonl", "--out", tmp_path / "none.jsonl", *both, *options]
        assert main(list(map(str, arguments))) == 1 and message in capsys.readouterr().err


def test_the_starter_can_supply_the_dressing_alone(tmp_path, pack_library):
    layouts = furnished(tmp_path, "--library", pack_library, "--library", "starter-dressing")
    added = {DESIGNS[asset].asset.kind for layout in layouts for asset in layout if asset in DESIGNS}
    assert {"table_lamp", "wall_art", "curtain"} <= added <= ACCESSORIES


def test_two_libraries_with_one_file_name_keep_both(tmp_path, tools, addon):
    for place, model in (("a", "bed-90"), ("b", "bed-180")):
        add_source(write_model(tmp_path / place / "bed.glb", model), tmp_path / f"{place}-library", tools)
    joined = load_library([str(tmp_path / name) for name in ("a-library", "b-library", "a-library")])
    assert [asset.size for asset in joined.assets] == [size_of("bed-90"), size_of("bed-180")] and len(joined.rows) == 2


def test_the_batch_script_places_every_asset_in_its_box_and_facing_forward(tmp_path, pack_library, empty_file, capsys):
    assets = load_library([str(pack_library)]).assets
    objects = [
        {"kind": a.kind, "asset": a.id, "size": a.size, "center": [2 + 3 * n, 2, a.size[2] / 2], "yaw": n}
        for n, a in enumerate(assets)
    ]
    rooms = write_lines(tmp_path / "rooms.jsonl", {"room_type": "other", "floor": rectangle(26, 4), "objects": objects})
    options = ["--rooms", rooms, "--out", tmp_path / "out", "--library", pack_library]
    assert python(ROOT / "scripts/batch_synth.py", *options).returncode == 0
    (scene,) = (tmp_path / "out").glob("*.blend")
    bpy.ops.wm.open_mainfile(filepath=str(scene))
    for piece in room_from_json(read_lines(tmp_path / "out/rooms.jsonl")[0]).objects:
        local = assert_fills_its_box(by_asset()[piece.asset], piece)
        if piece.kind in ("bed", "sofa", "chair"):
            assert local[local[:, 2] > 0.45 * piece.size[2], 1].min() > 0, f"{piece.asset} has its back in front"
        if piece.asset == WARDROBE:
            assert piece.local(by_asset()[WARDROBE].location) == pytest.approx((-0.6, 0.29), abs=0.002), "its pivot"
    assert [child.type for child in by_asset()["pack/assets.blend/Lamp"].children] == ["LIGHT"]

    assert main(["credits", str(scene), "--json"]) == 0
    credits = json.loads(capsys.readouterr().out)
    assert {"asset": WARDROBE, "name": "Wardrobe", "author": "Joinery", "licence": "CC0"} in credits
    assert main(["credits", str(rooms), "--library", str(pack_library), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == credits


def test_copies_share_data_and_textures_outlive_the_library(own_library, tmp_path):
    for x in (0, 10):
        add_floor([(x + a, b) for a, b in rectangle(4.5, 4)])
        operators.choose_asset(asset="pack/nightstand.obj", choice="USE")
        operators.furnish_room()
    stands = [root for root in placed() if root["clip_layout_kind"] == "nightstand"]
    assert len(stands) >= 2 and len({root.data for root in stands}) == 1 and stands[0].data.uv_layers
    stands[0].data.vertices[0].co.z += 0.01
    add_floor([(20 + a, b) for a, b in rectangle(4.5, 4)])
    operators.furnish_room()
    assert len({root.data for root in placed() if root["clip_layout_kind"] == "nightstand"}) == 2, "an edit is theirs"

    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "scene.blend"))
    shutil.rmtree(own_library)
    (tmp_path / "elsewhere").mkdir()
    bpy.ops.wm.open_mainfile(filepath=str((tmp_path / "scene.blend").rename(tmp_path / "elsewhere/scene.blend")))
    assert not bpy.data.libraries and all(image.packed_file and image.size[0] for image in bpy.data.images)
    assert any(image.pixels[:3] == (1, 0, 0) for image in bpy.data.images)
    assert bpy.context.scene.clip_layout.use.keys() == ["pack/nightstand.obj"]


def test_a_piece_with_parts_is_read_and_replaced_as_one(own_library):
    floor = add_floor(rectangle(4.5, 4))
    operators.choose_asset(asset=WARDROBE, choice="USE")
    operators.furnish_room()
    wardrobe = by_asset()[WARDROBE]
    (sign,) = wardrobe.children
    found = room_on(floor)
    assert len(found.objects) == len(placed()) and not found.openings, 'a part named "Door sign" is no door'
    assert sign.hide_select and not wardrobe.hide_select
    select(wardrobe)
    operators.choose_asset(choice="NEVER")
    operators.enable_library(name="starter")
    sign_name = sign.name
    operators.replace_with_prompt(prompt="a wardrobe")
    assert bpy.context.object["clip_layout_asset"].startswith("starter/") and not bpy.context.object.children
    assert sign_name not in bpy.data.objects


def test_cancelling_leaves_no_data_of_the_library(own_library):
    floor = add_floor(rectangle(4.5, 4))
    before = data_blocks()
    job = actions.furnish(bpy.context, Target(floor), bpy.context.scene.clip_layout.supply(), Brief(), "bedroom")
    while len(placed()) < 3:
        next(job)
    job.close()
    assert data_blocks() == before


def test_finding_and_letting_in_from_the_panel(own_library):
    bpy.context.window_manager.clip_layout_search.left_out = True
    operators.find_assets()
    assert results.ids == ["pack/boiler.glb"]
    operators.correct_asset(scope="FOUND", kind="wardrobe", height="200 cm")
    assert results.ids == []
    operators.choose_asset(asset="pack/boiler.glb", choice="USE")
    add_floor(rectangle(4.5, 4))
    operators.furnish_room()
    assert by_asset()["pack/boiler.glb"].dimensions.z == pytest.approx(2)
    operators.list_credits()
    assert "By the test suite. Licence: CC BY-SA 4.0" in bpy.data.texts["Furniture Credits"].as_string()


def test_adding_cancelling_and_removing_a_source_in_the_add_on(own_library, pack):
    job = libraries.add(pack / "seats")
    while "1 of 2" not in next(job):
        pass
    job.close()
    assert libraries.enabled_folders() == [str(own_library)]
    operators.add_library(filepath=str(pack / "seats"))
    operators.update_library(name="seats")
    operators.remove_library(name="mine")
    add_floor(rectangle(4.5, 4))
    with pytest.raises(RuntimeError, match="The library has no bed, which a bedroom needs"):
        operators.furnish_room(room_type="bedroom")
    operators.furnish_room(room_type="living_room")
    assert "seats/0231.fbx" in by_asset() and (own_library / "index.safetensors").exists()
    operators.remove_library(name="seats")
    with pytest.raises(RuntimeError, match="No library is enabled"):
        operators.furnish_room()


def test_kinds_that_the_library_lacks_are_not_made_up_for_with_others(pack_library):
    engine = Engine(libraries=[str(pack_library)], device="cpu")
    for seed in range(8):
        found = kinds(engine.furnish(room(), Brief(seed=seed)).room)
        assert found.count("bed") == 1 and "dining_table" not in found and found.count("floor_lamp") < 3


def test_odd_sizes_are_rare_and_chairs_match(tmp_path, engine):
    starter = engine.library
    assets = [replace(asset, id=asset.id.replace("starter", "foreign")) for asset in starter.assets]
    rows = [*range(len(assets)), starter.of_kind["bed"][0]]
    write_index(tmp_path, Index([*assets, Asset("day bed", "bed", (2.1, 0.95, 0.7))], starter.embeddings[rows].flip(1)))
    foreign = Engine(libraries=[str(tmp_path)], device="cpu")
    for seed in range(5):
        assert foreign.furnish(room(), Brief(seed=seed)).room.objects[0].asset != "day bed"
        pieces = foreign.furnish(room(room_type="dining_room"), Brief(seed=seed)).room.objects
        assert len({piece.asset for piece in pieces if piece.kind == "chair"}) == 1
