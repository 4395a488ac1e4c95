"""The plan for a description: the pieces that it names come first, and each of its relations is one more cost.

Where a piece goes decides what can follow. So what has failed is taken out again with what it is placed by, and a few
others, and those are placed anew with the failures first. The best arrangement is kept.
"""

import math
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import cache, partial

import numpy as np

from ..domain.asset import Asset
from ..domain.kinds import ACCESSORIES, KINDS, OTHER, TABLES, kinds_with, mounted
from ..domain.names import NAMES_A_KIND, words
from ..domain.room_types import ROOM_TYPES
from ..domain.rule import HABIT, HARD, POINT
from ..language.nouns import head_of, names_of, naming, things_called
from ..language.request import Item, Request
from ..language.retrieval.by_name import answering
from ..language.retrieval.guidance import Encode
from ..language.vocabulary import WIDER_NOUNS
from ..rules.boxes import Boxes
from ..rules.design import needs_of
from ..rules.layouts import Placed
from ..rules.runs import is_module
from .agenda import Agenda
from .assets import AT_A_TABLE
from .batch import Setup
from .candidate import Candidate
from .casting import Casting
from .constraints import within
from .furnishing import Furnishing, missing_in
from .goal import SURVEY, Plan
from .kitchens import fitting, lacks_units
from .request_goals import RequestGoals, leans_on, weight_of
from .sampler import APART
from .steering import UNASKED, Term
from .things.requested import RequestedThings

TRIES, TRIES_FOR_DESIGN, MOST_LINES = 14, 3, 1000  # once so many lines are drawn, no further try begins
MISSING = 12 * HABIT  # the cost of a named piece without a place
INSTEAD = 6 * HABIT  # of another shape than was asked for, where the room needs the kind
OF_THE_RULES = 0.3  # what their costs count for, beside those of the words
SHAKEN = (0.0, 0.2, 0.5, 0.2, 1.0)  # the share of the other pieces that is taken out, try by try
WHOLE_ROOM = 4  # a text that names so many pieces of furniture gets no others but those that the room needs
SEATINGS = 3  # places that one of several tables is tried at
THRIFT = 10.0  # the bias towards narrower assets in every other late try
TRIED_BEFORE = POINT  # the cost of a place that has failed


class Describing:
    def __init__(self, candidate: Candidate, setup: Setup, request: Request, encode: Encode) -> None:
        self.candidate, self.layout, self.request = candidate, candidate.layout, request
        relations = list(request.relations)
        self.casting = Casting(setup, candidate.room_type, relations, encode)
        self.agenda = Agenda(request, relations, self.layout, setup.library.of_kind, self.casting.assets)
        self.goals = RequestGoals(candidate, self.casting, relations)
        self.pieces, items = self.goals.pieces, self.agenda.items
        self.small = [
            i for i in items if i.is_small and (i.kind in kinds_with("catch_all") or not self.casting.hangs(i))
        ]
        self.large = [item for item in items if item not in self.small]
        if not TABLES & {*(item.kind for item in items), *(+self.layout.counts)}:
            candidate.waived = {*candidate.waived, *(item.kind for item in items if KINDS[item.kind].tucks_under)}
        candidate.accents = {item.kind for item in items if any(token.role == "look" for token in item.tokens)}
        self._former: dict[Item, list[Placed]] = {}  # where the pieces stood in tries that failed
        self._faults = 0.0  # of the kitchen, and of other shapes in place of those asked for
        self.bars = barred_by(request)

    def arrange(self, turn: int, number: int = 0, of: int = 1) -> Plan[float]:
        """The candidates of a room share the tries out, and this is `number` of them."""
        candidate, budget = (
            self.candidate,
            min(MOST_LINES, 4.5 * MOST_LINES / (of + 2)),
        )  # side by side, each line costs less
        best, anew, failed = (math.inf, list[Placed](), dict[Item, list[Placed]](), 0.0), set(self.large), list[Item]()
        for attempt in range(TRIES):
            if best[0] >= HARD and attempt >= TRIES // 2:
                candidate.bans = ()  # they leave no place for an essential
            yield from self._attempt(anew, failed, attempt, turn + number)
            cost, blamed = self._judged()
            if cost < best[0]:
                best = cost, self.layout.new, {item: list(own) for item, own in self.pieces.items()}, self._faults
                failed = blamed
            self._restore(*best[1:])
            failed = failed or [item for item in self.large if any(p.cost >= POINT for p in self.pieces[item])]
            is_met = best[0] < UNASKED and (not failed or attempt + 1 >= TRIES_FOR_DESIGN / of)
            if is_met or not failed or (candidate.spent > budget and best[0] < HARD):
                break
            anew = self._take_out(failed, SHAKEN[attempt % len(SHAKEN)] if best[0] < HARD else attempt / 3)
        self._restore(*best[1:])
        return best[0]

    def _restore(self, new: list[Placed], pieces: dict[Item, list[Placed]], faults: float) -> None:
        self.candidate.restore(new)
        self.pieces.clear()
        self.pieces.update({item: list(own) for item, own in pieces.items()})
        self._faults = faults

    def _judged(self) -> tuple[float, list[Item]]:
        """What the arrangement costs, and the items that are to blame."""
        costs = {
            item: (item.count - len(self.pieces[item])) * (MISSING if item.named else UNASKED) for item in self.large
        }
        for relation in (relation for relation in self.goals.relations if relation.subject in costs):
            costs[relation.subject] += weight_of(relation) * len(self.goals.failing(relation))
        missing = missing_in(self.layout, self.request.waived)
        blamed = [item for item in self.large if costs[item] or item.kind in missing]
        broken = sum(min(placed.cost, HABIT) for placed in self.layout.new)
        cost = sum(costs.values()) + HARD * bool(missing) + self._faults + OF_THE_RULES * broken
        return cost, blamed or (self.large if missing else [])

    def _take_out(self, failed: list[Item], share: float) -> set[Item]:
        rng = self.candidate.rng
        chosen = [failed[n] for n in rng.permutation(len(failed))[:2]]
        anew = {*chosen, *(partner for item in chosen for partner in self.goals.partners(item) if rng.random() < 0.8)}
        anew |= {item for item in self.large if rng.random() < share}
        for item in self.large:  # in the order of placing, so that it carries on down a chain
            hosts = (
                other for other in anew if other in self.large and self.large.index(other) < self.large.index(item)
            )
            if any(other.kind in leans_on(item) or other in self.goals.partners(item) for other in hosts):
                anew.add(item)
        for item in anew.intersection(self.large):
            self._former[item] = [*self._former.get(item, ())[-3:], *self.pieces[item][:1]]
        gone = {placed for item in anew for placed in self.pieces[item]}
        if share >= 1 or any(is_module(placed.piece) for placed in gone):
            owned = {placed for own in self.pieces.values() for placed in own if not is_module(placed.piece)}
            gone |= set(self.layout.new) - owned
            self._faults = 0.0
        self.goals.keep([placed for placed in self.layout.new if placed not in gone])
        return anew

    def _attempt(self, anew: Collection[Item], failed: list[Item], attempt: int, turn: int) -> Plan[None]:
        if lacks_units(self.candidate, self.request.waived) and not any(is_module(p.piece) for p in self.layout.new):
            self._faults += yield from fitting(self.candidate, turn=turn + attempt if attempt else None)
            self.goals.follow()
        self._count_in(self.large)
        for item in self._in_order(failed, attempt):
            while len(self.pieces[item]) < item.count and (item in anew or item in failed):
                thrift = THRIFT * (attempt > 1 and attempt % 2 and not item.size)
                if not (yield from self._one_more(item, thrift, turn if not attempt and not self.layout.new else None)):
                    break

    def _count_in(self, items: list[Item]) -> None:
        """The pieces that stand already, or have come with the kitchen."""
        taken = {placed for own in self.pieces.values() for placed in own}
        for item in items:
            free = (placed for placed in self.layout.placed if placed not in taken and self._counts_as(placed, item))
            self.pieces[item] += list(free)[: item.count - len(self.pieces[item])]
            taken.update(self.pieces[item])

    def _counts_as(self, placed: Placed, item: Item) -> bool:
        """A base unit is no island, and a bed no cot. Nothing says that the user's own is not what is meant."""
        if placed.piece.kind != item.kind:
            return False
        if not placed.asset:
            is_called = item.names_its_kind or head_of(item.noun) in words(str(placed.piece.extra.get("label", "")))
            return is_called and (not is_module(placed.piece) or any(map(is_module, self.casting.assets(item))))
        if is_module(placed.piece) and not any(map(is_module, self.casting.assets(item))):
            return False
        return bool(answering(item.words, [placed.asset, *self.casting.offer(item).assets])[0])

    def _in_order(self, failed: list[Item], attempt: int) -> list[Item]:
        """By rank; but what has failed or has its place in the room comes as soon as the pieces that it needs stand."""
        turns: dict[Item, float] = {}
        for n, item in enumerate(self.large):
            is_sited = any(r.other in ("window", "door", "corner", "middle") for r in self.goals.involving[item])
            partners = [other for other in self.goals.partners(item) if not (item in failed and attempt % 2 == 0)]
            needed = [turns[other] for other in turns if other.kind in leans_on(item) or other in partners]
            is_urgent = item in failed or (is_sited and item.kind not in ACCESSORIES - {OTHER})
            turns[item] = max(needed, default=-2.0 if item in failed else -1.0) + 0.01 if is_urgent else n
            if not is_urgent and any(other in turns for other in partners) and item.kind not in ACCESSORIES:
                turns[item] = max(needed) + 0.02
        return sorted(self.large, key=turns.__getitem__)

    def _one_more(self, item: Item, thrift: float, turn: int | None) -> Plan[bool]:
        candidate, before, goals = self.candidate, len(self.layout.new), self.goals
        if not candidate.has_room_for_more:
            return False
        tried = [Term(TRIED_BEFORE, partial(is_elsewhere, self._former[item]))] if self._former.get(item) else []
        is_needed = item.named or item.kind in missing_in(self.layout, self.request.waived)
        for _ in range(SEATINGS):
            goal = goals.goal(item, tried if not self.pieces[item] else (), thrift, is_needed)
            goal = goal if is_needed or goals.involving[item] else replace(goal, tolerance=HABIT)
            if turn is not None and not goal.also:  # each seed has its own place for the first piece
                goal = replace(goal, efforts=(SURVEY[0], *goal.efforts[1:]), turn=turn)
            placed = (yield goal) or (is_needed and (yield goals.anywhere(goal)))
            if not placed and self._another_will_do(item) and (placed := (yield replace(goal, bias=0.0))):
                self._faults += INSTEAD
            if not placed:
                return False
            self.pieces[item].append(placed)
            if (yield from self._seated(placed, item)):
                return True
            goals.keep(self.layout.new[:before])
        return False

    def _another_will_do(self, item: Item) -> bool:
        """With no alcove for a built-in wardrobe, the room still needs a wardrobe."""
        is_needed = any(item.kind in kinds_with(*need.of) for need in needs_of(self.candidate.room_type))
        return is_needed and not self.layout.counts[item.kind] and item.named and item.noun not in NAMES_A_KIND

    def _seated(self, table: Placed, item: Item) -> Plan[bool]:
        """Each of several tables gets its seats at once, or the next would take their place."""
        seats, each = self.agenda.seating.get(item, (item, 0))
        for _ in range(min(each, seats.count - len(self.pieces[seats]))):
            goal = self.goals.goal(seats)
            if not (seat := (yield replace(goal, tolerance=HABIT, costs=[*goal.costs, within(AT_A_TABLE, table.box)]))):
                return False
            self.pieces[seats].append(seat)
        return True

    def fill(self) -> Plan[None]:
        """The small things that are named, and then what the network adds."""
        self._count_in(self.small)
        yield from RequestedThings(self.goals).all_of(self.small)
        request, closed = self.request, self.request.closed()
        if request.is_foreign or sum(item.named and item.kind not in ACCESSORIES for item in self.large) >= WHOLE_ROOM:
            needs = () if request.is_foreign else needs_of(self.candidate.room_type)
            closed |= KINDS.keys() - ACCESSORIES - {kind for need in needs for kind in kinds_with(*need.of)}
        # "A fern" is the only plant, though it is a small one.
        closed |= {k for k, row in KINDS.items() if row.on_furniture and any(_is_a(item, k) for item in request.items)}
        for item in (item for item in request.items if item.is_counted and item.nouns):  # "a table" is the only table
            closed |= set(NAMES_A_KIND.get(head_of(item.noun), ())) - ACCESSORIES if self._is_loose(item) else set()
        if not ROOM_TYPES[self.candidate.room_type].combines:  # one lamp lights one room
            closed |= {
                item.kind for item in request.items if item.kind in mounted("ceiling") and "least" not in item.cues
            }
        yield from Furnishing(self.candidate, closed, request.waived).fill()

    def _is_loose(self, item: Item) -> bool:
        return len(NAMES_A_KIND.get(item.noun, ())) > 1 and item.kind not in ACCESSORIES

    def staged(self) -> dict[Item, list[int]]:
        """The places of each item's pieces among the finished room's objects."""
        numbers = {placed: n for n, placed in enumerate(self.layout.placed)}
        return {item: [numbers[p] for p in self.pieces[item] if p in numbers] for item in self.request.items}


def is_elsewhere(former: list[Placed], boxes: Boxes) -> np.ndarray:
    return np.all([np.hypot(boxes.x - each.box.x, boxes.y - each.box.y) > APART for each in former], axis=0)


def _is_a(item: Item, noun: str) -> bool:
    """Whether it is counted, and one of the things that this wider noun is true of."""
    things = things_called(item.noun)
    return item.is_counted and bool(things) and {*things} <= {*things_called(noun)}


def barred_by(request: Request) -> Callable[[Asset], bool]:
    """What the groups of small things may not have: whatever was counted or ruled out."""
    closed, counted = request.closed(), (item for item in request.items if item.is_counted)
    nouns = {head_of(item.noun) for item in (*counted, *request.unwanted)}
    nouns |= {noun for noun in WIDER_NOUNS if any(_is_a(item, noun) for item in request.items)}

    @cache
    def is_barred(asset: Asset) -> bool:
        label = words(names_of(asset)[0])
        return asset.kind in closed or any(naming(noun, asset) or noun in label for noun in nouns)

    return is_barred
