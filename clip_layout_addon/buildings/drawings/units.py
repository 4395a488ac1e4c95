"""The unit of a drawing. Files often state none, or that of the template which they began as."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from ...domain.names import UNIT_NAMES, unit_name
from .lines import Stroke, lengths, segments
from .swings import find_swings

UNITS = (1.0, 0.01, 0.001, 0.0254, 0.3048, 0.1, 0.05)  # the last two are millimetres on paper, at 1:100 and 1:50
DOORS, USUAL_DOOR = (0.58, 1.25), 0.85
WALLS, USUAL_WALL = (1.0, 25.0), 4.0  # the length of line that half of all that is drawn lies in


def find_unit(drawn: Mapping[str, Sequence[Stroke]], stated: float | None) -> tuple[float, str]:
    """In metres, with a note where it is not the one stated."""
    sides = np.sort(lengths(segments([*drawn["walls"], *drawn["rooms"]] or drawn["mixed"])))
    if not len(sides):
        return stated or 1.0, ""
    wall = sides[np.searchsorted(sides.cumsum(), sides.sum() / 2)]
    swings = find_swings(drawn["doors"]) or [
        s for s in find_swings([*drawn["mixed"], *drawn["walls"]]) if any(s.leaves)
    ]
    radii = np.array([swing.radius for swing in swings if wall / 40 < swing.radius < 2 * wall])
    doors = {unit: ((radii * unit > DOORS[0]) & (radii * unit < DOORS[1])).sum() for unit in (*UNITS, stated or 1.0)}
    if most := max(doors.values()):
        unit = stated if stated and 2 * doors[stated] > most else max(doors, key=doors.__getitem__)
        reason = "the widths of its doors"
    elif stated and WALLS[0] < wall * stated < WALLS[1]:
        return stated, ""
    elif len(radii) > 2:
        return USUAL_DOOR / float(np.median(radii)), f"It is to no usual scale. Its doors were made {USUAL_DOOR} m wide"
    else:
        unit = min(UNITS[:3], key=lambda unit: abs(math.log(wall * unit / USUAL_WALL)))
        reason = "its size. Give the unit if that is wrong"
    if unit == stated:
        return unit, ""
    return unit, f"The file states {_name(stated) if stated else 'no unit'}. It was read in {_name(unit)}, by {reason}"


def _name(unit: float) -> str:
    return unit_name(unit) if unit in UNIT_NAMES else f"units of {unit:g} m"
