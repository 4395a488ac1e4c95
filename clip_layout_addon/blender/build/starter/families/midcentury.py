from .. import cushions
from ..shapes import Assembly, Span, arc, around, divide, inset, middle, rounded
from .family import BOARD, FRONT_THICKNESS, HANDLE_DEPTH, Family


class Midcentury(Family):
    """Sharply splayed legs with metal tips, slatted fronts, open wooden arms, buttons and globes."""

    clearance, arm_width, top_thickness, plumpness = 0.22, 0.06, 0.026, 7.5
    shade = ((1, 0), (1, 0.5), (1, 1))
    vase = ((0.45, 0), (1, 0.22), (0.98, 0.27), (0.5, 0.55), (0.22, 0.8), (0.2, 0.92), (0.3, 1))
    pot = ((0.3, 0), (0.75, 0.2), (0.95, 0.55), (1, 1))
    rug, art, picture_frame = "arcs", "shapes", ("body", 0.022)

    def leg(self, parts: Assembly, x: float, y: float, height: float, outward: Span) -> None:
        dx, dy = (side * min(0.075, height * 0.3) for side in outward)
        tip = (x + dx * 0.25, y + dy * 0.25, 0)
        ankle = (x + dx * 0.1, y + dy * 0.1, height * 0.15)
        parts.rod("metal", tip, ankle, (0.008, 0.011))
        parts.rod("frame", ankle, (x - dx * 0.75, y - dy * 0.75, height), (0.011, 0.027))

    def base(self, parts: Assembly, x: Span, y: Span) -> None:
        x, y = inset(x, min(0.14, x[1] * 0.2)), inset(y, 0.03)
        self.legs(parts, x, y, self.clearance + 0.005)
        parts.box("frame", inset(x, 0.04), inset(y, 0.04), (self.clearance - 0.04, self.clearance + 0.002), 0.008)

    def carcass(self, parts: Assembly, x: Span, y: Span, z: Span, open_shelves: bool) -> None:
        super().carcass(parts, x, y, z, open_shelves)
        (left, right), (low, high), at = inset(x, BOARD / 2), inset(z, BOARD / 2), y[0] - 0.006
        rim = [(0, at, low), (right, at, low), (right, at, high), (left, at, high), (left, at, low), (0, at, low)]
        parts.tube("body", rim, BOARD / 2, bend=0.02)

    def front(self, parts: Assembly, x: Span, y: float, z: Span) -> None:
        if z[1] - z[0] < 0.3:
            super().front(parts, x, y + 0.004, z)
            return
        parts.box("front", x, (y + 0.012, y + FRONT_THICKNESS), z, radius=0)
        for slat in divide(z, round((z[1] - z[0]) / 0.055), gap=0.012):
            parts.box("front", x, (y + 0.002, y + 0.013), slat, radius=0.002)

    def handle(self, parts: Assembly, x: float, y: float, z: float, upright: bool) -> None:
        parts.rod("metal", (x, y + 0.005, z), (x, y - HANDLE_DEPTH, z), (0.006, 0.008, 0.026))

    def table_top(self, parts: Assembly, x: Span, y: Span, z: Span) -> None:
        parts.slab("top", rounded(x, y, min(0.16, y[1] * 0.45)), 2, z, radius=0.012)

    def table_frame(self, parts: Assembly, x: Span, y: Span, height: float) -> None:
        x, y = inset(x, 0.06), inset(y, 0.05)
        parts.box("frame", inset(x, 0.04), inset(y, 0.04), (height - 0.045, height), radius=0.01)
        self.legs(parts, x, y, height)

    def pedestal(self, parts: Assembly, radius: float, height: float) -> None:
        waist = 0.012 + radius * 0.05
        tulip = [(0.62, 0), (0.6, 0.015), (0.3, 0.05), (0.1, 0.14), (0.01, 0.35), (0, 0.6), (0.08, 0.87), (0.35, 1)]
        parts.lathe("frame", [(0, 0), *((waist + r * radius, z * height) for r, z in tulip)])

    def arm(self, parts: Assembly, x: Span, y: Span, outward: int) -> None:
        at = middle(x)
        parts.rod("frame", (at, y[0] + 0.03, self.clearance), (at, y[0] + 0.12, 0.57), (0.022, 0.014))
        parts.rod("frame", (at, y[1] - 0.05, self.clearance), (at, y[1] - 0.14, 0.54), (0.022, 0.014))
        parts.box("frame", inset(x, 0.008), inset(y, 0.015), around(self.clearance + 0.03, 0.06), radius=0.01)
        parts.box("frame", inset(x, -0.005), (y[0] + 0.04, y[1] - 0.06), (0.55, 0.575), radius=0.012, lean=0.05)

    def sofa_back(self, parts: Assembly, x: Span, y: float, height: float) -> None:
        for at in map(middle, divide(x, round((x[1] - x[0]) / 0.12))):
            parts.rod("frame", (at, y - 0.1, self.clearance + 0.03), (at, y - 0.02, height - 0.12), (0.011, 0.011))
        parts.box("frame", x, (y - 0.035, y), (height - 0.15, height - 0.09), radius=0.014)

    def back_cushion(self, parts: Assembly, x: Span, y: Span, z: Span) -> None:
        y = (y[0] + 0.06, y[1] + 0.04)
        cushions.back(parts, x, y, z, squareness=6, dent=0.008)
        for at in map(middle, divide(x, 3)):
            parts.ball("dark", (at, y[0] + 0.026, middle(z) + 0.08), 0.013)

    def chair(self, parts: Assembly, x: Span, y: Span, height: float) -> None:
        seat = (y[0], y[1] - 0.05)
        self.legs(parts, inset(x, 0.03), (seat[0] + 0.03, seat[1]), 0.41)
        parts.slab("frame", rounded(inset(x, 0.015), seat, 0.12), 2, (0.39, 0.415), radius=0.01)
        parts.slab("upholstery", rounded(x, seat, 0.14), 2, (0.412, 0.475), radius=0.03)
        for side in (-0.1, 0.1):
            path = [(side, y[1] - 0.2, 0.39), (side, y[1] - 0.05, 0.39), (side, y[1] - 0.014, height - 0.1)]
            parts.tube("frame", path, 0.012)
        back = (height - 0.26, height)
        parts.cushion("frame", x, around(y[1] - 0.025, 0.018), back, lean=0.12, bend=0.08)
        parts.cushion("upholstery", inset(x, 0.01), around(y[1] - 0.05, 0.05), inset(back, 0.01), lean=0.12, bend=0.075)

    def bed_frame(self, parts: Assembly, x: Span, y: Span, height: float) -> None:
        self.legs(parts, inset(x, 0.06), inset(y, 0.08), 0.24)
        parts.slab("frame", rounded(inset(x, 0.02), inset(y, 0.02), 0.08), 2, (0.23, 0.31), radius=0.015)
        parts.slab("body", rounded(x, (0.5, height), 0.12), 1, (y[1] - 0.045, y[1] - 0.015), radius=0.012)
        for post in inset(x, 0.2):
            parts.box("frame", around(post, 0.06), (y[1] - 0.025, y[1]), (0.24, 0.9))
        for pad in divide(inset(x, 0.07), round((x[1] - x[0]) / 0.8), gap=0.03):
            parts.cushion("upholstery", pad, (y[1] - 0.1, y[1] - 0.035), (0.58, height - 0.06), squareness=7)

    def lamp_stand(self, parts: Assembly, radius: float, height: float) -> None:
        if height < 0.6:
            self.vessel(parts, "glaze", (0, 0, 0), radius * 0.6, height)
            return
        self.legs(parts, around(0, 0.17), around(0, 0.17), 0.32)
        parts.rod("frame", (0, 0, 0.28), (0, 0, height - 0.25), (0.05, 0.02, 0.03, 0.02, 0.012))
        parts.rod("metal", (0, 0, height - 0.25), (0, 0, height + 0.04), (0.008, 0.008))

    def pendant(self, parts: Assembly, radius: float, height: float) -> None:
        parts.ball("glaze", (0, 0, height / 2), 0.045)
        parts.rod("metal", (0, 0, height / 2), (0, 0, height), (0.006, 0.006))
        for n, (x, y) in enumerate(arc((0, 0), (radius - 0.05, radius - 0.05), steps=8)):
            globe = (x, y, 0.05 if n % 2 else height - 0.07)
            parts.rod("metal", (0, 0, height / 2), globe, (0.005, 0.005))
            parts.ball("shade", globe, 0.05)
