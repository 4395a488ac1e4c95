"""Lamps and mirrors that hang on a wall."""

from ..families import Family
from ..shapes import Assembly, Span, arc, around, divide, inset, rounded
from .linen import bottle, jar
from .manners import MANNERS

SHADE = 0.16  # the height of a sconce's


def sconce(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    """A shade that is closed above hangs from its arm, and an open one stands on it."""
    hangs = family.shade[-1][0] < 0.3
    z = (0.008, SHADE * 0.9) if hangs else (height - SHADE, height)  # a fringe hangs lower
    family.lampshade(parts, x[1] - 0.003, z)
    if hangs:
        plate, crown = height - 0.1, height - 0.007
        arm = [(0, y[1], plate), (0, y[1] - 0.03, plate), (0, y[1] - 0.03, crown), (0, 0, crown), (0, 0, z[1] - 0.005)]
    else:
        plate = 0.045
        arm = [(0, y[1], plate), (0, 0, plate), (0, 0, z[0] + 0.01)]
        parts.rod("metal", (0, 0, z[0] - 0.03), (0, 0, z[0] + 0.015), (0.01, 0.016))
    parts.tube("metal", arm, 0.007, bend=0.04)
    parts.rod("metal", (0, y[1] - 0.014, plate), (0, y[1], plate), (0.04, 0.045))
    parts.bulb = z[0] + (0.02 if hangs else SHADE / 2)


def light_bar(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    """Over a mirror: three globes, or a tube."""
    manner, z, radius = MANNERS[family], height / 2, height / 2
    if manner.period or manner.roundness == 1:
        parts.box("metal", inset(x, 0.01), (y[1] - 0.012, y[1]), around(z, 0.05), radius=0.005)
        for at in (x[0] + radius, 0, x[1] - radius):
            parts.rod("metal", (at, y[1] - 0.03, z), (at, y[1] - 0.01, z), (0.02, 0.02))
            parts.ball("shade", (at, y[0] + radius, z), radius)
    else:
        at = y[0] + 0.024
        parts.box("metal", around(0, 0.12), (y[1] - 0.014, y[1]), (0, height), radius=0.004)
        parts.rod("metal", (0, at, z), (0, y[1], z), (0.01, 0.01))
        parts.rod("shade", (x[0] + 0.01, at, z), (x[1] - 0.01, at, z), (0.022, 0.022))
        for start, end in ((x[0], x[0] + 0.015), around(0, 0.04), (x[1] - 0.015, x[1])):
            parts.rod("metal", (start, at, z), (end, at, z), (0.024, 0.024))
    parts.bulb = -0.03


def _outline(shape: str, x: Span, z: Span, margin: float) -> list[Span]:
    half = min(x[1], (z[1] - z[0]) / 2)
    x, z = inset(x, margin), inset(z, margin)
    if shape in ("square", "soft"):
        return rounded(x, z, max(0.003, 0.08 * (shape == "soft") - margin))
    above = 0.99 * half - margin
    below = above if shape == "pill" else 0.003
    corners = ((1, z[1] - above, above), (-1, z[1] - above, above), (-1, z[0] + below, below), (1, z[0] + below, below))
    return [
        point
        for n, (side, at, radius) in enumerate(corners)
        for point in arc((side * (x[1] - radius), at), (radius, radius), (90 * n, 90 * n + 90), 12)
    ]


def mirror(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    finish, width = family.picture_frame
    for role, margin, deep in ((finish, 0, (y[0] + 0.003, y[1])), ("mirror", min(width, 0.035) + 0.004, (y[0], 0))):
        parts.slab(role, _outline(MANNERS[family].mirror, x, (0, height), margin), 1, deep, radius=0.002)


def mirror_cabinet(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    """Two doors over an open shelf."""
    board, niche, face = 0.016, 0.15, y[0] + 0.02
    parts.box("body", x, (face, y[1]), (niche, height))
    parts.box("body", x, (face, y[1]), (0, board))
    parts.box("body", inset(x, board), (y[1] - 0.008, y[1]), (board, niche), radius=0)
    for side in ((x[0], x[0] + board), (x[1] - board, x[1])):
        parts.box("body", side, (face, y[1]), (board, niche))
    margin = 0.035 if MANNERS[family].period else min(0.012, family.picture_frame[1] / 2)
    for leaf in divide(x, 2, 0.003):
        parts.box("front", leaf, (y[0] + 0.002, face), (niche, height), radius=0.002)
        parts.box("mirror", inset(leaf, margin), (y[0], y[0] + 0.004), inset((niche, height), margin), radius=0)
    bottle(parts, "dark", (x[0] + 0.08, 0.01, board), 0.022, 0.115)
    bottle(parts, "glaze", (x[0] + 0.14, 0.01, board), 0.02, 0.1)
    jar(parts, "paper", (x[1] - 0.11, 0.01, board), 0.03, 0.055)
