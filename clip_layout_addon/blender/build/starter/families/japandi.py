import math

from .. import cushions
from ..shapes import Assembly, Span, arc, around, divide, inset, middle, pose, rounded
from .family import FRONT_THICKNESS, HANDLE_DEPTH, LOW_TABLE, SEAT_FRAME, Family, slats, trestles

LATH = 0.009
PLATFORM = 0.05  # the thickness of what a sofa's cushions lie on


def _spaced(span: Span, pitch: float, width: float) -> list[Span]:
    """Bars of one width, with one at each end."""
    count = max(2, round((span[1] - span[0]) / pitch) + 1)
    return divide(span, count, gap=(span[1] - span[0] - count * width) / (count - 1))


def _lantern(parts: Assembly, half: float, z: Span) -> None:
    """Paper on four sides behind a lattice, and open at both ends."""
    paper, span = half - 0.012, around(0, 2 * half - 0.012)
    parts.lathe("shade", [(paper * math.sqrt(2), at) for at in z], pose((0, 0, 0), turn=math.pi / 4), sides=4)
    faces, ribs = [around(side * (paper + 0.003), 0.007) for side in (-1, 1)], _spaced(z, 0.11, LATH)
    slats(parts, "frame", [span], faces, ribs)
    slats(parts, "frame", faces, [inset(span, 0.008)], ribs)
    thin, bars = [inset(face, 0.001) for face in faces], _spaced(span, half * 0.66, 0.006)[1:-1]
    slats(parts, "frame", bars, thin, [inset(z, 0.002)])
    slats(parts, "frame", thin, bars, [inset(z, 0.002)])


def _posts(parts: Assembly, half: float, z: Span) -> None:
    corners = [(-half, -half + 0.02), (half - 0.02, half)]
    slats(parts, "frame", corners, corners, [z])


class Japandi(Family):
    """Low platforms, round timbers, rows of slats, paper screens, woven seats and box lanterns."""

    clearance, arm_width, overhang, plumpness = 0.12, 0.075, 0.018, 7.0
    top_corner, seat_drop, mattress_drop, bed_ledge = 0.06, 0.07, 0.11, 0.07
    shade = ((1, 0), (1, 0.75), (0.92, 1))
    vase = ((0.45, 0), (0.85, 0.1), (1, 0.26), (0.85, 0.43), (0.52, 0.54), (0.62, 0.68), (0.5, 0.82), (0.22, 1))
    pot = ((0.5, 0), (0.85, 0.18), (1, 0.5), (0.96, 0.8), (0.84, 1))
    rug, art, picture_frame = "lines", "brushstroke", ("frame", 0.014)
    quilting = (0.34, 0.0)

    def leg(self, parts: Assembly, x: float, y: float, height: float, outward: Span) -> None:
        parts.rod("frame", (x, y, 0), (x, y, height), (0.026, 0.031, 0.031))

    def base(self, parts: Assembly, x: Span, y: Span) -> None:
        """Two runners, with a beam across them whose ends stand out."""
        for side in inset(x, min(0.2, x[1] * 0.3)):
            parts.box("frame", around(side, 0.05), (y[0] - 0.012, y[1] - 0.004), (0, self.clearance - 0.03), 0.02)
        for side in inset(y, 0.035):
            beam = (self.clearance - 0.05, self.clearance + 0.002)
            parts.box("frame", inset(x, -0.014), around(side, 0.04), beam, radius=0.008)

    def front(self, parts: Assembly, x: Span, y: float, z: Span) -> None:
        """A door is a paper screen, and a drawer has a row of slats."""
        door, face = z[1] - z[0] > 0.36, (y - 0.004, y + 0.012)
        stile = 0.028 if door else 0.012
        parts.box("paper" if door else "body", inset(x, 0.002), (y + 0.01, y + FRONT_THICKNESS), inset(z, 0.002), 0)
        slats(parts, "front", [x], [face], [(z[0], z[0] + stile), (z[1] - stile, z[1])])
        z = inset(z, stile)
        if not door:
            slats(parts, "front", _spaced(x, 0.034, 0.017), [face], [z])
            return
        slats(parts, "front", [(x[0], x[0] + stile), (x[1] - stile, x[1])], [face], [z])
        x = inset(x, stile)
        slats(parts, "front", _spaced(x, 0.12, LATH)[1:-1], [(y + 0.002, y + 0.012)], [z])
        slats(parts, "front", [x], [(y + 0.003, y + 0.012)], _spaced(z, 0.17, LATH)[1:-1])

    def handle(self, parts: Assembly, x: float, y: float, z: float, upright: bool) -> None:
        width, height = (0.016, 0.12) if upright else (0.085, 0.016)
        parts.box("frame", around(x, width), (y - HANDLE_DEPTH + 0.004, y + 0.011), around(z, height), radius=0.005)

    def table_frame(self, parts: Assembly, x: Span, y: Span, height: float) -> None:
        """A screen of slats under each end, set in under a high table to leave room for chairs."""
        ends, wide = (inset(x, 0.075), inset(y, 0.03)) if height < LOW_TABLE else trestles(x, y)
        self.legs(parts, ends, inset(wide, 0.031), height)
        for end in ends:
            parts.box("frame", around(end, 0.036), inset(wide, 0.03), (0.09, 0.135), radius=0.008)
        screen = _spaced(inset(wide, 0.02), 0.05, 0.022)[1:-1]
        slats(parts, "frame", [around(end, 0.022) for end in ends], screen, [(0.13, height)])
        for side in inset(wide, 0.031):
            parts.box("frame", inset(ends, -0.06), around(side, 0.026), (height - 0.055, height - 0.001), radius=0.008)

    def pedestal(self, parts: Assembly, radius: float, height: float) -> None:
        """An open drum of dowels."""
        drum = min(0.27, radius * 0.7)
        parts.slab("frame", arc((0, 0), (drum + 0.02, drum + 0.02), steps=32), 2, (0, 0.03), radius=0.01)
        for x, y in arc((0, 0), (drum, drum), steps=round(drum * 100)):
            parts.lathe("frame", [(0.013, 0.02), (0.013, height)], pose((x, y, 0)), sides=8)

    def ottoman(self, parts: Assembly, x: Span, y: Span) -> None:
        deck = SEAT_FRAME - self.seat_drop
        parts.slab("frame", rounded(x, y, 0.04), 2, (deck - PLATFORM, deck), radius=0.015)
        self.legs(parts, inset(x, 0.1), inset(y, 0.1), deck - PLATFORM + 0.005)

    def sofa_frame(self, parts: Assembly, x: Span, y: Span, arm: float) -> None:
        self.ottoman(parts, x, y)
        self.arm(parts, (x[0], x[0] + arm), y, -1)
        self.arm(parts, (x[1] - arm, x[1]), y, 1)

    def arm(self, parts: Assembly, x: Span, y: Span, outward: int) -> None:
        z = (SEAT_FRAME - self.seat_drop - 0.005, 0.52)
        slats(parts, "frame", [around(middle(x), 0.03)], _spaced(inset(y, 0.04), 0.06, 0.026), [z])
        parts.box("frame", x, inset(y, 0.005), (z[1] - 0.002, z[1] + 0.035), radius=0.016)

    def sofa_back(self, parts: Assembly, x: Span, y: float, height: float) -> None:
        z = (SEAT_FRAME - self.seat_drop - 0.005, height - 0.18)
        slats(parts, "frame", _spaced(inset(x, 0.04), 0.06, 0.026), [(y - 0.06, y - 0.03)], [z])
        parts.box("frame", inset(x, -0.02), (y - 0.075, y - 0.01), (z[1] - 0.002, z[1] + 0.035), radius=0.016)

    def back_cushion(self, parts: Assembly, x: Span, y: Span, z: Span) -> None:
        cushions.back(parts, x, (y[0] + 0.03, y[1] + 0.02), (z[0] - 0.03, z[1]), squareness=6)

    def chair(self, parts: Assembly, x: Span, y: Span, height: float) -> None:
        """A wishbone chair: one bent rail on the back legs, over a forked splat."""
        half, near, far, rail = x[1] - 0.02, y[0] + 0.02, y[1] - 0.09, height - 0.017
        centre = y[1] - 0.017 - half
        bow = [(u, v, rail - 0.05 * (1 - (v - centre) / half)) for u, v in arc((0, centre), (half, half), (0, 180), 9)]
        tips = [(side * half, centre - 0.06, rail - 0.06) for side in (1, -1)]
        parts.tube("frame", [tips[0], *bow, tips[1]], 0.017)
        for side, joint in ((1, bow[1]), (-1, bow[-2])):
            front, rear = (side * half, near), (side * (half - 0.025), far)
            parts.rod("frame", (*front, 0), (*front, 0.465), (0.014, 0.02, 0.019))
            parts.tube("frame", [(*rear, 0), (*rear, 0.56), joint], 0.017, bend=0.15)
            for z, radius in ((0.24, 0.01), (0.435, 0.015)):
                parts.rod("frame", (*front, z), (*rear, z), (radius, radius))
            fork = [(0, far, 0.44), (0, far + 0.035, 0.62), (side * 0.07, y[1] - 0.03, rail - 0.005)]
            parts.tube("frame", [(side * 0.008 + u, v, z) for u, v, z in fork], 0.011, bend=0.08)
        for at, reach in ((near, half), (far, half - 0.025)):
            parts.rod("frame", (-reach, at, 0.3), (reach, at, 0.3), (0.01, 0.01))
        parts.box("wicker", around(0, 2 * half - 0.03), (near - 0.018, far + 0.018), (0.42, 0.458), radius=0.018)

    def bed_frame(self, parts: Assembly, x: Span, y: Span, height: float) -> None:
        parts.slab("frame", rounded(x, (y[0], y[1] - 0.02), 0.05), 2, (0.105, 0.2), radius=0.016)
        for at in inset(y, 0.28):
            parts.box("frame", inset(x, 0.1), around(at, 0.09), (0, 0.11), radius=0.02)
        at = y[1] - 0.028
        for post in inset(x, 0.07):
            parts.rod("frame", (post, at, 0), (post, at, height - 0.03), (0.026, 0.026))
        slats(parts, "frame", _spaced(inset(x, 0.06), 0.06, 0.028)[1:-1], [around(at, 0.02)], [(0.19, height - 0.03)])
        parts.box("frame", x, around(at, 0.056), (height - 0.04, height), radius=0.016)
        parts.box("frame", inset(x, 0.02), around(at, 0.032), (height - 0.17, height - 0.135), radius=0.008)

    def lamp_stand(self, parts: Assembly, radius: float, height: float) -> None:
        """The lantern goes on down between its posts."""
        _posts(parts, radius, (0, height - 0.01))
        _lantern(parts, radius, (height * 0.3, height))

    def lampshade(self, parts: Assembly, radius: float, z: Span) -> None:
        _posts(parts, radius, (z[0] - 0.01, z[1] + 0.01))
        _lantern(parts, radius, z)

    def pendant(self, parts: Assembly, radius: float, height: float) -> None:
        self.lampshade(parts, radius, (0.01, height))
        parts.box("frame", around(0, 2 * radius - 0.02), around(0, 0.02), (height - 0.014, height - 0.002), radius=0)
