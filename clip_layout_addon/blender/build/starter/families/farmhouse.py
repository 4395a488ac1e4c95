import math
from itertools import pairwise

import numpy as np

from ..cushions import pillow
from ..shapes import Assembly, Span, arc, around, divide, inset, middle, pose, rounded
from .family import (
    BOARD,
    DESK_HALF_DEPTH,
    FRONT_THICKNESS,
    HANDLE_DEPTH,
    LOW_TABLE,
    SEAT_FRAME,
    Family,
    brace,
    slats,
    trestles,
)

POST = 0.07
RUFFLE = 0.11


def _planks(span: Span, width: float) -> list[Span]:
    return divide(span, max(1, round((span[1] - span[0]) / width)), gap=0.006)


def _cross(parts: Assembly, finish: str, axis: int, at: Span, u: Span, z: Span, width: float) -> None:
    """An X that fills `u` by `z`, and the span `at` along `axis`. One bar is thinner, so they share no face."""
    across, through = np.eye(3)[1 - axis], np.eye(3)[axis]
    cut = min(width * math.hypot(1, (u[1] - u[0]) / (z[1] - z[0])), (u[1] - u[0]) / 3)
    for n, ends in enumerate((inset(u, cut / 2), inset(u, cut / 2)[::-1])):
        start, end = (across * side + through * middle(at) + (0, 0, up) for side, up in zip(ends, z, strict=True))
        brace(parts, finish, start, end, across * cut, through * (at[1] - at[0] - 0.003 * n))


def _barn_door(parts: Assembly, finish: str, x: Span, y: Span, z: Span) -> None:
    """Upright planks behind a frame, with an X in each of its openings."""
    rail, face = min(0.06, (x[1] - x[0]) / 6), (y[0], middle(y) + 0.002)
    slats(parts, finish, _planks(inset(x, 0.01), 0.09), [(face[1], y[1])], [inset(z, 0.01)])
    slats(parts, finish, [(x[0], x[0] + rail), (x[1] - rail, x[1])], [face], [z])
    rails = [(z[0], z[0] + rail), *[around(middle(z), rail)] * (z[1] - z[0] > 1.2), (z[1] - rail, z[1])]
    slats(parts, finish, [inset(x, rail)], [face], rails)
    for below, above in pairwise(rails):
        _cross(parts, finish, 1, (y[0] + 0.001, face[1] + 0.002), inset(x, rail), (below[1], above[0]), rail * 0.8)


def _skirt(parts: Assembly, x: Span, y: Span, height: float) -> None:
    """Cloth that hangs to the floor all round, gathered into folds."""
    outline = np.array(rounded(x, y, 0.05))
    outline = np.concatenate([outline, outline[:1]])
    lengths = np.append(0, np.linalg.norm(np.diff(outline, axis=0), axis=1).cumsum())
    folds = round(lengths[-1] / RUFFLE)
    along = np.linspace(0, lengths[-1], 6 * folds + 1)
    ring = np.stack([np.interp(along, lengths, column) for column in outline.T], axis=-1)
    heading = np.gradient(ring, axis=0)
    outward = heading[:, ::-1] * (1, -1) / np.linalg.norm(heading, axis=1, keepdims=True)
    phase = along / lengths[-1] * math.tau
    wave = np.sin(folds * phase + 1.3 * np.sin(11 * phase))[:, None]
    rows = ((0, 0.008, 0.016), (height * 0.6, 0.005, 0.011), (height - 0.01, 0.002, 0.002), (height, -0.02, 0))
    points = np.array([np.insert(ring + outward * (out + depth * wave), 2, z, axis=1) for z, out, depth in rows])
    uvs = np.stack([np.broadcast_to(along, points.shape[:2]), points[..., 2]], axis=-1)
    parts.surface("upholstery", points, uvs=uvs)


class Farmhouse(Family):
    """Thick planks, trestles, barn doors, cup pulls, skirted loose covers, jugs and a wheel of candles."""

    clearance, arm_width, overhang, plumpness = 0.08, 0.19, 0.02, 3.8
    top_thickness, top_corner = 0.055, 0.004
    shade = ((1, 0), (0.8, 0.5), (0.6, 1))
    vase = ((0.72, 0), (0.92, 0.1), (1, 0.35), (0.92, 0.56), (0.58, 0.74), (0.56, 0.86), (0.72, 1))
    pot = ((0.72, 0), (0.9, 0.78), (0.99, 0.8), (1, 0.98), (0.97, 1))
    rug, art, picture_frame = "lines", "botanical", ("top", 0.05)
    quilting, fringed, tie_backs = (0.22, 0.22), True, True

    def leg(self, parts: Assembly, x: float, y: float, height: float, outward: Span) -> None:
        parts.box("frame", around(x, POST), around(y, POST), (0, height), radius=0.006)

    def base(self, parts: Assembly, x: Span, y: Span) -> None:
        self.legs(parts, inset(x, POST / 2 - 0.006), (y[0] + POST / 2 - 0.006, y[1] - POST / 2 - 0.002), self.clearance)
        parts.box(
            "body", inset(x, -0.01), (y[0] - 0.01, y[1] - 0.001), (self.clearance - 0.035, self.clearance + 0.012)
        )

    def carcass(self, parts: Assembly, x: Span, y: Span, z: Span, open_shelves: bool) -> None:
        under = z[1] - BOARD - 0.008
        for plank in divide((y[0] - self.overhang, y[1]), 3, gap=0.002):
            parts.box("top", inset(x, -self.overhang), plank, (under, z[1]), radius=0.004)
        parts.box("body", inset(x, BOARD), y, (z[0], z[0] + BOARD))
        back = "front" if open_shelves else "body"
        slats(parts, back, _planks(inset(x, BOARD), 0.1), [(y[1] - 0.014, y[1] - 0.006)], [(z[0] + BOARD, under)])
        parts.box("body", inset(x, BOARD), (y[1] - 0.007, y[1] - 0.002), (z[0] + BOARD, under), radius=0)
        sides = [(x[0], x[0] + BOARD), (x[1] - BOARD, x[1])]
        slats(parts, "body", sides, _planks(y, 0.09), [(z[0], under)])
        slats(parts, "body", [inset(side, 0.006) for side in sides], [inset(y, 0.01)], [(z[0], under)])

    def front(self, parts: Assembly, x: Span, y: float, z: Span) -> None:
        if z[1] - z[0] > 0.28:
            parts.box("front", inset(x, 0.005), (y + 0.012, y + FRONT_THICKNESS), inset(z, 0.005), radius=0)
            _barn_door(parts, "front", x, (y - 0.012, y + 0.014), z)
        else:
            parts.box("front", inset(x, 0.005), (y + 0.004, y + FRONT_THICKNESS), inset(z, 0.005), radius=0)
            slats(parts, "front", [x], [(y - 0.004, y + 0.006)], _planks(z, 0.08))

    def handle(self, parts: Assembly, x: float, y: float, z: float, upright: bool) -> None:
        out = y - HANDLE_DEPTH
        if upright:
            path = [(x, y, z - 0.07), (x, out, z - 0.06), (x, out, z + 0.06), (x, y, z + 0.07)]
            parts.tube("metal", path, 0.007, bend=0.015)
            return
        rise, turn = np.meshgrid(np.linspace(0, math.pi / 2, 4), np.linspace(math.pi, math.tau, 9), indexing="ij")
        cup = np.stack([np.cos(rise) * np.cos(turn), np.cos(rise) * np.sin(turn), np.sin(rise)], axis=-1)
        parts.surface("metal", cup * (0.048, HANDLE_DEPTH, 0.034), pose((x, y - 0.003, z - 0.014)))

    def table_top(self, parts: Assembly, x: Span, y: Span, z: Span) -> None:
        for end in ((x[0], x[0] + 0.11), (x[1] - 0.11, x[1])):
            parts.box("top", end, y, z, radius=0.005)
        for plank in divide(y, round((y[1] - y[0]) / 0.16), gap=0.002):
            parts.box("top", inset(x, 0.111), plank, z, radius=0.005)

    def table_frame(self, parts: Assembly, x: Span, y: Span, height: float) -> None:
        """Posts with an X across each end of a low table. A high one has trestles, set in for the chairs."""
        if height < LOW_TABLE:
            self.legs(parts, inset(x, 0.065), inset(y, 0.065), height)
            parts.box("frame", inset(x, 0.045), inset(y, 0.045), (height - 0.045, height - 0.001))
            for end in inset(x, 0.065):
                parts.box("frame", around(end, 0.04), inset(y, 0.09), (0.09, 0.135))
                _cross(parts, "frame", 0, around(end, 0.03), inset(y, 0.095), (0.135, height - 0.045), 0.035)
            return
        ends, wide = trestles(x, y)
        for end, inward in zip(ends, (1, -1), strict=True):
            for z in ((0, POST), (height - POST, height)):
                parts.box("frame", around(end, 0.09), wide, z, radius=0.008)
            _cross(parts, "frame", 0, around(end, POST), inset(wide, 0.02), (POST, height - POST), 0.08)
            knee = (end + inward * min(0.3, ends[1] * 0.6), 0, height)
            brace(parts, "frame", (end, 0, height * 0.55), knee, (0.07, 0, 0), (0, 0.05, 0))
        if y[1] > DESK_HALF_DEPTH:  # under a desk, knees would meet the stretcher
            parts.box("frame", inset(ends, -0.075), around(0, 0.045), around(height * 0.5, 0.085), radius=0.006)

    def pedestal(self, parts: Assembly, radius: float, height: float) -> None:
        post, reach = 0.025 + radius * 0.17, min(0.34, radius * 0.75)
        self._post(parts, post, reach, height)
        for n, turn in enumerate((0, math.pi / 2)):
            head = (height - post * 0.5 - 0.002 * n, height - 0.001 * n)
            parts.box("frame", around(0, 2 * reach), around(0, post * 0.8), head, turn=turn)

    def _post(self, parts: Assembly, post: float, reach: float, height: float) -> None:
        """A square post on a crossed foot, with a strut from each toe."""
        parts.box("frame", around(0, post), around(0, post), (0.01, height - 0.003), radius=0.005)
        for n, turn in enumerate((0, math.pi / 2)):
            foot = (0.001 * n, post * 0.6 - 0.002 * n)
            parts.box("frame", around(0, 2 * reach), around(0, post * 0.8), foot, radius=0.005, turn=turn)
        for x, y in arc((0, 0), (1, 1), steps=4):
            toe, top = (x * reach * 0.75, y * reach * 0.75, post * 0.5), (0, 0, min(height * 0.7, reach * 1.4))
            brace(parts, "frame", toe, top, (x * post * 0.6, y * post * 0.6, 0), (y * post / 2, -x * post / 2, 0))

    def ottoman(self, parts: Assembly, x: Span, y: Span) -> None:
        _skirt(parts, inset(x, 0.026), inset(y, 0.026), 0.21)
        deck = rounded(inset(x, 0.022), inset(y, 0.022), 0.05)
        parts.slab("upholstery", deck, 2, (0.195, SEAT_FRAME + 0.01), radius=0.012)

    def sofa_frame(self, parts: Assembly, x: Span, y: Span, arm: float) -> None:
        self.ottoman(parts, x, y)
        self.arm(parts, (x[0], x[0] + arm), y, -1)
        self.arm(parts, (x[1] - arm, x[1]), y, 1)

    def arm(self, parts: Assembly, x: Span, y: Span, outward: int) -> None:
        radius, deep = (x[1] - x[0]) / 2, (y[0] + 0.06, y[1] - 0.04)
        roll = arc((middle(x), 0.63 - radius), (radius, radius), (-50, 230), 15)
        outline = [(roll[-1][0], 0.25), (roll[0][0], 0.25), (roll[0][0], 0.4), *roll, (roll[-1][0], 0.4)]
        parts.slab("upholstery", outline, 1, deep, radius=0.025)

    def sofa_back(self, parts: Assembly, x: Span, y: float, height: float) -> None:
        parts.box("upholstery", x, (y - 0.18, y - 0.025), (0.22, height - 0.1), radius=0.07)

    def back_cushion(self, parts: Assembly, x: Span, y: Span, z: Span) -> None:
        size = (x[1] - x[0] + 0.05, 0.27, z[1] - z[0] + 0.05)
        pillow(parts, "upholstery", size, pose((middle(x), middle(y) - 0.01, middle(z) - 0.018), lean=0.25))

    def chair(self, parts: Assembly, x: Span, y: Span, height: float) -> None:
        sides, near, far, bar = inset(x, 0.028), y[0] + 0.035, y[1] - 0.02, 0.038
        for side in sides:
            parts.box("frame", around(side, bar), around(near, bar), (0, 0.43))
            parts.box("frame", around(side, bar), around(far, bar), (0, height - 0.02))
        slats(parts, "frame", [around(side, 0.02) for side in sides], [(near, far)], [(0.14, 0.17), (0.37, 0.425)])
        slats(parts, "frame", [sides], [around(near, 0.02), around(far, 0.02)], [(0.21, 0.24), (0.37, 0.425)])
        parts.box("top", x, (y[0], far - 0.012), (0.42, 0.452), radius=0.008)
        parts.cushion("upholstery", inset(x, 0.025), (y[0] + 0.02, far - 0.035), (0.445, 0.487), squareness=3)
        parts.box("frame", x, around(far - 0.002, bar + 0.006), (height - 0.07, height), radius=0.008)
        parts.box("frame", sides, around(far, 0.024), (0.49, 0.525))
        _cross(parts, "frame", 1, around(far, 0.018), inset(sides, bar / 2), (0.525, height - 0.07), 0.034)

    def bed_frame(self, parts: Assembly, x: Span, y: Span, height: float) -> None:
        parts.box("frame", inset(x, 0.035), inset(y, 0.04), (0.15, 0.31), radius=0.006)
        between = inset(x, POST + 0.012)
        for at, top in ((y[1] - 0.045, height), (y[0] + 0.045, 0.62)):
            for post in inset(x, POST / 2 + 0.012):
                self.leg(parts, post, at, top - 0.035, (0, 0))
            parts.box("top", x, around(at, 0.09), (top - 0.035, top), radius=0.005)
            parts.box("body", between, (at + 0.006, at + 0.018), (0.14, top - 0.036), radius=0)
        slats(parts, "body", [between], [(y[1] - 0.065, y[1] - 0.038)], _planks((0.3, height - 0.035), 0.12))
        for panel in divide(between, 1 if x[1] < 0.6 else 2, gap=0.002):
            _barn_door(parts, "body", panel, (y[0] + 0.014, y[0] + 0.052), (0.12, 0.585))

    def lamp_stand(self, parts: Assembly, radius: float, height: float) -> None:
        if height < 0.6:
            self.vessel(parts, "glaze", (0, 0, 0), radius * 0.55, height * 0.9)
        else:
            self._post(parts, 0.055, radius * 0.95, height - 0.06)
        parts.rod("metal", (0, 0, height * 0.75), (0, 0, height + radius * 1.16), (0.007, 0.007))

    def pendant(self, parts: Assembly, radius: float, height: float) -> None:
        inner = radius - 0.04
        parts.lathe("frame", [(inner, 0), (radius, 0), (radius, 0.04), (inner, 0.04), (inner, 0)])
        parts.rod("metal", (0, 0, 0), (0, 0, 0.04), (0.028, 0.028))
        for x, y in arc((0, 0), (radius - 0.02, radius - 0.02), steps=6):
            parts.rod("frame", (0, 0, 0.02), (x, y, 0.02), (0.008, 0.008))
            parts.rod("metal", (x, y, 0.04), (x, y, 0.052), (0.012, 0.024))
            parts.rod("shade", (x, y, 0.05), (x, y, 0.16), (0.016, 0.016, 0.016, 0.016, 0.005, 0.011, 0.002))
        for x, y in arc((0, 0), (radius - 0.02, radius - 0.02), (30, 390), 3):
            parts.rod("metal", (x, y, 0.035), (0, 0, height), (0.004, 0.004))

    def vessel(self, parts: Assembly, finish: str, foot: tuple[float, ...], radius: float, height: float) -> None:
        super().vessel(parts, finish, foot, radius, height)
        if radius > 0.04:  # smaller ones hold candles
            ear = ((0.5, 0.86), (1.35, 0.9), (1.35, 0.55), (0.9, 0.38))
            path = [(foot[0] + r * radius, foot[1], foot[2] + z * height) for r, z in ear]
            parts.tube(finish, path, radius * 0.11, bend=radius * 0.5)
