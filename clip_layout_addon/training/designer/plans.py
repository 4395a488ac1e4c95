"""Random empty rooms: L, T and U shapes with niches, columns, and slanted and curved walls."""

import math
from collections.abc import Callable
from dataclasses import replace
from random import Random

import shapely
from shapely import Polygon, affinity

from ...domain.room import Opening, Point, Room, edges

# A notch makes an L, a hall an L or a T, and a court a U.
ALTERATIONS = {
    "notch": 6, "hall": 7, "court": 1.5, "shaft": 3, "pier": 3, "bay": 3, "stub": 3, "chamfer": 2, "slant": 2,
    "column": 2.5, "bow": 0.7, "curve": 0.7,
}  # fmt: skip

Alteration = Callable[[Random, Polygon, float, float], Polygon]  # of a floor of this width and depth


def usual_plan(rng: Random, area: float) -> Room:
    width = math.sqrt(area * rng.triangular(1, 2.3, 1.1))
    changes = rng.choice((0, 0, 1, 1, 2, 3)) + (rng.randrange(3) if area > 25 else 0)
    floor = outline(rng, width, area / width, changes, _alter)
    return room_of(rng, floor, _openings(rng, floor.exterior.coords[:-1], floor.area))


def room_of(rng: Random, floor: Polygon, openings: list[Opening]) -> Room:
    return Room(
        floor=floor.exterior.coords[:-1],
        ceiling_height=rng.choice((2.6, round(rng.uniform(2.2, 3.2), 2))),
        holes=[hole.coords[:-1] for hole in floor.interiors],
        openings=openings,
    )


def with_swings(rng: Random, room: Room, inwards: float = 0.5) -> Room:
    """Most plans say how their doors open. The hinge is mostly at the nearer corner."""
    if rng.random() < 0.15:
        return room

    def swung(door: Opening) -> Opening:
        a, b = (min(math.dist(end, corner) for corner in room.floor) for end in (door.a, door.b))
        hinge = "a" if (a < b) == (rng.random() < 0.8) else "b"
        return replace(door, extra={"hinge": hinge, "swing": "in" if rng.random() < inwards else "out"})

    return replace(room, openings=[swung(o) if o.kind == "door" and not o.extra else o for o in room.openings])


def outline(rng: Random, width: float, depth: float, changes: int, alter: Alteration) -> Polygon:
    floor, area = shapely.box(0, 0, width, depth), width * depth
    for _ in range(changes):
        changed = alter(rng, floor, width, depth)
        if isinstance(changed, Polygon) and changed.area > 0.6 * area and changed.buffer(-0.3).geom_type == "Polygon":
            floor = changed
        # Turning the plan lets every alteration be written for one side and corner.
        for _ in range(rng.randrange(4)):
            floor, width, depth = affinity.affine_transform(floor, (0, -1, 1, 0, depth, 0)), depth, width
    if rng.random() < 0.12:
        floor = affinity.skew(floor, rng.uniform(-8, 8))
    return shapely.orient_polygons(affinity.rotate(floor.simplify(0.001), rng.uniform(0, 360)))


def _alter(rng: Random, floor: Polygon, width: float, depth: float) -> Polygon:
    x, between = rng.uniform(0.1, 0.7) * width, rng.uniform
    match rng.choices(list(ALTERATIONS), list(ALTERATIONS.values()))[0]:
        case "court":
            x = between(0.3, 0.45) * width
            return floor - shapely.box(x, -1, x + between(0.15, 0.35) * width, between(0.2, 0.5) * depth)
        case "bow":
            bulge = affinity.scale(shapely.Point(width / 2, 0).buffer(1, quad_segs=4), width / 2, between(0.3, 1.1))
            return floor | bulge
        case "curve":
            radius = between(0.25, 0.6) * min(width, depth)
            return floor - (shapely.box(-1, -1, radius, radius) - shapely.Point(radius, radius).buffer(radius, 5))
        case "notch":
            return floor - shapely.box(-1, -1, between(0.2, 0.6) * width, between(0.15, 0.55) * depth)
        case "shaft":
            return floor - shapely.box(-1, -1, between(0.15, 0.9), between(0.1, 0.6))
        case "pier":
            return floor - shapely.box(x, -1, x + between(0.25, 1.5), between(0.05, 0.6))
        case "bay":
            return floor | shapely.box(x, -between(0.1, 0.7), min(width, x + between(1, 2.6)), 0.01)
        case "hall":
            x = rng.choice((0, x))
            return floor | shapely.box(x, -between(0.2, 0.8) * depth, min(width, x + between(1, 2.6)), 0.01)
        case "stub":
            return floor - shapely.box(x, -1, x + 0.12, between(0.1, 0.3) * depth)
        case "chamfer":
            return floor - Polygon([(-0.01, -0.01), (between(0.4, 1.4), -0.01), (-0.01, between(0.4, 1.4))])
        case "slant":
            return floor - Polygon([(-0.01, -0.01), (width + 0.01, -0.01), (-0.01, between(0.03, 0.3) * depth)])
    y, side = between(0.3, 0.7) * depth, between(0.2, 0.45)
    return floor - shapely.box(x, y, x + side, y + side) if width * depth > 20 else floor


def _openings(rng: Random, ring: list[Point], area: float) -> list[Opening]:
    """Some rooms get none, like the bare plane that an artist tries first."""
    if rng.random() < 0.07:
        return []
    doors = rng.choice((1, 1, 1, 2, 2)) + (rng.choice((0, 1, 1, 2, 3)) if area > 22 else 0)
    windows = rng.choice((0, 1, 1, 1, 1, 2, 2)) + (rng.randrange(3) if area > 22 else 0)
    sides = edges(ring)
    lengths = [math.dist(*side) for side in sides]
    openings: list[Opening] = []
    for kind in ["door"] * doors + ["window"] * windows:
        for _ in range(8):
            ((a, b),) = rng.choices(sides, [length ** (0.5 if kind == "door" else 1) for length in lengths])
            length = math.dist(a, b)
            if kind == "door":
                width, bottom, top = rng.choice((0.8, 0.9, rng.uniform(0.7, 1.0), rng.uniform(0.7, 1.7))), 0.0, 2.05
            else:
                width = rng.uniform(0.7, max(1.2, min(length * 0.9, 4.5)))
                bottom, top = rng.choice((0.9, 0.9, 0.9, rng.uniform(0, 1.2))), 2.2
            if add_opening(rng, openings, Opening(kind, a, b, bottom, top), width):
                break
    return openings


def add_opening(rng: Random, openings: list[Opening], side: Opening, width: float) -> bool:
    """So wide a part of a whole side, unless it meets another: a door mostly by a corner, a window in the middle."""
    if (slack := math.dist(side.a, side.b) - width) < 0.1:
        return False
    usual = min(rng.uniform(0.05, 0.3), slack / 2) if side.kind == "door" else slack / 2
    start = rng.choice((usual, slack - usual, rng.uniform(0.05, slack - 0.05)))
    ends = shapely.line_interpolate_point(shapely.LineString([side.a, side.b]), [start, start + width])
    line = shapely.LineString(ends)
    if any(line.distance(shapely.LineString([other.a, other.b])) <= 0.05 for other in openings):
        return False
    openings.append(replace(side, a=line.coords[0], b=line.coords[1]))
    return True
