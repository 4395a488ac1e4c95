"""Kitchen units that are one thing: their worktop, and the sink, hob and fridge in them."""

import math
from collections.abc import Iterator, Set
from dataclasses import replace
from functools import cached_property

import numpy as np
import shapely
from shapely import Geometry, Polygon

from ..domain.names import room_types_in
from ..domain.room import Piece
from ..library.recognition.names import object_evidence
from ..library.recognition.things import BOWL, COLUMN, HOB, WORKTOP
from .elevations import edges_of
from .plans import grown, is_wide, polygons, shadow, sides
from .spaces import Space
from .things import Thing

WORKTOP_HEIGHTS, LEAST_DEPTH, LEAST_LENGTH = (0.82, 0.98), 0.54, 1.1
LEAST_WHOLE = 2.0  # the length of units that can be a whole kitchen
MODULE, TALL = 0.6, 1.4


class Units:
    def __init__(self, thing: Thing, space: Space) -> None:
        soup = space.walls.soup
        self._thing, self._space, self._flat = thing, space, thing.faces[soup.level[thing.faces]]
        self._z = soup.top[self._flat] - space.level
        at_hand = (WORKTOP_HEIGHTS[0] < self._z) & (self._z < WORKTOP_HEIGHTS[1])
        heights, which = np.unique(self._z[at_hand].round(3), return_inverse=True)
        areas = np.bincount(which, soup.area[self._flat[at_hand]], len(heights))
        self.height = float(heights[areas > 0.4 * areas.max()].max()) if areas.sum() > 0.4 else 0.0
        self.worktop = _filled(self._between(*WORKTOP_HEIGHTS)) if self.height else Polygon()

    def _between(self, low: float, high: float) -> Geometry:
        faces = self._flat[(low < self._z) & (self._z < high)]
        return shadow(self._space.walls.soup.triangles[faces]) if len(faces) else Polygon()

    @cached_property
    def length(self) -> float:
        """Of the worktop. A sideboard is shallower, and a desk lower."""
        deep = is_wide(self.worktop, LEAST_DEPTH) and self.worktop.distance(self._space.plan.boundary) < 0.12
        return self.worktop.area / MODULE if deep and sides(self.worktop)[1] > LEAST_LENGTH else 0.0

    @cached_property
    def _raised(self) -> Geometry:
        return self._between(self.height + 0.002, self.height + 0.06) & self.worktop

    @cached_property
    def _bowl(self) -> Polygon | None:
        top = self._between(self.height - 0.002, self.height + 0.002)
        return _patch(_filled(top).difference(top).difference(self._raised), 0.22)

    @property
    def are_a_kitchens(self) -> bool:
        return self.length > LEAST_WHOLE or bool(self.length and self._bowl)

    def insets(self, present: Set[str], called_a_kitchen: bool) -> Iterator[Piece]:
        """Those that the room has not otherwise. Where a whole kitchen does not show one, it is taken to have it."""
        bowl, rings = self._bowl, grown(grown(self._raised, 0.1), -0.1)
        hob = _patch(rings.difference(grown(bowl, 0.3)) if bowl else rings, 0.25)
        covered = grown(self._between(TALL, math.inf), 0.02) & self._thing.plan
        column = _patch(covered.difference(self.worktop), 0.5)
        spots = {BOWL: bowl and bowl.centroid, HOB: hob and hob.centroid}
        if self.length > LEAST_WHOLE and self._thing.bottom < 0.2 and (called_a_kitchen or bowl or hob):
            for kind in (kind for kind in spots if not spots[kind]):
                others = [spot for spot in spots.values() if spot] or [self.worktop.centroid]
                ends = shapely.points(shapely.get_coordinates(grown(self.worktop, -0.25)))
                spots[kind] = max(ends, key=shapely.multipoints(others).distance, default=None)
        for kind, spot in (spots | {COLUMN: column and column.centroid}).items():
            if spot and kind not in present:
                yield self._module(kind, spot, self._thing.top if kind == COLUMN else self.height)

    def _module(self, kind: str, spot: Geometry, height: float) -> Piece:
        """With its back to the nearest wall, and within the thing."""
        walls = edges_of(self._space, height)
        wall = min(walls, key=lambda w: spot.distance(shapely.LineString(w.corners()[:2])) + 9 * (w.size[0] < MODULE))
        x, y = wall.local(spot.coords[0])
        square = Polygon(wall.rectangle(x - MODULE / 2, x + MODULE / 2, y - MODULE, y + MODULE)) & self._thing.plan
        corners = np.array([wall.local(point) for point in shapely.get_coordinates(square | spot.buffer(0.05))])
        low, high = corners.min(axis=0), corners.max(axis=0)
        low[1] = max(low[1], high[1] - MODULE - 0.05)
        width, depth = high - low
        return Piece(kind, (*wall.point(*(low + high) / 2), height / 2), (width, depth, height), wall.yaw)


def with_insets(pieces: list[Piece], things: list[Thing], space: Space) -> list[Piece]:
    """There is a piece for each thing. What is built into one follows as a piece of its own, inside that."""
    found = list(pieces)
    for piece, thing in zip(pieces, things, strict=True):
        if piece.kind == WORKTOP and (units := Units(thing, space)).length:
            called_a_kitchen = (
                "objects" in piece.extra
                and bool(room_types_in(name := str(piece.id)))
                and not object_evidence(name).any()
            )
            insets = units.insets({other.kind for other in found}, called_a_kitchen)
            found += [replace(inset, id=f"{piece.id}: {inset.kind}") for inset in insets]
    return found


def _filled(area: Geometry) -> Geometry:
    return shapely.union_all([Polygon(part.exterior) for part in polygons(grown(area, 0.002))])


def _patch(area: Geometry, width: float) -> Polygon | None:
    return next((part for part in polygons(area) if is_wide(part, width)), None)
