from itertools import product

from ..shapes import Assembly, Span, arc, around, divide, inset, middle
from .family import BOARD, DESK_HALF_DEPTH, FRONT_THICKNESS, HANDLE_DEPTH, LOW_TABLE, Family

BAR = 0.03


class Industrial(Family):
    """Black steel frames and braces, planks, rivets, pipes and enamel shades."""

    clearance, arm_width, top_thickness, plumpness = 0.13, 0.12, 0.045, 7.0
    shade = ((1, 0), (0.97, 0.06), (0.8, 0.3), (0.45, 0.5), (0.24, 0.58), (0.22, 0.92), (0.08, 1))
    shade_finish = "glaze"
    vase = ((0.85, 0), (0.9, 0.03), (0.9, 0.6), (0.8, 0.68), (0.35, 0.78), (0.35, 0.94), (0.45, 1))
    pot = ((0.8, 0), (0.86, 0.3), (0.9, 0.32), (0.87, 0.35), (0.93, 0.7), (0.97, 0.72), (0.94, 0.75), (1, 1))
    rug, art, picture_frame = "worn", "skyline", ("steel", 0.014)
    fringed = True

    def leg(self, parts: Assembly, x: float, y: float, height: float, outward: Span) -> None:
        parts.box("steel", around(x, BAR), around(y, BAR), (0, height))

    def base(self, parts: Assembly, x: Span, y: Span) -> None:
        self.legs(parts, inset(x, BAR / 2), inset(y, BAR / 2), self.clearance)
        for side in inset(x, BAR / 2):
            parts.box("steel", around(side, BAR - 0.002), inset(y, BAR), (0, BAR))

    def carcass(self, parts: Assembly, x: Span, y: Span, z: Span, open_shelves: bool) -> None:
        under = z[1] - BOARD
        parts.box("top", x, y, (under, z[1]))
        parts.box("steel", inset(x, 0.001), inset(y, 0.001), (z[0], z[0] + BOARD))
        for post_x, post_y in product(inset(x, BOARD / 2), inset(y, BOARD / 2)):
            parts.box("steel", around(post_x, BOARD + 0.004), around(post_y, BOARD + 0.004), (z[0], under))
        if open_shelves:
            for n, (left, right) in enumerate((inset(x, 0.01), inset(x, 0.01)[::-1])):
                at = y[1] - 0.006 - 0.006 * n
                parts.rod("steel", (left, at, z[0]), (right, at, under), (0.006, 0.006))
            return
        for side in inset(x, BOARD / 2):
            parts.box("body", around(side, 0.01), inset(y, BOARD), (z[0] + BOARD, under), radius=0)
        parts.box("body", inset(x, BOARD), (y[1] - 0.012, y[1] - 0.004), (z[0] + BOARD, under), radius=0)

    def front(self, parts: Assembly, x: Span, y: float, z: Span) -> None:
        parts.box("steel", x, (y + 0.006, y + FRONT_THICKNESS), z, radius=0)
        x, z, door = inset(x, 0.012), inset(z, 0.012), z[1] - z[0] > 0.35
        for plank in divide(x, round((x[1] - x[0]) / 0.11) if door else 1, gap=0.005):
            parts.box("front", plank, (y + 0.002, y + 0.012), z, radius=0.002)
        for at in inset(z, 0.08) if door else ():
            parts.box("steel", x, (y - 0.002, y + 0.004), around(at, 0.028), radius=0)
            for rivet in inset(x, 0.025):
                parts.ball("metal", (rivet, y - 0.001, at), 0.007)

    def handle(self, parts: Assembly, x: float, y: float, z: float, upright: bool) -> None:
        dx, dz, out = (0, 0.1, y - HANDLE_DEPTH + 0.006) if upright else (0.06, 0, y - HANDLE_DEPTH + 0.006)
        ends = [(x - dx, z - dz), (x + dx, z + dz)]
        path = [(ends[n][0], depth, ends[n][1]) for n, depth in ((0, y + 0.005), (0, out), (1, out), (1, y + 0.005))]
        parts.tube("steel", path, 0.006, bend=0.012)

    def table_top(self, parts: Assembly, x: Span, y: Span, z: Span) -> None:
        for plank in divide(y, round((y[1] - y[0]) / 0.19), gap=0.002):
            parts.box("top", x, plank, z, radius=0.004)

    def table_frame(self, parts: Assembly, x: Span, y: Span, height: float) -> None:
        is_for_dining = height > LOW_TABLE and y[1] > DESK_HALF_DEPTH  # then chairs stand where the braces would
        x, y = inset(x, 0.05), inset(y, 0.05)
        self.legs(parts, x, y, height)
        for side in () if is_for_dining else x:
            parts.box("steel", around(side, BAR - 0.002), y, (0, BAR))
            for n, (near, far) in enumerate((y, y[::-1])):
                parts.rod("steel", (side + 0.004 * n, near, BAR), (side + 0.004 * n, far, height - BAR), (0.007, 0.007))
        parts.box("frame", inset(x, -0.012), inset(y, -0.012), (height - 0.04, height))

    def pedestal(self, parts: Assembly, radius: float, height: float) -> None:
        for x, y in arc((0, 0), (radius * 0.72, radius * 0.72), (45, 405), 4):
            path = [(x * 1.1, y * 1.1, 0), (x * 0.15, y * 0.15, height * 0.5), (x, y, height)]
            parts.tube("steel", path, 0.007 + radius * 0.02, bend=0.12)
        parts.rod("frame", (0, 0, height * 0.46), (0, 0, height * 0.54), (radius * 0.24, radius * 0.24))

    def arm(self, parts: Assembly, x: Span, y: Span, outward: int) -> None:
        outer, (near, far) = x[outward > 0] - 0.013 * outward, inset(y, 0.013)
        loop = [(0, 0.16), (near, 0.16), (near, 0.55), (far, 0.55), (far, 0.16), (0, 0.16)]
        parts.tube("steel", [(outer, *point) for point in loop], 0.013)
        pad = around(middle(x) - 0.014 * outward, 0.1)
        parts.cushion("upholstery", pad, inset(y, 0.02), (self.clearance + 0.02, 0.63), squareness=7)

    def sofa_back(self, parts: Assembly, x: Span, y: float, height: float) -> None:
        super().sofa_back(parts, x, y - 0.026, height)
        for z in (0.22, 0.5):
            parts.rod("steel", (x[0] - 0.03, y - 0.013, z), (x[1] + 0.03, y - 0.013, z), (0.012, 0.012))

    def back_cushion(self, parts: Assembly, x: Span, y: Span, z: Span) -> None:
        for n, roll in enumerate(divide(z, 3, gap=-0.015)):
            parts.box("upholstery", x, around(middle(y) + 0.028 * (n - 1), 0.15), roll, radius=0.06, lean=0.2)

    def chair(self, parts: Assembly, x: Span, y: Span, height: float) -> None:
        near, far = inset(y, 0.012)
        for side in inset(x, 0.012):
            parts.tube("steel", [(side, near, 0), (side, near + 0.02, 0.42), (side, far - 0.06, 0.42)], 0.012)
            parts.tube("steel", [(side, far, 0), (side, far - 0.06, 0.43), (side, far, height - 0.01)], 0.012, 0.15)
            parts.rod("steel", (side, near + 0.01, 0.16), (side, far - 0.022, 0.16), (0.008, 0.008))
        parts.rod("steel", (x[0] + 0.012, 0, 0.16), (x[1] - 0.012, 0, 0.16), (0.008, 0.008))
        parts.box("frame", inset(x, 0.004), (y[0] + 0.01, y[1] - 0.07), (0.425, 0.445), radius=0.006)
        parts.cushion("upholstery", inset(x, 0.012), (y[0] + 0.012, y[1] - 0.075), (0.44, 0.485), squareness=7)
        for top, at in ((height, far - 0.02), (height - 0.14, far - 0.04)):
            parts.box("frame", x, around(at, 0.016), (top - 0.1, top), radius=0.005, lean=0.14)

    def bed_frame(self, parts: Assembly, x: Span, y: Span, height: float) -> None:
        parts.box("steel", inset(x, 0.025), inset(y, 0.02), (0.25, 0.3))
        left, right = inset(x, 0.018)
        for at, top in ((y[1] - 0.02, height - 0.018), (y[0] + 0.018, 0.66)):
            parts.tube("steel", [(left, at, 0), (left, at, top), (right, at, top), (right, at, 0)], 0.018, bend=0.07)
            for side, z in product((left, right), (0.015, 0.275, top - 0.1)):
                parts.rod("metal", (side, at, z - 0.015), (side, at, z + 0.015), (0.022, 0.022))
        for plank in divide((0.5, height - 0.08), 3, gap=0.025):
            parts.box("frame", (left, right), (y[1] - 0.035, y[1] - 0.01), plank)
        for bar in map(middle, divide(x, round((x[1] - x[0]) / 0.2))):
            parts.rod("steel", (bar, y[0] + 0.018, 0.28), (bar, y[0] + 0.018, 0.66), (0.007, 0.007))

    def lamp_stand(self, parts: Assembly, radius: float, height: float) -> None:
        parts.rod("steel", (0, 0, 0), (0, 0, 0.025), (radius * 0.7, radius * 0.66))
        top, back = height + radius * 1.2, radius * 1.03
        path = [(0, radius * 0.4, 0.02), (0, back, height * 0.6), (0, back, top), (0, 0, top), (0, 0, top - 0.04)]
        parts.tube("steel", path, 0.005 + height / 250, bend=0.07)
