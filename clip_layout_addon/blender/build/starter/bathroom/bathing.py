"""Baths and showers, at any size. A `side` is -1 where the wall is at the left, and 1 at the right."""

from itertools import product

from ..families import Family
from ..families.family import FRONT_THICKNESS
from ..shapes import Assembly, Span, around, divide, inset, middle
from .bowls import Ring, eased, hollow, plughole, skin, within
from .fittings import BAR, glazing, quarter, shower_head, tap
from .manners import MANNERS

RIM, TAP = 0.57, 0.15
TRAY = 0.05
VALVE = 1.1
WALK_IN, OPENING = 1.15, 0.58  # a shower that is this wide has a gap in place of a door


def _panelled(parts: Assembly, family: Family, x: Span, y: Span, rim: float, side: int) -> None:
    """With its taps at that end, or for 0 at the middle of the back."""
    manner, under = MANNERS[family], rim - 0.035
    top: Ring = (x, y, rim, 0.012)
    across, deep = (x[0] + 0.07 + 0.05 * (side < 0), x[1] - 0.07 - 0.05 * (side > 0)), inset(y, 0.055)
    mouth: Ring = (across, deep if side else (deep[0], y[1] - 0.1), rim, 0.1 + 0.22 * manner.roundness)
    lip = [within(top, 0.04, under), within(top, 0, under), *eased(top, 0.012)]
    skin(parts, "sanitary", [*lip, *hollow(mouth, rim * 0.72)])
    plughole(parts, mouth, rim * 0.72)
    joinery, face = manner.panel == "front", y[0] + 0.016
    walls: Ring = (inset(x, 0.006), (face + FRONT_THICKNESS if joinery else y[0] + 0.006, y[1]), 0, 0.002)
    if joinery:
        parts.box("body", walls[0], (face, face + FRONT_THICKNESS), (0, 0.07))
        for panel in divide(walls[0], max(1, round(x[1] / 0.24)), 0.004):
            family.front(parts, panel, face, (0.072, under))
    skin(parts, "body" if joinery else manner.panel, [walls, within(walls, 0, under)])
    foot = (side * (x[1] - 0.06), 0, rim) if side else (0, y[1] - 0.052, rim)
    tap(parts, manner, foot, rim + TAP, 0.14, quarter(side))


def bath(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    _panelled(parts, family, x, y, max(height - TAP, height / 2), 0)


def shower_bath(parts: Assembly, family: Family, x: Span, y: Span, height: float, side: int) -> None:
    manner, rim, end = MANNERS[family], min(RIM, height / 2), side * x[1]
    _panelled(parts, family, x, y, rim, side)
    edge = end - side * min(0.8, x[1])
    glazing(parts, manner, (min(end, edge), max(end, edge)), y[0] + 0.03, (rim, height - 0.04))
    shower_head(parts, manner, (end, 0, height * 0.56), height, quarter(side))


def freestanding(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    """With a tap that rises from the floor behind it."""
    manner, z = MANNERS[family], height * 0.72
    rim: Ring = (x, (y[0], y[1] - 0.06), z, 0.12 + 0.4 * max(manner.roundness, 0.6 * manner.period))
    levels: tuple[Span, ...]  # from the bottom: how far within the rim, and how high
    if manner.period:  # a roll top on feet
        low = 0.12
        levels = ((0.36, low), (0.17, low), (0.105, low + 0.04), (0.065, z * 0.5), (0.04, z - 0.05), (0.008, z - 0.045))
        for along, across in product((-1, 1), repeat=2):
            at_x, at_y = along * x[1] * 0.6, middle(rim[1]) + across * y[1] * 0.52
            toe = (at_x + along * 0.03, at_y + across * 0.055)
            parts.rod("metal", (*toe, 0.03), (at_x, at_y, low + 0.09), (0.018, 0.022, 0.045, 0.05))
            parts.ball("metal", (*toe, 0.03), 0.03)
    else:
        low, taper = 0, 0.02 + 0.11 * manner.roundness
        levels = tuple((taper * by, z * up) for by, up in ((1, 0), (0.72, 0.08), (0.4, 0.3), (0.14, 0.62)))
    edge, depth = 0.02 if manner.period else 0.01, z - low - 0.07
    mouth = within(rim, edge * 2.6, z)
    skin(parts, "sanitary", [*(within(rim, *level) for level in levels), *eased(rim, edge), *hollow(mouth, depth)])
    plughole(parts, mouth, depth)
    at = y[1] - 0.028
    for pipe in (-0.085, 0.085) if manner.period else (0,):
        parts.rod("metal", (pipe, at, 0), (pipe, at, z + 0.06), (0.018, 0.018))
    if manner.period:
        parts.rod("metal", (-0.1, at, z + 0.05), (0.1, at, z + 0.05), (0.014, 0.014))
    tap(parts, manner, (0, at, z + 0.06), height, 0.2)


def shower(parts: Assembly, family: Family, x: Span, y: Span, height: float, side: int) -> None:
    """For 0 it has a wall at both sides."""
    manner, z, face = MANNERS[family], (TRAY, height - 0.05), y[0] + 0.035
    top: Ring = (x, y, TRAY, 0.012)
    floor = within(top, 0.055, TRAY)
    skin(parts, "sanitary", [within(top, 0, 0), *eased(top, 0.008), *hollow(floor, 0.025)])
    plughole(parts, floor, 0.025)
    if side:
        glazing(parts, manner, (face + BAR / 2, y[1]), -side * (x[1] - 0.025), z, sideways=True)
    wall = side or -1
    if x[1] - x[0] >= WALK_IN:
        edge = -wall * (x[1] - OPENING)
        glazing(parts, manner, (x[0], edge) if wall < 0 else (edge, x[1]), face, z)
        shower_head(parts, manner, ((edge + wall * x[1]) / 2, y[1], min(VALVE, height * 0.55)), height)
        return
    across = (x[0] + 0.015 * (side > 0), x[1] - 0.015 * (side < 0))
    meeting = wall * (x[1] - min(0.62, x[1] * 1.3))  # the door hangs at the wall
    for leaf in ((across[0], meeting - 0.002), (meeting + 0.002, across[1])):
        glazing(parts, manner, leaf, face, z)
    grip, (low, high) = meeting + wall * 0.06, around(height / 2, 0.26)
    pull = [(grip, face, low), (grip, y[0] + 0.007, low), (grip, y[0] + 0.007, high), (grip, face, high)]
    parts.tube("metal", pull, 0.007, bend=0.012)
    shower_head(parts, manner, (0, y[1], min(VALVE, height * 0.55)), height)
