"""Kitchens, bathrooms and their fixtures, as people write them in a room file."""

import pytest
from helpers import rectangle

from clip_layout_addon.domain.room_types.numbers import TYPE_NUMBERS
from clip_layout_addon.domain.schema import read_room


def read(room_type, kind="other"):
    piece = {"kind": kind, "center": [1, 1, 0.45], "size": [0.6, 0.6, 0.9]}
    return read_room({"room_type": room_type, "floor": rectangle(4, 3), "objects": [piece]})


@pytest.mark.parametrize(
    ("kind", "names"),
    [
        ("fridge", "Refrigerator, fridge-freezer, integrated fridge"),
        ("stove", "cooker, gas hob, Oven"),
        ("counter", "worktop, base_cabinet, KitchenIsland"),
        ("wall_cabinet", "upper cabinet, kitchen wall cabinet"),
        ("toilet", "WC, wall-hung toilet"),
        ("basin", "washbasin, bathroom sink, vanity unit"),
        ("washing_machine", "washer, Washing Machine"),
    ],
)
def test_fixtures_are_read_without_a_note(kind, names):
    for name in names.split(", "):
        room, notes = read("hall", name)
        assert (room.objects[0].kind, notes) == (kind, []), name


@pytest.mark.parametrize(
    ("room_type", "names"),
    [
        ("living_kitchen", "Kitchen/Living room, open plan kitchen, Wohnküche"),
        ("kitchen", "kitchenette, family kitchen"),
        ("kids_room", "Kid's Bedroom, nursery, Kinderzimmer"),
        ("bathroom", "kids bathroom, en-suite"),
        ("workplace", "open plan office"),
        ("library", "office"),
    ],
)
def test_room_types(room_type, names):
    assert {read(name)[0].room_type for name in names.split(", ")} == {room_type}


def test_a_sink_in_a_bathroom_is_a_basin():
    room, notes = read("bathroom", "sink")
    assert (room.objects[0].kind, notes) == ("basin", ["objects[0] (sink) is read as a basin, going by the room"])
    assert read("kitchen", "sink")[0].objects[0].kind == "sink"


def test_the_numbers_in_blend_files_stay():
    assert TYPE_NUMBERS == {
        "bedroom": 0, "living_room": 1, "dining_room": 2, "living_dining": 3, "library": 4,
        "living_kitchen": 5, "kids_room": 6, "workplace": 7,
        "kitchen": 100, "bathroom": 101, "corridor": 102, "hall": 103, "other": 104,
    }  # fmt: skip
