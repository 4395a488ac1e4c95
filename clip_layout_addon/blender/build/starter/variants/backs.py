"""Stuffed walls that follow a curve: the backs of chairs, the wings of an armchair and the whole of a tub."""

from dataclasses import dataclass

import numpy as np
from mathutils import Matrix
from numpy.typing import ArrayLike

from ..shapes import Assembly, Span, arc, divide, rounded
from .manners import Manner

STATIONS = 29


def squircle(degrees: np.ndarray, squareness: float) -> np.ndarray:
    """Points between the unit circle and the square round it."""
    circle = np.stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))], axis=-1)
    return circle / (np.abs(circle) ** squareness).sum(axis=-1, keepdims=True) ** (1 / squareness)


def unrolled(points: np.ndarray) -> np.ndarray:
    """UVs in metres for a grid, measured from its middle row and column."""
    uvs = []
    for axis in (1, 0):
        steps = np.linalg.norm(np.diff(points, axis=axis, prepend=points.take([0], axis)), axis=-1).cumsum(axis)
        uvs.append(steps - steps.take([points.shape[axis] // 2], axis))
    return np.stack(uvs, axis=-1)


@dataclass(frozen=True)
class Back:
    crest: np.ndarray  # points along its outer top edge, anticlockwise from above
    foot: float  # the height of its underside
    thickness: float
    rake: float = 0.0  # how much further in its foot is

    @property
    def along(self) -> np.ndarray:
        return np.append(0, np.linalg.norm(np.diff(self.crest[:, :2], axis=0), axis=1).cumsum())

    def at(self, way: ArrayLike, up: ArrayLike, depth: ArrayLike) -> np.ndarray:
        """`way` along and `up` are from 0 to 1. `depth` is in metres from its outer face."""
        along = self.along
        heading = np.gradient(self.crest[:, :2], axis=0)
        heading /= np.linalg.norm(heading, axis=1, keepdims=True)
        way, up, depth = np.broadcast_arrays(way, up, depth)
        x, y, top, dx, dy = (np.interp(way * along[-1], along, column) for column in (*self.crest.T, *heading.T))
        depth = depth + self.rake * (1 - up)
        return np.stack([x - dy * depth, y + dx * depth, self.foot + up * (top - self.foot)], axis=-1)

    def sweep(self, parts: Assembly, finish: str, up: Span, depth: Span, radius: float) -> None:
        """A band with round edges and ends."""
        height, length = self.crest[:, 2].mean() - self.foot, self.along[-1]
        z = (up[0] * height, up[1] * height)
        radius = min(radius, 0.49 * (depth[1] - depth[0]), 0.49 * (z[1] - z[0]))
        ring = np.array([p for n, p in enumerate(rounded(depth, z, radius)) if n % 7 % 2 == 0])
        ring = np.roll(ring, 4, axis=0)  # the seam is underneath
        ring = np.concatenate([ring, ring[:1]])
        centre, half = ring.min(axis=0) + np.ptp(ring, axis=0) / 2, np.ptp(ring, axis=0) / 2
        end = [(0.0, 0 * half), *((radius - u, half - radius + v) for u, v in arc((0, 0), (radius,) * 2, (0, 60), 3))]
        # All bands of one back bend at the same places, so that none cuts a corner through another.
        stops = np.linspace(0, length, min(STATIONS, 3 + round(length / 0.05)))
        between = stops[np.abs(stops - length / 2) < length / 2 - radius - 0.002]
        inner = [(way, half) for way in (radius, *between, length - radius)]
        ways, halves = map(np.array, zip(*end, *inner, *((length - way, h) for way, h in end[::-1]), strict=True))
        rings = centre + (ring - centre)[:, None] * halves / half
        points = self.at(ways / length, rings[..., 1] / height, rings[..., 0])[::-1]
        parts.surface(finish, points, uvs=unrolled(points))

    def rail(self, parts: Assembly, finish: str, up: float, radius: float) -> None:
        self.sweep(parts, finish, self._band(up, radius), (0, 2 * radius), radius)

    def _band(self, up: float, radius: float) -> Span:
        share = 2 * radius / (self.crest[:, 2].mean() - self.foot)
        return up * (1 - share), up * (1 - share) + share

    def posts(self, count: int) -> np.ndarray:
        """A column of evenly spread places, with one just inside each end."""
        margin = 0.012 / self.along[-1]
        return np.linspace(margin, 1 - margin, count)[:, None]

    def spaced(self, pitch: float) -> np.ndarray:
        count = max(2, round(self.along[-1] / pitch))
        return (np.arange(count) + 0.5) / count


def _channels(parts: Assembly, back: Back, depth: Span) -> None:
    ways, mid, thickness = back.spaced(0.05 + back.thickness * 0.6), sum(depth) / 2, depth[1] - depth[0]
    spans = back.at(ways[:, None] + np.array([-0.5, 0.5]) / len(ways), 0.7, mid)
    for (foot, tip), (start, end) in zip(back.at(ways[:, None], (0, 1), mid), spans, strict=True):
        across, length = (end - start) * (1, 1, 0), float(np.linalg.norm(tip - foot))
        radius = float(np.linalg.norm(across)) * 0.62
        across /= np.linalg.norm(across)
        through = np.array([-across[1], across[0], 0]) * thickness / 2 / radius
        matrix = np.eye(4)
        matrix[:3] = np.array([across, through, (tip - foot) / length, foot]).T
        cap = arc((0, length - radius * 0.8), (radius, radius * 0.8), (0, 90), 5)
        parts.lathe("upholstery", [(0, 0), (radius, 0), *cap], Matrix(matrix.tolist()), sides=14)


def _stuff(parts: Assembly, manner: Manner, back: Back, depth: Span, top: float) -> None:
    height = back.crest[:, 2].mean() - back.foot
    if manner.stuffing == "channels":
        _channels(parts, back, depth)
    elif manner.stuffing == "rolls":
        count = max(2, round(height / (0.05 + back.thickness * 0.7)))
        for n, roll in enumerate(divide((0, top), count, gap=-0.02 / height)):
            back.sweep(parts, manner.stripe if n % 2 else "upholstery", roll, depth, 1)
    else:
        back.sweep(parts, "upholstery", (0.004, top), depth, 0.25 / manner.squareness)
    if manner.stuffing == "buttoned":
        for point in back.at(back.spaced(0.15), 0.74, depth[1] - 0.003):
            parts.ball("dark", point, 0.011)


def encase(parts: Assembly, manner: Manner, back: Back) -> float:
    """The frame round the outside of a back. Returns how deep in the stuffing starts."""
    finish, radius = manner.bar
    match manner.casing:
        case "shell":
            back.sweep(parts, "frame", (0, 0.97), (0, radius * 1.3), 0.005)
            return radius
        case "bars" | "canes":
            ways = back.spaced(0.055)
            for up in (0.0, 1.0):
                back.rail(parts, finish, up, radius)
            for ends in back.at(back.posts(2), (0.03, 0.97), radius):
                parts.rod(finish, ends[0], ends[1], (radius * 0.8,) * 2)
            woven = manner.casing == "canes"
            for slant in (-1, 1) if woven else (0,):
                paths = ways[:, None] + np.array([-slant, slant]) / len(ways)
                for ends in back.at(paths.clip(0.01, 0.99), (0.03, 0.97), radius):
                    parts.rod("wicker" if woven else finish, ends[0], ends[1], (0.006 if woven else 0.01,) * 2)
            return radius * 1.5
        case "hoops":
            for up in (0.06, 0.6):
                back.rail(parts, finish, up, radius * 0.8)
            for ends in back.at(back.posts(2 + round(back.along[-1] / 0.9)), (0.07, 0.6), radius * 0.8):
                parts.rod(finish, ends[0], ends[1], (radius * 0.7,) * 2)
            return radius
        case "studs":
            for point in back.at(back.spaced(0.075)[1:-1], 0.86, 0.002):
                parts.ball("metal", point, 0.007)
    return 0


def upholster(parts: Assembly, manner: Manner, back: Back) -> None:
    depth = encase(parts, manner, back)
    _stuff(parts, manner, back, (depth, back.thickness), 0.9 if manner.casing in ("bars", "canes") else 1)
