"""The odd furniture of studies, studios and workshops."""

from collections.abc import Sequence

from ...domain.room import Vector
from .hardware import corners, decal, disc, eased, edging, legs, patch, ruled
from .parts import ORIGIN, Ball, Box, Lathe, Moved, Part, Picture, Repeat, Slab, Stack, Tube, drum, upright
from .row import Thing


def _drawers(role: str, width: float, heights: Sequence[float], at: Vector) -> list[Part]:
    """Fronts from `at` upwards, each with a long pull."""
    x, y, z = at
    parts: list[Part] = []
    for height in heights:
        pull = Box("chrome", (0.7 * width, 0.02, 0.014), (x, y - 0.015, z + height - 0.04))
        parts += [Box(role, (width, 0.016, height - 0.008), (x, y, z)), pull]
        z += height
    return parts


def _castors(places: Sequence[Vector], radius: float) -> list[Part]:
    return [disc("ink", radius, 0.04, (x, y + 0.02, radius), 12) for x, y, _ in places]


_STAR = Repeat([Tube("ink", [(0, 0, 0.12), (0.31, 0, 0.07)], 0.02), *_castors([(0.31, 0, 0)], 0.03)], 5, turn=72)
_RACING = [(0.22, 0), (0.26, 0.18), (0.22, 0.38), (0.28, 0.54), (0.24, 0.62), (0.14, 0.66), (0.12, 0.82), (0.06, 0.86)]
_SERVER = [
    Box("grey", (0.48, 0.02, 0.1), radius=0),
    *(decal("ink", 0.08, 0.06, (x, -0.01, 0.02)) for x in (-0.17, -0.07, 0.03)),
    decal("sprig", 0.06, 0.014, (0.17, -0.01, 0.05)),
]  # fmt: skip

THINGS = {
    "gaming chair": Thing((0.67, 0.715, 1.313), [
        _STAR, drum("steel", 0.028, 0.32, (0, 0, 0.1), 12), Box("ink", (0.44, 0.5, 0.1), (0, -0.02, 0.39), 0.04),
        *(
            part
            for x in (-1, 1)
            for part in (
                Box("bright", (0.08, 0.48, 0.12), (0.23 * x, -0.02, 0.4), 0.035),
                Box("ink", (0.025, 0.05, 0.27), (0.29 * x, 0.03, 0.4)),
                Box("ink", (0.08, 0.26, 0.03), (0.29 * x, 0, 0.66), 0.012),
            )
        ),
        Moved(
            [
                Slab("ink", [*_RACING, *((-x, z) for x, z in reversed(_RACING))], (-0.04, 0.05), 1, 0.03),
                *(
                    Tube("bright", [(side * (x - 0.03), -0.04, z) for x, z in _RACING[:6]], 0.032, 0.06)
                    for side in (-1, 1)
                ),
                Box("bright", (0.2, 0.07, 0.1), (0, -0.06, 0.69), 0.03),
                Box("ink", (0.3, 0.07, 0.16), (0, -0.06, 0.06), 0.03),
                *(decal("grey", 0.06, 0.035, (x, -0.04, 0.6)) for x in (-0.06, 0.06)),
            ],
            (0, 0.22, 0.46), lean=8,
        ),
    ], "racing chair, gamer chair", "chair"),
    "gaming desk": Thing((1.4, 0.701, 0.751), [
        Box("ink", (1.4, 0.7, 0.025), (0, 0, 0.725), 0.008), decal("bright", 1.36, 0.008, (0, -0.35, 0.733)),
        patch("grey", 0.9, 0.36, (0, -0.12, 0.75)),
        *(
            part
            for x in (-0.62, 0.62)
            for part in (
                Box("ink", (0.06, 0.64, 0.035), (x, 0, 0)), Box("ink", (0.05, 0.56, 0.03), (x, 0, 0.695)),
                Slab("bright", [(0.16, 0.03), (0.26, 0.03), (-0.12, 0.7), (-0.22, 0.7)], (x - 0.02, x + 0.02), 0),
                Tube("ink", [(x, -0.22, 0.03), (x, 0.22, 0.7)], 0.018),
            )
        ),
        Box("ink", (1.24, 0.02, 0.12), (0, 0.24, 0.58)),
    ], "computer desk, gaming table", "desk", top=(0.75, 1.32, 0.64)),
    "standing desk": Thing((1.4, 0.7, 1.05), [
        Box("top", (1.4, 0.7, 0.028), (0, 0, 1.022), 0.006),
        *(
            Box("plastic", size, (x, 0, z), 0.005)
            for x in (-0.55, 0.55)
            for size, z in (
                ((0.08, 0.66, 0.03), 0), ((0.07, 0.09, 0.55), 0.02), ((0.055, 0.075, 0.46), 0.55),
                ((0.05, 0.56, 0.03), 0.992),
            )
        ),
        Box("plastic", (1.1, 0.06, 0.04), (0, 0, 0.982)), Box("ink", (0.11, 0.04, 0.022), (0.52, -0.33, 1)),
    ], "sit stand desk, adjustable desk", "desk", top=(1.05, 1.32, 0.64)),
    "drafting table": Thing((1.15, 0.755, 1.103), [
        Moved(
            [
                Box("top", (1.15, 0.8, 0.025), radius=0.005), Box("frame", (1.15, 0.02, 0.045), (0, -0.4, 0)),
                patch("linen", 0.8, 0.56, (0, 0.02, 0.025)),
                *ruled("blue", (0.55, 0.38), (4, 3), (0, 0.06, 0.0256), 0.005),
                Box("ink", (1.1, 0.05, 0.006), (0, -0.2, 0.026)),
            ],
            (0, 0, 0.92), lean=-24,
        ),
        *(
            part
            for x in (-0.48, 0.48)
            for part in (
                Box("frame", (0.05, 0.7, 0.05), (x, 0, 0)), Box("frame", (0.045, 0.07, 0.88), (x, 0, 0.04)),
                Tube("steel", [(x, 0, 0.5), (x, 0.27, 1.04)], 0.01),
            )
        ),
        Box("frame", (0.96, 0.03, 0.07), (0, 0, 0.25)),
    ], "drawing table, drawing board, drafting desk", "desk"),
    "workbench": Thing((1.6, 0.735, 0.9), [
        Box("board", (1.6, 0.65, 0.06), (0, 0, 0.84), 0.005), *legs("board", 1.4, 0.52, 0.84, 0.08),
        Box("board", (1.44, 0.54, 0.04), (0, 0, 0.18)), Box("board", (1.36, 0.52, 0.14), (0, 0, 0.7)),
        *(part for x in (0, 0.44) for part in _drawers("dark", 0.4, [0.12], (x, -0.265, 0.715))),
        Box("blue", (0.22, 0.05, 0.15), (-0.5, -0.35, 0.75), 0.006),
        Tube("chrome", [(-0.5, -0.3, 0.8), (-0.5, -0.41, 0.8)], 0.012),
        Tube("chrome", [(-0.53, -0.4, 0.68), (-0.48, -0.4, 0.87)], 0.008),
        Box("red", (0.42, 0.22, 0.17), (0.35, -0.05, 0.22), 0.008),
        Stack([Box("card", (0.6, 0.2, 0.035), (-0.28, 0, 0.22))], 3, twist=5),
    ], "work bench, work table, potting table, utility table", "desk", top=(0.9, 1.5, 0.54)),
    "lab bench": Thing((1.7, 0.72, 0.9), [
        Box("ink", (1.7, 0.72, 0.03), (0, 0, 0.87), 0.004), Box("plastic", (0.7, 0.02, 0.4), (0, 0.3, 0.47)),
        *(
            part
            for x in (-0.58, 0.58)
            for part in (
                Box("grey", (0.46, 0.58, 0.1), (x, 0.02, 0)), Box("plastic", (0.5, 0.66, 0.78), (x, 0, 0.09)),
                *_drawers("plastic", 0.48, (0.3, 0.16, 0.15, 0.15), (x, -0.335, 0.105)),
            )
        ),
    ], "laboratory bench, lab desk, lab table", "desk", top=(0.9, 1.6, 0.64)),
    "easel": Thing((0.66, 0.71, 1.692), [
        *(Moved([Box("board", (0.04, 0.025, 1.6))], (0.3 * x, -0.25, 0.004), lean=11, roll=-8 * x) for x in (-1, 1)),
        *(Box("board", (0.05, 0.04, 0.02), (x, y, -0.002)) for x, y in ((-0.3, -0.25), (0.3, -0.25), (0, 0.42))),
        Moved([Box("board", (0.04, 0.025, 1.53))], (0, 0.42, 0.004), lean=-14),
        Moved(
            [
                Box("board", (0.66, 0.08, 0.03), (0, -0.04, 0.7)), Box("board", (0.54, 0.02, 0.04), (0, 0, 0.3)),
                Box("board", (0.045, 0.025, 1.42), (0, 0, 0.3)), Box("linen", (0.52, 0.025, 0.62), (0, -0.03, 0.73)),
                Picture((0.5, 0.6), (0, -0.043, 1.04)), Box("board", (0.18, 0.06, 0.03), (0, -0.025, 1.35)),
            ],
            (0, -0.25, 0), lean=11,
        ),
    ], "artist's easel, painting easel", "other", variants=2),
    "tool chest": Thing((0.7, 0.48, 0.95), [
        *_castors(corners(0.58, 0.34), 0.05), Box("red", (0.7, 0.45, 0.84), (0, 0, 0.1), 0.008),
        decal("ink", 0.65, 0.79, (0, -0.225, 0.125)),
        *_drawers("red", 0.63, (0.22, 0.17, 0.13, 0.09, 0.09, 0.08), (0, -0.23, 0.135)),
        Box("ink", (0.68, 0.43, 0.01), (0, 0, 0.94)),
    ], "tool cabinet, tool trolley, tool cart", "other", top=(0.95, 0.64, 0.38)),
    "metal shelving unit": Thing((0.902, 0.412, 1.8), [
        *legs("appliance", 0.87, 0.38, 1.8, 0.032),
        *(Box("appliance", (0.88, 0.39, 0.035), (0, 0, 0.1 + 0.416 * n)) for n in range(5)),
        *(
            Moved(
                [Box(role, (width, 0.3, height), radius=0.006), decal("paper", 0.1, 0.06, (0, -0.15, height / 2))],
                (x, 0, 0.135 + 0.416 * shelf),
            )
            for role, width, height, x, shelf in (
                ("grey", 0.38, 0.28, -0.21, 0), ("grey", 0.38, 0.28, 0.21, 0), ("card", 0.34, 0.26, -0.2, 1),
                ("card", 0.24, 0.18, 0.14, 1), ("dark", 0.3, 0.2, 0.23, 2), ("card", 0.28, 0.22, -0.22, 3),
                ("clay", 0.22, 0.16, 0.08, 3),
            )
        ),
        Repeat([drum("clay", 0.07, 0.16, (-0.3, -0.05, 0.967), 12)], 2, (0.17, 0, 0), roles="clay glaze"),
    ], "metal rack, metal shelf, storage rack, utility shelf, garage shelving", "other"),
    "server rack": Thing((0.6, 0.82, 1.79), [
        *_castors(corners(0.48, 0.66), 0.035), Box("ink", (0.6, 0.78, 1.72), (0, 0, 0.07), 0.006),
        Moved(edging("steel", 0.6, 1.72, 0.045, 0.04), (0, -0.39, 0.07)),
        Repeat([Moved(_SERVER, (0, -0.4, 0.16))], 11, (0, 0, 0.142), roles="grey appliance steel"),
    ], "server cabinet, server, network rack", "other"),
    "storage cabinet": Thing((0.9, 0.461, 1.6), [
        Box("ink", (0.86, 0.38, 0.06)), Box("body", (0.9, 0.42, 1.55), (0, 0, 0.05), 0.004),
        decal("ink", 0.86, 1.5, (0, -0.21, 0.075)),
        *(Box("front", (0.43, 0.018, 1.5), (x, -0.217, 0.075)) for x in (-0.219, 0.219)),
        *(Box("metal", (0.016, 0.03, 0.18), (x, -0.236, 0.8)) for x in (-0.04, 0.04)),
        *(
            upright(ruled("ink", (0.24, 0.14), (1, 5), ORIGIN, 0.008), (x, -0.226, z))
            for x in (-0.219, 0.219)
            for z in (0.22, 1.42)
        ),
    ], "utility cabinet, supply cabinet, locker", "wardrobe", top=(1.6, 0.84, 0.38)),
    "dress form": Thing((0.445, 0.441, 1.565), [
        Repeat(
            [
                Tube("frame", [(0, 0, 0.22), (0.14, 0, 0.14), (0.23, 0, 0.015)], 0.016, 0.08),
                drum("frame", 0.022, 0.02, (0.23, 0, 0), 8),
            ],
            3, turn=120,
        ),
        drum("frame", 0.018, 0.7, (0, 0, 0.18), 10),
        Moved(
            [
                Lathe(
                    "pale",
                    [
                        (0, 0.82),
                        *eased(
                            [
                                (0.18, 0.82), (0.185, 0.93), (0.11, 1.1), (0.185, 1.27), (0.17, 1.34), (0.2, 1.41),
                                (0.055, 1.45), (0.05, 1.52),
                            ],
                        ),
                        (0, 1.52),
                    ],
                ),
            ],
            scale=(1, 0.7, 1),
        ),
        Ball("frame", 0.05, (0, 0, 1.54)),
    ], "mannequin, tailor's dummy", "other"),
    "camera on a tripod": Thing((0.575, 0.658, 1.33), [
        Repeat(
            [
                Tube("ink", [(0.02, 0, 1.05), (0.19, 0, 0.52)], 0.014),
                Tube("appliance", [(0.19, 0, 0.52), (0.36, 0, 0.01)], 0.009),
                drum("ink", 0.018, 0.025, (0.36, 0, 0), 8),
            ],
            3, turn=120,
        ),
        drum("ink", 0.018, 0.36, (0, 0, 0.86), 10), Box("ink", (0.15, 0.07, 0.1), (0, 0, 1.21), 0.01),
        Box("ink", (0.05, 0.06, 0.03), (0, 0, 1.3), 0.008), disc("grey", 0.04, 0.1, (0, -0.03, 1.26)),
        disc("screen", 0.033, 0.102, (0, -0.03, 1.26)),
    ], "tripod", "other"),
}  # fmt: skip
