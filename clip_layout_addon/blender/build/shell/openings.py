"""A door and windows for a floor that has none, where the furniture leaves room for them."""

import math
from dataclasses import replace
from itertools import islice

from ....domain.kinds import mounted
from ....domain.room import OPENING_HEIGHTS, Opening, Piece, Room, edges, signed_area
from ....rules.stretches import Stretch, free_stretches, wall_lines

# The width of a door, the free floor before it and its swing. The first that has a place is taken.
DOORS: tuple[tuple[float, float, dict[str, str]], ...] = (
    (0.86, 0.8, {}),
    (0.86, 0.4, {"swing": "out"}),
    (0.66, 0.4, {"swing": "out"}),
)
WINDOW_WIDTHS = (0.6, 2.2)
FLOOR_PER_WINDOW = 17.0  # m²


def with_openings(room: Room) -> Room:
    if room.openings:
        return room
    ring = room.floor if signed_area(room.floor) > 0 else room.floor[::-1]
    walls = [
        Piece(
            "wall",
            ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2, 0),
            (math.dist(a, b), 0, 0),
            math.atan2(a[1] - b[1], a[0] - b[0]),
        )
        for a, b in edges(ring)
    ]
    long_walls = sorted((wall for wall in walls if wall.size[0] > 0.8), key=lambda wall: -wall.size[0])[:40]
    taken = wall_lines(walls)

    def free(above: float, depth: float) -> list[Stretch]:
        pieces = [p.corners() for p in room.objects if p.top > above and p.kind not in mounted("ceiling")]
        return sorted(free_stretches(long_walls, taken + pieces, 0.02, depth), key=lambda stretch: -stretch.length)

    def opening(kind: str, stretch: Stretch, width: float) -> Opening:
        spare, (bottom, top) = (stretch.length - width) / 2, OPENING_HEIGHTS[kind]
        left = stretch.left + (min(spare, 0.15) if kind == "door" else spare)
        right = left + width
        taken.append(stretch.wall.rectangle(left - 0.1, right + 0.1, -0.1, 0))
        top = min(top, room.ceiling_height - 0.1)
        return Opening(kind, stretch.wall.point(left, 0), stretch.wall.point(right, 0), bottom, top)

    doorways = (
        (s, width, swing) for width, depth, swing in DOORS for s in free(0.08, depth)[::-1] if s.length > width + 0.04
    )
    openings = [replace(opening("door", s, width), extra=dict(swing)) for s, width, swing in islice(doorways, 1)]
    for n in range(min(6, 1 + int(abs(signed_area(ring)) / FLOOR_PER_WINDOW))):
        for stretch in free(1.12, 0.35)[:1]:
            if stretch.length - 0.3 >= WINDOW_WIDTHS[0] * (1.7 if n else 1):  # a narrow one only beats none
                openings.append(opening("window", stretch, min(stretch.length - 0.3, WINDOW_WIDTHS[1])))
    return replace(room, openings=openings)
