"""What a small thing is made of, as data. `blender/build/starter/things` builds it.

Lengths are metres and angles degrees. Z is up, the front faces -Y, and `role` is one of `domain.finish.ROLES`.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from ...domain.room import Point, Vector

ORIGIN: Vector = (0.0, 0.0, 0.0)


@dataclass(frozen=True)
class Lathe:
    role: str
    profile: Sequence[Point]  # radius and height, from the underside outwards and up
    at: Vector = ORIGIN
    sides: int = 20
    pleat: float = 0.0  # every other side is drawn in by this share


@dataclass(frozen=True)
class Box:
    role: str
    size: Vector
    at: Vector = ORIGIN  # the middle of its underside
    radius: float = 0.002


@dataclass(frozen=True)
class Ball:
    role: str
    size: Vector | float  # across
    at: Vector = ORIGIN  # its middle


@dataclass(frozen=True)
class Tube:
    role: str
    path: Sequence[Vector]
    radius: float
    bend: float = 0.03  # how far from each corner it starts to curve


@dataclass(frozen=True)
class Slab:
    role: str
    outline: Sequence[Point]  # anticlockwise, in the two other axes
    span: Point
    axis: int = 2
    radius: float = 0.002


@dataclass(frozen=True)
class Cloth:
    """A stuffed or folded block."""

    role: str
    size: Vector
    at: Vector = ORIGIN  # the middle of its underside
    squareness: float = 4.0  # 2 is an ellipse in section


@dataclass(frozen=True)
class Drape:
    """Cloth that hangs in folds."""

    role: str
    widths: Sequence[float]  # at even steps from its top to its hem
    length: float
    depth: float
    at: Vector = ORIGIN  # the middle of its top
    folds: int = 4


@dataclass(frozen=True)
class Picture:
    """An upright rectangle with an image on it."""

    size: Point
    at: Vector = ORIGIN  # its middle
    motif: str = ""  # one of `domain.materials.PICTURES`, or else any


@dataclass(frozen=True)
class Moved:
    """Scaled, rolled about Y, leant back about X, turned about Z, and then set at its place."""

    parts: "Sequence[Part]"
    at: Vector = ORIGIN
    turn: float = 0.0
    lean: float = 0.0
    roll: float = 0.0
    scale: Vector | float = 1.0


@dataclass(frozen=True)
class Repeat:
    """Copies in a line or round Z. The seed sets each a little apart from the others."""

    parts: "Sequence[Part]"
    count: int
    step: Vector = ORIGIN
    turn: float = 0.0  # from one to the next
    shift: Vector = ORIGIN  # this, `twist` and `grow` are the most that chance adds either way
    twist: float = 0.0
    grow: Vector | float = 0.0
    roles: str = ""  # each copy has one of these in place of the first


@dataclass(frozen=True)
class Stack:
    """Copies that touch, whatever their sizes: a pile along Z, or a row along X."""

    parts: "Sequence[Part]"
    count: int
    axis: int = 2
    twist: float = 0.0
    grow: Vector | float = 0.0
    roles: str = ""


Part = Lathe | Box | Ball | Tube | Slab | Cloth | Drape | Picture | Moved | Repeat | Stack


def vessel(role: str, outside: Sequence[Point], wall: float = 0.003, at: Vector = ORIGIN, sides: int = 20) -> Lathe:
    """Hollow and open at the top. `outside` runs from the edge of its foot to its rim."""
    inside = [(max(radius - wall, 0), max(height, wall)) for radius, height in reversed(outside)]
    return Lathe(role, [(0, 0), *outside, *inside, (0, wall)], at, sides)


def drum(role: str, radius: float, height: float, at: Vector = ORIGIN, sides: int = 20) -> Lathe:
    return Lathe(role, [(0, 0), (radius, 0), (radius, height), (0, height)], at, sides)
