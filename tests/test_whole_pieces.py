"""Blender's own commands on placed pieces, and floors that change under them."""

import math

import bpy
import numpy as np
import pytest
from buildings import STYLES
from helpers import rectangle
from scenes import add_box, add_floor, furnished_floor, layout, placed, room_on, select, world_vertices

from clip_layout_addon.blender.keep.hierarchy import objects_of, stands_on
from clip_layout_addon.blender.keep.ownership import Audit

pytestmark = pytest.mark.usefixtures("empty_file")
ops = bpy.ops.clip_layout


def lamp_and_stand():
    bpy.context.view_layer.update()
    return next((lamp, stand) for lamp in placed("table_lamp") for stand in placed() if stands_on(lamp, stand))


def lights():
    return [obj for obj in bpy.context.scene.objects if obj.type == "LIGHT"]


def relative(obj, to):
    bpy.context.view_layer.update()
    return np.array(to.matrix_world.inverted() @ obj.matrix_world)


@pytest.mark.parametrize("reopened", [False, True])
def test_what_stands_on_a_piece_moves_with_it_and_is_still_ours(reopened, tmp_path):
    furnished_floor()
    if reopened:
        bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "room.blend"))
        bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "room.blend"))
    lamp, stand = lamp_and_stand()
    before = relative(lamp, stand)
    for place, turn in (((2, 1, 0), 0.5), ((1, 1, 0), 2)):
        stand.location, stand.rotation_euler.z = place, turn
        np.testing.assert_allclose(relative(lamp, stand), before, atol=1e-5)
    assert (Audit().claim(stand), Audit().claim(lamp)) == ("moved", "")
    ops.clear()
    assert placed() == [stand]


def test_pieces_that_are_moved_together_move_once():
    furnished_floor()
    lamp, stand = lamp_and_stand()
    before = relative(lamp, stand)
    for moved in (placed(), [stand], [lamp, stand]):
        select(*moved)
        bpy.ops.transform.translate(value=(0.5, 0, 0))
        np.testing.assert_allclose(relative(lamp, stand), before, atol=1e-5)


@pytest.mark.parametrize("distance, follows", [(0.02, True), (1.5, False)])
def test_a_lamp_follows_only_while_it_stands_there(distance, follows):
    furnished_floor()
    lamp, stand = lamp_and_stand()
    lamp.location.x += distance
    before = relative(lamp, stand)
    stand.location.y -= 1
    assert np.allclose(relative(lamp, stand), before, atol=1e-5) == follows


def test_moving_a_copy_leaves_the_originals_lamp():
    furnished_floor()
    lamp, stand = lamp_and_stand()
    before = layout([lamp])
    select(stand)
    bpy.ops.object.duplicate()
    bpy.ops.transform.translate(value=(1, 0, 0))
    assert layout([lamp]) == before


def test_a_lamp_stays_where_it_is_when_its_stand_is_deleted():
    furnished_floor()
    lamp, stand = lamp_and_stand()
    stand.location.x += 1
    select(stand)
    before = layout([lamp])
    bpy.ops.object.delete()
    assert layout([lamp]) == before


def test_delete_takes_a_lamps_light_and_undo_brings_it_back():
    furnished_floor()
    count = len(lights())
    select(*placed("ceiling_lamp"))
    bpy.ops.ed.undo_push()
    bpy.ops.object.delete("EXEC_DEFAULT", True)
    assert len(lights()) == count - 1 and all(light.parent for light in lights())
    bpy.ops.ed.undo()
    bpy.context.view_layer.update()
    assert len(lights()) == count and not Audit().claim(placed("ceiling_lamp")[0])
    bpy.ops.ed.redo()
    bpy.context.view_layer.update()
    assert len(lights()) == count - 1


@pytest.mark.parametrize("deed", ["unparent", "join"])
def test_a_light_that_the_user_still_wants_stays(deed):
    floor = furnished_floor()
    (lamp,) = placed("ceiling_lamp")
    select(light := lamp.children[0])
    place = light.matrix_world.translation[:]
    if deed == "join":
        select(floor, lamp)
        bpy.ops.object.join()
    else:
        bpy.ops.object.parent_clear(type="CLEAR_KEEP_TRANSFORM")
        select(lamp)
        bpy.ops.object.delete()
    bpy.context.view_layer.update()
    assert (
        not placed("ceiling_lamp") and light in lights() and light.matrix_world.translation[:] == pytest.approx(place)
    )


@pytest.mark.parametrize("everything", [False, True])
def test_a_copy_has_one_light(everything):
    furnished_floor()
    select(*(bpy.context.scene.objects if everything else placed("ceiling_lamp")))
    bpy.ops.object.duplicate()
    first, second = (objects_of(lamp) for lamp in placed("ceiling_lamp"))
    assert len(first) == len(second) == 2 and first[1].data != second[1].data
    np.testing.assert_allclose(relative(first[1], first[0]), relative(second[1], second[0]), atol=1e-5)


def test_a_light_that_the_user_has_deleted_does_not_come_back():
    furnished_floor()
    (lamp,) = placed("ceiling_lamp")
    select(lamp)
    bpy.ops.object.duplicate()
    select(lamp.children[0])
    bpy.ops.object.delete()
    add_box("Anything", (9, 9, 9), (1, 1, 1))
    assert not lamp.children


@pytest.mark.parametrize("edited", [False, True])
def test_pieces_are_read_the_same_after_apply_transforms(edited):
    floor = add_floor(rectangle(4.4, 3.8))
    floor.location, floor.rotation_euler.z = (40, -20, 3), 0.4
    ops.furnish_room(room_type="bedroom")
    before, (lamp, _) = {piece.id: piece for piece in room_on(floor).objects}, lamp_and_stand()
    lamp_was = world_vertices(lamp)
    for root in sorted(placed(), key=lambda root: root.location.z):
        root.data = root.data.copy()
        select(root)
        bpy.ops.object.transform_apply()
    if edited:
        mesh = (bed := placed("bed")[0]).data
        mesh.vertices[int(bed["clip_layout_landmarks"][0])].co = mesh.vertices[200].co
    np.testing.assert_allclose(world_vertices(lamp), lamp_was, atol=1e-4)
    after = {piece.id: piece for piece in room_on(floor).objects}
    assert after.keys() == before.keys()
    for name, piece in before.items():
        assert (*after[name].center, *after[name].size) == pytest.approx((*piece.center, *piece.size), abs=0.01), name
        assert math.remainder(after[name].yaw - piece.yaw, math.tau) == pytest.approx(0, abs=0.01), name
    select(floor)
    ops.furnish_room()
    assert len(placed("bed")) == 1


def move(floor):
    floor.location.x += 30


def shrink(floor):
    for vertex in floor.data.vertices:
        vertex.co.x = max(vertex.co.x, 5)


def reshape(floor):
    for vertex in floor.data.vertices:
        vertex.co.y += 20


def delete(floor):
    select(floor)
    bpy.ops.object.delete()


def remove(floor):
    bpy.data.objects.remove(floor)


@pytest.mark.parametrize("change", [move, shrink, reshape])
@pytest.mark.parametrize("button", ["furnish_room", "shuffle", "furnish_flat", "clear"])
def test_pieces_that_their_floor_has_left_behind_are_replaced(change, button):
    floor = furnished_floor("living_room", 9, 4)
    first = {root["clip_layout_identity"] for root in placed()}
    change(floor)
    select(placed("sofa")[0] if button == "shuffle" else floor)
    getattr(ops, button)()
    assert not first & {root["clip_layout_identity"] for root in placed()}
    assert len(placed("sofa")) > 0 if button != "clear" else not bpy.data.collections


@pytest.mark.parametrize("change", [move, shrink, delete, remove])
@pytest.mark.parametrize("everywhere", [False, True])
def test_clear_finds_strays_and_leaves_what_is_the_users(change, everywhere):
    floor = furnished_floor("library", 9, 4)
    (desk,) = placed("desk")
    add_box("Mug", (*desk.location.xy, desk.dimensions.z + 0.05), (0.1, 0.1, 0.1))
    (lamp := placed("ceiling_lamp")[0])["mine"] = True
    change(floor)
    select(*placed("chair")[:1])
    ops.clear(everywhere=everywhere)
    assert set(placed()) == {desk, lamp}


def test_the_other_rooms_of_a_slab_are_no_strays():
    STYLES["blocks"]()
    ops.furnish_flat()
    others = layout(bpy.data.collections["Bedroom Furniture"].objects[:1])
    ops.clear(room="Living and Dining")
    assert layout().items() >= others.items() and placed("bed") and not placed("sofa")
