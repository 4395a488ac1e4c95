"""Lamps, rugs and plants."""

import math

import numpy as np
from mathutils import Matrix

from .families import Family
from .shapes import Assembly, Span, divide, inset

SHADE_HEIGHT = 0.26
GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


def _shade(parts: Assembly, family: Family, radius: float, bottom: float) -> None:
    parts.lathe("shade", [(r * radius, bottom + z * SHADE_HEIGHT) for r, z in family.shade])
    parts.lathe("accent", [(radius + 0.001, bottom - 0.002), (radius + 0.001, bottom + 0.012)])
    hub, top = family.shade[-1][0] * radius, bottom + SHADE_HEIGHT - 0.004
    parts.rod("metal", (-hub, 0, top), (hub, 0, top), (0.004, 0.004))


def floor_lamp(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    parts.lathe("metal", [(0, 0), (0.14, 0), (0.14, 0.015), (0.03, 0.035), (0, 0.035)])
    family.leg(parts, 0, 0, 0.7, outward=(0, 0))
    parts.rod("metal", (0, 0, 0.7), (0, 0, height - SHADE_HEIGHT + 0.05), (0.009, 0.009))
    _shade(parts, family, x[1], height - SHADE_HEIGHT)


def ceiling_lamp(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    if height < SHADE_HEIGHT:
        bowl = [(r * x[1] * 0.95, (1 - z) * (height - 0.03)) for r, z in reversed(family.shade)]
        parts.lathe("shade", [(0, 0), *bowl])
        parts.lathe("metal", [(x[1] * 0.9, height - 0.03), (x[1], height - 0.03), (x[1], height), (0, height)])
        return
    _shade(parts, family, x[1], 0)
    parts.rod("metal", (0, 0, SHADE_HEIGHT - 0.01), (0, 0, height - 0.01), (0.005, 0.005))
    parts.lathe("metal", [(0, height - 0.03), (0.05, height - 0.025), (0.055, height), (0, height)])


def rug(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    """Framed where the family frames its cabinets, else striped."""
    parts.box("rug", x, y, (0, height - 0.001), radius=0)
    if family.overhang:
        (left, right), (near, far), line = inset(x, 0.1), inset(y, 0.1), 0.08
        bands = [((left, right), (near, near + line)), ((left, right), (far - line, far))]
        bands += [(side, (near + line, far - line)) for side in ((left, left + line), (right - line, right))]
    else:
        bands = [(stripe, y) for stripe in divide(inset(x, 0.15), round((x[1] - x[0]) / 0.3), gap=0.26)]
    for band_x, band_y in bands:
        parts.box("fabric", band_x, band_y, (height - 0.001, height), radius=0)


def plant(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    radius, rim = x[1] * 0.55, height * 0.25
    pot = [(r * radius, (1 - z * 0.8) * rim - 0.2 * rim) for r, z in reversed(family.shade) if r > 0.45]
    floor = pot[0][1]
    parts.lathe("pot", [(0, floor), *pot, (radius * 0.9, 0.8 * rim), (radius * 0.88, 0.7 * rim)])
    parts.lathe("soil", [(radius * 0.9, 0.72 * rim), (0, 0.74 * rim)])
    parts.rod("soil", (0, 0, 0.7 * rim), (0, 0, height * 0.86), (0.013, 0.005))
    along, across = np.meshgrid(np.linspace(0, 1, 8), np.linspace(-1, 1, 3), indexing="ij")
    half_width = 0.27 * np.sin(math.pi * along**1.3) + 0.012
    leaf = np.stack([along, across * half_width, 0.3 * np.abs(across) * half_width - 0.3 * along**2], axis=-1)
    count = round(height * 30)
    for n in range(count):
        rise = n / (count - 1)
        matrix = Matrix.Translation((0, 0, height * (0.33 + 0.53 * rise))) @ Matrix.Rotation(n * GOLDEN_ANGLE, 4, "Z")
        tilt = Matrix.Rotation(-0.45 - 0.75 * rise**3 - 0.15 * (n % 3), 4, "Y")
        parts.sheet("leaf", leaf * x[1] * (0.85 + 0.2 * math.sin(math.pi * rise)), matrix @ tilt)
