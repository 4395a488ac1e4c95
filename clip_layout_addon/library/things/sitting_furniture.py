"""The odd furniture of sitting rooms."""

from .hardware import corners, decal, disc, eased, edging, legs, ruled
from .parts import ORIGIN, Ball, Box, Cloth, Lathe, Moved, Part, Picture, Repeat, Slab, Tube, drum, ring, upright
from .row import Thing

_FOOT = [(0, 0), (0.015, 0), (0.028, 0.12), (0.02, 0.14), (0.03, 0.18)]
_ARM: list[Part] = [
    Tube("metal", [(0.02, 0, 0.16), (0.16, 0, 0.03), (0.32, 0, 0.08), (0.32, 0, 0.2)], 0.008, 0.09),
    Lathe("metal", [(0, 0.19), (0.045, 0.21), (0, 0.21)], (0.32, 0, 0), 10),
    drum("paper", 0.012, 0.09, (0.32, 0, 0.21), 8), Ball("shade", (0.036, 0.036, 0.048), (0.32, 0, 0.32)),
    Lathe("clear", [(0, 0), (0.016, 0.02), (0, 0.075)], (0.26, 0, -0.005), 5),
]  # fmt: skip
_PANEL = [
    *edging("frame", 0.46, 1.7, 0.03), Box("frame", (0.4, 0.012, 0.22), (0, -0.012, 0.03), 0),
    Box("shade", (0.4, 0.006, 1.42), (0, -0.012, 0.25), 0),
    Moved(ruled("frame", (0.4, 1.42), (3, 7), ORIGIN, 0.012), (0, -0.003, 0.96), lean=-90, scale=(1, 1, 26)),
]  # fmt: skip
_BOTTLE = upright(
    [
        Lathe("bottle", [(0, 0), (0.037, 0), (0.037, 0.19), (0.014, 0.24), (0.014, 0.26)], sides=8),
        drum("red", 0.015, 0.045, (0, 0, 0.255), 6),
    ],
)  # fmt: skip
_ARCADE_SIDE = [
    (-0.3, 0), (0.38, 0), (0.38, 1.75), (-0.28, 1.75), (-0.3, 1.55), (-0.1, 1.48), (-0.2, 1.05), (-0.42, 0.98),
    (-0.42, 0.88), (-0.3, 0.8),
]  # fmt: skip

THINGS = {
    "recliner": Thing((0.93, 1.334, 1.113), [
        Box("ink", (0.72, 0.66, 0.05)), Box("upholstery", (0.6, 0.72, 0.28), (0, 0, 0.04), 0.03),
        Cloth("upholstery", (0.56, 0.64, 0.18), (0, -0.06, 0.3)),
        *(
            part
            for x in (-0.36, 0.36)
            for part in (
                Box("upholstery", (0.17, 0.78, 0.52), (x, 0, 0.04), 0.05),
                Box("upholstery", (0.21, 0.68, 0.13), (x, -0.06, 0.5), 0.06),
            )
        ),
        Moved(
            [
                Box("upholstery", (0.64, 0.14, 0.72), (0, 0.05, 0), 0.05),
                *(Cloth("upholstery", (0.62, 0.2, 0.27), (0, -0.04, z)) for z in (0.04, 0.27, 0.5)),
            ],
            (0, 0.26, 0.36), lean=20,
        ),
        Moved([Box("upholstery", (0.54, 0.34, 0.09), radius=0.04)], (0, -0.55, 0.26), lean=-22),
        *(Tube("steel", [(x, -0.3, 0.18), (x, -0.55, 0.28)], 0.012) for x in (-0.2, 0.2)),
    ], "reclining chair, recliner chair", "armchair"),
    "rocking chair": Thing((0.58, 0.952, 1.087), [
        *(
            part
            for x in (-0.26, 0.26)
            for part in (
                Tube("frame", [(x, -0.42, 0.09), (x, -0.2, 0.018), (x, 0.22, 0.018), (x, 0.52, 0.13)], 0.018, 0.2),
                Tube("frame", [(x, -0.22, 0.03), (x, -0.2, 0.64)], 0.018),
                Tube("frame", [(x, 0.22, 0.03), (x, 0.19, 0.42), (x, 0.36, 1.06)], 0.018),
                Box("frame", (0.06, 0.52, 0.022), (x, 0, 0.635), 0.008),
            )
        ),
        Box("frame", (0.54, 0.48, 0.035), (0, -0.02, 0.38), 0.012), Cloth("pale", (0.46, 0.42, 0.06), (0, -0.03, 0.41)),
        *(Tube("frame", [(0.065 * n, 0.19, 0.41), (0.072 * n, 0.35, 1.02)], 0.009) for n in range(-3, 4)),
        Moved([Box("frame", (0.58, 0.026, 0.1), radius=0.012)], (0, 0.34, 0.99), lean=15),
        Tube("frame", [(-0.26, -0.21, 0.2), (0.26, -0.21, 0.2)], 0.012),
    ], "nursing chair", "armchair"),
    "chaise longue": Thing((1.75, 0.675, 0.86), [
        *(Lathe("frame", _FOOT, at, 10) for at in corners(1.42, 0.52)),
        Box("upholstery", (1.6, 0.66, 0.14), (0, 0, 0.17), 0.03),
        Cloth("upholstery", (1.5, 0.64, 0.16), (0.05, -0.01, 0.29), 6),
        Moved(
            [Box("upholstery", (0.15, 0.66, 0.48), radius=0.05), disc("upholstery", 0.1, 0.67, (-0.03, 0.335, 0.46))],
            (-0.68, 0, 0.27), roll=-18,
        ),
        Slab(
            "upholstery",
            [
                (-0.75, 0.28), (0.4, 0.28),
                *eased([(0.38, 0.46), (0.25, 0.62), (-0.1, 0.62), (-0.45, 0.88), (-0.82, 0.8)]),
            ],
            (0.23, 0.34), 1, 0.035,
        ),
        Moved([Cloth("accent", (0.14, 0.4, 0.36))], (-0.48, -0.04, 0.43), roll=-22),
    ], "chaise lounge, chaise, fainting couch", "sofa"),
    "chandelier": Thing((0.73, 0.73, 0.805), [
        Lathe(
            "metal",
            [
                (0, 0), (0.02, 0.03), (0.008, 0.06), (0.055, 0.13), (0.05, 0.17), (0.014, 0.22), (0.03, 0.34),
                (0.008, 0.42), (0.008, 0.66), (0.06, 0.68), (0.06, 0.7), (0, 0.7),
            ],
            sides=14,
        ),
        Repeat(_ARM, 8, turn=45),
        *(
            part
            for radius, z, count in ((0.2, 0.06, 18), (0.1, 0.075, 10))
            for part in (
                ring("metal", radius, 0.005, (0, 0, z)),
                Repeat(
                    [
                        Lathe(
                            "chrome", [(0, 0.7 * radius - 0.25), (0.016, 0.7 * radius - 0.22), (0, 0)], (radius, 0, z),
                            4,
                        ),
                    ],
                    count, turn=360 / count,
                ),
            )
        ),
        Repeat([Tube("chrome", [(0.01, 0, 0.52), (0.12, 0, 0.2), (0.3, 0, 0.2)], 0.004, 0.15)], 8, turn=45),
    ], "", "ceiling_lamp"),
    "fireplace": Thing((1.38, 0.42, 1.11), [
        Box("worktop", (1.36, 0.42, 0.04), radius=0.004), Box("ink", (0.9, 0.04, 0.85), (0, 0.19, 0.04), 0),
        *(
            Box("plastic", size, (x, 0.06, z), 0.005)
            for x in (-0.52, 0.52)
            for size, z in (((0.2, 0.26, 0.82), 0.04), ((0.23, 0.3, 0.14), 0.04), ((0.23, 0.3, 0.04), 0.82))
        ),
        Box("plastic", (1.24, 0.27, 0.2), (0, 0.065, 0.85), 0.004),
        Box("plastic", (1.3, 0.33, 0.03), (0, 0.04, 1.04), 0.008),
        Box("plastic", (1.38, 0.38, 0.04), (0, 0.02, 1.07), 0.006),
        Moved(edging("steel", 0.86, 0.82, 0.08, 0.2), (0, 0.17, 0.04)),
        *(
            Tube("bark", path, 0.04)
            for path in (
                [(-0.25, -0.02, 0.16), (0.24, 0, 0.16)], [(-0.22, 0.1, 0.16), (0.25, 0.1, 0.16)],
                [(-0.2, 0.08, 0.22), (0.18, 0, 0.25)],
            )
        ),
        *(
            Moved(
                [Lathe(role, [(0, 0), (0.2, 0.2), (0.16, 0.45), (0.05, 0.75), (0, 1)], sides=8)], (x, y, 0.21),
                scale=(tall, 0.12, tall),
            )
            for role, x, y, tall in (
                ("fruit", -0.11, 0.07, 0.24), ("fruit", 0, 0.08, 0.36), ("fruit", 0.12, 0.07, 0.27),
                ("yellow", -0.04, 0.03, 0.2), ("yellow", 0.06, 0.03, 0.17),
            )
        ),
    ], "mantelpiece, mantel, hearth, electric fireplace", "other", top=(1.11, 1.3, 0.3)),
    "projection screen": Thing((2.16, 0.45, 2.04), [
        *(Box("ink", (0.06, 0.45, 0.03), (x, 0, 0)) for x in (-0.95, 0.95)),
        *(Box("ink", (0.035, 0.035, 1.95), (x, 0.018, 0.02)) for x in (-0.95, 0.95)),
        Moved(
            [*edging("ink", 2.1, 1.24, 0.045), Box("plastic", (2.04, 0.006, 1.18), (0, -0.008, 0.03), 0)], (0, 0, 0.75),
        ),
        Tube("appliance", [(-1.08, -0.01, 2), (1.08, -0.01, 2)], 0.04),
    ], "projector screen, movie screen, cinema screen", "other"),
    "tall wine rack": Thing((0.57, 0.34, 0.9), [
        *legs("frame", 0.52, 0.26, 0.88, 0.03), Box("top", (0.57, 0.34, 0.025), (0, 0, 0.875)),
        *(Box("frame", (0.52, 0.27, 0.018), (0, 0, 0.06 + 0.16 * n)) for n in range(5)),
        *(
            Moved([_BOTTLE], (0.115 * (n % 4 - 1.5), 0.14, 0.115 + 0.16 * (n // 4)))
            for n in range(20) if n not in (5, 11, 16)
        ),
    ], "floor wine rack, wine shelf", "other", top=(0.9, 0.52, 0.3)),
    "folding screen": Thing(
        (1.661, 0.229, 1.7), [Moved(_PANEL, (0.41 * n, 0, 0), 27 if n % 2 else -27) for n in range(4)],
        "room divider, shoji screen, privacy screen", "other",
    ),
    "arcade machine": Thing((0.66, 0.8, 1.75), [
        *(Slab("bright", _ARCADE_SIDE, (x, x + 0.025), 0) for x in (-0.33, 0.305)),
        Box("ink", (0.61, 0.64, 0.9), (0, 0.05, 0)), Box("ink", (0.61, 0.36, 0.84), (0, 0.19, 0.9)),
        Box("ink", (0.61, 0.32, 0.18), (0, -0.11, 1.56)), Picture((0.58, 0.15), (0, -0.272, 1.65), "sunburst"),
        Moved(
            [Box("ink", (0.61, 0.02, 0.58)), Picture((0.48, 0.38), (0, -0.011, 0.27), "pop")], (0, -0.16, 0.98),
            lean=14,
        ),
        Box("ink", (0.61, 0.28, 0.09), (0, -0.27, 0.89)),
        Repeat(
            [
                drum("chrome", 0.006, 0.06, (-0.23, -0.32, 0.98), 6), Ball("red", 0.04, (-0.23, -0.32, 1.05)),
                *(
                    drum(role, 0.016, 0.012, (x, -0.32, 0.98), 8)
                    for role, x in (("yellow", -0.15), ("blue", -0.105), ("red", -0.06))
                ),
            ],
            2, (0.29, 0, 0),
        ),
        decal("grey", 0.24, 0.32, (0, -0.27, 0.35)),
        *(decal("red", 0.04, 0.06, (x, -0.272, 0.56)) for x in (-0.05, 0.05)),
    ], "arcade cabinet, arcade game", "other"),
}  # fmt: skip
