"""Whether layouts can be used."""

from collections import Counter

from ..domain.room import Room
from ..rules.faults import faults
from ..rules.site import Site
from ..sampling.placing import missing_in


def is_sound(room: Room) -> bool:
    found = faults(room)
    return not (found["outside"] or found["colliding"] or found["cut off"] or missing_in(Site(room)))


def rates(rooms: list[Room]) -> dict[str, float]:
    total = sum(map(faults, rooms), Counter[str]())
    return {
        "Pieces in a room": total["pieces"] / len(rooms),
        "Pieces outside": total["outside"] / max(1, total["pieces"]),
        "Pieces colliding": total["colliding"] / max(1, total["pieces"]),
        "Doors and furniture reachable": 1 - total["cut off"] / max(1, total["destinations"]),
    }
