"""The middle line of a narrow room, and the lamps along it."""

import math

import shapely

from ....domain.room import Piece
from ....rules.mounting import SHORTEST_CORD
from ..draft import Draft
from ..poses import relative

LAMP_SPACING, HEADROOM = 3.0, 2.1


def middle_before(draft: Draft, wall: Piece, x: float) -> float:
    """Half way to the wall opposite, along the wall's own Y."""
    across = shapely.LineString([wall.point(x, -0.05), wall.point(x, -30)]).intersection(draft.site.floor.boundary)
    return -shapely.Point(wall.point(x, 0)).distance(across) / 2 if not across.is_empty else 0.0


def ceiling_lamps(draft: Draft, pendants: bool = False) -> None:
    """Evenly along the longest wall, and one for each arm that these leave dark."""
    lamps = sorted(draft.usable["ceiling_lamp"], key=lambda lamp: lamp.size[2])
    highest = min(SHORTEST_CORD, draft.site.height - HEADROOM) if pendants else 0
    lamp = [lamps[0], *(lamp for lamp in lamps if lamp.size[2] < highest)][-1]
    for wall in (wall for n, wall in enumerate(draft.site.walls[:5]) if wall.size[0] > 1.5 or not n):
        count = max(1, round(wall.size[0] / LAMP_SPACING))
        for x in (((n + 0.5) / count - 0.5) * wall.size[0] for n in range(count)):
            piece = relative(lamp, wall, x, middle_before(draft, wall, x), bottom=HEADROOM)
            if all(math.dist(piece.center[:2], p.center[:2]) > 2.0 for p in draft.pieces("ceiling_lamp")):
                draft.add_first([piece])
