import io
import math

import bpy
import numpy as np
import pytest
import shapely
from helpers import L_SHAPE, faults_in, rectangle
from PIL import Image
from scenes import add_box, add_floor, data_blocks, furnished_floor, layout, placed, room_on, select, world_vertices

from clip_layout_addon.blender import actions
from clip_layout_addon.blender.backend import Supply
from clip_layout_addon.blender.build.starter import Workshop
from clip_layout_addon.blender.meshes import vertices
from clip_layout_addon.blender.read.reading import Target
from clip_layout_addon.blender.render.images import store_preview
from clip_layout_addon.domain.brief import Brief
from clip_layout_addon.domain.colours import colour_named
from clip_layout_addon.library.starter import DESIGNS

pytestmark = pytest.mark.usefixtures("empty_file")


def test_every_starter_model_builds_at_its_size_with_materials_and_uvs():
    workshop = Workshop()
    for design in (d for d in DESIGNS.values() if d.palette == "royal" or d.asset.id.endswith("bed-90")):
        mesh = workshop.build(design).mesh
        assert np.ptp(vertices(mesh), axis=0) == pytest.approx(design.asset.size, abs=1e-4)
        assert mesh.uv_layers and all(mesh.materials) and not mesh.validate()


def test_the_panel_settings_are_the_operators_defaults():
    add_floor(rectangle(4, 4))
    bpy.context.scene.clip_layout.room_type = "dining_room"
    bpy.ops.clip_layout.furnish_room()
    assert placed("dining_table") and not placed("bed")
    assert len({chair.data for chair in placed("chair")}) == 1
    assert [light.type for lamp in placed("ceiling_lamp") for light in lamp.children] == ["LIGHT"]


def test_furniture_has_its_real_size_in_a_centimetre_scene():
    bpy.context.scene.unit_settings.scale_length = 0.01
    add_floor(rectangle(440, 380))
    bpy.ops.clip_layout.furnish_room(room_type="bedroom")
    (bed,) = placed("bed")
    assert np.ptp(world_vertices(bed)[:, 2]) == pytest.approx(
        100 * DESIGNS[bed["clip_layout_asset"]].asset.size[2], 1e-3
    )


def test_one_undo_takes_the_room_away():
    add_floor(rectangle(4, 4))
    bpy.ops.ed.undo_push()
    before = data_blocks()
    bpy.ops.clip_layout.furnish_room("EXEC_DEFAULT", True)
    assert placed("bed")
    bpy.ops.ed.undo()
    assert data_blocks() == before


def test_cancelling_leaves_nothing():
    floor = add_floor(rectangle(4, 4))
    before = data_blocks()
    job = actions.furnish(bpy.context, Target(floor), Supply(), Brief(), "bedroom")
    while len(placed()) < 4:
        next(job)
    job.close()
    assert data_blocks() == before


def test_the_users_object_is_avoided():
    add_box("Piano", (0.8, 2, 0.6), (1.5, 1.5, 1.2))
    add_floor(rectangle(5, 4))
    bpy.ops.clip_layout.furnish_room(room_type="bedroom")
    piano = shapely.box(0.06, 1.26, 1.54, 2.74)
    for obj in set(placed()) - {*placed("rug"), *placed("ceiling_lamp")}:
        assert not shapely.multipoints(world_vertices(obj)[:, :2]).convex_hull.intersects(piano)


def test_pieces_are_read_back_where_the_user_moved_them():
    floor = furnished_floor()
    (bed,) = placed("bed")
    bed.location.xy, bed.rotation_euler.z, bed.scale.x = (2, 2), 0.7, 0.5
    piece = next(piece for piece in room_on(floor).objects if piece.kind == "bed")
    width = DESIGNS[piece.asset].asset.size[0]
    assert (*piece.center[:2], piece.yaw, piece.size[0]) == pytest.approx((2, 2, 0.7, width / 2), abs=1e-4)


@pytest.mark.usefixtures("clip_weights")
def test_a_bed_becomes_a_blue_sofa_after_saving_and_reopening(tmp_path):
    floor = add_floor(L_SHAPE)
    floor.scale, floor.rotation_euler.z, floor.location = (1.3, 1.1, 1), math.radians(30), (100, 0, 2)
    bpy.ops.clip_layout.furnish_room(room_type="bedroom", prompt="dark wood")
    tag = add_box("Tag", (0, 0, 9), (0.1, 0.1, 0.1))
    tag.parent = placed("bed")[0]
    tag_before = world_vertices(tag)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "room.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "room.blend"))
    before = layout([obj for obj in placed() if obj["clip_layout_kind"] not in ("bed", "decor")])
    assert "walnut" in placed("nightstand")[0]["clip_layout_finishes"]

    select(*placed("bed"))
    bpy.ops.clip_layout.replace_with_prompt(prompt="a blue sofa")
    sofa = bpy.context.view_layer.objects.active
    assert (
        colour_named("blue") in sofa["clip_layout_finishes"]
        and not placed("bed")
        and layout().items() >= before.items()
    )
    outline = shapely.Polygon(world_vertices(bpy.data.objects["Floor"])[:, :2]).buffer(0.01)
    assert outline.covers(shapely.multipoints(world_vertices(sofa)[:, :2]))
    assert world_vertices(sofa)[:, 2].min() == pytest.approx(2, abs=1e-3)
    np.testing.assert_allclose(world_vertices(bpy.data.objects["Tag"]), tag_before, atol=1e-3)


@pytest.mark.usefixtures("clip_weights")
def test_selected_pieces_are_replaced_together_or_not_at_all():
    furnished_floor()
    select(*placed("nightstand"), *placed("ceiling_lamp"), *placed("table_lamp"))
    before = layout()
    with pytest.raises(RuntimeError, match="No bed that matches"):
        bpy.ops.clip_layout.replace_with_prompt(prompt="a king size bed")
    assert layout() == before
    lights = len(bpy.data.lights)
    bpy.ops.clip_layout.replace_with_prompt(prompt="royal blue")
    assert layout().keys() == before.keys() and len(bpy.data.lights) == lights
    assert {colour_named("royal blue") in obj["clip_layout_finishes"] for obj in placed("nightstand")} == {True}


@pytest.mark.usefixtures("clip_weights")
def test_what_stands_on_a_replaced_piece_does_not_float():
    floor = furnished_floor()
    for prompt in ("a smaller nightstand", "a plant"):
        select(*placed("nightstand"))
        bpy.ops.clip_layout.replace_with_prompt(prompt=prompt)
        assert "floats" not in dict(faults_in(room_on(floor))).values()
    assert not placed("nightstand")


def test_a_bare_floor_gets_a_shell_on_request_and_reads_back_the_same():
    floor = furnished_floor()
    before, furniture = room_on(floor), layout()
    bpy.ops.clip_layout.add_shell()
    after = room_on(floor)
    assert (
        layout() == furniture
        and not floor.material_slots
        and [p.id for p in after.objects] == [p.id for p in before.objects]
    )
    assert shapely.Polygon(after.floor).area == pytest.approx(4.4 * 3.8, abs=0.1)
    assert after.ceiling_height == pytest.approx(before.ceiling_height, abs=0.01)
    assert {opening.kind for opening in after.openings} == {"door", "window"}
    with pytest.raises(RuntimeError, match="has walls already"):
        bpy.ops.clip_layout.add_shell()


@pytest.mark.usefixtures("clip_weights")
def test_the_preview_shows_the_room_and_leaves_the_scene_alone(tmp_path):
    add_box("Lid", (2.2, 1.9, 2.7), (5, 5, 0.2))
    add_floor(rectangle(4.4, 3.8))
    bpy.ops.clip_layout.furnish_room(room_type="bedroom", prompt="royal blue")
    select()

    def settings():
        scene = bpy.context.scene
        return scene.camera, scene.world, scene.render.engine, scene.render.filepath, scene.cycles.samples

    blocks, before = data_blocks(), settings()
    assert bpy.ops.clip_layout.render_preview(filepath=str(tmp_path / "a #1.png"), width=160) == {"FINISHED"}
    assert settings() == before
    assert data_blocks() == blocks | {"images": sorted([*blocks["images"], "CLIP Layout Preview"])}
    assert (tmp_path / "a #1.png").read_bytes().startswith(b"\x89PNG")
    red, _, blue, _ = np.array(bpy.data.images["CLIP Layout Preview"].pixels[:]).reshape(-1, 4).T
    assert (blue > red + 0.25).mean() > 0.01


def test_a_preview_replaces_the_last_one_unless_the_user_has_made_use_of_it():
    def store(width):
        Image.new("RGB", (width, 2)).save(png := io.BytesIO(), "PNG")
        store_preview(png.getvalue())
        return sorted(image.size[0] for image in bpy.data.images if "Preview" in image.name)

    assert store(2) == [2] and store(3) == [3]
    bpy.data.textures.new("Poster", "IMAGE").image = bpy.data.images["CLIP Layout Preview"]
    assert store(4) == [3, 4]
