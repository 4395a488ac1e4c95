"""The sampling loop: the network proposes, the rules veto."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import torch

from ..errors import ClipLayoutError, RoomRefused
from ..geometry.habits import belongs
from ..geometry.placed import Placed
from ..geometry.site import Site
from ..library.asset import Asset
from ..library.index import Library
from ..models.layout import LayoutModel
from ..scene.kinds import ACCESSORIES, DRESSING, KINDS, LAMPS, LOW_TABLES, ROOM_TYPES, USUAL_FULLNESS, spoken
from ..scene.room import Piece, Room
from ..scene.schema import MAX_OBJECTS
from .arrangements import alike, arrangements
from .guidance import StyleGuide
from .offer import on_offer
from .proposer import Proposer

MAX_NEW_PIECES = 70
SIZES_TRIED = 4
SHORTLIST = 3
# An accent is better left out than put where the model thinks this much less of it than of its first choice.
ACCENTS, FAR_FETCHED = ACCESSORIES - {"ceiling_lamp"} | {"armchair", "stool"}, 3.0
ONE_IS_ENOUGH = {"dining_table", "tv_stand", "tv"}
NOT_DOUBLED = {"bed", "wardrobe", "dresser", "desk", "sideboard", "rug", "coffee_table", "mirror"}  # if it was given
IN_SETS = {"chair", "nightstand"}
NOT_TWICE, REPEAT = {"decor", "wall_art", "mirror", "plant"}, 5.0
DEFINE_A_ROOM = {"bed", "sofa", "dining_table"}  # asking for one does not put it in every type of room
MOST_IMAGINED = {"decor": 8, "wall_art": 4, "table_lamp": 4, "curtain": 4}
FEWEST_ORNAMENTS = 4  # in a lived-in room
SIZE_PULL = 30.0
AGAINST_A_GUIDE = 4.0  # or a slight lean in "wooden" would bring nursery furniture


@dataclass(frozen=True)
class Effort:
    draws: int
    temperature: float
    habits: bool = True
    choosy: bool = False  # starts again if what the room type leads one to expect finds no place


USUAL, WIDER = Effort(draws=24, temperature=0.5), Effort(draws=128, temperature=1.0)
# One for each try at a room's essentials. The last ones serve rooms without a straight wall to stand against.
TRIES = (
    *[replace(USUAL, choosy=True)] * 3, *[USUAL] * 2, *[WIDER] * 4, *[Effort(256, 1.6)] * 4,
    *[Effort(256, 3.0, habits=False)] * 4,
)  # fmt: skip


@dataclass
class Sampler:
    model: LayoutModel
    library: Library
    generator: torch.Generator
    guide: StyleGuide | None = None
    fullness: float = USUAL_FULLNESS
    style: Sequence[Piece] = ()  # pieces of other rooms, which this one is to match

    def site(self, room: Room) -> Site:
        return Site(room, self.library.by_id)

    def proposer(self, site: Site, imagined: Sequence[Piece] = ()) -> Proposer:
        return Proposer(self.model, self.library, site, self.generator, self.fullness, imagined)

    def furnish(self, room: Room, survey: torch.Generator, turn: int) -> Room:
        """The room with its own objects and new ones. Seeds that share a `survey` differ by their `turn`."""
        start = self._checked(room)
        missing, main = missing_in(start), ROOM_TYPES[str(room.room_type)].essentials[0]
        places = arrangements(self.proposer(start), main, survey) if main in missing else []
        for attempt, effort in enumerate(TRIES):
            place = places[(turn + attempt // 2) % len(places)] if places and effort.draws == USUAL.draws else None
            if site := _Filling(self, start, effort).run(place):
                return replace(room, objects=room.objects + _new(site))
        essentials = ", ".join(spoken(kind) for kind in dict.fromkeys(missing))
        raise RoomRefused(
            f"The room is too small, narrow or crowded for a {spoken(str(room.room_type))}: "
            f"no place for the {essentials} leaves the doors clear and a way to walk"
        )

    def raw(self, room: Room) -> Room:
        """The network's first draw at every step, unchecked."""
        site = self._checked(room)
        while _has_room_for_more(site):
            proposer = self.proposer(site)
            if (kind := proposer.kind(self.library.of_kind, may_stop=True)) is None:
                break
            asset = proposer.assets(kind, self.scores(proposer, kind))[0]
            site = _with_named(site, proposer.poses(asset, 1, USUAL.temperature)[0].raw)
        return replace(room, objects=room.objects + _new(site))

    def scores(self, proposer: Proposer, kind: str) -> torch.Tensor:
        """A prompt, or the style of a flat, takes the place of the room's own objects as what to match."""
        site = proposer.site
        if not self.guide and not self.style:
            return proposer.asset_scores(kind, site.pieces)
        matching = [*self.style, *_new(site)]
        scores = proposer.asset_scores(kind, matching, AGAINST_A_GUIDE)
        return scores + self.guide.bias(kind, len(matching)) if self.guide else scores

    def _checked(self, room: Room) -> Site:
        site, name = self.site(room), str(room.room_type)
        if name not in self.model.config.room_types:
            raise ClipLayoutError(f"This model furnishes {', '.join(self.model.config.room_types)}, not {name}")
        if site.floor.area < ROOM_TYPES[name].least_area:
            raise RoomRefused(
                f"The room is too small for a {spoken(name)}: it has {site.floor.area:.3g} m² "
                f"and needs at least {ROOM_TYPES[name].least_area:g} m²"
            )
        for kind in missing_in(site):
            if kind not in self.library.of_kind:
                some = any(asset.kind == kind for asset in self.library.assets)
                but = ". Those it has are filtered out, or are placed only on request" * some
                raise RoomRefused(f"The library has no {spoken(kind)}, which a {spoken(name)} needs{but}")
        return site


class _Filling:
    """One try at a room.

    What the library lacks, and dressing that finds no place, is imagined: the network sees it and goes on. Denied
    its lamp, it would make up for it with a second rug or a third sofa.
    """

    def __init__(self, sampler: Sampler, site: Site, effort: Effort) -> None:
        self.sampler, self.library, self.site, self.effort = sampler, sampler.library, site, effort
        self.kinds = set(sampler.model.config.kinds) & set(KINDS) - (
            NOT_DOUBLED & {piece.kind for piece in site.pieces}
        )
        self.imagined: list[Piece] = []
        self.expected = list(ROOM_TYPES[str(site.room.room_type)].expected)

    def run(self, place: Piece | None) -> Site | None:
        """Add pieces until the model stops. None if an essential finds no place."""
        if place and not self._add_main_piece(place):
            return None
        while _has_room_for_more(self.site):
            missing, proposer = missing_in(self.site), self.sampler.proposer(self.site, self.imagined)
            self.kinds -= ONE_IS_ENOUGH & {piece.kind for piece in self.site.pieces}
            # In a tight room, what is merely nice must not take the place of what is needed.
            pressed = bool(missing) and (self.effort.draws > USUAL.draws or not _new(self.site))
            kind = proposer.kind(missing[:1] if pressed else self.kinds, not missing, favoured=self._wanted())
            if missing and (kind is None or kind in ACCESSORIES):
                kind = missing[0]
            if kind in missing:
                if not self._add(proposer, kind, self.effort, however_odd=self.effort.draws > USUAL.draws):
                    return None
            elif self.expected and (kind is None or kind in ACCESSORIES):
                if not self._complete(self.expected.pop(0)) and self.effort.choosy:
                    return None
            elif kind is None:
                self._finish()
                break
            elif kind not in self.library.of_kind or not self._add(proposer, kind, USUAL):
                self._do_without(proposer, kind)
        return None if missing_in(self.site) else self.site

    def _finish(self) -> None:
        """The model may not stop without a lamp, what the user chose, and a few ornaments, where those fit."""
        ornaments = [(("decor",), n + 1) for n in range(round(FEWEST_ORNAMENTS * self.sampler.fullness))]
        chosen = [((kind,), 1) for kind in sorted(self._wanted() - DEFINE_A_ROOM)]
        # It takes a room that comes with lamps and ornaments for one that is past these.
        begun = self.sampler.fullness > 0.4 and any(piece.kind in DRESSING for piece in self.site.room.objects)
        for group, count in [(LAMPS, 1), *chosen, *[(("curtain",), 1), (("plant",), 1)] * begun, *ornaments]:
            self._complete(group, count)

    def _wanted(self) -> set[str]:
        return {asset.kind for asset in self.library.wanted} - {piece.kind for piece in self.site.pieces}

    def _do_without(self, proposer: Proposer, kind: str) -> None:
        imaginable = kind in ACCESSORIES or kind not in self.library.of_kind
        if imaginable and sum(piece.kind == kind for piece in self.imagined) < MOST_IMAGINED.get(kind, 2):
            self.imagined.append(proposer.imagine(kind))
        else:
            self.kinds.discard(kind)

    def _complete(self, group: Sequence[str], count: int = 1) -> bool:
        """Add one of these kinds if fewer than `count` stand. False if the library has one and it finds no place."""
        kinds = [kind for kind in group if kind in self.library.of_kind]
        if len(self.site.of_kind(*group)) >= count or not kinds or not _has_room_for_more(self.site):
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
        scores = self.sampler.scores(proposer, kind)
        if kind in NOT_TWICE and (used := [placed.piece.size for placed in self.site.of_kind(kind)]):
            sizes = on_offer(proposer.model, self.library, kind).sizes
            scores = scores - REPEAT * ((sizes[:, None] - torch.tensor(used)).abs().sum(-1) < 0.005).sum(dim=1)
        assets = proposer.assets(kind, scores, however_odd)
        if match := rest_of_the_set(proposer, kind):  # half a set looks wrong
            piece = place_one(proposer, [match], effort) or place_one(proposer, [match], WIDER)
            return self._keep(piece or place_one(proposer, assets if however_odd else [], effort))
        return self._keep(place_one(proposer, assets, effort))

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
        before, self.site = self.site, _with_named(self.site, piece)
        host = self.site.placed[-1]
        if all(self._accompany(host, [kind for kind in group if kind in self.library.of_kind]) for group in needs):
            return True
        self.site = before
        return False

    def _accompany(self, host: Placed, kinds: list[str]) -> bool:
        if not kinds or not _has_room_for_more(self.site):
            return True
        proposer = self.sampler.proposer(self.site, self.imagined)
        tries = (self._add(proposer, kind, effort) for effort in (USUAL, WIDER) for kind in kinds)
        return any(tries) and host.is_near(self.site.placed[-1])


def rest_of_the_set(proposer: Proposer, kind: str) -> Asset | None:
    """The asset of the chairs or nightstands that stand already, or of the lamp on the first nightstand."""
    site, library = proposer.site, proposer.library
    bedside = kind == "table_lamp" and len(site.of_kind(kind)) < len(site.of_kind("nightstand"))
    rows = (library.rows.get(first.piece.asset or "") for first in site.of_kind(kind)[:1] if kind in IN_SETS or bedside)
    return next((library.assets[n] for n in rows if n is not None and n in library.of_kind[kind]), None)


def _new(site: Site) -> list[Piece]:
    return site.pieces[len(site.room.objects) :]


def _has_room_for_more(site: Site) -> bool:
    return len(site.placed) < min(len(site.room.objects) + MAX_NEW_PIECES, MAX_OBJECTS)


def missing_in(site: Site) -> list[str]:
    essentials = Counter(ROOM_TYPES[str(site.room.room_type)].essentials)
    return list((essentials - Counter(piece.kind for piece in site.pieces)).elements())


def place_one(
    proposer: Proposer,
    assets: list[Asset],
    effort: Effort,
    wanted: Callable[[Piece], bool] = lambda piece: True,
    however_odd: bool = False,
) -> Piece | None:
    """The likeliest of the first few draws that pass. The likeliest of all would be the same for every seed."""
    site = proposer.site
    for asset in assets[: SIZES_TRIED - 1] + assets[SIZES_TRIED - 1 :][-1:]:
        passed, draws = [], proposer.poses(asset, effort.draws, effort.temperature)
        least = (
            max(draw.likelihood for draw in draws) - FAR_FETCHED
            if asset.kind in ACCENTS and not however_odd
            else -math.inf
        )
        for draw in (draw for draw in draws if draw.likelihood >= least and wanted(draw.piece)):
            sensible = belongs(site, draw.piece) or (not effort.habits and asset.kind != "chair")
            if sensible and site.veto(draw.piece) is None:
                passed.append(draw)
                if len(passed) == SHORTLIST:
                    break
        if passed:
            return max(passed, key=lambda draw: draw.likelihood).piece
    return None


def _with_named(site: Site, piece: Piece) -> Site:
    return site.with_piece(replace(piece, id=replace(site.room, objects=site.pieces).free_id(piece.kind)))
