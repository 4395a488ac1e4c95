"""Base, tall and wall units that hold no appliance."""

from collections.abc import Callable

from ..builder import Builder
from ..families import Family
from ..families.family import FRONT_THICKNESS, slats
from ..shapes import Assembly, Span, around, divide, inset
from . import joinery
from .joinery import PLINTH, REVEAL, SETBACK, SLAB, TOE_ROOM, WORKTOP, high_grip, low_grip

CORNER_POST = 0.04  # lets a door open past the handles of the other run
KNEE_ROOM = 0.3


def with_doors(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    face, z = joinery.base_unit(parts, x, y, height)
    joinery.doors(parts, family, x, face, z, low_grip(z))


def with_drawers(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    joinery.drawers(parts, family, x, *joinery.base_unit(parts, x, y, height))


def filler(unit: Callable[[Assembly, Span, Span, float], tuple[float, Span]]) -> Builder:
    def build(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
        joinery.blank(parts, x, *unit(parts, x, y, height))

    return build


def corner(parts: Assembly, family: Family, x: Span, y: Span, height: float, blind: int) -> None:
    """Blind at the end `x[blind]`, where it comes forward to meet the fronts and the plinth of the other run."""
    face, z = joinery.base_unit(parts, x, y, height)
    width, depth = x[1] - x[0], y[1] - y[0]

    def stretch(near: float, far: float) -> Span:
        near, far = min(near, width), min(far, width)
        return (x[1] - far, x[1] - near) if blind else (x[0] + near, x[0] + far)

    parts.box("body", stretch(0, depth - TOE_ROOM), (y[0], y[0] + TOE_ROOM), (0, PLINTH), radius=0)
    parts.box("front", stretch(0, depth - SETBACK), (y[0], face + FRONT_THICKNESS), (PLINTH, height - SLAB), radius=0)
    post = depth + CORNER_POST if width > depth + CORNER_POST + 0.2 else width
    if post > depth - SETBACK:
        joinery.blank(parts, stretch(depth - SETBACK, post), face, z)
    for n, leaf in enumerate(joinery.leaves(stretch(post, width)) if post < width else ()):
        joinery.door(parts, family, leaf, face, z, low_grip(z), hinged_left=(n + blind) % 2 == 0)


def _bays(parts: Assembly, family: Family, x: Span, face: float, z: Span) -> None:
    """Doors and drawers by turns."""
    for n, bay in enumerate(divide(x, max(1, round((x[1] - x[0]) / 0.6)))):
        if n % 2:
            joinery.drawers(parts, family, bay, face, z)
        else:
            joinery.doors(parts, family, bay, face, z, low_grip(z))


def run(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    _bays(parts, family, x, *joinery.base_unit(parts, x, y, height))


def island(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    under, back, x_body = height - SLAB, y[1] - KNEE_ROOM, inset(x, 0.04)
    parts.box("worktop", x, y, (under, height))
    _bays(parts, family, x_body, *joinery.standing(parts, x_body, (y[0], back - 0.012), under))
    for end in inset(x, 0.03):
        parts.box("front", around(end, 0.02), (y[0] + SETBACK, back), (0, under), radius=0.002)
    boards = divide(x_body, round((x[1] - x[0]) / 0.12), REVEAL)
    slats(parts, "front", boards, [(back - 0.012, back - 0.002)], [(0, under)])


def larder(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    """Its doors part in line with the top of the base units'."""
    face, z = joinery.tall_unit(parts, x, y, height)
    below, above = (z[0], WORKTOP - SLAB - REVEAL), (WORKTOP - SLAB, z[1])
    joinery.doors(parts, family, x, face, below, low_grip(below))
    joinery.doors(parts, family, x, face, above, high_grip(above))


def wall_cabinet(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    face, z = joinery.wall_unit(parts, x, y, height)
    joinery.doors(parts, family, x, face, z, high_grip(z))


def splashback(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    joinery.tiling(parts, x, y, (0, height))
