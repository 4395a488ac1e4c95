"""Padded chairs, carvers and office chairs. Their arms pass under a table."""

import numpy as np

from ..families import Family
from ..families.family import brace
from ..shapes import Assembly, Span, arc, around, inset, pose, rounded
from .backs import Back, encase, upholster
from .manners import MANNERS, Manner

ARM = 0.645  # its top
UNDER_SEAT = 0.425
CASTOR = 0.026


def _back(manner: Manner, half: float, y: float, z: Span, thickness: float, rake: float) -> Back:
    across = np.linspace(1, -1, 15)
    bow = 0.28 / manner.squareness**2
    crest = np.column_stack([across * half, y - bow * across**2, z[1] - manner.fall * 0.7 * across**2])
    return Back(crest, z[0], thickness, rake)


def _seat(parts: Assembly, family: Family, x: Span, y: Span, z: Span) -> None:
    corner = 0.65 / MANNERS[family].squareness ** 2 + 0.02
    parts.slab("upholstery", rounded(x, y, corner), 2, z, radius=min(corner, 0.17 / family.plumpness))


def _arms(parts: Assembly, manner: Manner, half: float, y: Span) -> None:
    """On two bearers that run through the seat."""
    finish, radius = manner.bar
    at, rail, (near, far) = half - radius, ARM - radius, y
    if manner.arms == "bent":
        side = [(near, UNDER_SEAT), (near - 0.02, rail), (far + 0.02, rail), (far, UNDER_SEAT)]
        for x in (-at, at):
            path = [(0, *side[0]), *((x, *point) for point in side), (0, *side[-1])]
            parts.tube(finish, path, radius, bend=0.07)
        return
    for v in y:
        parts.rod(finish, (-at, v, UNDER_SEAT), (at, v, UNDER_SEAT), (radius * 0.75,) * 2)
    for x in (-at, at):
        foot = UNDER_SEAT - 0.025
        if manner.arms == "slabs":
            for v in y:
                parts.box(finish, around(x, radius * 1.8), around(v, radius * 2.4), (foot, rail))
            parts.box(finish, around(x, radius * 2), inset(y, -0.05), (ARM - radius * 1.8, ARM), radius=0.005)
        elif manner.arms == "posts":
            for v in y:
                parts.rod(finish, (x, v, foot), (x, v, rail), [radius * r for r in (0.9, 1, 0.6, 1, 0.8, 0.6)])
            parts.rod(finish, (x, near - 0.04, rail), (x, far + 0.04, rail), (radius, radius))
            parts.ball(finish, (x, near - 0.04, rail), radius * 1.25)
        else:
            for v, lean in zip(y, (0.04, -0.03), strict=True):
                parts.rod(finish, (x, v, foot), (x * 0.97, v + lean, ARM - 0.01), (radius, radius * 0.8))
            plank = rounded(around(x - np.sign(x) * (0.026 - radius), 0.052), inset(y, -0.03), 0.024)
            parts.slab("frame", plank, 2, (ARM - 0.02, ARM), radius=0.007)


def padded(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    manner, seat = MANNERS[family], (y[0], y[1] - 0.04)
    family.legs(parts, inset(x, 0.072), (y[0] + 0.072, y[1] - 0.13), 0.39)
    if manner.skirted:
        cover = Assembly()
        family.ottoman(cover, inset(x, -0.003), seat)
        parts.include(cover, lambda points: points * (1, 1, 0.85) + (0, 0, 0.21))
    else:
        _seat(parts, family, x, (y[0], y[1] - 0.07), (0.36, 0.485))
    upholster(
        parts,
        manner,
        _back(manner, x[1] - (0.025 if manner.skirted else 0.003), y[1], (0.365, height), 0.075, rake=0.04),
    )


def carver(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    """The family's own chair between arms, or one with an open back if that has arms already."""
    manner, inside = MANNERS[family], inset(x, 0.022)
    if manner.side_chair:
        family.chair(parts, inside, y, height)
    else:
        seat = (y[0], y[1] - 0.02)
        family.legs(parts, inset(inside, 0.04), inset(seat, 0.04), 0.41)
        parts.slab("frame", rounded(inside, seat, 0.04), 2, (0.4, 0.44), radius=0.012)
        parts.cushion("upholstery", inset(inside, 0.02), (y[0] + 0.01, y[1] - 0.08), (0.43, 0.485), 0, family.plumpness)
        encase(parts, manner, _back(manner, inside[1], y[1], (0.43, height), 0, rake=0.025))
    _arms(parts, manner, x[1], (y[0] + 0.14, y[1] - 0.12))


def _star(parts: Assembly, manner: Manner, reach: float) -> None:
    finish, radius = manner.bar
    parts.rod(finish, (0, 0, 0.075), (0, 0, 0.15), (0.042, 0.042, 0.034))
    for x, y in arc((0, 0), (1, 1), (90, 450), 5):
        hub, toe = (0, 0, 0.115), (x * reach, y * reach, 0.08)
        if manner.arms == "slabs":
            brace(parts, finish, hub, toe, (y * radius * 2, -x * radius * 2, 0), (0, 0, 0.036))
        else:
            parts.rod(finish, hub, toe, (0.013 + radius * 0.6, 0.006 + radius * 0.6))
        x, y = x * (reach - 0.015), y * (reach - 0.015)
        parts.rod("metal", (x, y, CASTOR), (x, y, 0.08), (0.007, 0.007))
        for side in (-1, 1):
            wheel = [(0, 0.003), (CASTOR, 0.003), (CASTOR, 0.016), (0, 0.02)]
            parts.lathe("ink", wheel, pose((x, y, CASTOR), side * np.pi / 2, np.arctan2(y, x)), sides=12)


def office(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    manner, half = MANNERS[family], x[1] - 0.04
    _star(parts, manner, x[1] - 0.012)
    parts.rod("ink", (0, 0, 0.14), (0, 0, 0.27), (0.026, 0.024))
    parts.rod("metal", (0, 0, 0.26), (0, 0, 0.38), (0.014, 0.014))
    parts.box("ink", around(0, 0.18), around(0, 0.24), (0.365, 0.41), radius=0.01)
    parts.rod("ink", (0.05, -0.04, 0.385), (half - 0.03, -0.06, 0.37), (0.005, 0.005, 0.005, 0.011))
    _seat(parts, family, around(0, 2 * half), (y[0], y[1] - 0.09), (0.405, 0.49))
    back = _back(manner, half - 0.015, y[1], (0.53, height), 0.07, rake=0.045)
    upholster(parts, manner, back)
    for way in (0.38, 0.62):
        foot, head = back.at(way, (0, 0.5), 0.014).tolist()
        spine = [(foot[0], 0.08, 0.395), (foot[0], foot[1] - 0.01, 0.395), foot, head]
        parts.tube(manner.bar[0], spine, min(manner.bar[1], 0.016), bend=0.04)
    _arms(parts, manner, x[1], (y[0] + 0.17, y[1] - 0.19))
