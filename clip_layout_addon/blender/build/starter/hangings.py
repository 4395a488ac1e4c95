"""Pictures, mirrors, curtains and rugs."""

import math

import numpy as np

from .families import Family
from .shapes import Assembly, Span, arc, divide, inset, middle, pose, rounded

FOLD = 0.085


def _framed(parts: Assembly, family: Family, x: Span, y: Span, z: Span, variant: int) -> None:
    finish, width = family.picture_frame
    for side in ((x[0], x[0] + width), (x[1] - width, x[1])):
        parts.box(finish, side, y, z, radius=width / 4)
    for rail in ((z[0], z[0] + width), (z[1] - width, z[1])):
        parts.box(finish, inset(x, width), y, rail, radius=width / 4)
    parts.box("linen", inset(x, width), (y[0] + 0.014, y[1] - 0.001), inset(z, width), radius=0)
    across, up = (high - low - 2 * (0.045 + width / 2) for low, high in (x, z))
    role = f"picture {family.art} {across / up:.2f} {variant}"
    parts.picture(role, across, up, pose((middle(x), y[0] + 0.012, middle(z))))


def picture(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    _framed(parts, family, x, y, (0, height), variant=round(x[1] * 100))


def series(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    for n, span in enumerate(divide(x, 3, gap=0.06)):
        _framed(parts, family, span, y, (0, height), variant=n)


def round_mirror(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    finish, width = family.picture_frame
    for role, radius, front in ((finish, x[1], y[0] + 0.003), ("mirror", x[1] - width - 0.008, y[0])):
        parts.slab(role, arc((0, height / 2), (radius, radius), steps=64), 1, (front, front + 0.03), radius=0.002)


def tall_mirror(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    finish, width = family.picture_frame
    for role, margin, front in ((finish, 0, y[0] + 0.003), ("mirror", width + 0.008, y[0])):
        outline = rounded(inset(x, margin), inset((0, height), margin), max(0.004, 2 * family.top_corner - margin))
        parts.slab(role, outline, 1, (front, front + 0.03), radius=0.002)


def curtains(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    """A pair on a pole, drawn open."""
    pole, panel = height - 0.022, min(0.6, 0.2 + 0.09 * (x[1] - x[0]))
    parts.rod("metal", (x[0] + 0.02, 0, pole), (x[1] - 0.02, 0, pole), (0.011, 0.011))
    folds = round(panel / FOLD)
    for side in (-1, 1):
        parts.ball("metal", (side * (x[1] - 0.02), 0, pole), 0.022)
        parts.rod("metal", (side * (x[1] - 0.06), 0, pole), (side * (x[1] - 0.06), y[1], pole), (0.006, 0.006))
        for finish, levels in (("cover", np.array([0, 0.09, 0.18])), ("pale", np.linspace(0.18, 1, 8))):
            share, level = np.meshgrid(np.linspace(0, 1, 8 * folds + 1), levels)
            phase = share * folds * math.tau + (1 - level) * 1.6 * np.sin(9 * share + side)
            across = side * (x[1] - 0.05 - share * panel * (1 - 0.1 * np.sin(math.pi * level**1.5)))
            points = np.stack([across, y[1] * (1 - 0.4 * level) * np.sin(phase), level * (pole + 0.015)], axis=-1)
            parts.surface(finish, points, uvs=np.stack([share * panel * 2, level * height], axis=-1))


def blind(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    """A Roman blind, drawn up."""
    parts.box("pale", inset(x, 0.004), (y[1] - 0.03, y[1]), (0.1, height), radius=0.006)
    for n in range(4):
        finish, near = "pale" if n else "cover", y[1] - 0.036 - 0.008 * n
        parts.box(finish, inset(x, 0.001 * n), (near, near + 0.026), (0.045 * n, 0.045 * n + 0.12), 0.0125, lean=0.1)


def rug(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    parts.box("pale", x, y, (0, height - 0.001), radius=0.004)
    width, depth = x[1] - x[0] - 0.01, y[1] - y[0] - 0.01
    parts.picture(f"rug {family.rug} {width / depth:.2f} 0", width, depth, pose((0, 0, height), lean=math.pi / 2))
