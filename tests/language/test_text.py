import math
from dataclasses import replace

import pytest
from helpers import colours, families, faults_in, kinds, room, starter
from PIL import Image

from clip_layout_addon.domain.brief import Brief
from clip_layout_addon.domain.colours import colour_named, distance
from clip_layout_addon.domain.errors import ClipLayoutError
from clip_layout_addon.domain.materials import MATERIALS
from clip_layout_addon.domain.room import Piece
from clip_layout_addon.finishes.palettes import PALETTES
from clip_layout_addon.language.query import read_query
from clip_layout_addon.language.retrieval.guidance import named
from clip_layout_addon.networks import clip_weights

BED, NIGHTSTAND = starter("bed-160", 2.2, 2.73), starter("nightstand-48", 3.32, 3.58)
ROYAL = colour_named("royal blue")
FURNISHED = replace(room(), objects=[BED, NIGHTSTAND, starter("nightstand-48", 1.08, 3.58)])


@pytest.mark.parametrize("room_type", ["bedroom", "living_room", "dining_room", "library"])
def test_words_without_a_noun_reach_the_room(engine, room_type):
    def furnished(prompt):
        result = engine.furnish(room(room_type=room_type), Brief(prompt, seed=1))
        assert result.notes == []
        return [piece for piece in result.room.objects if piece.finishes]

    assert sum(ROYAL in colours(piece) for piece in furnished("royal blue")) >= 2
    finishes = [finish for piece in furnished("dark wood") for finish in piece.finishes.values()]
    assert {finish.material for finish in finishes if MATERIALS[finish.material].sort == "wood"} == {"walnut"}
    assert any(finish.pattern == "stripes" for piece in furnished("Red Striped") for finish in piece.finishes.values())


@pytest.mark.parametrize(("prompt", "family"), [("an industrial loft", "industrial"), ("Mid-Century", "midcentury")])
def test_a_tag_in_the_prompt_sets_the_family_even_against_a_piece_in_the_room(engine, prompt, family):
    added = families(engine.furnish(replace(room(), objects=[BED]), Brief(prompt)).room.objects[1:])
    assert added.count(family) >= 0.8 * len(added)


@pytest.mark.parametrize(
    ("prompt", "family"),
    [("1950s Eames era", "midcentury"), ("a baroque palace", "classic"), ("a cowboy saloon", "farmhouse")],
)
def test_clip_sets_the_family_from_words_that_no_asset_has(engine, prompt, family):
    assert not named(prompt, engine.library.assets).any()
    added = families(engine.furnish(replace(room(), objects=[BED]), Brief(prompt)).room.objects[1:])
    assert added.count(family) >= 0.8 * len(added) > 0


@pytest.mark.parametrize("colour", ["#2a50c0", "#f0a0b8"])
def test_a_picture_stands_in_for_the_words(engine, tmp_path, colour):
    Image.new("RGB", (90, 60), colour).save(path := tmp_path / "swatch.jpg")
    scheme = engine.furnish(room(), Brief(picture=str(path))).room.scheme
    assert distance(scheme.finishes["textile"].colour, colour) < 5


def test_a_picture_that_cannot_be_read_is_named(engine, tmp_path):
    (tmp_path / "notes.png").write_text("blue")
    for name, message in (("notes.png", "notes.png is not a picture"), ("gone.png", "Cannot read .*gone.png")):
        with pytest.raises(ClipLayoutError, match=message):
            engine.furnish(room(), Brief(picture=str(tmp_path / name)))


def test_a_blue_sofa_takes_the_place_of_the_bed(engine):
    sofa, *others = engine.replace(FURNISHED, 0, "a blue sofa").room.objects
    assert (sofa.kind, sofa.finishes["upholstery"].colour) == ("sofa", colour_named("blue"))
    assert others == FURNISHED.objects[1:]
    assert not faults_in(replace(FURNISHED, objects=[*others, sofa]))
    assert math.dist(sofa.center[:2], BED.center[:2]) < 1


def test_a_look_alone_keeps_the_kind_the_size_and_the_place(engine):
    result = engine.replace(FURNISHED, 1, "dark wood")
    new = result.room.objects[1]
    assert {finish.material for finish in new.finishes.values()} == {"walnut"}
    assert replace(new, finishes=None) == NIGHTSTAND and not result.notes


@pytest.mark.parametrize(("prompt", "kind"), [("a yucca", "plant"), ("a hassock", "stool")])
def test_clip_settles_the_kind_of_an_unlisted_noun(engine, prompt, kind):
    assert not read_query(prompt).kinds
    result = engine.replace(FURNISHED, 1, prompt)
    assert result.room.objects[1].kind == kind and f"taken to mean: {kind}" in result.notes[0]


def test_a_size_alone_keeps_the_style(engine):
    bed = engine.replace(FURNISHED, 0, "a single bed").room.objects[0]
    assert bed.asset == "starter/nordic/plain/bed-90" and bed.finishes.items() <= PALETTES["oak"].items()


@pytest.mark.parametrize(
    ("prompt", "kind"),
    [
        ("A Blue COUCH", "sofa"),
        ("a solid wooden TV-stand", "tv_stand"),
        ("bedside table", "nightstand"),
        ("a chair for the desk", "chair"),
        ("two bookshelves", "bookcase"),
        ("replace the bed with a sofa", "sofa"),
        ("a table lamp", "table_lamp"),
        ("a sofa bed", "sofa"),
        ("a plant stand", "plant"),
        ("a rug at the bedside", "rug"),
        ("an armchair with a footstool", "armchair"),
    ],
)
def test_the_head_noun_settles_the_kind(prompt, kind):
    assert read_query(prompt).kinds[0] == kind


@pytest.mark.parametrize(
    ("index", "prompt", "message"),
    [(3, "a sofa", "no object 3"), (-1, "a sofa", "no object -1"), (0, " ", "empty"), (0, "?!", "empty")],
)  # fmt: skip
def test_bad_replacements(engine, index, prompt, message):
    with pytest.raises(ClipLayoutError, match=message):
        engine.replace(FURNISHED, index, prompt)


def test_locked_and_laden_pieces_stay(engine):
    vase = Piece("decor", (3.32, 3.58, 0.62), (0.1, 0.1, 0.2), id="vase")
    laden = replace(FURNISHED, objects=[replace(BED, locked=True), NIGHTSTAND, vase])
    with pytest.raises(ClipLayoutError, match="locked"):
        engine.replace(laden, 0, "a sofa")
    with pytest.raises(ClipLayoutError, match="carries vase"):
        engine.replace(laden, 1, "a plant")


def test_what_the_add_on_put_on_a_piece_moves_to_its_successor_or_elsewhere_or_goes_with_a_note(engine):
    lamp = replace(starter("table_lamp-24", 3.32, 3.58), center=(3.32, 3.58, 0.72), id="lamp", on="stand")
    laden = replace(FURNISHED, objects=[BED, replace(NIGHTSTAND, id="stand"), lamp])
    assert engine.replace(laden, 1, "dark wood").room.objects[2] == lamp
    _, smaller, on_it = engine.replace(laden, 1, "a smaller nightstand").room.objects
    assert (on_it.id, on_it.on, on_it.bottom) == ("lamp", "stand", pytest.approx(smaller.top)) and smaller.top < 0.52
    elsewhere = engine.replace(replace(laden, objects=[*laden.objects, FURNISHED.objects[2]]), 1, "a plant").room
    assert math.dist(elsewhere.objects[2].center[:2], (1.08, 3.58)) < 0.2
    gone = engine.replace(laden, 1, "a plant")
    assert kinds(gone.room) == ["bed", "plant"] and "lamp stood on the nightstand" in gone.notes[0]


@pytest.mark.parametrize(
    ("prompt", "note"),
    [("🛋️🌿", "'couch'"), ("", None), ("青い部屋", "English"), ("'; {0} %", "no words"), ("blue " * 10**4, "beginning")],
    ids=["emoji", "empty", "Japanese", "signs", "long"],
)
def test_any_text_gives_a_room_and_says_what_was_not_understood(engine, prompt, note):
    result = engine.furnish(room(), Brief(prompt))
    assert "bed" in kinds(result.room) and (note in " ".join(result.notes) if note else not result.notes)


def test_offline_without_weights_says_what_to_do(monkeypatch, tmp_path):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr("huggingface_hub.hf_hub_download", lambda *_, **__: pytest.fail("went online"))
    with pytest.raises(ClipLayoutError, match="Allow Online Access"):
        clip_weights.find_clip_weights(online=False)


def test_a_download_reports_progress_and_goes_to_the_given_folder(monkeypatch, tmp_path):
    def download(repository, name, cache_dir, tqdm_class, **_):
        with tqdm_class(total=600e6, mininterval=0) as bar:
            bar.update(150e6)
        return f"{cache_dir}/{name}"

    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "shared"))
    monkeypatch.setattr("huggingface_hub.hf_hub_download", download)
    reports = []
    assert clip_weights.find_clip_weights(True, str(tmp_path), reports.append).parent == tmp_path
    assert "Downloading CLIP: 150 of 600 MB" in reports
