"""The plan for a whole room: first what it needs, tried a few times, then whatever the network adds until it stops."""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from ..domain.asset import Asset
from ..domain.kinds import ACCESSORIES, DRESSING, KINDS, kinds_with, mounted
from ..domain.room_types import (
    CURTAINS,
    FINISHING,
    FOR_A_BEGUN_ROOM,
    MATCHING_CURTAINS,
    ORNAMENTS,
    ROOM_TYPES,
    USUAL_FULLNESS,
)
from ..domain.rule import HABIT, HARD, POINT, Need
from ..networks.layout import LayoutConfig
from ..rules.boxes import Pair
from ..rules.design import VOID, sets_in, shortfall, void_in
from ..rules.layouts import Layout, Placed
from ..rules.mounting import at_each_window
from .assets import AT_A_TABLE, rest_of_the_set
from .candidate import Candidate
from .constraints import as_wide_as, keeping, spot, within
from .goal import CONTENT, SURVEY, USUAL, WIDER, WIDEST, Cost, Goal, Plan
from .kitchens import fitting, is_fitted
from .needs import EFFORTS, HABITS_WAIVED_FROM, SPARING_FROM, efforts_for, is_passed_over, last_rank, widths
from .seating import LONG_TABLE, evened_out
from .unasked import unasked_kinds

TRIES_FOR_DESIGN, TRIES_WITH_FIXTURES = 3, 7
SURROUNDED = kinds_with(*(name for kind in KINDS.values() for name in kind.surrounds))
FIXTURES = kinds_with("sanitary", "unit")
THRIFT, TOO_NARROW = 4.0, 10.0  # nats against the logarithm of an asset's width; against one that a need outgrows
# Vetoes only ever take a piece away or swap it for a smaller one, so the network is asked for a little more: in nats
# for a kind, by its mount, and for the logarithm of an asset's width.
MORE, WIDER_ONES = {"floor": 1.8, "under": 0.8, "surface": 0.6}, 3.5
CHOSEN = 3.0  # nats for the kind of an asset that the user wants
TRIES_FOR_A_VOID = 8
SPARSE = 0.4  # below this fullness a room may have bare floor and bare windows
AT_A_SEAT = 1.0  # metres to its low table
IN_A_COMPACT_ROOM = 0.4  # of the appetite


def missing_in(layout: Layout, unwanted: Collection[str] = ()) -> list[str]:
    """The essentials that the room still lacks, each as often as it does."""
    needs = (need for need in ROOM_TYPES[str(layout.site.room.room_type)].needs if need.weight == HARD)
    return [
        kind
        for need in needs
        if (kind := kinds_with(*need.of)[0]) not in unwanted
        for _ in range(math.ceil(shortfall(layout, need)))
    ]


class Furnishing:
    """A kind that the library lacks, or an accessory that finds no place, is imagined: the network is shown it, and
    the room does not get it. Otherwise the network would make up for a missing lamp with a second rug or sofa."""

    def __init__(self, candidate: Candidate, closed: Collection[str] = (), unwanted: Collection[str] = ()) -> None:
        """A description may have `closed` some kinds, and made the room do without others that it needs."""
        self.candidate, self.layout, self.unwanted = candidate, candidate.layout, unwanted
        library, customs = candidate.library, candidate.customs
        given = {placed.piece.kind for placed in self.layout.placed[: self.layout.given]}
        room_type, self.welcome = ROOM_TYPES[candidate.room_type], unasked_kinds(candidate)
        self.repeats = room_type.repeats
        self.single = set(kinds_with("single")).difference(customs.repeated, self.repeats)
        doubled = given.intersection(kinds_with("not_doubled")).difference(customs.repeated, self.repeats)
        self.offered = library.of_kind.keys() - {*closed, *doubled}
        self.closed = doubled | {kind for kind in closed if self.layout.counts[kind]}
        self.wanted = {asset.kind for asset in library.wanted}
        least = POINT if candidate.is_taught else 0  # the user's own rooms know better than a leaning
        self.needs = [need for need in room_type.needs if need.weight >= least]
        self.has_fixtures = any(kind in FIXTURES for kind in room_type.essentials)
        chosen = sorted(self.wanted.difference(kinds_with("defining")))
        self.late_needs = [*FINISHING, *(Need((kind,), weight=0) for kind in chosen)]
        if not candidate.is_taught:
            may_be_bare = candidate.fullness <= SPARSE or room_type.ways.compact
            self.late_needs.append(MATCHING_CURTAINS if may_be_bare else CURTAINS)
        if candidate.fullness > SPARSE and given.intersection(DRESSING):
            self.late_needs += FOR_A_BEGUN_ROOM
        # Another paper's network, or one that has learnt the user's rooms, may have more furniture after an ornament.
        self.ends_at = ORNAMENTS if isinstance(candidate.config, LayoutConfig) and not candidate.is_taught else ()
        self.appetite = 0.0 if candidate.is_taught else min(1.0, candidate.fullness / USUAL_FULLNESS) ** 2
        self.appetite *= IN_A_COMPACT_ROOM if room_type.ways.compact else 1
        self.favours = {kind: self.appetite * MORE.get(row.mount, 0) for kind, row in KINDS.items()}
        self.attempt, self.turn = 0, 0  # the try at what the room needs, and which place its main piece takes
        self.faults = 0.0  # what a kitchen or a table's seats cost as a whole
        self.given_up: set[Need] = set()
        self.unfit_for_voids: set[str] = set()

    def arrange(self, turn: int, number: int = 0, of: int = 1) -> Plan[float]:
        """Place what the room needs. Returns what the best try costs: HARD or more if an essential is missing.

        A room's tries for a better design are divided among its candidates. This is candidate `number` of `of`.
        """
        tries = len(range(number, TRIES_WITH_FIXTURES if self.has_fixtures else TRIES_FOR_DESIGN, of))
        best: tuple[float, list[Placed], set[Need], set[str]] | None = None
        closed, is_begun = self.closed, bool(self.layout.of_kind(*kinds_with("unit")))
        for self.attempt in range(len(EFFORTS)):
            self.turn = turn + number + of * max(0, self.attempt - 1)  # smaller furniture may suit the same place
            self.given_up, self.closed, self.faults = self._spared(best[0] if best else 0), set(closed), 0.0
            yield from self._go_on(only_needs=True, to_beat=best[0] if best else math.inf)
            lacking = (need for need in self.needs if shortfall(self.layout, need) and self._insisted_on(need))
            cost = self.faults + sum(placed.cost for placed in self.layout.new) + sum(need.weight for need in lacking)
            if best is None or cost < best[0]:
                best = cost, self.layout.new, self.given_up, self.closed
            essentials = ROOM_TYPES[self.candidate.room_type].essentials
            could_differ = any(placed.piece.kind in essentials for placed in self.layout.new)
            if best[0] < HARD and (best[0] < CONTENT or self.attempt + 1 >= tries or not could_differ):
                break
            if self.has_fixtures and (number or is_begun) and self.attempt >= SPARING_FROM:
                break  # what is lacking by now has no place, and the first candidate has looked everywhere
            self.candidate.keep_new(0)
            yield None
        assert best
        cost, pieces, self.given_up, self.closed = best
        self.candidate.restore(pieces)
        self.attempt = 0
        return cost

    def _spared(self, best: float) -> set[Need]:
        """What comes before an essential may have taken its place, so later tries do without, the least first."""
        if best < HARD or self.attempt < SPARING_FROM:
            return set()
        most = HARD if self.attempt >= HABITS_WAIVED_FROM else POINT
        return {n for n in self.needs if n.weight < most and self._comes_early(n) and shortfall(self.layout, n)}

    def _comes_early(self, need: Need) -> bool:
        later = self.needs[self.needs.index(need) :] if need in self.needs else []
        return need.weight < HARD and any(other.weight == HARD and other.of[0] in FIXTURES for other in later)

    def bars(self, asset: Asset) -> bool:
        """Whether the groups of small things have to do without it."""
        return False

    def fill(self) -> Plan[None]:
        return self._go_on(only_needs=False)

    def _go_on(self, only_needs: bool, to_beat: float = math.inf) -> Plan[None]:
        candidate, layout, voids_tried = self.candidate, self.layout, 0
        unsettled = any(KINDS[placed.piece.kind].surrounds for placed in layout.new)
        while candidate.has_room_for_more:
            if candidate.read != len(candidate.tokens):
                yield None
            if only_needs and self._cost_so_far() >= min(to_beat, HARD):
                return
            favours = self.favours | {kind: CHOSEN for kind in self.wanted if not layout.counts[kind]}
            kind = candidate.draw_kind(self._open_kinds(), may_stop=True, favours=favours)
            kind = None if kind in self.ends_at else kind
            last, tables = layout.placed[-1].piece.kind if layout.new else None, len(layout.of_kind(*SURROUNDED))
            goes_on_with_a_set = kind == last and kind in kinds_with("in_sets")
            rank = KINDS[kind].rank if kind else math.inf
            if unsettled and not goes_on_with_a_set and not self._next(self.needs, hard_only=True):
                unsettled = False
                yield from self._even_out()
                continue
            need = self._next(self.needs)
            can_wait = need and goes_on_with_a_set and kind not in kinds_with(*need.of)
            if need and is_fitted(need):
                yield from self._fit_the_kitchen()
            elif need and kind and self._goes_before(kind, need):
                yield from self._add(kind)
            elif need and not can_wait and not self._leaves_it_to_the_network(kind):
                yield from self._meet(need, kind)
            elif only_needs and not need and not goes_on_with_a_set:
                return
            elif rank > last_rank(mounted("under")) and voids_tried < TRIES_FOR_A_VOID:
                voids_tried = voids_tried + 1 if (yield from self._fill_a_void()) else TRIES_FOR_A_VOID
            elif need := self._next(n for n in self.late_needs if is_passed_over(n, kind)):
                yield from self._meet(need, kind)
            elif kind is None:
                return
            else:
                yield from self._add(kind)
            if layout.new and KINDS[newest := layout.placed[-1].piece.kind].surrounds:
                unsettled |= newest != last or len(layout.of_kind(*SURROUNDED)) > tables

    def _fit_the_kitchen(self) -> Plan[None]:
        turn = self.turn if self.attempt >= SPARING_FROM else None
        efforts = (USUAL, WIDER, WIDEST) if turn is None else (*SURVEY, WIDEST)
        self.faults = yield from fitting(self.candidate, efforts, turn)
        self.given_up |= {need for need in self.needs if is_fitted(need) and shortfall(self.layout, need)}

    def _goes_before(self, kind: str, need: Need) -> bool:
        """An island or a further shower has its turn before the sofa or the toilet, or it would find no place."""
        if kind not in FIXTURES or kind in kinds_with(*need.of) or self.attempt >= SPARING_FROM:
            return False
        return kind in self.offered and KINDS[kind].rank < last_rank(need.of)

    def _leaves_it_to_the_network(self, kind: str | None) -> bool:
        """In the user's own rooms the furniture comes in their order, but for the first piece."""
        if not self.candidate.is_taught or not self.layout.placed or self.attempt >= TRIES_FOR_DESIGN:
            return False
        return kind is not None and (kind not in ACCESSORIES or kind in mounted("floor"))

    def _cost_so_far(self) -> float:
        return self.faults + sum(placed.cost for placed in self.layout.new) + sum(n.weight for n in self.given_up)

    def _open_kinds(self) -> set[str]:
        closed = self.closed.union(kind for kind in self.single if self.layout.counts[kind])
        return (self.welcome - closed).union(self.ends_at)

    def _insisted_on(self, need: Need) -> list[str]:
        """Those of its kinds that may be added."""
        kinds = [kind for kind in kinds_with(*need.of) if kind not in self.unwanted]
        if need.weight == HARD or is_fitted(need):
            return kinds
        optional, kinds = self.candidate.customs.optional, [kind for kind in kinds if kind in self.welcome]
        return [kind for kind in kinds if kind in self.offered and (kind not in optional or kind in self.wanted)]

    def _next(self, needs: Iterable[Need], hard_only: bool = False) -> Need | None:
        pending = (need for need in needs if (need.weight == HARD or not hard_only) and need not in self.given_up)
        return next((need for need in pending if shortfall(self.layout, need) and self._insisted_on(need)), None)

    def _meet(self, need: Need, drawn: str | None, costs: Sequence[Cost] = ()) -> Plan[bool]:
        """One piece toward it, of the kind that the network likes best of those that find a place."""
        candidate = self.candidate
        kinds = [kind for kind in self._insisted_on(need) if kind in candidate.library.of_kind]
        essential = need.weight == HARD and need in self.needs
        is_tight = self.has_fixtures and (essential or self._comes_early(need))
        is_main, efforts = essential and need is self.needs[0], efforts_for(need, self.attempt, essential, is_tight)
        if self.has_fixtures:  # the network's own place first, as few others will do
            is_main = not self.layout.new and self.attempt >= SPARING_FROM and self.attempt % 2 == 1
        if self._comes_early(need) and self.attempt >= SPARING_FROM and self.attempt % 2 == 0:
            drawn = min(kinds, key=lambda kind: KINDS[kind].size[0], default=None)
        while kinds:
            kind = drawn if drawn in kinds else candidate.draw_kind(kinds) or kinds[0]
            kinds.remove(kind)
            waives = essential and self.attempt >= HABITS_WAIVED_FROM and not KINDS[kind].tucks_under
            bias, leanings = self._size_bias(kind), [] if candidate.is_taught else keeping(self.layout, need.prefer)
            if need.measure == "metres":  # one piece that is wide enough is worth a longer search
                bias = bias - TOO_NARROW * (widths(self.candidate.library, kind) < shortfall(self.layout, need))
                leanings.append(as_wide_as(shortfall(self.layout, need), CONTENT))
            goal = Goal(
                kind,
                (*SURVEY, *efforts[1:]) if is_main and efforts[0] is USUAL else efforts,
                tolerance=HARD if waives else min(HABIT, max(CONTENT, need.weight)),
                bias=bias,
                however_odd=self.attempt > 0 or not essential,
                costs=costs,
                leanings=leanings,
                guesses=partial(at_each_window, self.layout.site),
                turn=self.turn if is_main else None,
            )
            matching = rest_of_the_set(candidate, kind)  # half a set looks wrong
            count = len(self.layout.new)
            placed = (yield replace(goal, assets=matching)) or (matching and essential and (yield goal))
            if placed and (kind not in self.repeats or (yield from self._accompany(placed))):
                return True
            if placed:
                candidate.keep_new(count)
        self.given_up.add(need)
        return False

    def _size_bias(self, kind: str) -> np.ndarray:
        may_grow = kind in mounted("floor") and kind not in kinds_with("in_sets", *FIXTURES)
        lean = WIDER_ONES * self.appetite if may_grow else 0.0
        return (lean - THRIFT * min(self.attempt, 2)) * np.log(widths(self.candidate.library, kind))

    def _add(self, kind: str, goal: Goal | None = None) -> Plan[bool]:
        """A piece that the room can do without. A desk stays only if its chair finds a place too."""
        candidate, count = self.candidate, len(self.layout.new)
        if kind not in self.offered:
            yield Goal(kind, (USUAL,), assets=[Asset("", kind, KINDS[kind].size)], imaginary=True)
        elif placed := (yield goal or Goal(kind, assets=rest_of_the_set(candidate, kind), bias=self._size_bias(kind))):
            if (yield from self._accompany(placed)):
                return True
            candidate.keep_new(count)
        imagined = sum(piece.kind == kind for piece in candidate.tokens) - self.layout.counts[kind]
        can_be_imagined = (kind in ACCESSORIES or kind not in self.offered) and imagined < KINDS[kind].most
        if not goal and can_be_imagined and candidate.refused:
            candidate.tokens.append(candidate.refused)
        elif not goal:
            self.closed.add(kind)
        return False

    def _accompany(self, host: Placed) -> Plan[bool]:
        for need in KINDS[host.piece.kind].needs:
            kinds = kinds_with(*need.of)
            reach = AT_A_TABLE if KINDS[kinds[0]].tucks_under else AT_A_SEAT
            there = sum(Pair(placed.box, host.box).gap < reach for placed in self.layout.of_kind(*kinds))
            companion = replace(need, weight=CONTENT)
            if KINDS[kinds[0]].tucks_under and len(seats := self._insisted_on(companion)) > 1:
                yield None  # chairs or stools, but not one of each
                companion = replace(companion, of=(self.candidate.draw_kind(seats) or seats[0],))
            if not self._insisted_on(companion) or not self.candidate.has_room_for_more:
                continue
            is_long = host.piece.kind in SURROUNDED and host.piece.size[0] > LONG_TABLE
            for _ in range(int(need.amount * (1 + is_long) - there)):
                if not (yield from self._meet(companion, None, [within(reach, host.box)])):
                    return False
        return True

    def _even_out(self) -> Plan[None]:
        for table, seats in list(sets_in(self.layout)):
            if seats and seats[-1].piece.kind in self.offered:
                self.faults += yield from evened_out(self.candidate, table, seats)
            self.closed |= {seat.piece.kind for seat in seats}

    def _fill_a_void(self) -> Plan[bool]:
        """Whether there was one, and so whether to look again."""
        if self.candidate.is_taught or self.candidate.fullness < SPARSE or not (middle := void_in(self.layout)):
            return False
        kinds = self._open_kinds().intersection(self.offered, mounted("floor", "under"))
        kinds -= {*kinds_with("defining", "in_sets", *FIXTURES), *self.unfit_for_voids}
        if not (kind := self.candidate.draw_kind(kinds)):
            return False
        near = within(VOID.reach - 0.3, spot(middle))
        if not (yield from self._add(kind, Goal(kind, (WIDEST,), however_odd=True, costs=[near]))):
            self.unfit_for_voids.add(kind)
        return True
