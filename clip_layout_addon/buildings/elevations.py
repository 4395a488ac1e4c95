"""A room's walls as they are seen from inside. A curved one is unrolled, so that a hole in it is one shape."""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import shapely
from shapely import Geometry, LineString, Polygon

from ..domain.room import Piece, Point, edges
from ..rules.outline import STRAIGHT, facing_left, walls
from .plans import grown
from .spaces import Space
from .walls import HEADROOM, MOST_IN_A_BLOCK

BEHIND = 0.32  # how deep in a wall a face still closes a hole
THICKEST_JOINERY = 0.06
CORNER = math.radians(31)  # a lesser turn is part of a curve
BULGE = 0.15  # the most that a wall may depart from the straight line between an opening's ends


class Side:
    """A wall from corner to corner. A place on it is the distance from its start."""

    def __init__(self, corners: list[Point], height: float) -> None:
        self.corners, self.line, self.height = corners, LineString(corners), height
        self.edges = [facing_left("wall", b, a, 0.0, height) for a, b in pairwise(corners)]
        lengths = np.array([edge.size[0] for edge in self.edges])
        self.middles = lengths.cumsum() - lengths / 2

    def point(self, along: float) -> Point:
        return self.line.interpolate(max(along, 0)).coords[0]

    def chord(self, left: float, right: float) -> Piece:
        return facing_left("wall", self.point(right), self.point(left), 0.0, self.height)

    def chords(self, left: float, right: float) -> list[Piece]:
        """As few as follow the wall closely."""
        chord, places = self.chord(left, right), np.linspace(left, right, 9)
        if max(abs(chord.local(self.point(along))[1]) for along in places) < BULGE and chord.size[0]:
            return [chord]
        return [*self.chords(left, places[4]), *self.chords(places[4], right)]

    def locate(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """How far along and behind each is, by the nearest edge."""
        local = np.array([edge.local(list(points.T)) for edge in self.edges])  # [edges, 2, points]
        beyond = (np.abs(local[:, 0]) - [[edge.size[0] / 2] for edge in self.edges]).clip(0)
        nearest = np.hypot(beyond, local[:, 1]).argmin(axis=0)
        along, behind = local[nearest, :, np.arange(len(points))].T
        return along + self.middles[nearest], behind


def edges_of(space: Space, height: float) -> list[Piece]:
    return walls(shapely.orient_polygons(space.plan), height)


def sides_of(space: Space, height: float) -> list[Side]:
    """The longest first. A round room has one, which starts where the wall is fullest."""
    found = []
    for ring in shapely.get_rings(shapely.orient_polygons(space.plan, exterior_cw=True).simplify(STRAIGHT)):
        corners = ring.coords[:-1]
        ways = np.array([complex(*b) - complex(*a) for a, b in edges(corners)])
        starts = np.flatnonzero(np.abs(np.angle(ways / np.roll(ways, 1))) > CORNER).tolist()
        starts = starts or [_in_full_wall(space, Side([*corners, corners[0]], height))]
        ends = pairwise([*starts, starts[0] + len(corners)])
        found += [Side((corners * 2)[start : end + 1], height) for start, end in ends]
    return sorted(found, key=lambda side: -round(side.line.length, 3))


def _in_full_wall(space: Space, side: Side) -> int:
    """The corner with most wall on both hands."""
    wall, _ = elevation(space, side, faces_round(space, side.height))
    areas = np.array([(wall & strip).area / strip.area for strip in _strips(side)])
    return int((areas + np.roll(areas, 1)).argmax())


def faces_round(space: Space, top: float, depth: float = BEHIND) -> np.ndarray:
    soup = space.walls.soup
    faces = soup.faces(np.flatnonzero(soup.near(space.plan, depth, space.level, space.level + top) & soup.solid))
    return faces[soup.upright[faces]]


def under_the_ceiling(space: Space, side: Side, top: float) -> Geometry:
    """What lies over a gable or a knee wall is no hole in it."""
    along = np.linspace(0, side.line.length, 13)
    spots = np.array([_inside(side, x) for x in along.clip(0.01 * along[-1], 0.99 * along[-1])])
    heights = np.minimum(top, space.walls.lids.heights(spots, space.level, HEADROOM) - 0.02).clip(0.02)
    return Polygon([(along[-1], 0.01), (along[0], 0.01), *zip(along, heights, strict=True)])


def _inside(side: Side, along: float) -> Point:
    n = int(np.searchsorted(side.middles + [edge.size[0] / 2 for edge in side.edges], along))
    return side.edges[n].point(along - side.middles[n], -0.01)


def elevation(space: Space, side: Side, faces: np.ndarray, depth: float = BEHIND) -> tuple[Geometry, Geometry]:
    """The wall and the glass."""
    views = [_view(space, side, n, faces, depth) for n in range(len(side.edges))]
    if len(views) == 1:
        return views[0]
    wall, glass = shapely.intersection(np.array(views, object).T, list(_strips(side)))
    return shapely.union_all(wall), shapely.union_all(glass)


def _strips(side: Side) -> Iterator[Polygon]:
    for edge, middle in zip(side.edges, side.middles, strict=True):
        yield shapely.box(middle - edge.size[0] / 2 - 0.001, 0, middle + edge.size[0] / 2 + 0.001, side.height)


def _view(space: Space, side: Side, n: int, faces: np.ndarray, depth: float) -> tuple[Geometry, Geometry]:
    edge, middle, curved = side.edges[n], side.middles[n], len(side.edges) > 1
    soup, cos, sin = space.walls.soup, np.cos(edge.yaw), np.sin(edge.yaw)
    faces = faces[np.abs(soup.normal[faces, :2] @ (-sin, cos)) > 0.5]
    x, y, z = np.moveaxis(soup.triangles[faces] - (*edge.center[:2], space.level), -1, 0)
    along, behind, part = cos * x + sin * y, cos * y - sin * x, soup.part[faces]
    near = (behind.max(axis=1) > -0.03) & (behind.min(axis=1) < depth)
    near &= (along.max(axis=1) > -edge.size[0] / 2) & (along.min(axis=1) < edge.size[0] / 2)
    # Kits and exporters make the wall under and over a window of blocks. Joinery is thinner, or set back.
    low, high = soup.low[part, 2] - space.level, soup.high[part, 2] - space.level
    plain = soup.starts[part + 1] - soup.starts[part] < (MOST_IN_A_BLOCK if curved else 30)
    thick = soup.level_area[part] > 2 * THICKEST_JOINERY * soup.extent[part]
    is_behind = ((soup.low + soup.high)[part, :2] / 2 - edge.center[:2]) @ (-sin, cos) > 0
    block = plain & (((low < 0.02) | (thick & is_behind)) & (high < 1.7) | (low > 1.7))
    flush = (behind.min(axis=1) > -0.008) & (behind.max(axis=1) < 0.02)
    flush |= curved & thick & (behind.min(axis=1) < 0.03)
    masonry = (space.walls.parts[part] | (block & flush)) & ~soup.glass[faces]
    shapes = shapely.polygons(np.stack([along + middle, z], axis=-1)[near])
    shapes = grown(shapely.convex_hull(shapes), 0.001)
    return shapely.union_all(shapes[masonry[near]]), shapely.union_all(shapes[soup.glass[faces][near]])
