"""Pictures, mirrors, curtains and rugs."""

import math

import numpy as np

from .cloth import TASSEL, folds, fringe, smoothstep
from .families import Family
from .shapes import Assembly, Span, arc, around, divide, inset, middle, pose, rounded

FOLD = 0.085
LEVELS = (0, 0.08, 0.16, 0.25, 0.33, 0.38, 0.42, 0.46, 0.52, 0.6, 0.7, 0.8, 0.9, 0.96, 1)  # of a curtain's height
TIED_AT = 0.42
LOOP = ((0.4, 0.36), (0.8, 0.2), (1, 0.07), (0.85, 0), (0.5, 0.03))  # of a blind
BINDING = 0.022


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


def _hanging(x: Span, y: Span, top: float, pleats: int, seed: float, tied: bool) -> tuple[np.ndarray, np.ndarray]:
    """The points and UVs of a curtain whose outer edge is at x[0]. Its even pleats loosen on their way down."""
    share, level = np.meshgrid(np.linspace(0, 1, 8 * pleats + 1), LEVELS)
    loose = smoothstep(level, 0.97, 0.55)
    wave = (1 - loose) * np.sin(share * pleats * math.tau) + loose * folds(share + 0.03 * level, 1 / pleats, seed) / 1.2
    gathered = np.exp(-np.abs(level - TIED_AT) * np.where(level > TIED_AT, 4.5, 2.2)) * smoothstep(level, 1, 0.8)
    spread = 1 - 0.58 * gathered if tied else 1 - 0.08 * np.sin(math.pi * level**1.5) + 0.02 * np.sin(7 * level + seed)
    deep = middle(y) + (y[1] - y[0]) / 2 * wave * (0.6 + 0.4 * loose)
    points = np.stack([x[0] + share * spread * (x[1] - x[0]), deep, level * top], axis=-1)
    return points, np.stack([share * abs(x[1] - x[0]) * 2, level * top], axis=-1)


def curtains(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    """A pair on rings, drawn open, with sheers half drawn behind them."""
    pole, width = height - 0.022, x[1] - x[0]
    panel = min(0.6, 0.2 + 0.09 * width, 0.4 * width)
    heavy, sheer = (y[0], 0.25 * y[1]), (0.3 * y[1], 0.8 * y[1])  # clear of the architrave
    at, top, pleats = middle(heavy), pole - 0.022, max(2, round(panel / FOLD))
    parts.rod("metal", (x[0] + 0.02, at, pole), (x[1] - 0.02, at, pole), (0.011, 0.011))
    parts.rod("metal", (x[0] + 0.06, middle(sheer), top), (x[1] - 0.06, middle(sheer), top), (0.004, 0.004))
    for side in (-1, 1):
        edge = side * (x[1] - 0.05)
        parts.ball("metal", (side * (x[1] - 0.02), at, pole), 0.022)
        parts.rod("metal", (edge, at, pole), (edge, y[1], pole), (0.006, 0.006))
        points, uvs = _hanging((edge, edge - side * panel), heavy, top, pleats, 2 + side, family.tie_backs)
        parts.banded(("pale", "cover"), points.swapaxes(0, 1), uvs.swapaxes(0, 1), np.array(LEVELS[1:]) < 0.2)
        for ring in points[-1, 4::8, 0].tolist():
            parts.rod("metal", (ring - 0.003, at, pole - 0.005), (ring + 0.003, at, pole - 0.005), (0.02, 0.02))
        if family.tie_backs:
            band = rounded(around(edge - side * 0.22 * panel, 0.47 * panel), (y[0], sheer[0]), 0.02)
            parts.slab("accent", band, 2, around(TIED_AT * top, 0.05))
        reach = (edge - side * 0.3 * panel, side * x[1] * (0.36 + 0.08 * side))
        points, uvs = _hanging(reach, sheer, top, min(16, max(2, round(width / 0.24))), 5 + side, tied=False)
        parts.surface("sheer", points, uvs=uvs)


def blind(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    """A Roman blind, drawn up into loops that sag between its cords."""
    depth, stack = y[1] - y[0], min(0.2, 0.45 * height)
    parts.box("pale", inset(x, 0.004), (y[1] - 0.4 * depth, y[1]), (height - 0.03, height), radius=0.003)
    # Its section from the top down: how far it stands out, and its height as a share of the stack's.
    loops = [(out, low + up) for low in (0.66, 0.44, 0.22, 0) for out, up in LOOP]
    out, z = np.array([(0.45, height / stack), (0.45, (height / stack + 1) / 2), *loops]).T
    share = np.linspace(0, 1, 41)[:, None]
    sag = np.abs(np.sin(math.pi * share * max(1, round((x[1] - x[0]) / 0.7)))) * (z < 1.2)
    ripple = 0.05 * folds(share * (x[1] - x[0]) + 0.05 * z, 0.16) * (z < height / stack)
    across, up = x[0] + share * (x[1] - x[0]) + 0 * z, stack * (z + 0.13 * (1 - sag) * (z < 1.2))
    points = np.stack([across, y[1] - depth * (out + ripple) / 1.06, up], axis=-1)
    uvs = np.stack([across, np.hypot(np.diff(z, prepend=z[0]) * stack, 0.015).cumsum() + 0 * across], axis=-1)
    parts.banded(("pale", "cover"), points, uvs, np.arange(len(z) - 1) > len(z) - 2 - len(LOOP))


def rug(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    """Its pile is level with the top of its box, where things stand. It is bound all round, and may have a fringe."""
    fringed = family.fringed and x[1] - x[0] > 1
    x = inset(x, TASSEL if fringed else 0)
    width, depth = x[1] - x[0] - 2 * BINDING, y[1] - y[0] - 2 * BINDING
    parts.picture(f"rug {family.rug} {width / depth:.2f} 0", width, depth, pose((0, 0, height), lean=math.pi / 2))
    # Whipped in yarn, so that its edge is ribbed and not quite straight.
    corners = np.array([(x[0], y[0]), (x[1], y[0]), (x[1], y[1]), (x[0], y[1])])
    sides = zip(corners, np.roll(corners, -1, axis=0), strict=True)
    edge = np.concatenate([np.linspace(a, b, 2 * max(1, round(math.dist(a, b) / 0.05)), False) for a, b in sides])
    inward = edge.clip((-width / 2, -depth / 2), (width / 2, depth / 2)) - edge
    ribs = 0.1 * (np.arange(len(edge)) % 2) + 0.08 * (1 + np.sin(np.arange(len(edge)) / 5))
    section = ((0.1, 0, 1), (0, 0.4, 1), (0.25, 0.9, 1), (0.65, 1, 0.5), (1, 0.75, 0), (1, 1, 0))
    rings = [
        np.column_stack([edge + inward * (by + ribbed * ribs)[:, None], height * up * (1 - ribbed * ribs)])
        for by, up, ribbed in section
    ]
    parts.surface("pale", np.array(rings), closed=True)
    for end in x if fringed else ():
        hem = np.array([(end * 0.998, at, 0.001) for at in inset(y, 0.008)[:: 1 if end < 0 else -1]])
        fringe(parts, "linen", hem, np.array([math.copysign(TASSEL, end), 0, 0]), np.array([0, 0, 0.7 * height]))
