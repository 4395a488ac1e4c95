"""Holds a revised room to each wish, against the room as it was."""

import math
from dataclasses import dataclass

from ...domain.kinds import spoken
from ...domain.room import Piece
from ...domain.wish import IN_PART, MET, NOT_MET
from ...rules.relations import SHIFTS, has_shifted, holds_in
from ..grounding import Revision
from ..lexicon import BREAKS, Token
from ..removals import around
from ..request import Item, Relation
from ..vocabulary import MOODS
from .description import COUNTING, Check


@dataclass(eq=False)
class RevisionCheck(Check):
    revision: Revision

    def _olds(self, item: Item) -> list[Piece]:
        return [self.before.objects[n] for n in self.revision.olds.get(item, ())]

    def pieces(self, item: Item) -> list[Piece]:
        """Where "a lamp over the table" finds no place, the one that is there already may be the reason."""
        own = self.staged.get(item, [])
        places = [r for r in self.request.relations if r.subject is item and r.tokens and r.words not in SHIFTS]
        if own or not places or "add" in item.cues or item.replaces:
            return own
        there = (p for p in self.objects if p.kind == item.kind and all(map(self.traits(p).bear_out, item.nouns)))
        others = [r.other if isinstance(r.other, str) else self.staged.get(r.other, []) for r in places]
        return [
            p for p in there if all(holds_in(self.site, r.words, p, o) for r, o in zip(places, others, strict=True))
        ]

    def lack_of(self, item: Item) -> str | None:
        if self.pieces(item) or ("fewer" in item.cues and not item.count):
            return None
        if item.kinds and item.kind in self.library.of_kind:
            return self.revision.refused.get(item) or f"no {item.noun} fits and leaves a way to walk"
        return super().lack_of(item)

    def judge_item(self, item: Item) -> None:
        """A piece that is only pointed at is no wish."""
        if (words := self.request.kept.get(item)) and self._olds(item):
            self._judge_kept(item, words)
        if "the" in item.cues and len(item.tokens) == 1 and self._olds(item) and self.pieces(item):
            return self.coverage.met(*item.tokens)
        return super().judge_item(item)

    def _judge_kept(self, item: Item, words: list[Token]) -> None:
        """It may move to a place that the words give it."""
        olds, news = self._olds(item), self.pieces(item)
        is_placed = any(r.subject is item and r.tokens for r in self.request.relations)
        stayed = (
            len(news) >= len(olds)
            if is_placed
            else all(any(math.dist(o.center, n.center) < 0.01 for n in news) for o in olds)
        )
        self.judge(words, None if stayed else "it had to make way")

    def instead_of(self, token: Token, item: Item) -> str | None:
        olds, news = self._olds(item), self.pieces(item)
        if token.role == "size" and olds and news and token.value * (news[0].size[0] - olds[0].size[0]) > 0.01:
            return None
        if token.role == "size" and olds and _compares(token):
            return self.revision.refused.get(item) or f"no {'wider' if token.value > 0 else 'narrower'} one fits"
        if not news and token.role in (*COUNTING, "noun"):
            return None
        instead = super().instead_of(token, item)
        return instead and self.revision.refused.get(item, instead)

    def instead_of_count(self, token: Token, item: Item) -> str | None:
        found = len(self.pieces(item))
        if found == item.count or (found > item.count and not self.staged.get(item)):
            return None
        return f"there are {found} of them, not {item.count}"

    def offenders(self, item: Item) -> list[Piece]:
        """Of those that were to go. Any that have come since are another wish's."""
        if item in self.revision.refused or any(r.subject is item for r in self.request.relations):
            return super().offenders(item)
        going = {self.before.objects[n].id for n in self.revision.outgoing.get(item, ())} - {None}
        return [piece for piece in self.objects if piece.id in going]

    def judge_unwanted(self, item: Item) -> None:
        if item in self.revision.forbidden:
            return self.say(item.tokens, MET)
        is_replaced = any(other.replaces is item and self.revision.olds.get(other) for other in self.request.items)
        if present := self.offenders(item) if item in self.revision.refused else []:
            return self.judge(item.tokens, self.why_present(item, present))
        if not self.revision.outgoing.get(item) and not is_replaced and ("the" in item.cues or not item.kinds):
            return self.judge(item.tokens, f"the room has no such {item.noun}")
        if self.offenders(item) and not any(r.subject is item for r in self.request.relations):
            return self.judge(item.tokens, "it stays, as nothing took its place")
        if any(r.negated and r.subject.tokens is item.tokens for r in self.request.relations):
            return self.coverage.met(*item.tokens)  # its place has the verdict
        return self.say(item.tokens, MET)

    def why_present(self, item: Item, present: list[Piece]) -> str:
        return self.revision.refused.get(item) or super().why_present(item, present)

    def instead_of_relation(self, relation: Relation) -> tuple[str, str | None]:
        item, other = relation.subject, relation.other
        if relation.words not in SHIFTS or self.lack_of(item):
            state, why = super().instead_of_relation(relation)
            return state, why and self.revision.refused.get(item, why)
        pieces_of = self._olds if relation.words == "swapped with" else self.pieces
        others = other if isinstance(other, str) else pieces_of(other)
        pairs = zip(self._olds(item), self.pieces(item), strict=False)
        true = [has_shifted(self.site, relation.words, old, new, others) for old, new in pairs]
        if true and all(true):
            return MET, None
        why = self.revision.refused.get(item, f"the {spoken(item.kind)} has no such place that leaves a way to walk")
        return IN_PART if any(true) else NOT_MET, why

    def judge_only(self, token: Token) -> None:
        """It moves nothing else anyway. But "keep only the bed" would have all else go."""
        before, after = around(token, self.request, *BREAKS)
        keeps = any(word.text in ("keep", "leave", "want", "need") for word in (*before[-1:], *after[:1]))
        is_counted = any(word.role == "number" for word in after[:1])
        if token.text == "nothing but" or (token.role == "only" and keeps and not is_counted):
            self.judge([token], 'the other pieces stay, unless you say "remove everything except"')
        else:
            self.coverage.met(token)

    def instead_of_mood(self, token: Token) -> str | None:
        _, mess = MOODS[token.text]
        more, gain = bool(mess), len(self.objects) - len(self.before.objects)
        if (gain > 0) if more else (gain < 0):
            return None
        return "no further things find a place" if more else "there is nothing to clear away"


def _compares(size: Token) -> bool:
    """With the piece as it is: "bigger", "too small", "not big enough"."""
    return size.text.endswith(("er", "enough")) or size.text.startswith("too")
