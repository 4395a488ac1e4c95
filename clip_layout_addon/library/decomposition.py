"""A child that splits meshes into convex parts with V-HACD, which Blender's own process cannot load."""

import numpy as np

from ..process.pipes import Json, serve

MOST_HULLS, VOXELS, HALVINGS = 48, 100_000, 7


def decompose(points: list[list[float]], triangles: list[list[int]]) -> Json:
    from vhacdx import compute_vhacd

    faces = np.insert(np.array(triangles, np.uint32), 0, 3, axis=1).ravel()  # each after its number of corners
    hulls = compute_vhacd(np.array(points), faces, MOST_HULLS, VOXELS, maxRecursionDepth=HALVINGS, asyncACD=False)
    return {"hulls": [corners.tolist() for corners, _ in hulls]}


def main() -> None:
    serve(decompose)
