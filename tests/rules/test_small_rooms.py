import math
from dataclasses import replace
from random import Random

import pytest
from helpers import rectangle, starter

from clip_layout_addon.domain.room import Opening, Piece, Room
from clip_layout_addon.domain.rule import HARD, LEANING, POINT
from clip_layout_addon.library.starter import DESIGNS
from clip_layout_addon.rules.doors import hinge_of
from clip_layout_addon.rules.inspection import inspect
from clip_layout_addon.rules.site import Site
from clip_layout_addon.training.designer.collection import PLAIN
from clip_layout_addon.training.designer.draft import Draft
from clip_layout_addon.training.designer.poses import relative
from clip_layout_addon.training.designer.recipes import design, random_plan

ASSETS = {name: design.asset for name, design in DESIGNS.items()}
WEST, EAST, NORTH = -math.pi / 2, math.pi / 2, math.pi  # where a front faces


def door(a, b, **extra):
    return Opening("door", a, b, 0.0, 2.05, extra)


def window(a, b):
    return Opening("window", a, b, 0.9, 2.2)


def hung(model, x, y, bottom, yaw=0.0):
    piece = starter(model, x, y, yaw)
    return replace(piece, center=(x, y, bottom + piece.size[2] / 2))


def faults(room_type, size, openings, *pieces, least=HARD, lacking=False):
    """Of the pieces, or else what the room is `lacking`."""
    room = Room(rectangle(*size), room_type=room_type, openings=list(openings), objects=list(pieces))
    (report,) = inspect([room], ASSETS)
    return {rule.fault for n, rule in report.faults if rule.weight >= least and (n is None) == lacking}


@pytest.mark.parametrize(
    ("room_type", "extra", "blocked"),
    [
        ("bedroom", {"swing": "out"}, {"near", "hinge", "latch"}),
        ("bathroom", {}, {"near", "hinge", "latch"}),
        ("bathroom", {"hinge": "a", "swing": "in"}, {"near", "hinge"}),
        ("bathroom", {"hinge": "b", "swing": "in"}, {"near", "latch"}),
        ("bathroom", {"hinge": "a", "swing": "out"}, {"near"}),
        ("bathroom", {"sliding": True}, {"near"}),
        ("hall", {"open": True}, {"near"}),
    ],
)
def test_a_door_keeps_its_real_swing_clear(room_type, extra, blocked):
    spots = {"near": (1.45, 0.3), "hinge": (1.12, 0.76), "latch": (1.78, 0.76), "far": (1.45, 1.0)}
    boxes = {name: Piece("other", (*spot, 0.2), (0.1, 0.1, 0.4)) for name, spot in spots.items()}
    doors = [door((1, 0), (1.9, 0), **extra)]
    assert {name for name, box in boxes.items() if "blocks a door" in faults(room_type, (3, 3), doors, box)} == blocked


def test_the_hinge_stays_at_its_end_whichever_way_the_door_is_drawn():
    for opening in (door((1, 0), (1.9, 0), hinge="a", swing="in"), door((1.9, 0), (1, 0), hinge="b", swing="in")):
        site = Site(Room(rectangle(3, 2), room_type="bathroom", openings=[opening]))
        hinge = site.openings[0].point(hinge_of(site.openings[0]) * 0.45, 0)
        assert site.frame.point(*hinge) == pytest.approx((1, 0))


@pytest.mark.parametrize(("room_type", "lies"), [("hall", True), ("bedroom", False)])
def test_a_mat_may_lie_under_a_door_of_a_hall(room_type, lies):
    site = Site(Room(rectangle(3, 3), room_type=room_type, openings=[door((1, 0), (1.9, 0))]))
    draft = Draft(site, PLAIN, 0.7, Random(0))
    assert bool(draft.add_first([relative(draft.shaped("rug", "mat")[0], site.openings[0], 0, -0.35)])) == lies


def test_one_may_stand_beyond_an_open_side_but_nothing_backs_onto_it():
    side, basin = [door((0, 0), (2, 0), open=True)], starter("basin-60", 1, 0.565)
    assert faults("bathroom", (2, 0.8), side, basin) == set()
    assert "blocks a front" in faults("bathroom", (2, 0.8), [], basin)
    assert faults("bathroom", (2, 2), side, starter("basin-60", 1, 0.235, NORTH)) == {"stands free of the walls"}
    assert "outside" in faults("bathroom", (2, 2), side, starter("stool-45", 1, 0.1))


def test_a_wall_is_open_only_where_its_opening_is():
    site = Site(Room(rectangle(4, 2), room_type="hall", openings=[door((1, 0), (2.5, 0), open=True)]))
    lengths = [(role, round(2 * box.half_x, 3)) for role, box in site.fixtures if role in ("wall", "open_side")]
    assert sorted(lengths) == [("open_side", 1.5), *(("wall", length) for length in (1, 1.5, 2, 2, 4))]


def test_a_toilet_and_a_hand_basin_fit_in_1_2_square_metres():
    pieces = starter("toilet-hung", 0.45, 1.075), starter("basin-hand", 0.13, 0.4, EAST)
    doors = [door((0.9, 0.05), (0.9, 0.7), hinge="a", swing="out")]
    assert faults("bathroom", (0.9, 1.35), doors, *pieces, least=LEANING) == set()


def test_a_toilet_has_elbow_room():
    toilet = starter("toilet-cistern", 1, 1.675)
    assert faults("bathroom", (2, 2), [], starter("toilet-cistern", 0.25, 1.675), least=POINT) == {"crowds the toilet"}
    assert faults("bathroom", (2, 2), [], toilet, starter("basin-60", 1.52, 1.765), least=POINT) == {
        "crowds the toilet"
    }
    assert faults("bathroom", (2, 2), [], toilet, starter("basin-60", 1.65, 1.765), least=POINT) == set()


def test_a_bath_stands_in_a_corner():
    assert faults("bathroom", (3, 2), [], starter("bathtub-170", 0.855, 1.635), least=POINT) == set()
    assert faults("bathroom", (3, 2), [], starter("bathtub-170", 1.5, 1.635), least=POINT) == {"is in no corner"}


def test_a_basin_has_its_mirror_unless_it_is_at_a_window():
    fixtures = starter("toilet-hung", 0.45, 1.225), starter("basin-60", 1.2, 1.265)

    def lacks(openings, *more):
        return faults("bathroom", (1.8, 1.5), openings, *fixtures, *more, least=POINT, lacking=True)

    assert lacks([]) == {"lacks mirror"}
    assert lacks([], hung("mirror-basin-55", 1.2, 1.476, 1.1)) == lacks([window((0.8, 1.5), (1.6, 1.5))]) == set()
    astray = hung("mirror-basin-55", 1.2, 0.024, 1.1, NORTH)
    assert faults("bathroom", (1.8, 1.5), [], *fixtures, astray, least=POINT) == {"is not over the basin"}


@pytest.mark.parametrize(
    ("width", "expected"),
    [(1.3, set()), (1.15, {"narrows the hall"}), (1.0, {"narrows the hall", "narrows the way from door to door"})],
)
def test_a_corridor_keeps_its_way_through(width, expected):
    doors = [door((0, 0.1), (0, 0.9)), door((4, 0.1), (4, 0.9))]
    console = starter("sideboard-console-110", 2, width - 0.165)
    assert faults("corridor", (4, width), doors, console, least=LEANING) == expected


def test_special_shapes_are_offered_only_by_name():
    draft = Draft(Site(Room(rectangle(3, 3))), PLAIN, 0.7, Random(0))
    assert [asset.size[0] for asset in draft.usable["sideboard"]] == [1.2, 1.7, 2.1]
    assert [asset.size[0] for asset in draft.up_to("sideboard", 1.0, shapes=("console", "shoe"))] == [0.8, 0.8, 0.52]


def test_the_designer_puts_the_bath_across_the_far_end():
    room = Room(rectangle(2.6, 1.75), room_type="bathroom", openings=[door((0, 0.8), (0, 1.6), hinge="b", swing="in")])
    pieces = {piece.kind: piece for piece in design(room, Random(1)).objects}
    bath, toilet, basin, mirror = (pieces[kind] for kind in ("bathtub", "toilet", "basin", "mirror"))
    assert (bath.size[0], bath.center[0], bath.yaw) == pytest.approx((1.75, 2.24, WEST), abs=0.01)
    assert toilet.yaw == basin.yaw == mirror.yaw and basin.local(mirror.center)[0] == pytest.approx(0, abs=1e-3)


@pytest.mark.parametrize("room_type", ["bathroom", "hall", "corridor"])
def test_the_designer_s_small_rooms_are_well_designed(room_type):
    rooms = [room for n in range(6) if (room := design(random_plan(Random(n), room_type), Random(n)))]
    assert len(rooms) >= 5 and all(report.is_well_designed for report in inspect(rooms, PLAIN.assets))
