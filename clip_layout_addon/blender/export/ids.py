"""The ids of a layout's masks, which its exported objects carry too."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
from bpy.types import Object
from mathutils import Matrix, Vector

from ...domain.kinds import spoken
from ...domain.room import Opening, Piece
from ...domain.schema import room_from_json
from ...process.pipes import Json
from ..build.pieces import label_for, to_world
from ..build.shell import SLAB, Shell
from ..build.shell.beams import DEEPEST
from ..build.shell.joinery import ARCHITRAVE, BACK_BAND, REVEAL, SILL_BOARD
from ..build.shell.mouldings import CORNICE
from ..build.shell.openings import with_openings
from ..build.shell.walls import THICKNESS, Wall
from ..meshes import transformed
from ..render.panorama import clearance, in_frame_of

SURROUNDINGS, ON_A_BOX = 10_000.0, 0.004  # metres
MASK_ID = "clip_layout_mask_id"
SURFACES = ("floor", "ceiling", "wall")
FRAME_PROUD, WALL_PROUD = 0.015, CORNICE[0][0]


class RoomIds:
    """The surfaces, the objects and fittings in the order of the room file, the doors and windows, and each wall."""

    def __init__(self, entry: Json, first: int, each_wall: bool) -> None:
        room = room_from_json(entry["room"])
        self.room = room if entry.get("walled") else with_openings(room)
        self.pieces, self.new = room.objects + (room.fittings or []), entry["new"]
        self.first, self._shell = first, Shell(self.room)
        self.walls = self._shell.walls if each_wall else []
        self.backs = [THICKNESS] * len(self._shell.walls)  # how far each wall reaches behind the outline
        self.end = self.of_wall(len(self.walls))

    def of_piece(self, place: int) -> int:
        return self.first + len(SURFACES) + place

    def of_part(self, part: str | Opening) -> int:
        if isinstance(part, str):
            return self.first + SURFACES.index(part)
        return self.of_piece(len(self.pieces) + self.room.openings.index(part))

    def of_wall(self, place: int) -> int:
        return self.of_piece(len(self.pieces) + len(self.room.openings) + place)

    def boxes(self) -> list[Piece]:
        """In the order of their ids, each with its name and kind."""
        room, shell, height = self.room, self._shell, self.room.ceiling_height
        walls = [
            replace(_of_a_wall(wall, back, shell), id=f"wall-{n + 1}")
            for n, (wall, back) in enumerate(zip(shell.walls, self.backs, strict=True))
        ]
        ends = [
            (end + shell.origin.xy)[:] for pair in zip(shell.walls, self.backs, strict=True) for end in _outer(*pair)
        ]
        boxes = [
            _around("floor", room.floor, 0, 0),
            _around("ceiling", room.floor, height - (DEEPEST if "beams" in shell.decoration.details else 0), height),
            _around("wall", [*room.floor, *ends], -SLAB, height),
        ]
        for n, piece in enumerate(self.pieces):
            listed = f"objects[{n}]" if n < len(room.objects) else f"fittings[{n - len(room.objects)}]"
            boxes.append(replace(piece, id=listed if piece.id is None else piece.id))
        for n, opening in enumerate(room.openings):
            number = sum(other.kind == opening.kind for other in room.openings[: n + 1])
            boxes.append(replace(_in_the_wall(opening, shell, self.backs), id=f"{opening.kind}-{number}"))
        return boxes + walls[: len(self.walls)]

    def at(self, points: np.ndarray) -> np.ndarray:
        """For points on the user's own meshes, by the box that each lies in. It is 0 for what is not the room's."""
        ids, boxes = np.zeros(len(points), int), dict(enumerate(self.boxes(), start=self.first))
        floor, ceiling, wall = map(self.of_part, SURFACES)
        z, inside = points[:, 2], clearance(self.room, points[:, :2])
        ids[_within(boxes[wall], points) & (inside > -1.5 * max(self.backs))] = wall
        ids[_within(boxes[ceiling], points) & (inside > 0)] = ceiling
        theirs = [self.of_piece(n) for n in range(len(self.pieces)) if n not in self.new]
        largest_first = sorted(theirs, key=lambda number: -math.prod(boxes[number].size))
        for number in [*largest_first, *range(self.of_piece(len(self.pieces)), self.of_wall(0))]:
            ids[_within(boxes[number], points) & (z > ON_A_BOX)] = number
        ids[_within(boxes[floor], points) & (inside > 0)] = floor
        return ids

    def on_walls(self, points: np.ndarray) -> np.ndarray:
        """Of the walls whose boxes hold a point, the nearest. What is on none, such as a soffit, is just wall."""
        ids, nearest = np.full(len(points), self.of_part("wall")), np.full(len(points), np.inf)
        for n, (wall, back) in enumerate(zip(self.walls, self.backs, strict=False)):
            offsets = points[:, :2] - (wall.start + self._shell.origin.xy)
            along = offsets @ wall.direction
            far = np.hypot(along - along.clip(0, wall.length), offsets @ wall.inward)
            chosen = _within(_of_a_wall(wall, back, self._shell), points) & (far < nearest)
            ids[chosen], nearest[chosen] = self.of_wall(n), far[chosen]
        return ids


class Ids:
    """Those of each room in turn. Boxes and points are in the first room's coordinates."""

    def __init__(self, entries: Sequence[Json], each_wall: bool) -> None:
        self.rooms: list[RoomIds] = []
        for entry in entries:
            self.rooms.append(RoomIds(entry, self.rooms[-1].end if self.rooms else 1, each_wall))
        self._in_a_scene = any("floor_object" in entry for entry in entries)
        self.surroundings = self.rooms[-1].end  # the rooms next door, and the ground outside

    def _to_first(self, own: RoomIds) -> Matrix:
        first = self.rooms[0].room
        return Matrix() if own.room.to_world == first.to_world else to_world(first).inverted() @ to_world(own.room)

    def at(self, points: np.ndarray) -> np.ndarray:
        """What two rooms share, such as a wall, goes to the nearer."""
        ids, best = np.full(len(points), self.surroundings), np.full(len(points), -np.inf)
        for own in self.rooms:
            local = transformed(points, self._to_first(own).inverted())
            near = np.flatnonzero(_within(own.boxes()[SURFACES.index("wall")], local, REVEAL))
            found, inside = own.at(local[near]), clearance(own.room, local[near, :2])
            chosen = (found > 0) & (inside > best[near])
            ids[near[chosen]], best[near[chosen]] = found[chosen], inside[chosen]
        return ids

    def part_walls(self, mask: np.ndarray, points: np.ndarray) -> None:
        for own in (own for own in self.rooms if own.walls):
            walls = mask == own.of_part("wall")
            mask[walls] = own.on_walls(transformed(points[walls], self._to_first(own).inverted()))

    def table(self) -> list[Json]:
        rows: list[Json] = []
        for own in self.rooms:
            matrix, whose = self._to_first(own), {"room": own.room.id} if len(self.rooms) > 1 else {}
            for number, box in enumerate(own.boxes(), start=own.first):
                is_a_piece = own.of_piece(0) <= number < own.of_piece(len(own.pieces))
                rows.append(_row(number, box, matrix) | ({"asset": box.asset} if is_a_piece else {}) | whose)
        if self._in_a_scene:
            all_round = Piece("surroundings", rows[SURFACES.index("wall")]["center"], (SURROUNDINGS,) * 3)
            rows.append(_row(self.surroundings, replace(all_round, id=all_round.kind), Matrix()))
        return rows


def give(objects: Iterable[Object], number: int, replace_index: bool = False) -> None:
    """A pass index that the user has set stays in their scene."""
    for obj in objects:
        if obj.type != "LIGHT":
            obj[MASK_ID] = number
            if replace_index or not obj.pass_index:
                obj.pass_index = number


def _row(number: int, box: Piece, matrix: Matrix) -> Json:
    names = {"id": number, "object": box.id, "kind": box.kind, "label": label_for(box) or spoken(box.kind)}
    center, turn = transformed(np.array(box.center), matrix).tolist(), math.atan2(matrix[1][0], matrix[0][0])
    return names | {"center": center, "size": box.size, "yaw": box.yaw + turn}


def _within(box: Piece, points: np.ndarray, margin: float = ON_A_BOX) -> np.ndarray:
    local = np.column_stack([in_frame_of(box, points[:, :2]), points[:, 2] - box.center[2]])
    return (np.abs(local) < np.divide(box.size, 2) + margin).all(axis=1)


def _around(kind: str, points: list, bottom: float, top: float) -> Piece:
    (left, near), (right, far) = np.min(points, axis=0).tolist(), np.max(points, axis=0).tolist()
    center = (left + right) / 2, (near + far) / 2, (bottom + top) / 2
    return Piece(kind, center, (right - left, far - near, top - bottom), id=kind)


def _outer(wall: Wall, back: float) -> list[Vector]:
    ends = zip((wall.start, wall.end), wall.outer_ends, strict=True)
    return [outer + (outer - inner) * (back / THICKNESS - 1) for inner, outer in ends]


def _of_a_wall(wall: Wall, back: float, shell: Shell) -> Piece:
    """With its mitres and its cornice. Its front is towards the room."""
    along = [wall.along(corner) for corner in (*_outer(wall, back), *wall.mitred((0, wall.length), (0, WALL_PROUD)))]
    x, y = wall.at((min(along) + max(along)) / 2, (WALL_PROUD - back) / 2) + shell.origin.xy
    height = shell.room.ceiling_height
    size = max(along) - min(along), WALL_PROUD + back, height + SLAB
    return Piece("wall", (x, y, (height - SLAB) / 2), size, math.atan2(-wall.direction.y, -wall.direction.x))


def _in_the_wall(opening: Opening, shell: Shell, backs: list[float]) -> Piece:
    """Its ends may lie a little off the wall that it is built into."""
    (ax, ay), (bx, by) = opening.a, opening.b
    away = np.array(
        [[wall.distance(Vector(end) - shell.origin.xy) for wall in shell.walls] for end in ((ax, ay), (bx, by))]
    )
    off, nearest = float(away.min(axis=1).max()), away.sum(axis=0).argmin()
    is_window = opening.kind == "window"
    trim, deep = (ARCHITRAVE + 0.01, REVEAL) if is_window else (BACK_BAND, THICKNESS + FRAME_PROUD)
    further = max(backs[nearest] + FRAME_PROUD - deep, 0)  # through a thick wall
    dx, dy = shell.walls[nearest].inward * -further / 2
    bottom, top = opening.bottom - (SILL_BOARD if is_window else 0), opening.top + trim
    center = (ax + bx) / 2 + dx, (ay + by) / 2 + dy, (bottom + top) / 2
    size = math.dist(opening.a, opening.b) + 2 * trim, 2 * (deep + off) + further, top - bottom
    return Piece(opening.kind, center, size, math.atan2(by - ay, bx - ax))
