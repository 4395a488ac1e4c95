from ..shapes import Assembly, Span, arc, around, divide, inset, pose, rounded
from .family import DESK_HALF_DEPTH, FRONT_THICKNESS, LOW_TABLE, Family, trestles


class Minimal(Family):
    """Recessed plinths, fluted fronts without handles, slab legs, deep cushions and paper lanterns."""

    clearance, arm_width, top_thickness, plumpness = 0.05, 0.21, 0.04, 4.5
    shade = ((0.4, 0), (0.75, 0.14), (0.95, 0.33), (1, 0.5), (0.95, 0.67), (0.75, 0.86), (0.4, 1))
    vase = ((0.66, 0), (0.7, 0.03), (0.7, 0.5), (0.7, 0.97), (0.68, 1))
    pot = ((0.9, 0), (0.94, 0.04), (0.94, 1))
    rug, art, picture_frame = "lines", "fields", ("frame", 0.01)

    def leg(self, parts: Assembly, x: float, y: float, height: float, outward: Span) -> None:
        parts.box("frame", around(x, 0.05), around(y, 0.05), (0, height))

    def base(self, parts: Assembly, x: Span, y: Span) -> None:
        parts.box("ink", inset(x, 0.05), inset(y, 0.04), (0, self.clearance + 0.005))

    def front(self, parts: Assembly, x: Span, y: float, z: Span) -> None:
        flutes = divide(x, max(3, round((x[1] - x[0]) / 0.04)))
        face = [p for a, b in flutes for p in arc(((a + b) / 2, y), ((b - a) / 2, 0.014), (180, 360), 5)[:-1]]
        outline = [*face, (x[1], y), (x[1], y + FRONT_THICKNESS), (x[0], y + FRONT_THICKNESS)]
        parts.slab("front", outline, 2, (z[0], z[1] - 0.012), radius=0.0005)

    def handle(self, parts: Assembly, x: float, y: float, z: float, upright: bool) -> None:
        """The gap above each front is its grip."""

    def table_frame(self, parts: Assembly, x: Span, y: Span, height: float) -> None:
        is_for_dining = height > LOW_TABLE and y[1] > DESK_HALF_DEPTH
        ends, wide = trestles(x, y) if is_for_dining else (inset(x, 0.03), inset(y, 0.01))
        for side in ends:
            parts.slab("frame", rounded(around(side, 0.05), wide, 0.02), 2, (0, height))

    def pedestal(self, parts: Assembly, radius: float, height: float) -> None:
        drum = min(0.21, radius * 0.62)
        parts.lathe("frame", [(0, 0), (drum, 0), (drum, height)], sides=64, pleat=0.07)

    def arm(self, parts: Assembly, x: Span, y: Span, outward: int) -> None:
        parts.box("upholstery", x, inset(y, 0.005), (self.clearance - 0.01, 0.54), radius=0.09)

    def sofa_back(self, parts: Assembly, x: Span, y: float, height: float) -> None:
        parts.box("upholstery", x, (y - 0.2, y), (self.clearance - 0.01, height - 0.16), radius=0.09)

    def chair(self, parts: Assembly, x: Span, y: Span, height: float) -> None:
        (left, right), (near, far) = inset(x, 0.012), inset(y, 0.012)
        side = [(far, height - 0.05), (far - 0.05, 0.42), (near, 0.42), (near, 0.012), (far, 0.012)]
        parts.tube("metal", [*((left, *p) for p in side), *((right, *p) for p in side[::-1])], 0.012, bend=0.06)
        parts.cushion("upholstery", inset(x, 0.005), (y[0] + 0.02, y[1] - 0.06), (0.405, 0.49), squareness=5)
        parts.cushion("upholstery", x, (y[1] - 0.07, y[1] - 0.005), (height - 0.26, height), 0.12, 5, bend=0.015)

    def bed_frame(self, parts: Assembly, x: Span, y: Span, height: float) -> None:
        self.base(parts, inset(x, 0.05), inset(y, 0.05))
        parts.box("upholstery", inset(x, 0.02), inset(y, 0.01), (self.clearance, 0.31), radius=0.05)
        for channel in divide(x, round((x[1] - x[0]) / 0.2), gap=-0.01):
            parts.box("upholstery", channel, (y[1] - 0.1, y[1]), (self.clearance, height), radius=0.045)

    def lamp_stand(self, parts: Assembly, radius: float, height: float) -> None:
        foot = min(0.3, height)
        parts.lathe("frame", [(0, 0), (radius * 0.45, 0), (radius * 0.45, foot), (0, foot)], pose((0, 0, 0)), 48, 0.07)
        parts.rod("metal", (0, 0, foot), (0, 0, height + 0.03), (0.009, 0.009))
