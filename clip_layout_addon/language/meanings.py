"""Settles what is left open by words such as "table", "lamp" and "at"."""

from collections.abc import Iterator
from dataclasses import replace

from ..domain.kinds import CARRIED, CARRIERS, HUNG, MAY_HANG, TABLES, kind_of, kinds_with, mounted
from ..domain.names import NOUNS
from ..domain.room_types import ROOM_TYPES
from ..rules.relations import OPENINGS, PLACES
from .lexicon import Token
from .request import Item, Relation, Request


def settle(request: Request, room_type: str) -> None:
    for relation in request.relations:
        small = kind_of(relation.subject.kind).on_furniture
        if small and relation.words == "on" and relation.other_kind in CARRIERS:
            relation.subject.kinds, relation.subject.noun = (small[0],), small[1]
    for item in request.items:
        item.kinds = (_kind(item, request, room_type),)
    for token in (token for token in request.tokens if token.role == "venue"):
        _set_up(token, request)
    relations: list[Relation] = []
    for relation in request.relations:
        subjects = [relation.subject]
        if len(relation.subject.kinds) > 1:  # only what is ruled out is still open
            subjects = [replace(relation.subject, kinds=(kind,)) for kind in relation.subject.kinds]
        for subject in subjects:
            if meant := _meant(replace(relation, subject=subject), _is_hung(subject, request)):
                relations.append(meant)
            elif subject.kind in MAY_HANG - HUNG and (relation.words, relation.other) == ("on", "wall"):
                subject.tokens += [
                    replace(t, role="aside", text="mounted") for t in relation.tokens if not relation.negated
                ]
            elif _hangs_there(subject.kind, relation):
                request.granted += relation.tokens
    request.relations = relations


def _set_up(venue: Token, request: Request) -> None:
    """A café has small tables: as many as are named, or else as it has room for."""
    noun, area = venue.value
    if not (item := next((item for item in request.items if item.kinds == NOUNS[noun]), None)):
        request.items.append(item := Item(NOUNS[noun], 2, noun=noun, named=False))
    item.area_for_each = 0.0 if item.exact or item.count == 1 else area
    if all(share.host is not item or share.count < 3 for share in request.shares) and not (item.look or item.size > 0):
        request.implied[item] = [Token("noun", noun, item.kinds)]


def _is_hung(item: Item, request: Request) -> bool:
    return any({"wall", "mounted"} & {*token.text.split()} for token in request.words_on(item))


def _kind(item: Item, request: Request, room_type: str) -> str:
    preferred = (*_hints(item, request), *ROOM_TYPES[room_type].assumed, *item.kinds)
    return next((kind for kind in preferred if kind in item.kinds and kind not in request.excluded), item.kind)


def _beside(words: str, kinds: tuple[str, ...]) -> list[str]:
    return [hint for kind in kinds for hint in kind_of(kind).neighbours.get(words, ())]


def _hints(item: Item, request: Request) -> Iterator[str]:
    """The kinds that suit its relations, then those that suit the items before and after it."""
    seats = kinds_with("table_seat")
    for relation in request.relations:
        others = (relation.other,) if isinstance(relation.other, str) else relation.other.kinds
        words = "next to" if relation.words in ("left of", "right of") else relation.words
        if relation.subject is item:
            if words == "on" and others[0] in CARRIERS:
                yield from mounted("surface")
            if words == "above":
                yield from mounted("ceiling", "wall")
            yield from _beside(words, others)
            if TABLES.intersection(others):
                yield from seats
            if others == ("wall",):
                yield from mounted("wall")
        elif relation.other is item:
            yield from _beside("under", relation.subject.kinds)
    position = request.items.index(item)
    before = request.items[position - 1].kinds if position else ()
    if TABLES.intersection(before):
        yield from seats
    yield from _beside("with", before[:1])
    for following in request.items[position + 1 : position + 2]:
        if following.kind in seats and following.count > 1:
            yield from kinds_with("eaten_at")
    if item.kind in mounted("ceiling"):
        yield item.kind
    if any(other.kind in TABLES for other in request.items):
        yield from seats


def _hangs_there(kind: str, relation: Relation) -> bool:
    """Every picture is on a wall, and every curtain at a window."""
    place = "window" if kind in mounted("opening") else "wall" if kind in HUNG else None
    return relation.other == place and relation.words in ("on", "next to", "above") and not relation.negated


def _meant(relation: Relation, is_hung: bool) -> Relation | None:
    """None for a place that cannot be chosen."""
    kind, words, other = relation.subject.kind, relation.words, relation.other_kind
    if other in PLACES:
        hangs = other == "wall" and kind in mounted("wall", "opening", "surface")
        return None if hangs else replace(relation, words="at" if other == "wall" else "in")
    if other in OPENINGS:
        if kind in mounted("opening"):
            return None
        looks_out = words == "opposite" and kind in TABLES and kind not in kinds_with("frontless")
        if other == "window" and (words == "on" or looks_out):
            return replace(relation, words="under")
    elif words == "on" and other not in mounted("under") and kind not in CARRIED:
        return replace(relation, words="above") if kind in HUNG else relation
    elif kind in kinds_with("light_seat") and other in TABLES and words in ("under", "opposite", "behind"):
        return replace(relation, words="next to")
    elif words == "under" and kind in CARRIERS and other in CARRIED and isinstance(relation.other, Item):
        return replace(relation, subject=relation.other, words="on", other=relation.subject)
    elif words == "above" and kind in kinds_with("screen") and other in CARRIERS and not is_hung:
        return replace(relation, words="on")
    return relation
