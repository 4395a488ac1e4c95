"""Which pieces a revision has to place anew, which follow those, and which may make way."""

import math
from collections.abc import Collection
from dataclasses import replace

from ...domain.asset import Asset
from ...domain.kinds import ACCESSORIES, HUNG, KINDS, kinds_with, mounted, spoken
from ...domain.room import Piece, Room, placing_order
from ...language.grounding import Revision
from ...language.lexicon import Token
from ...language.looks import style_of
from ...language.measures import ANY_LENGTH, breadth
from ...language.request import Item, Relation
from ...language.retrieval.by_finish import can_take
from ...language.retrieval.by_name import answering
from ...library.starter import DESIGNS, label_of
from ...rules.boxes import box_of, stacked
from ...rules.relations import SHIFTS, related, with_any
from ...rules.runs import is_module
from ...rules.site import Site
from ..agenda import EDGE_FOR_A_DINER
from ..carrying import Load
from ..casting import Casting
from ..request_goals import leans_on

A_SIZE = 0.06, 0.6  # metres by which the next size is wider or narrower, at least and at most
_FIXED = kinds_with("sanitary", "unit", "fitted", "washing_machine")


def tie_to(piece: Piece, host: Piece) -> str | None:
    """The relation by which a piece depends on another, if it does."""
    ties: tuple[str, ...]
    if piece.kind in mounted("under"):
        ties = ("under",) if host.kind in kinds_with("defining", "low_table") else ()
    elif piece.kind in HUNG or piece.kind in mounted("ceiling"):
        ties = ("above",) if piece.kind in HUNG or host.kind in kinds_with("eaten_at") else ()
    elif host.kind in leans_on(piece):
        ties = ("in front of", "next to") if piece.kind in kinds_with("low_table") else ("next to",)
        ties = ("opposite",) if piece.kind in kinds_with("storage") else ties
    else:
        ties = ("in front of",) if piece.kind in kinds_with("light_seat") and host.kind in kinds_with("focal") else ()
    return next((words for words in ties if related(words, piece, host)), None)


class Changes:
    def __init__(
        self,
        revision: Revision,
        room: Room,
        site: Site,
        load: Load,
        free: Collection[int],
        casting: Casting,
        relations: list[Relation],
    ) -> None:
        """What follows from the `relations` is added to them."""
        self.revision, self.room, self.site, self.load, self.free = revision, room, site, load, free
        self.casting, self.library, self.relations = casting, casting.setup.library, relations
        self.pieces = {n: site.to_site(room.objects[n]) for n in load.rest}
        self.removed, self._olds = revision.removed, dict(revision.olds)
        self.items = [item for item in revision.request.items if item.kinds and item.kind in self.library.of_kind]
        self.small = [item for item in self.items if self._is_set_out(item)]
        self.items = [item for item in self.items if item not in self.small]
        self.reseated: set[Item] = set()
        for item in list(self.items):
            self._size(item)
            self._seat(item)
        self._hand_to_carriers()
        self.shifts = [relation for relation in relations if relation.words in SHIFTS]
        relations[:] = [relation for relation in relations if relation not in self.shifts]
        self.reshaped = {item for item in self.items if self.needs_another_shape(item)}
        self._settle([item for item in self.items if self._must_change(item)])

    def _settle(self, moving: list[Item]) -> None:
        self.moving, self.followers = sorted(moving, key=lambda item: KINDS[item.kind].rank), dict[int, int]()
        self._find_followers()
        named = {n for item in self.items for n in self.olds(item)}
        self.liftable = [
            n for n in self.pieces if self._may_move(n) and n not in named | self.removed | self.followers.keys()
        ]

    def _may_move(self, n: int) -> bool:
        piece = self.pieces[n]
        is_fixed = piece.kind in (*_FIXED, *mounted("opening")) or is_module(piece)
        return n in self.free and not is_fixed and n not in self.load.carriers

    def loosen(self) -> bool:
        """Let the pieces move too that others are to be placed by. Returns whether there are any."""
        others = {r.other for r in self.relations if r.subject in self.moving and isinstance(r.other, Item)}
        more = [
            item
            for item in self.items
            if item in others - {*self.moving, *self.revision.request.kept}
            and self.olds(item)
            and all(map(self._may_move, self.olds(item)))
        ]
        if more:
            self._settle([*self.moving, *more])
        return bool(more)

    def olds(self, item: Item) -> list[int]:
        return [n for n in self._olds.get(item, ()) if n in self.pieces]

    def all_olds(self, item: Item) -> list[int]:
        """With those that are lifted as small things."""
        return self._olds.get(item, [])

    def asset_of(self, n: int) -> Asset:
        piece = self.room.objects[n]
        known = self.library.by_id.get(piece.asset or "")
        return (
            replace(known, size=piece.size)
            if known and not known.outline
            else known or Asset("", piece.kind, piece.size)
        )

    def like_its_set(self, item: Item) -> Asset | None:
        """A further chair is like the others."""
        same = (
            self.library.by_id.get(p.asset or "")
            for n, p in self.pieces.items()
            if p.kind == item.kind and n not in self.removed
        )
        like = next((asset for asset in same if asset in self.casting.best(item)), None)
        return like if item not in self.reshaped and item.kind not in kinds_with("varied") else None

    def _is_set_out(self, item: Item) -> bool:
        """As a small thing is, after the furniture. A TV that hangs is placed as that is."""
        olds = self._olds.get(item, ())
        hangs = item.is_small and item.kind not in kinds_with("catch_all") and self.casting.hangs(item)
        return not hangs and (item.is_small or (bool(olds) and all(n in self.load.lifted for n in olds)))

    def _size(self, item: Item) -> None:
        """A word such as "bigger" asks for the next size of the same sort."""
        olds = self.olds(item)
        if olds and item.size and item.widths == ANY_LENGTH:
            old = self.pieces[olds[0]]
            low, high = sorted(breadth(old.kind, old.size) + item.size * step for step in A_SIZE)
            item.widths, item.size = (low, high), 0
            if len(item.tokens) <= 2 and (label := label_of(old.asset)) and old.kind not in kinds_with("slept_in"):
                item.implied.append(Token("noun", label.lower(), item.kinds))

    def _item_for(self, numbers: list[int], kind: str) -> Item:
        known = next((item for item in self.items if numbers and self.olds(item)[:1] == numbers[:1]), None)
        if not known:
            self.items.append(known := Item((kind,), max(1, len(numbers)), noun=spoken(kind), named=False))
            self._olds[known] = numbers
        return known

    def _seat(self, item: Item) -> None:
        """More chairs may need a longer table, and are laid anew. A new table gets its chairs."""
        row, olds = KINDS[item.kind], self.olds(item)
        is_placed = any(r.subject is item and r.words not in ("next to", "around") for r in self.relations)
        tables = [n for n, p in self.pieces.items() if p.kind in row.surrounds and n not in self.removed]
        if tables and item.count > len(olds) and not is_placed:
            others = [n for n, p in self.pieces.items() if p.kind == item.kind and n not in (*olds, *self.removed)]
            at_it = [n for n in others if related("next to", self.pieces[n], self.pieces[tables[0]]) and n in self.free]
            self._olds[item] = self.revision.olds[item] = [*olds, *at_it]
            item.count += len(at_it)
            table = self._item_for(tables[:1], self.pieces[tables[0]].kind)
            least = EDGE_FOR_A_DINER * min(4, math.ceil(item.count / 2))
            if self.pieces[tables[0]].size[0] < least - 0.02 and tables[0] in self.free and item.count > 4:
                table.widths = (least - 0.02, least + 0.6)
            self.relations.append(Relation(item, "around", table))
            self.reseated.add(item)
        for need in row.needs if item.count > len(olds) else ():
            seat = need.of[0]
            if seat in KINDS and KINDS[seat].tucks_under and seat in self.library.of_kind:
                own = next((other for other in self.items if other.kind in need.of and not self.olds(other)), None)
                if not own:
                    own = Item((seat,), int(need.amount) * (item.count - len(olds)), noun=spoken(seat), named=False)
                    self.items.append(own)
                self.relations.append(Relation(own, "next to", item))

    def _hand_to_carriers(self) -> None:
        """A TV can only go opposite the bed with its stand."""
        for relation in list(self.relations):
            for item in (relation.subject, relation.other):
                if isinstance(item, str) or item not in self.small or relation.words == "on":
                    continue
                olds, is_subject = self._olds.get(item, ()), item is relation.subject
                host = self.load.carriers.get(olds[0]) if olds else None
                if host is not None and host in self.pieces and (not is_subject or item.kind in kinds_with("screen")):
                    carrier = self._item_for([host], self.pieces[host].kind)
                    relation = replace(relation, subject=carrier) if is_subject else replace(relation, other=carrier)
                    self.relations.append(relation)

    def needs_another_shape(self, item: Item) -> bool:
        """Whether its words are not true of the shape that it has, and could be of another."""
        for old in (self.room.objects[n] for n in self._olds.get(item, ()) if n in self.free):
            if not (asset := self.library.by_id.get(old.asset or "")):
                if item.replaces:
                    return True
                continue
            plain = DESIGNS[asset.id].plain if asset.id in DESIGNS else asset.id
            if any(best.id == plain for best in self.casting.best(item)):
                continue
            is_called = answering(item.words, [asset, *self.casting.offer(item).assets])[0]
            takes_its_look = asset.id in DESIGNS and all(
                can_take(b, asset.id, old.kind, self.library) for b in item.bindings
            )
            is_told = any(
                style_of(token) or token.text in ("tall", "low") for token in item.tokens if token.role == "look"
            )
            is_as_wide = item.widths[0] <= breadth(old.kind, old.size) <= item.widths[1]
            if is_told or not (is_called and is_as_wide and (takes_its_look or not item.bindings)):
                return True
        return False

    def is_astray(self, item: Item) -> bool:
        """Whether a relation of its own is not yet true of it."""
        objects = self.room.objects
        for relation in (r for r in self.relations if r.subject is item and (r.tokens or not r.negated)):
            other, olds = relation.other, [self.site.to_site(objects[n]) for n in self._olds.get(item, ())]
            others = (
                other if isinstance(other, str) else [self.site.to_site(objects[n]) for n in self._olds.get(other, ())]
            )
            olds = olds if relation.which is None else olds[relation.which : relation.which + 1]
            if olds and others and relation.other not in ("other wall", "opposite wall"):
                holds = with_any(self.site, relation.words, stacked([box_of(old) for old in olds]), item.kind, others)
                if (holds == relation.negated).any():
                    return True
        return False

    def _must_change(self, item: Item) -> bool:
        olds = self.olds(item)
        if any(n not in self.free or (is_module(self.pieces[n]) and item not in self.reshaped) for n in olds):
            return False
        is_shifted = any(relation.subject is item for relation in self.shifts)
        return item.count > len(olds) or item in self.reshaped or is_shifted or self.is_astray(item)

    def _find_followers(self) -> None:
        """The chairs of a table that goes, go too."""
        own = {n for item in (*self.moving, *self.revision.request.kept) for n in self.olds(item)}
        moving = {n for item in self.moving for n in self.olds(item)}
        heirs = {n: item for item in self.moving for n in self.revision.spots.get(item, ())}
        hosts = sorted(moving | (self.removed & self.pieces.keys()), key=lambda n: placing_order(self.pieces[n]))
        for host in hosts:
            for n in sorted(self.pieces, key=lambda n: placing_order(self.pieces[n])):
                piece = self.pieces[n]
                is_taken = n in own or n in self.followers or n in self.removed
                if is_taken or not self._may_move(n) or not tie_to(piece, self.pieces[host]):
                    continue
                if (
                    host in self.removed
                    and piece.kind in kinds_with("in_sets")
                    and piece.kind not in ACCESSORIES
                    and host not in heirs
                ):
                    self.removed.add(n)
                else:
                    self.followers[n] = host
                    hosts.append(n)
