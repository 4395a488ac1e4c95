from collections import Counter
from dataclasses import replace

import bpy
import pytest
from helpers import BEDROOM, kinds, read_lines, rectangle, room, starter, write_lines
from hypothesis import given
from hypothesis import strategies as st

from clip_layout_addon.app.cli import main
from clip_layout_addon.domain.brief import Brief
from clip_layout_addon.domain.colours import colour_named
from clip_layout_addon.domain.errors import ClipLayoutError
from clip_layout_addon.evaluation.soundness import is_sound
from clip_layout_addon.language.lexicon import KNOWN
from clip_layout_addon.language.parser import read_description
from clip_layout_addon.language.verdicts.description import check_description
from clip_layout_addon.rules.relations import RELATIONS, holds_in, related
from clip_layout_addon.rules.site import Site

EXAMPLE = "a double bed with two nightstands, a desk under the window, no wardrobe"
SPACIOUS = {"floor": rectangle(4.4, 5.2)}
FURNISHED = replace(room(), objects=[starter("bed-160", 2.2, 2.73), starter("nightstand-48", 3.32, 3.58)])


def looks(item):
    return [token.text for token in item.tokens if token.role == "look"]


def understood(text, room_type="bedroom"):
    request = read_description(text, room_type)
    parts = [" ".join([str(item.count), *looks(item), item.kind]) for item in request.items if item.kinds]
    parts += [f"no {kind}" for kind in sorted(request.excluded)] + list(dict.fromkeys(map(str, request.relations)))
    return "; ".join(parts)


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        (EXAMPLE, "1 bed; 2 nightstand; 1 desk; no wardrobe; nightstand next to the bed; desk under the window"),
        ("Under the window, put a desk.", "1 desk; desk under the window"),
        ("I want a desk. It should be left of the door", "1 desk; desk left of the door"),
        (
            "bed flanked by bedside tables, a lamp on each",
            "1 bed; 2 nightstand; 2 table_lamp; nightstand left of the bed; nightstand right of the bed; "
            "table lamp on the nightstand",
        ),
        (
            "a couch with a table in front and a picture above it",
            "1 sofa; 1 coffee_table; 1 wall_art; coffee table in front of the sofa; wall art above the sofa",
        ),
        (
            "a TV on a stand opposite the sofa",
            "1 tv; 1 tv_stand; 1 sofa; tv on the tv stand; tv stand opposite the sofa",
        ),
        ("no rug, curtains or plants, 2 armchairs", "2 armchair; no curtain; no plant; no rug"),
        ("no wardrobe, dresser by the door", "1 dresser; no wardrobe; dresser next to the door"),
        ("a bed, not under the window", "1 bed; bed not under the window"),
        ("no picture above the bed", "1 bed; wall art not above the bed"),
        ("a sofa in dark green and a black and white rug", "1 dark green sofa; 1 black white rug"),
        ("plants x3; mirror not needed", "3 plant; no mirror"),
        ("two plants, one by the door", "2 plant; plant next to the door"),
        ("don't forget the rug; no more than 2 plants", "1 rug; 2 plant"),
        (
            "no pictures on the walls, no desk in the corner",
            "no wall_art; wall art not at the wall; desk not in the corner",
        ),
        ("no red sofa", ""),
        ("a desk with a chair under the window", "1 desk; 1 chair; chair next to the desk; desk under the window"),
        ("a bed. On its right a plant", "1 bed; 1 plant; plant right of the bed"),
        ("two desks, each with a lamp on it", "2 desk; 2 table_lamp; table lamp on the desk"),
        ("a media console, a rug before the console", "1 tv_stand; 1 rug; rug in front of the tv stand"),
        ("a bed for two", "1 bed"),
        ("160x200 bed, 55 inch tv", "1 bed; 1 tv"),
        ("a wardobe", "1 wardrobe"),
        ("a bed and a piano under the window", "1 bed; 1 other; piano under the window"),
        ("a table, two or three chairs", "1 dining_table; 3 chair"),
        ("In the bedroom there is a bed and a lamp", "1 bed; 1 floor_lamp"),
        ("a nice room", ""),
        ("", ""),
    ],
)
def test_wording(text, meaning):
    assert understood(text) == meaning


def test_nothing_on_the_walls():
    excluded = read_description("nothing on the walls", "bedroom").excluded
    assert {"mirror", "wall_art", "wall_lamp", "wall_shelf"} <= excluded and "bed" not in excluded


def test_the_room_settles_what_a_table_is():
    assert understood("a table for six", "dining_room") == "1 dining_table; 6 chair"
    assert understood("a table that seats 4", "dining_room") == understood("table with 4 seats", "dining_room")
    assert understood("a table", "library") == "1 desk"


@pytest.mark.parametrize(
    "typed", [EXAMPLE.upper(), "\ufeff " + EXAMPLE.replace(", ", "\r\n"), EXAMPLE.replace(",", ";").replace("two", "2")]
)
def test_case_and_separators_do_not_matter(typed):
    assert understood(typed) == understood(EXAMPLE)


@pytest.mark.parametrize(("text", "limit"), [("a bed " * 700, 4000), ("999999 chairs", 20), ("20 chairs, " * 3, 20)])
def test_limits(text, limit):
    with pytest.raises(ClipLayoutError, match=f"the limit is {limit}$"):
        read_description(text, "bedroom")


@given(st.randoms(use_true_random=True))
def test_any_order_of_words_is_read(engine, random):
    by_role = {}
    for phrase, token in KNOWN.items():
        by_role.setdefault(token.role, []).append(phrase)
    groups = [*by_role.values(), *[by_role["noun"], by_role["relation"], [",", ".", "zither", "x", "2"]] * 4]
    for n in range(150):
        request = read_description(
            " ".join(random.choice(random.choice(groups)) for _ in range(random.randint(1, 9))), "bedroom"
        )
        if n < 30:
            assert len(check_description(request, room(), FURNISHED, engine.library, {})[1]) <= 1
        assert all(len(item.kinds) <= 1 and item.count > 0 for item in request.items)


def test_relations_are_as_seen_from_before_the_other_piece():
    bed = starter("bed-160", 0, 0)
    picture = replace(starter("wall_art-90", 0, 1.03), center=(0, 1.03, 1.6))
    for piece, expected in (
        (starter("nightstand-48", -1.1, 0.85), {"left of", "next to"}),
        (starter("stool-bench", 0, -1.4), {"in front of", "next to", "opposite"}),
        (starter("dresser-120", 0, -4, yaw=3.14), {"opposite"}),
        (starter("rug-240", 0, -0.5), {"under"}),
        (picture, {"above"}),
    ):
        assert {relation for relation in RELATIONS if related(relation, piece, bed)} == expected


@pytest.mark.parametrize("seed", range(3))
def test_a_described_room(engine, seed):
    result = engine.furnish(room(**SPACIOUS), Brief(description=EXAMPLE, seed=seed))
    site, count = Site(result.room), Counter(kinds(result.room))
    first = {piece.kind: piece for piece in reversed(result.room.objects)}
    assert not result.notes and is_sound(result.room)
    assert [count[kind] for kind in ("bed", "nightstand", "desk", "chair", "wardrobe")] == [1, 2, 1, 1, 0]
    assert first["bed"].size[0] > 1.35 and count["ceiling_lamp"]
    assert holds_in(site, "under", first["desk"], "window")


def test_one_piece_has_its_colour_and_the_rest_follow_the_prompt(engine):
    furnished = engine.furnish(
        room(**SPACIOUS), Brief(prompt="dark wood", description="a bed and a blue armchair")
    ).room
    finishes = {piece.kind: piece.finishes for piece in furnished.objects}
    assert finishes["armchair"]["upholstery"].colour == colour_named("blue")
    assert finishes["wardrobe"]["body"].material == "walnut"


def test_pieces_that_stand_already_count(engine):
    begun = replace(room(**SPACIOUS), objects=[starter("bed-160", 2, 4.14)])
    result = engine.furnish(begun, Brief(description="a nightstand right of the bed, nothing else"))
    assert kinds(result.room) == ["bed", "nightstand"] and related("right of", *result.room.objects[::-1])


def test_a_room_can_do_without_its_table_and_a_chair_without_one(engine):
    study = engine.furnish(room(room_type="library"), Brief(description="an armchair, no desk"))
    assert not {"desk", "chair"} & set(kinds(study.room)) and not study.notes
    assert "chair" in kinds(engine.furnish(room(), Brief(description="a chair, no desk")).room)


def test_what_is_not_met_is_reported(tmp_path, capsys):
    source = write_lines(tmp_path / "in.jsonl", BEDROOM | {"floor": rectangle(3, 3), "openings": []})
    text = "a bed under the window, 4 sofas, a harp"
    assert main(["furnish", str(source), "--describe", text, "--out", str(tmp_path / "out.jsonl")]) == 0
    notes = capsys.readouterr().err
    assert "harp'" in notes and "the room has no window" in notes and "sofa" in notes
    assert read_lines(tmp_path / "out.jsonl")[0]["made_with"]["description"] == text


def test_the_panel_has_the_description_and_the_model(empty_file):
    def placed(**options):
        assert bpy.ops.clip_layout.furnish_room(**options) == {"FINISHED"}
        return Counter(obj["clip_layout_kind"] for obj in bpy.data.objects if "clip_layout_kind" in obj)

    bpy.ops.mesh.primitive_plane_add(size=4.5)
    settings = bpy.context.scene.clip_layout
    settings.describe = "a bed and two plants, nothing else"
    assert placed() == {"bed": 1, "plant": 2}
    default = placed(describe="")
    settings.model = "sceneformer"
    assert (other := placed(describe=""))["bed"] and other != default
    settings.model, settings.checkpoint = "FILE", "nowhere.safetensors"
    with pytest.raises(RuntimeError, match="no checkpoint at"):
        placed()
