"""The units that cook, cool and wash."""

import math
from itertools import product

import numpy as np

from ..families import Family
from ..families.family import FRONT_THICKNESS, slats
from ..shapes import Assembly, Span, around, divide, inset, middle, pose, rounded
from . import joinery
from .joinery import REVEAL, SLAB, WORKTOP, high_grip, low_grip

OVEN = 0.595  # its width and its height
FASCIA = 0.11
BOWL_DEPTH = 0.17


def _bar(parts: Assembly, x: Span, face: float, z: Span) -> None:
    """An appliance's own handle, from one corner of these spans to the other."""
    path = [(x[end], face - out, z[end]) for end, out in ((0, 0), (0, 0.023), (1, 0.023), (1, 0))]
    parts.tube("appliance", path, 0.008, bend=0.01)


def _panel(parts: Assembly, finish: str, x: Span, face: float, z: Span) -> None:
    parts.box(finish, inset(x, REVEAL / 2), (face, face + FRONT_THICKNESS), z)


def _pane(parts: Assembly, finish: str, x: Span, face: float, z: Span) -> None:
    parts.box(finish, x, (face - 0.002, face + 0.001), z, radius=0)


def _centred(parts: Assembly, x: Span, face: float, z: Span, widest: float) -> Span:
    """The place of an appliance in its unit, with a blank at each side of it if the unit is much wider."""
    if x[1] - x[0] < widest + 0.04:
        return x
    place = around(middle(x), widest)
    for side in ((x[0] + REVEAL / 2, place[0]), (place[1], x[1] - REVEAL / 2)):
        joinery.blank(parts, side, face, z)
    return place


def _oven(parts: Assembly, x: Span, face: float, z: Span, knobs: int) -> None:
    fascia, door, half = (z[1] - FASCIA, z[1]), (z[0], z[1] - FASCIA - REVEAL), (x[1] - x[0]) / 2
    _panel(parts, "appliance", x, face, fascia)
    _panel(parts, "appliance", x, face, door)
    _pane(parts, "screen", inset(x, 0.035), face, (door[0] + 0.04, door[1] - 0.085))
    _pane(parts, "screen", around(middle(x), half * 0.4), face, inset(fascia, 0.035))
    _bar(parts, inset(x, 0.05), face, around(door[1] - 0.045, 0))
    for side, place in product((-1, 1), divide((half * 0.3, half * 0.9), knobs // 2)):
        at = middle(x) + side * middle(place)
        parts.rod("ink", (at, face, middle(fascia)), (at, face - 0.022, middle(fascia)), (0.018, 0.015))


def _hob(parts: Assembly, x: Span, y: Span, z: Span) -> None:
    """Burners under pan supports, whose top is `z[1]`."""
    plate = z[0] + 0.004
    parts.box("screen", x, y, (z[0] - 0.002, plate), radius=0.002)
    columns = divide(inset(x, 0.015), max(1, round((x[1] - x[0]) / 0.27)), 0.01)
    for (n, across), (m, deep) in product(enumerate(columns), enumerate(divide((y[0] + 0.06, y[1] - 0.015), 2, 0.01))):
        u, v, radius = middle(across), middle(deep), (0.055, 0.04)[(n + m) % 2]
        burner = [(radius + 0.018, 0), (radius + 0.014, 0.003), (radius, 0.004), (radius, 0.008), (0, 0.008)]
        parts.lathe("appliance", burner, pose((u, v, plate)), sides=16)
        parts.lathe("ink", [(radius * 0.8, 0.008), (radius * 0.8, 0.011), (0, 0.012)], pose((u, v, plate)), sides=16)
        arms = [[(side[0], at - 0.03), (at + 0.03, side[1])] for side, at in ((across, u), (deep, v))]
        slats(parts, "steel", arms[0], [around(v, 0.009)], [(plate, z[1])])
        slats(parts, "steel", [around(u, 0.009)], arms[1], [(plate, z[1])])
        # A frame, so that a pan also stands between the burners. Its top is lower by a hair, or it would render black.
        sides, bars = [[around(at, 0.008) for at in inset(side, 0.005)] for side in (across, deep)], z[1] - 0.008
        slats(parts, "steel", sides[0], [inset(deep, 0.002)], [(bars, z[1] - 0.0002)])
        slats(parts, "steel", [inset(across, 0.002)], sides[1], [(bars, z[1] - 0.0004)])


def _hob_unit(parts: Assembly, x: Span, y: Span, height: float) -> tuple[float, Span]:
    top = min(WORKTOP, height - 0.02)
    _hob(parts, around(0, min(0.88, x[1] - x[0] - 0.03)), (y[0] + 0.05, y[1] - 0.06), (top, height))
    return joinery.base_unit(parts, x, y, top)


def stove(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    face, z = _hob_unit(parts, x, y, height)
    oven = (z[1] - OVEN, z[1])
    _oven(parts, _centred(parts, x, face, oven, 0.9), face, oven, knobs=6 if x[1] > 0.24 else 2)
    joinery.drawers(parts, family, x, face, (z[0], oven[0] - REVEAL), 1)


def hob(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    face, z = _hob_unit(parts, x, y, height)
    joinery.drawers(parts, family, x, face, z)
    for place in divide(around(0, 0.22), 4):
        at = middle(place), y[0] + 0.085
        parts.rod("appliance", (*at, z[1] + SLAB), (*at, height - 0.001), (0.017, 0.015))


def oven_housing(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    face, z = joinery.tall_unit(parts, x, y, height)
    oven = (WORKTOP - SLAB, WORKTOP - SLAB + OVEN)
    joinery.drawers(parts, family, x, face, (z[0], oven[0] - REVEAL))
    _oven(parts, _centred(parts, x, face, oven, OVEN), face, oven, knobs=2)
    if (above := (oven[1] + REVEAL, z[1]))[1] - above[0] > 0.25:
        joinery.doors(parts, family, x, face, above, high_grip(above))
    else:
        joinery.blank(parts, x, face, above)


def _tap(parts: Assembly, y: float, z: Span) -> None:
    """A swan neck whose crown is at `z[1]` exactly, so that trueing leaves the worktop level with its neighbours."""
    bore, bow = 0.011, 0.08
    shoulder = z[1] - bow - bore
    along, about = np.meshgrid(np.linspace(0, math.pi, 11), np.linspace(0, math.tau, 11)[:-1], indexing="ij")
    reach = bow + bore * np.cos(about)
    neck = np.stack([-bore * np.sin(about), reach * np.cos(along), reach * np.sin(along)], axis=-1)
    parts.surface("metal", neck, pose((0, y - bow, shoulder)), closed=True)
    parts.rod("metal", (0, y, z[0]), (0, y, shoulder), (bore, bore))
    parts.rod("metal", (0, y - 2 * bow, shoulder - 0.035), (0, y - 2 * bow, shoulder), (0.013, bore))
    parts.rod("metal", (0, y, z[0]), (0, y, z[0] + 0.07), (0.025, 0.021, 0.021))
    parts.rod("metal", (0, y, z[0] + 0.04), (0.08, y, z[0] + 0.075), (0.008, 0.005))


def _bowl(parts: Assembly, x: Span, y: Span, top: float) -> None:
    """Its rim laps the hole in the worktop, so thinly that a bottle can stand on both."""
    floor = top - BOWL_DEPTH
    rings = [(-0.018, top), (-0.015, top + 0.0008), (0.012, top + 0.0008), (0.016, top - 0.004)]
    rings += [(0.022, floor + 0.03), (0.03, floor + 0.008), (0.05, floor)]
    points = np.array([[(*p, z) for p in rounded(inset(x, by), inset(y, by), 0.035)] for by, z in rings])
    parts.surface("appliance", points, closed=True)
    parts.add("appliance", points[-1], (np.arange(points.shape[1]), np.array([points.shape[1]])), False)
    parts.lathe("ink", [(0.035, 0), (0.033, 0.002), (0, 0.002)], pose((0, middle(y), floor)), sides=16)


def sink(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    top = min(WORKTOP, height - 0.15)
    hole = around(0, min(0.6, x[1] - x[0] - 0.12)), (y[0] + 0.085, y[1] - 0.125)
    joinery.worktop(parts, x, y, top, hole)
    # The body is solid below the bowl, and four walls beside it.
    beside = (top - BOWL_DEPTH - 0.01, top - SLAB)
    face, (low, _) = joinery.standing(parts, x, y, beside[0])
    inside, z = (face + FRONT_THICKNESS, y[1]), (low, beside[1] - REVEAL)
    for wall in ((x[0], hole[0][0]), (hole[0][1], x[1])):
        parts.box("body", wall, inside, beside, radius=0)
    for wall in ((inside[0], hole[1][0]), (hole[1][1], y[1])):
        parts.box("body", hole[0], wall, beside, radius=0)
    joinery.doors(parts, family, x, face, z, low_grip(z))
    _bowl(parts, *hole, top)
    _tap(parts, y[1] - 0.07, (top, height))


def dishwasher(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    """With the family's front below its controls."""
    face, z = joinery.base_unit(parts, x, y, height)
    fascia = (z[1] - FASCIA, z[1])
    _panel(parts, "appliance", x, face, fascia)
    _pane(parts, "screen", around(0, x[1] * 0.8), face, (z[1] - 0.045, z[1] - 0.015))
    _bar(parts, inset(x, 0.07), face, around(fascia[0] + 0.03, 0))
    family.front(parts, inset(x, REVEAL / 2), face, (z[0], fascia[0] - REVEAL))


def low_fridge(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    face, z = joinery.base_unit(parts, x, y, height)
    _panel(parts, "appliance", x, face, z)
    _bar(parts, around(x[1] - 0.05, 0), face, (z[1] - 0.36, z[1] - 0.06))
    _pane(parts, "ink", (x[0] + 0.04, x[0] + 0.11), face, around(z[1] - 0.05, 0.014))
    _grille(parts, x, y[0] + joinery.TOE_ROOM, (0.025, 0.08))


def _grille(parts: Assembly, x: Span, face: float, z: Span) -> None:
    slats(parts, "ink", [inset(x, 0.06)], [(face - 0.002, face + 0.001)], divide(z, 4, 0.007))


def fitted_fridge(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    """Behind the family's doors. Only its vents tell it from a larder."""
    face, z = joinery.tall_unit(parts, x, y, height)
    below, above = (z[0], WORKTOP - SLAB - REVEAL), (WORKTOP - SLAB, z[1] - 0.085)
    joinery.doors(parts, family, x, face, below, low_grip(below))
    joinery.doors(parts, family, x, face, above, high_grip(above))
    _panel(parts, "appliance", x, face, (above[1] + REVEAL, z[1]))
    _grille(parts, x, face, (above[1] + 0.018, z[1] - 0.014))
    _grille(parts, x, y[0] + joinery.TOE_ROOM, (0.025, 0.08))


def free_fridge(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    """Its doors are as round as the family's table tops."""
    face, parting = y[0] + 0.031, height * 0.37
    parts.box("appliance", x, (face + 0.065, y[1]), (0.03, height), radius=0.008)
    parts.box("ink", inset(x, 0.015), (face + 0.04, y[1] - 0.02), (0, height - 0.015), radius=0)
    for z in ((0.06, parting - 0.005), (parting + 0.005, height)):
        parts.box("appliance", x, (face, face + 0.058), z, radius=max(0.006, family.top_corner / 4))
    for z in ((parting - 0.36, parting - 0.06), (parting + 0.06, parting + 0.56)):
        _bar(parts, around(x[0] + 0.07, 0), face, z)
    _pane(parts, "screen", around(0, 0.09), face, around(height * 0.8, 0.05))


def hood(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    """A steel canopy under a chimney. Families whose cabinets have a projecting top case it in, over a beam."""
    cased = family.overhang > 0
    finish, rim, neck = ("front", 0.08, 0.38) if cased else ("appliance", 0.05, 0.24)
    flue = around(0, min(x[1] * 1.2, 0.34 if cased else 0.26)), (y[1] - min(0.26, y[1] * 1.2), y[1])
    parts.box("frame" if cased else finish, x, y, (0.003, rim))
    parts.box("steel", inset(x, 0.04), inset(y, 0.05), (0, 0.004), radius=0)
    joinery.taper(parts, finish, (inset(x, 0.008), (y[0] + 0.008, y[1])), flue, (rim, neck))
    parts.box(finish, *flue, (neck, height), radius=0)
    slats(parts, "ink", divide(around(0, 0.12), 4, 0.016), [(y[0] - 0.001, y[0] + 0.001)], [around(rim / 2, 0.012)])
