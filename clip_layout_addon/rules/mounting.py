"""From a pose to a piece: on the floor, on a surface, on a wall, at a window or from the ceiling."""

import math
from dataclasses import replace

import shapely

from ..domain.asset import Asset
from ..domain.kinds import CARRIED, HUNG, TABLES
from ..domain.room import Opening, Piece
from .outline import plan
from .site import Site
from .stretches import free_stretches, wall_lines

GAP = 0.006  # between a wall and what hangs on it
LEAST_PROUD = 0.025  # a flatter poster would not count as in the room when the scene is read again
SNAP = 0.12
MOST_PROUD = 0.11  # of a sill or handle that a curtain still hangs before
SHORTEST_CORD = 0.6  # a lamp that hangs lower than this is a pendant for a table
SHORTEST_CURTAIN = 1.2  # anything shorter is a blind
CURTAIN_STRETCH = 1.6  # how far a finished mesh may be pulled or gathered


def mount(site: Site, asset: Asset, x: float, y: float, yaw: float, bottom: float) -> Piece:
    """`bottom` says which surface, how high on a wall, or how long a cord. It is not checked that the piece fits."""
    ceiling = site.room.ceiling_height
    piece = asset.at(x, y, yaw, ceiling)
    if asset.kind in CARRIED:
        levels = [(level, host.piece.id) for host in site.placed for level in host.levels_for(piece)]
        level, on = min(levels, key=lambda found: abs(found[0] - bottom), default=(bottom, None))
        return replace(_spanning(piece, level, level + asset.size[2]), on=on)
    if asset.kind in HUNG:
        bottom = min(bottom, ceiling - 0.1 - asset.size[2])
        return _spanning(_on_wall(site, asset, piece), bottom, bottom + asset.size[2])
    if asset.kind == "curtain":
        return _at_window(site, asset, piece)
    if asset.kind == "ceiling_lamp" and not asset.model and asset.size[2] > SHORTEST_CORD:
        return _spanning(piece, min(bottom, ceiling - SHORTEST_CORD), ceiling)
    return piece if asset.kind in ("ceiling_lamp", "rug") else _beside_own(site, asset, piece)


def _beside_own(site: Site, asset: Asset, piece: Piece) -> Piece:
    """A chair is drawn out from under the user's table, and anything stands on the user's rug, not in it."""
    own = [placed for placed in site.placed if placed.piece.asset is None]
    for table in (placed for placed in own if placed.piece.kind in TABLES and asset.kind == "chair"):
        if not (under := table.plan.intersection(plan(piece))).is_empty:
            depth = max(piece.local(point)[1] for point in shapely.get_coordinates(under)) + piece.size[1] / 2
            piece = asset.at(*piece.point(0, depth + GAP), piece.yaw, 0)
    rugs = [rug.piece.top for rug in own if rug.piece.kind == "rug" and rug.plan.intersects(plan(piece))]
    return _spanning(piece, max(rugs) + 5e-4, max(rugs) + 5e-4 + asset.size[2]) if rugs else piece


def unaided(site: Site, asset: Asset, x: float, y: float, yaw: float, bottom: float) -> Piece:
    """Exactly at the pose, not settled onto a surface or wall. Curtains and cords have no size until they are cut."""
    if asset.kind in CARRIED | HUNG:
        return _spanning(asset.at(x, y, yaw, 0), bottom, bottom + asset.size[2])
    return mount(site, asset, x, y, yaw, bottom)


def _spanning(piece: Piece, bottom: float, top: float) -> Piece:
    height = piece.size[2] if abs(top - bottom - piece.size[2]) < 1e-9 else round(top - bottom, 4)
    return replace(piece, center=(*piece.center[:2], top - height / 2), size=(*piece.size[:2], height))


def _wall_behind(site: Site, piece: Piece) -> Piece | None:
    for wall in site.walls:
        x, y = wall.local(piece.center)
        if abs(y + piece.size[1] / 2) < SNAP and abs(x) < wall.size[0] / 2 and math.cos(wall.yaw - piece.yaw) > 0.99:
            return wall
    return None


def _on_wall(site: Site, asset: Asset, piece: Piece) -> Piece:
    if wall := _wall_behind(site, piece):
        out = max(asset.size[1] / 2 + GAP, LEAST_PROUD - asset.size[1] / 2)
        return asset.at(*wall.point(wall.local(piece.center)[0], -out), wall.yaw, 0)
    return piece


def window_span(wall: Piece, window: Opening) -> tuple[float, float] | None:
    (a, off_a), (b, off_b) = sorted(map(wall.local, (window.a, window.b)))
    a, b = max(a, -wall.size[0] / 2), min(b, wall.size[0] / 2)
    return (a, b) if max(abs(off_a), abs(off_b)) < 0.15 and b - a > 0.3 else None


def _at_window(site: Site, asset: Asset, piece: Piece) -> Piece:
    """Cut to the window that it is at, with the margins that corners, doors and furniture leave."""
    if not (wall := _wall_behind(site, piece)):
        return piece
    x = wall.local(piece.center)[0]
    spans = ((window, span) for window, _ in site.windows if (span := window_span(wall, window)))
    spans = (found for found in spans if not found[0].extra.get("interior"))
    if not (found := next(((window, span) for window, span in spans if span[0] < x < span[1]), None)):
        return piece
    (window, (left, right)), (width, depth, height) = found, asset.size
    is_blind = height < SHORTEST_CURTAIN
    top = min(site.room.ceiling_height - 0.02, window.top + (0.14 if is_blind else 0.22))
    bottom, margin = (top - height, 0.04) if is_blind else (0.02, 0.3)
    behind = shapely.polygons(wall.rectangle(left - margin, right + margin, -MOST_PROUD, 0))
    frames = shapely.get_coordinates(
        [f.plan & behind for f in site.fittings if f.piece.top > bottom and f.piece.bottom < top]
    )
    proud = max((-wall.local(point)[1] for point in frames), default=0.0)
    obstacles = [p.corners() for p in site.pieces if p.top > bottom and p.bottom < top and p.kind != "rug"]
    obstacles += [shapely.oriented_envelope(door).exterior.coords[:4] for door in site.clear_areas[: len(site.doors)]]
    for free in free_stretches([wall], obstacles + wall_lines(site.walls), 0.02, proud + depth + 2 * GAP):
        if free.left < left + 0.06 and free.right > right - 0.06:
            left, right = max(left - margin, free.left + 0.02), min(right + margin, free.right - 0.02)
            break
    if asset.model and abs(math.log((right - left) / width)) > math.log(CURTAIN_STRETCH):
        return piece
    cut = replace(asset, size=(round(right - left, 4), depth, height), outline=[])
    return _spanning(cut.at(*wall.point((left + right) / 2, -proud - depth / 2 - GAP), wall.yaw, 0), bottom, top)


def covers_a_window(site: Site, curtain: Piece) -> bool:
    """True for a curtain that `mount` has cut to a window."""
    wall = _wall_behind(site, curtain)
    spans = [span for window, _ in site.windows if wall and (span := window_span(wall, window))]
    x, half = wall.local(curtain.center)[0] if wall else 0, curtain.size[0] / 2
    return curtain.bottom > 0.01 and any(x - half < left + 0.1 and x + half > right - 0.1 for left, right in spans)
