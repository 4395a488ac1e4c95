"""Points of design that belong to a whole room: what it needs, sets that are even, and no dead floor."""

import math
from collections.abc import Iterable

import numpy as np

from ..domain.kinds import SEAT_WIDTH, kind_of, kinds_with, mounted
from ..domain.room import Piece, Point
from ..domain.room_types import ALL_ROOM_TYPES, FINISHING
from ..domain.rule import POINT, Need, Rule
from .boxes import Boxes, Pair, stacked
from .layouts import NO_CARRIER, UNDERFOOT, Layout, Placed, Proposals
from .predicates import holds
from .roles import kind_number, roles_of

VOID = Rule("has a void", "", reach=1.36, weight=POINT)  # the radius; the samples' spacing makes it 3 m across at most
UNEVEN = Rule("has an uneven set", "", reach=0.1, weight=POINT)
AT_A_TABLE, AT_A_WALL = 0.5, 0.45


def amount_of(need: Need, piece: Piece) -> float:
    if need.measure == "seats":
        return max(1, piece.size[0] // SEAT_WIDTH)
    return piece.size[0] if need.measure == "metres" else 1


def shortfall(layout: Layout, need: Need) -> float:
    """How much of it the room still lacks."""
    if layout.site.area < need.from_area:
        return 0
    if need.given and not any(_asks_for(need, layout, placed) for placed in layout.of_kind(*kinds_with(*need.given))):
        return 0
    kinds = kinds_with(*need.of)
    if need.measure in ("pieces", "windows"):
        wanted = min(need.amount, len(layout.site.window_spans)) if need.measure == "windows" else need.amount
        return max(0, wanted - sum(layout.counts[kind] for kind in kinds))
    return max(0, need.amount - sum(amount_of(need, placed.piece) for placed in layout.of_kind(*kinds)))


def _asks_for(need: Need, layout: Layout, placed: Placed) -> bool:
    if placed.piece.size[0] < need.from_width:
        return False
    if not need.unless:
        return True
    room, kind, carrier = np.array([[layout.number], [kind_number(placed.piece.kind)], [NO_CARRIER]])
    return not holds(layout.layouts, Proposals(room, kind, stacked([placed.box]), carrier, carrier < 0), need.unless)[0]


def needs_of(room_type: str | None) -> tuple[Need, ...]:
    needs = ALL_ROOM_TYPES[room_type].needs if room_type in ALL_ROOM_TYPES else ()
    return (*needs, *FINISHING) if needs else ()


def void_in(layout: Layout) -> Point | None:
    """The middle of the largest stretch of bare floor, if that is too large."""
    if layout.site.ways.compact or layout.site.area < math.pi * VOID.reach**2:
        return None
    layouts, (x, y) = layout.layouts, layout.site.samples
    boxes = Boxes(*layouts.boxes[:, layout.number])
    solid = roles_of(("wall", *mounted("floor")))[layouts.roles[layout.number]] & (boxes.top > UNDERFOOT)
    boxes = boxes.take((solid & (boxes.bottom < 1)) | roles_of(mounted("under"))[layouts.roles[layout.number]])
    across, along = boxes.local(x[:, None], y[:, None])
    across, along = (
        np.maximum(np.abs(v) - half + boxes.radius, 0) for v, half in ((across, boxes.half_x), (along, boxes.half_y))
    )
    free = (np.sqrt(across * across + along * along) - boxes.radius).min(axis=1)
    return (float(x[free.argmax()]), float(y[free.argmax()])) if free.max(initial=0) > VOID.reach else None


def sets_in(layout: Layout) -> Iterable[tuple[Placed, list[Placed]]]:
    """Each table that stands free of the walls, with the pieces that are to be spread evenly round it."""
    seats = [placed for placed in layout.placed if kind_of(placed.piece.kind).surrounds]
    for table in layout.of_kind(*{kind for seat in seats for kind in kinds_with(*kind_of(seat.piece.kind).surrounds)}):
        if Pair(table.box, layout.site.wall_boxes).gap.min() > AT_A_WALL:
            yield table, [seat for seat in seats if _is_at(seat, table)]


def _is_at(seat: Placed, table: Placed) -> bool:
    x, y = table.box.local(*seat.box.point(0.0, -seat.box.half_y))
    return abs(x) < table.box.half_x + AT_A_TABLE / 2 and abs(y) < table.box.half_y + AT_A_TABLE / 2


def lopsidedness(table: Placed, seats: list[Placed]) -> Point:
    """The sum of how far each seat is from the table's middle."""
    return sum(seat.box.x - table.box.x for seat in seats), sum(seat.box.y - table.box.y for seat in seats)


def is_uneven(table: Placed, seats: list[Placed]) -> bool:
    return len(seats) > 2 and math.hypot(*lopsidedness(table, seats)) > UNEVEN.reach * len(seats)


def faults_of_the_whole(layout: Layout) -> list[Rule]:
    unmet = (need for need in needs_of(layout.site.room.room_type) if shortfall(layout, need))
    faults = [Rule(f"lacks {' or '.join(need.of)}", "", need.of, weight=need.weight) for need in unmet]
    faults += [UNEVEN for table, seats in sets_in(layout) if is_uneven(table, seats)]
    return [*faults, VOID] if void_in(layout) else faults
