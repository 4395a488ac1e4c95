"""Sentences as people write them, and wishes as a program hands them in."""

import json
from collections import Counter
from dataclasses import replace
from itertools import islice
from random import Random
from runpy import run_path

import pytest
from helpers import BEDROOM, ROOT, faults_in, read_lines, rectangle, room, starter, write_lines

from clip_layout_addon.app.cli import main
from clip_layout_addon.domain.asset import Asset
from clip_layout_addon.domain.brief import Brief
from clip_layout_addon.domain.errors import ClipLayoutError
from clip_layout_addon.domain.wish import MET, NOT_MET, Wish
from clip_layout_addon.language.intent import sorted_out
from clip_layout_addon.language.lexicon import LEXICON
from clip_layout_addon.language.nouns import nouns_in
from clip_layout_addon.language.parser import read_description
from clip_layout_addon.language.verdicts.description import check_description
from clip_layout_addon.rules.relations import related

SPACIOUS = room(floor=rectangle(4.4, 5.2))


def meaning(text, lexicon=LEXICON):
    request = read_description(text, "living_room", lexicon)
    said = (f"{r.subject.noun} {r.words} {getattr(r.other, 'noun', r.other)}" for r in request.relations if r.tokens)
    return "; ".join([", ".join(f"{item.count} {item.noun}" for item in request.items), *dict.fromkeys(said)])


@pytest.mark.parametrize(
    "case",
    [
        "bed, lamp left of bed => 1 bed, 1 lamp; lamp left of bed",
        "There is a laptop and a mug on the desk. => 1 laptop, 1 mug, 1 desk; laptop on desk; mug on desk",
        "Add a lamp and two candles to the desk => 1 lamp, 2 candle, 1 desk; lamp on desk; candle on desk",
        "a desk with a laptop, a lamp and a pen => 1 desk, 1 laptop, 1 lamp, 1 pen; laptop on desk; lamp on desk; "
        "pen on desk",
        "a bed, two nightstands, one on each side of the bed => 1 bed, 2 nightstand; nightstand left of bed; "
        "nightstand right of bed",
        "a table and two chairs, one on each side => 1 table, 2 chair; chair around table",
        "3-4 chairs around a round table => 4 chair, 1 table; chair around table",
        "A table with two chairs on each side. => 1 table, 4 chair; chair around table",
        "Two rows of three chairs face the TV. => 6 chair, 1 tv; chair facing tv",
        "Each of the two desks has a lamp on it. => 2 desk, 2 lamp; lamp on desk",
        "A nightstand with a lamp sits on each side of the bed. => 2 nightstand, 2 lamp, 1 bed; lamp on nightstand; "
        "nightstand left of bed; nightstand right of bed",
        "Stacked in the corner are three cardboard boxes. => 3 cardboard box; cardboard box in corner",
        "A rug lies beneath both the sofa and the desk. => 1 rug, 1 sofa, 1 desk; rug under sofa; rug under desk",
        "The wardrobe is to the bed's left and the desk is to its right. => 1 wardrobe, 1 bed, 1 desk; "
        "wardrobe left of bed; desk right of bed",
        "A lamp stands on the desk, which is by the door. => 1 lamp, 1 desk; lamp on desk; desk next to door",
        "A sideboard, upon which rests a globe => 1 sideboard, 1 globe; globe on sideboard",
        "A chair faces the desk, with a laptop in the middle. => 1 chair, 1 desk, 1 laptop; chair facing desk; "
        "laptop on desk",
        "A shelf displays objects such as a clock and a vase. => 1 shelf, 1 clock, 1 vase; clock on shelf; "
        "vase on shelf",
        "A bookcase holds picture frames. A TV stands by it. => 1 bookcase, 2 picture frame, 1 tv; "
        "picture frame on bookcase; tv next to bookcase",
        "Under the bed are two storage boxes; over it hangs a poster. => 1 bed, 2 storage box, 1 poster; "
        "storage box under bed; poster above bed",
        "One wall is lined with three bookshelves. => 3 bookshelf; bookshelf at wall",
        "A dresser with six drawers and brass handles => 1 dresser",
        "Sunlight falls onto a desk, creating a cosy spot for reading. => 1 desk",
        "three tubes of paint => 3 tube",
    ],
)
def test_a_sentence(case):
    text, meant = case.split(" => ")
    assert meaning(text) == meant


def test_one_and_the_other_are_different_pieces():
    request = read_description("Three chairs. Two of them are by the window and the third is at the desk", "library")
    assert [(r.which, r.other_kind) for r in request.relations] == [(0, "window"), (1, "window"), (2, "desk")]


def test_a_library_adds_its_nouns():
    lexicon = LEXICON.extended(nouns_in([Asset("mine/1", "stool", (0.4, 0.4, 0.4), name="Old_Zabuton_02")]))
    assert not read_description("two zabutons", "bedroom").items[0].kinds
    assert read_description("two zabutons", "bedroom", lexicon).counts() == {"stool": 2}


@pytest.mark.parametrize(
    ("typed", "is_a_style"),
    [("art deco", True), ("navy walls, brass lamps", False), ("a desk under the window", False), ("no rug", False)],
)
def test_either_field_takes_any_text(typed, is_a_style):
    assert sorted_out("", typed) == ((typed, "") if is_a_style else ("", typed))
    assert sorted_out(typed, "") == ((typed, "") if is_a_style or "brass" in typed else ("", typed))


def test_garbled_texts_are_read_or_refused(engine):
    furnished = replace(room(), objects=[starter("bed-160", 2.2, 2.73)])
    found = [
        "a dining table with only 6 some seats our a credenza",
        "count armchair that 0 cabinet to with the left thats it of the desk on toaster counter",
    ]
    for text in [*found, *islice(run_path(str(ROOT / "benchmarks" / "fuzzing.py"))["texts"](Random(0)), 400)]:
        try:
            request = read_description(text, "bedroom")
        except ClipLayoutError as error:
            assert "the limit is" in str(error)
            continue
        assert all(len(item.kinds) <= 1 and item.count > 0 for item in request.items), text
        assert len(check_description(request, room(), furnished, engine.library, {})[1]) <= 1, text


def test_a_paragraph_is_furnished(engine):
    text = (
        "A calm bedroom with a double bed between two nightstands, each holding a lamp. A desk sits under the window. "
        "On it are a laptop, a mug to its right and three books. There are no plants."
    )
    result = engine.furnish(SPACIOUS, Brief(description=text))
    objects, by_label = result.room.objects, {piece.extra.get("label"): piece for piece in result.room.objects}
    assert {wish.state for wish in result.wishes} == {MET} and not result.notes and not faults_in(result.room)
    assert by_label["laptop"].on == by_label["mug"].on == by_label["desk"].id
    assert related("right of", by_label["mug"], by_label["laptop"])
    assert Counter(piece.kind for piece in objects) >= Counter(nightstand=2, table_lamp=2)
    assert not any(piece.kind == "plant" or "plant" in piece.extra.get("label", "") for piece in objects)


def test_an_unknown_noun_gets_its_nearest_or_nothing_and_the_label_stays_true(engine):
    result = engine.furnish(SPACIOUS, Brief(description="a desk with a watch on it, and a harp"))
    verdicts = {wish.words: wish for wish in result.wishes}
    assert "got the nearest: a wristwatch" in verdicts["watch"].why and verdicts["harp"].state == NOT_MET
    labels = {piece.extra.get("label") for piece in result.room.objects}
    assert "wristwatch" in labels and not {"watch", "harp"} & labels


def test_each_room_of_a_file_has_its_own_text_and_a_brief_can_be_json(tmp_path, capsys):
    wishes = [
        {"what": "desk", "said": "Schreibtisch", "where": [{"relation": "under", "to": "window"}]},
        {"what": "mug", "count": 2, "where": [{"relation": "on", "to": "desk"}]},
        {"what": "rug", "count": 0},
    ]
    brief, out = tmp_path / "brief.json", tmp_path / "out.jsonl"
    brief.write_text(json.dumps({"version": 1, "wishes": wishes}), encoding="utf-8-sig")
    own = BEDROOM | {"id": "own", "description": "a bed and nothing else"}
    source = write_lines(tmp_path / "in.jsonl", BEDROOM | {"floor": rectangle(4.4, 5.2)}, own)
    assert main(["furnish", str(source), "--brief", str(brief), "--explain", "--out", str(out)]) == 0
    first, second = read_lines(out)
    labels = Counter(piece.get("label") for piece in first["objects"])
    assert (labels["desk"], labels["mug"], labels["rug"]) == (1, 2, 0)
    assert "met: Schreibtisch: under the window" in capsys.readouterr().err
    assert {wish["state"] for wish in first["made_with"]["wishes"]} == {MET}
    assert [piece["kind"] for piece in second["objects"]] == ["bed"]


@pytest.mark.parametrize(
    ("wish", "cause"),
    [
        ({"count": 2}, "a JSON object with what"),
        ({"what": "desk", "count": 21}, "from 0 to 20"),
        ({"what": "desk", "colour": "red"}, "no field 'colour'"),
        ({"what": "desk", "where": [{"relation": "on", "to": "sofa"}]}, "the id of one other wish"),
        ({"what": "desk", "where": [{"relation": "inside out", "to": "wall"}]}, "one of next to"),
    ],
)
def test_a_bad_wish_names_its_fault(wish, cause):
    with pytest.raises(ClipLayoutError, match=cause):
        Brief.from_json({"wishes": [wish]})


def test_a_brief_with_wishes_survives_json():
    brief = Brief(wishes=[{"what": "lamp", "where": [{"relation": "near", "to": "door", "avoid": True}]}])
    assert Brief.from_json(json.loads(json.dumps(brief.to_json()))) == brief
    assert Brief.from_json({"wishes": [{"what": "mug", "count": 2.0, "id": None}]}) == Brief(wishes=[Wish("mug", 2)])


def test_a_lamp_does_not_stand_on_a_seat(engine):
    result = engine.furnish(SPACIOUS, Brief(description="an armchair with a table lamp and a book on it"))
    on_it = [piece for piece in result.room.objects if piece.on == "armchair-1"]
    assert on_it and all(piece.kind == "decor" for piece in on_it) and "lamp" in result.notes[0]
