"""The plans for small things: those that were asked for, and the groups that make a room look lived in."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence

import numpy as np

from ..domain.asset import Asset
from ..domain.kinds import kinds_with
from ..rules.layouts import Placed
from ..rules.ledges import Ledge, ledges_in, ledges_of, places_at
from ..rules.mounting import mount_of
from .candidate import Candidate
from .goal import Cost, Plan
from .groups import Menu, Option, Setting, menu_of, single, sort_of, turned
from .setting import Delivered, Order

ROUNDS, MISSES = 6, 2  # a ledge gets so many turns, and is given up after so many in vain
LEAST_AREA = 0.025  # m² of a ledge that is dressed unasked
MOST_ASSETS = 6  # that are tried for one wish
USUAL_SORTS = ("top", "shelf", "sill"), ("beside", "floor", "rug")  # for a thing that is asked for, in turn


def set_down(
    candidate: Candidate,
    assets: Sequence[Asset],
    hosts: Sequence[Placed] = (),
    sorts: Collection[str] = (),
    costs: Sequence[Cost] = (),
) -> Plan[Placed | None]:
    """One of the assets, on a ledge of these sorts that one of the hosts has. Where none are given, any will do."""
    layout, picked = candidate.layout, candidate.rng.permutation(len(assets))[:MOST_ASSETS]
    ledges = [ledge for host in hosts for ledge in ledges_of(layout, host)] if hosts else ledges_in(layout)
    menu = Menu([single(assets[n]) for n in picked], candidate.library)
    hangs = np.array([mount_of(assets[n]) == "wall" for n in picked], bool)

    def settings(option: Option, ledge: Ledge) -> list[Setting]:
        if (ledge.sort == "wall") != hangs[menu.options.index(option)]:
            return []
        askew, straight = (option.settings(mess, ledge.sort == "wall") for mess in (candidate.mess, 0))
        tried = [askew[candidate.rng.integers(len(askew))], straight[0]]
        return tried if ledge.sort == "wall" else [*tried, turned(straight[0])]

    for wanted in [sorts] if sorts else [("wall",)] if hangs.all() else USUAL_SORTS:
        among = [ledge for ledge in ledges if ledge.sort in wanted and (hosts or not _is_on_a_thing(ledge))]
        (outcome,) = yield [Order(among, menu, np.ones(len(picked), bool), settings, True, costs)]
        if isinstance(outcome, Delivered):
            return outcome.placed[0]
    return None


def _is_on_a_thing(ledge: Ledge) -> bool:
    return bool(ledge.host and ledge.host.carrier)


def dressing(candidate: Candidate, barred: Callable[[Asset], bool] | None = None) -> Plan[None]:
    """Every ledge takes a turn in each round, until the network leaves it as it is."""
    layout, choosing = candidate.layout, _Choosing(candidate, menu_of(candidate.library), barred)
    for table in layout.of_kind(*kinds_with("eaten_at", "unit")):
        yield from _lay(choosing, places_at(layout, table))
    ledges = (ledge for ledge in ledges_in(layout) if ledge.extent[0] * ledge.extent[1] > LEAST_AREA)
    misses = {ledge: 0 for ledge in ledges if not _is_on_a_thing(ledge)}
    for _ in range(ROUNDS):
        if not (orders := choosing.orders(misses)):
            return
        outcomes, before, misses = (yield orders), misses, {}
        for order, outcome in zip(orders, outcomes, strict=True):
            (ledge,) = order.ledges
            choosing.note(outcome)
            if outcome and (missed := before[ledge] + (outcome is True)) < MISSES:
                misses[ledge] = missed


def _lay(choosing: "_Choosing", places: list[Ledge]) -> Plan[None]:
    """All places of a table get the setting of its smallest."""
    places.sort(key=lambda place: place.extent[1])
    if not (orders := choosing.orders(places[:1])):
        return
    (first,) = yield orders
    if isinstance(first, Delivered):
        choosing.note(first)
        only = np.array([option is first.option for option in choosing.menu.options])
        yield [Order([place], choosing.menu, only, lambda *_: [first.setting], True) for place in places[1:]]


class _Choosing:
    """Which groups a room may still get, and in which of their settings. A lone ornament does not come twice."""

    def __init__(self, candidate: Candidate, menu: Menu, barred: Callable[[Asset], bool] | None) -> None:
        self.candidate, self.menu, self.barred = candidate, menu, barred
        self.left = np.array([option.group.most for option in menu.options]) * (menu.messes <= candidate.mess)
        self.there = Counter(sort_of(placed.asset) for placed in candidate.layout.placed if placed.asset)

    def orders(self, ledges: Collection[Ledge]) -> list[Order]:
        left, room_type = self.left > 0, self.candidate.room_type
        allowed = {place: self.menu.suiting(place, room_type) & left for place in {ledge.place for ledge in ledges}}
        allowed = {place: options for place, options in allowed.items() if options.any()}
        return [Order([it], self.menu, allowed[it.place], self._settings) for it in ledges if it.place in allowed]

    def note(self, outcome: Delivered | bool) -> None:
        if isinstance(outcome, Delivered):
            self.left[self.menu.options.index(outcome.option)] -= 1
            self.there.update(outcome.setting.sorts)

    def _settings(self, option: Option, ledge: Ledge) -> list[Setting]:
        settings, most = option.settings(self.candidate.mess, ledge.sort == "wall"), option.group.most
        start, there = int(self.candidate.rng.random() * len(settings)), self.there
        repeats = [(sum(there[sort] >= most for sort in s.sorts), s) for s in (*settings[start:], *settings[:start])]
        fresh = [s for count, s in sorted(repeats, key=lambda pair: pair[0]) if 2 * count < len(s.sorts) + (most > 1)]
        return [s for s in fresh if not (self.barred and any(self.barred(member.asset) for member in s.members))]
