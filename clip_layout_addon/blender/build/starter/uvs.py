"""UVs in metres, with a row for each corner of each face. Grain runs along u."""

import math

import numpy as np

Faces = tuple[np.ndarray, np.ndarray]  # the vertices of all faces end to end, and how many each has

LEVEL = 0.85  # a stretch of a profile that goes outwards by this share of its length is a top or an underside
_NEXT, _LAST = np.array([1, 2, 0]), np.array([2, 0, 1])


def shift(part: int) -> tuple[float, float]:
    """So that each part is cut from another place in its material."""
    return part * 0.618 % 1 * 2, part * 0.377 % 1 * 2


def projected(vertices: np.ndarray, faces: Faces, lengthwise: bool = True) -> np.ndarray:
    """By the side of the part's box that each face is nearest to. Unless `lengthwise`, u is level and v is up."""
    corners, starts = vertices[faces[0]], faces[1].cumsum() - faces[1]
    a, b = corners[starts + 2] - corners[starts], corners[starts + faces[1] - 1] - corners[starts + 1]
    normals = a[:, _NEXT] * b[:, _LAST] - a[:, _LAST] * b[:, _NEXT]  # np.cross is slow on arrays this small
    # The corners of a large face may lie in a line, so a cap goes by the axis in which it has no extent.
    for face in np.flatnonzero(faces[1] > 4):
        normals[face] = 1 / (np.ptp(corners[starts[face] : starts[face] + faces[1][face]], axis=0) + 1e-9)
    order = np.argsort(-np.ptp(vertices, axis=0).round(4), kind="stable") if lengthwise else np.arange(3)
    kept = np.array([order[order != flat] for flat in range(3)])[np.abs(normals).argmax(axis=1).repeat(faces[1])]
    return np.take_along_axis(corners, kept, axis=1)


def _of_quads(grid: np.ndarray) -> np.ndarray:
    """The four corners of each quad of a grid."""
    return np.stack([grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]], axis=2)


def piped(line: np.ndarray, radius: float, sides: int) -> np.ndarray:
    """Of rings about the points of a line."""
    along = np.append(0, np.linalg.norm(np.diff(line, axis=0), axis=1).cumsum())
    grid = np.broadcast_arrays(along[:, None], np.linspace(0, math.tau * radius, sides + 1))
    return _of_quads(np.stack(grid, axis=-1)).reshape(-1, 2)


def turned(profile: tuple[tuple[float, float], ...], sides: int) -> np.ndarray:
    """Of a lathe. Its walls are unrolled, with the seam at the back, and its level parts are seen from above."""
    radii, heights = np.array(profile, dtype=float).T
    lengths = np.hypot(np.diff(radii), np.diff(heights))
    level = np.abs(np.diff(radii)) > LEVEL * lengths
    wall, weights = level.cumsum(), lengths * ~level + 1e-9
    girth = (np.bincount(wall, weights * (radii[1:] + radii[:-1]) / 2) / np.bincount(wall, weights).clip(1e-9))[wall]
    angles = (np.arange(sides)[:, None] + (0, 1, 1, 0)) * math.tau / sides
    angles -= math.tau * (angles.mean(axis=1, keepdims=True) > math.pi / 2)
    rings = np.arange(len(lengths))[:, None, None] + (0, 0, 1, 1)
    unrolled = np.stack(np.broadcast_arrays(girth[:, None, None] * angles, np.append(0, lengths.cumsum())[rings]), -1)
    if np.ptp(heights) > 3 * radii.max():  # a leg, rather than a drum
        unrolled = unrolled[..., ::-1]
    from_above = radii[rings][..., None] * np.stack([np.cos(angles), np.sin(angles)], axis=-1)
    return np.where(level[:, None, None, None], from_above, unrolled).reshape(-1, 2)
