"""The washing machine."""

import math

from ..families import Family
from ..shapes import Assembly, Span, around, inset, pose
from .manners import MANNERS


def washing_machine(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    manner, face, fascia = MANNERS[family], y[0] + 0.04, height - 0.13
    parts.box("ink", inset(x, 0.02), (face + 0.02, y[1] - 0.02), (0, 0.02), radius=0)
    edge = 0.006 + 0.014 * manner.roundness
    for z in ((0.012, 0.1), (0.101, fascia), (fascia + 0.001, height)):
        parts.box("sanitary", x, (face, y[1]), z, radius=edge if z[1] == height else 0.004)
    porthole = pose((0, face, 0.43), lean=-math.pi / 2)
    rim = "appliance" if manner.roundness > 0.4 else "ink"
    parts.lathe(rim, [(0.225, 0), (0.222, 0.025), (0.205, 0.04), (0.175, 0.038), (0.155, 0.012)], porthole)
    parts.lathe("screen", [(0.156, 0.012), (0.12, 0.024), (0.06, 0.03), (0, 0.031)], porthole)
    row = (fascia + height) / 2
    parts.box("sanitary", (x[0] + 0.03, x[0] + 0.2), (face - 0.005, face + 0.01), around(row, 0.075))
    parts.box("ink", (x[0] + 0.06, x[0] + 0.17), (face - 0.006, face), around(row - 0.022, 0.008), radius=0)
    parts.rod("appliance", (0, face, row), (0, face - 0.022, row), (0.036, 0.032))
    parts.box("screen", (0.08, x[1] - 0.04), (face - 0.002, face + 0.01), around(row, 0.05), radius=0)
