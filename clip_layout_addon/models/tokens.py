"""A room as the network reads it: one oriented box for the room, each wall, door and window, and each piece."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from shapely import Point, Polygon
from torch import Tensor

from ..geometry.outline import facing_left
from ..scene.room import Opening, Piece, Room

SHELL_KINDS = ("room", "wall", "door", "window")
ROOM, WALL, DOOR, WINDOW = range(len(SHELL_KINDS))
PADDING = -1
MAX_WALLS = 40
MAX_OPENINGS = 24
SHORTEST_WALL = 0.25

# The columns of a box. X, Y and YAW are in the room's frame.
X, Y, YAW, WIDTH, DEPTH, BOTTOM, TOP = range(7)


@dataclass(frozen=True)
class Tokens:
    """A batch of rooms. The first `shell` columns are the room itself; the rest are pieces, in order."""

    boxes: Tensor  # [rooms, tokens, 7]
    kinds: Tensor  # [rooms, tokens]: SHELL_KINDS, then the model's kinds; PADDING where there is no token
    styles: Tensor  # [rooms, pieces, 512]: centred embeddings, zero where the asset is unknown
    room_types: Tensor  # [rooms]
    fullness: Tensor  # [rooms]
    shell: int

    def to(self, device: torch.device) -> "Tokens":
        tensors = (self.boxes, self.kinds, self.styles, self.room_types, self.fullness)
        boxes, kinds, styles, room_types, fullness = (tensor.to(device) for tensor in tensors)
        return Tokens(boxes, kinds, styles, room_types, fullness, self.shell)


def shell_of(room: Room, floor: Polygon, every_wall: list[Piece]) -> list[Piece]:
    """The room's bounding box, turned like its longest wall, then the walls and openings.

    The first box is the frame of all others, so moving or turning a room changes nothing that the network sees.
    """
    main = every_wall[0]
    corners = np.array([main.local(corner) for corner in floor.exterior.coords])
    middle, extent = (corners.min(axis=0) + corners.max(axis=0)) / 2, np.ptp(corners, axis=0)
    height = room.ceiling_height
    bounds = Piece("room", (*main.point(*middle), height / 2), (extent[0], extent[1], height), main.yaw)
    kept = [main] + [wall for wall in every_wall[1:MAX_WALLS] if wall.size[0] >= SHORTEST_WALL]
    return [bounds, *kept, *(_opening_box(opening, floor) for opening in room.openings[:MAX_OPENINGS])]


def _opening_box(opening: Opening, floor: Polygon) -> Piece:
    """The box reaches as far into the room as the opening matters to furniture."""
    sides = [
        facing_left(opening.kind, a, b, opening.bottom, opening.top)
        for a, b in ((opening.a, opening.b), (opening.b, opening.a))
    ]
    inward = min(sides, key=lambda side: floor.distance(Point(side.point(0, -0.08))))
    width, _, height = inward.size
    return Piece(opening.kind, inward.center, (width, 1.7 if opening.kind == "door" else 0.9, height), inward.yaw)


def encode(parts: Sequence[Piece], frame: Piece) -> np.ndarray:
    """[parts, 7] boxes. The subtraction is in double precision, for rooms far from the origin."""
    rows = [(*frame.local(p.center), p.yaw - frame.yaw, *p.size[:2], p.bottom, p.top) for p in parts]
    return np.array(rows, dtype=np.float32).reshape(-1, 7)


def kind_ids(shell: Sequence[Piece], pieces: Sequence[Piece], kinds: Mapping[str, int]) -> list[int]:
    furniture = [len(SHELL_KINDS) + kinds.get(piece.kind, kinds["other"]) for piece in pieces]
    return [SHELL_KINDS.index(part.kind) for part in shell] + furniture


def half_extents(width: Tensor, depth: Tensor, turn: Tensor) -> tuple[Tensor, Tensor]:
    """How far a turned box reaches along X and Y."""
    cos, sin = turn.cos().abs(), turn.sin().abs()
    return (width * cos + depth * sin) / 2, (width * sin + depth * cos) / 2


def seen_from(anchors: Tensor, boxes: Tensor) -> Tensor:
    """Boxes in the frame of anchors, broadcast against each other.

    WIDTH and DEPTH of the result are half extents along the anchor's axes.
    """
    dx, dy = boxes[..., X] - anchors[..., X], boxes[..., Y] - anchors[..., Y]
    cos, sin = anchors[..., YAW].cos(), anchors[..., YAW].sin()
    turn = boxes[..., YAW] - anchors[..., YAW]
    extents = half_extents(boxes[..., WIDTH], boxes[..., DEPTH], turn)
    heights = boxes[..., BOTTOM].expand_as(dx), boxes[..., TOP].expand_as(dx)
    return torch.stack([cos * dx + sin * dy, cos * dy - sin * dx, turn, *extents, *heights], dim=-1)
