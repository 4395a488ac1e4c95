"""The words of descriptions and prompts, and a text as a list of them."""

import difflib
import math
import re
import unicodedata
from dataclasses import dataclass, replace
from typing import Any

from ..domain.colours import MODIFIERS, colour_named, named_colours
from ..domain.kinds.living import VENUES
from ..domain.materials import MATERIAL_NAMES, PRINT_NAMES
from ..domain.names import NOUNS_IN_A_SENTENCE, ROOM_PHRASES
from ..finishes.styles import STYLE_NAMES
from ..finishes.wishes import COMPARATIVES


@dataclass(frozen=True)
class Token:
    role: str
    text: str
    value: Any = None
    plural: bool = False
    start: int = 0  # where it stands in the text
    end: int = 0
    respelt: bool = False


_RELATIONS = {
    "next to": "next to, beside, by, near, near to, nearby, close to, alongside, adjacent to, at, around, "
    "round the, surrounding, against, up against, pulled up to, tucked into, tucked under, tucked in, tucked in at, "
    "on one side of, on the side of, to the side of, at the side of, to one side, side by side with, along",
    "in front of": "in front of, in front, infront of, before, at the foot of, at the end of, at its foot, "
    "at the foot, at the bottom of, ahead of",
    "behind": "behind, in back of, at the back of",
    "on": "on, onto, upon, hanging on, hung on, on top of, on top, atop, in, inside, into",
    "above": "above, over, overhead",
    "opposite": "opposite, opposite to, opposite of, across from, facing, faces, face, across the room from, "
    "looking at, on the opposite wall, on the opposite wall from, on the opposite wall to, on the other side of the "
    "room from, on the opposite side from, on the opposite side of the room from, pointing at",
    "under": "under, underneath, beneath, below",
} | {
    f"{side} of": ", ".join(
        f"{before}{side}{after}"
        for before in ("", "to the ", "on the ", "at the ", "to its ", "on its ", "to their ", "on their ")
        for after in ("", " of", " side", " side of", " hand side", " hand side of")
        if before or after or side == "left"
    )
    for side in ("left", "right")
}
_FLANKING = (
    "on either side, on each side, on both sides, either side, each side, both sides, at each end, at either end, "
    "at both ends, on each end, on either end, at each side, at either side, to either side, to each side"
)
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve".split(" ")  # noqa: SIM905
_WIDTHS = {
    "single, twin, twin size, twin sized": (0, 1.3),
    "double, full size, full sized": (1.35, math.inf),
    "queen, queen size, queen sized": (1.55, 1.8),
    "king, king size, king sized, kingsize": (1.75, math.inf),
    "two seater, 2 seater, two seat, 2 seat": (1.2, 1.75),
    "three seater, 3 seater, three seat, 3 seat": (1.85, 2.5),
}
_PHRASES: list[tuple[str, Any, str]] = [
    *(("relation", relation, phrases) for relation, phrases in _RELATIONS.items()),
    ("flanking", None, ", ".join(f"{phrase}, {phrase} of" for phrase in _FLANKING.split(", ")) + ", flanking, flank"),
    ("flanked", 2, "flanked by, between"),
    ("flanked", 1, "surrounded by"),
    ("holding", None, "holding, holds, topped with, carrying, full of, filled with"),
    ("away", None, "away from, far from, far away from, nowhere near, clear of"),
    *(("number", n, word) for n, word in enumerate(_NUMBERS, 1)),
    ("number", 1, "only one, just one, exactly one"),
    ("number", 2, "pair of, couple of, couple, pair"),
    ("number", 6, "half a dozen"),
    ("several", 3, "few, several, lots of, lot of, plenty of, many, loads of, row of, wall of"),
    ("a", None, "a, an, some, any"),
    ("another", None, "another, second, third, fourth, extra, additional"),
    ("the", None, "the, my, our, this, that, those, these, first, same"),
    ("each", None, "each, each one, every, both, each of, both of, all of"),
    ("it", 1, "it, which, that one"),
    ("it", 2, "them, they"),
    ("itself", None, "one another, each other"),
    *(("widths", widths, phrases) for phrases, widths in _WIDTHS.items()),
    ("size", -1, "small, smaller, little, tiny, compact, narrow, slim"),
    ("size", 1, "large, larger, big, bigger, huge, wide, long, massive, giant, oversized"),
    ("look", None, (
        "gray, patterned, persian, round, circular, oval, square, rectangular, l shaped, low, tall, full length, "
        "abstract, left hand, right hand, left handed, right handed, built in, walk in, freestanding, fitted"
    )),
    *(("venue", venue, phrases) for phrases, venue in VENUES.items()),
    ("no", None, (
        "no, not, without, never, dont, doesnt, wont, cant, skip, omit, avoid, exclude, excluding, except, minus, "
        "nor, neither, zero, leave out, leave off, leaving out, instead of, rather than, forget, ditch, lose, "
        "remove, get rid of, hate, do without, free of, no need for, anything but"
    )),
    ("filler", None, "dont forget, do not forget, not forgetting, cant do without, why not, not only, not just"),
    ("filler", None, "no more than, not more than, no less than, no fewer than, at most, up to"),
    ("size", -1, "not too big, not too large"),
    ("not needed", None, "not needed, not required, not wanted, not necessary, unnecessary, isnt needed, arent needed"),
    ("nothing", None, "nothing, no furniture, anything"),
    ("nothing else", None, "nothing else, nothing more, thats it, thats all, no other furniture, nothing but"),
    ("with", None, "with, w"),
    ("and", None, "and, plus, &, +, as well as, along with, together with"),
    ("or", None, "or"),
    ("comma", None, ":, but, then, while"),
    ("only", None, "just, only"),
    ("for", None, "for, seating for, to seat"),
    *(("place", place, f"{place}, {place}s") for place in ("window", "door", "wall", "corner")),
    ("place", "door", "doorway, entrance, entry"),
    ("place", "window", "bay window, windowsill, window sill"),
    ("place", "middle", "middle, centre, center"),
    ("filler", None, (
        "i, we, you, me, us, id, wed, ill, im, would, could, can, should, must, will, shall, do, does, like, love, "
        "want, wants, need, needs, prefer, please, pls, thanks, thank you, there, theres, is, are, be, has, have, "
        "having, its, their, contains, contain, containing, features, featuring, includes, including, see, put, place, "
        "placed, add, include, give, get, make, fit, set, set up, stick, lay, laid, lie, lying, lies, stands, "
        "standing, sit, sits, sitting, rest, rests, resting, located, situated, occupies, go, goes, keep, leave, let, "
        "lets, use, furnish, furnished, create, design, arrange, arranged, position, positioned, pushed, tucked, "
        "nestled, also, too, maybe, ideally, definitely, absolutely, really, very, directly, somewhere, something, "
        "here, in here, at all, though, of, to, so, as, up, all, at least, about, exactly, room, rooms, in the room, "
        "in this room, for the room, people, persons, guests, furniture, piece, pieces, size, sized, style, styled, "
        "look, theme, themed, tones, finish, made of, colour, color, colours, colors, coloured, colored, if possible, "
        "anywhere, well"
    )),
    *(
        ("room", types, ", ".join(f"{lead}{name}" for lead in ("", "in the ", "in this ", "in a ", "in my ")))
        for name, types in ROOM_PHRASES.items()
    ),
    # The parser passes over these as over a filler, but they do ask for something.
    ("aside", None, (
        "hang, hung, hanging, hangs, mount, mounted, wall mounted, wall hung, centred, centered, right, straight, "
        "more, home, guest, master, space, area, nook, side, end, floor, on the floor, ceiling, from the ceiling, "
        "for reading, reading, nice, simple, basic, cosy, cozy, comfy, comfortable, good, proper, matching, potted, "
        "framed, other, besides, no matter, four poster, platform, task, fluffy, elegant"
    )),
]  # fmt: skip
# Any other meaning of these words comes first: a mirror is a piece before it is a material.
LOOKS = frozenset([*named_colours(), *MODIFIERS, *COMPARATIVES, *MATERIAL_NAMES, *PRINT_NAMES, *STYLE_NAMES])
KNOWN = (
    {phrase: Token("look", phrase) for phrase in sorted(LOOKS)}
    | {
        spelling + ending: Token("noun", noun, kinds, plural=bool(ending) or noun.endswith(("shelves", "lights")))
        for ending in ("es", "s", "")
        for noun, kinds in NOUNS_IN_A_SENTENCE.items()
        for spelling in (noun, noun.replace(" ", ""))
    }
    | {phrase: Token(role, phrase, value) for role, value, phrases in _PHRASES for phrase in phrases.split(", ")}
)
_WORDS = sorted(
    {word for phrase, token in KNOWN.items() if token.role in ("noun", "relation", "place") for word in phrase.split()}
)
_ALL_WORDS = {word for phrase in KNOWN for word in phrase.split()}
_LONGEST = max(len(phrase.split()) for phrase in KNOWN)
_UNITS = "[cm]?m2?|sqm|met(?:er|re)s?|inch(?:es)?|ft|feet|foot|drawers?(?= dresser| chest)|doors?(?= wardrobe| closet)"
_MARKS = {",": "comma", "(": "comma", ")": "comma", "/": "or", ".": "stop", ";": "stop", "!": "stop", "?": "stop"}
_SHORTHANDS = {
    r"t\.v\.": "tv",
    r"w/o\b": "without",
    r"w/": "with",
    r"×": "x",
    r"(?<=\s)[-\u2013\u2014|*]+(?=\s)|\t": ",",
    r"[\r\n]+": ";",
    rf"(?:seats|seating)(?= (?:\d|{'|'.join(_NUMBERS)}))": "to seat",
    r"side by side\b(?! with)": "beside each other",
}
_APOSTROPHE = "['`\u2019]"
_WORD = re.compile(
    "|".join(f"({shorthand})" for shorthand in _SHORTHANDS)
    + r"|#[0-9a-f]{3}\b|(?:#|\b(?=\d*[a-f])(?=[a-f]*\d))[0-9a-f]{6}\b|\d+0s\b"  # a colour's code, or a decade
    + rf"|\d+(?:[.,]\d+)?(?:\s*[x×]\s*\d+(?:\.\d+)?)*(?:[\s-]*(?:{_UNITS})\b|\")?"
    + rf"|[^\W\d_]+(?:{_APOSTROPHE}[^\W\d_]+)*|[,.;:!?()/&+]|(?P<sign>\S)",
    re.IGNORECASE,
)


def normalised(text: str) -> str:
    """What the places of tokens refer to."""
    return unicodedata.normalize("NFKC", text)


def _words(text: str) -> list[tuple[str, int, int]]:
    """Each with its start and end. Of the other signs, only pictures such as emoji are words."""
    found = []
    for match in _WORD.finditer(normalised(text)):
        if match["sign"] and unicodedata.category(match["sign"]) != "So":
            continue
        meant = next((words for words, hit in zip(_SHORTHANDS.values(), match.groups(), strict=False) if hit), None)
        words = meant.split() if meant else [re.sub(_APOSTROPHE, "", match[0].casefold())]
        found += [(word, *match.span()) for word in words]
    return found


def _spelt_right(word: str) -> str:
    """Short words are a letter away from too many others."""
    close = difflib.get_close_matches(word, _WORDS, 1, 0.8) if len(word) > 4 and word not in _ALL_WORDS else []
    return close[0] if close and close[0][0] == word[0] and abs(len(close[0]) - len(word)) < 2 else word


def tokens_of(text: str, respell: bool = False) -> list[Token]:
    """The longest known phrase at each place."""
    typed = _words(text)
    words, tokens, n = [_spelt_right(word) if respell else word for word, _, _ in typed], [], 0
    while n < len(words):
        phrases = (" ".join(words[n : n + length]) for length in range(_LONGEST, 0, -1))
        phrase = next((phrase for phrase in phrases if phrase in KNOWN), words[n])
        if phrase.isdecimal():
            token = Token("number", phrase, int(phrase)) if int(phrase) else Token("no", phrase)
        elif phrase not in KNOWN and not phrase.isalpha() and colour_named(phrase):
            token = Token("look", phrase)
        else:
            token = KNOWN.get(phrase) or Token("times" if phrase == "x" else _MARKS.get(phrase, "unknown"), phrase)
        covered = typed[n : n + (len(phrase.split()) if phrase in KNOWN else 1)]
        respelt = " ".join(word for word, _, _ in covered) != phrase
        tokens.append(replace(token, start=covered[0][1], end=covered[-1][2], respelt=respelt))
        n += len(covered)
    return tokens
