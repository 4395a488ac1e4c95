"""The plan that spreads a table's seats evenly round it."""

import math

from ..domain.rule import POINT
from ..rules.design import is_uneven, lopsidedness
from ..rules.layouts import Placed
from .assets import AT_A_TABLE, rest_of_the_set
from .candidate import Candidate
from .constraints import around, within
from .goal import WIDER, Goal, Plan

LONG_TABLE = 2.0  # metres, from which it takes twice the seats


def evened_out(candidate: Candidate, table: Placed, seats: list[Placed]) -> Plan[float]:
    """Add seats on the emptier side, or else take back the last ones. Returns what the loss of those costs."""
    layout, kind, seats = candidate.layout, seats[-1].piece.kind, list(seats)
    while is_uneven(table, seats) and candidate.has_room_for_more:
        x, y = lopsidedness(table, seats)
        costs = [around((table.box.x - x, table.box.y - y), math.hypot(x, y)), within(AT_A_TABLE, table.box)]
        if not (seat := (yield Goal(kind, (WIDER,), assets=rest_of_the_set(candidate, kind), costs=costs))):
            break
        seats.append(seat)
    even = next(n for n in range(len(seats), -1, -1) if not is_uneven(table, seats[:n]))
    spare = seats[even:]
    if not spare or spare != layout.new[-len(spare) :]:
        return 0.0
    candidate.keep_new(len(layout.new) - len(spare))
    return POINT if even <= 2 and table.piece.size[0] > LONG_TABLE else 0.0
