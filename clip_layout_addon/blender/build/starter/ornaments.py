"""What stands on furniture, and the basket."""

from random import Random

from .cabinets import book_stack
from .families import Family
from .shapes import Assembly, Span, arc, around, inset, pose, rounded


def tv(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    z = (0.07, height)
    parts.box("ink", x, (-0.012, 0.012), z, radius=0.005)
    parts.box("screen", inset(x, 0.008), (-0.0135, 0), inset(z, 0.01), radius=0)
    parts.box("ink", inset(x, 0.2), (0, 0.04), (0.12, height * 0.6), radius=0.015)
    for at in inset(x, 0.2):
        parts.tube("metal", [(at, y[0], 0.007), (at, 0, 0.09), (at, y[1], 0.007)], 0.007, bend=0.02)


def books(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    top = book_stack(parts, 0, 0, 0, 3, Random(family.art))
    family.vessel(parts, "metal", (0.03, 0, top), 0.035, height - top)


def bowl(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    outside = [(0.05 + r, 0.075 + z) for r, z in arc((0, 0), (x[1] - 0.05, 0.075), (-90, 0), 7)]
    inside = [(r * 0.95, z * 0.9 + 0.008) for r, z in outside[::-1]]
    parts.lathe("glaze", [(0, 0), *outside, *inside, (0, 0.008)], sides=48, pleat=family.pleat)
    for at in arc((0, 0), (0.062, 0.062), steps=5):
        parts.ball("fruit", (*at, 0.052), 0.036)
    parts.ball("sprig", (0, 0, height - 0.034), 0.034)


def candles(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    for at, share, finish in (
        ((-0.062, 0.015), 1, "metal"),
        ((0, -0.02), 0.68, "glaze"),
        ((0.064, 0.018), 0.84, "metal"),
    ):
        family.vessel(parts, finish, (*at, 0), 0.034, height * share * 0.45)
        parts.rod("paper", (*at, height * share * 0.4), (*at, height * share), (0.01, 0.01, 0.009, 0.006))


def photo(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    parts.box(family.picture_frame[0], x, around(-0.012, 0.012), (0, height), lean=0.2)
    parts.picture(f"picture {family.art} 0.72 5", 0.12, height - 0.03, pose((0, -0.0192, height / 2), lean=0.2))
    parts.rod("ink", (0, y[1], 0), (0, -0.003, height * 0.6), (0.004, 0.004))


def tray(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    parts.slab("frame", rounded(x, y, 0.06), 2, (0, 0.014), radius=0.005)
    parts.ball("glaze", (-0.07, 0.01, 0.068), 0.065, squash=0.85)
    parts.ball("metal", (-0.07, 0.01, height - 0.011), 0.011)
    parts.tube("glaze", [(-0.03, 0.01, 0.05), (0.01, 0.01, 0.06), (0.028, 0.01, 0.11)], 0.009)
    parts.tube("glaze", [(-0.11, 0.01, 0.1), (-0.165, 0.01, 0.11), (-0.165, 0.01, 0.05), (-0.12, 0.01, 0.04)], 0.005)
    for at in ((0.08, -0.055), (0.115, 0.05)):
        cup = [(0, 0), (0.022, 0), (0.035, 0.02), (0.038, 0.055), (0.034, 0.055), (0.03, 0.02), (0, 0.01)]
        parts.lathe("paper", cup, pose((*at, 0.014)), sides=20)


def basket(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    profile = [(r * x[1], z * height * 0.72) for r, z in family.pot]
    parts.lathe("wicker", [(0, 0), *profile, (profile[-1][0] * 0.93, profile[-1][1]), (0, 0.1)])
    for finish, side in (("cover", -1), ("accent", 1)):
        roll = (0.05, 0.07, 0.075, 0.075, 0.075, 0.07, 0.03)
        parts.rod(finish, (side * 0.03, 0, 0.12), (side * 0.08, 0.02 * side, height - 0.04 - 0.02 * side), roll)
