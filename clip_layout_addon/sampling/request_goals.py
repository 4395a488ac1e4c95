"""Placing the pieces of a request one by one, each under the relations that can be judged by then."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from ..domain.asset import Asset
from ..domain.kinds import KINDS, OTHER, TABLES, kinds_with, mounted
from ..domain.room import Piece
from ..domain.rule import HARD, LEANING, POINT, Rule
from ..language.request import Item, Relation
from ..rules.boxes import Boxes, Pair, stacked
from ..rules.layouts import Placed, Proposals
from ..rules.mounting import mount_of
from ..rules.predicates import inside
from ..rules.relations import PLACES, WALLS, in_relation, with_any
from .assets import RULED_OUT, rest_of_the_set
from .candidate import Candidate
from .casting import Casting
from .constraints import at_its_wall, keeping
from .goal import EVERYWHERE, USUAL, WIDER, WIDEST, Effort, Goal
from .steering import BETTER, MISPLACED, UNASKED, Term, slid

STEERED = Effort(8, 1, (2.2, 1.0, 0.6)), Effort(10, 3, (3.0, 1.3, 0.9))
SIZE_LEAN, MANY_RIDERS = 12.0, 3
SIDES = {"left of": (-1, 0), "right of": (1, 0), "in front of": (0, -1), "behind": (0, 1)}
_SEATS = kinds_with("light_seat")
# For an odd piece, whose kind says nothing of how it stands.
_LIKE_A_CUPBOARD = (
    Rule("", "backs_onto", ("wall",), 0.2, 2 * LEANING, share=0.7), Rule("", "clear", _SEATS, 0.5, POINT, share=0.8),
)  # fmt: skip


def weight_of(relation: Relation) -> float:
    """Which wall it is matters less than that it is one."""
    is_minor = relation.other in WALLS or relation.words == "at another wall than"
    return UNASKED if not relation.tokens else MISPLACED / 3 if is_minor else MISPLACED


class RequestGoals:
    def __init__(self, candidate: Candidate, casting: Casting, relations: Sequence[Relation]) -> None:
        self.candidate, self.layout, self.casting = candidate, candidate.layout, casting
        self.pieces = defaultdict[Item, list[Placed]](list)
        self.relations = [r for r in relations if not r.negated and r.other not in ("other wall", "opposite wall")]
        self.involving = defaultdict[Item | str, list[Relation]](list)
        for relation in self.relations:
            for item in {relation.subject, relation.other}:
                self.involving[item].append(relation)
        candidate.bans = [partial(self._ban, relation) for relation in relations if relation.negated]
        in_the_open = (r for r in relations if (r.other, r.negated) in (("wall", True), ("middle", False)))
        candidate.waived = {*candidate.waived, *(relation.subject.kind for relation in in_the_open)}

    def partners(self, item: Item) -> list[Item]:
        others = (other for r in self.involving[item] for other in (r.subject, r.other))
        return [other for other in others if isinstance(other, Item) and other is not item]

    def others(self, relation: Relation) -> str | list[Placed]:
        other, whose = relation.other, relation.whose
        return (
            other
            if isinstance(other, str)
            else self.pieces[other][slice(None) if whose is None else slice(whose, whose + 1)]
        )

    def subjects(self, relation: Relation) -> list[Placed]:
        which = relation.which
        return self.pieces[relation.subject][slice(None) if which is None else slice(which, which + 1)]

    def failing(self, relation: Relation) -> list[Placed]:
        """Of the subject's pieces, once the other stands."""
        subjects, others = self.subjects(relation), self.others(relation)
        if not subjects or not others:
            return []
        holds = self.towards(relation.words, relation.subject.kind, others, stacked([each.box for each in subjects]))
        return [placed for placed, true in zip(subjects, holds, strict=True) if not true]

    def towards(self, words: str, kind: str, others: str | Sequence[Placed | Piece], boxes: Boxes) -> np.ndarray:
        pieces = others if isinstance(others, str) else [p.piece if isinstance(p, Placed) else p for p in others]
        return with_any(self.layout.site, words, boxes, kind, pieces)

    def terms(self, item: Item) -> list[Term]:
        """For its next piece. Every piece of a subject is held to a relation; of the other, one is enough."""
        nth, terms = len(self.pieces[item]), list[Term]()
        for relation in self.involving[item]:
            wanted = self._wanted(relation)
            if relation.subject is item and relation.which in (None, nth) and (others := self.others(relation)):
                terms += [Term(weight, partial(self.towards, words, item.kind, others)) for words, weight in wanted]
                if relation.words == "around" and nth and not isinstance(others, str):
                    terms.append(Term(POINT, partial(_evens_out, others[0], self.pieces[item])))
            elif relation.other is item and relation.whose in (None, nth) and relation.subject is not item:
                subjects = self.subjects(relation) if not nth or relation.whose else self.failing(relation)
                for subject in subjects:
                    terms += [Term(weight, partial(_from, words, subject, item.kind)) for words, weight in wanted]
                if not self.subjects(relation) and relation.words in SIDES and not item.is_small:
                    terms.append(Term(UNASKED, partial(self._leaves_space, relation)))
        for table in list(self.involving) if KINDS[item.kind].tucks_under else ():
            if isinstance(table, Item) and self._load_of(table) >= MANY_RIDERS and table.kind in kinds_with("focal"):
                terms += [Term(2 * POINT, partial(_is_drawn_out, placed)) for placed in self.pieces[table]]
        return terms

    def _load_of(self, item: Item) -> int:
        return sum(r.subject.count for r in self.involving[item] if r.other is item and r.words == "on")

    def _wanted(self, relation: Relation) -> list[tuple[str, float]]:
        other = relation.other
        better = () if other in PLACES and other not in ("wall", "middle", "corner") else BETTER.get(relation.words, ())
        wanted = [(relation.words, weight_of(relation)), *better]
        is_a_table = isinstance(other, Item) and (other.kind in (*TABLES, OTHER, *kinds_with("unit")))
        if relation.subject.kind in _SEATS and is_a_table and relation.words not in ("on", "facing", "under"):
            wanted.append(("turned to", POINT))
        return wanted

    def _leaves_space(self, relation: Relation, boxes: Boxes) -> np.ndarray:
        """For a subject that is still to come."""
        (x, y), offered = SIDES[relation.words], relation.subject.kind in self.candidate.library.of_kind
        sizes = [asset.size for asset in self.casting.best(relation.subject)] if offered else [(0.0, 0.0, 0.0)]
        space = min(size[bool(y)] for size in sizes) + (0.05 if x else 0.3)
        far = boxes.point(x * (boxes.half_x + space), y * (boxes.half_y + space) + (not y) * (boxes.half_y - 0.2))
        return inside(self.layout.layouts, np.full(len(boxes.x), self.layout.number), *far)

    def goal(self, item: Item, more: Sequence[Term] = (), thrift: float = 0.0, asked: bool = True) -> Goal:
        """For its next piece. `thrift` leans to the narrower assets."""
        layout, offer, terms = self.layout, self.casting.offer(item), [*self.terms(item), *more]
        own = [r for r in self.involving[item] if r.subject is item]
        size = item.size or int(item.kind in mounted("under") and bool(self.involving[item])) / 2
        is_free = item.kind in self.candidate.waived or any(r.words in ("behind", "in front of") for r in own)
        walled = [] if is_free else at_its_wall(layout, item.kind)
        is_odd = item.kind == OTHER and not is_free and not item.is_an_odd_table
        keeps_a_wall = (
            bool(walled)
            or self.casting.hangs(item)
            or (item.kind in kinds_with("unit", "fitted", "sanitary") and not is_free)
        )
        is_steered = any(term.weight >= POINT for term in terms) and item.kind not in mounted("opening")
        return Goal(
            item.kind,
            STEERED if is_steered else (USUAL, WIDER, WIDEST) if asked else (USUAL, WIDER),
            HARD,
            self._matching(item),
            (SIZE_LEAN * size - thrift) * np.log(offer.sizes[:, 0]) + RULED_OUT * ~self.casting.suited(item),
            however_odd=True,
            costs=[*(term.cost for term in terms if term.weight >= UNASKED), *walled],
            leanings=[
                *(term.cost for term in terms if term.weight < UNASKED),
                *keeping(layout, _LIKE_A_CUPBOARD if is_odd else ()),
            ],
            also=partial(slid, layout, terms, keeps_a_wall, self.candidate.rng) if is_steered else None,
        )

    def steered(self, asset: Asset, terms: Sequence[Term]) -> Goal:
        """For a piece that is no item's."""
        layout, walled = self.layout, at_its_wall(self.layout, asset.kind)
        also = partial(slid, layout, terms, bool(walled) or mount_of(asset) == "wall", self.candidate.rng)
        costs = [*(term.cost for term in terms if term.weight >= UNASKED), *walled]
        leanings = [term.cost for term in terms if term.weight < UNASKED]
        return Goal(asset.kind, STEERED, HARD, [asset], however_odd=True, costs=costs, leanings=leanings, also=also)

    def anywhere(self, goal: Goal) -> Goal:
        """The last resort for a piece that has found no place."""
        return replace(
            goal, efforts=(EVERYWHERE,), also=goal.also or partial(slid, self.layout, (), False, self.candidate.rng)
        )

    def _matching(self, item: Item) -> list[Asset]:
        if not self.pieces[item] or item.kind in kinds_with("varied"):
            alike = rest_of_the_set(self.candidate, item.kind)
            return alike if not item.named or (alike and alike[0] in self.casting.best(item)) else []
        first = self.pieces[item][0].asset
        return [first] if first and first.kind in self.candidate.library.of_kind else []

    def _ban(self, relation: Relation, kind: str, few: Proposals) -> np.ndarray:
        banned, other = np.zeros(len(few.rooms), bool), relation.other
        if kind in relation.subject.kinds:
            others = other if isinstance(other, str) else self.pieces[other] or self.layout.of_kind(other.kind)
            banned |= self.towards(relation.words, kind, others, few.boxes)
        if isinstance(other, Item) and other.kind == kind:
            for subject in self.layout.of_kind(*relation.subject.kinds):
                banned |= _from(relation.words, subject, kind, few.boxes)
        return HARD * banned

    def keep(self, kept: Sequence[Placed]) -> None:
        """Only these of the new pieces, in their order, and none whose carrier goes."""
        layout, heirs = self.layout, dict[Placed | None, Placed]()
        same = next(
            (n for n, (a, b) in enumerate(zip(layout.new, kept, strict=False)) if a is not b),
            min(len(kept), len(layout.new)),
        )
        layout.keep_first(layout.given + same)
        for placed in kept[same:]:
            carrier = heirs.get(placed.carrier, placed.carrier)
            if not carrier or carrier in layout.slots:
                heirs[placed] = layout.placing(placed.piece, placed.asset, carrier, placed.cost)[0]
                layout.add(heirs[placed])
        self.candidate.keep_new(len(layout.new))
        self.follow()

    def follow(self) -> None:
        """Find each item's pieces again, once they have been taken out and put back."""
        heirs = {id(placed.piece): placed for placed in self.layout.placed}
        for own in self.pieces.values():
            own[:] = [heirs[id(placed.piece)] for placed in own if id(placed.piece) in heirs]


def _from(words: str, subject: Placed, kind: str, boxes: Boxes) -> np.ndarray:
    """Whether the subject is in that relation to each box."""
    return in_relation(words, subject.box, subject.piece.kind, boxes, kind)


def _is_drawn_out(table: Placed, boxes: Boxes) -> np.ndarray:
    """The box of a chair that is tucked in takes the front of the desk."""
    return Pair(boxes, table.box).gap > -0.03


def _evens_out(middle: Placed, earlier: list[Placed], boxes: Boxes) -> np.ndarray:
    """Whether each box is on the emptier side."""
    x, y = (sum(getattr(each.box, axis) - getattr(middle.box, axis) for each in earlier) for axis in "xy")
    is_apart = Pair(boxes, earlier[-1].box).gap > 0.03
    return is_apart & (((boxes.x - middle.box.x) * x + (boxes.y - middle.box.y) * y < 0) | (np.hypot(x, y) < 0.2))


def leans_on(piece: Piece | Item) -> set[str]:
    """The kinds that its own rules place it by, as a chair is by its table."""
    rules = (
        rule
        for rule in KINDS.get(piece.kind, KINDS[OTHER]).rules
        if not rule.never and rule.test not in ("clear", "reachable")
    )
    names = {name for rule in rules if "wall" not in rule.of for name in rule.of}
    return set(kinds_with(*names - {"window", "door"})) - {piece.kind}
