"""What is used at a desk, in a studio, in a laboratory and at a workbench."""

from collections.abc import Sequence

from ...domain.room import Vector
from .hardware import circle, decal, disc, patch, ruled
from .parts import ORIGIN, Ball, Box, Lathe, Moved, Part, Repeat, Slab, Tube, drum, ring, vessel
from .row import Thing


def _lying(parts: Sequence[Part], at: Vector = ORIGIN) -> Moved:
    """With its top to the right. What has six sides rests on one of them."""
    return Moved([Moved(parts, turn=30)], at, roll=90)


def _fanned(parts: Sequence[Part], count: int, roles: str) -> Repeat:
    """Standing in a pot."""
    return Repeat(
        [Moved(parts, (0.006, 0, 0.005), roll=11)], count, turn=360 / count, twist=20, grow=(0, 0, 0.1), roles=roles
    )


_PENCIL = [drum("yellow", 0.004, 0.145, sides=6), Lathe("board", [(0.004, 0.145), (0, 0.168)], sides=6)]
_PEN: list[Part] = [
    drum("dark", 0.0055, 0.115, sides=6), Lathe("chrome", [(0.0055, 0.115), (0, 0.14)], sides=6),
    Box("chrome", (0.003, 0.003, 0.04), (-0.005, 0, 0.005), 0),
]  # fmt: skip
_BRUSH = [
    Lathe("dark", [(0, 0), (0.004, 0), (0.007, 0.07), (0.007, 0.13), (0.005, 0.17)], sides=6),
    drum("chrome", 0.0055, 0.025, (0, 0, 0.165), 6),
    Lathe("crust", [(0.005, 0.19), (0.007, 0.21), (0.006, 0.222)], sides=6),
    Lathe("blue", [(0.006, 0.222), (0, 0.245)], sides=6),
]  # fmt: skip
_PAINTS = ("red", "yellow", "green", "blue", "paper")
_PALETTE = [
    (0.15, 0.02), (0.12, 0.08), (0.04, 0.11), (-0.06, 0.105), (-0.13, 0.06), (-0.15, 0), (-0.12, -0.07),
    (-0.05, -0.105), (0.02, -0.1), (0.04, -0.06), (0.07, -0.04), (0.11, -0.055), (0.145, -0.03),
]  # fmt: skip
# Longitude, latitude and how far each mass of land reaches across and up.
_LANDS = (
    (20, 5, 0.075, 0.12), (5, 18, 0.09, 0.06), (60, 48, 0.15, 0.08), (100, 30, 0.1, 0.1), (-60, -18, 0.065, 0.13),
    (-85, 42, 0.12, 0.1), (140, -25, 0.08, 0.06),
)  # fmt: skip
_EARTH: list[Part] = [
    Lathe("blue", circle(0.11, steps=24)[18:] + circle(0.11, steps=24)[:7], sides=24),
    *(
        Moved([Ball("clay", (across, 0.044, up), (0, -0.0915, 0))], turn=longitude, lean=latitude)
        for longitude, latitude, across, up in _LANDS
    ),
]  # fmt: skip
HAMMER: list[Part] = [
    Box("board", (0.29, 0.028, 0.02), radius=0.007), Box("ink", (0.11, 0.032, 0.024), (-0.095, 0, 0), 0.008),
    Slab(
        "appliance",
        [
            (0.125, -0.055), (0.157, -0.055), (0.153, -0.02), (0.157, 0.025), (0.14, 0.06), (0.115, 0.075),
            (0.128, 0.03), (0.129, -0.02),
        ],
        (0, 0.026),
    ),
]  # fmt: skip
WRENCH: list[Part] = [
    Box("chrome", (0.16, 0.018, 0.007)), ring("chrome", 0.014, 0.0045, (-0.09, 0, 0.004), 10),
    Slab(
        "chrome",
        [
            (0.07, -0.01), (0.09, -0.025), (0.12, -0.018), (0.122, -0.01), (0.095, -0.009), (0.095, 0.009),
            (0.122, 0.01), (0.12, 0.018), (0.09, 0.025), (0.07, 0.01),
        ],
        (0, 0.008), radius=0.001,
    ),
]  # fmt: skip
SCREWDRIVER: list[Part] = [
    _lying(
        [
            Lathe("red", [(0, 0), (0.014, 0.004), (0.014, 0.07), (0.009, 0.08), (0.014, 0.095), (0, 0.097)], sides=6),
            drum("chrome", 0.003, 0.2, sides=6),
        ],
        (-0.1, 0, 0.013),
    ),
]  # fmt: skip
SAW: list[Part] = [
    Slab(
        "appliance",
        [
            (-0.13, -0.06), *((-0.12 + 0.012 * n, -0.06 + 0.0012 * n - 0.008 * (n % 2)) for n in range(30)),
            (0.23, 0.03), (-0.13, 0.05),
        ],
        (0, 0.003), radius=0,
    ),
    Tube(
        "terracotta",
        [
            (-0.13, 0, 0.012), (-0.12, 0.045, 0.012), (-0.2, 0.04, 0.012), (-0.22, -0.05, 0.012), (-0.13, -0.05, 0.012),
            (-0.13, 0.01, 0.012),
        ],
        0.013, 0.02,
    ),
]  # fmt: skip

THINGS = {
    "pen holder": Thing((0.08, 0.08, 0.182), [
        vessel("metal", [(0.038, 0), (0.04, 0.1)], sides=16), _fanned(_PENCIL, 7, "yellow dark bright blue board"),
    ], "pencil cup, pen pot, pencil holder, cup of pencils", variants=2),
    "pen": Thing((0.14, 0.011, 0.011), [_lying(_PEN)], "ink pen, fountain pen, ballpoint"),
    "pencil": Thing((0.182, 0.0084, 0.0073), [
        _lying(
            [
                *_PENCIL, drum("pink", 0.0042, 0.012, (0, 0, -0.012), 6),
                Lathe("ink", [(0.0016, 0.16), (0, 0.17)], sides=6),
            ],
        ),
    ]),
    "pen set": Thing((0.17, 0.075, 0.021), [
        Box("leather", (0.17, 0.075, 0.01)), patch("paper", 0.158, 0.063, (0, 0, 0.01)),
        Repeat([_lying(_PEN, (-0.07, -0.02, 0.015))], 3, (0, 0.02, 0), roles="dark blue ink"),
    ], "marker set"),
    "scissors": Thing(
        (0.185, 0.079, 0.008),
        [
            Moved(
                [
                    Slab(
                        "chrome", [(-0.03, -0.005), (0.02, -0.008), (0.115, 0), (0.02, 0.007), (-0.03, 0.005)],
                        (0, 0.004), radius=0,
                    ),
                    Moved([ring("fruit", 0.016, 0.004, sides=12)], (-0.052, 0, 0.004), scale=(1.5, 1, 1)),
                ],
                turn=turn,
            )
            for turn in (-20, 20)
        ],
    ),
    "magnifying glass": Thing((0.199, 0.102, 0.013), [
        ring("brass", 0.045, 0.006, (0, 0, 0.006)), drum("clear", 0.043, 0.003, (0, 0, 0.005)),
        Box("ink", (0.1, 0.018, 0.013), (0.098, 0, 0), 0.004),
    ], "magnifier"),
    "globe": Thing((0.245, 0.22, 0.299), [
        Lathe("frame", [(0, 0), (0.075, 0), (0.07, 0.014), (0.02, 0.025), (0.01, 0.055), (0, 0.055)]),
        Moved(
            [
                *_EARTH,
                Tube(
                    "brass", [(0, 0, -0.125), (0.09, 0, -0.115), (0.145, 0, 0), (0.09, 0, 0.115), (0, 0, 0.125)], 0.005,
                    0.08,
                ),
                drum("brass", 0.004, 0.26, (0, 0, -0.13), 6),
            ],
            (0, 0, 0.178), roll=23,
        ),
    ], "desk globe, world globe"),
    "typewriter": Thing((0.39, 0.299, 0.266), [
        Slab(
            "glaze", [(-0.16, 0), (0.13, 0), (0.13, 0.1), (0, 0.11), (-0.02, 0.065), (-0.16, 0.02)], (-0.15, 0.15), 0,
            0.01,
        ),
        Moved(
            [
                Box("paper", (0.25, 0.1, 0.008), radius=0), *ruled("ink", (0.25, 0.1), (11, 4), (0, 0, 0.008), 0.008),
                patch("ink", 0.27, 0.125, (0, 0, 0.001)),
            ],
            (0, -0.088, 0.045), lean=-18,
        ),
        Tube("ink", [(-0.17, 0.09, 0.125), (0.17, 0.09, 0.125)], 0.022),
        Tube("chrome", [(-0.195, 0.09, 0.125), (0.195, 0.09, 0.125)], 0.012),
        Tube("chrome", [(-0.17, 0.09, 0.15), (-0.18, 0.02, 0.16), (-0.15, -0.02, 0.15)], 0.004),
        patch("ink", 0.14, 0.05, (0, 0.035, 0.108)),
        Moved([decal("linen", 0.21, 0.14, ORIGIN)], (0, 0.105, 0.13), lean=14),
    ]),
    "sewing machine": Thing((0.402, 0.17, 0.315), [
        Box("plastic", (0.39, 0.17, 0.06), radius=0.01), Box("plastic", (0.12, 0.13, 0.2), (0.125, 0, 0.05), 0.02),
        Box("plastic", (0.35, 0.11, 0.085), (0.01, 0, 0.19), 0.02),
        Box("glaze", (0.07, 0.115, 0.135), (-0.135, 0, 0.142), 0.015),
        drum("chrome", 0.003, 0.09, (-0.135, -0.02, 0.06), 6), patch("chrome", 0.08, 0.08, (-0.135, -0.01, 0.06)),
        disc("glaze", 0.032, 0.012, (0.125, -0.065, 0.14)), decal("screen", 0.08, 0.03, (0.02, -0.055, 0.218)),
        _lying([drum("grey", 0.042, 0.022)], (0.185, 0, 0.22)), drum("red", 0.014, 0.04, (0.09, 0, 0.275), 10),
    ]),
    "spool of thread": Thing((0.044, 0.043, 0.058), [
        Lathe(
            "board",
            [
                (0, 0), (0.022, 0), (0.022, 0.005), (0.008, 0.008), (0.008, 0.05), (0.022, 0.053), (0.022, 0.058),
                (0, 0.058),
            ],
            sides=14,
        ),
        drum("accent", 0.018, 0.046, (0, 0, 0.006), 14),
    ], "thread, cotton reel"),
    "cutting mat": Thing((0.45, 0.3, 0.0037), [
        Box("green", (0.45, 0.3, 0.003), radius=0), *ruled("paper", (0.43, 0.28), (12, 8), (0, 0, 0.003), 0.0015),
    ], top=(0.004, 0.43, 0.28)),
    "paintbrush": Thing((0.245, 0.014, 0.012), [_lying(_BRUSH)], "paint brush"),
    "jar of paintbrushes": Thing((0.107, 0.105, 0.267), [
        vessel("clay", [(0.04, 0), (0.045, 0.01), (0.045, 0.12)], sides=16), _fanned(_BRUSH, 6, "dark board red"),
    ], "paintbrush holder, brush pot"),
    "paint palette": Thing((0.3, 0.215, 0.011), [
        Slab("board", _PALETTE, (0, 0.005), radius=0.001), drum("ink", 0.014, 0.0055, (0.09, 0, 0), 10),
        *(
            Ball(role, (0.04, 0.036, 0.01), (x, y, 0.006))
            for role, (x, y) in zip(_PAINTS, circle(0.075, (-0.03, 0), 8)[1:], strict=False)
        ),
    ], "palette"),
    "paint jar": Thing((0.06, 0.058, 0.074), [
        Repeat([drum("red", 0.028, 0.06, sides=14)], 1, roles="red blue yellow green"),
        drum("paper", 0.0285, 0.022, (0, 0, 0.016), 14), drum("plastic", 0.03, 0.014, (0, 0, 0.06), 14),
    ], "paint pot, paint bottle, paint", variants=3),
    "paint can": Thing((0.17, 0.184, 0.175), [
        drum("appliance", 0.08, 0.17), drum("paper", 0.081, 0.12, (0, 0, 0.022)),
        drum("bright", 0.0815, 0.055, (0, 0, 0.045)), ring("chrome", 0.078, 0.0045, (0, 0, 0.17)),
        Tube("steel", [(-0.083, 0, 0.14), (-0.08, -0.1, 0.08), (0.08, -0.1, 0.08), (0.083, 0, 0.14)], 0.002, 0.07),
    ], "paint tin"),
    "microscope": Thing((0.203, 0.13, 0.352), [
        Box("plastic", (0.19, 0.13, 0.03), radius=0.01),
        Tube("plastic", [(0.065, 0, 0.02), (0.09, 0, 0.16), (0.05, 0, 0.24), (-0.03, 0, 0.24)], 0.022, 0.05),
        Box("ink", (0.13, 0.11, 0.01), (-0.005, 0, 0.11)), drum("ink", 0.02, 0.025, (-0.03, 0, 0.03), 12),
        drum("ink", 0.032, 0.03, (-0.03, 0, 0.195), 12),
        *(Tube("chrome", [(-0.03 + x, 0, 0.2), (-0.03 + 2 * x, 0, 0.145)], 0.008) for x in (-0.013, 0.005)),
        Moved([drum("plastic", 0.018, 0.07, sides=12), drum("ink", 0.013, 0.12, sides=12)], (-0.03, 0, 0.24), roll=-28),
        disc("ink", 0.022, 0.08, (0.075, 0.04, 0.085), 12),
    ]),
    "lab flask": Thing((0.108, 0.108, 0.155), [
        Lathe("blue", [(0, 0), (0.05, 0), (0.054, 0.008), (0.04, 0.05), (0, 0.05)]),
        Lathe("clear", [(0.04, 0.05), (0.017, 0.115), (0.017, 0.15), (0.021, 0.155), (0.015, 0.155), (0.015, 0.115)]),
    ], "conical flask, erlenmeyer flask"),
    "beaker": Thing((0.086, 0.086, 0.103), [
        vessel("clear", [(0.037, 0), (0.038, 0.095), (0.043, 0.102)], 0.002), drum("red", 0.035, 0.045, (0, 0, 0.003)),
        *(decal("paper", 0.016, 0.002, (0, -0.038, 0.017 * n)) for n in range(1, 6)),
    ], "lab glass"),
    "test tube rack": Thing((0.201, 0.055, 0.142), [
        *(Box("board", (0.2, 0.055, 0.007), (0, 0, z)) for z in (0, 0.07)),
        *(Box("board", (0.007, 0.055, 0.075), (x, 0, 0)) for x in (-0.097, 0.097)),
        Repeat(
            [drum("red", 0.009, 0.055, (-0.07, 0, 0.007), 8), drum("clear", 0.0095, 0.08, (-0.07, 0, 0.062), 8)], 5,
            (0.035, 0, 0), roles="red blue yellow green",
        ),
    ], "test tubes"),
    "petri dish": Thing((0.09, 0.09, 0.015), [
        vessel("clear", [(0.045, 0), (0.045, 0.015)], 0.002), drum("red", 0.042, 0.005, (0, 0, 0.002)),
        *(
            drum("paper", 0.003 + 0.001 * n, 0.001, (x, y * n / 4, 0.007), 8)
            for n, (x, y) in enumerate(circle(0.025, steps=5))
        ),
    ]),
    "hammer": Thing((0.307, 0.13, 0.026), HAMMER, "tool"),
    "wrench": Thing((0.231, 0.05, 0.009), WRENCH, "spanner"),
    "screwdriver": Thing((0.2, 0.028, 0.024), SCREWDRIVER),
    "handsaw": Thing((0.459, 0.123, 0.026), SAW, "saw, hand saw"),
    "chisel": Thing((0.245, 0.03, 0.026), [
        _lying(
            [
                Lathe("board", [(0, 0), (0.015, 0.005), (0.015, 0.09), (0.01, 0.11)], sides=6),
                drum("brass", 0.011, 0.016, (0, 0, 0.108), 10),
            ],
            (-0.12, 0, 0.013),
        ),
        Slab("appliance", [(0, 0.011), (0.125, 0), (0.11, 0.009), (0, 0.018)], (-0.011, 0.011), 1, 0),
    ]),
    "tape measure": Thing((0.151, 0.038, 0.068), [
        Box("yellow", (0.07, 0.036, 0.068), radius=0.016), disc("ink", 0.023, 0.002, (0, -0.018, 0.034)),
        Box("yellow", (0.09, 0.018, 0.002), (0.07, 0, 0.002), 0),
        *ruled("ink", (0.08, 0.01), (8, 1), (0.075, 0, 0.004)), Box("chrome", (0.002, 0.02, 0.01), (0.115, 0, 0), 0),
    ], "measuring tape"),
    "toolbox": Thing((0.446, 0.212, 0.239), [
        Box("red", (0.44, 0.2, 0.13), radius=0.006),
        Slab(
            "red", [(-0.103, 0.133), (0.103, 0.133), (0.103, 0.16), (0.06, 0.19), (-0.06, 0.19), (-0.103, 0.16)],
            (-0.223, 0.223), 0,
        ),
        Box("ink", (0.43, 0.19, 0.01), (0, 0, 0.127), 0),
        Tube("ink", [(-0.08, 0, 0.185), (-0.08, 0, 0.23), (0.08, 0, 0.23), (0.08, 0, 0.185)], 0.009, 0.02),
        *(Box("chrome", (0.03, 0.01, 0.055), (x, -0.104, 0.1)) for x in (-0.13, 0.13)),
    ], "tool box"),
}  # fmt: skip
