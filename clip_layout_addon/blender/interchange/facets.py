"""Convex colliders for a building, whose hollows are the rooms: its convex parts, and a slab behind each other face."""

import math
from collections.abc import Iterator

import numpy as np
from mathutils import Vector
from mathutils.bvhtree import BVHTree

from .hulls import THINNEST, Hull, hull_of, is_convex
from .solids import Solid

NARROWEST, LEAST_AREA = 0.1, 0.002  # of a part that is more than trim, and of a face that counts
SKIRTING = (0.02, 0.2)  # at most so thick and so high. Furniture at a wall stands in it
THICKNESS, UNDERSIDE, THICKEST_WALL = 0.1, 0.02, 0.7  # metres. An underside may be a floor that is upside down
LEVEL, MOST_FACETS = 0.9, 4000


def building_hulls(solid: Solid) -> list[Hull]:
    hulls, others = [], []
    for n in np.flatnonzero(solid.summed(solid.areas) > NARROWEST**2):
        triangles = solid.of_parts[n]
        points = solid.points[np.unique(solid.triangles[triangles])]
        offsets = points - points.mean(axis=0)
        least, middle, _ = np.sort(np.ptp(offsets @ np.linalg.eigh(offsets.T @ offsets)[1], axis=0))
        if middle < NARROWEST or (middle < SKIRTING[1] and least < SKIRTING[0]):
            continue
        if THINNEST / 4 < least < THICKEST_WALL and is_convex(solid, n):
            hulls.append(hull_of(points, exact=True))
        else:
            others.append(triangles)
    return hulls + (list(_slabs(solid, np.concatenate(others))) if others else [])


def _slabs(solid: Solid, triangles: np.ndarray) -> Iterator[Hull]:
    tree = BVHTree.FromPolygons(solid.points.tolist(), solid.triangles[triangles].tolist(), all_triangles=True)
    largest = triangles[np.argsort(-solid.areas[triangles])[:MOST_FACETS]]
    facets: dict[bytes, list[int]] = {}
    for n in largest[solid.areas[largest] > LEAST_AREA].tolist():
        # Two triangles in a plane whose longest sides are one and the same make a convex quadrangle.
        corners, normal = solid.corners[n], solid.normals[n]
        ends = np.delete(corners, np.linalg.norm(corners - solid.middles[n], axis=1).argmin(), axis=0)
        facets.setdefault((np.r_[ends.sum(axis=0).round(4), normal.round(3)] + 0.0).tobytes(), []).append(n)
    for facet in facets.values():
        back = _inwards(tree, Vector(solid.middles[facet[0]]), Vector(solid.normals[facet[0]]))
        yield hull_of(solid.corners[facet].reshape(-1, 3), np.array(back, np.float32), exact=True)


def _inwards(tree: BVHTree, middle: Vector, normal: Vector) -> Vector:
    """Faces may point either way, so a slab is thin unless it is clear that it takes nothing from a room."""
    behind, before = (tree.ray_cast(middle + way * 1e-3, way)[3] or math.inf for way in (-normal, normal))
    if normal.z < -LEVEL:
        return normal * UNDERSIDE
    if behind < THICKEST_WALL or normal.z > LEVEL:
        return -normal * min(max(behind, THINNEST), THICKNESS)
    if THICKEST_WALL < min(behind, before) < max(behind, before) == math.inf:  # a room is on one side only
        return (normal if behind < before else -normal) * THICKNESS
    return -normal * THINNEST
