"""Fruit, baking and meals."""

import math
from collections.abc import Sequence

from .hardware import disc
from .parts import Ball, Box, Horn, Lathe, Leaf, Moved, Part, Repeat, Slab, drum, vessel
from .row import Thing
from .vessels import bowl, liquid, oblong, plate, solid, spoon, tray


def _fruit(role: str) -> list[Part]:
    """An apple, with dimples at both ends."""
    skin = [(0, 0.005), (0.015, 0), (0.03, 0.012), (0.039, 0.036), (0.037, 0.057), (0.026, 0.07), (0.012, 0.072)]
    return [Lathe(role, [*skin, (0, 0.064)], sides=14), drum("bark", 0.0018, 0.022, (0, 0, 0.063), 4)]


def _heap(one: Sequence[Part], count: int, reach: float, height: float, rise: float, roles: str = "") -> list[Part]:
    """A ring of them with one on top."""
    outer = Moved(one, (reach, 0, height), roll=-12)
    return [Repeat([outer], count, turn=360 / count, grow=0.04, roles=roles), Moved(one, (0, 0, height + rise), lean=9)]


def _sector(radius: float, start: float, end: float) -> list[tuple[float, float]]:
    steps = max(round((end - start) / 15), 1)
    angles = [math.radians(start + (end - start) * n / steps) for n in range(steps + 1)]
    return [(0, 0), *((radius * math.cos(angle), radius * math.sin(angle)) for angle in angles)]


_ORANGE = [
    solid("fruit", [(0.012, 0), (0.027, 0.01), (0.036, 0.025), (0.038, 0.038), (0.034, 0.054), (0.024, 0.067),
                    (0.008, 0.073)], sides=14), drum("leaf", 0.004, 0.003, (0, 0, 0.072), 5),
]  # fmt: skip
_PEEL = [(0.003, -0.045), (0.009, -0.037), (0.022, -0.026), (0.029, -0.009)]
_LEMON = [Moved([solid("yellow", [*_PEEL, *((r, -z) for r, z in reversed(_PEEL))], sides=10)], (0, 0, 0.028), 90, 90)]
_TOMATO = [Moved(_fruit("red"), scale=(0.85, 0.85, 0.72)),
           Repeat([Leaf("leaf", (0.02, 0.007), (0, 0, 0.051), pitch=20)], 5, turn=72)]  # fmt: skip
_PEAR = [
    solid("sprig", [(0.014, 0), (0.029, 0.011), (0.034, 0.03), (0.029, 0.05), (0.018, 0.069), (0.014, 0.086),
                    (0.006, 0.096)], sides=14), Horn("bark", [(0, 0, 0.094), (0.005, 0, 0.115)], (0.0015, 0.002), 4),
]  # fmt: skip
_BANANA = [
    Horn("yellow", [(0, 0, 0.017), (0.012, -0.022, 0.017), (0.05, -0.055, 0.017), (0.11, -0.065, 0.017),
                    (0.158, -0.048, 0.017), (0.175, -0.036, 0.017)], (0.005, 0.008, 0.017, 0.018, 0.014, 0.004), 6),
    Ball("bark", 0.01, (0.176, -0.035, 0.017)), Ball("bark", 0.013, (0, 0, 0.017)),
]  # fmt: skip
_GRAPES = [
    Repeat([Ball("dark", 0.019, (x, y, z))], count, (0.017, 0, 0), shift=(0.002, 0.002, 0))
    for x, y, z, count in ((0, -0.016, 0.01, 3), (0, 0.016, 0.01, 3), (0.005, 0, 0.024, 3), (0.05, 0, 0.01, 2))
]
_CROISSANT = [
    Moved([solid("crust", [(0.3 * r, 0), (0.85 * r, 0.3 * r), (r, 0.8 * r), (0.8 * r, 1.35 * r), (0.3 * r, 1.65 * r)],
                 sides=10)], (0.04 * math.sin(math.radians(a)), 0.04 * math.cos(math.radians(a)) - 0.018, 0), -a,
          scale=(0.8, 1, 1))
    for a, r in ((0, 0.027), (30, 0.023), (-30, 0.023), (58, 0.018), (-58, 0.018), (82, 0.014), (-82, 0.014),
                 (102, 0.009), (-102, 0.009))
]  # fmt: skip
_COOKIE = [
    solid("crust", [(0.03, 0), (0.032, 0.004), (0.024, 0.009)], sides=12),
    *(Box("soil", (0.007, 0.006, 0.003), (x, y, 0.008), 0) for x, y in ((0.013, 0.008), (-0.012, 0.009), (0, -0.013))),
]
_WEDGE = [
    Slab("yellow", [(-0.05, -0.03), (0.06, -0.03), (-0.035, 0.04)], (0, 0.045)),
    *(disc("crust", r, 0.001, (x, -0.0298, z), 8) for r, x,
      z in ((0.007, -0.025, 0.028), (0.005, 0, 0.013), (0.006, 0.025, 0.027))),
]  # fmt: skip
_SLICE = [(-0.045, 0), (0.045, 0), (0.047, 0.06), (0.055, 0.075), (0.045, 0.095), (0.02, 0.105), (-0.02, 0.105),
          (-0.045, 0.095), (-0.055, 0.075), (-0.047, 0.06)]  # fmt: skip
_CRUMB = [(0.9 * y, 0.005 + 0.9 * z) for y, z in _SLICE]
_TOAST = [Slab("crust", _SLICE, (0, 0.011)), Slab("board", _CRUMB, (0.002, 0.0115))]
_MAKI = [drum("bottle", 0.018, 0.024, sides=10), liquid("plastic", 0.016, 0.0245, 10), liquid("red", 0.007, 0.025, 6)]

THINGS = {
    "apple": Thing((0.078, 0.076, 0.086), [*_fruit("red"), Leaf("leaf", (0.03, 0.016), (0, 0, 0.077))], "fruit"),
    "pear": Thing((0.068, 0.066, 0.115), _PEAR, "fruit"),
    "orange": Thing((0.076, 0.074, 0.075), _ORANGE, "fruit"),
    "lemon": Thing((0.09, 0.058, 0.055), _LEMON, "fruit"),
    "tomato": Thing((0.066, 0.065, 0.061), _TOMATO, "vegetable"),
    "bananas": Thing((0.193, 0.125, 0.064), [
        Moved(_BANANA, turn=-20), Moved(_BANANA, turn=6), Moved(_BANANA, (0, 0, 0.008), -8, roll=-9),
    ], "banana, bunch of bananas, fruit"),
    "bowl of fruit": Thing((0.28, 0.28, 0.137), [
        bowl("glaze", 0.14, 0.075), Repeat([Moved(_fruit("red"), (0.066, 0, 0.024), roll=-14)], 5, turn=72,
                                           roles="red sprig fruit"),
        Moved(_ORANGE, (-0.01, 0.015, 0.062)), Moved(_BANANA, (-0.085, 0.012, 0.085)),
    ], "fruit bowl, bowl, fruit, centerpiece, centrepiece", variants=2),
    "bowl of apples": Thing((0.26, 0.26, 0.15), [
        bowl("board", 0.13, 0.07), *_heap(_fruit("red"), 5, 0.064, 0.024, 0.042),
    ], "fruit bowl, bowl, apples"),
    "bowl of lemons": Thing((0.22, 0.22, 0.117), [
        bowl("sanitary", 0.11, 0.065), *_heap([Moved(_LEMON, turn=65)], 5, 0.055, 0.024, 0.036),
    ], "fruit bowl, bowl, lemons"),
    "bowl of tomatoes": Thing((0.21, 0.21, 0.121), [
        bowl("clay", 0.105, 0.06), *_heap(_TOMATO, 5, 0.055, 0.024, 0.036),
    ], "bowl, tomatoes"),
    "salad bowl": Thing((0.27, 0.27, 0.118), [
        bowl("board", 0.135, 0.095), liquid("leaf", 0.122, 0.075),
        Repeat([Leaf("sprig", (0.075, 0.06), (0, 0, 0.082), pitch=35, droop=0.5)], 26, turn=137.5,
               shift=(0.045, 0.045, 0.004), roles="sprig leaf"),
        Repeat([Ball("red", 0.026, (0.06, 0, 0.105))], 5, turn=72, shift=(0.015, 0.015, 0)),
    ], "bowl, salad, bowl of salad, serving bowl"),
    "popcorn bowl": Thing((0.21, 0.21, 0.128), [
        bowl("red", 0.105, 0.09), solid("paper", [(0.096, 0.08), (0.07, 0.095), (0.03, 0.11)]),
        *(Repeat([Moved([Box("paper", (0.02, 0.018, 0.018), radius=0.006)], (r, 0, z), 30, 25, 20)], count,
                 turn=360 / count, shift=(0.005, 0.005, 0.005), roles="paper paper paper yellow")
          for r, z, count in ((0.08, 0.085, 18), (0.052, 0.098, 12), (0.022, 0.108, 6))),
    ], "popcorn, bowl of popcorn, snack bowl, bowl"),
    "loaf of bread": Thing((0.245, 0.136, 0.085), [
        Moved([solid("crust", [(0.055, 0), (0.067, 0.012), (0.068, 0.03), (0.058, 0.055), (0.04, 0.073),
                               (0.015, 0.082)])],
              scale=(1.8, 1, 1)),
        *(Moved([Ball("board", (0.022, 0.09, 0.03))], (x, 0, z), -25, roll=roll)
          for x, z, roll in ((-0.06, 0.061, -20), (-0.02, 0.07, -5), (0.02, 0.07, 5), (0.06, 0.061, 20))),
    ], "bread, loaf, bread loaf, sourdough"),
    "baguette": Thing((0.44, 0.066, 0.055), [
        Moved([Horn("crust", [(x, 0, 0.03) for x in (-0.22, -0.19, -0.07, 0.07, 0.19, 0.22)],
                    (0.01, 0.027, 0.03, 0.03, 0.027, 0.01), 10)], scale=(1, 1.1, 0.85)),
        Box("crust", (0.34, 0.032, 0.012), (0, 0, -0.002), 0.004),
        Repeat([Moved([Ball("board", (0.07, 0.018, 0.012))], (-0.14, 0, 0.047), 28)], 5, (0.07, 0, 0)),
    ], "bread, french bread"),
    "bread basket": Thing((0.236, 0.236, 0.124), [
        vessel("wicker", [(0.085, 0), (0.11, 0.03), (0.118, 0.06)], 0.007), liquid("linen", 0.106, 0.04),
        *_heap([Ball("crust", (0.068, 0.085, 0.052), (0, 0, 0.026)),
                Ball("board", (0.014, 0.06, 0.012), (0, 0, 0.047))],
               4, 0.056, 0.036, 0.034),
    ], "bread rolls, rolls, bread"),
    "croissant": Thing((0.107, 0.081, 0.045), _CROISSANT, "pastry"),
    "breakfast plate": Thing((0.24, 0.24, 0.027), [
        plate("sanitary", 0.12), Moved(_TOAST, (-0.03, -0.045, 0.011), 12),
        solid("plastic", [(0.038, 0), (0.034, 0.005)], (0.045, -0.01, 0.012), 9),
        Ball("fruit", (0.028, 0.028, 0.018), (0.045, -0.01, 0.018)),
    ], "plate, toast, fried egg, breakfast"),
    "bowl of cereal": Thing((0.187, 0.156, 0.093), [
        bowl("sanitary", 0.078, 0.06), liquid("paper", 0.07, 0.046),
        Moved(spoon("appliance", 0.15), (0.04, 0, 0.062), 90, 22),
        Repeat([drum("crust", 0.008, 0.005, (0, 0, 0.046), 6)], 30, shift=(0.043, 0.043, 0.002)),
    ], "bowl, breakfast bowl, muesli"),
    "cake": Thing((0.264, 0.264, 0.185), [
        solid("sanitary", [(0.06, 0), (0.05, 0.008), (0.016, 0.025), (0.018, 0.07), (0.13, 0.078), (0.132, 0.086)],
              sides=24),
        *(Slab(role, _sector(0.1, -65, 245), span, radius=0.003) for role, span in (
            ("bark", (0.086, 0.116)), ("paper", (0.115, 0.126)), ("bark", (0.125, 0.153)), ("paper", (0.152, 0.166)))),
        Moved([Repeat([Ball("red", 0.022, (0.075, 0, 0.174))], 7, turn=45)], turn=-45),
    ], "cake stand, cake on a stand, dessert"),
    "plate of cookies": Thing((0.2, 0.2, 0.035), [
        plate("sanitary", 0.1), *_heap(_COOKIE, 5, 0.048, 0.011, 0.011),
    ], "cookies, cookie, biscuits"),
    "baking tray": Thing((0.36, 0.26, 0.015), [
        *tray("grey", 0.36, 0.26, 0.014, 0.003), Box("paper", (0.32, 0.23, 0.001), (0, 0, 0.003), 0),
        Repeat([Moved(_COOKIE, (-0.105, y, 0.004), 400 * y) for y in (-0.06, 0.06)], 3, (0.105, 0, 0),
               shift=(0.006, 0.006, 0)),
    ], "cookie sheet, baking sheet, cookies"),
    "cheese": Thing((0.17, 0.211, 0.06), [
        Slab("yellow", _sector(0.085, -60, 240), (0, 0.06), radius=0.008),
        Moved(_WEDGE, (0.02, -0.095, 0), 10, scale=0.8),
    ], "cheese wheel, wheel of cheese"),
    "cheese board": Thing((0.39, 0.2, 0.061), [
        Slab("board", oblong(0.32, 0.2, 0.04), (0, 0.016)), Box("board", (0.08, 0.04, 0.016), (0.19, 0, 0), 0.005),
        Moved(_WEDGE, (-0.08, -0.03, 0.016)), Slab("paper", [(x + 0.09, y + 0.03) for x, y in _sector(0.05, -70, 220)],
            (0.016, 0.044)),
        Moved(_GRAPES, (-0.06, 0.055, 0.016)), Repeat([drum("crust", 0.021, 0.004, (0.03, -0.06, 0.016), 10)], 4,
            (0.024, 0, 0.001)),
    ], "cheeseboard, cheese platter, charcuterie board"),
    "sushi plate": Thing((0.25, 0.13, 0.037), [
        Box("ink", (0.25, 0.13, 0.012), radius=0.004), Moved([Repeat(_MAKI, 4, (0.043, 0, 0))], (-0.085, 0.03, 0.012)),
        Repeat([Box("plastic", (0.024, 0.046, 0.017), (-0.08, -0.03, 0.012), 0.006),
                Box("fruit", (0.028, 0.056, 0.008), (-0.08, -0.03, 0.028), 0.004)], 4, (0.042, 0, 0)),
        Ball("sprig", 0.02, (0.095, 0, 0.02)),
    ], "sushi, plate"),
    "egg box": Thing((0.155, 0.13, 0.123), [
        Box("grey", (0.155, 0.105, 0.035), radius=0.008),
        Moved([Box("grey", (0.155, 0.012, 0.095), radius=0.005)], (0, 0.053, 0.03), lean=12),
        Repeat([Ball("board", (0.043, 0.043, 0.056), (-0.049, y, 0.042)) for y in (-0.025, 0.023)], 3, (0.049, 0, 0)),
    ], "eggs, egg carton, carton of eggs"),
    "carrots": Thing((0.228, 0.148, 0.031), [
        Moved([Horn("fruit", [(-0.09, 0, 0.004), (0, 0, 0.012), (0.06, 0, 0.015), (0.068, 0, 0.015)],
                    (0.003, 0.012, 0.015, 0.008)),
               *(Leaf("leaf", (0.07, 0.018), (0.066, 0, 0.016), by, 14, 0.2) for by in (-20, 0, 20))], (0, y, 0), turn)
        for y, turn in ((-0.032, -7), (0, 0), (0.032, 8))
    ], "carrot, vegetables"),
    "pizza box": Thing((0.3, 0.33, 0.318), [
        *tray("card", 0.3, 0.3, 0.03, 0.003), Moved([Box("card", (0.3, 0.005, 0.29))], (0, 0.147, 0.03), lean=6),
        Slab("crust", _sector(0.135, -30, 250), (0.003, 0.012)),
        Slab("yellow", _sector(0.118, -29, 249), (0.005, 0.014)),
        *(Repeat([drum("red", 0.015, 0.002, (r, 0, 0.014), 10)], count, turn=by)
          for r, count, by in ((0.09, 7, 38), (0.045, 3, 100))),
    ], "pizza, takeaway"),
}  # fmt: skip
