"""The sofa group: at a wall, or floating in a large room."""

import math
from collections.abc import Iterator

import shapely

from ...domain.asset import Asset
from ...domain.room import Piece
from ...rules.stretches import Stretch
from .draft import QUARTER, Draft, Options, ends

LEGROOM = 0.4
VIEWING = (2.3, 4.3)  # from the middle of the sofa to the wall behind the TV


def lounge(draft: Draft, leave_room: bool = False) -> Piece | None:
    """A sofa with its table, facing a TV stand where it can. With `leave_room` it keeps to one end."""
    centre = draft.site.floor.centroid.coords[0]
    blocked = shapely.union_all([draft.site.keep_clear, *(placed.plan for placed in draft.site.placed)])
    shapely.prepare(blocked)

    def is_free(piece: Piece, beside: float, ahead: float, behind: float) -> bool:
        half_x, half_y = piece.size[0] / 2 + beside, piece.size[1] / 2
        area = shapely.polygons(piece.rectangle(-half_x, half_x, -half_y - ahead, half_y + behind))
        return draft.ground.inside.covers(area) and not blocked.intersects(area)

    def options(asset: Asset, stretch: Stretch) -> Options:
        roomy = stretch.length > asset.size[0] + 1.4
        for x in (stretch.middle, *(ends(stretch, asset, 0.55) if roomy else ())):
            backed = draft.before_curtains(asset, stretch.wall, x)
            floating = draft.relative(asset, stretch.wall, x, -2.6 - asset.size[1] / 2, math.pi)
            floats = draft.area > 20 and is_free(floating, 0.3, 1.6, 0.9)
            for piece in (backed, floating) if floats else (backed,):
                score = 2.0 * is_free(piece, -0.4, 1.3, 0) + 0.2 * draft.door_distance(piece)
                if (stand := next(_tv_stands(draft, piece), None)) and is_free(stand, 0, 0, 0):
                    score += 1.3 if draft.window_distance(stand) > 0.7 else 0.2
                score += 0.4 * min(stretch.length - asset.size[0], 1.2) - 0.4 * (piece is floating)
                if leave_room:
                    score += 0.55 * min(math.dist(centre, piece.point(0, -1.2)), 2.0)
                    score -= 0.3 * max(1.5, draft.window_distance(piece))
                yield score + (0 if leave_room else 0.5 * (x == stretch.middle)), piece

    widest = (1.5 + draft.area / 36 if leave_room else 1.35 + draft.area / 19) * draft.rng.uniform(0.95, 1.08)
    if sofa := draft.add_at_wall(draft.up_to("sofa", widest), options, noise=0.45):
        tables = draft.up_to("coffee_table", sofa.size[0] * 0.62)
        round_first = draft.chance(0.3)
        tables.sort(key=lambda table: bool(table.outline) != round_first)
        draft.add_first(draft.relative(t, sofa, 0, -(sofa.size[1] + t.size[1]) / 2 - LEGROOM) for t in tables)
        draft.add_first(_tv_stands(draft, sofa))
    return sofa


def _tv_stands(draft: Draft, sofa: Piece) -> Iterator[Piece]:
    for wall in draft.site.walls:
        x, y = wall.local(sofa.center)
        facing = math.cos(wall.yaw - sofa.yaw) < -0.97
        if facing and VIEWING[0] < -y < VIEWING[1] and abs(x) < wall.size[0] / 2:
            if not draft.has_floor(sofa.rectangle(-0.3, 0.3, y + 0.2, 0)):
                continue
            for asset in draft.up_to("tv_stand", sofa.size[0] * 0.9):
                yield from (draft.against(asset, wall, x + shift) for shift in (0, 0.3, -0.3))


def extra_seats(draft: Draft, sofa: Piece, count: int) -> None:
    """At the ends of the coffee table, or across it where there is no TV."""
    tables = draft.site.of_kind("coffee_table")
    ahead = sofa.local(tables[0].piece.center)[1] if tables else -sofa.size[1] / 2 - 0.7
    turned = draft.rng.choice((0, 0, math.radians(20)))

    def flanking(asset: Asset) -> Iterator[Piece]:
        across = max(sofa.size[0] / 2 + 0.1, 0.85 + asset.size[1] / 2) + 0.15
        y = min(ahead, -sofa.size[1] / 2 - asset.size[0] / 2 - 0.33) - 0.4 * turned * (asset.kind == "armchair")
        angle = QUARTER + turned * (asset.kind == "armchair")
        return (draft.relative(asset, sofa, side * across, y, -side * angle) for side in draft.sides())

    if count > 2 and draft.add_first(piece for asset in draft.up_to("sofa", 1.5) for piece in flanking(asset)):
        count -= 2
    armchairs = draft.up_to("armchair", 0.58 + draft.area / 80)
    for _ in range(min(count, 2)):
        facing = [
            draft.relative(asset, sofa, side * 0.55, 2 * ahead, math.pi)
            for asset in armchairs[:1] * (not draft.site.of_kind("tv_stand"))
            for side in draft.sides()
        ]
        if placed := draft.add_first([*(piece for asset in armchairs[:2] for piece in flanking(asset)), *facing]):
            armchairs = [asset for asset in armchairs if asset.id == placed.asset]
    for kind, probability in (("side_table", 0.85 if tables else 9), ("floor_lamp", 0.85)):
        if probability > 1 or draft.wants(probability):
            draft.add_first(draft.beside(asset, sofa, side) for asset in draft.any(kind)[:1] for side in draft.sides())
    if draft.wants(0.35):
        stools = draft.any("stool", lambda asset: asset.size[0] < 0.8)[:1]
        across = tables[0].piece.size[0] / 2 + 0.5 if tables else 0.8
        draft.add_first(draft.relative(s, sofa, side * across, ahead) for s in stools for side in draft.sides())
