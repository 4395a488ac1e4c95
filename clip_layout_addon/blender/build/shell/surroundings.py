"""What a shell's details have to keep clear of, and which walls stand out."""

import math
from collections.abc import Iterable
from itertools import chain, takewhile

from mathutils import Vector

from ....domain.kinds import HUNG, kinds_with, mounted
from ....domain.room import Opening, Piece, Point, Room
from ....rules.stretches import free_stretches
from .walls import OFF_THE_WALL, Span, Wall

TALL, AT_THE_WALL, AT_THE_CEILING = 1.5, 0.15, 0.17
SPLASH = 0.3
ALIKE = 0.9  # the cosine up to which things face the same way


class Surroundings:
    def __init__(self, room: Room, origin: Vector, rings: list[list[Wall]], open_sides: bool = False) -> None:
        """Pieces are in the room's coordinates, and walls around the origin."""
        self.room, self.origin, self.rings = room, origin, rings
        self.walls = [wall for ring in rings for wall in ring]
        # A side that is open to the next room gets a plain wall unless that room is built, or the sky would show.
        self.openings = [opening for opening in room.openings if open_sides or not opening.extra.get("open")]
        things = [*room.objects, *(room.fittings or []), *map(_as_piece, self.openings)]
        # The beams and cornice of a shell that was read back from its scene are not in their own way.
        below = [thing for thing in things if thing.bottom < room.ceiling_height - AT_THE_CEILING]
        self.things = [thing for thing in below if thing.kind not in mounted("ceiling")]
        self.lamps = [thing for thing in things if thing.kind in mounted("ceiling")]
        self.tall = [thing for thing in self.things if thing.top > TALL]
        units = (thing for thing in self.things if thing.kind in kinds_with("unit"))
        self.fitted = {wall for unit in units if (wall := self.wall_behind(unit))}

    def openings_in(self, wall: Wall) -> list[tuple[Opening, Span]]:
        return [(opening, span) for opening in self.openings if (span := wall.span_of(opening, self.origin))]

    def local(self, x: float, y: float) -> Vector:
        return Vector((x - self.origin.x, y - self.origin.y))

    def corners(self, piece: Piece) -> list[Point]:
        return [self.local(*corner)[:] for corner in piece.corners()]

    def wall_behind(self, piece: Piece) -> Wall | None:
        back = self.local(*piece.point(0, piece.size[1] / 2))
        facing = (wall for wall in self.walls if wall.inward.dot((math.sin(piece.yaw), -math.cos(piece.yaw))) > ALIKE)
        return next((wall for wall in facing if wall.distance(back) < 0.2), None)

    def free_of(self, things: Iterable[Piece], reach: float = AT_THE_WALL) -> dict[Wall, list[Span]]:
        """The stretches of each wall that have none of the things within reach, in order."""
        if not (corners := [self.corners(thing) for thing in things]):
            return {wall: [(0.0, wall.length)] for wall in self.walls}
        lines = [_as_line(wall) for wall in self.walls]
        walls = {id(line): wall for line, wall in zip(lines, self.walls, strict=True)}
        free: dict[Wall, list[Span]] = {wall: [] for wall in self.walls}
        for stretch in free_stretches(lines, corners, 0.001, reach):
            wall = walls[id(stretch.wall)]
            free[wall].insert(0, (wall.length / 2 - stretch.right, wall.length / 2 - stretch.left))
        return free

    def free_at(self, z: Span, reach: float) -> dict[Wall, list[Span]]:
        return self.free_of((thing for thing in self.things if thing.bottom < z[1] and thing.top > z[0]), reach)

    def blank(self) -> dict[Wall, list[Span]]:
        """Free of doors, windows, curtains and tall furniture."""
        return self.free_of(thing for thing in self.tall if thing.kind not in HUNG)

    def splashed(self) -> dict[Wall, list[Span]]:
        """The stretches of each wall at a bath or a shower."""
        dry = self.free_of((thing for thing in self.things if thing.kind in kinds_with("bathing")), SPLASH)
        ends = {wall: [0.0, *chain(*spans), wall.length] for wall, spans in dry.items()}
        return {
            wall: [(left, right) for left, right in zip(at[::2], at[1::2], strict=True) if right - left > 0.01]
            for wall, at in ends.items()
        }

    def focus(self) -> tuple[list[Wall], Vector, float]:
        """The walls of the feature, and the middle and width of what stands before it.

        A room without a scheme has it on the one wall behind its first focal piece, or not at all.
        """
        focal = [piece for piece in self.room.objects if piece.kind in kinds_with("focal")]
        for piece in focal if self.room.scheme else focal[:1]:
            if wall := self.wall_behind(piece):
                walls = self._in_line(wall) if self.room.scheme else [wall]
                return walls, self.local(*piece.center[:2]), piece.size[0]
        if not self.room.scheme:
            return [], Vector((0, 0)), 0.0
        stretches = [(wall, *span) for wall, spans in self.blank().items() for span in spans]
        wall, left, right = max(
            stretches or [(wall, 0.0, wall.length) for wall in self.walls],
            key=lambda found: (found[2] - found[1]) * self._prominence(found[0]),
        )
        return self._in_line(wall), wall.at((left + right) / 2), (right - left) / 2

    def _prominence(self, wall: Wall) -> float:
        return 0.01 if wall in self.fitted else 0.5 if self.openings_in(wall) else 1

    def _in_line(self, wall: Wall) -> list[Wall]:
        """With its neighbours as far as they face the same way, since a curved or surveyed wall has many corners."""
        ring = next(ring for ring in self.rings if wall in ring)
        others = ring[ring.index(wall) + 1 :] + ring[: ring.index(wall)]
        sides = (takewhile(lambda other: other.inward.dot(wall.inward) > ALIKE, way) for way in (others, others[::-1]))
        return [wall, *chain(*sides)]


def _as_line(wall: Wall) -> Piece:
    """Its front faces the room, so its x runs from the wall's end to its start."""
    (x, y), (dx, dy) = wall.at(wall.length / 2), wall.direction
    return Piece("wall", (x, y, 0), (wall.length, 0, 0), math.atan2(-dy, -dx))


def _as_piece(opening: Opening) -> Piece:
    (ax, ay), (bx, by) = opening.a, opening.b
    center = (ax + bx) / 2, (ay + by) / 2, (opening.bottom + opening.top) / 2
    size = math.dist(opening.a, opening.b), 2 * OFF_THE_WALL, opening.top - opening.bottom
    return Piece(opening.kind, center, size, math.atan2(by - ay, bx - ax))
