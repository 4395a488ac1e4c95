"""The models of bathrooms and halls. Left and right are as seen from the front, and say where the wall is."""

from ...domain.room import Vector

SHAPES: dict[str, dict[str, dict[str, Vector]]] = {
    "toilet": {"cistern": {"cistern": (0.38, 0.64, 0.8)}, "hung": {"hung": (0.38, 0.54, 1.05)}},
    "basin": {
        "vanity": {"60": (0.6, 0.46, 1.0), "80": (0.8, 0.46, 1.0), "100": (1.0, 0.48, 1.0)},
        "double": {"130": (1.3, 0.48, 1.0)}, "pedestal": {"pedestal": (0.54, 0.44, 1.0)},
        "hand": {"hand": (0.4, 0.25, 1.0)},
    },
    "bathtub": {
        "": {"170": (1.7, 0.72, 0.72), "150": (1.5, 0.7, 0.72)},
        "screen left": {"left": (1.7, 0.72, 2.0)}, "screen right": {"right": (1.7, 0.72, 2.0)},
        "freestanding": {"free": (1.7, 0.8, 0.85)},
    },
    "shower": {
        "corner left": {"left-90": (0.9, 0.9, 2.05), "left-80": (0.8, 0.8, 2.05), "left-120": (1.2, 0.85, 2.05)},
        "corner right": {"right-90": (0.9, 0.9, 2.05), "right-80": (0.8, 0.8, 2.05), "right-120": (1.2, 0.85, 2.05)},
        "alcove": {"alcove": (1.4, 0.85, 2.05)},
    },
    "washing_machine": {"": {"60": (0.6, 0.6, 0.85)}},
    "towel_rail": {"ladder": {"ladder": (0.5, 0.11, 1.1)}, "bar": {"bar": (0.5, 0.09, 0.55)}},
    "wall_lamp": {"sconce": {"sconce": (0.18, 0.18, 0.3)}, "bar": {"bar": (0.45, 0.1, 0.08)}},
    "mirror": {
        "cabinet": {"cabinet": (0.6, 0.14, 0.7)},
        "basin": {"basin-55": (0.55, 0.035, 0.75), "basin-40": (0.38, 0.035, 0.6), "basin-110": (1.1, 0.035, 0.75)},
    },
    "coat_rack": {"": {"80": (0.8, 0.2, 1.1), "50": (0.5, 0.18, 1.1)}},
    "sideboard": {
        "console": {"console-110": (1.1, 0.32, 0.8), "console-80": (0.8, 0.26, 0.8)},
        "shoe": {"shoe-80": (0.8, 0.24, 1.0), "shoe-50": (0.52, 0.22, 1.0)},
    },
    "stool": {"shoe bench": {"shoe-bench": (0.85, 0.32, 0.46)}},
    "rug": {
        "runner": {"runner-200": (2.0, 0.7, 0.012), "runner-300": (3.0, 0.75, 0.012), "runner-140": (1.4, 0.6, 0.012)},
        "mat": {"mat": (0.7, 0.45, 0.012)},
    },
    "decor": {"toiletries": {"toiletries": (0.18, 0.1, 0.18)}, "towels": {"towels": (0.32, 0.24, 0.16)}},
}  # fmt: skip
