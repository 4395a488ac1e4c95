import json
import math
from collections import Counter

import bpy
import numpy as np
import pytest
import shapely
from flats import STYLES, found_rooms, plan
from helpers import faults_in, rectangle
from scenes import (
    add_box,
    add_floor,
    add_own,
    data_blocks,
    furnished_floor,
    intersections,
    layout,
    placed,
    room_on,
    select,
    world_vertices,
)  # fmt: skip

from clip_layout_addon.blender.ui.pictures import matches, variations
from clip_layout_addon.domain.colours import colour_named, to_lab
from clip_layout_addon.domain.kinds import ACCESSORIES

pytestmark = pytest.mark.usefixtures("empty_file")
ops = bpy.ops.clip_layout


def assets():
    return Counter(obj["clip_layout_asset"] for obj in placed())


def styles():
    return Counter(
        o["clip_layout_asset"].rpartition("/")[0] for o in placed() if o["clip_layout_kind"] not in ACCESSORIES
    )


def nothing_floats(floor):
    return "floats" not in dict(faults_in(room_on(floor))).values()


def test_furnishing_twice_doubles_nothing():
    furnished_floor()
    first, blocks = layout(), {name: len(names) for name, names in data_blocks().items()}
    ops.furnish_room(room_type="bedroom")
    assert layout() == first and {name: len(names) for name, names in data_blocks().items()} == blocks
    ops.furnish_room(room_type="library", seed=5)
    assert not placed("bed") and bpy.data.collections.keys() == ["Library or Study Furniture"]
    select(*placed())
    ops.lock()
    before = Counter(obj["clip_layout_kind"] for obj in placed())
    ops.furnish_room(room_type="library", seed=6)
    assert all(len(placed(kind)) == before[kind] for kind in ("desk", "rug", "ceiling_lamp") if before[kind])


def edit(obj):
    obj.data.vertices[0].co.z += 0.01


def recolour(obj):
    obj.material_slots[0].link = "OBJECT"
    obj.material_slots[0].material = bpy.data.materials.new("Mine")


def duplicate(obj):
    bpy.context.scene.collection.objects.link(copy := obj.copy())
    copy.location.x += 20


CLAIMS = {
    "lock": lambda obj: (select(obj), ops.lock()),
    "move": lambda obj: setattr(obj.location, "z", 0.005),
    "edit": edit,
    "modifier": lambda obj: obj.modifiers.new("Bevel", "BEVEL"),
    "material": recolour,
    "duplicate": duplicate,
    "parent": lambda obj: setattr(add_box("Tag", (0, 0, 9), (0.1, 0.1, 0.1)), "parent", obj),
    "hide": lambda obj: obj.hide_set(True),
}


@pytest.mark.parametrize("claim", CLAIMS)
def test_a_piece_that_the_user_has_made_their_own_stays(claim, tmp_path):
    furnished_floor()
    CLAIMS[claim](bpy.data.objects["Bed"])
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "room.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "room.blend"))
    beds = layout(placed("bed"))
    select(bpy.data.objects["Floor"])
    for action in (ops.restyle, ops.rearrange, ops.shuffle, ops.furnish_flat, ops.clear):
        before = layout()
        action()
        assert layout(placed("bed")) == beds and layout() != before
    assert layout() == beds


def test_what_carries_a_piece_of_the_users_stays_too_and_unlock_hands_it_back():
    floor = furnished_floor()
    select(lamp := placed("table_lamp")[0])
    ops.lock()
    ops.clear()
    assert len(placed()) == 2 and nothing_floats(floor)
    select(lamp)
    ops.lock(lock=False)
    ops.clear()
    assert not placed() and not bpy.data.collections and not bpy.data.materials and len(bpy.data.meshes) == 1


def test_moving_the_floor_with_its_furniture_moves_no_piece():
    floor = furnished_floor()
    for obj in (floor, *placed()):
        obj.location.x += 7
    ops.clear()
    assert not placed()


@pytest.mark.parametrize("room_type", ["bedroom", "living_dining"])
def test_rearrange_keeps_the_pieces_and_restyle_the_places(room_type):
    floor = furnished_floor(room_type, 6, 4.6)
    before, pieces = layout(), assets()
    ops.rearrange()
    assert assets() == pieces and sum(layout()[name] != before[name] for name in before) > len(before) / 2
    assert nothing_floats(floor)

    before, (style, _) = {piece.id: piece for piece in room_on(floor).objects}, styles().most_common(1)[0]
    ops.restyle()
    after = {piece.id: piece for piece in room_on(floor).objects}
    assert after.keys() == before.keys() and style not in styles() and nothing_floats(floor)
    assert all(math.dist(after[name].center[:2], piece.center[:2]) < 0.15 for name, piece in before.items())


@pytest.mark.usefixtures("clip_weights")
def test_restyle_follows_a_prompt():
    furnished_floor()
    ops.restyle(prompt="art deco, a royal blue bed")
    (bed,) = placed("bed")
    assert "/deco/" in bed["clip_layout_asset"] and colour_named("royal blue") in bed["clip_layout_finishes"]


def test_one_piece_is_added_of_any_kind_a_chosen_one_or_at_the_cursor():
    add_floor(rectangle(5, 4.5))
    ops.add_piece()
    assert [obj.name for obj in placed()] == ["Bed"]
    ops.add_piece(kind="nightstand")
    assert len(placed("nightstand")) == 1 and len(placed()) == 2 and len(bpy.data.collections) == 1
    ops.clear()
    for kind, at, within in (("plant", (2, 2), 0.25), ("wardrobe", (4.6, 2), 0.3), ("ANY", (0.5, 3), 1.2)):
        before, bpy.context.scene.cursor.location = set(placed()), (*at, 0)
        ops.add_piece(kind=kind, at_cursor=True)
        (new,) = set(placed()) - before
        assert math.dist(new.location.xy, at) < within
    bpy.context.scene.cursor.location = (9, 9, 0)
    with pytest.raises(RuntimeError, match="No room is there"):
        ops.add_piece(at_cursor=True)


def test_each_action_is_one_undo_step():
    add_floor(rectangle(5, 4))
    bpy.ops.ed.undo_push()
    states = []
    for action in (
        ops.furnish_room,
        ops.shuffle,
        ops.rearrange,
        ops.restyle,
        ops.add_piece,
        ops.furnish_flat,
        ops.clear,
    ):
        states.append(layout())
        action("EXEC_DEFAULT", True)
    for state in reversed(states):
        bpy.ops.ed.undo()
        assert layout() == state


def test_a_flat_is_furnished_in_one_style_by_the_types_that_the_user_set(tmp_path):
    STYLES["joined blocks"]()
    ops.find_rooms()
    for name, room_type in (("Living Room with Kitchen", "library"), ("Corridor", "other"), ("Bathroom", "other")):
        bpy.context.scene.clip_layout.rooms[name].room_type = room_type
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "flat.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "flat.blend"))
    bpy.data.objects["X"].location.x += 3
    ops.furnish_flat()
    assert sorted(bpy.data.collections.keys()) == ["Bedroom Furniture", "Library or Study Furniture"]
    assert placed("desk") and not intersections()
    (style, count), *_ = styles().most_common()
    assert count >= 0.8 * styles().total()
    study = layout(bpy.data.collections["Library or Study Furniture"].all_objects[:1])
    ops.shuffle(room="bedroom")
    assert layout().items() >= study.items() and styles()[style] >= 0.8 * styles().total()
    ops.clear(everywhere=True)
    assert not placed()


def test_the_cursor_chooses_among_the_rooms_on_a_slab():
    STYLES["blocks"]()
    select(bpy.data.objects["Cube"])
    bpy.context.scene.cursor.location = (7, 4, 0)
    ops.furnish_room(room_type="bedroom")
    assert all(plan(found_rooms()[1]).contains(shapely.Point(obj.location.xy)) for obj in placed())


def test_areas_stay_clear_and_the_walkway_is_as_wide_as_it_is_set():
    select(add_box("Path", (2.5, 2, 0), (5, 0.8, 0.01)))
    ops.mark(role="KEEP_CLEAR")
    bpy.context.scene.clip_layout.walkway = 0.8
    floor = furnished_floor("living_room", 5, 6)
    room = room_on(floor)
    assert room.walkway == 0.8 and not faults_in(room)
    path = shapely.box(0, 1.6, 5, 2.4)
    assert not any(path.intersects(shapely.Polygon(p.outline or p.corners())) for p in room.objects if p.bottom < 1.9)


@pytest.mark.usefixtures("clip_weights")
@pytest.mark.parametrize("palette", ["royal", "forest"])
def test_the_users_furniture_is_recognised_and_sets_the_style(palette):
    bed = add_own("Thing", f"classic/{palette}/bed-160", (2.2, 2.93, 0))
    before = world_vertices(bed)
    furnished_floor(width=4.4, depth=4)
    assert not placed("bed") and placed("nightstand") and not intersections()
    (scheme,) = (json.loads(c["clip_layout_scheme"]) for c in bpy.data.collections if "clip_layout_scheme" in c)
    _, a, b = to_lab(scheme["finishes"]["textile"]["colour"])
    assert b < -15 if palette == "royal" else a < -5
    np.testing.assert_array_equal(world_vertices(bed), before)


@pytest.mark.usefixtures("clip_weights")
def test_the_users_object_is_replaced_and_kept_and_what_stood_on_it_comes_along():
    add_floor(rectangle(4, 4))
    own, clock = (
        add_own("Sideboard", "nordic/oak/sideboard-120", (2, 3.77, 0)),
        add_box("A", (2, 3.8, 0.85), (0.1,) * 3),
    )
    select(own)
    ops.replace_with_prompt(prompt="a black tv stand")
    (stand,) = placed("tv_stand")
    assert own.hide_viewport and own.hide_render and own.name in bpy.context.scene.objects
    assert world_vertices(clock)[:, 2].min() == pytest.approx(world_vertices(stand)[:, 2].max(), abs=0.01)
    ops.clear()
    assert placed() == [stand]

    select(stand)
    before = world_vertices(clock)
    with pytest.raises(RuntimeError, match="carries A"):
        ops.replace_with_prompt(prompt="a floor lamp")
    assert placed() == [stand] and (world_vertices(clock) == before).all()


@pytest.mark.usefixtures("clip_weights")
def test_chairs_are_replaced_as_a_set_and_another_match_is_one_click():
    furnished_floor("dining_room")
    first, locked, *others = placed("chair")
    select(locked)
    ops.lock()
    kept = layout([locked])
    select(first)
    ops.replace_with_prompt(prompt="a brutalist chair")
    for wanted in (matches.items[0]["asset"], matches.items[1]["asset"]):
        if wanted != matches.items[0]["asset"]:
            ops.replace_with_prompt(asset=wanted)
        assert (
            assets()[wanted] == 1 + len(others) + (wanted == locked["clip_layout_asset"]) and layout([locked]) == kept
        )
    assert len({item["asset"] for item in matches.items}) == 6


@pytest.mark.usefixtures("clip_weights")
def test_an_edited_piece_is_kept_hidden_when_it_is_replaced():
    furnished_floor()
    edit(old := bpy.data.objects["Bed"])
    select(old)
    ops.replace_with_prompt(prompt="a brutalist bed")
    assert old.hide_render and [not bed.hide_render for bed in placed("bed")].count(True) == 1


def test_a_variation_is_kept_as_it_was_shown():
    furnished_floor()
    before = layout()
    ops.variations(count=2)
    assert layout() == before and [item["brief"].seed for item in variations.items] == [1, 2]
    ops.keep_variation(index=1)
    kept = layout()
    ops.clear()
    select(bpy.data.objects["Floor"])
    ops.furnish_room(seed=2)
    assert layout() == kept != before
