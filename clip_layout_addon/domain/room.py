"""A room and what stands in it. Metres, Z up, heights from the floor."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from .finish import Finishes, Scheme
from .kinds import CARRIED, KINDS, mounted

Point = tuple[float, float]
Vector = tuple[float, float, float]

CEILING_HEIGHT = 2.6
UNKNOWN_RANK = 8  # in placing, what is of no known kind counts as a large cupboard
MAX_SIDE = 60.0
OPENING_HEIGHTS = {"door": (0.0, 2.05), "window": (0.9, 2.2)}


@dataclass(frozen=True)
class Opening:
    kind: str
    a: Point
    b: Point
    bottom: float
    top: float
    extra: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Piece:
    kind: str
    center: Vector
    size: Vector  # width, depth, height
    yaw: float = 0.0  # at 0 the front faces -Y
    id: str | None = None
    asset: str | None = None
    outline: list[Point] | None = None
    on: str | None = None
    locked: bool | None = None
    mirrored: bool | None = None  # left for right
    finishes: Finishes | None = None  # by role, in place of those that a starter asset has
    # These two stand in for an asset, on the user's own objects.
    clip_look: str | None = None  # its embedding: 16-bit floats in base64
    free_top: tuple[float, ...] | None = None  # left, front, right, back and height in its own frame
    extra: dict[str, Any] = field(default_factory=dict)

    @property
    def bottom(self) -> float:
        return self.center[2] - self.size[2] / 2

    @property
    def top(self) -> float:
        return self.center[2] + self.size[2] / 2

    def point(self, x: float, y: float) -> Point:
        """The plan position of a point of the piece's own frame, where the front is at negative y."""
        cos, sin = math.cos(self.yaw), math.sin(self.yaw)
        return self.center[0] + cos * x - sin * y, self.center[1] + sin * x + cos * y

    def local(self, point: Sequence[float]) -> Point:
        """The inverse of `point`: where a plan position lies in the piece's own frame."""
        cos, sin = math.cos(self.yaw), math.sin(self.yaw)
        dx, dy = point[0] - self.center[0], point[1] - self.center[1]
        return cos * dx + sin * dy, cos * dy - sin * dx

    def rectangle(self, left: float, right: float, front: float, back: float) -> list[Point]:
        cos, sin, (x, y, _) = math.cos(self.yaw), math.sin(self.yaw), self.center
        sides = (left, front), (right, front), (right, back), (left, back)
        return [(x + cos * across - sin * deep, y + sin * across + cos * deep) for across, deep in sides]

    def corners(self) -> list[Point]:
        half_width, half_depth = self.size[0] / 2, self.size[1] / 2
        return self.rectangle(-half_width, half_width, -half_depth, half_depth)

    def rests_on(self, host: "Piece") -> bool:
        if self.on is not None and self.on == host.id:
            return True
        lowest = host.bottom + 0.001 if host.kind in CARRIED else max(host.bottom, 0.03)  # not on the floor under it
        if not lowest < self.bottom < host.top + 0.05 or self.kind in mounted("wall", "opening", "ceiling"):
            return False
        return host.kind not in mounted("opening") and encloses(host.outline or host.corners(), self.center)


@dataclass(frozen=True)
class CeilingZone:
    polygon: list[Point]
    height: float
    extra: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Room:
    floor: list[Point]
    id: str | int = "room"
    room_type: str | None = None
    ceiling_height: float = CEILING_HEIGHT
    holes: list[list[Point]] = field(default_factory=list)
    openings: list[Opening] = field(default_factory=list)
    objects: list[Piece] = field(default_factory=list)
    fittings: list[Piece] | None = None  # frames, skirting and the like: in the way, but no furniture
    to_world: list[list[float]] | None = None
    ceiling_zones: list[CeilingZone] | None = None
    keep_clear: list[list[Point]] | None = None
    walkway: float | None = None
    scheme: Scheme | None = None
    made_with: dict[str, Any] | None = None
    prompt: str | None = None  # these two win over the brief's
    description: str | None = None
    extra: dict[str, Any] = field(default_factory=dict)

    def holds(self, point: Sequence[float]) -> bool:
        return encloses(self.floor, point)

    def free_id(self, kind: str) -> str:
        taken = {piece.id for piece in self.objects}
        return next(name for n in range(1, len(taken) + 2) if (name := f"{kind}-{n}") not in taken)


def placing_order(piece: Piece) -> tuple[float, float]:
    return KINDS[piece.kind].rank if piece.kind in KINDS else UNKNOWN_RANK, -math.prod(piece.size[:2])


def edges(ring: list[Point]) -> list[tuple[Point, Point]]:
    return list(zip(ring, ring[1:] + ring[:1], strict=True))


def encloses(ring: list[Point], point: Sequence[float]) -> bool:
    x, y = point[:2]
    crossed = ((a, b) for a, b in edges(ring) if (a[1] > y) != (b[1] > y))
    return sum(x < a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1]) for a, b in crossed) % 2 == 1


def bounds(ring: list[Point]) -> tuple[float, float, float, float]:
    xs, ys = zip(*ring, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def distance_to(ring: list[Point], point: Sequence[float]) -> float:
    """To its nearest edge, from inside or outside."""
    x, y = point[:2]

    def to_edge(a: Point, b: Point) -> float:
        dx, dy = b[0] - a[0], b[1] - a[1]
        along = min(1, max(0, ((x - a[0]) * dx + (y - a[1]) * dy) / (dx * dx + dy * dy or 1)))
        return math.hypot(x - a[0] - along * dx, y - a[1] - along * dy)

    return min(to_edge(a, b) for a, b in edges(ring))


def signed_area(ring: list[Point]) -> float:
    """Positive where the ring runs anticlockwise."""
    return sum(a[0] * b[1] - b[0] * a[1] for a, b in edges(ring)) / 2
