"""An empty room as the rules see it. All of it is in the room's own frame, so moving or turning it changes nothing."""

import math
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
import shapely

from ..domain.room import Opening, Piece, Point, Room, edges
from ..domain.room_types import ALL_ROOM_TYPES, USUAL_WALKWAY
from ..domain.rule import Ways
from .boxes import Boxes, box_of, covering, stacked
from .doors import DOOR_HEIGHT, door_zones, is_open_side, parted, with_what_is_beyond
from .outline import facing_left, floor_polygon, walls
from .walkways import Walkways

SAMPLE_SPACING = 0.2
EVERY_HEIGHT = (-1.0, math.inf)


class Site:
    def __init__(self, room: Room, walkway: float = USUAL_WALKWAY) -> None:
        self.room, self.height, self.walkway = room, room.ceiling_height, room.walkway or walkway
        self.ways = ALL_ROOM_TYPES[room.room_type].ways if room.room_type in ALL_ROOM_TYPES else Ways()
        floor = floor_polygon(room)
        every_wall = walls(floor, self.height)
        main = every_wall[0]
        corners = np.array(box_of(main).local(*shapely.get_coordinates(floor).T))
        low, high = corners.min(axis=1), corners.max(axis=1)
        # The floor's bounding box, turned like its longest wall. NumPy's scalars would slow all that follows from it.
        middle, (length, width) = main.point(*((low + high) / 2).tolist()), (high - low).tolist()
        self.frame = Piece("room", (*middle, self.height / 2), (length, width, self.height), main.yaw)
        self.floor = shapely.set_coordinates(floor, (corners.T - (low + high) / 2).round(6))
        self.area: float = self.floor.area
        self.walls = [self.to_site(wall) for wall in every_wall]
        self.edges = _edges_of(self.floor)
        shapely.prepare(self.floor)
        self.openings = [self._facing_in(opening) for opening in room.openings]
        self.open_sides = [o for o in self.openings if self.ways.compact and o.kind == "door" and is_open_side(o)]

    def to_site(self, piece: Piece) -> Piece:
        outline = piece.outline and [self.frame.local(corner) for corner in piece.outline]
        center = (*self.frame.local(piece.center), piece.center[2])
        return replace(piece, center=center, yaw=piece.yaw - self.frame.yaw, outline=outline)

    def to_room(self, piece: Piece, **changes: Any) -> Piece:
        """Rounded as a room file holds it."""
        outline = piece.outline and [self._to_room(corner) for corner in piece.outline]
        center = (*self._to_room(piece.center[:2]), round(piece.center[2], 4))
        yaw = round(math.remainder(piece.yaw + self.frame.yaw, math.tau), 5)
        return replace(piece, center=center, yaw=yaw, outline=outline, **changes)

    def _to_room(self, point: Point) -> Point:
        x, y = self.frame.point(*point)
        return round(float(x), 4), round(float(y), 4)

    def _facing_in(self, opening: Opening) -> Piece:
        """A box without depth. Its end "a" is at positive X."""
        a, b = self.frame.local(opening.a), self.frame.local(opening.b)
        sides = [facing_left(opening.kind, *ends, opening.bottom, opening.top) for ends in ((a, b), (b, a))]
        ahead = shapely.points([side.point(0, -0.08) for side in sides])
        outside = shapely.distance(self.floor.boundary, ahead) * np.where(shapely.contains(self.floor, ahead), -1, 1)
        is_turned, extra = int(outside.argmin()), opening.extra
        if is_turned and extra.get("hinge") in ("a", "b"):
            extra = extra | {"hinge": "b" if extra["hinge"] == "a" else "a"}
        return replace(sides[is_turned], extra=extra)

    @cached_property
    def fixtures(self) -> list[tuple[str, Boxes]]:
        """All that pieces keep out of or refer to, each with its role."""
        found = [
            (role, _between(*ends)) for edge in self.edges.tolist() for role, ends in parted(edge, self.open_sides)
        ]
        for opening in self.openings:
            found.append((opening.kind, box_of(opening) if opening.kind == "door" else self._in_its_wall(opening)))
            if opening.kind == "door":
                found += [("keep_clear", zone) for zone in door_zones(opening, self.ways.compact)]
        for ring in self.room.keep_clear or []:
            found += [("keep_clear", box) for box in self._covering(ring, 0.0, DOOR_HEIGHT)]
        for zone in self.room.ceiling_zones or []:
            found += [("low_ceiling", box) for box in self._covering(zone.polygon, zone.height, math.inf)]
        for fitting in map(self.to_site, self.room.fittings or []):
            found += [("fitting", box) for box in parts_of(fitting)]
        return found

    def _in_its_wall(self, window: Piece) -> Boxes:
        """On a curve, the line between a window's ends runs through the room, and a picture would fit behind it."""
        box = box_of(window)
        spots = shapely.points([window.point(share * window.size[0], 0) for share in (-0.5, 0, 0.5)])
        left, middle, right = shapely.distance(self.floor.boundary, spots)
        is_a_chord = max(left, right) < 0.03 < middle and self.floor.contains(spots[1])
        return box.part(0.0, middle, box.half_x, 0.0) if is_a_chord else box

    def _covering(self, ring: list[Point], bottom: float, top: float) -> list[Boxes]:
        points = [self.frame.local(corner) for corner in ring]
        a, b = max(edges(points), key=lambda edge: math.dist(*edge))
        return covering(points, _between(*a, *b)._replace(bottom=bottom, top=top))

    @cached_property
    def walkways(self) -> Walkways:
        doors = [box_of(opening) for opening in self.openings if opening.kind == "door"]
        floor = with_what_is_beyond(self.floor, self.open_sides) if self.open_sides else self.floor
        limits = _edges_of(floor) if self.open_sides else self.edges
        return Walkways.of_floor(floor, [_between(*ends) for ends in limits.tolist()], doors, self.walkway, self.ways)

    @cached_property
    def wall_boxes(self) -> Boxes:
        """Straightened, as things hang on them."""
        return stacked([box_of(wall) for wall in self.walls])

    @cached_property
    def window_spans(self) -> list[tuple[Piece, Piece, float, float]]:
        """Each window that may have curtains: its wall, itself, and its ends along that wall."""
        found = []
        for window in (o for o in self.openings if o.kind == "window" and not o.extra.get("interior")):
            for wall in self.walls:
                (left, off_left), (right, off_right) = sorted(map(wall.local, window.corners()[:2]))
                left, right = max(left, -wall.size[0] / 2), min(right, wall.size[0] / 2)
                if max(abs(off_left), abs(off_right)) < 0.15 and right - left > 0.3:
                    found.append((wall, window, left, right))
        return found

    @cached_property
    def samples(self) -> tuple[np.ndarray, np.ndarray]:
        """Points all over the floor."""
        spacing = max(SAMPLE_SPACING, max(self.frame.size[:2]) / 60)
        x, y = np.meshgrid(*(np.arange(spacing / 2 - side / 2, side / 2, spacing) for side in self.frame.size[:2]))
        inside = shapely.contains_xy(self.floor, x, y)
        return x[inside], y[inside]


def parts_of(piece: Piece) -> list[Boxes]:
    """One box, or several for a plan such as an L."""
    box = box_of(piece)
    return (covering(piece.outline, box) if piece.outline and not box.radius else []) or [box]


def _edges_of(floor: shapely.Polygon) -> np.ndarray:
    rings = shapely.get_rings(floor.simplify(0.001))
    return np.array([(*a, *b) for ring in rings for a, b in edges(ring.coords[:-1])])


def _between(x: float, y: float, to_x: float, to_y: float) -> Boxes:
    """A wall whose front is on the left."""
    length = math.hypot(to_x - x, to_y - y) or 1e-9
    cos, sin = (x - to_x) / length, (y - to_y) / length
    return Boxes((x + to_x) / 2, (y + to_y) / 2, cos, sin, length / 2, 0.0, 0.0, *EVERY_HEIGHT)
