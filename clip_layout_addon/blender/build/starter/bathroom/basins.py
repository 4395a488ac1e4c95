"""Basins. The rim or top is at `RIM`, and the tap reaches the top of the box."""

from ..cabinets import REVEAL, fit_drawers, hang_door, stand_carcass
from ..families import Family
from ..families.family import FRONT_THICKNESS, HANDLE_DEPTH
from ..shapes import Assembly, Span, around, divide, inset, middle
from .bowls import Ring, eased, hollow, plughole, skin, within
from .fittings import tap
from .manners import MANNERS, Manner

RIM, DEPTH = 0.85, 0.105
UNDER = RIM - DEPTH - 0.012  # the underside of a trough
VESSEL = 0.075  # the height of a bowl that stands on the top
LEDGE = 0.1  # behind a bowl, for the tap


def _mouth(manner: Manner, x: Span, y: Span, wall: float, ledge: float = LEDGE, beside: bool = True) -> Ring:
    """With `beside` it leaves room at either side to set things down."""
    width = x[1] - x[0]
    across = around(middle(x), min(0.56, width * 0.6) if beside else width - 2 * wall)
    return across, (y[0] + wall, y[1] - ledge), RIM, 0.03 + 0.24 * manner.roundness**2


def _sunk(parts: Assembly, manner: Manner, x: Span, y: Span, height: float) -> None:
    mouth = _mouth(manner, x, y, 0.065)
    top: Ring = (x, y, RIM, 0.003)
    edge = [within(top, 0.04, RIM - 0.028), within(top, 0, RIM - 0.028), within(top, 0, RIM - 0.001)]
    flat = [within(top, 0.0005, RIM), within(mouth, 0, RIM), within(mouth, 0, RIM - 0.015)]
    skin(parts, "worktop", [*edge, *flat])
    skin(parts, "sanitary", hollow(within(mouth, -0.005, RIM - 0.015), DEPTH))
    plughole(parts, mouth, DEPTH + 0.015)
    tap(parts, manner, (middle(x), y[1] - 0.05, RIM), height, 0.12)


def _trough(parts: Assembly, manner: Manner, x: Span, y: Span, height: float, ledge: float = LEDGE) -> None:
    top: Ring = (x, y, RIM, 0.012 + 0.03 * manner.roundness)
    mouth = _mouth(manner, x, y, 0.028, ledge, beside=ledge == LEDGE)
    under = [within(top, 0.1, UNDER), within(top, 0.006, UNDER), within(top, 0, UNDER + 0.008)]
    skin(parts, "sanitary", [*under, *eased(top, 0.01), *hollow(mouth, DEPTH)])
    plughole(parts, mouth, DEPTH)
    tap(parts, manner, (middle(x), y[1] - ledge / 2, RIM), height, ledge + 0.02)


def _vessel(parts: Assembly, manner: Manner, x: Span, y: Span, height: float) -> None:
    rim = within(_mouth(manner, x, y, 0.045, 0.085), 0, RIM + VESSEL)
    taper = 0.008 + 0.06 * manner.roundness
    outside = [within(rim, taper * by, RIM + VESSEL * up) for by, up in ((1, 0), (0.5, 0.2), (0.15, 0.55))]
    inside = hollow(within(rim, 0.008, rim[2]), VESSEL - 0.012)
    skin(parts, "sanitary", [*outside, *eased(rim, 0.004), *inside])
    plughole(parts, rim, VESSEL - 0.012)
    tap(parts, manner, (middle(x), y[1] - 0.045, RIM), height, 0.14)


_BOWLS = {"sunk": _sunk, "trough": _trough, "vessel": _vessel}


def _fronts(parts: Assembly, family: Family, x: Span, y: float, z: Span) -> None:
    if not MANNERS[family].period and MANNERS[family].bowl != "vessel":
        fit_drawers(parts, family, x, y, z, 2)
        return
    for n, leaf in enumerate(divide(x, 2, REVEAL)):
        hang_door(parts, family, leaf, y, z, hinged_left=n == 0)


def vanity(parts: Assembly, family: Family, x: Span, y: Span, height: float, bowls: int = 1) -> None:
    manner = MANNERS[family]
    if manner.bowl == "sunk":  # the family's carcass has a top, which would cut through the bowl
        across, deep, z = inset(x, 0.025), (y[0] + HANDLE_DEPTH, y[1]), (family.clearance, RIM - 0.028)
        family.base(parts, across, deep)
        walls: Ring = (across, (deep[0] + FRONT_THICKNESS, deep[1]), 0, 0.001)
        skin(parts, "body", [within(walls, 0.1, z[0]), within(walls, 0, z[0]), within(walls, 0, z[1])])
    else:
        top = RIM - 0.02 if manner.bowl == "vessel" else UNDER
        across, deep, z = stand_carcass(parts, family, inset(x, 0.004), y, top)
        if manner.bowl == "vessel":
            parts.box("worktop", x, y, (top, RIM))
    for column, stretch in zip(divide(across, bowls, REVEAL), divide(x, bowls), strict=True):
        _fronts(parts, family, column, deep[0], inset(z, 0.002))
        _BOWLS[manner.bowl](parts, manner, stretch, y, height)


def pedestal(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    manner, radius = MANNERS[family], 0.04 + 0.24 * MANNERS[family].roundness ** 2
    top: Ring = (x, y, RIM, radius)
    shares = ((0.36, 0.2), (0.6, 0.175), (0.82, 0.125), (0.94, 0.07), (0.96 if manner.period else 0.99, 0.04))
    under: list[Ring] = [
        (around(0, 2 * x[1] * share), (y[1] - 2 * y[1] * (0.2 + 0.8 * share), y[1]), RIM - down, radius)
        for share, down in shares
    ]
    mouth = _mouth(manner, x, y, 0.04, beside=False)
    skin(parts, "sanitary", [*under, within(top, 0, RIM - 0.035), *eased(top, 0.012), *hollow(mouth, 0.12)], back=0.25)
    stem: Ring = (around(0, 0.17), (y[1] - 0.23, y[1] - 0.05), 0, radius / 2)
    plinth = ((-0.04, 0), (-0.04, 0.05), (-0.02, 0.055), (-0.02, 0.09), (0, 0.1)) if manner.period else ((-0.02, 0),)
    skin(parts, "sanitary", [within(stem, by, z) for by, z in (*plinth, (0.005, 0.3), (0.005, 0.5), (-0.012, 0.68))])
    plughole(parts, mouth, 0.12)
    tap(parts, manner, (0, y[1] - 0.05, RIM), height, 0.12)


def hand_basin(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    """On a slim cupboard, or over a bare trap that runs to the floor."""
    manner = MANNERS[family]
    _trough(parts, manner, x, y, height, ledge=0.06)
    if manner.period or manner.roundness < 0.3:
        at = y[1] - 0.04
        parts.tube("metal", [(0, -0.015, UNDER), (0, -0.015, 0.52), (0, at, 0.52), (0, at, 0)], 0.016, bend=0.04)
        parts.rod("metal", (0, -0.015, 0.55), (0, -0.015, 0.65), (0.028, 0.028))
        parts.rod("metal", (0, at, 0), (0, at, 0.015), (0.034, 0.026))
        return
    across, face = inset(x, 0.015), y[0] + HANDLE_DEPTH
    parts.box("ink", inset(across, 0.02), (face + 0.05, y[1]), (0, 0.1))
    parts.box("body", across, (face + FRONT_THICKNESS, y[1]), (0.1, UNDER))
    hang_door(parts, family, across, face, (0.1, UNDER - REVEAL), hinged_left=True)
