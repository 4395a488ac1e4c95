"""A revision takes a piece away, or changes the type of a room, only where the words plainly say so."""

import pytest
from helpers import rectangle, room

from clip_layout_addon.domain.brief import Brief
from clip_layout_addon.domain.wish import MET
from clip_layout_addon.language.grounding import revision_of
from clip_layout_addon.language.parser import read_description
from clip_layout_addon.language.removals import type_asked
from clip_layout_addon.rules.relations import related

TEXT = (
    "a double bed between two nightstands, a lamp on each nightstand, a wardrobe, a dresser, a rug, "
    "a row of books on the dresser, a picture above the bed, nothing else"
)
ALL = {"bed", "nightstand", "table_lamp", "wardrobe", "dresser", "rug", "decor", "wall_art"}


@pytest.fixture(scope="module")
def bedroom(engine):
    furnished = engine.furnish(room(floor=rectangle(4.6, 5.2)), Brief(description=TEXT)).room
    assert {piece.kind for piece in furnished.objects} == ALL
    return furnished


def request_for(bedroom, text):
    return read_description(text, "bedroom", present=[piece.kind for piece in bedroom.objects])


def going(engine, bedroom, text):
    revision = revision_of(request_for(bedroom, text), bedroom, range(len(bedroom.objects)), engine.library, ())
    return [bedroom.objects[n] for n in revision.removed]


@pytest.mark.parametrize(
    "text",
    [
        "don't move the bed",
        "without moving the bed, add a desk",
        "I don't want to lose the rug",
        "add a plant and don't change anything else",
        "change nothing",
        "move the dresser instead of the bed",
        "a lamp on the dresser instead of the nightstand",
        "a book on one nightstand",
        "make one nightstand red",
        "move the dresser, not the bed",
        "paint everything but the bed",
        "make it all white except the bed",
        "nothing is wrong with the bed",
        "don't add any more pictures",
        "don't make the bed green",
        "I don't like the colour of the bed",
        "I hate the bed's colour",
        "I can't reach the wardrobe",
        "I can't live without the rug",
        "the rug doesn't match the bed",
        "I'm not sure about the rug",
        "there is no lamp on the nightstand",
        "no bed? really?",
        "I don't want the bed against the wall",
        "remove all nightstands but one",
        "remove the lamps but the nicer one",
        "remove all nightstands, but one",
        "remove the bed covers",
        "remove the drawers from the wardrobe",
        "remove the green nightstand",
        "if it is in the way, remove the dresser",
        "replace the bed with a zither",
    ],
)
def test_nothing_goes(engine, bedroom, text):
    assert going(engine, bedroom, text) == []


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("I don't think we need the dresser", {"dresser"}),
        ("just one nightstand", {"nightstand"}),
        ("a stool instead of the dresser", {"dresser"}),
        ("no rug or pictures", {"rug", "wall_art"}),
        ("can you take the rug away?", {"rug"}),
        ("don't move the bed or the wardrobe, and lose the rug", {"rug"}),
        ("remove the rug or the dresser", {"rug"}),
        ("remove the books on the dresser", {"decor"}),
        ("no lamps on the nightstands", {"table_lamp"}),
        ("nothing on the walls", {"wall_art"}),
        ("remove everything, except the bed", ALL - {"bed"}),
        ("remove everything but the bed and the wardrobe", ALL - {"bed", "wardrobe"}),
    ],
)
def test_what_is_ruled_out_goes(engine, bedroom, text, kinds):
    assert {piece.kind for piece in going(engine, bedroom, text)} == kinds


@pytest.mark.parametrize("side", ["left", "right"])
@pytest.mark.parametrize("text", ["remove the {} nightstand", "take the lamp off the {} nightstand"])
def test_a_side_tells_which(engine, bedroom, text, side):
    (piece,) = going(engine, bedroom, text.format(side))
    stand = next((other for other in bedroom.objects if other.id == piece.on), piece)
    bed = next(other for other in bedroom.objects if other.kind == "bed")
    assert (piece is stand) == text.startswith("remove") and related(f"{side} of", stand, bed)


@pytest.mark.parametrize(
    ("text", "room_type"),
    [
        ("a study", "library"),
        ("turn it into the office", "library"),
        ("use this room as a study", "library"),
        ("I would like a living room", "living_room"),
        ("move the bed away from the bathroom", None),
        ("add a lamp to the living room", None),
        ("a rug like the one in the living room", None),
        ("make the living room tidier", None),
        ("this is not a kitchen", None),
    ],
)
def test_a_room_that_is_only_mentioned_sets_no_type(bedroom, text, room_type):
    assert type_asked(request_for(bedroom, text), bedroom) == room_type


@pytest.mark.parametrize(
    "text", ["keep only the bed", "move the bed 50 cm to the left", "rotate the bed 45 degrees", "lose the bed covers"]
)
def test_what_is_not_understood_changes_nothing_and_is_reported(engine, bedroom, text):
    result = engine.revise(bedroom, Brief(description=text))
    assert result.room.objects == bedroom.objects
    assert result.wishes and MET not in {wish.state for wish in result.wishes}


def test_a_look_for_one_of_a_set_is_not_given_to_all_and_called_met(engine, bedroom):
    result = engine.revise(bedroom, Brief(description="make the nightstands red, but one of them blue"))
    assert [wish.words for wish in result.wishes if wish.state != MET] == ["blue"]


def test_exceptions_and_contractions_in_a_description():
    request = read_description("no lamps except a floor lamp. The desk shouldn't block the window", "bedroom")
    assert [item.kind for item in request.items] == ["floor_lamp", "desk"] and "table_lamp" in request.excluded
    assert list(map(str, request.relations)) == ["desk not in front of the window"]
    assert read_description("everything but a TV", "bedroom").excluded == {"tv"}
    assert not read_description("a desk without drawers", "bedroom").excluded
    assert [item.count for item in read_description("1. bed\n2. desk\n3. wardrobe", "bedroom").items] == [1, 1, 1]


def test_an_exception_is_all_that_the_room_gets(engine):
    result = engine.furnish(room(), Brief(description="no furniture except a bed"))
    assert [piece.kind for piece in result.room.objects] == ["bed"]
    assert {wish.state for wish in result.wishes} == {MET}


def test_a_measure_chooses_the_piece(engine):
    result = engine.furnish(room(), Brief(description="a 140x200 bed, a desk 100 cm wide, nothing else"))
    widths = {piece.kind: piece.size[0] for piece in result.room.objects}
    assert 1.4 <= widths["bed"] < 1.55 and widths["desk"] == pytest.approx(1.0, abs=0.04)
    assert {wish.state for wish in result.wishes} == {MET}
