import math
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
import torch
from helpers import faults_in, kinds, rectangle, room, starter
from released import RELEASED

from clip_layout_addon.domain.asset import Asset, is_a_thing
from clip_layout_addon.domain.brief import Brief
from clip_layout_addon.domain.errors import ClipLayoutError, RoomRefused
from clip_layout_addon.domain.room import Piece
from clip_layout_addon.library.index import Index, write_index
from clip_layout_addon.library.starter import DESIGNS, belongs
from clip_layout_addon.rules.layouts import Layouts
from clip_layout_addon.rules.mounting import mount, piece_of
from clip_layout_addon.rules.runs import is_module
from clip_layout_addon.rules.site import Site
from clip_layout_addon.sampling.engine import Engine
from clip_layout_addon.training.designer.collection import STARTER_MODELS
from clip_layout_addon.training.state import CORPUS, read_corpus

DOOR = {"kind": "door", "a": [0.9, 0], "b": [1.7, 0], "hinge": "a", "swing": "in"}
WINDOW = {"kind": "window", "a": [1.0, 3.4], "b": [2.0, 3.4], "bottom": 1.1}
KITCHEN = room(room_type="kitchen", floor=rectangle(3.0, 3.4), openings=[DOOR, WINDOW])
BATHROOM = room(room_type="bathroom", floor=rectangle(2.4, 2.6), openings=[DOOR])


def mounted_in(empty, model, x, y, yaw=0.0, bottom=0.0, beside=()):
    """In the room's coordinates. None where it has no support."""
    layouts, asset = Layouts([site := Site(empty)], {}), DESIGNS[f"starter/nordic/plain/{model}"].asset
    layouts.rooms[0].add_given(beside)
    pose = np.array([[*site.frame.local((x, y)), yaw - site.frame.yaw, bottom]]).T
    proposals = mount(layouts, np.zeros(1, int), [asset], np.zeros(1, int), pose)
    return site.to_room(piece_of(proposals, 0, asset)) if proposals.supported[0] else None


def modules(furnished):
    return [piece for piece in furnished.objects if is_module(piece)]


def families(pieces):
    return {DESIGNS[piece.asset].family for piece in pieces}


def everything(furnished):
    return range(len(furnished.objects))


@pytest.fixture(scope="module")
def kitchen(engine):
    return engine.furnish(KITCHEN).room


@pytest.fixture(scope="module")
def bathroom(engine):
    return engine.furnish(BATHROOM).room


def test_a_run_goes_from_wall_to_wall_and_the_next_stops_at_its_front():
    first = mounted_in(KITCHEN, "kitchen_run-300", 2.6, 1.8, -math.pi / 2)
    assert (*first.center[:2], first.size[0]) == pytest.approx((2.7, 1.7, 3.4), abs=0.007)
    second = mounted_in(KITCHEN, "kitchen_run-240", 1.3, 3.05, beside=[first])
    assert (*second.center[:2], second.size[0]) == pytest.approx((1.2, 3.1, 2.4), abs=0.01)
    assert mounted_in(KITCHEN, "kitchen_run-240", 1.5, 1.7) is None


def test_a_corner_shower_needs_the_wall_at_its_own_hand():
    shower = mounted_in(BATHROOM, "shower-left-90", 0.6, 2.1)
    assert (*shower.center[:2], shower.size[0]) == pytest.approx((0.45, 2.15, 0.9), abs=0.004)
    assert mounted_in(BATHROOM, "shower-right-90", 0.6, 2.1) is None


def test_a_built_in_wardrobe_fills_its_alcove_and_stands_nowhere_else():
    alcove = room(floor=[[0, 0], [5, 0], [5, 4], [2.7, 4], [2.7, 4.6], [1, 4.6], [1, 4], [0, 4]], ceiling_height=2.5)
    assert mounted_in(alcove, "wardrobe-built-in", 1.8, 4.25).size == pytest.approx((1.7, 0.6, 2.5), abs=0.007)
    assert mounted_in(alcove, "wardrobe-built-in", 3.8, 3.7) is None


def test_a_wall_tv_hangs_and_a_mirror_is_centred_over_its_basin():
    tv = mounted_in(room(), "tv-wall-55", 2.0, 3.72, bottom=0.1)
    assert tv.kind == "tv" and tv.bottom > 0.7 and tv.center[1] == pytest.approx(3.766)
    mirror = mounted_in(BATHROOM, "mirror-basin-55", 1.4, 2.55, bottom=0.8, beside=[starter("basin-60", 1.2, 2.37)])
    assert mirror.center[0] == pytest.approx(1.2) and 1.0 < mirror.bottom < 1.2


def test_a_kitchen_is_modules_of_one_family(kitchen):
    count = Counter(kinds(kitchen))
    assert [count[kind] for kind in ("sink", "stove", "fridge", "hood", "kitchen_run")] == [1, 1, 1, 1, 0]
    assert len(families(modules(kitchen))) == 1 and not faults_in(kitchen)


def test_raw_kitchens_have_modules_and_no_runs(engine):
    for result in engine.furnish_many([(KITCHEN, n) for n in range(4)], Brief(raw=True)):
        assert modules(result.room) and "kitchen_run" not in kinds(result.room)
    with pytest.raises(ClipLayoutError, match="has no kitchen run"):
        engine.add(KITCHEN, "kitchen_run", None, Brief())


def test_a_bathroom_has_its_fixtures_and_a_mirror_over_the_basin(bathroom):
    count = Counter(kinds(bathroom))
    assert count["toilet"] == count["basin"] == 1 and count["bathtub"] + count["shower"] >= 1
    basin, mirror = (next(piece for piece in bathroom.objects if piece.kind == kind) for kind in ("basin", "mirror"))
    assert abs(basin.local(mirror.center)[0]) < 0.01 and not faults_in(bathroom)


@pytest.mark.parametrize("room_type", ["bedroom", "living_dining", "kids_room", "hall", "living_kitchen"])
def test_a_room_gets_only_the_shapes_that_belong_in_it(engine, room_type):
    furnished = engine.furnish(room(room_type=room_type, floor=rectangle(4.4, 3.8 + 3 * ("living" in room_type)))).room
    assert all(
        belongs(piece.asset, room_type) for piece in furnished.objects if not (is_module(piece) or is_a_thing(piece))
    )
    assert len(furnished.objects) > 4 and not faults_in(furnished)


def test_every_desk_of_a_workplace_has_a_chair(engine):
    furnished = engine.furnish(room(room_type="workplace", floor=rectangle(4.4, 7))).room
    desks, chairs = ([piece for piece in furnished.objects if piece.kind == kind] for kind in ("desk", "chair"))
    assert len(desks) >= 2 and not faults_in(furnished)
    assert all(any(math.dist(chair.center[:2], desk.point(0, -0.4)) < 0.6 for chair in chairs) for desk in desks)


@pytest.mark.parametrize(("room_type", "lacked"), [("bathroom", "toilet|basin"), ("kitchen", "stove|fridge|sink")])
def test_too_small_a_room_gets_what_fits_and_a_note(engine, room_type, lacked):
    door = {"kind": "door", "a": [0.05, 0], "b": [0.75, 0], "swing": "in"}
    result = engine.furnish(room(room_type=room_type, floor=rectangle(0.8, 0.9), openings=[door]))
    (note,) = result.notes
    assert "too small" in note and any(kind in note for kind in lacked.split("|")) and not faults_in(result.room)


def test_the_users_own_fixtures_are_completed_and_never_doubled(engine):
    toilet = Piece("toilet", (2.0, 2.28, 0.4), (0.38, 0.64, 0.8), id="mine")
    count = Counter(kinds(engine.furnish(replace(BATHROOM, objects=[toilet])).room))
    assert count["toilet"] == count["basin"] == 1
    fridge = Piece("fridge", (2.67, 0.36, 0.9), (0.7, 0.65, 1.8), -math.pi / 2, id="mine")
    count = Counter(kinds(engine.furnish(replace(KITCHEN, objects=[fridge])).room))
    assert count["fridge"] == count["sink"] == count["stove"] == 1


def test_a_fitted_kitchen_gets_no_second_one(engine, kitchen):
    assert modules(engine.furnish(replace(kitchen, objects=modules(kitchen)), Brief(seed=1)).room) == modules(kitchen)


def test_a_librarys_stove_takes_its_slot_among_the_starters_units(engine, tmp_path):
    stoves = [Asset("mine/stove", "stove", (0.58, 0.62, 0.9)), Asset("mine/range", "stove", (1.2, 0.7, 0.9))]
    write_index(tmp_path, Index(stoves, engine.library.embeddings[:2]))
    furnished = Engine(libraries=[str(tmp_path), "starter-dressing"], device="cpu").furnish(KITCHEN).room
    assert [piece.asset for piece in modules(furnished) if piece.asset not in DESIGNS] == ["mine/stove"]
    with pytest.raises(RoomRefused, match="no fitted units"):
        Engine(libraries=[str(tmp_path)], device="cpu").furnish(KITCHEN)


def test_restyling_changes_a_kitchens_family_and_none_of_its_boxes(engine, kitchen):
    old, new = modules(kitchen), modules(engine.restyle(kitchen, everything(kitchen), Brief(seed=1)).room)
    assert [(p.id, p.center, p.size) for p in new] == [(p.id, p.center, p.size) for p in old]
    assert len(families(new)) == 1 and families(new) != families(old)


def test_rearranging_fits_a_kitchen_anew_in_its_family_and_finishes(engine, kitchen):
    moved = engine.rearrange(kitchen, everything(kitchen), Brief(seed=1)).room
    (old,), (new,) = ([piece for piece in each.objects if piece.kind == "sink"] for each in (kitchen, moved))
    assert (new.asset, new.finishes) == (old.asset, old.finishes) and new.center != old.center
    assert len({piece.id for piece in moved.objects}) == len(moved.objects) and not faults_in(moved)


def test_a_replaced_module_keeps_its_slot_and_its_neighbours(engine, kitchen):
    n = kinds(kitchen).index("sink")
    after = engine.replace(kitchen, n, "", asset="starter/industrial/plain/sink-80").room
    assert after.objects[n].asset == "starter/industrial/plain/sink-80"
    assert [(p.center, p.size) for p in after.objects] == [(p.center, p.size) for p in kitchen.objects]


def test_a_bathroom_can_be_rearranged_restyled_and_added_to(engine, bathroom):
    for change in (engine.rearrange, engine.restyle):
        changed = change(bathroom, everything(bathroom), Brief(seed=1)).room
        assert kinds(changed) == kinds(bathroom) and changed.objects != bathroom.objects and not faults_in(changed)
    assert belongs(engine.add(bathroom, None, None, Brief()).room.objects[-1].asset, "bathroom")


def test_older_weights_refuse_the_rooms_that_they_do_not_know():
    with pytest.raises(RoomRefused, match=r"This model furnishes .*, not kitchen"):
        Engine(str(RELEASED / "checkpoint.safetensors"), device="cpu").furnish(KITCHEN)


def test_a_stored_corpus_keeps_its_models_and_foreign_assets(tmp_path):
    arrays = {"sources": torch.tensor([[0, 1, 2, -1]]), "rooms": torch.tensor([[5, 3, 0]])}
    CORPUS.write(tmp_path / "corpus", arrays, {"models": ["bed-120", "bed-90"], "room_types": ["living_room"]})
    read = read_corpus(tmp_path / "corpus")
    assert read["sources"].tolist() == [[1, 0, len(STARTER_MODELS), -1]] and read["rooms"].tolist() == [[5, 3, 1]]
