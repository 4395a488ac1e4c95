"""The design rules for each group of furniture."""

import math
from collections.abc import Iterator

import shapely

from ..geometry.outline import plan, strip_ahead
from ..library.asset import Asset
from ..scene.room import Piece
from .draft import WALL_GAP, Draft, Slot

Options = Iterator[tuple[float, Piece]]
QUARTER = math.pi / 2
TUCK = 0.12


def bed(draft: Draft) -> Piece | None:
    def options(asset: Asset, slot: Slot) -> Options:
        single, spare = asset.size[0] < 1.2, (slot.length - asset.size[0]) / 2
        places = [(-0.5 if single else 2.0 + min(spare, 0.9), slot.middle)] if spare > 0.42 else []
        places += [(1.5, x) for x in slot.ends(asset, 0.65)] if spare > 0.85 and not single else []
        places += [(1.0 if single else -1.0, x) for x in slot.ends(asset)] if asset.size[0] < 1.6 else []
        for score, x in places:
            piece = draft.against(asset, slot.wall, x)
            foot_is_free = draft.site.floor.covers(strip_ahead(piece, 0.6))
            if foot_is_free or asset.size[0] < 1.6:
                under_window = draft.window_distance(piece) < 0.3
                yield score + 1.5 * foot_is_free - 1.2 * under_window + 0.3 * draft.door_distance(piece), piece

    widest = 1.0 if draft.chance(0.1 if draft.area > 9 else 0.6) else 0.9 + draft.area * draft.rng.uniform(0.045, 0.07)
    placed = draft.add_at_wall(draft.up_to("bed", max(widest, 1.5 if widest > 1 else 1)), options)
    for asset in draft.up_to("nightstand", 0.3 + draft.area / 70) if placed else ():
        if placed and [side for side in _sides(draft) if draft.add_first([draft.beside(asset, placed, side)])]:
            break
    return placed


def storage(draft: Draft, kind: str, width: float) -> Piece | None:
    """Tall pieces look best in a corner, low ones in the middle of a free wall."""

    def options(asset: Asset, slot: Slot) -> Options:
        tall = asset.size[2] > 1.2
        if slot.length > asset.size[0] + 0.3:
            piece = draft.against(asset, slot.wall, slot.middle)
            yield (0.2 if tall else 1.2) + draft.elbow_room(piece), piece
        for x in slot.ends(asset):
            piece = draft.against(asset, slot.wall, x)
            yield (1.5 if tall else 0.5) * draft.in_corner(piece) + draft.elbow_room(piece), piece

    return draft.add_at_wall(draft.up_to(kind, width), options)


def bookcases(draft: Draft, count: int) -> None:
    row: list[Piece] = []
    for _ in range(count):
        twins = [asset for asset in draft.collection["bookcase"] if row and asset.id == row[-1].asset]
        piece = draft.add_first(draft.beside(asset, row[-1], side) for asset in twins for side in (-1, 1))
        if piece := piece or storage(draft, "bookcase", 1.2):
            row.append(piece)


def desk(draft: Draft) -> Piece | None:
    furniture = shapely.union_all([placed.plan for placed in draft.site.placed])
    floor = draft.site.floor.difference(furniture)

    def options(asset: Asset, slot: Slot) -> Options:
        for x in (slot.middle, *slot.ends(asset)):
            piece = draft.against(asset, slot.wall, x)
            if floor.covers(strip_ahead(piece, 0.85)):
                tidy = x == slot.middle or draft.in_corner(piece)
                yield tidy + draft.elbow_room(piece) - 0.7 * draft.window_distance(piece), piece

    before = draft.site
    placed = draft.add_at_wall(draft.up_to("desk", 0.9 + draft.area / 18), options)
    if placed and draft.add_first([_chair_at(draft, placed, 0.0, quarters=0)]):
        return placed
    draft.site = before
    return None


def lounge(draft: Draft, leave_room: bool = False) -> Piece | None:
    """A sofa with its table, facing a TV stand where it can. With `leave_room` it keeps to one end."""
    free = draft.free_floor().buffer(0.01)
    centre = draft.site.floor.centroid

    def options(asset: Asset, slot: Slot) -> Options:
        roomy = slot.length > asset.size[0] + 1.3
        for x in (slot.middle, *(slot.ends(asset, 0.55) if roomy else ())):
            backed = draft.against(asset, slot.wall, x)
            floating = draft.relative(asset, slot.wall, x, -2.75 - asset.size[1] / 2, math.pi)
            behind = shapely.polygons(floating.rectangle(-asset.size[0] / 2 - 0.2, asset.size[0] / 2 + 0.2, -2, 1.6))
            for piece in (backed, floating) if free.covers(behind) else (backed,):
                score = 2.0 * free.covers(strip_ahead(piece, 1.4)) + 0.2 * draft.door_distance(piece)
                if stand := next((s for s in _tv_stands(draft, piece) if free.covers(plan(s))), None):
                    score += 1.6 if draft.window_distance(stand) > 0.3 else 0.6
                score += 0.4 * min(slot.length - asset.size[0], 1.2) - 0.5 * (piece is floating)
                if leave_room:
                    score += 0.5 * min(centre.distance(shapely.Point(piece.point(0, -1.2))), 2.0)
                    score -= 0.2 * draft.window_distance(piece)
                yield score + (0 if leave_room else 0.6 * (x == slot.middle)), piece

    sofa = draft.add_at_wall(draft.up_to("sofa", 1.4 + draft.area / (32 if leave_room else 18)), options)
    if sofa:
        tables = draft.up_to("coffee_table", sofa.size[0] * 0.62)
        draft.add_first(draft.relative(t, sofa, 0, -sofa.size[1] / 2 - 0.4 - t.size[1] / 2) for t in tables)
        draft.add_first(_tv_stands(draft, sofa))
    return sofa


def _tv_stands(draft: Draft, sofa: Piece) -> Iterator[Piece]:
    sight = shapely.LineString([sofa.point(0, -sofa.size[1] / 2), sofa.point(0, -4.6)])
    hits = shapely.get_coordinates(sight.intersection(draft.site.boundary))
    hit = min(hits, key=lambda point: math.dist(point, sofa.center[:2]), default=None)
    if hit is None or math.dist(hit, sofa.center[:2]) < 2.3:
        return
    for wall in draft.site.walls:
        x, y = wall.local(hit)
        if abs(y) < 0.03 and abs(x) < wall.size[0] / 2:
            for asset in draft.up_to("tv_stand", sofa.size[0] * 0.9):
                yield from (draft.against(asset, wall, x + shift) for shift in (0, 0.3, -0.3))


def lounge_extras(draft: Draft, sofa: Piece, armchairs: int) -> None:
    (armchair,) = draft.collection["armchair"]
    across, ahead = sofa.size[0] / 2 + 0.35, -sofa.size[1] / 2 - 0.8
    for _ in range(armchairs):
        draft.add_first(draft.relative(armchair, sofa, side * across, ahead, -side * QUARTER) for side in _sides(draft))
    for kind in ("side_table", "floor_lamp"):
        if draft.chance(0.85):
            draft.add_first(draft.beside(draft.collection[kind][0], sofa, side) for side in _sides(draft))
    if draft.chance(0.25):
        (stool,) = draft.collection["stool"]
        draft.add_first(draft.relative(stool, sofa, side * (across - 0.1), ahead) for side in _sides(draft))


def dining(draft: Draft) -> Piece | None:
    """A table amid the free floor with chairs around it, or else with one end at a wall."""
    seating = [placed.plan for placed in draft.site.of_kind("sofa", "coffee_table", "tv_stand")]
    lounge_area = shapely.union_all(seating).convex_hull.buffer(0.25, join_style="mitre")
    floor = draft.site.floor.difference(lounge_area)
    free = floor.difference(draft.site.keep_clear)
    tables = draft.up_to("dining_table", 1.15 + free.area / 19)

    def amid(asset: Asset) -> Options:
        half_width, half_depth = asset.size[0] / 2, asset.size[1] / 2
        for region, clearance in ((floor, 0.85), (free, 0.7)):
            for part in shapely.get_parts(region.buffer(-half_depth - clearance)):
                if part.is_empty:
                    continue
                deepest = shapely.maximum_inscribed_circle(part, 0.02).coords[0]
                for bonus, (x, y) in ((0.8, part.centroid.coords[0]), (0.0, deepest)):
                    for turn in (0, QUARTER):
                        piece = asset.at(x, y, draft.site.walls[0].yaw + turn, 0)
                        ring = piece.rectangle(
                            -half_width - 0.55, half_width + 0.55, -half_depth - 0.7, half_depth + 0.7
                        )
                        if floor.covers(shapely.polygons(ring)):
                            margin = min(plan(piece).distance(floor.boundary), 1.5)
                            yield bonus + 2 * margin + (region is floor) - 0.3 * draft.window_distance(piece), piece

    def end_on(asset: Asset) -> Options:
        for slot in draft.slots(asset):
            if slot.length > asset.size[1] + 1.2:
                piece = draft.relative(asset, slot.wall, slot.middle, -asset.size[0] / 2 - WALL_GAP, QUARTER)
                if not plan(piece).buffer(0.5).intersects(lounge_area):
                    yield min(slot.length, 3.0) - 0.3 * draft.window_distance(piece), piece

    before = draft.site
    attempts = [(amid, t) for t in tables if t.size[0] > 1] + [(end_on, t) for t in tables if t.size[0] < 1.5]
    for options, asset in [*attempts, (amid, tables[-1])]:
        if table := draft.add_best(options(asset)):
            if _seat_diners(draft, table) >= (4 if asset.size[0] > 1 else 2):
                return table
            draft.site = before
    return None


def _seat_diners(draft: Draft, table: Piece) -> int:
    per_side = max(1, int(table.size[0] / 0.62))
    pitch = min(0.66, (table.size[0] - 0.22) / per_side)
    seats = [((n - (per_side - 1) / 2) * pitch, quarters) for quarters in (0, 2) for n in range(per_side)]
    seats += [(0.0, 1), (0.0, 3)] if table.size[0] != 1.3 else []
    seated = 0
    for x, quarters in seats:
        chair = _chair_at(draft, table, x, quarters)
        pulled_out = shapely.Point(chair.point(0, chair.size[1] / 2 + (0.45 if quarters % 2 else 0.2)))
        seated += bool(draft.site.floor.covers(pulled_out) and draft.add_first([chair]))
    return seated


def _chair_at(draft: Draft, table: Piece, along: float, quarters: int) -> Piece:
    (chair,) = draft.collection["chair"]
    out = table.size[1 - quarters % 2] / 2 + chair.size[1] / 2 - TUCK
    x, y = ((along, -out), (out, along), (along, out), (-out, along))[quarters]
    return draft.relative(chair, table, x, y, math.pi + quarters * QUARTER)


def reading_corner(draft: Draft) -> None:
    def options(asset: Asset, slot: Slot) -> Options:
        for x in (slot.middle, *slot.ends(asset, 0.5)) if slot.length > 1.8 else (slot.middle,):
            piece = draft.against(asset, slot.wall, x)
            if draft.elbow_room(piece) > 0.35:
                yield 2 * draft.elbow_room(piece) - 0.4 * draft.window_distance(piece), piece

    if armchair := draft.add_at_wall(draft.collection["armchair"], options):
        for kind in ("floor_lamp", "side_table"):
            draft.add_first(draft.beside(draft.collection[kind][0], armchair, side) for side in _sides(draft))


def corner_piece(draft: Draft, kind: str) -> None:
    def options(asset: Asset, slot: Slot) -> Options:
        for x in slot.ends(asset, 0.05):
            piece = draft.against(asset, slot.wall, x)
            if draft.in_corner(piece):
                yield draft.elbow_room(piece) - 0.3 * draft.window_distance(piece), piece

    draft.add_at_wall(draft.up_to(kind, 0.3 + draft.area / 50), options)


def rug(draft: Draft, host: Piece) -> None:
    """Under a table, under the foot of a bed, or reaching out from under a seat or desk."""

    def under(asset: Asset) -> Piece:
        if host.kind == "dining_table":
            return draft.relative(asset, host, 0, 0)
        overlap = asset.size[1] - 0.45 if host.kind == "bed" else 0.2
        return draft.relative(asset, host, 0, -host.size[1] / 2 - asset.size[1] / 2 + overlap)

    margin = {"dining_table": 1.45, "bed": 1.2}.get(host.kind, 0.75)
    rugs = draft.up_to("rug", host.size[0] + margin)
    tall = shapely.union_all([placed.plan for placed in draft.site.placed if placed.piece.top > 1.7])
    pieces = map(under, rugs[:1] if host.kind == "dining_table" else rugs)
    draft.add_first(piece for piece in pieces if not plan(piece).intersects(tall))


def ceiling_lamps(draft: Draft) -> None:
    """One over each dining table and sitting group, or else one in the middle."""
    lamps = sorted(draft.collection["ceiling_lamp"], key=lambda lamp: -lamp.size[2])
    overhead = [lamp for lamp in lamps if draft.site.room.ceiling_height - lamp.size[2] >= 2.1] or lamps[-1:]
    tables = [placed.piece for placed in draft.site.of_kind("dining_table")]
    for table in tables:
        draft.add_first(draft.relative(lamp, table, 0, 0) for lamp in lamps)
    for sofa in draft.site.of_kind("sofa") if draft.area > 22 or tables else ():
        draft.add_first(draft.relative(lamp, sofa.piece, 0, -1.15) for lamp in overhead)
    if not draft.site.of_kind("ceiling_lamp"):
        open_floor = draft.site.floor.buffer(-1.0)
        middles = (open_floor.centroid, open_floor.representative_point(), draft.site.floor.centroid)
        yaw, height = draft.site.walls[0].yaw, draft.site.room.ceiling_height
        draft.add_first(lamp.at(m.x, m.y, yaw, height) for m in middles if not m.is_empty for lamp in overhead)


def _sides(draft: Draft) -> list[int]:
    return draft.rng.sample((-1, 1), 2)
