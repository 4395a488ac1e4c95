"""Towels, their rails, and the small things of a bathroom."""

from collections.abc import Sequence

from ..families import Family
from ..shapes import Assembly, Span, arc, around, divide, inset, middle, pose
from .manners import MANNERS

CLOTH = 0.012  # a towel that is folded lengthwise


def _towel(parts: Assembly, finish: str, x: Span, y: float, top: float, drop: float, radius: float = 0.026) -> None:
    """Over a bar at `y`, with a woven band above its hem."""
    centre, inner = (y, top - radius), radius - CLOTH
    front, back = top - drop, top - drop * 0.85
    outer = [(y + radius, back), *arc(centre, (radius, radius), (0, 180), 7), (y - radius, front)]
    lining = [(y - inner, front), *arc(centre, (inner, inner), (180, 0), 5), (y + inner, back)]
    parts.slab(finish, [*outer, *lining], 0, x, radius=0.003)
    band = "pale" if finish == "linen" else "linen"
    parts.box(band, inset(x, 0.002), around(y - radius, 0.003), around(front + 0.06, 0.022), radius=0)


def ladder(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    at, sides = y[0] + 0.028, inset(x, 0.016)
    for side in sides:
        parts.rod("metal", (side, at, 0), (side, at, height), (0.016, 0.016))
        for z in (0.12, height - 0.12):
            parts.rod("metal", (side, at, z), (side, y[1], z), (0.009, 0.009, 0.016))
    groups = divide((0.04, height - 0.04), 3, gap=0.1)
    count = 2 if MANNERS[family].period else 4
    for low, high in groups:
        for n in range(count):
            z = low + (high - low) * n / (count - 1)
            parts.rod("metal", (sides[0], at, z), (sides[1], at, z), (0.01, 0.01))
    _towel(parts, "accent", (x[0] + 0.06, x[1] - 0.13), at, groups[2][1] + 0.026, 0.4)
    _towel(parts, "linen", (x[0] + 0.15, x[1] - 0.06), at, groups[1][0] + 0.026, 0.33)


def bar(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    at, z, (left, right) = y[0] + 0.028, height - 0.026, inset(x, 0.024)
    path = [(left, y[1], z), (left, at, z), (right, at, z), (right, y[1], z)]
    parts.tube("metal", path, 0.009, bend=0.005 + 0.03 * MANNERS[family].roundness)
    for side in (left, right):
        parts.rod("metal", (side, y[1] - 0.008, z), (side, y[1], z), (0.022, 0.024))
    _towel(parts, "accent", (left + 0.035, 0.04), at, height, height)
    _towel(parts, "linen", (0.05, right - 0.035), at, height, height * 0.68)


def folded(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    """A pile of three, each with its fold at the front."""
    for n, (finish, z) in enumerate(zip(("accent", "linen", "pale"), divide((0, height), 3), strict=True)):
        across, deep, half = inset(x, 0.008 * n), inset(y, 0.005 * n), (z[1] - z[0]) / 2
        parts.box(finish, across, (deep[0], deep[0] + 0.09), z, radius=half * 0.95)
        for leaf in divide(z, 2):
            parts.box(finish, across, (deep[0] + half, deep[1]), leaf, radius=0.0125)


def bottle(parts: Assembly, finish: str, foot: Sequence[float], radius: float, height: float) -> None:
    """With a pump."""
    x, y, z = foot
    body = ((0, 0), (0.92, 0), (1, 0.03), (1, 0.6), (0.85, 0.68), (0.36, 0.73), (0.36, 0.8), (0, 0.8))
    parts.lathe(finish, [(r * radius, up * height) for r, up in body], pose(foot), sides=16)
    spout = z + height - 0.004
    parts.tube("metal", [(x, y, z + height * 0.78), (x, y, spout), (x, y - radius, spout)], 0.004, bend=0.004)


def jar(parts: Assembly, finish: str, foot: Sequence[float], radius: float, height: float) -> None:
    x, y, z = foot
    parts.rod(finish, foot, (x, y, z + height * 0.75), (radius, radius))
    parts.rod("top", (x, y, z + height * 0.75), (x, y, z + height), (radius * 1.03, radius * 1.03))


def toiletries(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    """Soap, toothbrushes in a beaker and a jar, on a tray."""
    parts.box("clay", x, y, (0, 0.008), radius=0.003)
    bottle(parts, "dark", (x[0] + 0.04, 0.008, 0.008), 0.029, height - 0.008)
    at = x[1] - 0.04
    beaker = [(0.026, 0), (0.031, 0.09), (0.028, 0.09), (0.024, 0.01), (0, 0.01)]
    parts.lathe("glaze", beaker, pose((at, 0.01, 0.008)), sides=32 if family.pleat else 16, pleat=family.pleat)
    for lean, finish in ((-0.022, "bright"), (0.022, "top")):
        parts.rod(finish, (at - lean / 2, 0.01, 0.02), (at + lean, 0.01, height - 0.012), (0.004, 0.004))
        parts.box("linen", around(at + lean * 0.9, 0.008), (-0.004, 0.008), around(height - 0.026, 0.022), radius=0)
    jar(parts, "paper", (middle(x), y[0] + 0.026, 0.008), 0.02, 0.04)
