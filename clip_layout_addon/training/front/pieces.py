"""A 3D-FRONT placement as a piece. Its space has Y up, and quaternions in the order x, y, z, w."""

import math
from collections.abc import Sequence

import numpy as np

from ...domain.asset import Asset
from ...domain.kinds import OTHER
from ...domain.room import Piece

Numbers = Sequence[float] | np.ndarray
Y_UP_TO_Z_UP = np.array([[1.0, 0, 0], [0, 0, -1], [0, 1, 0]])
TILTED = math.radians(5)


def to_room(pos: Numbers, rot: Numbers, scale: Numbers) -> np.ndarray:
    """The 4 × 4 matrix from a model's file to the room file."""
    *axis, w = np.array(rot) / np.linalg.norm(rot)
    cross = np.cross(np.eye(3), axis)
    matrix = np.eye(4)
    matrix[:3, :3] = Y_UP_TO_Z_UP @ (np.eye(3) + 2 * w * cross + 2 * cross @ cross) * scale
    matrix[:3, 3] = Y_UP_TO_Z_UP @ pos
    return matrix


def placed(asset: Asset, matrix: np.ndarray) -> tuple[Piece, bool]:
    """The piece, and whether it was tilted. The library has measured the mesh, and may have turned and scaled it."""
    full = matrix @ np.linalg.inv(np.array([*asset.placement, [0, 0, 0, 1]]))
    axes, stretch = full[:3, :3], np.linalg.norm(full[:3, :3], axis=0)
    centre, size = (
        tuple(v.round(4).tolist()) for v in ((full @ [0, 0, asset.size[2] / 2, 1])[:3], stretch * asset.size)
    )
    outline = [tuple((full @ [*corner, 0, 1])[:2].round(4).tolist()) for corner in asset.outline]
    yaw, mirrored = round(math.atan2(-axes[0, 1], axes[1, 1]), 5), bool(np.linalg.det(axes) < 0)
    piece = Piece(
        asset.kind or OTHER, centre, size, yaw, asset=asset.id, outline=outline or None, mirrored=mirrored or None
    )
    return piece, bool(axes[2, 2] < math.cos(TILTED) * stretch[2])
