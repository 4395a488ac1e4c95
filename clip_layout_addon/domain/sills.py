"""Window sills lie outside a room's outline, but what stands on one is in the room."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from .room import Opening

SHELL_SILL, DEEPEST_SILL = 0.16, 0.8  # the free depth in our own shell, and the most that counts in any
BESIDE_A_JAMB, OVER_A_SILL = 0.05, 0.35  # a sill is free from so far within each jamb, and so high


def sill_depth(extra: Mapping[str, Any], default: float = SHELL_SILL) -> float:
    """From a window's further fields. A room file keeps a value there that is no length, and then it has no sill."""
    depth = extra.get("sill_depth", default)
    return min(depth, DEEPEST_SILL) if isinstance(depth, int | float) and depth > 0 else 0.0


def is_on_a_sill(openings: Iterable[Opening], point: Sequence[float]) -> bool:
    """Whether the middle of a piece is in a window's reveal, over its sill."""
    for window in (o for o in openings if o.kind == "window" and o.bottom < point[2] < o.top):
        (x, y), width = window.a, math.dist(window.a, window.b)
        cos, sin = (window.b[0] - x) / width, (window.b[1] - y) / width
        along, across = cos * (point[0] - x) + sin * (point[1] - y), cos * (point[1] - y) - sin * (point[0] - x)
        if 0 < along < width and abs(across) < sill_depth(window.extra):
            return True
    return False
