"""The plan for a description: the pieces that it names come first, and each of its relations is one more cost."""

import math
from functools import partial

import numpy as np

from ..domain.asset import Asset
from ..domain.kinds import KINDS, TABLES, kinds_with
from ..domain.rule import HABIT, HARD
from ..language.guidance import Encode
from ..language.looks import read_look
from ..language.request import Item, Relation, Request
from ..language.wording import Wish
from ..rules.boxes import Boxes
from ..rules.layouts import Placed, Proposals
from ..rules.predicates import inside
from ..rules.relations import in_relation, with_any
from .agenda import Step, steps_of
from .assets import RULED_OUT, on_offer, rest_of_the_set
from .batch import Setup
from .candidate import Candidate
from .constraints import at_its_wall
from .furnishing import Furnishing, missing_in
from .goal import EVERYWHERE, SURVEY, USUAL, WIDER, WIDEST, Cost, Goal, Plan
from .matching import CLOSE_MATCH, look_match

TRIES, THRIFTY_FROM, MOST_LINES = 12, 3, 2500  # once so many lines are drawn, no try begins and none looks everywhere
MISSING, MISPLACED, UNASKED = 8 * HABIT, 4 * HABIT, HABIT / 2  # a named piece; a relation; what only follows from those
SIZE_LEAN, THRIFT = 12.0, 10.0
SIDES, SPACE = {"left of": (-1, 0), "right of": (1, 0), "in front of": (0, -1), "behind": (0, 1)}, 0.45


class Describing:
    def __init__(self, candidate: Candidate, setup: Setup, request: Request, encode: Encode) -> None:
        self.candidate, self.layout = candidate, candidate.layout
        self.setup, self.request, self.encode = setup, request, encode
        self.budget = MOST_LINES
        self.steps = steps_of(request, self.layout, setup.library.of_kind)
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
        given, cost = list(self.layout.placed), 0.0
        self.pieces = {}
        for step in self.steps:
            there = [placed for placed in given if placed.piece.kind == step.item.kind]
            self.pieces[step.item] = there[: step.item.count]
            given = [placed for placed in given if placed not in self.pieces[step.item]]
        for step in self.steps:
            while (lacking := step.item.count - len(self.pieces[step.item])) and cost < to_beat:
                goal = self._goal(step, attempt, turn, to_beat - cost)
                if not self.candidate.has_room_for_more or not (placed := (yield goal)):
                    cost += lacking * (MISSING if step.item.named else UNASKED)
                    break
                self.pieces[step.item].append(placed)
                cost += placed.cost
        return cost

    def _goal(self, step: Step, attempt: int, turn: int, to_beat: float) -> Goal:
        item, layout, offer = step.item, self.layout, on_offer(self.setup.model, self.setup.library, step.item.kind)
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
        """The assets of the right width, and among those the ones with the right look."""
        widths = on_offer(self.setup.model, self.setup.library, item.kind).sizes[:, 0]
        off = np.maximum(item.widths[0] - widths, widths - item.widths[1]).clip(0)
        suits = off == off.min()
        nouns, bindings = {noun.end for noun in item.nouns}, read_look(self.request.text, True).bindings
        own = [binding for binding in bindings if binding.noun and binding.noun.end in nouns]
        if not item.look and not own and item.kind not in kinds_with("unalike"):
            return suits
        wish = Wish(f"a {item.look} {item.noun}" if item.look else item.noun, item.noun, item.kinds, 0)
        match = look_match(wish, own, item.kind, self.setup.model, self.setup.library, self.encode).numpy()
        return suits & (match >= match[suits].max() - CLOSE_MATCH)


def _for_any(relation: str, subjects: list[Placed], boxes: Boxes, kind: str) -> np.ndarray:
    """Whether any of the subjects is in that relation to each box."""
    found = np.zeros(len(boxes.x), bool)
    for subject in subjects:
        found |= in_relation(relation, subject.box, subject.piece.kind, boxes, kind)
    return found
