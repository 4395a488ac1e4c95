"""Whether layouts can be used."""

from ..domain.room import Room
from ..rules.inspection import inspect
from ..rules.roles import COLLIDES, OUTSIDE
from ..rules.walkways import TO_A_DOOR


def is_sound(room: Room) -> bool:
    return inspect([room])[0].is_sound


def rates(rooms: list[Room]) -> dict[str, float]:
    reports, pieces = inspect(rooms), sum(len(room.objects) for room in rooms)
    outside, colliding = (sum(len(report.pieces_that(rule)) for report in reports) for rule in (OUTSIDE, COLLIDES))
    cut_off = sum(rule.fault == TO_A_DOOR.fault for report in reports for _, rule in report.faults)
    return {
        "Pieces in a room": pieces / len(rooms),
        "Pieces outside": outside / max(1, pieces),
        "Pieces colliding": colliding / max(1, pieces),
        "Doors and furniture reachable": 1 - cut_off / max(1, sum(report.destinations for report in reports)),
    }
