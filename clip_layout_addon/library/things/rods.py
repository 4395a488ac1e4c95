"""Short ways to write legs, wheels, limbs and curves."""

import math

from ...domain.room import Point, Vector
from .parts import ORIGIN, Horn, Moved, Part, Repeat, Tube, drum, upright

SIDES = (-1, 1)


def rod(role: str, radius: float, *path: Vector) -> Tube:
    return Tube(role, path, radius, 4 * radius)


def limb(role: str, start: Vector, end: Vector, radii: Point) -> Horn:
    """Straight, tapered, and round at both ends."""
    first, last = (0.7 * radius / math.dist(start, end) for radius in radii)
    shares = (0, min(first, 0.4), 1 - min(last, 0.4), 1)
    x, y, z = ([a + (b - a) * share for share in shares] for a, b in zip(start, end, strict=True))
    return Horn(role, list(zip(x, y, z, strict=True)), (0.4 * radii[0], *radii, 0.4 * radii[1]))


def pair(apart: float, *parts: Part) -> Part:
    """One to the left and one to the right."""
    return Moved([Repeat(parts, 2, (apart, 0, 0))], (-apart / 2, 0, 0))


def four(apart: Point, *parts: Part) -> Part:
    return Moved([Repeat([pair(apart[0], *parts)], 2, (0, apart[1], 0))], (0, -apart[1] / 2, 0))


def wheel(role: str, radius: float, thickness: float, at: Vector = ORIGIN, sides: int = 16) -> Part:
    """A disc that faces the front, with its middle `at`."""
    return upright([drum(role, radius, thickness, (0, 0, -thickness / 2), sides)], at)


def oval(centre: Point, radii: Point, degrees: Point = (0, 360), steps: int = 16) -> list[Point]:
    step = (degrees[1] - degrees[0]) / (steps if degrees[1] - degrees[0] == 360 else steps - 1)
    angles = [math.radians(degrees[0] + n * step) for n in range(steps)]
    return [(centre[0] + radii[0] * math.cos(a), centre[1] + radii[1] * math.sin(a)) for a in angles]


def mirrored(*half: Point) -> list[Point]:
    """A whole outline from its right half."""
    return [*half, *((-u, v) for u, v in reversed(half) if u)]


def smoothed(outline: list[Point]) -> list[Point]:
    """With each corner cut, by Chaikin's method."""
    edges = zip(outline, [*outline[1:], outline[0]], strict=True)
    return [(a[0] + t * (b[0] - a[0]), a[1] + t * (b[1] - a[1])) for a, b in edges for t in (0.25, 0.75)]
