"""What the user's rooms do differently. Without this, the sampler's rules would undo what the network has learnt."""

from collections import Counter
from collections.abc import Sequence

from ..domain.kinds import KINDS, kinds_with
from ..domain.room import Room
from ..domain.rule import HABIT
from ..library.index import Library
from ..networks.config import Customs
from ..rules.design import needs_of
from ..rules.inspection import Report, inspect

ROOMS_READ = 200
OFTEN, MOSTLY = 0.25, 0.75


def customs_in(rooms: Sequence[Room], library: Library) -> dict[str, Customs]:
    types = dict.fromkeys(str(room.room_type) for room in rooms)
    return {name: _customs([room for room in rooms if room.room_type == name][:ROOMS_READ], library) for name in types}


def _customs(rooms: list[Room], library: Library) -> Customs:
    counts = [Counter(piece.kind for piece in room.objects) for room in rooms]
    unruly = Counter(kind for kinds in map(_against_habit, rooms, inspect(rooms, library.by_id)) for kind in kinds)
    groups = {kind: kinds_with(*need.of) for need in needs_of(rooms[0].room_type) for kind in kinds_with(*need.of)}

    def having(kinds: Sequence[str], least: int = 1) -> int:
        return sum(sum(count[kind] for kind in kinds) >= least for count in counts)

    def is_optional(kind: str) -> bool:
        hosts = [name for name, row in KINDS.items() if any(kind in need.of for need in row.needs)]
        among = having(hosts) if hosts else len(rooms)  # few desks are no reason for none to get its chair
        return having(groups.get(kind, [kind])) < MOSTLY * among or (among > 0 and not having([kind]))

    return Customs(
        placed_freely=tuple(kind for kind in KINDS if unruly[kind] > OFTEN * max(having([kind]), OFTEN * len(rooms))),
        optional=tuple(filter(is_optional, KINDS)),
        repeated=tuple(kind for kind in KINDS if having([kind], least=2) > OFTEN * len(rooms)),
    )


def _against_habit(room: Room, report: Report) -> set[str]:
    return {room.objects[n].kind for n, rule in report.faults if n is not None and rule.weight == HABIT}
