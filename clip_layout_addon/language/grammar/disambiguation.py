"""Settles what is left open by words such as "table", "lamp", "with" and "at"."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...domain.kinds import CARRIED, CARRIERS, HUNG, KINDS, MAY_HANG, TABLES, kind_of, kinds_with, mounted
from ...domain.names import NAMES_A_KIND, NOUNS, NOUNS_IN_A_SENTENCE
from ...domain.room_types import ROOM_TYPES
from ...domain.survey import OPENINGS
from ...finishes.parts import PARTS
from ..lexicon import Token
from ..looks import SURFACES
from ..nouns import LABELS, head_of, things_called
from ..request import ANYTHING, CATCH_ALL, Item, Relation, Request
from .linking import BESIDE

_SEATS, _UNITS = frozenset(kinds_with("light_seat")), frozenset(kinds_with("unit", "fitted"))
_LEVELS = ("on", "above", "under")
_SYMMETRIC = ("next to", "near", "opposite", "across from")
FEWEST_FOR_A_PURPOSE = 2  # pieces of furniture, for a text to overrule what the room's type needs


def settle(request: Request, room_type: str, present: Sequence[str] = ()) -> None:
    """In a revision, a loose noun means a kind that is `present`."""
    own, at = defaultdict[Item, list[Relation]](list), defaultdict[Item | str, list[Relation]](list)
    for relation in request.relations:
        own[relation.subject].append(relation)
        at[relation.other].append(relation)
    named = {item.kind for item in request.items if len(item.kinds) == 1}
    ruled_out = {kind for item in request.unwanted if not own[item] and len(item.kinds) == 1 for kind in item.kinds}
    request.is_foreign = _is_foreign(request, room_type)
    for n, item in enumerate(request.items):
        if item.kinds:
            _shrink(item, own[item])
            around = request.items[max(0, n - 1) : n], request.items[n + 1 : n + 2]
            usual = _usual(item, request, room_type, named, present) if _is_loose(item) else ()
            large = (kind for kind in item.kinds if KINDS[kind].on_furniture and item.noun not in LABELS)
            hints = (*_hints(item, own[item], at[item], *around), *usual, *large, *item.kinds)
            item.kinds = (next((k for k in hints if k in item.kinds and k not in ruled_out), item.kind),)
            named.add(item.kind)
    for item in (item for item in request.unwanted if present and len(item.kinds) > 1 and item.cues & {"the", "its"}):
        if not any(token.plural for token in item.nouns):
            carried = sorted(CARRIED) if any(r.words == "on" and isinstance(r.other, Item) for r in own[item]) else []
            hints = (*carried, *_usual(item, request, room_type, named, present))
            item.kinds = (next((kind for kind in hints if kind in item.kinds), item.kind),)
    for token in (token for token in request.rooms if token.role == "venue"):
        _set_up(token, request)
    for relations in () if present else own.values():  # nothing stands yet that could come closer
        relations[:] = [replace(r, words="near") if r.words in ("closer to", "swapped with") else r for r in relations]
    kept = [relation for subject in list(own) for relation in _kept(subject, own[subject], request)]
    request.relations = [meant for relation in kept for meant in _meant(relation, request)]
    for item in list(request.items):
        _bind(item, request)
    _exclude(request, room_type)


def _is_loose(item: Item) -> bool:
    return len(NOUNS_IN_A_SENTENCE.get(item.noun, ())) > 1 and item.noun not in LABELS


def _is_foreign(request: Request, room_type: str) -> bool:
    """A gym has no sofa, though its room is down as a living room."""
    names = [token for token in request.rooms if token.role != "venue"]
    furniture = sum(item.count for item in request.items if not item.is_small)
    is_its_own = any(token.role == "room" and room_type in token.value for token in names)
    return bool(names) and not is_its_own and furniture >= FEWEST_FOR_A_PURPOSE


def _shrink(item: Item, own: list[Relation]) -> None:
    """A plant on a desk is a small one."""
    small = kind_of(item.kind).on_furniture
    hosts = [r.other for r in own if r.words == "on" and isinstance(r.other, Item) and not r.negated]
    if small and any(host.kind not in mounted("under") for host in hosts):
        item.kinds = (small[0],)
        item.implied.append(Token("noun", small[1], item.kinds))


def _beside(words: str, kinds: tuple[str, ...]) -> list[str]:
    return [hint for kind in kinds for hint in kind_of(kind).neighbours.get(words, ())]


def _hints(item: Item, own: list[Relation], at: list[Relation], before: list[Item], after: list[Item]) -> Iterator[str]:
    """The kinds that suit its relations, then those that suit the items before and after it."""
    seats = kinds_with("table_seat")
    if any(token.text == "mounted" for token in item.implied):
        yield from mounted("ceiling") if any(r.other == "ceiling" for r in own) else mounted("wall", "ceiling")
    if CATCH_ALL.issuperset(item.kinds) and item.count > 1 and item.noun not in LABELS:  # "toys"
        yield from mounted("surface")
    for relation in own:
        others = (relation.other,) if isinstance(relation.other, str) else relation.other.kinds
        words = "next to" if relation.words in ("left of", "right of") else relation.words
        is_raised = isinstance(relation.other, Item) and relation.other.kind not in mounted("under")
        if (words == "on" and is_raised) or (words in BESIDE and is_raised and CARRIED.issuperset(others)):
            yield from mounted("surface")
        if words == "above" or others == ("ceiling",):
            yield from mounted("ceiling", "wall")
        if isinstance(relation.other, Item):
            yield from _beside(words, others)
        if TABLES.intersection(others) or (isinstance(relation.other, Item) and relation.other.is_an_odd_table):
            yield from seats
        if others == ("wall",) and words == "on":
            yield from mounted("wall")
    if item.size < 0 and any(r.subject.kind in kinds_with("upholstered") and r.words in BESIDE for r in at):
        yield from kinds_with("low_table")[::-1]  # "two armchairs with a small table between them"
    for relation in at:
        yield from _beside("under", relation.subject.kinds)
        if _SEATS.issuperset(relation.subject.kinds[:1]) and relation.words != "near":
            yield from kinds_with("eaten_at")
    if any(TABLES.intersection(other.kinds) for other in before):
        yield from seats
    yield from (kind for other in before for kind in _beside("with", other.kinds[:1]))
    if any(other.kind in _SEATS and other.count > 1 for other in after):
        yield from kinds_with("eaten_at")
    if any(relation.words in ("on", "with") and relation.subject.is_small for relation in at) and item.kind in HUNG:
        yield from CARRIERS.intersection(item.kinds[:2])


def _usual(item: Item, request: Request, room_type: str, named: set[str], present: Sequence[str]) -> Iterator[str]:
    """Those that suit the room, and the rest of the text."""
    assumed = ROOM_TYPES[request.room_type or room_type].assumed
    if "a" not in item.cues or len(item.kinds) > 2:
        yield from (kind for kind in (*assumed, *item.kinds) if kind in present and kind not in CATCH_ALL)
    if item.kind in mounted("ceiling"):
        yield item.kind
    if named & TABLES:
        yield from kinds_with("table_seat")
    if named.intersection(kinds_with("sanitary")):
        yield from kinds_with("sanitary")
    if (request.is_foreign or request.room_type is None) and named.isdisjoint((*kinds_with("lounge"), *present)):
        yield from kinds_with("eaten_at") if len(request.items) > 2 and not present else ()
    is_one = "a" in item.cues and item.kind not in _UNITS  # "a cabinet" is no part of a fitted kitchen
    yield from (kind for kind in assumed if not (is_one and kind in _UNITS))


def _set_up(venue: Token, request: Request) -> None:
    """A café has small tables: as many as are named, or else as it has room for."""
    noun, area = venue.value
    if not (item := next((item for item in request.items if item.kinds == NOUNS[noun]), None)):
        request.items.append(item := Item(NOUNS[noun], 2, noun=noun, named=False))
    item.area_for_each = 0.0 if item.exact or item.count == 1 else area
    if all(share.host is not item or share.count < 3 for share in request.shares) and item.size <= 0:
        item.implied.append(Token("noun", noun, item.kinds))


def _kept(item: Item, own: list[Relation], request: Request) -> Iterator[Relation]:
    """What is said of the thing itself wins over what follows from the "with" or "holds" before it."""
    on = [r for r in own if r.words == "on" and not r.negated and (isinstance(r.other, Item) or r.other == "floor")]
    is_placed = any(r.words != "with" and isinstance(r.other, Item) for r in own)
    is_by_a_large_one = any(
        r.words != "on" and r.words != "with" and not (isinstance(r.other, Item) and r.other.is_small) for r in own
    )
    said = set[object]()
    for n, relation in enumerate(own):
        other, meaning = relation.other, (relation.words, relation.other, relation.which, relation.whose)
        if meaning in said and not relation.negated:
            request.granted += relation.tokens
            continue
        said.add(meaning)
        is_overruled = relation.words in _LEVELS and any(
            r.words in _LEVELS and r.words != relation.words and r.other is other for r in own[n + 1 : n + 3]
        )
        if (is_overruled and not relation.negated and relation.which is None and relation.whose is None) or (
            relation in on[:-1] and relation.which == on[-1].which and other is not on[-1].other
        ):
            request.granted += relation.tokens
        elif relation.words != "with" or not isinstance(other, Item):
            yield relation
        elif any(r.words not in ("with", "on") and r.other in (other, "wall") for r in own) and item.is_small:
            continue  # "a toilet with a brush beside it"
        elif item.is_small:
            carries = not other.is_small or any(thing.top for thing in things_called(other.noun))
            if not on and not (is_by_a_large_one and not relation.tokens) and (carries or not is_placed):
                on = [relation]
                yield replace(relation, words="on" if carries else "next to", tokens=relation.tokens if carries else ())
        elif not is_placed and (words := _with(item, other)):
            yield replace(relation, words=words, tokens=relation.tokens if words == "next to" else ())


def _with(item: Item, host: Item) -> str | None:
    """Where a piece stands that comes "with" another, if that says anything."""
    rules = [rule for rule in kind_of(item.kind).rules if rule.test in ("beside", "faces", "before") and not rule.never]
    if item.kind in _SEATS and (host.kind in TABLES | _UNITS or host.is_an_odd_table):
        return "next to"
    if any(rule.reach < 0.4 and host.kind in kinds_with(*(n for n in rule.of if n in KINDS)) for rule in rules):
        return "next to"
    return "above" if item.kind in HUNG or item.kind in mounted("ceiling") else None


def _meant(relation: Relation, request: Request) -> Iterator[Relation]:
    subject = relation.subject
    for kind in (
        subject.kinds if len(subject.kinds) > 1 and relation.other != "wall" else [None]
    ):  # "nothing by the door"
        each = replace(relation, subject=replace(subject, kinds=(kind,))) if kind else relation
        meant = _in_the_room(each) if isinstance(relation.other, str) else _between(each, relation.other)
        if meant:
            yield meant
        else:
            request.granted += relation.tokens


def _in_the_room(relation: Relation) -> Relation | None:
    """None where it goes without saying: every picture is on a wall, and every curtain at a window."""
    item, words, other = relation.subject, relation.words, str(relation.other)
    kind, is_hung = item.kind, any(token.text == "mounted" for token in item.implied)
    if other == "wall" and len(item.kinds) > 1:
        return replace(relation, words="on")
    if other == "wall":
        if kind in MAY_HANG - HUNG and (words == "on" or is_hung):
            item.implied += [] if relation.negated else [Token("aside", "mounted")]
            return replace(relation, words="on")
        return None if kind in mounted("wall", "opening") and not relation.negated else replace(relation, words="at")
    if other == "floor":
        return replace(relation, words="on") if item.is_small else None
    if other == "ceiling":
        return None if kind in mounted("ceiling", "opening") else replace(relation, words="on")
    if other not in OPENINGS:
        return relation if other.endswith("wall") else replace(relation, words="in")
    if kind in mounted("opening"):
        return None
    looks_out = words in ("opposite", "facing") and kind in TABLES and kind not in kinds_with("frontless")
    if other == "window" and ((words == "on" and not item.is_small) or looks_out):
        return replace(relation, words="under")
    return replace(relation, words="next to") if (words, other) == ("on", "door") else relation


def _between(relation: Relation, other: Item) -> Relation:
    item, words = relation.subject, relation.words
    turned = replace(relation, subject=other, other=item, which=relation.whose, whose=relation.which)
    is_hung = any(token.text in ("mounted", "wall mounted") or "wall" in token.text for token in item.words)
    if item.kind in _SEATS and other.kind in TABLES and words in ("on", "under", "opposite", "behind"):
        return replace(relation, words="next to")
    if (
        words == "in front of"
        and item.is_small
        and head_of(item.noun) in PARTS
        and other.kind in kinds_with("slept_in")
    ):
        return replace(relation, words="on")  # "a blanket at the foot of the bed"
    if words == "on" and other.kind not in mounted("under") and item.kinds and not item.is_small:
        if item.kind in HUNG or item.kind in mounted("ceiling"):
            return replace(relation, words="above")
        return replace(turned, words="on") if item.kind in mounted("under") and not other.is_small else relation
    if item.kind in mounted("ceiling") and words in ("near", "next to") and other.kind in mounted("floor"):
        return replace(relation, words="above")
    if item.kind in mounted("floor") and words == "above":  # "a floor lamp over the sofa"
        return replace(relation, words="next to") if item.kind in kinds_with("lamp") else relation
    if other.kind in _SEATS and item.kind in TABLES and words == "facing":
        return turned
    if words == "under" and other.is_small and (item.kind in CARRIERS or item.is_small):
        return _between(replace(turned, words="above"), item)
    hangs = is_hung or any(thing.hangs for thing in things_called(item.noun))
    if words == "above" and item.is_small and not hangs and other.kind not in HUNG:
        return replace(relation, words="on")
    is_one_of_many = item.count == 1 and other.count > 1 and relation.whose is None and not other.is_small
    return turned if words in _SYMMETRIC and is_one_of_many and other.kind in kinds_with("in_sets") else relation


def _bind(item: Item, request: Request) -> None:
    """The colour of "the cabinets" is that of all the kitchen's units."""
    if item.kind in _UNITS and item.noun in NAMES_A_KIND and item.bindings and item.nouns[0].plural and not item.exact:
        slot = next(word for word, slot in SURFACES.items() if slot == "units")
        request.bindings += [replace(b, noun=None, part=replace(item.nouns[0], text=slot)) for b in item.bindings]
        item.bindings, item.tokens = [], item.nouns
        if not any(item in (r.subject, r.other) for r in request.relations):
            request.items.remove(item)
    item.bindings = [replace(b, noun=replace(b.noun, value=item.kinds)) for b in item.bindings if b.noun]


def _exclude(request: Request, room_type: str) -> None:
    placed = {relation.tokens[0].end for relation in request.relations if relation.negated and relation.tokens}
    on_walls = {
        r.subject for r in request.relations if r.negated and (r.words, r.other) in (("on", "wall"), ("at", "wall"))
    }
    for item in request.unwanted:
        is_narrowed = any(t.role in ("look", "size", "widths", "another", "number") for t in item.tokens)
        is_a_thing = item.noun not in NAMES_A_KIND and item.noun not in NOUNS and item.noun != ANYTHING
        if item in on_walls and (len(item.kinds) > 1 or item.kind in HUNG):
            request.excluded.update(HUNG.intersection(item.kinds))
        elif not (is_narrowed or is_a_thing or (item.tokens and item.tokens[0].end in placed)):
            named = (kind for kind in item.kinds if replace(item, kinds=(kind,)).names_its_kind)
            request.excluded.update(item.kinds if item.noun == ANYTHING else named)
    counts, essentials = request.counts(), ROOM_TYPES[room_type].essentials
    seats = kinds_with("table_seat")
    if request.excluded & TABLES.intersection(essentials) and counts.keys().isdisjoint({*TABLES, *seats}):
        request.excluded.update(seats)
    request.excluded -= counts.keys()
    request.waived = request.excluded | {item.kind for item in request.items if item.exact and item.kind in seats}
    if any(r.subject.kind in _SEATS - {*seats} and r.other_kind in TABLES for r in request.relations):
        request.waived.update(seats)
    if request.is_foreign:
        request.waived.update(kind for need in ROOM_TYPES[room_type].needs for kind in kinds_with(*need.of))
