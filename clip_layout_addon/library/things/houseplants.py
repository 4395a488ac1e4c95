"""Plants in pots and stems in vases."""

from .foliage import Foliage
from .parts import Ball, Box, Horn, Lathe, Leaf, Moved, Part, Repeat, Slab, Tube, drum, ring, upright, vessel
from .rods import oval, rod
from .row import Thing

_POTS = {
    "tapered": ((0.7, 0), (0.93, 0.78), (1, 0.78), (1, 1)),
    "straight": ((0.92, 0), (1, 0.05), (1, 1)),
    "round": ((0.55, 0), (0.86, 0.18), (1, 0.5), (0.98, 0.78), (0.88, 1)),
}


def _pot(role: str, shape: str, radius: float, height: float) -> Part:
    outside = [(r * radius, z * height) for r, z in _POTS[shape]]
    inner = 0.9 * outside[-1][0]
    wall = Lathe(role, [(0, 0), *outside, (inner, height), (inner, 0.85 * height)], sides=24)
    return Moved([wall, Lathe("soil", [(inner, 0.9 * height), (0, 0.92 * height)], sides=24)])


def _star(role: str, radius: float, points: int = 5) -> Slab:
    tips, notches = (
        oval((0, 0), (radius, radius), (90, 450), points),
        oval((0, 0), (radius / 2.3,) * 2, (90, 450), 2 * points),
    )
    return Slab(role, [point for both in zip(tips, notches[1::2], strict=True) for point in both], (0, radius / 5))


_TULIP = Lathe(
    "pink", [(0, 0), (0.016, 0.004), (0.022, 0.02), (0.019, 0.042), (0.011, 0.055), (0, 0.04)], (0, 0, 0.3), 10, 0.15
)
_TULIP_STEM: list[Part] = [rod("sprig", 0.003, (0, 0, 0), (0, 0, 0.3)), _TULIP]
_PEONY = [
    (0, 0), (0.03, 0.006), (0.048, 0.035), (0.034, 0.028), (0.036, 0.052), (0.02, 0.042), (0.018, 0.062), (0, 0.052),
]  # fmt: skip
_PEONY_STEM: list[Part] = [rod("sprig", 0.003, (0, 0, 0), (0, 0, 0.23)), Lathe("pink", _PEONY, (0, 0, 0.22), 14, 0.14)]
_BLOOM: list[Part] = [
    Foliage("paper", 5, (0, 0, 0.01), (0.042, 0.042), "round", pitch=(12, 12), radius=0),
    Ball("pink", 0.016, (0, 0, 0.016)),
]  # fmt: skip
_RIBBED = [(0.03, 0), (0.038, 0.04), (0.039, 0.11), (0.031, 0.145), (0.016, 0.16), (0, 0.163)]
_CANE = [(r, n * 0.06 + z) for n in range(5) for r, z in ((0.008, 0), (0.008, 0.052), (0.0105, 0.056))]
_FIR = [point for n in range(7) for point in ((0.5 - 0.068 * n, 0.3 + 0.21 * n), (0.27 - 0.04 * n, 0.55 + 0.205 * n))]

THINGS = {
    "fern": Thing((0.307, 0.344, 0.338), [
        _pot("clay", "round", 0.08, 0.12),
        Foliage("leaf", 18, (0, 0, 0.11), (0.04, 0.018), "narrow", 12, (0.24, 0.02), 0.17, 0.09, 0.02, 0.25, frond=True,
            radius=0),
    ], "potted fern, potted plant, plant", variants=2),
    "succulent": Thing((0.118, 0.11, 0.113), [
        _pot("paper", "straight", 0.04, 0.06),
        Foliage("sprig", 36, (0, 0, 0.06), (0.055, 0.03), foot=0.012, pitch=(80, 5), droop=-0.15, radius=0),
    ], "potted succulent, succulent plant, echeveria, potted plant, plant", variants=2),
    "cactus": Thing((0.124, 0.104, 0.233), [
        _pot("terracotta", "tapered", 0.052, 0.08),
        Moved([Lathe("leaf", _RIBBED, pleat=0.25)], (0, 0, 0.07), scale=(0.65, 0.65, 1)),
        Horn("leaf", [(0.01, 0, 0.13), (0.045, 0, 0.14), (0.05, 0, 0.185), (0.05, 0, 0.197)],
            (0.011, 0.013, 0.013, 0.005)),
        Horn("leaf", [(-0.01, 0, 0.11), (-0.043, 0, 0.12), (-0.048, 0, 0.155), (-0.048, 0, 0.167)],
            (0.011, 0.013, 0.012, 0.005)),
    ], "potted cactus, potted plant, plant"),
    "orchid": Thing((0.22, 0.125, 0.491), [
        _pot("glaze", "straight", 0.055, 0.11),
        Foliage("leaf", 5, (0, 0, 0.1), (0.088, 0.046), pitch=(68, 50), droop=0.45, radius=0),
        Horn("leaf", [(-0.01, 0, 0.1), (-0.03, 0, 0.33), (0.01, 0, 0.45), (0.11, 0, 0.42)],
            (0.003, 0.003, 0.002, 0.002), 5),
        *(upright([*_BLOOM], (x, y, z)) for x, y, z in (
            (-0.045, 0, 0.33), (-0.005, -0.012, 0.385), (-0.025, 0.005, 0.44), (0.04, -0.005, 0.455),
            (0.095, -0.01, 0.415),
        )),
    ], "potted orchid, potted plant, plant, flower"),
    "bonsai": Thing((0.287, 0.13, 0.28), [
        Box("dark", (0.19, 0.13, 0.045), radius=0.008), Box("soil", (0.17, 0.11, 0.006), (0, 0, 0.042)),
        Horn("bark", [(-0.03, 0, 0.04), (0.015, 0, 0.1), (-0.025, 0, 0.16), (0, 0, 0.23)],
            (0.022, 0.015, 0.011, 0.005)),
        Horn("bark", [(0.01, 0, 0.11), (0.05, 0, 0.125), (0.085, 0, 0.15)], (0.008, 0.006, 0.004)),
        Horn("bark", [(-0.02, 0, 0.15), (-0.05, 0, 0.16), (-0.08, 0, 0.18)], (0.007, 0.005, 0.004)),
        *(part for x, z in ((0, 0.23), (0.085, 0.15), (-0.08, 0.18)) for part in (
            Ball("leaf", (0.085, 0.085, 0.035), (x, 0, z + 0.012)),
            Foliage("leaf", 32, (x, 0, z), (0.02, 0.012), "narrow", 3, (0.038, 0.005), 0.05, bare=0.8, radius=0),
        )),
    ], "bonsai tree, potted plant, plant"),
    "pothos": Thing((0.274, 0.254, 0.241), [
        _pot("glaze", "straight", 0.065, 0.13),
        Foliage("leaf", 12, (0, 0, 0.12), (0.06, 0.05), "heart", 4, (0.11, -0.09), 0.1, 0.1, 0.02, pitch=(20, -45)),
        Foliage("sprig", 7, (0, 0, 0.12), (0.055, 0.045), "heart", 3, (0.09, -0.05), 0.09, 0.1, 0.02, pitch=(20, -35)),
    ], "trailing plant, potted plant, plant", variants=2),
    "ivy": Thing((0.201, 0.224, 0.175), [
        _pot("terracotta", "tapered", 0.055, 0.11),
        Foliage("leaf", 13, (0, 0, 0.1), (0.034, 0.04), "lobed", 7, (0.07, -0.1), 0.085, 0.11, 0.02, 0.15, (10, -50),
            radius=0.001),
    ], "trailing plant, potted plant, plant", variants=2),
    "aloe vera": Thing((0.141, 0.13, 0.266), [
        _pot("terracotta", "tapered", 0.055, 0.09),
        Foliage("sprig", 15, (0, 0, 0.08), (0.19, 0.026), "spike", foot=0.015, pitch=(88, 70), droop=0.04, radius=0),
    ], "aloe, potted plant, plant", variants=2),
    "basil": Thing((0.128, 0.133, 0.256), [
        _pot("terracotta", "tapered", 0.055, 0.095),
        Foliage("leaf", 15, (0, 0, 0.085), (0.035, 0.026), "oval", 6, (0.16, 0.07), 0.022, foot=0.016, bare=0.4,
            droop=0.45),
    ], "potted basil, herb, herb planter, potted plant, plant", variants=2),
    "lavender": Thing((0.134, 0.139, 0.294), [
        _pot("clay", "tapered", 0.052, 0.09),
        Foliage("sprig", 22, (0, 0, 0.08), (0.03, 0.005), "narrow", 5, (0.13, 0.07), 0.03, foot=0.025, pitch=(60, 45),
            radius=0),
        Foliage("blue", 26, (0, 0, 0.08), (0.012, 0.009), "narrow", 7, (0.22, 0.16), 0.036, 0, 0.02, 0.72, (55, 55),
            radius=0.001),
    ], "potted lavender, potted plant, plant"),
    "spider plant": Thing((0.265, 0.282, 0.252), [
        _pot("glaze", "round", 0.065, 0.1),
        *(Foliage(role, 22, (0, 0, 0.09), (0.16, 0.013), "sword", foot=0.015, pitch=(100, 58), droop=0.5, radius=0)
          for role in ("leaf", "sprig")),
    ], "potted plant, plant", variants=2),
    "money plant": Thing((0.12, 0.119, 0.221), [
        _pot("clay", "straight", 0.048, 0.08),
        Foliage("leaf", 24, (0, 0, 0.07), (0.04, 0.042), "round", 1, (0.14, 0.04), 0.032, pitch=(15, -35), droop=0,
            radius=0.001),
    ], "pilea, potted plant, plant", variants=2),
    "bamboo plant": Thing((0.144, 0.119, 0.456), [
        _pot("paper", "straight", 0.045, 0.08),
        *(part for x, y, tall in ((0, 0.015, 1), (-0.018, -0.008, 0.72), (0.018, -0.008, 0.5)) for part in (
            Moved([Lathe("sprig", [*_CANE, (0, 0.3)], sides=8)], (x, y, 0.06), scale=(1, 1, tall)),
            Foliage("leaf", 7, (x, y, 0.05 + 0.3 * tall), (0.09, 0.018), rise=(0.03, 0), pitch=(85, 45), radius=0),
        )),
    ], "bamboo, lucky bamboo, potted plant, plant"),
    "peace lily": Thing((0.424, 0.427, 0.522), [
        _pot("glaze", "round", 0.085, 0.14),
        Foliage("leaf", 30, (0, 0, 0.12), (0.15, 0.06), "oval", 1, (0.17, 0.06), 0.07, foot=0.02, pitch=(75, 30),
            droop=0.45),
        Foliage("paper", 8, (0, 0, 0.12), (0.115, 0.07), "oval", 1, (0.33, 0.24), 0.13, pitch=(85, 75), droop=-0.15),
    ], "lily, potted plant, plant", variants=2),
    "vase of tulips": Thing((0.19, 0.206, 0.404), [
        vessel("paper", [(0.045, 0), (0.055, 0.04), (0.05, 0.14), (0.056, 0.18)]),
        Repeat([Moved(_TULIP_STEM, (0, 0, 0.03), lean=6)], 3, turn=120, grow=0.06, roles="pink yellow paper"),
        Repeat([Moved(_TULIP_STEM, (0, -0.015, 0.01), lean=17)], 6, turn=60, twist=15, grow=0.07,
            roles="pink pink paper"),
        Foliage("leaf", 9, (0, 0, 0.15), (0.14, 0.035), foot=0.025, pitch=(85, 68), radius=0),
    ], "tulip, tulips, flowers, bouquet", variants=2),
    "vase of peonies": Thing((0.245, 0.247, 0.312), [
        vessel("glaze", [(0.04, 0), (0.068, 0.04), (0.07, 0.08), (0.048, 0.125), (0.05, 0.14)]),
        Moved(_PEONY_STEM, (0, 0, 0.03)),
        Repeat([Moved(_PEONY_STEM, (0, -0.01, 0.02), lean=22)], 5, turn=72, grow=0.08, roles="pink pink paper"),
        Foliage("leaf", 12, (0, 0, 0.14), (0.1, 0.04), foot=0.03, pitch=(60, 25), radius=0),
    ], "peony, peonies, jar of flowers, flowers, bouquet", variants=2),
    "vase of eucalyptus": Thing((0.269, 0.226, 0.518), [
        vessel("amber", [(0.045, 0), (0.05, 0.01), (0.05, 0.12), (0.02, 0.16), (0.02, 0.19)]),
        Foliage("sprig", 7, (0, 0, 0.16), (0.036, 0.036), "round", 13, (0.33, 0.18), 0.12, bare=0.2, pitch=(45, 30),
            stalk="bark"),
    ], "eucalyptus, branches"),
    "vase of pampas grass": Thing((0.504, 0.587, 1.201), [
        vessel("clay", [(0.07, 0), (0.11, 0.12), (0.115, 0.28), (0.05, 0.43), (0.055, 0.48)]),
        Foliage("paper", 9, (0, 0, 0.42), (0.1, 0.026), "narrow", 60, (0.72, 0.45), 0.24, 0, 0, 0.45, (68, 58),
            stalk="board"),
    ], "pampas grass, dried grass", "plant", variants=2),
    "snake plant": Thing((0.291, 0.28, 0.863), [
        _pot("clay", "straight", 0.125, 0.26),
        Foliage("leaf", 11, (0, 0, 0.22), (0.66, 0.075), "sword", foot=0.06, pitch=(90, 84), droop=0.02, radius=0),
        Foliage("sprig", 9, (0, 0, 0.22), (0.42, 0.07), "sword", foot=0.085, pitch=(86, 78), droop=0.03, radius=0),
    ], "sansevieria, potted plant, floor plant", "plant", variants=2),
    "monstera": Thing((0.747, 0.669, 1.053), [
        _pot("wicker", "round", 0.18, 0.3),
        Foliage("leaf", 15, (0, 0, 0.27), (0.29, 0.29), "split", 1, (0.8, 0.28), 0.17, 0, 0.04, pitch=(-15, -38),
            radius=0.006),
    ], "swiss cheese plant, potted plant, floor plant", "plant", variants=2),
    "rubber plant": Thing((0.68, 0.555, 1.035), [
        _pot("paper", "straight", 0.14, 0.27),
        Foliage("leaf", 3, (0, 0, 0.24), (0.28, 0.16), "oval", 9, (0.85, 0.55), 0.16, 0, 0.03, 0.15, (35, 25),
            stalk="bark", radius=0.009),
    ], "rubber tree, potted plant, floor plant", "plant"),
    "olive tree": Thing((0.686, 0.735, 1.612), [
        _pot("terracotta", "tapered", 0.18, 0.33),
        Horn("bark", [(0, 0, 0.3), (0.02, 0, 0.6), (-0.01, 0.01, 0.9), (0, 0, 1.2)], (0.02, 0.016, 0.014, 0.009)),
        *(Foliage(role, 17, (0, 0, z), (0.085, 0.028), "narrow", 20, (0.48, 0.12), 0.32, 0, 0, 0.25, (50, 25),
            stalk="bark", radius=0.004)
          for role, z in (("sprig", 1.12), ("leaf", 0.9))),
    ], "potted tree, tree, potted plant, floor plant", "plant", variants=2),
    "bird of paradise": Thing((0.68, 0.547, 1.579), [
        _pot("glaze", "straight", 0.17, 0.33),
        Foliage("leaf", 11, (0, 0, 0.3), (0.5, 0.2), "sword", 1, (0.85, 0.3), 0.1, 0, 0.05, pitch=(88, 70), droop=0.18,
            radius=0.009),
        *(Moved([
            rod("sprig", 0.007, (0, 0, 0.3), (0.12, -0.1, z)),
            Leaf("leaf", (0.2, 0.04), (0.12, -0.1, z), pitch=5, droop=0),
            *(upright([Leaf("fruit", (0.17, 0.04), turn=turn, pitch=0, droop=0)], (0.14, -0.1, z))
                for turn in (45, 70, 95, 120)),
        ], turn=heading) for z, heading in ((1.15, 0), (0.9, -110))),
    ], "strelitzia, potted plant, floor plant", "plant", variants=2),
    "plant stand": Thing((0.512, 0.549, 0.938), [
        Repeat([rod("frame", 0.013, (0.135, 0, 0), (0.135, 0, 0.56)),
            Box("frame", (0.13, 0.02, 0.03), (0.065, 0, 0.39))], 4, turn=90),
        Moved([_pot("paper", "straight", 0.12, 0.2)], (0, 0, 0.42)),
        Foliage("leaf", 26, (0, 0, 0.6), (0.06, 0.02), "narrow", 13, (0.36, -0.04), 0.26, 0.15, 0.03, 0.25, frond=True,
            radius=0),
    ], "fern on a stand, potted plant, floor plant", "plant"),
    "christmas tree": Thing((1.118, 1.119, 1.94), [
        _pot("wicker", "straight", 0.22, 0.26), drum("bark", 0.04, 0.2, (0, 0, 0.2), 8),
        Lathe("leaf", [(0, 0.36), *_FIR, (0, 1.82)], sides=26, pleat=0.25),
        upright([_star("brass", 0.09)], (0, 0.01, 1.85)),
        *(part for n in range(7) for part in (
            Foliage("leaf", 40 - 4 * n, (0, 0, 0.47 + 0.2 * n), (0.3 - 0.025 * n, 0.07), "narrow",
                foot=0.34 - 0.047 * n,
                    pitch=(10, -25), radius=0),
            Moved([Repeat([Ball("red", 0.05, (0.54 - 0.068 * n, 0, 0.36 + 0.205 * n))], 8 - n, turn=360 / (8 - n),
                twist=12,
                          roles="red brass paper")], turn=50 * n),
        )),
    ], "xmas tree, fir tree, tree", "other"),
    "watering can": Thing((0.296, 0.122, 0.205), [
        vessel("glaze", [(0.058, 0), (0.06, 0.005), (0.052, 0.14), (0.036, 0.15)]),
        ring("glaze", 0.058, 0.003, (0, 0, 0.04)),
        Horn("glaze", [(-0.05, 0, 0.03), (-0.11, 0, 0.09), (-0.16, 0, 0.15)], (0.012, 0.008, 0.006)),
        Moved([Lathe("brass", [(0.006, 0), (0.022, 0.022), (0, 0.026)], sides=12)], (-0.155, 0, 0.144), roll=-42),
        Tube("glaze", [(-0.03, 0, 0.145), (0, 0, 0.21), (0.11, 0, 0.18), (0.1, 0, 0.06), (0.055, 0, 0.035)], 0.005,
            0.06),
    ]),
}  # fmt: skip
