"""What a hall holds: coats, shoes, and the slim furniture for them."""

import math
from random import Random

import numpy as np

from ..cabinets import REVEAL, fit_drawers, stand_carcass
from ..families import Family
from ..families.family import FRONT_THICKNESS, HANDLE_DEPTH, slats
from ..shapes import Assembly, Span, around, divide, inset, middle
from .bowls import skin
from .manners import MANNERS

# Of a coat from its hem to its loop: the share of its length that is left above, and of its width and depth.
_COAT = (
    (1, 0.02, 0.02), (1, 1, 0.9), (0.8, 0.97, 0.95), (0.6, 0.92, 1), (0.4, 0.9, 1), (0.25, 0.86, 0.95),
    (0.16, 0.76, 0.85), (0.1, 0.52, 0.7), (0.06, 0.36, 0.66), (0.02, 0.26, 0.5), (0, 0.03, 0.1),
)  # fmt: skip


def _coat(parts: Assembly, finish: str, x: Span, y: Span, z: Span, phase: float) -> None:
    down, wide, deep = np.array(_COAT).T[..., None]
    angles, half, length = np.linspace(0, math.tau, 42, endpoint=False), (x[1] - x[0]) / 2, z[1] - z[0]
    folds = 1 - (0.04 + 0.2 * down) * (0.5 + 0.5 * np.sin(7 * angles + phase + 1.5 * down))
    across = middle(x) + 0.88 * half * wide * np.cos(angles) * (1 + folds) / 2
    out = y[1] - (y[1] - y[0]) / 2 * deep * (1 - np.sin(angles) * folds)
    up = z[1] - length * down * (1 - 0.015 * (1 + np.sin(2 * angles + phase)))
    parts.surface(finish, np.stack([across, out, up], axis=-1), closed=True)
    for side in (-1, 1):
        shoulder = (middle(x) + side * half * 0.5, middle(y), z[1] - 0.14 * length)
        cuff = (middle(x) + side * (half - 0.04), middle(y) - 0.035, z[1] - min(0.7, length * 0.92))
        parts.rod(finish, cuff, shoulder, (0.036, 0.044, 0.048, 0.05, 0.046, 0.025))
        collar = [
            (middle(x) + side * 0.03, middle(y) + 0.02, z[1] - 0.02),
            (middle(x) + side * 0.06, y[0] + 0.035, z[1] - 0.12),
        ]
        parts.tube(finish, [*collar, (middle(x), y[0] + 0.018, z[1] - 0.3)], 0.016)


def _bag(parts: Assembly, at: float, y: Span, hook: float) -> None:
    mouth = hook - 0.27
    parts.cushion("wicker", around(at, 0.24), y, (mouth - 0.29, mouth), squareness=5)
    strap = [
        (at - 0.07, middle(y), mouth - 0.03),
        (at, middle(y) + 0.01, hook + 0.03),
        (at + 0.07, middle(y), mouth - 0.03),
    ]
    parts.tube("bark", strap, 0.006, bend=0.04)


def coat_rack(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    """A rail of hooks under a narrow shelf."""
    board, hook = y[1] - 0.018, height - 0.09
    parts.box("body", x, (board, y[1]), (height - 0.14, height - 0.018), radius=0.005)
    parts.box("top", x, (y[0] + 0.02, y[1]), (height - 0.018, height), radius=0.005)
    hooks = [middle(span) for span in divide(x, round(x[1] / 0.08))]
    finish = "metal" if MANNERS[family].period or MANNERS[family].roundness < 0.5 else "frame"
    for at in hooks:
        parts.rod(finish, (at, board, hook), (at, board - 0.07, hook + 0.02), (0.008, 0.008, 0.009, 0.016))
    _coat(parts, "upholstery", (x[0], x[0] + 0.34), (y[0], board), (0, hook + 0.015), 0)
    if x[1] > 0.3:
        _coat(parts, "accent", around(0.04, 0.36), (y[0] + 0.01, board), (height * 0.24, hook + 0.015), 2)
    _bag(parts, x[1] - 0.12, (board - 0.1, board), hook)


def console(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    """A row of shallow drawers on long legs, with a low shelf."""
    under, apron, face = height - 0.026, height - 0.15, y[0] + HANDLE_DEPTH
    parts.box("top", x, y, (under, height), radius=0.006)
    across = inset(x, 0.025)
    parts.box("body", across, (face + FRONT_THICKNESS, y[1] - 0.004), (apron, under))
    for column in divide(across, 2, REVEAL):
        fit_drawers(parts, family, column, face, (apron, under - 0.003), 1)
    feet = inset(x, 0.085), inset(y, 0.072)
    family.legs(parts, *feet, apron + 0.005)
    parts.box("top", inset(feet[0], -0.015), inset(feet[1], -0.02), (0.17, 0.19))


def shoe_cupboard(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    """Flaps that tip forward."""
    x, y, z = stand_carcass(parts, family, x, y, height)
    for flap in divide(z, 2, REVEAL):
        family.front(parts, x, y[0], flap)
        family.handle(parts, 0, y[0], flap[1] - 0.07, upright=False)


def _shoe(parts: Assembly, finish: str, at: float, y: Span, z: float) -> None:
    """With its toe to the front."""
    sole = [(around(at, 0.088), y, z + up, 0.07) for up in (0, 0.014)]
    skin(parts, "paper", [*sole, (around(at, 0.07), inset(y, 0.01), z + 0.014, 0.07)])
    levels = (
        (0.084, 0.003, 0.014),
        (0.08, 0.012, 0.036),
        (0.066, 0.07, 0.054),
        (0.06, 0.125, 0.085),
        (0.05, 0.135, 0.085),
    )
    upper = [(around(at, wide), (y[0] + back, y[1] - 0.045 + wide / 2), z + up, 0.06) for wide, back, up in levels]
    skin(parts, finish, [*upper, (around(at, 0.05), (y[0] + 0.135, y[1] - 0.02), z + 0.016, 0.06)])


def shoe_bench(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    seat, rack = height - 0.045, 0.13
    parts.box("upholstery", inset(x, 0.008), inset(y, 0.008), (seat - 0.005, height), radius=0.022)
    parts.box("top", x, y, (seat - 0.028, seat), radius=0.006)
    feet = inset(x, 0.075), inset(y, 0.075)
    family.legs(parts, *feet, seat - 0.025)
    slats(parts, "frame", [inset(feet[0], -0.01)], divide(inset(y, 0.045), 4, 0.02), [(rack - 0.016, rack)])
    finishes = Random(family.art).sample(("dark", "bark", "bright", "clay"), 2)
    for finish, pair in zip(finishes, divide(inset(x, 0.12), 2), strict=True):
        for at in around(middle(pair), 0.1):
            _shoe(parts, finish, at, around(0, 0.26), rack)
