"""The plans that add one piece to a room, and that put its pieces in other places."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from ..domain.asset import Asset
from ..domain.errors import ClipLayoutError
from ..domain.kinds import ACCESSORIES, CARRIED, KINDS, SHOWN_KINDS, kinds_with, mounted, spoken
from ..domain.room import Piece, Point, placing_order
from ..domain.room_types import ORNAMENTS, ROOM_TYPES
from ..domain.rule import HABIT, HARD, POINT
from ..domain.schema import MAX_OBJECTS
from ..library.index import Library
from ..library.starter import DESIGNS, label_of
from ..rules.layouts import Placed, Proposals
from ..rules.runs import as_runs, is_module
from .assets import RULED_OUT, rest_of_the_set
from .belonging import is_welcome, unasked_kinds
from .candidate import Candidate
from .constraints import at_its_wall, distances, spot, within
from .dressing import set_down
from .furnishing import missing_in
from .goal import EVERYWHERE, GUESSES, SURVEY, USUAL, WIDER, WIDEST, Cost, Goal, Plan
from .kitchens import fitting, lacks_units
from .refusals import why_no_place
from .sampler import APART, TURNED

NEAR_THE_POINT, PULL = 0.6, 3.0  # metres from the piece's edge; what each metre from its middle costs
KINDS_TRIED = 12
TRIES, WITH_THE_MAIN_PIECE_MOVED, STRICT = 14, 9, 3


def adding(candidate: Candidate, kind: str | None, at: Point | None) -> Plan[Piece]:
    layout, library = candidate.layout, candidate.library
    if len(layout.placed) >= MAX_OBJECTS:
        raise ClipLayoutError(f"The room has {len(layout.placed)} objects already, and the limit is {MAX_OBJECTS}")
    if kind and (kind not in library.of_kind or kind not in SHOWN_KINDS):
        raise ClipLayoutError(f"The library has no {spoken(kind)}")
    once = set(kinds_with("single", "not_doubled")).difference(ROOM_TYPES[candidate.room_type].repeats)
    left = library.of_kind.keys() - {name for name in once if layout.counts[name]}
    kinds = [kind] if kind else [name for name in missing_in(layout)[:1] if at is None and name in left]
    left &= unasked_kinds(candidate)
    while not kind and len(kinds) < KINDS_TRIED and (drawn := candidate.draw_kind(left - set(kinds))):
        kinds.append(drawn)
    # What was asked for, by its kind or its place, is welcome where habit would not put it.
    for tolerance in (HARD,) if kind else (HABIT, HARD) if at else (HABIT,):
        for name in kinds:
            if name in ORNAMENTS:
                if (yield from _an_ornament(candidate, name, at)):
                    return layout.new_pieces()[0]
                continue
            goal = Goal(
                name,
                (USUAL, WIDER, WIDEST) if kind else (USUAL, WIDER),
                tolerance,
                rest_of_the_set(candidate, name),
                RULED_OUT
                * np.array([_only_fills_in(asset) for asset in map(library.assets.__getitem__, library.of_kind[name])]),
                however_odd=bool(kind),
            )
            if at:
                point = layout.site.frame.local(at)
                near, pull = (
                    within(NEAR_THE_POINT, spot(point)),
                    [lambda few, point=point: PULL * distances(few.boxes, point)],
                )
                costs = [near, *at_its_wall(layout, name, HABIT)]
                goal = replace(
                    goal, efforts=(WIDEST,), however_odd=True, costs=costs, leanings=pull, also=partial(_brought, point)
                )
            if (yield goal):
                return layout.new_pieces()[0]
    if kind and (reason := why_no_place(layout, library, kind)):
        raise ClipLayoutError(reason)
    where = "at the 3D cursor" if at else "in this room"
    raise ClipLayoutError(
        f"No {spoken(kind) if kind else 'further piece'} fits {where} and leaves the doors clear and a way to walk"
    )


def _an_ornament(candidate: Candidate, kind: str, at: Point | None) -> Plan[Placed | None]:
    """One that such a room has unasked, and this one lacks."""
    library, layout = candidate.library, candidate.layout
    there = {placed.piece.asset for placed in layout.placed}
    assets = [asset for asset in map(library.assets.__getitem__, library.of_kind[kind]) if asset.id not in there]
    assets = [asset for asset in assets if is_welcome(asset, candidate.room_type)] or assets
    point = layout.site.frame.local(at) if at else None
    costs = [within(NEAR_THE_POINT, spot(point)), lambda few: distances(few.boxes, point)] if point else []
    return (yield from set_down(candidate, assets, costs=costs)) if assets else None


def _only_fills_in(asset: Asset) -> bool:
    """As a filler, a corner unit or a splashback does, which is nothing on its own."""
    return asset.id in DESIGNS and is_module(asset) and abs(math.log(asset.size[0] / KINDS[asset.kind].size[0])) > 0.4


def _brought(point: Point, _: Asset, draws: np.ndarray) -> np.ndarray:
    """Each direction's nearest draw, brought sideways to the point and then by steps forward, so it can keep a wall."""
    draws = draws[:, np.hypot(draws[0] - point[0], draws[1] - point[1]).argsort()]
    draws = np.repeat(draws[:, np.unique((draws[2] % math.tau).round(1), return_index=True)[1]], 6, axis=1)
    cos, sin, dx, dy = np.cos(draws[2]), np.sin(draws[2]), point[0] - draws[0], point[1] - draws[1]
    x, y = cos * dx + sin * dy, (cos * dy - sin * dx) * (np.arange(draws.shape[1]) % 6) / 5
    draws[:2] += cos * x - sin * y, sin * x + cos * y
    return draws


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
            stuck = "kitchen"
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
