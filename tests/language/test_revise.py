"""A revision changes what was asked and what depends on that. Small things go with what carries them."""

import json
import math
from dataclasses import replace

import bpy
import pytest
from helpers import faults_in, kinds, read_lines, rectangle, room

from clip_layout_addon.app.cli import main
from clip_layout_addon.domain.asset import is_small
from clip_layout_addon.domain.brief import Brief
from clip_layout_addon.domain.colours import colour_named
from clip_layout_addon.domain.errors import ClipLayoutError
from clip_layout_addon.domain.roomfile import write_rooms
from clip_layout_addon.domain.wish import MET, NOT_MET
from clip_layout_addon.rules.relations import related

TEXT = "a double bed with two nightstands, an armchair, a desk with a tray on it and a mug on the tray"


@pytest.fixture(scope="module")
def bedroom(engine):
    return engine.furnish(room(floor=rectangle(4.6, 5.2)), Brief(description=TEXT)).room


def revised(engine, before, text):
    result = engine.revise(before, Brief(description=text))
    assert {wish.state for wish in result.wishes} == {MET}, result.wishes
    assert is_whole(result.room)
    return result.room


def is_whole(furnished):
    pieces = by_id(furnished)
    return not faults_in(furnished) and all(p.rests_on(pieces[p.on]) for p in furnished.objects if p.on)


def by_id(furnished):
    return {piece.id: piece for piece in furnished.objects}


def one(furnished, name):
    return next(piece for piece in furnished.objects if name in (piece.kind, piece.extra.get("label")))


def test_nightstands_and_their_lamps_follow_the_bed(engine, bedroom):
    after = revised(engine, bedroom, "the bed on the other wall")
    bed = one(after, "bed")
    assert math.cos(bed.yaw - one(bedroom, "bed").yaw) < 0.5 and bed.asset == one(bedroom, "bed").asset
    assert [related("next to", piece, bed) for piece in after.objects if piece.kind == "nightstand"] == [True, True]
    carried = [piece for piece in bedroom.objects if str(piece.on).startswith("nightstand")]
    assert carried and all(by_id(after)[piece.id].on == piece.on for piece in carried)


def test_a_piece_goes_with_what_is_on_it_and_nothing_else_moves(engine, bedroom):
    after = revised(engine, bedroom, "lose the desk")
    assert "desk" not in kinds(after) and one(bedroom, "mug").id not in by_id(after)
    assert all(piece == by_id(bedroom)[piece.id] for piece in after.objects) and "armchair" in kinds(after)


def test_a_colour_changes_only_that_piece(engine, bedroom):
    after = revised(engine, bedroom, "sage green armchair")
    assert [piece.kind for piece in after.objects if piece != by_id(bedroom)[piece.id]] == ["armchair"]
    assert one(after, "armchair").finishes["upholstery"].colour == colour_named("sage green")


def test_seat_six(engine):
    dining = room(room_type="dining_room", floor=rectangle(4.6, 5.2))
    before = engine.furnish(dining, Brief(description="a table with four chairs")).room
    assert kinds(revised(engine, before, "seat six")).count("chair") == 6


def test_more_lived_in_only_adds(engine, bedroom):
    after = revised(engine, bedroom, "more lived in")
    assert len(after.objects) > len(bedroom.objects) and all(by_id(after)[p.id] == p for p in bedroom.objects)


@pytest.mark.parametrize("own", [{"locked": True}, {"asset": None, "finishes": None}])
def test_what_is_the_users_stays_and_the_verdict_says_so(engine, bedroom, own):
    before = replace(bedroom, objects=[replace(p, **own) if p.kind == "armchair" else p for p in bedroom.objects])
    result = engine.revise(before, Brief(description="lose the armchair"))
    assert result.room.objects == before.objects and [wish.state for wish in result.wishes] == [NOT_MET]


def test_a_revision_needs_words(engine, bedroom):
    with pytest.raises(ClipLayoutError):
        engine.revise(bedroom, Brief())


def test_the_other_actions_carry_things_along(engine, bedroom):
    everything, desk = range(len(bedroom.objects)), bedroom.objects.index(one(bedroom, "desk"))
    mug = one(bedroom, "mug")
    for result in (
        engine.rearrange(bedroom, everything, Brief()),
        engine.restyle(bedroom, everything, Brief("industrial")),
        engine.replace(bedroom, desk, "a bigger desk"),
        engine.replace(bedroom, desk, "move it next to the door"),
        engine.add(bedroom, "decor", None, Brief()),
    ):
        after = by_id(result.room)
        assert is_whole(result.room) and (after[mug.id].on, after[mug.id].extra["label"]) == (mug.on, "mug")
        assert sum(map(is_small, result.room.objects)) > 0.7 * sum(map(is_small, bedroom.objects))


def test_the_command(bedroom, tmp_path, capsys):
    write_rooms(source := tmp_path / "in.jsonl", [bedroom])
    out = tmp_path / "out.jsonl"
    assert main(["revise", str(source), "--prompt", "no armchair, add a harp", "--explain", "--out", str(out)]) == 0
    assert "armchair" not in [piece["kind"] for piece in read_lines(out)[0]["objects"]]
    assert "met: no armchair" in (said := capsys.readouterr().err) and "not met: harp" in said


def test_the_operator_is_one_undo_step_and_shows_its_verdicts(empty_file):
    def placed():
        return sorted(obj["clip_layout_kind"] for obj in bpy.data.objects if "clip_layout_kind" in obj)

    bpy.ops.mesh.primitive_plane_add(size=4.5)
    bpy.ops.clip_layout.furnish_room(describe="a bed and a plant, nothing else", candidates=1)
    bpy.ops.ed.undo_push()
    assert bpy.ops.clip_layout.revise("EXEC_DEFAULT", True, prompt="an armchair instead of the plant") == {"FINISHED"}
    assert placed() == ["armchair", "bed"]
    assert {wish["state"] for wish in json.loads(bpy.context.scene.clip_layout.verdicts)} == {MET}
    bpy.ops.ed.undo()
    assert placed() == ["bed", "plant"]


def test_each_room_of_a_flat_has_its_own_text(empty_file):
    for x in (0, 6):
        bpy.ops.mesh.primitive_plane_add(size=4, location=(x, 0, 0))
    bpy.ops.clip_layout.find_rooms()
    settings = bpy.context.scene.clip_layout
    for entry, text in zip(settings.rooms, ("a bed", "a study with two desks"), strict=True):
        entry.room_type, entry.text = "bedroom", f"{text}, nothing else"
    assert bpy.ops.clip_layout.furnish_flat(candidates=1) == {"FINISHED"}
    placed = [obj.get("clip_layout_kind") for obj in bpy.data.objects]
    assert (placed.count("bed"), placed.count("desk")) == (1, 2)
    assert [entry.room_type for entry in settings.rooms] == ["bedroom", "library"]


def test_a_plant_that_is_given_no_place_stands_at_a_wall(engine):
    before = engine.furnish(room(room_type="living_room", floor=rectangle(5.6, 4.6))).room
    for seed in range(3):
        after = engine.revise(before, Brief(description="one more plant", seed=seed)).room
        (plant,) = (piece for piece in after.objects if piece.id not in by_id(before))
        assert min(min(x, 5.6 - x, y, 4.6 - y) for x, y in plant.corners()) < 0.35
