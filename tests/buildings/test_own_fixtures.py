"""The user's own kitchens, bathrooms and doors."""

import math

import bpy
import numpy as np
import pytest
import shapely
from flats import block, cut_walls, found_rooms, slab
from helpers import rectangle
from scenes import add_box, add_floor, add_own, placed, room_on, select

from clip_layout_addon.blender.read.reading import read_rooms
from clip_layout_addon.buildings.naming import Sight, second_looks
from clip_layout_addon.buildings.things import Thing
from clip_layout_addon.domain.room import Piece
from clip_layout_addon.library.recognition.things import KIND_OF
from clip_layout_addon.process.client import finish

pytestmark = pytest.mark.usefixtures("empty_file")


def kinds(room):
    return sorted(piece.kind for piece in room.objects)


def joined(name, *boxes):
    """Each box by its low and high corner."""
    parts = [
        add_box("Part", [(a + b) / 2 for a, b in zip(*box, strict=True)], [b - a for a, b in zip(*box, strict=True)])
        for box in boxes
    ]
    select(*parts)
    bpy.ops.object.join()
    bpy.context.object.name = name


def test_named_fixtures_get_their_kinds_and_make_it_a_bathroom():
    add_own("WC", "nordic/oak/toilet-cistern", (0.5, 2.17, 0))
    add_own("Sink", "nordic/oak/basin-pedestal", (1.4, 2.27, 0))
    add_own("Bath", "nordic/oak/bathtub-170", (2.63, 1.5, 0), -math.pi / 2)
    add_floor(rectangle(3, 2.5))
    (room,) = found_rooms()
    assert kinds(room) == ["basin", "bathtub", "toilet"] and room.room_type == "bathroom"
    fronts = {piece.kind: round(piece.yaw / (math.pi / 2)) % 4 for piece in room.objects}
    assert fronts == {"toilet": 0, "basin": 0, "bathtub": 3}


def test_a_tall_cabinet_by_a_bed_is_a_wardrobe():
    add_box("Tall Cabinet", (0.4, 3.7, 1), (0.6, 0.6, 2))
    floor = add_floor(rectangle(4, 4))
    assert kinds(room_on(floor)) == ["tall_cabinet"]
    add_own("Bed", "nordic/oak/bed-160", (2.5, 2.9, 0))
    assert kinds(room_on(floor)) == ["bed", "wardrobe"]


def test_a_kitchen_that_is_one_nameless_mesh_shows_its_sink_hob_and_fridge():
    worktop = [(0, 2.4, 0.7, 3), (0.7, 2.4, 1.2, 2.5), (0.7, 2.9, 1.2, 3), (1.2, 2.4, 3, 3)]
    joined(
        "Cube",
        ((0, 2.42, 0), (3, 3, 0.7)),
        *(((left, near, 0.7), (right, far, 0.9)) for left, near, right, far in worktop),
        ((1.9, 2.45, 0.9), (2.5, 2.95, 0.91)),
        ((3, 2.4, 0), (3.6, 3, 2)),
    )
    add_floor(rectangle(4, 3))
    (room,) = found_rooms()
    places = {piece.kind: piece.center[0] for piece in room.objects}
    assert places == pytest.approx({"counter": 1.8, "sink": 0.95, "stove": 2.2, "fridge": 3.3}, abs=0.03)
    assert all(abs(piece.yaw) < 0.01 for piece in room.objects) and room.room_type == "kitchen"


@pytest.mark.parametrize(
    ("name", "depth", "expected"),
    [("Kitchen", 0.6, ["counter", "sink", "stove"]), ("Cube", 0.6, ["counter"]), ("Cube", 0.45, ["other"])],
)
def test_plain_units_have_a_sink_and_hob_only_if_they_are_called_a_kitchen(name, depth, expected):
    add_box(name, (1.5, 3 - depth / 2, 0.45), (3, depth, 0.9))
    assert kinds(room_on(add_floor(rectangle(4, 3)))) == expected


def test_an_open_leaf_tells_both_rooms_which_way_the_door_swings():
    slab(), cut_walls()
    add_box("Cube", (5.62, 2.88, 1.01), (0.04, 0.78, 2.02))
    swings = {
        room.room_type: (door.extra["swing"], round(getattr(door, door.extra["hinge"])[0], 1))
        for room in found_rooms()
        for door in room.openings
        if "swing" in door.extra
    }
    assert swings == {"bedroom": ("in", 5.6), "corridor": ("out", 5.6)}


def test_a_shut_leaf_round_the_corner_is_not_taken_for_an_open_one():
    walls = [((0, 0), (3, 0)), ((0, 0), (0, 3)), ((0, 3), (2.05, 3)), ((3, 0), (3, 2.05))]
    for a, b in walls:
        block("Cube", a, b, (-0.08, math.dist(a, b) + 0.08), (0, 2.6))
    add_box("Cube", (3, 3, 1.3), (0.16, 0.16, 2.6))
    for a, b in (((2.13, 3), (2.92, 3)), ((3, 2.13), (3, 2.92))):
        block("Cube", a, b, (0, 0.79), (2.05, 2.6)), block("Cube", a, b, (0.01, 0.78), (0, 2.04), 0.04)
    add_floor(rectangle(3, 3))
    (room,) = found_rooms()
    assert [(door.kind, door.extra) for door in room.openings] == [("door", {})] * 2


def test_a_room_has_one_washing_machine_so_a_less_likely_one_is_another_fixture():
    def sight(washer, stove):
        return Sight(np.select([KIND_OF == "washing_machine", KIND_OF == "stove"], [washer, stove], -9.0), {}, "")

    washer, twin, cooker = (Thing(np.arange(faces), shapely.box(0, 0, 0.6, 0.6), 0, 0.85) for faces in (90, 90, 50))
    sights = {washer: sight(0, -4), twin: sight(-0.1, -4), cooker: sight(-1, -2)}
    again = second_looks([Piece("washing_machine", (0, 0, 0), (1, 1, 1))] * 3, list(sights), sights)
    assert list(again) == [cooker] and KIND_OF[again[cooker].things.argmax()] == "stove"


def looked_at(size, **odds):
    thing = Thing(np.arange(round(100 * size[0])), shapely.box(0, 0, *size[:2]), 0, size[2])
    return thing, Sight(np.select([kind == KIND_OF for kind in odds], list(odds.values()), -9.0), {}, "")


def test_of_two_toilets_the_one_of_a_toilets_size_stays_one():
    sizes = (1.0, 0.52, 0.8), (0.4, 0.7, 0.78)
    sights = dict([looked_at(sizes[0], toilet=0, basin=-4), looked_at(sizes[1], toilet=-1, basin=-4)])
    again = second_looks([Piece("toilet", (0, 0, 0), size) for size in sizes], list(sights), sights)
    assert list(again) == list(sights)[:1]


@pytest.mark.parametrize(("company", "kind"), [("toilet", "shower"), ("sofa", "coffee_table")])
def test_beside_a_toilet_a_doubtful_thing_is_a_fixture(company, kind):
    sights = dict([looked_at((0.4, 0.7, 0.78), toilet=0), looked_at((0.8, 0.8, 0.2), coffee_table=0, shower=-1)])
    pieces = [Piece(taken_for, (0, 0, 0), (1, 1, 1)) for taken_for in (company, "other")]
    _, tray = (sights | second_looks(pieces, list(sights), sights)).values()
    assert KIND_OF[tray.things.argmax()] == kind


@pytest.mark.usefixtures("clip_weights")
def test_turned_copies_are_looked_at_once_and_each_keeps_its_front():
    first = add_own("X", "nordic/oak/armchair-80", (1.5, 1.5, 0), 0.2)
    for n in range(1, 4):
        bpy.context.scene.collection.objects.link(chair := first.copy())
        chair.location, chair.rotation_euler.z = (1.5 + 2 * (n % 2), 1.5 + 2 * (n // 2), 0), n * math.pi / 2 + 0.2
    add_floor(rectangle(5, 5))
    (found,), _ = finish(read_rooms(bpy.context))
    chairs = sorted(found.room.objects, key=lambda piece: (piece.center[1] > 2.5, piece.center[0]))
    assert [piece.yaw % math.tau for piece in chairs] == pytest.approx(np.arange(4) * math.pi / 2 + 0.2, abs=0.01)
    assert kinds(found.room) == ["armchair"] * 4 and len({piece.clip_look for piece in chairs}) == 1


def test_own_fixtures_are_completed_and_not_doubled():
    add_own("WC", "nordic/oak/toilet-cistern", (0.5, 2.17, 0))
    add_floor(rectangle(3, 2.5), "Bathroom floor")
    add_box("Kitchen", (11.2, 2.7, 0.45), (2.4, 0.6, 0.9))
    add_floor([(10 + x, y) for x, y in rectangle(4, 3)], "Kitchen floor")
    bpy.ops.clip_layout.furnish_flat()
    counts = {kind: len(placed(kind)) for kind in ("toilet", "basin", "sink", "stove", "fridge")}
    assert counts == {"toilet": 0, "basin": 1, "sink": 0, "stove": 0, "fridge": 1}
