"""Blender's own commands on placed pieces, and floors that change under them."""

import math

import bpy
import numpy as np
import pytest
from flats import STYLES
from helpers import rectangle
from scenes import add_box, add_floor, furnished_floor, layout, placed, room_on, select, world_vertices

from clip_layout_addon.blender.keep.hierarchy import objects_of, stands_on
from clip_layout_addon.blender.keep.ownership import Audit

pytestmark = pytest.mark.usefixtures("empty_file")
ops = bpy.ops.clip_layout


def lamp_and_stand():
    bpy.context.view_layer.update()
    things, furniture = placed("table_lamp") + placed("decor"), placed("nightstand") + placed()
    return next((lamp, stand) for lamp in things for stand in furniture if lamp != stand and stands_on(lamp, stand))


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


@pytest.fixture(scope="module")
def saved_room(addon, tmp_path_factory):
    bpy.ops.wm.read_homefile(use_empty=True)
    furnished_floor()
    bpy.ops.wm.save_as_mainfile(filepath=(path := str(tmp_path_factory.mktemp("whole") / "room.blend")))
    return path


@pytest.fixture
def pendant(empty_file, saved_room):
    """Selected, with an undo step to go back to."""
    bpy.ops.wm.open_mainfile(filepath=saved_room)
    select(lamp := placed("ceiling_lamp")[0])
    bpy.ops.ed.undo_push()
    return lamp


def undo_and_redo():
    for step in (bpy.ops.ed.undo, bpy.ops.ed.redo):
        step()
        bpy.context.view_layer.update()


def test_other_add_ons_can_read_the_update_in_which_a_part_is_deleted(pendant):
    seen, light = [], pendant.children[0].name

    def read(scene, depsgraph):
        seen.extend(obj.name for obj in scene.objects)

    bpy.app.handlers.depsgraph_update_post.append(read)
    bpy.ops.object.delete()
    bpy.app.handlers.depsgraph_update_post.remove(read)
    assert light in seen and light not in bpy.data.objects


def test_undo_back_to_a_deletion_leaves_no_light(pendant):
    bpy.ops.object.delete("EXEC_DEFAULT", True)
    bpy.ops.mesh.primitive_cube_add("EXEC_DEFAULT", True)
    bpy.ops.ed.undo()
    bpy.context.view_layer.update()
    assert all(light.parent for light in lights())


def test_a_light_goes_with_its_lamp_even_if_it_is_the_active_object(pendant):
    bpy.context.view_layer.objects.active = pendant.children[0]
    bpy.ops.object.delete()
    assert all(light.parent for light in lights())


def test_redo_of_a_copy_brings_its_light(pendant):
    bpy.ops.object.duplicate("EXEC_DEFAULT", True)
    undo_and_redo()
    assert [len(lamp.children) for lamp in placed("ceiling_lamp")] == [1, 1]


def test_redo_of_a_join_keeps_the_light(pendant):
    count = len(lights())
    select(bpy.data.objects["Floor"], pendant)
    bpy.ops.object.join("EXEC_DEFAULT", True)
    undo_and_redo()
    assert len(lights()) == count and all(light.matrix_world.translation.z > 0.5 for light in lights())


@pytest.mark.parametrize("how", ["plain", "hidden", "keyframed"])
def test_a_lamp_stays_through_redo_of_deleting_its_stand(pendant, how):
    lamp, stand = lamp_and_stand()
    stand.location.x += 1
    select(stand)
    name, place = lamp.name, lamp.matrix_world.translation[:]
    lamp.hide_set(how == "hidden")
    if how == "keyframed":
        lamp.keyframe_insert("location")
    bpy.ops.ed.undo_push()
    bpy.ops.object.delete("EXEC_DEFAULT", True)
    undo_and_redo()
    bpy.context.scene.frame_set(2)
    assert bpy.data.objects[name].matrix_world.translation[:] == pytest.approx(place, abs=1e-4)


def test_a_light_stays_with_a_lamp_that_is_no_piece_any_more(pendant):
    del pendant["clip_layout_kind"]
    add_box("Anything", (9, 9, 9), (1, 1, 1))
    assert len(pendant.children) == 1


def test_a_light_that_was_given_to_another_object_outlasts_its_lamp(pendant):
    pendant.children[0].parent = mine = add_box("Mine", (9, 9, 9), (1, 1, 1))
    select(pendant)
    bpy.ops.object.delete()
    assert len(mine.children) == 1


def test_separate_makes_no_lights(pendant):
    count = len(lights())
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.separate(type="MATERIAL")
    bpy.ops.object.mode_set(mode="OBJECT")
    assert len(placed("ceiling_lamp")) > 1 and len(lights()) == count


@pytest.mark.parametrize("kept_apart", [False, True])
def test_a_light_goes_along_to_another_collection_unless_it_is_kept_apart(pendant, kept_apart):
    def move_to(name, obj):
        bpy.context.scene.collection.children.link(collection := bpy.data.collections.new(name))
        obj.users_collection[0].objects.unlink(obj)
        collection.objects.link(obj)
        bpy.ops.ed.undo_push()
        bpy.context.view_layer.update()

    if kept_apart:
        move_to("Lights", pendant.children[0])
    move_to("Mine", pendant)
    undo_and_redo()
    (light,) = placed("ceiling_lamp")[0].children
    assert [home.name for home in light.users_collection] == ["Lights" if kept_apart else "Mine"]


def test_a_lamp_that_is_deleted_here_is_whole_in_another_scene(pendant):
    other = bpy.data.scenes.new("Other")
    bpy.ops.object.make_links_scene(scene=other.name)
    bpy.ops.object.delete()
    assert set(other.objects) == {pendant, *pendant.children} and len(other.objects) == 2
    assert pendant.children[0] not in lights()


def test_a_lamp_follows_the_piece_that_it_was_put_on(pendant):
    lamp, _ = lamp_and_stand()
    (wardrobe,) = placed("wardrobe")
    lamp.location = (*wardrobe.location.xy, wardrobe.dimensions.z)
    before = relative(lamp, wardrobe)
    wardrobe.location.x += 1
    np.testing.assert_allclose(relative(lamp, wardrobe), before, atol=1e-5)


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
    desk = placed("desk")[0]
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
    ops.clear(room="Living Room with Kitchen")
    assert layout().items() >= others.items() and placed("bed") and not placed("sofa")
