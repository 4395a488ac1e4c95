"""The plan for a description: the pieces that it names come first, and each of its relations is one more cost."""

import math
from dataclasses import replace
from functools import partial
from itertools import compress

import numpy as np

from ..domain.asset import Asset
from ..domain.kinds import KINDS, TABLES, kinds_with
from ..domain.names import NAMES_A_KIND
from ..domain.rule import HABIT, HARD, POINT
from ..language.calling import answering
from ..language.guidance import Encode
from ..language.looks import read_look
from ..language.request import Item, Relation, Request
from ..language.traits import breadth
from ..language.wording import Wish
from ..rules.boxes import Boxes
from ..rules.design import needs_of
from ..rules.layouts import Placed, Proposals
from ..rules.predicates import inside
from ..rules.relations import in_relation, with_any
from ..rules.runs import is_module
from .agenda import Step, steps_of
from .assets import AT_A_TABLE, RULED_OUT, Offer, on_offer, rest_of_the_set
from .batch import Setup
from .candidate import Candidate
from .constraints import at_its_wall, within
from .furnishing import Furnishing, missing_in
from .goal import EVERYWHERE, SURVEY, USUAL, WIDER, WIDEST, Cost, Goal, Plan
from .kitchens import fitting, lacks_units
from .matching import CLOSE_MATCH, look_match, meant

TRIES, THRIFTY_FROM, MOST_LINES = 12, 3, 2500  # once so many lines are drawn, no try begins and none looks everywhere
MISSING, MISPLACED, UNASKED = 8 * HABIT, 4 * HABIT, HABIT / 2  # a named piece; a relation; what only follows from those
INSTEAD = 6 * HABIT  # another shape, in place of one that the room needs and has no place for
SEATINGS = 3  # places that one of several tables is tried at
SIZE_LEAN, THRIFT = 12.0, 10.0
SIDES, SPACE = {"left of": (-1, 0), "right of": (1, 0), "in front of": (0, -1), "behind": (0, 1)}, 0.45


class Describing:
    def __init__(self, candidate: Candidate, setup: Setup, request: Request, encode: Encode) -> None:
        self.candidate, self.layout = candidate, candidate.layout
        self.setup, self.request, self.encode = setup, request, encode
        self.budget = MOST_LINES
        self.steps = steps_of(request, self.layout, setup.library.of_kind, self._assets_meant)
        self.pieces: dict[Item, list[Placed]] = {}
        in_the_open = {
            r.subject.kind for r in request.relations if (r.other, r.negated) in (("wall", True), ("middle", False))
        }
        has_a_table = TABLES & {*(step.item.kind for step in self.steps), *(+self.layout.counts)}
        tableless = {kind for kind in request.counts() if KINDS[kind].tucks_under and not has_a_table}
        candidate.waived = {*candidate.waived, *in_the_open, *tableless}
        candidate.accents = {item.kind for item in request.items if item.look}
        candidate.bans = [partial(self._ban, relation) for relation in request.relations if relation.negated]
        self._suitable = {step.item: self._suited(step.item) for step in self.steps}

    def arrange(self, turn: int, number: int = 0, of: int = 1) -> Plan[float]:
        """Where a piece goes decides what can follow, so it starts afresh until all is met.

        The candidates of a room share the tries out, and this is `number` of them.
        """
        self.budget = 3 * MOST_LINES // (of + 2)  # side by side, each line costs less
        candidate, best = self.candidate, (math.inf, list[Placed](), self.pieces)
        for attempt in range(number % TRIES, TRIES, of):
            if HARD <= best[0] < math.inf and attempt >= 2 * THRIFTY_FROM:
                candidate.bans = ()  # they leave no place for an essential
            cost = yield from self._attempt(attempt, turn, best[0])
            if missing_in(self.layout, self.request.excluded):
                cost += HARD
            best = min(best, (cost, self.layout.new, self.pieces), key=lambda entry: entry[0])
            enough = HARD if candidate.spent > self.budget else MISPLACED if attempt >= THRIFTY_FROM else UNASKED
            if best[0] < enough:
                break
            candidate.keep_new(0)
        cost, placed, self.pieces = best
        candidate.restore(placed)
        return cost

    def fill(self) -> Plan[None]:
        return Furnishing(self.candidate, self.request.closed(), self.request.excluded).fill()

    def staged(self) -> dict[Item, list[int]]:
        """The places of each item's pieces among the finished room's objects."""
        numbers = {placed: n for n, placed in enumerate(self.layout.placed)}
        return {item: [numbers[p] for p in pieces if p in numbers] for item, pieces in self.pieces.items()}

    def _attempt(self, attempt: int, turn: int, to_beat: float) -> Plan[float]:
        cost = (yield from fitting(self.candidate)) if lacks_units(self.candidate, self.request.excluded) else 0.0
        given, self.pieces = list(self.layout.placed), {}
        for step in self.steps:
            there = [placed for placed in given if self._counts_as(placed, step.item)]
            self.pieces[step.item] = there[: step.item.count]
            given = [placed for placed in given if placed not in self.pieces[step.item]]
        for step in self.steps:
            while (lacking := step.item.count - len(self.pieces[step.item])) and cost < to_beat:
                if (more := (yield from self._one_more(step, attempt, turn, to_beat - cost))) is None:
                    cost += lacking * (MISSING if step.item.named else UNASKED)
                    break
                cost += more
        return cost

    def _counts_as(self, placed: Placed, item: Item) -> bool:
        """A base unit is no island, and a bed no cot. Nothing says that the user's own is not what is meant."""
        if placed.piece.kind != item.kind:
            return False
        if not placed.asset:
            return not is_module(placed.piece) or any(map(is_module, self._assets_meant(item)))
        return bool(answering(self.request.words_on(item), [placed.asset, *self._offer(item).assets])[0])

    def _one_more(self, step: Step, attempt: int, turn: int, to_beat: float) -> Plan[float | None]:
        """What it costs, if it finds a place. Modules come only with their run."""
        item, candidate, before = step.item, self.candidate, len(self.layout.new)
        if not candidate.has_room_for_more or all(map(is_module, self._assets_meant(item))):
            return None
        for _ in range(SEATINGS):
            goal, cost = self._goal(step, attempt, turn, to_beat), 0.0
            if not (placed := (yield goal)) and self._another_will_do(item):
                placed, cost = (yield replace(goal, bias=0.0)), INSTEAD
            if not placed:
                return None
            if (seats := (yield from self._seats_at(placed, step, attempt, turn))) is not None:
                self.pieces[item].append(placed)
                return cost + placed.cost + sum(seat.cost for seat in seats)
            candidate.keep_new(before)
        return None

    def _another_will_do(self, item: Item) -> bool:
        """With no alcove for a built-in wardrobe, the room still needs a wardrobe."""
        is_needed = any(item.kind in kinds_with(*need.of) for need in needs_of(self.candidate.room_type))
        return is_needed and not self.layout.counts[item.kind] and item.named and item.noun not in NAMES_A_KIND

    def _seats_at(self, table: Placed, step: Step, attempt: int, turn: int) -> Plan[list[Placed] | None]:
        if not step.seats:
            return []
        own, seats = next(other for other in self.steps if other.item is step.seats), self.pieces[step.seats]
        before = len(seats)
        for _ in range(min(step.each, step.seats.count - before)):
            goal = self._goal(replace(own, leads=False), attempt, turn, POINT if attempt < THRIFTY_FROM else HABIT)
            goal = replace(goal, assets=[seat.asset for seat in seats[:1] if seat.asset] or goal.assets)
            if not (seat := (yield replace(goal, costs=[*goal.costs, within(AT_A_TABLE, table.box)]))):
                del seats[before:]
                return None
            seats.append(seat)
        return seats[before:]

    def _offer(self, item: Item) -> Offer:
        return on_offer(self.setup.model, self.setup.library, item.kind)

    def _meant(self, item: Item) -> np.ndarray:
        """A counter that is not called an island is one of the kitchen's."""
        offer, words = self._offer(item), self.request.words_on(item)
        modules = np.array([is_module(asset) for asset in offer.assets]) & (item.kind in kinds_with("unit", "fitted"))
        return meant(words, offer, modules if modules.any() else ~offer.strangers_in(self.candidate.room_type))

    def _assets_meant(self, item: Item) -> list[Asset]:
        return list(compress(self._offer(item).assets, self._meant(item)))

    def _goal(self, step: Step, attempt: int, turn: int, to_beat: float) -> Goal:
        item, layout, offer = step.item, self.layout, self._offer(step.item)
        due = [relation for relation in step.relations if self._can_be_judged(item, relation)]
        is_essential = item.kind in missing_in(layout)
        is_needed = item.named or bool(due) or is_essential
        looks_everywhere = is_essential or (is_needed and self.candidate.spent < self.budget)
        # The network's favourite place has failed by now, so later tries start from others.
        first = WIDEST if step.leads and attempt > 1 and attempt % 3 else SURVEY[0] if step.leads else USUAL
        size = item.size or int(KINDS[item.kind].mount == "under" and bool(step.relations))
        thrift = THRIFT if attempt >= THRIFTY_FROM and attempt % 2 and not size else 0
        in_the_open = item.kind in self.candidate.waived or any(r.words in ("behind", "in front of") for r in due)
        return Goal(
            item.kind,
            (first, WIDER, EVERYWHERE) if looks_everywhere else (first, WIDER),
            tolerance=min(to_beat, HARD if is_needed else HABIT),
            assets=self._matching(item),
            bias=(SIZE_LEAN * size - thrift) * np.log(offer.sizes[:, 0]) + RULED_OUT * ~self._suitable[item],
            however_odd=True,
            costs=[
                *(self._cost_of(item, relation) for relation in due),
                *([] if in_the_open else at_its_wall(layout, item.kind)),
            ],
            turn=turn + attempt if step.leads else None,
        )

    def _matching(self, item: Item) -> list[Asset]:
        if not self.pieces[item] or item.kind in kinds_with("varied"):
            return [] if item.named else rest_of_the_set(self.candidate, item.kind)
        first = self.pieces[item][0]
        return [first.asset] if first.asset and first in self.layout.new else []

    def _can_be_judged(self, item: Item, relation: Relation) -> bool:
        """Every piece of a subject is held to the relation; of the other, one is enough."""
        if relation.subject is item:
            return isinstance(relation.other, str) or bool(self.pieces.get(relation.other))
        return not self.pieces[item] and bool(self.pieces.get(relation.subject) or relation.words in SIDES)

    def _cost_of(self, item: Item, relation: Relation) -> Cost:
        weight = MISPLACED if relation in self.request.relations else UNASKED
        return lambda few: weight * ~self._meets(item, relation, few)

    def _meets(self, item: Item, relation: Relation, few: Proposals) -> np.ndarray:
        if relation.subject is item:
            other = relation.other
            others = other if isinstance(other, str) else [placed.piece for placed in self.pieces[other]]
            return with_any(self.layout.site, relation.words, few.boxes, item.kind, others)
        if subjects := self.pieces.get(relation.subject):
            return _for_any(relation.words, subjects, few.boxes, item.kind)
        (x, y), boxes = SIDES[relation.words], few.boxes  # the subject is still to come, and needs floor on that side
        return inside(
            self.layout.layouts, few.rooms, *boxes.point(x * (boxes.half_x + SPACE), y * (boxes.half_y + SPACE))
        )

    def _ban(self, relation: Relation, kind: str, few: Proposals) -> np.ndarray:
        banned, other = np.zeros(len(few.rooms), bool), relation.other
        if relation.subject.kind == kind:
            others = other if isinstance(other, str) else [placed.piece for placed in self.layout.of_kind(other.kind)]
            banned |= with_any(self.layout.site, relation.words, few.boxes, kind, others)
        if relation.other_kind == kind:
            banned |= _for_any(relation.words, self.layout.of_kind(relation.subject.kind), few.boxes, kind)
        return HARD * banned

    def _suited(self, item: Item) -> np.ndarray:
        """The assets of the right shape and width, and among those the ones with the right look."""
        widths = np.array([breadth(item.kind, size) for size in self._offer(item).sizes])
        off = np.where(self._meant(item), np.maximum(item.widths[0] - widths, widths - item.widths[1]).clip(0), np.inf)
        suits = off == off.min()
        nouns, bindings = {noun.end for noun in item.nouns}, read_look(self.request.text, True).bindings
        own = [binding for binding in bindings if binding.noun and binding.noun.end in nouns]
        if not item.look and not own and item.kind not in kinds_with("unalike"):
            return suits
        wish = Wish(f"a {item.look} {item.noun}" if item.look else item.noun, item.noun, item.kinds, 0)
        model, library = self.setup.model, self.setup.library
        match = look_match(wish, own, item.kind, self.candidate.room_type, model, library, self.encode).numpy()
        return suits & (match >= match[suits].max() - CLOSE_MATCH)


def _for_any(relation: str, subjects: list[Placed], boxes: Boxes, kind: str) -> np.ndarray:
    """Whether any of the subjects is in that relation to each box."""
    found = np.zeros(len(boxes.x), bool)
    for subject in subjects:
        found |= in_relation(relation, subject.box, subject.piece.kind, boxes, kind)
    return found
