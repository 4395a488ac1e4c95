"""Adding pieces to a room until the model stops."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial

import torch

from ..domain.kinds import ACCESSORIES, DRESSING, KINDS, LAMPS, LOW_TABLES
from ..domain.room import Piece
from ..domain.room_types import ROOM_TYPES
from ..rules.placed import Placed
from ..rules.site import Site
from .arrangements import alike
from .offer import on_offer
from .placing import (
    USUAL,
    WIDER,
    Effort,
    Sampler,
    has_room_for_more,
    missing_in,
    new_in,
    place_one,
    rest_of_the_set,
    unrepeated,
)
from .proposers.base import Proposer

ONE_IS_ENOUGH = {"dining_table", "tv_stand", "tv"}
NOT_DOUBLED = {"bed", "wardrobe", "dresser", "desk", "sideboard", "rug", "coffee_table", "mirror"}  # if it was given
DEFINE_A_ROOM = {"bed", "sofa", "dining_table"}  # asking for one does not put it in every type of room
MOST_IMAGINED = {"decor": 8, "wall_art": 4, "table_lamp": 4, "curtain": 4}
FEWEST_ORNAMENTS = 4  # in a lived-in room
SIZE_PULL = 30.0


class Filling:
    """One try at a room.

    What the library lacks, and dressing that finds no place, is imagined: the network sees it and goes on. Denied
    its lamp, it would make up for it with a second rug or a third sofa.
    """

    def __init__(
        self,
        sampler: Sampler,
        site: Site,
        effort: Effort,
        closed: Collection[str] = (),
        allowed: Callable[[Site, Piece], bool] | None = None,
    ) -> None:
        """A description may have `closed` some kinds, and ruled out some places."""
        self.sampler, self.library, self.site, self.effort = sampler, sampler.library, site, effort
        self.customs, self.allowed = sampler.customs(site.room), allowed
        self.taught = site.room.room_type in sampler.model.config.customs  # then the model's order is the user's
        self.offered = self.library.of_kind.keys() - set(closed)
        single = NOT_DOUBLED.difference(self.customs.repeated)
        self.kinds = set(sampler.model.config.kinds) & set(KINDS) - {k for k in (*single, *closed) if site.of_kind(k)}
        self.imagined: list[Piece] = []
        self.expected = list(ROOM_TYPES[str(site.room.room_type)].expected)

    def run(self, place: Piece | None) -> Site | None:
        """Add pieces until the model stops. None if an essential finds no place."""
        if place and has_room_for_more(self.site) and not self._add_main_piece(place):
            return None
        while has_room_for_more(self.site):
            missing, proposer = missing_in(self.site), self.sampler.proposer(self.site, self.imagined)
            self.kinds -= ONE_IS_ENOUGH.difference(self.customs.repeated) & {piece.kind for piece in self.site.pieces}
            # In a tight room, what is merely nice must not take the place of what is needed.
            pressed = bool(missing) and (self.effort.draws > USUAL.draws or not new_in(self.site))
            kind = proposer.kind(missing[:1] if pressed else self.kinds, not missing, favoured=self._wanted())
            if missing and (kind is None or kind in ACCESSORIES):
                kind = missing[0]
            if kind in missing:
                if not self._add(proposer, kind, self.effort, however_odd=self.effort.draws > USUAL.draws):
                    return None
            elif self.expected and (kind is None or (kind in ACCESSORIES and not self.taught)):
                if not self._complete(self.expected.pop(0)) and self.effort.choosy and self._could_differ():
                    return None
            elif kind is None:
                self._finish()
                break
            elif kind not in self.offered or not self._add(proposer, kind, USUAL):
                self._do_without(proposer, kind)
        return None if missing_in(self.site) else self.site

    def _could_differ(self) -> bool:
        """Starting again frees no space if all that is new is a nightstand at the user's own bed."""
        expected = {kind for group in ROOM_TYPES[str(self.site.room.room_type)].expected for kind in group}
        return any(piece.kind not in expected for piece in new_in(self.site))

    def _finish(self) -> None:
        """The model may not stop without a lamp, what the user chose, and a few ornaments, where those fit."""
        ornaments = [(("decor",), n + 1) for n in range(round(FEWEST_ORNAMENTS * self.sampler.fullness))]
        chosen = [((kind,), 1) for kind in sorted(self._wanted() - DEFINE_A_ROOM)]
        # It takes a room that comes with lamps and ornaments for one that is past these.
        begun = self.sampler.fullness > 0.4 and any(piece.kind in DRESSING for piece in self.site.room.objects)
        for group, count in [(LAMPS, 1), *chosen, *[(("curtain",), 1), (("plant",), 1)] * begun, *ornaments]:
            self._complete(group, count)

    def _insists_on(self, kind: str) -> bool:
        return kind in self.offered and (kind not in self.customs.optional or kind in self._wanted())

    def _wanted(self) -> set[str]:
        return {asset.kind for asset in self.library.wanted} - {piece.kind for piece in self.site.pieces}

    def _do_without(self, proposer: Proposer, kind: str) -> None:
        imaginable = kind in ACCESSORIES or kind not in self.offered
        if imaginable and sum(piece.kind == kind for piece in self.imagined) < MOST_IMAGINED.get(kind, 2):
            self.imagined.append(proposer.imagine(kind))
        else:
            self.kinds.discard(kind)

    def _complete(self, group: Sequence[str], count: int = 1) -> bool:
        """Add one of these kinds if fewer than `count` stand. False if the library has one and it finds no place."""
        kinds = [kind for kind in group if self._insists_on(kind)]
        if len(self.site.of_kind(*group)) >= count or not kinds or not has_room_for_more(self.site):
            return True
        proposer = self.sampler.proposer(self.site)
        return any(self._add(proposer, kind, effort, however_odd=True) for effort in (USUAL, WIDER) for kind in kinds)

    def _add_main_piece(self, place: Piece) -> bool:
        """The asset is drawn anew, for its style, and leans to the size that the place was found for."""
        proposer = self.sampler.proposer(self.site)
        sizes = on_offer(proposer.model, self.library, place.kind).sizes
        unlike = (sizes[:, :2] / torch.tensor(place.size[:2])).log().abs().sum(dim=1)
        scores = self.sampler.scores(proposer, place.kind) - (SIZE_PULL * unlike).clamp(max=12)
        assets = proposer.assets(place.kind, scores)
        if (assets[0].size, assets[0].outline) == (place.size, self.library.by_id[str(place.asset)].outline):
            return self._keep(replace(place, asset=assets[0].id))
        piece = place_one(proposer, assets, replace(USUAL, draws=WIDER.draws), lambda piece: alike(piece, place))
        return self._keep(piece or place_one(proposer, assets, USUAL))

    def _add(self, proposer: Proposer, kind: str, effort: Effort, however_odd: bool = False) -> bool:
        scores = unrepeated(proposer, kind, self.sampler.scores(proposer, kind))
        assets = proposer.assets(kind, scores, however_odd)
        allowed = partial(self.allowed, self.site) if self.allowed else None
        if match := rest_of_the_set(proposer, kind):  # half a set looks wrong
            piece = place_one(proposer, [match], effort, allowed) or place_one(proposer, [match], WIDER, allowed)
            return self._keep(piece or place_one(proposer, assets if however_odd else [], effort, allowed))
        return self._keep(place_one(proposer, assets, effort, allowed))

    def _keep(self, piece: Piece | None) -> bool:
        """A desk stays only if its chair finds a place. So does a table that the room can do without, and such a
        sofa only with a table."""
        if piece is None:
            return False
        spare, needs = piece.kind not in missing_in(self.site), list[Sequence[str]]()
        if piece.kind == "desk" or (piece.kind == "dining_table" and spare):
            needs = [("chair",)] * (1 if piece.kind == "desk" else 2)
        elif piece.kind == "sofa" and spare and not self.site.of_kind(*LOW_TABLES):
            needs = [LOW_TABLES]
        before, self.site = self.site, self.site.with_named(piece)
        host = self.site.placed[-1]
        if all(self._accompany(host, [kind for kind in group if self._insists_on(kind)]) for group in needs):
            return True
        self.site = before
        return False

    def _accompany(self, host: Placed, kinds: list[str]) -> bool:
        if not kinds or not has_room_for_more(self.site):
            return True
        proposer = self.sampler.proposer(self.site, self.imagined)
        tries = (self._add(proposer, kind, effort) for effort in (USUAL, WIDER) for kind in kinds)
        return any(tries) and host.is_near(self.site.placed[-1])
