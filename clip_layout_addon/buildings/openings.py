"""Doors and windows: holes in a room's walls, and objects that are named or marked as one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import shapely
from shapely import LineString, Polygon

from ..domain.room import OPENING_HEIGHTS, Opening, Piece
from ..domain.survey import OPENINGS
from ..library.recognition.names import names_furniture
from .elevations import Side, elevation, faces_round, sides_of, under_the_ceiling
from .plans import grown, hull, polygons, slices
from .spaces import Space
from .walls import THICKEST

THRESHOLD, HIGHEST_STEP = 0.07, 0.3  # the latter up to a balcony door
LEAST_SIDE, WIDEST_DOORWAY, NICHE_TOP = 0.25, 1.3, 1.0
NEAR_A_WALL, DEEPEST_FURNITURE = 0.45, 1.0
MARKER_WIDTH = 0.9  # of a door or window that is only a point
VOID = "void"  # an edge with a drop beyond it


def holes(space: Space, height: float, neighbours: Sequence[Space], below: Sequence[Space]) -> list[Opening]:
    """An edge that is open to the next room is a door with `open`, and a window into one has `interior`.

    So has the space over a railing, with a room `below` beyond it.
    """
    if not len(space.walls.faces):
        return []
    top, found = min(height, space.walls.height or height) - 0.02, list[Opening]()
    faces = faces_round(space, top, DEEPEST_FURNITURE)
    for side in (side for side in sides_of(space, height) if side.line.length > LEAST_SIDE):
        wall, panes = elevation(space, side, faces)
        bare = under_the_ceiling(space, side, top).difference(wall)
        for hole in polygons(grown(grown(bare, -0.08), 0.08) & bare, LEAST_SIDE**2):
            for part in (parts := _apart(hole)):
                left, bottom, right, head = part.bounds
                if min(right - left, head - bottom) < LEAST_SIDE:
                    continue
                if bottom < HIGHEST_STEP and head > 1.85 and any(other.bounds[1] > bottom + 0.3 for other in parts):
                    bottom = 0.0
                glazed, to_the_top = (part & panes).area > 0.4 * part.area, head > top - 0.01
                if head < NICHE_TOP and not (glazed or to_the_top) and _is_a_niche(space, side, part, faces):
                    continue
                railing = not glazed and bottom > THRESHOLD and to_the_top
                if railing and _is_over_furniture(space, side, part, faces, neighbours):
                    continue
                beyond = [space, *neighbours, *below] if railing else neighbours
                span = (bottom, height if to_the_top and space.walls.are_cut_off else head)
                for chord in side.chords(left, right):
                    found += _opening(space, chord, span, to_the_top, glazed, not wall.is_empty, beyond)
    return found


def _is_over_furniture(space: Space, side: Side, hole: Polygon, faces: np.ndarray, neighbours: Sequence[Space]) -> bool:
    """A window leads out of the room. Over a cupboard that is welded to the wall, one sees that wall."""
    chord = side.chord(*hole.bounds[::2])
    if any(other.plan.contains(shapely.Point(chord.point(0, 0.4))) for other in neighbours):
        return False
    further, _ = elevation(space, side, faces, DEEPEST_FURNITURE)
    return (hole & further).area > 0.8 * hole.area


def _is_a_niche(space: Space, side: Side, hole: Polygon, faces: np.ndarray) -> bool:
    """As for a radiator: the wall's far face closes it. A pane lies within the wall."""
    left, bottom, right, head = hole.bounds
    chord, triangles = side.chord(left, right), space.walls.soup.triangles[faces]
    ray = LineString([chord.point(0, 0), chord.point(0, THICKEST)])

    def far_face(z: float) -> float:
        hits = shapely.intersection(slices(triangles, space.level + z, space.level + z + 0.001), ray)
        return max((chord.local(point)[1] for point in shapely.get_coordinates(hits)), default=0)

    return far_face((bottom + head) / 2) > max(far_face(bottom - 0.04), far_face(head + 0.04)) - 0.01 > 0


def _apart(hole: Polygon) -> list[Polygon]:
    """A door with a window beside it may be one hole. It is cut where its lower edge steps up."""
    left, bottom, right, top = hole.bounds
    foot, knee = (hole & shapely.box(left, bottom, right, bottom + rise) for rise in (0.06, 0.24))
    if bottom > THRESHOLD and knee.envelope.area / 0.24 > foot.envelope.area / 0.06 + 0.15:  # a round window
        return [hole]
    columns = [hole & shapely.box(part.bounds[0], bottom, part.bounds[2], top) for part in polygons(foot)]
    rest = polygons(hole.difference(grown(shapely.union_all(columns), 0.001)), LEAST_SIDE**2) if columns else []
    lowest = [part for column in columns for part in polygons(column, LEAST_SIDE**2)]
    return lowest + [part for other in rest for part in _apart(other)]


def _opening(
    space: Space,
    chord: Piece,
    span: tuple[float, float],
    to_the_top: bool,
    glazed: bool,
    in_a_wall: bool,
    neighbours: Sequence[Space],
) -> Iterator[Opening]:
    (bottom, top), width = span, chord.size[0]
    a, b = chord.point(-width / 2, 0), chord.point(width / 2, 0)
    beyond = Polygon(chord.rectangle(0.1 - width / 2, width / 2 - 0.1, 0.01, 0.6))
    further = shapely.Point(chord.point(0, 0.4))
    indoors = any(other.plan.intersects(beyond) for other in neighbours if other is not space)
    indoors |= space in neighbours and Polygon(space.plan.exterior).contains(further)
    to_the_floor = bottom < THRESHOLD
    if to_the_floor and not to_the_top:
        if top > 1.6 and width > 0.45:
            yield Opening("door", a, b, 0.0, top)
    elif not to_the_floor and (glazed or indoors or not to_the_top or bottom < 1.3):
        yield Opening("window", a, b, bottom, top, {"interior": True} if indoors else {})
    elif to_the_floor and glazed and width > WIDEST_DOORWAY:
        yield Opening("window", a, b, 0.0, top)
    elif to_the_floor and ((indoors and space.enclosed) or (in_a_wall and 0.55 < width < WIDEST_DOORWAY)):
        yield Opening("door", a, b, 0.0, min(top + 0.02, chord.top), {"open": True})
    elif to_the_floor and space.enclosed:
        yield Opening(VOID, a, b, 0.0, top)


def with_named(space: Space, height: float, found: list[Opening], nearby: list[Opening]) -> list[Opening]:
    """An object at a hole says what that hole is. Elsewhere it makes an opening. `nearby` are other rooms' holes."""
    soup, found = space.walls.soup, list(found)
    parts = np.flatnonzero(
        soup.near(space.plan, NEAR_A_WALL, space.level - 0.2, space.level + height) & np.isin(soup.role, OPENINGS)
    )
    sides = sides_of(space, height)
    for kind, group in _groups(space, parts):
        points, marked = soup.points(group) - (0, 0, space.level), soup.marked[group[0]]
        if not (opening := _covered(kind, points, sides)):
            continue
        plan = hull(points)
        # One frame may hold a window and its balcony door, and then says nothing against either.
        if any(hole.kind == kind and _overlap(opening, hole) > 0.6 and "open" not in hole.extra for hole in found):
            continue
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


def _covered(kind: str, points: np.ndarray, sides: list[Side]) -> Opening | None:
    """The stretch of wall that the points cover, if they are at a wall of this storey."""
    bottom, top = float(points[:, 2].min()), float(points[:, 2].max())
    is_marker = np.ptp(points, axis=0).max() < 0.01
    if is_marker and -0.2 < bottom < 2.2:
        bottom, top = OPENING_HEIGHTS[kind]
    if not (bottom < 0.6 and top > 1.2 if kind == "door" else bottom < sides[0].height - 0.2 and top > 0.5):
        return None
    found, corners = [], shapely.get_coordinates(shapely.multipoints(points[:, :2]).convex_hull)
    for side in sides:
        along, across = side.locate(corners)
        margin = MARKER_WIDTH / 2 * is_marker
        start, end = max(along.min() - margin, 0), min(along.max() + margin, side.line.length)
        distance = max(across.min(), -across.max(), 0)
        if distance < NEAR_A_WALL and end - start > 0.3 and side.point(start) != side.point(end):
            opening = Opening(kind, side.point(start), side.point(end), max(0.0, bottom), min(top, side.height))
            # A deep cutter also covers the sides of its own dent, but overshoots those.
            found.append(((end - start) ** 2 / max(np.ptp(along), end - start) - 3 * distance, opening))
    return max(found, key=lambda entry: entry[0])[1] if found else None
