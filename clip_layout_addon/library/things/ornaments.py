"""Vases, candles, sculptures, clocks and keepsakes."""

from collections.abc import Sequence

from ...domain.room import Point, Vector
from .hardware import circle, corners, decal, dial, disc, eased, framed, legs, patch
from .parts import ORIGIN, Ball, Box, Lathe, Moved, Part, Repeat, Slab, Tube, drum, ring, upright, vessel
from .row import Thing


def _vase(role: str, outside: Sequence[Point], sides: int = 24, pleat: float = 0.0) -> Lathe:
    """Hollow only as far down as one can see into it."""
    line = eased(outside)
    inside = [(radius - 0.004, height) for radius, height in line[:-4:-1]]
    return Lathe(role, [(0, 0), *line, *inside, (0, inside[-1][1])], sides=sides, pleat=pleat)


def _candle(radius: float, height: float, at: Vector = ORIGIN) -> Moved:
    wax = Lathe(
        "paper",
        [(0, 0), (radius, 0), (radius, height - 0.002), (0.85 * radius, height), (0, height - 0.003)],
        sides=16 if radius > 0.02 else 8,
    )
    return Moved([wax, drum("ink", 0.0015, 0.014, (0, 0, height - 0.003), 4)], at)


def _standing(frame: Sequence[Part], height: float) -> list[Part]:
    """Leaning on a strut."""
    strut = Slab(
        "ink",
        [
            (0.42 * height, 0),
            (0.42 * height + 0.006, 0),
            (0.14 * height, 0.7 * height),
            (0.14 * height - 0.004, 0.69 * height),
        ],
        (-0.025, 0.025),
        0,
        0,
    )
    return [Moved(frame, lean=11), strut]


_HOLDER = [
    (0, 0), (0.042, 0), (0.04, 0.007), (0.01, 0.02), (0.007, 0.06), (0.015, 0.075), (0.007, 0.09), (0.007, 0.125),
    (0.02, 0.135), (0.013, 0.14), (0.015, 0.16), (0, 0.16),
]  # fmt: skip
_PLINTH = Box("dark", (0.09, 0.07, 0.03))

THINGS = {
    "vase": Thing((0.158, 0.158, 0.25), [
        _vase("glaze", [(0.04, 0), (0.075, 0.07), (0.08, 0.15), (0.03, 0.2), (0.028, 0.23), (0.042, 0.25)]),
    ], "ceramic vase, decorative vase"),
    "bud vase": Thing((0.092, 0.092, 0.204), [
        _vase("clay", [(0.025, 0), (0.048, 0.03), (0.04, 0.065), (0.012, 0.08), (0.012, 0.1), (0.017, 0.11)], 16),
        Tube("sprig", [(0, 0, 0.08), (0.003, 0, 0.14), (0.018, 0, 0.18)], 0.0015),
        Ball("pink", (0.026, 0.026, 0.032), (0.02, 0, 0.188)),
        Moved([Ball("sprig", (0.04, 0.006, 0.014))], (-0.014, 0, 0.147), roll=35),
    ], "small vase"),
    "round vase": Thing((0.186, 0.186, 0.18), [
        _vase("clay", [(0.04, 0), (0.088, 0.04), (0.095, 0.1), (0.06, 0.15), (0.028, 0.158), (0.033, 0.18)]),
    ], "moon jar"),
    "tall vase": Thing((0.132, 0.132, 0.38), [
        _vase("glaze", [(0.04, 0), (0.048, 0.08), (0.072, 0.25), (0.036, 0.32), (0.038, 0.35), (0.055, 0.38)]),
    ]),
    "ribbed vase": Thing((0.129, 0.129, 0.21), [
        _vase("sanitary", [(0.04, 0), (0.066, 0.06), (0.06, 0.14), (0.036, 0.18), (0.045, 0.21)], 40, 0.09),
    ], "fluted vase"),
    "glass vase": Thing((0.131, 0.131, 0.211), [
        vessel("clear", eased([(0.042, 0), (0.068, 0.05), (0.058, 0.12), (0.03, 0.16), (0.058, 0.21)]), sides=24),
    ]),
    "amphora": Thing((0.191, 0.168, 0.27), [
        _vase("terracotta", [(0.04, 0), (0.05, 0.03), (0.095, 0.14), (0.04, 0.2), (0.03, 0.24), (0.05, 0.27)]),
        Repeat(
            [Tube("terracotta", [(0.033, 0, 0.235), (0.095, 0, 0.245), (0.075, 0, 0.15)], 0.007, 0.04)], 2, turn=180,
        ),
    ], "urn, clay pot, pottery"),
    "ginger jar": Thing((0.165, 0.166, 0.25), [
        _vase("sanitary", [(0.045, 0), (0.05, 0.03), (0.085, 0.13), (0.07, 0.175), (0.035, 0.185), (0.035, 0.2)]),
        Lathe("blue", [(0.043, 0.195), (0.043, 0.21), (0.01, 0.228), (0.013, 0.245), (0, 0.25)]),
        ring("blue", 0.047, 0.005, (0, 0, 0.012)), ring("blue", 0.073, 0.004, (0, 0, 0.161)),
        Repeat([Moved([Ball("blue", (0.008, 0.03, 0.048))], (0.075, 0, 0.105), roll=19)], 9, turn=40),
    ], "lidded jar, porcelain jar"),
    "floor vase": Thing((0.295, 0.295, 0.7), [
        _vase("clay", [(0.08, 0), (0.14, 0.2), (0.15, 0.42), (0.055, 0.55), (0.05, 0.64), (0.08, 0.7)], 48, 0.04),
    ], "large vase"),
    "decorative bowl": Thing((0.2, 0.2, 0.071), [
        vessel("glaze", [(0.04, 0), (0.04, 0.008), (0.075, 0.025), (0.095, 0.05), (0.1, 0.07)], 0.006, sides=28),
    ], "ornamental bowl"),
    "trinket dish": Thing((0.118, 0.118, 0.022), [
        vessel("clay", [(0.035, 0), (0.052, 0.008), (0.058, 0.02)]), ring("brass", 0.057, 0.002, (0, 0, 0.02)),
        ring("brass", 0.01, 0.002, (0.012, 0, 0.006), 10), ring("chrome", 0.011, 0.002, (-0.012, 0.008, 0.006), 10),
    ], "jewellery dish, ring dish"),
    "candle": Thing((0.104, 0.104, 0.141), [
        Lathe("metal", [(0, 0), (0.045, 0), (0.052, 0.01), (0, 0.006)]), _candle(0.036, 0.125, (0, 0, 0.005)),
    ], "pillar candle"),
    "scented candle": Thing((0.08, 0.081, 0.1), [
        vessel("amber", [(0.037, 0), (0.04, 0.005), (0.04, 0.075)]), _candle(0.036, 0.066, (0, 0, 0.004)),
        Lathe("yellow", [(0, 0), (0.005, 0.005), (0.004, 0.012), (0, 0.024)], (0, 0, 0.076), 8),
        decal("paper", 0.026, 0.03, (0, -0.04, 0.02)),
    ], "jar candle, votive, tea light"),
    "candlestick": Thing((0.084, 0.082, 0.336), [
        Lathe("brass", _HOLDER, sides=14), _candle(0.01, 0.17, (0, 0, 0.155)),
    ], "candle holder, candlestick holder, taper candle"),
    "short candlestick": Thing((0.084, 0.082, 0.246), [
        Moved([Lathe("metal", _HOLDER, sides=14)], scale=(1, 1, 0.55)), _candle(0.01, 0.15, (0, 0, 0.085)),
    ]),
    "candelabra": Thing((0.264, 0.111, 0.371), [
        Moved([Lathe("brass", _HOLDER, sides=14)], scale=1.35),
        Tube("brass", [(-0.11, 0, 0.2), (-0.11, 0, 0.12), (0.11, 0, 0.12), (0.11, 0, 0.2)], 0.005, 0.06),
        *(
            Lathe("brass", [(0, 0), (0.022, 0.008), (0.013, 0.012), (0.014, 0.03), (0, 0.03)], (x, 0, 0.185), 10)
            for x in (-0.11, 0.11)
        ),
        *(_candle(0.01, 0.15, (x, 0, 0.21)) for x in (-0.11, 0, 0.11)),
    ], "candelabrum"),
    "lantern": Thing((0.136, 0.136, 0.298), [
        Box("steel", (0.13, 0.13, 0.014)), *legs("steel", 0.115, 0.115, 0.2, 0.01),
        Moved(
            [
                Lathe(
                    "steel", [(0, 0.195), (0.096, 0.195), (0.096, 0.205), (0.03, 0.245), (0.03, 0.255), (0, 0.255)],
                    sides=4,
                ),
            ],
            turn=45,
        ),
        upright([ring("steel", 0.022, 0.0025, sides=12)], (0, 0, 0.274)), _candle(0.032, 0.1, (0, 0, 0.014)),
    ], "candle lantern"),
    "incense burner": Thing((0.1, 0.1, 0.19), [
        Lathe("dark", [(0, 0), (0.035, 0), (0.05, 0.02), (0.045, 0.04), (0.04, 0.03), (0, 0.03)]),
        Repeat([Tube("terracotta", [(0, 0, 0.03), (0.025, 0, 0.19)], 0.0016)], 3, turn=120),
    ], "incense, incense holder"),
    "singing bowl": Thing((0.165, 0.14, 0.131), [
        Lathe("accent", [(0, 0), (0.06, 0), (0.07, 0.012), (0.06, 0.024), (0, 0.024)]),
        vessel("brass", [(0.035, 0), (0.062, 0.015), (0.07, 0.04), (0.067, 0.065)], at=(0, 0, 0.02)),
        Tube("board", [(-0.02, 0, 0.035), (0.09, 0, 0.125)], 0.008),
    ]),
    "sculpture": Thing((0.131, 0.1, 0.245), [
        _PLINTH, Moved([upright([ring("brass", 0.065, 0.012)])], (0, 0, 0.115), scale=(0.85, 1, 1.2)),
        Moved([upright([ring("brass", 0.045, 0.01)])], (0.01, 0, 0.19), 65, roll=20),
    ], "abstract sculpture, ornament"),
    "bust": Thing((0.16, 0.133, 0.268), [
        Lathe("plastic", [(0, 0), (0.048, 0), (0.048, 0.015), (0.025, 0.03), (0.03, 0.06)]),
        Moved(
            [Lathe("plastic", [(0, 0.05), (0.04, 0.052), (0.08, 0.1), (0.078, 0.122), (0.03, 0.14), (0, 0.14)])],
            scale=(1, 0.55, 1),
        ),
        drum("plastic", 0.022, 0.05, (0, 0, 0.125), 12), Ball("plastic", (0.072, 0.085, 0.105), (0, -0.006, 0.205)),
        Ball("clay", (0.086, 0.092, 0.08), (0, 0.008, 0.228)), Ball("clay", 0.045, (0, 0.055, 0.225)),
        Slab("plastic", [(-0.058, 0.192), (-0.04, 0.188), (-0.044, 0.222)], (-0.006, 0.006), 0),
        *(
            Ball("clay", (0.016, 0.008, 0.007), (x, y, z))
            for x, y, z in ((-0.016, -0.043, 0.212), (0.016, -0.043, 0.212), (0, -0.041, 0.178))
        ),
    ], "statue, statuette"),
    "bird figurine": Thing((0.177, 0.06, 0.12), [
        drum("frame", 0.03, 0.008), *(drum("steel", 0.002, 0.045, (0, y, 0), 5) for y in (-0.008, 0.008)),
        Moved(
            [
                Ball("dark", (0.1, 0.052, 0.056)),
                Slab("dark", [(0.03, -0.014), (0.1, -0.012), (0.1, 0.012), (0.03, 0.014)], (-0.002, 0.006)),
            ],
            (0, 0, 0.066), roll=18,
        ),
        Ball("dark", 0.04, (-0.04, 0, 0.1)),
        Moved([Lathe("brass", [(0.007, 0), (0, 0.024)], sides=6)], (-0.056, 0, 0.1), roll=-90),
        Ball("paper", 0.007, (-0.046, -0.017, 0.105)),
    ], "figurine, bird"),
    "hourglass": Thing((0.09, 0.09, 0.17), [
        *(drum("frame", 0.045, 0.012, (0, 0, z)) for z in (0, 0.158)),
        Lathe(
            "clear", [(0.03, 0.04), (0.026, 0.06), (0.004, 0.085), (0.026, 0.11), (0.031, 0.135), (0.024, 0.158)],
            sides=14,
        ),
        Lathe("card", [(0.024, 0.012), (0.03, 0.04), (0, 0.055)], sides=14),
        Lathe("card", [(0, 0.086), (0.022, 0.11), (0, 0.11)], sides=14),
        Repeat([drum("brass", 0.003, 0.15, (0.038, 0, 0.01), 6)], 3, turn=120),
    ], "sand timer"),
    "trophy": Thing((0.188, 0.11, 0.225), [
        Box("ink", (0.085, 0.085, 0.045)), decal("brass", 0.055, 0.02, (0, -0.0425, 0.012)),
        Lathe(
            "brass",
            [
                (0.032, 0.045), (0.009, 0.062), (0.009, 0.1), (0.035, 0.125), (0.05, 0.17), (0.055, 0.225),
                (0.051, 0.225), (0.044, 0.17), (0, 0.13),
            ],
        ),
        Repeat(
            [Tube("brass", [(0.05, 0, 0.205), (0.095, 0, 0.215), (0.08, 0, 0.15), (0.035, 0, 0.135)], 0.004)], 2,
            turn=180,
        ),
    ], "award"),
    "seashell": Thing((0.153, 0.104, 0.103), [
        Moved(
            [
                Lathe(
                    "paper",
                    [
                        (0, -0.075), (0.012, -0.05), (0.034, -0.01), (0.042, 0.018), (0.026, 0.026), (0.029, 0.038),
                        (0.016, 0.044), (0.018, 0.054), (0.008, 0.06), (0, 0.08),
                    ],
                    pleat=0.12,
                ),
                Repeat(
                    [Moved([Lathe("paper", [(0.008, 0), (0, 0.018)], sides=6)], (0.035, 0, 0.018), roll=70)], 8,
                    turn=45,
                ),
            ],
            (0, 0, 0.04), roll=80,
        ),
        Ball("pink", (0.095, 0.045, 0.045), (-0.015, -0.02, 0.026)),
        Moved([drum("paper", 0.035, 0.008, sides=12)], (-0.012, -0.014, -0.008), scale=(1.5, 1, 1)),
    ], "shell, conch"),
    "model house": Thing((0.24, 0.18, 0.16), [
        Box("board", (0.24, 0.18, 0.008)),
        Slab("plastic", [(-0.07, 0.008), (0.07, 0.008), (0.07, 0.09), (0, 0.145), (-0.07, 0.09)], (-0.055, 0.06), 1, 0),
        Slab(
            "grey", [(-0.085, 0.078), (0, 0.145), (0.085, 0.078), (0.085, 0.087), (0, 0.154), (-0.085, 0.087)],
            (-0.065, 0.07), 1, 0,
        ),
        Box("plastic", (0.018, 0.018, 0.05), (0.04, 0.02, 0.11)),
        *(
            decal("dark", 0.022, height, (x, -0.055, z))
            for x, z, height in ((0, 0.008, 0.05), (-0.042, 0.04, 0.026), (0.042, 0.04, 0.026), (0, 0.09, 0.022))
        ),
    ], "house scale model, scale model, architectural model"),
    "lava lamp": Thing((0.11, 0.11, 0.35), [
        Lathe("appliance", [(0, 0), (0.055, 0), (0.026, 0.06), (0.048, 0.12)]),
        Lathe("bright", [(0.048, 0.12), (0.046, 0.15), (0.024, 0.3)]),
        Lathe("appliance", [(0.024, 0.3), (0.015, 0.35), (0, 0.35)]),
        *(
            Ball("yellow", (size, 0.02, 1.3 * size), (x, y, z))
            for size, x, y, z in (
                (0.034, -0.005, -0.037, 0.16), (0.022, 0.008, -0.028, 0.215), (0.016, -0.004, -0.022, 0.26),
            )
        ),
    ]),
    "alarm clock": Thing((0.097, 0.048, 0.122), [
        disc("glaze", 0.048, 0.04, (0, 0.02, 0.058), 20), dial(0.044, (0, -0.02, 0.058), "brass"),
        *(
            Moved(
                [Lathe("brass", [(0, 0.045), (0.003, 0.052), (0.022, 0.052), (0.016, 0.066), (0, 0.071)], sides=12)],
                (0, 0, 0.058), roll=roll,
            )
            for roll in (-32, 32)
        ),
        *(Box("brass", (0.007, 0.007, 0.025), at) for at in corners(0.055, 0.032)),
    ], "bedside clock"),
    "clock": Thing((0.24, 0.085, 0.165), [
        Box("frame", (0.24, 0.085, 0.016), radius=0.004),
        Slab(
            "frame",
            [
                (-0.11, 0.014), (0.11, 0.014), (0.105, 0.035), (0.08, 0.05), *circle(0.07, (0, 0.095), 20)[:11],
                (-0.08, 0.05), (-0.105, 0.035),
            ],
            (-0.033, 0.033), 1,
        ),
        dial(0.054, (0, -0.033, 0.094), "brass"),
    ], "mantel clock, table clock, desk clock, analog clock"),
    "photo frame": Thing(
        (0.14, 0.103, 0.19), _standing(framed("frame", 0.14, 0.19, 0.014, 0.014), 0.19),
        "picture frame, framed photo, photo, photograph, family photo", variants=3,
    ),
    "wide photo frame": Thing(
        (0.19, 0.082, 0.141), _standing(framed("metal", 0.19, 0.14, 0.009, 0.018), 0.14), variants=3,
    ),
    "standing print": Thing((0.21, 0.124, 0.278), _standing(framed("ink", 0.21, 0.28, 0.01, 0.03), 0.24), variants=3),
    "jewellery box": Thing((0.17, 0.114, 0.073), [
        Box("frame", (0.17, 0.11, 0.048), radius=0.004), Box("brass", (0.166, 0.106, 0.004), (0, 0, 0.047), 0),
        Box("frame", (0.17, 0.11, 0.022), (0, 0, 0.05), 0.004), Box("brass", (0.018, 0.005, 0.024), (0, -0.056, 0.036)),
        patch("clay", 0.13, 0.07, (0, 0, 0.072)),
    ], "jewelry box, keepsake box, decorative box, trinket box", top=(0.073, 0.15, 0.1)),
    "lidded box": Thing((0.258, 0.208, 0.144), [
        Repeat(
            [Box("clay", (0.25, 0.2, 0.13)), Box("clay", (0.258, 0.208, 0.034), (0, 0, 0.11))], 1,
            roles="clay card glaze grey",
        ),
        decal("brass", 0.07, 0.036, (0, -0.1, 0.045)), decal("paper", 0.058, 0.025, (0, -0.101, 0.0505)),
    ], "photo box, archive box", top=(0.144, 0.24, 0.19), variants=3),
    "spectacles": Thing((0.133, 0.129, 0.039), [
        *(
            Moved([upright([ring("ink", 0.021, 0.0025, sides=14)])], (x, 0, 0.02), scale=(1.15, 1, 0.85))
            for x in (-0.033, 0.033)
        ),
        Tube("ink", [(-0.01, 0, 0.027), (0.01, 0, 0.027)], 0.002),
        *(
            Tube(
                "ink",
                [(x * 0.055, 0, 0.028), (x * 0.066, 0.003, 0.028), (x * 0.06, 0.1, 0.024), (x * 0.055, 0.125, 0.002)],
                0.002,
            )
            for x in (-1, 1)
        ),
    ], "reading glasses, eyeglasses"),
}  # fmt: skip
