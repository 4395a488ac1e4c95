"""Small belongings that descriptions ask for."""

from .hardware import decal, dial, disc, edging, patch
from .parts import (
    Ball,
    Box,
    Cloth,
    Drape,
    Horn,
    Lathe,
    Lettering,
    Moved,
    Part,
    Picture,
    Repeat,
    Slab,
    drum,
    ring,
    upright,
    vessel,
)
from .rods import mirrored, oval, pair, rod, smoothed
from .row import Thing


def _along_y(at_height: float, *parts: Part) -> Moved:
    return Moved(parts, (0, 0, at_height), lean=90)


def _disc_case(role: str, width: float, depth: float) -> list[Part]:
    silver = drum("chrome", 0.4 * width, 0.0012, (0, 0, 0.01))
    return [Box(role, (width, depth, 0.01)), silver, drum("ink", 0.008, 0.0016, (0, 0, 0.01), 10)]


THINGS = {
    "photo album": Thing((0.282, 0.23, 0.043), [
        Box("paper", (0.27, 0.22, 0.034), (0.003, 0, 0.004)),
        *(Box("leather", (0.28, 0.23, 0.004), (0, 0, z)) for z in (0, 0.038)),
        Box("leather", (0.008, 0.23, 0.042), (-0.138, 0, 0)), patch("paper", 0.13, 0.1, (0, 0, 0.042)),
        Moved([Picture((0.11, 0.08), motif="photograph")], (0, 0, 0.0432), lean=90),
    ], "scrapbook"),
    "clipboard": Thing((0.23, 0.32, 0.016), [
        Box("card", (0.23, 0.32, 0.004)), patch("paper", 0.2, 0.28, (0, -0.01, 0.004)),
        Repeat([patch("grey", 0.15, 0.003, (0, -0.11, 0.0047))], 9, (0, 0.024, 0)),
        Box("chrome", (0.09, 0.03, 0.012), (0, 0.135, 0.004), 0.004),
    ]),
    "envelope": Thing((0.22, 0.11, 0.004), [
        Box("paper", (0.22, 0.11, 0.0034)), patch("red", 0.022, 0.026, (0.09, 0.033, 0.0034)),
        Repeat([patch("ink", 0.08, 0.003, (0, -0.025, 0.0034))], 3, (0, 0.012, 0)),
    ], "letter, mail"),
    "pad of sticky notes": Thing((0.076, 0.076, 0.012), [
        Box("yellow", (0.076, 0.076, 0.012), radius=0),
    ], "sticky note, sticky notes, post it, post it note, memo pad"),
    "eraser": Thing((0.05, 0.023, 0.012), [Box("pink", (0.05, 0.022, 0.011), radius=0.003),
        Box("blue", (0.022, 0.023, 0.0115))]),
    "webcam": Thing((0.085, 0.05, 0.058), [
        Box("ink", (0.05, 0.05, 0.008), radius=0.003), drum("ink", 0.006, 0.03, sides=8),
        Box("ink", (0.085, 0.028, 0.03), (0, 0, 0.028), 0.012), disc("screen", 0.011, 0.003, (0, -0.014, 0.043)),
    ]),
    "hard drive": Thing((0.08, 0.115, 0.017), [
        Box("grey", (0.08, 0.115, 0.016), radius=0.005), patch("blue", 0.008, 0.003, (0.025, -0.045, 0.016)),
    ], "external hard drive, external drive"),
    "charger": Thing((0.102, 0.096, 0.025), [
        Box("plastic", (0.04, 0.05, 0.025), radius=0.006),
        rod("plastic", 0.002, (0, -0.025, 0.01), (0, -0.06, 0.002), (0.06, -0.07, 0.002), (0.08, 0.02, 0.002)),
    ], "phone charger, power adapter"),
    "scanner": Thing((0.43, 0.28, 0.062), [
        Box("grey", (0.43, 0.28, 0.045), radius=0.008), Box("ink", (0.43, 0.25, 0.016), (0, 0.015, 0.046), 0.006),
        Repeat([patch("blue", 0.015, 0.008, (0.1, -0.125, 0.045))], 3, (0.03, 0, 0)),
    ], "flatbed scanner"),
    "CD": Thing((0.142, 0.125, 0.012), _disc_case("ink", 0.142, 0.125), "compact disc, disc, cd case"),
    "wallet": Thing((0.11, 0.096, 0.018), [
        *(Box("leather", (0.11, 0.09, 0.009), (0, 0, z), 0.004) for z in (0, 0.009)),
        Box("green", (0.1, 0.07, 0.002), (0, 0.016, 0.008), 0),
    ]),
    "wristwatch": Thing((0.041, 0.22, 0.01), [
        Box("leather", (0.02, 0.22, 0.003)), Moved([dial(0.019, (0, 0, 0), "chrome")], (0, 0, 0.008), lean=90),
        drum("chrome", 0.02, 0.008),
    ], "wrist watch"),
    "necklace": Thing((0.105, 0.166, 0.01), [
        Moved([Repeat([Box("pale", (0.011, 0.011, 0.01), (0.06, 0, 0), 0.004)], 30, turn=12)], scale=(0.8, 1.1, 1)),
        Box("brass", (0.016, 0.024, 0.006), (0, -0.082, 0), 0.003),
    ], "pearl necklace, jewelry, jewellery"),
    "sunglasses": Thing((0.135, 0.135, 0.044), [
        pair(0.066, Box("ink", (0.058, 0.006, 0.042), radius=0.003)), Box("ink", (0.135, 0.006, 0.008), (0, 0, 0.036)),
        pair(0.13, rod("ink", 0.0025, (0, 0, 0.039), (0, 0.1, 0.03), (0, 0.13, 0.0025))),
    ]),
    "lipstick": Thing((0.022, 0.021, 0.078), [
        drum("ink", 0.011, 0.035, sides=10), drum("brass", 0.009, 0.018, (0, 0, 0.035), 10),
        Lathe("red", [(0.0065, 0), (0.0065, 0.016), (0, 0.025)], (0, 0, 0.053), 8),
    ], "makeup, cosmetics"),
    "comb": Thing((0.16, 0.036, 0.004), [
        Box("ink", (0.16, 0.012, 0.004)), Repeat([Box("ink", (0.003, 0.026, 0.003), (-0.077, -0.017, 0), 0)], 23,
            (0.007, 0, 0)),
    ]),
    "razor": Thing((0.042, 0.129, 0.012), [Box("blue", (0.018, 0.12, 0.01), radius=0.004),
        Box("chrome", (0.042, 0.014, 0.012), (0, 0.062, 0))], "shaver"),
    "folded sweater": Thing((0.269, 0.299, 0.061), [
        Cloth("accent", (0.27, 0.3, 0.055)), Moved([ring("accent", 0.045, 0.009)], (0, 0.095, 0.052),
            scale=(1, 0.8, 1)),
    ], "sweater, jumper, hoodie"),
    "folded quilt": Thing((0.422, 0.305, 0.14), [
        Repeat([Cloth("printed", (0.42, 0.3, 0.05), squareness=3)], 3, (0, 0, 0.045), twist=2),
    ], "quilt, comforter"),
    "gift box": Thing((0.203, 0.203, 0.199), [
        Box("red", (0.2, 0.2, 0.15)), Box("yellow", (0.025, 0.203, 0.152)), Box("yellow", (0.203, 0.025, 0.152)),
        pair(0.05, upright([ring("yellow", 0.022, 0.006, sides=10)], (0, 0, 0.172))),
    ], "gift, wrapped present"),
    "crystal": Thing((0.095, 0.097, 0.127), [
        drum("grey", 0.05, 0.018, sides=7),
        *(Moved([Lathe("pink", [(0.015, 0), (0.018, high), (0, high + 0.025)], sides=6)], (0, 0, 0.012), turn, lean)
            for high, turn, lean in ((0.09, 0, 3), (0.06, 40, 28), (0.05, 160, 32), (0.065, 280, 25))),
    ], "crystal cluster, quartz, geode"),
    "snow globe": Thing((0.1, 0.1, 0.12), [
        Lathe("board", [(0.048, 0), (0.04, 0.03), (0, 0.03)]), Ball("clear", 0.1, (0, 0, 0.07)),
        Lathe("green", [(0.022, 0), (0, 0.06)], (0, 0, 0.035), 8),
    ]),
    "music box": Thing((0.157, 0.096, 0.145), [
        Box("board", (0.13, 0.09, 0.055)), Box("board", (0.13, 0.008, 0.09), (0, 0.047, 0.055)),
        patch("red", 0.115, 0.075, (0, 0, 0.055)), Lathe("pink", [(0.002, 0), (0.016, 0.018), (0.004, 0.026),
            (0.006, 0.045), (0, 0.052)], (0, 0, 0.055), 10),
        rod("brass", 0.002, (0.065, 0, 0.025), (0.08, 0, 0.025), (0.08, 0, 0.04), (0.092, 0, 0.04)),
    ]),
    "binoculars": Thing((0.122, 0.165, 0.052), [
        pair(0.07, _along_y(0.026, Lathe("ink", [(0, 0), (0.026, 0), (0.026, 0.08), (0.017, 0.1), (0.017, 0.14),
            (0, 0.14)], sides=12), drum("screen", 0.021, 0.002, (0, 0, -0.001), 12))),
        Moved([Box("grey", (0.04, 0.05, 0.016))], (0, 0, 0.02)),
    ]),
    "dice": Thing((0.052, 0.03, 0.021), [
        Repeat([Box("paper", (0.02, 0.02, 0.02), radius=0.003),
            *(patch("ink", 0.004, 0.004, (n * 0.005, n * 0.005, 0.02)) for n in (-1, 0, 1))], 2, (0.032, 0.01, 0),
            twist=25),
    ]),
    "stack of poker chips": Thing((0.126, 0.049, 0.036), [
        *(Repeat([drum(role, 0.02, 0.003, sides=14), drum("paper", 0.0195, 0.001, (0, 0, 0.003), 14)], count,
            (0, 0, 0.004)) if not x else Moved([Repeat([drum(role, 0.02, 0.0035, sides=14)], count, (0, 0, 0.004))],
            (x, 0.01, 0)) for role, count, x in (("red", 9, 0), ("blue", 6, 0.043), ("green", 4, -0.043))),
    ], "poker chips, poker chip, casino chips"),
    "cue": Thing((1.2, 0.031, 0.031), [
        Moved([Lathe("board", [(0, 0), (0.015, 0), (0.012, 0.5), (0.006, 1.2), (0, 1.2)], sides=8),
            drum("ink", 0.0155, 0.3, sides=8)], (0, 0, 0.0155), roll=90),
        Box("blue", (0.022, 0.022, 0.01), (1.17, 0, 0)), Box("ink", (0.02, 0.016, 0.002), (0.01, 0, 0), 0),
    ], "pool cue, cue stick, billiard cue"),
    "basketball": Thing((0.244, 0.244, 0.244), [
        Ball("terracotta", 0.24, (0, 0, 0.12)), ring("ink", 0.119, 0.003, (0, 0, 0.12)),
        drum("terracotta", 0.012, 0.002),
        Repeat([upright([ring("ink", 0.119, 0.003)], (0, 0, 0.122))], 2, turn=90),
    ]),
    "tennis racket": Thing((0.26, 0.654, 0.022), [
        Moved([ring("blue", 0.12, 0.01)], (0, 0.17, 0.01), scale=(1, 1.3, 1)),
        Box("ink", (0.028, 0.33, 0.022), (0, -0.15, 0)),
        *(patch("paper", 0.002, 0.3 * (1 - (n / 4.2) ** 2) ** 0.5, (0.028 * n, 0.17, 0.01)) for n in range(-3, 4)),
        *(patch("paper", 0.235 * (1 - (n / 5.3) ** 2) ** 0.5, 0.002, (0, 0.17 + 0.029 * n, 0.01)) for n in range(-4,
            5)),
    ], "racket, racquet, tennis racquet"),
    "baseball bat": Thing((0.8, 0.066, 0.066), [
        Moved([Lathe("board", [(0, 0), (0.033, 0), (0.033, 0.012), (0.013, 0.025), (0.015, 0.3), (0.033, 0.58),
            (0.033, 0.78), (0, 0.8)], sides=12)], (0, 0, 0.033), roll=90),
        *(Box("board", (0.01, 0.012, 0.002), (x, 0, 0), 0) for x in (0.006, 0.76)),
    ], "bat"),
    "helmet": Thing((0.21, 0.296, 0.14), [
        Moved([Lathe("red", [(0, 0), (0.1, 0), (0.105, 0.04), (0.085, 0.1), (0.045, 0.132), (0, 0.14)])],
            scale=(1, 1.25, 1)), Box("ink", (0.15, 0.07, 0.008), (0, -0.13, 0.02), 0.003),
    ], "hard hat, bike helmet"),
    "violin": Thing((0.215, 0.583, 0.063), [
        Slab("leather", smoothed(mirrored((0, -0.18), (0.1, -0.17), (0.11, -0.06), (0.045, -0.02), (0.045, 0.04),
            (0.09, 0.07), (0.08, 0.17), (0, 0.18))), (0, 0.045), radius=0.006),
        Box("ink", (0.028, 0.29, 0.014), (0, 0.19, 0.043)),
        Box("leather", (0.024, 0.08, 0.035), (0, 0.365, 0.025), 0.01),
        Box("ink", (0.035, 0.1, 0.008), (0, -0.115, 0.045)), Box("board", (0.04, 0.004, 0.018), (0, -0.02, 0.045)),
    ], "fiddle, viola"),
    "ukulele": Thing((0.188, 0.522, 0.065), [
        Slab("board", smoothed(mirrored((0, -0.13), (0.09, -0.12), (0.095, -0.02), (0.05, 0.02), (0.075, 0.06),
            (0.06, 0.12), (0, 0.12))), (0, 0.06)), drum("ink", 0.024, 0.001, (0, 0.02, 0.06), 14),
        Box("leather", (0.036, 0.24, 0.016), (0, 0.19, 0.048)), Box("board", (0.052, 0.09, 0.014), (0, 0.35, 0.046)),
        Box("leather", (0.06, 0.016, 0.005), (0, -0.065, 0.06)),
    ]),
    "trumpet": Thing((0.126, 0.12, 0.46), [
        Lathe("brass", [(0, 0), (0.06, 0), (0.025, 0.03), (0.012, 0.1), (0.007, 0.44), (0.012, 0.46), (0, 0.46)]),
        rod("brass", 0.006, (0, 0, 0.36), (0.06, 0, 0.36), (0.06, 0, 0.13), (0, 0, 0.13)),
        Repeat([Moved([drum("chrome", 0.008, 0.1, sides=8)], (-0.04, -0.012, 0.21), roll=90)], 3, (0, 0, 0.025)),
    ]),
    "drum": Thing((0.36, 0.36, 0.157), [
        drum("red", 0.17, 0.15), drum("paper", 0.165, 0.153),
        *(ring("chrome", 0.17, 0.007, (0, 0, z)) for z in (0.007, 0.15)),
        Repeat([Box("chrome", (0.012, 0.012, 0.14), (0.174, 0, 0.005))], 8, turn=45),
    ], "snare drum"),
    "baby bottle": Thing((0.058, 0.057, 0.171), [
        drum("plastic", 0.028, 0.12, sides=14), drum("blue", 0.029, 0.018, (0, 0, 0.12), 14),
        Lathe("amber", [(0.018, 0), (0.007, 0.014), (0.007, 0.028), (0, 0.033)], (0, 0, 0.138), 10),
    ], "feeding bottle"),
    "dog bowl": Thing((0.22, 0.22, 0.055), [
        Lathe("steel", [(0, 0), (0.11, 0), (0.09, 0.055), (0.08, 0.055), (0.075, 0.035), (0, 0.035)]),
        drum("bark", 0.074, 0.008, (0, 0, 0.035)),
    ], "pet bowl, cat bowl, food bowl"),
    "aquarium": Thing((0.5, 0.26, 0.32), [
        Box("ink", (0.5, 0.26, 0.02)), Box("ink", (0.5, 0.26, 0.03), (0, 0, 0.29)),
        Box("card", (0.48, 0.24, 0.03), (0, 0, 0.02)),
        Box("blue", (0.49, 0.005, 0.27), (0, 0.125, 0.02)), decal("clear", 0.49, 0.27, (0, -0.127, 0.02)),
        pair(0.49, Box("clear", (0.002, 0.25, 0.27), (0, 0, 0.02), 0)),
        Repeat([Lathe("green", [(0.02, 0), (0.028, 0.06), (0, 0.19)], (-0.18, 0.07, 0.05), 6)], 4, (0.12, 0, 0),
               grow=0.1),
        *(Moved([Slab("yellow", [(-0.03, 0), (0, -0.016), (0.025, 0), (0.04, -0.014), (0.04, 0.014), (0.025, 0.001),
            (0, 0.016)], (-0.004, 0.004), 1)], at) for at in ((-0.1, -0.04, 0.2), (0.09, -0.02, 0.14))),
    ], "fish tank"),
    "terrarium": Thing((0.24, 0.208, 0.22), [
        Lathe("clear", [(0.09, 0), (0.12, 0.1), (0.06, 0.22), (0, 0.22)], sides=6), drum("soil", 0.086, 0.035, sides=6),
        Repeat([Ball("leaf", (0.06, 0.06, 0.09), (0.035, 0, 0.07))], 3, turn=120, grow=0.2),
    ]),
    "birdcage": Thing((0.27, 0.27, 0.395), [
        drum("brass", 0.135, 0.025), ring("brass", 0.13, 0.003, (0, 0, 0.26)), Ball("brass", 0.03, (0, 0, 0.38)),
        Repeat([Horn("brass", [(0.13, 0, 0.02), (0.13, 0, 0.26), (0.09, 0, 0.345), (0, 0, 0.37)], [0.002] * 4, 3)], 16,
            turn=22.5), rod("board", 0.005, (-0.13, 0, 0.14), (0.13, 0, 0.14)),
    ], "bird cage, cage"),
    "drill": Thing((0.07, 0.245, 0.205), [
        Box("ink", (0.07, 0.11, 0.045), radius=0.008), Box("yellow", (0.038, 0.045, 0.11), (0, 0.015, 0.04), 0.014),
        Box("yellow", (0.055, 0.15, 0.06), (0, -0.005, 0.145), 0.022),
        disc("ink", 0.019, 0.04, (0, -0.078, 0.175)), disc("chrome", 0.004, 0.06, (0, -0.115, 0.175), 6),
    ], "power drill, cordless drill, power tool"),
    "ball of yarn": Thing((0.098, 0.098, 0.096), [
        Ball("accent", 0.095, (0, 0, 0.048)), drum("accent", 0.012, 0.003),
        Repeat([Moved([ring("accent", 0.046, 0.003, sides=14)], (0, 0, 0.05), lean=65)], 6, turn=30),
    ], "yarn, skein of yarn"),
    "first aid kit": Thing((0.24, 0.185, 0.081), [
        Box("red", (0.24, 0.16, 0.08), radius=0.012), patch("paper", 0.09, 0.028, (0, 0, 0.08)),
        patch("paper", 0.028, 0.09, (0, 0, 0.0802)), rod("ink", 0.005, (-0.04, -0.08, 0.04), (-0.04, -0.1, 0.04),
            (0.04, -0.1, 0.04), (0.04, -0.08, 0.04)),
    ]),
    "ashtray": Thing((0.12, 0.12, 0.03), [vessel("glaze", [(0.055, 0), (0.06, 0.028)], 0.01, sides=8)]),
    "fire extinguisher": Thing((0.182, 0.141, 0.497), [
        Lathe("red", [(0.07, 0), (0.07, 0.36), (0.05, 0.41), (0.018, 0.43), (0, 0.43)]),
        drum("paper", 0.0705, 0.1, (0, 0, 0.17)), drum("chrome", 0.016, 0.05, (0, 0, 0.43), 8),
        Box("ink", (0.11, 0.02, 0.012), (0.03, 0, 0.485)),
        rod("ink", 0.008, (0, 0, 0.455), (-0.09, 0, 0.44), (-0.085, 0, 0.2)),
    ], "extinguisher"),
    "cash register": Thing((0.34, 0.36, 0.26), [
        Box("grey", (0.34, 0.36, 0.09), radius=0.006), Slab("ink", [(-0.16, 0.09), (0.16, 0.09), (0.16, 0.19),
            (0.04, 0.19)], (-0.15, 0.15), 0), Box("ink", (0.16, 0.03, 0.07), (0, 0.12, 0.19)),
        Lettering("green", "0.00", (0.12, 0.04), (0, 0.104, 0.225)),
        Repeat([Repeat([Box("paper", (0.03, 0.022, 0.016), (-0.1, -0.12, 0.105))], 5, (0.05, 0, 0))], 4,
               (0, 0.04, 0.02)),
    ]),
    "desk fan": Thing((0.28, 0.17, 0.37), [
        drum("plastic", 0.085, 0.02), drum("plastic", 0.014, 0.2, (0, 0.03, 0), 8),
        disc("plastic", 0.04, 0.09, (0, 0.07, 0.23)),
        upright([ring("chrome", 0.135, 0.005), Repeat([Box("chrome", (0.002, 0.27, 0.002), (0, 0, 0.02), 0)], 6,
            turn=30),
            Repeat([Slab("blue", oval((0, 0.072), (0.04, 0.055), steps=10), (0, 0.003))], 3, turn=120)],
            (0, -0.02, 0.23)),
    ], "fan, table fan, electric fan"),
    "humidifier": Thing((0.2, 0.206, 0.27), [
        Lathe("plastic", [(0.08, 0), (0.1, 0.05), (0.1, 0.1), (0, 0.1)]),
        Lathe("blue", [(0.1, 0.1), (0.08, 0.19), (0.03, 0.27), (0, 0.27)]),
        disc("grey", 0.016, 0.008, (0, -0.098, 0.06)),
    ]),
    "certificate": Thing((0.4, 0.025, 0.31), [
        *edging("frame", 0.4, 0.31, 0.02), Box("paper", (0.37, 0.008, 0.28), (0, -0.006, 0.015)),
        Lettering("ink", "Diploma", (0.22, 0.05), (0, -0.011, 0.22)), disc("red", 0.022, 0.002, (0.1, -0.01, 0.07)),
        Repeat([decal("grey", 0.24, 0.004, (0, -0.011, 0.12))], 3, (0, 0, 0.022)),
    ], "diploma, framed certificate, framed diploma", hangs=True),
    "wreath": Thing((0.448, 0.093, 0.451), [
        upright([ring("leaf", 0.16, 0.04), Repeat([Ball("red", 0.025, (0.16, 0, 0.04))], 9, turn=40,
            shift=(0.02, 0.02, 0)),
            Repeat([Moved([Box("leaf", (0.04, 0.1, 0.02))], (0.18, 0, 0.01), -35)], 18, turn=20, twist=4)],
            (0, -0.04, 0.23)),
    ], hangs=True),
    "flag": Thing((0.8, 0.02, 0.51), [
        *(Drape(role, (0.8, 0.8), 0.17, 0.02, (0, -0.015, z), 2) for role,
          z in (("blue", 0.51), ("paper", 0.34), ("red", 0.17))),
    ], "banner", hangs=True),
    "row of hooks": Thing((0.5, 0.073, 0.08), [
        Box("board", (0.5, 0.018, 0.08), (0, -0.009, 0)),
        Repeat([rod("brass", 0.005, (-0.18, -0.018, 0.05), (-0.18, -0.04, 0.015), (-0.18, -0.07, 0.045))], 4,
               (0.12, 0, 0)),
    ], "hook, wall hook, key hook, peg", hangs=True),
    "string lights": Thing((1.229, 0.027, 0.176), [
        Horn("ink", [(x / 10, -0.015, 0.03 + 0.004 * x * x) for x in range(-6, 7, 2)], [0.002] * 7, 4),
        *(Ball("yellow", 0.03, (x / 10, -0.015, 0.014 + 0.004 * x * x)) for x in range(-6, 7)),
    ], "fairy lights, string light, string of lights", hangs=True),
}  # fmt: skip
