"""Toys with wheels, building toys, balls and games."""

from .parts import Ball, Box, Horn, Lathe, Moved, Part, Picture, Repeat, Slab, Stack, Tube, drum, ring
from .rods import SIDES, four, mirrored, oval, pair, rod, smoothed, wheel
from .row import Thing

PAINTS = "red yellow blue green"


def _wheels(apart: tuple[float, float], radius: float, role: str = "ink") -> Part:
    at = (0, 0, radius)
    return four(apart, wheel(role, radius, 0.6 * radius, at, 12), wheel("paper", 0.45 * radius, 0.7 * radius, at, 6))


def _block(role: str, x: float, y: float, z: float, turn: float) -> Part:
    faces = [Box("paper", size, (0, 0, 0.009), 0) for size in ((0.027, 0.0456, 0.027), (0.0456, 0.027, 0.027))]
    return Moved([Box(role, (0.045, 0.045, 0.045)), *faces], (x, y, z), turn)


def _chessman(role: str, height: float) -> Lathe:
    profile = ((0.012, 0), (0.005, 0.25), (0.004, 0.6), (0.009, 0.75), (0, 1))
    return Lathe(role, [(radius, z * height) for radius, z in profile], sides=6)


def _squares(first: int) -> Slab:
    """One row's dark squares as a single comb, joined by a hairline."""
    teeth = ((0, 0.0002), (0, 0.036), (0.036, 0.036), (0.036, 0.0002))
    outline = [(-0.144 + 0.036 * n + x, y) for n in range(first, 8, 2) for x, y in teeth]
    return Slab("bark", [(outline[0][0], 0), *outline, (outline[-1][0], 0)], (0.014, 0.0156), radius=0)


LOCOMOTIVE: list[Part] = [
    Box("ink", (0.11, 0.036, 0.01), (0, 0, 0.012)), _wheels((0.062, 0.044), 0.015, "red"),
    Moved([drum("green", 0.018, 0.065, sides=12)], (0.012, 0, 0.04), roll=-90),
    Box("green", (0.04, 0.038, 0.05), (0.032, 0, 0.022)), Box("paper", (0.022, 0.04, 0.018), (0.032, 0, 0.047), 0),
    Box("red", (0.052, 0.046, 0.007), (0.032, 0, 0.072)),
    Lathe("ink", [(0.006, 0), (0.011, 0.028), (0, 0.028)], (-0.036, 0, 0.054), 10),
]  # fmt: skip
_WAGON: list[Part] = [
    Box("board", (0.105, 0.03, 0.008), (-0.005, 0, 0.012)), Box("blue", (0.078, 0.038, 0.03), (0, 0, 0.02)),
    _wheels((0.046, 0.044), 0.012, "red"),
]  # fmt: skip
TRAIN: list[Part] = [Moved(LOCOMOTIVE, (-0.11, 0, 0)), Repeat(_WAGON, 2, (0.1, 0, 0), roles="blue yellow blue")]
TRACK = [
    Lathe("board", [(0.2, 0), (0.24, 0), (0.24, 0.01), (0.2, 0.01), (0.2, 0)], sides=28),
    *(Lathe("bark", [(radius + 0.003, 0.0104), (radius - 0.003, 0.0104)], sides=28) for radius in (0.208, 0.232)),
]  # fmt: skip
TREE: list[Part] = [drum("bark", 0.006, 0.02, sides=6), Lathe("green", [(0, 0.02), (0.025, 0.02), (0, 0.085)], sides=8)]
HOUSE: list[Part] = [
    Box("paper", (0.07, 0.05, 0.045)), Slab("red", [(-0.032, 0.045), (0.032, 0.045), (0, 0.075)], (-0.04, 0.04), 0),
]  # fmt: skip
_CAR = [
    (-0.075, 0.012), (0.075, 0.012), (0.075, 0.036), (0.055, 0.04), (0.04, 0.064), (-0.012, 0.064), (-0.032, 0.041),
    (-0.072, 0.034),
]  # fmt: skip
_HULL = smoothed([(-0.13, 0), (-0.05, -0.042), (0.085, -0.04), (0.085, 0.04), (-0.05, 0.042)])
_CRAYON = [(0, 0), (0.005, 0), (0.005, 0.075), (0.001, 0.09)]
_PATCH = Lathe("ink", [(0.038, 0.1035), (0.02, 0.109), (0, 0.111)], sides=5)
_EDGE = [(-0.035, -0.035), (-0.006, -0.035), *oval((0, -0.046), (0.011, 0.009), (160, 380), 4), (0.006, -0.035)]
_TABBED = [*_EDGE, *((-y, x) for x, y in _EDGE)]  # two edges of a piece, whose tabs fit the other two
_PIECE = [*_TABBED, *((-x, y + 0.07) for x, y in _EDGE), *((-y - 0.07, -x) for x, y in _EDGE)]
_GAME: list[Part] = [
    Box("bright", (0.27, 0.2, 0.045)), Box("paper", (0.15, 0.201, 0.018), (-0.02, 0, 0.014), 0),
    Moved([Picture((0.25, 0.18), motif="pop")], (0, 0, 0.0455), lean=90),
]  # fmt: skip
_STUDDED: list[Part] = [
    Box("red", (0.064, 0.032, 0.02), radius=0.001), four((0.032, 0.016), drum("red", 0.005, 0.024, sides=6)),
]  # fmt: skip
_PAWN = [(0.009, 0), (0.003, 0.018), (0.006, 0.024), (0, 0.03)]

THINGS = {
    "toy car": Thing((0.15, 0.068, 0.064), [
        Repeat([Slab("red", _CAR, (-0.029, 0.029), 1, 0.006)], 1, roles="red blue yellow"),
        _wheels((0.09, 0.058), 0.015),
        Slab("screen", [(-0.022, 0.043), (0.045, 0.043), (0.036, 0.058), (-0.009, 0.058)], (-0.03, 0.03), 1, 0),
    ], "car, toy", variants=3),
    "toy truck": Thing((0.239, 0.109, 0.125), [
        Box("ink", (0.22, 0.07, 0.018), (0, 0, 0.022)), _wheels((0.14, 0.09), 0.027),
        Box("yellow", (0.07, 0.085, 0.075), (-0.078, 0, 0.04), 0.008),
        Box("screen", (0.05, 0.087, 0.026), (-0.089, 0, 0.08)),
        Slab("yellow", [(-0.03, 0.055), (0.1, 0.055), (0.125, 0.115), (-0.04, 0.125)], (-0.046, 0.046), 1),
        Box("bark", (0.13, 0.075, 0.01), (0.04, 0, 0.113)),
    ], "truck, lorry, dump truck, toy"),
    "toy train": Thing((0.312, 0.055, 0.082), TRAIN, "train, locomotive, toy"),
    "train set": Thing((0.48, 0.487, 0.092), [
        *TRACK, Moved(LOCOMOTIVE, (0, -0.22, 0.01)),
        Repeat([Moved([Moved(_WAGON, (0, -0.22, 0.01))], turn=29)], 2, turn=27, roles="blue yellow"),
        Moved(HOUSE, (0.05, 0.06, 0)), Moved(TREE, (-0.07, 0.02, 0)), Moved(TREE, (-0.03, 0.11, 0)),
    ], "model train set, train track, railway, toy"),
    "toy boat": Thing((0.195, 0.083, 0.2), [
        Moved([Slab("blue", _HULL, (0, 0.022), radius=0.01)], scale=(0.88, 0.88, 1)),
        Slab("red", _HULL, (0.018, 0.034)),
        rod("board", 0.003, (-0.02, 0, 0.03), (-0.02, 0, 0.2)),
        Slab("linen", [(-0.015, 0.048), (0.075, 0.048), (-0.015, 0.195)], (-0.001, 0.001), 1),
        Slab("linen", [(-0.1, 0.045), (-0.026, 0.048), (-0.026, 0.17)], (-0.001, 0.001), 1),
    ], "boat, sailing boat, sailboat, toy"),
    "toy plane": Thing((0.24, 0.201, 0.075), [
        Horn("red", [(0, -0.09, 0.045), (0, -0.05, 0.045), (0, 0.02, 0.04), (0, 0.1, 0.03)],
            (0.014, 0.022, 0.017, 0.005), 10),
        Slab("board", oval((0, -0.035), (0.12, 0.026)), (0.04, 0.046)),
        Slab("board", oval((0, 0.088), (0.045, 0.014), steps=10), (0.032, 0.036)),
        Slab("red", [(0.06, 0.035), (0.085, 0), (0.1, 0), (0.105, 0.075), (0.088, 0.075)], (-0.003, 0.003), 0),
        Ball("screen", (0.022, 0.04, 0.022), (0, -0.03, 0.064)),
        Moved([Ball("paper", (0.08, 0.004, 0.012))], (0, -0.094, 0.045), roll=35),
        pair(0.05, Moved([wheel("ink", 0.012, 0.008)], (0, -0.05, 0.012), 90),
            rod("ink", 0.002, (0, -0.05, 0.012), (0, -0.04, 0.042))),
    ], "plane, airplane, aeroplane, model airplane, toy"),
    "toy rocket": Thing((0.124, 0.124, 0.23), [
        Lathe("paper", [(0, 0.03), (0.022, 0.03), (0.036, 0.08), (0.037, 0.13), (0.028, 0.175)]),
        Lathe("red", [(0.028, 0.175), (0.016, 0.205), (0, 0.23)]), wheel("blue", 0.014, 0.008, (0, -0.035, 0.13)),
        Repeat([Slab("red", [(0.02, 0.04), (0.05, 0), (0.062, 0), (0.058, 0.05), (0.03, 0.09)], (-0.003, 0.003), 1)], 4,
            turn=90),
    ], "rocket, toy"),
    "building blocks": Thing((0.153, 0.051, 0.135), [
        _block(role, 0.052 * x, 0, 0.045 * z, turn) for role, x, z, turn in (
            ("red", -1, 0, 5), ("board", 0, 0, -4), ("blue", 1, 0, 7), ("yellow", -0.5, 1, -6), ("green", 0.5, 1, 4),
            ("red", 0, 2, 10),
        )
    ], "blocks, building block, wooden block, set of blocks, block, toy"),
    "toy bricks": Thing((0.317, 0.334, 0.084), [
        Repeat([Moved([Repeat(_STUDDED, 1, twist=90)], (0.13, 0, 0))], 7, turn=51, shift=(0.012, 0.012, 0),
            roles=PAINTS),
        Repeat(_STUDDED, 4, (0.006, 0, 0.02), roles=PAINTS),
    ], "bricks, construction toy, toy", variants=2),
    "ring stacker": Thing((0.12, 0.12, 0.178), [
        drum("board", 0.06, 0.014), drum("board", 0.008, 0.15, sides=8), Ball("red", 0.04, (0, 0, 0.158)),
        *(ring(role, 0.045 - 0.007 * n, 0.014, (0, 0, 0.027 + 0.025 * n), 16) for n,
            role in enumerate(("blue", "green", "yellow", "fruit", "pink"))),
    ], "stacking ring, stacking rings, stacking toy, toy"),
    "rainbow stacker": Thing((0.2, 0.05, 0.1), [
        Slab(role, [*oval((0, 0), (0.1 - 0.018 * n,) * 2, (0, 180), 11),
            *oval((0, 0), (0.083 - 0.018 * n,) * 2, (180, 0), 11)], (-0.025, 0.025), 1)
        for n, role in enumerate(("terracotta", "yellow", "sprig", "blue"))
    ], "wooden rainbow, rainbow, toy"),
    "beach ball": Thing((0.28, 0.28, 0.275), [
        Moved([Moved([Ball(role, (0.28, 0.255, 0.275))], turn=45 * n) for n,
            role in enumerate(("red", "paper", "blue", "yellow"))]),
    ], "ball, toy"),
    "soccer ball": Thing((0.219, 0.218, 0.222), [
        Ball("plastic", 0.218), *(Moved([_PATCH, Repeat([Moved([_PATCH], roll=63.4)], 5, turn=72)], roll=roll)
            for roll in (0, 180)),
    ], "football, ball"),
    "board games": Thing((0.295, 0.213, 0.139), [
        Stack(_GAME, 2, twist=6, grow=(0.08, 0.08, 0), roles="bright blue red"),
        *(Moved([Lathe(role, _PAWN, sides=8)], (0.045 * n - 0.08, 0.03 - 0.02 * n, 0.091), scale=1.6) for n,
            role in enumerate(PAINTS.split())),
    ], "game box, board game box, puzzle box, games", variants=2),
    "board game": Thing((0.3, 0.3, 0.035), [
        Box("paper", (0.3, 0.3, 0.004)), Box("plastic", (0.016, 0.016, 0.016), (0.01, 0.005, 0.005)),
        *(Moved([
            Box(role, (0.1, 0.1, 0.001), (0.09, 0.09, 0.004), 0),
            Repeat([drum(role, 0.011, 0.001, (0.035, 0, 0.004), 8)], 4, (0.03, 0, 0)),
            drum("paper", 0.036, 0.001, (0.09, 0.09, 0.0045), 12),
            Repeat([Lathe(role, _PAWN, (0.075, 0.09, 0.005), 8)], 2, (0.03, 0.01, 0)),
        ], turn=90 * n) for n, role in enumerate(PAINTS.split())),
    ], "ludo, game"),
    "chess set": Thing((0.32, 0.32, 0.083), [
        Box("board", (0.32, 0.32, 0.015)), *(Moved([Repeat([_squares(n)], 4, (0, 0.072, 0))], (0, 0.036 * n - 0.144, 0))
            for n in (0, 1)),
        *(Moved([
            Moved([Repeat([_chessman(role, 0.032)], 8, (0.036, 0, 0))], (-0.126, 0.09, 0.015)),
            *(Moved([pair(0.036 + 0.072 * n, _chessman(role, 0.068 - 0.009 * n))], (0, 0.126, 0.015))
                for n in range(4)),
        ], turn=turn) for role, turn in (("ink", 0), ("paper", 180))),
    ], "chess, chessboard, chess board, game"),
    "jigsaw puzzle": Thing((0.232, 0.273, 0.006), [
        *(Moved([Slab(role, _PIECE, (0, 0.006), radius=0)], (0.072 * (n % 3), 0.072 * (n // 3), 0)) for n,
            role in enumerate(("red", "yellow", "green", "blue", "fruit", "pink"))),
        Moved([Slab("blue", _PIECE, (0, 0.006), radius=0)], (0.08, -0.115, 0), 25),
    ], "puzzle, jigsaw, puzzle board, puzzle piece"),
    "storybook": Thing((0.201, 0.2, 0.015), [
        Repeat([Repeat([Box("blue", (0.2, 0.2, 0.002), radius=0)], 2, (0, 0, 0.012)),
            Box("blue", (0.004, 0.2, 0.014), (-0.099, 0, 0))], 1, roles="blue yellow pink"),
        Box("paper", (0.194, 0.192, 0.01), (0, 0, 0.002), 0),
        Moved([Moved(HOUSE, (0.025, 0, 0)), Moved(TREE, (-0.04, 0, 0))], (0, -0.075, 0.0142), lean=90,
            scale=(1.2, 0.004, 1.2)),
        Box("paper", (0.12, 0.018, 0.0005), (0, 0.068, 0.014), 0),
    ], "story book, picture book, board book, coloring book, colouring book, book",
        top=(0.0145, 0.18, 0.18), variants=3),
    "crayons": Thing((0.126, 0.108, 0.009), [
        Moved([Lathe(role, _CRAYON, sides=6)], (0.017 * n, 0.008 * (n % 3), 0), 4 * n + 3 * (n % 2), -90)
        for n, role in enumerate(("red", "fruit", "yellow", "green", "blue", "pink"))
    ], "wax crayons"),
    "xylophone": Thing((0.261, 0.163, 0.024), [
        *(rod("board", 0.009, (-0.13, 0.045 * s, 0.009), (0.13, 0.025 * s, 0.009)) for s in SIDES),
        *(Box(role, (0.028, 0.14 - 0.01 * n, 0.006), (0.035 * n - 0.105, 0, 0.018))
          for n, role in enumerate(("red", "fruit", "yellow", "sprig", "green", "blue", "pink"))),
        rod("board", 0.003, (-0.08, -0.09, 0.004), (0.08, -0.07, 0.01)), Ball("red", 0.02, (0.08, -0.07, 0.01)),
    ], "toy"),
    "dollhouse": Thing((0.55, 0.265, 0.59), [
        Slab("paper", mirrored((0.24, 0), (0.24, 0.4), (0, 0.57)), (0.11, 0.12), 1),
        pair(0.47, Box("paper", (0.012, 0.24, 0.4))),
        Repeat([Box("board", (0.47, 0.24, 0.012))], 3, (0, 0, 0.195)), Box("paper", (0.01, 0.22, 0.39), (0.03, 0, 0)),
        Slab("pink", mirrored((0, 0.565), (0.265, 0.38), (0.275, 0.395), (0, 0.59)), (-0.135, 0.13), 1),
        Box("red", (0.04, 0.04, 0.1), (0.14, 0, 0.48)),
        Repeat([pair(0.26, Box("blue", (0.07, 0.004, 0.08), (0, 0.108, 0.08), 0))], 2, (0, 0, 0.195)),
        wheel("blue", 0.03, 0.004, (0, 0.108, 0.47)),
        Box("pink", (0.13, 0.08, 0.035), (-0.12, -0.03, 0.207), 0.008),
        Box("board", (0.01, 0.08, 0.065), (-0.19, -0.03, 0.207)),
        Box("yellow", (0.12, 0.06, 0.035), (-0.11, 0, 0.012), 0.008),
        Box("yellow", (0.12, 0.02, 0.07), (-0.11, 0.035, 0.012), 0.008),
        Lathe("red", [(0.02, 0), (0.005, 0.01), (0.005, 0.05), (0.04, 0.05), (0.04, 0.057), (0, 0.057)],
            (0.13, -0.04, 0.012), 12),
        Box("green", (0.06, 0.04, 0.09), (0.12, 0.02, 0.207)),
    ], "doll house, dolls house, toy"),
    "bunting": Thing((1.415, 0.02, 0.3), [
        Tube("linen", [(-0.7, 0, 0.3), (-0.3, 0, 0.19), (0.3, 0, 0.19), (0.7, 0, 0.3)], 0.003, 0.3),
        pair(1.4, wheel("brass", 0.007, 0.02, (0, 0, 0.3), 8)),
        *(Moved([Slab(("accent", "pale", "glaze")[n % 3], [(-0.07, 0), (0, -0.18), (0.07, 0)], (-0.002, 0.002), 1, 0)],
                (0.16 * n, 0, 0.187 + 0.0058 * n * n), roll=-4 * n) for n in range(-4, 5)),
    ], "garland, pennants", hangs=True),
}  # fmt: skip
