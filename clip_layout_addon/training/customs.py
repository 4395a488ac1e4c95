"""What the user's rooms do differently. Without this, the sampler's rules would undo what the network has learnt."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from ..domain.kinds import KINDS, LAMPS, TABLES
from ..domain.room import Room, placing_order
from ..domain.room_types import ROOM_TYPES
from ..library.index import Library
from ..networks.config import Customs
from ..rules.habits import belongs
from ..rules.site import Site

ROOMS_READ = 200
OFTEN, MOSTLY = 0.25, 0.75


def customs_in(rooms: Sequence[Room], library: Library) -> dict[str, Customs]:
    types = dict.fromkeys(str(room.room_type) for room in rooms)
    return {name: _customs([room for room in rooms if room.room_type == name][:ROOMS_READ], library) for name in types}


def _customs(rooms: list[Room], library: Library) -> Customs:
    counts = [Counter(piece.kind for piece in room.objects) for room in rooms]
    unruly = Counter(kind for room in rooms for kind in _against_habit(room, library))
    groups = {kind: group for group in (LAMPS, *ROOM_TYPES[str(rooms[0].room_type)].expected) for kind in group}

    def having(kinds: Sequence[str], least: int = 1) -> int:
        return sum(sum(count[kind] for kind in kinds) >= least for count in counts)

    def is_optional(kind: str) -> bool:
        among = having(sorted(TABLES)) if kind == "chair" else len(rooms)  # few desks are no reason for none to get one
        return having(groups.get(kind, [kind])) < MOSTLY * among or (among > 0 and not having([kind]))

    return Customs(
        placed_freely=tuple(kind for kind in KINDS if unruly[kind] > OFTEN * max(having([kind]), OFTEN * len(rooms))),
        optional=tuple(filter(is_optional, KINDS)),
        repeated=tuple(kind for kind in KINDS if having([kind], least=2) > OFTEN * len(rooms)),
    )


def _against_habit(room: Room, library: Library) -> set[str]:
    site, kinds = Site(replace(room, objects=[]), library.by_id), set()
    for piece in sorted(room.objects, key=placing_order):
        if piece.kind != "curtain" and not belongs(site, piece):  # a curtain is cut to a window or is of no use
            kinds.add(piece.kind)
        site = site.with_piece(piece)
    return kinds
