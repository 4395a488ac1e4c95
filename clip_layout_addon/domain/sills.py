"""Window sills lie outside a room's outline, but what stands on one is in the room."""

import math
from collections.abc import Iterable, Sequence

from .room import Opening

SHELL_SILL = 0.25  # no deeper is that of a window without `sill_depth`, which is one of our own shell


def is_on_a_sill(openings: Iterable[Opening], point: Sequence[float]) -> bool:
    """Whether the middle of a piece is in a window's reveal, over its sill."""
    for window in (o for o in openings if o.kind == "window" and o.bottom < point[2] < o.top):
        (x, y), width = window.a, math.dist(window.a, window.b)
        cos, sin = (window.b[0] - x) / width, (window.b[1] - y) / width
        along, across = cos * (point[0] - x) + sin * (point[1] - y), cos * (point[1] - y) - sin * (point[0] - x)
        if 0 < along < width and abs(across) < window.extra.get("sill_depth", SHELL_SILL):
            return True
    return False
