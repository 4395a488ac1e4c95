"""Towels, and what the washing and cleaning are done with."""

import math

from .hardware import disc
from .parts import Box, Cloth, Drape, Horn, Lathe, Lettering, Moved, Part, Repeat, Slab, Stack, Tube, drum, ring, vessel
from .rods import mirrored
from .row import Thing
from .vessels import bottle, solid


def _folded(role: str, width: float, depth: float, height: float) -> list[Part]:
    """Doubled over at the front, so that its sides show two layers."""
    r, back = height / 2, depth / 2
    fold = [(r - back - r * math.sin(a), r + r * math.cos(a)) for a in (n * math.pi / 6 for n in range(7))]
    hems = [(0.3, 0), (0, 0.2), (0, 0.7), (0.3, 0.9), (depth / r - 2, 1), (0.5, 1.1), (0.2, 1.3), (0.2, 1.8), (0.5, 2)]
    outline = [(back - y * r, z * r) for y, z in hems] + fold
    return [Slab(role, outline, (-width / 2, width / 2), 0, r / 6)]


def _rolled(role: str, radius: float, length: float) -> list[Part]:
    """Lying with its spiral to the front."""
    turns = [(0.12 + 0.72 * n / 16, n * math.tau / 7) for n in range(17)]
    spiral = [(radius * r * math.cos(a), -length / 2, radius * (1 + r * math.sin(a))) for r, a in turns]
    body = solid(role, [(0.85 * radius, 0), (radius, 0.012), (radius, length - 0.01), (0.9 * radius, length)], sides=14)
    return [Moved([body], (0, 0.004 - length / 2, radius), lean=90), Horn(role, spiral, [0.14 * radius] * 17, 5)]


_HOOK = [disc("metal", 0.016, 0.005, (0, 0.035, 0.01), 12), disc("metal", 0.007, 0.055, (0, 0.035, 0.01), 12)]
_IRON_SOLE = mirrored((0.052, -0.11), (0.058, -0.04), (0.05, 0.03), (0.028, 0.09), (0.003, 0.125))
_IRON = [
    Slab("appliance", _IRON_SOLE, (0, 0.008)), Slab("plastic", _IRON_SOLE, (0.008, 0.05), radius=0.012),
    Tube("blue", [(0, 0.07, 0.04), (0, 0.035, 0.115), (0, -0.1, 0.115), (0, -0.09, 0.04)], 0.016, 0.04),
    drum("blue", 0.02, 0.01, (0, -0.02, 0.05), 12),
]  # fmt: skip
_BOARD = mirrored((0.16, -0.6), (0.18, -0.57), (0.18, 0.2), (0.15, 0.4), (0.09, 0.55), (0.03, 0.6))
_BUCKET = [
    vessel("appliance", [(0.1, 0), (0.135, 0.25)]), ring("appliance", 0.135, 0.005, (0, 0, 0.25)),
    Moved([Tube("steel", [(-0.138, 0, 0), (-0.13, 0, 0.15), (0.13, 0, 0.15), (0.138, 0, 0)], 0.003, 0.12),
           Moved([drum("board", 0.01, 0.08, sides=8)], (-0.04, 0, 0.15), roll=90)], (0, 0, 0.23), lean=25),
]  # fmt: skip

THINGS = {
    "folded towel": Thing((0.3, 0.22, 0.071), [
        Stack(_folded("pale", 0.3, 0.22, 0.035), 2),
        *(Box("accent", (0.008, 0.19, 0.001), (x, 0, 0.0695), 0) for x in (-0.11, -0.095, 0.095, 0.11)),
    ], "towel, bath towel", top=(0.07, 0.26, 0.18)),
    "stack of towels": Thing((0.322, 0.25, 0.18), [
        Stack(_folded("linen", 0.3, 0.23, 0.045), 4, twist=4, grow=(0.04, 0.03, 0), roles="linen pale accent"),
    ], "towels, folded towels, bath towels, towel", variants=3),
    "washcloth": Thing((0.136, 0.099, 0.048), [
        Stack(_folded("linen", 0.13, 0.09, 0.016), 3, twist=5, roles="linen accent"),
    ], "flannel, face cloth, face towel, towel"),
    "rolled towel": Thing((0.09, 0.21, 0.088), _rolled("linen", 0.045, 0.2), "towel, hand towel"),
    "rolled towels": Thing((0.2, 0.231, 0.182), [
        Moved(_rolled(role, 0.05, 0.22), (x, 0, z))
        for role, x, z in (("linen", -0.05, 0), ("linen", 0.05, 0), ("accent", 0, 0.085))
    ], "towels, spa towels"),
    "basket of towels": Thing((0.334, 0.334, 0.324), [
        vessel("wicker", [(0.142, 0), (0.155, 0.1), (0.16, 0.24)], 0.008), ring("wicker", 0.158, 0.009, (0, 0, 0.24)),
        Repeat([Moved(_rolled("linen", 0.062, 0.3), (0.072, -0.062, 0.165), lean=90)], 3, turn=120, roles="linen pale"),
    ], "towel basket, towels"),
    "hanging towel": Thing((0.28, 0.082, 0.776), [
        *_HOOK, Drape("accent", (0.04, 0.17, 0.24, 0.27, 0.28), 0.75, 0.07, folds=3),
        Drape("accent", (0.03, 0.13, 0.19, 0.21), 0.55, 0.05, (0.01, -0.022, 0), 2),
    ], "towel, bath towel, towel on a hook, towel hook", hangs=True),
    "towel ring": Thing((0.2, 0.069, 0.516), [
        *_HOOK, Moved([ring("metal", 0.075, 0.005)], (0, 0, -0.06), lean=90),
        Drape("pale", (0.11, 0.18, 0.2, 0.2), 0.38, 0.04, (0, 0.008, -0.11), 2),
        Drape("pale", (0.11, 0.18, 0.195), 0.3, 0.04, (0, -0.014, -0.11), 2),
    ], "hand towel, towel, towel holder", hangs=True),
    "bathrobe": Thing((0.554, 0.124, 1.126), [
        *_HOOK, Drape("linen", (0.1, 0.38, 0.36, 0.3, 0.37, 0.42, 0.45, 0.47), 1.1, 0.09, (0, -0.01, 0), 4),
        *(part for s in (-1, 1) for part in (
            Horn("linen", [(s * 0.08, -0.01, -0.08), (s * 0.19, -0.015, -0.2), (s * 0.225, -0.025, -0.62)],
                 (0.035, 0.048, 0.052)),
            Horn("pale", [(s * 0.035, -0.03, 0), (s * 0.065, -0.06, -0.16), (-s * 0.015, -0.06, -0.45)],
                 (0.02, 0.024, 0.01)),
            Horn("pale", [(0, -0.07, -0.47), (s * 0.035, -0.068, -0.58), (s * 0.04, -0.064, -0.78)], (0.014,) * 3, 6),
            Box("pale", (0.09, 0.01, 0.11), (s * 0.12, -0.05, -0.76), 0.004),
        )), Cloth("pale", (0.32, 0.105, 0.035), (0, -0.012, -0.49)),
    ], "robe, dressing gown", hangs=True),
    "laundry detergent": Thing((0.15, 0.082, 0.253), [
        Slab("plastic", [(-0.075, 0), (0.075, 0), (0.075, 0.11), (0.02, 0.13), (0.005, 0.21), (-0.06, 0.21),
                         (-0.075, 0.16)],
             (-0.04, 0.04), 1, 0.012), drum("blue", 0.028, 0.045, (-0.028, 0, 0.208)),
        Tube("plastic", [(0, 0, 0.195), (0.062, 0, 0.19), (0.062, 0, 0.1)], 0.012, 0.04),
        Box("blue", (0.1, 0.082, 0.075), (-0.005, 0, 0.025), 0),
        Lettering("paper", "LAUNDRY", (0.088, 0.03), (-0.005, -0.0415, 0.062)),
    ], "detergent, detergent bottle, washing liquid, fabric softener"),
    "spray bottle": Thing((0.099, 0.078, 0.238), [
        *bottle("blue", 0.038, 0.2, "plastic", "CLEAN", body=0.55),
        Slab("plastic", [(-0.05, 0.218), (-0.012, 0.2), (0.02, 0.2), (0.03, 0.215), (0.015, 0.238), (-0.05, 0.238)],
             (-0.012, 0.012), 1, 0.003), Box("red", (0.012, 0.018, 0.018), (-0.055, 0, 0.219)),
        Horn("red", [(-0.028, 0, 0.212), (-0.032, 0, 0.19), (-0.046, 0, 0.168)], (0.006, 0.005, 0.003), 6),
    ], "cleaning spray, cleaner, cleaning product"),
    "bucket": Thing((0.282, 0.28, 0.375), _BUCKET, "pail, metal bucket"),
    "mop and bucket": Thing((0.302, 0.302, 1.238), [
        vessel("grey", [(0.11, 0), (0.145, 0.24)]), ring("grey", 0.145, 0.006, (0, 0, 0.24)),
        Moved([Lathe("linen", [(0, 0), (0.085, 0), (0.08, 0.2), (0.06, 0.28), (0.02, 0.32)], sides=28, pleat=0.35),
               solid("red", [(0.04, 0.3), (0.014, 0.35)]), drum("board", 0.011, 0.9, (0, 0, 0.33), 8)], (0, 0, 0.012),
               lean=5),
    ], "mop, mop bucket"),
    "broom": Thing((0.3, 0.067, 1.35), [
        *_HOOK, drum("board", 0.012, 1.05, (0, 0, -1.02), 8),
        Moved([Lathe("wicker", [(0, 0), (0.15, 0), (0.11, 0.18), (0.07, 0.28), (0.015, 0.34)], sides=36, pleat=0.12),
               *(ring("red", r, 0.005, (0, 0, z)) for r, z in ((0.105, 0.19), (0.092, 0.225)))], (0, 0, -1.32),
              scale=(1, 0.22, 1)),
    ], "broomstick, sweeping brush", hangs=True),
    "clothes iron": Thing((0.236, 0.116, 0.131), [Moved(_IRON, turn=90)], "steam iron"),
    "ironing board": Thing((1.2, 0.38, 0.87), [
        Moved([Slab("accent", _BOARD, (0.84, 0.87), radius=0.01)], turn=90),
        *(Tube("grey", [(s * 0.32, y, 0.845), (-s * 0.42, y, 0.014)], 0.011)
          for s, y in ((1, -0.04), (1, 0.04), (-1, -0.064), (-1, 0.064))),
        *(Box("grey", (0.026, 0.38, 0.026), (x, 0, 0), 0.008) for x in (-0.42, 0.42)),
    ], kind="other", top=(0.87, 0.7, 0.28)),
    "drying rack": Thing((0.768, 0.536, 0.96), [
        *(Tube("grey", [(-x, -s * 0.22, 0.95), (-x, s * 0.26, 0.008), (x, s * 0.26, 0.008), (x, -s * 0.22, 0.95)],
               0.008,
               0.02) for s, x in ((1, 0.36), (-1, 0.376))),
        *(Box("grey", (0.014, 0.5, 0.014), (x, 0, 0.943)) for x in (-0.368, 0.368)),
        Repeat([Box("grey", (0.74, 0.006, 0.006), (0, -0.24, 0.947), 0)], 7, (0, 0.08, 0)),
        *(Drape(role, (width, width), length, 0.025, (x, y, 0.96), 2) for role, width, length, x, y in (
            ("accent", 0.26, 0.36, -0.16, -0.24), ("linen", 0.5, 0.5, 0.04, 0.08), ("pale", 0.36, 0.42, -0.1, 0.24),
            ("dark", 0.07, 0.2, 0.1, -0.24), ("dark", 0.07, 0.22, 0.21, -0.24))),
    ], "clothes airer, clothes horse, laundry rack, clothes drying rack", "other"),
}  # fmt: skip
