"""Empty bathrooms, halls and corridors, with the sizes, shafts, niches and doors that flats have."""

import math
from random import Random

import shapely
from shapely import Polygon

from ....domain.room import Opening, Room, edges
from ..plans import add_opening, outline, room_of, with_swings

IN_BATHROOMS = {"shaft": 5, "pre-wall": 4, "pier": 1.5, "stub": 1.5, "recess": 2.5, "notch": 2, "slant": 0.7}
IN_HALLS = {"arm": 5, "niche": 4, "shaft": 2.5, "notch": 2, "pre-wall": 2, "slant": 0.7}


def bathroom_plan(rng: Random, area: float) -> Room:
    width = max(rng.uniform(0.85, 1.05), math.sqrt(area / rng.triangular(1, 2.7, 1.3)))
    if 3.3 < area < 7 and rng.random() < 0.3:
        width = rng.uniform(1.6, 1.9)  # a bath's length
    floor = small_floor(rng, width, area, rng.choice((0, 0, 0, 1, 1, 2, 3)), IN_BATHROOMS)
    openings: list[Opening] = []
    for _ in range(rng.choices((0, 1, 2), (3, 88, 9))[0]):
        add_somewhere(rng, floor, openings, "door", rng.triangular(0.62, 1.0, 0.86))
    if rng.random() < 0.33:
        add_somewhere(
            rng, floor, openings, "window", rng.triangular(0.4, 1.8, 0.6), rng.choice((0.9, 0.9, rng.uniform(0, 1.5)))
        )
    return with_swings(rng, room_of(rng, floor, openings), 0.3 if area < 2.5 else 0.6)


def hall_plan(rng: Random, area: float) -> Room:
    if rng.random() < 0.2:
        return corridor_plan(rng, area)
    return _passage(rng, max(1.0, math.sqrt(area / rng.triangular(1, 3, 1.3))), area)


def corridor_plan(rng: Random, area: float) -> Room:
    return _passage(rng, rng.triangular(0.92, 1.8, 1.2), area)


def _passage(rng: Random, width: float, area: float) -> Room:
    floor = small_floor(rng, width, area, rng.choice((0, 1, 1, 2, 2, 3)) if area > 3 else rng.randrange(2), IN_HALLS)
    sides = [side for side in edges(floor.exterior.coords[:-1]) if 0.85 < math.dist(*side) < 4]
    openings = [Opening("door", *rng.choice(sides), 0.0, 2.3, {"open": True})] if sides and rng.random() < 0.5 else []
    for _ in range(min(9, round(rng.uniform(0.6, 1.3) * (1.7 + floor.area / 3))) - len(openings)):
        add_somewhere(rng, floor, openings, "door", rng.triangular(0.72, 1.1, 0.88))
    if rng.random() < 0.15:
        add_somewhere(rng, floor, openings, "window", rng.uniform(0.6, 2.4), 0.9)
    return with_swings(rng, room_of(rng, floor, openings), 0.45)


def add_somewhere(
    rng: Random, floor: Polygon, openings: list[Opening], kind: str, width: float, bottom: float = 0.0
) -> None:
    sides = edges(floor.exterior.coords[:-1])
    for a, b in rng.choices(sides, [math.dist(*side) ** 0.5 for side in sides], k=10):
        if add_opening(rng, openings, Opening(kind, a, b, bottom, 2.05 if kind == "door" else 2.2), width):
            return


def small_floor(rng: Random, width: float, area: float, changes: int, alterations: dict[str, float]) -> Polygon:
    def alter(rng: Random, floor: Polygon, width: float, depth: float) -> Polygon:
        changed = _altered(rng, rng.choices(list(alterations), list(alterations.values()))[0], floor, width, depth)
        return changed if changed.buffer(-0.39).geom_type == "Polygon" and changed.buffer(-0.39).area else floor

    width, depth = rng.sample((width, area / width), 2)
    return outline(rng, width, depth, changes, alter)


def _altered(rng: Random, how: str, floor: Polygon, width: float, depth: float) -> Polygon:
    x, between = rng.uniform(0.1, 0.7) * width, rng.uniform
    match how:
        case "shaft":
            return floor - shapely.box(-1, -1, between(0.15, 0.7), between(0.15, 0.5))
        case "pre-wall":
            return floor - shapely.box(-1, -1, between(0.3, 0.8) * width, between(0.08, 0.3))
        case "pier":
            return floor - shapely.box(x, -1, x + between(0.2, 0.9), between(0.08, 0.35))
        case "stub":
            x = between(0.75, 1.0)
            return floor - shapely.box(x, -1, x + 0.1, between(0.4, 0.9)) if width > 2 else floor
        case "notch":
            return floor - shapely.box(-1, -1, between(0.25, 0.55) * width, between(0.2, 0.5) * depth)
        case "slant":
            return floor - Polygon([(-0.01, -0.01), (width + 0.01, -0.01), (-0.01, between(0.03, 0.25) * depth)])
    wide, deep = {
        "recess": (between(0.8, 1.7), between(0.3, 1.0)),
        "niche": (between(0.8, 2.2), between(0.35, 0.7)),
        "arm": (between(1.0, 1.6), between(0.6, 2.5)),
    }[how]
    x = rng.choice((0, 0, between(0, max(0, width - wide))))
    return floor | shapely.box(x, -deep, min(width, x + wide), 0.01)
