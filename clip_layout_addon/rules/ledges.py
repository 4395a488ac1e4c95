"""Where small things can go: tops, shelves, sills, walls, and the floor under and beside furniture."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..domain.kinds import kind_of, kinds_with, mounted
from ..domain.sills import BESIDE_A_JAMB, OVER_A_SILL, SHELL_SILL, sill_depth
from .boxes import Boxes, Pair, box_of, stacked
from .layouts import Layout, Placed, levels_of
from .roles import FIXTURE, roles_of
from .stretches import free_stretches

ON_A_RUG = "rug"
RAISED, ON_THE_FLOOR = ("top", "shelf"), ("beside", "floor", ON_A_RUG)  # sorts of ledge
# For each sort, the mount whose rules bind what goes there.
SORTS = {
    **dict.fromkeys((*RAISED, "seat", "sill", "under"), "surface"),
    **dict.fromkeys(ON_THE_FLOOR, "floor"),
    "wall": "wall",
}
CHECKED_AS = {kind_of(kind).mount: kind for kind in kinds_with("proxy")}  # by that mount
LOWEST_SILL, SHALLOWEST_SILL = 0.3, 0.08
SKIRTING, STRIP, BESIDE = 0.04, 0.6, 0.65  # the floor is used from so far from the wall, so deep, and so far aside
LOWEST, HIGHEST, OVER = 0.65, 2.1, 0.12  # on a wall; the last is the gap over furniture
UNDER = 0.36  # nothing taller is put under furniture
PLACE = (0.56, 0.36)  # what one person has of a table
SHORTEST = 0.45  # of a stretch of wall
_SEATS = kinds_with("light_seat")
ON_LEGS = set(kinds_with("table", "low_table", "slept_in", "light_seat")).difference(kinds_with("table_seat"))
TOP_ONLY = set(kinds_with("carrier", "light_seat")).difference(kinds_with("shelving", "table_seat"))
_ALONG_A_WALL = roles_of((*mounted("floor", "wall", "opening", "surface"), "keep_clear", "window", "door"))


@dataclass(frozen=True, eq=False)
class Ledge:
    """Its box reaches up to its headroom. That of a wall has no depth, and things hang on its front."""

    sort: str
    box: Boxes
    host: Placed | None = None
    at: str = ""  # the host's kind, or "door"

    @property
    def place(self) -> str:
        """As a group names it: "desk", "shelf bookcase", "under bed", "wall"."""
        return self.at if self.sort == "top" else f"{self.sort} {self.at}".strip()

    @property
    def carrier(self) -> Placed | None:
        """The piece whose box holds what is put here."""
        return self.host if SORTS[self.sort] == "surface" else None

    @property
    def extent(self) -> tuple[float, float, float]:
        """Along it, across it, and out from it."""
        box = self.box
        if self.sort == "wall":
            return 2 * box.half_x, box.top - box.bottom, STRIP
        return 2 * box.half_x, 2 * box.half_y, box.top - box.bottom


def ledges_in(layout: Layout) -> list[Ledge]:
    of_pieces = [ledge for placed in layout.placed for ledge in ledges_of(layout, placed)]
    return [*of_pieces, *_along_walls(layout), *_sills(layout)]


def ledges_of(layout: Layout, host: Placed) -> Iterator[Ledge]:
    kind, box, ceiling = host.piece.kind, host.box, layout.site.height
    mount = kind_of(kind).mount
    for level in levels_of(host):
        if level.bottom < box.bottom + 0.003 and mount == "floor":
            if kind in ON_LEGS:
                yield Ledge("under", level._replace(top=min(level.top - 0.02, UNDER)), host, kind)
        elif level.bottom > box.top - 0.02 or kind not in TOP_ONLY:
            is_shelf = level.top < box.top and (kind in kinds_with("shelving") or mount == "wall")
            yield Ledge("shelf" if is_shelf else "top", level._replace(top=min(level.top, ceiling - 0.05)), host, kind)
    if mount == "under":
        yield Ledge(ON_A_RUG, box.part(0, 0, 0.8 * box.half_x, 0.8 * box.half_y)._replace(bottom=0.0, top=1.0), host)
    elif mount == "floor" and kind not in kinds_with("table_seat", "fitted"):
        for side in (-1, 1):
            deep = max(min(box.half_y, 0.7), STRIP / 2)
            strip = box.part(side * (box.half_x + BESIDE / 2), box.half_y - deep - SKIRTING, BESIDE / 2, deep)
            yield Ledge("beside", strip._replace(bottom=0.0, top=HIGHEST), host, kind)
        yield from _wall_over(layout, host)


def _wall_over(layout: Layout, host: Placed) -> Iterator[Ledge]:
    box, top = host.box, min(HIGHEST, layout.site.height - 0.2)
    if box.top > top - 0.5 or 2 * box.half_x < SHORTEST:
        return
    for wall in layout.site.walls:
        x, y = wall.local((box.x, box.y))
        is_behind = abs(y + box.half_y) < 0.15 and math.cos(wall.yaw - host.piece.yaw) > 0.99
        left, right = max(x - box.half_x, -wall.size[0] / 2), min(x + box.half_x, wall.size[0] / 2)
        if is_behind and right - left > SHORTEST:
            over = box_of(wall).part((left + right) / 2, 0.0, (right - left) / 2, 0.0)
            yield Ledge("wall", over._replace(bottom=max(box.top + OVER, 0.95), top=top), host, host.piece.kind)


def places_at(layout: Layout, table: Placed) -> list[Ledge]:
    """The part of a table before each of its seats, as far as the seat's box leaves it free."""
    top, found = table.box, []
    for seat in layout.of_kind(*_SEATS):
        pair = Pair(seat.box, top)
        if pair.gap > 0.2 or pair.b_y > 0:
            continue
        # Along the seat's own line of sight, from its middle: where the table begins, and its middle.
        near = seat.box.half_y + max(pair.gap, 0) + 0.025 + 0.06 * top.radius / max(top.half_x, 1e-6)
        far = -pair.b_y + (0.3 if top.half_x > top.half_y + 0.3 and abs(pair.sin) > 0.7 else -0.01)
        depth = min(PLACE[1], far - near)
        box = seat.box.part(0.0, -near - depth / 2, PLACE[0] / 2, depth / 2)
        box = box._replace(cos=-box.cos, sin=-box.sin, bottom=top.top, top=top.top + 0.4)
        if depth > 0.15 and Pair(top, box._replace(half_x=0.19)).b_is_within_a():
            found.append(Ledge("seat", box, table, table.piece.kind))
    return found


def _along_walls(layout: Layout) -> Iterator[Ledge]:
    """Each stretch with nothing at it has its floor and its wall."""
    layouts, site = layout.layouts, layout.site
    roles = layouts.roles[layout.number]
    boxes = layouts.at(layout.number, np.flatnonzero(_ALONG_A_WALL[roles]))
    boxes = boxes._replace(half_y=np.maximum(boxes.half_y, 0.06))
    is_window = roles[_ALONG_A_WALL[roles]] == FIXTURE["window"]
    doors = stacked([box_of(opening) for opening in site.openings if opening.kind == "door"])
    top = min(HIGHEST, site.height - 0.2)
    for sort, blocking in (("floor", (boxes.bottom < 1.0) & ~is_window), ("wall", boxes.top > 0.5)):
        for free in free_stretches(site.walls, boxes.take(blocking).corners(), 0.01, 0.4):
            if free.length < SHORTEST:
                continue
            wall, half = box_of(free.wall), free.length / 2 - SKIRTING
            if sort == "wall":
                yield Ledge(sort, wall.part(free.middle, 0.0, half - 0.08, 0.0)._replace(bottom=LOWEST, top=top))
                continue
            box = wall.part(free.middle, -SKIRTING - STRIP / 2, half, STRIP / 2)._replace(bottom=0.0, top=top)
            yield Ledge(sort, box)
            if free.length < 3 and (Pair(box, doors).gap < 0.3).any():
                yield Ledge("beside", box, at="door")


def _sills(layout: Layout) -> Iterator[Ledge]:
    """A scene's reader measures its sills. In a room from no scene, they are those of our shell."""
    for wall, window, left, right in layout.site.window_spans:
        depth = sill_depth(window.extra, 0 if layout.site.room.to_world else SHELL_SILL)
        if depth > SHALLOWEST_SILL and window.bottom > LOWEST_SILL:
            depth, headroom = min(depth, SHELL_SILL), min(OVER_A_SILL, window.size[2] / 2)
            half = (right - left) / 2 - BESIDE_A_JAMB
            box = box_of(wall).part((left + right) / 2, depth / 2, half, depth / 2 - 0.005)
            yield Ledge("sill", box._replace(bottom=window.bottom, top=window.bottom + headroom))
