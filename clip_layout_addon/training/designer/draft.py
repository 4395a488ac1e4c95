"""A layout that the designer is working on, and the moves that it can make."""

import math
from collections.abc import Callable, Iterable, Iterator
from random import Random

import numpy as np
import shapely

from ...domain.asset import Asset
from ...domain.kinds import HUNG
from ...domain.room import Piece, Point
from ...domain.room_types import USUAL_FULLNESS
from ...rules.habits import belongs
from ...rules.mounting import mount
from ...rules.placed import FRONT_CLEARANCE
from ...rules.site import ABOVE_SILL, CUTS_OFF_LIGHT, Site
from ...rules.stretches import Stretch, free_stretches, wall_lines
from .collection import Collection

WALL_GAP, CURTAIN_GAP = 0.02, 0.135
TRIES = 8
QUARTER = math.pi / 2

Options = Iterator[tuple[float, Piece]]


def ends(stretch: Stretch, asset: Asset, margin: float = WALL_GAP) -> tuple[float, float]:
    """The asset's centre when it stands at either end."""
    reach = asset.size[0] / 2 + margin
    return stretch.left + reach, stretch.right - reach


class Ground:
    """What all drafts of one room share."""

    def __init__(self, site: Site) -> None:
        self.site = site
        self.area: float = site.floor.area
        self.fixed = wall_lines(site.walls) + [area.exterior.coords[:4] for area in site.clear_areas]
        self.windows = [(window, zone.exterior.coords[:4]) for window, zone in site.windows]
        self.inside = site.floor.buffer(0.01, join_style="mitre")
        shapely.prepare(self.inside)


class Draft:
    def __init__(self, ground: Ground, collection: Collection, fullness: float, rng: Random) -> None:
        self.ground, self.site, self.area = ground, ground.site, ground.area
        self.collection, self.rng = collection.usable, rng
        self.appetite = fullness / USUAL_FULLNESS

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def wants(self, probability: float) -> bool:
        """For what a room can do without. `probability` holds at the usual fullness."""
        return self.chance(min(probability, 1.2) * self.appetite**1.4)

    def count(self, usual: float) -> int:
        return int(usual * self.appetite + self.rng.random())

    def sides(self) -> list[int]:
        return self.rng.sample((-1, 1), 2)

    def up_to(self, kind: str, width: float, test: Callable[[Asset], bool] = lambda asset: True) -> list[Asset]:
        """The assets that pass and are no wider than `width`, widest first. The narrowest is always offered."""
        assets = list(filter(test, self.collection[kind]))
        return [asset for asset in reversed(assets) if asset.size[0] <= width] or assets[:1]

    def any(self, kind: str, test: Callable[[Asset], bool] = lambda asset: True) -> list[Asset]:
        assets = list(filter(test, self.collection[kind]))
        return self.rng.sample(assets, len(assets))

    def relative(self, asset: Asset, to: Piece, x: float, y: float, turn: float = 0.0, bottom: float = 0.0) -> Piece:
        return mount(self.site, asset, *to.point(x, y), to.yaw + turn, bottom)

    def against(self, asset: Asset, wall: Piece, x: float, bottom: float = 0.0) -> Piece:
        return self.relative(asset, wall, x, -asset.size[1] / 2 - WALL_GAP, bottom=bottom)

    def before_curtains(self, asset: Asset, wall: Piece, x: float) -> Piece:
        """Against the wall, or at a window far enough out for a curtain to hang behind it."""
        piece = self.against(asset, wall, x)
        at_window = self.window_distance(piece) < asset.size[0] / 2 + 0.2
        return self.relative(asset, wall, x, -asset.size[1] / 2 - CURTAIN_GAP) if at_window else piece

    def beside(self, asset: Asset, host: Piece, side: int) -> Piece:
        """Next to the host, with their backs in line."""
        x = side * (host.size[0] / 2 + asset.size[0] / 2 + 0.04)
        return self.relative(asset, host, x, (host.size[1] - asset.size[1]) / 2)

    def add_first(self, candidates: Iterable[Piece]) -> Piece | None:
        for piece in candidates:
            if belongs(self.site, piece) and self.site.veto(piece) is None:
                self.site = self.site.with_piece(piece)
                return piece
        return None

    def add_best(self, scored: Iterable[tuple[float, Piece]], noise: float = 0.25) -> Piece | None:
        ranked = sorted(scored, key=lambda entry: -entry[0] - self.rng.gauss(0, noise))
        return self.add_first(piece for _, piece in ranked[:TRIES])

    def add_at_wall(
        self, assets: Iterable[Asset], options: Callable[[Asset, Stretch], Options], noise: float = 0.25
    ) -> Piece | None:
        """Place the first asset that can be placed, at the best of the options that the free stretches give."""
        for asset in assets:
            scored = (option for stretch in self.stretches(asset) for option in options(asset, stretch))
            if piece := self.add_best(scored, noise):
                return piece
        return None

    def stretches(self, asset: Asset, above: float = 0.0) -> Iterator[Stretch]:
        """Those that hold the asset. With `above`, furniture lower than that is no obstacle."""
        width, depth, height = asset.size
        obstacles = list(self.ground.fixed)
        for placed in self.site.placed:
            piece = placed.piece
            if piece.top > above and (
                placed.in_the_way or piece.kind == "curtain" or (above and piece.kind != "ceiling_lamp")
            ):
                front = FRONT_CLEARANCE.get(piece.kind, 0) * (not above)
                half_x, half_y = piece.size[0] / 2, piece.size[1] / 2
                obstacles.append(piece.rectangle(-half_x, half_x, -half_y - front, half_y))
        for window, zone in self.ground.windows if asset.kind in CUTS_OFF_LIGHT else ():
            obstacles += [zone] * (asset.kind in HUNG or height > window.bottom + ABOVE_SILL)
        walls = [wall for wall in self.site.walls if wall.size[0] > width]
        found = free_stretches(walls, np.array(obstacles), WALL_GAP, WALL_GAP + max(depth, 0.4 * (asset.kind in HUNG)))
        return (stretch for stretch in found if stretch.length >= width + 2 * WALL_GAP)

    def has_floor(self, corners: list[Point]) -> bool:
        return self.ground.inside.covers(shapely.polygons(corners))

    def has_floor_ahead(self, piece: Piece, depth: float) -> bool:
        half_x, front = piece.size[0] / 2, -piece.size[1] / 2
        return self.has_floor(piece.rectangle(-half_x, half_x, front - depth, front))

    def _to_opening(self, kind: str, point: Point) -> float:
        openings = (opening for opening in self.site.room.openings if opening.kind == kind)
        return min([3.0] + [_to_segment(point, opening.a, opening.b) for opening in openings])

    def door_distance(self, piece: Piece) -> float:
        return self._to_opening("door", piece.center[:2])

    def window_distance(self, piece: Piece) -> float:
        return self._to_opening("window", piece.point(0, piece.size[1] / 2))

    def in_corner(self, piece: Piece) -> bool:
        beyond = (piece.point(side * (piece.size[0] / 2 + 0.12), -piece.size[1] / 4) for side in (-1, 1))
        return not all(shapely.contains_xy(self.ground.inside, *point) for point in beyond)

    def elbow_room(self, piece: Piece) -> float:
        """About the distance to the nearest other piece, up to 1 m."""
        nearest, (half_x, half_y) = 1.0, (piece.size[0] / 2, piece.size[1] / 2)
        for other in (placed.piece for placed in self.site.placed if placed.in_the_way):
            x, y = piece.local(other.center)
            cos, sin = abs(math.cos(other.yaw - piece.yaw)), abs(math.sin(other.yaw - piece.yaw))
            gap_x = abs(x) - half_x - (other.size[0] * cos + other.size[1] * sin) / 2
            gap_y = abs(y) - half_y - (other.size[0] * sin + other.size[1] * cos) / 2
            nearest = min(nearest, math.hypot(max(gap_x, 0), max(gap_y, 0)))
        return nearest


def _to_segment(point: Point, a: Point, b: Point) -> float:
    dx, dy = b[0] - a[0], b[1] - a[1]
    share = min(1, max(0, ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / (dx * dx + dy * dy)))
    return math.dist(point, (a[0] + share * dx, a[1] + share * dy))
