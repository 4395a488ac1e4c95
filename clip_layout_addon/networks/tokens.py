"""A room as the network reads it: one oriented box for the room, each wall, door and window, and each piece."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch
from shapely import Polygon
from torch import Tensor

from ..domain.kinds import OTHER
from ..domain.room import Piece
from ..rules.doors import PAST_THE_LEAF, STEP_IN, hinge_of, is_open_side
from ..rules.site import Site

SHELL_KINDS = ("room", "wall", "door", "window")
ROOM, WALL, DOOR, WINDOW = range(len(SHELL_KINDS))
PADDING = -1
MAX_WALLS = 40
MAX_OPENINGS = 24
MAX_PIECES = 80
SHORTEST_WALL = 0.25
REACH = {"door": 1.7, "window": 0.9}  # an opening's box is as deep as it matters to furniture
THIN = 0.1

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


def shell_of(site: Site) -> list[Piece]:
    """The room's bounding box, its walls and its openings. Like all that the network sees, in the site's frame."""
    main, *others = site.walls[:MAX_WALLS]
    openings = [part for opening in site.openings for part in _opening(opening, site.ways.compact)][:MAX_OPENINGS]
    return [site.to_site(site.frame), main, *(wall for wall in others if wall.size[0] >= SHORTEST_WALL), *openings]


def _opening(opening: Piece, compact: bool) -> list[Piece]:
    """Where a door keeps only its swing clear, it is as deep as that, and its open leaf is a box of its own."""
    (width, _, height), depth, hinge = opening.size, REACH[opening.kind], None
    if compact and opening.kind == "door":
        hinge = hinge_of(opening)
        depth = THIN if is_open_side(opening) else depth if hinge is None else 2 * (PAST_THE_LEAF if hinge else STEP_IN)
    box = replace(opening, size=(width, depth, height))
    if not hinge:
        return [box]
    center = (*opening.point(hinge * (width - THIN) / 2, -width / 2), opening.center[2])
    return [box, replace(opening, center=center, size=(THIN, width, height))]


def encode(parts: Sequence[Piece]) -> np.ndarray:
    """[parts, 7] boxes."""
    rows = [(*p.center[:2], p.yaw, *p.size[:2], p.bottom, p.top) for p in parts]
    return np.array(rows, dtype=np.float32).reshape(-1, 7)


def encode_outline(floor: Polygon) -> np.ndarray:
    """[corners, 3]: X, Y and the number of the ring. Ring 0 is the outline, and the others are holes."""
    rings = enumerate([floor.exterior, *floor.interiors])
    return np.array([(*corner, n) for n, ring in rings for corner in ring.coords[:-1]], dtype=np.float32)


def kind_ids(shell: Sequence[Piece], pieces: Sequence[Piece], kinds: Mapping[str, int]) -> list[int]:
    furniture = [len(SHELL_KINDS) + kinds.get(piece.kind, kinds[OTHER]) for piece in pieces]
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
