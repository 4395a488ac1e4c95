"""What hangs on the walls of living rooms and studies."""

from collections.abc import Sequence

from ...domain.room import Vector
from .hardware import decal, dial, disc, edging, framed, patch, ruled
from .parts import ORIGIN, Ball, Box, Lathe, Moved, Part, Picture, Repeat, Slab, Tube, drum, ring, upright
from .row import Thing
from .studio import HAMMER, SAW, SCREWDRIVER, WRENCH


def _art(size: Vector, parts: Sequence[Part], names: str = "", variants: int = 3) -> Thing:
    return Thing(size, parts, names, "wall_art", hangs=True, variants=variants)


def _board(role: str, rim: str, width: float, height: float) -> list[Part]:
    return [
        *edging(rim, width, height, 0.018, 0.02),
        Box(role, (width - 0.02, 0.01, height - 0.02), (0, -0.005, 0.01), 0),
    ]


def _pinned(sheet: Part, x: float, z: float, roll: float) -> Moved:
    """The sheet hangs from the origin."""
    return Moved([sheet, disc("red", 0.006, 0.008, (0, 0, -0.012), 6)], (x, -0.012, z), roll=roll)


def _plate(radius: float, role: str, at: Vector) -> Moved:
    dish = Lathe("sanitary", [(0, 0), (0.6, 0), (1, 0.16), (0.98, 0.19), (0.62, 0.06), (0, 0.06)], sides=24)
    petals = Repeat(
        [Slab(role, [(0.08, 0), (0.35, -0.11), (0.55, 0), (0.35, 0.11)], (0.06, 0.07), radius=0)], 6, turn=60
    )
    return Moved([dish, Lathe(role, [(0.95, 0.186), (0.76, 0.118)], sides=24), petals], at, lean=-90, scale=radius)


def _sectors(roles: tuple[str, str], radius: float, height: float) -> list[Part]:
    """Twenty, in alternate colours."""
    sector = [(0, 0), (0.988 * radius, -0.156 * radius), (0.988 * radius, 0.156 * radius)]
    return [
        drum(roles[0], radius, height),
        Repeat([Moved([Slab(roles[1], sector, (0, height + 0.0004), radius=0)], turn=9)], 10, turn=36),
    ]


THINGS = {
    "framed print": _art(
        (0.4, 0.018, 0.5), framed("frame", 0.4, 0.5, 0.018, 0.055), "print, art print, framed picture",
    ),
    "small framed print": _art((0.22, 0.018, 0.28), framed("ink", 0.22, 0.28, 0.012, 0.035), "small picture, drawing"),
    "square framed print": _art((0.34, 0.018, 0.34), framed("metal", 0.34, 0.34, 0.012, 0.06), "square picture"),
    "framed photograph": _art((0.4, 0.018, 0.3), framed("ink", 0.4, 0.3, 0.014, 0.045), "wall photo"),
    "poster": _art((0.5, 0.018, 0.7), framed("ink", 0.5, 0.7, 0.01), "framed poster, movie poster"),
    "painting": _art((0.79, 0.052, 0.61), [
        *framed("brass", 0.76, 0.58, 0.045), Moved(edging("frame", 0.79, 0.61, 0.018, 0.052), (0, 0, -0.015)),
    ], "oil painting, landscape painting"),
    "canvas": _art((0.9, 0.035, 0.7), [
        Box("linen", (0.9, 0.035, 0.7)), Picture((0.896, 0.696), (0, -0.018, 0.35)),
    ], "canvas print, abstract painting, artwork"),
    "panoramic print": _art((1.0, 0.018, 0.38), framed("frame", 1.0, 0.38, 0.018, 0.04), "panorama"),
    "wall hanging": _art((0.54, 0.028, 0.763), [
        Tube("board", [(-0.27, 0, 0.6), (0.27, 0, 0.6)], 0.011),
        Tube("linen", [(-0.22, 0, 0.6), (0, 0, 0.76), (0.22, 0, 0.6)], 0.003, 0.005),
        disc("brass", 0.008, 0.02, (0, 0.01, 0.755), 8),
        Slab("pale", [(-0.22, 0.6), (-0.22, 0.3), (0, 0.16), (0.22, 0.3), (0.22, 0.6)], (-0.005, 0.008), 1),
        *(
            Tube(role, [(-0.21, -0.005, z), (0, -0.005, z - 0.13), (0.21, -0.005, z)], 0.012, 0.01)
            for role, z in (("accent", 0.57), ("linen", 0.49), ("dark", 0.41), ("linen", 0.32))
        ),
        *(Box("pale", (0.014, 0.01, 0.19), (0.026 * n, 0, 0.0165 * abs(n)), 0) for n in range(-8, 9)),
    ], "macrame, tapestry, woven hanging", 1),
    "wall plates": _art((0.53, 0.027, 0.45), [
        _plate(0.14, "blue", (-0.12, 0, 0.32)), _plate(0.11, "glaze", (0.16, 0, 0.37)),
        _plate(0.1, "dark", (0.07, 0, 0.13)),
    ], "decorative plates", 1),
    "wall clock": Thing((0.332, 0.045, 0.332), [
        disc("metal", 0.16, 0.025, ORIGIN, 28), dial(0.155, (0, -0.025, 0)),
    ], hangs=True),
    "sunburst clock": Thing((0.473, 0.036, 0.473), [
        upright(
            [
                Repeat(
                    [Box("brass", (0.005, 0.15, 0.005), (0, 0.14, 0.005), 0), Ball("frame", 0.036, (0, 0.22, 0.018))],
                    12, turn=30,
                ),
            ],
        ),
        disc("brass", 0.08, 0.02, ORIGIN), dial(0.08, (0, -0.02, 0), "brass"),
    ], "starburst clock", hangs=True),
    "pinboard": Thing((0.75, 0.02, 0.52), [
        *_board("card", "board", 0.75, 0.52),
        *(
            _pinned(Picture((0.11, 0.14), (0, 0, -0.07), motif), *at)
            for motif, at in (("seascape", (-0.26, 0.46, 4)), ("skyline", (0.1, 0.24, -5)), ("hills", (0.27, 0.47, -3)))
        ),
        *(
            _pinned(decal(role, width, height, (0, 0, -height)), *at)
            for role, width, height, at in (
                ("linen", 0.15, 0.21, (-0.08, 0.47, -3)), ("yellow", 0.075, 0.075, (0.1, 0.42, 8)),
                ("linen", 0.13, 0.17, (-0.25, 0.25, -4)), ("pink", 0.075, 0.075, (-0.07, 0.18, 6)),
                ("paper", 0.11, 0.16, (0.26, 0.26, 5)),
            )
        ),
    ], "cork board, corkboard, notice board, bulletin board", hangs=True, variants=2),
    "whiteboard": Thing((1.1, 0.06, 0.75), [
        *_board("sanitary", "appliance", 1.1, 0.75), Box("appliance", (0.5, 0.06, 0.008), (0, -0.03, 0.005)),
        Tube("red", [(-0.15, -0.04, 0.021), (-0.03, -0.04, 0.021)], 0.008),
        Box("ink", (0.11, 0.035, 0.025), (0.12, -0.04, 0.013)),
        *(
            decal("blue", width, 0.01, (width / 2 - 0.45, -0.01, 0.62 - 0.07 * n))
            for n, width in enumerate((0.34, 0.22, 0.3, 0.18, 0.26))
        ),
        Tube("ink", [(0.05, -0.01, 0.62), (0.05, -0.01, 0.28), (0.46, -0.01, 0.28)], 0.003, 0.002),
        Tube("red", [(0.08, -0.01, 0.33), (0.2, -0.01, 0.47), (0.3, -0.01, 0.41), (0.44, -0.01, 0.6)], 0.004, 0.01),
    ], "white board, dry erase board", hangs=True),
    "calendar": Thing((0.3, 0.01, 0.501), [
        Box("linen", (0.3, 0.005, 0.48), radius=0), Picture((0.28, 0.2), (0, -0.003, 0.37), "landscape"),
        upright(ruled("ink", (0.28, 0.2), (7, 5), ORIGIN), (0, -0.0026, 0.11)),
        *(
            decal("ink", 0.007 + 0.008 * (n > 10), 0.013, (0.04 * (n % 7 - 3), -0.003, 0.186 - 0.04 * (n // 7)))
            for n in range(2, 33)
        ),
        decal("red", 0.28, 0.022, (0, -0.003, 0.215)), decal("red", 0.025, 0.025, (0.04, -0.003, 0.098)),
        Box("steel", (0.3, 0.01, 0.008), (0, -0.002, 0.25), 0),
        upright([ring("steel", 0.012, 0.0015, sides=10)], (0, 0, 0.488)),
    ], "wall calendar", hangs=True, variants=2),
    "pegboard": Thing((0.9, 0.086, 0.6), [
        Box("dark", (0.89, 0.004, 0.59), (0, -0.002, 0.005), 0),
        upright(ruled("board", (0.9, 0.6), (18, 12), ORIGIN, 0.041), (0, -0.005, 0.3)),
        *edging("board", 0.9, 0.6, 0.03, 0.012),
        *(
            upright([Moved(tool, turn=turn)], (x, -0.007, z))
            for tool, x, z, turn in (
                (SAW, -0.32, 0.3, -90), (HAMMER, -0.12, 0.36, 90), (WRENCH, 0.04, 0.4, 90), (WRENCH, 0.13, 0.4, 90),
                (SCREWDRIVER, 0.25, 0.42, -90), (SCREWDRIVER, 0.33, 0.42, -90),
            )
        ),
        Repeat([Box("blue", (0.13, 0.08, 0.08), (-0.02, -0.046, 0.07), 0.004)], 3, (0.16, 0, 0)),
    ], "peg board, tool board", hangs=True),
    "dartboard": Thing((0.45, 0.039, 0.45), [
        upright(
            [
                drum("ink", 0.225, 0.034, sides=28), *_sectors(("ink", "paper"), 0.17, 0.035),
                *(ring(role, radius, 0.0055, (0, 0, 0.033)) for role, radius in (("red", 0.168), ("green", 0.103))),
                drum("green", 0.02, 0.037), drum("red", 0.01, 0.038, sides=10),
                Repeat([patch("paper", 0.014, 0.018, (0, 0.2, 0.034))], 20, turn=18),
            ],
        ),
    ], "dart board", hangs=True),
    "neon sign": Thing((0.6, 0.029, 0.32), [
        Box("ink", (0.6, 0.008, 0.32), (0, -0.004, 0)),
        Tube(
            "pink",
            [
                (-0.14, -0.02, 0.05), (-0.27, -0.02, 0.21), (-0.2, -0.02, 0.29), (-0.14, -0.02, 0.21),
                (-0.08, -0.02, 0.29), (-0.01, -0.02, 0.21), (-0.14, -0.02, 0.05),
            ],
            0.009, 0.04,
        ),
        Tube(
            "yellow",
            [
                (0.12, -0.02, 0.04), (0.25, -0.02, 0.19), (0.17, -0.02, 0.19), (0.21, -0.02, 0.29), (0.07, -0.02, 0.14),
                (0.15, -0.02, 0.14), (0.12, -0.02, 0.04),
            ],
            0.008, 0.005,
        ),
    ], "neon light", hangs=True),
}  # fmt: skip
