from itertools import pairwise

from .. import cushions
from ..shapes import Assembly, Span, arc, around, divide, inset, middle, pose
from .family import BOARD, FRONT_THICKNESS, HANDLE_DEPTH, Family

TURNING = (0.013, 0.02, 0.014, 0.017, 0.019, 0.021, 0.024, 0.027, 0.028, 0.025, 0.015, 0.028, 0.017)


class Classic(Family):
    """Turned legs, plinths, cornices, framed panels, rolled arms and pleats."""

    clearance, arm_width, overhang, pleat = 0.08, 0.15, 0.022, 0.04
    shade = ((1, 0), (0.99, 0.03), (0.82, 0.35), (0.68, 0.7), (0.58, 1))
    vase = ((0.6, 0), (0.55, 0.06), (0.35, 0.1), (0.75, 0.35), (1, 0.62), (0.8, 0.78), (0.42, 0.86), (0.6, 1))
    pot = ((0.72, 0), (0.7, 0.08), (0.5, 0.14), (0.85, 0.45), (0.88, 0.85), (1, 0.93), (1, 1))
    rug, art, picture_frame = "medallion", "landscape", ("metal", 0.045)
    quilting, fringed, tie_backs = (0.28, 0.28), True, True

    def leg(self, parts: Assembly, x: float, y: float, height: float, outward: Span) -> None:
        if height < 0.25:
            parts.rod("frame", (x, y, 0), (x, y, height), (0.016, 0.03, 0.036, 0.03, 0.02, 0.03))
            return
        parts.rod("frame", (x, y, 0), (x, y, height - 0.09), [r * (0.6 + height * 0.8) for r in TURNING])
        side = 0.03 + height * 0.045
        parts.box("frame", around(x, side), around(y, side), (height - 0.09, height))

    def base(self, parts: Assembly, x: Span, y: Span) -> None:
        self.legs(parts, inset(x, 0.035), inset(y, 0.035), self.clearance)

    def carcass(self, parts: Assembly, x: Span, y: Span, z: Span, open_shelves: bool) -> None:
        super().carcass(parts, x, y, z, open_shelves)
        for moulding, proud in (((z[0] - 0.012, z[0] + 0.018), 0.014), (around(z[1] - BOARD - 0.006, 0.012), 0.01)):
            parts.box("body", inset(x, -proud), (y[0] - proud, y[1] - 0.002), moulding, radius=0.005)

    def front(self, parts: Assembly, x: Span, y: float, z: Span) -> None:
        rail, thickness = min(0.055, (z[1] - z[0]) / 5), (y, y + FRONT_THICKNESS)
        parts.box("front", inset(x, rail), (y + 0.013, thickness[1]), inset(z, rail), radius=0)
        for stile in ((x[0], x[0] + rail), (x[1] - rail, x[1])):
            parts.box("front", stile, thickness, z)
        rails = [(z[0], z[0] + rail), *[around(z[0] + 0.55, rail)] * (z[1] - z[0] > 1.2), (z[1] - rail, z[1])]
        for span in rails:
            parts.box("front", inset(x, rail), thickness, span)
        for below, above in pairwise(rails):
            if above[0] - below[1] > 0.2:
                panel = inset((below[1], above[0]), 0.025)
                parts.box("front", inset(x, rail + 0.025), (y + 0.003, y + 0.017), panel, radius=0.006)

    def handle(self, parts: Assembly, x: float, y: float, z: float, upright: bool) -> None:
        parts.rod("metal", (x, y + 0.012, z), (x, y - HANDLE_DEPTH, z), (0.018, 0.006, 0.006, 0.014, 0.017, 0.009))

    def pedestal(self, parts: Assembly, radius: float, height: float) -> None:
        stout = 0.7 + 3.6 * radius
        parts.rod("frame", (0, 0, height * 0.2), (0, 0, height), [r * stout for r in (*TURNING[6:], *TURNING[::-3])])
        for x, y in arc((0, 0), (radius * 0.7, radius * 0.7), (45, 405), 4):
            path = [(0, 0, height * 0.26), (x * 0.5, y * 0.5, height * 0.26), (x * 0.75, y * 0.75, 0.02), (x, y, 0.01)]
            parts.tube("frame", path, 0.009 * stout, bend=0.1)

    def arm(self, parts: Assembly, x: Span, y: Span, outward: int) -> None:
        centre = middle(x) + 0.012 * outward
        parts.box("upholstery", inset(x, 0.018), inset(y, 0.03), (self.clearance, 0.58), radius=0.02)
        parts.slab("upholstery", arc((centre, 0.57), (0.085, 0.08)), 1, (y[0] + 0.015, y[1] - 0.01), radius=0.02)
        for stud_x, z in arc((centre, 0.57), (0.058, 0.055), steps=10):
            parts.ball("metal", (stud_x, y[0] + 0.015, z), 0.007)

    def sofa_back(self, parts: Assembly, x: Span, y: float, height: float) -> None:
        hump = arc((0, height - 0.14), (x[1], 0.14), (0, 180))
        parts.slab("upholstery", [(x[0], self.clearance), (x[1], self.clearance), *hump], 1, (y - 0.14, y), radius=0.04)

    def back_cushion(self, parts: Assembly, x: Span, y: Span, z: Span) -> None:
        cushions.back(parts, x, y, (z[0], z[1] - 0.06), squareness=3)

    def chair(self, parts: Assembly, x: Span, y: Span, height: float) -> None:
        seat, at = (y[0], y[1] - 0.02), y[1] - 0.025
        self.legs(parts, inset(x, 0.035), inset(seat, 0.035), 0.42)
        parts.box("frame", inset(x, 0.015), inset(seat, 0.015), (0.36, 0.425))
        parts.cushion("upholstery", x, seat, (0.41, 0.49), squareness=3.5)
        oval = (0, height - 0.17)
        parts.slab("frame", arc(oval, (0.185, 0.17)), 1, around(at, 0.03), radius=0.01)
        parts.slab("upholstery", arc(oval, (0.158, 0.143)), 1, around(at, 0.055), radius=0.025)
        for side in (-1, 1):
            parts.rod("frame", (side * 0.16, at - 0.02, 0.42), (side * 0.11, at, height - 0.29), (0.017, 0.013))

    def bed_frame(self, parts: Assembly, x: Span, y: Span, height: float) -> None:
        parts.box("frame", inset(x, 0.03), inset(y, 0.03), (0.18, 0.31), radius=0.008)
        left, right = inset(x, 0.05)
        for at, top in ((y[1] - 0.035, height), (y[0] + 0.035, 0.66)):
            for post in inset(x, 0.035):
                parts.box("frame", around(post, 0.065), around(at, 0.065), (0, top - 0.16), radius=0.006)
                parts.rod("frame", (post, at, top - 0.16), (post, at, top - 0.06), (0.026, 0.013, 0.028, 0.03, 0.008))
            crest = arc((0, top - 0.2), (right, 0.2 if top == height else 0.08), (0, 180))
            parts.slab("frame", [(left, 0.2), (right, 0.2), *crest], 1, around(at, 0.036), radius=0.01)
        pad = [(left + 0.06, 0.45), (right - 0.06, 0.45), *arc((0, height - 0.22), (right - 0.06, 0.16), (0, 180))]
        parts.slab("upholstery", pad, 1, (y[1] - 0.085, y[1] - 0.03), radius=0.024)
        for span in divide(inset(x, 0.07), round((x[1] - x[0]) / 0.5)):
            self.front(parts, span, y[0] + 0.001, (0.2, 0.45))

    def lamp_stand(self, parts: Assembly, radius: float, height: float) -> None:
        if height < 0.6:
            self.vessel(parts, "glaze", (0, 0, 0), radius * 0.5, height * 0.88)
        else:
            parts.lathe("frame", [(0, 0), (0.15, 0), (0.15, 0.02), (0.11, 0.03), (0.04, 0.06), (0, 0.06)])
            parts.rod("frame", (0, 0, 0.05), (0, 0, height - 0.1), (*TURNING[::-1], *TURNING[2:7], 0.01))
        parts.rod("metal", (0, 0, height - 0.12), (0, 0, height + 0.04), (0.008, 0.008))

    def pendant(self, parts: Assembly, radius: float, height: float) -> None:
        parts.rod("metal", (0, 0, 0), (0, 0, height), (0.004, 0.03, 0.012, 0.022, 0.008, 0.016, 0.006))
        for x, y in arc((0, 0), (radius - 0.055, radius - 0.055), steps=6):
            parts.tube("metal", [(0, 0, 0.07), (x * 0.6, y * 0.6, 0), (x, y, 0.02), (x, y, 0.14)], 0.005, bend=0.08)
            parts.rod("glaze", (x, y, 0.08), (x, y, 0.1), (0.008, 0.026))
            parts.lathe("shade", [(0.055, 0), (0.03, 0.09)], pose((x, y, 0.13)), sides=16)
