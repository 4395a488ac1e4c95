"""Adding one piece to a room."""

import math
from collections.abc import Iterator
from dataclasses import replace

from ..domain.asset import Asset
from ..domain.errors import ClipLayoutError
from ..domain.kinds import spoken
from ..domain.room import Piece, Point, Room
from ..domain.schema import MAX_OBJECTS
from ..rules.habits import AGAINST_A_WALL, backs_onto_wall, belongs
from ..rules.site import Site
from .filling import NOT_DOUBLED, ONE_IS_ENOUGH
from .placing import USUAL, WIDER, Effort, Sampler, missing_in, place_one, rest_of_the_set
from .proposers.base import Draw, Proposer

DRAWS = 256
AT_THE_POINT, NEAR_THE_POINT = 0.2, 0.6  # from the piece's middle


def add_one(sampler: Sampler, room: Room, kind: str | None, at: Point | None) -> Piece:
    if len(room.objects) >= MAX_OBJECTS:
        raise ClipLayoutError(f"The room has {len(room.objects)} objects already, and the limit is {MAX_OBJECTS}")
    proposer = sampler.proposer(sampler.site(room))
    if kind and kind not in sampler.library.of_kind:
        raise ClipLayoutError(f"The library has no {spoken(kind)}")
    kinds = [kind] if kind else list(_likely_kinds(proposer, at is None))
    chains = (
        [match]
        if (match := rest_of_the_set(proposer, k))
        else proposer.assets(k, sampler.scores(proposer, k), bool(kind))
        for k in kinds
    )
    if at is not None:
        options = [assets[:1] + assets[1:][-1:] for assets in chains]
        tries = (_at(proposer, assets, at, moved) for moved in (False, True) for assets in options)
    else:
        # A kind that was asked for is welcome where habit would not put it.
        efforts = (USUAL, WIDER, Effort(DRAWS, 1.6, habits=False)) if kind else (USUAL,)
        tries = (place_one(proposer, assets, effort) for assets in chains for effort in efforts)
    if piece := next(filter(None, tries), None):
        return replace(piece, id=room.free_id(piece.kind))
    where = "at the 3D cursor" if at else "in this room"
    raise ClipLayoutError(
        f"No {spoken(kind) if kind else 'further piece'} fits {where} and leaves the doors clear and a way to walk"
    )


def _likely_kinds(proposer: Proposer, needs_first: bool) -> Iterator[str]:
    present = {piece.kind for piece in proposer.site.pieces}
    left = set(proposer.library.of_kind) & set(proposer.kinds) - (present & (ONE_IS_ENOUGH | NOT_DOUBLED))
    yield from [kind for kind in missing_in(proposer.site)[:1] if needs_first and kind in left]
    while left and (kind := proposer.kind(left, may_stop=False)):
        left.remove(kind)
        yield kind


def _at(proposer: Proposer, assets: list[Asset], at: Point, moved: bool) -> Piece | None:
    """One of the model's proposals that is at the point. With `moved`, the nearest are brought there."""
    site = proposer.site
    for asset in assets:
        draws = sorted(proposer.poses(asset, DRAWS, 1.3), key=lambda draw: math.dist(draw.pose[:2], at))
        if moved:
            nearest = list({round(draw.pose[2], 1): draw for draw in reversed(draws)}.values())
            nearest.sort(key=draws.index)
            draws = (
                sorted(
                    (_brought(draw, at, share) for draw in nearest[:8] for share in range(6)),
                    key=lambda d: round(math.dist(d.pose[:2], at), 1),
                )
                + draws
            )
        reach = NEAR_THE_POINT + max(asset.size[:2]) / 2 if moved else AT_THE_POINT
        near = [draw.piece for draw in draws[:100] if math.dist(draw.pose[:2], at) < reach]
        for piece in near:
            if (belongs(site, piece) or (moved and _passable(site, piece, near))) and site.veto(piece) is None:
                return piece
    return None


def _brought(draw: Draw, at: Point, share: int) -> Draw:
    """Sideways to the point, and most of the way forward, so that a piece at a wall can stay there."""
    x, y = (piece := draw.asset.at(*draw.pose[:3], 0)).local(at)
    return Draw(draw.likelihood, draw.site, draw.asset, (*piece.point(x, y * (1 - share / 5)), *draw.pose[2:]))


def _passable(site: Site, piece: Piece, rivals: list[Piece]) -> bool:
    """The user has chosen the spot. A cupboard still goes to the wall if one is that near."""
    if piece.kind in AGAINST_A_WALL:
        return not any(
            backs_onto_wall(site, rival) and site.veto(rival) is None for rival in rivals
        ) or backs_onto_wall(site, piece)
    return piece.kind != "curtain"
