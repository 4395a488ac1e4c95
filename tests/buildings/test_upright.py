"""A scene that lies on its side is refused by name, and no upright one is."""

import math
import re

import bpy
import pytest
from flats import HEIGHT, STYLES, add_mesh, block, cut_walls, found_rooms, level, pieced_walls, slab, transform
from helpers import SHARED
from mathutils import Matrix
from scenes import add_box

from clip_layout_addon.app.cli import main
from clip_layout_addon.blender.read.roles import set_mark
from clip_layout_addon.domain.errors import ClipLayoutError

pytestmark = pytest.mark.usefixtures("empty_file")


def turn(degrees, axis):
    transform(Matrix.Rotation(math.radians(degrees), 4, axis))


@pytest.mark.parametrize(
    ("style", "degrees", "axis", "cause"),
    [
        ("blocks", 90, "X", "on its side.*-Y.*OBJ with Z up"),
        ("no lintels", -90, "X", r"on its side.*\+Y"),
        ("planes", 90, "Y", r"on its side.*\+X"),
        ("scanned", -90, "Y", "on its side.*-X"),
        ("joined", 180, "X", "upside down"),
    ],
)
def test_a_turned_flat_is_refused_with_the_turn_that_stands_it_up(style, degrees, axis, cause):
    STYLES[style]()
    turn(degrees, axis)
    with pytest.raises(ClipLayoutError, match=cause) as refused:
        found_rooms()
    back, about = re.search(r"(-?\d+)° about (\w)", str(refused.value)).groups()
    turn(int(back), about)
    assert len(found_rooms()) == 4


def test_a_bare_floor_on_its_side_is_named_and_an_upright_one_is_read():
    add_mesh("Plane", [level(0, 0, 4, 3)])
    assert len(found_rooms()) == 1
    turn(90, "X")
    with pytest.raises(ClipLayoutError, match="on its side"):
        found_rooms()


def test_a_plane_with_a_box_on_it_is_upright():
    """Read another way up, the plane is a wall without thickness."""
    add_mesh("Floor", [level(0, 0, 7.9, 5.4)])
    add_box("Cube", (1, 1, 1.1), (2, 2, 2.2)), add_box("Cube", (3.95, 2.7, 2.65), (7.9, 5.4, 0.1))
    assert 2.6 in {round(room.ceiling_height, 1) for room in found_rooms()}


@pytest.mark.parametrize("walls", [3, 4])
def test_a_slim_tower_without_doors_is_upright(walls):
    for storey in range(7):
        add_box("Cube", (0, 0, 2.8 * storey - 0.1), (3.2, 2.8, 0.2))
    sides = [((x, 0, 8.4), (0.2, 2.8, 16.8)) for x in (-1.5, 1.5)] + [
        ((0, y, 8.4), (3.2, 0.2, 16.8)) for y in (1.3, -1.3)
    ]
    for center, size in sides[:walls]:
        add_box("Cube", center, size)
    assert {round(room.ceiling_height, 1) for room in found_rooms()} == {2.6}


def test_a_tower_of_flats_is_upright():
    for storey in range(5):
        slab(2.8 * storey), cut_walls(2.8 * storey)
    assert len(found_rooms()) == 20


def test_a_marked_floor_says_which_way_is_up():
    STYLES["blocks"]()
    turn(90, "X")
    set_mark(add_mesh("Plane", [level(30, 0, 34, 3)]), "floor")
    assert any(min(room.floor) == (30, 0) for room in found_rooms())


def test_the_command_refuses_an_obj_with_z_up(tmp_path, capsys):
    STYLES["blocks"]()
    bpy.ops.wm.obj_export(filepath=str(tmp_path / "flat.obj"), forward_axis="Y", up_axis="Z")
    assert main(["rooms", str(tmp_path / "flat.obj"), "--out", str(tmp_path / "rooms.jsonl")]) == 1
    assert "lies on its side" in capsys.readouterr().err and not (tmp_path / "rooms.jsonl").exists()


@pytest.mark.skipif(not SHARED.exists(), reason="needs the shared data")
def test_a_real_flat_on_its_side_is_refused():
    bpy.ops.wm.obj_import(filepath=str(SHARED / "scenes/3BedroomApartment.obj"))
    turn(90, "X")
    with pytest.raises(ClipLayoutError, match="on its side"):
        found_rooms()


def test_in_a_block_of_equal_flats_the_largest_rooms_need_no_door():
    """Upside down, their windows would pass for doors."""
    for n in range(9):
        corners = [(9 * n + x, y) for x, y in ((0, 0), (5, 0), (5, 4), (0, 4))]
        for a, b in zip(corners, corners[1:] + corners[:1], strict=True):
            for along, heights in [((-0.08, 1), (0, 2.5)), ((1, 2), (0, 0.4)), ((2, math.dist(a, b) + 0.08), (0, 2.5))]:
                block("Cube", a, b, along, heights)
            block("Cube", a, b, (1, 2), (2.45, 2.5))
        add_mesh("Plane", [level(9 * n, 0, 9 * n + 5, 4, z) for z in (0, 2.5)])
    transform(Matrix.Translation((0, -10, 0)))
    slab(), cut_walls()
    assert len(found_rooms()) == 13


@pytest.mark.parametrize("unit", [0.01, 0.0254])
def test_doorways_tell_whether_walls_of_100_units_are_in_inches(unit):
    slab(), pieced_walls(lintels=False)
    transform(Matrix.Diagonal((1 / unit, 1 / unit, 100 / HEIGHT, 1)))
    assert [room.to_world[0][0] for room in found_rooms()] == pytest.approx([1 / unit] * 4)
