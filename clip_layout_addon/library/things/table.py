"""Crockery, cutlery, table linen and trays."""

from .parts import Ball, Box, Cloth, Horn, Lathe, Moved, Repeat, Slab, Tube, drum, vessel
from .rods import mirrored
from .row import Thing
from .vessels import band, bowl, ear, labelled, lid, liquid, oblong, plate, solid, spoon, tray

_MUG = [vessel("glaze", [(0.036, 0), (0.04, 0.008), (0.04, 0.095)], 0.004), ear("glaze", 0.038, 0.022, 0.075, 0.034)]
_SAUCER = vessel("sanitary", [(0.035, 0), (0.055, 0.004), (0.072, 0.012)], sides=24)
_CUP = [
    vessel("sanitary", [(0.02, 0), (0.033, 0.012), (0.042, 0.034), (0.046, 0.058)]),
    ear("sanitary", 0.039, 0.022, 0.048, 0.028, 0.0035),
]
_FORK = [
    Slab("appliance", mirrored(
        (0.004, -0.1), (0.008, -0.092), (0.006, -0.04), (0.003, 0.025), (0.012, 0.042), (0.013, 0.058),
    ), (0, 0.004), 2, 0.001),
    Repeat([Box("appliance", (0.0036, 0.04, 0.003), (-0.0105, 0.076, 0), 0)], 4, (0.007, 0, 0)),
]  # fmt: skip
_BLADE = [(-0.007, 0), (0.007, 0), (0.007, 0.11), (-0.002, 0.105), (-0.011, 0.08), (-0.013, 0.015)]
_SHAKER = [
    solid("chrome", [(0.017, 0.062), (0.017, 0.075), (0.012, 0.082), (0.006, 0.084)]),
    solid("clear", [(0.022, 0), (0.024, 0.005), (0.016, 0.062)], sides=10),
    solid("plastic", [(0.0244, 0.005), (0.0185, 0.048)], sides=10),
    Repeat([Box("ink", (0.002, 0.002, 0.003), (0.007, 0, 0.0815), 0)], 5, turn=72),
]

THINGS = {
    "mug": Thing((0.117, 0.08, 0.095), _MUG, "cup"),
    "coffee mug": Thing((0.122, 0.086, 0.09), [
        vessel("sanitary", [(0.034, 0), (0.041, 0.012), (0.043, 0.09)], 0.004), liquid("bark", 0.04, 0.076),
        ear("sanitary", 0.04, 0.022, 0.072, 0.034),
    ], "cup, mug of coffee"),
    "teacup": Thing((0.144, 0.144, 0.061), [
        _SAUCER, Moved([*_CUP, liquid("amber", 0.042, 0.047)], (0, 0, 0.003)),
    ], "tea cup, cup, coffee cup, cup and saucer, cup of tea"),
    "takeaway cup": Thing((0.09, 0.09, 0.132), [
        solid("paper", [(0.029, 0), (0.042, 0.115)]), Lathe("card", [(0.034, 0.035), (0.04, 0.088)]),
        solid("ink", [(0.045, 0.112), (0.045, 0.12), (0.039, 0.121), (0.036, 0.132)]),
    ], "paper cup, coffee cup, cup"),
    "teapot": Thing((0.265, 0.156, 0.147), [
        solid("glaze", [(0.045, 0), (0.068, 0.02), (0.078, 0.055), (0.07, 0.09), (0.052, 0.11), (0.038, 0.117)]),
        *lid("glaze", "glaze", 0.04, 0.117), ear("glaze", 0.064, 0.03, 0.095, 0.06, 0.007),
        Horn("glaze", [(-0.06, 0, 0.04), (-0.098, 0, 0.058), (-0.112, 0, 0.095), (-0.13, 0, 0.114)],
             (0.02, 0.014, 0.009, 0.007)),
    ], "tea pot"),
    "sugar bowl": Thing((0.139, 0.1, 0.092), [
        solid("sanitary", [(0.028, 0), (0.045, 0.015), (0.05, 0.038), (0.04, 0.062)]),
        *lid("sanitary", "sanitary", 0.042, 0.062),
        Repeat([ear("sanitary", 0.044, 0.025, 0.052, 0.022, 0.0035)], 2, turn=180),
    ], "sugar pot"),
    "milk jug": Thing((0.112, 0.076, 0.098), [
        vessel("sanitary", [(0.028, 0), (0.038, 0.02), (0.036, 0.05), (0.027, 0.075), (0.031, 0.095)]),
        Horn("sanitary", [(-0.02, 0, 0.072), (-0.042, 0, 0.095)], (0.012, 0.004)),
        ear("sanitary", 0.029, 0.03, 0.08, 0.034, 0.004),
    ], "creamer, milk pitcher, jug"),
    "pitcher": Thing((0.203, 0.138, 0.224), [
        vessel("glaze", [(0.05, 0), (0.066, 0.03), (0.069, 0.08), (0.056, 0.14), (0.045, 0.18), (0.053, 0.22)], 0.005),
        Horn("glaze", [(-0.034, 0, 0.18), (-0.052, 0, 0.205), (-0.076, 0, 0.22)], (0.016, 0.015, 0.005)),
        ear("glaze", 0.052, 0.075, 0.195, 0.065, 0.008),
    ], "jug, water jug"),
    "dinner plate": Thing((0.26, 0.26, 0.02), [
        plate("sanitary", 0.13), Lathe("dark", [(0.124, 0.0199), (0.12, 0.0195)], sides=28),
    ], "plate, dish", top=(0.005, 0.17, 0.17)),
    "side plate": Thing((0.2, 0.2, 0.02), [plate("glaze", 0.1)], "plate, dish, dessert plate", top=(0.005, 0.13, 0.12)),
    "stack of plates": Thing((0.233, 0.233, 0.084), [
        Repeat([Lathe("sanitary", [(0, 0), (0.07, 0), (0.115, 0.014), (0.115, 0.018), (0.075, 0.007), (0, 0.007)],
                      sides=24)], 7, (0, 0, 0.011), shift=(0.002, 0.002, 0)),
    ], "plates, dishes, crockery, dinnerware"),
    "cereal bowl": Thing((0.15, 0.15, 0.066), [bowl("glaze", 0.075, 0.065)], "bowl, small bowl, dish"),
    "stack of bowls": Thing((0.144, 0.144, 0.115), [
        Repeat([bowl("clay", 0.072, 0.06)], 4, (0, 0, 0.018), roles="clay sanitary glaze"),
    ], "bowls, crockery", variants=2),
    "serving platter": Thing((0.403, 0.26, 0.024), [
        Moved([plate("sanitary", 0.13), Lathe("blue", [(0.125, 0.02), (0.11, 0.0183)], sides=28)],
              scale=(1.55, 1, 1.2)),
    ], "platter, serving dish, serving plate", top=(0.006, 0.24, 0.11)),
    "egg cup": Thing((0.048, 0.048, 0.081), [
        vessel("glaze", [(0.02, 0), (0.018, 0.005), (0.007, 0.013), (0.019, 0.027), (0.024, 0.046)]),
        Ball("paper", (0.042, 0.042, 0.058), (0, 0, 0.052)),
    ], "boiled egg"),
    "butter dish": Thing((0.17, 0.11, 0.043), [
        *tray("sanitary", 0.17, 0.11, 0.012), Box("yellow", (0.09, 0.06, 0.035), (-0.012, 0, 0.008), 0.004),
        Moved([Box("yellow", (0.007, 0.06, 0.035))], (0.052, 0, 0.008), roll=-25),
    ], "butter"),
    "salt shaker": Thing((0.049, 0.046, 0.084), _SHAKER,
                         "salt cellar, salt, shaker"),
    "fork": Thing((0.026, 0.196, 0.004), _FORK, "cutlery, silverware"),
    "table knife": Thing((0.02, 0.198, 0.006), [
        Slab("appliance", _BLADE, (0, 0.002), 2, 0.0005), Box("appliance", (0.015, 0.092, 0.006), (0, -0.042, 0)),
    ], "knife, butter knife, cutlery"),
    "spoon": Thing((0.04, 0.19, 0.009), spoon("appliance", 0.19), "tablespoon, soup spoon, cutlery"),
    "teaspoon": Thing((0.027, 0.13, 0.006), spoon("brass", 0.13), "small spoon"),
    "chopsticks": Thing((0.045, 0.23, 0.015), [
        Box("sanitary", (0.045, 0.014, 0.01), (0, 0.07, 0), 0.004),
        *(Horn("bark", [(1.5 * x, -0.115, 0.0035), (x, 0.115, 0.0135)], (0.0035, 0.0018), 6) for x in (-0.007, 0.007)),
    ], "chopstick pair, chopstick"),
    "napkin": Thing((0.101, 0.199, 0.009), [
        Cloth("accent", (0.1, 0.2, 0.005)), Moved([Cloth("accent", (0.088, 0.196, 0.005))], (-0.004, 0, 0.004), 3),
        *(Box("pale", (0.08, 0.004, 0.001), (-0.001, y, 0.0085), 0) for y in (-0.07, -0.06)),
    ], "serviette, cloth napkin, folded napkin", top=(0.009, 0.08, 0.2)),
    "placemat": Thing((0.42, 0.28, 0.003), [
        Slab("pale", oblong(0.42, 0.28, 0.015), (0, 0.0027)),
        *(Box("accent", (0.006, 0.276, 0.001), (x, 0, 0.002), 0) for x in (-0.19, -0.175, 0.175, 0.19)),
    ], "place mat, table mat", top=(0.003, 0.41, 0.27)),
    "table runner": Thing((1.06, 0.3, 0.003), [
        Box("pale", (1, 0.3, 0.0027), radius=0),
        *(Box("accent", (1, 0.012, 0.001), (0, y, 0.002), 0) for y in (-0.125, -0.1, 0.1, 0.125)),
        *(Repeat([Box("pale", (0.03, 0.01, 0.002), (x, -0.14, 0), 0)], 11, (0, 0.028, 0)) for x in (-0.515, 0.515)),
    ], top=(0.003, 0.95, 0.28)),
    "coaster": Thing((0.1, 0.1, 0.005), [
        Slab("card", oblong(0.1, 0.1, 0.012), (0, 0.0047), radius=0.001),
        *(Lathe("bark", [(r, 0.005), (r - 0.003, 0.005)], sides=24) for r in (0.042, 0.034)),
    ], "drink coaster, drinks mat", top=(0.005, 0.095, 0.095)),
    "serving tray": Thing((0.45, 0.28, 0.064), [
        *tray("frame", 0.45, 0.28, 0.035),
        *(Tube("metal", [(x, -0.05, 0.03), (x, -0.05, 0.06), (x, 0.05, 0.06), (x, 0.05, 0.03)], 0.004, 0.015)
          for x in (-0.221, 0.221)),
    ], "tray, wooden tray, drinks tray", top=(0.008, 0.425, 0.255)),
    "round tray": Thing((0.32, 0.32, 0.053), [
        vessel("metal", [(0.155, 0), (0.16, 0.025)], sides=32),
        Repeat([Tube("metal", [(0.153, -0.04, 0.02), (0.153, -0.04, 0.05), (0.153, 0.04, 0.05), (0.153, 0.04, 0.02)],
                     0.003, 0.015)], 2, turn=180),
    ], "tray, metal tray, decorative tray", top=(0.004, 0.26, 0.16)),
    "thermos": Thing((0.115, 0.082, 0.262), [
        solid("green", [(0.038, 0), (0.04, 0.005), (0.04, 0.19)]), band("appliance", 0.04, 0.005, 0.02),
        solid("appliance", [(0.041, 0.19), (0.041, 0.215), (0.034, 0.262)]), ear("ink", 0.039, 0.06, 0.17),
    ], "vacuum flask, coffee thermos"),
    "soy sauce bottle": Thing((0.066, 0.066, 0.125), [
        solid("screen", [(0.028, 0), (0.033, 0.012), (0.028, 0.045), (0.015, 0.085), (0.014, 0.105)]),
        drum("red", 0.018, 0.022, (0, 0, 0.103)), Box("red", (0.05, 0.008, 0.007), (0, 0, 0.115)),
        *labelled("SOY", "yellow", 0.032, 0.014, 0.036),
    ], "soy sauce, sauce bottle, bottle"),
}  # fmt: skip
