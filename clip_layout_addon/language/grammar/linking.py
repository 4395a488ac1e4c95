"""Makes relations of what a sentence says, and finds what "it", "nearby" and "on top" point to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from ...domain.kinds import ACCESSORIES, CARRIED, CARRIERS, LAMPS, OTHER, TABLES, kinds_with, mounted
from ...domain.survey import OPENINGS
from ..lexicon import Token
from ..request import Item, Relation, Request, Share
from ..vocabulary import OTHERS, STAND_FOR, UNCHECKED
from .chunks import Phrase
from .mentions import REMEMBERED, Mentions, Ref

BESIDE = ("next to", "near", "left of", "right of", "in front of", "behind", "flanking", "around", "facing")
_WALLS = {
    "back wall": ("back", "far", "rear", "end"), "left wall": ("left",), "right wall": ("right",),
    "opposite wall": ("opposite", "facing"), "other wall": ("other", "another", "different", "adjacent", "second"),
}  # fmt: skip
_OVERHEAD = mounted("ceiling", "under", "opening")
_LESSER = {*kinds_with("light_seat"), *ACCESSORIES} - {OTHER}


@dataclass
class Link:
    """A relation without its subject."""

    words: str
    tokens: tuple[Token, ...] = ()
    others: Sequence[Ref | str] = ()  # with none, the context tells
    phrase: Phrase = field(default_factory=lambda: Phrase("relation"))
    negated: bool = False
    to_each: bool = False  # every piece of the other has so many


class Linker:
    def __init__(self, request: Request, mentions: Mentions) -> None:
        self.request, self.mentions = request, mentions
        self.topics: list[Ref] = []  # the subjects so far
        self.host: Ref | None = None  # what the subject came "with"
        self.scene: Ref | None = None  # what the small things of this sentence are on
        self.opening: str | None = None  # the last one named
        self._place: Ref | None = None  # the last large piece that another was placed by
        self._at_a_wall: Item | None = None
        self._sides: dict[Item, int] = {}  # how many flank each item

    def link_of(self, phrase: Phrase, negation: Sequence[Token], subjects: Sequence[Ref]) -> Link | None:
        """It names its target, if that is new. None if it says nothing of where a thing is."""
        target, words, negated = phrase.target, phrase.value, bool(negation) != (phrase.value == "away from")
        link = Link(words.replace("away from", "next to"), (*negation, *phrase.tokens), (), phrase, negated)
        if words == UNCHECKED or (target and target.role == "room" and _is_another_room(target, words)):
            return None
        if not target:
            return None if words == "from" else link
        link.tokens += (*(token for token in target.lead if token.role == "each"), *target.tokens[-1:])
        link.to_each = target.says("each", "every")
        if target.role == "place":
            self.mentions.room(target)
            self.opening = target.value if target.value in OPENINGS else self.opening
            if words != "from" or target.value == "ceiling":
                return replace(link, others=[target.value], to_each=False)
        elif target.text in OTHERS and (beside := self._at_a_side()):  # "a lamp on one side, a plant on the other"
            return replace(
                link, words="next to", others=[beside], phrase=replace(phrase, aspect=replace(target, role="aspect"))
            )
        elif target.role in ("thing", "pronoun"):
            ref = (
                self.mentions.refer(target, True, subjects)
                if target.role == "thing"
                else self.mentions.pronoun(target, None)
            )
            if not ref and target.text in OTHERS:  # "one on one side, and one on the other"
                return replace(link, words="flanking")
            if (
                ref
                and phrase.text == "across"
                and ref.item.kind not in mounted("under")
                and not any(r.item.is_small for r in subjects)
            ):
                last = self.request.relations[-1:]  # "two sofas face each other across a table"
                link.words = "near" if last and last[0].subject is last[0].other else "across from"
            if words != "from" and (ref or target.role == "pronoun"):
                return replace(link, others=[ref] if ref else [])
        elif target.role in ("it", "itself") and words != "from":
            return link
        elif target.role in ("room", "surface", "quality"):
            self.mentions.room(target)
            if phrase.text.startswith("anchor"):
                self.request.granted += phrase.tokens
                return Link("on", (), ["middle"])
        self.request.granted += [*phrase.tokens, *(target.tokens[-1:] if target.role in ("place", "idle") else ())]
        return None

    def relate(self, subjects: Sequence[Ref], link: Link) -> None:
        target = link.phrase.target
        if target and target.role == "itself":
            return self.together(subjects, link.words, link.tokens)
        for subject in subjects:
            others = link.others = link.others or self._meant(subject.item, link, subjects)
            if not others and link.words in ("above", "on") and not subject.item.is_small:
                self.request.granted += link.tokens  # "a chandelier overhead"
            for other in others:
                self.request.relations += self._relations(subject, link, other)
        return None

    def _at_a_side(self) -> Ref | None:
        """What the last piece stands at one side of."""
        for relation in self.request.relations[-1:]:
            if isinstance(relation.other, Item) and any(token.text in ("side", "end") for token in relation.tokens):
                return Ref(relation.other)
        return None

    def table_of(self, seat: Item) -> Ref | None:
        """What a seat was last placed at."""
        is_at_one = self._place and _is_a_table(self._place.item) and not _LESSER.isdisjoint(seat.kinds[:1])
        return self._place if is_at_one else None

    def together(self, subjects: Sequence[Ref], words: str, tokens: Sequence[Token]) -> None:
        """Each stands so to the one before."""
        if len(subjects) == 1:
            subjects[0].item.count = max(2, subjects[0].item.count)
        pieces = [Ref(ref.item, n) for ref in subjects for n in range(min(ref.item.count, REMEMBERED))]
        self.request.relations += [
            Relation(later.item, words, earlier.item, False, tuple(tokens), later.which, earlier.which)
            for earlier, later in pairwise(pieces)
        ]

    def _relations(self, subject: Ref, link: Link, other: Ref | str) -> Iterator[Relation]:
        item, aspect = subject.item, link.phrase.aspect
        relation = Relation(item, link.words, "", link.negated, link.tokens, subject.which)
        if isinstance(other, str):
            yield from self._in_the_room(replace(relation, other=other), link.phrase)
            return
        if other.item is item and subject.which is None:
            return
        relation = replace(relation, other=other.item, whose=other.which)
        self._place = self._place if other.item.is_small else other
        earlier = self.request.items[-2] if len(self.request.items) > 1 else item
        if link.words == "with" and not CARRIERS.intersection(other.item.kinds) and _stands_on(item, earlier):
            relation = replace(relation, other=earlier, whose=None)  # "a bed with a nightstand and a lamp"
            other = Ref(earlier)
        if link.words == "on" and item.may_be_small and not link.negated and not other.item.is_small:
            self.scene = other
        if link.to_each and not link.negated and other.item.count > 1:
            each = 1 if item.count == other.item.count > 2 else item.count  # "six glasses, one by each plate"
            item.count = each * other.item.count
            counted = (token for token in item.tokens if token.role in ("number", "noun"))
            self.request.shares.append(Share(item, other.item, each, (*counted, *link.tokens)))
            yield from (replace(relation, which=n, whose=n // each) for n in range(min(item.count, REMEMBERED)))
        elif aspect and aspect.text == "end" and item.is_small and CARRIERS.intersection(other.item.kinds):
            yield replace(relation, words="on")
        elif aspect and aspect.says("long", "longer", "short", "shorter") and link.words in ("next to", "flanking"):
            yield replace(relation, words="along" if aspect.says("long", "longer") else "at the end of")
        elif link.words == "flanking" and subject.which is None:
            if aspect and aspect.says("each") and _is_for_one_side(item, other.item):
                carried = (r.subject for r in self.request.relations[-8:] if r.other is item and r.words == "with")
                for doubled in {item, *carried}:
                    doubled.count *= 2
            item.count = max(item.count, 2 * bool(aspect))
            yield from self._flanking(relation, other.item)
        elif link.words == "between" and other.item.count > 1:
            yield from self._flanking(replace(relation, subject=other.item, other=item), item)
        elif aspect and aspect.says(*OTHERS) and link.words == "next to" and item.count == 1:
            yield from self._flanking(relation, other.item)
        else:
            yield replace(relation, words="next to" if link.words in ("between", "flanking") else link.words)

    def _flanking(self, relation: Relation, middle: Item) -> Iterator[Relation]:
        """Seats at a table find their own sides. Other things take the left and the right in turn."""
        item = relation.subject
        if TABLES.intersection(middle.kinds) and not {*item.kinds}.isdisjoint(kinds_with("light_seat")):
            yield replace(relation, words="around" if item.count > 1 else "next to")
            return
        for n in range(min(item.count, REMEMBERED)):
            self._sides[middle] = self._sides.get(middle, 0) + 1
            yield replace(relation, words="left of" if self._sides[middle] % 2 else "right of", which=n)

    def _in_the_room(self, relation: Relation, phrase: Phrase) -> Iterator[Relation]:
        item, target = relation.subject, phrase.target or Phrase("place")
        host = self.host or self.scene or (self._carrier(item) if relation.other == "middle" else None)
        if relation.other in ("middle", "corner") and item.is_small and host and not target.says("room", "floor"):
            yield replace(relation, words="on", other=host.item, whose=host.which)
            return
        self.request.granted += [token for token in target.lead if token.role != "each"]
        self.request.granted += [token for token in target.tokens if token.value == relation.other]
        for word in (*target.lead, *target.tokens[:-1]) if relation.other == "wall" else ():
            which = next((name for name, words in _WALLS.items() if word.text in words), None)
            if which == "opposite wall" and item.count == 2 and target.text == "walls":
                yield replace(relation, words="across from", other=item, tokens=(word,), which=1, whose=0)
            elif which in ("opposite wall", "other wall") and (before := self._before_at_a_wall(item)):
                words = "across from" if which == "opposite wall" else "at another wall than"
                yield replace(relation, words=words, other=before, tokens=(word,))
            elif which:
                yield replace(relation, words="at", other=which, tokens=(word,))
            elif word.text in ("side", "same"):
                self.request.granted.append(word)
        if relation.other in ("wall", "window", "corner") and not item.may_be_small:
            self._at_a_wall = item
        if relation.words == "flanking" and relation.other in OPENINGS and item.count == 2:
            yield from (replace(relation, words=side, which=n) for n, side in enumerate(("left of", "right of")))
        else:
            yield (
                replace(relation, words="next to") if relation.words in ("between", "flanking", "around") else relation
            )

    def _before_at_a_wall(self, item: Item) -> Item | None:
        if self._at_a_wall not in (None, item):
            return self._at_a_wall
        earlier = (ref.item for ref in reversed(self.topics[-REMEMBERED:]) if ref.item is not item)
        return next((other for other in earlier if not {*other.kinds}.isdisjoint(kinds_with("focal", "storage"))), None)

    def _carrier(self, item: Item) -> Ref | None:
        earlier = [
            ref for ref in (*map(Ref, self.request.items[-REMEMBERED:]), *self.topics[-3:]) if ref.item is not item
        ]
        carriers = [ref for ref in earlier if CARRIERS.intersection(ref.item.kinds) - _LESSER]
        return next(reversed(carriers or [ref for ref in earlier if not ref.item.is_small]), None)

    def _meant(self, item: Item, link: Link, subjects: Sequence[Ref]) -> list[Ref | str]:
        """What a pronoun stands for, or what a word such as "nearby" leaves unsaid."""
        own, target, aspect = [ref.item for ref in subjects], link.phrase.target, link.phrase.aspect
        host = self.host if self.host and self.host.item not in own else None
        earlier = [ref for ref in self.topics[-REMEMBERED:] if ref.item not in own]
        if aspect and aspect.text in ("tabletop", "desktop") and not (host and _is_a_table(host.item)):
            earlier = [ref for ref in map(Ref, self.request.items[-REMEMBERED:]) if _is_a_table(ref.item)] or earlier
            return list(earlier[-1:])
        if target and (target.value == 2 or target.led_by("each")):
            several = [
                ref for ref in map(Ref, self.request.items[-REMEMBERED:]) if ref.item.count > 1 and ref.item not in own
            ]
            return list(several[-1:] or earlier[-2:])
        before = self.request.relations[-1] if self.request.relations else None
        if before and {before.words, link.words} == {"left of", "right of"} and before.subject is not item and not host:
            other = before.other  # "a wardrobe left of the bed, and a desk to its right"
            return [other if isinstance(other, str) else Ref(other)]
        is_by_sides = any(r.other in ("left wall", "right wall") for r in self.request.relations[-3:])
        if is_by_sides and link.words in ("left of", "right of") and not target and not item.is_small:
            wall, link.words = link.words.replace("of", "wall"), "at"
            return [wall]
        if item.is_small and link.words in BESIDE and not (host and not _takes_things(host.item)):
            last = [ref for ref in map(Ref, self.request.items[-len(own) - 2 :]) if ref.item not in own]
            raised = {r.subject for r in self.request.relations[-8:] if r.words in ("on", "with")}
            raised |= {*self.request.items[-len(own) - 1 :]} if target else set()
            sibling = [ref for ref in (*last, *earlier[-1:]) if ref.item.is_small and ref.item in raised]
            sibling = [ref for ref in sibling if ref.item.count == 1 or not target]
            anchors = [r.other for r in self.request.relations[-2:] if r.words in BESIDE and r.subject is not item]
            if sibling and anchors and isinstance(anchors[-1], Item) and anchors[-1].is_small and aspect:
                return [Ref(anchors[-1])]  # "a laptop, a lamp to its left and a mug to its right"
            if sibling:
                return [sibling[-1]]
            if aspect and link.words != "in front of" and (carrier := host or self.scene):
                self.request.granted += link.tokens  # "on the left" of a desk
                link.words = "on"
                return [carrier]
        if host and not (host.item.is_small and aspect and aspect.text == "surface"):
            return [host]
        if link.words in ("above", "under") and self._place and (not earlier or earlier[-1].item.is_small):
            return [self._place]  # "Under the bed are boxes. Over it hangs a photo"
        if link.words == "on" and item.may_be_small:
            return [ref] if (ref := self.scene or self._carrier(item)) else []
        furniture = [ref for ref in earlier if not ref.item.is_small and not {*ref.item.kinds} <= {*_OVERHEAD}]
        main = [ref for ref in furniture[-2:] if not ACCESSORIES.issuperset(ref.item.kinds) or ref.item.kind == OTHER]
        if not target or link.words == "above":
            main = [ref for ref in furniture[-3:] if {*ref.item.kinds}.isdisjoint(_LESSER)] or main
        if {*item.kinds[:1]} <= {*kinds_with("light_seat")} and item.kinds and not target:
            main = [ref for ref in furniture[-4:] if _is_a_table(ref.item)] or main
        if link.words == "above" and not target and not {*item.kinds}.isdisjoint(mounted("ceiling")):
            tables = [ref for ref in furniture if _is_a_table(ref.item)]
            return list((tables if tables or link.phrase.text == "overhead" else main)[-1:])
        return list((main or furniture or earlier)[-1:]) or ([self.opening] if self.opening and target else [])


def _is_another_room(target: Phrase, words: str) -> bool:
    """As in "closer to the kitchen". Where that lies is not known, so the words are reported."""
    is_named = target.tokens[-1].role == "room" and target.text not in STAND_FOR
    return is_named and words not in ("on", "around", "from", "across from")


def _is_for_one_side(item: Item, middle: Item) -> bool:
    """Of its count. "Two nightstands on each side" are two in all, and so are "four chairs on each side"."""
    if "shared" in item.cues or not any(token.plural for token in item.nouns):
        return "shared" not in item.cues  # "two chairs, one on each side"
    return item.exact and (item.count % 2 == 1 or (item.count == 2 and _is_a_table(middle) and not item.is_small))


def _stands_on(lamp: Item, table: Item) -> bool:
    return not {*lamp.kinds}.isdisjoint(CARRIED.intersection(LAMPS)) and table.kind in CARRIERS and not table.is_small


def _takes_things(item: Item) -> bool:
    return not item.is_small and not {*item.kinds} <= {*kinds_with("sanitary")} - CARRIERS


def _is_a_table(item: Item) -> bool:
    return not {*item.kinds}.isdisjoint(kinds_with("table", "low_table")) or item.is_an_odd_table
