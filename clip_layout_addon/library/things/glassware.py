"""Glasses, bottles and what else drinks are served with."""

from collections.abc import Sequence

from ...domain.room import Point
from .parts import Ball, Box, Lathe, Lettering, Moved, Part, Repeat, Tube, drum, ring, vessel
from .row import Thing
from .vessels import SHOWS, band, bottle, ear, labelled, liquid, solid


def _stemmed(foot: float, cup: Sequence[Point], drink: str = "", level: int = 3) -> list[Part]:
    """The drink reaches to the point of `cup` that `level` counts."""
    stem = [(0, 0), (foot, 0), (foot, 0.002), (0.008, 0.006), (0.0035, 0.016), (0.0035, cup[0][1] - 0.008)]
    inside = [(radius - 0.002, height + 0.001) for radius, height in cup]
    glass = Lathe("clear", [*stem, *cup, *reversed(inside), (0, inside[0][1])], sides=16)
    return [glass, solid(drink, [(r + SHOWS, z) for r, z in cup[:level]], sides=16)] if drink else [glass]


def _tumbler(foot: float, rim: float, height: float, drink: str, level: float) -> list[Part]:
    filling = [(foot + (rim - foot) * share + SHOWS, height * share) for share in (0.1, level)]
    return [vessel("clear", [(foot, 0), (rim, height)]), solid(drink, filling)]


_TULIP = [(0.012, 0.098), (0.033, 0.113), (0.041, 0.14), (0.039, 0.172), (0.031, 0.205)]
_WINE = bottle("bottle", 0.037, 0.3, "red", "Merlot")
_ICE = Box("plastic", (0.022, 0.022, 0.022), radius=0.004)

THINGS = {
    "wine glass": Thing((0.082, 0.082, 0.206), _stemmed(0.034, _TULIP), "glass, stemmed glass, goblet, stemware"),
    "glass of wine": Thing((0.083, 0.083, 0.206), _stemmed(0.034, _TULIP, "red"),
                           "glass, glass of red wine"),
    "champagne flute": Thing((0.06, 0.06, 0.226), _stemmed(
        0.03, [(0.008, 0.095), (0.02, 0.12), (0.026, 0.185), (0.024, 0.225)], "brass",
    ), "champagne glass, flute, glass"),
    "cocktail glass": Thing((0.112, 0.112, 0.191), [
        *_stemmed(0.037, [(0.006, 0.1), (0.045, 0.152), (0.056, 0.167)], "pink", 2),
        Tube("board", [(0, 0, 0.125), (0.055, 0, 0.19)], 0.001), Ball("sprig", 0.016, (0.03, 0, 0.16)),
    ], "martini glass, cocktail, glass"),
    "brandy glass": Thing((0.095, 0.095, 0.129), _stemmed(
        0.034, [(0.012, 0.035), (0.037, 0.047), (0.047, 0.068), (0.042, 0.098), (0.029, 0.128)], "amber",
    ), "cognac glass, snifter, glass"),
    "water glass": Thing((0.076, 0.076, 0.117), [
        *_tumbler(0.027, 0.037, 0.115, "clear", 0.65), drum("clear", 0.027, 0.012),
        ring("clear", 0.036, 0.0018, (0, 0, 0.115)),
    ],
                         "glass, glass of water, drinking glass, tumbler, water cup"),
    "glass of juice": Thing((0.068, 0.066, 0.164), [
        *_tumbler(0.027, 0.033, 0.125, "fruit", 0.8),
        Tube("plastic", [(-0.01, 0, 0.02), (0.018, 0, 0.15), (0.033, 0, 0.162)], 0.0025, 0.008),
    ], "juice glass, orange juice, juice, glass"),
    "whisky glass": Thing((0.082, 0.082, 0.085), [
        *_tumbler(0.038, 0.041, 0.085, "amber", 0.45), Moved([_ICE], (-0.012, 0, 0.03), 20, 15),
        Moved([_ICE], (0.013, 0.005, 0.028), 50, -20),
    ], "whiskey glass, tumbler, rocks glass, glass"),
    "beer glass": Thing((0.086, 0.086, 0.153), [
        *_tumbler(0.03, 0.043, 0.15, "crust", 0.82), solid("paper", [(0.0413, 0.123), (0.043, 0.143), (0.034, 0.153)]),
    ], "pint glass, glass of beer, pint, glass"),
    "carafe": Thing((0.1, 0.1, 0.231), [
        vessel("clear", [(0.042, 0), (0.05, 0.015), (0.048, 0.09), (0.027, 0.16), (0.025, 0.19), (0.036, 0.23)]),
        solid("clear", [(0.04, 0.006), (0.045, 0.02), (0.043, 0.09), (0.033, 0.125)]),
    ], "water carafe, water jug"),
    "decanter": Thing((0.141, 0.141, 0.252), [
        solid("clear", [(0.05, 0), (0.068, 0.02), (0.07, 0.06), (0.05, 0.11), (0.018, 0.15), (0.016, 0.19),
                        (0.027, 0.2)], sides=12),
        solid("amber", [(0.057, 0.007), (0.0685, 0.02), (0.0705, 0.06), (0.0605, 0.085)], sides=12),
        solid("clear", [(0.01, 0.18), (0.01, 0.208), (0.024, 0.228), (0.012, 0.252)], sides=8),
    ], "whisky decanter, wine decanter, crystal decanter"),
    "wine bottle": Thing((0.075, 0.076, 0.3), _WINE, "bottle, bottle of wine, wine"),
    "champagne bottle": Thing((0.087, 0.088, 0.312), [
        solid("bottle", [(0.04, 0), (0.043, 0.006), (0.043, 0.13), (0.036, 0.17), (0.021, 0.215)]),
        solid("brass", [(0.023, 0.208), (0.016, 0.25), (0.014, 0.285), (0.018, 0.295), (0.016, 0.312)]),
        *labelled("BRUT", "yellow", 0.043, 0.03, 0.095),
    ], "bottle, champagne, prosecco"),
    "whisky bottle": Thing((0.078, 0.08, 0.26), [
        Box("amber", (0.078, 0.078, 0.18), radius=0.014), Box("paper", (0.056, 0.08, 0.09), (0, 0, 0.04), 0),
        solid("amber", [(0.03, 0.175), (0.015, 0.195), (0.017, 0.215), (0.014, 0.24)]),
        drum("ink", 0.016, 0.03, (0, 0, 0.23), 12),
        Lettering("ink", "MALT", (0.046, 0.02), (0, -0.0405, 0.095)),
    ], "bottle, whiskey bottle, liquor bottle, whisky, spirits"),
    "beer bottle": Thing((0.061, 0.062, 0.229), [
        *bottle("amber", 0.03, 0.225, "amber", "ALE", "yellow", 0.52), drum("brass", 0.0145, 0.007, (0, 0, 0.222), 12),
    ], "bottle, beer, bottle of beer"),
    "soda bottle": Thing((0.066, 0.066, 0.216), [
        solid("soil", [(0.026, 0), (0.032, 0.012), (0.027, 0.05), (0.032, 0.085), (0.032, 0.135), (0.024, 0.17),
                       (0.012, 0.205)]),
        band("red", 0.032, 0.088, 0.132), band("plastic", 0.0325, 0.105, 0.113), drum("red", 0.014, 0.016, (0, 0, 0.2)),
    ], "bottle, cola bottle, soft drink"),
    "water bottle": Thing((0.067, 0.068, 0.214), [
        solid("clear", [(0.028, 0), *((0.033 - 0.002 * (n % 2), 0.008 + 0.012 * n) for n in range(7)), (0.033, 0.15),
                        (0.026, 0.178), (0.013, 0.2)], sides=16),
        solid("clear", [(0.029, 0.005), (0.029, 0.15)], sides=16), drum("blue", 0.015, 0.016, (0, 0, 0.198), 12),
        band("blue", 0.033, 0.09, 0.14, 16), Lettering("paper", "WATER", (0.05, 0.02), (0, 0, 0.115), 0.0343),
    ], "bottle, bottle of water, mineral water"),
    "soda can": Thing((0.068, 0.068, 0.12), [
        Lathe("appliance", [(0, 0), (0.026, 0), (0.033, 0.008), (0.033, 0.105), (0.027, 0.117), (0.027, 0.12),
                            (0.025, 0.116), (0, 0.116)]),
        band("red", 0.033, 0.008, 0.105), band("plastic", 0.0335, 0.05, 0.066),
        Box("ink", (0.012, 0.014, 0.001), (0, -0.012, 0.116), 0), ring("chrome", 0.005, 0.0012, (0, 0.005, 0.118), 8),
    ], "can, drink can, soda, cola, beer can"),
    "ice bucket": Thing((0.194, 0.194, 0.31), [
        vessel("appliance", [(0.065, 0), (0.09, 0.16), (0.097, 0.165)]), liquid("plastic", 0.082, 0.135),
        Repeat([Moved([_ICE], (0.058, 0, 0.135), lean=25)], 7, turn=51),
        Repeat([Moved([ring("chrome", 0.02, 0.003, sides=12)], (0.09, 0, 0.11), roll=90)], 2, turn=180),
        Moved(_WINE, (-0.015, 0, 0.015), roll=14),
    ], "wine cooler, champagne bucket"),
    "bottle rack": Thing((0.316, 0.27, 0.22), [
        Repeat([Box("frame", (0.016, 0.018, 0.22), (-0.15, y, 0)) for y in (-0.02, 0.1)], 4, (0.1, 0, 0)),
        Repeat([Box("frame", (0.31, 0.014, 0.014), (0, y, 0.002), 0) for y in (-0.02, 0.1)], 3, (0, 0, 0.1)),
        *(Moved(bottle("bottle", 0.037, 0.27, cap), (x, 0.125, z), lean=-90) for x, z, cap in (
            (-0.1, 0.053, "red"), (0, 0.053, "brass"), (0.1, 0.053, "red"), (-0.1, 0.153, "ink"), (0.1, 0.153, "red"),
        )),
    ], "wine holder, countertop wine rack"),
    "french press": Thing((0.149, 0.1, 0.227), [
        *_tumbler(0.047, 0.047, 0.16, "soil", 0.65), band("chrome", 0.047, 0, 0.025),
        band("chrome", 0.047, 0.12, 0.132),
        solid("chrome", [(0.05, 0.158), (0.048, 0.168), (0.025, 0.18)]), drum("chrome", 0.002, 0.11, (0, 0, 0.1), 6),
        Ball("ink", 0.024, (0, 0, 0.215)), ear("ink", 0.047, 0.03, 0.128, 0.045, 0.007),
    ], "cafetiere, coffee press, coffee pot"),
}  # fmt: skip
