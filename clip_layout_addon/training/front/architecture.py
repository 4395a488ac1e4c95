"""A room's floor, openings and built-in parts, from the meshes of a 3D-FRONT house."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from shapely import Polygon

from ...domain.kinds import OTHER
from ...domain.room import CEILING_HEIGHT, Opening, Piece
from ...domain.schema import CEILING_RANGE
from ...rules.outline import largest_part, walls

OPENING_TYPES = {"door": "door", "hole": "door", "window": "window", "baywindow": "window"}
BUILT_IN = ("cabinet", "column", "flue", "sewerpipe")
TYPES = {"floor", "ceiling", "wallinner", *OPENING_TYPES, *BUILT_IN}
TOUCHING, NEAR_A_WALL, NARROWEST = 0.01, 0.2, 0.3


@dataclass(frozen=True)
class Mesh:
    type: str
    triangles: np.ndarray  # [n, 3, 3], with Z up

    @property
    def hull(self) -> shapely.Geometry:
        return shapely.multipoints(self.triangles[..., :2].reshape(-1, 2)).convex_hull


@dataclass(frozen=True)
class Gap:
    kind: str
    hull: shapely.Geometry
    bottom: float
    top: float


def floor_of(meshes: Sequence[Mesh]) -> Polygon:
    """Triangles need not share their corners. Of a floor in several pieces, the largest."""
    triangles = [t for mesh in meshes if mesh.type == "floor" for t in shapely.polygons(mesh.triangles[..., :2])]
    floor = shapely.union_all([t.buffer(0.001, join_style="mitre", mitre_limit=2) for t in triangles if t.area > 1e-8])
    return largest_part(shapely.set_precision(floor.buffer(-0.001, join_style="mitre"), 0.001).simplify(0.002))


def ceiling_of(meshes: Sequence[Mesh]) -> float:
    tops = [float(mesh.triangles[..., 2].max()) for mesh in meshes if mesh.type in ("ceiling", "wallinner")]
    return round(max((top for top in tops if CEILING_RANGE[0] < top < CEILING_RANGE[1]), default=CEILING_HEIGHT), 3)


def gaps_of(meshes: Sequence[Mesh]) -> Iterator[Gap]:
    """Of the whole house, because a door joins two rooms. One may be in fragments, or be there twice."""
    for kind in ("door", "window"):
        parts = [mesh for mesh in meshes if OPENING_TYPES.get(mesh.type) == kind]
        hulls = [mesh.hull for mesh in parts]
        for blob in shapely.get_parts(shapely.union_all(shapely.buffer(hulls, TOUCHING))):
            points = np.concatenate(
                [m.triangles for m, hull in zip(parts, hulls, strict=True) if blob.intersects(hull)]
            )
            yield Gap(kind, Mesh(kind, points).hull, float(points[..., 2].min()), float(points[..., 2].max()))


def openings_of(floor: Polygon, gaps: Sequence[Gap]) -> Iterator[Opening]:
    sides = walls(shapely.orient_polygons(floor), 0)
    for gap in (gap for gap in gaps if gap.hull.distance(floor) < NEAR_A_WALL and gap.top > gap.bottom + 0.1):
        spans = []
        for wall in sides:
            x, y = np.array([wall.local(point) for point in shapely.get_coordinates(gap.hull)]).T
            if y.min() < NEAR_A_WALL and y.max() > -0.05 and np.ptp(x) > np.ptp(y):
                spans.append((max(x.min(), -wall.size[0] / 2), min(x.max(), wall.size[0] / 2), wall))
        if spans and (span := max(spans, key=lambda span: span[1] - span[0]))[1] - span[0] > NARROWEST:
            (ax, ay), (bx, by) = np.round([span[2].point(x, 0) for x in span[:2]], 3).tolist()
            yield Opening(gap.kind, (ax, ay), (bx, by), round(gap.bottom, 3), round(gap.top, 3))


def fittings_of(meshes: Sequence[Mesh]) -> Iterator[Piece]:
    for mesh in (mesh for mesh in meshes if mesh.type in BUILT_IN and mesh.hull.area > 1e-3):
        a, b, c = shapely.get_coordinates(shapely.oriented_envelope(mesh.hull))[:3]
        bottom, top = mesh.triangles[..., 2].min(), mesh.triangles[..., 2].max()
        boxed = [[*(a + c) / 2, (bottom + top) / 2], [math.dist(a, b), math.dist(b, c), top - bottom]]
        centre, size = map(tuple, np.round(boxed, 4).tolist())
        yield Piece(OTHER, centre, size, round(math.atan2(*(b - a)[::-1]), 5), extra={"label": mesh.type})
