"""Walls as lines with a thickness, and boxes along them."""

from collections.abc import Iterator
from dataclasses import dataclass

from mathutils import Vector

from ....domain.room import Opening, Point, edges

THICKNESS = 0.1
PRISM = ((3, 2, 1, 0), (4, 5, 6, 7), (0, 1, 5, 4), (1, 2, 6, 5), (2, 3, 7, 6), (3, 0, 4, 7))

Span = tuple[float, float]


@dataclass(frozen=True)
class Wall:
    """The room is on the left of the way from `start` to `end`."""

    start: Vector
    end: Vector
    outer_ends: tuple[Vector, Vector]  # mitred with the neighbouring walls

    @property
    def length(self) -> float:
        return (self.end - self.start).length

    @property
    def inward(self) -> Vector:
        return (self.end - self.start).normalized().orthogonal()

    def at(self, along: float, inward: float = 0.0) -> Vector:
        return self.start.lerp(self.end, along / self.length) + self.inward * inward

    def distance(self, point: Vector) -> float:
        along = (point - self.start).dot(self.end - self.start) / self.length
        return (point - self.at(min(max(along, 0), self.length))).length

    def outer(self, along: float) -> Vector:
        if along <= 0 or along >= self.length:
            return self.outer_ends[along > 0]
        return self.at(along, -THICKNESS)

    def span_of(self, opening: Opening, origin: Vector) -> Span | None:
        ends = [Vector((x - origin.x, y - origin.y)) - self.start for x, y in (opening.a, opening.b)]
        low, high = sorted(end.dot((self.end - self.start).normalized()) for end in ends)
        low, high = max(low, 0), min(high, self.length)
        return (low, high) if high - low > 0.2 and all(abs(end.dot(self.inward)) < 0.15 for end in ends) else None


def walls_of(ring: list[Point]) -> Iterator[Wall]:
    corners = [Vector(point) for point in ring]
    inward = [(Vector(b) - Vector(a)).normalized().orthogonal() for a, b in edges(ring)]
    outer = [
        corner - (inward[n - 1] + inward[n]) * THICKNESS / max(0.3, 1 + inward[n - 1].dot(inward[n]))
        for n, corner in enumerate(corners)
    ]
    for n in range(len(ring)):
        yield Wall(corners[n - 1], corners[n], (outer[n - 1], outer[n]))


class Solid:
    """Boxes along walls, gathered into one object."""

    def __init__(self) -> None:
        self.vertices: list[tuple[float, ...]] = []
        self.faces: list[list[int]] = []
        self.finishes: list[str] = []

    def prism(self, finish: str, corners: list[Vector], z: Span, top: str | None = None) -> None:
        self.faces += [[len(self.vertices) + index for index in face] for face in PRISM]
        self.vertices += [(*corner, height) for height in z for corner in corners]
        self.finishes += [finish, top or finish, *[finish] * 4]

    def board(self, finish: str, wall: Wall, along: Span, inward: Span, z: Span) -> None:
        self.prism(finish, [wall.at(along[a], inward[i]) for a, i in ((0, 0), (1, 0), (1, 1), (0, 1))], z)
