"""Beds and seats."""

from .families import Family
from .shapes import Assembly, Span, around, divide, inset, middle


def bed(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    family.bed_ends(parts, x, y, height)
    parts.box("frame", inset(x, 0.012), inset(y, 0.03), (0.2, 0.33), radius=0.01)
    foot, head = y[0] + 0.075, y[1] - 0.07
    parts.box("linen", inset(x, 0.045), (foot + 0.02, head), (0.32, 0.53), radius=0.05)
    parts.box("fabric", inset(x, 0.012), (foot, head - 0.6), (0.3, 0.575), radius=0.075)
    parts.box("linen", inset(x, 0.004), (head - 0.8, head - 0.52), (0.34, 0.59), radius=0.075)
    parts.box("accent", inset(x, 0.002), (foot + 0.16, foot + 0.58), (0.27, 0.585), radius=0.075)
    for span in divide(inset(x, 0.1), round((x[1] - x[0]) / 0.85), gap=0.03):
        parts.cushion("linen", span, around(head - 0.2, 0.16), around(0.66, 0.42), lean=0.85, squareness=2.2)
        parts.cushion("accent", around(middle(span), 0.4), around(head - 0.37, 0.12), around(0.66, 0.28), 0.6, 2.2)


def sofa(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    arm, bottom = 0.14, family.clearance + 0.02
    family.legs(parts, inset(x, 0.09), inset(y, 0.09), bottom + 0.01)
    family.arm(parts, (x[0], x[0] + arm), y, bottom)
    family.arm(parts, (x[1] - arm, x[1]), y, bottom)
    inside = inset(x, arm - 0.025)
    parts.box("fabric", inside, (y[0] + 0.02, y[1] - 0.02), (bottom, 0.31), radius=0.02)
    parts.box("fabric", inset(inside, -0.02), (y[1] - 0.14, y[1] - 0.003), (bottom, height - 0.08), radius=0.05)
    seats = divide(inside, max(1, round((inside[1] - inside[0]) / 0.7)))
    for seat in seats:
        parts.cushion("fabric", seat, (y[0], y[1] - 0.16), (0.29, 0.46), squareness=6)
        parts.cushion("fabric", seat, (y[1] - 0.3, y[1] - 0.11), (0.42, height), lean=0.18, squareness=4.5)
    for at in inset(inside, 0.24) if len(seats) > 1 else (0.0,):
        parts.cushion("accent", around(at, 0.36), around(y[1] - 0.37, 0.13), (0.44, 0.76), lean=0.35, squareness=2.2)


def chair(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    seat = (y[0], y[1] - 0.04)
    family.legs(parts, inset(x, 0.045), inset(seat, 0.045), 0.42)
    parts.box("frame", inset(x, 0.005), seat, (0.41, 0.44), radius=0.013)
    parts.cushion("fabric", inset(x, 0.015), (seat[0] + 0.01, seat[1] - 0.045), (0.425, 0.48))
    family.chair_back(parts, inset(x, 0.005), y[1], (0.43, height))


def stool(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    family.legs(parts, inset(x, 0.11), inset(y, 0.11), 0.2)
    shoulder = [(0.9, 0.19), (1, 0.22), (1, height - 0.08), (0.96, height - 0.04), (0.84, height - 0.015)]
    parts.lathe("fabric", [(0, 0.19), *[(share * x[1], z) for share, z in shoulder], (0, height)])
