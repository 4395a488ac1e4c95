"""The plan that puts a room's pieces in other places."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..domain.errors import ClipLayoutError
from ..domain.kinds import ACCESSORIES, CARRIED, kinds_with, mounted, spoken
from ..domain.room import Piece, placing_order
from ..domain.rule import HABIT, HARD, POINT
from ..library.index import Library
from ..library.starter import label_of
from ..rules.layouts import Proposals
from ..rules.runs import as_runs, is_module
from .candidate import Candidate
from .constraints import distances
from .furnishing import missing_in
from .goal import EVERYWHERE, GUESSES, SURVEY, USUAL, WIDER, WIDEST, Cost, Goal, Plan
from .kitchens import fitting, lacks_units
from .sampler import APART, TURNED

TRIES, WITH_THE_MAIN_PIECE_MOVED, STRICT = 14, 9, 3


def rearranging(candidate: Candidate, free: Sequence[int]) -> Plan[list[Piece]]:
    """Every piece finds a place, or nothing changes. Curtains stay at their windows, and a kitchen is fitted anew."""
    layout, assets = candidate.layout, candidate.library.by_id
    objects = layout.site.room.objects
    moving = [n for n in free if objects[n].asset in assets and objects[n].kind not in mounted("opening")]
    moving.sort(key=lambda n: placing_order(objects[n]))
    candidate.start_from(piece for n, piece in enumerate(objects) if n not in moving)
    units = [n for n in moving if is_module(objects[n])] if lacks_units(candidate) else []
    moving, modules, stuck = [n for n in moving if n not in units], [objects[n] for n in units], "furniture"
    for attempt in range(TRIES):
        if modules and not (yield from _refitted(candidate, modules, attempt)):
            stuck = "kitchen units"
            candidate.keep_new(0)
            continue
        fitted = len(layout.new)
        for n in moving:
            old = layout.site.to_site(objects[n])
            must_move = not layout.new and attempt < WITH_THE_MAIN_PIECE_MOVED
            if not (yield from _elsewhere(candidate, old, must_move, attempt)):
                stuck = spoken(old.kind)
                break
        else:
            ids = {placed: objects[n].id for n, placed in zip(moving, layout.new[fitted:], strict=True)}
            pieces = layout.new_pieces(ids, taken=[piece.id for piece in modules])
            news = {
                n: replace(new, finishes=objects[n].finishes, extra=objects[n].extra)
                for n, new in zip(moving, pieces[fitted:], strict=True)
            }
            if fitted or any(math.dist(new.center, objects[n].center) > 0.3 for n, new in news.items()):
                rest = [news.get(n, piece) for n, piece in enumerate(objects) if n not in units]
                return [*(_finished_like(new, modules, candidate.library) for new in pieces[:fitted]), *rest]
        candidate.keep_new(0)
    raise ClipLayoutError(f"No other arrangement has a place for the {stuck}. Remove a piece, or use Shuffle")


def _refitted(candidate: Candidate, olds: list[Piece], attempt: int) -> Plan[bool]:
    """Whether the new kitchen has all the essentials of the old. It is on another wall while that is likely."""
    layout, former = candidate.layout, [candidate.library.by_id[str(old.asset)] for old in olds]
    runs = as_runs([layout.site.to_site(old) for old in olds])
    elsewhere = [_away_from(runs[0])] if runs and attempt < WITH_THE_MAIN_PIECE_MOVED and attempt % 3 < 2 else []
    faults = yield from fitting(candidate, (WIDER, WIDEST), former=former, costs=elsewhere)
    is_worse = faults + sum(placed.cost for placed in layout.new) >= (POINT if attempt < TRIES - STRICT else HARD)
    return not is_worse and {old.kind for old in olds}.isdisjoint(missing_in(layout))


def _finished_like(module: Piece, olds: list[Piece], library: Library) -> Piece:
    """Each role as on the old module that is most like it."""
    alike = sorted(olds, key=lambda old: (old.kind == module.kind, old.asset == module.asset))
    known = {role: finish for old in alike for role, finish in (old.finishes or {}).items()}
    finishes = {role: known[role] for role in library.roles(str(module.asset)) if role in known}
    label = label_of(module.asset)
    return replace(module, finishes=finishes or None, extra={"label": label} if label else {})


def _away_from(old: Piece) -> Cost:
    def cost(few: Proposals) -> np.ndarray:
        unturned = few.boxes.cos * math.cos(old.yaw) + few.boxes.sin * math.sin(old.yaw) > math.cos(TURNED)
        return HARD * ((distances(few.boxes, old.center[:2]) < APART) & unturned)

    return cost


def _elsewhere(candidate: Candidate, old: Piece, must_move: bool, attempt: int) -> Plan[bool]:
    goal = Goal(old.kind, (USUAL, WIDEST), HABIT, [candidate.library.by_id[str(old.asset)]], however_odd=True)
    if must_move:
        turn = int(candidate.rng.integers(60))
        return bool((yield replace(goal, efforts=(*SURVEY, WIDEST), costs=[_away_from(old)], turn=turn)))
    if (yield goal):
        return True
    stays = [(*old.center[:2], old.yaw, old.bottom)]
    if old.kind not in CARRIED and (yield replace(goal, efforts=(GUESSES,), guesses=lambda _: stays)):
        return True
    is_lenient = attempt >= STRICT and old.kind in ACCESSORIES | set(kinds_with("low_table"))
    return bool((yield replace(goal, efforts=(EVERYWHERE,), tolerance=HARD if is_lenient else HABIT)))
