"""What stands about in a kitchen."""

from ..families import Family
from ..shapes import Assembly, Span, arc, around, inset, pose, rounded


def bar_stool(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    under, corner = height - 0.065, max(0.03, family.top_corner)
    family.legs(parts, inset(x, 0.065), inset(y, 0.065), under + 0.005)
    parts.slab("frame", rounded(x, y, corner), 2, (under, under + 0.03), radius=0.008)
    parts.slab("upholstery", rounded(inset(x, 0.008), inset(y, 0.008), corner), 2, (under + 0.025, height), 0.018)
    (left, right), (near, far) = inset(x, 0.057), inset(y, 0.057)
    rest = [(0, near), (right, near), (right, far), (left, far), (left, near), (0, near)]
    parts.tube("metal", [(*at, 0.23) for at in rest], 0.009, bend=0.015)


def kettle(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    radius, at = y[1], x[1] - y[1]
    finish = "glaze" if family.overhang else "appliance"
    body = [(0, 0), (0.92, 0), (1, 0.012), (0.98, 0.06), (0.84, 0.115), (0.55, 0.145), (0.5, 0.152), (0, 0.16)]
    parts.lathe(finish, [(r * radius, z) for r, z in body], pose((at, 0, 0)), sides=24)
    parts.ball("frame", (at, 0, 0.168), 0.012)
    parts.rod(finish, (at - 0.06, 0, 0.06), (x[0] + 0.007, 0, 0.145), (0.024, 0.014, 0.009))
    bail = [(at + side * 0.056, 0, z) for side, z in ((-1, 0.12), (-1, height - 0.01), (1, height - 0.01), (1, 0.12))]
    parts.tube("metal", bail, 0.004, bend=0.035)
    parts.rod("frame", (at - 0.03, 0, height - 0.01), (at + 0.03, 0, height - 0.01), (0.009, 0.01, 0.009))


def utensils(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    """A crock of spoons, before a board that stands against the wall."""
    board, back = (x[1] - 0.2, x[1]), (y[1] - 0.018, y[1])
    parts.slab("frame", rounded(board, (0, height - 0.09), 0.03), 1, back)
    parts.slab("frame", rounded(around(x[1] - 0.1, 0.045), (height - 0.12, height), 0.02), 1, inset(back, 0.001))
    radius = 0.056
    u, v = x[0] + radius, y[0] + radius
    crock = [(r * radius, z * 0.15) for r, z in family.pot]
    parts.lathe("glaze", [(0, 0), *crock, (crock[-1][0] * 0.9, 0.15), (0, 0.06)], pose((u, v, 0)), sides=20)
    for n, (du, dv) in enumerate(arc((0.008, 0), (0.036, 0.03), (20, 380), 4)):
        finish, top = ("frame", "metal", "frame", "ink")[n], 0.25 + 0.016 * n
        parts.rod(finish, (u, v, 0.06), (u + du, v + dv, top), (0.005, 0.005))
        parts.slab(finish, arc((u + du, top + 0.02), (0.02, 0.032), steps=12), 1, around(v + dv, 0.007), 0.002)
    parts.rod("sprig", (x[1] - 0.06, -0.02, 0), (x[1] - 0.06, -0.02, 0.2), (*[0.028] * 4, 0.011, 0.011))
