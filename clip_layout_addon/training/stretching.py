"""A few rooms made into many. Twenty rooms are learnt by heart; the same rooms in other sizes teach their habits."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from random import Random

import numpy as np
import shapely

from ..domain.kinds import mounted
from ..domain.room import Piece, Point, Room
from ..domain.rule import HARD
from ..rules.inspection import inspect
from ..rules.outline import floor_polygon, plan, walls

ENOUGH, MOST_OF_ONE, TRIES = 600, 30, 2
SHRUNK, GROWN = 0.8, 1.3
WITH_A_PIECE, AT_A_WALL, BEFORE_A_WALL = 0.5, 0.3, 1.2


def with_stretched(rooms: Sequence[Room]) -> Iterator[Room]:
    """Each room, and if they are few, stretched ones that have no more faults than it."""
    for room in rooms:
        yield room
        if (wanted := min(MOST_OF_ONE, ENOUGH // len(rooms) - 1)) > 0:
            rng, floor = Random(str(room.floor)), floor_polygon(room)
            holds = [_hold(floor, _leader(floor, piece, room.objects)) for piece in room.objects]
            variants = [_stretched(walls(floor, 0)[0], room, holds, rng) for _ in range(TRIES * wanted)]
            own, *theirs = (
                Counter(r.fault for _, r in report.faults if r.weight == HARD) for report in inspect([room, *variants])
            )
            yield from islice(
                (variant for variant, faults in zip(variants, theirs, strict=True) if faults <= own), wanted
            )


def _leader(floor: shapely.Polygon, piece: Piece, pieces: list[Piece]) -> Piece:
    """The piece that it moves with: the largest near it, unless it stands at a wall of its own."""

    def leads(other: Piece) -> bool:
        if piece.rests_on(other):
            return True
        larger = piece.kind in mounted("under") or math.prod(other.size[:2]) > math.prod(piece.size[:2])
        free = (
            floor.boundary.distance(shapely.Point(piece.point(0, piece.size[1] / 2))) > AT_A_WALL
            or math.cos(piece.yaw - other.yaw) > 0.99
        )
        standing = other.kind not in mounted("under") and other.bottom < 0.05 and piece.kind not in mounted("opening")
        return larger and free and standing and plan(piece).distance(plan(other)) < WITH_A_PIECE

    rest = [other for other in pieces if other is not piece]
    leader = max(filter(leads, rest), key=lambda other: math.prod(other.size[:2]), default=None)
    return _leader(floor, leader, rest) if leader else piece


def _hold(floor: shapely.Polygon, piece: Piece) -> Point:
    """The point that it keeps its distance from: on the wall behind it, and on one that is close beside it."""

    def wall_at(x: int, y: int, within: float) -> float | None:
        length = abs(x) * piece.size[0] / 2 + abs(y) * piece.size[1] / 2 + within
        hits = floor.boundary.intersection(shapely.LineString([piece.point(0, 0), piece.point(x * length, y * length)]))
        return None if hits.is_empty else (x + y) * hits.distance(shapely.Point(piece.point(0, 0)))

    beside = wall_at(-1, 0, AT_A_WALL) or wall_at(1, 0, AT_A_WALL) or 0.0
    return piece.point(beside * (piece.kind not in mounted("opening")), wall_at(0, 1, BEFORE_A_WALL) or 0.0)


def _stretched(frame: Piece, room: Room, holds: list[Point], rng: Random) -> Room:
    along, across = (rng.uniform(SHRUNK, GROWN) for _ in range(2))

    def moved(point: Sequence[float]) -> Point:
        x, y = frame.local(point)
        return frame.point(along * x, across * y)

    def shifted(piece: Piece, hold: Point) -> Piece:
        dx, dy = np.subtract(moved(hold), hold).tolist()
        outline = piece.outline and [(x + dx, y + dy) for x, y in piece.outline]
        return replace(piece, center=(piece.center[0] + dx, piece.center[1] + dy, piece.center[2]), outline=outline)

    return replace(
        room,
        floor=list(map(moved, room.floor)),
        holes=[list(map(moved, hole)) for hole in room.holes],
        openings=[replace(opening, a=moved(opening.a), b=moved(opening.b)) for opening in room.openings],
        objects=list(map(shifted, room.objects, holds)),
    )
