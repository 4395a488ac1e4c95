"""Wing chairs, tub chairs and bean bags."""

import numpy as np

from ..cushions import pillow
from ..families import Family
from ..families.family import SEAT_FRAME
from ..seating import seat_cushion
from ..shapes import Assembly, Span, arc, around, inset, pose
from .backs import STATIONS, Back, squircle, unrolled, upholster
from .manners import MANNERS, Manner


def _horseshoe(half: float, y: Span, bow: float, squareness: float) -> np.ndarray:
    """From the front on the right, round a back that is `bow` deep, to the front on the left."""
    curve = squircle(np.linspace(0, 180, STATIONS), squareness) * (half, bow) + (0, y[1] - bow)
    side = np.column_stack([np.full(4, half), np.linspace(y[0], y[1] - bow, 4, endpoint=False)])
    return np.concatenate([side, curve, side[::-1] * (-1, 1)])


def _crest(plan: np.ndarray, height: float, fall: float) -> np.ndarray:
    forward = (plan[:, 1].max() - plan[:, 1]) / np.ptp(plan[:, 1])
    return np.column_stack([plan, height - fall * forward**1.5])


def wing(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    """A high back that comes forward on both sides, over the family's arms."""
    manner, arm = MANNERS[family], min(family.arm_width, 0.13)
    frame = Assembly()
    family.sofa_frame(frame, x, y, arm)
    squeeze = x[1] / frame.bounds()[1, 0]  # rolled arms stand out
    parts.include(frame, lambda points: points * (squeeze, 1, 1))
    plan = _horseshoe(x[1] - 0.012, (y[1] - 0.4, y[1]), 0.24, manner.squareness + 0.8)
    foot = SEAT_FRAME - family.seat_drop - 0.04
    upholster(parts, manner, Back(_crest(plan, height, manner.fall * 1.2), foot, 0.1, rake=0.04))
    top = seat_cushion(parts, family, inset(x, arm - 0.012), (y[0], y[1] - 0.11))
    pillow(parts, "printed", (0.42, 0.15, 0.32), pose((0, y[1] - 0.23, top + 0.135), lean=0.3), piping="accent")


def tub(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    """Arms and back in one low sweep."""
    manner, deck = MANNERS[family], SEAT_FRAME - family.seat_drop
    foot, thickness = min(family.clearance + 0.03, 0.22), 0.085 + family.arm_width * 0.2
    corners = squircle(np.array(45.0), manner.squareness)[0] - 0.06
    if manner.skirted:
        family.ottoman(parts, x, y)
        x, y, foot = inset(x, 0.015), inset(y, 0.015), deck - 0.04
    else:
        family.base(parts, around(0, 2 * x[1] * corners), around(0, 2 * y[1] * corners))
    plan = _horseshoe(x[1], (y[0] + 0.07, y[1]), y[1], manner.squareness)
    upholster(parts, manner, Back(_crest(plan, height, manner.fall), foot, thickness, rake=manner.fall * 0.12))
    around_seat = np.linspace(0, 360, 48, endpoint=False)
    outline = np.concatenate([squircle(around_seat[:24], manner.squareness), squircle(around_seat[24:], 5)])
    body, cushion = (outline * (x[1] - by, y[1] - by / 2) - (0, by / 2) for by in (0.055, thickness - 0.02))
    if not manner.skirted:
        z = (family.clearance - 0.002, deck + 0.02)
        parts.slab("upholstery", (body + np.array([0, 0.008])).tolist(), 2, z, radius=0.02)
    parts.slab("upholstery", cushion.tolist(), 2, (deck + 0.005, deck + 0.145), radius=0.22 / family.plumpness)


def _slumped(degrees: np.ndarray, manner: Manner) -> np.ndarray:
    """A sack of about unit radius: spread on the floor, hollowed by a sitter and pushed up behind."""
    latitude, turn = np.linspace(-np.pi / 2, np.pi / 2, 29)[:, None], np.radians(degrees)
    ring, up = np.cos(latitude).round(9) ** 0.8, (np.sin(latitude) + 1) / 2
    swell = np.abs(np.sin(manner.gores * (turn - np.pi / 4) / 2)) ** 0.6 * (
        0.1 if manner.stuffing == "channels" else 0.05
    )
    if manner.stuffing == "rolls":
        swell = swell + 0.07 * np.abs(np.sin(7 * latitude + np.pi / 2)) ** 0.6
    creases = 0.022 * np.sin(13 * turn + 3 * np.sin(3 * turn) + 7 * up) * np.sin(np.pi * up) * (1 + np.sin(2 * turn))
    squareness = min(manner.squareness, 5)
    plan = squircle(degrees, squareness) * (ring * (1 + swell + creases) * (1.08 - 0.25 * up))[..., None]
    u, v = plan[..., 0], plan[..., 1]
    heap = 0.62 + 0.72 * np.exp(-(((v - 0.62) / 0.5) ** 2) - np.abs(u / 1.1 - 0.04) ** squareness)
    hollow = 0.27 * np.exp(-((u / 0.48) ** 2) - ((v + 0.08) / 0.5) ** 2)
    return np.stack([u, v, (up - 0.09).clip(0) * (heap - hollow * up + creases * ring)], axis=-1)


def _pipe(parts: Assembly, line: np.ndarray) -> None:
    """Piping along a seam, which lies in an upright plane."""
    heading = np.gradient(line, axis=0)
    side = np.cross(line[len(line) // 3] - line[-1], (0, 0, 1))
    axes = np.stack(np.broadcast_arrays(side, np.cross(heading, side)), axis=1)
    axes /= np.linalg.norm(axes, axis=-1, keepdims=True)
    parts.surface("accent", line[:, None] + np.array(arc((0, 0), (0.006, 0.006), steps=6)) @ axes, closed=True)


def bean_bag(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    manner = MANNERS[family]
    steps = 64 // manner.gores
    points = _slumped(np.linspace(45, 405, manner.gores * steps + 1), manner)
    points = (points - points.min(axis=(0, 1))) / np.ptp(points, axis=(0, 1))
    points = points * (x[1] - x[0], y[1] - y[0], height) + (x[0], y[0], 0)
    for n in range(manner.gores):
        gore = points[:, n * steps : (n + 1) * steps + 1]
        parts.surface(manner.stripe if n % 2 else "upholstery", gore, uvs=unrolled(gore))
        if manner.casing != "none":  # a family that frames its backs pipes its seams
            _pipe(parts, gore[6:, 0])
    if manner.stuffing == "buttoned":
        parts.ball("dark", points[-1, 0], 0.025, squash=0.5)
