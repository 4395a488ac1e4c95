"""Empty kitchens as flats have them: narrow, with shafts, and often open to the next room on a side or two."""

import math
from random import Random

import shapely

from ....domain.room import Opening, Room, edges
from ..bathroom.plans import add_somewhere, small_floor
from ..plans import room_of, with_swings

ALTERATIONS = {
    "shaft": 6,
    "pre-wall": 2.5,
    "notch": 2.5,
    "pier": 1,
    "recess": 2,
    "niche": 1.5,
    "arm": 0.7,
    "slant": 0.6,
}
LEAST_WALL = 2.4  # metres that stay closed in one piece


def kitchen_plan(rng: Random, area: float) -> Room:
    width = max(rng.uniform(1.4, 1.8), math.sqrt(area / rng.triangular(1, 2.7, 1.2)))
    floor = small_floor(rng, width, area, rng.choice((0, 0, 0, 1, 1, 1, 2, 3)), ALTERATIONS)
    openings = _open_sides(rng, floor) if rng.random() < 0.5 else []
    for _ in range(rng.choices((0, 1, 2, 3), (70, 21, 5, 4) if openings else (5, 60, 30, 5))[0]):
        add_somewhere(rng, floor, openings, "door", rng.triangular(0.7, 1.2, 0.85))
    is_open = any(opening.extra for opening in openings)
    for _ in range(rng.choices((0, 1, 2), (60, 32, 8) if is_open else (18, 64, 18))[0]):
        sill = rng.choice((0.9, 0.9, 0.9, rng.uniform(0.9, 1.2), rng.uniform(0, 0.9)))
        add_somewhere(rng, floor, openings, "window", rng.triangular(0.5, 3.0, 1.0), sill)
    return with_swings(rng, room_of(rng, floor, openings), 0.6)


def _open_sides(rng: Random, floor: shapely.Polygon) -> list[Opening]:
    """Neighbouring ones, whole or from a corner."""
    sides = [side for side in edges(floor.exterior.coords[:-1]) if math.dist(*side) > 1.0]
    first, openings = rng.randrange(len(sides)), []
    sides = (sides[first:] + sides[:first])[:: rng.choice((-1, 1))]
    for n, side in enumerate(sides[: rng.choices((1, 2, 3), (40, 46, 14))[0]]):
        if all(math.dist(*other) < LEAST_WALL for other in sides[n + 1 :]):
            break
        line = shapely.LineString(side[:: rng.choice((-1, 1))])
        end = line.interpolate(line.length if rng.random() < 0.65 else rng.uniform(0.8, line.length))
        openings.append(Opening("door", line.coords[0], end.coords[0], 0.0, 2.05, {"open": True}))
    return openings
