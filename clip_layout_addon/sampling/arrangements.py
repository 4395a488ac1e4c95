"""Where the main piece goes. Independent draws would often repeat a place, so seeds take the likely ones in turn."""

import copy
import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import torch

from ..domain.room import Piece, Vector
from ..rules.habits import belongs
from .proposers import proposer_for
from .proposers.base import Draw, Proposer

ROUND = 5  # seeds that share one survey of the room
ASSETS, DRAWS = 3, 48
FEWEST = 3
LEAST_SHARE, LEAST_TAUGHT_SHARE = 0.07, 0.2
WITH_A_TV, FARTHEST_TV = 6, 4.1
APART, TURNED = 0.7, math.radians(45)


def alike(a: Piece, b: Piece) -> bool:
    return _alike(a.kind, (*a.center[:2], a.yaw), a.size, (*b.center[:2], b.yaw), b.size)


def _alike(kind: str, a: Sequence[float], a_size: Vector, b: Sequence[float], b_size: Vector) -> bool:
    """Of two poses, which start with x, y and yaw."""
    if math.hypot(a[0] - b[0], a[1] - b[1]) > APART:
        return False
    if kind != "dining_table":
        return abs(math.remainder(a[2] - b[2], math.tau)) < TURNED
    oblong = all(size[0] > 1.1 * size[1] for size in (a_size, b_size))
    return not oblong or abs(math.remainder(a[2] - b[2], math.pi)) < TURNED


def arrangements(proposer: Proposer, kind: str, generator: torch.Generator) -> list[Piece]:
    """Distinct poses that pass the vetoes, the likeliest first. Rare ones only make up the number."""
    surveyor = copy.copy(proposer)
    surveyor.generator = generator
    chains = [surveyor.assets(kind, surveyor.fit(kind)) for _ in range(ASSETS)]
    # The place that the user's own rooms have taught is not given up for variety.
    taught = proposer.site.room.room_type in proposer.model.config.customs
    fewest, least_share = (1, LEAST_TAUGHT_SHARE) if taught else (FEWEST, LEAST_SHARE)
    groups: list[list[Draw]] = []
    _gather(groups, [draw for chain in chains for draw in surveyor.poses(chain[0], DRAWS, 0.6)])
    weights = [
        len(group) * (WITH_A_TV if not taught and _leaves_a_place_for_a_tv(surveyor, group[0].piece) else 1)
        for group in groups
    ]
    groups = [group for _, group in sorted(zip(weights, groups, strict=True), key=lambda entry: -entry[0])]
    count = max(fewest, sum(weight >= least_share * sum(weights) for weight in weights))
    for asset in chains[0][:3]:
        if len(groups) < fewest:
            _gather(groups, surveyor.poses(asset, 2 * DRAWS, 1.3))
    return [group[0].piece for group in groups[: min(count, ROUND)]]


def _leaves_a_place_for_a_tv(surveyor: Proposer, piece: Piece) -> bool:
    if piece.kind != "sofa" or "tv_stand" not in surveyor.library.of_kind:
        return False
    site = surveyor.site.with_piece(piece)
    ahead = proposer_for(replace(surveyor.means, generator=surveyor.generator), site)
    draws = ahead.poses(ahead.assets("tv_stand", ahead.fit("tv_stand"))[-1], 8, 0.5)
    near = (draw.piece for draw in draws if math.dist(draw.piece.center[:2], piece.center[:2]) < FARTHEST_TV)
    return any(belongs(site, stand) and site.veto(stand) is None for stand in near)


def _gather(groups: list[list[Draw]], draws: list[Draw]) -> None:
    for draw in sorted(draws, key=lambda draw: -draw.likelihood):
        like = partial(_alike, draw.asset.kind, draw.pose, draw.asset.size)
        if group := next((group for group in groups if like(group[0].pose, group[0].asset.size)), None):
            group.append(draw)
        elif (
            len(groups) < 2 * ROUND
            and not draw.misfit
            and belongs(draw.site, draw.piece)
            and draw.site.veto(draw.piece) is None
        ):
            groups.append([draw])
