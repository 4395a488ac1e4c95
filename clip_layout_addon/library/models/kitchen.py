"""The models of kitchens. Units are cut to fit, so these are their usual sizes."""

from ...domain.room import Vector

SHAPES: dict[str, dict[str, dict[str, Vector]]] = {
    "kitchen_run": {"": {str(cm): (cm / 100, 0.6, 0.9) for cm in (240, 120, 180, 300, 360, 440)}},
    "counter": {
        "doors": {"doors": (0.6, 0.6, 0.9)}, "drawers": {"drawers": (0.6, 0.6, 0.9)},
        "filler": {"filler": (0.1, 0.6, 0.9)},
        "corner left": {"left": (1.1, 0.6, 0.9)}, "corner right": {"right": (1.1, 0.6, 0.9)},
        "island": {"island-180": (1.8, 0.9, 0.9), "island-120": (1.2, 0.9, 0.9), "island-240": (2.4, 0.95, 0.9)},
    },
    "sink": {"": {"80": (0.8, 0.6, 1.2)}},
    "stove": {"": {"60": (0.6, 0.6, 0.92)}, "hob": {"hob": (0.6, 0.6, 0.92)}},
    "dishwasher": {"": {"60": (0.6, 0.6, 0.9)}},
    "fridge": {
        "fitted": {"fitted": (0.6, 0.6, 2.15)}, "freestanding": {"free": (0.7, 0.66, 1.85)},
        "low": {"low": (0.6, 0.6, 0.9)},
    },
    "tall_cabinet": {
        "larder": {"larder": (0.6, 0.6, 2.15)}, "oven": {"oven": (0.6, 0.6, 2.15)},
        "filler": {"filler": (0.1, 0.6, 2.15)},
    },
    "wall_cabinet": {"doors": {"doors": (0.6, 0.35, 0.75)}, "filler": {"filler": (0.1, 0.35, 0.75)}},
    "hood": {"": {"60": (0.6, 0.48, 0.95)}},
    "other": {"splashback": {"splashback": (1.2, 0.012, 0.5)}},
    "stool": {"bar": {"bar": (0.4, 0.4, 0.66)}},
    "decor": {"kettle": {"kettle": (0.22, 0.16, 0.24)}, "utensils": {"utensils": (0.3, 0.14, 0.36)}},
}  # fmt: skip
