"""Where a piece's own axes have gone once Apply Transforms or Set Origin has baked a matrix into its mesh.

The object's rotation then no longer says where the front is. A few vertices that were noted when it was placed do.
"""

from itertools import combinations, product

import numpy as np
from bpy.types import Object
from mathutils import Matrix

from ..meshes import vertices
from ..properties import LANDMARKS

_DIRECTIONS = np.array([*product((-1, 1), repeat=3), *np.eye(3), *-np.eye(3)])
LEAST_AGREEING = 6  # any four fit some matrix


def note_landmarks(root: Object) -> None:
    """The outermost vertices, each as its number and its place."""
    if len(points := vertices(root.data)):
        columns = np.ascontiguousarray(points.T)  # along which NumPy is many times as fast
        numbers = np.unique((_DIRECTIONS / np.ptp(columns, axis=1).clip(1e-6) @ columns).argmax(axis=1))
        root[LANDMARKS] = np.column_stack([numbers, points[numbers]]).ravel().tolist()


def baked_matrix(root: Object) -> Matrix | None:
    """From the piece's space as it was placed to the mesh's now. None if they are one, or the mesh is past telling."""
    marks = np.reshape(root[LANDMARKS][:] if LANDMARKS in root else [], (-1, 4))
    points = vertices(root.data) if root.type == "MESH" else np.empty((0, 3))
    marks = marks[marks[:, 0] < len(points)]
    if len(marks) < LEAST_AGREEING:
        return None
    then, now = np.column_stack([marks[:, 1:], np.ones(len(marks))]), points[marks[:, 0].astype(int)].astype(float)
    slack = 1e-3 * np.ptp(now, axis=0).max()
    if (np.abs(now - then[:, :3]).max(axis=1) < slack).mean() > 0.5:
        return None
    fours = np.array(list(combinations(range(len(marks)), 4)))
    errors = np.abs(then @ np.linalg.pinv(then[fours]) @ now[fours] - now).max(axis=2)
    agreeing = max(errors < slack, key=np.count_nonzero)
    fitted, _, rank, _ = np.linalg.lstsq(then[agreeing], now[agreeing], rcond=None)
    matrix = Matrix([*fitted.T, (0, 0, 0, 1)])
    axes = np.array(matrix.to_3x3().normalized())
    square = np.allclose(axes.T @ axes, np.eye(3), atol=0.02)
    return matrix if agreeing.sum() >= LEAST_AGREEING and rank == 4 and square else None
