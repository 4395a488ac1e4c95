"""Builds all the stems of a plant as one part and all its leaves as another, as hundreds of parts would be slow."""

from random import Random

import numpy as np

from ....library.things.foliage import OUTLINES, Foliage
from .plants import GOLDEN_ANGLE
from .shapes import Assembly

UP = np.array([0.0, 0.0, 1.0])
CREASE, CLEARANCE = 0.3, 0.003


def add_foliage(to: Assembly, part: Foliage, rng: Random) -> None:
    chance, count = np.random.default_rng(rng.getrandbits(32)), part.stems
    outer = np.linspace(0, 1, count)[:, None, None]
    heading = GOLDEN_ANGLE * np.arange(count)[:, None, None] + chance.uniform(-0.3, 0.3, outer.shape) + rng.random()
    outward = _level(heading)
    foot = part.at + part.foot * outer**0.5 * outward
    out = part.reach * (0.1 + 0.9 * outer**0.6) * outward
    up = np.interp(outer, (0, 1), part.rise) * chance.uniform(0.85, 1, outer.shape) * UP
    knee = 0.3 * out + 0.7 * up.clip(0) + part.arch * outer**0.5 * (UP + 0.6 * outward)

    def along(share: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Places on each stem and its direction there, as [stems, shares, 3]."""
        t = share[:, None]
        direction = _unit((1 - t) * knee + t * (out + up - knee) + 1e-6 * UP)
        return foot + 2 * t * (1 - t) * knee + t**2 * (out + up), direction

    sideways = np.cross(UP, outward)
    if part.radius:
        centres, direction = along(np.linspace(0, 1, 7))
        angle = np.linspace(0, np.pi * 2, 5)[:, None]
        ring = np.cos(angle) * sideways[:, None] + np.sin(angle) * np.cross(direction, sideways)[:, :, None]
        _add_grids(to, part.stalk, centres[:, :, None] + part.radius * np.linspace(1, 0.6, 7)[:, None, None] * ring)

    shares = np.linspace(1, part.bare, part.leaves)
    if part.frond:
        shares = shares.repeat(2)
        bases, direction = along(shares)
        forward = _unit(np.resize([1, -1], (len(shares), 1)) * sideways + 0.4 * direction)
        across = _unit(np.cross(np.cross(direction, sideways), forward))
        scale = np.interp(shares, (part.bare, 0.5, 0.8, 1), (0.6, 1, 0.75, 0.25))[:, None]
    else:
        bases, _ = along(shares)
        spread = chance.uniform(-1, 1, (4, count, part.leaves, 1))
        level = _level(heading + 2.4 * np.arange(part.leaves)[:, None] + 0.3 * spread[0])
        pitch = np.radians(np.interp(outer, (0, 1), part.pitch) + (25 if part.leaves > 1 else 4) * spread[1])
        forward = np.cos(pitch) * level + np.sin(pitch) * UP
        across = np.cross(UP, level)
        across = _unit(across + 0.4 * spread[2] * np.cross(forward, across))
        scale = 0.87 + 0.13 * spread[3]
    frames = np.stack([forward, across, np.cross(forward, across)], axis=-2) * scale[..., None]
    leaves = bases[:, :, None, None] + np.einsum("rcx,slxy->slrcy", _leaf(part), frames)
    _add_grids(to, part.role, leaves.reshape(-1, *leaves.shape[2:]))


def _level(heading: np.ndarray) -> np.ndarray:
    return np.concatenate([np.cos(heading), np.sin(heading), 0 * heading], axis=-1)


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def _leaf(part: Foliage) -> np.ndarray:
    """Lying along X and creased along its rib, as [rows, edge rib edge, 3]."""
    (rib, edge, half), (length, width) = np.array(OUTLINES[part.outline]).T, part.leaf
    x, y = np.stack([edge, rib, edge], axis=-1), np.outer(half, (1, 0, -1)) * width / 2
    return np.stack([x * length, y, CREASE * np.abs(y) - part.droop * length * x**2], axis=-1)


def _add_grids(to: Assembly, role: str, points: np.ndarray) -> None:
    """Separate surfaces, as [surfaces, rows, columns, 3]."""
    index = np.arange(points[..., 0].size).reshape(points.shape[:3])
    corners = np.stack([index[:, :-1, :-1], index[:, :-1, 1:], index[:, 1:, 1:], index[:, 1:, :-1]], axis=-1).ravel()
    vertices = points.reshape(-1, 3).clip((-np.inf, -np.inf, CLEARANCE), None)
    to.add(role, vertices, (corners, np.full(len(corners) // 4, 4)), True, uvs=vertices[:, :2] + vertices[:, 2:])
