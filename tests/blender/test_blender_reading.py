import math

import bpy
import pytest
import shapely
from helpers import L_SHAPE, rectangle
from scenes import add_box, add_floor, data_blocks, room_on, select

pytestmark = pytest.mark.usefixtures("empty_file")


def area(room):
    return shapely.Polygon(room.floor, room.holes).area


def test_modifiers_and_transforms_count():
    floor = add_floor(rectangle(2, 3))
    floor.modifiers.new("Twice", "ARRAY")
    floor.modifiers.new("Dense", "SUBSURF").subdivision_type = "SIMPLE"
    floor.scale, floor.location.z = (-1.5, 1, 1), 3
    room = room_on(floor)
    assert (area(room), len(room.floor), room.to_world[2][3]) == pytest.approx((18, 4, 3))


def test_a_slab_is_read_on_top_and_a_cube_from_inside():
    slab = room_on(add_box("Slab", (0, 0, -0.15), (4, 5, 0.3)))
    cube = room_on(add_box("Cube", (20, 0, 1.5), (4, 5, 3)))
    assert (area(slab), slab.to_world[2][3], slab.ceiling_height) == pytest.approx((20, 0, 2.6), abs=1e-4)
    assert (area(cube), cube.to_world[2][3], cube.ceiling_height) == pytest.approx((20, 0, 3), abs=0.01)


def test_the_scene_unit_is_honoured():
    bpy.context.scene.unit_settings.scale_length = 0.01
    room = room_on(add_floor(rectangle(400, 300)))
    assert (area(room), room.to_world[0][0]) == pytest.approx((12, 100), rel=1e-4)


def test_doors_and_windows_are_found_by_name():
    group = bpy.data.objects.new("Door_Group", None)
    bpy.context.scene.collection.objects.link(group)
    add_box("Leaf", (1, -0.1, 1), (0.8, 0.05, 2)).parent = group
    add_box("IfcWindow/north", (1.4, 4.1, 1.6), (1.2, 0.2, 1.2)).hide_set(True)
    add_box("Door upstairs", (3, -0.1, 4), (0.8, 0.05, 2))
    add_box("Outdoor bin", (-0.3, 2, 0.7), (0.5, 0.5, 1.4))
    door, window = sorted(room_on(add_floor(L_SHAPE)).openings, key=lambda opening: opening.kind)
    assert (door.kind, sorted([door.a, door.b]), door.top) == ("door", [(0.6, 0), (1.4, 0)], 2)
    assert (window.kind, math.dist(window.a, window.b), window.bottom) == ("window", pytest.approx(1.2), 1)


def test_walls_on_the_floor_bound_it_and_a_ceiling_sets_the_height():
    add_box("Wall", (0.1, 2, 1.4), (0.2, 4, 2.8))
    add_box("Lid", (2.5, 2, 2.5), (5, 4, 0.2))
    add_box("Ground", (0, 0, -0.2), (50, 50, 0.1))
    room = room_on(add_floor(rectangle(5, 4)))
    assert (area(room), room.ceiling_height, room.objects) == (pytest.approx(19.2, abs=0.02), 2.4, [])


def test_the_users_objects_are_obstacles():
    add_box("Piano", (2, 2, 0.6), (1.4, 0.6, 1.2)).rotation_euler.z = 0.5
    add_box("Next door", (7, 2, 0.6), (1, 1, 1))
    (piano,) = room_on(add_floor(rectangle(5, 4))).objects
    assert piano.id == "Piano" and sorted(piano.size) == pytest.approx([0.6, 1.2, 1.4], abs=0.01)


def test_furniture_named_after_a_wall_or_window_is_still_an_obstacle():
    add_box("Window seat", (2, 0.25, 0.3), (1.4, 0.5, 0.6))
    add_box("Wall shelf", (2, 3.85, 1.4), (1, 0.3, 0.05))
    room = room_on(add_floor(rectangle(5, 4)))
    assert area(room) == 20 and sorted(piece.id for piece in room.objects) == ["Wall shelf", "Window seat"]


def upright_floor():
    add_floor(rectangle(4, 4)).rotation_euler.x = math.pi / 2


@pytest.mark.parametrize(
    ("arrange", "message"),
    [
        (lambda: (add_floor(rectangle(4, 4)), select()), "No floor is selected"),
        (lambda: add_floor([(0, 0), (4, 4), (4, 0), (0, 5)]), "crosses itself"),
        (lambda: add_floor([(0, 0), (2, 0), (4, 0)]), "no level faces with any area"),
        (upright_floor, "no level faces"),
        (lambda: add_floor(rectangle(1.2, 1.2)), "too small for a bedroom"),
        (lambda: add_floor(rectangle(100, 80)), "100 m across"),
    ],
)
def test_a_bad_floor_gets_a_message_and_changes_nothing(arrange, message):
    arrange()
    before = data_blocks()
    with pytest.raises(RuntimeError, match=message):
        bpy.ops.clip_layout.furnish_room(room_type="bedroom")
    assert data_blocks() == before
