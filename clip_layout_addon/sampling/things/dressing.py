"""The plans for small things: those that were asked for, and the groups that make a room look lived in."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from ...domain.asset import Asset
from ...domain.kinds import kinds_with
from ...rules.layouts import Placed
from ...rules.ledges import ON_THE_FLOOR, RAISED, Ledge, ledges_in, ledges_of, places_at
from ...rules.mounting import mount_of
from ..candidate import Candidate
from ..goal import Cost, Plan
from .groups import SETTINGS, Menu, Option, menu_of, single
from .orders import Delivered, Order, Supply
from .settings import Setting, sort_of, turned

ROUNDS, MISSES = 6, 2  # a ledge gets so many turns, and is given up after so many in vain
LEAST_AREA = 0.025  # m² of a ledge that is dressed unasked
MOST_ASSETS = 6  # that are tried for one wish
USUAL_SORTS = (*RAISED, "sill"), ON_THE_FLOOR  # for a thing that is asked for, in turn


def set_down(
    candidate: Candidate,
    assets: Sequence[Asset],
    hosts: Sequence[Placed] = (),
    sorts: Collection[str] = (),
    costs: Sequence[Cost] = (),
) -> Plan[Placed | None]:
    """One of the assets, on a ledge of these sorts that one of the hosts has. Where none are given, any will do."""
    layout, supply = candidate.layout, _Singles(candidate, assets)
    ledges = [ledge for host in hosts for ledge in ledges_of(layout, host)] if hosts else ledges_in(layout)
    for wanted in [sorts] if sorts else [("wall",)] if all(supply.hangs.values()) else USUAL_SORTS:
        among = [ledge for ledge in ledges if ledge.sort in wanted and (hosts or not _is_on_a_thing(ledge))]
        (outcome,) = yield [Order(among, supply, np.arange(len(supply.hangs)), True, costs)]
        if isinstance(outcome, Delivered):
            return outcome.placed[0]
    return None


class _Singles(Supply):
    def __init__(self, candidate: Candidate, assets: Sequence[Asset]) -> None:
        picked = [assets[n] for n in candidate.rng.permutation(len(assets))[:MOST_ASSETS]]
        self.hangs = {single(asset): mount_of(asset) == "wall" for asset in picked}
        self.candidate, self.menu = candidate, Menu(list(self.hangs), candidate.library)

    def settings(self, option: Option, ledge: Ledge) -> list[Setting]:
        if (hangs := self.hangs[option]) != (ledge.sort == "wall"):
            return []
        straight = next(option.settings(0, hangs))
        if hangs:
            return [straight]
        askew = next(option.settings(self.candidate.mess, hangs, int(self.candidate.rng.integers(SETTINGS))))
        return [askew, straight, turned(straight)]


def _is_on_a_thing(ledge: Ledge) -> bool:
    return bool(ledge.host and ledge.host.carrier)


def dressing(candidate: Candidate, barred: Callable[[Asset], bool] | None = None) -> Plan[None]:
    """Every ledge takes a turn in each round, until the network leaves it as it is."""
    layout, supply = candidate.layout, _Groups(candidate, barred)
    for table in layout.of_kind(*kinds_with("eaten_at", "unit")):
        yield from _lay(supply, places_at(layout, table))
    ledges = (ledge for ledge in ledges_in(layout) if ledge.extent[0] * ledge.extent[1] > LEAST_AREA)
    misses = {ledge: 0 for ledge in ledges if not _is_on_a_thing(ledge)}
    for _ in range(ROUNDS):
        if not (orders := supply.orders(misses)):
            return
        outcomes = zip((order.ledges[0] for order in orders), (yield orders), strict=True)
        counts = ((ledge, misses[ledge] + (outcome is True)) for ledge, outcome in outcomes if outcome)
        misses = {ledge: count for ledge, count in counts if count < MISSES}


def _lay(supply: "_Groups", places: list[Ledge]) -> Plan[None]:
    """All places of a table get the setting of its smallest."""
    places.sort(key=lambda place: place.extent[1])
    if orders := supply.orders(places[:1]):
        (first,) = yield orders
        if isinstance(first, Delivered):
            again, only = _Again(supply.menu, first.setting), np.array([supply.menu.options.index(first.option)])
            yield [Order([place], again, only, asked=True) for place in places[1:]]


@dataclass
class _Again(Supply):
    menu: Menu
    setting: Setting

    def settings(self, option: Option, ledge: Ledge) -> list[Setting]:
        return [self.setting]


class _Groups(Supply):
    """Those that a room may still get. A lone ornament does not come twice."""

    def __init__(self, candidate: Candidate, barred: Callable[[Asset], bool] | None) -> None:
        self.candidate, self.menu, self.barred = candidate, menu_of(candidate.library), barred
        self.taken = Counter[Option]()
        self.there = Counter(sort_of(placed.asset) for placed in candidate.layout.placed if placed.asset)
        self.first = int(candidate.rng.integers(SETTINGS))

    def orders(self, ledges: Collection[Ledge]) -> list[Order]:
        suiting = (self.menu.suiting(ledge.place, self.candidate.room_type, self.candidate.mess) for ledge in ledges)
        return [Order([ledge], self, allowed) for ledge, allowed in zip(ledges, suiting, strict=True) if len(allowed)]

    def settings(self, option: Option, ledge: Ledge) -> Iterable[Setting]:
        if (taken := self.taken[option]) >= option.group.most:
            return []
        return option.settings(self.candidate.mess, ledge.sort == "wall", self.first + taken)

    def has(self, option: Option, setting: Setting) -> bool:
        if self.taken[option] >= option.group.most or any(self.there[sort] >= most for sort, most in setting.limits):
            return False
        return not (self.barred and any(self.barred(member.asset) for member in setting.members))

    def take(self, option: Option, setting: Setting) -> None:
        self.taken[option] += 1
        self.there.update(sort for sort, _ in setting.limits)
