"""Potted plants and cut stems."""

import math
from functools import cache
from random import Random

import numpy as np
from mathutils import Matrix, Vector

from .families import Family
from .shapes import Assembly, Span, pose

GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


@cache
def _unit_leaf(rows: int) -> tuple[np.ndarray, np.ndarray]:
    """Flat, of length and width 1, and what a droop of 1 adds to its heights."""
    along, across = np.linspace(0, 1, rows)[:, None], np.linspace(-1, 1, 3)
    y = across * (np.sin(math.pi * along**1.15).clip(0) ** 0.7 + 0.03) / 2
    return np.stack([along + 0 * across, y, 0.35 * np.abs(y)], axis=-1), along**2


def leaf(
    parts: Assembly, finish: str, base: Vector, size: Span, heading: float, pitch: float, droop: float = 0.3
) -> None:
    """A leaf of a length and width, creased along its rib."""
    unit, sag = _unit_leaf(9 if size[0] > 0.2 else 5)
    points = unit * (size[0], size[1], size[1])
    points[..., 2] -= droop * size[0] * sag
    matrix = pose(base, turn=heading) @ Matrix.Rotation(-pitch, 4, "Y")
    parts.surface(finish, points, matrix, uvs=points[..., :2] + heading)


def stem(parts: Assembly, finish: str, foot: Vector, heading: float, reach: Span, radius: float) -> list[Vector]:
    """A stem that rises and then leans out, by `reach`: outward and upward. Returns 17 points along it."""
    tip = foot + Vector((reach[0] * math.cos(heading), reach[0] * math.sin(heading), reach[1]))
    knee = foot.lerp(tip, 0.15) + Vector((0, 0, reach[1] * 0.7))
    points = [foot.lerp(knee, t / 16).lerp(knee.lerp(tip, t / 16), t / 16) for t in range(17)]
    parts.tube(finish, points[::8], radius, bend=1)
    return points


def _pot(parts: Assembly, family: Family, finish: str, radius: float, height: float) -> Vector:
    profile = [(r * radius, z * height) for r, z in family.pot]
    inner = profile[-1][0] * 0.9
    parts.lathe(finish, [(0, 0), *profile, (inner, height), (inner, height * 0.85)], sides=48, pleat=family.pleat)
    parts.lathe("soil", [(inner, height * 0.9), (0, height * 0.92)], sides=16)
    return Vector((0, 0, height * 0.9))


def blades(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    soil, rng = _pot(parts, family, "glaze", 0.15, 0.3), Random(1)
    for n in range(26):
        heading, outer = n * GOLDEN_ANGLE, math.sqrt(n / 25)
        base = soil + 0.08 * outer * Vector((math.cos(heading), math.sin(heading), 0))
        size = ((height - soil.z) * (1 - 0.4 * outer * rng.uniform(0.4, 1)), 0.075)
        leaf(parts, "sprig" if n % 4 == 1 else "leaf", base, size, heading, 1.56 - 0.16 * outer, droop=0.1 * outer)


def fig(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    soil, rng = _pot(parts, family, "clay", 0.17, 0.33), Random(2)
    for n, share in enumerate((1, 0.82, 0.62)):
        trunk = stem(parts, "bark", soil, n * 2.2, (0.05 + 0.04 * n, (height - soil.z - 0.15) * share), 0.009)
        for m in range(18):
            size, pitch = (rng.uniform(0.19, 0.26), rng.uniform(0.13, 0.17)), rng.uniform(0.1, 0.7) + (m / 18) ** 4
            leaf(parts, "leaf", trunk[5 + m * 11 // 17], size, m * GOLDEN_ANGLE + n, pitch)


def palm(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    soil = _pot(parts, family, "wicker", 0.19, 0.34)
    for n in range(11):
        heading, outer = n * GOLDEN_ANGLE, n / 10
        rib = stem(parts, "sprig", soil, heading, (0.12 + 0.22 * outer, (height - soil.z) * (1 - 0.5 * outer)), 0.004)
        for m in range(6, 17):
            length = 0.13 + 0.13 * math.sin((m - 5) / 12 * math.pi)
            for side in (-1, 1):
                leaf(parts, "leaf", rib[m], (length, 0.032), heading + side * (1.5 - m / 16), 0.75 - m / 30, droop=0.45)


def herb(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    soil, rng = _pot(parts, family, "glaze", 0.06, 0.1), Random(3)
    for n in range(14):
        heading, outer = n * GOLDEN_ANGLE, n / 13
        shoot = stem(parts, "sprig", soil, heading, (0.015 + 0.05 * outer, 0.13 - 0.08 * outer), 0.0015)
        for at in (8, 12, 16):
            leaf(parts, "leaf", shoot[at], (0.045, 0.036), heading + rng.uniform(-1.5, 1.5), rng.uniform(0, 0.7))


def branches(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    family.vessel(parts, "glaze", (0, 0, 0), 0.075, 0.25)
    rng = Random(4)
    for n in range(6):
        twig = stem(parts, "bark", Vector((0, 0, 0.2)), n * math.tau / 6, (0.12, rng.uniform(0.2, 0.33)), 0.002)
        for at in range(5, 17):
            leaf(parts, "sprig", twig[at], (0.045, 0.03), rng.uniform(0, math.tau), rng.uniform(0.1, 0.9))


def flowers(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    family.vessel(parts, "paper", (0, 0, 0), 0.06, 0.16)
    for n in range(10):
        heading, outer = n * GOLDEN_ANGLE, math.sqrt(n / 9)
        stalk = stem(parts, "sprig", Vector((0, 0, 0.12)), heading, (0.015 + 0.08 * outer, 0.19 - 0.06 * outer), 0.002)
        cup = [(0, -0.004), (0.014, 0), (0.021, 0.014), (0.02, 0.03), (0.011, 0.042), (0, 0.03)]
        parts.lathe(("glaze", "bright", "paper")[n % 3], cup, pose(stalk[-1]), sides=10, pleat=0.15)
        leaf(parts, "leaf", stalk[4], (0.11, 0.03), heading + 1, 0.8)
