"""A table with a set of chairs."""

import math
from collections.abc import Sequence

import shapely

from ...domain.asset import Asset
from ...domain.kinds import kinds_with
from ...domain.room import Piece
from ...domain.rule import HARD, Rule
from ...rules.design import is_uneven, sets_in
from ...rules.outline import plan
from .draft import WINDOWS, Draft, Options
from .poses import QUARTER, WALL_GAP, clear, pose, relative

TUCK = 0.12
ROOM_FOR_CHAIRS = [clear(0.85, side=side, share=0.6) for side in ("front", "back")]
OFF_THE_WALLS = Rule("", "beside", ("wall",), 0.55, HARD, never=True)


def dining(
    draft: Draft, taken: shapely.Geometry | None = None, chair: Asset | None = None, first: Sequence[Asset] = ()
) -> Piece | None:
    """Amid the floor that is not `taken`, or failing that at a wall. The tables `first` are tried first."""
    seating = [plan(piece) for piece in draft.pieces("sofa", "coffee_table", "tv_stand")]
    lounge_area = shapely.union_all(seating).convex_hull.buffer(0.35, join_style="mitre")
    floor = draft.site.floor.difference(lounge_area) if seating else draft.site.floor
    units = [plan(piece).buffer(0.5, join_style="mitre") for piece in draft.pieces(*kinds_with("unit"))]
    floor = floor.difference(shapely.union_all([*units, taken])) if units or taken else floor
    swings = [shapely.polygons(box.corners()) for role, box in draft.site.fixtures if role == "keep_clear"]
    free, boundary = floor.difference(shapely.union_all(swings)), floor.boundary
    is_alone = not draft.layout.placed  # then it is what the room is for
    widest = (1.15 + free.area / (14 if is_alone else 20)) * draft.rng.uniform(0.92, 1.1) * draft.scale
    tables = draft.up_to("dining_table", widest)
    round_first = draft.chance(0.22) and not (is_alone and free.area > 15)
    tables.sort(key=lambda table: bool(table.outline) != round_first)
    tables, chair = [*first, *tables], chair or draft.any("chair")[0]

    def amid(asset: Asset) -> Options:
        for region, clearance, bonus in ((floor, 0.87, 0.7), (free, 0.6, 0.0)):
            for part in shapely.get_parts(region.buffer(-asset.size[1] / 2 - clearance, quad_segs=2)):
                if part.is_empty:
                    continue
                spots = (0.6, part.centroid.coords[0]), (0.0, shapely.maximum_inscribed_circle(part, 0.1).coords[0])
                for score, piece in ((s, pose(asset, x, y, turn)) for s, (x, y) in spots for turn in (0, QUARTER)):
                    yield bonus + score + 1.5 * min(plan(piece).distance(boundary), 1.5), piece

    def at_wall(asset: Asset) -> Options:
        width, depth, _ = asset.size
        for stretch in draft.stretches(asset) if not asset.outline else ():
            for bonus, along, out, turn in ((1.5, depth, width, QUARTER), (0.0, width, depth, 0.0)):
                piece = relative(asset, stretch.wall, stretch.middle, -out / 2 - WALL_GAP, turn)
                if stretch.length > along + 1.7 and (turn or width > 1):
                    yield bonus + 0.5 * min(stretch.length, 3.5), piece

    before = len(draft.layout.placed)
    attempts = [(amid, table) for table in tables if table.size[0] > 1][:4]
    attempts += [(at_wall, table) for table in tables if table.size[0] < 1.7]
    for options, asset in [*attempts, (amid, min(tables, key=lambda table: table.size[0]))]:
        rules = [*ROOM_FOR_CHAIRS, OFF_THE_WALLS] if options is amid else []
        if table := draft.add_best(options(asset), rules, {WINDOWS: -0.35}, noise=0.35):
            enough = _seat_diners(draft, chair, table) >= (4 if asset.size[0] > 1 else 2)
            if enough and not _is_uneven(draft):
                return table
            draft.layout.keep_first(before)
    return None


def _is_uneven(draft: Draft) -> bool:
    return any(is_uneven(*group) for group in sets_in(draft.layout))


def _seat_diners(draft: Draft, chair: Asset, table: Piece) -> int:
    width = table.size[0]
    per_side = 1 if table.outline else max(1, int(width / max(0.62, chair.size[0] + 0.19)))
    pitch = min(max(0.66, chair.size[0] + 0.1), (width - 0.26) / per_side)
    places = [(n - (per_side - 1) / 2) * pitch for n in range(per_side)]
    seated = len(draft.add_each([chair_at(chair, table, x, quarters) for quarters in (0, 2) for x in places]))
    if seated >= 4 and (width < 1.45 or draft.appetite < 0.5):
        return seated
    at_the_ends = len(draft.add_each([chair_at(chair, table, 0.0, quarters) for quarters in (1, 3)]))
    if at_the_ends == 1 and _is_uneven(draft):
        draft.undo()
        return seated
    return seated + at_the_ends


def chair_at(chair: Asset, table: Piece, along: float = 0.0, quarters: int = 0) -> Piece:
    out = table.size[1 - quarters % 2] / 2 + chair.size[1] / 2 - TUCK
    x, y = ((along, -out), (out, along), (along, out), (-out, along))[quarters]
    return relative(chair, table, x, y, math.pi + quarters * QUARTER)
