"""Small things: the tables, how groups are laid out, and what rooms get of them."""

import math
from collections import Counter
from dataclasses import replace
from itertools import combinations, islice

import pytest
import torch
from helpers import faults_in, rectangle, room

from clip_layout_addon.domain.asset import is_a_thing
from clip_layout_addon.domain.brief import Brief
from clip_layout_addon.domain.kinds import CARRIED, KINDS
from clip_layout_addon.domain.room import Piece
from clip_layout_addon.domain.room_types import ROOM_TYPES
from clip_layout_addon.domain.rule import HARD
from clip_layout_addon.domain.sills import is_on_a_sill
from clip_layout_addon.library.choices import Choices
from clip_layout_addon.library.things import _TABLES, GROUPS, THINGS
from clip_layout_addon.rules.boxes import Pair, box_of
from clip_layout_addon.rules.ledges import SORTS
from clip_layout_addon.rules.site import Site
from clip_layout_addon.sampling.batch import Setup
from clip_layout_addon.sampling.constraints import distances
from clip_layout_addon.sampling.things.dressing import dressing, set_down
from clip_layout_addon.sampling.things.groups import menu_of, things_in, words_in
from clip_layout_addon.training.ledges import trained

LOUNGE = room(
    room_type="living_dining",
    floor=rectangle(7.2, 4.8),
    openings=[{"kind": "door", "a": [0.2, 0], "b": [1.1, 0]}, {"kind": "window", "a": [7.2, 1], "b": [7.2, 3.4]}],
)


def thing(engine, name):
    return engine.library.by_id[f"starter/things/plain/decor-{name}"]


def furniture(engine, model, x, y, yaw=0.0):
    return replace(engine.library.by_id[f"starter/nordic/plain/{model}"].at(x, y, yaw, 2.6), id=model)


def after(engine, given, plan, key=0, **mood):
    """The room after a plan, and what that returned."""
    with torch.inference_mode():
        sampler, (candidate,) = Setup(engine.model, engine.library).sampler([(Site(given), key)])
        vars(candidate).update(mood)
        result = sampler.complete({candidate: plan(candidate)})[candidate]
    return candidate.layout.room(), result


def labels(layout):
    return Counter(piece.extra["label"] for piece in layout.objects if is_a_thing(piece))


@pytest.fixture(scope="module")
def layouts(engine):
    tasks = [(given, variant) for given in (room(), LOUNGE) for variant in range(4)]
    return {full: [r.room for r in engine.furnish_many(tasks, Brief(fullness=full))] for full in (0, 0.7, 1)}


def test_no_name_stands_in_two_tables():
    for table, rows in (("THINGS", THINGS), ("GROUPS", GROUPS)):
        assert sum(len(module.get(table, ())) for module in _TABLES) == len(rows)
    assert sum(row.kind in CARRIED for row in THINGS.values()) >= 120


def test_groups_name_only_things_and_places_that_exist():
    for name, group in GROUPS.items():
        members = [THINGS[member] for word in words_in(group) for member in things_in(word)]
        assert set(group.rooms or ()) <= ROOM_TYPES.keys(), name
        for sort, *host in (place.split() for place in group.on.split(",")):
            assert {sort, *host} <= {*SORTS, *KINDS, "door"}, name
            assert all(member.hangs == (sort == "wall") for member in members), name
            assert SORTS.get(sort, "surface") != "surface" or all(m.kind in CARRIED for m in members), name


def test_the_members_of_a_group_keep_apart_and_within_its_box(engine):
    options = menu_of(engine.library).options
    assert len(options) == len(GROUPS)
    for option in options:
        hung = option.group.on.startswith("wall") and not option.group.on.startswith("wall_shelf")
        for setting in islice(option.settings(1.0, hung), 2):
            pieces = [
                Piece("", (m.x, m.y, m.bottom + m.asset.size[2] / 2), m.asset.size, m.yaw) for m in setting.members
            ]
            corners = [corner for piece in pieces for corner in piece.corners()]
            assert all(abs(corner[n]) < setting.size[n] / 2 + 1e-6 for corner in corners for n in (0, 1)), option.name
            for (a, one), (b, other) in combinations(zip(pieces, setting.members, strict=True), 2):
                is_level = min(a.top, b.top) - max(a.bottom, b.bottom) > 1e-6 and one.on == other.on
                assert not is_level or Pair(box_of(a), box_of(b)).gap > 0, option.name


def test_fullness_runs_from_bare_to_cluttered_and_every_room_is_sound(layouts):
    bare, usual, full = (sum(len(layout.objects) for layout in own) / len(own) for own in layouts.values())
    assert bare < 25 and 45 <= usual < full - 20 and full >= 80
    assert [faults_in(layout) for own in layouts.values() for layout in own] == [[]] * 24


def test_things_stand_on_in_and_under_furniture_on_sills_and_on_each_other(layouts):
    found = set()
    for layout in layouts[1]:
        by_id = {piece.id: piece for piece in layout.objects}
        for piece in filter(is_a_thing, layout.objects):
            if host := by_id.get(piece.on):
                assert replace(piece, on=None).rests_on(host)
                found.add("stacked" if is_a_thing(host) else "top" if piece.bottom > host.top - 0.01 else "inside")
            elif is_on_a_sill(layout.openings, piece.center):
                assert piece.bottom == pytest.approx(0.9, abs=1e-3)
                found.add("sill")
            else:
                found.add("floor" if piece.bottom < 0.02 else "wall")
    assert found == {"stacked", "top", "inside", "sill", "floor", "wall"}


def test_a_lone_ornament_does_not_come_twice(layouts):
    for layout in layouts[1]:
        assert max(labels(layout)[name] for name in ("globe", "bust", "sculpture", "orchid", "wall clock")) <= 1


def test_a_table_is_laid_alike_before_each_chair(engine):
    chairs = [
        replace(furniture(engine, "chair-45", 3.5 + x, 2.4 + y, (y < 0) * math.pi), id=f"chair{x}{y}")
        for x in (-0.4, 0.4)
        for y in (-0.62, 0.62)
    ]
    given = replace(LOUNGE, objects=[furniture(engine, "dining_table-160", 3.5, 2.4), *chairs])
    for key in range(3):
        laid = [piece for piece in after(engine, given, dressing, key, fullness=1.0)[0].objects if piece.on]
        places = [{p.asset for p in laid if math.dist(p.center[:2], chair.point(0, -0.42)) < 0.2} for chair in chairs]
        assert set.intersection(*places)


def test_a_messy_room_is_more_askew_than_a_tidy_one(engine):
    given = replace(LOUNGE, objects=[furniture(engine, "bookcase-open-160", 3, 4.6)])

    def most_askew(mess):
        pieces = filter(is_a_thing, after(engine, given, dressing, mess=mess)[0].objects)
        return max(abs(math.degrees(math.remainder(piece.yaw, math.pi / 2))) for piece in pieces)

    assert most_askew(0) <= 1.01 and most_askew(1) > 10


def test_what_is_barred_or_never_wanted_stays_out(engine):
    given = replace(LOUNGE, objects=[furniture(engine, "bookcase-open-160", 3, 4.6)])
    assert any("book" in piece.asset for piece in after(engine, given, dressing)[0].objects[1:])
    barred = after(engine, given, lambda candidate: dressing(candidate, lambda asset: "book" in asset.id))[0]
    assert barred.objects[1:] and not any("book" in piece.asset for piece in barred.objects[1:])
    assert not menu_of(engine.library.chosen(Choices(never=("starter/things/*",)))).options


def test_a_thing_that_is_asked_for_goes_on_its_host_where_the_costs_allow(engine):
    given = replace(LOUNGE, objects=[furniture(engine, "desk-140", 3, 4.4)])

    def plan(candidate):
        (desk,) = candidate.layout.placed
        plate = yield from set_down(candidate, [thing(engine, "dinner-plate")], [desk], ["top"])
        apple = yield from set_down(candidate, [thing(engine, "apple")], [plate])
        close = [lambda few: HARD * (Pair(few.boxes, plate.box).gap > 0.1)]
        mug = yield from set_down(candidate, [thing(engine, "mug")], [desk], ["top"], close)
        return apple, mug, (yield from set_down(candidate, [thing(engine, "monitor")], [apple]))

    layout, (*_, on_an_apple) = after(engine, given, plan)
    desk, plate, apple, mug = layout.objects
    assert (plate.on, apple.on, mug.on, on_an_apple) == (desk.id, plate.id, desk.id, None)
    assert plate.bottom == pytest.approx(0.75, abs=1e-3) and 0 < Pair(box_of(mug), box_of(plate)).gap <= 0.101


def test_without_a_host_the_network_knows_where_a_thing_belongs(engine):
    models = ("desk-140", 2, 4.4), ("bookcase-open-low-100", 4, 4.6), ("bed-160", 6, 3.7)
    given = room(floor=rectangle(7.2, 4.8), objects=[], openings=[])
    given = replace(given, objects=[furniture(engine, *model) for model in models])
    hosts = [after(engine, given, lambda c: set_down(c, [thing(engine, "keyboard")]), key)[1] for key in range(8)]
    assert Counter(placed.carrier.piece.kind for placed in hosts)["desk"] >= 7


def test_a_window_from_a_scene_gets_things_only_if_it_has_a_sill(engine):
    def on_sills(**extra):
        given = replace(LOUNGE, to_world=[[float(i == j) for j in range(4)] for i in range(4)])
        given = replace(given, openings=[replace(opening, extra=extra) for opening in given.openings])
        pieces = after(engine, given, dressing, fullness=1.0)[0].objects
        return [piece.center[0] + piece.size[1] / 2 - 7.2 for piece in pieces if piece.center[0] > 7.2]

    assert on_sills() == on_sills(sill_depth=0) == []
    assert 0 < max(on_sills(sill_depth=0.12)) < 0.12


def test_training_gives_a_network_that_dresses(engine, layouts):
    bare = [replace(layout, objects=[p for p in layout.objects if not is_a_thing(p)]) for layout in layouts[0.7][:2]]
    model = trained(bare, Setup(engine.model, engine.library), steps=20, passes=1)
    assert all(value.isfinite().all() and value.grad.any() for value in model.parameters())


def test_nothing_is_set_down_into_a_thin_pad(engine):
    desk = furniture(engine, "desk-140", 2, 4.4)
    pad = thing(engine, "desk-pad").at(2, 4.4, 0, 2.6)
    pad = replace(pad, center=(2, 4.4, desk.top + pad.size[2] / 2))

    def plan(candidate):
        host, mat = candidate.layout.placed
        near = [lambda few: distances(few.boxes, (mat.box.x, mat.box.y))]
        mug = yield from set_down(candidate, [thing(engine, "mug")], [host], ("top",), near)
        return Pair(mug.box, mat.box).gap

    assert after(engine, replace(room(floor=rectangle(7.2, 4.8), openings=[]), objects=[desk, pad]), plan)[1] > 0
