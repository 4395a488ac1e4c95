"""Scenes that other people made. With -s, these tests print the figures in docs/results.md."""

import json
import math

import bpy
import numpy as np
import pytest
import shapely
from flats import found_rooms, join, likeness, plan, transform
from helpers import SHARED, read_lines
from mathutils import Matrix
from scenes import intersections, placed, world_triangles

from clip_layout_addon.blender.build.shell import Shell
from clip_layout_addon.blender.read.reading import read_rooms as read_scene
from clip_layout_addon.domain.roomfile import read_rooms
from clip_layout_addon.process.client import finish

SCENES = SHARED / "scenes"
pytestmark = [
    pytest.mark.usefixtures("empty_file"),
    pytest.mark.skipif(not SCENES.exists(), reason="needs the shared data"),
]


def load(name):
    (bpy.ops.wm.obj_import if name.endswith(".obj") else bpy.ops.import_scene.gltf)(filepath=str(SCENES / name))


def is_found(true, openings):
    """An opening of the same kind covers over half of it."""
    line = shapely.LineString([true["a"], true["b"]])
    alike = (shapely.LineString([o.a, o.b]).buffer(0.2, cap_style="flat") for o in openings if o.kind == true["kind"])
    return any((line & band).length > 0.5 * line.length for band in alike)


@pytest.mark.parametrize("wiped", [False, True])
@pytest.mark.parametrize("name", ["3BedroomApartment.obj", "Studio.obj", "duplex.glb", "simple-house.glb"])
def test_the_true_rooms_doors_and_windows_are_found(name, wiped):
    load(name)
    if wiped:
        join()
    rooms, (path,) = found_rooms(), SCENES.glob(f"{name.partition('.')[0]}.rooms.json*")
    scores, openings, spare = [], [], 0
    for true in read_lines(path) if path.suffix == ".jsonl" else json.loads(path.read_text()):
        outline = shapely.Polygon(true["floor"]).buffer(0)
        storey = [r for r in rooms if abs(r.to_world[2][3] / r.to_world[2][2] - true.get("floor_z", 0)) < 0.5]
        room = max(storey, key=lambda room: likeness(plan(room), outline))
        scores += [likeness(plan(room), outline)] * (outline.area > 4)
        openings += (hits := [is_found(opening, room.openings) for opening in true.get("openings", [])])
        spare += (sum("open" not in o.extra for o in room.openings) - sum(hits)) * ("openings" in true)
    print(
        f"\n{name}{', wiped' * wiped}: {len(scores)} rooms, least IoU {min(scores):.3f}, {len(rooms)} found of any size"
    )
    print(f"{sum(openings)} of {len(openings)} doors and windows, and {spare} that are none")
    assert min(scores) >= 0.9 and sum(openings) >= 0.9 * len(openings)


@pytest.mark.usefixtures("clip_weights")
@pytest.mark.parametrize(
    ("name", "metre", "rooms", "beds"),
    [("3BedroomApartment.obj", 100, 8, 3), ("Studio.obj", 100, 4, 0), ("duplex.glb", 1, 18, 0)],
)
def test_a_real_flat_is_furnished_in_one_action_and_no_mesh_cuts_another(name, metre, rooms, beds):
    load(name)
    before = {obj: world_triangles(obj) for obj in bpy.data.objects if obj.type == "MESH"}
    bpy.ops.clip_layout.furnish_flat()
    print(f"\n{name}: {len(placed())} pieces in {len(bpy.data.collections)} rooms, {len(intersections(metre))} cutting")
    assert (len(bpy.data.collections), len(placed("bed"))) == (rooms, beds) and not intersections(metre)
    assert all(np.array_equal(world_triangles(obj), corners) for obj, corners in before.items())
    if name == "Studio.obj":
        check_the_studios_own_furniture()


def check_the_studios_own_furniture():
    """It has no names. The worker has just looked at it, so this costs little."""
    found, _ = finish(read_scene(bpy.context))
    rooms = {each.room.room_type: [piece for piece in each.room.objects if not piece.asset] for each in found}
    widths = {piece.kind: round(piece.size[0], 1) for piece in rooms["bathroom"][::-1] if piece.kind != "other"}
    assert widths == {"toilet": 0.4, "basin": 1.0, "shower": 0.8, "wall_cabinet": 0.6}
    assert {"bed", "bookcase", "tv", "ceiling_lamp", "table_lamp"} <= {piece.kind for piece in rooms["bedroom"]}
    assert {"fridge", "stove", "washing_machine", "chair"} <= {piece.kind for piece in rooms["kitchen"]}


def test_rooms_of_real_shapes_are_read_back_from_one_turned_mesh_in_centimetres():
    scores, openings = [], []
    for n, true in enumerate(read_rooms(SHARED / "rooms/flats.jsonl")):
        bpy.ops.wm.read_homefile(use_empty=True)
        shell = Shell(true, seed=n)
        shell.add_floor(bpy.context.scene.collection), shell.add_walls(bpy.context.scene.collection)
        join()
        transform(Matrix.Scale(100, 4) @ Matrix.Rotation(n, 4, "Z"))
        outline = shapely.affinity.rotate(plan(true), math.degrees(n), origin=(0, 0))
        room = max(found_rooms(), key=lambda room: likeness(plan(room), outline))
        scores.append(likeness(plan(room), outline))
        for o in true.openings:
            a, b = shapely.affinity.rotate(shapely.LineString([o.a, o.b]), math.degrees(n), origin=(0, 0)).coords
            openings.append(is_found({"kind": o.kind, "a": a, "b": b}, room.openings))
    good = sum(score >= 0.9 for score in scores)
    print(f"\n{good} of {len(scores)} rooms with an IoU of 0.9, {sum(openings)} of {len(openings)} doors and windows")
    assert good >= 0.95 * len(scores) and sum(openings) >= 0.9 * len(openings)
