"""Jars, bottles and packets."""

from .hardware import disc
from .parts import Ball, Box, Horn, Lettering, Moved, Repeat, Slab, Tube, drum, ring, vessel
from .row import Thing
from .vessels import band, bottle, jar, labelled, lid, solid

_SPICE = [
    drum("terracotta", 0.021, 0.075, sides=10), band("paper", 0.021, 0.022, 0.048, 10),
    drum("ink", 0.022, 0.02, (0, 0, 0.075), 10),
]  # fmt: skip
_SPICES = "terracotta sprig yellow red bark"

THINGS = {
    "storage jar": Thing((0.11, 0.116, 0.172), [
        Repeat(jar("card", 0.055, 0.17, "appliance", 0.55), 1, roles="card bark terracotta"),
        Tube("chrome", [(-0.012, -0.054, 0.16), (-0.012, -0.059, 0.125), (0.012, -0.059, 0.125), (0.012, -0.054, 0.16)],
             0.0015, 0.008), ring("terracotta", 0.05, 0.003, (0, 0, 0.158), 16),
    ], "jar, glass jar, container, mason jar, jar of coffee beans", variants=3),
    "sugar jar": Thing((0.097, 0.098, 0.126), [
        *jar("plastic", 0.048, 0.12, "appliance"), *labelled("SUGAR", "card", 0.048, 0.035, 0.07, 16),
    ], "jar, jar of sugar, sugar"),
    "jar of spaghetti": Thing((0.092, 0.092, 0.286), [
        solid("clear", [(0.042, 0), (0.045, 0.005), (0.045, 0.27)]), drum("board", 0.046, 0.016, (0, 0, 0.27)),
        Repeat([Moved([drum("yellow", 0.0045, 0.245, sides=4)], (0.02, -0.02, 0.004), lean=9)], 18, turn=20,
               shift=(0.003, 0.003, 0), grow=(0, 0, 0.03)),
    ], "pasta jar, spaghetti, pasta, jar"),
    "flour canister": Thing((0.132, 0.132, 0.185), [
        solid("clay", [(0.06, 0), (0.064, 0.005), (0.064, 0.15)]), *lid("board", "board", 0.066, 0.15),
        *labelled("FLOUR", "paper", 0.064, 0.06, 0.105),
    ], "canister, tea caddy, container, flour"),
    "jam jar": Thing((0.073, 0.074, 0.093), [
        *jar("red", 0.036, 0.085, "plastic", 0.8), *labelled("JAM", "paper", 0.036, 0.018, 0.05, 16),
    ], "jar, jam, jar of jam, preserves"),
    "honey jar": Thing((0.081, 0.082, 0.102), [
        *jar("fruit", 0.04, 0.095, "brass", 0.8), *labelled("HONEY", "paper", 0.04, 0.02, 0.055, 16),
    ], "jar, honey, jar of honey"),
    "spice jar": Thing((0.047, 0.048, 0.098), [
        Repeat(jar("terracotta", 0.023, 0.09, "ink"), 1, roles="terracotta sprig bark"),
        *labelled("SPICE", "paper", 0.023, 0.02, 0.045, 16),
    ], "jar, spice, jar of cinnamon",
                       variants=3),
    "spice rack": Thing((0.332, 0.065, 0.27), [
        *(Box("frame", (0.012, 0.065, 0.27), (x, 0, 0)) for x in (-0.16, 0.16)),
        Repeat([Box("frame", (0.31, 0.065, 0.01)), Box("frame", (0.31, 0.006, 0.012), (0, -0.029, 0.022), 0),
                Moved([Repeat(_SPICE, 6, (0.05, 0, 0), roles=_SPICES)], (-0.125, 0, 0.01))], 2, (0, 0, 0.14)),
    ], "spices, spice shelf, spice jars", hangs=True),
    "olive oil bottle": Thing((0.063, 0.064, 0.283), [
        *bottle("leaf", 0.031, 0.24, "ink", "OLIVE", "yellow", 0.62),
        Horn("chrome", [(0, 0, 0.238), (0, 0, 0.26), (-0.012, 0, 0.282)], (0.005, 0.0035, 0.002), 6),
    ], "olive oil, oil bottle, bottle, cruet, olive oil cruet, oil decanter, olive oil decanter"),
    "vinegar bottle": Thing((0.069, 0.07, 0.2), bottle("screen", 0.034, 0.2, "card", "VINEGAR", body=0.45),
                            "vinegar, balsamic vinegar, balsamic vinegar bottle, bottle"),
    "pepper grinder": Thing((0.058, 0.058, 0.197), [
        solid("bark", [(0.028, 0), (0.029, 0.02), (0.019, 0.06), (0.018, 0.085), (0.026, 0.125), (0.016, 0.135),
                        (0.026, 0.15), (0.027, 0.168), (0.014, 0.185)], sides=16),
        Ball("chrome", 0.014, (0, 0, 0.19)), band("chrome", 0.019, 0.131, 0.138, 16),
    ], "pepper mill, grinder, pepper pot, pepper"),
    "tin can": Thing((0.075, 0.077, 0.11), [
        vessel("appliance", [(0.037, 0), (0.037, 0.11)], 0.002), drum("appliance", 0.036, 0.106),
        band("green", 0.037, 0.005, 0.104), disc("paper", 0.022, 0.008, (0, -0.0305, 0.055), 12),
        disc("red", 0.015, 0.008, (0, -0.0315, 0.055), 12),
    ], "can, tin, canned food"),
    "cereal box": Thing((0.19, 0.063, 0.28), [
        Box("yellow", (0.19, 0.06, 0.28)), Box("red", (0.16, 0.062, 0.055), (0, 0, 0.2), 0),
        Lettering("paper", "FLAKES", (0.14, 0.04), (0, -0.0315, 0.228)),
        Slab("plastic", [(-0.03, 0.03), (0.03, 0.03), (0.06, 0.06), (0.072, 0.1), (-0.072, 0.1), (-0.06, 0.06)],
             (-0.032, 0), 1),
        Repeat([disc("crust", 0.012, 0.002, (-0.055, -0.03, 0.112), 8)], 8, (0.0157, 0, 0), shift=(0, 0.0004, 0.012)),
    ], "cereal, box of cereal, snack box, box of snacks"),
    "box of pasta": Thing((0.12, 0.059, 0.18), [
        Box("blue", (0.12, 0.055, 0.18)), Lettering("paper", "PASTA", (0.1, 0.03), (0, -0.028, 0.145)),
        Box("card", (0.085, 0.056, 0.08), (0, 0, 0.025), 0),
        Repeat([Moved([Box("yellow", (0.009, 0.003, 0.03), radius=0)], (x, -0.029, 0.03), roll=roll)
                for x, roll in ((-0.035, 30), (0.005, -35), (0.015, 40))], 3, (0, 0, 0.023)),
    ], "pasta box, packet of pasta"),
    "milk carton": Thing((0.073, 0.073, 0.228), [
        Slab("plastic", [(-0.036, 0), (0.036, 0), (0.036, 0.18), (0.002, 0.212), (0.002, 0.228), (-0.002, 0.228),
                         (-0.002, 0.212), (-0.036, 0.18)], (-0.036, 0.036), 0, 0.001),
        Box("blue", (0.073, 0.073, 0.07), (0, 0, 0.001), 0),
        Lettering("blue", "MILK", (0.058, 0.03), (0, -0.0365, 0.135)),
        Moved([drum("blue", 0.012, 0.012, sides=12)], (0, -0.02, 0.194), lean=-43),
    ], "milk, carton"),
    "dish soap": Thing((0.081, 0.049, 0.212), [
        Moved([solid("green", [(0.034, 0), (0.04, 0.02), (0.04, 0.09), (0.028, 0.125), (0.031, 0.15), (0.014, 0.178)]),
               *labelled("SOAP", "yellow", 0.04, 0.025, 0.085)], scale=(1, 0.6, 1)),
        drum("plastic", 0.014, 0.022, (0, 0, 0.176), 12),
        drum("red", 0.005, 0.014, (0, 0, 0.198), 8),
    ], "washing-up liquid, dishwashing liquid"),
    "sponge": Thing((0.095, 0.062, 0.034), [
        Box("yellow", (0.095, 0.062, 0.026), radius=0.005), Box("green", (0.095, 0.062, 0.009), (0, 0, 0.025)),
    ], "kitchen sponge, scourer"),
}  # fmt: skip
