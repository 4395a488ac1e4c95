"""Sofas, chairs and stools."""

from .families import Family
from .families.family import SEAT_FRAME
from .shapes import Assembly, Span, divide, inset, pose

SEAT = 0.46


def sofa(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    arm = min(family.arm_width, (x[1] - x[0]) * 0.17)
    inside = inset(x, arm - 0.012)
    low, top = SEAT_FRAME - 0.015 - family.seat_drop, SEAT - family.seat_drop
    family.sofa_frame(parts, x, y, arm)
    family.sofa_back(parts, inset(x, arm * 0.3), y[1], height)
    seats = divide(inside, max(1, round((inside[1] - inside[0]) / 0.72)))
    for seat in seats:
        parts.cushion("upholstery", seat, (y[0], y[1] - 0.16), (low, top), squareness=family.plumpness)
        family.back_cushion(parts, seat, (y[1] - 0.3, y[1] - 0.11), (top - 0.04, height))
    if len(seats) == 1:
        parts.pillow("accent", (0.38, 0.13, 0.27), pose((0, y[1] - 0.35, top + 0.115), lean=0.4))
        return
    for side, at in zip((1, -1), inset(inside, 0.22), strict=True):
        parts.pillow("accent", (0.42, 0.15, 0.4), pose((at, y[1] - 0.39, top + 0.165), 0.4, 0.35 * side))
    if x[1] - x[0] > 1.6:
        parts.pillow("pale", (0.4, 0.13, 0.32), pose((inside[0] + 0.47, y[1] - 0.43, top + 0.125), 0.55, 0.1))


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
