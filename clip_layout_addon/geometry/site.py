"""Whether a piece fits in a room as it stands: the vetoes that keep a room usable."""

import copy
import math
from collections.abc import Iterator
from dataclasses import dataclass

import shapely
from shapely import LineString, Point, Polygon

from ..scene.kinds import STORAGE, TABLES
from ..scene.room import Piece, Room
from .outline import floor_polygon, largest_part, plan, strip_ahead, walls

TOUCH = 0.004  # less overlap than this is contact
HEADROOM = 1.95
WALKWAY = 0.52
REACH = 0.3
WINDOW_DEPTH = 0.45
ABOVE_SILL = 0.35
FRONT_CLEARANCE = dict.fromkeys(STORAGE, 0.55) | {"sofa": 0.3, "armchair": 0.3, "desk": 0.6, "nightstand": 0.3}
USED_FROM_THE_FRONT = STORAGE - {"tv_stand"}
USED_FROM_ANY_SIDE = TABLES | {"bed", "sofa", "armchair"}
CUTS_OFF_LIGHT = STORAGE | {"tv", "mirror", "wall_art"}


@dataclass(frozen=True)
class Placed:
    piece: Piece
    plan: Polygon
    front: Polygon | None  # floor that must stay free for the piece to be used

    @classmethod
    def of(cls, piece: Piece) -> "Placed":
        depth = FRONT_CLEARANCE.get(piece.kind)
        return cls(piece, plan(piece), strip_ahead(piece, depth, share=0.85) if depth else None)

    @property
    def in_the_way(self) -> bool:
        return self.piece.kind not in ("rug", "curtain") and self.piece.bottom < 1.2 and self.piece.top > 0.08


class Site:
    """A room with the pieces placed so far. Adding a piece gives a new site, so going back is free."""

    def __init__(self, room: Room, walkway: float = WALKWAY) -> None:
        self.room = room
        self.floor = floor_polygon(room)
        self.walls = walls(self.floor, room.ceiling_height)
        self.boundary = self.floor.boundary
        self.placed: list[Placed] = []
        self._inside = self.floor.buffer(TOUCH, join_style="mitre")
        self._stride = walkway / 2

        lines = [(opening, LineString([opening.a, opening.b])) for opening in room.openings]
        self.doors = [line for opening, line in lines if opening.kind == "door"]
        swings = [door.buffer(min(max(door.length, 0.7), 0.9), cap_style="flat") for door in self.doors]
        marked = [shapely.make_valid(Polygon(ring)) for ring in room.keep_clear or []]
        self.keep_clear = shapely.union_all(swings + marked)
        self.windows = [(o, line.buffer(WINDOW_DEPTH, cap_style="flat")) for o, line in lines if o.kind == "window"]
        self._low_ceilings = [(shapely.make_valid(Polygon(z.polygon)), z.height) for z in room.ceiling_zones or []]
        shapely.prepare([self._inside, self.keep_clear])

        self._walkable = self.floor.buffer(-self._stride)
        self._destinations = list(self.doors)
        for piece in room.objects:
            self._add(Placed.of(piece))
        # What the room's own objects already cut off is not held against new pieces.
        self._destinations = [d for d, ok in zip(self._destinations, self._reachable(), strict=True) if ok]

    @property
    def pieces(self) -> list[Piece]:
        return [placed.piece for placed in self.placed]

    def of_kind(self, *kinds: str) -> list[Placed]:
        return [placed for placed in self.placed if placed.piece.kind in kinds]

    def with_piece(self, piece: Piece) -> "Site":
        site = copy.copy(self)
        site._add(Placed.of(piece))
        return site

    def veto(self, piece: Piece) -> str | None:
        """Why the piece cannot go there, or None if it can."""
        return next(self._objections(piece), None)

    def _objections(self, piece: Piece) -> Iterator[str]:
        new = Placed.of(piece)
        if not self._inside.covers(new.plan):
            yield "outside"
        if piece.top > self._ceiling_over(new.plan) + TOUCH:
            yield "too tall"
        if piece.bottom < HEADROOM and self.keep_clear.intersects(new.plan):
            yield "blocks a door"
        if piece.kind in CUTS_OFF_LIGHT and any(
            piece.top > window.bottom + ABOVE_SILL and zone.intersects(new.plan) for window, zone in self.windows
        ):
            yield "blocks a window"
        if new.front and not self._inside.covers(new.front):
            yield "faces a wall"
        for other in self.placed:
            if _collide(new, other):
                yield "collides"
            if _stands_before(new, other) or _stands_before(other, new):
                yield "blocks a front"
        if piece.kind == "ceiling_lamp" and piece.bottom < HEADROOM and not self._lights_a_table(piece):
            yield "hangs too low"
        if new.in_the_way and not all(self.with_piece(piece)._reachable()):
            yield "blocks the way"

    def _add(self, new: Placed) -> None:
        self.placed = [*self.placed, new]
        if not new.in_the_way:
            return
        self._walkable = self._walkable.difference(new.plan.buffer(self._stride, quad_segs=4))
        if new.piece.kind in USED_FROM_THE_FRONT:
            self._destinations = [*self._destinations, strip_ahead(new.piece, TOUCH, share=0.4)]
        elif new.piece.kind in USED_FROM_ANY_SIDE:
            self._destinations = [*self._destinations, new.plan]

    def _reachable(self) -> list[bool]:
        main = largest_part(self._walkable)
        return [main.distance(destination) <= self._stride + REACH for destination in self._destinations]

    def _ceiling_over(self, area: Polygon) -> float:
        return min(
            [self.room.ceiling_height] + [height for zone, height in self._low_ceilings if zone.intersects(area)]
        )

    def _lights_a_table(self, lamp: Piece) -> bool:
        shade = Point(lamp.center[:2]).buffer(lamp.size[0] / 4)
        return any(t.plan.covers(shade) and lamp.bottom > t.piece.top + 0.7 for t in self.of_kind("dining_table"))


def _collide(a: Placed, b: Placed) -> bool:
    if min(a.piece.top, b.piece.top) - max(a.piece.bottom, b.piece.bottom) <= TOUCH:
        return False
    if (a.piece.kind == "rug") != (b.piece.kind == "rug") or not a.plan.intersects(b.plan):
        return False
    overlap = a.plan.intersection(b.plan)
    for seat, table in ((a, b), (b, a)):
        if seat.piece.kind == "chair" and table.piece.kind in TABLES:
            return not _tucked_in(seat, table, overlap)
    return not overlap.buffer(-TOUCH / 2).is_empty


def _tucked_in(seat: Placed, table: Placed, overlap: Polygon) -> bool:
    """Only the front of the seat is under the table, and clear of the legs at its corners."""
    near_a_leg = shapely.distance(overlap, shapely.points(table.piece.corners())).min() < 0.1
    backrest = LineString(seat.piece.corners()[2:])
    square = abs(math.sin(2 * (seat.piece.yaw - table.piece.yaw))) < 0.5 or table.piece.outline is not None
    return square and not near_a_leg and backrest.distance(table.plan) > seat.piece.size[1] / 2


def _stands_before(blocker: Placed, owner: Placed) -> bool:
    if owner.front is None or not blocker.in_the_way or blocker.piece.bottom >= owner.piece.top - TOUCH:
        return False
    belongs_there = owner.piece.kind == "desk" and blocker.piece.kind in ("chair", "stool")
    return not belongs_there and owner.front.intersects(blocker.plan)
