"""The awkward things that only Blender has: cutters, properties, texts and placed pieces."""

import bpy
import pytest
from flats import STYLES, add_mesh, found_rooms, level, opening_counts, plan
from scenes import add_box

from clip_layout_addon.blender.build.pieces import place
from clip_layout_addon.blender.build.stock import Stock
from clip_layout_addon.blender.read.reading import read_room, read_rooms
from clip_layout_addon.blender.read.targets import around
from clip_layout_addon.domain.room import Opening, Piece, Room
from clip_layout_addon.domain.schema import read_room as read_json
from clip_layout_addon.domain.schema import room_to_json
from clip_layout_addon.process.client import finish
from clip_layout_addon.rules.site import Site

pytestmark = pytest.mark.usefixtures("empty_file")


def cut(wall, location, size):
    wall.modifiers.new("Hole", "BOOLEAN").object = cutter = add_box("Cube", location, size)
    cutter.display_type = "WIRE"


@pytest.mark.parametrize("depth", [0.3, 1.0])
@pytest.mark.parametrize("closed", [True, False])
def test_a_boolean_on_a_wall_without_thickness_needs_no_name(closed, depth):
    if closed:
        walls = add_box("Cube", (0, 0, 1.4), (5, 4, 2.8))
    else:
        corners = level(-2.5, -2, 2.5, 2)
        sides = zip(corners, corners[1:] + corners[:1], strict=True)
        walls = add_mesh("Plane", [corners, *([a, b, (*b[:2], 2.8), (*a[:2], 2.8)] for a, b in sides)])
    cut(walls, (1, 2, 1.0), (0.9, depth, 2.1))
    cut(walls, (2.5, -0.5, 1.5), (depth, 1.4, 1.2))
    (room,) = found_rooms()
    assert opening_counts(room) == (1, 1) and plan(room).area > 18.5


def test_a_niche_in_a_thick_wall_is_no_opening():
    cube = add_box("Cube", (0, 0, 1.4), (5, 4, 2.8))
    cube.modifiers.new("Hollow", "SOLIDIFY").thickness = -0.3
    cut(cube, (0, 2, 1.5), (0.9, 0.3, 1))
    cut(cube, (1, -2, 1), (0.9, 1, 2))
    assert opening_counts(found_rooms()[0]) == (1, 0)


def test_a_numbered_room_is_typed_by_its_long_name_or_a_label():
    STYLES["blocks"]()
    add_box("IfcSpace/1.02", (7.1, 4.2, 1.2), (3.64, 3.44, 2.4))["LongName"] = "Buero"
    bpy.ops.object.text_add(location=(1, 3, 0.01))
    bpy.context.object.data.body = "1.01\nEsszimmer"
    assert [room.room_type for room in found_rooms()[:2]] == ["dining_room", "library"]


def test_small_things_on_a_sill_on_a_wall_and_under_furniture_are_the_rooms_pieces():
    STYLES["blocks"]()
    bedroom = finish(read_rooms(bpy.context, purpose=""))[0][1]
    (window,) = (opening for opening in bedroom.room.openings if opening.kind == "window")
    assert window.extra["sill_depth"] == pytest.approx(0.16, abs=0.003)
    pieces = [
        Piece("decor", (7, 6.02, window.bottom + 0.1), (0.1, 0.1, 0.2)),
        Piece("decor", (8.91, 4, 1.5), (0.02, 0.3, 0.3)),
        Piece("bed", (7, 4, 0.4), (1.6, 2, 0.5)),
        Piece("decor", (7, 4, 0.05), (0.4, 0.3, 0.1)),
    ]
    roots = [place(p, bedroom.room, bedroom.floor, [bpy.context.scene.collection], Stock({})) for p in pieces]
    rooms, _ = finish(read_rooms(bpy.context, purpose=""))
    assert [len(found.roots) for found in rooms] == [0, 4, 0, 0] and not rooms[1].homeless
    assert finish(read_room(bpy.context, around(roots[0]), purpose="")).room.floor == bedroom.room.floor


def test_a_sill_survives_the_room_file():
    room = Room(
        [(0, 0), (4, 0), (4, 3), (0, 3)], openings=[Opening("window", (1, 0), (2, 0), 0.3, 2, {"sill_depth": 0.3})]
    )
    read, notes = read_json(room_to_json(room))
    assert (read.openings, notes) == (room.openings, [])


def test_a_window_on_a_curve_lies_in_its_wall():
    floor = [(0, 0), (4, 0), (4, 3), (2.7, 3), (2, 3.12), (1.3, 3), (0, 3)]
    site = Site(Room(floor, openings=[Opening("window", (1.3, 3), (2.7, 3), 0.9, 2.1)]))
    (window,) = (box for role, box in site.fixtures if role == "window")
    assert site.frame.point(window.x, window.y) == pytest.approx((2, 3.12), abs=0.005)
