"""The order in which a description's pieces are placed, with those that they or the room need."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace

from ..domain.kinds import CARRIED, KINDS, kinds_with
from ..language.request import Item, Relation, Request
from ..rules.layouts import Layout
from .furnishing import missing_in

EDGE_FOR_A_DINER = 0.52


@dataclass(frozen=True)
class Step:
    item: Item
    relations: list[Relation]  # those that it has a part in
    leads: bool  # a piece that comes later depends on where it stands


def steps_of(request: Request, layout: Layout, offered: Collection[str]) -> list[Step]:
    items = [item for item in request.items if item.kind in offered]
    relations = [relation for relation in request.relations if not relation.negated]

    def involving(item: Item) -> list[Relation]:
        return [relation for relation in relations if item in (relation.subject, relation.other)]

    def count(kind: str) -> int:
        return max(sum(item.count for item in items if item.kind == kind), layout.counts[kind])

    def need(kind: str, more: int = 1) -> Item | None:
        if more < 1 or kind not in offered or kind in request.excluded:
            return None
        items.append(Item((kind,), more + layout.counts[kind] * all(i.kind != kind for i in items), named=False))
        return items[-1]

    for kind, missing in Counter(missing_in(layout, request.excluded)).items():
        need(kind, missing + layout.counts[kind] - count(kind))
    for seat in (kind for kind, row in KINDS.items() if row.tucks_under):
        seats = count(seat)
        for table in (item for item in items if item.kind in KINDS[seat].surrounds and seats > 2):
            table.widths = (EDGE_FOR_A_DINER * min(4, seats // 2 + seats % 2), table.widths[1])
        if not request.nothing_else and not any(item.kind == seat and item.exact for item in items):
            due = (count(kind) * int(own.amount) for kind, row in KINDS.items() for own in row.needs if seat in own.of)
            need(seat, sum(due) - seats)
    for item in [item for item in items if item.kind in CARRIED]:
        own = involving(item)
        host = next((r.other for r in own if r.words == "on" and r.subject is item and isinstance(r.other, Item)), None)
        spatial = [r for r in own if r.words not in ("on", "under", "above")]
        if host is None:
            kinds = [kind for kind in KINDS[item.kind].carried_by if all(map(count, _leans_on(kind)))]
            has_its_own = item.kind in kinds_with("single")  # a TV is not put on a dresser that was named
            host = next(
                (other for kind in (kinds[:1] if has_its_own else kinds) for other in items if other.kind == kind), None
            )
            if host is None and not layout.of_kind(*kinds):
                hosts = item.count if item.kind in kinds_with("lamp") else 1
                host = next(filter(None, (need(kind, hosts) for kind in kinds)), None)
        # A TV can only be opposite the sofa if its stand is.
        for r in spatial if host else ():
            if host and host not in (r.subject, r.other):
                relations.append(replace(r, subject=host) if r.subject is item else replace(r, other=host))

    items.sort(key=lambda item: (KINDS[item.kind].rank, not involving(item)))
    return [
        Step(item, involving(item), any({r.subject, r.other} & {*items[n + 1 :]} for r in involving(item)) or n == 0)
        for n, item in enumerate(items)
    ]


def _leans_on(kind: str) -> list[str]:
    """The kinds that it has no place without, as a nightstand has none without a bed."""
    rules = (rule for rule in KINDS[kind].rules if rule.test == "beside" and not rule.never)
    return [rule.of[0] for rule in rules if len(kinds_with(*rule.of)) == 1]
