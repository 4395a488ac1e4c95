"""Rugs, lamps, curtains, pictures and what stands on surfaces."""

import math
from collections.abc import Iterator

from ...domain.asset import Asset
from ...domain.kinds import HUNG
from ...domain.room import Piece, Point
from ...domain.rule import HARD, Rule
from ...library.shapes import shape_of
from ...rules.mounting import SHORTEST_CORD, SHORTEST_CURTAIN
from . import hanging
from .draft import Draft
from .lounge import chaise_length
from .poses import QUARTER, against, pose, relative

EYE_LEVEL = 1.52
PENDANT_ABOVE_TABLE = 0.82
TALL_MIRROR = 1.2
EDGE = 0.05  # from a thing to the edge of what it stands on
OFF_THE_CABINETS = Rule("", "beside", ("storage",), 0.0, HARD, never=True)
WELL_APART = Rule("", "beside", ("ceiling_lamp",), 1.4, HARD, never=True)
LAMP_CHANCES = {"nightstand": 9.0, "desk": 0.85, "side_table": 0.55, "sideboard": 0.55, "dresser": 0.25}
ART_CHANCES = {"sofa": 1.1, "bed": 1.0, "sideboard": 0.95, "dresser": 0.85, "desk": 0.6, "bookcase": 0.6}
# The usual number of ornaments, and how tall they may be.
ORNAMENTS = {
    "dining_table": (1.3, 0.6), "coffee_table": (1.9, 0.4), "sideboard": (2.3, 0.7), "dresser": (2.6, 0.7),
    "desk": (1.8, 0.4), "bookcase": (1.9, 0.6), "side_table": (0.9, 0.4), "tv_stand": (1.2, 0.6),
    "nightstand": (0.9, 0.36),
}  # fmt: skip


def rug(draft: Draft, host: Piece) -> None:
    """Under a table and its chairs, under the foot of a bed, or reaching out from under a seat or desk."""
    width, depth, _ = host.size
    if host.kind == "dining_table":
        rugs = [rug for rug in draft.usable["rug"] if rug.size[0] > width + 0.7 and rug.size[1] > depth + 0.9]
        pieces = [relative(rug, host, 0, 0) for rug in rugs[:2]]
    else:
        rugs = draft.up_to("rug", width + {"bed": 1.35, "sofa": 0.9}.get(host.kind, 0.6))
        under = 0.25 + chaise_length(draft.assets[str(host.asset)])
        overlaps = [rug.size[1] - 0.5 if host.kind == "bed" else under for rug in rugs]
        pieces = [relative(r, host, 0, o - (depth + r.size[1]) / 2) for r, o in zip(rugs, overlaps, strict=True)]
    for side in draft.sides() if host.kind == "bed" else ():
        pieces.append(relative(rugs[-1], host, side * ((width + rugs[-1].size[1]) / 2 - 0.25), -0.4, QUARTER))
    draft.add_first(pieces, [OFF_THE_CABINETS])


def loose_rug(draft: Draft, middle: Point, widest: float = 3.1) -> Piece | None:
    shifts = (0, 0), (0.25, 0), (-0.25, 0), (0, 0.25), (0, -0.25)
    spots = [(middle[0] + x, middle[1] + y, turn) for x, y in shifts for turn in (0, QUARTER)]
    pieces = (pose(rug, *spot) for rug in draft.up_to("rug", widest) for spot in spots)
    return draft.add_first(pieces, [OFF_THE_CABINETS])


def ceiling_lamps(draft: Draft) -> None:
    """A pendant over each dining table and a lamp over each sitting group, or else one in the middle."""
    lamps = sorted(draft.usable["ceiling_lamp"], key=lambda lamp: -lamp.size[2])
    height = draft.site.height
    overhead = [lamp for lamp in lamps if lamp.size[2] < SHORTEST_CORD and height - lamp.size[2] >= 2.1] or lamps[-1:]
    tables = draft.pieces("dining_table")
    for table in tables:
        draft.add_first(relative(lamp, table, 0, 0, bottom=table.top + PENDANT_ABOVE_TABLE) for lamp in lamps)
    for sofa in draft.pieces("sofa")[:1] if draft.area > 22 or tables else ():
        draft.add_first(relative(lamp, sofa, 0, -1.15, bottom=2.1) for lamp in overhead)
    desks = draft.pieces("desk")
    for desk in desks if len(desks) > 2 else ():
        draft.add_first((relative(lamp, desk, 0, desk.size[1] / 2, bottom=2.1) for lamp in overhead), [WELL_APART])
    if not draft.pieces("ceiling_lamp"):
        open_floor = draft.site.floor.buffer(-1.0, quad_segs=2)
        middles = (open_floor.centroid, open_floor.representative_point(), draft.site.floor.centroid)
        draft.add_first(pose(lamp, m.x, m.y, 0.0, 2.1) for m in middles if not m.is_empty for lamp in overhead)


def curtains(draft: Draft) -> None:
    """To the floor, or a blind where furniture stands under the window."""
    assets = sorted(draft.any("curtain"), key=lambda asset: asset.size[2] < SHORTEST_CURTAIN)
    spans = sorted(draft.site.window_spans, key=lambda span: span[2] - span[3])
    for wall, _, left, right in spans[:5] if draft.wants(1.1) else ():
        draft.add_first(relative(asset, wall, (left + right) / 2, -asset.size[1] / 2) for asset in assets[:3])


def televisions(draft: Draft) -> None:
    hosts = draft.pieces("tv_stand", "dresser") if draft.wants(0.15) else draft.pieces("tv_stand")
    for host in hosts[:1]:
        if not (draft.chance(0.45) and hanging.tv_over(draft, host)):
            assets = draft.up_to("tv", host.size[0] - 0.1)
            draft.add_first(relative(asset, host, 0, 0, bottom=host.top) for asset in assets)
    if draft.site.room.room_type == "bedroom" and not draft.pieces("tv") and draft.wants(0.5):
        hanging.tv_opposite(draft, draft.pieces("bed")[0])


def table_lamps(draft: Draft, at_the_bed: bool = True) -> None:
    bedside: list[Asset] = []
    for_work = draft.any("table_lamp", shapes=("task",)) if draft.chance(0.7) else []
    for host in draft.pieces(*(kind for kind in LAMP_CHANCES if at_the_bed or kind != "nightstand")):
        if host.kind != "nightstand" and (host.top > 1 or draft.layout.counts["table_lamp"] > 5):
            continue
        if LAMP_CHANCES[host.kind] > 1 or draft.wants(LAMP_CHANCES[host.kind]):
            assets = draft.up_to("table_lamp", 0.28 if host.kind in ("nightstand", "side_table") else 0.4)
            assets = bedside if bedside and host.kind == "nightstand" else assets
            assets = for_work if for_work and host.kind == "desk" else assets
            placed = draft.add_first(piece for asset in assets[:2] for piece in _lamp_spots(draft, asset, host))
            bedside = [asset for asset in assets if placed and asset.id == placed.asset]


def _lamp_spots(draft: Draft, lamp: Asset, host: Piece) -> Iterator[Piece]:
    spare_x, spare_y = (max(0, (host.size[axis] - lamp.size[axis]) / 2 - EDGE) for axis in (0, 1))
    if host.kind == "nightstand":
        bed = min(draft.pieces("bed"), key=lambda bed: math.dist(bed.center, host.center))
        yield relative(lamp, host, -math.copysign(spare_x, host.local(bed.center)[0]), spare_y, bottom=host.top)
    elif host.size[0] < 0.7:
        yield relative(lamp, host, 0, 0, bottom=host.top)
    for side in draft.sides() if host.size[0] >= 0.7 else ():
        yield relative(lamp, host, side * (spare_x - 0.03), spare_y, bottom=host.top)


def pictures(draft: Draft) -> None:
    """Centred over low furniture at a wall, then on the longest bare walls."""
    for host in draft.pieces(*ART_CHANCES):
        if host.top < 1.3 and host.size[0] > 0.65 and draft.wants(ART_CHANCES[host.kind]):
            widest = host.size[0] * draft.rng.uniform(0.62, 0.95)
            mirrors = draft.chance({"dresser": 0.55, "sideboard": 0.3}.get(host.kind, 0))
            assets = draft.up_to("mirror", widest, lambda asset: asset.size[2] < TALL_MIRROR) if mirrors else []
            assets += draft.unused_first(draft.up_to("wall_art", widest))[:3]
            draft.add_first(
                relative(a, host, 0, host.size[1] / 2, bottom=max(host.top + 0.2, EYE_LEVEL - a.size[2] / 2))
                for a in assets
            )
    if draft.site.room.room_type == "bedroom" and not draft.pieces("mirror") and draft.wants(0.6):
        for mirror in draft.any("mirror", lambda asset: asset.size[2] >= TALL_MIRROR)[:1]:
            spots = (s for s in draft.stretches(mirror, 0.3) if s.length > mirror.size[0] + 0.35)
            draft.add_best((-s.length, against(mirror, s.wall, s.middle, 1.85 - mirror.size[2])) for s in spots)
    for _ in range(min(3, draft.count(2.3 + draft.area / 24) - len(draft.pieces(*HUNG)))):
        bare = sorted(draft.stretches(draft.usable["wall_art"][0], bottom=1.15), key=lambda s: -s.length)
        draft.add_first(
            against(asset, stretch.wall, stretch.middle, EYE_LEVEL - asset.size[2] / 2)
            for stretch in bare[:3]
            if stretch.length > 1.2
            for asset in draft.unused_first(draft.up_to("wall_art", stretch.length * 0.5))[:1]
        )


def ornaments(draft: Draft) -> None:
    room_type = draft.site.room.room_type
    things = [a for a in draft.usable["decor"] if all(shape_of(a.kind, tag).belongs(room_type) for tag in a.tags)]
    for host in (placed for kind in ORNAMENTS for placed in draft.layout.of_kind(kind)):
        (usual, tallest), width = ORNAMENTS[host.piece.kind], host.piece.size[0]
        crowded = any(placed.carrier is host for placed in draft.layout.placed)
        widest = math.inf if width > 0.7 else 0.21 if crowded else 0.27
        fitting = [asset for asset in things if asset.size[2] <= tallest and asset.size[0] < widest]
        count = min(draft.count(usual), 3 if width > 1 else 2 if width > 0.7 else 1)
        for spots in _ornament_spots(draft, host.piece, count):
            if draft.layout.counts["decor"] >= 3 + 6 * draft.appetite:
                return
            assets = draft.unused_first(draft.rng.sample(fitting, len(fitting)))[:3]
            draft.add_first(relative(asset, host.piece, x, y, bottom=z) for asset in assets for x, y, z in spots)


def _ornament_spots(draft: Draft, host: Piece, count: int) -> list[list[tuple[float, float, float]]]:
    """For each ornament, where to try it."""
    if not (surfaces := draft.assets[str(host.asset)].surfaces):
        return []
    surface, side = draft.rng.choice(surfaces), draft.sides()[0]
    level, (left, near, right, far) = surface["height"], surface["box"]
    x, y, half = (left + right) / 2, (near + far) / 2, (right - left) / 2
    offsets: list[list[float]]
    if host.kind in ("dining_table", "coffee_table"):
        offsets = [[0.0]] if count == 1 else [[way * min(0.24, half * 0.6)] for way in (side, -side)]
    elif host.size[0] < 0.7:
        beside_a_lamp = [(x + way * (half - 0.07), near + 0.07, level) for way in (side, -side)]
        return [[(x, y, level), *(beside_a_lamp if host.kind == "nightstand" else ())]] * count
    else:
        y = max(y, far - 0.2)
        outer, inner = max(half - 0.2, 0), max(half - 0.6, 0)
        offsets = [[side * outer, -side * outer], [-side * outer, side * inner], [-side * inner, side * inner]]
    return [[(x + offset, y, level) for offset in tries] for tries in offsets[:count]]
