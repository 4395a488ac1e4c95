"""Placing one piece: the network proposes, the rules veto."""

import math
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import torch

from ..domain.asset import Asset
from ..domain.kinds import ACCESSORIES
from ..domain.room import Piece, Room
from ..domain.room_types import ROOM_TYPES
from ..domain.schema import MAX_OBJECTS
from ..networks.config import Customs
from ..rules.habits import belongs
from ..rules.site import Site
from .offer import on_offer
from .proposers import proposer_for
from .proposers.base import USUAL_TEMPERATURE, Draw, Means, Proposer

MAX_NEW_PIECES = 70
SIZES_TRIED = 4
SHORTLIST = 4
# An accent is better left out than put where the model thinks this much less of it than of its first choice.
ACCENTS, FAR_FETCHED = ACCESSORIES - {"ceiling_lamp"} | {"armchair", "stool"}, 3.0
IN_SETS = {"chair", "nightstand"}
NOT_TWICE, REPEAT = {"decor", "wall_art", "mirror", "plant"}, 5.0
AGAINST_A_GUIDE = 4.0  # or a slight lean in "wooden" would bring nursery furniture


@dataclass(frozen=True)
class Effort:
    draws: int
    temperature: float
    habits: bool = True
    everywhere: bool = False
    choosy: bool = False  # starts again if what the room type leads one to expect finds no place


USUAL, WIDER = Effort(draws=24, temperature=USUAL_TEMPERATURE), Effort(draws=128, temperature=1.0)


@dataclass
class Sampler(Means):
    style: Sequence[Piece] = ()  # pieces of other rooms, which this one is to match
    accents: Collection[str] = ()  # kinds whose look the user has set, and which the others need not match

    def customs(self, room: Room) -> Customs:
        return self.model.config.customs.get(str(room.room_type), Customs())

    def site(self, room: Room) -> Site:
        site = Site(room, self.library.by_id)
        site.placed_freely = self.customs(room).placed_freely
        return site

    def proposer(self, site: Site, imagined: Sequence[Piece] = ()) -> Proposer:
        return proposer_for(self, site, imagined)

    def scores(self, proposer: Proposer, kind: str) -> torch.Tensor:
        """A prompt, or the style of a flat, takes the place of the room's own objects as what to match."""
        led = bool(self.guide or self.style)
        pieces = new_in(proposer.site) if led else proposer.site.pieces
        matching = [*self.style, *(piece for piece in pieces if piece.kind not in self.accents)]
        return proposer.asset_scores(kind, matching, AGAINST_A_GUIDE if led else 1) + proposer.guided(
            kind, len(matching)
        )


def rest_of_the_set(proposer: Proposer, kind: str) -> Asset | None:
    """The asset of the chairs or nightstands that stand already, or of the lamp on the first nightstand."""
    site, library = proposer.site, proposer.library
    bedside = kind == "table_lamp" and len(site.of_kind(kind)) < len(site.of_kind("nightstand"))
    rows = (library.rows.get(first.piece.asset or "") for first in site.of_kind(kind)[:1] if kind in IN_SETS or bedside)
    return next((library.assets[n] for n in rows if n is not None and n in library.of_kind[kind]), None)


def unrepeated(proposer: Proposer, kind: str, scores: torch.Tensor) -> torch.Tensor:
    used = [placed.piece.size for placed in proposer.site.of_kind(kind)]
    if kind not in NOT_TWICE or not used:
        return scores
    sizes = on_offer(proposer.model, proposer.library, kind).sizes
    return scores - REPEAT * ((sizes[:, None] - torch.tensor(used)).abs().sum(-1) < 0.005).sum(dim=1)


def new_in(site: Site) -> list[Piece]:
    return site.pieces[len(site.room.objects) :]


def has_room_for_more(site: Site) -> bool:
    return len(site.placed) < min(len(site.room.objects) + MAX_NEW_PIECES, MAX_OBJECTS)


def missing_in(site: Site) -> list[str]:
    missing = [kind for kind in ROOM_TYPES[str(site.room.room_type)].essentials if kind not in site.unwanted]
    for placed in site.of_kind(*missing):
        if placed.piece.kind in missing:
            missing.remove(placed.piece.kind)
    return missing


def place_one(
    proposer: Proposer,
    assets: list[Asset],
    effort: Effort,
    wanted: Callable[[Piece], bool] | None = None,
    however_odd: bool = False,
) -> Piece | None:
    """The likeliest of the first few draws that may pass. The likeliest of all would be the same for every seed."""
    site = proposer.site
    for asset in assets[: SIZES_TRIED - 1] + assets[SIZES_TRIED - 1 :][-1:]:
        draws = proposer.poses(asset, effort.draws, effort.temperature, effort.everywhere)
        choosy = asset.kind in ACCENTS and not however_odd
        least = max(draw.likelihood for draw in draws) - FAR_FETCHED if choosy else -math.inf
        hopeful = (draw for draw in draws if not draw.misfit and draw.likelihood >= least)
        unruly = not effort.habits and asset.kind != "chair"
        for draw in _likeliest_of_a_few(draw for draw in hopeful if not wanted or wanted(draw.piece)):
            if (unruly or belongs(site, draw.piece)) and site.veto(draw.piece) is None:
                return draw.piece
    return None


def _likeliest_of_a_few(draws: Iterator[Draw]) -> Iterator[Draw]:
    """Each time the best of a shortlist, whose place the next draw then takes."""
    shortlist = list(islice(draws, SHORTLIST))
    while shortlist:
        shortlist.sort(key=lambda draw: draw.likelihood)
        yield shortlist.pop()
        shortlist += islice(draws, 1)
