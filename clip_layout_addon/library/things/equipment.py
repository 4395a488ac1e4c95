"""Large odd pieces that descriptions ask for."""

from .hardware import decal, dial, disc, legs, patch
from .parts import Ball, Box, Cloth, Lathe, Lettering, Moved, Part, Repeat, Slab, drum, ring, upright
from .rods import four, mirrored, oval, pair, rod, smoothed
from .row import Thing


def _wheel(radius: float, x: float) -> Part:
    spokes = Repeat([Box("chrome", (0.003, 2 * radius, 0.003), radius=0)], 6, turn=30)
    return upright([ring("ink", radius, 0.02, sides=24), spokes], (x, 0, radius + 0.02))


THINGS = {
    "tumble dryer": Thing((0.6, 0.614, 0.85), [
        Box("appliance", (0.6, 0.58, 0.85), radius=0.012), disc("appliance", 0.22, 0.03, (0, -0.29, 0.4), 24),
        disc("ink", 0.16, 0.004, (0, -0.32, 0.4), 24), disc("chrome", 0.03, 0.02, (0, -0.29, 0.77)),
        decal("screen", 0.14, 0.05, (0.17, -0.291, 0.745)),
        Repeat([decal("grey", 0.2, 0.008, (-0.15, -0.291, 0.05))], 4, (0, 0, 0.018)),
    ], "dryer, clothes dryer, drying machine", "other", top=(0.85, 0.56, 0.5)),
    "trunk": Thing((0.9, 0.471, 0.455), [
        Box("board", (0.9, 0.46, 0.34), radius=0.008), Box("board", (0.9, 0.46, 0.11), (0, 0, 0.344), 0.008),
        pair(0.56, Box("leather", (0.05, 0.466, 0.455))), Box("brass", (0.06, 0.012, 0.08), (0, -0.232, 0.29)),
    ], "storage trunk, storage chest, blanket chest, wooden chest, steamer trunk", "other", top=(0.455, 0.84, 0.42)),
    "steel safe": Thing((0.45, 0.452, 0.55), [
        Box("grey", (0.45, 0.42, 0.55), radius=0.012), Box("ink", (0.38, 0.016, 0.48), (0, -0.212, 0.035), 0.006),
        disc("chrome", 0.045, 0.02, (0, -0.22, 0.36)), Box("chrome", (0.12, 0.025, 0.018), (0.06, -0.23, 0.22)),
    ], "strongbox", "other", top=(0.55, 0.41, 0.36)),
    "ceiling fan": Thing((1.16, 1.16, 0.32), [
        Lathe("shade", [(0, 0), (0.07, 0.015), (0.11, 0.07), (0, 0.07)]), drum("metal", 0.1, 0.1, (0, 0, 0.07)),
        drum("metal", 0.014, 0.12, (0, 0, 0.17), 8), drum("metal", 0.06, 0.04, (0, 0, 0.28)),
        Repeat([Box("board", (0.46, 0.13, 0.008), (0.35, 0, 0.13), 0.004), Box("metal", (0.12, 0.03, 0.01),
            (0.13, 0, 0.135))], 4, turn=90),
    ], "fan light", "ceiling_lamp"),
    "heater": Thing((0.394, 0.25, 0.59), [
        Repeat([Box("appliance", (0.028, 0.15, 0.54), (-0.16, 0, 0.05), 0.012)], 8, (0.04, 0, 0)),
        Box("appliance", (0.08, 0.15, 0.54), (0.18, 0, 0.05), 0.015), disc("ink", 0.02, 0.012, (0.18, -0.075, 0.5)),
        pair(0.28, Box("ink", (0.03, 0.25, 0.05))), Box("appliance", (0.34, 0.05, 0.05), (0, 0, 0.5)),
    ], "space heater, electric heater, oil heater", "other"),
    "air purifier": Thing((0.284, 0.284, 0.553), [
        drum("plastic", 0.14, 0.55), Lathe("grey", [(0.142, 0), (0.142, 0.28), (0, 0.28)], (0, 0, 0.04), 48, 0.03),
        drum("ink", 0.11, 0.003, (0, 0, 0.55)),
    ], kind="other"),
    "air conditioner": Thing((0.85, 0.202, 0.29), [
        Box("plastic", (0.85, 0.2, 0.29), (0, -0.1, 0), 0.03), decal("ink", 0.74, 0.035, (0, -0.201, 0.035)),
        decal("green", 0.02, 0.008, (0.33, -0.201, 0.11)),
    ], "air conditioning unit", hangs=True),
    "vacuum cleaner": Thing((0.3, 0.344, 1.098), [
        Box("grey", (0.3, 0.3, 0.07), radius=0.02), drum("red", 0.08, 0.5, (0, 0.05, 0.07), 14),
        drum("clear", 0.082, 0.22, (0, 0.05, 0.2), 14),
        rod("ink", 0.014, (0, 0.09, 0.55), (0, 0.09, 1.05), (0, 0.18, 1.1), (0, 0.18, 1.0)),
    ], "vacuum, hoover", "other"),
    "shredder": Thing((0.35, 0.24, 0.51), [
        Box("grey", (0.33, 0.22, 0.33), radius=0.02), Box("ink", (0.35, 0.24, 0.08), (0, 0, 0.33), 0.02),
        Box("paper", (0.21, 0.002, 0.1), (0, 0, 0.41), 0),
    ], "paper shredder", "other"),
    "telescope": Thing((0.779, 0.697, 1.368), [
        Repeat([rod("ink", 0.013, (0.38, 0, 0.012), (0, 0, 1.05)), drum("ink", 0.02, 0.02, (0.38, 0, 0), 8)], 3,
               turn=120),
        Moved([drum("plastic", 0.05, 0.7, (0, 0, -0.3), 14), drum("ink", 0.058, 0.12, (0, 0, 0.3), 14),
            drum("ink", 0.018, 0.12, (0, 0, -0.42), 8)], (0, 0, 1.12), roll=62),
    ], kind="other"),
    "cello": Thing((0.46, 0.3, 1.31), [
        Slab("leather", smoothed(mirrored((0, 0.1), (0.2, 0.11), (0.24, 0.33), (0.1, 0.44), (0.1, 0.55), (0.19, 0.62),
            (0.16, 0.84), (0, 0.86))), (-0.07, 0.07), 1, 0.012), Box("ink", (0.05, 0.025, 0.62), (0, -0.085, 0.52)),
        Box("leather", (0.045, 0.06, 0.18), (0, -0.07, 1.13), 0.018), Box("ink", (0.07, 0.015, 0.2), (0, -0.08, 0.14)),
        Box("ink", (0.3, 0.3, 0.02)), Box("ink", (0.03, 0.03, 0.1), (0, 0, 0.01)),
    ], "double bass", "other"),
    "bicycle": Thing((1.72, 0.5, 0.993), [
        _wheel(0.32, -0.52), _wheel(0.32, 0.52),
        *(rod("blue", 0.016, (a, 0, b), (c, 0, d)) for a, b, c,
          d in ((-0.52, 0.34, -0.08, 0.3), (-0.52, 0.34, -0.22, 0.8),
            (-0.08, 0.3, -0.25, 0.92), (-0.22, 0.8, 0.37, 0.82), (-0.08, 0.3, 0.39, 0.75), (0.52, 0.34, 0.33, 0.98))),
        Box("leather", (0.24, 0.12, 0.04), (-0.25, 0, 0.92), 0.018),
        rod("ink", 0.013, (0.33, -0.25, 0.98), (0.33, 0.25, 0.98)),
        Box("ink", (0.06, 0.4, 0.015), (-0.52, 0, 0)), Box("ink", (0.06, 0.1, 0.01), (0.52, 0, 0)),
    ], "bike", "other"),
    "surfboard": Thing((0.52, 0.3, 1.88), [
        Slab("yellow", oval((0, 0.95), (0.26, 0.93), steps=24), (-0.025, 0.025), 1, 0.015),
        decal("blue", 0.06, 1.7, (0, -0.026, 0.1)), Box("board", (0.35, 0.3, 0.08)),
    ], kind="other"),
    "barbell": Thing((1.7, 0.4, 0.4), [
        Moved([drum("chrome", 0.014, 1.7, (0, 0, -0.85), 8),
            *(drum("ink", 0.2, 0.07, (0, 0, z), 20) for z in (-0.7, 0.63))], (0, 0, 0.2), roll=90),
        pair(1.33, Box("ink", (0.06, 0.04, 0.004))),
    ], kind="other"),
    "rowing machine": Thing((0.5, 2.06, 1.01), [
        Box("steel", (0.08, 1.6, 0.06), (0, -0.25, 0.28)),
        *(Box("ink", (0.5, 0.06, 0.04), (0, y, 0)) for y in (-1.0, 0.85)),
        *(Box("ink", (0.06, 0.05, 0.28), (0, y, 0.02)) for y in (-1.0, 0.85)),
        Moved([drum("ink", 0.26, 0.2, (0, 0, -0.1))], (0, 0.75, 0.42), roll=90),
        Box("ink", (0.28, 0.24, 0.05), (0, -0.3, 0.34), 0.02), pair(0.24, Moved([Box("grey", (0.12, 0.28, 0.02))],
            (0, 0.3, 0.28), lean=-40)), rod("ink", 0.012, (0, 0.6, 0.6), (0, 0.45, 0.9)),
        Box("screen", (0.16, 0.02, 0.13), (0, 0.44, 0.88)), rod("grey", 0.015, (-0.23, 0.48, 0.55), (0.23, 0.48, 0.55)),
    ], "rower", "other"),
    "playpen": Thing((0.96, 0.96, 0.7), [
        Box("board", (0.95, 0.95, 0.05), (0, 0, 0.06)), Cloth("pale", (0.88, 0.88, 0.04), (0, 0, 0.11), 8),
        *legs("board", 0.92, 0.92, 0.7, 0.04),
        Repeat([Box("board", (0.92, 0.03, 0.035), (0, 0.46, 0.66)),
            Repeat([Box("board", (0.018, 0.018, 0.56), (-0.36, 0.46, 0.1), 0)], 9, (0.09, 0, 0))], 4, turn=90),
    ], kind="other"),
    "high chair": Thing((0.58, 0.61, 0.9), [
        *(rod("board", 0.016, (0.27 * x, 0.27 * y, 0.012), (0.14 * x, 0.13 * y, 0.56)) for x in (-1, 1) for y in (-1,
            1)),
        four((0.54, 0.54), drum("plastic", 0.02, 0.02, sides=8)),
        Box("plastic", (0.36, 0.32, 0.04), (0, 0, 0.55), 0.015),
        Box("plastic", (0.36, 0.03, 0.33), (0, 0.15, 0.57), 0.014),
        pair(0.34, Box("plastic", (0.025, 0.3, 0.16), (0, 0, 0.57))),
        Box("bright", (0.44, 0.24, 0.025), (0, -0.2, 0.73), 0.012),
    ], "highchair, baby chair", "other"),
    "barrel": Thing((0.61, 0.61, 0.86), [
        Lathe("board", [(0.24, 0), (0.29, 0.22), (0.305, 0.43), (0.29, 0.64), (0.24, 0.86), (0, 0.86)], sides=24),
        *(Lathe("ink", [(low, z), (high, z + 0.035)], sides=24) for low, high, z in (
            (0.254, 0.262, 0.05), (0.295, 0.298, 0.25), (0.298, 0.295, 0.575), (0.262, 0.254, 0.775))),
    ], "wine barrel, cask, oak barrel", "other", top=(0.86, 0.33, 0.33)),
    "keg": Thing((0.404, 0.404, 0.59), [
        drum("steel", 0.19, 0.56), *(ring("steel", 0.19, 0.012, (0, 0, z)) for z in (0.012, 0.19, 0.38, 0.56)),
        drum("ink", 0.035, 0.03, (0, 0, 0.56), 10),
    ], "beer keg", "other"),
    "pedestal": Thing((0.36, 0.36, 0.95), [
        Box("pale", (0.28, 0.28, 0.9)), *(Box("pale", (0.36, 0.36, 0.05), (0, 0, z), 0.006) for z in (0, 0.9)),
    ], "plinth, display pedestal", "other", top=(0.95, 0.34, 0.34)),
    "lectern": Thing((0.58, 0.42, 1.18), [
        Box("board", (0.55, 0.42, 0.04)), Box("board", (0.42, 0.26, 1.0), (0, 0, 0.04)),
        Slab("board", [(-0.21, 1.03), (0.21, 1.03), (0.21, 1.18), (-0.21, 1.06)], (-0.29, 0.29), 0),
    ], "podium", "other"),
    "magazine rack": Thing((0.38, 0.2, 0.32), [
        Box("board", (0.38, 0.2, 0.02)), *(Box("board", (0.38, 0.012, 0.2), (0, y, 0.02)) for y in (-0.094, 0.094)),
        pair(0.368, Box("board", (0.012, 0.18, 0.3), (0, 0, 0.02))),
        Repeat([Box("red", (0.3, 0.012, 0.27), (0, -0.06, 0.02))], 5, (0, 0.03, 0), roles="red blue paper yellow"),
    ], "magazine holder", "other"),
    "vending machine": Thing((0.9, 0.758, 1.83), [
        Box("red", (0.9, 0.75, 1.83), radius=0.015), decal("ink", 0.58, 1.15, (-0.11, -0.376, 0.55)),
        Repeat([Repeat([Box("yellow", (0.08, 0.01, 0.14), (-0.33, -0.378, 0.6), 0)], 5, (0.11, 0, 0),
            roles="yellow blue green paper")], 5, (0, 0, 0.22)),
        decal("ink", 0.55, 0.16, (-0.11, -0.376, 0.22)), decal("steel", 0.14, 0.4, (0.32, -0.376, 0.95)),
    ], "snack machine", "other"),
    "jukebox": Thing((0.76, 0.588, 1.48), [
        Slab("board", [(-0.38, 0), (0.38, 0), *oval((0, 1.1), (0.38, 0.38), (0, 180), 11)], (-0.28, 0.28), 1),
        *(rod(role, 0.028, (radius, -0.28, 0.08),
              *((x, -0.28, z) for x, z in oval((0, 1.1), (radius, radius), (0, 180), 7)),
            (-radius, -0.28, 0.08)) for role, radius in (("yellow", 0.33), ("red", 0.27))),
        decal("paper", 0.4, 0.2, (0, -0.281, 0.82)), disc("ink", 0.11, 0.004, (0, -0.28, 1.17)),
        Repeat([decal("chrome", 0.02, 0.55, (-0.16, -0.281, 0.15))], 9, (0.04, 0, 0)),
    ], kind="other"),
    "pinball machine": Thing((0.7, 1.3, 1.76), [
        *legs("chrome", 0.52, 1.2, 0.7, 0.04), Slab("ink", [(-0.65, 0.65), (0.65, 0.65), (0.65, 1.08), (-0.65, 0.92)],
            (-0.29, 0.29), 0), Box("ink", (0.7, 0.2, 0.7), (0, 0.55, 1.06)), decal("red", 0.62, 0.6, (0, 0.449, 1.11)),
        Lettering("yellow", "PINBALL", (0.52, 0.16), (0, 0.447, 1.45)),
        Moved([patch("blue", 0.5, 1.0, (0, 0, 0)), *(Ball("yellow", (0.08, 0.08, 0.04), (x, y, 0)) for x, y in (
            (-0.12, 0.25), (0.12, 0.25), (0, 0.05)))], (0, -0.1, 0.99), lean=-7),
    ], "pinball table, pinball", "other"),
    "stack of firewood": Thing((0.462, 0.362, 0.3), [
        Box("ink", (0.46, 0.3, 0.012)), pair(0.45, Box("ink", (0.012, 0.3, 0.3))),
        *(Moved([drum("bark", 0.052, 0.36, (0, 0, -0.18), 8), drum("board", 0.044, 0.362, (0, 0, -0.181), 8)],
            (0.105 * (n - (count - 1) / 2), 0, 0.064 + 0.09 * row), lean=90) for row, count in enumerate((4, 3, 4))
            for n in range(count)),
    ], "firewood, logs, log holder, firewood rack", "other"),
    "litter box": Thing((0.38, 0.48, 0.121), [
        Box("blue", (0.38, 0.48, 0.12), radius=0.03), patch("pale", 0.32, 0.42, (0, 0, 0.12)),
    ], "litter tray", "other"),
    "grandfather clock": Thing((0.48, 0.302, 1.98), [
        Box("board", (0.48, 0.28, 0.45)), Box("board", (0.38, 0.24, 1.05), (0, 0.02, 0.45)),
        Box("board", (0.48, 0.28, 0.48), (0, 0, 1.5)), decal("ink", 0.24, 0.85, (0, -0.101, 0.55)),
        decal("brass", 0.012, 0.65, (0, -0.103, 0.72)), disc("brass", 0.07, 0.006, (0, -0.102, 0.7)),
        dial(0.17, (0, -0.14, 1.74), "brass"),
    ], "longcase clock", "other"),
}  # fmt: skip
