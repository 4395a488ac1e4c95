import math
from itertools import product

import numpy as np

from ..shapes import Assembly, Span, arc, around, divide, inset, middle, pose
from .family import BOARD, FRONT_THICKNESS, HANDLE_DEPTH, SEAT_FRAME, Family

TULIP = ((1, 0), (0.97, 0.025), (0.6, 0.07), (0.32, 0.17), (0.19, 0.35), (0.17, 0.6), (0.28, 0.82), (0.8, 1))


def _roll(parts: Assembly, x: Span, y: Span, z: Span) -> None:
    """A sausage: a box that is as round as its thickness allows."""
    parts.box("upholstery", x, y, z, radius=1)


def _wavy_roll(parts: Assembly, xs: np.ndarray, y: float, zs: np.ndarray, radius: float) -> None:
    """A sausage along X whose middle passes through the heights `zs`, with round ends."""
    beyond, taper = np.array(arc((0, 0), (radius, 1), (0, 90), 4)[:-1]).T
    along = np.concatenate([xs[0] - beyond, xs, xs[-1] + beyond[::-1]])[:, None]
    girth = radius * np.concatenate([taper, np.ones(len(xs)), taper[::-1]])[:, None]
    cos, sin = np.array(arc((0, 0), (1, 1), steps=12)).T
    points = np.stack([along + 0 * cos, y + girth * cos, np.interp(along, xs, zs) + girth * sin], axis=-1)
    parts.surface("upholstery", points, closed=True)


def _wave(span: Span, level: Span, pitch: float) -> list[Span]:
    """The corners of a zigzag along `span`, for a tube to round off. It starts and ends at `level[1]`."""
    count = 2 * max(1, round((span[1] - span[0]) / pitch))
    return [(span[0] + (span[1] - span[0]) * n / count, level[1 - n % 2]) for n in range(count + 1)]


def _solid(parts: Assembly, x: float, y: float, height: float, radius: float, outward: Span) -> None:
    """A leg. Each corner has its own: a cone, a column of balls, a cylinder or a square post set askew."""
    match outward[0] > 0, outward[1] > 0:
        case False, False:
            parts.rod("bright", (x, y, 0), (x, y, height), (radius * 1.1, radius * 0.45))
        case True, False:
            for bead in divide((0, height + 0.004), max(1, round(height / radius / 2)), gap=-0.012):
                parts.ball("dark", (x, y, middle(bead)), radius, (bead[1] - bead[0]) / 2 / radius)
        case False, True:
            parts.rod("frame", (x, y, 0), (x, y, height), (radius, radius))
        case _:
            parts.box("frame", around(x, radius * 1.4), around(y, radius * 1.4), (0, height), turn=0.785)


class Postmodern(Family):
    """Sausage rolls, odd legs, tulips, waves, half circles, mushrooms and globes."""

    clearance, arm_width, top_thickness, top_corner, overhang, plumpness = 0.13, 0.23, 0.05, 0.09, 0.04, 2.8
    arm_stretch = (0.33, 0.64)
    mattress_drop, bed_ledge = 0.08, 0.05
    shade = tuple(arc((0, 0), (1, 1), (0, 90), 10))
    vase = ((0.95, 0), (0.3, 0.34), (0.75, 0.4), (1, 0.52), (0.95, 0.62), (0.6, 0.72), (0.35, 0.75), (0.75, 1))
    pot = ((0.8, 0), (0.34, 0.3), (0.66, 0.4), (0.9, 0.58), (1, 0.8), (1, 1))
    rug, art, picture_frame = "blocks", "squiggles", ("bright", 0.028)
    quilting = (0.0, 0.2)

    def leg(self, parts: Assembly, x: float, y: float, height: float, outward: Span) -> None:
        _solid(parts, x, y, height, 0.052, outward)

    def base(self, parts: Assembly, x: Span, y: Span) -> None:
        self.legs(parts, inset(x, min(0.09, x[1] * 0.25)), inset(y, 0.065), self.clearance + 0.005)

    def carcass(self, parts: Assembly, x: Span, y: Span, z: Span, open_shelves: bool) -> None:
        """A shell with round corners and a fat lip, like a moulded television set."""
        outer, deep, lip = inset(x, -self.overhang), (y[0] - HANDLE_DEPTH, y[1]), self.overhang + BOARD
        for wall in ((outer[0], outer[0] + lip), (outer[1] - lip, outer[1])):
            parts.box("body", wall, deep, (z[0] - 0.02, z[1] - 0.001), radius=1)
        between = inset(outer, lip / 2)
        parts.box("top", between, (y[0] - 0.006, y[1] - 0.004), (z[1] - BOARD, z[1]), radius=0.008)
        parts.box("body", between, (y[0] - 0.006, y[1] - 0.004), (z[0], z[0] + BOARD), radius=0.008)
        parts.box("front" if open_shelves else "body", between, (y[1] - 0.014, y[1] - 0.006), inset(z, 0.01), radius=0)
        for side, inward in zip(inset(outer, 0.018), (1, -1), strict=True) if open_shelves else ():
            wave = _wave(inset(z, 0.03), (0.11, 0), 0.38)
            parts.tube("bright", [(side + inward * by, y[0] - 0.012, at) for at, by in wave], 0.016, bend=0.1)

    def front(self, parts: Assembly, x: Span, y: float, z: Span) -> None:
        """Its grip is a half circle: hung from the top of a drawer, or facing outwards on a door."""
        parts.box("front", x, (y, y + FRONT_THICKNESS), z)
        width, height, proud = x[1] - x[0], z[1] - z[0], (y - HANDLE_DEPTH + 0.002, y + 0.002)
        if height < max(0.3, 0.8 * width):
            radius = min(width * 0.36, height * 0.62)
            parts.slab("dark", arc((middle(x), z[1] - 0.012), (radius, radius), (180, 360), 17), 1, proud)
            return
        left = middle(x) < 0
        radius, edge = min(width * 0.78, height * 0.42), inset(x, 0.012)[left]
        parts.slab("bright", arc((edge, middle(z)), (radius, radius), (90, 270) if left else (-90, 90), 21), 1, proud)
        if height > 1.2:
            wave = _wave(inset(x, 0.035), around(inset(z, 0.24)[left], 0.1), 0.115)
            parts.tube("dark", [(at, y - 0.004, up) for at, up in wave], 0.012)

    def handle(self, parts: Assembly, x: float, y: float, z: float, upright: bool) -> None:
        """Each front has its half circle."""

    def table_frame(self, parts: Assembly, x: Span, y: Span, height: float) -> None:
        # Legs are as fat as a desk's drawers and a dining table's chairs allow.
        radius = 0.075 if height < 0.5 else 0.044 if y[1] < 0.39 else 0.06
        x, y = inset(x, radius + 0.016), inset(y, radius + 0.016)
        for right, far in product((0, 1), repeat=2):
            _solid(parts, x[right], y[far], height, radius, (right, far))

    def pedestal(self, parts: Assembly, radius: float, height: float) -> None:
        if height < radius:
            places = arc((0, 0), (radius * 0.5,) * 2, (90, 450), 3)
            for (x, y), finish in zip(places, ("frame", "bright", "dark"), strict=True):
                parts.ball(finish, (x, y, height / 2 + 0.002), height / 2 + 0.002)
            return
        foot = min(0.34, radius * 0.85)
        parts.lathe("frame", [(0, 0), *((r * foot, z * height) for r, z in TULIP)])

    def arm(self, parts: Assembly, x: Span, y: Span, outward: int) -> None:
        width = max(0.17, x[1] - x[0])
        for roll in divide((0, 0.64), 3, gap=-0.025):
            _roll(parts, around(x[outward > 0] - outward * width / 2, width), y, roll)

    def sofa_frame(self, parts: Assembly, x: Span, y: Span, arm: float) -> None:
        """It lies on the floor."""
        self.arm(parts, (x[0], x[0] + arm), y, -1)
        self.arm(parts, (x[1] - arm, x[1]), y, 1)
        _roll(parts, inset(x, arm * 0.35), (y[0], y[1] - 0.03), (0.001, SEAT_FRAME + 0.025))

    def ottoman(self, parts: Assembly, x: Span, y: Span) -> None:
        _roll(parts, x, y, (0, SEAT_FRAME + 0.025))

    def sofa_back(self, parts: Assembly, x: Span, y: float, height: float) -> None:
        for roll in divide((0, height), 4, gap=-0.025):
            _roll(parts, x, (y - 0.21, y), roll)

    def back_cushion(self, parts: Assembly, x: Span, y: Span, z: Span) -> None:
        _roll(parts, x, (y[0] - 0.04, y[1]), (z[0], z[0] + 0.23))

    def chair(self, parts: Assembly, x: Span, y: Span, height: float) -> None:
        """A drum on two cones, under one fat arch that holds a ball."""
        fat = 0.036
        at, right = y[1] - 0.05, x[1] - fat
        crown = [(u, at, z) for u, z in arc((0, height - fat - right), (right, right), (0, 180), 9)]
        parts.tube("frame", [(right, at, 0), *crown, (-right, at, 0)], fat, bend=0.04)
        parts.slab("upholstery", arc((0, y[0] + x[1]), (x[1], x[1]), steps=32), 2, (0.37, 0.48), radius=0.045)
        parts.rod("frame", (-right, at, 0.41), (right, at, 0.41), (0.03, 0.03))
        disc = right - fat + 0.006
        parts.slab("upholstery", arc((0, height - fat - right), (disc, disc)), 1, around(at, 0.1), radius=0.045)
        for side in (-0.12, 0.12):
            parts.rod("bright", (side, y[0] + 0.12, 0), (side, y[0] + 0.12, 0.38), (0.014, 0.058))

    def bed_frame(self, parts: Assembly, x: Span, y: Span, height: float) -> None:
        _roll(parts, x, (y[0], y[1] - 0.02), (0, 0.27))
        _roll(parts, inset(x, 0.01), (y[0], y[0] + 0.19), (0.21, 0.4))
        # Waves of rolls, one above the other, make the headboard.
        across = np.linspace(*inset(x, 0.065), 31)
        swell = 0.055 * np.cos(across * math.tau / 0.62)
        for level in np.arange(height - 0.12, 0.35, -0.115):
            _wavy_roll(parts, across, y[1] - 0.065, level + swell, 0.065)
        parts.box("upholstery", inset(x, 0.03), (y[1] - 0.1, y[1] - 0.03), (0, 0.56), radius=0.03)

    def lamp_stand(self, parts: Assembly, radius: float, height: float) -> None:
        tip = height + radius * 0.12
        if height < 0.6:
            stout = radius * 0.42
            parts.lathe("glaze", [(0, 0), (stout, 0), (stout, height * 0.62), (0, tip)])
        else:
            parts.rod("dark", (0, 0, 0), (0, 0, 0.42), (radius * 0.85, 0.02))
            parts.ball("bright", (0, 0, 0.5), 0.11)
            squiggle = _wave((0.7, height - 0.1), (-0.075, 0.075), 0.26)
            stem = [(0, 0, 0.58), *((u, 0, z) for z, u in squiggle), (0, 0, height - 0.03), (0, 0, tip)]
            parts.tube("frame", stem, 0.022, bend=0.09)
        parts.rod("metal", (-radius * 0.98, 0, tip - 0.008), (radius * 0.98, 0, tip - 0.008), (0.004, 0.004))

    def lampshade(self, parts: Assembly, radius: float, z: Span) -> None:
        """A mushroom's cap."""
        rise = z[1] + radius * 0.12 - z[0]
        parts.lathe("shade", [(radius * 0.9, z[0]), *((r * radius, z[0] + share * rise) for r, share in self.shade)])

    def pendant(self, parts: Assembly, radius: float, height: float) -> None:
        """A globe with a tilted ring."""
        globe = height / 2
        parts.ball("shade", (0, 0, globe), globe)
        ring = [(globe - 0.004, -0.008), (radius, -0.008), (radius, 0.008), (globe - 0.004, 0.008)]
        parts.lathe("bright", ring, pose((0, 0, globe), lean=0.3, turn=0.8))
