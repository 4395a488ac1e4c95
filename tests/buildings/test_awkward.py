"""What real buildings have and plain flats lack. benchmarks/buildings.py reads many more of the seeded ones."""

import math

import numpy as np
import pytest
import shapely
from awkward import Awkward
from shapely import Point, Polygon
from solids import TOP, Model, blocks, box, columns, joined, plan_of, prism, read, welded

from clip_layout_addon.domain.errors import ClipLayoutError

HEIGHT = 2.6
DOOR = (shapely.box(0.4, -1, 1.3, 0.1), -1, 2.05)


def walls(*cutters, more=(), inside=None, thickness=0.3, mesher=welded, height=HEIGHT, **options):
    inside = inside or shapely.box(0, 0, 6, 5)
    ring = inside.buffer(thickness, join_style="mitre") - inside
    return Model("Mesh", mesher(columns([(ring, 0, TOP), *more], [DOOR, *cutters]), height, **options))


def slab(plan=None, level=0.0):
    return Model("Slab", [prism(plan or shapely.box(-1, -1, 7, 6), level - 0.2, level)])


def rooms_of(*models):
    return read(models)[1]


def windows(room):
    return [opening for opening in room.openings if opening.kind == "window"]


def width(opening):
    return math.dist(opening.a, opening.b)


def headroom(room, x, y):
    ceilings = [(Polygon(zone.polygon), zone.height) for zone in room.ceiling_zones or []]
    ceilings += [(Polygon(p.outline or p.corners()), p.bottom) for p in (*room.objects, *(room.fittings or []))]
    return min([room.ceiling_height, *(z for plan, z in ceilings if plan.contains(Point(x, y)))])


@pytest.mark.parametrize("seed", [*range(12), 37, 128, 242, 10079, 10194])
def test_a_seeded_building_is_read_without_a_fault(seed):
    assert Awkward(seed).score()[1] == []


def test_rafters_and_purlins_on_posts_leave_the_real_headroom():
    def roof(by):
        return lambda x, y: 3.6 - abs(y - 2.5) + by

    halves, ridge = ((-0.3, 2.5), (2.5, 5.3)), [shapely.LineString([(-1, 2.5), (7, 2.5)])]
    ring = shapely.box(-0.3, -0.3, 6.3, 5.3) - shapely.box(0, 0, 6, 5)
    shell = welded(columns([(ring, 0, TOP)], [], ridge), roof(0))
    shell += [box(-0.3, near, 6.3, far, roof(0), roof(0.2)) for near, far in halves]
    timber = [box(x, near, x + 0.08, far, roof(-0.16), roof(0)) for x in np.arange(0.1, 6, 0.7) for near, far in halves]
    timber += [box(0, 1.5, 6, 1.62, 2.2, 2.44), box(2.9, 1.5, 3.02, 1.62, 0, 2.2)]
    (room,) = rooms_of(*joined([slab(), Model("", shell + timber)]))
    assert [headroom(room, 1.2, y) for y in (0.1, 0.9, 1.56, 4.1)] == pytest.approx([1.0, 1.8, 2.2, 1.8], abs=0.01)
    assert headroom(room, 1.2, 2.5) > 2.7 and headroom(room, 2.96, 1.56) == 0 and not room.openings


def test_a_space_carries_nothing_over_a_void_and_its_room_lies_on_the_slab():
    void, upstairs = shapely.box(2, 2, 6, 5), walls(height=HEIGHT)
    upstairs.shells = [shell + np.array([0, 0, 2.8]) for shell in upstairs.shells]
    spaces = [Model("IfcSpace/1", [box(0, 0, 6, 5, z, z + 2.4)], "space") for z in (0.1, 2.8)]
    below, gallery = rooms_of(slab(), walls(), slab(shapely.box(-0.3, -0.3, 6.3, 5.3) - void, 2.8), upstairs, *spaces)
    assert (below.to_world[2][3], plan_of(below).area) == pytest.approx((0, 30), abs=0.02)
    assert (plan_of(gallery).area, (plan_of(gallery) & void).area) == pytest.approx((18, 0), abs=0.02)
    assert any(Polygon(area).contains(Point(4, 1.9)) for area in gallery.keep_clear)


def test_spaces_without_any_slab_are_still_rooms():
    (room,) = rooms_of(walls(), Model("IfcSpace/Buero", [box(0, 0, 6, 5, 0, 2.4)], "space"))
    assert plan_of(room).area == pytest.approx(30, abs=0.02)


@pytest.mark.parametrize("tops", [True, False])
def test_a_half_wall_stands_in_the_room_and_has_no_window_over_it(tops):
    (room,) = rooms_of(slab(), walls(more=[(shapely.box(3, 3, 3.15, 5.1), 0, 1.0)], tops=tops))
    ((size, top),) = [(sorted(piece.size[:2]), piece.top) for piece in room.objects]
    assert (*size, top, plan_of(room).area) == pytest.approx((0.15, 2, 1, 30), abs=0.02) and not windows(room)


def test_furniture_that_is_welded_to_the_floor_has_no_window_over_it():
    floor = (shapely.box(-0.3, -0.3, 6.3, 5.3), -0.2, 0)
    bed, wardrobe = (shapely.box(2, 1.5, 4, 3.3), 0, 0.5), (shapely.box(5.4, 1, 6.1, 3), 0, 2.0)
    (room,) = rooms_of(walls(more=[floor, bed, wardrobe]))
    assert [piece.top for piece in room.objects] == [0.5] and not room.holes and not windows(room)


@pytest.mark.parametrize("floors", [1, 0])
def test_walls_of_one_metre_without_tops_part_rooms(floors):
    partition, gap = (shapely.box(3.5, 0, 3.62, 5), 0, TOP), (shapely.box(3, 2, 4, 2.85), -1, TOP)
    doorway = (DOOR[0], -1, TOP)
    rooms = rooms_of(walls(gap, doorway, more=[partition], height=1.0, tops=False, bottoms=False), *[slab()] * floors)
    assert [plan_of(room).area for room in rooms] == pytest.approx([17.5, 11.9], abs=0.1)
    assert [[opening.kind for opening in room.openings] for room in rooms] == [["door", "door"], ["door"]]
    assert {room.ceiling_height for room in rooms} == {HEIGHT}


@pytest.mark.parametrize("units", [1, 100])
def test_walls_in_bands_are_walls(units):
    ring = shapely.box(-0.1, -0.1, 6.1, 5.1) - shapely.box(0, 0, 6, 5)
    sides = [ring & shapely.box(*bounds) for bounds in ((-1, -1, 7, 0), (-1, 5, 7, 6), (-1, 0, 0, 5), (6, 0, 7, 5))]
    bands = [prism(side, *heights) for side in sides for heights in ((0, 0.2), (0.2, 0.9), (0.9, HEIGHT))]
    building, (room,) = read([slab(), Model("Mesh", bands)], np.diag([units] * 3 + [1]))
    assert building.spaces[0].enclosed and plan_of(room).area == pytest.approx(30, abs=0.02)


@pytest.mark.parametrize("glass", [True, False])
@pytest.mark.parametrize("mesher", [welded, blocks])
def test_a_window_and_its_balcony_door_share_a_hole(mesher, glass):
    door, window = (shapely.box(5.9, 1, 6.4, 1.8), 0.2, 2.45), (shapely.box(5.9, 1.8, 6.4, 3.1), 1.0, 2.45)
    panes = Model("Mesh", [box(6.18, 1, 6.24, 1.8, 0.2, 2.45), box(6.18, 1.8, 6.24, 3.1, 1.0, 2.45)], glass=glass)
    (room,) = rooms_of(slab(), walls(door, window, mesher=mesher), panes)
    east = {o.kind: (width(o), o.bottom) for o in room.openings if o.a[0] > 5.9}
    assert east == {"door": pytest.approx((0.8, 0), abs=0.01), "window": pytest.approx((1.3, 1), abs=0.01)}


@pytest.mark.parametrize("turn", [0, 1, 2])
def test_a_window_in_a_round_room_is_found_whole(turn):
    cutter = shapely.affinity.rotate(shapely.box(4, 1.75, 7, 3.25), 90 * turn, origin=(1, 2.5))
    inside = Point(1, 2.5).buffer(3.2, quad_segs=16)
    hole = (shapely.box(0.55, -2, 1.45, 0), -1, 2.05)
    (room,) = rooms_of(slab(inside.buffer(1)), walls((cutter, 0.9, 2.1), hole, inside=inside, thickness=0.2))
    assert [width(window) for window in windows(room)] == pytest.approx([1.5], abs=0.1)


@pytest.mark.parametrize("reveals", [True, False])
def test_the_cavity_of_hollow_walls_is_no_room(reveals):
    window = (shapely.box(2, 4.9, 3.5, 7), 0.9, 2.1)
    skins = [walls(window, thickness=0.9, tops=False, bottoms=False)]
    if not reveals:
        skins = [walls(window, inside=shapely.box(-by, -by, 6 + by, 5 + by), thickness=0.05) for by in (0, 0.85)]
    (room,) = rooms_of(slab(), *skins)
    assert plan_of(room).area == pytest.approx(30, abs=0.02)
    assert sorted((opening.kind, "interior" in opening.extra) for opening in room.openings) == [
        ("door", False),
        ("window", False),
    ]


@pytest.mark.parametrize(
    ("parts", "sill", "bottom"),
    [
        ([], 0.3, 0.9),
        ([(2, 5.2, 3.5, 5.24, 0.9, 2.1)], 0.2, 0.9),  # a pane
        ([(2, 5.2, 3.5, 5.24, 0.9, 2.1), (1.95, 4.96, 3.55, 5.2, 0.9, 0.93)], 0.2, 0.93),  # and a board
        ([(2, 5.2, 3.5, 5.24, 0.9, 2.1), (2.6, 5.1, 2.7, 5.2, 0.9, 1.1)], 0.1, 0.9),  # and a vase
        ([(2, 5, 3.5, 5.04, 0.9, 2.1)], 0, 0.9),  # a pane that is flush with the wall
    ],
)
def test_a_sill_is_as_deep_as_it_is_free(parts, sill, bottom):
    joinery = [Model("Cube", [box(*part)]) for part in parts]
    (room,) = rooms_of(slab(), walls((shapely.box(2, 4.9, 3.5, 6), 0.9, 2.1)), *joinery)
    assert [(o.extra["sill_depth"], o.bottom) for o in windows(room)] == [pytest.approx((sill, bottom), abs=0.003)]


def test_a_radiators_niche_under_a_window_is_no_opening():
    window, niche = (shapely.box(2, 4.9, 3.5, 6), 0.9, 2.1), (shapely.box(2.1, 4.9, 3.4, 5.28), 0.13, 0.8)
    (room,) = rooms_of(slab(), walls(window, niche, mesher=blocks))
    assert [(o.kind, round(o.bottom, 2)) for o in room.openings if o.a[1] > 4.9] == [("window", 0.9)]


def test_a_window_that_is_only_laid_on_a_wall_has_no_sill():
    (room,) = rooms_of(slab(), walls(), Model("Window", [box(2, 4.98, 3.5, 5.1, 0.9, 2.1)], "window"))
    assert [window.extra for window in windows(room)] == [{"sill_depth": 0}]


def legs(left, near, right, far, top):
    return [box(x, y, x + 0.04, y + 0.04, 0, top) for x in (left, right - 0.04) for y in (near, far - 0.04)]


def test_furniture_that_is_many_objects_is_one_piece_and_its_neighbours_stay_apart():
    table = [box(2, 2, 3.6, 2.9, 0.71, 0.75), *legs(2, 2, 3.6, 2.9, 0.71)]
    chair = [
        box(2.5, 2.7, 2.94, 3.14, 0.42, 0.46),
        box(2.5, 3.1, 2.94, 3.14, 0.46, 0.9),
        *legs(2.5, 2.7, 2.94, 3.14, 0.42),
    ]
    whole_chair = [shell * (1, -1, 1) + (0, 4.9, 0) for shell in chair]
    bowl = box(2.7, 2.3, 2.9, 2.5, 0.75, 0.85)
    models = [Model(f"Object.{n}", [shell]) for n, shell in enumerate([*table, *chair, bowl])]
    (room,) = rooms_of(slab(), walls(), *models, Model("Object", whole_chair))
    assert sorted(len(piece.extra["objects"]) for piece in room.objects) == [1, 1, 5, 6]


def test_a_building_far_from_the_origin_is_named():
    def away(metres):
        matrix = np.eye(4)
        matrix[:2, 3] = metres / 10, metres
        return read([slab(), walls()], matrix)

    building, (room,) = away(30_000)
    assert "30 km from the origin" in building.soup.notes[0] and plan_of(room).area == pytest.approx(30, abs=0.1)
    assert not away(2000)[0].soup.notes
    with pytest.raises(ClipLayoutError, match=r"5,400 km from the origin.*500 mm"):
        away(5_400_000)
