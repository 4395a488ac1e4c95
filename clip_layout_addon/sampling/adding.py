"""The plan that adds one piece to a room."""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from ..domain.asset import Asset
from ..domain.errors import ClipLayoutError
from ..domain.kinds import KINDS, SHOWN_KINDS, kinds_with, spoken
from ..domain.room import Piece, Point
from ..domain.room_types import ORNAMENTS, ROOM_TYPES
from ..domain.rule import HABIT, HARD
from ..domain.schema import MAX_OBJECTS
from ..library.starter import DESIGNS
from ..rules.layouts import Placed
from ..rules.runs import is_module
from .assets import RULED_OUT, rest_of_the_set
from .candidate import Candidate
from .constraints import at_its_wall, distances, spot, within
from .furnishing import missing_in
from .goal import USUAL, WIDER, WIDEST, Goal, Plan
from .refusals import why_no_place
from .things.dressing import set_down
from .unasked import is_welcome, unasked_kinds

NEAR_THE_POINT, PULL = 0.6, 3.0  # metres from the piece's edge; what each metre from its middle costs
KINDS_TRIED = 12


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
