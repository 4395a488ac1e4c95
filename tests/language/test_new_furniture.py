"""Words for shapes get that shape, and no room gets a shape that is out of place in it unasked."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest
import shapely
from helpers import faults_in, rectangle, room, starter

from clip_layout_addon.domain.brief import Brief
from clip_layout_addon.domain.names import parse_room_type
from clip_layout_addon.domain.room import Opening
from clip_layout_addon.language.lexicon import tokens_of
from clip_layout_addon.language.parser import read_description
from clip_layout_addon.language.retrieval.by_name import answering
from clip_layout_addon.language.verdicts.description import check_description
from clip_layout_addon.library.starter import DESIGNS, belongs, label_of
from clip_layout_addon.rules.inspection import inspect
from clip_layout_addon.rules.runs import is_module
from clip_layout_addon.training.designer.collection import PLAIN
from clip_layout_addon.training.designer.recipes import design

NORDIC = [d.asset for d in DESIGNS.values() if d.asset.id.startswith("starter/nordic/plain/")]
SIZES = {
    "bedroom": (4.4, 4.0), "living_room": (5.5, 4.5), "kitchen": (4.8, 4.4), "bathroom": (2.8, 2.4),
    "workplace": (7.0, 5.5), "dining_room": (7.5, 6.0), "kids_room": (3.8, 3.4), "library": (4.0, 3.6),
}  # fmt: skip


def empty(room_type):
    width, depth = SIZES[room_type]
    window = Opening("window", (width, depth / 2 - 0.5), (width, depth / 2 + 0.5), 1.0, 2.2)
    openings = [Opening("door", (0.2, 0), (1.0, 0), 0, 2.05), window]
    return replace(room(floor=rectangle(width, depth), room_type=room_type, openings=[]), openings=openings)


def labels(furnished):
    return Counter(piece.extra.get("label") for piece in furnished.objects)


@pytest.mark.parametrize(("model", "chaise_x"), [("sofa-left-250", -0.8), ("sofa-right-250", 0.8)])
def test_a_corner_sofa_has_its_chaise_at_its_hand(model, chaise_x):
    plan = shapely.Polygon(DESIGNS[f"starter/nordic/plain/{model}"].asset.outline)
    assert plan.area == pytest.approx(2.5 * 0.92 + 0.9 * 0.63)
    assert plan.contains(shapely.Point(chaise_x, -0.7)) and not plan.contains(shapely.Point(-chaise_x, -0.7))


def test_every_label_asks_for_its_own_shape():
    for asset in (asset for asset in NORDIC if not is_module(asset) and asset.kind != "kitchen_run"):
        tokens = tokens_of(label := label_of(asset.id))
        assert any(token.role == "noun" and asset.kind in token.value for token in tokens), label
        of_its_kind = [other for other in NORDIC if other.kind == asset.kind]
        assert answering(tokens, of_its_kind)[of_its_kind.index(asset)], label


@pytest.mark.parametrize(
    ("model", "home", "elsewhere"),
    [
        ("bed-cot", "kids_room", "bedroom"),
        ("armchair-bean-bag", "kids_room", "living_room"),
        ("sideboard-shoe-80", "hall", "dining_room"),
        ("rug-mat", "bathroom", "living_room"),
    ],
)
def test_a_shape_belongs_in_some_rooms(model, home, elsewhere):
    assert belongs(f"starter/deco/plain/{model}", home) and not belongs(f"starter/deco/plain/{model}", elsewhere)


@pytest.mark.parametrize(
    ("name", "room_type"),
    [
        ("Nursery", "kids_room"), ("Kinderzimmer", "kids_room"), ("Kids Bedroom", "kids_room"),
        ("children's room", "kids_room"), ("Guest Bedroom", "bedroom"), ("Open Plan Office", "workplace"),
        ("Office", "library"), ("Café", "dining_room"),
    ],
)  # fmt: skip
def test_room_names(name, room_type):
    assert parse_room_type(name) == room_type


@pytest.mark.parametrize(
    ("room_type", "text", "expected"),
    [
        ("living_room", "a corner sofa and a wall-mounted TV", {"corner sofa": 1, "wall-mounted TV": 1}),
        ("living_room", "a TV on the wall and a bar table", {"wall-mounted TV": 1, "bar table": 1, "chair": 0}),
        ("bedroom", "a double bed and a cot", {"double bed": 1, "cot": 1}),
        ("bedroom", "a dressing table", {"dressing table": 1, "desk": 0}),
        ("kids_room", "a red bunk bed and toy storage", {"bunk bed": 1, "toy storage": 1}),
        ("bathroom", "a walk-in shower and green tiles", {"walk-in shower": 1}),
        ("kitchen", "an island with three bar stools", {"kitchen island": 1, "bar stool": 3, "sink": 1}),
        ("dining_room", "a café with six tables", {"café table": 6}),
        ("workplace", "four desks", {"desk": 4}),
    ],
)
def test_a_description_gets_its_shapes(engine, room_type, text, expected):
    result = engine.furnish(empty(room_type), Brief(description=text, candidates=4))
    assert {label: labels(result.room)[label] for label in expected} == expected
    assert result.notes == [] and not faults_in(result.room)


def test_the_finishes_of_a_kitchen_are_met_only_where_there_is_one(engine):
    brief = Brief(description="navy kitchen units and a marble worktop")
    result = engine.furnish(empty("kitchen"), brief)
    sink = next(piece for piece in result.room.objects if piece.kind == "sink")
    assert (str(sink.finishes["front"]), str(sink.finishes["worktop"]), result.notes) == ("navy paint", "marble", [])
    assert (
        engine.furnish(empty("bedroom"), brief)
        .notes[0]
        .startswith("Not met by the style: 'navy kitchen units', 'marble worktop'")
    )


def test_a_room_without_an_alcove_gets_another_wardrobe_and_says_so(engine):
    result = engine.furnish(empty("bedroom"), Brief(description="a built-in wardrobe"))
    assert labels(result.room)["wardrobe"] == 1
    assert result.notes[0].startswith("Not met: 'built-in wardrobe' (got a wardrobe")


@pytest.mark.parametrize(
    ("text", "model", "got"),
    [("a desk", "desk-dressing", "a dressing table"), ("a bed", "bed-cot", "a cot"), ("a cafe", "desk-100", None)],
)
def test_one_thing_is_not_passed_off_as_another(engine, text, model, got):
    furnished = replace(room(), objects=[starter(model, 2, 2)])
    (note,) = check_description(read_description(text, "bedroom"), room(), furnished, engine.library, {})[1]
    assert (f"got {got}" if got else "the room has 0 of the dining table") in note


@pytest.mark.parametrize(
    ("model", "prompt", "label"),
    [
        ("bed-90", "a bunk bed", "bunk bed"),
        ("bed-90", "a modern bed", "single bed"),
        ("sofa-230", "an L-shaped sofa", "corner sofa"),
        ("armchair-80", "a wingback", "wing chair"),
    ],
)
def test_replace_goes_by_labels(engine, model, prompt, label):
    old = starter(model, 2.0, 0)
    old = replace(old, center=(2.0, 3.97 - old.size[1] / 2, old.center[2]), extra={"label": label_of(old.asset)})
    result = engine.replace(replace(empty("bedroom"), objects=[old]), 0, prompt)
    assert (labels(result.room), result.notes) == ({label: 1}, [])


def test_a_childs_room_has_its_own_style_unless_another_is_asked_for(engine):
    styles = [engine.furnish(empty("kids_room"), Brief(prompt=prompt)).room.scheme.style for prompt in ("", "japandi")]
    assert styles == ["children", "japandi"]


def test_no_adult_gets_a_cot(engine):
    results = engine.furnish_many([(empty("bedroom"), variant) for variant in range(8)], Brief())
    assert all(
        belongs(piece.asset, "bedroom") for result in results for piece in result.room.objects if piece.kind == "bed"
    )


def test_the_designer_seats_every_desk_and_keeps_cots_and_bunks_from_windows():
    offices, nurseries = ([design(empty(name), Random(n)) for n in range(4)] for name in ("workplace", "kids_room"))
    assert all(report.is_sound for report in inspect([*offices, *nurseries], PLAIN.assets))
    for office in offices:
        kinds = Counter(piece.kind for piece in office.objects)
        assert kinds["chair"] >= kinds["desk"] >= 3
    cot = replace(starter("bed-cot", 3.43, 1.7), yaw=-1.5708)
    (report,) = inspect([replace(empty("kids_room"), objects=[cot])], {cot.asset: DESIGNS[cot.asset].asset})
    assert "lets a child at a window" in str(report.faults)
