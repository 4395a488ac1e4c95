"""Pots, pans, boards and the tools of a kitchen."""

from collections.abc import Sequence

from .hardware import disc
from .parts import Ball, Box, Cloth, Drape, Horn, Lathe, Moved, Part, Repeat, Slab, Tube, drum, ring, vessel
from .rods import mirrored
from .row import Thing
from .vessels import band, bowl, ear, grips, lid, liquid, oblong, plate, solid, spoon, tray, whisk


def _pan(role: str, grip: str, radius: float, height: float, flare: float = 0.004) -> list[Part]:
    path = [(radius - 0.002, 0, height - 0.012), (radius + 0.04, 0, height), (radius + 0.16, 0, height + 0.012)]
    wall = [(radius - flare - 0.006, 0), (radius - flare, 0.007), (radius, height)]
    return [vessel(role, wall, sides=24), Horn(grip, path, (0.006, 0.009, 0.011))]


def _hung(parts: Sequence[Part], x: float, drop: float) -> Moved:
    """What stands upright from its handle, turned over to hang from the rail."""
    return Moved(parts, (x, 0, -drop), roll=180)


_SPOON = [Moved(spoon("board", 0.29), (0, 0, 0.145), lean=-90)]
_TURNER = [
    Box("ink", (0.014, 0.006, 0.21)), Box("ink", (0.066, 0.003, 0.018), (0, 0, 0.205)),
    Repeat([Box("ink", (0.012, 0.003, 0.06), (-0.027, 0, 0.22), 0)], 4, (0.018, 0, 0)),
    Box("ink", (0.066, 0.003, 0.016), (0, 0, 0.278)),
]  # fmt: skip
_LADLE = [Box("appliance", (0.013, 0.004, 0.27)), Moved([bowl("appliance", 0.036, 0.032)], (0, -0.035, 0.3), roll=180)]
_RAIL = [
    Tube("metal", [(-0.29, 0.03, 0), (-0.29, 0, 0), (0.29, 0, 0), (0.29, 0.03, 0)], 0.006, 0.012),
    *(disc("metal", 0.016, 0.004, (x, 0.032, 0), 12) for x in (-0.29, 0.29)),
]
_HOOK = Box("metal", (0.004, 0.016, 0.04), (0, 0, -0.032), 0)
_PADDLE = mirrored((0.09, 0), (0.1, 0.01), (0.1, 0.23), (0.085, 0.255), (0.03, 0.27), (0.02, 0.29), (0.024, 0.36),
                     (0.012, 0.375))  # fmt: skip
_PEG = disc("board", 0.011, 0.04, (0, 0.022, 0), 12)

THINGS = {
    "frying pan": Thing((0.411, 0.25, 0.068), _pan("steel", "board", 0.125, 0.045, 0.022), "pan, skillet, fry pan"),
    "saucepan": Thing((0.331, 0.17, 0.113), [
        *_pan("appliance", "ink", 0.085, 0.09), liquid("terracotta", 0.081, 0.06, 24),
    ], "pan, pot, sauce pan"),
    "stock pot": Thing((0.331, 0.242, 0.262), [
        vessel("appliance", [(0.11, 0), (0.115, 0.006), (0.115, 0.16), (0.121, 0.165)], sides=24),
        *grips("ink", 0.11, 0.14), liquid("crust", 0.113, 0.13, 24), Moved(_SPOON, (0, 0.02, 0.02), roll=35),
    ], "pot, cooking pot, pasta pot, soup pot"),
    "dutch oven": Thing((0.314, 0.246, 0.154), [
        solid("bright", [(0.095, 0), (0.113, 0.018), (0.12, 0.105)], sides=24), *grips("bright", 0.112, 0.09),
        band("ink", 0.12, 0.103, 0.107, 24), *lid("bright", "ink", 0.123, 0.107),
    ], "casserole, pot, cooking pot, casserole dish"),
    "tea kettle": Thing((0.233, 0.192, 0.218), [
        solid("appliance", [(0.088, 0), (0.096, 0.012), (0.092, 0.06), (0.072, 0.105), (0.042, 0.125)], sides=24),
        *lid("appliance", "ink", 0.043, 0.125),
        Horn("appliance", [(-0.07, 0, 0.06), (-0.11, 0, 0.092), (-0.128, 0, 0.125)], (0.022, 0.014, 0.01)),
        Tube("ink", [(-0.06, 0, 0.11), (-0.07, 0, 0.21), (0.07, 0, 0.21), (0.06, 0, 0.11)], 0.008, 0.06),
    ], "kettle, stovetop kettle, whistling kettle"),
    "moka pot": Thing((0.156, 0.088, 0.19), [
        Lathe("appliance", [(0, 0), (0.05, 0), (0.036, 0.07), (0.036, 0.085), (0.051, 0.155), (0, 0.175)], sides=6),
        drum("ink", 0.038, 0.008, (0, 0, 0.073)), Ball("ink", 0.018, (0, 0, 0.181)),
        Horn("appliance", [(-0.035, 0, 0.12), (-0.062, 0, 0.155)], (0.011, 0.005), 4),
        Tube("ink", [(0.045, 0, 0.147), (0.085, 0, 0.147), (0.08, 0, 0.085)], 0.007, 0.015),
    ], "coffee pot, stovetop espresso maker"),
    "mixing bowl": Thing((0.274, 0.26, 0.184), [
        bowl("clay", 0.125, 0.12), ring("clay", 0.125, 0.005, (0, 0, 0.12), 24),
        Moved(_SPOON, (-0.02, 0, 0.03), roll=47, scale=0.75),
    ], "bowl, large bowl"),
    "colander": Thing((0.304, 0.23, 0.113), [
        Moved([bowl("appliance", 0.115, 0.1)], (0, 0, 0.012)), solid("appliance", [(0.062, 0), (0.05, 0.018)]),
        *grips("appliance", 0.107, 0.108),
        *(Repeat([Box("ink", (0.008, 0.007, 0.007), (r, 0, z), 0)], 12, turn=30)
          for r, z in ((0.087, 0.046), (0.1, 0.066), (0.108, 0.086))),
    ], "strainer, pasta strainer, sieve"),
    "measuring cup": Thing((0.175, 0.116, 0.128), [
        vessel("clear", [(0.045, 0), (0.058, 0.125)]), ear("clear", 0.052, 0.035, 0.11, 0.042, 0.007),
        solid("plastic", [(0.041, 0.005), (0.047, 0.06)]),
        Horn("clear", [(-0.046, 0, 0.1), (-0.072, 0, 0.125)], (0.012, 0.004)),
        Repeat([Box("red", (0.024, 0.002, 0.002), (0, -0.048, 0.025), 0)], 6, (0, -0.0017, 0.016)),
    ], "measuring jug, jug"),
    "chopping board": Thing((0.4, 0.29, 0.02), [
        Slab("board", oblong(0.4, 0.29, 0.03), (0, 0.02), radius=0.004), drum("bark", 0.012, 0.0204, (0.16, 0, 0)),
        *(Box("card", (0.3, 0.005, 0.001), (-0.01, y, 0.0193), 0) for y in (-0.125, 0.125)),
        *(Box("card", (0.005, 0.25, 0.001), (x, 0, 0.0193), 0) for x in (-0.16, 0.14)),
    ], "cutting board, board, bread board", top=(0.02, 0.38, 0.28)),
    "cutting boards": Thing((0.222, 0.085, 0.375), [
        Box("frame", (0.22, 0.085, 0.014)), Slab("board", _PADDLE, (0.008, 0.026), 1, 0.004),
        Moved([Slab("frame", _PADDLE, (-0.03, -0.008), 1, 0.004)], (0.04, 0, 0), scale=0.72),
        disc("ink", 0.008, 0.002, (0, 0.009, 0.345), 12), disc("ink", 0.006, 0.002, (0.04, -0.021, 0.25), 12),
    ], "chopping boards, serving boards"),
    "kitchen knife": Thing((0.045, 0.275, 0.015), [
        Slab("appliance", [(0.01, -0.04), (0.01, 0.07), (0.004, 0.12), (-0.018, 0.085), (-0.032, 0.03),
                           (-0.034, -0.04)],
             (0, 0.003), 2, 0.0005), Box("ink", (0.022, 0.115, 0.014), (0, -0.097, 0), 0.005),
        Repeat([drum("appliance", 0.003, 0.001, (0, -0.13, 0.0135), 6)], 3, (0, 0.032, 0)),
    ], "knife, chef knife, chef's knife"),
    "cheese knife": Thing((0.038, 0.193, 0.012), [
        Slab("appliance", [(0.006, 0), (0.008, 0.07), (0.02, 0.1), (0.004, 0.09), (0.004, 0.105), (-0.016, 0.07),
                           (-0.018, 0.015), (-0.006, 0)], (0, 0.002), 2, 0.0003),
        Box("board", (0.02, 0.09, 0.012), (0, -0.043, 0), 0.005),
        Repeat([drum("ink", 0.004, 0.0023, (-0.004, 0.025, 0), 8)], 3, (0, 0.018, 0)),
    ], "knife"),
    "knife block": Thing((0.238, 0.1, 0.28), [
        Slab("board", [(-0.09, 0), (0.06, 0), (0.11, 0.13), (0.02, 0.195), (-0.09, 0.04)], (-0.05, 0.05), 1, 0.004),
        *(Moved([Box("ink", (0.02, 0.013, long), (0, y, 0.012), 0.004),
                 Box("appliance", (0.02, 0.008, 0.02), (0, y, 0))],
                (x, 0, z), roll=36)
          for x, z, long, ys in ((0.04, 0.178, 0.11, (-0.03, 0, 0.03)), (0.085, 0.146, 0.085, (-0.018, 0.018)))
          for y in ys),
    ], "knives, knife set, knife holder"),
    "utensil holder": Thing((0.183, 0.114, 0.305), [
        vessel("glaze", [(0.052, 0), (0.057, 0.008), (0.057, 0.15)], 0.005),
        Moved(_SPOON, (-0.005, -0.015, 0.01), roll=-13), Moved(_TURNER, (0, 0.02, 0.01), roll=-2),
        Moved(whisk("appliance"), (0.01, -0.005, 0.01), roll=11),
    ], "utensil pot, utensil crock, utensils, wooden spoons, cooking utensils"),
    "whisk": Thing((0.271, 0.065, 0.065), [Moved([Moved(whisk("appliance"), turn=22.5)], roll=84.6)],
                   "balloon whisk, beater"),
    "wooden spoon": Thing((0.059, 0.281, 0.013), spoon("board", 0.28), "cooking spoon"),
    "rolling pin": Thing((0.4, 0.056, 0.055), [
        Moved([solid("board", [(0.028, -0.12), (0.028, 0.12)], sides=14), solid("frame", [
            (0.009, -0.2), (0.014, -0.175), (0.008, -0.125), (0.008, 0.125), (0.014, 0.175), (0.009, 0.2),
        ], sides=10)], lean=90, turn=90),
    ]),
    "grater": Thing((0.11, 0.062, 0.217), [
        Slab("appliance", [(-0.055, 0), (0.055, 0), (0.038, 0.17), (-0.038, 0.17)], (-0.03, 0.03), 1),
        Tube("ink", [(-0.032, 0, 0.168), (-0.032, 0, 0.21), (0.032, 0, 0.21), (0.032, 0, 0.168)], 0.007, 0.015),
        Repeat([Box("ink", (0.009, 0.062, 0.006), (x, 0, 0.025), 0) for x in (-0.025, -0.008, 0.008, 0.025)], 7,
               (0, 0, 0.019)),
    ], "cheese grater, box grater"),
    "mortar and pestle": Thing((0.138, 0.132, 0.138), [
        vessel("grey", [(0.045, 0), (0.042, 0.012), (0.06, 0.035), (0.066, 0.08)], 0.012),
        Horn("grey", [(-0.015, 0, 0.028), (0.025, 0, 0.08), (0.062, 0, 0.13)], (0.018, 0.011, 0.013)),
    ], "mortar, pestle"),
    "dish rack": Thing((0.38, 0.28, 0.232), [
        *tray("plastic", 0.38, 0.28, 0.018),
        *(Tube("chrome", [(0, -0.13, z), (0.18, -0.13, z), (0.18, 0.13, z), (-0.18, 0.13, z), (-0.18, -0.13, z),
                          (0, -0.13, z)], 0.003) for z in (0.06, 0.11)),
        Repeat([Box("chrome", (0.004, 0.004, 0.1), (-0.15, y, 0.01), 0) for y in (-0.13, 0.13)], 7, (0.05, 0, 0)),
        Repeat([Moved([plate("sanitary", 0.11)], (-0.14, 0, 0.12), roll=78)], 4, (0.045, 0, 0)),
        Moved([bowl("glaze", 0.06, 0.07)], (0.11, -0.055, 0.08), roll=180),
        solid("clear", [(0.035, 0.008), (0.029, 0.125)], (0.11, 0.07, 0)),
    ], "dish drainer, draining rack, dishes"),
    "paper towel roll": Thing((0.15, 0.15, 0.299), [
        drum("board", 0.075, 0.014), drum("linen", 0.056, 0.23, (0, 0, 0.014)), liquid("card", 0.021, 0.2445),
        drum("board", 0.009, 0.28, sides=10), Ball("board", 0.028, (0, 0, 0.285)),
        Box("linen", (0.075, 0.002, 0.228), (0.035, -0.055, 0.015), 0),
    ], "paper towel holder, paper towels, kitchen roll"),
    "bread bin": Thing((0.34, 0.235, 0.173), [
        Slab("clay", [(0.11, 0), (0.11, 0.17), (0, 0.17), (-0.05, 0.157), (-0.088, 0.122), (-0.11, 0.07), (-0.11, 0)],
             (-0.17, 0.17), 0, 0.006),
        Slab("board", [(0, 0.02), (0, 0.173), (-0.051, 0.16), (-0.091, 0.124), (-0.113, 0.07), (-0.113, 0.02)],
             (-0.155, 0.155), 0), Box("ink", (0.08, 0.014, 0.012), (0, -0.118, 0.04), 0.004),
    ], "bread box"),
    "dish towel": Thing((0.15, 0.219, 0.015), [
        Cloth("linen", (0.15, 0.22, 0.008)), Cloth("linen", (0.145, 0.21, 0.008), (0.003, 0.003, 0.007)),
        *(Box("blue", (wide, 0.195, 0.001), (x, 0.003, 0.0145), 0)
          for x, wide in ((-0.045, 0.012), (-0.03, 0.004), (0.036, 0.004), (0.051, 0.012))),
    ], "tea towel, kitchen towel, dishcloth, towel"),
    "utensil rail": Thing((0.612, 0.106, 0.371), [
        *_RAIL, Moved([Repeat([_HOOK], 5, (0.11, 0, 0))], (-0.22, 0, 0)),
        _hung(_LADLE, -0.22, 0.025), _hung(_TURNER, -0.11, 0.025), _hung(whisk("appliance"), 0, 0.025),
        _hung(_SPOON, 0.11, 0.025), Drape("pale", (0.02, 0.08, 0.11), 0.33, 0.04, (0.22, 0, -0.025), 2),
    ], "hanging utensils, kitchen rail, utensil rack", hangs=True),
    "pan rack": Thing((0.612, 0.065, 0.416), [
        *_RAIL,
        *(Moved([_HOOK, Moved([Moved(_pan(role, role, r, 0.04, 0.015), turn=90)], (0, 0.03, -0.18 - r), lean=-90)],
                (x, 0, 0)) for role, r, x in (("steel", 0.11, -0.19), ("brass", 0.09, 0.025),
                    ("appliance", 0.07, 0.2))),
    ], "pot rack, hanging pans, pans", hangs=True),
    "knife rack": Thing((0.34, 0.026, 0.3), [
        Box("frame", (0.34, 0.018, 0.045), (0, 0.01, 0.03)),
        *(Moved([Slab("appliance", [(-0.01, 0), (0.028, 0), (0.026, 0.09), (0.012, 0.15), (-0.01, 0.19)],
                      (-0.002, 0.001),
                      1, 0.0005), Box("ink", (0.021, 0.014, 0.11), (0, 0, -0.11), 0.005)], (x, 0, 0), scale=scale)
          for x, scale in ((-0.12, 1), (-0.045, 0.9), (0.03, 0.75), (0.1, 0.6))),
    ], "magnetic knife strip, knives", hangs=True),
    "apron": Thing((0.481, 0.04, 0.895), [
        _PEG, Tube("leather", [(-0.09, 0, -0.2), (0, 0, 0.03), (0.09, 0, -0.2)], 0.005, 0.02),
        Drape("accent", (0.21, 0.24, 0.42, 0.42, 0.42, 0.43), 0.68, 0.025, (0, 0.005, -0.19), 2),
        Box("pale", (0.22, 0.004, 0.14), (0, -0.009, -0.66)),
        *(Horn("leather", [(s * 0.2, 0, -0.46), (s * 0.235, 0, -0.55), (s * 0.228, 0, -0.82)], (0.005,) * 3, 6)
          for s in (-1, 1)),
    ], "kitchen apron", hangs=True),
}  # fmt: skip
