"""What is seen all round from many spots of a room at once. Pieces are upright boxes, so a ray is a slope on a plan."""

import math
from collections.abc import Sequence

import numpy as np

from ...domain.room import Piece, Room, edges

STEP = 3  # degrees between rays
AZIMUTHS = np.radians(np.arange(0, 360, STEP))
SLOPES = np.tan(np.radians(np.arange(-69, 48, STEP) + STEP / 2)).astype(np.float32)
WALL, LEVEL = -1, -2  # what a ray meets that meets no box. The floor and the ceiling are level
IN_THE_WALL, FAR = 0.08, 100.0


def segments(room: Room) -> np.ndarray:
    """[walls, 2 ends, xy]"""
    lines = np.array([edge for ring in (room.floor, *room.holes) for edge in edges(ring)], float)
    return lines[np.linalg.norm(lines[:, 1] - lines[:, 0], axis=1) > 1e-4]


def clearance(room: Room, spots: np.ndarray) -> np.ndarray:
    """From each spot to the nearest wall. It is negative outside the room."""
    start, end = segments(room).transpose(1, 0, 2)
    along, offset = end - start, spots[:, None] - start
    share = ((offset * along).sum(-1) / (along**2).sum(-1)).clip(0, 1)
    distance = np.linalg.norm(offset - share[..., None] * along, axis=-1).min(axis=1)
    spans = (start[:, 1] > spots[:, 1:]) != (end[:, 1] > spots[:, 1:])
    crossed = spans & (_cross(along, offset) * along[:, 1] > 0)
    return np.where(crossed.sum(axis=1) % 2, distance, -distance)


def in_frame_of(box: Piece, spots: np.ndarray) -> np.ndarray:
    cos, sin = math.cos(box.yaw), math.sin(box.yaw)
    return (spots - box.center[:2]) @ np.array([[cos, -sin], [sin, cos]])


def _cross(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]


class Panoramas:
    """The first azimuth is `turn`. Distances are on the plan."""

    def __init__(self, room: Room, boxes: Sequence[Piece], spots: np.ndarray, height: float, turn: float) -> None:
        self._spots, self._height, self._azimuths = spots, height, AZIMUTHS + turn
        self.to_wall = self._to_wall(room)  # [spots, azimuths]
        to_level = (np.where(SLOPES > 0, room.ceiling_height - height, -height) / SLOPES).astype(np.float32)
        self.distance = np.minimum(self.to_wall[..., None], to_level)  # [spots, azimuths, slopes]
        self.met = np.where(self.distance < to_level, WALL, LEVEL).astype(np.int16)
        self.distance[self.met == WALL] += IN_THE_WALL
        # The rays that would meet each box if it stood alone, and the lowest and highest slope of its outline.
        self.covered = np.zeros((len(spots), len(boxes), len(AZIMUTHS)), np.float32)
        self.lowest, self.highest = np.full(self.covered.shape, FAR), np.full(self.covered.shape, -FAR)
        for n, box in enumerate(boxes):
            self._add(n, box)
        self.seen = np.zeros_like(self.covered)  # the rays that do meet it
        for n in range(len(boxes)):
            at = self.covered[:, n] > 0
            self.seen[:, n][at] = (self.met[at] == n).sum(axis=1)

    def _to_wall(self, room: Room) -> np.ndarray:
        rays = np.stack([np.cos(self._azimuths), np.sin(self._azimuths)], axis=1)
        nearest = np.full((len(self._spots), len(rays)), FAR, np.float32)
        for start, end in segments(room):
            offset, slant = (start - self._spots)[:, None], _cross(rays, end - start) + 1e-12
            far, share = _cross(offset, end - start) / slant, _cross(offset, rays) / slant
            np.minimum(nearest, far, out=nearest, where=(far > 0) & (np.abs(share - 0.5) <= 0.5001), casting="unsafe")
        return nearest

    def _add(self, n: int, box: Piece) -> None:
        rays = np.stack([np.cos(self._azimuths - box.yaw), np.sin(self._azimuths - box.yaw)], axis=1) + 1e-9
        origin, half = in_frame_of(box, self._spots)[:, None], np.array(box.size[:2]) / 2
        sides = (-half - origin) / rays, (half - origin) / rays
        enters, leaves = np.minimum(*sides).max(axis=-1).clip(0.01), np.maximum(*sides).min(axis=-1)
        at = (enters < leaves) & (enters < self.to_wall + IN_THE_WALL)
        at &= (enters > 0.01) | (not box.bottom < self._height < box.top)  # a box round the camera is not solid
        enters, leaves, (below, above) = enters[at], leaves[at], (z - self._height for z in (box.bottom, box.top))
        lowest, highest = np.minimum(below / enters, below / leaves), np.maximum(above / enters, above / leaves)
        covers = (lowest[:, None] <= SLOPES) & (highest[:, None] >= SLOPES)
        distance = np.maximum(enters[:, None], np.minimum(below / SLOPES, above / SLOPES))
        first = covers & (distance < self.distance[at])
        self.distance[at] = np.where(first, distance, self.distance[at])
        self.met[at] = np.where(first, n, self.met[at])
        self.covered[:, n][at], self.lowest[:, n][at], self.highest[:, n][at] = covers.sum(axis=1), lowest, highest
