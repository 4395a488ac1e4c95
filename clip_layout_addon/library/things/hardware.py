"""Sub-assemblies of books, devices, ornaments and odd furniture."""

from collections.abc import Sequence
from itertools import pairwise

from ...domain.room import Point, Vector
from .parts import Box, Lathe, Moved, Part, Picture, Repeat, drum, ring, upright
from .rods import oval


def patch(role: str, width: float, depth: float, at: Vector) -> Box:
    """Print, or anything as thin, on a level surface."""
    return Box(role, (width, depth, 0.0006), at, 0)


def decal(role: str, width: float, height: float, at: Vector) -> Box:
    """The same on a front. `at` is the middle of its lower edge."""
    return Box(role, (width, 0.0012, height), at, 0)


def disc(role: str, radius: float, thickness: float, at: Vector, sides: int = 16) -> Moved:
    """It stands out from `at` towards the front."""
    return upright([drum(role, radius, thickness, sides=sides)], at)


def circle(radius: float, middle: Point = (0, 0), steps: int = 16) -> list[Point]:
    return oval(middle, (radius, radius), steps=steps)


def eased(line: Sequence[Point]) -> list[Point]:
    """With its corners cut, and its ends where they were."""
    cuts = [(a[0] + t * (b[0] - a[0]), a[1] + t * (b[1] - a[1])) for a, b in pairwise(line) for t in (0.25, 0.75)]
    return [line[0], *cuts[1:-1], line[-1]]


def corners(width: float, depth: float, height: float = 0.0) -> list[Vector]:
    return [(x * width / 2, y * depth / 2, height) for x in (-1, 1) for y in (-1, 1)]


def legs(role: str, width: float, depth: float, height: float, thickness: float) -> list[Part]:
    return [Box(role, (thickness, thickness, height), at) for at in corners(width, depth)]


def ruled(role: str, size: Point, cells: tuple[int, int], at: Vector, line: float = 0.002) -> list[Part]:
    """The lines between columns and rows, which stand for keys at a fraction of their cost."""
    (width, depth), (columns, rows), (x, y, z) = size, cells, at
    down = [patch(role, line, depth, (x + width * (n / columns - 0.5), y, z)) for n in range(1, columns)]
    return [*down, *(patch(role, width, line, (x, y + depth * (n / rows - 0.5), z + 0.0001)) for n in range(1, rows))]


def dial(radius: float, at: Vector, rim: str = "metal") -> Moved:
    """A clock's face at ten past ten."""
    hands = [
        Moved([patch("ink", width, length, (0, 0.4 * length, 0.09))], turn=turn)
        for width, length, turn in ((0.07, 0.6, 55), (0.05, 0.85, -60))
    ]
    hours = Repeat([patch("ink", 0.05, 0.16, (0, 0.8, 0.07))], 12, turn=30)
    face: list[Part] = [drum("paper", 1, 0.05, sides=28), ring(rim, 1, 0.07, (0, 0, 0.06), 28), hours, *hands]
    return Moved(face, at, lean=-90, scale=radius)


def edging(role: str, width: float, height: float, bar: float, depth: float = 0.025) -> list[Part]:
    """A frame that stands on the origin, with its back at Y = 0."""
    sides = [Box(role, (bar, depth, height), (x * (width - bar) / 2, -depth / 2, 0)) for x in (-1, 1)]
    return [*sides, *(Box(role, (width - 2 * bar, depth, bar), (0, -depth / 2, z)) for z in (0, height - bar))]


def framed(role: str, width: float, height: float, bar: float, mount: float = 0.0) -> list[Part]:
    inset = 2 * (bar + mount)
    backing = Box("paper", (width - bar, 0.01, height - bar), (0, -0.006, bar / 2), 0)
    image = Picture((width - inset, height - inset), (0, -0.012, height / 2))
    return [*edging(role, width, height, bar, max(0.018, bar)), backing, image]


def cone(radius: float, at: Vector) -> Moved:
    """A loudspeaker's."""
    paper = Lathe("ink", [(0.95, 0), (0.9, 0.14), (0.78, 0.14), (0.3, 0.03)])
    cap = Lathe("grey", [(0.32, 0), (0.28, 0.1), (0.15, 0.17), (0, 0.19)], sides=12)
    return Moved([Lathe("chrome", [(1.05, 0), (1.03, 0.08), (0.9, 0.08)]), paper, cap], at, lean=-90, scale=radius)
