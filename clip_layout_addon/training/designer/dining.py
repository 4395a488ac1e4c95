"""A table with a set of chairs."""

import math

import shapely

from ...domain.asset import Asset
from ...domain.room import Piece
from ...rules.outline import plan
from .draft import QUARTER, WALL_GAP, Draft, Options

TUCK = 0.12


def dining(draft: Draft) -> Piece | None:
    """Amid the free floor, or with an end or a side at a wall."""
    seating = [placed.plan for placed in draft.site.of_kind("sofa", "coffee_table", "tv_stand")]
    lounge_area = shapely.union_all(seating).convex_hull.buffer(0.35, join_style="mitre")
    floor = draft.site.floor.difference(lounge_area) if seating else draft.site.floor
    free, boundary = floor.difference(draft.site.keep_clear), floor.boundary
    shapely.prepare(floor)
    tables = draft.up_to("dining_table", (1.15 + free.area / 20) * draft.rng.uniform(0.92, 1.1))
    round_first = draft.chance(0.22)
    tables.sort(key=lambda table: bool(table.outline) != round_first)
    chair = draft.any("chair")[0]

    def amid(asset: Asset) -> Options:
        half_width, half_depth = asset.size[0] / 2, asset.size[1] / 2
        for region, clearance in ((floor, 0.85), (free, 0.7)):
            for part in shapely.get_parts(region.buffer(-half_depth - clearance, quad_segs=2)):
                if part.is_empty:
                    continue
                spots = [(0.6, part.centroid.coords[0]), (0.0, shapely.maximum_inscribed_circle(part, 0.1).coords[0])]
                for bonus, (x, y) in spots:
                    for turn in (0, QUARTER):
                        piece = asset.at(x, y, draft.site.walls[0].yaw + turn, 0)
                        ring = piece.rectangle(-half_width - 0.5, half_width + 0.5, -half_depth - 0.7, half_depth + 0.7)
                        if floor.covers(shapely.polygons(ring)):
                            margin = min(plan(piece).distance(boundary), 1.5)
                            yield (
                                bonus + 1.5 * margin + 0.7 * (region is floor) - 0.4 * draft.window_distance(piece),
                                piece,
                            )

    def at_wall(asset: Asset) -> Options:
        width, depth, _ = asset.size
        for stretch in draft.stretches(asset) if not asset.outline else ():
            poses = [(0.5, -width / 2, QUARTER)] * (stretch.length > depth + 1.3)
            poses += [(0.0, -depth / 2, 0.0)] * (stretch.length > width + 1.3 and width > 1)
            for bonus, y, turn in poses:
                piece = draft.relative(asset, stretch.wall, stretch.middle, y - WALL_GAP, turn)
                if not seating or plan(piece).distance(lounge_area) > 0.5:
                    yield bonus + 0.5 * min(stretch.length, 3.5) - 0.3 * draft.window_distance(piece), piece

    before, large = draft.site, [table for table in tables if table.size[0] > 1][:3]
    attempts = [(amid, table) for table in large], [(at_wall, table) for table in tables if table.size[0] < 1.7]
    first, second = attempts[::-1] if not seating and draft.chance(0.4 if draft.area < 18 else 0.2) else attempts
    for options, asset in [*first, *second, (amid, min(tables, key=lambda table: table.size[0]))]:
        if table := draft.add_best(options(asset), noise=0.4):
            if _seat_diners(draft, chair, table) >= (4 if asset.size[0] > 1 else 2):
                return table
            draft.site = before
    return None


def _seat_diners(draft: Draft, chair: Asset, table: Piece) -> int:
    width, depth, _ = table.size
    per_side = 1 if table.outline else max(1, int(width / max(0.62, chair.size[0] + 0.12)))
    pitch = min(0.66, (width - 0.22) / per_side)
    seats = [((n - (per_side - 1) / 2) * pitch, quarters) for quarters in (0, 2) for n in range(per_side)]
    seated = 0
    for x, quarters in [*seats, (0.0, 1), (0.0, 3)]:
        if quarters % 2 and seated >= 4 and (width < 1.45 or draft.appetite < 0.5):
            break
        piece = chair_at(draft, chair, table, x, quarters)
        pulled_out = piece.point(0, piece.size[1] / 2 + (0.4 if quarters % 2 and width > depth else 0.2))
        seated += bool(shapely.contains_xy(draft.ground.inside, *pulled_out) and draft.add_first([piece]))
    return seated


def chair_at(draft: Draft, chair: Asset, table: Piece, along: float, quarters: int) -> Piece:
    out = table.size[1 - quarters % 2] / 2 + chair.size[1] / 2 - TUCK
    x, y = ((along, -out), (out, along), (along, out), (-out, along))[quarters]
    return draft.relative(chair, table, x, y, math.pi + quarters * QUARTER)
