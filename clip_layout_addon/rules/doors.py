"""The floor that a door keeps clear, and the open sides of a compact room. A door is a box without depth, facing in."""

import shapely

from ..domain.room import OPENING_HEIGHTS, Piece
from .boxes import Boxes, box_of

_, DOOR_HEIGHT = OPENING_HEIGHTS["door"]
LEAST_SWING, MOST_SWING = 0.7, 0.9
# In a compact room:
OPEN_SIDE, BEYOND = 1.0, 0.9  # an opening without a door is a whole side from this width; one may stand so far out
ON_THE_EDGE = 0.12  # how far from the outline an open side may be drawn
FRAME, THRESHOLD = 0.04, 0.08
PASSAGE, STEP_IN, PAST_THE_LEAF = 0.72, 0.38, 0.66  # a share of its width stays clear this deep, or this deep
SWEPT = ((0.45, 1.0), (0.75, 0.85), (1.0, 0.5))  # a quarter circle as three boxes from the hinge: along, and ahead
UNDER_THE_LEAF = 0.04  # a mat may lie there

Edge = tuple[float, float, float, float]


def is_open_side(door: Piece) -> bool:
    return bool(door.extra.get("open")) and door.size[0] > OPEN_SIDE


def hinge_of(door: Piece) -> int | None:
    """-1 or 1 along its own X if it swings in from that end, 0 if it sweeps no floor, and None if that is not known."""
    said = door.extra
    if said.get("open") or said.get("sliding") or said.get("style") == "sliding" or said.get("swing") == "out":
        return 0
    return 1 if said.get("hinge") == "a" else -1 if said.get("hinge") == "b" else None


def door_zones(door: Piece, compact: bool) -> list[Boxes]:
    """A room with space to spare keeps a square free whichever way the door opens, and a compact one what it must."""
    box, width = box_of(door)._replace(bottom=0.0, top=DOOR_HEIGHT), door.size[0]
    if not compact:
        return [box._replace(half_y=min(max(width, LEAST_SWING), MOST_SWING))]
    if is_open_side(door):
        return []
    box, hinge, leaf = box._replace(bottom=UNDER_THE_LEAF), hinge_of(door), min(width - 2 * FRAME, MOST_SWING)
    zones = [box.ahead(THRESHOLD), box.ahead(STEP_IN if hinge == 0 else PAST_THE_LEAF, PASSAGE)]
    if hinge is None:
        zones.append(box.ahead(leaf, 1 - 2 * FRAME / width))
    elif hinge:
        for along, ahead in SWEPT:
            x = hinge * (width / 2 - FRAME - along * leaf / 2)
            zones.append(box.part(x, -ahead * leaf / 2, along * leaf / 2, ahead * leaf / 2))
    return zones


def parted(edge: Edge, open_sides: list[Piece]) -> list[tuple[str, Edge]]:
    """An edge of the floor as its stretches of "wall" and of "open_side"."""
    x, y, to_x, to_y = edge
    length = ((to_x - x) ** 2 + (to_y - y) ** 2) ** 0.5
    spans = []
    for side in open_sides:
        (start, off), (end, other_off) = side.local((x, y)), side.local((to_x, to_y))
        if max(abs(off), abs(other_off)) < ON_THE_EDGE and abs(end - start) > 0.9 * length:
            spans.append(sorted((way * side.size[0] / 2 - start) / (end - start) for way in (-1, 1)))
    found, done, least = [], 0.0, FRAME / length
    for start, end in sorted(spans):
        start, end = done if start < done + least else start, 1.0 if end > 1 - least else end
        if start < end:
            found += [("wall", done, start), ("open_side", start, end)]
            done = end
    if not found:
        return [("wall", edge)]
    return [
        (role, (x + a * (to_x - x), y + a * (to_y - y), x + b * (to_x - x), y + b * (to_y - y)))
        for role, a, b in (*found, ("wall", done, 1.0))
        if a < b
    ]


def with_what_is_beyond(floor: shapely.Polygon, open_sides: list[Piece]) -> shapely.Polygon:
    beyond = [side.rectangle(-side.size[0] / 2, side.size[0] / 2, -ON_THE_EDGE, BEYOND) for side in open_sides]
    whole = shapely.union_all([floor, *shapely.polygons(beyond)])
    return max(shapely.get_parts(whole), key=lambda part: part.intersection(floor).area)
