"""Lamps. Each says where its light goes."""

from .families import Family
from .shapes import Assembly, Span

PENDANT_HEIGHT = 0.27


def standing_lamp(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    shade = (height - x[1] * 1.3, height - x[1] * 0.12)
    family.lamp_stand(parts, x[1], shade[0])
    family.lampshade(parts, x[1], shade)
    parts.bulb = shade[0] + x[1] * 0.42


def pendant(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    family.pendant(parts, x[1], PENDANT_HEIGHT)
    parts.rod("ink", (0, 0, PENDANT_HEIGHT - 0.01), (0, 0, height - 0.01), (0.004, 0.004))
    parts.lathe("metal", [(0, height - 0.03), (0.05, height - 0.025), (0.055, height), (0, height)])
    parts.bulb = -0.06


def flush_lamp(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    bowl = [(r * x[1] * 0.95, (1 - z) * (height - 0.03)) for r, z in reversed(family.shade)]
    parts.lathe("shade", [(0, 0), *bowl], sides=64, pleat=family.pleat)
    parts.lathe("frame", [(0, height - 0.03), (x[1], height - 0.03), (x[1], height), (0, height)])
    parts.bulb = -0.12
