"""Reading, task, column and vase lamps."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..families import FAMILIES, Family
from ..families.family import Profile, brace
from ..shapes import Assembly, Span, arc, around, pose
from .manners import MANNERS


def _stack(profile: Profile, sizes: tuple[float, ...]) -> Profile:
    """Copies of a profile on top of each other."""
    feet = np.cumsum([0, *sizes]) / sum(sizes)
    rows = [(r * size, feet[n] + z * size / sum(sizes)) for n, size in enumerate(sizes) for r, z in profile[:-1]]
    return (*rows, (profile[-1][0] * sizes[-1], 1))


_DRUM = ((1, 0), (1, 1))
_GLOBE = tuple(arc((0, 0.5), (1, 0.5 / math.sin(math.radians(65))), (-65, 65), 9))
_CIGAR = tuple((0.45 + 0.55 * math.sin(math.pi * n / 12), n / 12) for n in range(13))
_WAIST = tuple((1 - 0.4 * math.sin(math.pi * n / 6), n / 6) for n in range(7))
_STEPS = ((1, 0), (1, 0.406), (0.8, 0.407), (0.8, 0.802), (0.6, 0.803), (0.6, 1))


@dataclass(frozen=True)
class Lighting:
    neck: Literal["swan", "jointed", "gallows"]  # of reading and task lamps
    column: Profile
    hoops: int  # round the column
    staves: int  # along it
    trim: str  # the finish of both
    taper: float  # of the shade over a vase
    square: bool = False
    shade: Literal["closed", "open", "upturned"] = "closed"  # at its top: the family's own


_ROWS = {
    "nordic": Lighting("jointed", _DRUM, 2, 14, "frame", 0.75),
    "classic": Lighting("swan", ((1, 0), (0.8, 0.04), (0.8, 0.4), (0.66, 0.95), (0.95, 1)), 2, 0, "metal", 0.95),
    "midcentury": Lighting("jointed", _CIGAR, 2, 3, "frame", 0.25),
    "industrial": Lighting("jointed", _DRUM, 7, 6, "steel", 1),
    "minimal": Lighting("swan", _DRUM, 0, 0, "metal", 1),
    "children": Lighting("swan", _stack(_GLOBE, (1, 0.92, 0.84, 0.76, 0.68)), 2, 0, "bright", 0.45),
    "deco": Lighting("swan", _STEPS, 6, 0, "metal", 0.6, shade="upturned"),
    "farmhouse": Lighting("gallows", ((1, 0), (0.7, 1)), 3, 4, "frame", 0.9, square=True),
    "japandi": Lighting("gallows", _stack(_GLOBE, (1, 1, 1)), 2, 0, "frame", 0.35, shade="open"),
    "rattan": Lighting("swan", _WAIST, 5, 18, "wicker", 0.4),
    "brutalist": Lighting("gallows", _DRUM, 9, 0, "frame", 1, square=True, shade="open"),
    "postmodern": Lighting("jointed", _stack(((0.5, 0), (1, 0.5), (0.5, 1)), (1,) * 5), 2, 0, "dark", 0.12),
}
_LIGHTING = {FAMILIES[name]: row for name, row in _ROWS.items()}


def _spin(parts: Assembly, finish: str, profile: list[Span], square: bool, pleat: float = 0.0) -> None:
    if square:
        parts.lathe(finish, [(r * math.sqrt(2), z) for r, z in profile], pose((0, 0, 0), turn=math.pi / 4), sides=4)
    else:
        parts.lathe(finish, profile, sides=64 if pleat else 32, pleat=pleat)


def _hoop(parts: Assembly, finish: str, radius: float, z: Span, square: bool) -> None:
    inner, outer = radius - 0.01, radius + 0.005
    _spin(parts, finish, [(inner, z[0]), (outer, z[0]), (outer, z[1]), (inner, z[1]), (inner, z[0])], square)


def _head(parts: Assembly, family: Family, radius: float, y: float, top: float) -> float:
    """The family's shade, opening downwards under a socket. Returns the height of its rim."""
    shade = Assembly()
    family.lampshade(shade, radius, (0, radius * 1.15))
    low, high = shade.bounds()[:, 2]
    turn = np.array([1, -1, -1] if _LIGHTING[family].shade == "upturned" else [1, 1, 1])
    lift = np.array([0, y, top - max(low * turn[2], high * turn[2])])
    parts.include(shade, lambda points: points * turn + lift)
    parts.rod("metal", (0, y, top - radius * 0.25), (0, y, top + radius * 0.08), (radius * 0.2, radius * 0.17))
    if _LIGHTING[family].shade == "open":
        reach = radius * 0.88
        parts.rod("metal", (-reach, y, top - 0.012), (reach, y, top - 0.012), (0.003, 0.003))
    return top - (high - low)


def _reaching(parts: Assembly, family: Family, x: Span, y: Span, height: float, scale: float, radius: float) -> float:
    """One of the family's legs at the back of a foot, with a neck that holds the shade out in front."""
    lighting, (finish, bar) = _LIGHTING[family], MANNERS[family].bar
    bar, post, over = min(bar, 0.018) * scale * 0.85, y[1] - 0.075 * scale, y[0] + radius
    foot, leg, sole, knee = Assembly(), Assembly(), 0.03 * scale, height * 0.42
    _spin(foot, finish, [(0, 0), (x[1], 0), (x[1], sole * 0.7), (x[1] * 0.94, sole), (0, sole)], lighting.square)
    parts.include(foot, lambda points: points + np.array([0, y[1] - x[1], 0]))
    family.leg(leg, 0, 0, knee / scale, (0, 0))
    parts.include(leg, lambda points: points * scale + (0, post, sole / 2))
    rail, top = height - bar, height - 0.1 * scale
    if lighting.neck == "swan":
        bow = (post - over) / 2
        top = rail - bow
        crook = [(0, v, z) for v, z in arc((post - bow, top), (bow, bow), (0, 180), 9)]
        parts.tube(finish, [(0, post, knee), *crook], bar)
    elif lighting.neck == "jointed":
        elbow, wrist = (0, y[1] - bar * 1.8, height * 0.72), (0, over + radius * 0.9, height - bar * 1.8)
        joints = [(0, post, knee + sole / 2), elbow, (0, post, height - bar * 1.8) if scale == 1 else wrist]
        top = height - 0.07 * scale
        for start, end in zip(joints, [*joints[1:], (0, over, top)], strict=True):
            parts.rod(finish, start, end, (bar, bar))
            parts.rod("metal", (-bar * 1.7, *start[1:]), (bar * 1.7, *start[1:]), (bar * 1.8,) * 2)
    else:
        parts.box(finish, around(0, bar * 2.6), around(post, bar * 2.6), (knee, height))
        parts.box(finish, around(0, bar * 2), (over - bar * 2, y[1]), around(rail - bar, bar * 2.4))
        strut = 0.09 * scale
        start, end = (0, post, rail - bar - strut), (0, post - strut, rail - bar)
        brace(parts, finish, start, end, (bar, 0, 0), (0, bar, bar))
        parts.rod("ink", (0, over, top), (0, over, rail - bar), (0.003, 0.003))
    return _head(parts, family, radius, over, top)


def reading(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    parts.bulb = _reaching(parts, family, x, y, height, 1, x[1] * 0.82) - 0.02


def task(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    # The light is in the middle of the box, so it has to be under the rim of so small a shade.
    parts.bulb = _reaching(parts, family, x, y, height, 0.5, x[1] * 0.92) - 0.05


def column(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    """It glows from top to bottom, and is open above."""
    lighting, foot, radius = _LIGHTING[family], family.clearance + 0.03, x[1] - 0.004
    square, (radii, shares) = lighting.square, np.array(lighting.column).T
    radii, levels = radii * radius, foot + shares * (height - foot)
    plate = max(radii[0] + 0.007, radius * 0.8)
    if family.clearance < 0.1:
        _spin(parts, "frame", [(0, 0), (plate * 0.8, 0), (plate * 0.8, foot - 0.02)], square)
    else:
        family.legs(parts, around(0, plate * 0.95), around(0, plate * 0.95), foot - 0.02)
    _spin(parts, "frame", [(0, foot - 0.025), (plate, foot - 0.025), (plate, foot + 0.002), (0, foot + 0.002)], square)
    _spin(parts, "shade", list(zip(radii, levels, strict=True)), square, family.pleat)
    band = 0.075 if square and not lighting.staves else 0.016
    for z in np.linspace(foot + band / 2, height - band / 2 + 0.001, lighting.hoops):
        _hoop(parts, lighting.trim, float(np.interp(z, levels, radii)), around(z, band), square)
    for u, v in arc((0, 0), (math.sqrt(1 + square),) * 2, (45, 405), lighting.staves):
        line = [(u * r, v * r, min(z, height - 0.003)) for r, z in zip(radii, levels, strict=True)]
        parts.tube(lighting.trim, line[:: 1 + len(line) // 7], 0.009 if square else 0.006, bend=0.3)
    parts.bulb = float(np.interp(0.5, shares, levels))


def vase(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    """The family's vase, large, under a shallow shade."""
    lighting, hem, radius = _LIGHTING[family], height * 0.64, x[1] - 0.005
    family.vessel(parts, "glaze", (0, 0, 0), x[1] * 0.66, height * 0.58)
    parts.rod("metal", (0, 0, height * 0.48), (0, 0, hem + 0.01), (0.012, 0.012))
    rim = radius * lighting.taper
    _spin(parts, "shade", [(radius, hem), (rim, height - 0.002)], lighting.square, family.pleat)
    for reach, z in ((radius, (hem - 0.002, hem + 0.006)), (rim, (height - 0.008, height))):
        _hoop(parts, lighting.trim, reach, z, lighting.square)
    parts.rod("metal", (-radius, 0, hem + 0.002), (radius, 0, hem + 0.002), (0.003, 0.003))
    parts.bulb = hem + 0.065
