"""Pillows and boxed cushions, dented and creased as if they had been used."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from mathutils import Matrix

from .cloth import creases, smoothstep
from .shapes import Assembly, Span, middle, pose

PIPING = 0.0045
WAYS = 4  # in which pillows of one size are crumpled

_AROUND = np.linspace(0, math.tau, 48, endpoint=False)
_ROUND = np.column_stack([np.cos(_AROUND), np.sin(_AROUND)])
_SQUARE = _ROUND / (_ROUND**12).sum(axis=1, keepdims=True) ** (1 / 12)


def _piping(parts: Assembly, finish: str, loop: np.ndarray, axis: int, matrix: Matrix) -> None:
    """A cord along a seam that runs round `axis`."""
    outward, through = loop - loop.mean(axis=0), np.eye(3)[axis]
    outward /= np.linalg.norm(outward, axis=1, keepdims=True)
    angles = np.linspace(-2, 2, 4)[:, None, None]
    points = loop + PIPING * (np.cos(angles) * outward + np.sin(angles) * through)
    parts.surface(finish, points, matrix, closed=True, uvs=np.delete(points, axis, axis=-1))


@lru_cache(maxsize=64)
def _pillow(size: tuple[float, ...], way: int) -> np.ndarray:
    v = np.sin(np.linspace(-math.pi / 2, math.pi / 2, 17) * 0.9)[:, None] / math.sin(math.pi * 0.45)
    angle = np.linspace(0, math.tau, 36, endpoint=False)
    u, v, side = np.broadcast_arrays(np.cos(angle), v, np.sign(np.sin(angle).round(9)))
    off, top = (0.12, -0.2, 0.0, 0.25)[way], (v + 1) / 2
    # The filling has sunk, and a dent in the top edge runs down the front.
    filling = ((1 - u**2) * (1 - v**2)).clip(0) ** 0.45 * (1.05 - 0.2 * v)
    chop = np.exp(-(((u - off) / 0.3) ** 2)) * top**2
    filling *= 1 - 0.5 * chop - 0.22 * np.exp(-((u + off) ** 2 + (v + 0.05) ** 2) / 0.14)
    # The seam puckers it, most of all towards the corners.
    turn, far = np.arctan2(v, u), np.maximum(np.abs(u), np.abs(v))
    pucker = np.sin(11 * turn + 2 * np.sin(3 * turn + way) + way) * smoothstep(far, 0.3, 0.9) * (0.5 + np.abs(u * v))
    filling *= 1 + 0.2 * pucker + 0.22 * creases((-0.7, 0.7), (-0.7, 0.5), 4, 0.11, way)(u, v)
    across = u * (0.9 + 0.1 * v**2 - 0.02 * v + 0.012 * np.sin(5 * v + way))
    up = v * (0.9 + 0.1 * u**2) - (0.15, 0.05, 0.09, 0.03)[way] * chop - 0.04 * off * u * top
    return np.stack([across, side * filling, up.clip(-0.93, 1)], axis=-1) * size / 2


def pillow(parts: Assembly, finish: str, size: Sequence[float], matrix: Matrix, piping: str = "") -> None:
    """Upright, with a seam all round and corners that stand out."""
    points = _pillow(tuple(size), len(parts) % WAYS)
    flat = points[..., ::2]
    slack = (flat / np.abs(flat).max(axis=(0, 1))) ** 5 * size[1] / 5  # the cloth that rounds the filling
    parts.surface(finish, points, matrix, closed=True, uvs=flat + slack)
    if piping:
        half = points.shape[1] // 2
        seam = [points[:-1, half], points[-1, half:0:-1], points[:0:-1, 0], points[0, :half]]
        _piping(parts, piping, np.concatenate(seam), 1, matrix)


def _boxed(half: Sequence[float], squareness: float, dent: float, seed: int) -> np.ndarray:
    """Rings from the middle of the underside to that of the top, which is level unless it has a `dent`."""
    edge = min(0.05, half[2] * min(1, 3 / squareness))
    rim = min(0.06, 1.3 * edge)
    # How far each ring is set in and down, its share of the way out from the middle, and how much the seam puckers it.
    side = [(rim, 2 * half[2], 0, 0.0), (rim, 2 * half[2], 1, 0.0), (0.01, 2 * half[2] - edge / 2, 1, 0.0)]
    side += [(0.002, 2 * half[2] - edge, 1, 0.6), (0, half[2], 1, 1), (0.003, edge, 1, 0.5)]
    shoulder = [(0.012, edge / 2, 1, 0), (0.012 + (rim - 0.012) / 2, edge / 7, 1, 0.8), (rim, 0, 1, 0.2)]
    face = [(rim, 0, share, 0) for share in (0.86, 0.7, 0.54, 0.37, 0.19, 0)]
    inward, down, share, puckered = np.array([*side, *shoulder, *face]).T[..., None]
    pucker = 0.0028 * puckered * (np.sin(13 * _AROUND + 3 * np.sin(4 * _AROUND + seed)) - 1)
    u, v = (_SQUARE[:, n] * (half[n] - inward + pucker) * share for n in range(2))
    wrinkles = creases((-half[0], half[0]), (-half[1], half[1]), 7, 0.028, seed, spread=0.7)(u, v)
    hollow = np.exp(-((u / half[0] - 0.15 * math.sin(seed)) ** 2 + (v / half[1] + 0.1) ** 2) / 0.4)
    sunk = dent * (hollow + 0.55 * (1 - wrinkles) * smoothstep(share, 1.2, 0.7)) * (down < half[2])
    return np.stack([u, v, half[2] - down + pucker * (down < edge / 2) - sunk], axis=-1)


def _add_boxed(parts: Assembly, points: np.ndarray, matrix: Matrix, axis: int) -> None:
    parts.stuffed("upholstery", points, matrix)
    for seam in (points[2], points[6]):
        _piping(parts, "upholstery", seam, axis, matrix)


def seat(parts: Assembly, x: Span, y: Span, z: Span, squareness: float, dent: float = 0.0) -> None:
    """Without a `dent`, things can stand on it."""
    half = [(high - low) / 2 for low, high in (x, y, z)]
    _add_boxed(parts, _boxed(half, squareness, dent, len(parts)), pose([middle(span) for span in (x, y, z)]), 2)


def back(parts: Assembly, x: Span, y: Span, z: Span, squareness: float, dent: float = 0.02) -> None:
    """It leans, is fuller at its foot, and sags along its top."""
    half = [(high - low) / 2 for low, high in (x, z, y)]
    u, v, w = np.moveaxis(_boxed(half, squareness, dent, len(parts)), -1, 0)
    middling = (1 - (u / half[0]) ** 2).clip(0)
    belly = dent * middling * (1 - (v / half[1]) ** 2).clip(0) * (1.5 - v / half[1]) * (w > 0)
    sag = 0.9 * dent * middling**2 * (1 + 0.4 * np.sin(9 * u + len(parts))) * smoothstep(v, 0, half[1])
    points = np.stack([u, -w * (0.9 - 0.1 * v / half[1]) - belly, v - sag], axis=-1)
    _add_boxed(parts, points, pose([middle(span) for span in (x, y, z)], lean=0.2), 1)
