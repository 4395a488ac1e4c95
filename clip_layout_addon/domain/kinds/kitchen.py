"""The kinds of kitchens."""

from .row import Kind

TRAITS = {"unit": "is a module of a fitted kitchen"}
KINDS = {
    "kitchen_run": Kind((2.4, 0.6, 0.9), (0.9, 9.0), 0.5, "cut_to_fit"),
    "counter": Kind((0.6, 0.6, 0.9), (0.6, 3.6), 5.5, "unit carrier cut_to_fit"),
    "sink": Kind((0.8, 0.6, 1.2), (0.8, 1.5), 0.6, "unit cut_to_fit"),
    "stove": Kind((0.6, 0.6, 0.92), (0.6, 1.3), 0.6, "unit cut_to_fit"),
    "dishwasher": Kind((0.6, 0.6, 0.9), (0.6, 1.0), 0.6, "unit cut_to_fit"),
    "fridge": Kind((0.6, 0.6, 2.15), (0.8, 2.4), 0.6, "unit cut_to_fit"),
    "tall_cabinet": Kind((0.6, 0.6, 2.15), (1.4, 2.6), 0.6, "unit cut_to_fit"),
    "wall_cabinet": Kind((0.6, 0.35, 0.75), (0.3, 2.0), 22.5, "unit cut_to_fit", "wall"),
    "hood": Kind((0.6, 0.48, 0.95), (0.5, 1.6), 22.5, "accessory cut_to_fit", "wall"),
}  # fmt: skip
