"""What a revision asks of the pieces that stand in a room: which go, which change, and how many come."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from ..domain.kinds import KINDS, kinds_with, spoken
from ..domain.names import NAMES_A_KIND
from ..domain.room import Room
from ..domain.room_types import ORNAMENTS, ROOM_TYPES
from ..library.index import Library
from ..rules.relations import SHIFTS, holds_in
from ..rules.site import Site
from .lexicon import Token
from .nouns import head_of
from .request import SELECTED, Item, Relation, Request
from .retrieval.by_name import QUALITIES
from .verdicts.traits import Traits

_ONE_TO_A_ROOM = kinds_with("single", "defining")


@dataclass
class Revision:
    """Pieces go by their places among the room's objects."""

    request: Request
    olds: dict[Item, list[int]] = field(default_factory=dict)  # those that each item is about, and that stay
    outgoing: dict[Item, list[int]] = field(default_factory=dict)  # by the item that has them go
    spots: dict[Item, list[int]] = field(default_factory=dict)  # those in whose place an item comes
    refused: dict[Item, str] = field(default_factory=dict)  # why an item's pieces may not change

    @property
    def removed(self) -> set[int]:
        return {n for numbers in self.outgoing.values() for n in numbers}


def revision_of(
    request: Request, room: Room, free: Collection[int], library: Library, selection: Sequence[int]
) -> Revision:
    """The counts of the request's items become the totals of their own pieces."""
    return _Binder(request, room, free, library, selection).revision


class _Binder:
    def __init__(
        self, request: Request, room: Room, free: Collection[int], library: Library, selection: Sequence[int]
    ) -> None:
        self.request, self.objects, self.free, self.library = request, room.objects, free, library
        self.site, self.revision, self.selection = Site(room), Revision(request), list(selection)
        self._add_areas(room)
        self._mean_the_selection()
        for item in request.unwanted:
            self._go(item, self._ruled_out(item))
        for item in (item for item in request.items if item.kinds):
            self._bind(item)
        request.relations = [shift for relation in request.relations for shift in self._as_a_shift(relation)]
        for item in (item for item in request.items if self.revision.olds.get(item)):
            self._act_on(item)

    def _add_areas(self, room: Room) -> None:
        """ "A dining area" is what a dining room needs."""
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

    def _like(self, item: Item) -> list[int]:
        if SELECTED in item.cues:
            return self.selection
        numbers = [n for n, piece in enumerate(self.objects) if piece.kind in item.kinds]
        if item.noun == "anything":
            return numbers
        called = self._bearing(numbers, [Token("noun", item.noun)])
        by_label = [
            n for n in numbers if head_of(str(self.objects[n].extra.get("label", ""))) in (item.noun, f"{item.noun}s")
        ]
        return called or by_label or (numbers if item.noun in NAMES_A_KIND and item.names_its_kind else [])

    def _bearing(self, numbers: Sequence[int], words: Sequence[Token]) -> list[int]:
        return [n for n in numbers if all(map(Traits(self.objects[n], self.library).bear_out, words))]

    def _singled_out(self, item: Item, like: list[int]) -> list[int]:
        """Those that its adjectives are true of, if any. "The plant" is one plant, but "the chair" may be a set."""
        like = (
            self._bearing(like, [token for token in item.tokens if token.role in QUALITIES and token.role != "size"])
            or like
        )
        is_one = "the" in item.cues and not any(token.plural for token in item.nouns) and SELECTED not in item.cues
        like = sorted(like, key=lambda n: (n not in self.free, -math.prod(self.objects[n].size)))
        return like[: item.count] if is_one or (item.exact and item in self.request.unwanted) else like

    def _ruled_out(self, item: Item) -> list[int]:
        like = self._like(item)
        for relation in self.request.relations:
            if relation.negated and relation.subject.tokens is item.tokens:
                other = relation.other
                others = other if isinstance(other, str) else [self.objects[n] for n in self._like(other)]
                like = [n for n in like if holds_in(self.site, relation.words, self.objects[n], others)]
        looks = [token for token in item.tokens if token.role == "look"]
        return self._singled_out(item, self._bearing(like, looks) if looks and "the" not in item.cues else like)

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
            olds = self._keep(item, like)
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
        """ "A corner sofa" is to be the room's sofa, while "a cot" and "a plant" come as well."""
        row = KINDS[item.kind]
        is_a_lookalike = not {*row.lookalike.split()}.isdisjoint(word for t in item.words for word in t.text.split())
        if not of_its_kind or is_a_lookalike or not item.names_its_kind:
            return False
        is_told_apart = item.noun not in NAMES_A_KIND or any(token.role in QUALITIES for token in item.tokens)
        is_alone = len({self.objects[n].asset for n in of_its_kind}) == 1 and item.kind not in kinds_with("varied")
        return (item.kind in _ONE_TO_A_ROOM and len(of_its_kind) == 1) or (is_told_apart and is_alone and not is_placed)

    def _as_a_shift(self, relation: Relation) -> list[Relation]:
        """A piece that stands already moves from where it is."""
        is_there, said = (
            bool(self.revision.olds.get(relation.subject)),
            relation.tokens[0].text if relation.tokens else "",
        )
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
        if relation.negated and relation.words == "next to" and is_there and "not" not in said:
            return [replace(relation, words="further from", negated=False)]
        if relation.words == "swapped with" and isinstance(relation.other, Item):
            return [relation, replace(relation, subject=relation.other, other=relation.subject, tokens=())]
        return [replace(relation, words="near")] if relation.words in SHIFTS and not is_there else [relation]

    def _act_on(self, item: Item) -> None:
        """Verbs that need no place: "turn the table", "move the sofa", "clear the desk"."""
        request, olds = self.request, self.revision.olds[item]
        is_placed = any(item in (r.subject, r.other) for r in request.relations)
        for cue, words in (("turn", "turned"), ("move", "elsewhere")):
            if cue in item.cues and not is_placed and "described" not in item.cues:
                is_reversed = any(token.text in ("180", "around", "round") for token in request.tokens)
                verbs = tuple(
                    token for token in request.tokens if token.end <= item.nouns[0].start or not item.nouns[0].end
                )
                words = "turned round" if cue == "turn" and is_reversed else words
                request.relations.append(Relation(item, words, "floor", tokens=(*verbs[-2:], *item.nouns[:1])))
        if "clear" in item.cues:
            riders = [n for n, piece in enumerate(self.objects) if any(piece.rests_on(self.objects[m]) for m in olds)]
            request.unwanted.append(things := Item(ORNAMENTS, noun="anything"))
            request.relations.append(Relation(things, "on", item, True, tuple(item.nouns[:1])))
            self._go(things, [n for n in riders if self.objects[n].kind in ORNAMENTS])
