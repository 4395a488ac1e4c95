"""Bare shelves, which are filled with separate things."""

from ...domain.room import Vector

SHAPES: dict[str, dict[str, dict[str, Vector]]] = {
    "bookcase": {
        "open": {"open-120": (1.2, 0.34, 1.95), "open-75": (0.75, 0.32, 1.85), "open-160": (1.6, 0.34, 1.95)},
        "open low": {"open-low-100": (1.0, 0.32, 0.86), "open-low-140": (1.4, 0.32, 0.86)},
    },
    "wall_shelf": {"": {"80": (0.8, 0.22, 0.13), "50": (0.5, 0.18, 0.12), "120": (1.2, 0.24, 0.14)}},
}
