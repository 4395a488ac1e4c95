"""Which type Furnish Room gives a room, and what rooms are called."""

import bpy
import pytest
from helpers import rectangle
from scenes import add_floor, add_own, placed, select

pytestmark = pytest.mark.usefixtures("empty_file")
ops = bpy.ops.clip_layout


def floors(*names):
    return [add_floor([(10 * n + x, y) for x, y in rectangle(4.5, 4)], name) for n, name in enumerate(names)]


def listed():
    return {entry.floor.name: (entry.name, entry.room_type) for entry in bpy.context.scene.clip_layout.rooms}


def test_a_room_keeps_its_type_by_its_name_its_floor_or_a_piece():
    floors("Bedroom floor", "Guest floor", "Living room floor")
    ops.furnish_room()
    assert placed("sofa") and not placed("bed")
    ops.find_rooms()
    before = listed()
    ops.furnish_room(room="Living Room")
    select(*placed("sofa")[:1])
    ops.furnish_room()
    assert placed("sofa") and not placed("bed") and listed() == before


def test_a_piece_from_another_room_does_not_bring_its_type():
    bedroom, lounge = floors("Bedroom floor", "Living room floor")
    select(bedroom)
    ops.furnish_room(fullness=0)
    placed("ceiling_lamp")[0].location.x += 10
    select(lounge)
    ops.furnish_room(fullness=0)
    assert listed()["Living room floor"] == ("Living Room", "living_room")


def test_the_users_sofa_makes_it_a_living_room(clip_weights):
    add_own("Sofa", "classic/oak/sofa-190", (2.2, 3.5, 0))
    floors("Floor")
    ops.furnish_room()
    assert not placed("bed") and listed() == {"Floor": ("Living Room", "living_room")}


def test_a_choice_in_the_panel_is_for_the_next_room_and_for_those_without_a_type():
    settings, (bedroom, bare, another) = bpy.context.scene.clip_layout, floors("Bedroom floor", "A", "B")
    assert settings.furnish_as == "AUTO"
    settings.furnish_as = "library"
    for floor in (bare, bedroom, another):
        select(floor)
        ops.furnish_room()
        assert settings.furnish_as == "AUTO"
    assert [room_type for _, room_type in listed().values()] == ["library", "bedroom", "library"]
    settings.room_type = "dining_room"
    ops.furnish_room(room="Bedroom")
    assert listed()["Bedroom floor"] == ("Dining Room", "dining_room") and not placed("bed")


def test_a_kitchen_is_not_made_a_bedroom_unasked():
    floors("Kitchen floor")
    ops.furnish_room()
    assert placed("sink") and not placed("bed")
    ops.furnish_room(room_type="bedroom")
    assert placed("bed") and not placed("sink")


def test_a_room_of_another_type_is_not_made_a_bedroom_unasked():
    floors("Floor")
    ops.find_rooms()
    bpy.context.scene.clip_layout.rooms[0].room_type = "other"
    with pytest.raises(RuntimeError, match="The type of this room is Other"):
        ops.furnish_room()
    ops.furnish_room(room_type="bedroom")
    assert placed("bed")


def test_rooms_keep_their_names_when_another_changes():
    floors("Bedroom a floor", "Bedroom b floor", "Bedroom c floor", "Study floor")
    ops.find_rooms()
    rooms = bpy.context.scene.clip_layout.rooms
    rooms["Bedroom 3"].name = "Nursery"
    rooms["Bedroom 1"].room_type = "library"
    rooms["Nursery"].room_type = "living_room"
    ops.find_rooms()
    assert set(rooms.keys()) == {"Library or Study 2", "Bedroom 2", "Nursery", "Library or Study"}
