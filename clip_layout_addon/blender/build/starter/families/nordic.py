from ..shapes import Assembly, Span, arc, around, divide, inset, middle, rounded
from .family import HANDLE_DEPTH, Family


class Nordic(Family):
    """Tapering legs, flat fronts, wooden knobs and spindles."""

    clearance, arm_width, top_corner = 0.16, 0.11, 0.05
    shade = ((1, 0), (0.98, 0.2), (0.9, 0.45), (0.74, 0.7), (0.5, 0.89), (0.25, 0.98), (0.1, 1))
    vase = ((0.6, 0), (0.9, 0.15), (1, 0.35), (0.85, 0.58), (0.4, 0.76), (0.32, 0.9), (0.36, 1))
    pot = ((0.7, 0), (0.92, 0.3), (1, 0.7), (0.96, 1))
    rug, art, picture_frame = "diamonds", "hills", ("top", 0.018)
    fringed = True

    def leg(self, parts: Assembly, x: float, y: float, height: float, outward: Span) -> None:
        splay = min(0.035, height * 0.12)
        parts.rod("frame", (x + outward[0] * splay, y + outward[1] * splay, 0), (x, y, height), (0.013, 0.023))

    def handle(self, parts: Assembly, x: float, y: float, z: float, upright: bool) -> None:
        width, height = (0.012, 0.2) if upright else (0.11, 0.012)
        parts.box("metal", around(x, width), (y - HANDLE_DEPTH, y), around(z, height))

    def arm(self, parts: Assembly, x: Span, y: Span, outward: int) -> None:
        parts.box("upholstery", x, (y[0] + 0.015, y[1] - 0.01), (self.clearance + 0.01, 0.59), radius=0.045)

    def chair(self, parts: Assembly, x: Span, y: Span, height: float) -> None:
        seat = (y[0], y[1] - 0.05)
        self.legs(parts, inset(x, 0.06), inset(seat, 0.06), 0.42)
        for side in inset(x, 0.043):
            parts.rod("frame", (side, seat[0] + 0.045, 0.2), (side, seat[1] - 0.045, 0.2), (0.008, 0.011, 0.008))
        parts.slab("frame", rounded(x, seat, 0.09), 2, (0.41, 0.44), radius=0.012)
        parts.cushion("upholstery", inset(x, 0.025), (seat[0] + 0.015, seat[1] - 0.06), (0.43, 0.48))
        for at in map(middle, divide(inset(x, 0.01), 6)):
            forward = 0.04 * (at / x[1]) ** 2
            foot, head = (at * 0.85, y[1] - 0.075 - forward, 0.43), (at, y[1] - 0.012 - forward, height - 0.04)
            parts.rod("frame", foot, head, (0.008, 0.011, 0.007))
        parts.cushion("frame", x, (y[1] - 0.026, y[1]), (height - 0.08, height), squareness=6, bend=0.04)

    def bed_frame(self, parts: Assembly, x: Span, y: Span, height: float) -> None:
        self.legs(parts, inset(x, 0.1), inset(y, 0.12), 0.22)
        parts.box("frame", inset(x, 0.03), inset(y, 0.03), (0.2, 0.31), radius=0.014)
        at, (left, right), rail = y[1] - 0.022, inset(x, 0.022), height - 0.022
        parts.tube("frame", [(left, at, 0), (left, at, rail), (right, at, rail), (right, at, 0)], 0.022, bend=0.16)
        for spindle in map(middle, divide(inset(x, 0.08), round((x[1] - x[0]) / 0.1))):
            parts.rod("frame", (spindle, at, 0.3), (spindle, at, rail - 0.005), (0.008, 0.012, 0.008))

    def lamp_stand(self, parts: Assembly, radius: float, height: float) -> None:
        for x, y in arc((0, 0), (radius * 0.85, radius * 0.85), (90, 450), 3):
            parts.rod("frame", (x, y, 0), (x * 0.1, y * 0.1, height), (0.007 + height / 400, 0.008 + height / 200))
        parts.rod("metal", (0, 0, height - 0.03), (0, 0, height + 0.02), (0.025, 0.025))
