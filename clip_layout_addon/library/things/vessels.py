"""Pieces that the things of the table, the kitchen and the bathroom share."""

import math
from collections.abc import Sequence

from ...domain.room import Point, Vector
from .parts import ORIGIN, Box, Horn, Lathe, Lettering, Moved, Part, Slab, Tube, drum, vessel
from .rods import mirrored

# What fills a glass stands this far outside it. Glass is drawn without refraction, and would veil its colour.
SHOWS = 0.0004


def solid(role: str, outside: Sequence[Point], at: Vector = ORIGIN, sides: int = 20) -> Lathe:
    return Lathe(role, [(0, outside[0][1]), *outside, (0, outside[-1][1])], at, sides)


def band(role: str, radius: float, low: float, high: float, sides: int = 20) -> Lathe:
    """A label or a stripe round a wall of that radius."""
    return Lathe(role, [(radius + 0.0005, low), (radius + 0.0005, high)], sides=sides)


def liquid(role: str, radius: float, height: float, sides: int = 20) -> Lathe:
    """The surface of what fills a vessel."""
    return Lathe(role, [(radius, height), (0, height)], sides=sides)


def oblong(width: float, depth: float, corner: float) -> list[Point]:
    x, y = width / 2 - corner, depth / 2 - corner
    centres = ((x, y), (-x, y), (-x, -y), (x, -y))
    steps = [(centre, math.radians(90 * n + by)) for n, centre in enumerate(centres) for by in (0, 30, 60, 90)]
    return [(u + corner * math.cos(angle), v + corner * math.sin(angle)) for (u, v), angle in steps]


def ear(role: str, x: float, low: float, high: float, reach: float = 0.03, radius: float = 0.005) -> Tube:
    """A jug's handle."""
    path = [(x, 0, high), (x + reach, 0, high + reach / 8), (x + reach, 0, low + reach / 3), (x, 0, low)]
    return Tube(role, path, radius, bend=0.04)


def grips(role: str, x: float, height: float) -> list[Part]:
    """A pot's two handles."""
    path = [(x, -0.035, height), (x + 0.04, -0.035, height), (x + 0.04, 0.035, height), (x, 0.035, height)]
    return [Moved([Tube(role, path, 0.005, 0.02)], turn=turn) for turn in (0, 180)]


def lid(role: str, knob: str, radius: float, height: float) -> list[Part]:
    dome = [(radius, 0), (radius, 0.004), (0.8 * radius, 0.12 * radius + 0.003), (0.3 * radius, 0.2 * radius + 0.003)]
    button = [(0.006, 0), (0.006, 0.01), (0.014, 0.014), (0.012, 0.022)]
    return [solid(role, dome, (0, 0, height), 24), solid(knob, button, (0, 0, height + 0.2 * radius), 10)]


def bowl(role: str, radius: float, height: float) -> Lathe:
    curve = ((0.42, 0), (0.44, 0.08), (0.68, 0.25), (0.86, 0.52), (0.96, 0.8), (1, 1))
    return vessel(role, [(r * radius, z * height) for r, z in curve], 0.004, sides=24)


def plate(role: str, radius: float) -> Lathe:
    """Its well is 5 mm high and reaches out to two thirds of its radius."""
    section = [(0, 0), (0.62, 0), (0.74, 0.011), (1, 0.017), (1, 0.02), (0.73, 0.016), (0.68, 0.005), (0, 0.005)]
    return Lathe(role, [(r * radius, z) for r, z in section], sides=28)


def bottle(
    role: str, radius: float, height: float, cap: str, text: str = "", label: str = "paper", body: float = 0.58
) -> list[Part]:
    """`body` is the share of its height up to the shoulder."""
    neck, low = max(0.36 * radius, 0.009), body * height
    rise = min(1.5 * radius, 0.5 * (height - low))
    shoulder = [(radius, low), (0.88 * radius, low + 0.35 * rise), (1.3 * neck, low + 0.75 * rise), (neck, low + rise)]
    glass = solid(role, [(0.9 * radius, 0), (radius, 0.005), *shoulder, (neck, 0.99 * height)], sides=16)
    parts: list[Part] = [glass, drum(cap, neck + 0.0015, 0.3 * (height - low), (0, 0, 0.7 * height + 0.3 * low), 12)]
    return [*parts, *labelled(text, label, radius, 0.22 * low, 0.82 * low, 16)] if text else parts


def labelled(text: str, role: str, radius: float, low: float, high: float, sides: int = 20) -> list[Part]:
    word = Lettering("ink", text, (1.5 * radius, 0.4 * (high - low)), (0, 0, (low + high) / 2), radius + 0.0013)
    return [band(role, radius, low, high, sides), word]


def jar(filling: str, radius: float, height: float, top: str = "board", level: float = 0.7) -> list[Part]:
    glass = [(0.9 * radius, 0), (radius, 0.005), (radius, 0.85 * height), (0.85 * radius, 0.94 * height)]
    return [
        drum(filling, radius + SHOWS / 2, level * height, (0, 0, 0.006), 16),
        solid("clear", glass, sides=16),
        drum(top, 0.92 * radius, 0.014, (0, 0, 0.93 * height), 16),
    ]


def pump(role: str, height: float) -> list[Part]:
    stem = solid(role, [(0.013, 0), (0.013, 0.014), (0.004, 0.015), (0.004, 0.032), (0.011, 0.033), (0.011, 0.042)])
    nozzle = Horn(role, [(0, 0, 0.038), (-0.026, 0, 0.038), (-0.04, 0, 0.031)], (0.005, 0.004, 0.003), 6)
    return [Moved([stem, nozzle], (0, 0, height))]


def tray(role: str, width: float, depth: float, height: float, floor: float = 0.008) -> list[Part]:
    return [
        Box(role, (width - 0.004, depth - 0.004, floor), radius=0),
        *(Box(role, (width, 0.008, height), (0, side * (depth / 2 - 0.004), 0)) for side in (-1, 1)),
        *(Box(role, (0.008, depth - 0.014, height), (side * (width / 2 - 0.004), 0, 0)) for side in (-1, 1)),
    ]


def spoon(role: str, length: float) -> list[Part]:
    """Lying with its handle to the front."""
    scoop = vessel(role, [(0.007, 0), (0.015, 0.003), (0.021, 0.008)], 0.0015, sides=12)
    grip = Slab(role, mirrored((0.004, -0.1), (0.008, -0.092), (0.006, -0.04), (0.003, 0.048)), (0, 0.004), 2, 0.001)
    return [Moved([grip, Moved([scoop], (0, 0.07, 0), scale=(1, 1.45, 1))], scale=length / 0.2)]


def whisk(role: str) -> list[Part]:
    """Upright, on the end of its handle."""
    path = [(0.004, 0, 0.12), (0.042, 0, 0.27), (-0.042, 0, 0.27), (-0.004, 0, 0.12)]
    wires = [Moved([Tube(role, path, 0.0012, 0.04)], turn=turn) for turn in (0, 45, 90, 135)]
    return [drum(role, 0.009, 0.125, sides=10), *wires]
