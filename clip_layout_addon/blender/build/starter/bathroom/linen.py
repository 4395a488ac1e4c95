"""Towels, their rails, and the small things of a bathroom."""

from collections.abc import Sequence

import numpy as np

from ..cloth import folds
from ..families import Family
from ..shapes import Assembly, Span, arc, around, divide, inset, middle, pose
from .manners import MANNERS

CLOTH = 0.012  # a towel that is folded lengthwise


def _towel(parts: Assembly, finish: str, x: Span, y: float, top: float, drop: float, radius: float = 0.026) -> None:
    """Over a bar at `y`, in folds that deepen towards its hems, with woven bands above them."""
    falls = np.array([1, 0.98, 0.9, 0.86, 0.83, 0.81, 0.65, 0.5, 0.35, 0.2]) * (drop - radius)
    over = [(across, -up) for across, up in arc((0, 0), (radius, radius), (180, 0), 7)]
    path = np.array([*((-radius, fall) for fall in falls), *over, *((radius, 0.85 * fall) for fall in falls[::-1])])
    share = np.array([0, *np.linspace(0, 1, 19), 1])[:, None]
    hung, wave = path[:, 1].clip(0) / drop, folds(share * (x[1] - x[0]) + 0.03 * path[:, 1], 0.1, 9 * drop)
    thin = 1 - 0.4 * hung**0.6 * (1.2 - wave)
    thin[[0, -1]] -= CLOTH / radius  # its selvedges turn in, and give it a thickness
    across = middle(x) + (share - 0.5) * (x[1] - x[0]) * (1 - 0.07 * np.sin(2.4 * hung))
    z = top - radius - path[:, 1] * (1 - 0.035 * share - 0.008 * (1.2 - wave))
    uvs = np.stack(np.broadcast_arrays(across, np.sign(path[:, 0]) * (path[:, 1] + 2 * radius)), axis=-1)
    finishes, bands = (finish, "accent" if finish == "linen" else "linen"), np.isin(np.arange(len(path) - 1), (2, 4))
    parts.banded(finishes, np.stack([across, y + path[:, 0] * thin, z], axis=-1)[::-1], uvs[::-1], bands)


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
        across, deep = inset(x, 0.008 * n), inset(y, 0.005 * n)
        parts.cushion(finish, inset(across, 0.003), (deep[0], deep[0] + 0.11), z, squareness=2.8)
        for m, leaf in enumerate(divide(z, 2, gap=-0.003)):
            parts.cushion(finish, inset(across, 0.003 * m), (deep[0] + 0.012, deep[1] - 0.008 * m), leaf, squareness=5)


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
