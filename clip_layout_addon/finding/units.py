"""How many metres a unit of the scene is. Importers leave centimetres and millimetres as they come."""

import math

import numpy as np

from ..scene.survey import Survey

UNITS = {1.0: "metres", 0.01: "centimetres", 0.001: "millimetres", 0.0254: "inches", 100.0: "hundreds of metres"}
WALL_HEIGHTS = (1.9, 4.6)
BELIEVED_SIDES, USUAL_SIDE = (0.5, 150.0), 6.0
TRUST = 50.0  # how many times more wall another unit must show than the scene's own


def guess_unit(survey: Survey, heights: np.ndarray, areas: np.ndarray, floor_side: float) -> float:
    """From the heights and areas of upright faces, else from the side of the largest floor."""
    stated = survey["metres_per_unit"]
    if survey["unit_is_sure"]:
        return stated
    low, high = WALL_HEIGHTS
    units = [unit for unit in dict.fromkeys([stated, *UNITS]) if floor_side * unit > 1 or not floor_side]
    walls = {unit: areas[(heights * unit > low) & (heights * unit < high)].sum() for unit in units}
    # Furniture on a bare floor has edges of any height, but they are small beside that floor.
    walls = {u: area * (TRUST if u == stated else 1) for u, area in walls.items() if area * u**2 > 8}
    if walls := {u: area for u, area in walls.items() if u == stated or area > 0.01 * min(areas.sum(), floor_side**2)}:
        best = max(walls, key=lambda unit: walls[unit])
        if floor_side * best < BELIEVED_SIDES[1] or walls[best] > 0.2 * areas.sum():
            return best
    if not floor_side or BELIEVED_SIDES[0] < floor_side * stated < BELIEVED_SIDES[1]:
        return stated
    return min((1.0, 0.01, 0.001, 100.0), key=lambda unit: abs(math.log(floor_side * unit / USUAL_SIDE)))
