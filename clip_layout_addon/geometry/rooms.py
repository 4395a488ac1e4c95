"""Making a Room from a survey of the scene."""

import math

import numpy as np
import shapely
from shapely import Polygon

from ..errors import ClipLayoutError
from ..scene.room import OPENING_HEIGHTS, Opening, Piece, Point, Room
from ..scene.survey import Survey, Thing
from .floors import ceiling_height, find_floor, within_walls
from .outline import floor_polygon, plan, walls

NEAR_A_WALL = 0.45
MARKER_WIDTH = 0.9  # of a door or window that is only a point


def find_room(survey: Survey) -> tuple[Room, list[str]]:
    """The room, in world axes with its floor at height 0, and notes for the user."""
    triangles = np.array(survey["floor"]).reshape(-1, 3, 3)
    surface, level = find_floor(triangles)
    structure = np.concatenate([triangles, np.array(survey["structure"]).reshape(-1, 3, 3)]) - (0, 0, level)
    floor, other_spaces = within_walls(surface, structure)
    if floor.is_empty:
        raise ClipLayoutError("The floor outline has no area")
    height = ceiling_height(floor, structure)
    outline, *holes = (_corners(ring) for ring in shapely.get_rings(floor))
    units = 1 / survey["metres_per_unit"]
    to_world = [[units, 0, 0, 0], [0, units, 0, 0], [0, 0, units, level * units], [0, 0, 0, 1.0]]
    room = Room(outline, ceiling_height=height, holes=holes, to_world=to_world)

    room_walls = walls(floor_polygon(room), height)
    inside, beyond_a_sill = floor.buffer(-0.02), floor.buffer(-0.3)
    for thing in survey["things"]:
        points = np.array(thing["points"]) - (0, 0, level)
        if opening := _opening(thing, points, room_walls):
            room.openings.append(opening)
        if opening and opening.kind == "door":
            continue
        if thing["solid"] and points[:, 2].max() > 0.002 and points[:, 2].min() < height:
            obstacle = _obstacle(thing["name"], points)
            if plan(obstacle).intersects(beyond_a_sill if opening else inside):  # a "window seat" is in the way
                room.objects.append(obstacle)
    notes = [f"The floor holds {other_spaces + 1} separate spaces; the largest is used"] if other_spaces else []
    return room, notes


def _corners(ring: shapely.LinearRing) -> list[Point]:
    return [(round(x, 4), round(y, 4)) for x, y in ring.coords[:-1]]


def _opening(thing: Thing, points: np.ndarray, room_walls: list[Piece]) -> Opening | None:
    """The stretch of wall that a thing named as a door or window covers, if it is at a wall of this storey."""
    if (kind := thing["opening"]) is None:
        return None
    bottom, top = float(points[:, 2].min()), float(points[:, 2].max())
    is_marker = np.ptp(points, axis=0).max() < 0.01
    if is_marker and -0.2 < bottom < 2.2:
        bottom, top = OPENING_HEIGHTS[kind]
    if not (bottom < 0.6 and top > 1.2 if kind == "door" else bottom < room_walls[0].top - 0.2 and top > 0.5):
        return None
    found = []
    for wall in room_walls:
        along, across = np.array([wall.local(point) for point in points]).T
        margin, half = MARKER_WIDTH / 2 * is_marker, wall.size[0] / 2
        start, end = max(along.min() - margin, -half), min(along.max() + margin, half)
        distance = max(across.min(), -across.max(), 0)
        if distance < NEAR_A_WALL and end - start > 0.3:
            a, b = (tuple(round(float(value), 4) for value in wall.point(x, 0)) for x in (start, end))
            opening = Opening(
                kind, (a[0], a[1]), (b[0], b[1]), max(0.0, round(bottom, 4)), round(min(top, wall.top), 4)
            )
            found.append((end - start - 3 * distance, opening))
    return max(found, key=lambda entry: entry[0])[1] if found else None


def _obstacle(name: str, points: np.ndarray) -> Piece:
    hull = shapely.multipoints(points[:, :2]).convex_hull.buffer(0.001, cap_style="square", join_style="mitre")
    box: Polygon = shapely.oriented_envelope(hull)
    a, b, c = box.exterior.coords[:3]
    bottom, top = max(0.0, float(points[:, 2].min())), float(points[:, 2].max())
    center = ((a[0] + c[0]) / 2, (a[1] + c[1]) / 2, (bottom + top) / 2)
    size = (math.dist(a, b), math.dist(b, c), top - bottom)
    return Piece("rug" if top < 0.06 else "other", center, size, math.atan2(b[1] - a[1], b[0] - a[0]), id=name)
