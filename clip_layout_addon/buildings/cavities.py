"""The inside of a hollow wall is floor with walls all round too, but no room."""

import math

import numpy as np

from ..domain.room import Opening
from .plans import is_wide
from .spaces import Space

WIDEST, LEAST_SLENDERNESS = 1.0, 22.0  # its mean width, and the square of its outline over its area


def is_narrow(space: Space) -> bool:
    area, outline = space.plan.area, space.plan.length
    slender = 2 * area < WIDEST * outline and outline**2 > LEAST_SLENDERNESS * area  # its corners may be wider
    return (slender or not is_wide(space.plan, WIDEST)) and space.enclosed and not space.declared


def only_passed_through(openings: list[Opening]) -> bool:
    """Each door faces one like it, as a doorway through both skins does. A corridor has one that does not."""
    doors = [opening for opening in openings if opening.kind == "door"]

    def faces(a: Opening, b: Opening) -> bool:
        along, step = np.subtract(a.b, a.a) / math.dist(a.a, a.b), (np.add(b.a, b.b) - np.add(a.a, a.b)) / 2
        alike = a is not b and abs(math.dist(a.a, a.b) - math.dist(b.a, b.b)) < 0.3
        return bool(alike and abs(step @ along) < 0.15 and np.linalg.norm(step) < WIDEST + 0.2)

    return all(any(faces(door, other) for other in doors) for door in doors)
