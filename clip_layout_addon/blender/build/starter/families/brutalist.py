import math
from collections.abc import Sequence
from itertools import pairwise, product
from random import Random

import numpy as np

from ..shapes import Assembly, Span, around, divide, inset, pose
from .family import BOARD, FRONT_THICKNESS, HANDLE_DEPTH, SEAT_FRAME, Family

SLAB = 0.09


def _prism(parts: Assembly, outline: Sequence[Span], axis: int, span: Span) -> None:
    """As `Assembly.slab`, but every edge stays sharp, however blunt its angle."""
    vertices = np.concatenate([np.insert(np.array(outline, dtype=float), axis, at, axis=1) for at in span])
    count, here = len(outline), np.arange(len(outline))
    beside = np.roll(here, -1)
    sides = np.stack([here, beside, beside + count, here + count], axis=-1).ravel()
    corners, counts = np.concatenate([sides, here[::-1], here + count]), np.array([4] * count + [count] * 2)
    order = -1 if axis == 1 else 1  # X, Z and Y are left-handed
    parts.add("frame", vertices, (corners[::order], counts[::order]), False)


def _pier(parts: Assembly, reach: float, height: float, axis: int, span: Span) -> None:
    """A slab that is pinched at the knee and flares to carry a top."""
    side = [(reach * 0.7, 0), (reach * 0.5, height * 0.55), (reach, height * 0.88), (reach, height)]
    _prism(parts, [*side, *((-u, z) for u, z in side[::-1])], axis, span)


def _split(span: Span, pitch: float, rng: Random) -> list[Span]:
    """Into uneven stretches of about `pitch`."""
    shares = np.cumsum([0, *(rng.choice((1, 1.5, 2.5)) for _ in range(max(1, round((span[1] - span[0]) / pitch))))])
    cuts = (span[0] + shares / shares[-1] * (span[1] - span[0])).tolist()
    return list(pairwise(cuts))


def _relief(parts: Assembly, finish: str, x: Span, y: Span, z: Span, pitch: float) -> None:
    """Courses of blocks that stand out from `y[1]`, the proudest as far as `y[0]`. Neighbours in a course differ."""
    rng, level = Random(f"{x[0]:.2f} {z[0]:.2f}"), 0
    for course in _split(z, pitch * 1.25, rng):
        for block in _split(x, pitch, rng):
            level = (level + rng.choice((1, 2))) % 3
            face = y[0] + (y[1] - y[0]) * 0.44 * level
            parts.box(finish, inset(block, 0.003), (face, y[1]), inset(course, 0.003), radius=0)


class Brutalist(Family):
    """Monolithic slabs, thick tops on flaring piers, reliefs of blocks, and slits of light."""

    clearance, arm_width, top_thickness, top_corner, overhang, plumpness = 0.08, 0.17, 0.07, 0.004, 0.03, 14.0
    seat_drop, mattress_drop, bed_ledge = 0.04, 0.1, 0.05
    shade = ((1, 0), (1, 0.45), (0.7, 0.451), (0.7, 1))
    vase = ((0.6, 0), (0.6, 0.2), (1, 0.201), (1, 0.68), (0.5, 0.681), (0.5, 1))
    pot = ((0.66, 0), (0.66, 0.16), (0.86, 0.161), (0.86, 0.62), (1, 0.621), (1, 1))
    rug, art, picture_frame = "worn", "monochrome", ("frame", 0.05)

    def leg(self, parts: Assembly, x: float, y: float, height: float, outward: Span) -> None:
        parts.box("frame", around(x, SLAB), around(y, SLAB), (0, height))

    def base(self, parts: Assembly, x: Span, y: Span) -> None:
        parts.box("frame", inset(x, x[1] * 0.2), inset(y, 0.05), (0, self.clearance + 0.005))

    def carcass(self, parts: Assembly, x: Span, y: Span, z: Span, open_shelves: bool) -> None:
        """Thick walls that stand as proud as the relief, with a lintel and a sill."""
        outer, inner, deep = inset(x, -self.overhang), inset(x, BOARD), (y[0] - HANDLE_DEPTH, y[1])
        under = z[1] - (0.06 if open_shelves else 0.045)
        parts.box("top", outer, deep, (under, z[1]))
        for wall in ((outer[0], inner[0]), (inner[1], outer[1])):
            parts.box("body", wall, deep, (z[0] - 0.025, under))
        parts.box("body", inner, deep, (z[0] - 0.025, z[0] + BOARD))
        parts.box("front" if open_shelves else "body", inner, (y[1] - 0.01, y[1]), (z[0] + BOARD, under), radius=0)

    def front(self, parts: Assembly, x: Span, y: float, z: Span) -> None:
        back, pitch = y + FRONT_THICKNESS - 0.003, min(0.1, (x[1] - x[0]) / 2)
        parts.box("front", x, (back, y + FRONT_THICKNESS), z, radius=0)
        _relief(parts, "front", x, (y - HANDLE_DEPTH + 0.002, back), z, 0.14 if z[1] - z[0] > 1 else pitch)

    def handle(self, parts: Assembly, x: float, y: float, z: float, upright: bool) -> None:
        """The proudest blocks of each front are its grips."""

    def table_top(self, parts: Assembly, x: Span, y: Span, z: Span) -> None:
        parts.box("top", x, y, z, radius=0.005)

    def table_frame(self, parts: Assembly, x: Span, y: Span, height: float) -> None:
        if y[1] > 0.39:  # only a dining table is deep enough for knees beside a pier
            piers = inset(x, 0.4) if x[1] > 0.6 else (0,)
            for at in piers:
                _pier(parts, y[1] - 0.17, height, 0, around(at, 0.22))
            parts.box("frame", inset((piers[0], piers[-1]), -0.18), around(0, 0.16), (height - 0.16, height - 0.001))
        elif height > 0.5:
            for wall in ((x[0], x[0] + SLAB), (x[1] - SLAB, x[1])):
                parts.box("frame", wall, y, (0, height))
        else:
            parts.box("frame", (x[0] + 0.03, x[0] * 0.68), inset(y, 0.03), (0, height))
            parts.box("frame", (x[1] * 0.2, x[1] * 0.7), inset(y, 0.015), (0, height))
            parts.box("frame", inset(x, 0.045), inset(y, 0.05), (0.001, 0.135))

    def pedestal(self, parts: Assembly, radius: float, height: float) -> None:
        reach = min(0.34, radius * 0.8)
        for axis in (0, 1):
            _pier(parts, reach, height, axis, around(0, min(0.16, reach * 0.55)))

    def arm(self, parts: Assembly, x: Span, y: Span, outward: int) -> None:
        """A slab whose front is undercut."""
        _prism(parts, [(y[0] + 0.18, 0), (y[1], 0), (y[1], 0.58), (y[0], 0.58), (y[0], 0.14)], 0, x)

    def sofa_frame(self, parts: Assembly, x: Span, y: Span, arm: float) -> None:
        self.arm(parts, (x[0], x[0] + arm), y, -1)
        self.arm(parts, (x[1] - arm, x[1]), y, 1)
        parts.box("frame", inset(x, arm - 0.01), inset(y, 0.012), (0.14, SEAT_FRAME - self.seat_drop))

    def ottoman(self, parts: Assembly, x: Span, y: Span) -> None:
        parts.box("frame", inset(x, 0.12), inset(y, 0.16), (0, 0.145))
        parts.box("frame", x, inset(y, 0.012), (0.14, SEAT_FRAME - self.seat_drop))

    def sofa_back(self, parts: Assembly, x: Span, y: float, height: float) -> None:
        parts.box("frame", x, (y - 0.12, y - 0.003), (0.002, height - 0.06))

    def back_cushion(self, parts: Assembly, x: Span, y: Span, z: Span) -> None:
        parts.box("upholstery", inset(x, 0.004), (y[0] + 0.035, y[1] - 0.005), z, radius=0.022)

    def chair(self, parts: Assembly, x: Span, y: Span, height: float) -> None:
        """Two raking cheeks, a seat, and a back of two planks with a slit between."""
        near, far = y
        cheek = [(near, 0), (near + 0.1, 0), (near + 0.19, 0.26), (far - 0.19, 0.26), (far - 0.1, 0), (far, 0)]
        cheek += [(far - 0.06, 0.39), (near + 0.03, 0.39)]
        for side in inset(x, 0.03):
            _prism(parts, cheek, 0, around(side, 0.055))
        parts.box("frame", x, (near, far - 0.05), (0.39, 0.45))
        parts.box("upholstery", inset(x, 0.025), (near + 0.02, far - 0.12), (0.44, 0.48), radius=0.01)
        back = [(far - 0.13, 0.3), (far - 0.065, 0.3), (far, height), (far - 0.05, height)]
        for plank in divide(inset(x, 0.008), 2, gap=0.035):
            _prism(parts, back, 0, plank)

    def bed_frame(self, parts: Assembly, x: Span, y: Span, height: float) -> None:
        parts.box("frame", inset(x, 0.16), (y[0] + 0.2, y[1] - 0.05), (0, 0.08))
        parts.box("frame", inset(x, 0.002), (y[0] + 0.01, y[1] - 0.05), (0.07, 0.22))
        _relief(parts, "frame", x, (y[0], y[0] + 0.07), (0.217, 0.4), 0.22)
        steps = ((0.1, 0.12), (0.0, 0.08), (0.04, 0.125), (0.16, 0.08), (0.05, 0.12), (0.2, 0.07), (0.12, 0.13))
        for slab, (drop, depth) in zip(_split(x, max(0.24, x[1] / 3.5), Random(3)), steps, strict=False):
            parts.box("frame", slab, (y[1] - depth, y[1]), (0, height - drop))

    def lamp_stand(self, parts: Assembly, radius: float, height: float) -> None:
        for n, block in enumerate(divide((0, height), 2 if height < 0.6 else 7)):
            width, shift = radius * (1.15, 0.7)[n % 2], radius * (0, 0.12, 0, -0.12)[n % 4]
            parts.box("frame", around(shift, width), around(0, width), block)
        parts.box("metal", around(0, 1.9 * radius), around(0, 0.02), (height, height + 0.01))

    def lampshade(self, parts: Assembly, radius: float, z: Span) -> None:
        """A glowing box, open above and below, that shows in the slits between four corner blocks."""
        z, lining = (z[0], z[1] + radius * 0.1), radius * 0.86
        corner = lining * math.sqrt(2)
        low, high = inset(z, 0.004)
        sheet = [(corner, low), (corner, high), (corner - 0.004, high), (corner - 0.004, low), (corner, low)]
        parts.lathe("shade", sheet, pose((0, 0, 0), turn=math.pi / 4), sides=4)
        slit, wall = radius * 0.3, lining + 0.002
        angle = [(radius, slit), (radius, radius), (slit, radius), (slit, wall), (wall, wall), (wall, slit)]
        for across, deep in product((-1, 1), repeat=2):
            _prism(parts, [(u * across, v * deep) for u, v in angle[:: across * deep]], 2, z)

    def pendant(self, parts: Assembly, radius: float, height: float) -> None:
        self.lampshade(parts, radius, (0, height - radius * 0.1))
        parts.box("metal", around(0, 1.74 * radius), around(0, 0.02), (height - 0.02, height - 0.008))
