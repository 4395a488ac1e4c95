"""The ids of a layout's masks, which its exported objects carry too."""

import math
from collections.abc import Iterable

import numpy as np
from bpy.types import Object
from mathutils import Vector

from ...domain.room import Opening, Piece, Room
from ...process.pipes import Json
from ..build.shell import SLAB, Shell
from ..build.shell.beams import DEEPEST
from ..build.shell.joinery import ARCHITRAVE, BACK_BAND, REVEAL, SILL_BOARD
from ..build.shell.openings import with_openings
from ..build.shell.walls import THICKNESS
from ..render.panorama import clearance, in_frame_of

SURROUNDINGS, ON_A_BOX = 10_000.0, 0.004  # metres
MASK_ID = "clip_layout_mask_id"
SURFACES = {"floor": 1, "ceiling": 2, "wall": 3}
FRAME_PROUD = 0.015


class Ids:
    """The surfaces, then the objects and fittings in the order of the room file, then the doors and windows."""

    def __init__(self, room: Room) -> None:
        self.room = with_openings(room)
        self.pieces = room.objects + (room.fittings or [])

    def of_piece(self, place: int) -> int:
        return len(SURFACES) + 1 + place

    def of_part(self, part: str | Opening) -> int:
        if isinstance(part, str):
            return SURFACES[part]
        return self.of_piece(len(self.pieces) + self.room.openings.index(part))

    def give_shell(self, shell: Shell) -> None:
        for obj, part in shell.built:
            give([obj], self.of_part(part))

    @property
    def surroundings(self) -> int:
        """All of a scene that is not this room's: the rooms next door, and the ground outside."""
        return self.of_piece(len(self.pieces) + len(self.room.openings))

    def at(self, points: np.ndarray, new: list[int]) -> np.ndarray:
        """For points on the user's own meshes, by the box that each lies in. The `new` pieces are none of those."""
        ids, boxes = np.full(len(points), self.surroundings), {row["id"]: row for row in self.table()}

        def within(number: int) -> np.ndarray:
            box = Piece("", boxes[number]["center"], boxes[number]["size"], boxes[number]["yaw"])
            local = np.column_stack([in_frame_of(box, points[:, :2]), points[:, 2] - box.center[2]])
            return (np.abs(local) < np.divide(box.size, 2) + ON_A_BOX).all(axis=1)

        z, inside = points[:, 2], clearance(self.room, points[:, :2])
        ids[within(SURFACES["wall"]) & (inside > -THICKNESS)] = SURFACES["wall"]
        ids[within(SURFACES["ceiling"]) & (inside > 0)] = SURFACES["ceiling"]
        theirs = [self.of_piece(n) for n in range(len(self.pieces)) if n not in new]
        largest_first = sorted(theirs, key=lambda number: -math.prod(boxes[number]["size"]))
        for number in [*largest_first, *range(self.of_piece(len(self.pieces)), self.surroundings)]:
            ids[within(number) & (z > ON_A_BOX)] = number
        ids[within(SURFACES["floor"]) & (inside > 0)] = SURFACES["floor"]
        return ids

    def table(self, in_a_scene: bool = False) -> list[Json]:
        shell, height = Shell(self.room), self.room.ceiling_height
        outer = [(end + shell.origin.xy)[:] for wall in shell.walls for end in wall.outer_ends]
        boxes = {
            "floor": _around(self.room.floor, 0, 0),
            "ceiling": _around(
                self.room.floor, height - (DEEPEST if "beams" in shell.decoration.details else 0), height
            ),
            "wall": _around([*self.room.floor, *outer], -SLAB, height),
        }
        rows = [_row(SURFACES[kind], kind, kind, box) for kind, box in boxes.items()]
        for n, piece in enumerate(self.pieces):
            listed = ("objects", n) if n < len(self.room.objects) else ("fittings", n - len(self.room.objects))
            name = f"{listed[0]}[{listed[1]}]" if piece.id is None else piece.id
            rows.append(_row(self.of_piece(n), name, piece.kind, piece) | {"asset": piece.asset})
        for n, opening in enumerate(self.room.openings):
            number = sum(other.kind == opening.kind for other in self.room.openings[: n + 1])
            box = _in_the_wall(opening, shell)
            rows.append(_row(self.of_piece(len(self.pieces) + n), f"{opening.kind}-{number}", opening.kind, box))
        if in_a_scene:
            all_round = Piece("", boxes["wall"].center, (SURROUNDINGS,) * 3)
            rows.append(_row(self.surroundings, "surroundings", "surroundings", all_round))
        return rows


def give(objects: Iterable[Object], number: int, replace_index: bool = False) -> None:
    """A pass index that the user has set stays in their scene."""
    for obj in objects:
        if obj.type != "LIGHT":
            obj[MASK_ID] = number
            if replace_index or not obj.pass_index:
                obj.pass_index = number


def _row(number: int, name: str, kind: str, box: Piece) -> Json:
    return {"id": number, "object": name, "kind": kind, "center": box.center, "size": box.size, "yaw": box.yaw}


def _around(points: list, bottom: float, top: float) -> Piece:
    (left, near), (right, far) = np.min(points, axis=0).tolist(), np.max(points, axis=0).tolist()
    return Piece(
        "", ((left + right) / 2, (near + far) / 2, (bottom + top) / 2), (right - left, far - near, top - bottom)
    )


def _in_the_wall(opening: Opening, shell: Shell) -> Piece:
    """Its ends may lie a little off the wall that it is built into."""
    (ax, ay), (bx, by) = opening.a, opening.b
    off = max(min(wall.distance(Vector(end) - shell.origin.xy) for wall in shell.walls) for end in ((ax, ay), (bx, by)))
    is_window = opening.kind == "window"
    trim, deep = (ARCHITRAVE + 0.01, REVEAL) if is_window else (BACK_BAND, THICKNESS + FRAME_PROUD)
    bottom, top = opening.bottom - (SILL_BOARD if is_window else 0), opening.top + trim
    center = (ax + bx) / 2, (ay + by) / 2, (bottom + top) / 2
    size = math.dist(opening.a, opening.b) + 2 * trim, 2 * (deep + off), top - bottom
    return Piece("", center, size, math.atan2(by - ay, bx - ax))
