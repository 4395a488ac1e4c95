import math
from itertools import product

import numpy as np
from mathutils import Matrix, Vector

from ..shapes import Assembly, Span, arc, around, divide, inset, middle, rounded
from .family import BOARD, HANDLE_DEPTH, LOW_TABLE, Family, brace, trestles

INLAY = 0.011
STEP = 0.022


def _petal(parts: Assembly, foot: tuple[float, ...], tip: tuple[float, ...], widths: Span, thickness: float) -> None:
    """One stuffed channel with a round end. `widths` are at its foot and near its tip."""
    axis, radius = Vector(tip) - Vector(foot), widths[1] / 2
    cap = arc((0, axis.length - radius * 0.8), (radius, radius * 0.8), (0, 90), 5)
    turned = Vector((0, 0, 1)).rotation_difference(axis).to_matrix().to_4x4()
    matrix = Matrix.Translation(foot) @ turned @ Matrix.Diagonal((1, thickness / widths[1], 1, 1))
    parts.lathe("upholstery", [(0, 0), (widths[0] / 2, 0), *cap], matrix, sides=16)


def _shell(parts: Assembly, half: float, y: Span, z: Span, count: int, gather: float, fall: float, bend: float) -> None:
    """A fan of channels, `gather` as wide at its foot. At its sides it is lower by `fall` and nearer by `bend`."""
    width = 2.5 * half / count
    for share in np.linspace(-1, 1, count):
        at, depth = share * (half - width * 0.42), middle(y) - bend * share**2
        foot, tip = (at * gather, depth, z[0]), (at, depth, z[1] - fall * share**2)
        _petal(parts, foot, tip, (width * max(gather, 0.6), width), y[1] - y[0])


def _sunburst(parts: Assembly, x: Span, y: float, horizon: float, reach: float, rays: int) -> None:
    """Half a sun inlaid in a face at `y`, with rays that go as far as `reach` above its horizon, or below."""
    half, up = (x[1] - x[0]) / 2, math.copysign(1, reach)
    sun = min(half * 0.3, abs(reach) * 0.3)
    disc = arc((middle(x), horizon), (sun, sun), (90 - 90 * up, 270 - 90 * up), 10)
    parts.slab("metal", disc, 1, (y - 0.004, y + 0.002), radius=0.0005)
    for n, (u, v) in enumerate(arc((0, 0), (half, reach), (0, 180), rays + 2)[1:-1]):
        length, proud = math.hypot(u, v), 0.003 + 0.001 * (n % 4)  # neighbours overlap near the sun
        near, far = sun * 0.9 / length, 1 / max(abs(u / half), abs(v / reach))
        start, end = ((middle(x) + u * share, y, horizon + v * share) for share in (near, far))
        brace(parts, "metal", start, end, (v * INLAY / length, 0, -u * INLAY / length), (0, proud, 0))


def _horseshoe(half: float, z: Span, thickness: float) -> list[Span]:
    """The outline of a U."""
    outer = arc((0, z[1]), (half, z[1] - z[0]), (180, 360), 17)
    return outer + arc((0, z[1]), (half - thickness, z[1] - z[0] - thickness), (360, 180), 17)


def _steps(parts: Assembly, x: Span, y: Span, height: float, by: float = STEP) -> None:
    for n, (finish, z) in enumerate(zip(("frame", "metal", "frame"), divide((0, height), 3), strict=True)):
        parts.box(finish, inset(x, by * n), inset(y, by * n), z)


def _round_steps(parts: Assembly, radius: float, rise: float) -> None:
    for n, finish in enumerate(("frame", "metal", "frame")):
        parts.rod(finish, (0, 0, rise * n), (0, 0, rise * (n + 1)), (radius * (1 - 0.2 * n),) * 2)


class Deco(Family):
    """Shell backs, stepped plinths, round corners, inlaid sunbursts and chevrons, U-shaped bases and tiered lamps."""

    clearance, arm_width, overhang, pleat, plumpness = 0.09, 0.15, 0.035, 0.06, 6.5
    top_thickness, top_corner, mattress_drop = 0.045, 0.1, 0.1
    shade = ((1, 0), (1, 0.3), (0.72, 0.31), (0.72, 0.63), (0.44, 0.64), (0.44, 1))
    vase = ((0.7, 0), (0.7, 0.06), (0.4, 0.07), (1, 0.76), (0.7, 0.78), (0.7, 0.88), (0.45, 0.9), (0.45, 1))
    pot = ((0.8, 0), (0.8, 0.08), (0.62, 0.09), (0.78, 0.7), (0.9, 0.71), (0.9, 0.85), (1, 0.86), (1, 1))
    rug, art, picture_frame = "border", "sunburst", ("metal", 0.028)
    quilting, tie_backs = (0.17, 0.0), True

    def leg(self, parts: Assembly, x: float, y: float, height: float, outward: Span) -> None:
        parts.rod("metal", (x, y, 0), (x, y, height * 0.2), (0.009, 0.013))
        parts.rod("frame", (x, y, height * 0.2), (x, y, height), (0.012, 0.025))

    def base(self, parts: Assembly, x: Span, y: Span) -> None:
        _steps(parts, inset(x, -0.025), (y[0] - 0.018, y[1]), self.clearance + 0.002, by=0.016)

    def carcass(self, parts: Assembly, x: Span, y: Span, z: Span, open_shelves: bool) -> None:
        """Between two round piers, with three bands at the head of each."""
        under, outer, deep = z[1] - BOARD, inset(x, -self.overhang), (y[0] - 0.02, y[1])
        parts.slab("top", rounded(outer, deep, 0.035), 2, (under, z[1]), radius=0.008)
        parts.box("body", inset(x, BOARD), y, (z[0], z[0] + BOARD))
        back = "front" if open_shelves else "body"
        parts.box(back, inset(x, BOARD), (y[1] - 0.01, y[1] - 0.002), (z[0] + BOARD, under), radius=0)
        for pier in ((outer[0], x[0] + BOARD + 0.003), (x[1] - BOARD - 0.003, outer[1])):
            parts.slab("body", rounded(inset(pier, 0.003), inset(deep, 0.003), 0.03), 2, (z[0] - 0.004, under))
            ring = np.array(rounded(inset(pier, 0.001), inset(deep, 0.001), 0.03))
            for band in divide((under - 0.1, under - 0.035), 3, gap=0.018):
                parts.surface("metal", np.array([np.insert(ring, 2, at, axis=1) for at in band]), closed=True)

    def front(self, parts: Assembly, x: Span, y: float, z: Span) -> None:
        super().front(parts, x, y, z)
        x, z, height = inset(x, 0.018), inset(z, 0.018), z[1] - z[0]
        if height > 1:
            for edge in z:
                _sunburst(parts, x, y, middle(z), edge - middle(z), rays=7)
        elif height > 0.3:
            _sunburst(parts, x, y, z[0], z[1] - z[0], rays=9)
        else:
            for drop, end in product((0, 0.16 * height), x):
                high, low = (end, y, z[1] - drop), (middle(x), y, z[0] + 0.16 * height - drop)
                brace(parts, "metal", high, low, (0, 0, INLAY), (0, 0.004, 0))

    def handle(self, parts: Assembly, x: float, y: float, z: float, upright: bool) -> None:
        for n, (long, short) in enumerate(((0.09, 0.014), (0.05, 0.026))):
            width, height = (short, long * 1.5) if upright else (long, short)
            parts.box("metal", around(x, width), (y - HANDLE_DEPTH + 0.008 * (1 - n), y), around(z, height), radius=0)

    def table_top(self, parts: Assembly, x: Span, y: Span, z: Span) -> None:
        parts.slab("top", rounded(x, y, self.top_corner), 2, (z[0] + 0.015, z[1]))
        parts.slab("metal", rounded(inset(x, 0.012), inset(y, 0.012), self.top_corner), 2, (z[0], z[0] + 0.016), 0.001)

    def table_frame(self, parts: Assembly, x: Span, y: Span, height: float) -> None:
        """A U along each side of a low table. A high one has them across its ends, which leaves room for knees."""
        if height < LOW_TABLE:
            _steps(parts, inset(x, 0.08), inset(y, 0.06), 0.132)
            for side in inset(y, 0.135):
                parts.slab("frame", _horseshoe(x[1] - 0.1, (0.115, height + 0.002), 0.075), 1, around(side, 0.05))
            return
        ends, (_, half) = trestles(x, y)
        for end in ends:
            _steps(parts, around(end, 0.17), around(0, half * 1.7), 0.105)
            parts.slab("frame", _horseshoe(half, (0.07, height + 0.002), 0.075), 0, around(end, 0.075), radius=0.008)
            for at in (-0.04, 0, 0.04):
                parts.rod("metal", (end, at, 0.12), (end, at * half * 10, height), (0.008, 0.008))

    def pedestal(self, parts: Assembly, radius: float, height: float) -> None:
        foot, rise = min(0.33, radius * 0.75), height * 0.045
        _round_steps(parts, foot, rise)
        parts.lathe("frame", [(foot * 0.36, rise * 3), (foot * 0.62, height - rise * 2)], sides=40, pleat=0.14)
        for n, (finish, share) in enumerate((("frame", 0.95), ("metal", 0.78))):
            parts.rod(finish, (0, 0, height - rise * (n + 1)), (0, 0, height - rise * n), (foot * share,) * 2)

    def arm(self, parts: Assembly, x: Span, y: Span, outward: int) -> None:
        for n, channel in enumerate(divide((y[0] + 0.015, y[1] - 0.17), 5)):
            at, width = (middle(x), middle(channel)), x[1] - x[0]
            thickness = channel[1] - channel[0] + 0.04
            _petal(parts, (*at, self.clearance), (*at, 0.55 + 0.026 * n), (width, width), thickness)

    def sofa_back(self, parts: Assembly, x: Span, y: float, height: float) -> None:
        parts.box("upholstery", inset(x, 0.01), (y - 0.22, y - 0.005), (self.clearance - 0.002, 0.47), radius=0.05)
        count = 2 * round(1.5 + x[1] * 3.2) + 1
        _shell(parts, x[1] + 0.03, (y - 0.25, y - 0.02), (0.25, height), count, 1 - 0.17 / x[1], fall=0.12, bend=0.05)

    def back_cushion(self, parts: Assembly, x: Span, y: Span, z: Span) -> None:
        """The shell is stuffed, and needs none."""

    def chair(self, parts: Assembly, x: Span, y: Span, height: float) -> None:
        seat = (y[0], y[1] - 0.015)
        self.legs(parts, inset(x, 0.07), inset(seat, 0.07), 0.385)
        parts.slab("metal", rounded(inset(x, 0.008), inset(seat, 0.008), 0.13), 2, (0.375, 0.395))
        parts.slab("upholstery", rounded(x, seat, 0.14), 2, (0.39, 0.48), radius=0.03)
        _shell(parts, x[1], (y[1] - 0.065, y[1]), (0.41, height), 7, gather=0.55, fall=0.11, bend=0.05)

    def bed_frame(self, parts: Assembly, x: Span, y: Span, height: float) -> None:
        _steps(parts, inset(x, 0.03), inset(y, 0.02), 0.075, by=0.016)
        parts.box("upholstery", inset(x, 0.04), inset(y, 0.03), (0.07, 0.23), radius=0.03)
        count = 2 * round(1.5 + x[1] * 4) + 1
        _shell(parts, x[1], (y[1] - 0.11, y[1]), (0.07, height), count, gather=0.6, fall=0.17, bend=0)
        # The foot rises in steps to a panel with a sunburst.
        for n, share in enumerate((0.97, 0.8, 0.62)):
            face = y[0] + 0.016 - 0.006 * n
            parts.box("body", around(0, 2 * x[1] * share), (face, y[0] + 0.05 + 0.002 * n), (0, 0.36 + 0.07 * n), 0.006)
        _sunburst(parts, around(0, x[1] * 1.15), face, 0.06, 0.4, rays=13)

    def lamp_stand(self, parts: Assembly, radius: float, height: float) -> None:
        rise = 0.01 + height * 0.012
        _round_steps(parts, radius * 0.72, rise)
        parts.ball("glaze", (0, 0, rise * 3 + radius * 0.28), radius * 0.3)
        column = [(radius * 0.09, rise * 3), (radius * 0.12, height * 0.8), (radius * 0.3, height)]
        parts.lathe("metal", [*column, (0, height)], sides=24, pleat=0.25)

    def lampshade(self, parts: Assembly, radius: float, z: Span) -> None:
        """Fluted tiers that widen upwards, each with a rim."""
        for share, (low, high) in zip((0.44, 0.72, 1), divide(z, 3), strict=True):
            wall = radius * share - 0.003
            parts.lathe("shade", [(wall - radius * 0.3, low), (wall, low + 0.002), (wall, high)], sides=48, pleat=0.07)
            for at in (low, high - 0.007):
                rim = [(wall * 0.9, at - 0.001), (wall + 0.003, at - 0.001), (wall + 0.003, at + 0.008)]
                parts.lathe("metal", [*rim, (wall * 0.9, at + 0.008)])

    def pendant(self, parts: Assembly, radius: float, height: float) -> None:
        self.lampshade(parts, radius, (0.03, height - 0.05))
        parts.rod("metal", (0, 0, 0), (0, 0, 0.032), (0.004, radius * 0.08, radius * 0.16))
        for x, y in arc((0, 0), (radius * 0.95, radius * 0.95), steps=4):
            parts.rod("metal", (x, y, height - 0.053), (0, 0, height), (0.004, 0.004))
