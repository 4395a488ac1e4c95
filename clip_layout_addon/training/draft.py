"""A layout that the designer is working on, and the moves that it can make."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from random import Random

import numpy as np
import shapely
from shapely import Polygon

from ..geometry.habits import belongs
from ..geometry.outline import plan
from ..geometry.site import ABOVE_SILL, CUTS_OFF_LIGHT, Site
from ..library.asset import Asset
from ..scene.room import Piece

WALL_GAP = 0.02
TRIES = 10


@dataclass(frozen=True)
class Slot:
    """A free stretch of a wall, from `left` to `right` in the wall's own frame."""

    wall: Piece
    left: float
    right: float

    @property
    def length(self) -> float:
        return self.right - self.left

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2

    def ends(self, asset: Asset, margin: float = WALL_GAP) -> tuple[float, float]:
        reach = asset.size[0] / 2 + margin
        return self.left + reach, self.right - reach


class Draft:
    def __init__(self, site: Site, collection: dict[str, list[Asset]], rng: Random) -> None:
        self.site = site
        self.collection = collection  # one style's assets by kind, small to large
        self.rng = rng
        self.area: float = site.floor.area

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def up_to(self, kind: str, width: float) -> list[Asset]:
        """The assets no wider than `width`, widest first. The narrowest is always offered."""
        assets = self.collection[kind]
        return [asset for asset in reversed(assets) if asset.size[0] <= width] or assets[:1]

    def relative(self, asset: Asset, to: Piece, x: float, y: float, turn: float = 0.0) -> Piece:
        return asset.at(*to.point(x, y), to.yaw + turn, self.site.room.ceiling_height)

    def against(self, asset: Asset, wall: Piece, x: float) -> Piece:
        return self.relative(asset, wall, x, -asset.size[1] / 2 - WALL_GAP)

    def beside(self, asset: Asset, host: Piece, side: int) -> Piece:
        """Next to the host, with their backs in line."""
        x = side * (host.size[0] / 2 + asset.size[0] / 2 + 0.04)
        return self.relative(asset, host, x, (host.size[1] - asset.size[1]) / 2)

    def allows(self, piece: Piece) -> bool:
        return belongs(self.site, piece) and self.site.veto(piece) is None

    def add_first(self, candidates: Iterable[Piece]) -> Piece | None:
        for piece in candidates:
            if self.allows(piece):
                self.site = self.site.with_piece(piece)
                return piece
        return None

    def add_best(self, scored: Iterable[tuple[float, Piece]], noise: float = 0.3) -> Piece | None:
        ranked = sorted(scored, key=lambda entry: -entry[0] - self.rng.gauss(0, noise))
        return self.add_first(piece for _, piece in ranked[:TRIES])

    def add_at_wall(
        self, assets: Iterable[Asset], options: Callable[[Asset, Slot], Iterable[tuple[float, Piece]]]
    ) -> Piece | None:
        """Place the first asset that can be placed, at the best of the options that the free slots give."""
        for asset in assets:
            if piece := self.add_best(option for slot in self.slots(asset) for option in options(asset, slot)):
                return piece
        return None

    def taken(self) -> list[Polygon]:
        """Floor that holds a piece or must stay free."""
        standing = [placed for placed in self.site.placed if placed.in_the_way]
        return [self.site.keep_clear, *(p.plan for p in standing), *(p.front for p in standing if p.front)]

    def free_floor(self) -> Polygon:
        return self.site.floor.difference(shapely.union_all(self.taken()))

    def slots(self, asset: Asset) -> Iterator[Slot]:
        width, depth, height = asset.size
        free = self.free_floor()
        for window, zone in self.site.windows:
            if asset.kind in CUTS_OFF_LIGHT and height > window.bottom + ABOVE_SILL:
                free = free.difference(zone)
        for wall in self.site.walls:
            half = wall.size[0] / 2
            if 2 * half < width:
                break
            strip = shapely.polygons(wall.rectangle(-half, half, -depth - WALL_GAP, -WALL_GAP))
            along = np.array([math.cos(wall.yaw), math.sin(wall.yaw)])
            blocked = [
                (shapely.get_coordinates(part) - wall.center[:2]) @ along
                for part in shapely.get_parts(strip.difference(free))
                if part.area > 1e-5
            ]
            left = -half
            for start, end in [*sorted((xs.min(), xs.max()) for xs in blocked), (half, half)]:
                if start - left >= width + 2 * WALL_GAP:
                    yield Slot(wall, left, float(start))
                left = max(left, float(end))

    def door_distance(self, piece: Piece) -> float:
        point = shapely.Point(piece.center[:2])
        return min([3.0] + [door.distance(point) for door in self.site.doors])

    def window_distance(self, piece: Piece) -> float:
        point = shapely.Point(piece.point(0, piece.size[1] / 2))
        return min([3.0] + [zone.distance(point) for _, zone in self.site.windows])

    def in_corner(self, piece: Piece) -> bool:
        sides = shapely.points([piece.point(side * piece.size[0] / 2, -piece.size[1] / 4) for side in (-1, 1)])
        return bool(shapely.distance(self.site.boundary, sides).min() < 0.1)

    def elbow_room(self, piece: Piece) -> float:
        """The distance to the nearest other piece, up to 1 m."""
        footprint = plan(piece)
        return min([1.0] + [placed.plan.distance(footprint) for placed in self.site.placed if placed.in_the_way])
