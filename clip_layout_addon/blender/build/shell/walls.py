"""Walls as lines with a thickness."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from mathutils import Vector

from ....domain.room import Opening, Point, edges

THICKNESS = 0.1
OFF_THE_WALL = 0.15  # how far from its wall an opening may be given
AROUND = ((0, 0), (1, 0), (1, 1), (0, 1))
PRISM = ((3, 2, 1, 0), (4, 5, 6, 7), (0, 1, 5, 4), (1, 2, 6, 5), (2, 3, 7, 6), (3, 0, 4, 7))

Span = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Wall:
    """The room is on the left of the way from `start` to `end`."""

    start: Vector
    end: Vector
    outer_ends: tuple[Vector, Vector]  # mitred with the neighbouring walls
    before: float  # metres of wall in its ring up to its start

    @cached_property
    def length(self) -> float:
        return (self.end - self.start).length

    @cached_property
    def direction(self) -> Vector:
        return (self.end - self.start).normalized()

    @cached_property
    def inward(self) -> Vector:
        return self.direction.orthogonal()

    def at(self, along: float, inward: float = 0.0) -> Vector:
        return self.start.lerp(self.end, along / self.length) + self.inward * inward

    def rectangle(self, along: Span, inward: Span) -> list[Vector]:
        return [self.at(along[a], inward[i]) for a, i in AROUND]

    def mitred(self, along: Span, inward: Span) -> list[Vector]:
        """A rectangle that at either end of the wall meets its like on the next one."""
        corners = self.rectangle(along, inward)
        for n, (a, i) in enumerate(AROUND):
            if not 0 < along[a] < self.length:
                end = self.end if along[a] > 0 else self.start
                corners[n] = end + (end - self.outer_ends[along[a] > 0]) * (inward[i] / THICKNESS)
        return corners

    def along(self, point: Vector) -> float:
        return (point - self.start).dot(self.direction)

    def distance(self, point: Vector) -> float:
        return (point - self.at(min(max(self.along(point), 0), self.length))).length

    def span_of(self, opening: Opening, origin: Vector) -> Span | None:
        ends = [Vector((x - origin.x, y - origin.y)) - self.start for x, y in (opening.a, opening.b)]
        low, high = sorted(end.dot(self.direction) for end in ends)
        low, high = max(low, 0), min(high, self.length)
        within = high - low > 0.2 and all(abs(end.dot(self.inward)) < OFF_THE_WALL for end in ends)
        return (low, high) if within else None


def walls_of(ring: list[Point]) -> Iterator[Wall]:
    corners = [Vector(point) for point in ring]
    inward = [(Vector(b) - Vector(a)).normalized().orthogonal() for a, b in edges(ring)]
    outer = [
        corner - (inward[n - 1] + inward[n]) * THICKNESS / max(0.3, 1 + inward[n - 1].dot(inward[n]))
        for n, corner in enumerate(corners)
    ]
    before = 0.0
    for n in range(len(ring)):
        yield (wall := Wall(corners[n - 1], corners[n], (outer[n - 1], outer[n]), before))
        before += wall.length


def within(spans: list[Span], limits: Span) -> list[Span]:
    """What is left of them between the limits."""
    cut = ((max(low, limits[0]), min(high, limits[1])) for low, high in spans)
    return [(low, high) for low, high in cut if high - low > 1e-6]
