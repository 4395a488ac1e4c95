"""Clothes, shoes and bags, on hooks or set down."""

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
from .rods import SIDES, four, mirrored, oval, pair, rod, smoothed, wheel
from .row import Thing


def _hook(depth: float) -> Part:
    """A peg that reaches the origin from a wall `depth` behind it."""
    return Moved(
        [
            wheel("frame", 0.009, depth + 0.02, (0, depth / 2 - 0.01, 0), 8),
            wheel("frame", 0.022, 0.014, (0, -0.022, 0), 12),
        ]
    )


def _garment(role: str, length: float, hem: float, sleeve: float = 0.56, depth: float = 0.09) -> list[Part]:
    """On a hanger whose hook is at the origin."""
    yoke = mirrored((0.045, -0.05), (0.19, -0.105), (0.205, -0.17), (0, -0.2))
    arm = Drape(role, (0.08, 0.12, 0.11, 0.085), sleeve, 0.8 * depth, folds=1)
    return [
        rod("chrome", 0.003, (0, 0, 0.012), (0, 0, -0.06)), Slab(role, yoke, (-0.36 * depth, 0.36 * depth), 1, 0.02),
        Drape(role, (0.36, 0.36, (0.36 + hem) / 2, hem), length - 0.06, depth, (0, 0, -0.11), 2),
        *(Moved([arm], (0.165 * s, -0.008, -0.11), roll=-3.5 * s / sleeve**1.3) for s in SIDES),
    ]  # fmt: skip


def _buttoned(role: str, buttons: str, count: int, lapel: float, depth: float) -> list[Part]:
    front = -depth / 2
    collar = [[(0.04 * s, -0.04), (0.095 * s, -0.1), (0.004 * s, -lapel)] for s in SIDES]
    return [
        *(Slab(role, outline, (front - 0.01, 0), 1) for outline in collar),
        Slab("ink", [(-0.038, -0.048), (0.038, -0.048), (0, -lapel)], (front - 0.002, 0), 1, 0),
        Repeat([wheel(buttons, 0.01, 0.02, (0.01, front + 0.006, -lapel - 0.04), 8)], count, (0, 0, -0.11)),
    ]


def _two(*shoe: Part) -> list[Part]:
    return [Moved(shoe, (-0.056, 0, 0), -4), Moved(shoe, (0.056, 0.012, 0), 5)]


def _shoe(role: str, sole: str, thick: float, collar: float = 0.065) -> list[Part]:
    """With its toe to the front. `collar` is the height of the opening."""
    dome = Lathe(role, [(1, 0), (0.96, 0.4), (0.78, 0.75), (0.42, 0.95), (0, 1)], sides=14)
    quarter = [(0.038, 0), (0.04, 0.4 * collar), (0.034, collar), (0.03, collar)]
    return [
        Slab(sole, _SOLE, (0, thick), radius=0.003), Moved([dome], (0, -0.04, thick), scale=(0.045, 0.094, 0.042)),
        Moved([Lathe(role, quarter, sides=14), Lathe("ink", [(0.03, collar), (0, collar - 0.02)], sides=14)],
            (0, 0.072, thick), scale=(1, 1.55, 1)),
        Horn(role, [(0, -0.075, thick + 0.016), (0, -0.02, thick + 0.026), (0, 0.028, thick + 0.037)],
            (0.018, 0.03, 0.033)),
    ]  # fmt: skip


def _laces(role: str, thick: float) -> Part:
    return Repeat([Box(role, (0.036, 0.005, 0.008), (0, -0.045, thick + 0.044), 0)], 4, (0, 0.017, 0.0052))


def _strap(role: str, width: float, low: float, high: float, y: float = 0, radius: float = 0.006) -> Tube:
    return Tube(
        role,
        [(-width / 2, y, low), (-width / 2.6, y / 2, high), (width / 2.6, y / 2, high), (width / 2, y, low)],
        radius,
        0.08,
    )


def _hat(role: str, brim: float) -> list[Part]:
    profile = [(0, 0), (brim, 0), (brim, 0.005), (0.09, 0.012), (0.08, 0.08), (0.06, 0.1), (0, 0.095)]
    return [Lathe(role, profile, sides=24), Lathe("ink", [(0.092, 0.012), (0.088, 0.04), (0.08, 0.04)], sides=24)]


_SOLE = smoothed(mirrored((0.028, -0.138), (0.052, -0.07), (0.04, 0.03), (0.043, 0.1), (0.024, 0.137)))
_BACKPACK: list[Part] = [
    Cloth("accent", (0.29, 0.15, 0.3), squareness=6), Ball("accent", (0.28, 0.15, 0.26), (0, 0, 0.27)),
    Cloth("accent", (0.21, 0.07, 0.17), (0, -0.075, 0.03), 5), Box("ink", (0.17, 0.01, 0.006), (0, -0.107, 0.155), 0),
    Box("leather", (0.045, 0.012, 0.045), (0, -0.072, 0.26)), Box("leather", (0.27, 0.135, 0.035), radius=0.011),
    _strap("leather", 0.08, 0.38, 0.445), *(Horn("leather",
        [(0.06 * s, 0.05, 0.35), (0.15 * s, 0.07, 0.24), (0.165 * s, 0.07, 0.12), (0.12 * s, 0.05, 0.04)], (0.012,) * 4,
        5) for s in SIDES),
]  # fmt: skip
_FURLED: list[Part] = [
    Lathe("dark", [(0, 0), (0.005, 0), (0.006, 0.06), (0.045, 0.52), (0.008, 0.6)], sides=12, pleat=0.4),
    Tube("frame", [(0, 0, 0.55), (0, 0, 0.85), (0.08, 0, 0.85), (0.08, 0, 0.77)], 0.009, 0.05),
]  # fmt: skip
_KEY: list[Part] = [
    ring("chrome", 0.009, 0.004, (0.018, 0, 0), 8),
    Slab("chrome", [(0.028, -0.004), (0.062, -0.003), (0.06, 0.005), (0.028, 0.004)], (-0.001, 0.001)),
]  # fmt: skip
_RAIL = [("pale", 0.95), ("dark", 0.7), ("linen", 0.72), ("accent", 1.05)]

THINGS = {
    "coat": Thing((0.556, 0.12, 1.092), [
        _hook(0.055), *_garment("card", 1.02, 0.46, 0.6, 0.11), *_buttoned("card", "ink", 4, 0.3, 0.11),
        pair(0.22, Box("card", (0.1, 0.03, 0.035), (0, -0.045, -0.62), 0.005)),
    ], "overcoat, trench coat, clothes", hangs=True),
    "jacket": Thing((0.557, 0.11, 0.713), [
        _hook(0.05), *_garment("blue", 0.64, 0.38, 0.58, 0.1), *_buttoned("blue", "brass", 4, 0.17, 0.1),
        pair(0.19, Box("blue", (0.09, 0.03, 0.1), (0, -0.043, -0.33), 0.005)),
    ], "denim jacket, clothes", hangs=True),
    "shirt": Thing((0.591, 0.075, 0.712), [_hook(0.035), *_garment("accent", 0.64, 0.37, 0.24, 0.06),
        *_buttoned("accent", "paper", 5, 0.12, 0.06)], "blouse, clothes", hangs=True),
    "dress": Thing((0.52, 0.095, 1.032), [
        _hook(0.05), rod("frame", 0.007, (-0.18, 0, -0.09), (0, 0, -0.02), (0.18, 0, -0.09)),
        Slab("accent", mirrored((0, -0.18), (0.06, -0.14), (0.08, -0.04), (0.125, -0.06), (0.16, -0.22), (0.12, -0.42)),
            (-0.02, 0.02), 1, 0.012),
        Drape("accent", (0.24, 0.38, 0.46, 0.52), 0.62, 0.09, (0, 0, -0.39), 5),
        Box("ink", (0.255, 0.06, 0.025), (0, 0, -0.415), 0.008),
    ], "frock, clothes", hangs=True),
    "scarf": Thing((0.207, 0.059, 0.754), [
        _hook(0.03), *(Moved([
            Drape("accent", (0.04, 0.1, 0.12, 0.12), length, 0.035, folds=2),
            Repeat([Box("pale", (0.008, 0.008, 0.07), (-0.05, 0, -length - 0.05), 0)], 6, (0.02, 0, 0)),
        ], (0, 0.008 * s, 0.02), roll=4 * s) for s, length in ((-1, 0.7), (1, 0.56))),
    ], "shawl, clothes", hangs=True),
    "sun hat": Thing((0.36, 0.1, 0.36), [upright([*_hat("wicker", 0.18)], (0, 0, 0))], "straw hat", hangs=True),
    "hat": Thing((0.28, 0.28, 0.1), _hat("card", 0.14), "fedora, felt hat"),
    "baseball cap": Thing((0.176, 0.253, 0.107), [
        Lathe("accent", [(0, 0), *oval((0, 0), (0.088, 0.1), (0, 90), 7)]), Ball("accent", 0.014, (0, 0, 0.1)),
        Slab("dark", oval((0, -0.075), (0.078, 0.09)), (0, 0.007)),
    ], "cap"),
    "tote bag": Thing((0.35, 0.066, 0.662), [
        _hook(0.035), Drape("linen", (0.33, 0.34, 0.35), 0.38, 0.06, (0, 0, -0.26), 1),
        wheel("accent", 0.07, 0.01, (0, -0.026, -0.44)),
        *(Tube("linen", [(-0.08, y, -0.29), (0, 0, 0.03), (0.08, y, -0.29)], 0.007, 0.05) for y in (-0.02, 0.02)),
    ], "tote, shopping bag, bag", hangs=True),
    "shoulder bag": Thing((0.24, 0.08, 0.642), [
        _hook(0.035), Tube("leather", [(-0.11, 0, -0.47), (0, 0, 0.03), (0.11, 0, -0.47)], 0.005, 0.05),
        Box("leather", (0.24, 0.065, 0.18), (0, 0, -0.62), 0.025),
        Box("leather", (0.235, 0.03, 0.11), (0, -0.025, -0.55), 0.01),
        Box("brass", (0.03, 0.008, 0.035), (0, -0.041, -0.565)),
    ], "satchel, bag", hangs=True),
    "handbag": Thing((0.31, 0.132, 0.326), [
        Slab("leather", mirrored((0.15, 0), (0.155, 0.03), (0.125, 0.2)), (-0.06, 0.06), 1, 0.02),
        Box("brass", (0.035, 0.008, 0.03), (0, -0.062, 0.14)),
        *(_strap("leather", 0.14, 0.16, 0.32, y) for y in (-0.06, 0.06)),
    ], "purse, bag"),
    "backpack": Thing((0.357, 0.196, 0.451), _BACKPACK, "rucksack, school bag, bag"),
    "suitcase": Thing((0.384, 0.23, 0.761), [
        Box("glaze", (0.38, 0.22, 0.52), (0, 0, 0.045), 0.04), Box("ink", (0.384, 0.012, 0.524), (0, 0, 0.043), 0.005),
        Repeat([Box("glaze", (0.022, 0.23, 0.42), (-0.12, 0, 0.095), 0.006)], 5, (0.06, 0, 0)),
        four((0.3, 0.15), wheel("ink", 0.025, 0.03, (0, 0, 0.025), 10)),
        pair(0.15, rod("chrome", 0.007, (0, 0.07, 0.55), (0, 0.07, 0.75))),
        Box("ink", (0.18, 0.025, 0.022), (0, 0.07, 0.74), 0.008),
    ], "luggage, trolley case"),
    "vintage suitcase": Thing((0.523, 0.404, 0.161), [
        Box("leather", (0.52, 0.34, 0.16), radius=0.03), Box("bark", (0.523, 0.343, 0.006), (0, 0, 0.105)),
        pair(0.3, Box("card", (0.03, 0.346, 0.161), radius=0.01),
            Box("brass", (0.036, 0.008, 0.035), (0, -0.174, 0.085))),
        rod("card", 0.011, (-0.07, -0.17, 0.075), (-0.06, -0.22, 0.065), (0.06, -0.22, 0.065), (0.07, -0.17, 0.075)),
    ], "luggage, case", top=(0.161, 0.44, 0.28)),
    "umbrella": Thing((0.134, 0.084, 0.859), [_hook(0.045), Moved(_FURLED, (-0.04, 0, -0.83))], "brolly", hangs=True),
    "umbrella stand": Thing((0.336, 0.212, 0.86), [
        vessel("metal", [(0.1, 0), (0.1, 0.42)]), ring("metal", 0.1, 0.006, (0, 0, 0.42)),
        Moved(_FURLED, (0, 0, 0.01), roll=6),
        Repeat([Moved(_FURLED, (0, 0.02, 0.01), 160, roll=7, scale=0.92)], 1, roles="dark red"),
    ], "umbrellas, umbrella holder"),
    "keys": Thing((0.144, 0.144, 0.023), [
        vessel("glaze", [(0.05, 0), (0.066, 0.008), (0.072, 0.022)]),
        ring("brass", 0.014, 0.0015, (-0.012, 0, 0.008), 12),
        Moved([Repeat(_KEY, 3, (0, 0, 0.002), -42, roles="chrome brass brass")], (-0.012, 0, 0.008), 30),
        Box("ink", (0.022, 0.038, 0.01), (-0.03, 0.02, 0.004), 0.004),
    ], "key dish, key bowl, key"),
    "folded clothes": Thing((0.283, 0.24, 0.15), [
        Stack([Cloth("pale", (0.27, 0.23, 0.036), squareness=5)], 3, twist=5, grow=(0.04, 0.04, 0),
            roles="pale accent upholstery blue"),
        Cloth("linen", (0.25, 0.22, 0.03), (0, 0, 0.108), 6),
        Repeat([drum("grey", 0.005, 0.003, (0, 0.01, 0.138), 6)], 3, (0, -0.04, 0)),
        *(Slab("linen", [(0, 0.045), (0.04 * s, 0.02), (0.06 * s, 0.085), (0, 0.1), (0.035 * s, 0.078)], (0.134, 0.15))
            for s in SIDES),
    ], "folded shirts, clothes, laundry", variants=2),
    "heap of clothes": Thing((0.547, 0.42, 0.169), [
        Moved([Drape("pale", (0.3, 0.4, 0.36), 0.42, 0.07, folds=3)], (0, -0.2, 0.035), lean=-90),
        Repeat([Moved([Drape("accent", (0.16, 0.24, 0.2), 0.32, 0.08, folds=3)], (0, -0.14, 0.1), lean=-82)], 2,
            (0.02, 0, 0.03), 115, twist=30, roles="accent linen cover"),
        *(Moved([Horn("blue", [(0, 0, 0.1), (0.14, y, 0.08), (0.22, 2 * y, 0.04), (0.33, y, 0.04)],
            (0.06, 0.06, 0.04, 0.04))], scale=(1, 1.3, 0.6))
          for y in (-0.05, 0.04)),
    ], "pile of clothes, clothes, laundry", variants=2),
    "trainers": Thing((0.217, 0.288, 0.093), _two(*_shoe("accent", "plastic", 0.024), _laces("plastic", 0.024)),
        "sneakers, sports shoes, pair of shoes"),
    "shoes": Thing((0.217, 0.288, 0.081), _two(*_shoe("leather", "ink", 0.012, 0.058), _laces("ink", 0.012)),
        "shoe, leather shoes, pair of shoes"),
    "boots": Thing((0.217, 0.288, 0.184), _two(*_shoe("card", "bark", 0.024, 0.16), _laces("bark", 0.024)),
        "ankle boots, boot, pair of boots"),
    "rain boots": Thing((0.217, 0.288, 0.36), _two(
        *_shoe("green", "ink", 0.02),
        Moved([vessel("green", [(0.036, 0), (0.038, 0.08), (0.049, 0.22), (0.05, 0.32)], sides=14)], (0, 0.07, 0.04),
            scale=(1, 1.25, 1)),
    ), "wellingtons, wellies, rubber boots"),
    "slippers": Thing((0.218, 0.288, 0.06), _two(
        Slab("pale", _SOLE, (0, 0.016), radius=0.006),
        Moved([Lathe("accent", [(0.9, 0), (1, 0), (1, 0.4), (0.8, 0.78), (0.45, 0.95), (0, 1)], sides=14)],
            (0, 0.005, 0.026), lean=-90, scale=(0.048, 0.026, 0.138)),
        Horn("linen", [(-0.042, 0.005, 0.014), (-0.028, 0.005, 0.046), (0.028, 0.005, 0.046), (0.042, 0.005, 0.014)],
            (0.011,) * 4),
    ), "slipper, house shoes"),
    "clothes rail": Thing((1.035, 0.48, 1.562), [
        Tube("metal", [(-0.5, 0, 0.02), (-0.5, 0, 1.55), (0.5, 0, 1.55), (0.5, 0, 0.02)], 0.013, 0.08),
        pair(1.0, Box("metal", (0.035, 0.48, 0.025))),
        rod("metal", 0.01, (-0.5, 0, 0.15), (0.5, 0, 0.15)),
        *(Moved(_garment(role, length, 0.42, depth=0.07), (0.19 * n - 0.285, 0, 1.54), 55) for n,
            (role, length) in enumerate(_RAIL)),
    ], "clothes rack, clothing rack, garment rack", "other"),
}  # fmt: skip
