"""Toilets, with their lids down."""

from ..families import Family
from ..shapes import Assembly, Span, around, inset
from .bowls import Ring, block, eased, skin
from .manners import MANNERS, Manner

RIM = 0.4
# Of a pan from the bottom: its share of the width, how far its front is drawn back, and its height.
_PEDESTAL = ((0.68, 0.11, 0), (0.66, 0.115, 0.03), (0.56, 0.15, 0.06), (0.54, 0.15, 0.16), (0.72, 0.09, 0.24))
_SHROUDED = ((0.7, 0.13, 0), (0.71, 0.125, 0.04), (0.76, 0.1, 0.15), (0.85, 0.06, 0.24))
_HUNG = ((0.02, 0.36, 0.09), (0.5, 0.24, 0.09), (0.66, 0.16, 0.115), (0.8, 0.09, 0.17), (0.9, 0.045, 0.24))


def _pan(parts: Assembly, manner: Manner, x: Span, y: Span, foot: tuple[tuple[float, ...], ...], hinge: float) -> None:
    radius = 0.08 + 0.2 * manner.roundness
    levels = (*foot, (0.94, 0.022, 0.31), (0.98, 0.006, 0.36))
    rings: list[Ring] = [(around(0, 2 * x[1] * wide), (y[0] + back, y[1]), z, radius) for wide, back, z in levels]
    top = eased((inset(x, 0.002), (y[0] + 0.003, y[1]), RIM, radius), 0.012)
    skin(parts, "sanitary", [*rings, *top, (around(0, 0.001), around(0, 0.001), RIM, 0)], back=0.2)
    for low, high in ((RIM + 0.004, RIM + 0.02), (RIM + 0.023, RIM + 0.045)):
        block(parts, manner.seat, (x, (y[0], hinge), high, radius), low, (high - low) * 0.6, back=0.35)
    parts.rod("metal", (-0.09, hinge + 0.006, RIM + 0.018), (0.09, hinge + 0.006, RIM + 0.018), (0.012, 0.012))


def close_coupled(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    manner, tank = MANNERS[family], (y[1] - 0.17, y[1])
    _pan(parts, manner, inset(x, 0.008), (y[0], y[1] - 0.01), _PEDESTAL if manner.period else _SHROUDED, tank[0] - 0.03)
    radius, lid = 0.02 + 0.04 * manner.roundness, height - (0 if manner.period else 0.005)
    levels = ((0.05, RIM - 0.005), (0.022, RIM + 0.02), (0.012, RIM + 0.1), (0.006, lid - 0.03))
    skin(parts, "sanitary", [(inset(x, by), (tank[0] + by / 2, tank[1]), z, radius) for by, z in levels], back=0.3)
    block(parts, "sanitary", (x, (tank[0] - 0.004, tank[1]), lid, radius), lid - 0.032, 0.012, back=0.3)
    if manner.period:
        lever = [(x[0] + 0.06, tank[0] + 0.01, lid - 0.09), (x[0] + 0.06, tank[0] - 0.02, lid - 0.09)]
        parts.tube("metal", [*lever, (x[0] + 0.14, tank[0] - 0.02, lid - 0.1)], 0.008, bend=0.01)
    else:
        parts.rod("metal", (0, y[1] - 0.085, lid - 0.002), (0, y[1] - 0.085, height), (0.026, 0.025))


def wall_hung(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    """On a slim panel that hides the cistern."""
    manner, face = MANNERS[family], y[1] - 0.06
    parts.box("tiles", x, (face, y[1]), (0, height - 0.015), radius=0.002)
    parts.box("worktop", x, (face - 0.006, y[1]), (height - 0.015, height))
    _pan(parts, manner, inset(x, 0.012), (y[0], face + 0.002), _HUNG, face - 0.05)
    parts.box("metal", around(0, 0.22), (face - 0.006, face), around(height - 0.16, 0.14), radius=0.002)
    for at, radius in ((-0.04, 0.04), (0.055, 0.027)):
        parts.rod("metal", (at, face, height - 0.16), (at, face - 0.012, height - 0.16), (radius, radius))
