"""Reads a description or a revision. Each wish keeps its words, so that `checking` can name all others."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile
from types import MappingProxyType

from ..domain.errors import ClipLayoutError
from ..domain.limits import DESCRIPTION_TEXT
from ..domain.wish import MOST_OF_A_KIND, Wish
from .grammar.chunks import END
from .grammar.clauses import Clauses
from .grammar.disambiguation import settle
from .grammar.phrases import phrases_of
from .grammar.structured import with_wishes
from .lexicon import LEXICON, Lexicon, Token, tokens_of
from .request import Item, Request

MANNERS = ("style", "styled", "vibe", "vibes", "inspired", "themed", "theme", "look", "aesthetic")
LONGEST_MANNER = 4  # words


def read_description(
    text: str,
    room_type: str,
    lexicon: Lexicon = LEXICON,
    stand_ins: Callable[[Sequence[str]], Mapping[str, str]] | None = None,
    wishes: Sequence[Wish] = (),
    selection: Item | None = None,
    present: Sequence[str] = (),
) -> Request:
    """`stand_ins` gives the nearest nouns for unknown ones. A revision has the kinds that are `present`, and may have a
    `selection` that it is about."""
    DESCRIPTION_TEXT.check(text)
    request = parse(text, lexicon, wishes, selection)
    if stand_ins and (unknown := {item.nouns[0].end: _full_name(item) for item in request.items if not item.kinds}):
        found = stand_ins(list(unknown.values()))
        nearest = {end: lexicon.nouns[found[name]] for end, name in unknown.items() if name in found}
        request = parse(text, lexicon, wishes, selection, nearest) if nearest else request
    settle(request, room_type, present)
    counts = Counter[str]()
    for item in (item for item in request.items if item.kinds):
        counts[item.name] += item.count
    for name, count in counts.items():
        if count > MOST_OF_A_KIND:
            raise ClipLayoutError(f"The description asks for {count} of the {name}; the limit is {MOST_OF_A_KIND}")
    return request


def parse(
    text: str,
    lexicon: Lexicon = LEXICON,
    wishes: Sequence[Wish] = (),
    selection: Item | None = None,
    nearest: Mapping[int, Token] = MappingProxyType({}),
) -> Request:
    """With all that the words leave open. `nearest` has a noun for each unknown one, by its place."""
    request = Request(text, tokens_of(text, True, lexicon))
    request.manner = _manner(request.tokens)
    apart = {token.end for token in request.manner}
    phrases, request.granted = phrases_of([token for token in request.tokens if token.end not in apart], lexicon)
    for phrase in (phrase.target or phrase for phrase in phrases):
        if phrase.role == "thing" and (noun := nearest.get(phrase.tokens[-1].end)):
            phrase.tokens[-1] = replace(phrase.tokens[-1], value=noun.value)
    own = selection and replace(selection, tokens=[*selection.tokens], cues={*selection.cues}, implied=[], bindings=[])
    Clauses(request, phrases, own)
    with_wishes(request, wishes, lexicon)
    for item in request.items:
        if item.nouns and (noun := nearest.get(item.nouns[0].end)):
            item.stands_in_for, item.noun, item.kinds = item.noun, noun.text, noun.value
            item.implied.append(replace(noun, plural=False))
    return request


def _manner(tokens: list[Token]) -> list[Token]:
    """The first unknown words that are said to be a style, as in "lighthouse vibes". Not those of one piece."""
    for n, token in enumerate(tokens):
        following = tokens[n + 1] if n + 1 < len(tokens) else END
        if token.text in MANNERS and following.role in ("comma", "stop", "and", "with", "room"):
            before = reversed(tokens[max(0, n - LONGEST_MANNER) : n])
            if words := list(takewhile(lambda word: word.role == "unknown" and not word.owns, before))[::-1]:
                return words
    return []


def _full_name(item: Item) -> str:
    """With the word before it, where that is no look: a "brewing tank" is no tank."""
    head = item.nouns[0]
    before = [t.text for t in item.tokens if t.role in ("unknown", "aside") and 0 <= head.start - t.end <= 1]
    return " ".join([*before, item.noun])
