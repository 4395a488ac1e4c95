"""The walls round a storey's rooms as solid areas, with the holes of their doors and windows."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from shapely import Geometry, LineString, Polygon

from ...domain.room import Opening, Room
from ..plans import grown, polygons
from .gaps import MASSIVE
from .lines import closed_up, left_of, trimmed

OUTDOORS = "outdoors"  # a field of a room that has a railing and no ceiling
THICKEST, OUTER, THINNEST, RAILING = 0.8, 0.25, 0.1, 0.06
LARGEST_SHAFT = 3.0  # m²


@dataclass(frozen=True, eq=False)
class Hole:
    """Seen from the room that its door opens into, or else from the indoor one with fewer doors."""

    room: int
    opening: Opening
    outward: np.ndarray
    depth: float
    plan: Polygon
    beyond: int | None  # the room on its other side


@dataclass(frozen=True)
class Fabric:
    footprint: Geometry
    walls: Geometry  # not yet cut by the holes
    railings: Geometry
    holes: list[Hole]

    @property
    def piers(self) -> Geometry:
        return trimmed(self.walls.difference(shapely.union_all([grown(hole.plan, 1e-4) for hole in self.holes])), 0.004)


def plan_of(room: Room) -> Geometry:
    return shapely.make_valid(Polygon(room.floor, room.holes), method="structure", keep_collapsed=False)


def fabric_of(rooms: Sequence[Room], drawn: Sequence[Geometry] = ()) -> Fabric:
    """What lies between rooms is wall. Outer walls are as thick as they are `drawn`, or else of a usual thickness."""
    plans = [plan_of(room) for room in rooms]
    outdoors = [bool(room.extra.get(OUTDOORS)) for room in rooms]
    inside = shapely.union_all([plan for plan, out in zip(plans, outdoors, strict=True) if not out])
    open_air = shapely.union_all([plan for plan, out in zip(plans, outdoors, strict=True) if out])
    floors = closed_up(shapely.union_all(plans), 0.012)
    lines = shapely.union_all(grown(np.array(drawn, object), 0.002)) & grown(inside, MASSIVE)
    least, most = (THINNEST, MASSIVE) if len(drawn) else (OUTER, THICKEST)
    body = closed_up(shapely.union_all([grown(inside, least), lines]), most)
    body = body.union(closed_up(body.union(open_air), OUTER + THINNEST))  # the wall reaches to its balcony
    rings = [(part.exterior, [r for r in part.interiors if Polygon(r).area > LARGEST_SHAFT]) for part in polygons(body)]
    body = shapely.union_all([Polygon(*each) for each in rings])
    walls = trimmed(body.difference(floors), 0.014).simplify(0.002)
    railings = trimmed(grown(open_air, RAILING).difference(shapely.union_all([walls, floors])), RAILING / 2)
    holes, tree = list[Hole](), shapely.STRtree(plans)
    openings = [(n, opening) for n, room in enumerate(rooms) for opening in room.openings if opening.a != opening.b]
    cut = np.empty(0, object)
    doors = [sum(opening.kind == "door" for opening in room.openings) for room in rooms]
    openings.sort(key=lambda each: (outdoors[each[0]], each[1].extra.get("swing") != "in", doors[each[0]]))
    for n, opening in openings:
        if hole := _hole(n, opening, tree, walls):
            shared = shapely.area(shapely.intersection(cut[shapely.intersects(cut, hole.plan)], hole.plan))
            if shared.sum() < 0.5 * hole.plan.area:
                holes.append(hole)
                cut = np.append(cut, hole.plan)
    return Fabric(shapely.union_all([walls, floors, railings]), walls, railings, holes)


def _hole(n: int, opening: Opening, plans: shapely.STRtree, walls: Geometry) -> Hole | None:
    """None at a side that is open to the next room, where there is no wall to cut."""
    a, b = np.array(opening.a), np.array(opening.b)
    middle, outward, own = (a + b) / 2, left_of(b - a) / np.linalg.norm(b - a), plans.geometries[n]
    ahead, behind = (LineString([middle, middle + side * 0.4 * outward]) & own for side in (1, -1))
    outward = -outward if ahead.length > behind.length else outward
    through = shapely.get_parts(LineString([middle - 0.15 * outward, middle + (MASSIVE + 0.1) * outward]) & walls)
    spans = [np.sort((shapely.get_coordinates(part) - middle) @ outward)[[0, -1]] for part in through if part.length]
    if not spans or (span := min(spans, key=lambda span: span[0]))[0] > 0.2:
        return None
    depth = float(span[1]) if span[1] < MASSIVE else OUTER
    near, far = (min(span[0], 0) - 0.003) * outward, (depth + 0.003) * outward
    beyond = [m for m in plans.query(shapely.Point(middle + far + 0.05 * outward), "within").tolist() if m != n]
    return Hole(n, opening, outward, depth, Polygon([a + near, b + near, b + far, a + far]), next(iter(beyond), None))
