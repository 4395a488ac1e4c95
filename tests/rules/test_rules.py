import math
from dataclasses import replace

import numpy as np
import pytest
import shapely
from helpers import rectangle, room, starter
from hypothesis import given
from hypothesis import strategies as st

from clip_layout_addon.domain.asset import Asset
from clip_layout_addon.domain.errors import ClipLayoutError
from clip_layout_addon.domain.kinds import KINDS
from clip_layout_addon.domain.room import Piece
from clip_layout_addon.domain.rule import HARD, POINT
from clip_layout_addon.library.starter import DESIGNS
from clip_layout_addon.rules.boxes import Pair, box_of
from clip_layout_addon.rules.checking import broken
from clip_layout_addon.rules.inspection import inspect
from clip_layout_addon.rules.layouts import Layouts
from clip_layout_addon.rules.mounting import mount, piece_of
from clip_layout_addon.rules.predicates import PREDICATES
from clip_layout_addon.rules.roles import RULES
from clip_layout_addon.rules.site import Site

ASSETS = {name: design.asset for name, design in DESIGNS.items()}
BED = starter("bed-160", 2.2, 2.73)
TABLE = starter("dining_table-130", 2.5, 2)
WEST, EAST = -math.pi / 2, math.pi / 2  # where a front faces


def tried(model, x, y, yaw=0.0, bottom=0.0, among=(), least=HARD, **changes):
    """The piece as it is mounted there, and what it breaks."""
    site, asset = Site(room(**changes)), ASSETS[f"starter/nordic/oak/{model}"]
    (layout,) = (layouts := Layouts([site], ASSETS)).rooms
    layout.add_given(among)
    pose = np.array([[*site.frame.local((x, y)), yaw - site.frame.yaw, bottom]]).T
    proposals = mount(layouts, np.array([0]), [asset], np.array([0]), pose)
    placed, lost = layout.placing(piece_of(proposals, 0, asset), asset, layout.at_slot(proposals.carriers[0]))
    rules = [RULES[n] for n in broken(layouts, proposals, thorough=True)[0].nonzero()[0]]
    layout.add(placed)
    return layout.new_pieces()[0], {rule.fault for rule in (*rules, *lost) if rule.weight >= least}


def faults(*arguments, **options):
    return tried(*arguments, **options)[1]


def test_every_rule_has_its_predicate():
    assert {rule.test for kind in KINDS.values() for rule in kind.rules} <= PREDICATES.keys()


@given(st.lists(st.floats(0.05, 3), min_size=9, max_size=9))
def test_the_gap_between_boxes_is_never_more_than_the_true_one_and_tells_overlap(numbers):
    a = Piece("a", (1.5, 1.5, 0), (*numbers[:2], 1), numbers[2])
    b = Piece("b", (*numbers[3:5], 0), (*numbers[5:7], 1), numbers[7])
    gap, true = Pair(box_of(a), box_of(b)).gap, shapely.Polygon(a.corners()).distance(shapely.Polygon(b.corners()))
    assert gap <= true + 1e-9 and (abs(gap) < 1e-9 or (gap < 0) == (true == 0))


@pytest.mark.parametrize(
    ("present", "pose", "fault"),
    [
        ([], ("bed-160", 2.2, 2.73), None),
        ([], ("bed-160", 2.2, 2.8), "outside"),
        ([], ("plant-45", 9, 9), "outside"),
        ([], ("plant-45", 0.6, 0.5), "blocks a door"),
        ([], ("wardrobe-120", 4.09, 1.7, WEST), "blocks a window"),
        ([], ("desk-100", 4.1, 1.7, WEST), None),
        ([], ("dresser-80", 2.5, 0.3), "blocks a front"),
        ([], ("ceiling_lamp-long", 2.5, 2, 0, 1.65), "hangs too low"),
        ([TABLE], ("ceiling_lamp-long", 2.5, 2, 0, 1.65), None),
        ([BED], ("nightstand-48", 3.1, 3.5), "collides"),
        ([BED], ("rug-240", 2.2, 2), None),
        ([BED], ("wardrobe-120", 2.6, 1.2, math.pi), "blocks a front"),
        ([TABLE], ("chair-45", 2.5, 1.47, math.pi), None),
        ([TABLE], ("chair-45", 2.5, 1.8, math.pi), "collides"),
        ([TABLE], ("chair-45", 2.95, 1.47, math.pi), "collides"),
        ([starter("dining_table-round", 2.5, 2)], ("plant-45", 3.15, 2.65), None),
    ],
)
def test_hard_rules(present, pose, fault):
    found = faults(*pose, among=present)
    assert fault in found if fault else not found


@pytest.mark.parametrize(
    ("present", "pose", "fault"),
    [
        ([BED], ("plant-45", 3.3, 2.4), "crowds a side of the bed"),
        ([], ("bed-160", 0.87, 2.73), "crowds a side of the bed"),
        ([BED], ("sideboard-120", 2.8, 1.05, WEST), "cuts off a side of the bed"),
        ([BED], ("sideboard-120", 2.8, 1.05, WEST), "walls off part of the floor"),
        ([BED], ("nightstand-48", 3.32, 3.58), None),
        ([], ("nightstand-48", 3.32, 3.58), "is not by the bed"),
        ([TABLE], ("chair-45", 2.5, 1.47), "is at no table"),
        ([starter("dining_table-130", 2.5, 1.2)], ("chair-45", 2.5, 0.62, math.pi), "crowds a chair"),
        ([starter("sofa-190", 0.47, 1.7, EAST)], ("tv_stand-120", 4.19, 1.7, WEST), "blocks a window"),
        ([starter("sofa-190", 2.6, 3.33)], ("tv_stand-120", 2.6, 0.21, math.pi), None),
        ([TABLE, starter("chair-45", 2.5, 1.47, math.pi)], ("rug-180", 2.5, 2), "is too small for the chairs"),
        ([TABLE, starter("chair-45", 2.5, 1.47, math.pi)], ("rug-240", 2.5, 2), None),
    ],
)
def test_habits_and_points_of_design(present, pose, fault):
    found = faults(*pose, among=present, least=POINT)
    assert fault in found if fault else not found


def test_a_piece_may_not_cut_a_door_off_and_should_leave_a_wide_way():
    doors = [{"kind": "door", "a": [0.3, y], "b": [1.1, y]} for y in (0, 6)]
    corridor = {"floor": rectangle(1.4, 6), "openings": doors}
    assert faults("coffee_table-115", 0.7, 3, **corridor) == {"blocks the way"}
    assert faults("plant-45", 0.24, 3, **corridor, least=POINT) == set()
    assert faults("plant-62", 0.42, 3, **corridor, least=POINT) == {"narrows the way from door to door"}


def test_holes_low_ceilings_and_marked_areas_are_honoured():
    square = [[2, 2], [2.4, 2], [2.4, 2.4], [2, 2.4]]
    assert faults("floor_lamp-40", 2.2, 2.2, holes=[square]) == {"outside"}
    assert faults("floor_lamp-40", 2.2, 2.2, keep_clear=[square]) == {"blocks a door"}
    assert faults("floor_lamp-40", 2.2, 2.2, ceiling_zones=[{"polygon": square, "height": 1.2}]) == {"too tall"}


def test_the_inner_corner_of_an_l_shaped_object_is_free():
    outline = [(1.5, 1.5), (3.5, 1.5), (3.5, 2.1), (2.1, 2.1), (2.1, 3.5), (1.5, 3.5)]
    counter = Piece("other", (2.5, 2.5, 0.45), (2, 2, 0.9), outline=outline)
    assert [faults("plant-45", x, 2.9, among=[counter]) for x in (2.9, 2.2)] == [set(), {"collides"}]


def test_ornaments_settle_on_a_surface_and_nowhere_else():
    bowl, found = tried("decor-bowl", 2.5, 2, bottom=0.8, among=[replace(TABLE, id="table")])
    assert (bowl.bottom, bowl.on, found) == (pytest.approx(0.75), "table", set())
    assert "floats" in faults("decor-bowl", 3.3, 2, bottom=0.75, among=[TABLE])
    assert faults("decor-books", 2.6, 2, bottom=0.75, among=[TABLE, bowl]) == {"collides"}
    assert "floats" in faults("decor-bowl", 2.5, 2, bottom=0.75, among=[replace(TABLE, asset=None)])


def test_pictures_hang_flat_on_a_free_wall():
    picture, found = tried("wall_art-90", 2.2, 3.74, bottom=1.3, among=[BED])
    assert not found and picture.center[1] + picture.size[1] / 2 == pytest.approx(3.8, abs=0.01)
    assert faults("wall_art-90", 2.2, 3, bottom=1.3) == {"floats"}
    assert faults("wall_art-90", 0.7, 0.03, math.pi, 1.3) == {"blocks a door"}
    assert faults("wall_art-90", 4.37, 1.7, WEST, 1.3) == {"blocks a window"}
    assert faults("wall_art-90", 2.2, 3.77, bottom=1.3, among=[starter("plant-80", 2.2, 3.3)]) == {"blocks a front"}


def test_curtains_and_cords_are_cut_to_fit():
    curtain, found = tried("curtain-pair", 4.33, 1.5, WEST)
    assert not found and (curtain.center[1], curtain.size[0], curtain.top) == pytest.approx((1.7, 2.0, 2.42))
    desk = starter("desk-100", 4.1, 1.7, WEST)
    assert [faults(model, 4.35, 1.5, WEST, among=[desk]) for model in ("curtain-pair", "curtain-blind")] == [
        {"collides"},
        set(),
    ]
    assert faults("curtain-pair", 2.2, 3.73) == {"floats"}
    pendant, found = tried("ceiling_lamp-long", 2.5, 2, bottom=1.55, among=[TABLE])
    assert not found and (pendant.bottom, pendant.top) == pytest.approx((1.55, 2.6))


def test_a_whole_room_is_judged_by_its_needs_its_sets_and_its_bare_floor():
    def judged(*pieces, **changes):
        (report,) = inspect([replace(room(**changes), objects=list(pieces))], ASSETS)
        return report.is_sound, {rule.fault for n, rule in report.faults if n is None and rule.weight >= POINT}

    assert judged(floor=rectangle(2.5, 3), openings=[]) == (
        False,
        {"lacks bed", "lacks nightstand", "lacks wardrobe or dresser"},
    )
    chairs = [starter("chair-45", x, y, yaw) for y, yaw in ((1.47, math.pi), (2.53, 0)) for x in (2.2, 2.8)]
    assert judged(TABLE, *chairs, room_type="dining_room") == (True, set())
    assert judged(TABLE, *chairs[:3], room_type="dining_room") == (True, {"has an uneven set"})
    assert judged(TABLE, *chairs, room_type="dining_room", floor=rectangle(4.4, 7)) == (True, {"has a void"})


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"floor": [[0, 0], [4, 4], [4, 0], [0, 4]]}, "crosses itself"),
        ({"floor": [[0, 0], [2, 0], [4, 0]]}, "no area"),
        ({"floor": rectangle(400, 350)}, "centimetres"),
        ({"holes": [[[9, 9], [10, 9], [10, 10]]]}, "hole"),
    ],
)
def test_bad_outlines(change, message):
    with pytest.raises(ClipLayoutError, match=message):
        Site(room(**change))


def test_a_flat_poster_hangs_at_its_wall(monkeypatch):
    poster = Asset("own/poster", "wall_art", (0.5, 0.001, 0.7), model="poster.blend")
    monkeypatch.setitem(ASSETS, "starter/nordic/oak/poster", poster)
    piece, broken_rules = tried("poster", 2.2, 3.75, bottom=1.2)
    assert piece.center[1] == pytest.approx(3.7955, abs=1e-4) and not broken_rules


def test_a_curtains_brackets_reach_the_wall():
    piece, _ = tried("curtain-pair", 4.33, 1.7, WEST)
    assert 4.4 - piece.center[0] - piece.size[1] / 2 == pytest.approx(0.004, abs=1e-3)


@pytest.mark.parametrize(("model", "gap"), [("", -0.15), ("desk.blend", 0.004)])
def test_a_chair_is_not_tucked_under_a_librarys_desk_which_may_have_drawers_there(monkeypatch, model, gap):
    desk = Asset("own/desk", "desk", (1.4, 0.7, 0.75), model=model)
    monkeypatch.setitem(ASSETS, desk.id, desk)
    depth = ASSETS["starter/nordic/oak/chair-45"].size[1]
    chair, broken_rules = tried("chair-45", 2.2, 3.25 - depth / 2, math.pi, among=[desk.at(2.2, 3.45, 0, 2.6)])
    assert 3.1 - chair.center[1] - depth / 2 == pytest.approx(gap, abs=1e-3) and not broken_rules


def test_a_second_wardrobe_belongs_beside_the_first():
    first = starter("wardrobe-80", 0.45, 3.49)
    assert "is apart from its like" in faults("wardrobe-80", 3.0, 3.49, among=[first], least=0)
    assert not faults("wardrobe-80", 1.27, 3.49, among=[first], least=0)
