"""The same pieces in other places, and other pieces in the same places."""

import math
from collections.abc import Sequence
from dataclasses import replace

import torch

from ..domain.asset import Asset
from ..domain.errors import ClipLayoutError
from ..domain.kinds import ACCESSORIES, CARRIED, DRESSING, spoken
from ..domain.room import Piece, Room, placing_order
from ..rules.habits import belongs
from ..rules.site import Site
from .arrangements import alike
from .offer import on_offer, style_codes
from .placing import AGAINST_A_GUIDE, USUAL, WIDER, Effort, Sampler, place_one
from .replacement import in_place, site_without, swapped

TRIES, WITH_THE_MAIN_PIECE_MOVED = 14, 9
LOOSE = Effort(256, 1.8, habits=False)
SIZE_PULL, AWAY_FROM_THE_OLD = 40.0, 12.0
ASSETS_TRIED = 6


def _known(sampler: Sampler, room: Room, free: Sequence[int]) -> list[int]:
    known = [n for n in free if room.objects[n].asset in sampler.library.by_id]
    return sorted(known, key=lambda n: placing_order(room.objects[n]))


def rearrange(sampler: Sampler, room: Room, free: Sequence[int]) -> list[Piece]:
    """Every piece finds a place, or nothing changes. Curtains stay at their windows."""
    moving = [n for n in _known(sampler, room, free) if room.objects[n].kind != "curtain"]
    start = sampler.site(replace(room, objects=[piece for n, piece in enumerate(room.objects) if n not in moving]))
    stuck = "furniture"
    for attempt in range(TRIES):
        site, placed = start, dict[int, Piece]()
        for n in moving:
            old = room.objects[n]
            must_move = not placed and attempt < WITH_THE_MAIN_PIECE_MOVED
            if not (new := _elsewhere(sampler, site, old, must_move, lenient=attempt > 2)):
                stuck = spoken(old.kind)
                break
            placed[n] = replace(new, id=old.id, extra=old.extra)
            site = site.with_piece(placed[n])
        else:
            if any(math.dist(new.center, room.objects[n].center) > 0.3 for n, new in placed.items()):
                return [placed.get(n, piece) for n, piece in enumerate(room.objects)]
    raise ClipLayoutError(f"No other arrangement has a place for the {stuck}. Remove a piece, or use Shuffle")


def _elsewhere(sampler: Sampler, site: Site, old: Piece, must_move: bool, lenient: bool) -> Piece | None:
    proposer, asset = sampler.proposer(site), sampler.library.by_id[str(old.asset)]
    for effort in (USUAL, WIDER, replace(LOOSE, habits=True)):
        if new := place_one(
            proposer, [asset], effort, lambda piece: not (must_move and alike(piece, old)), however_odd=True
        ):
            return new
    if must_move:
        return None
    if old.kind not in CARRIED and belongs(site, old) and site.veto(old) is None:
        return old
    return (
        place_one(proposer, [asset], LOOSE, however_odd=True)
        if lenient and old.kind in ACCESSORIES | {"side_table"}
        else None
    )


def restyle(sampler: Sampler, room: Room, free: Sequence[int]) -> tuple[list[Piece], list[str]]:
    """Pieces that were alike stay alike. Without a prompt, the new style is any but the old."""
    olds = [room.objects[n] for n in _known(sampler, room, free)]
    codes = style_codes(sampler.model, sampler.library)
    former = codes[[sampler.library.rows[str(old.asset)] for old in olds if old.kind not in ACCESSORIES]].sum(dim=0)
    news: list[Piece] = []
    successors: dict[str | None, Asset] = {}
    unchanged = []
    for name in [old.id for old in olds if old.kind in sampler.library.of_kind]:
        old = next(piece for piece in room.objects if piece.id == name)  # it may have moved with its carrier
        site = site_without(sampler, room, [old])
        twin = [successors[old.asset]] if old.asset in successors else []
        for asset in [*twin, *_in_the_new_style(sampler, site, old, news, former)]:
            if not (new := in_place(site, asset, old)) or (belongs(site, old) and not belongs(site, new)):
                continue
            changed, gone = swapped(sampler, room, old, replace(new, id=old.id, extra=old.extra))
            if not gone:
                room, successors[old.asset] = changed, asset
                news.append(new)
                break
        else:
            unchanged.append(spoken(old.kind))
    notes = [f"Nothing else fits in the place of the {', '.join(dict.fromkeys(unchanged))}"] * bool(unchanged)
    return room.objects, notes


def _in_the_new_style(sampler: Sampler, site: Site, old: Piece, news: list[Piece], former: torch.Tensor) -> list[Asset]:
    proposer, offer = sampler.proposer(site), on_offer(sampler.model, sampler.library, old.kind)
    scores = proposer.asset_scores(old.kind, news, AGAINST_A_GUIDE) - proposer.fit(old.kind)
    if sampler.guide:
        scores += proposer.guided(old.kind, len(news))
    elif not news:
        scores -= AWAY_FROM_THE_OLD * (offer.codes @ torch.nn.functional.normalize(former, dim=0)).clamp(min=0)
    size = torch.tensor(sampler.library.by_id[str(old.asset)].size)
    scores -= (
        SIZE_PULL * (offer.sizes / size).log().abs().sum(dim=1) * (0.3 if old.kind in DRESSING - {"curtain"} else 1)
    )
    drawn = proposer.assets(old.kind, scores, however_odd=True)
    likeliest = [offer.assets[n] for n in scores.topk(min(ASSETS_TRIED, len(scores))).indices.tolist()]
    return list(dict.fromkeys([drawn[0], *likeliest, *drawn[1:3]]))
