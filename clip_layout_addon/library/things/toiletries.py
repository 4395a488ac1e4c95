"""What stands about a basin, a bath and a toilet."""

from .hardware import disc
from .parts import Ball, Box, Horn, Lathe, Lettering, Moved, Repeat, Slab, Tube, drum, ring, vessel
from .rods import mirrored
from .row import Thing
from .vessels import band, bottle, jar, labelled, oblong, pump, solid, tray

_BRUSH = [
    Slab("bright", mirrored((0.004, 0), (0.008, 0.012), (0.007, 0.095), (0.003, 0.125), (0.003, 0.145),
                              (0.007, 0.153),
                              (0.006, 0.18)), (-0.003, 0.003), 1, 0.001),
    Repeat([Box("plastic", (0.01, 0.013, 0.004), (0, -0.008, 0.153), 0)], 5, (0, 0, 0.0055)),
]  # fmt: skip
_SOAP = Box("pink", (0.08, 0.052, 0.027), radius=0.0125)
_ROLL = [
    Lathe("linen", [(0.02, 0), (0.055, 0), (0.055, 0.1), (0.02, 0.1)]),
    Lathe("card", [(0.0215, 0.1003), (0.019, 0.1003), (0.019, 0)], sides=12),
]
_AMBER = [solid("amber", [(0.03, 0), (0.033, 0.005), (0.033, 0.1), (0.027, 0.116), (0.013, 0.125)])]
_SHAMPOO = [
    Moved([solid("bright", [(0.028, 0), (0.035, 0.015), (0.037, 0.1), (0.032, 0.15), (0.022, 0.168)]),
           drum("plastic", 0.022, 0.028, (0, 0, 0.168)), *labelled("SHAMPOO", "paper", 0.037, 0.045, 0.11)],
           scale=(1, 0.65, 1)),
]  # fmt: skip
_LOTION = [solid("plastic", [(0.026, 0), (0.028, 0.004), (0.028, 0.145), (0.013, 0.158)]),
           *labelled("LOTION", "clay", 0.028, 0.04, 0.11), *pump("brass", 0.157)]  # fmt: skip

THINGS = {
    "soap dispenser": Thing((0.075, 0.068, 0.167), [
        *_AMBER, *labelled("SOAP", "paper", 0.033, 0.025, 0.08), *pump("ink", 0.124),
    ], "hand soap, liquid soap, soap pump, soap, dispenser"),
    "lotion bottle": Thing((0.07, 0.058, 0.2), _LOTION,
                           "lotion, lotion pump, hand cream, body lotion, bottle, toiletry"),
    "shampoo bottle": Thing((0.075, 0.049, 0.196), [
        Repeat(_SHAMPOO, 1, roles="bright dark glaze"),
    ], "shampoo, conditioner, shower gel, body wash, bottle, toiletry", variants=3),
    "bar of soap": Thing((0.08, 0.052, 0.029), [
        _SOAP, Moved([ring("pink", 0.014, 0.0015, sides=14)], (0, 0, 0.027), scale=(1.7, 0.9, 1)),
    ], "soap, soap bar, bar soap"),
    "soap dish": Thing((0.126, 0.09, 0.031), [
        Moved([vessel("sanitary", [(0.03, 0), (0.04, 0.007), (0.045, 0.018)])], scale=(1.4, 1, 1)),
        Moved([_SOAP], (0, 0, 0.004), 8),
    ], "soap holder, soap stand, soap bar stand, dish"),
    "toothbrush holder": Thing((0.075, 0.07, 0.183), [
        vessel("glaze", [(0.03, 0), (0.034, 0.006), (0.035, 0.1)], 0.004),
        Moved(_BRUSH, (0.008, 0, 0.005), 60, roll=-6, lean=10), Moved(_BRUSH, (0, 0, 0.005), -70, lean=12),
    ], "toothbrush cup, toothbrushes, tooth mug"),
    "toothbrush": Thing((0.18, 0.016, 0.018), [Moved([Repeat(_BRUSH, 1, roles="bright blue")], turn=90, lean=90)],
                        variants=2),
    "electric toothbrush": Thing((0.05, 0.05, 0.236), [
        drum("plastic", 0.025, 0.018),
        solid("plastic", [(0.014, 0.018), (0.014, 0.13), (0.009, 0.155), (0.004, 0.17), (0.003, 0.225)], sides=12),
        Box("blue", (0.012, 0.004, 0.06), (0, -0.013, 0.07)), disc("plastic", 0.008, 0.008, (0, 0.004, 0.228), 12),
        disc("blue", 0.007, 0.009, (0, -0.004, 0.228), 12),
    ], "sonic toothbrush"),
    "toothpaste": Thing((0.152, 0.038, 0.033), [
        Moved([Slab("plastic", [(-0.015, 0), (0.015, 0), (0.013, 0.04), (0.001, 0.13), (-0.001, 0.13), (-0.013, 0.04)],
                    (-0.019, 0.019), 0, 0.0008), drum("red", 0.011, 0.022, (0, 0, -0.022), 12),
               Moved([Lettering("blue", "MINT", (0.07, 0.022))], (0, -0.0083, 0.08), lean=7.6, roll=-90)],
              turn=-90, lean=97.6),
    ], "toothpaste tube, tube of toothpaste"),
    "perfume bottle": Thing((0.062, 0.035, 0.106), [
        Box("clear", (0.062, 0.034, 0.075), radius=0.005), Box("pink", (0.052, 0.025, 0.052), (0, 0, 0.009), 0.004),
        Box("paper", (0.03, 0.035, 0.02), (0, 0, 0.026), 0), drum("brass", 0.009, 0.012, (0, 0, 0.075), 12),
        Box("ink", (0.028, 0.022, 0.02), (0, 0, 0.086), 0.004),
    ], "perfume, cologne, fragrance, scent bottle"),
    "face cream": Thing((0.066, 0.066, 0.052), [
        solid("sanitary", [(0.029, 0), (0.032, 0.005), (0.032, 0.036)]), drum("brass", 0.033, 0.016, (0, 0, 0.036)),
        *labelled("CREAM", "clay", 0.032, 0.008, 0.03),
    ], "cream jar, moisturiser, cosmetics, toiletry"),
    "makeup brushes": Thing((0.09, 0.087, 0.171), [
        vessel("clay", [(0.03, 0), (0.033, 0.08)]),
        Repeat([Moved([drum("ink", 0.004, 0.11, sides=6), drum("brass", 0.0055, 0.022, (0, 0, 0.105), 6),
                       solid("plush", [(0.005, 0.127), (0.014, 0.15), (0.007, 0.163)], sides=8)], (0, 0, 0.005),
                       roll=13)],
               5, turn=72, grow=0.1),
    ], "makeup, make-up brushes, cosmetics"),
    "jar of bath salts": Thing((0.085, 0.086, 0.121), [
        *jar("pink", 0.042, 0.115, "card"), *labelled("BATH", "paper", 0.042, 0.03, 0.06, 16),
    ], "bath salts, jar"),
    "reed diffuser": Thing((0.074, 0.073, 0.243), [
        *bottle("amber", 0.032, 0.095, "brass", "CEDAR", body=0.6),
        Repeat([Moved([drum("board", 0.0016, 0.21, (0, 0, -0.06), 4)], (0.003, 0, 0.088), roll=13)], 7, turn=51,
               grow=0.04),
    ], "diffuser, oil diffuser, aroma diffuser, room fragrance"),
    "tissue box": Thing((0.21, 0.11, 0.163), [
        Box("glaze", (0.21, 0.11, 0.075)), Slab("ink", oblong(0.12, 0.032, 0.015), (0.074, 0.0755)),
        Moved([Lathe("linen", [(0.03, 0), (0.036, 0.025), (0.055, 0.06), (0.06, 0.085)], sides=10, pleat=0.4)],
              (0, 0, 0.07), roll=10, scale=(1.1, 0.3, 1)),
    ], "tissues, box of tissues"),
    "hairbrush": Thing((0.22, 0.07, 0.03), [
        Slab("board", oblong(0.115, 0.07, 0.032), (0, 0.012)),
        Box("board", (0.115, 0.024, 0.012), (0.105, 0, 0), 0.005),
        Slab("ink", oblong(0.098, 0.055, 0.026), (0.011, 0.015)),
        Repeat([Box("ink", (0.003, 0.003, 0.016), (-0.036, y, 0.014), 0) for y in (-0.016, -0.005, 0.005, 0.016)], 7,
               (0.012, 0, 0)),
    ], "hair brush, brush"),
    "hair dryer": Thing((0.19, 0.228, 0.081), [
        Moved([solid("dark", [(0.03, 0), (0.04, 0.015), (0.04, 0.08), (0.027, 0.15)]),
               solid("ink", [(0.027, 0.15), (0.022, 0.19)]), band("chrome", 0.04, 0.02, 0.028)], (0.06, 0, 0.04),
               roll=-90),
        Horn("dark", [(0.01, -0.02, 0.035), (0.02, -0.09, 0.022), (0.035, -0.155, 0.016)], (0.022, 0.019, 0.016)),
        Tube("ink", [(0.035, -0.15, 0.012), (0.04, -0.19, 0.003), (-0.08, -0.17, 0.003), (-0.06, -0.08, 0.003)], 0.003,
             0.05),
    ], "hairdryer, blow dryer"),
    "shaving mirror": Thing((0.156, 0.1, 0.277), [
        solid("metal", [(0.05, 0), (0.048, 0.006), (0.007, 0.015), (0.005, 0.13)]),
        Moved([ring("metal", 0.072, 0.006, sides=24), drum("mirror", 0.07, 0.003, sides=24)], (0, 0, 0.2), lean=-80),
    ], "makeup mirror, vanity mirror, table mirror"),
    "bath brush": Thing((0.34, 0.07, 0.033), [
        Slab("board", oblong(0.11, 0.07, 0.033), (0, 0.012)), Box("board", (0.24, 0.02, 0.011), (0.165, 0, 0), 0.005),
        Moved([Lathe("paper", [(0.028, 0.012), (0.034, 0.032), (0, 0.033)], sides=28, pleat=0.2)], scale=(1.55, 1, 1)),
    ], "back brush, body brush"),
    "bath sponge": Thing((0.125, 0.081, 0.046), [
        Slab("yellow", oblong(0.125, 0.08, 0.036), (0, 0.045), radius=0.014),
        Repeat([drum("crust", 0.0025, 0.001, (0, 0, 0.0445), 6)], 16, shift=(0.04, 0.02, 0.0002)),
        Repeat([disc("crust", 0.0025, 0.001, (0, -0.0395, 0.022), 6)], 6, shift=(0.026, 0.0002, 0.009)),
    ], "body sponge, loofah"),
    "rubber duck": Thing((0.116, 0.071, 0.088), [
        Moved([solid("yellow", [(0.02, 0), (0.031, 0.009), (0.034, 0.023), (0.027, 0.039), (0.012, 0.047)])],
              scale=(1.3, 1, 1)), Ball("yellow", 0.052, (-0.02, 0, 0.062)),
        Horn("yellow", [(0.025, 0, 0.026), (0.043, 0, 0.038), (0.051, 0, 0.055)], (0.018, 0.012, 0.003)),
        Ball("terracotta", (0.03, 0.027, 0.011), (-0.047, 0, 0.057)),
        *(part for y in (-1, 1) for part in (
            Ball("ink", 0.008, (-0.034, y * 0.0175, 0.071)),
            Ball("yellow", (0.044, 0.014, 0.025), (0.007, y * 0.029, 0.028)))),
    ], "duck, rubber ducky, bath toy, toy duck"),
    "bath tray": Thing((0.2, 0.1, 0.014), tray("board", 0.2, 0.1, 0.014), "soap tray, vanity tray, tray",
                       top=(0.008, 0.18, 0.082)),
    "toilet roll": Thing((0.11, 0.11, 0.1), [
        *_ROLL, Box("linen", (0.05, 0.001, 0.1), (0.022, -0.055, 0), 0),
    ], "toilet paper, loo roll, toilet paper roll"),
    "stack of toilet rolls": Thing((0.224, 0.11, 0.2), [
        Moved(_ROLL, at) for at in ((-0.057, 0, 0), (0.057, 0, 0), (0, 0, 0.1))
    ], "toilet rolls, toilet paper, spare rolls"),
    "toilet roll holder": Thing((0.167, 0.12, 0.173), [
        disc("metal", 0.022, 0.008, (0.075, 0.065, 0.02), 12), Moved(_ROLL, (-0.05, 0, -0.012), roll=90),
        Tube("metal", [(0.075, 0.06, 0.02), (0.075, 0, 0), (-0.065, 0, 0), (-0.065, 0, 0.015)], 0.005, 0.012),
        Box("linen", (0.1, 0.001, 0.12), (0, -0.055, -0.13), 0),
    ], "toilet paper holder", hangs=True),
    "toilet brush": Thing((0.102, 0.102, 0.382), [
        vessel("sanitary", [(0.048, 0), (0.051, 0.006), (0.046, 0.13)]), drum("metal", 0.005, 0.3, (0, 0, 0.02), 8),
        Lathe("ink", [(0, 0.09), (0.034, 0.1), (0.036, 0.15), (0.02, 0.165), (0, 0.165)], sides=24, pleat=0.3),
        solid("metal", [(0.007, 0.3), (0.011, 0.37), (0.006, 0.382)], sides=10),
    ], "toilet brush holder, loo brush"),
    "plunger": Thing((0.13, 0.13, 0.45), [
        solid("red", [(0.065, 0), (0.065, 0.012), (0.058, 0.04), (0.038, 0.064), (0.016, 0.074), (0.016, 0.095)]),
        drum("board", 0.011, 0.36, (0, 0, 0.09), 10),
    ], "toilet plunger"),
    "bathroom scales": Thing((0.29, 0.3, 0.042), [
        Slab("plastic", oblong(0.29, 0.3, 0.05), (0, 0.035), radius=0.008),
        *(Box("grey", (0.095, 0.17, 0.004), (x, -0.04, 0.034)) for x in (-0.065, 0.065)),
        drum("chrome", 0.05, 0.04, (0, 0.095, 0)), drum("paper", 0.044, 0.041, (0, 0.095, 0)),
        Moved([Repeat([Box("ink", (0.009, 0.002, 0.001), (0.035, 0, 0), 0)], 12, turn=30),
               Box("red", (0.003, 0.036, 0.001), (0, 0.016, 0), 0)], (0, 0.095, 0.041)),
    ], "bathroom scale, scales, scale, weighing scale"),
    "shower caddy": Thing((0.26, 0.091, 0.204), [
        *tray("metal", 0.26, 0.09, 0.012, 0.004), Box("metal", (0.26, 0.004, 0.06), (0, 0.044, 0)),
        Tube("metal", [(-0.127, 0.044, 0.05), (-0.127, -0.042, 0.05), (0.127, -0.042, 0.05), (0.127, 0.044, 0.05)],
             0.003),
        Moved(_SHAMPOO, (-0.08, 0, 0.004)), Moved(_LOTION, (0.002, 0, 0.004)),
        Moved([*_AMBER, *pump("ink", 0.124)], (0.08, 0, 0.004)),
    ], "shower shelf, shower basket, toiletries", hangs=True),
}  # fmt: skip
