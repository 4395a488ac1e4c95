"""Each word that the result does not bear out is named in a note, and no other word is."""

import json
import re
from dataclasses import replace
from random import Random

import pytest
import torch
from helpers import ROOT, rectangle, room, starter
from PIL import Image

from clip_layout_addon.domain.asset import Asset
from clip_layout_addon.domain.brief import Brief
from clip_layout_addon.language.looks import read_look
from clip_layout_addon.language.parser import read_description
from clip_layout_addon.language.verdicts import prompt as reports
from clip_layout_addon.language.verdicts.description import check_description
from clip_layout_addon.library.index import Index, Library
from clip_layout_addon.library.starter import DESIGNS
from clip_layout_addon.sampling.engine import Engine

NEVER_MET = ["zither", "magenta", "terrazzo", "heart-studded", "inflatable", "937 cm", "🎹", "ピアノ"]


def raised(piece, bottom):
    return replace(piece, center=(*piece.center[:2], bottom + piece.size[2] / 2))


BED = starter("bed-160", 2.2, 2.73)
BEDROOM = [
    BED,
    starter("nightstand-48", 3.32, 3.58),
    starter("nightstand-48", 1.08, 3.58),
    raised(starter("table_lamp-24", 3.32, 3.58), 0.52),
    starter("stool-bench", 2.2, 1.4),
    raised(starter("wall_art-90", 2.2, 3.78), 1.3),
    starter("desk-100", 4.1, 1.7, yaw=-1.57),
]


def quoted(notes):
    return re.findall(r"(?:: |, |; )'(.+?)'(?=, '| \()", " ".join(notes))


def unmet_in_replacement(text, *result):
    """Where no finish was granted."""
    return reports.unmet_in_replacement(read_look(text), [], *result)


def unmet_in_style(text, *result):
    return reports.unmet_in_style(read_look(text), [], *result)


def described(text, library, pieces=BEDROOM):
    request = read_description(text, "bedroom")
    return check_description(request, room(), replace(room(), objects=pieces), library, {})[1]


@pytest.mark.parametrize(
    ("text", "unmet"),
    [
        ("I'd like a queen-sized oak bed between two matching bedside tables, please", []),
        ("In the bedroom, hang a framed painting above the bed. No sofa or wardrobe", []),
        ("a 160x200 bed with a nightstand on either side and a bench at the foot of the bed", []),
        ("a small wooden desk under the window, a picture on the wall", []),
        ("a bed in beige, not by the door; a desk or a table", []),
        ("one or two nightstands", []),
        ("a bunk bed", ["bunk bed"]),
        ("a cot", ["cot"]),
        ("a king bed", ["king"]),
        ("a 90 x 200 cm bed", ["90 x 200 cm"]),
        ("a large round glass desk", ["large round glass"]),
        ("a stool", ["stool"]),
        ("a bed for one", ["one"]),
        ("a bed and a piano under the window", ["piano under the window"]),
        ("a dessk", ["dessk"]),
        ("three nightstands", ["three nightstands"]),
        ("thirty nightstands", ["thirty"]),
        ("lots of nightstands", ["lots of nightstands"]),
        ("two nightstands with one lamp each", ["one lamp", "one lamp each"]),
        ("two nightstands 50 cm from the bed", ["50 cm"]),
        ("a desk with a table lamp", ["with a table lamp"]),
        ("a table lamp for the desk", ["table lamp for"]),
        ("a picture above the desk", ["above the desk"]),
        ("a desk by the door", ["by the door"]),
        ("a picture of a bed", ["bed"]),
        ("no red sofa", []),
        ("no sectional", ["no sectional"]),
        ("no desk", ["no desk"]),
        ("only a bed", ["only"]),
        ("a cosy dining room with a bed", ["dining room"]),
    ],
)
def test_a_description(engine, text, unmet):
    assert quoted(described(text, engine.library)) == unmet


def test_the_note_says_what_was_done_instead(engine):
    assert described("a Bunk-Bed, a sofa and a harp", engine.library) == [
        "Not met: 'Bunk-Bed' (got a double bed: nordic, putty cotton, 1.68 m wide); 'sofa' (the room got no sofa); "
        "'harp' (no asset is called so)"
    ]
    assert described("a room, please", engine.library) == ["The description names no furniture"]


@pytest.mark.parametrize(
    ("prompt", "model", "unmet"),
    [
        ("a light wooden table for six", "dining_table-210", []),
        ("a table for six", "dining_table-130", ["for six"]),
        ("a round table", "dining_table-round", []),
        ("a square table", "dining_table-210", ["square"]),
        ("Replace the bed with a couch in beige fabric", "sofa-190", []),
        ("replace the desk with a couch", "sofa-190", ["desk"]),
        ("a sofa instead of the bed", "sofa-190", []),
        ("a loveseat", "sofa-145", []),
        ("a purple velvet sectional", "sofa-270", ["purple velvet sectional"]),
        ("two sofas by the window", "sofa-190", ["two", "by the window"]),
        ("smaller", "bed-90", []),
        ("bigger", "bed-160", ["bigger"]),
        ("a daybed", "bed-90", ["daybed"]),
        ("a 55 inch TV", "tv-55", []),
        ("a 65 inch TV", "tv-55", ["65 inch"]),
        ("a chandelier", "ceiling_lamp-flush", ["chandelier"]),
    ],
)
def test_a_replacement(engine, prompt, model, unmet):
    assert quoted(unmet_in_replacement(prompt, BED, starter(model, 2, 2), 1, "bedroom", engine.library)) == unmet


@pytest.mark.parametrize(
    ("prompt", "unmet"),
    [
        ("a Scandinavian bedroom in pale oak and beige", []),
        ("purple, industrial", ["purple", "industrial"]),
        ("oak, two beds under the window", ["two beds under the window"]),
        ("not oak", ["not oak"]),
    ],
)
def test_a_style(engine, prompt, unmet):
    assert quoted(unmet_in_style(prompt, BEDROOM, "bedroom", engine.library)) == unmet


def test_a_users_assets_answer_by_name_tags_and_colour(tmp_path):
    picture = Image.new("RGB", (160, 40), "#f0f0f0")
    picture.paste("#7030a0", (5, 5, 155, 35))
    picture.save(tmp_path / "bunk.jpg")
    bunk = Asset("mine/1", "bed", (1, 2, 1.7), name="SM_BunkBed_02", tags=["Pine", "ベッド"], model="bunk.blend")
    sofa = Asset("mine/2", "sofa", (2.6, 1.7, 0.8), name="L-shape sectional")
    library = Library([(tmp_path, Index([bunk, sofa], torch.eye(2)))])
    pieces = [bunk.at(1, 2, 0, 2.6), sofa.at(3, 2, 0, 2.6)]
    assert not described("a tall purple wooden bunk bed and an L-shaped sectional", library, pieces)
    assert quoted(described("a green oak cot and a U-shaped sofa", library, pieces)) == ["green oak cot", "U"]
    assert not unmet_in_replacement("a pine bunk, ベッド", BED, pieces[0], 1, None, library)
    assert not unmet_in_style("purple pine", pieces[:1], None, library)


def with_a_word_put_in(texts, tries):
    random = Random(0)
    for text in texts * tries:
        words, word = text.split(), random.choice(NEVER_MET)
        words.insert(random.randint(0, len(words)), word)
        yield " ".join(words), word


def names(notes, word):
    return set(re.findall(r"[^\s-]+", word)) <= set(re.findall(r"[^\s,.:;-]+", " ".join(quoted(notes))))


def test_an_unmet_word_anywhere_in_a_description_is_named(engine):
    lines = (ROOT / "benchmarks" / "descriptions.jsonl").read_text(encoding="utf-8").splitlines()
    for text, word in with_a_word_put_in([json.loads(line)["text"] for line in lines], 2):
        # Any room is without "inflatable curtains".
        if not re.search(r"\b(no|not|neither|hate|leave out|skip|instead|without)\b", text, re.IGNORECASE):
            assert names(described(text, engine.library), word), text


def test_an_unmet_word_anywhere_in_a_prompt_is_named(engine):
    lines = (ROOT / "benchmarks" / "prompts.txt").read_text(encoding="utf-8").splitlines()
    prompts = [line.split(" | ")[0] for line in lines if not line.startswith("#")]
    assets, random = [design.asset for design in DESIGNS.values()], Random(0)
    for text, word in with_a_word_put_in([*prompts, "please replace the bed with a sofa, not a chair"], 5):
        new = random.choice(assets).at(2, 2, 0, 2.6)
        assert names(unmet_in_replacement(text, BED, new, 1, None, engine.library), word), text
        assert names(unmet_in_style(text, [new], None, engine.library), word), text


def test_every_action_reports(engine):
    furnished = replace(room(), objects=[replace(piece, id=str(n)) for n, piece in enumerate(BEDROOM[:3])])
    assert quoted(engine.furnish(room(), Brief("no purple", description="a harp")).notes) == ["harp", "no purple"]
    assert quoted(engine.replace(furnished, 0, "an inflatable bed").notes) == ["inflatable"]
    bunk = engine.replace(furnished, 0, "a bunk bed")
    assert "bunk" in bunk.room.objects[0].asset and quoted(bunk.notes) == []
    for prompt, unmet in (("no purple", ["no purple"]), ("royal blue", [])):
        assert quoted(engine.restyle(furnished, [0, 1, 2], Brief(prompt)).notes) == unmet
        assert quoted(engine.add(furnished, "armchair", None, Brief(prompt)).notes) == unmet
    lounge = room(room_type="living_room", floor=rectangle(4.4, 5.2))
    result = engine.furnish(lounge, Brief(description="an L-shaped sofa facing a wall-mounted TV"))
    assert quoted(result.notes) == []
    result = engine.furnish(lounge, Brief(description="an inflatable sofa facing a curved TV"))
    assert quoted(result.notes) == ["inflatable", "curved"]


@pytest.mark.parametrize(("model", "raw"), [("sceneformer", False), ("sceneformer-text", True)])
def test_other_models_report_too(model, raw):
    result = Engine(model, device="cpu").furnish(room(), Brief(description="an inflatable bed and a harp", raw=raw))
    assert quoted(result.notes) == ["inflatable", "harp"]
