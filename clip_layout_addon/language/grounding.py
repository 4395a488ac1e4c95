"""Ties the nouns of a revision to the pieces that stand in the room: which go, which change, and how many come."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from ..domain.kinds import KINDS, kinds_with, spoken
from ..domain.names import NAMES_A_KIND
from ..domain.room import Room
from ..domain.room_types import ORNAMENTS, ROOM_TYPES
from ..library.index import Library
from ..rules.relations import SHIFTS
from .grammar.mentions import SIDES
from .lexicon import BREAKS
from .referents import Referents
from .removals import around, doubt_about, forbids_more, is_commanded_out, is_plainly_unwanted, sets_the_total
from .request import ANYTHING, SELECTED, Item, Relation, Request
from .retrieval.by_name import QUALITIES

_ONE_TO_A_ROOM = kinds_with("single", "defining")


@dataclass
class Revision:
    """Pieces go by their places among the room's objects."""

    request: Request
    olds: dict[Item, list[int]] = field(default_factory=dict)  # those that each item is about, and that stay
    outgoing: dict[Item, list[int]] = field(default_factory=dict)  # by the item that has them go
    spots: dict[Item, list[int]] = field(default_factory=dict)  # those in whose place an item comes
    refused: dict[Item, str] = field(default_factory=dict)  # why an item's pieces may not change
    forbidden: set[Item] = field(default_factory=set)  # these are only not to come or change, and none has to go

    @property
    def removed(self) -> set[int]:
        return {n for numbers in self.outgoing.values() for n in numbers}


def revision_of(
    request: Request, room: Room, free: Collection[int], library: Library, selection: Sequence[int]
) -> Revision:
    """The counts of the request's items become the totals of their own pieces."""
    return _Grounding(request, room, free, library, selection).revision


class _Grounding(Referents):
    def __init__(
        self, request: Request, room: Room, free: Collection[int], library: Library, selection: Sequence[int]
    ) -> None:
        super().__init__(request, room, free, library, selection)
        self.revision = Revision(request)
        self._add_areas(room)
        self._mean_the_selection()
        self._mean_one_side()
        self._spared = {n for item in request.kept for n in self._singled_out(item, self._like(item))}
        for item in list(request.unwanted):
            self._rule_out(item)
        for item in (item for item in request.items if item.kinds):
            self._bind(item)
        request.relations = [shift for relation in request.relations for shift in self._as_a_shift(relation)]
        for item in (item for item in request.items if self.revision.olds.get(item)):
            self._act_on(item)

    def _add_areas(self, room: Room) -> None:
        """Words such as "a dining area" ask for what a dining room needs."""
        request = self.request
        for token in [t for t in request.rooms if t.role == "room" and t.text.endswith(("area", "space"))]:
            if room.room_type not in token.value or not any(
                p.kind in ROOM_TYPES[token.value[0]].essentials for p in room.objects
            ):
                request.rooms.remove(token)
                main = ROOM_TYPES[token.value[0]].essentials[0]
                request.granted.append(token)
                if main not in request.counts():
                    noun = replace(token, role="noun", text=spoken(main), value=(main,))
                    request.items.append(Item((main,), noun=noun.text, tokens=[noun], cues={"add"}))

    def _mean_the_selection(self) -> None:
        """A text that says nothing of the selection describes what is to be in its place."""
        request = self.request
        own = next((item for item in request.items if SELECTED in item.cues), None)
        is_named = own and (
            len(own.tokens) > 1
            or len(own.cues - {""}) > 2
            or any(own in (r.subject, r.other) for r in request.relations)
        )
        heirs = [item for item in request.items if item is not own and "the" not in item.cues and not item.replaces]
        heir = next((item for item in heirs if item.nouns and not item.nouns[0].text.startswith("to ")), None)
        if not own or is_named or not heir:
            return
        if not (heir.kind in kinds_with("table_seat") and own.kind in kinds_with("eaten_at") and heir.exact):
            request.items.remove(own)
            request.unwanted.append(own)
            heir.replaces = own

    def _mean_one_side(self) -> None:
        """In a description "the right nightstand" is the second of two. Here it is one that stands there."""
        sided = {item for item in (*self.request.items, *self.request.unwanted) if len(item.cues & {*SIDES}) == 1}
        for item in sided:
            item.count = 1
        self.request.relations = [
            replace(r, which=None if r.subject in sided else r.which, whose=None if r.other in sided else r.whose)
            for r in self.request.relations
        ]

    def _rule_out(self, item: Item) -> None:
        request = self.request
        places = [r for r in request.relations if r.negated and r.subject is item]
        heirs = [other for other in request.items if other.replaces is item]
        if item.negation and any(self._is_no_heir(other, item) for other in heirs):
            for other in heirs:
                other.replaces = None
            self.revision.forbidden.add(item)
        elif any(other.kinds and other.kind in self.library.of_kind for other in heirs):
            self._go(item, self._ruled_out(item))
        elif heirs or not item.negation or item.negation[0].role == "instead of":
            self.revision.refused[item] = "it stays, as nothing took its place"
        elif places and "the" in item.cues and not is_commanded_out(item) and self._is_about_its_place(item):
            item.tokens, item.negation = item.tokens[len(item.negation) :], ()
            request.unwanted.remove(item)
            request.items.append(item)
        elif forbids_more(item, request):
            self.revision.forbidden.add(item)
        elif doubt := doubt_about(item, request):
            self.revision.refused[item] = doubt
        else:
            self._go(item, [n for n in self._ruled_out(item) if n not in self._spared])

    def _is_no_heir(self, item: Item, old: Item) -> bool:
        """As in "move the desk instead of the bed" and "a lamp on the desk instead of the dresser"."""
        is_there = "the" in item.cues and item.kind not in old.kinds and bool(self._like(item))
        is_placed = any(r.subject is item and r.words == "on" for r in self.request.relations)
        return is_there or (is_placed and item.is_small and not old.is_small)

    def _is_about_its_place(self, item: Item) -> bool:
        """The bed has to move, and not to go, in "I don't want the bed by the door" and "don't put it there"."""
        return is_plainly_unwanted(item, self.request) or forbids_more(item, self.request)

    def _go(self, item: Item, numbers: Sequence[int]) -> None:
        self.revision.outgoing[item] = [n for n in numbers if n in self.free]
        self._refuse(item, numbers)

    def _refuse(self, item: Item, numbers: Sequence[int]) -> None:
        if theirs := [self.objects[n] for n in numbers if n not in self.free]:
            self.revision.refused[item] = f"the {spoken(theirs[0].kind)} is yours, or carries something of yours"

    def _bind(self, item: Item) -> None:
        revision, removed = self.revision, self.revision.removed
        like = [n for n in self._like(item) if n not in removed]
        of_its_kind = [n for n, piece in enumerate(self.objects) if piece.kind == item.kind and n not in removed]
        places = [r for r in self.request.relations if r.subject is item and r.tokens]
        olds: list[int] = []
        if item.replaces:
            spots = revision.spots[item] = revision.outgoing.get(item.replaces, [])
            if item.replaces in revision.refused and not spots:
                revision.refused[item], item.count = revision.refused[item.replaces], 0
            elif not item.exact and (item.kind in kinds_with("in_sets") or item.count > 1):
                item.count = len(spots) or item.count
            olds = [n for n in spots if self.objects[n].kind == item.kind and item.names_its_kind][: item.count]
            olds = olds or (like[:1] if item.kind in kinds_with("single") else [])
            revision.outgoing[item.replaces] = [n for n in spots if n not in olds]
        elif "fewer" in item.cues:
            item.count = max(0, len(like) - (item.count if item.exact else 2 if len(like) > 3 else 1))
            olds = self._keep(item, like)
        elif "the" in item.cues:
            olds = self._singled_out(item, like)
            item.count = len(olds) or item.count
        elif item.cues & {"add", "another"} or (
            item.is_small and item.kind in ORNAMENTS and (places or "a" in item.cues)
        ):
            item.cues.add("add")
        elif item.exact:
            olds = self._keep(item, like) if sets_the_total(item, self.request) else like[: item.count]
        elif self._is_another_sort(item, of_its_kind, bool(places)):
            olds = of_its_kind
            item.count = len(olds)
        elif "a" not in item.cues and like:
            olds = like
            item.count = max(len(like), item.count if places else 0)
        revision.olds[item] = olds
        self._refuse(item, olds)

    def _keep(self, item: Item, like: list[int]) -> list[int]:
        """So many of them, as evenly spread as may be."""
        kept, middle = (
            list(like),
            [sum(self.objects[n].center[axis] for n in like) / max(1, len(like)) for axis in (0, 1)],
        )

        def lopsided(without: int) -> float:
            rest = [self.objects[n].center for n in kept if n != without]
            return math.hypot(*(sum(center[axis] - middle[axis] for center in rest) for axis in (0, 1)))

        while len(kept) > item.count and (free := [n for n in kept if n in self.free]):
            kept.remove(min(reversed(free), key=lopsided))
        self.revision.outgoing[item] = [n for n in like if n not in kept]
        return kept

    def _is_another_sort(self, item: Item, of_its_kind: list[int], is_placed: bool) -> bool:
        """The words "a corner sofa" are about the room's sofa, while "a cot" and "a plant" come as well."""
        row = KINDS[item.kind]
        is_a_lookalike = not {*row.lookalike.split()}.isdisjoint(word for t in item.words for word in t.text.split())
        if not of_its_kind or is_a_lookalike or not item.names_its_kind:
            return False
        is_told_apart = item.noun not in NAMES_A_KIND or any(token.role in QUALITIES for token in item.tokens)
        is_alone = len({self.objects[n].asset for n in of_its_kind}) == 1 and item.kind not in kinds_with("varied")
        return (item.kind in _ONE_TO_A_ROOM and len(of_its_kind) == 1) or (is_told_apart and is_alone and not is_placed)

    def _as_a_shift(self, relation: Relation) -> list[Relation]:
        """A piece that stands already moves from where it is."""
        is_there = bool(self.revision.olds.get(relation.subject))
        said = relation.tokens[0].text if relation.tokens else ""
        is_away = bool(relation.tokens) and relation.tokens[0].role == "relation"  # "away from", and no "not"
        if relation.words == "at another wall than" or (relation.words == "across from" and said == "opposite"):
            other = "other wall" if relation.words != "across from" else "opposite wall"
            relation = replace(relation, words="at", other=other) if is_there else relation
        walls = (
            r
            for r in self.request.relations
            if r.subject is relation.subject and r.other in ("other wall", "opposite wall")
        )
        if relation.other == "wall" and is_there and any(walls):
            self.request.granted += relation.tokens
            return []
        if relation.other in ("other wall", "opposite wall"):
            return [replace(relation, words=str(relation.other), other="wall")] if is_there else [relation]
        if relation.negated and relation.words == "next to" and is_there and is_away:
            return [replace(relation, words="further from", negated=False)]
        if relation.words == "swapped with" and isinstance(relation.other, Item):
            return [relation, replace(relation, subject=relation.other, other=relation.subject, tokens=())]
        return [replace(relation, words="near")] if relation.words in SHIFTS and not is_there else [relation]

    def _says_how(self, item: Item) -> bool:
        """In words that were not understood, as in "50 cm to the left". Any other move would be a wrong one."""
        if not item.nouns[0].end:
            return False
        read = {token.end for token in (*self.request.granted, *item.tokens)}
        _, after = around(item.nouns[0], self.request, *BREAKS)
        return any(token.role in ("relation", "number", "widths") and token.end not in read for token in after)

    def _act_on(self, item: Item) -> None:
        """Verbs that need no place: "turn the table", "move the sofa", "clear the desk"."""
        request, olds = self.request, self.revision.olds[item]
        is_placed = any(item in (r.subject, r.other) for r in request.relations)
        for cue, words in (("turn", "turned"), ("move", "elsewhere")):
            if cue in item.cues and not is_placed and "described" not in item.cues and not self._says_how(item):
                is_reversed = any(token.text in ("180", "around", "round") for token in request.tokens)
                verbs = tuple(
                    token for token in request.tokens if token.end <= item.nouns[0].start or not item.nouns[0].end
                )
                words = "turned round" if cue == "turn" and is_reversed else words
                request.relations.append(Relation(item, words, "floor", tokens=(*verbs[-2:], *item.nouns[:1])))
        if "clear" in item.cues:
            riders = [n for n, piece in enumerate(self.objects) if any(piece.rests_on(self.objects[m]) for m in olds)]
            request.unwanted.append(things := Item(ORNAMENTS, noun=ANYTHING))
            request.relations.append(Relation(things, "on", item, True, tuple(item.nouns[:1])))
            self._go(things, [n for n in riders if self.objects[n].kind in ORNAMENTS])
