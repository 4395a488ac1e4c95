"""The order in which a description's pieces are placed, with those that they or the room need."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace

from ..domain.kinds import CARRIED, KINDS
from ..language.request import Item, Relation, Request
from ..rules.site import Site
from .placing import missing_in

HOSTS = {
    "tv": ("tv_stand", "dresser", "sideboard"),
    "table_lamp": ("nightstand", "side_table", "desk", "sideboard", "dresser"),
    "decor": ("coffee_table", "dining_table", "sideboard", "dresser", "desk", "side_table", "nightstand", "bookcase"),
}
EDGE_FOR_A_DINER = 0.52


@dataclass(frozen=True)
class Step:
    item: Item
    relations: list[Relation]  # those that it has a part in
    leads: bool  # a piece that comes later depends on where it stands


def steps_of(request: Request, site: Site, offered: Collection[str]) -> list[Step]:
    items = [item for item in request.items if item.kind in offered]
    relations = [relation for relation in request.relations if not relation.negated]

    def involving(item: Item) -> list[Relation]:
        return [relation for relation in relations if item in (relation.subject, relation.other)]

    def count(kind: str) -> int:
        return max(sum(item.count for item in items if item.kind == kind), len(site.of_kind(kind)))

    def need(kind: str, more: int = 1) -> Item | None:
        if more < 1 or kind not in offered or kind in request.excluded:
            return None
        items.append(Item((kind,), more + len(site.of_kind(kind)) * all(i.kind != kind for i in items), named=False))
        return items[-1]

    for kind, missing in Counter(missing_in(site)).items():
        need(kind, missing + len(site.of_kind(kind)) - count(kind))
    chairs = count("chair")
    for table in (item for item in items if item.kind == "dining_table" and chairs > 2):
        table.widths = (EDGE_FOR_A_DINER * min(4, chairs // 2 + chairs % 2), table.widths[1])
    if not request.nothing_else and not any(item.kind == "chair" and item.exact for item in items):
        need("chair", 2 * count("dining_table") + count("desk") - chairs)
    for item in [item for item in items if item.kind in CARRIED]:
        own = involving(item)
        host = next((r.other for r in own if r.words == "on" and r.subject is item and isinstance(r.other, Item)), None)
        spatial = [r for r in own if r.words not in ("on", "under", "above")]
        if host is None:
            kinds = [kind for kind in HOSTS[item.kind] if kind != "nightstand" or count("bed")]
            host = next(
                (other for kind in kinds[: 1 if item.kind == "tv" else None] for other in items if other.kind == kind),
                None,
            )
            if host is None and not site.of_kind(*kinds):
                host = next(
                    filter(None, (need(kind, item.count if item.kind == "table_lamp" else 1) for kind in kinds)), None
                )
        # A TV can only be opposite the sofa if its stand is.
        for r in spatial if host else ():
            if host and host not in (r.subject, r.other):
                relations.append(replace(r, subject=host) if r.subject is item else replace(r, other=host))

    items.sort(key=lambda item: (KINDS[item.kind].rank, not involving(item)))
    return [
        Step(item, involving(item), any({r.subject, r.other} & {*items[n + 1 :]} for r in involving(item)) or n == 0)
        for n, item in enumerate(items)
    ]
