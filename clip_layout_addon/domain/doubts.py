"""What can be read in a room, but is unlikely to be meant. The room is in metres."""

import math
from collections.abc import Iterator

from .kinds import KINDS, kind_of, spoken
from .room import Piece, Point, Room, bounds, distance_to
from .units import ON_THE_OUTLINE, is_on_the_outline

CEILING_IN_FEET, DOOR_IN_FEET = 7.0, 2.2  # and above
MOST_NAMED = 5


def doubts(room: Room) -> Iterator[str]:
    for n, opening in enumerate(room.openings):
        name = f"openings[{n}] ({opening.kind})"
        if not is_on_the_outline(opening, [room.floor, *room.holes]):
            yield f"{name} is not on the floor's outline, so furniture may block the real one"
        if opening.bottom >= room.ceiling_height or opening.top > room.ceiling_height + 1:
            yield f"{name} reaches {opening.top:g} m, and the ceiling is at {room.ceiling_height:g} m"
    doors = [math.dist(o.a, o.b) for o in room.openings if o.kind == "door" and not o.extra.get("open")]
    if (room.ceiling_height >= CEILING_IN_FEET or len(doors) > 1) and min(doors, default=math.inf) >= DOOR_IN_FEET:
        yield 'Its lengths are read as metres, but look like feet. If they are, add "units": "ft"'
    areas = {"keep_clear": room.keep_clear or [], "ceiling_zones": [z.polygon for z in room.ceiling_zones or []]}
    for field, rings in areas.items():
        yield from (f"{field}[{n}] lies outside the room" for n, ring in enumerate(rings) if _misses(ring, room))
    for n, piece in enumerate(room.objects):
        yield from (f"objects[{n}] ({piece.kind}) {doubt}" for doubt in _about_a_piece(piece, room))
    if unknown := list(dict.fromkeys(piece.kind for piece in room.objects if piece.kind not in KINDS)):
        some = ", ".join(unknown[:MOST_NAMED]) + (" and more" if len(unknown) > MOST_NAMED else "")
        yield f"Of no known kind, and so only in the way: {some}"


def _misses(ring: list[Point], room: Room) -> bool:
    (left, near, right, far), (west, south, east, north) = bounds(ring), bounds(room.floor)
    return left > east or right < west or near > north or far < south


def _is_outside(piece: Piece, room: Room) -> bool:
    if room.holds(piece.center) or distance_to(room.floor, piece.center) <= ON_THE_OUTLINE:
        return False
    return not any(map(room.holds, piece.outline or piece.corners()))


def _about_a_piece(piece: Piece, room: Room) -> Iterator[str]:
    least, most = kind_of(piece.kind).longest
    # A library's asset has been judged by its size already, and curtains and fitted wardrobes may line a whole wall.
    if not piece.asset and not least / 2 <= max(piece.size) <= 2 * most:
        size = " x ".join(f"{length:g}" for length in piece.size)
        yield f"measures {size} m, which no {spoken(piece.kind)} does"
    if _is_outside(piece, room):
        yield "lies outside the room"
    elif piece.bottom >= room.ceiling_height + 0.1 or piece.top < 0:
        yield f"lies outside the room, at a height of {piece.center[2]:g} m"
    elif piece.bottom < -0.1 and piece.center[2] < piece.size[2] / 4:
        yield "is sunk into the floor: center is the middle of its box, and not of its base"
