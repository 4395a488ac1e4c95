"""Whether a piece fits in a room as it stands: the vetoes that keep a room usable."""

import copy
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from functools import cached_property

import shapely
from shapely import LineString, Point, Polygon

from ..domain.asset import Asset
from ..domain.kinds import CARRIED, HUNG, STORAGE, TABLES
from ..domain.room import Piece, Room
from ..domain.room_types import USUAL_WALKWAY
from .outline import facing_in, floor_polygon, largest_part, strip_ahead, walls
from .placed import TOUCH, Placed, collide, stands_before

HEADROOM = 1.95
REACH = 0.3
LEAST_SWING, MOST_SWING = 0.7, 0.9
WINDOW_DEPTH = 0.45
ABOVE_SILL = 0.35
ON_THE_WALL = 0.035
USED_FROM_THE_FRONT = STORAGE - {"tv_stand"}
USED_FROM_ANY_SIDE = TABLES | {"bed", "sofa", "armchair"}
CUTS_OFF_LIGHT = STORAGE | HUNG | {"tv"}


class Site:
    """A room with the pieces placed so far. Adding a piece gives a new site, so going back is free."""

    placed_freely: Collection[str] = ()  # kinds that the vetoes of habit leave alone
    unwanted: Collection[str] = ()  # kinds that the room does without, even if its type needs them

    def __init__(self, room: Room, assets: Mapping[str, Asset] | None = None, walkway: float = USUAL_WALKWAY) -> None:
        self.room, self._assets = room, assets or {}
        self.floor = floor_polygon(room)
        self.walls = walls(self.floor, room.ceiling_height)
        self.boundary = self.floor.boundary
        self.placed: list[Placed] = []
        self.fittings = [Placed(piece) for piece in room.fittings or []]
        self._inside = self.floor.buffer(1e-6, join_style="mitre")
        self._stride = (room.walkway or walkway) / 2
        self._last: tuple[Piece, Site] | None = None

        lines = [(opening, LineString([opening.a, opening.b])) for opening in room.openings]
        self.doors = [line for opening, line in lines if opening.kind == "door"]
        swings = [door.buffer(min(max(door.length, LEAST_SWING), MOST_SWING), cap_style="flat") for door in self.doors]
        self.clear_areas = swings + [shapely.make_valid(Polygon(ring)) for ring in room.keep_clear or []]
        self.keep_clear = shapely.union_all(self.clear_areas)
        self.windows = [(o, line.buffer(WINDOW_DEPTH, cap_style="flat")) for o, line in lines if o.kind == "window"]
        self._low_ceilings = [(shapely.make_valid(Polygon(z.polygon)), z.height) for z in room.ceiling_zones or []]
        shapely.prepare([self._inside, self.keep_clear])

        self._walkable = self.floor.buffer(-self._stride, quad_segs=4)
        self._destinations = list(self.doors)
        for piece in sorted(room.objects, key=lambda piece: piece.kind in CARRIED):
            self._add(self._placed(piece))
        # What the room's own objects already cut off is not held against new pieces.
        self._destinations = [d for d, ok in zip(self._destinations, self.reachable(), strict=True) if ok]

    @cached_property
    def openings(self) -> list[Piece]:
        return [facing_in(opening, self.floor) for opening in self.room.openings]

    @property
    def pieces(self) -> list[Piece]:
        return [placed.piece for placed in self.placed]

    def of_kind(self, *kinds: str) -> list[Placed]:
        return [placed for placed in self.placed if placed.piece.kind in kinds]

    def with_piece(self, piece: Piece) -> "Site":
        if self._last is None or self._last[0] is not piece:  # the veto has often worked it out already
            site = copy.copy(self)
            site._last = None
            site._add(self._placed(piece))
            self._last = piece, site
        return self._last[1]

    def with_named(self, piece: Piece) -> "Site":
        """`with_piece`, with an id that is still free."""
        site = copy.copy(self.with_piece(piece))
        site._last, new = None, copy.copy(site.placed[-1])
        new.piece = replace(piece, id=replace(self.room, objects=self.pieces).free_id(piece.kind))
        site.placed = [*self.placed, new]
        return site

    def veto(self, piece: Piece) -> str | None:
        """Why the piece cannot go there, or None if it can."""
        return next(self._objections(piece), None)

    def carrier_of(self, piece: Piece) -> Placed | None:
        if piece.kind not in CARRIED:
            return None
        return next((p for p in self.placed if any(abs(z - piece.bottom) < TOUCH for z in p.levels_for(piece))), None)

    def from_wall(self, piece: Piece) -> float:
        """How far the piece's back is from a wall."""
        back = [piece.point(share * piece.size[0], piece.size[1] / 2) for share in (-0.35, 0.35)]
        return float(shapely.distance(self.boundary, shapely.points(back)).max())

    def _placed(self, piece: Piece) -> Placed:
        return Placed(piece, self._assets.get(piece.asset or ""), self.carrier_of(piece))

    def _objections(self, piece: Piece) -> Iterator[str]:
        new = self._placed(piece)
        if piece.kind in CARRIED and not new.carrier:  # the commonest, and it needs no polygon
            yield "floats"
        if not self._inside.covers(new.plan):
            yield "outside"
        if piece.top > self._ceiling_over(new.plan) + 1e-3:
            yield "too tall"
        if piece.kind in HUNG and not self._hangs(piece):
            yield "floats"
        if piece.bottom < HEADROOM + 0.2 * (piece.kind in HUNG) and self.keep_clear.intersects(new.plan):
            yield "blocks a door"
        if piece.kind in CUTS_OFF_LIGHT and any(
            piece.top > window.bottom + ABOVE_SILL * (piece.kind not in HUNG) and zone.intersects(new.plan)
            for window, zone in self.windows
        ):
            yield "blocks a window"
        if new.front and not self._inside.covers(new.front):
            yield "faces a wall"
        if any(collide(new, fitting) for fitting in filter(new.is_near, self.fittings)):
            yield "collides"
        for other in filter(new.is_near, self.placed):
            if collide(new, other):
                yield "collides"
            if stands_before(new, other) or stands_before(other, new):
                yield "blocks a front"
        if piece.kind == "ceiling_lamp" and piece.bottom < HEADROOM and not self._lights_a_table(piece):
            yield "hangs too low"
        if new.in_the_way and not all(self.with_piece(piece).reachable()):
            yield "blocks the way"

    def _hangs(self, piece: Piece) -> bool:
        faces_the_room = shapely.contains_xy(self._inside, *piece.point(0, -piece.size[1] / 2 - 0.35))
        return piece.bottom > 0.12 and faces_the_room and self.from_wall(piece) < ON_THE_WALL

    def _add(self, new: Placed) -> None:
        self.placed = [*self.placed, new]
        if not new.in_the_way:
            return
        self._walkable = self._walkable.difference(new.plan.buffer(self._stride, quad_segs=4))
        if new.piece.kind in USED_FROM_THE_FRONT:
            self._destinations = [*self._destinations, strip_ahead(new.piece, TOUCH, share=0.4)]
        elif new.piece.kind in USED_FROM_ANY_SIDE:
            self._destinations = [*self._destinations, new.plan]

    def reachable(self) -> list[bool]:
        return (shapely.distance(largest_part(self._walkable), self._destinations) <= self._stride + REACH).tolist()

    def _ceiling_over(self, area: Polygon) -> float:
        return min(
            [self.room.ceiling_height] + [height for zone, height in self._low_ceilings if zone.intersects(area)]
        )

    def _lights_a_table(self, lamp: Piece) -> bool:
        shade = Point(lamp.center[:2]).buffer(lamp.size[0] / 4, quad_segs=2)
        return any(t.plan.covers(shade) and lamp.bottom > t.piece.top + 0.7 for t in self.of_kind("dining_table"))
