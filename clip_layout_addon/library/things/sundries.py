"""Odds and ends that descriptions ask for."""

from .hardware import decal, dial, legs, patch
from .parts import Ball, Box, Cloth, Lathe, Moved, Part, Pillow, Repeat, Slab, drum, ring, vessel
from .rods import four, oval, pair, rod
from .row import Thing

_FEET = (-0.17, -0.14), (0.17, -0.14), (0, 0.17)


def _lying(radius: float, *parts: Part) -> Moved:
    """What is turned about Z, on its side with its end to the front."""
    return Moved(parts, (0, 0, radius), lean=90)


def _stick(barrel: str, tip: str, radius: float, length: float) -> Moved:
    point = Lathe(tip, [(0.9 * radius, 0), (0.25 * radius, 0.018), (0, 0.018)], (0, 0, length), 8)
    return _lying(radius, drum(barrel, radius, length, sides=8), point)


THINGS = {
    "end table": Thing((0.5, 0.5, 0.55), [
        Box("top", (0.5, 0.5, 0.03), (0, 0, 0.52), 0.004), *legs("frame", 0.43, 0.43, 0.52, 0.04),
        Box("frame", (0.43, 0.43, 0.06), (0, 0, 0.46)), Box("top", (0.43, 0.43, 0.018), (0, 0, 0.14)),
    ], "square side table", "side_table", top=(0.55, 0.46, 0.46)),
    "wooden stool": Thing((0.38, 0.38, 0.46), [
        Box("board", (0.38, 0.38, 0.035), (0, 0, 0.425), 0.008), *legs("board", 0.3, 0.3, 0.425, 0.036),
        pair(0.3, Box("board", (0.022, 0.3, 0.03), (0, 0, 0.16))), Box("board", (0.3, 0.022, 0.03), (0, 0, 0.16)),
    ], "square stool, backless stool", "stool", top=(0.46, 0.35, 0.35)),
    "wooden bench": Thing((1.3, 0.36, 0.45), [
        Box("board", (1.3, 0.36, 0.04), (0, 0, 0.41), 0.006), *legs("board", 1.1, 0.27, 0.41, 0.05),
        pair(1.1, Box("board", (0.04, 0.27, 0.05), (0, 0, 0.14))), Box("board", (1.1, 0.04, 0.05), (0, 0, 0.14)),
    ], "plank bench, dining bench", "stool", top=(0.45, 1.24, 0.32)),
    "step stool": Thing((0.38, 0.36, 0.3), [
        pair(0.35, Slab("bright", [(-0.17, 0), (0.17, 0), (0.17, 0.28), (0, 0.28), (0, 0.13), (-0.17, 0.13)],
            (-0.009, 0.009), 0)),
        Box("board", (0.38, 0.18, 0.02), (0, -0.09, 0.13), 0.005),
        Box("board", (0.38, 0.19, 0.02), (0, 0.085, 0.28), 0.005),
    ], "kick stool", "other"),
    "medicine cabinet": Thing((0.42, 0.162, 0.55), [
        Box("plastic", (0.42, 0.13, 0.55), radius=0.004), Box("plastic", (0.4, 0.016, 0.53), (0, -0.073, 0.01), 0.004),
        decal("red", 0.14, 0.045, (0, -0.082, 0.27)), decal("red", 0.045, 0.14, (0, -0.0825, 0.2225)),
        Ball("chrome", 0.02, (0.165, -0.088, 0.2)),
    ], "first aid cabinet", "other", hangs=True),
    "luggage rack": Thing((0.66, 0.44, 0.523), [
        pair(0.6, rod("frame", 0.014, (0, -0.2, 0), (0, 0.2, 0.49)), rod("frame", 0.014, (0, 0.2, 0), (0, -0.2, 0.49))),
        *(Box("frame", (0.66, 0.035, 0.03), (0, y, 0.48)) for y in (-0.2, 0.2)),
        Repeat([Box("leather", (0.075, 0.44, 0.004), (-0.24, 0, 0.51))], 7, (0.08, 0, 0)),
        four((0.6, 0.4), Box("ink", (0.034, 0.04, 0.012))),
    ], "suitcase stand", "other"),
    "guitar stand": Thing((0.37, 0.34, 0.721), [
        *(rod("ink", 0.009, (x, y, 0.012), (0, 0.06, 0.2)) for x, y in _FEET),
        *(drum("grey", 0.015, 0.016, (x, y, 0), 8) for x, y in _FEET),
        rod("ink", 0.01, (0, 0.06, 0.2), (0, 0.12, 0.7)),
        *(rod("grey", 0.012, (0, 0.06, 0.2), (x, 0.02, 0.17), (x, -0.1, 0.17), (x, -0.11, 0.21)) for x in (-0.1, 0.1)),
        rod("grey", 0.011, (-0.035, 0.05, 0.71), (-0.035, 0.12, 0.7), (0.035, 0.12, 0.7), (0.035, 0.05, 0.71)),
    ], kind="other"),
    "monitor stand": Thing((0.56, 0.24, 0.09), [
        Box("board", (0.56, 0.24, 0.016), (0, 0, 0.074), 0.004), pair(0.53, Box("ink", (0.016, 0.22, 0.074))),
    ], "monitor riser", top=(0.09, 0.54, 0.22)),
    "throw pillow": Thing((0.34, 0.131, 0.309), [Pillow("printed", (0.33, 0.13, 0.32), (0, 0, 0.16))],
        "accent pillow, decorative pillow, cushion"),
    "throw blanket": Thing((0.468, 0.219, 0.068), [
        Cloth("accent", (0.38, 0.22, 0.035), squareness=3), Cloth("accent", (0.37, 0.21, 0.035), (0, 0, 0.033), 3),
        pair(0.4, Repeat([Box("pale", (0.04, 0.005, 0.005), (0, -0.09, 0.012))], 13, (0, 0.015, 0), twist=12)),
    ], "throw"),
    "plant pot": Thing((0.16, 0.16, 0.14), [
        vessel("terracotta", [(0.05, 0), (0.072, 0.11), (0.08, 0.11), (0.08, 0.14)], 0.007),
    ], "flower pot, terracotta pot, planter"),
    "marker": Thing((0.016, 0.135, 0.016), [
        _lying(0.008, drum("plastic", 0.007, 0.09, sides=8), Repeat([drum("red", 0.008, 0.045, (0, 0, 0.09), 8)], 1,
            roles="red blue green ink")),
    ], "felt tip, felt tip pen, marker pen, highlighter", variants=3),
    "crayon": Thing((0.012, 0.098, 0.012), [
        Repeat([_stick("red", "red", 0.006, 0.08)], 1, roles="red blue green yellow"),
    ], "wax crayon", variants=3),
    "ruler": Thing((0.31, 0.035, 0.003), [
        Box("board", (0.31, 0.035, 0.0025), radius=0),
        Repeat([patch("ink", 0.001, 0.01, (-0.15, 0.012, 0.0025))], 31, (0.01, 0, 0)),
    ], "scale ruler"),
    "stapler": Thing((0.04, 0.15, 0.059), [
        Box("ink", (0.04, 0.15, 0.012), radius=0.004), Box("ink", (0.03, 0.025, 0.03), (0, 0.058, 0.01)),
        Moved([Box("chrome", (0.02, 0.125, 0.01)), Box("red", (0.032, 0.14, 0.018), (0, 0, 0.009), 0.006)],
            (0, 0, 0.024), lean=7),
    ]),
    "roll of tape": Thing((0.1, 0.1, 0.045), [
        Lathe("card", [(0.038, 0), (0.05, 0), (0.05, 0.045), (0.038, 0.045), (0.038, 0)]),
    ], "tape, masking tape, duct tape"),
    "glue bottle": Thing((0.051, 0.051, 0.14), [
        Lathe("plastic", [(0.025, 0), (0.025, 0.085), (0.012, 0.1), (0, 0.1)], sides=12),
        drum("blue", 0.0255, 0.04, (0, 0, 0.025), 12),
        Lathe("red", [(0.013, 0), (0.013, 0.012), (0.003, 0.04), (0, 0.04)], (0, 0, 0.1), 10),
    ], "glue"),
    "flashlight": Thing((0.05, 0.181, 0.05), [
        _lying(0.025, Lathe("ink", [(0.025, 0), (0.025, 0.03), (0.017, 0.05), (0.017, 0.16), (0.025, 0.165),
            (0.025, 0.18), (0, 0.18)], sides=12), drum("chrome", 0.021, 0.002, (0, 0, -0.001), 12)),
        Box("red", (0.01, 0.018, 0.004), (0, 0.07, 0.041)),
    ], "torch"),
    "timer": Thing((0.08, 0.044, 0.085), [
        Box("red", (0.08, 0.04, 0.085), radius=0.012), dial(0.032, (0, -0.02, 0.044), "chrome"),
    ], "kitchen timer, egg timer"),
    "compass": Thing((0.07, 0.086, 0.016), [
        drum("brass", 0.035, 0.014), drum("paper", 0.03, 0.0145), ring("brass", 0.008, 0.003, (0, 0.041, 0.005), 10),
        Slab("red", [(-0.004, 0), (0.004, 0), (0, 0.026)], (0.0145, 0.016), radius=0),
        Slab("ink", [(0.004, 0), (-0.004, 0), (0, -0.026)], (0.0145, 0.016), radius=0),
    ], "pocket compass"),
    "paperweight": Thing((0.08, 0.08, 0.055), [
        Lathe("blue", [(0.036, 0), (0.04, 0.015), (0.034, 0.036), (0.02, 0.05), (0, 0.055)]),
    ]),
    "camera lens": Thing((0.075, 0.075, 0.102), [
        drum("chrome", 0.03, 0.008), drum("ink", 0.035, 0.09, (0, 0, 0.008)), drum("red", 0.0355, 0.002, (0, 0, 0.085)),
        Lathe("grey", [(0.0375, 0), (0.0375, 0.03), (0, 0.03)], (0, 0, 0.04), 40, 0.04),
        Ball("screen", (0.058, 0.058, 0.01), (0, 0, 0.097)),
    ], "lens"),
    "deck of cards": Thing((0.064, 0.09, 0.018), [
        Box("paper", (0.064, 0.09, 0.017)), patch("red", 0.054, 0.08, (0, 0, 0.017)),
        Slab("paper", [(0, -0.022), (0.015, 0), (0, 0.022), (-0.015, 0)], (0.0175, 0.018), radius=0),
    ], "playing cards, pack of cards"),
    "table tennis paddle": Thing((0.15, 0.255, 0.022), [
        Slab("red", oval((0, 0.05), (0.075, 0.078))[:16], (0, 0.012)),
        Box("board", (0.028, 0.11, 0.022), (0, -0.072, 0), 0.006),
    ], "paddle, ping pong paddle, table tennis bat"),
    "dumbbell": Thing((0.11, 0.3, 0.095), [
        _lying(0.05, drum("chrome", 0.014, 0.3, sides=10),
            *(drum("ink", 0.055, 0.08, (0, 0, z), 6) for z in (0, 0.22))),
    ], "hand weight"),
}  # fmt: skip
