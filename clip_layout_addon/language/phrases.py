"""Joins articles, numbers and adjectives to their nouns, so that the parser sees whole phrases."""

import math
from dataclasses import dataclass, field, replace

from ..domain.kinds import kinds_with, spoken
from ..domain.names import NOUNS_IN_A_SENTENCE
from .lexicon import Token
from .request import Item

BEFORE_A_NOUN = {"a", "another", "the", "each", "number", "several", "widths", "size", "look", "times"}
PASSED_OVER = {"filler", "aside", "room", "venue"}


@dataclass
class Phrase:
    """Its role is "thing", "place", "it", or that of the one token that it is."""

    role: str
    text: str
    value: object = None
    item: Item | None = None
    leads: set[str] = field(default_factory=set)  # the roles of the words before its noun
    tokens: tuple[Token, ...] = ()  # its own word, after an "each" that leads it


def _any_is(kinds: tuple[str, ...], *traits: str) -> bool:
    return any(kind in kinds_with(*traits) for kind in kinds)


def _thing(noun: Token, before: list[Token]) -> Phrase:
    values = {token.role: token.value for token in before}
    several = 2 if noun.plural and not _any_is(noun.value, "collective") else 1
    count = values.get("number") or values.get("several") or several
    if _any_is(noun.value, "in_pairs") and any("pair" in token.text for token in before):
        count = 1
    widths = values.get("widths", (0, math.inf)) if _any_is(noun.value, "slept_in", "sized_by_seats") else (0, math.inf)
    look = " ".join(token.text for token in before if token.role == "look")
    tokens = [*_used(before), noun]
    item = Item(noun.value, count, "number" in values, look, widths, values.get("size", 0), noun.text, tokens=tokens)
    return Phrase("thing", noun.text, item=item, leads=set(values), tokens=(*_each(before), noun))


def _used(before: list[Token]) -> list[Token]:
    """Of several numbers, only the last counts."""
    numbers = [token for token in before if token.role == "number"]
    return [token for token in before if token.role in ("another", "several", "widths", "size", "look")] + numbers[-1:]


def _each(before: list[Token]) -> tuple[Token, ...]:
    return tuple(token for token in before if token.role == "each")


def _without_a_noun(before: list[Token], earlier: list[Phrase]) -> list[Phrase]:
    """Such as "bed x2", "a sofa in blue", "a table for six" and "another one"."""
    values = {token.role: token.value for token in before}
    roles, things = [phrase.role for phrase in earlier], [phrase.item for phrase in earlier if phrase.item]
    looks = " ".join(token.text for token in before if token.role == "look")
    if "number" in values and roles[-1:] == ["for"]:
        if not (_any_is(things[-1].kinds, "eaten_at") if things else "seat" in earlier[-1].text):
            return [Phrase("unknown", f"for {before[-1].text}")]
        seat = kinds_with("table_seat")[0]
        chairs = _thing(Token("noun", spoken(seat), (seat,)), before)
        return [Phrase("with", ""), replace(chairs, leads={*chairs.leads, "for"})]
    if not things:
        return [Phrase("unknown", looks)] * bool(looks)
    last = things[-1]
    if "number" in values and roles[-1] == "thing" and ("times" in values or values["number"] > 1):
        last.count, last.exact = values["number"], True
        last.tokens = [token for token in last.tokens if token.role != "number"] + _used(before)
    elif looks.split()[-1:] == ["light"] and "a" in values:
        lamp = replace(before[-1], role="noun", text="lamp", value=NOUNS_IN_A_SENTENCE["lights"])
        return [_thing(lamp, before[:-1])]
    elif "another" in values or "number" in values:
        count = 1 if "another" in values else values["number"]
        item = replace(last, count=count, look=looks or last.look, tokens=_used(before))
        return [Phrase("thing", last.noun, item=item, leads={"share"})]
    elif looks or "widths" in values:
        if earlier[-1].text == "in":
            earlier.pop()
        if earlier[-1].role not in ("thing", "it", "comma") or (earlier[-1].role == "comma" and last.look):
            return [Phrase("unknown", looks)]
        last.look, last.widths = looks or last.look, values.get("widths", last.widths)
        last.tokens += _used(before)
    elif values.keys() == {"each"}:
        return [Phrase("it", "each", leads={"each"}, tokens=_each(before))]
    elif before[-1].text == "that" and roles[-1] == "relation":
        return [Phrase("it", "that")]
    return []


def phrases_of(tokens: list[Token]) -> list[Phrase]:
    phrases: list[Phrase] = []
    before: list[Token] = []
    for token in (token for token in [*tokens, Token("stop", "")] if token.role not in PASSED_OVER):
        last = phrases[-1].item if phrases and not before else None
        if token.role in BEFORE_A_NOUN:
            if token.role in ("a", "the") and any(word.role in ("look", "number") for word in before):
                phrases += _without_a_noun(before, phrases)
                before = []
            before.append(token)
        elif token.role == "noun" and last and set(last.kinds) & set(token.value):  # "a pendant lamp", "a fern plant"
            last.kinds = tuple(kind for kind in last.kinds if kind in token.value)
            last.tokens.append(token)
        elif token.role in ("noun", "place", "it"):
            whole = _thing(token, before) if token.role == "noun" else Phrase(token.role, token.text, token.value)
            whole.leads, whole.tokens = {word.role for word in before}, (*_each(before), token)
            phrases.append(whole)
            before = []
        elif token.role == "unknown" and before:  # perhaps an adjective, so the article still counts
            phrases.append(Phrase("unknown", token.text))
            before.append(token)
        elif token.role in ("and", "comma") and before and before[-1].role == "look" and before[0].role == "a":
            continue  # "a black and white rug"
        elif token.role == "or" and before and before[-1].role in ("look", "number"):
            continue  # "two or three chairs"
        else:
            if before and before[-1].role != "unknown":
                phrases += _without_a_noun(before, phrases)
            before = []
            role = "comma" if token.role == "only" else token.role
            phrases.append(Phrase(role, token.text, token.value, tokens=(token,)))
    return phrases
