"""One step of the sampler for small things: the ledge network proposes for every order at once, and the rules veto."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import torch

from ..domain.kinds import mounted
from ..domain.room import Piece
from ..domain.rule import HARD
from ..networks.ledges import CELLS, GRID, LedgeModel, Seen
from ..rules.boxes import Boxes, Pair, box_of, stacked
from ..rules.checking import broken
from ..rules.layouts import NO_CARRIER, Layouts, Placed, Proposals, is_in_the_way
from ..rules.ledges import CHECKED_AS, SORTS, Ledge
from ..rules.roles import CLASHES, FIXTURE, NOTHING, RULES, TOUCH, ZONE, kind_number, roles_of
from .candidate import Candidate
from .goal import Cost
from .groups import Menu, Option, Setting

NEAR = 0.35  # the network sees what is this close to a ledge
APART = {"wall": 0.14, "floor": 0.03, "surface": 0.012}  # from a group to its neighbours, by mount
CLEAR_OF_A_WALL = 0.42  # nothing hangs behind what stands this close
LOOKED_AT, TRIED, SMALLER = 16, 3, 0.5  # groups for a ledge; each that is tried takes at most this share of the last
DRAWN, DRAWN_IF_ASKED = 1, 12  # places for each of them
_ACROSS, _ALONG = (np.linspace(-1, 1, count) for count in GRID)
_VETOES = np.array([rule.weight >= HARD or rule in ZONE for rule in RULES])
_RUGS, _SMALL = roles_of(mounted("under")), roles_of((CHECKED_AS["surface"], CHECKED_AS["wall"]))
_WALLS = roles_of(("wall", "open_side"))
_TRAITS = np.stack(
    [_WALLS, _SMALL, *map(roles_of, (("light_seat",), ("slept_in", "lounge"), ("lamp",), ("window",)))], 1
)


class Supply(ABC):
    """What orders draw on."""

    menu: Menu

    @abstractmethod
    def settings(self, option: Option, ledge: Ledge) -> Sequence[Setting]:
        """Those to try, in turn."""

    def has(self, option: Option, setting: Setting) -> bool:
        return True

    def take(self, option: Option, setting: Setting) -> None:  # noqa: B027
        """It has been set down."""


@dataclass(frozen=True, eq=False)
class Order:
    """One group or thing, for one of these ledges. Unless it is `asked`, the network may leave the ledge as it is."""

    ledges: Sequence[Ledge]
    supply: Supply
    allowed: np.ndarray  # the numbers of options in its menu
    asked: bool = False
    costs: Sequence[Cost] = ()

    @property
    def menu(self) -> Menu:
        return self.supply.menu


class Delivered(NamedTuple):
    option: Option
    setting: Setting
    placed: list[Placed]


class Row(NamedTuple):
    candidate: Candidate
    order: Order
    ledge: Ledge


class Try(NamedTuple):
    row: int
    option: int  # in its order's menu
    setting: Setting
    extent: tuple[float, float, float]  # as its ledge's
    score: float


class Neighbours:
    """The boxes near each ledge, in that ledge's own terms: along it, across it and out from it."""

    def __init__(self, layouts: Layouts, rows: Sequence[Row]) -> None:
        self.rooms = np.array([row.candidate.layout.number for row in rows])
        self.ledges, self.hung = (
            stacked([row.ledge.box for row in rows]),
            np.array([r.ledge.sort == "wall" for r in rows]),
        )
        self.extents = np.array([row.ledge.extent for row in rows])
        self.kinds = np.array([kind_number(CHECKED_AS[SORTS[row.ledge.sort]]) for row in rows])
        self.margins = np.array([APART[SORTS[row.ledge.sort]] for row in rows])
        self.carriers = np.array([c.layout.slots[on] if (on := r.carrier) else NO_CARRIER for c, _, r in rows])
        roles = layouts.roles_in(self.rooms)
        among = (roles != NOTHING) & (roles != FIXTURE["surface"]) & ~layouts.carrying(self.rooms, self.carriers)
        n, slots = among.nonzero()
        x, y, _, _, half_x, half_y = layouts.boxes[:6, self.rooms[n], slots]
        reach = (self.ledges.half_x + self.ledges.half_y)[n] + half_x + half_y + NEAR
        close = (x - self.ledges.x[n]) ** 2 + (y - self.ledges.y[n]) ** 2 < reach * reach
        n, slots = n[close], slots[close]
        pair = Pair(self.ledges.take(n), layouts.at(self.rooms[n], slots))
        (reach_x, reach_y), ledge, bottom, top = pair.b_reach, pair.a, pair.b.bottom, pair.b.top.clip(max=4)
        middle, hung = (ledge.bottom + ledge.top) / 2, self.hung[n]
        spans = np.stack([
            pair.b_x - reach_x, pair.b_x + reach_x,
            np.where(hung, bottom - middle, pair.b_y - reach_y), np.where(hung, top - middle, pair.b_y + reach_y),
            np.where(hung, -pair.b_y - reach_y, bottom - ledge.bottom),
            np.where(hung, reach_y - pair.b_y, top - ledge.bottom),
        ], axis=1)  # fmt: skip
        half = self.extents[n] / 2
        beyond = np.maximum(spans[:, :4:2] - half[:, :2], -half[:, :2] - spans[:, 1:4:2]).max(axis=1)
        near = (beyond < NEAR) & (spans[:, 5] > -0.5) & (spans[:, 4] < 2 * half[:, 2])
        self.of, self.spans, self.roles = n[near], spans[near], roles[n[near], slots[near]]
        on_it = (beyond[near] < 0) & (np.abs(self.spans[:, 4]) < 0.03) & ~_RUGS[self.roles] & ~_WALLS[self.roles]
        self.things = np.bincount(self.of, on_it & _SMALL[self.roles], len(rows))
        covered = np.bincount(self.of, on_it * _SMALL[self.roles] * (self.spans[:, 1] - self.spans[:, 0]), len(rows))
        self.cover = (covered / self.extents[:, 0]).clip(max=1)  # of its length

    def seen(self, rows: Sequence[Row], numbers: dict[str, int]) -> Seen:
        names = [[numbers.get(name, 0) for name in (f"{r.sort} ledge", r.at, c.room_type)] for c, _, r in rows]
        moods = np.array([(4 * c.fullness - 2, 2 * c.mess - 1) for c, _, _ in rows])
        extents, things = self.extents.clip(0.05, 3), self.things.clip(max=12)
        own = [np.log(extents), extents[:, 0], self.ledges.bottom, moods, things / 2, things > 0, 3 * self.cover]
        near = np.column_stack([np.tanh(self.spans), _TRAITS[self.roles]])
        own_features, neighbours = (torch.from_numpy(a.astype(np.float32)) for a in (np.column_stack(own), near))
        return Seen(torch.tensor(names), own_features, neighbours, torch.from_numpy(self.of))

    def places(self, rows: np.ndarray, extents: np.ndarray) -> tuple[np.ndarray, ...]:
        """For groups of these extents on these ledges, each [groups, CELLS]: along, across, the lift, and if free.

        A thing lies wholly on a rug, or clear of it.
        """
        spare = (self.extents[rows] - extents) / 2
        along, across = spare[:, :1] * _ALONG, spare[:, 1:2] * _ACROSS
        solid = (CLASHES[self.kinds[self.of], self.roles] >= 0) & ~_WALLS[self.roles] & (self.spans[:, 5] > TOUCH)
        solid |= self.hung[self.of] & roles_of(("window", "door"))[self.roles]
        underfoot = _RUGS[self.roles] & (self.spans[:, 5] > 0) & ~self.hung[self.of]
        kept = np.flatnonzero(solid | underfoot)
        starts, ends = (np.searchsorted(self.of[kept], rows, side) for side in ("left", "right"))
        group = np.repeat(np.arange(len(rows)), ends - starts)
        pairs = kept[np.arange(len(group)) + (starts - np.cumsum(ends - starts) + ends - starts)[group]]
        reaches = np.where(self.hung[rows], CLEAR_OF_A_WALL, extents[:, 2] + TOUCH)
        group, pairs = (a[self.spans[pairs, 4] < reaches[group]] for a in (group, pairs))
        spans, is_rug, margins = self.spans[pairs], underfoot[pairs], self.margins[rows][group, None]
        overlaps, within = [], []
        for axis, middles in enumerate((along[group], across[group])):
            low, high, half = spans[:, 2 * axis, None], spans[:, 2 * axis + 1, None], extents[group, axis, None] / 2
            overlaps.append((middles + half + margins > low) & (middles - half - margins < high))
            within.append((middles - half > low + 0.05) & (middles + half < high - 0.05) & is_rug[:, None])
        hit, upon = ((u[:, None] & v[:, :, None]).reshape(-1, CELLS) for u, v in (overlaps, within))
        free, lift = np.ones((len(rows), CELLS), bool), np.zeros((len(rows), CELLS))
        n, cells = (hit & ~upon).nonzero()
        free[group[n], cells] = False
        n, cells = upon.nonzero()
        lift[group[n], cells] = spans[n, 5]
        return np.tile(along, GRID[0]), across.repeat(GRID[1], axis=1), lift, free


@lru_cache(maxsize=16)
def _keys(model: LedgeModel, menu: Menu) -> np.ndarray:
    return model.keys(*menu.described).numpy()


class LedgeProposer:
    """The network's side of a step. Training puts the designer's habits in its place."""

    def __init__(self, model: LedgeModel) -> None:
        self.model = model

    def read(self, rows: Sequence[Row], near: Neighbours) -> tuple[np.ndarray, np.ndarray]:
        """For each ledge the logit of leaving it, and what `logits` needs."""
        self._states = self.model.read(near.seen(rows, self.model.names))
        return self.model.stop_out(self._states)[:, 0].numpy(), self.model.query_out(self._states).numpy()

    def logits(self, row: Row, query: np.ndarray) -> np.ndarray:
        """Of the options that its order allows."""
        return _keys(self.model, row.order.menu)[row.order.allowed] @ query

    def cells(self, rows: Sequence[Row], tries: Sequence[Try], free: np.ndarray) -> np.ndarray:
        keys = torch.from_numpy(np.array([_keys(self.model, rows[t.row].order.menu)[t.option] for t in tries]))
        states, sizes = self._states[[each.row for each in tries]], torch.tensor([each.extent for each in tries])
        return self.model.cells(states, keys, sizes.float(), torch.from_numpy(free)).numpy()


def deliver(
    layouts: Layouts, proposer: LedgeProposer, orders: Mapping[Candidate, Sequence[Order]]
) -> dict[Order, Delivered | bool]:
    """False for an order whose ledge is left as it is, and True for one that has found no place in this step."""
    rows = [
        Row(candidate, order, ledge) for candidate, own in orders.items() for order in own for ledge in order.ledges
    ]
    outcomes: dict[Order, Delivered | bool] = {order: order.asked for own in orders.values() for order in own}
    if not rows:
        return outcomes
    near, tries = Neighbours(layouts, rows), list[Try]()
    for n, (row, stop, query) in enumerate(zip(rows, *proposer.read(rows, near), strict=True)):
        if row.order.asked or row.candidate.rng.logistic() > stop:
            outcomes[row.order] = True
            tries += _tries(n, row, proposer.logits(row, query))
    if not tries:
        return outcomes
    which, extents = np.array([each.row for each in tries]), np.array([each.extent for each in tries])
    along, across, lift, free = near.places(which, extents)
    scores = np.where(free, proposer.cells(rows, tries, free), -np.inf)
    ledge, hung, sizes = near.ledges.take(which), near.hung[which], np.array([each.setting.size for each in tries])

    def proposals(n: np.ndarray, cells: np.ndarray) -> Proposals:
        on, (width, depth, height) = ledge.take(n), sizes[n].T
        boxes = on.part(along[n, cells], np.where(hung[n], -depth / 2, across[n, cells]), width / 2, depth / 2)
        bottom = np.where(hung[n], (on.bottom + on.top - height) / 2 + across[n, cells], on.bottom + lift[n, cells])
        boxes, row = boxes._replace(bottom=bottom, top=bottom + height), which[n]
        return Proposals(near.rooms[row], near.kinds[row], boxes, near.carriers[row], np.ones(len(n), bool))

    drawn, scores = list[tuple[float, int, int]](), scores - scores.max(axis=1, keepdims=True).clip(min=-1e9)
    for n in free.any(axis=1).nonzero()[0].tolist():
        (candidate, order, _), cells = rows[tries[n].row], free[n].nonzero()[0]
        # The group comes first, then its place; but a lower cost comes before both.
        ranks = -tries[n].score - (scores[n, cells] + candidate.rng.gumbel(size=len(cells))) / 100
        if order.costs:
            costs = sum(cost(proposals(np.full(len(cells), n), cells)) for cost in order.costs) + np.zeros(len(cells))
            ranks, cells = (ranks + HARD * costs)[costs < HARD], cells[costs < HARD]
        drawn += [(ranks[k], n, cells[k]) for k in ranks.argsort()[: DRAWN_IF_ASKED if order.asked else DRAWN]]
    if drawn:
        _, numbers, cells = map(np.array, zip(*sorted(drawn), strict=True))
        _set_down(layouts, proposals(numbers, cells), [(rows[tries[n].row], tries[n]) for n in numbers], outcomes)
    return outcomes


def _tries(number: int, row: Row, logits: np.ndarray) -> list[Try]:
    """The first option of a draw that fits the ledge, and smaller ones to fall back on where that is crowded."""
    candidate, order, ledge = row
    (along, across, out), area, tries = ledge.extent, math.inf, list[Try]()
    scores = logits + candidate.rng.gumbel(size=len(order.allowed))
    for k in np.argsort(-scores)[:LOOKED_AT].tolist():
        option = order.menu.options[order.allowed[k]]
        for setting in order.supply.settings(option, ledge):
            width, depth, height = setting.size
            extent = (width, height, depth) if ledge.sort == "wall" else (width, depth, height)
            fits = width <= along and extent[1] <= across and extent[2] <= out and width * extent[1] < area
            if fits and order.supply.has(option, setting):
                tries.append(Try(number, int(order.allowed[k]), setting, extent, float(scores[k])))
                area = math.inf if order.asked else SMALLER * width * extent[1]
                break
        if len(tries) == TRIED:
            break
    return tries


def _set_down(
    layouts: Layouts, proposals: Proposals, owners: list[tuple[Row, Try]], outcomes: dict[Order, Delivered | bool]
) -> None:
    """The first proposal of each order that breaks no rule, and keeps clear of the others of this step."""
    on_a_sill = np.array([row.ledge.sort == "sill" for row, _ in owners])  # which lies beyond the room's outline
    passing = ~(broken(layouts, proposals) & _VETOES).any(axis=1) | on_a_sill
    taken: dict[Candidate, list[Boxes]] = {}
    for n, values in zip(passing.nonzero()[0], np.array(proposals.boxes).T[passing].tolist(), strict=True):
        (candidate, order, ledge), each = owners[n]
        if outcomes[order] is not True or not candidate.has_room_for(len(each.setting.members)):
            continue
        box, option, earlier = Boxes(*values), order.menu.options[each.option], taken.setdefault(candidate, [])
        apart = APART[SORTS[ledge.sort]]
        is_free = order.supply.has(option, each.setting) and not any(_meet(box, other, apart) for other in earlier)
        if is_free and (placed := _add(candidate, ledge, each.setting, box)):
            outcomes[order] = Delivered(option, each.setting, placed)
            order.supply.take(option, each.setting)
            earlier.append(box)


def _meet(a: Boxes, b: Boxes, apart: float) -> bool:
    reach = a.half_x + a.half_y + b.half_x + b.half_y + apart
    is_close = a.bottom < b.top and b.bottom < a.top and abs(a.x - b.x) < reach and abs(a.y - b.y) < reach
    return is_close and Pair(a, b).gap < apart


def _add(candidate: Candidate, ledge: Ledge, setting: Setting, box: Boxes) -> list[Placed]:
    """Nothing, if the group would cut off a way."""
    layout, yaw = candidate.layout, float(np.arctan2(box.sin, box.cos))
    whole = Piece(CHECKED_AS[SORTS[ledge.sort]], (box.x, box.y, (box.bottom + box.top) / 2), setting.size, yaw)
    walkways, placed = layout.walkways, list[Placed]()
    if not ledge.carrier and is_in_the_way(whole):
        walkways, lost = walkways.with_piece([box], [], box)
        if lost:
            return []
    for asset, x, y, bottom, turn, on in setting.members:
        center = (*box.point(x, y), box.bottom + bottom + asset.size[2] / 2)
        piece = Piece(asset.kind, center, asset.size, yaw + turn, None, asset.id)
        carrier = placed[on] if on is not None else ledge.carrier if ledge.sort != "under" else None
        placed.append(Placed(piece, box_of(piece), asset, carrier, 0.0, walkways))
        layout.add(placed[-1])
    return placed
