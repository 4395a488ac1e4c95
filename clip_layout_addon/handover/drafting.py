"""Floors, furniture, walls, doors and windows, as a plan shows them."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
import shapely
from shapely import Geometry, LineString, Polygon, affinity

from ..buildings.drawings.fabric import OUTDOORS, Fabric, Hole, plan_of
from ..buildings.plans import grown
from ..domain.room import Piece, Room
from ..domain.room_types import ALL_ROOM_TYPES
from ..rules.outline import plan as footprint
from .pen import Pen, rounded
from .symbols import Mark, Span, Symbol, symbol_of

WIDEST_LEAF, LEAF = 1.25, 0.035
LEAVES = 9  # of a plant
MOST_REPEATS = 60


def draft(pen: Pen, rooms: Sequence[Room], fabric: Fabric) -> list[tuple[Geometry, float]]:
    """Returns what is drawn on the floors, each with how much it matters that no label covers it."""
    pen.draw(fabric.footprint, "floor")
    for room in rooms:
        is_wet = room.room_type in ALL_ROOM_TYPES and ALL_ROOM_TYPES[room.room_type].tiled_to
        pen.draw(plan_of(room), "outdoors" if room.extra.get(OUTDOORS) else "wet" if is_wet else "floor")
    shown = [(piece, symbol) for room in rooms for piece in room.objects if (symbol := symbol_of(piece))]
    taken = []
    for piece, symbol in sorted(shown, key=lambda each: (each[1].level, each[0].top)):
        for shape, tone in _shapes(piece, symbol):
            pen.draw(shape, tone)
        taken.append((footprint(piece), 1.0 if symbol.level else 0.02))
    pen.draw(fabric.railings, "frame")
    pen.draw(fabric.piers, "wall")
    for hole in fabric.holes:
        if hole.opening.kind == "window":
            _window(pen, hole)
        elif not hole.opening.extra.get("open"):
            taken += [(sector, 0.4) for sector in _door(pen, hole, rooms[hole.room])]
        if hole.opening.kind == "door" and (hole.beyond is None or rooms[hole.beyond].extra.get(OUTDOORS)):
            pen.draw(hole.plan, "overhead" if hole.opening.extra.get("open") else "thin")
    for room in rooms:
        for side in (opening for opening in room.openings if opening.extra.get("open")):
            pen.draw(LineString(sorted([side.a, side.b])).difference(fabric.walls.buffer(0.02)), "overhead")
        for zone in (zone for zone in room.ceiling_zones or [] if zone.height < 1.55):
            pen.draw(LineString([*zone.polygon, zone.polygon[0]]) & grown(plan_of(room), -0.03), "overhead")
    return taken


def _shapes(piece: Piece, symbol: Symbol) -> Iterator[tuple[Geometry, str]]:
    (width, depth, _), (x, y, _), flip = piece.size, piece.center, -1 if piece.mirrored else 1
    cos, sin = math.cos(piece.yaw), math.sin(piece.yaw)

    def placed(shape: Geometry) -> Geometry:
        return affinity.affine_transform(shape, (flip * cos, -sin, flip * sin, cos, x, y))

    box = shapely.box(-width / 2, -depth / 2, width / 2, depth / 2)
    body = footprint(piece) if piece.outline else placed(rounded(box, symbol.radius))
    if symbol.boxed:
        yield body, symbol.tone
    for mark in symbol.marks:
        for shape in map(placed, _marks(mark, _span(mark.x, width), _span(mark.y, depth))):
            yield shape & body if symbol.boxed else shape, mark.tone


def _span(span: Span, side: float) -> tuple[float, float]:
    low, high = ((at[0] - 0.5) * side + at[1] if isinstance(at, tuple) else (at - 0.5) * side for at in span)
    return low, high


def _marks(mark: Mark, x: tuple[float, float], y: tuple[float, float]) -> Iterator[Geometry]:
    count = min(max(1, round((x[1] - x[0]) / mark.every)), MOST_REPEATS) if mark.every else 1
    step = (x[1] - x[0]) / count
    for left in (x[0] + n * step for n in range(count)):
        if mark.shape == "line":
            slant = (0.3, 0.7) if mark.every else (0, 1)
            yield LineString([(left + slant[0] * step, y[0]), (left + slant[1] * step, y[1])])
        elif step <= 0 or y[1] <= y[0]:  # the piece is too small for it
            return
        elif mark.shape == "box":
            yield rounded(shapely.box(left, y[0], left + step, y[1]), mark.radius)
        else:
            turns = np.linspace(0, math.tau, 8 * LEAVES, endpoint=False)
            reach = 0.55 + 0.45 * np.abs(np.sin(turns * LEAVES / 2)) if mark.shape == "star" else np.ones_like(turns)
            ring = np.column_stack([np.cos(turns), np.sin(turns)]) * reach[:, None]
            yield Polygon(ring * (step / 2, (y[1] - y[0]) / 2) + (left + step / 2, sum(y) / 2))


def _window(pen: Pen, hole: Hole) -> None:
    pen.draw(hole.plan, "frame")
    ends = np.array([hole.opening.a, hole.opening.b])
    for offset in (-0.02, 0.02):
        pen.draw(LineString(ends + (hole.depth / 2 + offset) * hole.outward), "line")


def _door(pen: Pen, hole: Hole, room: Room) -> Iterator[Polygon]:
    """One whose swing is not known opens into its room, towards the nearer corner."""
    extra, a, b = hole.opening.extra, np.array(hole.opening.a), np.array(hole.opening.b)
    nearer = min(math.dist(a, corner) for corner in room.floor) <= min(math.dist(b, corner) for corner in room.floor)
    a, b = (a, b) if extra.get("hinge", "a" if nearer else "b") == "a" else (b, a)
    way = hole.outward if extra.get("swing") == "out" else -hole.outward
    if extra.get("swing") == "out":
        a, b = a + hole.depth * way, b + hole.depth * way
    for hinge, end in [(a, b)] if math.dist(a, b) < WIDEST_LEAF else [(a, (a + b) / 2), (b, (a + b) / 2)]:
        radius, turns = math.dist(hinge, end), np.linspace(0, math.pi / 2, 24)[:, None]
        arc, thickness = hinge + np.cos(turns) * (end - hinge) + np.sin(turns) * radius * way, (end - hinge) / radius
        pen.draw(LineString(arc), "thin")
        pen.draw(Polygon([hinge, arc[-1], arc[-1] + LEAF * thickness, hinge + LEAF * thickness]), "frame")
        yield Polygon([hinge, *arc])
