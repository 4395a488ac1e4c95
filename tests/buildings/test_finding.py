import math

import bpy
import numpy as np
import pytest
import shapely
from flats import (
    HEIGHT,
    OPENINGS,
    ROOMS,
    STYLES,
    THICK,
    add_mesh,
    cut_walls,
    found_rooms,
    join,
    level,
    likeness,
    opening_counts,
    plan,
    slab,
    stair,
    transform,
)  # fmt: skip
from helpers import read_lines, rectangle
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from mathutils import Matrix
from scenes import add_box, add_floor, intersections, placed, room_on, select, world_vertices

from clip_layout_addon.app.cli import main

pytestmark = pytest.mark.usefixtures("empty_file")


def by_name(rooms, inset=THICK / 2):
    true = {name: shapely.box(*box).buffer(-inset, join_style="mitre") for name, box in ROOMS.items()}
    best = {name: max(rooms, key=lambda room: likeness(plan(room), box)) for name, box in true.items()}
    assert len(rooms) == len(true) and all(likeness(plan(best[name]), true[name]) > 0.97 for name in true)
    return best


@pytest.mark.parametrize("style", STYLES)
def test_the_rooms_doors_and_windows_of_a_flat_are_found_without_names(style):
    STYLES[style]()
    rooms = by_name(found_rooms(), inset=0 if style == "planes" else THICK / 2)
    assert {name: opening_counts(room) for name, room in rooms.items()} == OPENINGS
    assert [room.room_type for room in rooms.values()] == ["living_kitchen", "bedroom", "corridor", "bathroom"]
    assert {round(room.ceiling_height, 2) for room in rooms.values()} == {HEIGHT}
    own = [piece for room in rooms.values() for piece in room.objects]
    assert len(own) == (2 if "joined" in style else 0)


@given(
    style=st.sampled_from(["joined", "blocks", "no lintels", "planes"]),
    turn=st.floats(0, math.tau),
    shift=st.tuples(*[st.floats(-300, 300)] * 3),
    unit=st.sampled_from([1, 0.01, 0.001, 0.0254]),
    stated=st.booleans(),
)
@settings(max_examples=12, suppress_health_check=[HealthCheck.function_scoped_fixture])
def test_moving_turning_or_rescaling_a_scene_gives_the_same_rooms(style, turn, shift, unit, stated):
    bpy.ops.wm.read_homefile(use_empty=True)
    STYLES[style]()
    before = found_rooms()
    motion = Matrix.Translation(shift) @ Matrix.Rotation(turn, 4, "Z")
    transform(Matrix.Scale(1 / unit, 4) @ motion)
    bpy.context.scene.unit_settings.scale_length = unit if stated else 1
    after = found_rooms()

    def moved(points):
        return np.array(points) @ np.array(motion)[:2, :2].T + shift[:2]

    def middles(room):
        return [np.mean([o.a, o.b], axis=0) for o in room.openings] + [piece.center[:2] for piece in room.objects]

    assert [room.room_type for room in after] == [room.room_type for room in before]
    for old, new in zip(before, after, strict=True):
        assert likeness(shapely.Polygon(moved(old.floor)), plan(new)) > 0.995
        assert shapely.multipoints(moved(middles(old))).hausdorff_distance(shapely.multipoints(middles(new))) < 0.01
        assert opening_counts(new) == opening_counts(old)
        assert new.ceiling_height == pytest.approx(old.ceiling_height, abs=0.002)
        assert (new.to_world[0][0] * unit, new.to_world[2][3] * unit) == pytest.approx((1, shift[2]), abs=0.002)


def test_two_storeys_with_a_stair_and_a_column():
    slab(), cut_walls(), cut_walls(base=2.8), slab(5.6), stair(0.1, 1.5, 2.8)
    slab(2.8).modifiers.new("Well", "BOOLEAN").object = well = add_box("Cube", (0.5, 3.25, 2.7), (1, 3.5, 1))
    well.hide_set(True)
    add_box("Cube", (3, 3, 1.3), (0.3, 0.3, 2.6))
    join()
    rooms = found_rooms()
    assert sorted(round(room.to_world[2][3], 2) for room in rooms) == [0] * 4 + [2.8] * 4
    below, above = rooms[0], rooms[4]
    assert len(below.holes) == 1 and [piece.extra["label"] for piece in below.objects] == ["stair"]
    assert not plan(above).contains(shapely.Point(0.5, 3))
    for room, landing in ((below, (0.5, 1.1)), (above, (0.5, 5.4))):
        assert any(shapely.Polygon(area).contains(shapely.Point(landing)) for area in room.keep_clear)
    bpy.ops.clip_layout.furnish_flat()
    assert len(placed("bed")) > 1 and not intersections()


def test_nothing_is_put_through_a_sloped_ceiling():
    add_mesh("Plane", [level(0, 0, 6, 4.5)])
    add_mesh("Plane", [[(0, y, 0), (6, y, 0), (6, y, 0.9), (3, y, 3), (0, y, 0.9)] for y in (0, 4.5)])
    add_mesh("Plane", [[(x, 0, 0), (x, 4.5, 0), (x, 4.5, 0.9), (x, 0, 0.9)] for x in (0, 6)])
    add_mesh("Plane", [[(x, 0, 0.9), (x, 4.5, 0.9), (3, 4.5, 3), (3, 0, 3)] for x in (0, 6)])
    (room,) = found_rooms()
    assert not room.openings and min(zone.height for zone in room.ceiling_zones) == pytest.approx(0.8, abs=0.11)
    select(bpy.data.objects["Plane"])
    bpy.ops.clip_layout.furnish_room(room_type="bedroom")
    assert placed("bed") and not intersections()


def test_a_cube_with_a_boolean_door_is_seen_from_inside():
    cube = add_box("Cube", (0, 0, 1.4), (5, 4, 2.8))
    cube.modifiers.new("Hollow", "SOLIDIFY").thickness = -0.2
    cube.modifiers.new("Door", "BOOLEAN").object = cutter = add_box("Cube", (0, 2, 1.0), (0.9, 1, 2))
    cutter.display_type = "WIRE"
    (room,) = found_rooms()
    assert plan(room).area == pytest.approx(20, abs=0.1) and opening_counts(room) == (1, 0) and not room.objects
    assert plan(room_on(cube)).area == plan(room).area


@pytest.mark.parametrize("size", [(2, 2, 2), (0.35, 1, 2.3), (3.2, 3.2, 2.4)])
def test_a_tall_box_on_a_floor_is_no_room_to_furnish(size):
    add_box("Cube", (2, 2, size[2] / 2), size)
    add_floor(rectangle(8, 6))
    bpy.ops.clip_layout.furnish_room(room_type="bedroom")
    box = shapely.box(*np.subtract(2, np.divide(size[:2], 2)), *np.add(2, np.divide(size[:2], 2)))
    assert not any(box.contains(shapely.Point(obj.location.xy)) for obj in placed() if obj.location.z < size[2])
    assert placed("bed") and not intersections()


def test_misleading_names_fog_and_a_camera_path_change_nothing():
    STYLES["blocks"]()
    bpy.context.scene.collection.objects.link(root := bpy.data.objects.new("Downstairs", None))
    for n, obj in enumerate(obj for obj in bpy.data.objects[1:] if obj.type == "MESH"):
        obj.name, obj.parent = ("Wall_Door", "Shower wall", "Cube")[n % 3], root
    fog = add_box("Fog", (2, 2, 1), (2, 2, 2))
    fog.data.materials.append(material := bpy.data.materials.new("Fog"))
    material.use_nodes = True
    tree = material.node_tree
    tree.links.clear()
    tree.links.new(tree.nodes.new("ShaderNodeVolumeScatter").outputs[0], tree.get_output_node("ALL").inputs["Volume"])
    bpy.ops.curve.primitive_bezier_circle_add(radius=9, location=(5, 3, 1.6))
    assert not any(room.objects for room in by_name(found_rooms()).values())


def test_a_closed_curve_is_a_floor():
    bpy.ops.curve.primitive_bezier_circle_add(radius=2.5, location=(3, 0, 1))
    for room in (*found_rooms(), room_on(bpy.context.object)):
        assert (plan(room).area, room.to_world[2][3]) == pytest.approx((math.pi * 2.5**2, 1), rel=0.01)


def test_floors_drawn_apart_split_an_open_plan_but_tiles_and_rugs_do_not():
    STYLES["boolean"]()
    add_box("Cube", (2.6, 3, 0.005), (3, 2.5, 0.01))
    for x, y in ((5.2, 2.4), (7.1, 2.4), (5.2, 4.2), (7.1, 4.2)):
        add_mesh("Plane", [level(x, y, x + 1.9, y + 1.8, 0.002)])
    assert [piece.kind for piece in by_name(found_rooms())["living"].objects] == ["rug"]
    add_mesh("Kitchen floor", [level(0, 0, 5.2, 2.2, 0.002)])
    add_mesh("Plane", [level(0, 2.2, 5.2, 6, 0.002)])
    living, _, kitchen, *_ = found_rooms()
    assert (living.room_type, kitchen.room_type) == ("living_room", "kitchen")
    assert sum("open" in opening.extra for opening in living.openings) == 1


@pytest.mark.parametrize(
    "mark",
    [
        lambda obj, kind: obj.data.__setitem__(f"archipack_{kind}", [1]),
        lambda obj, kind: obj.__setitem__({"door": "IS_ENTRY_DOOR_BP", "window": "IS_WINDOW_BP"}[kind], True),
        lambda obj, kind: (select(obj), bpy.ops.clip_layout.mark(role=kind.upper())),
    ],
)
def test_other_add_ons_and_the_user_can_say_what_is_a_door(mark):
    floor = add_floor(rectangle(4, 4))
    mark(add_box("A", (1, 0, 1), (0.9, 0.1, 2)), "door")
    mark(add_box("B", (2, 4, 1.5), (1.2, 0.1, 1.2)), "window")
    add_box("Cabinet door", (3.7, 2, 1), (0.02, 0.6, 2))["IS_DOOR_FRONT"] = True
    assert opening_counts(room_on(floor)) == (1, 1)


def test_marks_override_names_and_shapes_and_can_be_taken_off():
    floor, door = add_floor(rectangle(5, 4)), add_box("Door", (1, 0.2, 1), (0.9, 0.4, 2))
    seen = {}
    for role in ("OBSTACLE", "WALL", "KEEP_CLEAR", "IGNORE", "NONE"):
        select(door)
        bpy.ops.clip_layout.mark(role=role)
        room = room_on(floor)
        own = len(room.objects)
        seen[role] = (len(room.openings), own, len(room.keep_clear or []), round(20 - plan(room).area, 1))
    assert list(seen.values()) == [(0, 1, 0, 0), (0, 0, 0, 0.4), (0, 0, 1, 0), (0, 0, 0, 0), (1, 0, 0, 0)]


@pytest.mark.parametrize("units", [100, 1000])
def test_a_bare_floor_in_centimetres_or_millimetres_gets_furniture_of_its_size(units):
    add_floor(rectangle(4.4 * units, 3.8 * units))
    bpy.ops.clip_layout.furnish_room(room_type="bedroom")
    assert 2.0 < np.ptp(world_vertices(placed("bed")[0]), axis=0).max() / units < 2.2


@pytest.mark.parametrize("units", [1, 100])
def test_the_edges_of_furniture_are_not_taken_for_walls_in_another_unit(units):
    for name, z, size in [("Leg", 0.4, (0.05, 0.05, 0.8)), *(("Board", z, (1.8, 0.9, 0.03)) for z in (0.1, 0.4, 0.7))]:
        add_box(name, (2, 2, z), size)
    floor = add_floor(rectangle(4.4, 3.8))
    transform(Matrix.Scale(units, 4))
    assert room_on(floor).to_world[0][0] == pytest.approx(units)


@pytest.mark.parametrize("suffix", ["blend", "glb", "obj", "fbx", "usdc"])
def test_the_command_reads_each_format(tmp_path, suffix):
    slab(), cut_walls(), join()
    path = str(tmp_path / f"é flat.{suffix}")
    export = {
        "blend": bpy.ops.wm.save_as_mainfile,
        "glb": bpy.ops.export_scene.gltf,
        "obj": bpy.ops.wm.obj_export,
        "fbx": bpy.ops.export_scene.fbx,
        "usdc": bpy.ops.wm.usd_export,
    }
    export[suffix](filepath=path)
    assert main(["rooms", path, "--out", str(tmp_path / "rooms.jsonl")]) == 0
    rooms = read_lines(tmp_path / "rooms.jsonl")
    assert [room["id"] for room in rooms] == ["Living Room with Kitchen", "Bedroom", "Corridor", "Bathroom"]
    assert shapely.Polygon(rooms[1]["floor"]).bounds == pytest.approx((5.28, 2.48, 8.92, 5.92), abs=0.01)


def test_the_command_names_what_is_wrong(tmp_path, capsys):
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "empty.blend"))
    (tmp_path / "cut.glb").write_bytes(b"glTF")
    for name, message in (("empty.blend", "No room was found"), ("cut.glb", "cut short"), ("x.obj", "no such file")):
        assert main(["rooms", str(tmp_path / name), "--out", str(tmp_path / "rooms.jsonl")]) == 1
        assert message in capsys.readouterr().err and not (tmp_path / "rooms.jsonl").exists()
