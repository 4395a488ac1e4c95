"""What plays and records sound."""

from ...domain.room import Vector
from .hardware import cone, decal, disc, legs, patch, ruled
from .parts import ORIGIN, Box, Lathe, Moved, Part, Picture, Repeat, Tube, drum, ring, upright
from .row import Thing


def _knobs(count: int, step: float, radius: float, at: Vector, role: str = "chrome") -> Repeat:
    return Repeat([disc(role, radius, 0.012, at, 10)], count, (step, 0, 0))


def _piano_keys(octaves: int, at: Vector) -> list[Part]:
    (x, y, z), count = at, 7 * octaves
    sharps = [
        Box("ink", (0.013, 0.085, 0.01), (x + 0.0235 * (n + 1 - count / 2), y + 0.025, z + 0.012), 0)
        for n in range(count)
        if n % 7 not in (2, 6)
    ]
    return [
        Box("plastic", (0.0235 * count, 0.14, 0.012), at, 0),
        *ruled("grey", (0.0235 * count, 0.14), (count, 1), (x, y, z + 0.012), 0.0015),
        *sharps,
    ]


_RECORD = [drum("screen", 0.148, 0.003, sides=28), drum("red", 0.048, 0.004), drum("chrome", 0.004, 0.006, sides=6)]

THINGS = {
    "speaker": Thing((0.15, 0.201, 0.25), [
        Box("body", (0.15, 0.19, 0.25), radius=0.006), decal("dark", 0.134, 0.234, (0, -0.095, 0.008)),
        cone(0.055, (0, -0.096, 0.085)), cone(0.025, (0, -0.096, 0.195)),
    ], "loudspeaker, bookshelf speaker, studio monitor"),
    "floor speaker": Thing((0.26, 0.32, 0.975), [
        Box("ink", (0.26, 0.32, 0.025)), Box("body", (0.21, 0.28, 0.95), (0, 0, 0.025), 0.008),
        decal("dark", 0.186, 0.92, (0, -0.14, 0.04)),
        *(cone(radius, (0, -0.141, z)) for radius, z in ((0.078, 0.36), (0.078, 0.55), (0.065, 0.73), (0.032, 0.87))),
    ], "tower speaker, floor standing speaker", "other"),
    "smart speaker": Thing((0.108, 0.108, 0.144), [
        Lathe("pale", [(0, 0), (0.04, 0), (0.052, 0.015), (0.054, 0.07), (0.052, 0.125), (0.042, 0.14), (0, 0.14)]),
        drum("ink", 0.038, 0.002, (0, 0, 0.14)), ring("blue", 0.039, 0.0025, (0, 0, 0.141)),
    ], "bluetooth speaker"),
    "soundbar": Thing((0.8, 0.089, 0.062), [
        Box("ink", (0.8, 0.085, 0.062), radius=0.01),
        *(cone(0.021, (x, -0.043, 0.031)) for x in (-0.34, -0.27, 0.27, 0.34)),
        decal("grey", 0.42, 0.036, (0, -0.043, 0.013)),
    ], "sound bar"),
    "record player": Thing((0.41, 0.32, 0.097), [
        *legs("ink", 0.34, 0.25, 0.014, 0.04), Box("body", (0.41, 0.32, 0.045), (0, 0, 0.012), 0.005),
        drum("appliance", 0.15, 0.014, (-0.04, 0, 0.057), 28), Moved(_RECORD, (-0.04, 0, 0.071)),
        drum("ink", 0.02, 0.035, (0.16, 0.1, 0.057), 10),
        Tube("chrome", [(0.165, 0.14, 0.092), (0.14, -0.02, 0.088), (0.07, -0.08, 0.084)], 0.005),
        Box("plastic", (0.025, 0.018, 0.012), (0.065, -0.083, 0.075)),
        drum("chrome", 0.014, 0.012, (0.17, -0.125, 0.057), 10),
    ], "turntable"),
    "vinyl record": Thing((0.463, 0.31, 0.0054), [
        Box("clay", (0.31, 0.31, 0.005), radius=0),
        Moved([Picture((0.3, 0.3), motif="sunburst")], (0, 0, 0.0054), lean=90), Moved(_RECORD[:2], (0.16, 0, 0.0005)),
    ], "record, vinyl album, album, LP", variants=2),
    "crate of records": Thing((0.344, 0.25, 0.321), [
        Box("board", (0.34, 0.24, 0.012)), *(Box("board", (0.012, 0.24, 0.17), (x, 0, 0)) for x in (-0.166, 0.166)),
        *(Box("board", (0.34, 0.01, 0.06), (0, y, z)) for y in (-0.12, 0.12) for z in (0.012, 0.1)),
        Repeat(
            [Box("clay", (0.31, 0.014, 0.3), (0, -0.085, 0.012), 0)], 10, (0, 0.02, 0), grow=(0, 0, 0.03),
            roles="clay dark paper glaze bright",
        ),
        Picture((0.3, 0.29), (0, -0.093, 0.16), "pop"),
    ], "record collection, record crate", variants=2),
    "radio": Thing((0.25, 0.112, 0.271), [
        Box("glaze", (0.25, 0.1, 0.15), radius=0.02), decal("wicker", 0.11, 0.105, (-0.05, -0.05, 0.022)),
        upright(ruled("ink", (0.11, 0.105), (1, 8), ORIGIN, 0.004), (-0.05, -0.051, 0.075)),
        decal("paper", 0.085, 0.04, (0.062, -0.05, 0.085)), decal("red", 0.003, 0.036, (0.07, -0.051, 0.087)),
        _knobs(2, 0.048, 0.016, (0.038, -0.05, 0.048)),
        Tube("leather", [(-0.09, 0, 0.145), (-0.08, 0, 0.185), (0.08, 0, 0.185), (0.09, 0, 0.145)], 0.006),
        Tube("chrome", [(0.1, 0.035, 0.14), (0.02, 0.035, 0.27)], 0.002),
    ], "portable radio"),
    "amplifier": Thing((0.404, 0.266, 0.113), [
        *legs("ink", 0.33, 0.19, 0.014, 0.04), Box("ink", (0.4, 0.25, 0.1), (0, 0, 0.012)),
        Box("appliance", (0.404, 0.008, 0.102), (0, -0.125, 0.011)),
        decal("screen", 0.2, 0.035, (-0.06, -0.129, 0.065)), _knobs(5, 0.045, 0.011, (-0.15, -0.129, 0.036), "ink"),
        _knobs(1, 0, 0.032, (0.135, -0.129, 0.062), "ink"),
    ], "stereo, hi-fi, receiver, tube amplifier", top=(0.113, 0.38, 0.23)),
    "microphone": Thing((0.11, 0.11, 0.245), [
        drum("ink", 0.055, 0.012), drum("ink", 0.007, 0.07, sides=8),
        Tube("ink", [(-0.034, 0, 0.14), (-0.034, 0, 0.07), (0.034, 0, 0.07), (0.034, 0, 0.14)], 0.005),
        Lathe("ink", [(0, 0.085), (0.022, 0.09), (0.029, 0.11), (0.029, 0.17)]),
        Lathe(
            "appliance", [(0.029, 0.17), (0.029, 0.215), (0.023, 0.235), (0.012, 0.243), (0, 0.245)], sides=32,
            pleat=0.08,
        ),
        ring("chrome", 0.029, 0.0035, (0, 0, 0.17)),
    ], "mic"),
    "midi keyboard": Thing((0.57, 0.23, 0.052), [
        Box("ink", (0.57, 0.23, 0.035), radius=0.005), *_piano_keys(3, (0.02, -0.04, 0.03)),
        Repeat([drum("chrome", 0.009, 0.014, (0.03, 0.075, 0.035), 8)], 6, (0.04, 0, 0)),
        patch("blue", 0.1, 0.035, (-0.12, 0.075, 0.035)),
    ], "synthesizer, electronic keyboard"),
    "audio mixer": Thing((0.34, 0.3, 0.059), [
        Box("ink", (0.34, 0.3, 0.045), radius=0.006),
        *(
            Repeat([drum(role, 0.009, 0.014, (-0.13, y, 0.045), 6)], 6, (0.052, 0, 0))
            for role, y in (("red", 0.11), ("blue", 0.07), ("plastic", 0.03))
        ),
        *ruled("grey", (0.364, 0.12), (7, 1), (0, -0.07, 0.045), 0.005),
        Repeat([Box("plastic", (0.022, 0.014, 0.012), (-0.13, -0.07, 0.045), 0)], 6, (0.052, 0, 0), shift=(0, 0.04, 0)),
    ], "mixing console, mixing desk"),
    "metronome": Thing((0.113, 0.115, 0.22), [
        Moved([Lathe("frame", [(0, 0), (0.08, 0), (0.08, 0.015), (0.025, 0.205), (0, 0.22)], sides=4)], turn=45),
        Moved(
            [
                decal("ink", 0.028, 0.14, (0, 0, 0.04)),
                Moved(
                    [Box("brass", (0.004, 0.003, 0.15), radius=0), Box("brass", (0.016, 0.007, 0.018), (0, 0, 0.1))],
                    (0, -0.004, 0.04), roll=16,
                ),
            ],
            (0, -0.0605, 0), lean=11.6,
        ),
    ]),
    "upright piano": Thing((1.5, 0.605, 1.195), [
        Box("screen", (1.48, 0.34, 1.17), (0, 0.13, 0), 0.008),
        Box("screen", (1.5, 0.37, 0.025), (0, 0.12, 1.17), 0.006),
        Box("screen", (1.48, 0.27, 0.08), (0, -0.16, 0.63), 0.008),
        Box("screen", (1.46, 0.12, 0.09), (0, -0.08, 0.71), 0.012),
        *(
            Box("screen", size, (x, y, z), 0.008)
            for x in (-0.7, 0.7)
            for size, y, z in (
                ((0.08, 0.27, 0.08), -0.16, 0.7), ((0.055, 0.055, 0.6), -0.25, 0.04), ((0.07, 0.28, 0.06), -0.16, 0),
            )
        ),
        *_piano_keys(8, (0, -0.215, 0.71)),
        *(Box("brass", (0.03, 0.1, 0.012), (x, -0.08, 0.04)) for x in (-0.09, 0, 0.09)),
        Moved(
            [
                decal("paper", 0.42, 0.28, ORIGIN),
                upright(
                    [*ruled("ink", (0.38, 0.27), (1, 8), ORIGIN, 0.007), patch("paper", 0.03, 0.27, (0, 0, 0.001))],
                    (0, -0.001, 0.14),
                ),
            ],
            (0, -0.1, 0.8), lean=11,
        ),
    ], "piano", "other", top=(1.195, 1.4, 0.1)),
}  # fmt: skip
