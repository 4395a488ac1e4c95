"""The large things of a child's room, and a cat's tree."""

from .parts import (
    Ball,
    Box,
    Cloth,
    Drape,
    Horn,
    Lathe,
    Moved,
    Part,
    Repeat,
    Slab,
    Stack,
    Tube,
    drum,
    ring,
    upright,
    vessel,
)
from .rods import SIDES, four, limb, mirrored, oval, pair, rod, wheel
from .row import Thing
from .storage import open_box
from .toys import HOUSE, PAINTS, TRACK, TRAIN, TREE


def _table(role: str, width: float, depth: float, height: float) -> list[Part]:
    legs = four((width - 0.08, depth - 0.08), Box("board", (0.04, 0.04, height - 0.025), radius=0.006))
    return [legs, Box(role, (width, depth, 0.025), (0, 0, height - 0.025), 0.008)]


_CHUTE = [(-0.75, 0.04), (-0.55, 0.06), (-0.35, 0.2), (0.1, 0.64), (0.25, 0.72), (0.5, 0.72)]
_BALL = Lathe("pink", oval((0, 0), (0.042, 0.042), (-40, 90), 5), sides=8)
_PUPPET: list[Part] = [
    Lathe("red", [(0.055, 0), (0.03, 0.12)], sides=10), Ball("board", 0.08, (0, 0, 0.15)),
    Lathe("red", [(0.04, 0.175), (0, 0.26)], sides=10), pair(0.03, Ball("ink", 0.01, (0, -0.037, 0.155))),
    rod("red", 0.012, (-0.075, 0, 0.1), (0.075, 0, 0.1)),
]  # fmt: skip
_ROCKER = [*oval((0, 0.8), (0.8, 0.8), (-122, -58), 9), *oval((0, 0.8), (0.755, 0.755), (-58, -122), 9)]

THINGS = {
    "toy chest": Thing((0.8, 0.42, 0.455), [
        four((0.72, 0.34), Box("board", (0.05, 0.05, 0.42))), Box("clay", (0.74, 0.36, 0.38), (0, 0, 0.04)),
        Box("board", (0.8, 0.42, 0.03), (0, 0, 0.425), 0.01),
        *(Moved([Box(role, (0.1, 0.008, 0.1))], (0.14 * n - 0.21, -0.182, 0.18), roll=10 - 20 * (n % 2)) for n,
            role in enumerate(PAINTS.split())),
        Box("brass", (0.05, 0.012, 0.07), (0, -0.2, 0.37)),
    ], "toy box, toy trunk", "other", top=(0.455, 0.74, 0.36)),
    "play tent": Thing((1.122, 1.122, 1.562), [
        Repeat([rod("board", 0.012, (0.55, 0.55, 0), (-0.08, -0.08, 1.55))], 4, turn=90),
        Box("accent", (1.06, 1.06, 0.025), radius=0.01),
        *(Moved([Moved([Slab("linen", outline, (-0.003, 0.003), 1, 0) for outline in outlines], (0, -0.55, 0),
            lean=22.1)], turn=turn) for turn, outlines in (
            (0, [mirrored((0, 0.95), (0.1, 0.55), (0.36, 0.25), (0.38, 0), (0.55, 0), (0.06, 1.3))]),
            *((turn, [mirrored((0.55, 0), (0.06, 1.3))]) for turn in (90, 180, 270)),
        )),
        Moved([Lathe("accent", [(0.245, 0.94), (0.2, 1.02)], sides=4)], turn=45),
        Moved([Cloth("pale", (0.4, 0.13, 0.34))], (0, 0.12, 0.03), lean=25),
    ], "teepee, teepee tent, tipi, tent", "other"),
    "slide": Thing((1.519, 0.49, 1.024), [
        Slab("red", [*_CHUTE, *((x, z - 0.025) for x, z in _CHUTE[::-1])], (-0.19, 0.19), 1),
        *(part for s in SIDES for part in (
            Slab("red", [*((x, z + 0.07) for x, z in _CHUTE), *((x, z - 0.04) for x, z in _CHUTE[::-1])],
                (0.2 * s - 0.01, 0.2 * s + 0.01), 1),
            Tube("board", [(0.2, 0.225 * s, 0), (0.25, 0.225 * s, 1.0), (0.47, 0.225 * s, 1.0), (0.75, 0.225 * s, 0)],
                0.02, 0.1),
        )),
        Repeat([Box("yellow", (0.08, 0.44, 0.02), (0.7, 0, 0.17))], 3, (-0.05, 0, 0.18)),
    ], "toddler slide, mini slide, indoor slide", "other"),
    "ball pit": Thing((1.0, 1.0, 0.368), [
        Lathe("pale", [(0, 0), (0.48, 0), (0.5, 0.02), (0.5, 0.28), (0.485, 0.3), (0.455, 0.3), (0.44, 0.28),
            (0.44, 0.23), (0, 0.29)], sides=32),
        *(Repeat([Moved([_BALL], (0.079 * n, 0, 0.32 - 0.012 * n))], 6 * n or 1, turn=60 / max(n, 1),
            shift=(0.006, 0.006, 0.018), roles="pink yellow blue paper sprig red")
          for n in range(6)),
    ], "ball pool", "other"),
    "rocking horse": Thing((0.848, 0.304, 0.75), [
        *(Slab("board", _ROCKER, (0.14 * s - 0.012, 0.14 * s + 0.012), 1) for s in SIDES),
        pair(0.5, Box("board", (0.06, 0.3, 0.016), (0, 0, 0.08))),
        *(rod("paper", 0.022, (0.25 * x, 0.12 * y, 0.09), (0.14 * x, 0.03 * y, 0.38)) for x in SIDES for y in SIDES),
        limb("paper", (-0.24, 0, 0.4), (0.25, 0, 0.4), (0.085, 0.085)),
        limb("paper", (-0.14, 0, 0.38), (-0.25, 0, 0.68), (0.07, 0.05)),
        limb("paper", (-0.21, 0, 0.67), (-0.4, 0, 0.55), (0.055, 0.035)),
        Ball("red", (0.2, 0.185, 0.12), (0.02, 0, 0.445)),
        Horn("bark", [(-0.26, 0, 0.7), (-0.18, 0, 0.66), (-0.1, 0, 0.48)], (0.015, 0.032, 0.02)),
        rod("board", 0.01, (-0.22, -0.13, 0.58), (-0.22, 0.13, 0.58)),
        Horn("bark", [(0.23, 0, 0.44), (0.32, 0, 0.42), (0.35, 0, 0.24)], (0.012, 0.032, 0.008)),
        *(part for s in SIDES for part in (Ball("ink", 0.018, (-0.28, 0.047 * s, 0.645)),
            Lathe("paper", [(0.018, 0), (0, 0.06)], (-0.24, 0.03 * s, 0.69), 6))),
    ], "ride on toy, rocker, toy", "other"),
    "train table": Thing((1.12, 0.74, 0.49), [
        *_table("sprig", 1.1, 0.72, 0.38), Moved(open_box("board", 1.12, 0.74, 0.09, 0.018), (0, 0, 0.33)),
        Moved([
            Moved(TRACK, scale=(2, 1.25, 1)), Moved(TRAIN, (0, -0.275, 0.01)),
            Moved([Repeat(HOUSE, 2, (0.13, 0.05, 0), twist=30)], (0.05, 0.03, 0), scale=1.4),
            Moved([Repeat(TREE, 3, (-0.08, 0, 0), shift=(0, 0.08, 0))], (-0.06, 0.04, 0), scale=1.3),
            Slab("blue", oval((0.02, -0.12), (0.14, 0.06)), (0, 0.002)),
        ], (0, 0, 0.38)),
    ], "model railway table", "other"),
    "play table": Thing((1.22, 0.5, 0.482), [
        *_table("paper", 0.7, 0.5, 0.48), Box("bright", (0.62, 0.42, 0.05), (0, 0, 0.405)),
        *(Moved([drum(role, 0.13, 0.025, (0, 0, 0.25)),
            Repeat([rod("board", 0.014, (0.11, 0, 0), (0.07, 0, 0.25))], 3, turn=120)], (x, 0, 0))
          for role, x in (("yellow", -0.48), ("glaze", 0.48))),
    ], "activity table, kids table, art table, puzzle table, childrens table", "other", top=(0.48, 0.64, 0.44)),
    "toddler chair": Thing((0.3, 0.3, 0.595), [
        *_table("bright", 0.3, 0.3, 0.29), pair(0.22, Box("board", (0.03, 0.025, 0.26), (0, 0.11, 0.28))),
        Slab("bright", oval((0, 0.48), (0.15, 0.075)), (0.085, 0.1), 1),
        pair(0.19, wheel("bright", 0.04, 0.015, (0, 0.0925, 0.555))),
    ], "kids chair, childs chair", "other"),
    "toy kitchen": Thing((0.73, 0.378, 0.99), [
        Box("paper", (0.7, 0.33, 0.47), (0, 0, 0.04)), four((0.62, 0.26), drum("board", 0.02, 0.04, sides=8)),
        Box("board", (0.73, 0.36, 0.02), (0, 0, 0.51)),
        Box("clay", (0.7, 0.015, 0.45), (0, 0.16, 0.53)), Box("board", (0.73, 0.14, 0.02), (0, 0.11, 0.9)),
        pair(0.34, Box("glaze", (0.31, 0.012, 0.35), (0, -0.17, 0.06)),
            Box("board", (0.16, 0.025, 0.016), (0, -0.185, 0.365))),
        Box("screen", (0.21, 0.004, 0.18), (0.17, -0.177, 0.13)),
        Repeat([wheel("red", 0.02, 0.02, (0.08, -0.172, 0.46), 10)], 3, (0.09, 0, 0)),
        Moved([pair(0.15, drum("ink", 0.06, 0.005))], (0.17, -0.03, 0.53)),
        vessel("red", [(0.05, 0), (0.055, 0.06)], at=(0.245, -0.03, 0.535)),
        vessel("appliance", [(0.09, 0), (0.1, 0.012)], at=(-0.17, -0.03, 0.53)),
        rod("chrome", 0.009, (-0.17, 0.1, 0.53), (-0.17, 0.1, 0.68), (-0.17, 0.01, 0.68), (-0.17, 0.01, 0.64)),
        Repeat([rod("board", 0.005, (0.06, 0.145, 0.86), (0.06, 0.145, 0.75)),
            Ball("board", (0.04, 0.012, 0.05), (0.06, 0.145, 0.73))], 3, (0.09, 0, 0)),
        Repeat([drum("red", 0.03, 0.07, (-0.26, 0.1, 0.92), 10)], 3, (0.09, 0, 0), roles=PAINTS),
    ], "play kitchen, toy kitchen counter", "other"),
    "puppet theatre": Thing((0.8, 0.38, 1.32), [
        Box("blue", (0.76, 0.02, 0.64), (0, -0.15, 0)), pair(0.76, Box("board", (0.02, 0.34, 1.15))),
        Box("board", (0.8, 0.12, 0.02), (0, -0.15, 0.64)),
        Slab("yellow", [(0.39, 1.1), *oval((0, 1.17), (0.39, 0.15), (0, 180), 9), (-0.39, 1.1)], (-0.18, -0.16), 1),
        Box("ink", (0.74, 0.01, 0.6), (0, 0.16, 0.55)),
        pair(0.54, Drape("red", (0.22, 0.2, 0.13, 0.16), 0.46, 0.04, (0, -0.14, 1.12), 3)),
        Moved([Repeat(_PUPPET, 2, (0.18, 0, 0), roles="red green")], (-0.09, -0.13, 0.66)),
        Repeat([wheel("yellow", 0.05, 0.004, (-0.22, -0.161, 0.33), 5)], 3, (0.22, 0, 0)),
    ], "puppet theater, puppet stage", "other"),
    "climbing frame": Thing((0.742, 0.806, 0.748), [
        *(Moved([
            pair(0.72, Box("board", (0.022, 0.06, 0.82), radius=0.008)),
            Repeat([rod("glaze", 0.014, (-0.36, 0, 0.12), (0.36, 0, 0.12))], 5, (0, 0, 0.16),
                roles="glaze bright clay"),
        ], (0, 0.38 * s, 0.014), lean=-27.5 * s) for s in SIDES),
    ], "climbing triangle, climber", "other"),
    "chalkboard easel": Thing((0.555, 0.519, 1.077), [
        *(Moved([
            pair(0.52, Box("board", (0.035, 0.02, 1.1))), Box("board", (0.52, 0.016, 0.56), (0, 0, 0.52)),
            Box("ink", (0.47, 0.019, 0.49), (0, 0, 0.555)),
            Box("board", (0.55, 0.07, 0.025), (0, -0.035, 0.5)),
            upright([ring("yellow", 0.05, 0.005)], (-0.1, -0.01, 0.92)),
            rod("paper", 0.004, (0.02, -0.01, 0.75), (0.02, -0.01, 0.62), (0.17, -0.01, 0.62), (0.17, -0.01, 0.75),
                (0.095, -0.01, 0.84), (0.02, -0.01, 0.75)),
        ], (0, 0.25 * s, 0), 90 + 90 * s, 12.5) for s in SIDES),
    ], "chalkboard, blackboard, kids easel", "other"),
    "play mat": Thing((1.2, 0.9, 0.012), [
        Box(("clay", "glaze", "paper", "bright")[(x + 2 * y) % 4], (0.3, 0.3, 0.012), (0.3 * x, 0.3 * y, 0))
        for x in range(4) for y in range(3)
    ], "puzzle mat, foam mat", "other", top=(0.012, 1.1, 0.8)),
    "changing table": Thing((0.8, 0.54, 0.95), [
        four((0.76, 0.5), Box("frame", (0.04, 0.04, 0.95))),
        Repeat([Box("body", (0.76, 0.5, 0.02), (0, 0, 0.14))], 2, (0, 0, 0.33)),
        Moved(open_box("body", 0.78, 0.52, 0.11, 0.016), (0, 0, 0.82)), Cloth("pale", (0.72, 0.46, 0.1), (0, 0, 0.84)),
        pair(0.35, Moved(open_box("wicker", 0.3, 0.4, 0.18), (0, 0, 0.16)),
            Stack([Cloth("linen", (0.26, 0.32, 0.045), (0, 0, 0.49))], 3, twist=5)),
    ], "baby changing table, changing unit", "other"),
    "canopy bed": Thing((1.675, 2.115, 2.05), [
        four((1.62, 2.06), Box("frame", (0.055, 0.055, 2.05))),
        pair(1.62, Box("frame", (0.045, 2.06, 0.045), (0, 0, 2.0))),
        *(Box("frame", (1.62, 0.045, 0.045), (0, 1.03 * s, 2.0)) for s in SIDES),
        Box("frame", (1.62, 2.06, 0.16), (0, 0, 0.16)),
        Box("frame", (1.6, 0.035, 0.8), (0, 1.03, 0.3)), Box("linen", (1.54, 2.0, 0.22), (0, 0, 0.3), 0.06),
        Box("cover", (1.64, 1.5, 0.3), (0, -0.25, 0.27), 0.08),
        Box("accent", (1.66, 0.5, 0.27), (0, -0.6, 0.315), 0.08),
        pair(0.74, Moved([Cloth("linen", (0.66, 0.44, 0.16), squareness=3)], (0, 0.74, 0.55), lean=-25)),
        four((1.6, 1.72), Moved([Drape("linen", (0.34, 0.24, 0.1, 0.18, 0.22), 1.85, 0.06, folds=3)], (0, 0, 2.0), 90)),
    ], "four poster bed, four poster", "bed"),
    "cat tree": Thing((0.645, 0.47, 1.375), [
        Box("pale", (0.6, 0.45, 0.04), radius=0.011), Box("pale", (0.33, 0.34, 0.3), (-0.12, 0, 0.38), 0.03),
        wheel("ink", 0.095, 0.004, (-0.12, -0.17, 0.52)),
        *(drum("wicker", 0.04, tall, (x, y, 0.04), 12) for x, y,
            tall in ((-0.18, -0.08, 0.35), (-0.12, 0.1, 1.25), (0.2, 0, 0.85))),
        drum("pale", 0.17, 0.035, (0.16, 0, 0.89)), drum("pale", 0.17, 0.03, (-0.12, 0.05, 1.29)),
        ring("pale", 0.16, 0.035, (-0.12, 0.05, 1.34)),
        Box("pale", (0.26, 0.3, 0.03), (0.17, -0.03, 0.28), 0.011),
        rod("ink", 0.002, (0.28, -0.1, 0.89), (0.28, -0.1, 0.7)), Ball("red", 0.045, (0.28, -0.1, 0.68)),
    ], "cat tower, scratching post", "other"),
}  # fmt: skip
