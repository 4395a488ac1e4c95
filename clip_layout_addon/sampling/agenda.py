"""The order in which a description's pieces are placed, with those that they or the room need."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import replace

from ..domain.asset import Asset
from ..domain.kinds import CARRIED, KINDS, OTHER, kinds_with
from ..domain.names import NOUNS
from ..domain.room_types import ORNAMENTS
from ..domain.rule import HARD, POINT
from ..language.lexicon import Token
from ..language.request import Item, Relation, Request
from ..library.starter import DESIGNS
from ..rules.design import needs_of, shortfall
from ..rules.layouts import Layout
from ..rules.mounting import mount_of
from .furnishing import missing_in

EDGE_FOR_A_DINER, EDGE_AT_EASE, MOST_IN_A_VENUE = 0.52, 0.75, 10
ODD_RANKS = ((1.5, 1.5), (0.3, 6.5))  # from so many m²
ROOMY = 1.25  # of the least area for a need: from there it gets the larger of its kinds


class Agenda:
    """`meant` gives the assets that answer to an item's words. What follows from the `relations` is added to them."""

    def __init__(
        self,
        request: Request,
        relations: list[Relation],
        layout: Layout,
        offered: Collection[str],
        meant: Callable[[Item], list[Asset]],
    ) -> None:
        self.request, self.relations, self.layout, self.offered, self.meant = request, relations, layout, offered, meant
        self.items = [item for item in request.items if item.kinds and item.kind in offered]
        self.needs = needs_of(layout.site.room.room_type)
        self.seating: dict[Item, tuple[Item, int]] = {}  # the seats of one of several tables, and how many
        self.with_own_seats = {item: noun for item in self.items if (noun := self._seat_of(item))}
        for item in (item for item in self.items if item.area_for_each):
            item.count = max(item.count, min(MOST_IN_A_VENUE, int(layout.site.area / item.area_for_each)))
        self._essentials()
        self._own_seats()
        for seat in (kind for kind, row in KINDS.items() if row.tucks_under):
            self._table_seats(seat)
        for item in [item for item in self.items if item.kind in CARRIED]:
            if not all(mount_of(asset) == "wall" for asset in self.meant(item)):
                self._carrier(item)
        self.items.sort(key=lambda item: (self._rank(item), not self._involving(item)))

    def _rank(self, item: Item) -> float:
        """An odd piece has its turn by its size: a pool table before all else, and a basket last."""
        if item.kind != OTHER:
            return KINDS[item.kind].rank
        area = min(asset.size[0] * asset.size[1] for asset in self.meant(item))
        return next((rank for least, rank in ODD_RANKS if area > least), KINDS[OTHER].rank)

    def _involving(self, item: Item) -> list[Relation]:
        return [
            relation
            for relation in self.relations
            if item in (relation.subject, relation.other) and not relation.negated
        ]

    def _count(self, kind: str) -> int:
        """A bar table is not the room's dining table."""
        own = (item for item in self.items if item.kind == kind and item not in self.with_own_seats)
        return max(sum(item.count for item in own), self.layout.counts[kind])

    def _need(self, kind: str, more: int = 1) -> Item | None:
        if more < 1 or kind not in self.offered or kind in self.request.waived:
            return None
        if needed := next((item for item in self.items if item.kind == kind and not item.named), None):
            needed.count += more
            return needed
        there = 0 if any(item.kind == kind for item in self.items) else self.layout.counts[kind]
        self.items.append(Item((kind,), more + there, named=False))
        return self.items[-1]

    def _essentials(self) -> None:
        """And what has its turn before them, as a bath finds no corner after the toilet."""
        layout, needs = self.layout, self.needs
        for n, need in enumerate(needs):
            is_early = POINT <= need.weight < HARD and any(
                set(later.of) <= {*kinds_with("sanitary")} for later in needs[n:]
            )
            kinds = [kind for kind in kinds_with(*need.of) if kind in self.offered and kind not in self.request.waived]
            if is_early and kinds and shortfall(layout, need) and not any(map(self._count, kinds)):
                is_roomy = layout.site.area > ROOMY * need.from_area
                self._need((max if is_roomy else min)(kinds, key=lambda kind: KINDS[kind].size[0]))
        for kind, missing in Counter(missing_in(layout, self.request.waived)).items():
            if kind not in kinds_with("fitted"):
                self._need(kind, missing + layout.counts[kind] - self._count(kind))

    def _seat_of(self, item: Item) -> str | None:
        nouns = {DESIGNS[asset.id].about.seat if asset.id in DESIGNS else "" for asset in self.meant(item)}
        return nouns.pop() if len(nouns) == 1 else None

    def _own_seats(self) -> None:
        """Stools that are named with an island or a bar table are its own, and a table cannot do without them."""
        for host, noun in self.with_own_seats.items():
            kind = NOUNS[noun][0]
            stools = [item for item in self.items if item.kind == kind]
            at_it = next((item for item in stools if any(r.other is host for r in self._involving(item))), None)
            seats = at_it or next((item for item in stools if not self._involving(item)), None)
            if not seats and not self.request.nothing_else and not self._count(kind):
                seats = self._need(kind, host.count * sum(int(need.amount) for need in KINDS[host.kind].needs))
            if seats:
                seats.implied = [Token("noun", noun, (kind,))]
                if not at_it:
                    self.relations.append(Relation(seats, "next to", host))

    def _table_seats(self, seat: str) -> None:
        request, shares = self.request, [share for share in self.request.shares if share.item.kind == seat]
        for share in shares:  # "four tables with two chairs each"
            share.item.count = max(share.item.count, share.count * share.host.count)
        seats = self._count(seat)
        wanted = {kind: int(need.amount) for kind, row in KINDS.items() for need in row.needs if seat in need.of}
        tables = [item for item in self.items if item.kind in wanted and item not in self.with_own_seats]
        each = {table: wanted[table.kind] for table in tables}
        each |= {share.host: share.count for share in shares if share.host in each}
        if len(tables) == 1 and tables[0].count > 1:
            each[tables[0]] = max(each[tables[0]], seats // tables[0].count)
        for table in (table for table in tables if table.kind in KINDS[seat].surrounds):
            if table.count > 1:
                table.size = table.size or -1
            elif seats > 2:
                table.widths = (EDGE_FOR_A_DINER * min(4, seats // 2 + seats % 2), table.widths[1])
        # Among many desks, nothing would come back to a meeting table for more chairs.
        among_many = any(table.count > 1 for table in tables)
        for table in (table for table in tables if among_many and table.kind in KINDS[seat].surrounds):
            each[table] = max(each[table], 2 * int(min(asset.size[0] for asset in self.meant(table)) / EDGE_AT_EASE))
        if (
            not request.nothing_else
            and not request.is_foreign
            and not any(item.kind == seat and item.exact for item in self.items)
        ):
            more = sum(table.count * (each[table] - wanted[table.kind]) for table in tables if among_many)
            self._need(seat, sum(self._count(kind) * amount for kind, amount in wanted.items()) + more - seats)
        if most := max((item for item in self.items if item.kind == seat), key=lambda item: item.count, default=None):
            self.seating |= {table: (most, each[table]) for table in tables if among_many}

    def _carrier(self, item: Item) -> None:
        own = self._involving(item)
        host = next((r.other for r in own if r.words == "on" and r.subject is item and isinstance(r.other, Item)), None)
        if host is None and item.kind not in ORNAMENTS:
            kinds = [kind for kind in KINDS[item.kind].carried_by if all(map(self._count, _stands_beside(kind)))]
            has_its_own = item.kind in kinds_with("single")  # a TV is not put on a dresser that was named
            named = (
                other for kind in (kinds[:1] if has_its_own else kinds) for other in self.items if other.kind == kind
            )
            host = next(named, None)
            has_fittings = any(set(need.of) <= {*kinds_with("unit", "sanitary")} for need in self.needs)
            if host is None and not self.layout.of_kind(*kinds) and (has_its_own or not has_fittings):
                hosts = item.count if item.kind in kinds_with("lamp") else 1
                host = next(filter(None, (self._need(kind, hosts) for kind in kinds)), None)
        # A TV can only be opposite the sofa if its stand is.
        for r in (r for r in own if r.words not in ("on", "above") and r.other not in ("floor", "wall")):
            other = r.other if r.subject is item else r.subject
            if host and not host.is_small and host is not other and not (isinstance(other, Item) and other.is_small):
                own_side = r.subject is item
                self.relations.append(
                    replace(r, subject=host, which=None) if own_side else replace(r, other=host, whose=None)
                )


def _stands_beside(kind: str) -> list[str]:
    """The kinds that it has no place without, as a nightstand has none without a bed."""
    rules = (rule for rule in KINDS[kind].rules if rule.test == "beside" and not rule.never)
    return [rule.of[0] for rule in rules if len(rule.of) == 1 and rule.of[0] in KINDS]
