"""How many metres a unit of the scene is. Importers leave centimetres and millimetres as they come."""

import math

import numpy as np

from ..domain.errors import ClipLayoutError
from ..domain.survey import Survey

UNITS = {1.0: "metres", 0.01: "centimetres", 0.001: "millimetres", 0.0254: "inches", 100.0: "hundreds of metres"}
WALL_HEIGHTS = (1.9, 4.6)
BELIEVED_SIDES, USUAL_SIDE = (0.5, 150.0), 6.0
LEAST_WALLS = 8.0  # m²
GROUND, TALLEST = 18.0, 30.0  # metres across, and high
TRUST = 50.0  # how many times more wall another unit must show than the scene's own
NOTED_STEP, COARSEST_STEP = 0.0009, 0.004  # metres between neighbouring coordinates


def guess_unit(survey: Survey, spans: np.ndarray, areas: np.ndarray, floor_side: float) -> float:
    """From the corners' heights and the areas of upright faces, else from the side of the largest floor."""
    stated = survey["metres_per_unit"]
    if survey["unit_is_sure"]:
        return stated
    (low, high), heights = WALL_HEIGHTS, np.ptp(spans, axis=1)
    believed = not floor_side or BELIEVED_SIDES[0] < floor_side * stated < BELIEVED_SIDES[1]
    walls = {}
    for unit in (stated, *UNITS):
        area = areas[(heights * unit > low) & (heights * unit < high)].sum()
        # Furniture has edges of any height, but they are small beside the floor that it stands on.
        on_the_ground = (
            (unit <= stated or not believed)
            and area > 0.3 * areas.sum()
            and floor_side * unit > GROUND
            and np.ptp(spans) * unit < TALLEST
        )
        telling = area > 0.3 * floor_side**2 or on_the_ground or (unit == stated and believed)
        if telling and area * unit**2 > LEAST_WALLS and (floor_side * unit > 1 or not floor_side):
            walls[unit] = area * (TRUST if unit == stated and believed else 1)
    if walls:
        return max(walls, key=lambda unit: walls[unit])
    if believed:
        return stated
    return min((1.0, 0.01, 0.001, 100.0), key=lambda unit: abs(math.log(floor_side * unit / USUAL_SIDE)))


def precision_notes(triangles: np.ndarray, areas: np.ndarray, unit: float) -> list[str]:
    """Blender has single precision, so far from the origin it can hold neither a building's corners nor our pieces."""
    away = np.abs(triangles[:, 0]).max(axis=1)
    order = np.argsort(away)
    distance = away[order][np.searchsorted(areas[order].cumsum(), areas.sum() / 2)]
    step = float(np.spacing(np.float32(distance))) * unit
    kilometres, millimetres = distance * unit / 1000, step * 1000
    said = f"The building lies {kilometres:,.0f} km from the origin, where Blender rounds to {millimetres:.0f} mm"
    if step > COARSEST_STEP:
        raise ClipLayoutError(f"{said}. Move it to the origin, or export it again without its map coordinates")
    return [f"{said}. Move it to the origin for exact results"] if step > NOTED_STEP else []
