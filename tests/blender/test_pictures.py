"""Cameras, light and the user's own building in pictures."""

import math
from dataclasses import replace
from random import Random

import bpy
import numpy as np
import pytest
import shapely
from mathutils import Vector
from PIL import Image
from scenes import add_box, data_blocks, select

from clip_layout_addon.blender.build.materials import new_material
from clip_layout_addon.blender.read.reading import Target
from clip_layout_addon.blender.render import Look, render_preview, rooms_to_show
from clip_layout_addon.blender.render.camera import SENSOR, Camera
from clip_layout_addon.blender.render.clipping import Prism, clipped
from clip_layout_addon.blender.render.eye_level import framings
from clip_layout_addon.blender.render.images import store_preview
from clip_layout_addon.blender.render.lights import light_named
from clip_layout_addon.blender.render.lining import line_walls
from clip_layout_addon.blender.render.metering import gains
from clip_layout_addon.blender.render.props import entry_of, write_props
from clip_layout_addon.blender.render.quality import gpu_for
from clip_layout_addon.blender.render.scene import PhotoScene
from clip_layout_addon.domain.finish import Finish
from clip_layout_addon.domain.room import Opening, Piece, Room
from clip_layout_addon.domain.schema import room_to_json
from clip_layout_addon.process.client import finish
from clip_layout_addon.training.designer.recipes import generated_room

TOILET = Piece("toilet", (0.45, 1.03, 0.4), (0.38, 0.64, 0.8))
DOOR = Opening("door", (0.1, 0), (0.8, 0), 0, 2)
WC = Room([(0, 0), (0.9, 0), (0.9, 1.35), (0, 1.35)], room_type="bathroom", openings=[DOOR], objects=[TOILET])
BED = Piece("bed", (2.2, 3.95, 0.5), (1.6, 2.1, 1.0))
BEDROOM = Room([(0, 0), (4.4, 0), (4.4, 5), (0, 5)], room_type="bedroom", objects=[BED])
SMALL = {"width": 64, "quality": "DRAFT"}


def in_frame(framing, point, aspect=4 / 3):
    x, y, z = framing.pose.inverted() @ Vector(point)
    half = SENSOR / 2 / framing.lens
    return z < 0 and abs(x / z) < half and abs(y / -z - 2 * half * framing.shift) < half / aspect


def corners(piece):
    return [(*corner, z) for corner in piece.corners() for z in (piece.bottom, piece.top)]


@pytest.mark.parametrize("seed", range(6))
def test_cameras_stand_upright_in_free_space_and_all_differ(seed):
    room = generated_room(seed).room
    views = framings(room, [Camera()] * 5)
    assert len({view.pose.copy().freeze() for view in views}) == 5
    for view in views:
        eye = view.pose.translation
        assert view.pose.col[1].z == pytest.approx(1) and 1.1 < eye.z < 1.31 and view.lens <= 35
        assert shapely.Polygon(room.floor, room.holes).buffer(-0.07).contains(shapely.Point(eye.xy))
        beside = [piece for piece in room.objects if piece.bottom - 0.2 < eye.z < piece.top + 0.2]
        assert all(shapely.Polygon(piece.corners()).distance(shapely.Point(eye.xy)) > 0.1 for piece in beside)


@pytest.mark.parametrize("lamp_at", [(2.2, 2.5), (2.2, 3.4), (1.2, 3.0)])
def test_the_bed_is_whole_and_the_ceiling_lamp_is_in_or_out(lamp_at):
    lamp = Piece("ceiling_lamp", (*lamp_at, 2.35), (0.45, 0.45, 0.5))
    (view,) = framings(replace(BEDROOM, objects=[BED, lamp]), [Camera()])
    assert 24 <= view.lens <= 35 and all(in_frame(view, (*corner, 0.55)) for corner in BED.corners())
    assert len({in_frame(view, corner) for corner in corners(lamp)}) == 1


def test_a_tiny_toilet_is_seen_whole_and_a_corridor_along_its_length():
    (view,) = framings(WC, [Camera()])
    assert view.pose.translation.y < 0.25 and all(in_frame(view, (*corner, 0.45)) for corner in TOILET.corners())
    cupboard = Piece("sideboard", (0.975, 2.6, 0.5), (0.8, 0.24, 1.0), -math.pi / 2)
    corridor = replace(WC, floor=[(0, 0), (1.1, 0), (1.1, 4.5), (0, 4.5)], objects=[cupboard])
    assert abs(framings(corridor, [Camera()])[0].pose.col[2].y) > 0.85


def test_a_stairwell_is_seen_from_its_foot():
    stair, foot = Piece("other", (0.5, 1.9, 1.5), (1, 3.8, 3)), [(0, 0), (1, 0), (1, 0.9), (0, 0.9)]
    well = Room([(0, 0), (1, 0), (1, 3.8), (0, 3.8)], ceiling_height=5.6, objects=[stair], keep_clear=[foot])
    (view,) = framings(well, [Camera()])
    assert view.pose.translation.y < 0.9 and view.pose.translation.z < 1.4 and view.pose.col[2].y < -0.85


def test_what_is_given_is_kept_and_the_rest_is_drawn_from_the_seed():
    camera = Camera(lens=50).drawn(Random(3))
    assert camera == Camera(lens=50).drawn(Random(3)) != Camera(lens=50).drawn(Random(4))
    (view,) = framings(BEDROOM, [camera])
    assert (view.lens, view.shift) == (50, 0) and view.pose.translation.z == pytest.approx(camera.eye_height)
    assert math.degrees(math.asin(-view.pose.col[2].z)) == pytest.approx(camera.pitch, abs=0.01)
    assert light_named("random", 5) == light_named("random", 5) != light_named("random", 6)
    assert {light_named("random", seed).label for seed in range(20)} == {"Day", "Overcast", "Evening"}


def test_metering_takes_out_the_lights_colour_and_leaves_the_walls():
    walls, ceiling, light = np.array([0.1, 0.2, 0.5]), np.full(3, 0.8), np.array([0.12, 0.1, 0.075])
    by = gains(np.array([walls] * 65 + [ceiling] * 35) * light, key=0.4, white=(1, 1, 1), lamps_on=True)
    white, blue = ceiling * light * by, walls * light * by
    assert np.ptp(white) < 0.1 * white.mean() and 0.5 < white.mean() < 0.9 and blue[2] > 4 * blue[0]
    sage = np.array([0.5, 0.6, 0.48])
    assert (sage * gains(np.array([sage] * 9), 0.4, (1, 1, 1), lamps_on=False)).argmax() == 1


def test_the_device_decides_the_gpu():
    assert gpu_for() is gpu_for("cpu") is None
    assert (gpu_for("CUDA:1")["type"], gpu_for("mps")["type"]) == ("CUDA", "METAL")


@pytest.mark.usefixtures("empty_file")
def test_clipping_keeps_exactly_what_is_within():
    slab = add_box("Slab", (0, 0, 0), (10, 10, 2))
    slab.rotation_euler.z, slab.scale = 0.3, (2, 1, 1)
    bpy.context.view_layer.update()
    part = clipped(slab.data, slab.matrix_world, [Prism([(0, 0), (2, 0), (2, 1), (1, 1), (1, 2), (0, 2)], 0, 3)])
    part.transform(slab.matrix_world)
    assert sum(face.area for face in part.polygons) == pytest.approx(3, abs=1e-3)


@pytest.mark.usefixtures("empty_file")
@pytest.mark.parametrize("light", ["day", "evening"])
def test_a_room_without_windows_is_well_exposed_also_without_the_gpu_that_was_named(light, tmp_path):
    request = {"rooms": [{"room": room_to_json(WC), "new": [0]}], "assets": {}, "seed": 0, "props": None}
    photos = PhotoScene(request, "draft", light, {"type": "METAL", "ids": ["gone"]})
    photos.render(photos.shots("eye", [Camera(48)])[0], tmp_path / "a.png")
    red, green, blue = np.median(np.array(Image.open(tmp_path / "a.png"))[..., :3], axis=(0, 1))
    assert 110 < green < 215 and abs(red - blue) < (20 if light == "day" else 45)


@pytest.fixture
def flat(empty_file):
    """Two rooms without a ceiling, in one mesh: magenta with an opaque pane, and green beyond a doorway."""
    parts = {
        "#b0b0b0": [((3.5, 2, -0.1), (7.4, 4.4, 0.2)), ((-0.1, 2, 1.55), (0.02, 1.6, 1.3))],
        "#e020e0": [
            *(((2, y, 1.3), (4, 0.2, 2.6)) for y in (-0.1, 4.1)),
            *(((-0.1, y, 1.3), (0.2, 1.4, 2.6)) for y in (0.5, 3.5)),
            *(((-0.1, 2, z), (0.2, 1.6, height)) for z, height in ((0.45, 0.9), (2.4, 0.4))),
            *(((4.05, y, 1.3), (0.1, 1.7, 2.6)) for y in (0.65, 3.35)),
            ((4.05, 2, 2.35), (0.1, 1, 0.5)),
        ],
        "#20c020": [*(((5.55, y, 1.3), (2.9, 0.2, 2.6)) for y in (-0.1, 4.1)), ((7.1, 2, 1.3), (0.2, 4.4, 2.6))],
    }
    boxes = []
    for colour, places in parts.items():
        material = new_material("Paint", Finish("emulsion", colour))
        for place in places:
            boxes.append(add_box("Flat", *place))
            boxes[-1].data.materials.append(material)
    select(*boxes), bpy.ops.object.join()
    bpy.context.scene.cursor.location = 2, 2, 0.5
    return bpy.context.object


def pixels(path):
    return np.array(Image.open(path).convert("RGB"), float)


def share(picture, colour):
    red, green, blue = np.moveaxis(picture, 2, 0)
    return (np.minimum(red, blue) > green + 50 if colour == "magenta" else green > np.maximum(red, blue) + 30).mean()


def test_every_room_is_rendered_in_the_users_own_walls_and_no_picture_is_replaced_unasked(flat, tmp_path):
    bpy.ops.clip_layout.find_rooms()
    for entry, room_type in zip(bpy.context.scene.clip_layout.rooms, ("bedroom", "library"), strict=True):
        entry.room_type, entry.name = room_type, "../a/Büro" if room_type == "library" else "Big"
    blocks, out = data_blocks(), tmp_path / "new"
    assert bpy.ops.clip_layout.render_flat(directory=str(out), views=1, **SMALL) == {"FINISHED"}
    assert data_blocks() == blocks
    pictures = {path.stem: pixels(path) for path in out.iterdir()}
    assert pictures.keys() == {"01-big-1", "02-a-büro-1", "flat-cutaway", "flat-top"}
    assert share(pictures["01-big-1"], "magenta") > 0.25 and 70 < pictures["01-big-1"].mean() < 200
    for name in ("flat-cutaway", "flat-top"):
        assert share(pictures[name], "magenta") > 0.01 and share(pictures[name], "green") > 0.01
    with pytest.raises(RuntimeError, match="already"):
        bpy.ops.clip_layout.render_flat(directory=str(out), views=1, **SMALL)
    with pytest.raises(RuntimeError, match="Cannot write to the folder"):
        bpy.ops.clip_layout.render_flat(directory=str(out / "flat-top.png"))


def test_daylight_passes_an_opaque_pane_and_a_doorway_shows_the_next_room(flat, tmp_path):
    found, other = finish(rooms_to_show(bpy.context))[0].values()
    props = finish(write_props(bpy.context, [found], [other], tmp_path / "props.blend"))
    photos = PhotoScene({"rooms": [entry_of(found)], "assets": {}, "seed": 0, "props": props}, "draft")
    room, beyond = photos.rooms
    assert [gap.clear for gap in room.masonry.gaps] == [True, True] and room.neighbours == [beyond]
    assert [part for _, part in room.shell.built] == ["ceiling"]
    (window,) = room.lights.windows
    assert window.location.x < -0.2 and not room.lights.lamps_on and beyond.lights.fills
    shot = photos.shots("eye", [Camera(48)])[0]
    towards_the_door = Vector((1, 0, 0)).to_track_quat("-Z", "Y").to_matrix().to_4x4()
    towards_the_door.translation = 1.5, 2, 1.2
    photos.render(replace(shot, pose=towards_the_door, lens=35, shift=0), tmp_path / "a.png")
    assert share(pixels(tmp_path / "a.png")[12:24, 20:28], "green") > 0.9


def test_a_rough_picture_shows_first(flat, monkeypatch):
    monkeypatch.setattr("clip_layout_addon.blender.render.ROUGH", (16, 32, 48))
    shown = []
    shown.append(finish(render_preview(bpy.context, Target(flat), "top", Look(Camera(64), "draft"), 1, shown.append)))
    assert [int.from_bytes(png[16:20]) for png in shown] == [16, 32, 64]


def test_a_preview_that_the_user_has_saved_is_kept(empty_file, tmp_path):
    Image.new("RGB", (4, 4)).save(path := tmp_path / "mine.png")
    first = store_preview(path.read_bytes())
    assert store_preview(path.read_bytes()) == first
    first.filepath_raw = str(path)
    assert store_preview(path.read_bytes()) != first and first.name.endswith("(kept)")


def test_stage_leaves_cameras_and_lights_and_keeps_those_that_the_user_has_changed(flat):
    scene = bpy.context.scene
    scene.world = world = bpy.data.worlds.new("Mine")
    assert bpy.ops.clip_layout.stage(views=1) == {"FINISHED"}
    staged = sorted(bpy.data.collections["Stage"].objects, key=lambda obj: obj.name)
    assert [obj.type for obj in staged].count("CAMERA") == 2 and scene.camera in staged and scene.world == world
    (window,) = (obj for obj in staged if "Window" in obj.name)
    assert -0.09 < window.location.x < 0.1  # on this side of the opaque pane
    assert (window.data.size, window.data.size_y) == pytest.approx(
        (1.6, 1.3), abs=0.15
    ) and scene.camera.data.lens <= 35
    scene.camera.location.z, moved, blocks = 2, scene.camera, data_blocks()
    bpy.ops.clip_layout.stage(views=1)
    assert data_blocks() == blocks and scene.camera == moved and moved.location.z == 2 and not bpy.data.libraries


def test_the_scheme_lines_the_users_walls_and_follows_its_edits(flat, tmp_path):
    with pytest.raises(RuntimeError, match="no scheme yet"):
        bpy.ops.clip_layout.finish_walls()
    bpy.ops.clip_layout.furnish_room(room_type="bedroom", fullness=0, candidates=1)
    materials, faces, blocks = list(flat.data.materials), len(flat.data.polygons), data_blocks()
    job = line_walls(bpy.context, finish(rooms_to_show(bpy.context))[0], seed=0)
    next(None for _ in job if data_blocks()["objects"] != blocks["objects"])
    job.close()
    assert data_blocks() == blocks  # a cancel leaves nothing
    assert bpy.ops.clip_layout.finish_walls() == {"FINISHED"}
    assert (list(flat.data.materials), len(flat.data.polygons)) == (materials, faces)
    _, *walls = bpy.data.collections["Wall and Floor Finishes"].objects
    seen = [face.area for obj in walls for face in obj.data.polygons]
    assert 37.4 < sum(seen) < 39  # four walls less the window and the doorway, and a little within the corners
    for slot in ("wall", "feature"):
        bpy.ops.clip_layout.set_scheme(slot=slot, colour="#20c020", material="emulsion")
    bpy.ops.clip_layout.render_preview(filepath=str(tmp_path / "a.png"), view="EYE", **SMALL)
    assert share(pixels(tmp_path / "a.png"), "magenta") < 0.02 and share(pixels(tmp_path / "a.png"), "green") > 0.2
    with pytest.raises(RuntimeError, match="follow the scheme already"):
        bpy.ops.clip_layout.finish_walls()
