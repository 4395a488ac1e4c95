"""The words of descriptions and prompts, and a text as a list of them."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from ..domain.colours import MODIFIERS, colour_named, named_colours
from ..domain.kinds import kinds_with
from ..domain.kinds.living import VENUES
from ..domain.materials import MATERIAL_NAMES, PRINT_NAMES
from ..domain.names import NAMES_A_KIND, NOUNS_IN_A_SENTENCE, ROOM_PHRASES
from ..finishes.styles import STYLE_NAMES
from ..finishes.wishes import COMPARATIVES
from .measures import AXES, MEASURE, Range, ranges_of
from .nouns import LABELS, STARTER_NOUNS, Nouns, plurals
from .vocabulary import ABSTRACT, NUMBERS, PHRASES, TASTE, VERBS


@dataclass(frozen=True)
class Token:
    role: str
    text: str
    value: Any = None
    plural: bool = False
    start: int = 0  # where it stands in the text
    end: int = 0
    respelt: bool = False
    joined: bool = False  # to a neighbour by a hyphen, as in "six-burner"
    owns: bool = False  # as in "the bed's foot"


BREAKS = {"comma", "stop", "and", "or", "while"}
_ASK_FOR_NOTHING = BREAKS | {"filler", "a", "the", "its", "which", "it", "itself", "with", "for", "times"}


def is_grammar(token: Token) -> bool:
    return token.role in _ASK_FOR_NOTHING and token.text != "same"


class _Word(NamedTuple):
    text: str
    start: int
    end: int


_PHRASES = [
    *PHRASES,
    *(("venue", venue, phrases) for phrases, venue in VENUES.items()),
    *(("room", types, name) for name, types in ROOM_PHRASES.items()),
]
LOOKS = frozenset([*named_colours(), *MODIFIERS, *COMPARATIVES, *MATERIAL_NAMES, *PRINT_NAMES, *STYLE_NAMES])
_GRAMMAR = {
    phrase: Token(role, phrase, value)
    for role, value, phrases in _PHRASES
    for phrase in phrases.split(", ")
    if role != "mood" or phrase not in LOOKS
}
_LONGEST = 6  # words in a phrase


def _spellings(nouns: Nouns) -> dict[str, Token]:
    """Also as one word. "Books" are several of "book", though a row of them is called so."""
    known: dict[str, Token] = {}
    for spell in (lambda noun: noun.replace(" ", ""), str):
        for noun, kinds in nouns.items():
            known[spell(noun)] = Token("noun", noun, kinds, plural=noun.endswith(("shelves", "lights")))
        for noun, kinds in nouns.items():
            several = (plural for plural in plurals(spell(noun)) if plural not in LABELS or noun in LABELS)
            known |= dict.fromkeys(several, Token("noun", noun, kinds, plural=True))
    return known


class Lexicon:
    """A kind's noun comes before a look, and that before a thing's: a mirror is a piece, and glass a material."""

    def __init__(self, nouns: Nouns) -> None:
        self.nouns = _spellings(nouns)
        of_kinds = {word: token for word, token in self.nouns.items() if token.text in NOUNS_IN_A_SENTENCE}
        self.known = self.nouns | {phrase: Token("look", phrase) for phrase in sorted(LOOKS)} | of_kinds | _GRAMMAR
        self.starts = {" ".join(p.split()[:n]) for p in self.known for n in range(1, p.count(" ") + 1)}

    def extended(self, nouns: Nouns) -> "Lexicon":
        """With a library's nouns. A word that means something else already is none."""
        taken = self.known.keys() - self.nouns.keys() | VERBS.keys() | TASTE | ABSTRACT | NAMES_A_KIND.keys()
        own = {
            noun: tuple(dict.fromkeys([*kinds, *STARTER_NOUNS.get(noun, ())]))
            for noun, kinds in nouns.items()
            if noun not in taken and (" " not in noun or taken.isdisjoint(noun.split()))
        }
        return Lexicon(STARTER_NOUNS | own) if own else self


LEXICON = Lexicon(STARTER_NOUNS)
KNOWN = LEXICON.known
_UNITS = "[cm]?m2?|sqm|met(?:er|re)s?|inch(?:es)?|ft|feet|foot|drawers?(?= dresser| chest)|doors?(?= wardrobe| closet)"
_ADJECTIVES = ("look", "size", "widths", "unknown", "aside", "noun", "mood")
_MARKS = {",": "comma", "(": "comma", ")": "comma", "/": "or", ".": "stop", ";": "stop", "!": "stop", "?": "stop"}
_SHORTHANDS = {
    r"t\.v\.": "tv",
    r"w/o\b": "without",
    r"w/": "with",
    r"×": "x",
    r"(?<=\b\d)[-\u2013](?=\d{1,2} [a-z])": "or",
    r"(?<=\s)[-\u2013|*]{1,3}(?=\s)|\u2014|\t": ",",
    r"[\r\n]+|(?m:^) *\d{1,2}[.)](?= )": ";",  # the second is the number of a line in a list
    rf"\b(?:seats?|seating)(?= (?:\d|(?:{'|'.join(NUMBERS)})\b))": "to seat",
}
_APOSTROPHE = "['`\u2019]"
_WORD = re.compile(
    "|".join(f"({shorthand})" for shorthand in _SHORTHANDS)
    + r"|#[0-9a-f]{3}\b|(?:#|\b(?=\d{0,5}[a-f])(?=[a-f]{0,5}\d))[0-9a-f]{6}\b|\d{1,3}0s\b"  # a colour, or a decade
    + rf"|\d{{1,9}}(?:[.,]\d{{1,9}})?(?: ?[x×] ?\d{{1,9}}(?:\.\d{{1,9}})?){{0,2}}(?:[ -]?(?:{_UNITS})\b|\")?"
    + rf"(?:(?<=\D)[ -](?:{'|'.join(AXES)})\b)?"
    + rf"|[^\W\d_]+(?:{_APOSTROPHE}[^\W\d_]+)*|[,.;:!?()/&+]|(?P<sign>\S)",
    re.IGNORECASE,
)


def _slips(word: str) -> Iterator[str]:
    """A letter doubled, left out or changed over with the next. None of these makes another everyday word."""
    for n in range(1, len(word)):
        yield word[:n] + word[n] + word[n:]
        if len(word) > 4:
            yield word[:n] + word[n + 1 : n + 2] + word[n] + word[n + 2 :]
        if len(word) > 5 and n < len(word) - 1:
            yield word[:n] + word[n + 1 :]


_EVERYDAY = {word for phrase in (*KNOWN, *VERBS, *TASTE, *ABSTRACT) for word in phrase.split()}
_MISSPELT = {
    slip: word
    for phrase in (*NAMES_A_KIND, "window", "opposite", "between")
    for stem in phrase.split()
    for word in (f"{stem}s", stem)
    for slip in _slips(word)
    if len(stem) > 3 and slip not in _EVERYDAY
}


def widths_of(token: Token, kind: str) -> Range | None:
    """Those that a word such as "queen" or "160x200" allows a piece of this kind, if it is about its width."""
    token = KNOWN["two seater"] if token.text in ("loveseat", "love seat") else token
    if token.role != "widths" or not token.value:
        return ranges_of(token.text, kind).get(0)
    return token.value if kind in kinds_with("sized_by_seats" if "seat" in token.text else "slept_in") else None


def normalised(text: str) -> str:
    """What the places of tokens refer to."""
    return unicodedata.normalize("NFKC", text)


def _words(text: str) -> list[_Word]:
    """Of the other signs, only pictures such as emoji are words."""
    found = []
    for match in _WORD.finditer(text):
        if match["sign"] and unicodedata.category(match["sign"]) != "So":
            continue
        meant = next((words for words, hit in zip(_SHORTHANDS.values(), match.groups(), strict=False) if hit), None)
        words = meant.split() if meant else [re.sub(_APOSTROPHE, "", match[0].casefold())]
        found += [_Word(word, *match.span()) for word in words]
    return found


def _lengths(words: list[str], at: int, lexicon: Lexicon) -> list[int]:
    """Of the known phrases that start there, the longest first."""
    found, phrase = [], words[at]
    for length in range(1, min(_LONGEST, len(words) - at) + 1):
        phrase = phrase if length == 1 else f"{phrase} {words[at + length - 1]}"
        if phrase in lexicon.known:
            found.append(length)
        if phrase not in lexicon.starts:
            break
    return found[::-1]


def _length(words: list[str], at: int, lexicon: Lexicon, counted: bool) -> int:
    """The last noun says what a thing is, so it keeps its words: "red wine glass". "A TV stands" has a verb."""
    for length in _lengths(words, at, lexicon):
        last, token = at + length - 1, lexicon.known[" ".join(words[at : at + length])]
        following = (" ".join(words[last : last + n]) for n in _lengths(words, last, lexicon) if n > 1)
        ends_in_a_verb = token.plural and words[last] in VERBS and " ".join(words[at:last]) in lexicon.nouns
        if length == 1 or not (
            any(phrase in lexicon.nouns for phrase in following) or (ends_in_a_verb and not counted)
        ):
            return length
    return 1


def tokens_of(text: str, respell: bool = False, lexicon: Lexicon = LEXICON) -> list[Token]:
    """The longest known phrase at each place."""
    text, known = normalised(text), lexicon.known
    typed, tokens, n = _words(text), list[Token](), 0
    words = [_MISSPELT.get(w.text, w.text) if respell and w.text not in known else w.text for w in typed]
    while n < len(words):
        lead = next(
            (token for token in reversed(tokens[-_LONGEST:]) if token.role not in _ADJECTIVES or token.text in VERBS),
            None,
        )
        counted = bool(
            lead
            and (lead.value > 1 if lead.role in ("number", "several") else lead.text in VERBS or lead.role == "with")
        )
        covered = typed[n : n + _length(words, n, lexicon, counted)]
        phrase, start, end = " ".join(words[n : n + len(covered)]), covered[0].start, covered[-1].end
        if phrase.isdecimal():
            token = Token("number", phrase, int(phrase)) if int(phrase) else Token("no", phrase)
        elif phrase not in known and not phrase.isalpha() and colour_named(phrase):
            token = Token("look", phrase)
        elif MEASURE.fullmatch(phrase):
            token = Token("widths", phrase)  # which ones depends on the kind
        else:
            token = known.get(phrase) or Token("times" if phrase == "x" else _MARKS.get(phrase, "unknown"), phrase)
        owns = token.role in ("noun", "unknown") and bool(re.fullmatch(f"{_APOSTROPHE}s", text[end - 2 : end].lower()))
        joined = any(
            re.fullmatch(r"(?!\d-\d)\w-\w", around)
            for around in (text[max(0, start - 2) : start + 1], text[end - 1 : end + 2])
        )
        respelt = " ".join(word.text for word in covered) != phrase
        plural = token.plural and not owns
        tokens.append(replace(token, plural=plural, start=start, end=end, respelt=respelt, joined=joined, owns=owns))
        n += len(covered)
    return tokens
