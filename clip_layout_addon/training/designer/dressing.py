"""Rugs, lamps, curtains, pictures and what stands on surfaces."""

import math
from collections.abc import Iterable, Iterator

import shapely

from ...domain.asset import Asset
from ...domain.kinds import HUNG, STORAGE
from ...domain.room import Piece
from ...rules.habits import backs_onto_wall
from ...rules.mounting import SHORTEST_CORD, SHORTEST_CURTAIN, window_span
from ...rules.outline import plan
from ...rules.placed import Placed
from .draft import Draft

EYE_LEVEL = 1.52
PENDANT_ABOVE_TABLE = 0.82
TALL_MIRROR = 1.2
LAMP_CHANCES = {"nightstand": 9.0, "desk": 0.85, "side_table": 0.55, "sideboard": 0.55, "dresser": 0.25}
ART_CHANCES = {"sofa": 1.1, "bed": 1.0, "sideboard": 0.95, "dresser": 0.85, "desk": 0.6, "bookcase": 0.6}
# The usual number of ornaments, and how tall they may be.
ORNAMENTS = {
    "dining_table": (1.3, 0.6), "coffee_table": (1.9, 0.4), "sideboard": (2.3, 0.7), "dresser": (2.6, 0.7),
    "desk": (1.8, 0.4), "bookcase": (1.9, 0.6), "side_table": (0.9, 0.4), "tv_stand": (1.2, 0.6),
    "nightstand": (0.9, 0.36),
}  # fmt: skip


def rug(draft: Draft, host: Piece) -> None:
    """Under a table, under the foot of a bed, or reaching out from under a seat or desk."""

    def under(asset: Asset) -> Piece:
        if host.kind == "dining_table":
            return draft.relative(asset, host, 0, 0)
        overlap = asset.size[1] - 0.5 if host.kind == "bed" else 0.25
        return draft.relative(asset, host, 0, -host.size[1] / 2 - asset.size[1] / 2 + overlap)

    margin = {"dining_table": 1.6, "bed": 1.35, "sofa": 0.9}.get(host.kind, 0.6)
    rugs = draft.up_to("rug", host.size[0] + margin)
    pieces = list(map(under, rugs[:1] if host.kind == "dining_table" else rugs))
    for side in draft.sides() if host.kind == "bed" else ():
        beside = side * (host.size[0] / 2 + rugs[-1].size[1] / 2 - 0.25)
        pieces.append(draft.relative(rugs[-1], host, beside, -0.4, math.pi / 2))
    cabinets = [placed.plan for placed in draft.site.of_kind(*STORAGE)]
    draft.add_first(piece for piece in pieces if not shapely.intersects(plan(piece), cabinets).any())


def ceiling_lamps(draft: Draft) -> None:
    """A pendant over each dining table and a lamp over each sitting group, or else one in the middle."""
    lamps = sorted(draft.collection["ceiling_lamp"], key=lambda lamp: -lamp.size[2])
    height = draft.site.room.ceiling_height
    overhead = [lamp for lamp in lamps if lamp.size[2] < SHORTEST_CORD and height - lamp.size[2] >= 2.1] or lamps[-1:]
    tables = [placed.piece for placed in draft.site.of_kind("dining_table")]
    for table in tables:
        draft.add_first(draft.relative(lamp, table, 0, 0, bottom=table.top + PENDANT_ABOVE_TABLE) for lamp in lamps)
    for sofa in draft.site.of_kind("sofa")[:1] if draft.area > 22 or tables else ():
        draft.add_first(draft.relative(lamp, sofa.piece, 0, -1.15, bottom=2.1) for lamp in overhead)
    if not draft.site.of_kind("ceiling_lamp"):
        open_floor = draft.site.floor.buffer(-1.0, quad_segs=2)
        middles = (open_floor.centroid, open_floor.representative_point(), draft.site.floor.centroid)
        yaw = draft.site.walls[0].yaw
        draft.add_first(lamp.at(m.x, m.y, yaw, height) for m in middles if not m.is_empty for lamp in overhead)


def curtains(draft: Draft) -> None:
    """To the floor, or a blind where furniture stands under the window."""
    assets = sorted(draft.any("curtain"), key=lambda asset: asset.size[2] < SHORTEST_CURTAIN)
    windows = sorted((window for window, _ in draft.site.windows), key=lambda window: -math.dist(window.a, window.b))
    for window in windows[:5] if draft.wants(1.1) else ():
        spots = [(wall, sum(span) / 2) for wall in draft.site.walls if (span := window_span(wall, window))]
        draft.add_first(
            draft.relative(asset, wall, x, -asset.size[1] / 2) for wall, x in spots[:1] for asset in assets[:3]
        )


def televisions(draft: Draft) -> None:
    hosts = draft.site.of_kind("tv_stand", *["dresser"] * draft.wants(0.15))
    for host in (placed.piece for placed in hosts[:1]):
        assets = draft.up_to("tv", host.size[0] - 0.1)
        draft.add_first(draft.relative(asset, host, 0, 0.02, bottom=host.top) for asset in assets)


def table_lamps(draft: Draft) -> None:
    bedside: list[Asset] = []
    for host in (placed.piece for kind in LAMP_CHANCES for placed in draft.site.of_kind(kind)):
        if LAMP_CHANCES[host.kind] > 1 or draft.wants(LAMP_CHANCES[host.kind]):
            assets = draft.up_to("table_lamp", 0.28 if host.kind in ("nightstand", "side_table") else 0.4)
            assets = bedside if bedside and host.kind == "nightstand" else assets
            placed = draft.add_first(piece for asset in assets[:2] for piece in _lamp_spots(draft, asset, host))
            bedside = [asset for asset in assets if placed and asset.id == placed.asset]


def _lamp_spots(draft: Draft, lamp: Asset, host: Piece) -> Iterator[Piece]:
    spare_x, spare_y = ((host.size[axis] - lamp.size[axis]) / 2 for axis in (0, 1))
    if host.kind == "nightstand":
        bed = min(draft.site.of_kind("bed"), key=lambda bed: math.dist(bed.piece.center, host.center)).piece
        outward = -math.copysign(spare_x - 0.02, host.local(bed.center)[0]) if spare_x > 0.09 else 0
        yield draft.relative(lamp, host, outward, max(0, spare_y - 0.01), bottom=host.top)
    elif host.size[0] < 0.7:
        yield draft.relative(lamp, host, 0, 0, bottom=host.top)
    for side in draft.sides() if host.size[0] >= 0.7 else ():
        yield draft.relative(lamp, host, side * (spare_x - 0.06), max(0, spare_y - 0.04), bottom=host.top)


def _unused(draft: Draft, assets: Iterable[Asset]) -> list[Asset]:
    """Those that the room does not have yet come first."""
    used = {piece.asset for piece in draft.site.pieces}
    return sorted(assets, key=lambda asset: asset.id in used)


def pictures(draft: Draft) -> None:
    """Centred over low furniture at a wall, then on the longest bare walls."""
    for host in (placed.piece for kind in ART_CHANCES for placed in draft.site.of_kind(kind)):
        if host.top < 1.4 and draft.wants(ART_CHANCES[host.kind]) and backs_onto_wall(draft.site, host):
            widest = host.size[0] * draft.rng.uniform(0.62, 0.95)
            mirrors = draft.chance({"dresser": 0.55, "sideboard": 0.3}.get(host.kind, 0))
            assets = draft.up_to("mirror", widest, lambda asset: asset.size[2] < TALL_MIRROR) * mirrors
            assets += _unused(draft, draft.up_to("wall_art", widest))[:3]
            draft.add_first(
                draft.relative(a, host, 0, host.size[1] / 2, bottom=max(host.top + 0.2, EYE_LEVEL - a.size[2] / 2))
                for a in assets
            )
    if draft.site.room.room_type == "bedroom" and not draft.site.of_kind("mirror") and draft.wants(0.45):
        for mirror in draft.any("mirror", lambda asset: asset.size[2] >= TALL_MIRROR)[:1]:
            spots = (s for s in draft.stretches(mirror) if s.length > mirror.size[0] + 0.35)
            draft.add_best((-s.length, draft.against(mirror, s.wall, s.middle, 1.85 - mirror.size[2])) for s in spots)
    for _ in range(min(3, draft.count(1.6 + draft.area / 16) - len(draft.site.of_kind(*HUNG)))):
        bare = sorted(draft.stretches(draft.collection["wall_art"][0], above=1.15), key=lambda s: -s.length)
        draft.add_first(
            draft.against(asset, stretch.wall, stretch.middle, EYE_LEVEL - asset.size[2] / 2)
            for stretch in bare[:3]
            if stretch.length > 1.2
            for asset in _unused(draft, draft.up_to("wall_art", stretch.length * 0.5))[:1]
        )


def ornaments(draft: Draft) -> None:
    for host in (placed for kind in ORNAMENTS for placed in draft.site.of_kind(kind) if placed.surfaces):
        usual, tallest = ORNAMENTS[host.piece.kind]
        count = min(draft.count(usual), 3 if host.piece.size[0] > 1 else 2 if host.piece.size[0] > 0.7 else 1)
        for spots in _ornament_spots(draft, host, count):
            if len(draft.site.of_kind("decor")) >= 3 + 6 * draft.appetite:
                return
            assets = _unused(draft, _low_decor(draft, tallest))
            if host.piece.size[0] < 0.7:
                crowded = any(placed.carrier is host for placed in draft.site.placed)
                assets = [asset for asset in assets if asset.size[0] < (0.21 if crowded else 0.27)]
            draft.add_first(
                draft.relative(asset, host.piece, x, y, bottom=level) for asset in assets[:2] for x, y, level in spots
            )


def _low_decor(draft: Draft, tallest: float) -> list[Asset]:
    return draft.any("decor", lambda asset: asset.size[2] <= tallest)


def _ornament_spots(draft: Draft, host: Placed, count: int) -> list[list[tuple[float, float, float]]]:
    """For each ornament, where to try it."""
    level, (left, near, right, far), _ = draft.rng.choice(host.surfaces)
    x, y, half, side = (left + right) / 2, (near + far) / 2, (right - left) / 2, draft.sides()[0]
    if host.piece.kind in ("dining_table", "coffee_table"):
        offsets = [[0.0]] if count == 1 else [[side * min(0.22, half * 0.55)], [-side * min(0.22, half * 0.55)]]
    elif host.piece.size[0] < 0.7:
        beside_a_lamp = [(x + way * (half - 0.09), near + 0.09, level) for way in (side, -side)]
        return [[(x, y, level), *beside_a_lamp * (host.piece.kind == "nightstand")]] * count
    else:
        y = max(y, far - 0.17)
        outer, inner = max(half - 0.17, 0), max(half - 0.52, 0)
        offsets = [[side * outer, -side * outer], [-side * outer, side * inner], [-side * inner, side * inner]]
    return [[(x + offset, y, level) for offset in tries] for tries in offsets[:count]]
