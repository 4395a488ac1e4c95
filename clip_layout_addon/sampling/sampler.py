"""The one sampler. All rooms of a batch take each step together: the network proposes, the rules veto and rank."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, TypeVar

import numpy as np

from ..domain.asset import Asset
from ..domain.kinds import kinds_with
from ..domain.room import Piece
from ..domain.rule import HARD
from ..library.starter import belongs
from ..networks import ledges
from ..rules.checking import broken, costs
from ..rules.layouts import Layouts, Placed, Proposals
from ..rules.mounting import mount, piece_of
from .candidate import Candidate
from .chooser import Choice, Chooser
from .goal import CONTENT, Effort, Goal, Plan
from .proposers.base import Proposer, Query
from .things.orders import Order
from .things.proposer import LedgeProposer
from .things.step import deliver

T = TypeVar("T")
NATS_A_POINT = 6.0  # how much likelihood a point of design is worth
SMALLER = 1.5  # nats, for each step down from the drawn asset
FAR_FETCHED = 4.0  # an accent is better left out than put where the network thinks this much less of it
UNCUT = 1e-3  # of two hands of an unchecked piece, the one that meets its wall is taken
WALKWAY_CHECKS, SAME_SPOT = 4, 0.08
APART, TURNED = 0.6, math.radians(45)  # between two places of a main piece
FEWEST_PLACES, MOST_PLACES, LIKELY, LIKELY_IF_TAUGHT = 4, 5, 2.0, 1.0


class _Found(NamedTuple):
    cost: float  # with the goal's leanings
    score: float
    placed: Placed


@dataclass(eq=False)
class _Search:
    """For one goal, over one step or several."""

    candidate: Candidate
    goal: Goal
    choice: Choice | None = None
    step: int = 0
    assets: Sequence[Asset] = ()
    best: Placed | None = None
    best_cost: float = math.inf  # with the goal's leanings
    likeliest: Piece | None = None
    places: list[_Found] = field(default_factory=list)  # the distinct ones so far, for a goal that takes them in turn

    @property
    def effort(self) -> Effort:
        return self.goal.efforts[self.step]

    @property
    def is_over(self) -> bool:
        """Too few places are worth a wider look, but not a smaller asset."""
        if self.step == len(self.goal.efforts):
            return True
        too_few = self.goal.turn is not None and sum(place.cost < CONTENT for place in self.places) < FEWEST_PLACES
        return self.best_cost < CONTENT and not (too_few and self.effort.assets == 1)


class _Step(NamedTuple):
    """The proposals of all searches in one step."""

    proposals: Proposals
    assets: list[Asset]
    which: list[int]  # of the assets, for each
    likelihoods: np.ndarray
    costs: np.ndarray

    def asset(self, n: int) -> Asset:
        return self.assets[self.which[n]]

    def piece(self, n: int) -> Piece:
        return piece_of(self.proposals, n, self.asset(n))

    def is_at(self, n: int, other: int) -> bool:
        boxes = self.proposals.boxes
        return (
            self.which[n] == self.which[other]
            and abs(boxes.x[n] - boxes.x[other]) + abs(boxes.y[n] - boxes.y[other]) < SAME_SPOT
        )


class Sampler:
    def __init__(self, layouts: Layouts, proposer: Proposer, chooser: Chooser) -> None:
        self.layouts, self.proposer, self.chooser = layouts, proposer, chooser

    @cached_property
    def ledge_proposer(self) -> LedgeProposer:
        return LedgeProposer(ledges.bundled())

    def complete(self, plans: Mapping[Candidate, Plan[T]]) -> dict[Candidate, T]:
        """Place what each plan asks for, until all have ended. Returns what they return."""
        results: dict[Candidate, T] = {}
        due: dict[Candidate, object] = dict.fromkeys(plans)
        searches: list[_Search] = []
        orders: dict[Candidate, list[Order]] = {}
        while due or searches or orders:
            self._read(due)
            outcomes, due = due, {}
            for candidate, outcome in outcomes.items():
                try:
                    goal = plans[candidate].send(outcome)
                except StopIteration as end:
                    results[candidate] = end.value
                    continue
                if isinstance(goal, list):
                    orders[candidate] = goal
                elif goal:
                    searches.append(_Search(candidate, goal))
                else:
                    due[candidate] = None
            if searches:
                due |= self._step(searches)
                searches = [search for search in searches if search.candidate not in due]
            elif orders:  # they wait for the last search, so that many rooms share the step
                done = deliver(self.layouts, self.ledge_proposer, orders)
                due |= {candidate: [done[order] for order in own] for candidate, own in orders.items()}
                orders = {}
        return results

    def _read(self, candidates: Iterable[Candidate]) -> None:
        if behind := [candidate for candidate in candidates if candidate.read != len(candidate.tokens)]:
            self.proposer.read(behind)

    def _step(self, searches: list[_Search]) -> dict[Candidate, Placed | None]:
        """One effort of each search. Returns the outcome of those that end with it."""
        self._read(search.candidate for search in searches if search.effort.lines)
        self._choose_assets(searches)
        assets, which, draws, ends = self._draw(searches)
        rooms = np.repeat([search.candidate.layout.number for search in searches], np.diff(ends, prepend=0))
        raw = searches[0].goal.unchecked
        proposals = mount(self.layouts, rooms, assets, which, draws[:4], settle=not raw)
        waived = np.repeat([s.goal.kind in s.candidate.waived for s in searches], np.diff(ends, prepend=0))
        cost = UNCUT * ~proposals.supported if raw else costs(broken(self.layouts, proposals), waived)
        step, ended = _Step(proposals, assets, which.tolist(), draws[4], cost), {}
        for search, (start, end) in zip(searches, pairwise([0, *ends]), strict=True):
            _judge(search, step, start, end)
            search.step += 1
            if search.is_over:
                ended[search.candidate] = _settle(search)
        return ended

    def _choose_assets(self, searches: list[_Search]) -> None:
        if new := [search for search in searches if not search.goal.assets and not search.choice]:
            candidates, kinds = [search.candidate for search in new], [search.goal.kind for search in new]
            self._read(candidates)
            fits, biases = self.proposer.fits(candidates, kinds), [search.goal.bias for search in new]
            for search, choice in zip(new, self.chooser.choose(candidates, kinds, fits, biases), strict=True):
                search.choice = choice
        for search in searches:
            goal, count = search.goal, search.effort.assets
            search.assets = search.choice.assets(count, goal.however_odd) if search.choice else goal.assets[:count]

    def _draw(self, searches: list[_Search]) -> tuple[list[Asset], np.ndarray, np.ndarray, list[int]]:
        """The assets, which of them each draw is of, the draws [5, n] as poses and likelihoods, each search's end."""
        queries = [Query(s.candidate, asset, s.effort) for s in searches if s.effort.lines for asset in s.assets]
        drawn = iter(self.proposer.poses(queries) if queries else ())
        assets, draws, ends = list[Asset](), list[np.ndarray](), [0]
        for search in searches:
            goal, count = search.goal, 0
            search.candidate.spent += search.effort.lines * len(search.assets)
            for n, asset in enumerate(search.assets):
                if search.effort.lines:
                    own = next(drawn)[:, :1] if goal.unchecked else next(drawn)
                else:
                    assert goal.guesses
                    ranked = [(*pose, -rank) for rank, pose in enumerate(goal.guesses(asset))]
                    own = np.array(ranked, float).reshape(-1, 5).T
                if goal.also:
                    own = np.concatenate([own, goal.also(asset, own)], axis=1)
                own[4] -= n * (SMALLER if search.effort.lines else own.shape[1])
                for hand in filter(None, (asset, search.choice.other_hand(asset) if search.choice else None)):
                    assets.append(hand)
                    draws.append(own)
                    count += own.shape[1]
            ends.append(ends[-1] + count)
        which = np.repeat(np.arange(len(assets)), [own.shape[1] for own in draws])
        return assets, which, np.concatenate(draws, axis=1), ends[1:]


def _judge(search: _Search, step: _Step, start: int, end: int) -> None:
    """Keep the best of the search's proposals in this step, if it is the best so far."""
    candidate, goal = search.candidate, search.goal
    found, to_beat = ([], search.best_cost) if goal.turn is None else (search.places, max(search.best_cost, CONTENT))
    before, blocked = len(found), list[int]()
    for n, cost, leaning, score in () if goal.imaginary else _ranked(search, step, start, end):
        if cost + leaning >= to_beat or (blocked and any(step.is_at(n, other) for other in blocked)):
            continue
        piece = step.piece(n)
        if goal.turn is not None and any(each.cost < CONTENT and are_alike(piece, each.placed.piece) for each in found):
            continue
        carrier = candidate.layout.at_slot(step.proposals.carriers[n])
        if carrier and search.choice and not goal.unchecked and _is_astray(step.asset(n), candidate, carrier):
            continue
        placed, lost = candidate.layout.placing(piece, step.asset(n), carrier, cost, walk=not goal.unchecked)
        if lost:
            blocked.append(n)
            placed = placed.costing(
                sum(r.weight for r in lost if r.weight >= HARD or goal.kind not in candidate.waived)
            )
        if placed.cost < goal.tolerance and placed.cost + leaning < to_beat:
            found.append(_Found(placed.cost + leaning, score - NATS_A_POINT * (placed.cost - cost), placed))
        wanted = 1 if goal.turn is None else MOST_PLACES
        enough = len(found) - before >= wanted and not lost
        if enough or len(blocked) >= WALKWAY_CHECKS + search.effort.lines // 3:
            break
    if found:
        search.best_cost, _, search.best = _pick(found, goal.turn, candidate.is_taught)
    elif search.likeliest is None and end > start:
        search.likeliest = step.piece(start + int(step.likelihoods[start:end].argmax()))


def _is_astray(asset: Asset, candidate: Candidate, carrier: Placed) -> bool:
    """As a kettle is on a sideboard."""
    return belongs(asset.id, candidate.room_type) and not belongs(asset.id, candidate.room_type, carrier.piece.kind)


def _ranked(search: _Search, step: _Step, start: int, end: int) -> list[tuple[int, float, float, float]]:
    """The proposals that may pass, the best first: each one's number, cost, leanings and score."""
    candidate, goal, likelihoods = search.candidate, search.goal, step.likelihoods[start:end]
    hopeful = step.costs[start:end] < goal.tolerance
    if goal.kind in kinds_with("accent") and search.effort.lines and not goal.however_odd:
        hopeful &= likelihoods > likelihoods.max() - FAR_FETCHED
    if not len(numbers := start + hopeful.nonzero()[0]):
        return []
    cost, leaning = step.costs[numbers], np.zeros(len(numbers))
    if goal.costs or goal.leanings or candidate.bans:
        few = step.proposals.take(numbers)
        cost = cost + sum(of(few) for of in goal.costs) + sum(ban(goal.kind, few) for ban in candidate.bans)
        leaning = leaning + sum(of(few) for of in goal.leanings)
    score = step.likelihoods[numbers] - NATS_A_POINT * (cost + leaning)
    if search.effort.lines and goal.turn is None and not goal.unchecked:  # or every seed would get the likeliest
        score += candidate.rng.gumbel(scale=0.5, size=len(numbers))
    rows = zip(numbers.tolist(), cost.tolist(), leaning.tolist(), score.tolist(), strict=True)
    return sorted((row for row in rows if row[1] < goal.tolerance), key=lambda row: -row[3])


def _pick(found: list[_Found], turn: int | None, is_taught: bool) -> _Found:
    """Independent draws would often repeat the likeliest place, so seeds take the good ones in turn."""
    found.sort(key=lambda each: -each.score)
    good = [each for each in found if each.cost < CONTENT]
    if turn is None or not good:
        return found[0]
    likely = sum(each.score > good[0].score - (LIKELY_IF_TAUGHT if is_taught else LIKELY) for each in good)
    good = good[: likely if is_taught else max(likely, FEWEST_PLACES)]  # rare ones only make up the number
    good.sort(key=lambda each: (round(each.placed.piece.yaw / TURNED) % 8, each.placed.box.x + each.placed.box.y))
    return good[turn % len(good)]


def are_alike(a: Piece, b: Piece) -> bool:
    """As places for a main piece."""
    if math.dist(a.center[:2], b.center[:2]) > APART:
        return False
    if a.kind not in kinds_with("frontless"):
        return abs(math.remainder(a.yaw - b.yaw, math.tau)) < TURNED
    oblong = all(piece.size[0] > 1.1 * piece.size[1] for piece in (a, b))
    return not oblong or abs(math.remainder(a.yaw - b.yaw, math.pi)) < TURNED


def _settle(search: _Search) -> Placed | None:
    if search.best:
        search.candidate.add(search.best)
    else:
        search.candidate.refused = search.likeliest
    return search.best
