"""A room's floor as a checked polygon, and its walls as boxes."""

import math

import shapely
from shapely import Polygon

from ..domain.errors import ClipLayoutError
from ..domain.room import MAX_SIDE, Piece, Point, Room, edges

STRAIGHT = 0.015  # a kink smaller than this does not end a wall


def floor_polygon(room: Room) -> Polygon:
    floor = Polygon(room.floor, room.holes)
    if floor.convex_hull.area < 1e-9:
        raise ClipLayoutError("The floor outline has no area")
    if not floor.is_valid:
        crossed = not Polygon(room.floor).is_valid
        fault = "The floor outline crosses itself" if crossed else "A hole crosses the floor outline or lies outside it"
        raise ClipLayoutError(f"{fault} ({shapely.is_valid_reason(floor)})")
    left, near, right, far = floor.bounds
    if (side := max(right - left, far - near)) > MAX_SIDE:  # it may only lie at an angle
        side = min(side, max(math.dist(a, b) for a, b in edges(shapely.oriented_envelope(floor).exterior.coords[:-1])))
    if side > MAX_SIDE:
        raise ClipLayoutError(
            f"The floor is {side:.0f} m across and the limit is {MAX_SIDE:.0f} m. "
            'If it is in centimetres, millimetres or inches, give the room "units": "cm", "mm" or "in"'
        )
    return shapely.orient_polygons(shapely.normalize(floor))


def check_outlines(rooms: list[Room]) -> None:
    for room in rooms:
        try:
            floor_polygon(room)
        except ClipLayoutError as error:
            raise ClipLayoutError(f"{room.id}: {error}") from error


def facing_left(kind: str, a: Point, b: Point, bottom: float, top: float) -> Piece:
    """A box without depth from a to b, whose front is on the left of that direction."""
    center = ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2, (bottom + top) / 2)
    return Piece(kind, center, (math.dist(a, b), 0.0, top - bottom), math.atan2(a[1] - b[1], a[0] - b[0]))


def walls(floor: Polygon, height: float) -> list[Piece]:
    """The walls, facing into the room, longest first."""
    rings = shapely.get_rings(floor.simplify(STRAIGHT))
    found = [facing_left("wall", a, b, 0.0, height) for ring in rings for a, b in edges(ring.coords[:-1])]
    return sorted(found, key=lambda wall: -round(wall.size[0], 3))


def largest_part(area: shapely.Geometry) -> Polygon:
    return max(shapely.get_parts(area), key=shapely.area, default=Polygon())


def plan(piece: Piece) -> Polygon:
    if piece.outline:
        return shapely.make_valid(Polygon(piece.outline))
    return shapely.polygons(piece.corners())


def strip_ahead(piece: Piece, depth: float, share: float = 1.0) -> Polygon:
    """The floor before a piece, over a share of its width."""
    half_width, front = piece.size[0] * share / 2, -piece.size[1] / 2
    return shapely.polygons(piece.rectangle(-half_width, half_width, front - depth, front))
