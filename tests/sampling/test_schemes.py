from dataclasses import replace
from random import Random

import pytest
from PIL import Image

from clip_layout_addon.domain.brief import Brief
from clip_layout_addon.domain.colours import chroma, colour_named, distance
from clip_layout_addon.domain.finish import SLOTS, Finish
from clip_layout_addon.domain.kinds import ACCESSORIES, kinds_with
from clip_layout_addon.domain.room import Opening, Room
from clip_layout_addon.domain.schema import read_room, room_to_json
from clip_layout_addon.finishes.dealing import with_slot
from clip_layout_addon.finishes.schemes import drawn, ink_of
from clip_layout_addon.finishes.styles import STYLES
from clip_layout_addon.library.choices import Choices
from clip_layout_addon.library.starter import DESIGNS, FAMILIES
from clip_layout_addon.sampling.engine import Engine

EMPTY = Room(
    [(0, 0), (5.2, 0), (5.2, 4.1), (0, 4.1)],
    room_type="living_room",
    openings=[Opening("door", (5.2, 0.3), (5.2, 1.2), 0, 2.05), Opening("window", (0, 0.9), (0, 3.2), 0.9, 2.2)],
)
SAGE, NAVY = colour_named("sage green"), colour_named("navy")


@pytest.fixture(scope="module")
def engine():
    return Engine()


@pytest.fixture(scope="module")
def furnished(engine):
    return engine.furnish(EMPTY, Brief("mid-century")).room


@pytest.fixture(scope="module")
def unprompted(engine):
    return [result.room for result in engine.furnish_many([(EMPTY, n) for n in range(16)], Brief())]


def first(room, kind):
    return next((n, piece) for n, piece in enumerate(room.objects) if piece.kind == kind)


def families(room, guests=False):
    pieces = (p for p in room.objects if p.kind not in ACCESSORIES and (guests or p.kind not in kinds_with("guest")))
    return {DESIGNS[piece.asset].family for piece in pieces}


@pytest.mark.parametrize("name", STYLES)
def test_every_option_of_a_style_can_be_drawn(name):
    assert set(STYLES[name].families.split()) <= set(FAMILIES)
    assert all(drawn(name, Random(seed)).finishes.keys() == SLOTS.keys() for seed in range(20))


def test_unprompted_rooms_are_calm_mixed_and_all_different(unprompted):
    assert len({room.scheme.finishes["textile"] for room in unprompted}) == len(unprompted)
    assert len({room.scheme.style for room in unprompted}) >= 4
    assert any(len(families(room, guests=True)) > 1 for room in unprompted)
    assert sum(len(families(room)) == 1 for room in unprompted) >= 14  # to CLIP, a few shapes of two families are alike
    for room in unprompted:
        finishes, accent = room.scheme.finishes, room.scheme.finishes["accent"]
        assert "children" not in {DESIGNS[p.asset].family for p in room.objects}
        assert chroma(finishes["wall"].colour) < 10
        echoes = [p for p in room.objects if any(ink_of(f) == ink_of(accent) for f in (p.finishes or {}).values())]
        assert len(echoes) >= 2


def test_a_set_matches(engine):
    room = engine.furnish(replace(EMPTY, room_type="dining_room")).room
    chairs = [piece for piece in room.objects if piece.kind == "chair"]
    assert len(chairs) > 2 and all((c.asset, c.finishes) == (chairs[0].asset, chairs[0].finishes) for c in chairs)


@pytest.mark.parametrize(
    ("prompt", "family"),
    [
        ("art deco", "deco"),
        ("boho", "rattan"),
        ("Brutalist", "brutalist"),
        ("farmhouse", "farmhouse"),
        ("kids", "children"),
    ],
)
def test_a_style_gives_its_shapes(engine, prompt, family):
    result = engine.furnish(EMPTY, Brief(prompt))
    assert families(result.room) == {family} and result.notes == []


def test_unlisted_words_go_to_the_nearest_style_and_the_report_says_which(engine):
    result = engine.furnish(EMPTY, Brief("ski resort"))
    assert result.room.scheme.style == "rustic"
    assert result.notes == ["'ski resort' is no listed style, so the nearest was taken: rustic"]


def test_words_bind_to_their_nouns(engine):
    result = engine.furnish(EMPTY, Brief("a sage green sofa with walnut legs, navy walls, brass lamps"))
    room, sofa = result.room, first(result.room, "sofa")[1]
    assert sofa.finishes["upholstery"].colour == SAGE and sofa.finishes["frame"].material == "walnut"
    assert room.scheme.finishes["wall"].colour == room.scheme.finishes["feature"].colour == NAVY
    lamps = [piece for piece in room.objects if piece.kind in kinds_with("lamp")]
    assert lamps and all("brass" in {finish.material for finish in lamp.finishes.values()} for lamp in lamps)
    assert result.notes == []


def test_each_item_of_a_description_has_its_own_colour(engine):
    result = engine.furnish(EMPTY, Brief(description="a sofa, a navy armchair and a sage green armchair"))
    colours = {piece.finishes["upholstery"].colour for piece in result.room.objects if piece.kind == "armchair"}
    assert colours == {NAVY, SAGE} and result.notes == []


@pytest.mark.parametrize(
    "prompt", ["sage green", "a sage green sofa", "make it #9CAF88", "change the sofa to sage green"]
)
def test_a_colour_alone_changes_only_that(engine, furnished, prompt):
    index, sofa = first(furnished, "sofa")
    result = engine.replace(furnished, index, prompt)
    green = replace(sofa, finishes=sofa.finishes | {"upholstery": replace(sofa.finishes["upholstery"], colour=SAGE)})
    assert result.room == replace(furnished, objects=[green if p is sofa else p for p in furnished.objects])
    assert result.notes == []


def test_a_material_alone_keeps_the_colour_and_another_size_keeps_both(engine, furnished):
    index, _ = first(furnished, "sofa")
    room = furnished
    for prompt in ("navy", "velvet", "a smaller sofa"):
        room = engine.replace(room, index, prompt).room
    assert room.objects[index].finishes["upholstery"] == Finish("velvet", NAVY)
    assert room.objects[index].size[0] < furnished.objects[index].size[0]


def test_a_corner_sofa_gives_way_to_a_smaller_one(engine):
    corner = DESIGNS["starter/nordic/oak/sofa-right-250"].asset.at(2.4, 3.3, 0, 2.6)
    result = engine.replace(replace(EMPTY, objects=[corner]), 0, "a smaller sofa")
    assert result.room.objects[0].size[0] < corner.size[0] and result.notes == []


def test_a_part_that_no_piece_has_is_reported(engine, furnished):
    (note,) = engine.replace(furnished, first(furnished, "rug")[0], "walnut legs").notes[-2:][:1]
    assert "walnut legs" in note


def test_restyling_with_a_colour_keeps_the_shapes(engine, furnished):
    room = engine.restyle(furnished, range(len(furnished.objects)), Brief("navy walls")).room
    assert room.objects == furnished.objects and room.scheme.finishes["wall"].colour == NAVY


def test_a_slot_that_the_user_set_outlasts_a_new_style(engine, furnished):
    velvet = Finish("velvet", NAVY)
    edited = with_slot(furnished, "textile", velvet)
    assert first(edited, "sofa")[1].finishes["upholstery"] == velvet
    room = engine.restyle(edited, range(len(edited.objects)), Brief("boho")).room
    assert room.scheme.style == "boho" and first(room, "sofa")[1].finishes["upholstery"] == velvet


def test_the_rooms_of_a_flat_share_a_scheme(engine):
    brief = Brief("dark scandinavian, a navy sofa")
    scheme = engine.furnish(EMPTY, brief).room.scheme
    assert engine.furnish(replace(EMPTY, id="next", room_type="bedroom", scheme=scheme), brief).room.scheme == scheme


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("model", ["sofa-230", "sofa-right-250"])
def test_a_palettes_id_keeps_its_look_and_the_scheme_follows_it(engine, model, seed):
    asset = DESIGNS[f"starter/classic/royal/{model}"].asset
    own = asset.at(2.4, 4.08 - asset.size[1] / 2, 0, 2.6)
    room = engine.furnish(replace(EMPTY, objects=[own]), Brief(seed=seed)).room
    assert room.objects[0] == own and families(room) == {"classic"}
    assert room.scheme.finishes["textile"].colour == "#2748a8"


def test_a_palette_can_be_chosen_by_its_tag():
    engine = Engine()
    engine.choose(Choices(tags=["walnut"]))
    pieces = engine.furnish(EMPTY).room.objects
    assert {(DESIGNS[piece.asset].palette, piece.finishes) for piece in pieces} == {("walnut", None)}


def test_a_picture_gives_its_colours(engine, tmp_path):
    picture = Image.new("RGB", (400, 300), "#aebfa9")
    for box, colour in (
        ((0, 240, 400, 300), "#a9825a"),
        ((90, 140, 310, 235), "#27356e"),
        ((170, 40, 230, 100), "#d9532b"),
    ):
        picture.paste(colour, box)
    picture.paste("white", (330, 20, 400, 130))
    picture.save(tmp_path / "room.png")
    finishes = engine.furnish(EMPTY, Brief(picture=tmp_path / "room.png")).room.scheme.finishes
    expected = {"wall": "#aebfa9", "floor": "#a9825a", "textile": "#27356e", "accent": "#d9532b"}
    assert {slot: distance(finishes[slot].colour, colour) < 6 for slot, colour in expected.items()} == dict.fromkeys(
        expected, True
    )


def test_finishes_survive_the_room_file_and_may_be_typed_by_name(furnished):
    written = room_to_json(furnished)
    again, notes = read_room(written)
    assert again.scheme == furnished.scheme and notes == []
    assert [piece.finishes for piece in again.objects] == [piece.finishes for piece in furnished.objects]
    written["objects"][0]["finishes"] = {"Upholstery": {"material": "Bouclé", "color": "Sage Green"}}
    assert read_room(written)[0].objects[0].finishes == {"upholstery": Finish("boucle", SAGE)}
    written["objects"][0]["finishes"] = {"upholstery": {"material": "velvet", "colour": "sofa"}}
    again, (note,) = read_room(written)
    assert "colour must be the name of a colour" in note
    assert again.objects[0].extra["finishes"] == written["objects"][0]["finishes"]
