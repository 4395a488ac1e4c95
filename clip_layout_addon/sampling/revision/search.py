"""The search of a revision: what was asked changes, what depends on that follows, and as little else as can be moves.

Each try lifts some pieces off, has the network place those that must change, and puts the others back where they were.
One that cannot go back is placed anew, as near as may be. Later tries lift more.
"""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from ...domain.kinds import ACCESSORIES, HUNG, KINDS, kinds_with, mounted
from ...domain.room import Piece, placing_order
from ...domain.rule import HABIT, HARD, POINT
from ...language.request import Item
from ...rules.boxes import Boxes, Pair, box_of
from ...rules.checking import broken, costs
from ...rules.inspection import as_proposals
from ...rules.layouts import Placed
from ...rules.relations import SHIFTS, shifted
from ...rules.runs import is_module
from ..candidate import Candidate
from ..carrying import is_where, moved_with
from ..constraints import distances
from ..describing import MISSING, is_elsewhere
from ..goal import GUESSES, Plan
from ..kitchens import in_its_slot
from ..replacement.plan import poses_in_place
from ..request_goals import STEERED, RequestGoals, weight_of
from ..steering import MISPLACED, UNASKED, Term
from .changes import Changes, tie_to

TRIES, LOOSE_FROM, MOST_LINES = 12, 3, 240
DISPLACED, LOST, SHED = 3 * POINT, 7 * HABIT, 6 * POINT  # another piece that moves; one without a place; an accessory
PULL = 0.25  # for each metre from where a piece was
VIEWING = 3.0  # metres before a screen


@dataclass
class Outcome:
    cost: float = 0.0
    placed: dict[int, Placed | None] = field(default_factory=dict)  # what has become of each lifted piece
    added: dict[Item, list[Placed]] = field(default_factory=dict)
    displaced: list[int] = field(default_factory=list)


class Search:
    def __init__(self, candidate: Candidate, goals: RequestGoals, changes: Changes) -> None:
        self.candidate, self.layout, self.goals, self.changes = candidate, candidate.layout, goals, changes
        self.pieces = changes.pieces  # in the site's frame, by their places among the objects
        self._former: dict[Item, list[Placed]] = {}

    def best(self) -> Plan[Outcome | None]:
        """None if nothing can be done without losing a piece that was to stay."""
        best, changes = Outcome(math.inf), self.changes
        for attempt in range(TRIES if changes.moving else 1):
            if attempt == LOOSE_FROM and best.cost >= MISPLACED:
                changes.loosen()
            spared = kinds_with("defining") if attempt % 4 < 3 else ()
            kinds = ACCESSORIES if not attempt else KINDS.keys() - spared
            aside = [n for n in changes.liftable if self.pieces[n].kind in kinds]
            outcome = yield from self._attempt(aside, attempt)
            best = min(best, outcome, key=lambda each: each.cost)
            for item in changes.moving:
                self._former[item] = [*self._former.get(item, ()), *self.goals.pieces[item][:1]]
            if best.cost < DISPLACED - POINT + attempt * POINT or (self.candidate.spent > MOST_LINES and attempt):
                break
        return best if best.cost < HARD else None

    def _attempt(self, aside: Collection[int], attempt: int) -> Plan[Outcome]:
        changes, goals, outcome = self.changes, self.goals, Outcome()
        lifted = {*aside, *changes.followers, *(n for item in changes.moving for n in changes.olds(item))}
        staying = [n for n in self.pieces if n not in lifted and n not in changes.removed]
        self.candidate.start_from(changes.room.objects[n] for n in staying)
        self.now: dict[int, Placed | None] = dict(zip(staying, self.layout.placed, strict=True))
        goals.pieces.clear()
        for item in (item for item in changes.items if item not in changes.moving):
            goals.pieces[item] = [placed for n in changes.olds(item) if (placed := self.now.get(n))]
        self.sparing = [
            Term(min(self._worth(n) / 2, UNASKED - POINT), partial(_is_clear_of, self.pieces[n]))
            for n in aside
            if self.pieces[n].kind not in mounted("under", "ceiling")
        ]
        for item in changes.moving:
            for n in [*changes.olds(item), *[None] * (item.count - len(changes.olds(item)))]:
                placed = yield from self._change(item, n, attempt)
                if n is not None:
                    outcome.cost += 0 if placed else MISSING
                    placed = self.now[n] = placed or self._back(n)
                    outcome.cost += HARD * (not placed and item.kind not in kinds_with("in_sets"))
                elif placed:
                    outcome.added.setdefault(item, []).append(placed)
                else:
                    outcome.cost += MISSING if item.named else HABIT
                goals.pieces[item] += [placed] if placed else []
            for n, host in changes.followers.items():
                if host in changes.olds(item) and n not in self.now and self.pieces[n].kind not in ACCESSORIES:
                    outcome.cost += yield from self._follow(n, host)
        for n in (n for n in changes.followers if n not in self.now and self.pieces[n].kind not in ACCESSORIES):
            outcome.cost += yield from self._follow(n, changes.followers[n])
        for n in sorted(aside, key=lambda n: placing_order(self.pieces[n])):
            self.now[n] = self._back(n)
            if not self.now[n]:
                outcome.displaced.append(n)
        for n in (n for n in changes.followers if n not in self.now):
            outcome.cost += yield from self._follow(n, changes.followers[n])
        for n in outcome.displaced:
            self.now[n] = yield from self._nearby(n, ())
            if self.now[n]:
                outcome.cost += self._worth(n)
            else:
                outcome.cost += self._worth(n) + SHED if self.pieces[n].kind in ACCESSORIES else HARD
        outcome.cost += sum(weight_of(r) * len(goals.failing(r)) for r in goals.relations)
        outcome.cost += sum(MISPLACED * (not term.holds(_array(placed.box))[0]) for placed, term in self._shifts_made())
        outcome.cost += 0.3 * sum(min(placed.cost, HABIT) for placed in self.layout.new)
        outcome.placed = {n: self.now.get(n) for n in lifted}
        return outcome

    def _worth(self, n: int) -> float:
        """Of leaving a piece where it is, with what it carries."""
        return DISPLACED + POINT * sum(host == n for host in self.changes.load.carriers.values())

    def _shifts_made(self) -> Iterator[tuple[Placed, Term]]:
        for item in self.changes.moving:
            for n in self.changes.olds(item):
                if placed := self.now.get(n):
                    yield from ((placed, term) for term in self._shifts(item, n) if term.weight >= MISPLACED)

    def _shifts(self, item: Item, n: int) -> Iterator[Term]:
        site, old = self.layout.site, self.pieces[n]
        for relation in (r for r in self.changes.shifts if r.subject is item):
            other = relation.other
            others = other if isinstance(other, str) else [self.pieces[m] for m in self.changes.olds(other)]
            yield Term(MISPLACED, partial(shifted, site, relation.words, old, others))
            if better := SHIFTS[relation.words]:
                yield Term(POINT, partial(self.goals.towards, better, item.kind, others))

    def _change(self, item: Item, n: int | None, attempt: int) -> Plan[Placed | None]:
        """One piece of an item: an old one that is to move or be another, or a new one."""
        changes, layout, goals = self.changes, self.layout, self.goals
        spots = [self.pieces[m] for m in changes.revision.spots.get(item, ()) if m in self.pieces][
            len(goals.pieces[item]) :
        ]
        old = self.pieces[n] if n is not None else next(iter(spots), None)
        terms = [*self.sparing, *(self._shifts(item, n) if n is not None else ())]
        if not old and not goals.involving[item]:
            terms += self._out_of_the_way(item)
        if self._former.get(item) and not goals.pieces[item]:
            terms.append(Term(POINT, partial(is_elsewhere, self._former[item])))
        goal = goals.goal(item, terms, thrift=10.0 * (attempt > 2 and not item.size))
        if n is not None and item not in changes.reshaped:
            goal = replace(goal, assets=[changes.asset_of(n)])
        elif not goal.assets and (like := changes.like_its_set(item)):
            goal = replace(goal, assets=[like])
        if old and is_module(old):
            modules = (
                in_its_slot(old, asset)
                for asset in changes.casting.best(item)
                if asset.id.startswith(str(old.asset).rpartition("/")[0])
            )
            if module := next(filter(None, modules), None):
                self.candidate.add(
                    placed := layout.placing(module, self.candidate.library.by_id[str(module.asset)], None)[0]
                )
                return placed
        if old and item not in changes.reseated:
            in_place = replace(
                goal,
                efforts=(GUESSES,),
                tolerance=2 * HABIT if item in changes.reshaped or n is None else UNASKED,
                also=None,
                leanings=(),
                guesses=partial(poses_in_place, layout.site, old),
            )
            if attempt % 3 < 2 and (placed := (yield in_place)):
                return placed
            goal = replace(goal, leanings=[*goal.leanings, lambda few: PULL * distances(few.boxes, old.center[:2])])
        return (yield goal)

    def _out_of_the_way(self, item: Item) -> list[Term]:
        """For a new piece that is given no place. In a full room, the freest floor is in its middle, before the TV."""
        if item.kind not in mounted("floor") or item.kind in kinds_with("seat", "table", "low_table"):
            return []
        screens = (placed.piece for placed in self.layout.of_kind(*kinds_with("screen")))
        terms = [Term(2 * POINT, partial(_is_out_of_view, screen)) for screen in screens]
        if item.kind in ACCESSORIES and not item.is_an_odd_table:
            terms.append(Term(2 * POINT, partial(self.goals.towards, "at", item.kind, "wall")))
        return terms

    def _back(self, n: int, piece: Piece | None = None, tolerance: float = HARD) -> Placed | None:
        """Where it was, or at this other place, if that is free."""
        layout, piece = self.layout, piece or self.pieces[n]
        cost = float(costs(broken(layout.layouts, as_proposals([layout], [piece], [None]), slack=0.004))[0])
        if cost >= tolerance:
            return None
        placed, lost = layout.placing(
            piece, self.candidate.library.by_id.get(piece.asset or ""), None, cost * (piece is not self.pieces[n])
        )
        if any(rule.weight >= HARD for rule in lost):
            return None
        self.candidate.add(placed)
        return placed

    def _follow(self, n: int, host: int) -> Plan[float]:
        """It keeps its place at its host, or finds another there. Returns what that costs."""
        was, old, new = self.pieces[n], self.pieces[host], self.now.get(host)
        if not new or (is_where(new.piece, old) and new.piece.size == old.size):
            self.now[n] = self._back(n) or (yield from self._nearby(n, ()))
        else:
            x, y = old.local(was.center)
            is_beside, is_ahead = abs(x) > old.size[0] / 2, abs(y) > old.size[1] / 2 - 0.1 and abs(x) <= old.size[0] / 2
            wider, deeper = ((new.piece.size[axis] - old.size[axis]) / 2 for axis in (0, 1))
            grown = replace(
                new.piece,
                center=(
                    *new.piece.point(
                        math.copysign(1, x) * wider * is_beside, math.copysign(1, y) * deeper * (is_ahead or is_beside)
                    ),
                    old.center[2],
                ),
                size=old.size,
            )
            tie = Term(2 * UNASKED, partial(self.goals.towards, str(tie_to(was, old)), was.kind, [new.piece]))
            stays = tie.holds(_array(box_of(was)))[0] and self._back(n, tolerance=HABIT)
            self.now[n] = (
                stays or self._back(n, moved_with(was, old, grown), HABIT) or (yield from self._nearby(n, [tie]))
            )
        if self.now[n]:
            return 0.0
        if was.kind in ACCESSORIES:
            return SHED
        return LOST if was.kind in kinds_with("storage") else 3 * HABIT

    def _nearby(self, n: int, terms: Sequence[Term]) -> Plan[Placed | None]:
        was = self.pieces[n]
        sparing = [term for term in self.sparing if terms]
        near = terms or [Term(POINT, lambda boxes: distances(boxes, was.center[:2]) < 1.0)]
        goal = self.goals.steered(self.changes.asset_of(n), [*near, *sparing])
        placed = yield replace(goal, efforts=STEERED[:1], tolerance=HABIT if was.kind in ACCESSORIES else HARD)
        return placed or (None if was.kind in ACCESSORIES else (yield goal))


def _array(box: Boxes) -> Boxes:
    return Boxes(*(np.array([value]) for value in box))


def _is_out_of_view(screen: Piece, boxes: Boxes) -> np.ndarray:
    box = box_of(screen)
    return Pair(boxes, box.part(0.0, -VIEWING / 2, box.half_x, VIEWING / 2)).gap > 0


def _is_clear_of(piece: Piece, boxes: Boxes) -> np.ndarray:
    """And of the floor before it."""
    box = box_of(piece)
    ahead = 0.5 * (piece.kind in kinds_with("storage", "seat", "table") or piece.kind in HUNG)
    is_lower = boxes.top < box.bottom
    return is_lower | (Pair(boxes, box.part(0.0, -ahead / 2, box.half_x, box.half_y + ahead / 2)).gap > 0)
