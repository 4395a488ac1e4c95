import math
from functools import lru_cache
from itertools import pairwise, product

import numpy as np
from numpy.typing import ArrayLike

from .. import cushions
from ..shapes import Assembly, Faces, Span, arc, divide, inset, middle, pose, rounded
from .family import BOARD, FRONT_THICKNESS, HANDLE_DEPTH, SEAT_FRAME, Family, Profile

POLE = 0.018
HOURGLASS = ((1, 0), (0.84, 0.14), (0.68, 0.32), (0.62, 0.5), (0.68, 0.68), (0.84, 0.86), (1, 1))
DRUM = ((0.8, 0), (0.92, 0.16), (0.98, 0.33), (1, 0.5), (0.98, 0.67), (0.92, 0.84), (0.8, 1))
_ASKEW = np.array([0.5, 0.6, 0.62])
_NEXT, _LAST = np.array([1, 2, 0]), np.array([2, 0, 1])


def _cross(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """np.cross is slow on arrays this small."""
    return a[..., _NEXT] * b[..., _LAST] - a[..., _LAST] * b[..., _NEXT]


def _canes(parts: Assembly, finish: str, paths: np.ndarray, radius: float) -> None:
    """Open-ended bars along a canes × points × 3 array, as one part: a weave has too many to add one by one."""
    padded = np.concatenate([paths[:, :1], paths, paths[:, -1:]], axis=1)
    heading = padded[:, 2:] - padded[:, :-2]
    heading /= np.linalg.norm(heading, axis=-1, keepdims=True)
    across = _ASKEW  # any direction will do in which a cane never heads
    if paths.shape[1] > 2:
        across = np.linalg.eigh(heading.swapaxes(1, 2) @ heading)[1][:, None, :, 0]
    side = _cross(heading, across)
    side /= np.linalg.norm(side, axis=-1, keepdims=True)
    section = np.array(arc((0, 0), (radius, radius), steps=8 if radius > 0.0075 else 4))
    rings = paths[:, :, None] + section @ np.stack([side, _cross(heading, side)], axis=2)
    parts.add(finish, rings.reshape(-1, 3), _sleeves(*rings.shape[:3]), True)


@lru_cache(maxsize=256)
def _sleeves(canes: int, points: int, sides: int) -> Faces:
    here = np.arange(canes * points * sides).reshape(canes, points, sides)
    beside = np.roll(here, -1, axis=2)
    quads = np.stack([here[:, :-1], beside[:, :-1], beside[:, 1:], here[:, 1:]], axis=-1)
    return quads.ravel(), np.full(quads.size // 4, 4)


def _flat(paths: ArrayLike, axis: int, at: float) -> np.ndarray:
    """Paths in the two other axes, set down at `at` on `axis`."""
    return np.insert(np.array(paths, dtype=float), axis, at, axis=-1)


def _arch(u: Span, z: Span, steps: int = 21) -> np.ndarray:
    """From right to left, with fuller shoulders than an ellipse."""
    circle = np.array(arc((0, 0), (1, 1), (0, 180), steps)).round(9)
    return np.sign(circle) * np.abs(circle) ** 0.8 * ((u[1] - u[0]) / 2, z[1] - z[0]) + (middle(u), z[0])


def _hoop(outline: list[Span]) -> list[Span]:
    return [*outline, *outline[:2]]


def _bays(x: Span) -> list[Span]:
    return divide(x, max(1, round((x[1] - x[0]) / 0.76)), gap=-0.01)


def _pole(parts: Assembly, x: float, y: float, z: Span, radius: float = POLE) -> None:
    """An upright, bound near both ends and at intervals between."""
    parts.rod("frame", (x, y, z[0]), (x, y, z[1]), (radius, radius))
    levels = np.linspace(*inset(z, 0.04), 1 + round((z[1] - z[0]) / 0.3))
    wraps = ((-0.004, -0.02), (0.005, -0.016), (0.005, 0.016), (-0.004, 0.02))  # in between, it is inside the pole
    parts.lathe("wicker", [(radius + by, at + dz) for at in levels for by, dz in wraps], pose((x, y, 0)), sides=8)


def _sunburst(parts: Assembly, u: Span, z: Span, axis: int, at: float) -> None:
    """An arch on two feet, filled with rays and edged with a zigzag as a peacock chair is."""
    u, z = inset(u, POLE), (z[0], z[1] - POLE)
    rays = 2 * round((u[1] - u[0] + 2 * (z[1] - z[0])) / 0.18) + 1
    hub, rim = np.array([middle(u), z[0]]), _arch(u, z, rays)
    inner, core = (hub + (rim - hub) * share for share in (0.8, 0.28))
    _canes(parts, "frame", _flat([[(u[1], 0), *rim, (u[0], 0)]], axis, at), POLE)
    _canes(parts, "frame", _flat([inner, core], axis, at), 0.01)
    _canes(parts, "frame", _flat([[(u[0], z[0]), (u[1], z[0])]], axis, at), 0.014)
    zigzag = np.where(np.arange(rays)[:, None] % 2, rim, inner)
    _canes(parts, "wicker", _flat([*zip(core, inner, strict=True), *pairwise(zigzag)], axis, at), 0.007)
    bindings = [[(end, z[0] - 0.03), (end, z[0] + 0.03)] for end in u]
    _canes(parts, "wicker", _flat(bindings, axis, at), POLE + 0.003)


def _webbing(parts: Assembly, outline: list[Span], y: float, rim: float) -> None:
    """Crossed strands in a hoop, whose outline is convex and anticlockwise."""
    corners = np.array(outline)
    inward = (np.roll(corners, -1, axis=0) - corners)[:, ::-1] * (-1, 1)
    strands = []
    for along, across in np.array([[(1, 1), (1, -1)], [(1, -1), (1, 1)]]) / math.sqrt(2):
        reach = corners @ across
        starts = np.arange(reach.min() + 0.015, reach.max() - 0.005, 0.032)[:, None] * across
        facing = inward @ along
        meets = ((corners - starts[:, None]) * inward).sum(axis=-1) / np.where(facing, facing, 1)
        ends = np.stack([meets[:, facing > 1e-9].max(axis=1), meets[:, facing < -1e-9].min(axis=1)], axis=1)
        strands.append(starts[:, None] + ends[..., None] * along)
    _canes(parts, "wicker", np.concatenate([_flat(layer, 1, y + 0.002 * n) for n, layer in enumerate(strands)]), 0.005)
    _canes(parts, "frame", _flat([_hoop(outline)], 1, y), rim)


def _basket(parts: Assembly, profile: Profile, radius: float, z: Span, x: float = 0.0) -> None:
    """Strands that wind both ways round a profile, between two hoops."""
    radii, heights = (np.array(profile) * (radius, z[1] - z[0]) + (0, z[0])).T
    starts = np.linspace(0, math.tau, 10 + round(radius * 60), endpoint=False)[:, None]
    twist = np.linspace(0, min(1.5, 0.7 * (z[1] - z[0]) / radius), len(profile))
    angles = np.concatenate([starts + twist, starts - twist])
    strands = np.stack([x + radii * np.cos(angles), radii * np.sin(angles), heights + 0 * angles], axis=-1)
    _canes(parts, "wicker", strands, min(0.0072, 0.002 + radius / 40))
    for n, rise in ((0, 0.004), (-1, -0.004)):
        hoop = _hoop(arc((x, 0), (radii[n], radii[n]), steps=20))
        _canes(parts, "frame", _flat([hoop], 2, heights[n] + rise), max(0.008, radius / 20))


class Rattan(Family):
    """Bound cane poles, hoops and sunbursts, arched webbing, woven drums and fringes."""

    clearance, arm_width, overhang, top_corner, plumpness, pleat = 0.19, 0.085, 0.016, 0.09, 3.8, 0.035
    arm_stretch = (0.33, 0.64)
    mattress_drop, bed_ledge = 0.07, 0.04
    shade = ((1, 0), (0.95, 0.2), (0.87, 0.42), (0.75, 0.62), (0.58, 0.8), (0.38, 0.93), (0.2, 1))
    vase = ((0.55, 0), (0.9, 0.14), (1, 0.32), (0.88, 0.52), (0.45, 0.68), (0.36, 0.86), (0.55, 1))
    # A belly basket, coil by coil.
    pot = tuple(
        (float(np.interp(n, (0, 7, 13, 16), (0.68, 1.02, 0.82, 0.88))) - 0.05 * (n % 2), n / 16) for n in range(17)
    )
    rug, art, picture_frame = "kilim", "arches", ("wicker", 0.034)
    fringed = True

    def leg(self, parts: Assembly, x: float, y: float, height: float, outward: Span) -> None:
        _pole(parts, x, y, (0, height), POLE + height / 200)

    def legs(self, parts: Assembly, x: Span, y: Span, height: float) -> None:
        """Each is braced by bent canes, which meet in an arch where legs are close."""
        super().legs(parts, x, y, height)
        top, drop = height - 0.014, min(0.2, height * 0.7)
        braces = []
        for axis, span, sides in ((1, x, y), (0, y, x)):
            reach = min(0.2, (span[1] - span[0]) / 2)
            for at, (end, inward) in product(sides, zip(span, (1, -1), strict=True)):
                bow = arc((end + inward * reach, top - drop), (-inward * reach, drop), (0, 90), 6)
                braces.append(_flat(bow, axis, at))
        _canes(parts, "frame", np.array(braces), 0.01)

    def base(self, parts: Assembly, x: Span, y: Span) -> None:
        self.legs(parts, inset(x, 0.025), inset(y, 0.025), self.clearance + 0.005)

    def carcass(self, parts: Assembly, x: Span, y: Span, z: Span, open_shelves: bool) -> None:
        super().carcass(parts, x, y, z, open_shelves)
        at, under = y[0] - 0.001, z[1] - BOARD
        for side in inset(x, 0.002):
            _pole(parts, side, at, (z[0], under), 0.015)
        _canes(parts, "frame", _flat([[(side, z[0] + 0.012) for side in x]], 1, at), 0.012)
        if open_shelves:
            bow = _arch(inset(x, 0.015), (under - 0.3, under - 0.008))
            _canes(parts, "frame", _flat([bow], 1, at - 0.004), 0.013)

    def front(self, parts: Assembly, x: Span, y: float, z: Span) -> None:
        parts.box("front", x, (y + 0.004, y + FRONT_THICKNESS), z)
        door = z[1] - z[0] > max(0.3, 0.8 * (x[1] - x[0]))
        x, z = inset(x, 0.055 if door else 0.025), inset(z, 0.04 if door else 0.02)
        half = (x[1] - x[0]) / 2
        rise = min(half, (z[1] - z[0]) * 0.7)
        arch = [(x[0], z[0] + 0.01), (x[0] + 0.01, z[0]), (x[1] - 0.01, z[0]), (x[1], z[0] + 0.01)]
        arch += arc((middle(x), z[1] - rise), (half, rise), (0, 180), 13)
        outline = arch if door else [p for n, p in enumerate(rounded(x, z, 0.06)) if n % 7 % 2 == 0]
        panel = _flat(outline, 1, y + 0.002)
        parts.add("wicker", panel, (np.arange(len(panel)), np.array([len(panel)])), False)
        _webbing(parts, outline, y - 0.002, 0.009 if door else 0.007)

    def handle(self, parts: Assembly, x: float, y: float, z: float, upright: bool) -> None:
        parts.rod("frame", (x, y + 0.005, z), (x, y - HANDLE_DEPTH, z), (0.007, 0.008, 0.016, 0.012))

    def table_frame(self, parts: Assembly, x: Span, y: Span, height: float) -> None:
        if y[1] > 0.39:  # only a dining table is deep enough for knees beside a drum
            for at in inset(x, 0.46) if x[1] > 0.6 else (0,):
                self._drum(parts, HOURGLASS, y[1] - 0.22, height, at)
            return
        x, y = inset(x, 0.055), inset(y, 0.06)
        self.legs(parts, x, y, height)
        for side in x:
            _sunburst(parts, inset(y, -POLE), (max(0.135, height - 0.36), height), 0, side)

    def _drum(self, parts: Assembly, profile: Profile, radius: float, height: float, x: float = 0.0) -> None:
        core = [(r * radius - 0.008, z * height) for r, z in profile]
        parts.lathe("wicker", [(0, 0), *core], pose((x, 0, 0)), sides=20)
        _basket(parts, profile, radius, (0.006, height), x)

    def pedestal(self, parts: Assembly, radius: float, height: float) -> None:
        low = height < radius
        self._drum(parts, DRUM if low else HOURGLASS, radius * 0.92 if low else min(0.3, radius * 0.85), height)

    def arm(self, parts: Assembly, x: Span, y: Span, outward: int) -> None:
        outer, top = x[outward > 0] - (POLE + 0.004) * outward, 0.66
        _sunburst(parts, y, (self.clearance + 0.02, top), 0, outer)
        near, far = inset(y, POLE)
        loop = [(far, 0), *_arch((near, far), (self.clearance + 0.02, top - POLE)), (near, 0)]
        _canes(parts, "frame", np.array([_flat(loop, 0, outer - 0.028 * n * outward) for n in (1, 2)]), 0.015)

    def sofa_frame(self, parts: Assembly, x: Span, y: Span, arm: float) -> None:
        """The arms are its legs, and stacked rails join them."""
        self.arm(parts, (x[0], x[0] + arm), y, -1)
        self.arm(parts, (x[1] - arm, x[1]), y, 1)
        x, y, levels = inset(x, 0.03), inset(y, 0.022), divide((self.clearance, SEAT_FRAME), 3)
        parts.box("wicker", inset(x, 0.012), y, (self.clearance + 0.02, SEAT_FRAME))
        rails = [[(end, at, middle(level)) for end in x] for at, level in product(y, levels)]
        _canes(parts, "frame", np.array(rails), POLE)
        bows = [arc((middle(bay), 0), ((bay[1] - bay[0]) / 2, self.clearance), (0, 180), 13) for bay in _bays(x)]
        _canes(parts, "frame", _flat(bows, 1, y[0]), 0.012)

    def ottoman(self, parts: Assembly, x: Span, y: Span) -> None:
        x, y = inset(x, 0.024), inset(y, 0.024)
        self.legs(parts, x, y, SEAT_FRAME)
        parts.box("wicker", x, y, (self.clearance + 0.02, SEAT_FRAME - 0.002))
        levels = list(map(middle, divide((self.clearance, SEAT_FRAME), 3)))
        rails = [[(end, at, z) for end in x] for at, z in product(y, levels)]
        rails += [[(at, end, z) for end in y] for at, z in product(x, levels)]
        _canes(parts, "frame", np.array(rails), POLE - 0.001)

    def sofa_back(self, parts: Assembly, x: Span, y: float, height: float) -> None:
        for span in _bays(x):
            _sunburst(parts, span, (SEAT_FRAME, height), 1, y - POLE)

    def back_cushion(self, parts: Assembly, x: Span, y: Span, z: Span) -> None:
        """Low, so that the sunburst shows above it."""
        cushions.back(parts, inset(x, 0.02), (y[0] + 0.03, y[1] + 0.06), (z[0], z[1] - 0.17), squareness=3)

    def chair(self, parts: Assembly, x: Span, y: Span, height: float) -> None:
        seat, at, radius = (y[0], y[1] - 0.01), y[1] - POLE, x[1] - 0.02
        self.legs(parts, inset(x, 0.05), inset(seat, 0.05), 0.42)
        parts.slab("wicker", rounded(x, seat, 0.1), 2, (0.4, 0.44), radius=0.018)
        parts.cushion("upholstery", inset(x, 0.025), (y[0] + 0.02, y[1] - 0.06), (0.43, 0.485), squareness=3)
        centre = height - radius - 0.015
        _webbing(parts, arc((0, centre), (radius, radius)), at, 0.015)
        for side in (-1, 1):
            stay = [(side * 0.17, at - 0.035, 0.42), (side * 0.195, at, 0.52), (side * radius, at, centre)]
            _canes(parts, "frame", np.array([stay]), 0.013)
            parts.rod("wicker", (side * radius, at, centre - 0.04), (side * radius, at, centre + 0.02), (0.02, 0.02))

    def bed_frame(self, parts: Assembly, x: Span, y: Span, height: float) -> None:
        parts.box("wicker", inset(x, 0.025), inset(y, 0.025), (0.16, 0.25), radius=0.01)
        rails = [[(side, end, z) for end in inset(y, POLE)] for side, z in product(inset(x, POLE), (0.165, 0.245))]
        _canes(parts, "frame", np.array(rails), 0.016)
        _sunburst(parts, x, (0.52, height), 1, y[1] - POLE)
        _sunburst(parts, x, (0.2, 0.64), 1, y[0] + POLE)

    def lamp_stand(self, parts: Assembly, radius: float, height: float) -> None:
        if height < 0.6:
            self._drum(parts, DRUM, radius * 0.55, height * 0.72)
            parts.rod("frame", (0, 0, height * 0.69), (0, 0, height * 0.72), (radius * 0.43,) * 2)
            parts.rod("frame", (0, 0, height * 0.7), (0, 0, height + radius * 0.2), (0.01, 0.01))
        else:
            taper = ((1, 0), (0.8, 0.17), (0.62, 0.35), (0.46, 0.53), (0.32, 0.7), (0.2, 0.86), (0.11, 1))
            _basket(parts, taper, radius * 0.85, (0.006, 0.8))
            _pole(parts, 0, 0, (0.72, height + radius * 0.2))
        ribs = [[(0, 0), end] for end in arc((0, 0), (radius * 0.94,) * 2, steps=3)]
        _canes(parts, "frame", _flat(ribs, 2, height + radius * 0.19), 0.004)

    def lampshade(self, parts: Assembly, radius: float, z: Span) -> None:
        """A woven bell round a glowing lining, with a fringe."""
        hem, top, radius = z[0] + radius * 0.18, z[1] + radius * 0.1, radius - 0.008
        parts.lathe("shade", [(r * radius - 0.005, hem + share * (top - hem)) for r, share in self.shade], sides=24)
        _basket(parts, self.shade, radius, (hem, top))
        ends = arc((0, 0), (radius, radius), steps=64)
        fringe = [[(*at, hem), (*at, hem - radius * (0.42 - 0.07 * (n % 2)))] for n, at in enumerate(ends)]
        _canes(parts, "wicker", np.array(fringe), radius / 36)

    def pendant(self, parts: Assembly, radius: float, height: float) -> None:
        self.lampshade(parts, radius, (radius * 0.23, height - radius * 0.1))
        parts.rod("frame", (0, 0, height - 0.012), (0, 0, height + 0.02), (radius * 0.2, 0.01))
