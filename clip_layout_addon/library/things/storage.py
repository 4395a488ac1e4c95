"""Baskets, boxes and bins, and loose soft things."""

from .parts import (
    Ball,
    Box,
    Cloth,
    Drape,
    Horn,
    Lathe,
    Moved,
    Part,
    Pillow,
    Repeat,
    Stack,
    Tube,
    drum,
    ring,
    upright,
)
from .rods import SIDES, four, oval, pair, rod, wheel
from .row import Thing


def open_box(role: str, width: float, depth: float, height: float, wall: float = 0.008) -> list[Part]:
    return [
        Box(role, (width - wall, depth - wall, wall)), pair(width - wall, Box(role, (wall, depth - 2 * wall, height))),
        *(Box(role, (width, wall, height), (0, s * (depth - wall) / 2, 0)) for s in SIDES),
    ]  # fmt: skip


def _coiled(foot: float, belly: float, rim: float, height: float, role: str = "wicker") -> list[Part]:
    """A round basket with two handles."""
    shares = [n / 16 for n in range(17)]
    radii = [(1 - t) ** 2 * foot + 2 * t * (1 - t) * belly + t**2 * rim for t in shares]
    coils = [(radius + 0.005 * (n % 2), t * height) for n, (radius, t) in enumerate(zip(radii, shares, strict=True))]
    lining = [(radius - 0.01, max(z, 0.01)) for radius, z in coils[::-4]]
    grip = [
        (rim - 0.01, -0.05, height),
        (rim, -0.04, height + 0.06),
        (rim, 0.04, height + 0.06),
        (rim - 0.01, 0.05, height),
    ]
    return [
        Lathe(role, [(0, 0), *coils, *lining, (0, 0.01)]), ring(role, rim - 0.003, 0.009, (0, 0, height)),
        Repeat([Tube(role, grip, 0.007)], 2, turn=180),
    ]  # fmt: skip


def _lidded(role: str, width: float, depth: float, height: float, z: float = 0) -> list[Part]:
    return [
        Box(role, (width - 0.008, depth - 0.008, height - 0.01), (0, 0, z)),
        Box(role, (width, depth, 0.03), (0, 0, z + height - 0.03)),
        Box("brass", (0.066, 0.003, 0.036), (0, 0.003 - depth / 2, z + 0.25 * height), 0),
        Box("paper", (0.054, 0.003, 0.024), (0, 0.002 - depth / 2, z + 0.25 * height + 0.006), 0),
    ]  # fmt: skip


THINGS = {
    "wicker basket": Thing((0.348, 0.348, 0.327), _coiled(0.12, 0.2, 0.15, 0.26), "basket, woven basket",
        top=(0.01, 0.16, 0.16)),
    "blanket basket": Thing((0.428, 0.454, 0.458), [
        *_coiled(0.16, 0.23, 0.2, 0.32), Moved([Cloth("accent", (0.26, 0.12, 0.3))], (0, 0.06, 0.16), lean=10),
        Horn("pale", [(0, 0, 0.2), (0, -0.1, 0.34), (0, -0.17, 0.33)], (0.12, 0.07, 0.03)),
        Drape("pale", (0.14, 0.19, 0.2), 0.24, 0.05, (0, -0.215, 0.355), 3),
    ], "basket of blankets, basket"),
    "laundry basket": Thing((0.552, 0.42, 0.4), [
        Moved([
            drum("plastic", 0.16, 0.05), ring("plastic", 0.205, 0.016, (0, 0, 0.33)),
            *(ring("plastic", 0.16 + 0.015 * n, 0.009, (0, 0, 0.03 + 0.1 * n)) for n in (1, 2)),
            Repeat([rod("plastic", 0.009, (0.153, 0, 0.03), (0.2, 0, 0.33))], 22, turn=360 / 22),
            Lathe("blue", [(0.14, 0.05), (0.185, 0.3), (0, 0.33)]),
            Repeat([Ball("accent", (0.2, 0.24, 0.14), (0.075, 0, 0.33))], 4, turn=90, twist=20,
                roles="accent linen pale"),
        ], scale=(1.25, 0.95, 1)),
    ], "laundry hamper, hamper, basket"),
    "storage basket": Thing((0.282, 0.236, 0.18), [
        *open_box("wicker", 0.27, 0.22, 0.17),
        Repeat([Box("wicker", (0.278, 0.228, 0.016), (0, 0, 0.008), 0.007)], 5, (0, 0, 0.027)),
        Moved(open_box("linen", 0.282, 0.232, 0.04, 0.016), (0, 0, 0.14)),
        Box("leather", (0.08, 0.008, 0.02), (0, -0.116, 0.1)),
    ], "shelf basket, basket"),
    "storage box": Thing((0.27, 0.22, 0.15), _lidded("clay", 0.27, 0.22, 0.15), "box", top=(0.15, 0.25, 0.2)),
    "stack of boxes": Thing((0.24, 0.19, 0.2),
        [*_lidded("dark", 0.24, 0.19, 0.11), *_lidded("clay", 0.19, 0.16, 0.09, 0.11)], "boxes, storage boxes",
        top=(0.2, 0.17, 0.14)),
    "hat box": Thing((0.33, 0.33, 0.19), [
        drum("clay", 0.16, 0.17, sides=28), drum("dark", 0.165, 0.04, (0, 0, 0.15), 28),
        Horn("ink", [(-0.115, -0.115, 0.12), (-0.06, -0.155, 0.06), (0.06, -0.155, 0.06), (0.115, -0.115, 0.12)],
            (0.004,) * 4, 5),
    ], "round box, box", top=(0.19, 0.22, 0.22)),
    "cardboard box": Thing((0.422, 0.322, 0.281), [
        Box("card", (0.42, 0.32, 0.28)), Box("board", (0.422, 0.05, 0.08), (0, 0, 0.2005), 0),
        Box("paper", (0.11, 0.002, 0.07), (0.09, -0.16, 0.14), 0),
        Box("ink", (0.08, 0.002, 0.02), (0.09, -0.161, 0.15), 0),
    ], "parcel, moving box, carton, box", top=(0.2805, 0.4, 0.3)),
    "under-bed box": Thing((0.59, 0.413, 0.14), [
        Box("pale", (0.58, 0.4, 0.13), radius=0.011), Box("grey", (0.59, 0.41, 0.02), (0, 0, 0.12), 0.008),
        Box("leather", (0.12, 0.01, 0.025), (0, -0.203, 0.06)),
    ], "underbed storage, box"),
    "wooden crate": Thing((0.395, 0.286, 0.25), [
        Box("board", (0.38, 0.27, 0.012)), four((0.35, 0.24), Box("board", (0.025, 0.025, 0.25))),
        Repeat([pair(0.385, Box("board", (0.01, 0.27, 0.062))),
            *(Box("board", (0.395, 0.01, 0.062), (0, 0.138 * s, 0)) for s in SIDES)], 3, (0, 0, 0.094)),
    ], "crate", top=(0.012, 0.32, 0.22)),
    "storage bin": Thing((0.26, 0.252, 0.24), [
        *open_box("accent", 0.26, 0.25, 0.24), Box("ink", (0.08, 0.252, 0.025), (0, 0, 0.17), 0.001),
        Box("ink", (0.24, 0.23, 0.01), (0, 0, 0.19), 0),
    ], "fabric bin, cube bin, bin, container"),
    "wastepaper basket": Thing((0.258, 0.258, 0.284), [
        drum("steel", 0.095, 0.02), *(ring("steel", 0.095 + 0.01 * n, 0.004, (0, 0, 0.01 + 0.09 * n))
            for n in (1, 2, 3)),
        Repeat([rod("steel", 0.002, (0.093, 0, 0.01), (0.125, 0, 0.28))], 28, turn=360 / 28),
        Repeat([Lathe("paper", oval((0, 0), (0.048, 0.048), (-90, 90), 4), (0.042, 0, 0.065), 6, 0.3)], 8,
            (0, 0, 0.018), 130),
    ], "wastebasket, waste basket, waste bin, waste paper bin"),
    "toy bin": Thing((0.374, 0.372, 0.378), [
        *_coiled(0.16, 0.18, 0.18, 0.25, "pale"), drum("dark", 0.165, 0.01, (0, 0, 0.2)),
        Ball("red", 0.14, (-0.07, -0.05, 0.26)),
        Moved([Box("yellow", (0.08, 0.08, 0.08))], (0.06, -0.08, 0.22), 30, 20),
        Moved([Box("blue", (0.05, 0.05, 0.18))], (-0.04, 0.07, 0.2), roll=-20),
        Ball("plush", 0.13, (0.06, 0.05, 0.3)), Moved([
            pair(0.1, Ball("plush", 0.045, (0, 0, 0.055))), pair(0.045, Ball("ink", 0.012, (0, -0.058, 0.018))),
            Ball("pale", 0.048, (0, -0.055, -0.012)),
        ], (0.06, 0.05, 0.3)),
    ], "toy basket, basket of toys, toys"),
    "cushion": Thing((0.454, 0.171, 0.405), [Pillow("accent", (0.44, 0.17, 0.42), (0, 0, 0.21))],
        "scatter cushion, pillow"),
    "floor cushion": Thing((0.578, 0.578, 0.16), [
        Cloth("accent", (0.58, 0.58, 0.12)),
        Moved([Repeat([Repeat([Ball("accent", (0.25, 0.25, 0.13))], 3, (0.16, 0, 0))], 3, (0, 0.16, 0))],
            (-0.16, -0.16, 0.095)),
        four((0.16, 0.16), Ball("pale", (0.025, 0.025, 0.014), (0, 0, 0.126))),
    ], "floor pillow, meditation pillow, meditation cushion"),
    "folded blanket": Thing((0.402, 0.324, 0.104), [
        Stack([Cloth("accent", (0.4, 0.3, 0.034), squareness=3)], 3, twist=4),
        Moved([wheel("accent", 0.049, 0.36)], (0, -0.11, 0.051), 90),
        pair(0.27, Cloth("pale", (0.035, 0.325, 0.104), (0, -0.008, 0), 6)),
    ], "throw, blanket, folded throw", top=(0.104, 0.28, 0.22)),
    "yoga mat": Thing((1.55, 0.612, 0.1), [
        Box("glaze", (1.5, 0.61, 0.006)), wheel("glaze", 0.05, 0.61, (0.75, 0, 0.05)),
        upright([ring("ink", 0.033, 0.002), ring("ink", 0.016, 0.002)], (0.75, -0.305, 0.05)),
    ], "exercise mat, gym mat", "other"),
    "rolled yoga mat": Thing((0.179, 0.134, 0.612), [
        drum("glaze", 0.065, 0.61), *(ring("ink", radius, 0.002, (0, 0, 0.61), 14) for radius in (0.015, 0.032, 0.049)),
        Repeat([drum("ink", 0.067, 0.025, (0, 0, 0.13))], 2, (0, 0, 0.32)),
        rod("ink", 0.005, (0.065, 0, 0.14), (0.11, 0, 0.3), (0.065, 0, 0.46)),
    ], "rolled mat"),
    "dog bed": Thing((0.664, 0.511, 0.172), [
        Moved([
            drum("plush", 0.24, 0.04), Lathe("linen", [(0.21, 0.04), (0.15, 0.07), (0, 0.075)]),
            ring("plush", 0.23, 0.05, (0, 0, 0.05), 24),
            Horn("plush", [(x, y, 0.11) for x, y in oval((0, 0), (0.23, 0.23), (-45, 225), 7)],
                (0.03, *(0.06,) * 5, 0.03), 10),
        ], scale=(1.15, 0.9, 1)),
        rod("red", 0.012, (-0.05, 0, 0.088), (0.05, 0, 0.088)), four((0.11, 0.022), Ball("red", 0.032, (0, 0, 0.088))),
    ], "pet bed, cat bed, dog basket"),
}  # fmt: skip
