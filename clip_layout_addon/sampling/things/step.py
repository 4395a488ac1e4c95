"""One step of the sampler for small things: the ledge network proposes for every order at once, and the rules veto."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from ...domain.room import Piece
from ...domain.rule import HARD
from ...rules.boxes import Boxes, Pair, box_of
from ...rules.checking import broken
from ...rules.layouts import Layouts, Placed, Proposals, is_in_the_way
from ...rules.ledges import CHECKED_AS, SORTS, Ledge
from ...rules.roles import RULES, ZONE
from ..candidate import Candidate
from .neighbours import APART, Neighbours
from .orders import Delivered, Order, Row, Try
from .proposer import LedgeProposer
from .settings import Setting

LOOKED_AT, TRIED, SMALLER = 16, 3, 0.5  # groups for a ledge; each that is tried takes at most this share of the last
DRAWN, DRAWN_IF_ASKED = 1, 12  # places for each of them
_VETOES = np.array([rule.weight >= HARD or rule in ZONE for rule in RULES])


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
        _place_first(layouts, proposals(numbers, cells), [(rows[tries[n].row], tries[n]) for n in numbers], outcomes)
    return outcomes


def _tries(number: int, row: Row, logits: np.ndarray) -> list[Try]:
    """The first option of a draw that fits the ledge, and smaller ones to fall back on where that is crowded."""
    candidate, order, ledge = row
    (along, across, out), area, tries = ledge.extent, math.inf, list[Try]()
    scores = logits + candidate.rng.gumbel(size=len(order.allowed))
    best, options, is_hung = (-scores).argsort()[:LOOKED_AT], order.menu.options, ledge.sort == "wall"
    for drawn, score in zip(order.allowed[best].tolist(), scores[best].tolist(), strict=True):
        option = options[drawn]
        for setting in order.supply.settings(option, ledge):
            width, depth, height = setting.size
            extent = (width, height, depth) if is_hung else (width, depth, height)
            fits = width <= along and extent[1] <= across and extent[2] <= out and width * extent[1] < area
            if fits and order.supply.has(option, setting):
                tries.append(Try(number, drawn, setting, extent, score))
                area = math.inf if order.asked else SMALLER * width * extent[1]
                break
        if len(tries) == TRIED:
            break
    return tries


def _place_first(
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
    layout, yaw = candidate.layout, math.atan2(box.sin, box.cos)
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
