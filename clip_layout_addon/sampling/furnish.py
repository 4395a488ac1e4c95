"""Furnishing a whole room."""

from collections.abc import Collection
from dataclasses import replace

import torch

from ..domain.errors import RoomRefused
from ..domain.kinds import spoken
from ..domain.room import Piece, Room
from ..domain.room_types import ROOM_TYPES
from ..domain.schema import MAX_OBJECTS
from ..language.guidance import Encode
from ..language.request import Item, Request
from ..rules.site import Site
from .arrangements import arrangements
from .filling import Filling
from .placing import USUAL, WIDER, Effort, Sampler, has_room_for_more, missing_in, new_in
from .staging import Staging

# One for each try at a room's essentials. The last ones serve rooms without a straight wall to stand against.
TRIES = (
    *[replace(USUAL, choosy=True)] * 3, *[USUAL] * 2, *[WIDER] * 4, *[Effort(256, 1.6)] * 4,
    *[Effort(256, 3.0, habits=False)] * 4,
)  # fmt: skip


def furnish(sampler: Sampler, room: Room, survey: torch.Generator, turn: int) -> Room:
    """The room with its own objects and new ones. Seeds that share a `survey` differ by their `turn`."""
    start = checked(sampler, room)
    missing, main = missing_in(start), ROOM_TYPES[str(room.room_type)].essentials[0]
    places = arrangements(sampler.proposer(start), main, survey) if main in missing else []
    for attempt, effort in enumerate(TRIES):
        place = places[(turn + attempt // 2) % len(places)] if places and effort.draws == USUAL.draws else None
        if site := Filling(sampler, start, effort).run(place):
            return _furnished(site)
    raise _too_small(start)


def furnish_as_described(
    sampler: Sampler, room: Room, request: Request, encode: Encode
) -> tuple[Room, dict[Item, list[Piece]]]:
    """The named pieces come first, and the model then fills the room around them. Each item's pieces come too."""
    start = checked(sampler, room, request.excluded)
    staging = Staging(sampler, start, request, encode)
    if (stage := staging.best()) is None:
        raise _too_small(start)
    site = Filling(staging.sampler, stage.site, USUAL, request.closed(), staging.allowed).run(None) or stage.site
    return _furnished(site), stage.pieces


def unaided(sampler: Sampler, room: Room, most: int | None = None) -> Room:
    """The network's first draw at every step, unchecked. With `most`, it adds no more pieces than that."""
    site = checked(sampler, room)
    while has_room_for_more(site) and len(new_in(site)) != most:
        proposer, kinds, piece = sampler.proposer(site), set(sampler.library.of_kind), None
        while piece is None:
            if (kind := proposer.kind(kinds, may_stop=True)) is None:
                return _furnished(site)
            kinds.remove(kind)
            piece = proposer.unaided(kind, sampler.scores(proposer, kind))
        site = site.with_named(piece)
    return _furnished(site)


def _furnished(site: Site) -> Room:
    return replace(site.room, objects=site.room.objects + new_in(site))


def _too_small(site: Site) -> RoomRefused:
    if len(site.placed) + len(missing_in(site)) > MAX_OBJECTS:
        return RoomRefused(f"The room has {len(site.placed)} objects already, and the limit is {MAX_OBJECTS}")
    essentials = ", ".join(spoken(kind) for kind in dict.fromkeys(missing_in(site)))
    return RoomRefused(
        f"The room is too small, narrow or crowded for a {spoken(str(site.room.room_type))}: "
        f"no place for the {essentials} leaves the doors clear and a way to walk"
    )


def checked(sampler: Sampler, room: Room, unwanted: Collection[str] = ()) -> Site:
    site, name = sampler.site(room), str(room.room_type)
    site.unwanted = unwanted
    if name not in sampler.model.config.room_types:
        raise RoomRefused(f"This model furnishes {', '.join(sampler.model.config.room_types)}, not {name}")
    if site.floor.area < ROOM_TYPES[name].least_area:
        raise RoomRefused(
            f"The room is too small for a {spoken(name)}: it has {site.floor.area:.3g} m² "
            f"and needs at least {ROOM_TYPES[name].least_area:g} m²"
        )
    for kind in missing_in(site):
        if kind not in sampler.library.of_kind:
            some = any(asset.kind == kind for asset in sampler.library.assets)
            but = ". Those it has are filtered out, or are placed only on request" * some
            raise RoomRefused(f"The library has no {spoken(kind)}, which a {spoken(name)} needs{but}")
    return site
