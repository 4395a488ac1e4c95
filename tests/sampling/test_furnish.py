import json
import math
from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest
import shapely
from helpers import BEDROOM, SHARED, families, kinds, python, rectangle, room, starter
from hypothesis import given
from hypothesis import strategies as st
from shapely.ops import substring

from clip_layout_addon.domain.asset import is_a_thing
from clip_layout_addon.domain.brief import Brief
from clip_layout_addon.domain.errors import ClipLayoutError
from clip_layout_addon.domain.files import DATA
from clip_layout_addon.domain.kinds import CARRIED, kind_of, kinds_with
from clip_layout_addon.domain.room import Piece
from clip_layout_addon.domain.room_types import ROOM_TYPES
from clip_layout_addon.domain.roomfile import read_rooms, write_rooms
from clip_layout_addon.domain.sills import is_on_a_sill
from clip_layout_addon.rules.inspection import inspect
from clip_layout_addon.rules.ledges import ON_LEGS
from clip_layout_addon.sampling.result import Result
from clip_layout_addon.sampling.sampler import are_alike
from clip_layout_addon.training.designer.recipes import random_plan

CIRCLE = [[3 * math.cos(n * math.tau / 96), 3 * math.sin(n * math.tau / 96)] for n in range(96)]


def kept_clear(door, is_compact):
    """A compact room keeps only the step into it free, and an open side needs none."""
    leaf = shapely.LineString([door.a, door.b])
    if not is_compact:
        return leaf.buffer(0.7, cap_style="flat")
    if door.extra.get("open") and leaf.length > 1:
        return shapely.Polygon()
    sweeps = not (door.extra.get("open") or door.extra.get("sliding") or door.extra.get("swing") == "out")
    return substring(leaf, 0.15, 0.85, normalized=True).buffer(0.64 if sweeps else 0.36, cap_style="flat")


def assert_usable(furnished, notes=()):
    """An essential may be lacking only if one of the notes names it."""
    room_type = ROOM_TYPES[furnished.room_type]
    floor = shapely.Polygon(furnished.floor, furnished.holes).buffer(0.01)
    within = [piece for piece in furnished.objects if not is_on_a_sill(furnished.openings, piece.center)]
    plans = [(piece, shapely.Polygon(piece.outline or piece.corners())) for piece in within]
    assert all(floor.covers(plan) for _, plan in plans)
    standing = [(piece, plan) for piece, plan in plans if piece.kind not in ("rug", "ceiling_lamp")]
    for (a, plan_a), (b, plan_b) in combinations(standing, 2):
        tucked_in = any(x.kind in kinds_with(*kind_of(y.kind).tucks_under) for x, y in ((a, b), (b, a)))
        stacked = min(a.top, b.top) - max(a.bottom, b.bottom) < 0.005
        held = b.kind in CARRIED and (b.rests_on(a) or (a.kind in ON_LEGS and b.top < a.top))
        assert tucked_in or stacked or held or plan_a.intersection(plan_b).area < 0.01, (a.id, b.id)
    for door in (opening for opening in furnished.openings if opening.kind == "door"):
        swing = kept_clear(door, room_type.ways.compact)
        assert not any(swing.intersects(plan) for piece, plan in standing if piece.bottom < 1.9)
    for kind in Counter(room_type.essentials) - Counter(kinds(furnished)):
        assert any(kind in note.partition("so it has no ")[2] for note in notes), kind


@pytest.mark.parametrize("room_type", ROOM_TYPES)
def test_every_room_type_is_furnished(engine, room_type):
    furnished = engine.furnish(room(room_type=room_type, floor=rectangle(4.4, 6.5))).room
    assert_usable(furnished)
    assert len(furnished.objects) >= 6
    assert len({piece.id for piece in furnished.objects}) == len(furnished.objects)


@given(st.integers(0, 10**6))
def test_random_plans_are_furnished_usably(engine, seed):
    plan = random_plan(Random(-seed - 0.5))
    roomy = shapely.Polygon(plan.floor).area > max(2.5 * ROOM_TYPES[plan.room_type].least_area, 4.5)
    try:
        result = engine.furnish(plan, Brief(seed=seed))
        assert_usable(result.room, () if roomy else result.notes)
    except ClipLayoutError:
        assert not roomy


@pytest.mark.parametrize("room_type", [name for name, row in ROOM_TYPES.items() if "sink" not in row.essentials])
def test_a_round_room_is_furnished(engine, room_type):
    assert_usable(engine.furnish(room(room_type=room_type, floor=CIRCLE, openings=[])).room)


def test_a_round_kitchen_is_told_that_units_need_a_straight_wall(engine):
    result = engine.furnish(room(room_type="kitchen", floor=CIRCLE, openings=[]))
    assert_usable(result.room, result.notes)
    assert "straight wall" in result.notes[0] and result.notes[0].endswith("no sink or stove or fridge")
    with pytest.raises(ClipLayoutError, match="straight wall"):
        engine.furnish(room(room_type="living_kitchen", floor=CIRCLE, openings=[]))


def test_the_seed_decides_the_layout(engine):
    first, again, other = (engine.furnish(room(), Brief(seed=seed)).room.objects for seed in (1, 1, 2))
    assert first == again != other


def test_winding_and_a_far_origin_change_nothing(engine):
    def moved(points):
        return [[x + 500_000, y - 4_000_000] for x, y in points]

    openings = [o | dict(zip("ab", moved([o["b"], o["a"]]), strict=True)) for o in BEDROOM["openings"]]
    here = engine.furnish(room()).room
    there = engine.furnish(room(floor=moved(BEDROOM["floor"][::-1]), openings=openings)).room
    assert [piece.asset for piece in here.objects] == [piece.asset for piece in there.objects]
    for a, b in zip(here.objects, there.objects, strict=True):
        assert math.dist(moved([a.center[:2]])[0], b.center[:2]) < 0.002


def test_objects_in_the_room_are_kept_and_set_the_style(engine):
    bed = replace(starter("bed-160", 2.2, 2.73), asset="starter/classic/walnut/bed-160", id="mine")
    piano = Piece("piano", (3.6, 0.35, 0.6), (1.4, 0.6, 1.2), asset="nowhere/piano")
    furnished = engine.furnish(replace(room(), objects=[bed, piano])).room
    assert furnished.objects[:2] == [bed, piano] and kinds(furnished).count("bed") == 1
    assert_usable(furnished)
    assert set(families(furnished.objects[2:])) == {"classic"}
    assert furnished.scheme.finishes["textile"].material == "leather"


def test_five_seeds_give_three_places_for_the_bed_and_several_styles(engine):
    rooms = [engine.furnish(room(), Brief(seed=seed)).room for seed in range(3, 8)]
    beds = [furnished.objects[0] for furnished in rooms]
    assert sum(not any(are_alike(bed, other) for other in beds[:n]) for n, bed in enumerate(beds)) >= 3
    assert len({furnished.scheme.style for furnished in rooms}) >= 3


def test_the_best_of_several_candidates_is_no_worse_than_the_first(engine):
    plans = [(replace(random_plan(Random(f"candidates {n}")), id=n), 0) for n in range(24)]

    def well_designed(candidates):
        results = engine.furnish_many(plans, Brief(candidates=candidates))
        return sum(report.is_well_designed for report in inspect([r.room for r in results if isinstance(r, Result)]))

    assert well_designed(8) >= max(well_designed(1) - 1, 18)


def test_fullness_runs_from_sparse_to_lived_in(engine):
    lounge = room(room_type="living_room", floor=rectangle(4.4, 5.5))
    sparse, usual, full = (
        sum(len(engine.furnish(lounge, Brief(seed=seed, fullness=fullness)).room.objects) for seed in range(4))
        for fullness in (0, 0.6, 1)
    )
    assert 1.5 * sparse < usual < full


def test_rooms_are_dressed(engine):
    found = Counter()
    for room_type in ("bedroom", "living_room", "dining_room"):
        furnished = engine.furnish(room(room_type=room_type, floor=rectangle(4.4, 5))).room
        found.update(kinds(furnished))
        by_id = {piece.id: piece for piece in furnished.objects}
        for piece in (piece for piece in furnished.objects if not is_a_thing(piece)):
            assert (piece.on is not None) == (piece.kind in CARRIED)
            assert piece.on is None or piece.bottom == pytest.approx(by_id[piece.on].top, abs=1e-3)
    assert found["decor"] >= 6 and found["table_lamp"] and found["wall_art"] and found["curtain"]


@pytest.mark.parametrize("floor", [rectangle(1.5, 1.5), rectangle(0.9, 8)])
def test_a_room_too_small_is_refused(engine, floor):
    with pytest.raises(ClipLayoutError, match=r"too small.*bedroom"):
        engine.furnish(room(floor=floor, openings=[]))


def test_a_room_at_the_limit_of_objects_gets_no_more(engine):
    crumbs = [Piece("decor", (0.01, 3.7, 0.005 + n / 1000), (0.01, 0.01, 0.001)) for n in range(500)]
    assert len(engine.furnish(replace(room(), objects=crumbs[:498])).room.objects) == 500
    with pytest.raises(ClipLayoutError, match="limit is 500"):
        engine.furnish(replace(room(), objects=crumbs))
    with pytest.raises(ClipLayoutError, match="limit is 500"):
        engine.add(replace(room(), objects=crumbs), "plant", None, Brief())


def test_a_room_of_no_furnished_type_passes_through_with_a_note(engine):
    result = engine.furnish(room(room_type="other"))
    assert result.room == room(room_type="other") and result.notes == ["Left unfurnished: its type is other"]


def test_the_network_alone_keeps_most_pieces_inside(engine):
    pieces = [piece for seed in range(10) for piece in engine.furnish(room(), Brief(seed=seed, raw=True)).room.objects]
    floor = shapely.Polygon(BEDROOM["floor"]).buffer(0.02)
    assert sum(floor.covers(shapely.Polygon(piece.corners())) for piece in pieces) > 0.9 * len(pieces) > 50


@pytest.mark.skipif(not (SHARED / "judge.py").exists(), reason="needs ../shared")
def test_real_flats_satisfy_the_judge(engine, tmp_path):
    flats = read_rooms(SHARED / "rooms/flats.jsonl")
    write_rooms(
        tmp_path / "out.jsonl", [done.room for done in engine.furnish_many([(flat, 0) for flat in flats], Brief())]
    )
    score = json.loads(python(SHARED / "judge.py", tmp_path / "out.jsonl", "--json").stdout)
    assert score["sound"] >= 0.99 and score["pieces"] > 16 and score["decor"] >= 3
    assert min(score["habits"].values()) >= 0.94 and score["well designed"] >= 0.85
    assert score["design"].pop("living room has a tv") >= 0.8 and min(score["design"].values()) >= 0.92
    assert not {"outside", "collision", "door blocked"} & set(score["rooms with fault"])


def test_every_window_of_the_demo_room_gets_curtains_and_a_sparse_room_all_or_none(engine):
    (sample,) = read_rooms(DATA / "sample-room.json")
    for fullness, counts in ((0.7, {2}), (0.3, {0, 2})):
        results = engine.furnish_many([(sample, n) for n in range(5)], Brief(fullness=fullness))
        assert {sum(piece.kind == "curtain" for piece in result.room.objects) for result in results} <= counts


def test_chairs_go_with_a_table_that_becomes_a_sofa_unless_they_are_the_users(engine):
    chairs = [starter("chair-45", x, y, yaw) for x in (2.7, 3.3) for y, yaw in ((1.95, math.pi), (3.05, 0))]
    pieces = [starter("dining_table-130", 3, 2.5), *chairs[:3], replace(chairs[3], locked=True)]
    given = replace(room(floor=rectangle(6, 5), openings=[]), room_type="living_dining")
    given = replace(given, objects=[replace(piece, id=f"piece-{n}") for n, piece in enumerate(pieces)])
    result = engine.replace(given, 0, "a sofa")
    assert [(piece.kind, piece.locked) for piece in result.room.objects] == [("sofa", None), ("chair", True)]
    assert "These were at the dining table, and are gone with it: chair (3)" in result.notes
    assert len(engine.replace(given, 0, "a rustic dining table").room.objects) == 5


def test_a_hall_of_an_office_gets_its_lamps_and_a_curtain_at_every_window(engine):
    windows = [{"kind": "window", "a": [x, 15], "b": [x + 1.5, 15]} for x in range(1, 18, 3)]
    given = room(room_type="workplace", floor=rectangle(19, 15), openings=[BEDROOM["openings"][0], *windows])
    counts = Counter(piece.kind for piece in engine.furnish(given).room.objects)
    assert counts["curtain"] == 6 and counts["ceiling_lamp"] > 1
