"""Doors and windows: holes in a room's walls, and objects that are named or marked as one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import shapely
from shapely import LineString, Polygon

from ..domain.room import OPENING_HEIGHTS, Opening, Piece
from ..domain.survey import OPENINGS
from ..library.recognition.names import names_furniture
from ..rules.outline import walls as walls_of
from .plans import grown, hull, polygons
from .spaces import Space
from .walls import HEADROOM

BEHIND = 0.32  # how deep in a wall a face still closes a hole
THRESHOLD = 0.07
LEAST_SIDE, WIDEST_DOORWAY = 0.25, 1.3
NEAR_A_WALL = 0.45
MARKER_WIDTH = 0.9  # of a door or window that is only a point
VOID = "void"  # an edge with a drop beyond it


def edges_of(space: Space, height: float) -> list[Piece]:
    return walls_of(shapely.orient_polygons(space.plan), height)


def holes(space: Space, height: float, neighbours: Sequence[Space], below: Sequence[Space]) -> list[Opening]:
    """An edge that is open to the next room is a door with `open`, and a window into one has `interior`.

    So has the space over a railing, with a room `below` beyond it.
    """
    if not len(space.walls.faces):
        return []
    soup, found = space.walls.soup, list[Opening]()
    top = min(height, space.walls.height or height) - 0.02
    faces = soup.faces(np.flatnonzero(soup.near(space.plan, BEHIND, space.level, space.level + top) & soup.solid))
    faces = faces[soup.upright[faces]]
    for edge in (edge for edge in edges_of(space, height) if edge.size[0] > LEAST_SIDE):
        wall, panes = _elevation(space, edge, faces)
        bare = _under_the_ceiling(space, edge, top).difference(wall)
        for hole in polygons(grown(grown(bare, -0.08), 0.08), LEAST_SIDE**2):
            for part in _doors_apart(hole):
                glazed = (part & panes).area > 0.4 * part.area
                railing = not glazed and part.bounds[1] > THRESHOLD and part.bounds[3] > top - 0.01
                beyond = [*neighbours, *below] if railing else neighbours
                found += _opening(space, edge, part, top, glazed, not wall.is_empty, beyond)
    return found


def _under_the_ceiling(space: Space, edge: Piece, top: float) -> shapely.Geometry:
    """What lies over a gable or a knee wall is no hole in it."""
    along = np.linspace(-edge.size[0] / 2, edge.size[0] / 2, 13)
    spots = np.array([edge.point(0.98 * x, -0.01) for x in along])
    heights = np.minimum(top, space.walls.lids.heights(spots, space.level, HEADROOM) - 0.02).clip(0.02)
    return Polygon([(along[-1], 0.01), (along[0], 0.01), *zip(along, heights, strict=True)])


def _elevation(space: Space, edge: Piece, faces: np.ndarray) -> tuple[shapely.Geometry, shapely.Geometry]:
    """The wall and the glass along an edge, seen from the room."""
    soup, cos, sin = space.walls.soup, np.cos(edge.yaw), np.sin(edge.yaw)
    faces = faces[np.abs(soup.normal[faces, :2] @ (-sin, cos)) > 0.5]
    x, y, z = np.moveaxis(soup.triangles[faces] - (*edge.center[:2], space.level), -1, 0)
    along, behind, part = cos * x + sin * y, cos * y - sin * x, soup.part[faces]
    near = (behind.max(axis=1) > -0.03) & (behind.min(axis=1) < BEHIND)
    near &= (along.max(axis=1) > -edge.size[0] / 2) & (along.min(axis=1) < edge.size[0] / 2)
    # Kits and exporters make the wall under and over a window a block of its own.
    low, high = soup.low[part, 2] - space.level, soup.high[part, 2] - space.level
    block = (soup.starts[part + 1] - soup.starts[part] < 30) & (((low < 0.02) & (high < 1.7)) | (low > 1.7))
    flush = (behind.min(axis=1) > -0.008) & (behind.max(axis=1) < 0.02)
    masonry = (space.walls.parts[part] | (block & flush)) & ~soup.glass[faces]
    shapes = shapely.polygons(np.stack([along, z], axis=-1)[near])
    shapes = grown(shapely.convex_hull(shapes), 0.001)
    return shapely.union_all(shapes[masonry[near]]), shapely.union_all(shapes[soup.glass[faces][near]])


def _doors_apart(hole: Polygon) -> list[Polygon]:
    """A door with a window beside it may be one hole."""
    left, bottom, right, top = hole.bounds
    sills = polygons(hole & shapely.box(left, 0, right, THRESHOLD))
    doors = [hole & shapely.box(sill.bounds[0], bottom, sill.bounds[2], top) for sill in sills]
    rest = hole.difference(grown(shapely.union_all(doors), 0.001))
    return [part for area in (*doors, rest) for part in polygons(area, LEAST_SIDE**2)]


def _opening(
    space: Space, edge: Piece, hole: Polygon, crown: float, glazed: bool, in_a_wall: bool, neighbours: Sequence[Space]
) -> Iterator[Opening]:
    left, bottom, right, top = hole.bounds
    if min(right - left, top - bottom) < LEAST_SIDE:
        return
    a, b = edge.point(left, 0), edge.point(right, 0)
    beyond = Polygon(edge.rectangle(left + 0.1, right - 0.1, 0.01, 0.6))
    indoors = any(other.plan.intersects(beyond) for other in neighbours)
    to_the_top, to_the_floor = top > crown - 0.01, bottom < THRESHOLD
    if to_the_floor and not to_the_top:
        if top > 1.6 and right - left > 0.45:
            yield Opening("door", a, b, 0.0, top)
    elif not to_the_floor and (glazed or indoors or not to_the_top or bottom < 1.3):
        yield Opening("window", a, b, bottom, top, {"interior": True} if indoors else {})
    elif to_the_floor and glazed and right - left > WIDEST_DOORWAY:
        yield Opening("window", a, b, 0.0, top)
    elif to_the_floor and ((indoors and space.enclosed) or (in_a_wall and 0.55 < right - left < WIDEST_DOORWAY)):
        yield Opening("door", a, b, 0.0, top + 0.02, {"open": True})
    elif to_the_floor and space.enclosed:
        yield Opening(VOID, a, b, 0.0, top)


def with_named(space: Space, height: float, found: list[Opening], nearby: list[Opening]) -> list[Opening]:
    """An object at a hole says what that hole is. Elsewhere it makes an opening. `nearby` are other rooms' holes."""
    soup, found = space.walls.soup, list(found)
    parts = np.flatnonzero(
        soup.near(space.plan, NEAR_A_WALL, space.level - 0.2, space.level + height) & np.isin(soup.role, OPENINGS)
    )
    edges = edges_of(space, height)
    for kind, group in _groups(space, parts):
        points, marked = soup.points(group) - (0, 0, space.level), soup.marked[group[0]]
        if not (opening := _covered(kind, points, edges)):
            continue
        plan = hull(points)
        at = [n for n, hole in enumerate(found) if _overlap(hole, opening) > 0.5]
        for n in at:
            if found[n].kind != kind and _overlap(opening, found[n]) > 0.6:
                found[n] = replace(found[n], kind=kind, bottom=opening.bottom, extra={})
            elif found[n].kind != kind:
                at = []
        # An open door leaf lies along another wall.
        if not at and (
            marked
            or all(
                LineString([o.a, o.b]).distance(plan) > 0.15 or o.kind == VOID or "open" in o.extra or o.kind != kind
                for o in found + nearby
            )
        ):
            found.append(opening)
    return found


def _groups(space: Space, parts: np.ndarray) -> Iterator[tuple[str, list[int]]]:
    """A frame and its leaf are often two objects, and all windows of a house one."""
    soup = space.walls.soup
    parts = np.array([n for n in parts if soup.marked[n] or not names_furniture(soup.name(n))], int)
    for kind in OPENINGS:
        members = parts[soup.role[parts] == kind]
        plans = np.array([grown(hull(soup.points([part])), 0.03) for part in members], object)
        for cluster in polygons(shapely.union_all(plans)):
            yield kind, members[shapely.intersects(plans, cluster)].tolist()


def _overlap(a: Opening, b: Opening) -> float:
    """The share of the narrower, or of b, that the other covers."""
    first, second = LineString([a.a, a.b]), LineString([b.a, b.b])
    return second.intersection(first.buffer(0.1, cap_style="flat")).length / second.length


def _covered(kind: str, points: np.ndarray, edges: list[Piece]) -> Opening | None:
    """The stretch of wall that the points cover, if they are at a wall of this storey."""
    bottom, top = float(points[:, 2].min()), float(points[:, 2].max())
    is_marker = np.ptp(points, axis=0).max() < 0.01
    if is_marker and -0.2 < bottom < 2.2:
        bottom, top = OPENING_HEIGHTS[kind]
    if not (bottom < 0.6 and top > 1.2 if kind == "door" else bottom < edges[0].top - 0.2 and top > 0.5):
        return None
    found, corners = [], shapely.get_coordinates(shapely.multipoints(points[:, :2]).convex_hull)
    for edge in edges:
        along, across = np.array([edge.local(point) for point in corners]).T
        margin, half = MARKER_WIDTH / 2 * is_marker, edge.size[0] / 2
        start, end = max(along.min() - margin, -half), min(along.max() + margin, half)
        distance = max(across.min(), -across.max(), 0)
        if distance < NEAR_A_WALL and end - start > 0.3:
            opening = Opening(kind, edge.point(start, 0), edge.point(end, 0), max(0.0, bottom), min(top, edge.top))
            found.append((end - start - 3 * distance, opening))
    return max(found, key=lambda entry: entry[0])[1] if found else None
