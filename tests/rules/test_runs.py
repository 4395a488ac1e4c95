import math
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from clip_layout_addon.domain.kinds import kinds_with
from clip_layout_addon.domain.room import CeilingZone, Opening, Piece, Room
from clip_layout_addon.domain.rule import HARD, POINT
from clip_layout_addon.domain.schema import room_from_json, room_to_json
from clip_layout_addon.library.starter import MODELS
from clip_layout_addon.rules.boxes import Pair, box_of
from clip_layout_addon.rules.inspection import inspect
from clip_layout_addon.rules.layouts import Layouts
from clip_layout_addon.rules.runs import as_runs, fit, fit_in, is_module
from clip_layout_addon.rules.site import Site
from clip_layout_addon.training.designer.collection import PLAIN
from clip_layout_addon.training.designer.kitchen import as_taught
from clip_layout_addon.training.designer.recipes import design, random_plan

ASSETS = {model.id: model for model in MODELS}
DEEP = 3.0  # the north wall is at this Y, and the west wall at X = 0
STANDARD = {0.2, 0.3, 0.4, 0.5, 0.6, 0.8}


def kitchen(width, **changes):
    return Room([(0, 0), (width, 0), (width, DEEP), (0, DEEP)], room_type="kitchen", **changes)


def north(start, end, kind="kitchen_run", height=0.9):
    return Piece(kind, ((start + end) / 2, DEEP - 0.302, height / 2), (end - start - 0.004, 0.6, height))


def along(x, start, end, yaw):
    return Piece("kitchen_run", (x, (start + end) / 2, 0.45), (end - start - 0.004, 0.6, 0.9), yaw)


def window(start, end, sill=1.0):
    return Opening("window", (start, DEEP), (end, DEEP), sill, 2.2)


def fitted(room, *runs, variant=0):
    """The result, and the room with its modules."""
    site = Site(room)
    (layout,) = Layouts([site], ASSETS).rooms
    layout.add_given(room.objects)
    for run in runs:
        layout.add(layout.placing(site.to_site(run), None, None)[0])
    result = fit(layout, variant=variant)
    fit_in(layout, result, lambda module: ASSETS[module.model])
    return result, room_from_json(room_to_json(layout.room()))


def of(room, *names):
    return sorted((p for p in room.objects if p.kind in kinds_with(*names)), key=lambda piece: piece.center)


def span(piece):
    xs = [x for x, _ in piece.corners()]
    return min(xs), max(xs)


def gap(a, b):
    return Pair(box_of(a), box_of(b)).gap


def faults(room):
    return {rule.fault for _, rule in inspect([room])[0].faults if rule.weight >= POINT}


@pytest.mark.parametrize("width", [2.4, 2.73, 3.0, 3.38, 3.61, 4.25, 4.9])
@pytest.mark.parametrize("variant", [0, 1])
def test_a_run_is_filled_from_wall_to_wall_in_working_order(width, variant):
    result, room = fitted(kitchen(width), north(0, width), variant=variant)
    units = of(room, "unit")
    assert (result.cost, result.lacks, faults(room)) == (pytest.approx(0.9 * (width < 2.73)), (), set())
    assert sum(unit.size[0] for unit in units) == pytest.approx(width - 0.004, abs=1e-3)
    assert all(abs(gap(a, b)) < 1e-3 for a, b in pairwise(units))
    assert {round(u.size[0], 1) for u in units[1:-1]} <= STANDARD | {0.1}

    (sink,), (stove,), (fridge,), (hood,) = (of(room, kind) for kind in ("sink", "stove", "fridge", "hood"))
    kinds = [unit.kind for unit in units]
    assert {kinds[kinds.index("stove") + way] for way in (-1, 1)} <= {"counter", "dishwasher"}
    assert gap(sink, stove) > 0.29
    assert fridge.top > 1.8
    low, high = sorted((sink.center[0], stove.center[0]))
    assert not any(low < tall.center[0] < high for tall in of(room, "fridge", "tall_cabinet"))
    assert (hood.center[0], hood.bottom, hood.top) == pytest.approx((stove.center[0], 1.6, 2.6), abs=1e-3)
    assert [abs(gap(washer, sink)) < 1e-3 for washer in of(room, "dishwasher")] == [True] * (width >= 2.73)


def test_a_long_kitchen_has_its_oven_in_the_tall_bank_and_a_hob():
    _, room = fitted(kitchen(4.4), north(0, 4.4), along(0.302, 0.0, 2.398, math.pi / 2))
    models = [piece.asset for piece in of(room, "tall_cabinet", "stove")]
    assert {"tall_cabinet-oven", "stove-hob"} <= set(models)


@pytest.mark.parametrize("variant", range(3))
def test_the_sink_is_under_the_window_and_all_that_is_high_stops_at_it(variant):
    result, room = fitted(kitchen(4.2, openings=[window(1.2, 2.4)]), north(0, 4.2), variant=variant)
    assert (result.cost, faults(room)) == (0, set())
    assert of(room, "sink")[0].center[0] == pytest.approx(1.8, abs=0.2)
    for piece in of(room, "stove", "hood", "wall_cabinet", "fridge", "tall_cabinet"):
        assert span(piece)[1] <= 1.2 or span(piece)[0] >= 2.4
    (under,) = (piece for piece in of(room, "other") if span(piece)[0] < 1.8 < span(piece)[1])
    assert (*span(under), under.bottom, under.top) == pytest.approx((1.2, 2.4, 0.9, 1.0), abs=1e-3)


def test_wall_units_line_up_with_the_base_units_and_the_splashback_reaches_them():
    _, room = fitted(kitchen(3.6), north(0, 3.6))
    joints = [x for unit in of(room, "unit") for x in span(unit)]
    worktop = sum(unit.size[0] for unit in of(room, "counter", "sink", "stove", "dishwasher"))
    for unit in of(room, "wall_cabinet"):
        assert (unit.bottom, unit.top) == pytest.approx((1.4, 2.15))
        assert all(min(abs(x - joint) for joint in joints) < 0.003 for x in span(unit))
    assert sum(piece.size[0] for piece in of(room, "wall_cabinet", "hood")) == pytest.approx(worktop, abs=0.01)
    assert sum(piece.size[0] for piece in of(room, "other")) == pytest.approx(worktop, abs=0.01)
    assert {round(piece.top, 2) for piece in of(room, "other")} == {1.4, 1.6}


def test_a_u_has_a_blind_unit_in_each_corner_and_wall_units_that_meet():
    legs = along(0.302, 0.4, 2.398, math.pi / 2), along(3.098, 0.4, 2.398, -math.pi / 2)
    result, room = fitted(kitchen(3.4), north(0, 3.4), *legs)
    assert (result.cost, faults(room)) == (0, set())
    first, *_, last = (unit for unit in of(room, "unit") if unit.yaw == 0)
    assert (first.asset, last.asset) == ("counter-left", "counter-right")
    assert all(0.9 < corner.size[0] < 1.15 for corner in (first, last))
    hung = of(room, "wall_cabinet")
    for leg in legs:
        assert min(gap(a, b) for a in hung for b in hung if a.yaw == 0 and abs(b.yaw - leg.yaw) < 0.01) < 0.005


@pytest.mark.parametrize(
    ("width", "lacks", "fridges"), [(2.1, (), ["fridge-low"]), (1.3, ("fridge",), []), (0.9, ("fridge", "stove"), [])]
)
def test_a_short_run_gets_what_fits_and_says_what_it_lacks(width, lacks, fridges):
    result, room = fitted(kitchen(width), north(0, width))
    assert result.lacks == lacks
    assert POINT <= result.cost - HARD * len(lacks) < HARD
    assert [piece.asset for piece in of(room, "fridge")] == fridges
    assert sum(unit.size[0] for unit in of(room, "unit")) == pytest.approx(width - 0.004, abs=1e-3)


def test_runs_across_an_aisle_are_a_galley_and_those_across_the_room_a_fault():
    legs = [along(0.302, 0, DEEP, math.pi / 2), along(2.098, 0, DEEP, -math.pi / 2)]
    assert fitted(kitchen(2.4), *legs)[0].cost == 0
    assert fitted(kitchen(5.0), legs[0], along(4.698, 0, DEEP, -math.pi / 2))[0].cost == POINT


def test_runs_on_either_side_of_a_step_keep_to_their_own_wall():
    floor = [(0, 0), (4.2, 0), (4.2, DEEP - 0.05), (2.4, DEEP - 0.05), (2.4, DEEP), (0, DEEP)]
    second = replace(north(2.4, 4.2), center=(3.3, DEEP - 0.352, 0.45))
    result, room = fitted(Room(floor, room_type="kitchen"), north(0, 2.4), second)
    assert (result.cost, faults(room)) == (0, set())
    assert {round(unit.center[1], 2) for unit in of(room, "unit")} == {2.7, 2.65}


def test_without_runs_all_is_lacking():
    result, room = fitted(kitchen(3.0))
    assert (result.lacks, room.objects) == (("fridge", "sink", "stove"), [])


def test_a_stove_under_a_window_is_a_fault_and_gets_no_hood():
    result, room = fitted(kitchen(3.0, openings=[window(0.1, 2.9)]), north(0, 3.0))
    assert POINT <= result.cost < HARD
    assert (of(room, "hood", "wall_cabinet"), of(room, "fridge")[0].asset) == ([], "fridge-low")


@pytest.mark.parametrize(("kind", "height"), [("sink", 0.9), ("stove", 0.9), ("fridge", 1.8), ("dishwasher", 0.85)])
def test_the_users_own_appliance_is_completed_and_not_doubled(kind, height):
    start = 0.0 if kind == "fridge" else 2.1
    own = north(start, start + 0.6, kind, height)
    result, room = fitted(kitchen(4.2, objects=[own]), *([north(0, start)] if start else []), north(start + 0.6, 4.2))
    assert (result.cost, room.objects[0], faults(room)) == (0, own, set())
    sink, stove, _, washer, hood = (
        piece for name in ("sink", "stove", "fridge", "dishwasher", "hood") for piece in of(room, name)
    )
    assert gap(sink, washer) < 0.65
    assert gap(sink, stove) > 0.29
    assert hood.center[0] == pytest.approx(stove.center[0], abs=1e-3)


def test_loose_appliances_are_joined_by_worktop():
    own = [north(0, 0.6, "fridge", 1.8), north(1.0, 1.8, "sink"), north(2.7, 3.3, "stove")]
    result, room = fitted(kitchen(3.7, objects=own))
    units = of(room, "unit")
    assert (result.cost, faults(room), len(of(room, "hood"))) == (0, set(), 1)
    assert [unit.kind for unit in units if unit.kind != "counter"] == ["fridge", "sink", "dishwasher", "stove"]
    assert sum(unit.size[0] for unit in units) == pytest.approx(3.7, abs=0.03)
    assert fitted(room)[0].modules == []


def test_an_appliance_hard_against_the_users_stove_is_a_fault():
    own = [north(0.9, 1.5, "stove"), north(2.4, 3.0, "fridge", 1.8)]
    result, room = fitted(kitchen(3.0, objects=own))
    assert (result.cost < POINT, gap(*of(room, "sink", "stove")) > 0.19) == (True, True)
    own = [north(0.6, 1.2, "stove"), north(1.8, 2.4, "fridge", 1.8)]
    assert fitted(kitchen(2.4, objects=own))[0].cost >= POINT


def test_nothing_rises_through_a_low_ceiling():
    _, room = fitted(kitchen(3.6, ceiling_height=2.05), north(0, 3.6))
    assert max(piece.top for piece in room.objects) == pytest.approx(2.05, abs=0.005)
    slope = CeilingZone([(0, 0), (1.3, 0), (1.3, DEEP), (0, DEEP)], 1.5)
    result, room = fitted(kitchen(3.6, ceiling_zones=[slope]), north(0, 3.6))
    assert (result.cost, faults(room)) == (0, set())
    assert min(span(piece)[0] for piece in room.objects if piece.top > 1.5) >= 1.3


def test_modules_are_read_back_as_their_runs():
    runs = north(0, 2.2), along(0.302, 0.0, 2.398, math.pi / 2)
    _, room = fitted(kitchen(3.4), *runs)
    host = of(room, "counter")[0]
    island = Piece("counter", (2.4, 0.8, 0.45), (1.2, 0.9, 0.9), math.pi)
    kettle = Piece("decor", (*host.center[:2], 1.0), (0.2, 0.2, 0.2), on=host.id)
    *read, kept, carried = as_runs([*room.objects, island, kettle])
    for found, run in zip(read, runs, strict=True):  # the shorter comes first, as it has the corner
        assert (*found.center, *found.size, found.yaw) == pytest.approx((*run.center, *run.size, run.yaw), abs=1e-3)
    assert (kept, carried) == (island, replace(kettle, on=read[1].id))
    assert all(map(is_module, room.objects))


@pytest.mark.parametrize("room_type", ["kitchen", "living_kitchen"])
def test_the_designer_teaches_runs_in_place_of_modules(room_type):
    rooms = [design(random_plan(Random(seed), room_type), Random(seed)) for seed in range(4)]
    rooms = list(filter(None, rooms))
    assert len(rooms) >= 3
    assert all(report.is_sound for report in inspect(rooms))
    for room in rooms:
        taught = as_taught(room, PLAIN).objects
        assert taught[0].kind == "kitchen_run"
        assert not any(map(is_module, taught))
        assert all(PLAIN.assets[piece.asset].kind == piece.kind for piece in taught)
