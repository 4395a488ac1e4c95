"""A room as the network reads it: one oriented box for the room, each wall, door and window, and each piece."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch
from shapely import Polygon
from torch import Tensor

from ..domain.room import Opening, Piece, Room
from ..rules.outline import facing_in

SHELL_KINDS = ("room", "wall", "door", "window")
ROOM, WALL, DOOR, WINDOW = range(len(SHELL_KINDS))
PADDING = -1
MAX_WALLS = 40
MAX_OPENINGS = 24
MAX_PIECES = 80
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


@dataclass(frozen=True)
class Sketch:
    """One room as the papers' networks read it: its outline, its doors and windows, and then its pieces."""

    room_type: str
    corners: np.ndarray
    kinds: np.ndarray
    boxes: np.ndarray

    @classmethod
    def of(cls, room_type: str, corners: np.ndarray, kinds: np.ndarray, boxes: np.ndarray) -> "Sketch":
        return cls(room_type, corners, kinds[kinds > WALL].astype(np.int64), boxes[kinds > WALL])

    @property
    def openings(self) -> int:
        return int((self.kinds < len(SHELL_KINDS)).sum())

    def without_openings(self) -> "Sketch":
        return replace(self, kinds=self.kinds[self.openings :], boxes=self.boxes[self.openings :])

    def pieces(self, kinds: Sequence[str]) -> list[Piece]:
        names, rows = [*SHELL_KINDS, *kinds], transforms(self.boxes).tolist()
        return [
            Piece(names[n], tuple(row[:3]), tuple(row[4:]), row[3]) for n, row in zip(self.kinds, rows, strict=True)
        ]

    def turned(self, angle: float, mirrored: bool = False) -> "Sketch":
        corners, boxes, sign = self.corners.copy(), self.boxes.copy(), -1 if mirrored else 1
        cos, sin = math.cos(angle), math.sin(angle)
        for points in (corners, boxes):
            points[:, :2] = points[:, :2] @ [[sign * cos, sign * sin], [-sin, cos]]
        boxes[:, YAW] = sign * boxes[:, YAW] + angle
        return replace(self, corners=corners, boxes=boxes)

    def cornered(self, corner: np.ndarray) -> "Sketch":
        """Moved so that the floor's bounding box starts at `corner`."""
        corners, boxes = self.corners.copy(), self.boxes.copy()
        for points in (corners, boxes):
            points[:, :2] += corner - self.corners[:, :2].min(axis=0)
        return replace(self, corners=corners, boxes=boxes)


def transforms(boxes: np.ndarray) -> np.ndarray:
    """Boxes as their centre, yaw and size. The yaw wraps a little past a half turn, where walls would split it."""
    x, y, yaw, width, depth, bottom, top = boxes.T
    return np.stack([x, y, (bottom + top) / 2, (yaw + 3.1) % math.tau - 3.1, width, depth, top - bottom], axis=1)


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
    inward = facing_in(opening, floor)
    return replace(inward, size=(inward.size[0], 1.7 if opening.kind == "door" else 0.9, inward.size[2]))


def encode(parts: Sequence[Piece], frame: Piece) -> np.ndarray:
    """[parts, 7] boxes. The subtraction is in double precision, for rooms far from the origin."""
    rows = [(*frame.local(p.center), p.yaw - frame.yaw, *p.size[:2], p.bottom, p.top) for p in parts]
    return np.array(rows, dtype=np.float32).reshape(-1, 7)


def encode_outline(floor: Polygon, frame: Piece) -> np.ndarray:
    """[corners, 3]: X, Y and the number of the ring. Ring 0 is the outline, and the others are holes."""
    rings = enumerate([floor.exterior, *floor.interiors])
    return np.array([(*frame.local(corner), n) for n, ring in rings for corner in ring.coords[:-1]], dtype=np.float32)


def kind_ids(shell: Sequence[Piece], pieces: Sequence[Piece], kinds: Mapping[str, int]) -> list[int]:
    furniture = [len(SHELL_KINDS) + kinds.get(piece.kind, kinds["other"]) for piece in pieces]
    return [SHELL_KINDS.index(part.kind) for part in shell] + furniture


def half_extents(width: Tensor, depth: Tensor, turn: Tensor) -> tuple[Tensor, Tensor]:
    """How far a turned box reaches along X and Y."""
    cos, sin = torch.stack([turn.cos(), turn.sin()]).abs_().mul_(0.5).unbind()
    return width * cos + depth * sin, width * sin + depth * cos


def seen_from(anchors: Tensor, boxes: Tensor) -> Tensor:
    """Boxes in the frame of anchors, broadcast against each other.

    WIDTH and DEPTH of the result are half extents along the anchor's axes.
    """
    dx, dy, turn = (boxes[..., :WIDTH] - anchors[..., :WIDTH]).unbind(-1)
    yaw, (width, depth, bottom, top) = anchors[..., YAW], boxes[..., WIDTH:].unbind(-1)
    cos, sin = yaw.cos(), yaw.sin()
    heights = bottom.expand_as(dx), top.expand_as(dx)
    columns = [cos * dx + sin * dy, cos * dy - sin * dx, turn, *half_extents(width, depth, turn), *heights]
    return torch.stack(columns).movedim(0, -1)  # each column lies together in memory, as its users read it
