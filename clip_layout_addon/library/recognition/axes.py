"""The turns between a file's axes, an upright asset and its pictures."""

import math

import numpy as np

UPS = ("Z", "Y", "X", "-Z", "-Y", "-X")
FRONTS = ("-Y", "+X", "+Y", "-X")  # anticlockwise, in Blender's axes once the asset is upright
# Square-on views show too little to be worth their time, so each side is seen from a little to its right.
AZIMUTH, ELEVATION = math.radians(32), math.radians(22)
FILL = 0.88


def turn(axis: int, radians: float) -> np.ndarray:
    a, b = (axis + 1) % 3, (axis + 2) % 3
    matrix = np.eye(3)
    cos, sin = round(math.cos(radians), 12), round(math.sin(radians), 12)
    matrix[[a, a, b, b], [a, b, a, b]] = cos, -sin, sin, cos
    return matrix


def upright(up: str) -> np.ndarray:
    """The smallest turn that takes the axis `up` to +Z."""
    axis, quarters = {"Z": (0, 0), "Y": (0, 1), "X": (1, -1), "-Z": (0, 2), "-Y": (0, -1), "-X": (1, 1)}[up]
    return turn(axis, quarters * math.pi / 2)


def facing(side: int) -> np.ndarray:
    """The turn that takes FRONTS[side] to -Y."""
    return turn(2, -side * math.pi / 2)


def turned(points: np.ndarray, rotation: np.ndarray) -> np.ndarray:
    """[points, 3], stored by columns, along which NumPy finds extremes and means many times as fast."""
    return (rotation @ points.T).T


def view_matrix(points: np.ndarray, to_upright: np.ndarray, side: int) -> list[list[float]]:
    """From the model's own space to a unit cube that is seen from +Z."""
    rotation = turn(0, ELEVATION - math.pi / 2) @ turn(2, -AZIMUTH) @ facing(side) @ to_upright
    seen = rotation @ points.T
    low, high = seen.min(axis=1), seen.max(axis=1)
    scale = FILL / (high - low)[:2].max()
    matrix = np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = scale * rotation, -scale * (low + high) / 2
    return matrix.tolist()
