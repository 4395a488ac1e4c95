"""The plan for the small things that a request names, once the furniture stands."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from ...domain.asset import Asset
from ...domain.kinds import CARRIED, OTHER, kinds_with, mounted
from ...domain.room_types import ORNAMENTS
from ...domain.rule import HARD, POINT
from ...language.grammar.linking import BESIDE
from ...language.request import Item, Relation
from ...rules.boxes import Boxes, Pair
from ...rules.layouts import Placed, Proposals
from ...rules.ledges import ON_A_RUG, ON_THE_FLOOR, RAISED
from ...rules.mounting import mount_of
from ..carrying import Where
from ..goal import Cost, Plan
from ..request_goals import SIDES, STEERED, RequestGoals
from ..steering import MISPLACED, Term
from .dressing import set_down
from .settings import sort_of

TRIES, MOST_PLACED = 3, 60  # for the things on one piece; once so many are set down, each piece gets two
LOWEST_SEAT = 0.25  # metres
PACKING = 0.1  # for each metre


class RequestedThings:
    def __init__(self, goals: RequestGoals) -> None:
        self.goals, self.candidate, self.pieces = goals, goals.candidate, goals.pieces
        self._last: Sequence[Placed] = ()  # the host of the thing before
        self._packing = self._placed = 0  # the first has the side that things move to as its sign

    def all_of(self, items: Sequence[Item]) -> Plan[None]:
        """What others are placed by comes before them, and else the larger."""
        order: dict[Item, None] = {}

        def visit(item: Item, path: tuple[Item, ...]) -> None:
            if item not in order and item not in path:
                for relation in self.goals.involving[item]:
                    if relation.subject is item and relation.other in items:
                        visit(relation.other, (*path, item))  # type: ignore[arg-type]
                order[item] = None

        for item in sorted(items, key=lambda item: (item.kind in ORNAMENTS, -self._area(item))):
            visit(item, ())
        clusters: dict[Item | None, list[Item]] = {}
        for item in order:
            clusters.setdefault(self._base_of(item, items), []).append(item)
        for cluster in clusters.values():
            yield from self._cluster(cluster, items)

    def _base_of(self, item: Item, items: Sequence[Item]) -> Item | None:
        """The piece of furniture that it, or a thing that it is placed by, is on."""
        found = [item]
        for each in found:
            for relation in self.goals.involving[each]:
                if relation.subject is each and relation.words == "on" and relation.other not in items:
                    return relation.other if isinstance(relation.other, Item) else None
            found += [other for other in self.goals.partners(each) if other in items and other not in found]
        return None

    def _cluster(self, cluster: list[Item], items: Sequence[Item]) -> Plan[None]:
        """The things on one piece. Where the network's places leave none for the last, they move closer together."""
        candidate, goals, start = self.candidate, self.goals, len(self.candidate.layout.new)
        given, tries = {item: list(self.pieces[item]) for item in cluster}, []
        for attempt in range(TRIES if sum(item.count for item in cluster) > 1 else 1):
            self._packing = candidate.rng.choice((-1, 1)) * attempt
            if attempt:
                candidate.keep_new(start)
                self.pieces.update({item: list(own) for item, own in given.items()})
            for item in cluster:
                while len(self.pieces[item]) < item.count and (placed := (yield from self._one(item, items))):
                    self.pieces[item].append(placed)
            own = (r for item in cluster for r in goals.involving[item] if r.subject is item)
            failing = [(r, len(goals.failing(r))) for r in own]
            misses = sum(count for _, count in failing) + sum(item.count - len(self.pieces[item]) for item in cluster)
            tries.append(
                (misses, attempt, list(candidate.layout.new), {item: list(self.pieces[item]) for item in cluster})
            )
            is_hopeless = all(
                r.words == "on" and count == r.subject.count and len(cluster) == 1 for r, count in failing if count
            )
            if not misses or (is_hopeless and attempt) or (attempt and self._placed > MOST_PLACED):
                break
        _, _, new, pieces = min(tries, key=lambda each: each[:2])
        candidate.restore(new)
        self.pieces.update(pieces)

    def _packed(self, hosts: Sequence[Placed], few: Proposals) -> np.ndarray:
        """Towards one end of its host, and the back."""
        x, y = hosts[0].box.local(few.boxes.x, few.boxes.y)
        along, across = (1.0, 0.6) if abs(self._packing) == 1 else (0.4, 1.0)
        return PACKING * (2 + along * np.sign(self._packing) * x - across * y)

    def _unfit(self, item: Item, few: Proposals) -> np.ndarray:
        """No lamp stands on a seat or a bed, and "on the bench" is not on the rail under it."""
        layout, is_low = self.candidate.layout, (few.boxes.bottom > 0.02) & (few.boxes.bottom < LOWEST_SEAT)
        seats = [layout.slots[placed] for placed in layout.of_kind(*kinds_with("seat", "light_seat", "slept_in"))]
        return HARD * (np.isin(few.carriers, seats) & (is_low | (item.kind not in ORNAMENTS)))

    def _area(self, item: Item) -> float:
        return min(asset.size[0] * asset.size[1] for asset in self.goals.casting.best(item))

    def _one(self, item: Item, items: Sequence[Item]) -> Plan[Placed | None]:
        goals, candidate, own = self.goals, self.candidate, self.pieces[item]
        assets = goals.casting.best(item)
        if own and own[0].asset in assets:  # all of one sort, in any of its variants
            assets = [
                asset
                for asset in assets
                if sort_of(asset) == sort_of(own[0].asset) and (item.kind in ORNAMENTS or asset is own[0].asset)
            ]
        terms, count = goals.terms(item), len(candidate.layout.new)
        if item.kind not in ORNAMENTS:  # the layout network knows lamps and TVs
            placed = yield replace(goals.goal(item), efforts=STEERED[:1], tolerance=MISPLACED)
            if placed or item.kind in kinds_with("screen"):
                return placed or (yield goals.goal(item))
        wheres = list(self._wheres(item, items, all(mount_of(asset) == "wall" for asset in assets)))
        for hosts, sorts in wheres:
            room = [
                Term(POINT, partial(self._has_room, r, hosts))
                for r in goals.involving[item]
                if self._is_to_come(r, item)
            ]
            costs: list[Cost] = [partial(self._unfit, item), *(term.cost for term in (*terms, *room))]
            costs += [partial(self._packed, hosts)] if self._packing and hosts and sorts == RAISED else []
            self._placed += 1
            placed = yield from set_down(candidate, assets, hosts, sorts, costs)
            if sorts == ON_THE_FLOOR and not (placed and _meets(terms, placed)):
                candidate.keep_new(count)  # the ledges of the floor lie only along walls and furniture
                placed = yield from self._in_the_open(assets[0], terms)
            if placed:
                self._last = hosts if sorts == RAISED else self._last
                return placed
        return None

    def _is_to_come(self, relation: Relation, item: Item) -> bool:
        return relation.other is item and relation.words in SIDES and not self.pieces[relation.subject]

    def _has_room(self, relation: Relation, hosts: Sequence[Placed], boxes: Boxes) -> np.ndarray:
        """On its host, for what is to stand at one side of it."""
        if not hosts or relation.subject.kind not in self.candidate.library.of_kind:
            return np.ones(len(boxes.x), bool)
        (x, y), size = SIDES[relation.words], self.goals.casting.best(relation.subject)[0].size
        far = boxes.part(x * (boxes.half_x + size[0] + 0.04), y * (boxes.half_y + size[1] + 0.04), 0.0, 0.0)
        return np.any([Pair(far, host.box).a_is_over_b() for host in hosts], axis=0)

    def _wheres(self, item: Item, items: Sequence[Item], hangs: bool) -> Iterator[Where]:
        """In the order of trying. The last is anywhere, as a thing in another place is better than none."""
        goals, nth = self.goals, len(self.pieces[item])
        own = [r for r in goals.involving[item] if r.subject is item and r.which in (None, nth)]
        if hangs:
            over = [
                host
                for r in own
                if r.words == "above" and not isinstance(hosts := goals.others(r), str)
                for host in hosts
            ]
            yield from [(over, ("wall",))] if over else ()
            yield (), ("wall",)
            return
        said = [where for relation in own for where in self._on(relation, nth)]
        yield from said
        beside = [r for r in goals.involving[item] if r.words in (*BESIDE, "along", "at the end of")]
        for neighbour in () if said else (other for r in beside for other in (r.subject, r.other) if other in items):
            assert isinstance(neighbour, Item)
            for placed in self.pieces[neighbour][:1] if neighbour is not item or nth else ():
                said.append(([placed.carrier], RAISED) if placed.carrier else ((), ON_THE_FLOOR))
            said += [w for r in goals.involving[neighbour] if r.subject is neighbour for w in self._on(r, 0)]
            yield from said[:2]
        by_furniture = any(r.other not in items and not (isinstance(r.other, Item) and r.other.is_small) for r in own)
        if not said and by_furniture:
            if all(r.other == "window" for r in own):
                yield (), ("sill",)
            yield (), ON_THE_FLOOR
        elif not said and beside and self._last:
            yield self._last, RAISED
        yield (), ()

    def _on(self, relation: Relation, nth: int) -> Iterator[Where]:
        others = self.goals.others(relation)
        if relation.words == "on" and others in ("floor", "window"):
            yield (), ON_THE_FLOOR if others == "floor" else ("sill",)
        elif relation.words == "under" and others and not isinstance(others, str):
            yield from [(others, ("under",))] if others[0].piece.kind in mounted("floor") else ()
        elif relation.words == "on" and others and not isinstance(others, str):
            hosts = others[nth % len(others) :] + others[: nth % len(others)]
            if hosts[0].piece.kind in mounted("under"):
                yield hosts, (ON_A_RUG,)
                return
            yield hosts[:1], RAISED
            yield from [(hosts[1:], RAISED)] if hosts[1:] else ()
            if like := [placed for placed in self.pieces[relation.subject] if placed.carrier][-1:]:
                yield like, RAISED  # a pile
            if hosts[0].piece.kind in CARRIED:
                yield ([hosts[0].carrier], RAISED) if hosts[0].carrier else ((), ON_THE_FLOOR)
        elif relation.words == "on" and isinstance(relation.other, Item):  # its host is missing
            for outer in (r for r in self.goals.involving[relation.other] if r.subject is relation.other):
                if outer.words == "on" and self.goals.others(outer):
                    yield from self._on(outer, 0)

    def _in_the_open(self, asset: Asset, terms: Sequence[Term]) -> Plan[Placed | None]:
        """The layout network places it as it would a basket."""
        candidate, layout = self.candidate, self.candidate.layout
        goal, count = self.goals.steered(replace(asset, kind=OTHER), terms), len(layout.new)
        if not (placed := (yield replace(goal, efforts=STEERED[:1]))):
            return None
        candidate.keep_new(count)
        layout.add(placed := replace(placed, piece=replace(placed.piece, kind=asset.kind), asset=asset))
        return placed


def _meets(terms: Sequence[Term], placed: Placed) -> bool:
    box = Boxes(*(np.array([value]) for value in placed.box))
    return all(term.holds(box)[0] for term in terms if term.weight >= MISPLACED)
