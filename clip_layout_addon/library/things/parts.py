"""What a small thing is made of, as data. `blender/build/starter/things` builds it.

Lengths are metres and angles degrees. Z is up, the front faces -Y, and `role` is one of `domain.finish.ROLES`.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from ...domain.room import Point, Vector
from .foliage import Foliage

ORIGIN: Vector = (0.0, 0.0, 0.0)


class Form:
    """The common type of the parts here, so that a list of mixed ones needs no annotation."""


@dataclass(frozen=True)
class Lathe(Form):
    role: str
    profile: Sequence[Point]  # radius and height, from the underside outwards and up
    at: Vector = ORIGIN
    sides: int = 20
    pleat: float = 0.0  # every other side is drawn in by this share


@dataclass(frozen=True)
class Box(Form):
    role: str
    size: Vector
    at: Vector = ORIGIN  # the middle of its underside
    radius: float = 0.002


@dataclass(frozen=True)
class Ball(Form):
    role: str
    size: Vector | float  # across
    at: Vector = ORIGIN  # its middle


@dataclass(frozen=True)
class Tube(Form):
    role: str
    path: Sequence[Vector]
    radius: float
    bend: float = 0.03  # how far from each corner it starts to curve


@dataclass(frozen=True)
class Horn(Form):
    """A round limb that curves through its path and swells or tapers: a spout, a banana, a tail."""

    role: str
    path: Sequence[Vector]
    radii: Sequence[float]  # one for each point
    sides: int = 8


@dataclass(frozen=True)
class Leaf(Form):
    """A blade creased along its rib, which points along X until it is turned."""

    role: str
    size: Point  # length and width
    at: Vector = ORIGIN  # its foot
    turn: float = 0.0
    pitch: float = 30.0  # up from level
    droop: float = 0.3  # of its tip, as a share of its length


@dataclass(frozen=True)
class Slab(Form):
    role: str
    outline: Sequence[Point]  # in the two other axes
    span: Point
    axis: int = 2
    radius: float = 0.002


@dataclass(frozen=True)
class Cloth(Form):
    """A stuffed or folded block."""

    role: str
    size: Vector
    at: Vector = ORIGIN  # the middle of its underside
    squareness: float = 4.0  # 2 is an ellipse in section


@dataclass(frozen=True)
class Pillow(Form):
    """Upright, with a seam all round and corners that stand out."""

    role: str
    size: Vector
    at: Vector = ORIGIN  # its middle


@dataclass(frozen=True)
class Drape(Form):
    """Cloth that hangs in folds."""

    role: str
    widths: Sequence[float]  # at even steps from its top to its hem
    length: float
    depth: float
    at: Vector = ORIGIN  # the middle of its top
    folds: int = 4


@dataclass(frozen=True)
class Picture(Form):
    """An upright rectangle with an image on it."""

    size: Point
    at: Vector = ORIGIN  # its middle
    motif: str = ""  # one of `domain.materials.PICTURES`, or else any


@dataclass(frozen=True)
class Lettering(Form):
    """A word that faces the front, as large as `size` allows."""

    role: str
    text: str
    size: Point
    at: Vector = ORIGIN  # its middle, or with a radius the point of the axis at its height
    radius: float = 0.0  # of the upright drum that it is wrapped round


@dataclass(frozen=True)
class Moved(Form):
    """Scaled, rolled about Y, leant back about X, turned about Z, and then set at its place. It cannot mirror."""

    parts: "Sequence[Part]"
    at: Vector = ORIGIN
    turn: float = 0.0
    lean: float = 0.0
    roll: float = 0.0
    scale: Vector | float = 1.0


@dataclass(frozen=True)
class Repeat(Form):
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
class Stack(Form):
    """Copies that touch, whatever their sizes: a pile along Z, or a row along X."""

    parts: "Sequence[Part]"
    count: int
    axis: int = 2
    twist: float = 0.0
    grow: Vector | float = 0.0
    roles: str = ""


Part = Form | Foliage


def vessel(role: str, outside: Sequence[Point], wall: float = 0.003, at: Vector = ORIGIN, sides: int = 20) -> Lathe:
    """Hollow and open at the top. `outside` runs from the edge of its foot to its rim."""
    inside = []
    for n, (radius, height) in enumerate(outside):
        (r0, z0), (r1, z1) = outside[max(n - 1, 0)], outside[min(n + 1, len(outside) - 1)]
        slope = math.atan2(z1 - z0, r1 - r0)
        inside.append((max(radius - wall * math.sin(slope), 0), max(height + wall * math.cos(slope), wall)))
    return Lathe(role, [(0, 0), *outside, *reversed(inside), (0, inside[0][1])], at, sides)


def drum(role: str, radius: float, height: float, at: Vector = ORIGIN, sides: int = 20) -> Lathe:
    return Lathe(role, [(0, 0), (radius, 0), (radius, height), (0, height)], at, sides)


def ring(role: str, radius: float, thickness: float, at: Vector = ORIGIN, sides: int = 20) -> Lathe:
    """Lying level about `at`. Both lengths are radii."""
    angles = [n * math.tau / 8 for n in range(9)]
    return Lathe(role, [(radius - thickness * math.cos(a), -thickness * math.sin(a)) for a in angles], at, sides)


def upright(parts: Sequence[Part], at: Vector = ORIGIN) -> Moved:
    """What is drawn lying on its back, stood up to face the front."""
    return Moved(parts, at, lean=-90)
