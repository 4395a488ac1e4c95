"""Places the pieces that a description names. The network proposes, and the description is one more veto."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

import torch

from ..domain.asset import Asset
from ..domain.kinds import TABLES
from ..domain.room import Piece
from ..language.guidance import Encode
from ..language.request import Item, Relation, Request
from ..language.wording import Wish
from ..rules.habits import AGAINST_A_WALL, backs_onto_wall, belongs
from ..rules.mounting import covers_a_window
from ..rules.relations import holds_in
from ..rules.site import Site
from .offer import on_offer, style_codes
from .placing import (
    AGAINST_A_GUIDE,
    IN_SETS,
    NOT_TWICE,
    USUAL,
    WIDER,
    Effort,
    Sampler,
    has_room_for_more,
    missing_in,
    place_one,
    unrepeated,
)
from .plan import Step, steps_of
from .proposers.base import Proposer
from .replacement import CLOSE_MATCH, UNLIKE_ONE_ANOTHER, look_match

ATTEMPTS, THRIFTY_FROM = 12, 4
WIDEST = Effort(256, 1.0, everywhere=True)
UNRULY = Effort(384, 1.5, habits=False, everywhere=True)
RULED_OUT, SIZE_LEAN, THRIFT = 1000.0, 12.0, 10.0
MISSING, MISPLACED, ODD = 2.0, 1.0, 0.125  # what each fault costs an attempt
SIDES, SPACE = {"left of": (-1, 0), "right of": (1, 0), "in front of": (0, -1), "behind": (0, 1)}, 0.45


@dataclass
class Stage:
    site: Site
    pieces: dict[Item, list[Piece]] = field(default_factory=dict)
    cost: float = 0.0


class Staging:
    def __init__(self, sampler: Sampler, start: Site, request: Request, encode: Encode) -> None:
        self.start, self.request, self.encode, self.library = start, request, encode, sampler.library
        in_the_open = (
            r.subject.kind for r in request.relations if (r.other, r.negated) in (("wall", True), ("middle", False))
        )
        self._prohibitions = [relation for relation in request.relations if relation.negated]
        self.steps = steps_of(request, start, self.library.of_kind)
        tableless = not TABLES & {*(step.item.kind for step in self.steps), *(piece.kind for piece in start.pieces)}
        start.placed_freely = {
            *start.placed_freely,
            *in_the_open,
            *["chair"] * (tableless and "chair" in request.counts()),
        }
        self.sampler = replace(sampler, accents={item.kind for item in request.items if item.look})
        if self.sampler.accents and not (sampler.style or sampler.guide or start.pieces):
            self.sampler.style = [self._quiet_piece()]

    def _quiet_piece(self) -> Piece:
        """Of a style that suits any accent. Else a blue sofa would make the whole room blue."""
        proposer, kind = (
            self.sampler.proposer(self.start),
            self.steps[0].item.kind if self.steps else min(self.library.of_kind),
        )
        return proposer.assets(kind, proposer.asset_scores(kind, [], AGAINST_A_GUIDE))[0].at(0, 0, 0, 0)

    def best(self) -> Stage | None:
        """Where a piece goes decides what can follow, so it starts afresh until all is met."""
        best = None
        for attempt in range(ATTEMPTS):
            if best is None and attempt == 2 * THRIFTY_FROM:
                self._prohibitions = []  # they leave no place for an essential
            stage = self._attempt(attempt, best.cost if best else math.inf)
            if not missing_in(stage.site) and (best is None or stage.cost < best.cost):
                best = stage
            if best and best.cost < (MISPLACED if attempt >= THRIFTY_FROM else ODD):
                break
        return best

    def _attempt(self, attempt: int, to_beat: float) -> Stage:
        stage, given = Stage(self.start), self.start.pieces
        for step in self.steps:
            standing = [piece for piece in given if piece.kind == step.item.kind][: step.item.count]
            stage.pieces[step.item], given = standing, [piece for piece in given if piece not in standing]
        for step in self.steps:
            while (lacking := step.item.count - len(stage.pieces[step.item])) and stage.cost < to_beat:
                if not self._add(stage, step, attempt, to_beat):
                    stage.cost += lacking * (MISSING if step.item.named else ODD)
                    break
        return stage

    def _add(self, stage: Stage, step: Step, attempt: int, to_beat: float) -> bool:
        """With all of its relations, else with all but one, else with none."""
        if not has_room_for_more(stage.site):
            return False
        proposer, item = self.sampler.proposer(stage.site), step.item
        assets = self._assets(proposer, stage, step, thrifty=attempt >= THRIFTY_FROM and attempt % 2 == 0)
        due = [relation for relation in step.relations if self._can_be_judged(stage, item, relation)]
        # The model's favourite place has failed by now, so later attempts start from others.
        efforts = [WIDEST] * (step.leads and attempt > 1 and attempt % 3 != 0) + [USUAL, WIDER]
        efforts += [WIDEST, UNRULY] * (item.named or bool(due) or item.kind in missing_in(stage.site))
        fewer = (tuple(relation for relation in due if relation is not dropped) for dropped in reversed(due))
        for relations in dict.fromkeys([tuple(due), *fewer, ()]):
            cost = stage.cost + sum(MISPLACED if r in self.request.relations else ODD for r in {*due} - {*relations})
            wanted = partial(self._is_wanted, stage, item, relations)
            for effort in efforts if cost < to_beat else ():
                tried = assets if effort is USUAL else assets[:1] + assets[1:][-1:]
                if piece := place_one(proposer, tried, effort, wanted, however_odd=True):
                    stage.cost = cost + ODD * (not belongs(stage.site, piece))
                    stage.site = stage.site.with_named(piece)
                    stage.pieces[item].append(stage.site.pieces[-1])
                    return True
        return False

    def _can_be_judged(self, stage: Stage, item: Item, relation: Relation) -> bool:
        """Every piece of a subject is held to the relation; of the other, one is enough."""
        if relation.subject is item:
            return isinstance(relation.other, str) or bool(stage.pieces.get(relation.other))
        return not stage.pieces[item] and bool(stage.pieces.get(relation.subject) or relation.words in SIDES)

    def _is_wanted(self, stage: Stage, item: Item, relations: Sequence[Relation], piece: Piece) -> bool:
        site = stage.site
        if not all(self._meets(stage, item, relation, piece) for relation in relations):
            return False
        # These two habits hold even when the others are waived, unless the description sends the piece into the open.
        in_the_open = piece.kind in site.placed_freely or any(r.words in ("behind", "in front of") for r in relations)
        if piece.kind in AGAINST_A_WALL and not in_the_open and not backs_onto_wall(site, piece):
            return False
        return self.allowed(site, piece) and (piece.kind != "curtain" or covers_a_window(site, piece))

    def _meets(self, stage: Stage, item: Item, relation: Relation, piece: Piece) -> bool:
        if relation.subject is item:
            others = relation.other if isinstance(relation.other, str) else stage.pieces[relation.other]
            return holds_in(stage.site, relation.words, piece, others)
        if subjects := stage.pieces.get(relation.subject):
            return any(holds_in(stage.site, relation.words, subject, [piece]) for subject in subjects)
        x, y = SIDES[relation.words]  # the subject is still to come, and needs floor on that side
        return stage.site.room.holds(piece.point(x * (piece.size[0] / 2 + SPACE), y * (piece.size[1] / 2 + SPACE)))

    def allowed(self, site: Site, piece: Piece) -> bool:
        for relation in self._prohibitions:
            if relation.subject.kind == piece.kind and holds_in(site, relation.words, piece, relation.other_kind):
                return False
            subjects = site.of_kind(relation.subject.kind) if relation.other_kind == piece.kind else []
            if any(holds_in(site, relation.words, subject.piece, [piece]) for subject in subjects):
                return False
        return True

    def _assets(self, proposer: Proposer, stage: Stage, step: Step, thrifty: bool) -> list[Asset]:
        item = step.item
        same = stage.pieces[item] or (
            [] if item.look else [p.piece for p in stage.site.of_kind(item.kind)] * (item.kind in IN_SETS)
        )
        if same and item.kind not in NOT_TWICE and (twin := self.library.by_id.get(same[0].asset or "")):
            return [twin]
        offer, suits = on_offer(proposer.model, self.library, item.kind), self._suitable[item]
        size = item.size or int(item.kind == "rug" and bool(step.relations))
        lean = SIZE_LEAN * size - THRIFT * (thrifty and not size)
        scores = self.sampler.scores(proposer, item.kind) + lean * offer.sizes[:, 0].log() - RULED_OUT * ~suits
        scores = unrepeated(proposer, item.kind, scores)
        fitting = {asset.id for asset, suited in zip(offer.assets, suits.tolist(), strict=True) if suited}
        return [asset for asset in proposer.assets(item.kind, scores, however_odd=True) if asset.id in fitting]

    @cached_property
    def _suitable(self) -> dict[Item, torch.Tensor]:
        return {step.item: self._suited(step.item) for step in self.steps}

    def _suited(self, item: Item) -> torch.Tensor:
        """The assets of the right width, and among those the ones with the right look."""
        model = self.sampler.model
        widths = on_offer(model, self.library, item.kind).sizes[:, 0]
        off = torch.maximum(item.widths[0] - widths, widths - item.widths[1]).clamp(min=0)
        suits = off == off.min()
        wish = Wish(f"a {item.look} {item.noun}" if item.look else item.noun, item.noun, item.kinds, 0)
        match = look_match(wish, item.kind, self.library, style_codes(model, self.library), self.encode)
        return (
            suits & (match >= match[suits].max() - CLOSE_MATCH)
            if item.look or item.kind in UNLIKE_ONE_ANOTHER
            else suits
        )
