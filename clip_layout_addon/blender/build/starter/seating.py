"""Sofas, chairs and stools."""

import numpy as np

from . import cushions
from .cloth import Support, throw
from .cushions import pillow
from .families import Family
from .families.family import SEAT_FRAME
from .shapes import Assembly, Span, divide, inset, pose

SEAT = 0.46
SAT_IN = 0.014  # the dent in a seat
THROW = 0.36  # its width


def seat_cushion(parts: Assembly, family: Family, x: Span, y: Span, dent: float = 0.0) -> float:
    """Returns the height of its top."""
    z = (SEAT_FRAME - 0.015 - family.seat_drop, SEAT - family.seat_drop)
    cushions.seat(parts, x, y, z, family.plumpness, dent)
    return z[1]


def seat_cushions(parts: Assembly, family: Family, seats: list[Span], y: Span) -> float:
    """The second stays level for things to stand on, and the others have been sat in."""
    return max(seat_cushion(parts, family, x, y, 0 if n == 1 else SAT_IN) for n, x in enumerate(seats))


def seat_throw(parts: Assembly, left: float, y: Span, top: float) -> None:
    """From behind the pillows over the seat's front edge."""
    support = Support((-9, 9), (y[0] + 0.04, 9), top, 0.04, drop=0.2, flare=0.02)
    ends = (left + THROW / 2, y[1] - 0.3), (left + THROW / 2 + 0.05, y[0] - 0.16)
    throw(parts, support, lambda u, v: np.zeros_like(u), ends, THROW, seed=2)


def scatter_cushions(parts: Assembly, inside: Span, y: float, top: float) -> None:
    """One in each corner of a sofa whose back is at `y`, and on a long one another before each."""
    for side, at in zip((1, -1), inset(inside, 0.22), strict=True):
        finish = "printed" if side > 0 else "accent"
        pillow(parts, finish, (0.44, 0.15, 0.42), pose((at, y - 0.38, top + 0.175), 0.4, 0.3 * side), piping="pale")
    if inside[1] - inside[0] > 1.4:
        pillow(parts, "pale", (0.38, 0.13, 0.28), pose((inside[0] + 0.38, y - 0.49, top + 0.125), 0.5, 0.2), "accent")
    if inside[1] - inside[0] > 1.9:
        pillow(parts, "printed", (0.4, 0.13, 0.3), pose((inside[1] - 0.38, y - 0.48, top + 0.125), 0.5, -0.2))


def sofa(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    arm = min(family.arm_width, (x[1] - x[0]) * 0.17)
    inside = inset(x, arm - 0.012)
    family.sofa_frame(parts, x, y, arm)
    family.sofa_back(parts, inset(x, arm * 0.3), y[1], height)
    seats = divide(inside, max(1, round((inside[1] - inside[0]) / 0.72)))
    top = SEAT - family.seat_drop
    for seat in seats:
        family.back_cushion(parts, seat, (y[1] - 0.3, y[1] - 0.11), (top - 0.04, height))
    if len(seats) == 1:
        seat_cushion(parts, family, inside, (y[0], y[1] - 0.16))
        pillow(parts, "accent", (0.38, 0.13, 0.27), pose((0, y[1] - 0.35, top + 0.115), lean=0.4), piping="pale")
        return
    seat_cushions(parts, family, seats, (y[0], y[1] - 0.16))
    seat_throw(parts, inside[0] + 0.08, y, top)
    scatter_cushions(parts, inside, y[1], top)


def chair(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    family.chair(parts, x, y, height)


def stool(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    seat = family.clearance + 0.04
    family.legs(parts, inset(x, 0.11), inset(y, 0.11), seat + 0.01)
    side = [(0.9, seat), (1, seat + 0.03), (1, height - 0.08), (0.96, height - 0.04), (0.84, height - 0.012)]
    profile = [(0, seat), *[(share * x[1], z) for share, z in side], (0.04, height), (0, height - 0.012)]
    parts.lathe("upholstery", profile, sides=48, pleat=family.pleat)


def bench(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    family.table_frame(parts, x, y, height - 0.11)
    parts.box("frame", inset(x, 0.015), inset(y, 0.015), (height - 0.125, height - 0.1), radius=0.008)
    for pad in divide(x, 3, gap=-0.012):
        parts.cushion("upholstery", pad, y, (height - 0.115, height), squareness=family.plumpness)
