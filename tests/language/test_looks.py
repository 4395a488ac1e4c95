import pytest

from clip_layout_addon.domain.colours import chroma, colour_named, distance, named_colours, to_lab
from clip_layout_addon.language.looks import read_look
from clip_layout_addon.language.parser import read_description


def bound(text):
    """For each wish: its colour, material, noun and part."""
    return [
        (b.wish.colour, b.wish.material, b.noun and b.noun.text, b.part and b.part.text)
        for b in read_look(text).bindings
    ]


SAGE, NAVY = colour_named("sage green"), colour_named("navy")


@pytest.mark.parametrize(
    ("text", "wishes"),
    [
        ("a sage green sofa with walnut legs", [(SAGE, None, "sofa", None), (None, "walnut", "sofa", "legs")]),
        ("navy walls, brass lamps", [(NAVY, None, None, "walls"), (None, "brass", "lamp", None)]),
        ("Sofa: NAVY; walls: Sage-Green", [(NAVY, None, "sofa", None), (SAGE, None, None, "walls")]),
        ("a velvet sofa in navy", [(NAVY, "velvet", "sofa", None)]),
        (
            "a sofa upholstered in navy velvet, oak floor",
            [(NAVY, "velvet", "sofa", None), (None, "oak", None, "floor")],
        ),
        ("the walls should be navy and the bed sage green", [(NAVY, None, None, "walls"), (SAGE, None, "bed", None)]),
        ("a #1A2750 rug", [(NAVY, None, "rug", None)]),
        ("black leather", [(colour_named("black"), "leather", None, None)]),
        ("a marble-topped coffee table", [(None, "marble", "coffee table", "topped")]),
        ("change the legs to walnut", [(None, "walnut", None, "legs")]),
        ("replace the blue sofa with a navy one", [(NAVY, None, None, None)]),
        ("no blue or green, navy cushions", [(NAVY, None, None, "cushion")]),
        ("a coffee table, a ceiling light and a mirror", []),
    ],
)
def test_a_colour_or_material_goes_with_its_noun(text, wishes):
    assert bound(text) == wishes


@pytest.mark.parametrize(
    ("text", "styles"),
    [
        ("Art Deco", ["art deco"]),
        ("1970s", ["seventies"]),
        ("cosy industrial", ["industrial", "scandinavian"]),
        ("a kids room", ["children"]),
        ("pastel", ["pastel"]),
        ("pastel teal", []),
        ("not rustic", []),
    ],
)
def test_styles_are_read_with_the_telling_one_first(text, styles):
    assert [name for name, _ in read_look(text).styles] == styles


def test_words_before_a_colour_move_it_the_right_way():
    plain = colour_named("teal")
    pale, deep, dusty = (colour_named(f"{word} cobalt") for word in ("pale", "deep", "dusty"))
    assert to_lab(deep)[0] < to_lab(colour_named("cobalt"))[0] < to_lab(pale)[0]
    assert chroma(dusty) < 0.6 * chroma(colour_named("cobalt"))
    assert colour_named("charcoal gray") == colour_named("Charcoal Grey")
    assert distance(colour_named("teal blue"), plain) < 25
    assert colour_named("#ABC") == "#aabbcc"
    assert [colour_named(text) for text in ("", "pale", "sofa", "#12345", "very")] == [None] * 5
    assert len(named_colours()) > 850


def test_a_part_is_no_further_piece_and_does_not_take_its_pieces_place():
    request = read_description("a bed with a green headboard under the window, navy walls", "bedroom")
    assert request.counts() == {"bed": 1}
    assert list(map(str, request.relations)) == ["bed under the window"]
