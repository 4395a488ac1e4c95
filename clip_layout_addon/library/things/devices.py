"""Computers, games and other devices."""

from ...domain.room import Point, Vector
from .hardware import circle, decal, disc, eased, legs, patch, ruled
from .parts import ORIGIN, Ball, Box, Lathe, Moved, Part, Picture, Repeat, Slab, Tube, drum, ring, upright
from .row import Thing


def _display(width: float, height: float, case: str = "ink") -> list[Part]:
    return [
        Box(case, (width, 0.012, height), radius=0.004),
        decal("screen", width - 0.016, height - 0.028, (0, -0.006, 0.02)),
    ]


def _keys(role: str, gaps: str, size: Point, columns: int, at: Vector) -> list[Part]:
    """Five rows with a space bar."""
    (width, depth), (x, y, z) = size, at
    bar = patch(role, 0.36 * width, depth / 5 - 0.003, (x, y - 0.4 * depth, z + 0.0036))
    return [Box(role, (width, depth, 0.003), at, 0), *ruled(gaps, size, (columns, 5), (x, y, z + 0.003), 0.003), bar]


def _touchscreen(width: float, depth: float, columns: int, rows: int) -> list[Part]:
    """Lying face up, with its icons."""
    corner = circle(0.012, steps=16)
    centres = [(x * (width / 2 - 0.012), y * (depth / 2 - 0.012)) for x, y in ((1, 1), (-1, 1), (-1, -1), (1, -1))]
    outline = [(x + u, y + v) for n, (x, y) in enumerate(centres) for u, v in (corner * 2)[4 * n : 4 * n + 5]]
    step, roles = 0.84 * width / columns, ("paper", "green", "yellow", "blue", "red")
    places = [
        (step * (n % columns - (columns - 1) / 2), 0.4 * depth - step * (n // columns + 0.5), 0.0084)
        for n in range(columns * rows)
    ]
    icons = [patch(roles[n % 5], 0.65 * step, 0.65 * step, at) for n, at in enumerate(places)]
    glass = Moved([Slab("screen", outline, (0.007, 0.0084), radius=0)], scale=(0.96, 0.98, 1))
    return [
        Slab("appliance", outline, (0, 0.008)),
        glass,
        *icons,
        drum("grey", 0.005, 0.001, (0, 0.01 - depth / 2, 0.008), 10),
    ]


_FAN = [upright([ring("bright", 0.052, 0.005, sides=16)]), disc("grey", 0.018, 0.004, ORIGIN, 10)]
_HEADPHONES: list[Part] = [
    Tube(
        "ink",
        [(-0.07, 0, 0.06), (-0.095, 0, 0.13), (-0.05, 0, 0.195), (0.05, 0, 0.195), (0.095, 0, 0.13), (0.07, 0, 0.06)],
        0.009, 0.05,
    ),
    *(
        Moved(
            [
                ring("ink", 0.034, 0.013, sides=14),
                Lathe("dark", [(0, 0), (0.044, 0.008), (0.042, 0.026), (0.03, 0.034), (0, 0.035)], sides=14),
            ],
            (side * 0.038, 0, 0.047), roll=side * 90,
        )
        for side in (-1, 1)
    ),
]  # fmt: skip
_PAD = [(0.03, -0.018), (0.045, -0.05), (0.065, -0.058), (0.079, -0.04), (0.074, 0.015), (0.06, 0.042), (0.03, 0.046)]

THINGS = {
    "monitor": Thing((0.56, 0.18, 0.449), [
        Box("grey", (0.24, 0.18, 0.01), radius=0.004), Box("grey", (0.055, 0.02, 0.3), (0, 0.036, 0.005), 0.005),
        Moved(_display(0.56, 0.34), (0, 0, 0.11), lean=4),
    ], "computer monitor, computer screen, display, computer"),
    "wide monitor": Thing((0.8, 0.202, 0.46), [
        Tube("steel", [(-0.17, -0.09, 0.01), (0, 0.06, 0.01), (0.17, -0.09, 0.01)], 0.01),
        Box("steel", (0.14, 0.09, 0.012), (0, 0.06, 0)), Box("steel", (0.06, 0.03, 0.3), (0, 0.052, 0.005), 0.005),
        *(
            Slab(
                role,
                [
                    *((n * half / 4, y - 0.0035 * n * n) for n in range(-4, 5)),
                    *((n * half / 4, y + 0.015 - 0.0035 * n * n) for n in range(4, -5, -1)),
                ],
                span, radius=0,
            )
            for role, half, y, span in (("ink", 0.4, 0.022, (0.11, 0.46)), ("screen", 0.392, 0.019, (0.128, 0.452)))
        ),
    ], "curved monitor, gaming monitor"),
    "laptop": Thing((0.32, 0.282, 0.215), [
        Box("appliance", (0.32, 0.22, 0.012), radius=0.004),
        *_keys("ink", "appliance", (0.28, 0.1), 13, (0, 0.04, 0.01)), patch("grey", 0.11, 0.065, (0, -0.06, 0.012)),
        Moved(_display(0.32, 0.215, "appliance"), (0, 0.108, 0.008), lean=16),
    ], "laptop computer, notebook computer"),
    "keyboard": Thing((0.38, 0.125, 0.018), [
        Box("ink", (0.38, 0.125, 0.014), radius=0.004), *_keys("plastic", "ink", (0.28, 0.105), 14, (-0.04, 0, 0.014)),
        Box("plastic", (0.066, 0.105, 0.003), (0.146, 0, 0.014), 0),
        *ruled("ink", (0.066, 0.105), (3, 5), (0.146, 0, 0.017), 0.003),
    ], "computer keyboard"),
    "mouse": Thing((0.064, 0.112, 0.038), [
        Moved(
            [
                Lathe("ink", [(0, 0), (0.029, 0), (0.032, 0.009)]),
                Lathe("grey", [(0.032, 0.009), (0.03, 0.019), (0.023, 0.028), (0.012, 0.033), (0, 0.035)]),
            ],
            scale=(1, 1.75, 1),
        ),
        Ball("ink", (0.009, 0.022, 0.02), (0, 0.026, 0.028)),
        Tube("ink", [(0, 0, 0.035), (0, 0.021, 0.033), (0, 0.04, 0.028), (0, 0.053, 0.019)], 0.001, 0.004),
        Tube(
            "ink", [(-0.03, 0, 0.019), (-0.02, 0, 0.031), (0, 0, 0.036), (0.02, 0, 0.031), (0.03, 0, 0.019)], 0.001,
            0.006,
        ),
    ], "computer mouse"),
    "mouse pad": Thing((0.22, 0.19, 0.0036), [
        Box("dark", (0.22, 0.19, 0.003), radius=0.001), patch("grey", 0.205, 0.175, (0, 0, 0.003)),
    ], "mousepad, mouse mat", top=(0.004, 0.2, 0.17)),
    "desk pad": Thing((0.66, 0.28, 0.0036), [
        Box("leather", (0.66, 0.28, 0.003), radius=0.001),
        *(patch("dark", 0.04, 0.278, (x, 0, 0.003)) for x in (-0.309, 0.309)),
    ], "desk mat, blotter", top=(0.004, 0.62, 0.26)),
    "PC tower": Thing((0.207, 0.435, 0.455), [
        *legs("grey", 0.16, 0.36, 0.02, 0.03), Box("ink", (0.2, 0.43, 0.44), (0, 0, 0.015), 0.008),
        decal("appliance", 0.17, 0.41, (0, -0.215, 0.03)),
        *(decal("ink", 0.148, 0.036, (0, -0.216, z)) for z in (0.345, 0.39)),
        disc("blue", 0.013, 0.004, (0, -0.216, 0.3), 10),
        upright(ruled("ink", (0.14, 0.22), (1, 12), ORIGIN, 0.008), (0, -0.216, 0.15)),
        Moved(
            [
                decal("screen", 0.37, 0.36, (0, 0, 0.06)), decal("green", 0.22, 0.24, (0.05, -0.001, 0.16)),
                decal("appliance", 0.26, 0.04, (0.03, -0.002, 0.19)),
                *(Moved(_FAN, (x, -0.002, z)) for x, z in ((0.06, 0.32), (-0.12, 0.34), (-0.12, 0.13))),
            ],
            (0.1, 0, 0), 90,
        ),
    ], "computer tower, PC, gaming PC, gaming PC tower, desktop computer"),
    "printer": Thing((0.42, 0.429, 0.303), [
        Box("plastic", (0.42, 0.32, 0.16), radius=0.015), Box("ink", (0.41, 0.31, 0.025), (0, 0, 0.158), 0.008),
        decal("ink", 0.28, 0.06, (0, -0.16, 0.035)), Box("grey", (0.24, 0.11, 0.006), (0, -0.2, 0.04)),
        patch("linen", 0.2, 0.13, (0, -0.2, 0.047)), decal("screen", 0.08, 0.035, (-0.13, -0.16, 0.108)),
        disc("green", 0.007, 0.002, (0.16, -0.16, 0.125), 8),
        Moved([Box("grey", (0.25, 0.006, 0.09)), decal("linen", 0.21, 0.14, (0, -0.005, 0))], (0, 0.12, 0.17), lean=20),
    ]),
    "smartphone": Thing((0.072, 0.15, 0.009), _touchscreen(0.072, 0.15, 4, 4), "phone, mobile phone, cell phone"),
    "tablet": Thing((0.175, 0.245, 0.009), _touchscreen(0.175, 0.245, 4, 4), "tablet computer, ipad, e-reader"),
    "drawing tablet": Thing((0.33, 0.21, 0.019), [
        Box("ink", (0.33, 0.21, 0.009), radius=0.004), patch("grey", 0.25, 0.17, (0.025, 0, 0.009)),
        *ruled("plastic", (0.02, 0.17), (1, 5), (-0.135, 0, 0.009), 0.018),
        Tube("ink", [(0, -0.06, 0.014), (0.1, 0.05, 0.014)], 0.005),
    ], "graphics tablet"),
    "telephone": Thing((0.256, 0.18, 0.129), [
        Slab("glaze", [(-0.1, 0), (0.08, 0), (0.07, 0.085), (0, 0.09), (-0.1, 0.025)], (-0.07, 0.07), 0, 0.012),
        Moved(
            [drum("paper", 0.043, 0.008), Repeat([drum("ink", 0.007, 0.009, (0.031, 0, 0), 6)], 10, turn=32)],
            (0, -0.05, 0.057), lean=-33,
        ),
        Tube(
            "glaze", [(-0.095, 0.035, 0.085), (-0.08, 0.035, 0.115), (0.08, 0.035, 0.115), (0.095, 0.035, 0.085)],
            0.014,
        ),
        *(
            Lathe("glaze", [(0, 0), (0.03, 0), (0.03, 0.015), (0.012, 0.038)], (x, 0.035, 0.06), 12)
            for x in (-0.098, 0.098)
        ),
        Box("ink", (0.07, 0.03, 0.02), (0, 0.035, 0.085)),
    ], "rotary phone, desk phone, landline"),
    "calculator": Thing((0.09, 0.145, 0.015), [
        Box("ink", (0.09, 0.145, 0.012), radius=0.004), patch("sprig", 0.072, 0.025, (0, 0.048, 0.012)),
        *_keys("plastic", "ink", (0.074, 0.09), 4, (0, -0.018, 0.011)),
        patch("fruit", 0.016, 0.033, (0.029, -0.045, 0.0148)),
    ]),
    "router": Thing((0.218, 0.142, 0.171), [
        Box("plastic", (0.21, 0.13, 0.035), radius=0.01),
        *(Tube("ink", [(x, 0.06, 0.02), (1.3 * x, 0.07, 0.17)], 0.005) for x in (-0.08, 0, 0.08)),
        decal("ink", 0.16, 0.012, (0, -0.065, 0.012)),
        *(decal("sprig", 0.007, 0.005, (0.025 * n, -0.066, 0.015)) for n in range(-2, 3)),
    ], "wifi router, modem"),
    "projector": Thing((0.3, 0.242, 0.102), [
        *legs("ink", 0.23, 0.16, 0.012, 0.025), Box("plastic", (0.3, 0.22, 0.09), (0, 0, 0.01), 0.018),
        disc("grey", 0.04, 0.025, (0.065, -0.105, 0.055)), disc("screen", 0.032, 0.027, (0.065, -0.105, 0.055)),
        upright(ruled("ink", (0.11, 0.06), (1, 6), ORIGIN, 0.005), (-0.06, -0.11, 0.055)),
        drum("grey", 0.02, 0.002, (-0.06, 0, 0.1), 12),
    ], "video projector"),
    "remote control": Thing((0.045, 0.18, 0.019), [
        Box("ink", (0.045, 0.18, 0.016), radius=0.006), drum("red", 0.005, 0.002, (-0.011, 0.074, 0.016), 8),
        ring("chrome", 0.012, 0.0025, (0, 0.038, 0.016), 12), patch("plastic", 0.031, 0.08, (0, -0.032, 0.016)),
        *ruled("ink", (0.032, 0.082), (3, 6), (0, -0.032, 0.0164), 0.005),
    ], "remote, TV remote"),
    "game console": Thing((0.29, 0.258, 0.061), [
        Box("ink", (0.27, 0.22, 0.008), radius=0),
        *(
            Slab(
                "ink", [(-0.125 + y, z), (0.11 + y, z), (0.12 + y, z + 0.024), (-0.115 + y, z + 0.024)],
                (-0.145, 0.145), 0, 0.001,
            )
            for y, z in ((0, 0.006), (0.013, 0.036))
        ),
        Box("grey", (0.28, 0.22, 0.008), (0, 0.005, 0.029), 0), patch("screen", 0.09, 0.23, (-0.098, 0.015, 0.06)),
        patch("blue", 0.006, 0.23, (-0.05, 0.015, 0.06)),
        *(
            patch(role, 0.018, 0.018, (x, 0, 0.06))
            for role, x in (("green", 0.01), ("red", 0.035), ("blue", 0.06), ("pink", 0.085))
        ),
        *(decal("chrome", 0.014, 0.005, (x, -0.107, 0.0305)) for x in (0, 0.03)),
    ], "gaming console, games console, video game console, console device", top=(0.061, 0.26, 0.2)),
    "game controller": Thing((0.158, 0.104, 0.044), [
        Slab("plastic", [*_PAD, *((-x, y) for x, y in reversed(_PAD))], (0, 0.03), radius=0.011),
        *(
            Lathe("ink", [(0.013, 0), (0.005, 0.004), (0.005, 0.01), (0.01, 0.013), (0, 0.014)], (x, -0.002, 0.03), 10)
            for x in (-0.022, 0.022)
        ),
        Box("ink", (0.024, 0.008, 0.004), (-0.047, 0.018, 0.029), 0),
        Box("ink", (0.008, 0.024, 0.0042), (-0.047, 0.018, 0.029), 0),
        *(
            drum(role, 0.0045, 0.004, (*at, 0.029), 8)
            for role, at in zip(("red", "yellow", "blue", "green"), circle(0.01, (0.047, 0.018), 4), strict=True)
        ),
    ], "controller, gamepad"),
    "game case": Thing((0.135, 0.17, 0.015), [
        Box("blue", (0.135, 0.17, 0.014), radius=0.003),
        Moved([Picture((0.128, 0.138), motif="skyline")], (0, -0.012, 0.0143), lean=90),
        patch("paper", 0.06, 0.009, (-0.028, 0.071, 0.014)),
    ], "game disc, video game, DVD", top=(0.015, 0.12, 0.15), variants=2),
    "VR headset": Thing((0.19, 0.265, 0.131), [
        Box("plastic", (0.19, 0.08, 0.095), (0, -0.07, 0), 0.03),
        Slab(
            "screen",
            [
                *eased(
                    [
                        (0, 0.028), (0.02, 0.01), (0.088, 0.008), (0.088, 0.088), (-0.088, 0.088), (-0.088, 0.008),
                        (-0.02, 0.01), (-0.003, 0.027),
                    ],
                ),
            ],
            (-0.118, -0.09), 1, 0.006,
        ),
        Box("ink", (0.17, 0.05, 0.086), (0, -0.02, 0), 0.02),
        Lathe("ink", [(0.087, 0), (0.092, 0), (0.092, 0.04), (0.087, 0.04), (0.087, 0)], (0, 0.05, 0)),
        Tube("ink", [(0, -0.04, 0.085), (0, 0.07, 0.14), (0, 0.14, 0.025)], 0.008, 0.08),
    ], "virtual reality headset"),
    "headphones": Thing((0.192, 0.198, 0.094), [
        Moved(_HEADPHONES, lean=104.6),
    ], "headset, gaming headset, studio headphones"),
    "headphones on a stand": Thing((0.192, 0.12, 0.254), [
        drum("frame", 0.06, 0.012), drum("metal", 0.006, 0.23, sides=8),
        Box("frame", (0.05, 0.05, 0.012), (0, 0, 0.224)), Moved(_HEADPHONES, (0, 0, 0.05)),
    ], "headphone stand"),
    "camera": Thing((0.135, 0.091, 0.095), [
        Box("ink", (0.135, 0.045, 0.06), radius=0.007), Box("appliance", (0.135, 0.045, 0.018), (0, 0, 0.056), 0.005),
        Slab("appliance", [(-0.026, 0.07), (0.026, 0.07), (0.014, 0.095), (-0.014, 0.095)], (-0.024, 0.02), 1),
        disc("ink", 0.029, 0.045, (0, -0.02, 0.036)), disc("chrome", 0.03, 0.006, (0, -0.06, 0.036)),
        disc("screen", 0.024, 0.008, (0, -0.06, 0.036)),
        *(drum("ink", 0.01, 0.008, (x, 0, 0.074), 10) for x in (-0.048, 0.048)),
    ], "film camera"),
    "ring light": Thing((0.272, 0.16, 0.486), [
        drum("ink", 0.08, 0.012), drum("ink", 0.007, 0.24, sides=8),
        upright(
            [ring("shade", 0.115, 0.017, sides=28), ring("ink", 0.115, 0.021, (0, 0, -0.01), 28)], (0, -0.01, 0.35),
        ),
    ]),
}  # fmt: skip
