from ..shapes import Assembly, Span, arc, around, divide, inset, middle, rounded
from .family import FRONT_THICKNESS, HANDLE_DEPTH, Family


def _scallops(x: Span, z: float, pitch: float, rise: float) -> list[Span]:
    """From right to left along a top edge, or with a negative rise from left to right along a bottom one."""
    lobes = divide(x, max(2, round((x[1] - x[0]) / pitch)))
    degrees, order = ((8, 172), -1) if rise > 0 else ((188, 352), 1)
    return [p for a, b in lobes[::order] for p in arc(((a + b) / 2, z), ((b - a) / 2, abs(rise)), degrees, 9)]


class Children(Family):
    """Ball feet, fat legs, round corners, scallops and big knobs."""

    clearance, arm_width, top_thickness, top_corner, overhang, plumpness = 0.1, 0.17, 0.04, 0.11, 0.012, 3.5
    shade = ((0.85, 0), (1, 0.1), (0.97, 0.35), (0.8, 0.66), (0.5, 0.9), (0.1, 1))
    arm_stretch = (0.33, 0.36)
    shade_finish = "glaze"
    vase = ((0.5, 0), (0.92, 0.12), (1, 0.27), (0.85, 0.42), (0.45, 0.52), (0.68, 0.66), (0.68, 0.82), (0.35, 1))
    pot = ((0.6, 0), (0.92, 0.12), (0.95, 0.33), (0.8, 0.5), (0.98, 0.66), (1, 0.85), (0.85, 1))
    rug, art, picture_frame = "dots", "rainbow", ("front", 0.03)
    quilting, tie_backs = (0.25, 0.25), True

    def leg(self, parts: Assembly, x: float, y: float, height: float, outward: Span) -> None:
        radius = 0.05 if height < 0.15 else 0.028 + height / 45
        parts.ball("bright", (x, y, radius), radius)
        parts.rod("frame", (x, y, radius), (x, y, height), (radius * 0.75, radius * 0.75))

    def carcass(self, parts: Assembly, x: Span, y: Span, z: Span, open_shelves: bool) -> None:
        super().carcass(parts, x, y, z, open_shelves)
        self._valance(parts, x, y[0] - 0.006, z[1] - 0.02, "body")

    def _valance(self, parts: Assembly, x: Span, y: float, top: float, finish: str) -> None:
        edge = _scallops(x, top - 0.012, 0.1, -0.04)
        parts.slab(finish, [*edge, (x[1], top), (x[0], top)], 1, around(y, 0.012), radius=0.001)

    def front(self, parts: Assembly, x: Span, y: float, z: Span) -> None:
        parts.box("body", x, (y + 0.013, y + FRONT_THICKNESS), z, radius=0)
        x, z = inset(x, 0.006), inset(z, 0.004)
        half = (x[1] - x[0]) / 2
        arch = [(x[0], z[0]), (x[1], z[0]), *arc((middle(x), z[1] - half), (half, half), (0, 180))]
        parts.slab("front", arch if z[1] - z[0] > 2.1 * half else rounded(x, z, 0.045), 1, (y, y + 0.014))

    def handle(self, parts: Assembly, x: float, y: float, z: float, upright: bool) -> None:
        parts.rod("bright", (x, y + 0.002, z), (x, y - HANDLE_DEPTH, z), (0.012, 0.026, 0.03, 0.026, 0.012))

    def table_frame(self, parts: Assembly, x: Span, y: Span, height: float) -> None:
        x, y = inset(x, 0.085), inset(y, 0.085)
        self.legs(parts, x, y, height)
        for at in y:
            self._valance(parts, x, at, height, "front")

    def pedestal(self, parts: Assembly, radius: float, height: float) -> None:
        parts.rod("frame", (0, 0, 0), (0, 0, 0.03), (radius * 0.6, radius * 0.6))
        for n, bead in enumerate(divide((0.02, height + 0.01), 3, gap=-0.02)):
            girth = min(0.16, radius * 0.45)
            parts.ball(("frame", "bright")[n % 2], (0, 0, middle(bead)), girth, (bead[1] - bead[0]) / 2 / girth)

    def arm(self, parts: Assembly, x: Span, y: Span, outward: int) -> None:
        near, far = inset(y, 0.01)
        side = [(near, self.clearance), (far, self.clearance), *arc((middle(y), 0.36), (far, 0.27), (0, 180))]
        parts.slab("upholstery", side, 0, x, radius=0.07)

    def back_cushion(self, parts: Assembly, x: Span, y: Span, z: Span) -> None:
        for petal in divide(x, max(2, round((x[1] - x[0]) / 0.24)), gap=-0.01):
            parts.slab(
                "upholstery", rounded(petal, (z[0] - 0.1, z[1]), 0.12), 1, (y[0] + 0.04, y[1] + 0.02), radius=0.06
            )

    def chair(self, parts: Assembly, x: Span, y: Span, height: float) -> None:
        seat, at = (y[0], y[1] - 0.01), y[1] - 0.03
        self.legs(parts, inset(x, 0.06), inset(seat, 0.06), 0.42)
        parts.slab("frame", rounded(x, seat, 0.11), 2, (0.4, 0.44), radius=0.018)
        parts.slab("upholstery", arc((0, -0.03), (0.19, 0.19)), 2, (0.435, 0.485), radius=0.024)
        parts.slab("front", arc((0, height - 0.19), (0.18, 0.15)), 1, around(at, 0.028), radius=0.012)
        for side in (-1, 1):
            parts.rod("frame", (side * 0.1, at, 0.43), (side * 0.1, at, height - 0.28), (0.013, 0.013))
            parts.slab("frame", arc((side * 0.13, height - 0.06), (0.06, 0.06)), 1, around(at, 0.022), radius=0.01)

    def bed_frame(self, parts: Assembly, x: Span, y: Span, height: float) -> None:
        self.legs(parts, inset(x, 0.08), inset(y, 0.08), 0.14)
        parts.box("frame", inset(x, 0.03), inset(y, 0.03), (0.13, 0.31), radius=0.02)
        for span, top, rise in (((y[1] - 0.05, y[1]), height, 0.16), ((y[0], y[0] + 0.04), 0.62, 0.1)):
            outline = [(x[0], 0.12), (x[1], 0.12), *_scallops(x, top - rise, 0.34, rise)]
            parts.slab("front", outline, 1, span, radius=0.008)

    def lamp_stand(self, parts: Assembly, radius: float, height: float) -> None:
        parts.rod("frame", (0, 0, 0), (0, 0, 0.025), (radius * 0.65, radius * 0.6))
        parts.rod("frame", (0, 0, 0), (0, 0, height + 0.04), (0.012, 0.012))
        for n, bead in enumerate(divide((0.02, min(height, 0.5)), 3 if height < 0.6 else 5)):
            parts.ball(("bright", "paper")[n % 2], (0, 0, middle(bead)), (bead[1] - bead[0]) * 0.53)
