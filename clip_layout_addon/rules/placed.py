"""A piece with the shapes that the vetoes ask for, and the rules between two pieces."""

import math
from dataclasses import dataclass, field
from functools import cached_property

import shapely
from shapely import LineString, Polygon

from ..domain.asset import Asset
from ..domain.kinds import CARRIED, CARRIERS, HUNG, STORAGE, TABLES
from ..domain.room import Piece
from .outline import plan, strip_ahead

TOUCH = 0.004  # less overlap than this is contact
FRONT_CLEARANCE = dict.fromkeys(STORAGE, 0.55) | {"sofa": 0.3, "armchair": 0.3, "desk": 0.6, "nightstand": 0.3}
CLEAR_VIEW = 0.45  # before a picture, mirror or TV
SHELVING = {"bookcase", "tv_stand"}
BASE = 0.65  # the share of a carried piece's width that it is taken to stand on


@dataclass
class Placed:
    piece: Piece
    asset: Asset | None = None
    carrier: "Placed | None" = None
    reach: float = field(init=False)  # nothing further from its centre concerns it

    def __post_init__(self) -> None:
        width, depth, _ = self.piece.size
        self.reach = math.hypot(width / 2, depth / 2 + FRONT_CLEARANCE.get(self.piece.kind, CLEAR_VIEW))
        for corner in self.piece.outline or ():
            self.reach = max(self.reach, math.dist(corner, self.piece.center[:2]))

    @cached_property
    def plan(self) -> Polygon:
        return plan(self.piece)

    @cached_property
    def front(self) -> Polygon | None:
        """Floor that must stay free for the piece to be used."""
        depth = FRONT_CLEARANCE.get(self.piece.kind)
        return strip_ahead(self.piece, depth, share=0.85) if depth else None

    @cached_property
    def in_the_way(self) -> bool:
        if self.carrier or self.piece.kind in ("rug", "curtain"):
            return False
        return self.piece.bottom < (1.01 if self.piece.kind in HUNG else 1.2) and self.piece.top > 0.08

    @cached_property
    def surfaces(self) -> list[tuple[float, list[float], float]]:
        """The height, box and headroom of each level that can be dressed. Nothing is known of a mere box."""
        if self.piece.kind not in CARRIERS:
            return []
        if not self.asset:
            return [(self.piece.bottom + top[4], list(top[:4]), math.inf)] if (top := self.piece.free_top) else []
        x, y, z = (own / built for own, built in zip(self.piece.size, self.asset.size, strict=True))
        levels = [
            (
                self.piece.bottom + z * s["height"],
                [-right, near, -left, far] if self.piece.mirrored else s["box"],
                z * (s["headroom"] or math.inf),
            )
            for s in self.asset.surfaces
            for left, near, right, far in [s["box"]]
        ]
        return [
            (height, [side * scale for side, scale in zip(box, (x, y, x, y), strict=True)], headroom)
            for height, box, headroom in levels
            if height > self.piece.top - 0.02 or (self.piece.kind in SHELVING and height > self.piece.bottom + 0.1)
        ]

    def is_near(self, other: "Placed") -> bool:
        return math.dist(self.piece.center[:2], other.piece.center[:2]) < self.reach + other.reach

    def levels_for(self, piece: Piece) -> list[float]:
        """The heights at which the piece could stand on this one, where it is in plan."""
        if piece.kind not in CARRIED or not self.surfaces:
            return []
        x, y = self.piece.local(piece.center)
        cos, sin = (abs(f(piece.yaw - self.piece.yaw)) for f in (math.cos, math.sin))
        width, depth, height = piece.size
        half_x, half_y = (width * cos + depth * sin) / 2, (width * sin + depth * cos) / 2
        if abs(x) + half_x > self.piece.size[0] / 2 + 0.01 or abs(y) + half_y > self.piece.size[1] / 2 + 0.01:
            return []
        levels = []
        for level, (left, near, right, far), headroom in self.surfaces:
            share = BASE if headroom == math.inf else 1
            across = left <= x - share * half_x and x + share * half_x <= right
            if across and near <= y - share * half_y and y + share * half_y <= far and height < headroom:
                levels.append(level)
        return levels


def collide(a: Placed, b: Placed) -> bool:
    contact = TOUCH if a.piece.asset and b.piece.asset else 1e-4
    if min(a.piece.top, b.piece.top) - max(a.piece.bottom, b.piece.bottom) <= contact or a.carrier is b:
        return False
    # The user's own object has legs that we know nothing of, and cannot be lifted onto a rug.
    own = {placed.piece.kind for placed in (a, b) if placed.piece.asset is None} - {"rug"}
    if ((a.piece.kind == "rug") != (b.piece.kind == "rug") and not own) or not a.plan.intersects(b.plan):
        return False
    if own:
        return not a.plan.touches(b.plan)
    overlap = a.plan.intersection(b.plan)
    for seat, table in ((a, b), (b, a)):
        if seat.piece.kind == "chair" and table.piece.kind in TABLES:
            return not _tucked_in(seat, table, overlap)
    return overlap.area > overlap.length * TOUCH / 2


def _tucked_in(seat: Placed, table: Placed, overlap: Polygon) -> bool:
    """Only the front of the seat is under the table, and clear of the legs at its corners."""
    near_a_leg = shapely.distance(overlap, shapely.points(table.piece.corners())).min() < 0.1
    backrest = LineString(seat.piece.corners()[2:])
    square = abs(math.sin(2 * (seat.piece.yaw - table.piece.yaw))) < 0.5 or table.piece.outline is not None
    return square and not near_a_leg and backrest.distance(table.plan) > seat.piece.size[1] / 2


def stands_before(blocker: Placed, owner: Placed) -> bool:
    if blocker.piece.bottom >= owner.piece.top - TOUCH:
        return False
    if owner.piece.kind in HUNG or owner.piece.kind == "tv":
        may_overlap = (
            0.05 if owner.piece.kind == "tv" else 0.4 if blocker.carrier and blocker.piece.kind != "tv" else 0.1
        )
        hides = blocker.piece.top > owner.piece.bottom + may_overlap and blocker is not owner.carrier
        return hides and strip_ahead(owner.piece, CLEAR_VIEW, share=0.95).intersects(blocker.plan)
    if owner.front is None or not blocker.in_the_way:
        return False
    belongs_there = owner.piece.kind == "desk" and blocker.piece.kind in ("chair", "stool")
    return not belongs_there and owner.front.intersects(blocker.plan)
