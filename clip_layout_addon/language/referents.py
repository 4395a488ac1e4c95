"""Which of a room's pieces a noun phrase refers to. Pieces go by their places among its objects."""

import math
from collections.abc import Collection, Sequence

from ..domain.kinds import kinds_with
from ..domain.names import NAMES_A_KIND
from ..domain.room import Piece, Room
from ..library.index import Library
from ..rules.relations import related
from ..rules.site import Site
from .grammar.mentions import SIDES
from .lexicon import Token
from .nouns import head_of
from .request import ANYTHING, SELECTED, Item, Request
from .retrieval.by_name import QUALITIES
from .verdicts.traits import Traits, is_true_of


def _side_of(item: Item) -> str | None:
    """Where the words name just one."""
    sides = {*item.cues, *(token.text for token in item.tokens)}.intersection(SIDES)
    return sides.pop() if len(sides) == 1 else None


class Referents:
    def __init__(
        self, request: Request, room: Room, free: Collection[int], library: Library, selection: Sequence[int]
    ) -> None:
        self.request, self.objects, self.free, self.library = request, room.objects, free, library
        self.site, self.selection = Site(room), list(selection)

    def _like(self, item: Item) -> list[int]:
        if SELECTED in item.cues:
            return self.selection
        numbers = [n for n, piece in enumerate(self.objects) if piece.kind in item.kinds]
        if item.noun == ANYTHING:
            return numbers
        noun = Token("noun", item.noun)
        called = self._bearing(numbers, [noun])
        if not called or any(token.plural for token in item.nouns):
            called = [n for n in numbers if Traits(self.objects[n], self.library).is_or_holds(noun)]
        by_label = [
            n for n in numbers if head_of(str(self.objects[n].extra.get("label", ""))) in (item.noun, f"{item.noun}s")
        ]
        return called or by_label or (numbers if item.noun in NAMES_A_KIND and item.names_its_kind else [])

    def _bearing(self, numbers: Sequence[int], words: Sequence[Token]) -> list[int]:
        return [n for n in numbers if all(map(Traits(self.objects[n], self.library).bear_out, words))]

    def _singled_out(self, item: Item, like: list[int]) -> list[int]:
        """Those that its adjectives are true of, if any. "The plant" is one plant, but "the chair" may be a set."""
        like = self._told_apart(item, like) or like
        like = sorted(like, key=lambda n: not self._is_at("left", n))  # as "the left one" counts them
        is_one = "the" in item.cues and not any(token.plural for token in item.nouns) and SELECTED not in item.cues
        like = sorted(like, key=lambda n: (n not in self.free, -math.prod(self.objects[n].size)))
        return like[: item.count] if is_one or (item.exact and item in self.request.unwanted) else like

    def _told_apart(self, item: Item, like: list[int]) -> list[int]:
        """By their looks, by their side of the room's main piece, or as the largest or the smallest."""
        words = [token for token in item.tokens if token.role in QUALITIES and token.role != "size"]
        if side := _side_of(item):
            like = [n for n in like if self._is_at(side, n)]
        like = self._bearing(like, [token for token in words if token.text not in SIDES])
        if item.size and item in self.request.unwanted:
            return sorted(like, key=lambda n: -item.size * math.prod(self.objects[n].size))[: item.count]
        return like

    def _is_at(self, side: str, n: int) -> bool:
        mains = (piece for piece in self.objects if piece.kind in kinds_with("focal", "defining"))
        return any(related(f"{side} of", self.objects[n], main) for main in mains)

    def _ruled_out(self, item: Item) -> list[int]:
        like = self._like(item)
        for relation in self.request.relations:
            if relation.negated and relation.subject.tokens is item.tokens:
                other = relation.other
                others = other if isinstance(other, str) else self._hosts(other)
                like = [
                    n
                    for n in like
                    if self.objects[n].kind not in relation.subject.kinds  # a loose noun has a relation for each kind
                    or is_true_of(self.site, relation.words, self.objects[n], others)
                ]
        # "The red armchair" is the only one, whatever its colour. Among several, none is taken at a guess.
        is_the_only_one = "the" in item.cues and len(like) == 1
        return self._singled_out(item, like if is_the_only_one else self._told_apart(item, like))

    def _hosts(self, item: Item) -> list[Piece]:
        like = self._like(item)
        return [self.objects[n] for n in self._told_apart(item, like) or like]
