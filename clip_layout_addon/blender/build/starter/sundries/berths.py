"""Beds with rails or sides."""

from itertools import product

import numpy as np

from ..beds import bedding
from ..cloth import Support, creases, rounding, stations, throw
from ..cushions import pillow
from ..families import Family
from ..families.family import FRONT_THICKNESS, slats
from ..shapes import Assembly, Span, around, divide, inset, middle, pose

POST = 0.06
RAIL = 0.025


def _posts(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    """Turned, with a ball on top, in the families that round their corners."""
    for at in product(inset(x, POST / 2), inset(y, POST / 2)):
        if family.top_corner >= 0.05:
            parts.rod("frame", (*at, 0), (*at, height - POST * 0.8), (POST / 2, POST / 2))
            parts.ball("frame", (*at, height - POST / 2), POST / 2)
        else:
            parts.box("frame", around(at[0], POST), around(at[1], POST), (0, height), radius=0.005)


def _panelling(parts: Assembly, family: Family, x: Span, y: float, z: Span) -> None:
    """A board whose front is at `y`, faced with the family's fronts."""
    parts.box("frame", x, (y, y + RAIL), z)
    for panel in divide(inset(x, 0.03), max(1, round((x[1] - x[0]) / 0.5)), 0.01):
        family.front(parts, panel, y - FRONT_THICKNESS + 0.002, inset(z, 0.02))


def _bars(span: Span, pitch: float) -> list[Span]:
    return [around(middle(bay), 0.022) for bay in divide(span, round((span[1] - span[0]) / pitch))]


def bunk(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    """The ladder is at the foot, so that either side may stand against a wall."""
    y = (y[0] + 0.02, y[1])
    _posts(parts, family, x, y, height)
    across, along = inset(x, POST / 2), inset(y, POST / 2)
    sides, ladder, upper = [around(at, RAIL) for at in across], (x[1] - 0.46, x[1] - 0.08), height - 0.5
    for deck in (0.2, upper):
        top = deck + 0.24
        parts.box("frame", inset(x, 0.018), inset(y, 0.018), (deck, deck + 0.12))
        parts.box("linen", inset(x, 0.088), (y[0] + 0.093, y[1] - POST), (deck + 0.08, top - 0.004), radius=0.04)
        bedding(parts, family, Support(inset(x, 0.125), (y[0] + 0.13, y[1] - 0.04), top, 0.04, 0.07), hang=0.12)
        pillow(parts, "linen", (0.62, 0.15, 0.4), pose((0, y[1] - 0.29, top + 0.08), lean=1.25))
        _panelling(parts, family, across, along[1] - 0.005, (deck + 0.12, deck + 0.44))
        _panelling(parts, family, (across[0], ladder[0]), along[0], (deck + 0.12, deck + 0.44))
    slats(parts, "frame", sides, [along], [(height - 0.12, height - 0.06), (height - 0.25, height - 0.19)])
    slats(parts, "frame", [inset(side, 0.004) for side in sides], _bars(along, 0.66), [(upper, height - 0.07)])
    for stile in ladder:
        parts.box("frame", around(stile, 0.035), (y[0] - 0.02, y[0] + 0.03), (0, height - 0.06))
    for rung in divide((0.13, upper + 0.2), 5):
        parts.rod("frame", (ladder[0], y[0], middle(rung)), (ladder[1], y[0], middle(rung)), (0.016, 0.016))


def daybed(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    """Boarded on three sides, with drawers below and cushions along the wall."""
    _posts(parts, family, x, y, height)
    between, deep, face, top = inset(x, POST / 2), inset(y, POST / 2), y[0] + 0.028, 0.5
    _panelling(parts, family, between, deep[1] - 0.005, (0.46, height - 0.05))
    for end in between:
        parts.box("frame", around(end, 0.04), deep, (height - 0.13, height - 0.07), radius=0.008)
        parts.box("frame", around(end, 0.036), deep, (0.08, 0.36))
    slats(parts, "frame", [around(end, 0.018) for end in between], _bars(deep, 0.08), [(0.35, height - 0.12)])
    parts.box("frame", between, (face + FRONT_THICKNESS, deep[1] + 0.015), (0.07, 0.34))
    for drawer in divide(inset(x, POST + 0.005), 3, 0.008):
        family.front(parts, drawer, face, (0.08, 0.3))
        family.handle(parts, middle(drawer), face, 0.19, upright=False)
    parts.box("cover", inset(x, POST), (y[0] + 0.015, y[1] - POST), (0.31, top), radius=0.05)
    support = Support(x, (y[0] + 0.065, y[1]), top, 0.05, drop=0.1, flare=0)
    ends = (x[1] - 0.45, y[1] - 0.2), (x[1] - 0.4, y[0] - 0.08)
    throw(parts, support, lambda u, v: 0 * u, ends, 0.46, seed=4)
    for n, place in enumerate(divide(inset(x, 0.12), 3)):
        upright = pose((middle(place), y[1] - 0.19, top + 0.15), lean=0.45)
        pillow(parts, ("linen", "printed")[n % 2], (0.6, 0.17, 0.38), upright)
    pillow(parts, "accent", (0.38, 0.13, 0.3), pose((x[0] + 0.36, y[1] - 0.37, top + 0.12), 0.55, 0.35))


def cot(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    _posts(parts, family, x, y, height)
    along, across, rails = inset(x, POST / 2), inset(y, POST / 2), [(0.3, 0.36), (height - 0.11, height - 0.06)]
    sides, ends = [around(at, RAIL) for at in across], [around(at, RAIL) for at in along]
    slats(parts, "frame", [along], sides, rails)
    slats(parts, "frame", ends, [across], rails)
    bars = (rails[0][1], rails[1][0])
    slats(parts, "frame", _bars(inset(x, POST), 0.075), [inset(side, 0.005) for side in sides], [bars])
    slats(parts, "front", [inset(end, 0.005) for end in ends], [across], [bars])
    face = y[0] + 0.028
    parts.box("body", along, (face + FRONT_THICKNESS, across[1]), (0.11, 0.299))
    for drawer in divide(inset(x, POST + 0.005), 2, 0.008):
        family.front(parts, drawer, face, (0.11, 0.295))
        family.handle(parts, middle(drawer), face, 0.2, upright=False)
    parts.box("linen", inset(x, 0.05), inset(y, 0.05), (0.3, 0.46), radius=0.03)
    support, length = Support(x, inset(y, 0.085), 0.46, 0.03, drop=0.06), (-0.02, x[1] - 0.06)
    u, v = np.meshgrid(stations(length), stations(inset(y, -0.01)))
    lift = (0.012 + 0.02 * creases(length, y, 8, 0.025, 1, 1.2)(u, v)) * rounding(u, length, 0.02)
    parts.surface("cover", support.draped(u, v, lift), uvs=np.stack([u, v], axis=-1))
