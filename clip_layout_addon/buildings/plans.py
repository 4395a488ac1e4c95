"""Triangles as shapes in plan."""

import math

import numpy as np
import shapely
from shapely import Geometry, Polygon

SEAM = 0.015  # gaps between boards and tiles close up to twice this
FINE = 500  # faces in one sheet
HAIR = 0.0005


def grown(area: Geometry, by: float) -> Geometry:
    with np.errstate(divide="ignore", invalid="ignore"):  # GEOS gets over edges without length, but says so
        return shapely.buffer(area, by, cap_style="square", join_style="mitre", mitre_limit=2.5)


def polygons(area: Geometry, least: float = 1e-6) -> list[Polygon]:
    """The largest first."""
    parts = shapely.get_parts(shapely.get_parts(area))
    return sorted(parts[shapely.area(parts) > least], key=lambda part: -round(part.area, 4))


def shadow(triangles: np.ndarray) -> Geometry:
    """What faces of any slope cover, seen from above. An upright one leaves a line as thin as a hair."""
    corners = np.unique(triangles[..., :2].reshape(-1, 6).round(5), axis=0).reshape(-1, 3, 2)
    return shapely.union_all(grown(shapely.convex_hull(shapely.linestrings(corners)), HAIR))


def surface(triangles: np.ndarray, sheets: np.ndarray | None = None) -> Geometry:
    """What level faces cover, without the seams between them. Knowing their sheets saves time on a fine grid."""
    corners = triangles[..., :2].round(6)
    sheets = np.arange(len(corners)) if sheets is None else sheets
    names, counts = np.unique(sheets, return_counts=True)
    faces = shapely.polygons(corners[np.isin(sheets, names[counts <= FINE])])
    fine = [_within_the_rim(corners[sheets == name]) for name in names[counts > FINE]]
    union = shapely.union_all([*faces[shapely.area(faces) > 1e-8], *fine]).simplify(1e-5)
    return grown(grown(union, SEAM), -SEAM).simplify(1e-4)


def _within_the_rim(corners: np.ndarray) -> Geometry:
    points, numbers = np.unique(corners[..., 0] + 1j * corners[..., 1], return_inverse=True)
    a, b = numbers.reshape(-1, 3), numbers.reshape(-1, 3)[:, [1, 2, 0]]
    edges, uses = np.unique(np.minimum(a, b) * len(points) + np.maximum(a, b), return_counts=True)
    ends = points[np.stack(np.divmod(edges[uses % 2 == 1], len(points)), axis=1)]
    return shapely.build_area(shapely.union_all(shapely.linestrings(np.stack([ends.real, ends.imag], axis=-1))))


def hull(points: np.ndarray) -> Geometry:
    flat = points.reshape(-1, 3)[:, :2]
    shape = shapely.linestrings(np.concatenate([flat, flat[:1]])).convex_hull
    if shape.area < 1e-9:  # an upright plane, which rounding can make a sliver that grows into nothing
        along = flat[:, np.ptp(flat, axis=0).argmax()]
        shape = shapely.linestrings(flat[[along.argmin(), along.argmax()]])
    return grown(shape, HAIR)


def sides(area: Geometry) -> tuple[float, float]:
    """The width and length of the tightest box."""
    a, b, c = shapely.oriented_envelope(area).exterior.coords[:3]
    return min(math.dist(a, b), math.dist(b, c)), max(math.dist(a, b), math.dist(b, c))


def is_wide(area: Geometry, width: float) -> bool:
    return not area.buffer(-width / 2).is_empty


def likeness(a: Geometry, b: Geometry) -> float:
    """Intersection over union, where that is over a half."""
    if not 0.5 < a.area / b.area < 2:
        return 0.0
    shared = a.intersection(b).area
    return shared / (a.area + b.area - shared)


def share_along(line: Geometry, beside: Geometry) -> float:
    return line.intersection(beside).length / max(line.length, 1e-9)


def without_holes(area: Geometry) -> list[Polygon]:
    """The same area, cut through its holes: the room file's zones and outlines have none."""
    whole = []
    for part in polygons(area, 1e-4):
        if not (holes := [Polygon(ring) for ring in part.interiors if Polygon(ring).area > 0.05]):
            whole.append(Polygon(part.exterior))
            continue
        left, near, _, far = part.bounds
        half = shapely.box(left - 1, near - 1, holes[0].representative_point().x, far + 1)
        whole += without_holes(part.intersection(half)) + without_holes(part.difference(half))
    return whole


def section(triangles: np.ndarray, height: float) -> np.ndarray:
    """The points at which edges cross a height."""
    a, b = triangles.reshape(-1, 3), triangles[:, [1, 2, 0]].reshape(-1, 3)
    crossing = (a[:, 2] < height) != (b[:, 2] < height)
    a, b = a[crossing], b[crossing]
    return a + (b - a) * ((height - a[:, 2]) / (b[:, 2] - a[:, 2]))[:, None]


def slices(triangles: np.ndarray, low: float, high: float) -> np.ndarray:
    """The plan of what each triangle has between two heights, for those that have anything there."""
    a = triangles[(triangles[..., 2].min(axis=1) < high) & (triangles[..., 2].max(axis=1) > low)]
    b = a[:, [1, 2, 0]]
    rise = b[..., 2] - a[..., 2]
    shares = [(end[..., 2].clip(low, high) - a[..., 2]) / np.where(rise, rise, 1) for end in (a, b)]
    ends = np.stack([a + (b - a) * share[..., None] for share in shares], axis=2)[..., :2]  # [faces, 3, 2, 2]
    within = (np.minimum(a, b)[..., 2] <= high) & (np.maximum(a, b)[..., 2] >= low)
    # An edge that is wholly above or below repeats one that is not.
    ends = np.where(within[..., None, None], ends, ends[np.arange(len(a)), within.argmax(axis=1), None])
    return shapely.convex_hull(shapely.linestrings(ends.reshape(-1, 6, 2)))
