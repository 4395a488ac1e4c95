"""Exercise machines, games tables, and instruments on their stands."""

from .parts import Ball, Box, Drape, Horn, Lathe, Moved, Part, Repeat, Slab, Tube, drum, upright
from .rods import SIDES, four, mirrored, oval, pair, rod, smoothed, wheel
from .row import Thing
from .storage import open_box


def _weights(length: float, radius: float, thickness: float, sides: int) -> list[Part]:
    """A bar along Y about the origin, loaded at both ends."""
    plates = [wheel("ink", radius, thickness, (0, s * (0.42 * length - thickness / 3), 0), sides) for s in SIDES]
    return [wheel("chrome", 0.014, length, sides=8), *plates]


def _tripod(role: str, reach: float, height: float) -> list[Part]:
    legs = Repeat([rod(role, 0.008, (0, reach, 0.005), (0, 0, 0.8 * reach))], 3, turn=120)
    return [legs, rod(role, 0.009, (0, 0, 0.6 * reach), (0, 0, height))]


def _drum(radius: float, depth: float) -> list[Part]:
    hoop = Lathe("chrome", [(radius, 0), (radius + 0.008, 0), (radius + 0.008, 0.02), (radius, 0.02)])
    return [
        drum("glaze", radius, depth),
        drum("paper", radius - 0.002, 0.004, (0, 0, depth)),
        Repeat([hoop], 2, (0, 0, depth - 0.012)),
    ]


def _guitar(thickness: float, neck: float, *body: Part) -> list[Part]:
    """On its stand. The body's face is at Y = 0."""
    instrument = [
        *body, Box("bark", (0.05, 0.025, neck - 0.33), (0, 0.004, 0.33)),
        Box("board", (0.07, 0.018, 0.15), (0, 0.01, neck), 0.006),
        Box("ink", (0.13, 0.012, 0.025), (0, -0.004, 0.13)),
        Repeat([Box("chrome", (0.1, 0.008, 0.012), (0, 0.012, neck + 0.03), 0)], 3, (0, 0, 0.04)),
        Repeat([Box("paper", (0.0015, 0.002, neck - 0.13), (-0.015, -0.012, 0.14), 0)], 4, (0.01, 0, 0)),
    ]  # fmt: skip
    cradle = rod("steel", 0.008, (0, -0.16, 0.008), (0, thickness - 0.02, 0.11), (0, -0.07, 0.11))
    back = rod("steel", 0.009, (0, 0.25, 0.008), (0, thickness + 0.05, 0.45), (0, thickness - 0.02, 0.11))
    return [
        Moved(instrument, (0, -0.05, 0.135), lean=13),
        pair(0.2, cradle),
        back,
        rod("steel", 0.008, (-0.1, thickness - 0.03, 0.11), (0.1, thickness - 0.03, 0.11)),
    ]


_ACOUSTIC = smoothed(
    mirrored((0.1, 0), (0.195, 0.06), (0.2, 0.2), (0.115, 0.3), (0.155, 0.4), (0.12, 0.49), (0.04, 0.5))
)
_ELECTRIC = smoothed([(0.09, 0), (0.17, 0.05), (0.165, 0.17), (0.1, 0.26), (0.145, 0.35), (0.115, 0.44), (0.06, 0.34),
    (-0.05, 0.36),
                      (-0.11, 0.5), (-0.15, 0.38), (-0.1, 0.27), (-0.165, 0.17), (-0.17, 0.05),
                      (-0.09, 0)])  # fmt: skip
_CYMBAL = [(0, 0), (0.19, 0), (0.04, 0.015), (0, 0.035)]
_PADDLE: list[Part] = [drum("red", 0.075, 0.012, sides=14), Box("board", (0.1, 0.028, 0.018), (0.11, 0, 0))]

THINGS = {
    "treadmill": Thing((0.759, 1.665, 1.335), [
        Box("grey", (0.74, 1.65, 0.14), radius=0.03), Box("ink", (0.52, 1.35, 0.01), (0, -0.12, 0.137)),
        Box("ink", (0.74, 0.32, 0.2), (0, 0.68, 0.02), 0.05),
        pair(0.7, rod("grey", 0.03, (0, 0.72, 0.1), (0, 0.55, 1.15)),
            rod("ink", 0.022, (0, 0.58, 1.05), (0, 0.05, 1.0))),
        Moved([Box("ink", (0.72, 0.06, 0.3), radius=0.02), Box("blue", (0.3, 0.004, 0.17), (0, -0.031, 0.08))],
            (0, 0.52, 1.08), lean=35),
    ], "running machine", "other"),
    "exercise bike": Thing((1.01, 0.5, 1.147), [
        pair(0.9, wheel("steel", 0.03, 0.5, (0, 0, 0.03), 10)), rod("steel", 0.03, (-0.45, 0, 0.05), (0.45, 0, 0.05)),
        rod("steel", 0.03, (0.08, 0, 0.05), (0.3, 0, 0.9)), rod("steel", 0.03, (-0.42, 0, 0.05), (-0.25, 0, 1.0)),
        rod("steel", 0.03, (0.16, 0, 0.36), (-0.3, 0, 0.7)),
        wheel("red", 0.23, 0.04, (-0.3, 0, 0.32), 24), wheel("appliance", 0.2, 0.05, (-0.3, 0, 0.32), 24),
        wheel("ink", 0.13, 0.09, (0.14, 0, 0.32)),
        Box("ink", (0.44, 0.08, 0.1), (-0.09, 0, 0.27), 0.01),
        Slab("ink", smoothed([(0.12, 0), (0.3, -0.05), (0.42, -0.12), (0.42, 0.12), (0.3, 0.05)]), (0.9, 0.95),
            radius=0.02),
        Tube("ink", [(-0.5, -0.2, 1.14), (-0.42, -0.2, 1.02), (-0.24, -0.2, 1.0), (-0.24, 0.2, 1.0), (-0.42, 0.2, 1.02),
            (-0.5, 0.2, 1.14)], 0.016, 0.06),
        Moved([Box("screen", (0.025, 0.2, 0.15))], (-0.28, 0, 1.0), roll=-25),
        *(part for s in SIDES for part in (
            rod("chrome", 0.01, (0.14, 0.06 * s, 0.32), (0.14 + 0.1 * s, 0.06 * s, 0.32 + 0.12 * s)),
            Box("ink", (0.08, 0.1, 0.02), (0.14 + 0.1 * s, 0.11 * s, 0.31 + 0.12 * s)),
        )),
    ], "stationary bike, spin bike", "other"),
    "weight bench": Thing((1.5, 1.33, 1.195), [
        Box("ink", (0.29, 1.15, 0.07), (0, -0.05, 0.39), 0.025), Box("grey", (0.05, 1.05, 0.05), (0, -0.02, 0.34)),
        Box("grey", (0.05, 0.05, 0.34), (0, -0.5, 0)),
        Box("grey", (0.42, 0.06, 0.04), (0, -0.5, 0)), Box("grey", (0.8, 0.05, 0.05), (0, 0.48, 0.3)),
        pair(0.8, Box("grey", (0.05, 0.05, 1.08), (0, 0.48, 0)), Box("grey", (0.06, 0.45, 0.04), (0, 0.48, 0)),
            Box("ink", (0.05, 0.08, 0.02), (0, 0.43, 0.97))),
        Moved(_weights(1.5, 0.19, 0.07, 24), (0, 0.43, 1.005), 90),
    ], "bench press, workout bench", "other"),
    "dumbbells": Thing((0.262, 0.265, 0.09), [Moved(_weights(0.26, 0.052, 0.07, 6), (0, y, 0.045), turn) for y,
        turn in ((-0.07, 86), (0.07, 96))], "weights, hand weights"),
    "kettlebell": Thing((0.166, 0.16, 0.234), [
        Lathe("steel", [(0, 0), *oval((0, 0.065), (0.08, 0.08), (-54, 90), 9)]),
        Tube("steel", [(-0.045, 0, 0.12), (-0.08, 0, 0.22), (0.08, 0, 0.22), (0.045, 0, 0.12)], 0.015, 0.05),
    ], "weight"),
    "punching bag": Thing((0.949, 0.893, 2.078), [
        rod("steel", 0.03, (0, 0.45, 0.03), (0, 0.45, 2.05), (0, -0.1, 2.05)),
        *(rod("steel", 0.028, (0, 0.45, 0.028), (0.45 * s, -0.4, 0.028)) for s in SIDES),
        Lathe("red", [(0, 0.6), (0.14, 0.6), (0.175, 0.65), (0.175, 1.6), (0.15, 1.64), (0, 1.64)], (0, -0.08, 0)),
        Repeat([drum("ink", 0.178, 0.1, (0, -0.08, 0.68))], 2, (0, 0, 0.8)),
        Moved([Repeat([rod("chrome", 0.005, (0.15, 0, 1.62), (0, 0, 2.03))], 4, turn=90)], (0, -0.08, 0)),
    ], "punch bag, punchbag, boxing bag, heavy bag", "other"),
    "pool table": Thing((2.2, 1.26, 0.815), [
        four((1.75, 0.85), Lathe("frame", [(0, 0), (0.06, 0), (0.05, 0.1), (0.1, 0.45), (0.08, 0.6)], sides=12)),
        Box("frame", (2.1, 1.16, 0.17), (0, 0, 0.58), 0.011),
        Box("green", (2.0, 1.06, 0.02), (0, 0, 0.745)), Moved(open_box("frame", 2.2, 1.26, 0.1, 0.09), (0, 0, 0.67)),
        pair(2.1, Box("frame", (0.1, 1.06, 0.05), (0, 0, 0.75), 0.01)),
        *(Box("frame", (2.2, 0.1, 0.05), (0, 0.58 * s, 0.75), 0.01) for s in SIDES),
        *(Repeat([drum("ink", 0.055, 0.038, (-0.99, 0.525 * s, 0.764), 10)], 3, (0.99, 0, 0)) for s in SIDES),
        Ball("paper", 0.05, (-0.5, 0, 0.79)),
        *(Repeat([Ball("red", 0.05, (0.4 + 0.045 * n, -0.026 * n, 0.79))], n + 1, (0, 0.052, 0),
            roles="red yellow blue ink") for n in range(4)),
        Horn("board", [(-0.9, -0.35, 0.778), (0.45, -0.22, 0.772)], (0.013, 0.006)),
    ], "billiard table, billiards table, snooker table", "other"),
    "foosball table": Thing((1.254, 1.11, 0.885), [
        four((1.05, 0.55), Box("ink", (0.08, 0.08, 0.62))),
        Moved(open_box("frame", 1.25, 0.7, 0.28, 0.03), (0, 0, 0.6)), Box("green", (1.19, 0.64, 0.02), (0, 0, 0.72)),
        Box("paper", (0.01, 0.64, 0.001), (0, 0, 0.74), 0), pair(1.2, Box("ink", (0.054, 0.2, 0.07), (0, 0, 0.74))),
        *(Moved([
            wheel("chrome", 0.008, 0.95, sides=6), wheel("ink", 0.018, 0.11, (0, 0.5 * s, 0), 8),
            Repeat([Box(role, (0.025, 0.04, 0.1), (0, -0.18, -0.08), 0.005), Ball("board", 0.03, (0, -0.18, 0.035))], 3,
                (0, 0.18, 0)),
        ], (0.19 * n - 0.475, 0, 0.835)) for n, (role, s) in enumerate((("red", -1), ("blue", 1)) * 3)),
    ], "table football, foosball, football table", "other"),
    "ping pong table": Thing((2.74, 1.6, 0.912), [
        Box("blue", (2.74, 1.525, 0.025), (0, 0, 0.735)), four((2.1, 1.2), Box("steel", (0.04, 0.04, 0.735))),
        four((0.5, 1.2), Box("steel", (0.04, 0.04, 0.735))),
        pair(2.1, Box("steel", (0.03, 1.2, 0.03), (0, 0, 0.25))),
        pair(2.72, Box("paper", (0.02, 1.525, 0.001), (0, 0, 0.76), 0)),
        Repeat([Box("paper", (2.74, 0.02, 0.001), (0, -0.752, 0.76), 0)], 3, (0, 0.752, 0)),
        Box("ink", (0.004, 1.6, 0.135), (0, 0, 0.762), 0),
        Box("paper", (0.008, 1.6, 0.015), (0, 0, 0.897)),
        Repeat([Moved(_PADDLE, (0.95, -0.35, 0.761), 25)], 2, turn=180), Ball("fruit", 0.04, (0.7, -0.25, 0.78)),
    ], "table tennis table, table tennis, ping pong", "other"),
    "air hockey table": Thing((1.82, 0.96, 0.842), [
        four((1.4, 0.7), Box("ink", (0.12, 0.12, 0.62))), Moved(open_box("blue", 1.82, 0.96, 0.19, 0.06), (0, 0, 0.61)),
        Box("plastic", (1.7, 0.84, 0.02), (0, 0, 0.76)),
        Repeat([Box("red", (0.014, 0.84, 0.001), (-0.4, 0, 0.78), 0)], 3, (0.4, 0, 0)),
        Lathe("blue", [(0.16, 0.7815), (0.145, 0.7815)]), drum("ink", 0.035, 0.008, (0.25, 0.1, 0.78)),
        pair(1.3, drum("red", 0.05, 0.02, (0, 0, 0.78)), Ball("red", 0.045, (0, 0, 0.82))),
        pair(1.73, Box("ink", (0.064, 0.28, 0.022), (0, 0, 0.78))),
    ], "air hockey", "other"),
    "skateboard": Thing((0.805, 0.204, 0.127), [
        Box("ink", (0.56, 0.2, 0.012), (0, 0, 0.08)), Box("board", (0.56, 0.204, 0.008), (0, 0, 0.078)),
        Repeat([Moved([Slab("ink", oval((0, 0), (0.13, 0.1), (-90, 90), 9), (0, 0.012))], (0.278, 0, 0.08), roll=-16)],
            2, turn=180),
        four((0.44, 0.17), wheel("yellow", 0.028, 0.034, (0, 0, 0.028), 12)),
        pair(0.44, wheel("chrome", 0.009, 0.15, (0, 0, 0.03), 6), Box("chrome", (0.04, 0.05, 0.05), (0, 0, 0.03))),
    ]),
    "acoustic guitar": Thing((0.398, 0.422, 1.117), _guitar(
        0.1, 0.86, Slab("leather", _ACOUSTIC, (0.003, 0.1), 1), Slab("board", _ACOUSTIC, (0, 0.004), 1),
        wheel("ink", 0.047, 0.003, (0, 0, 0.3)),
    ), "guitar", "other"),
    "electric guitar": Thing((0.338, 0.422, 1.078), _guitar(
        0.045, 0.82, Slab("red", _ELECTRIC, (0, 0.045), 1, 0.01),
        Slab("paper", smoothed([(-0.06, 0.16), (0.13, 0.06), (0.07, 0.26), (0.1, 0.35), (-0.06, 0.34)]), (-0.003, 0),
            1),
        Repeat([Box("ink", (0.07, 0.01, 0.018), (0, -0.004, 0.19))], 3, (0, 0, 0.05)),
    ), "guitar", "other"),
    "drum kit": Thing((1.633, 1.221, 1.241), [
        upright([*_drum(0.28, 0.42)], (0, 0, 0.288)),
        pair(0.3, Moved(_drum(0.135, 0.19), (0, -0.2, 0.63), lean=15),
            rod("chrome", 0.01, (0, -0.2, 0.5), (0, -0.2, 0.65))),
        Moved([Moved(_drum(0.19, 0.36), (0, 0, 0.22)),
            Repeat([rod("chrome", 0.007, (0.23, 0, 0), (0.2, 0, 0.45))], 3, turn=120)], (-0.5, 0.15, 0)),
        Moved([*_tripod("chrome", 0.2, 0.5), Moved(_drum(0.175, 0.13), (0, 0, 0.5))], (0.38, 0.2, 0)),
        *(Moved([*_tripod("chrome", 0.22, tall), Moved([Lathe("brass", _CYMBAL)], (0, 0, tall - 0.02), lean=-12)],
            (x, y, 0))
          for x, y, tall in ((-0.56, -0.25, 1.15), (0.5, -0.28, 1.22), (0.68, 0.15, 0.88))),
        Moved([*_tripod("chrome", 0.2, 0.45), drum("ink", 0.16, 0.07, (0, 0, 0.44))], (0, 0.55, 0)),
    ], "drum set, drums", "other"),
    "music stand": Thing((0.48, 0.417, 1.252), [
        *_tripod("steel", 0.27, 1.05), Moved([
            Box("steel", (0.48, 0.006, 0.32)), Box("steel", (0.48, 0.05, 0.006), (0, -0.025, 0)),
            pair(0.212, Box("paper", (0.205, 0.003, 0.29), (0, -0.006, 0.007), 0),
                Repeat([Box("grey", (0.17, 0.001, 0.012), (0, -0.008, 0.04), 0)], 6, (0, 0, 0.042))),
        ], (0, -0.05, 0.95), lean=20),
    ], "sheet music stand", "other"),
    "microphone stand": Thing((0.729, 0.462, 1.505), [
        *_tripod("steel", 0.3, 1.2), rod("steel", 0.007, (0.18, 0, 1.08), (-0.32, 0, 1.42)),
        Ball("steel", 0.045, (0, 0, 1.2)),
        Horn("ink", [(-0.27, 0, 1.41), (-0.42, 0, 1.47)], (0.012, 0.019)), Ball("appliance", 0.056, (-0.435, 0, 1.476)),
    ], "mic stand", "other"),
    "ladder": Thing((0.47, 0.857, 1.539), [
        *(Moved([pair(0.42, Box("appliance", (0.025, 0.06, 1.55)))], (0, 0.4 * s, 0.008), lean=-13.5 * s)
            for s in SIDES),
        Repeat([Box("appliance", (0.42, 0.09, 0.025), (0, -0.335, 0.27))], 4, (0, 0.072, 0.3)),
        Box("blue", (0.47, 0.17, 0.05), (0, 0, 1.49), 0.01),
        Repeat([Box("appliance", (0.42, 0.02, 0.03), (0, 0.33, 0.3))], 2, (0, -0.144, 0.6)),
        pair(0.44, Box("steel", (0.006, 0.44, 0.02), (0, 0, 0.75))),
    ], "stepladder, step ladder", "other"),
    "blanket ladder": Thing((0.468, 0.34, 1.651), [
        pair(0.44, Slab("frame", [(-0.17, 0), (-0.12, 0), (0.17, 1.65), (0.12, 1.65)], (-0.014, 0.014), 0),
            Box("frame", (0.028, 0.34, 0.025))),
        Repeat([rod("frame", 0.013, (-0.22, -0.09, 0.3), (0.22, -0.09, 0.3))], 4, (0, 0.07, 0.4)),
        Drape("pale", (0.34, 0.34, 0.36), 0.55, 0.06, (0, 0.11, 1.53), 3),
        Drape("accent", (0.32, 0.33, 0.35), 0.62, 0.06, (0, 0.04, 1.13), 3),
    ], "towel ladder, decorative ladder", "other"),
}  # fmt: skip
