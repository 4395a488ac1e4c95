"""Setting a piece flush against its wall, and sliding or cutting it to the free stretch, as its `Fit` says."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..domain.asset import Asset
from ..domain.kinds import KINDS, Fit
from ..domain.room import Piece
from ..domain.rule import POINT, Names
from .boxes import Boxes, Pair, box_of, stacked
from .layouts import Layout, Layouts, Proposals
from .roles import CLASHES, FIXTURE, kind_number, roles_of
from .stretches import Stretch, free_stretches

JOINT = 0.003  # between a fitted piece and what it meets
REACH = 0.25  # how far its pose may be from the wall
SKIRTING = 0.05  # it stands before a kink or a moulding that is no deeper, and stops at any other
WALLED = 0.08  # an end this near to a wall meets it
TALLEST = 3.0  # it stops short of a higher ceiling
GAP = 1.6  # the longest stretch that is a mere gap
WINDOWS = ("window",)


class _Place(NamedTuple):
    stretch: Stretch
    proud: float  # from the wall to the piece's back
    walled: set[str]  # its ends that meet a wall


def obstacles_to(layout: Layout, kind: str, bottom: float, top: float) -> np.ndarray:
    """[n, 4, 2]: the corners of all that keeps out a piece of this kind between these heights."""
    roles, boxes = layout.layouts.roles[layout.number], Boxes(*layout.layouts.boxes[:, layout.number])
    in_the_way = (CLASHES[kind_number(kind), roles] >= 0) & (boxes.top > bottom) & (boxes.bottom < top)
    found = [boxes.take(in_the_way).corners()]
    bans = (rule for rule in KINDS[kind].rules if rule.never and not rule.unless and rule.weight >= POINT)
    for rule in (rule for rule in bans if rule.of == WINDOWS):
        covered = roles_of(WINDOWS)[roles] & (rule.above is None or top > boxes.bottom + rule.above)
        found.append(boxes.take(covered).ahead(rule.reach).corners())
    return np.concatenate(found)


def fit_to_walls(
    layouts: Layouts, proposals: Proposals, which: np.ndarray, fitted: Sequence[tuple[Asset, Fit]]
) -> None:
    """One asset and its fit for each of the proposals `which`. Those that find no stretch are not supported."""
    boxes, known = proposals.boxes, dict[tuple[object, ...], list[_Place]]()
    proposals.supported[which] = False
    for n, (asset, fit), (number, along) in zip(which, fitted, _walls_at(layouts, proposals, which), strict=True):
        if number < 0:
            continue
        layout, (width, depth, height) = layouts.rooms[proposals.rooms[n]], asset.size
        wall, is_cut = layout.site.walls[number], not asset.model
        if fit.to_ceiling and is_cut and layout.site.height <= TALLEST:
            height = layout.site.height - JOINT
        if (key := (layout.number, number, asset.kind, depth, height)) not in known:
            known[key] = _places(layout, wall, asset.kind, depth, height)
        place = min(known[key], key=lambda place: _misses(place.stretch, along), default=None)
        if not place or _misses(place.stretch, along) > 0.1:
            continue
        if span := _span(place, fit, along, width, (fit.widths if is_cut else None) or (width, width)):
            boxes.x[n], boxes.y[n] = wall.point(sum(span) / 2, -place.proud - depth / 2)
            boxes.cos[n], boxes.sin[n] = math.cos(wall.yaw), math.sin(wall.yaw)
            boxes.half_x[n], boxes.top[n] = (span[1] - span[0]) / 2, boxes.bottom[n] + height
            proposals.supported[n] = True


def gaps_beside(layout: Layout, kind: str, neighbours: Names) -> list[tuple[float, float, float, float]]:
    """A pose for a piece of this kind in each short stretch that ends at one of these kinds."""
    (_, depth, height), beside = KINDS[kind].size, stacked([placed.box for placed in layout.of_kind(*neighbours)])
    stretches = free_stretches(layout.site.walls, obstacles_to(layout, kind, 0.0, height), SKIRTING, depth)
    gaps = (box_of(s.wall).part(s.middle, -depth / 2, s.length / 2, depth / 4) for s in stretches if s.length < GAP)
    return [(gap.x, gap.y, math.atan2(gap.sin, gap.cos), 0.0) for gap in gaps if Pair(gap, beside).gap.min() < WALLED]


def _walls_at(layouts: Layouts, proposals: Proposals, which: np.ndarray) -> list[tuple[int, float]]:
    """For each proposal, which of its site's straightened walls is behind it, or -1, and how far along that it is."""
    numbers, alongs = np.zeros(len(which), int), np.zeros(len(which))
    for room in np.unique(proposals.rooms[which]):
        own = proposals.rooms[which] == room
        pair = Pair(proposals.boxes.take((which[own], None)), layouts.rooms[room].site.wall_boxes)
        off = np.abs(pair.a_y + pair.a.half_y)
        off = np.where((off < REACH) & (np.abs(pair.a_x) < pair.b.half_x) & (pair.cos > 0.98), off, np.inf)
        nearest = off.argmin(axis=1)
        numbers[own] = np.where(np.isfinite(off.min(axis=1)), nearest, -1)
        alongs[own] = pair.a_x[np.arange(len(nearest)), nearest]
    return list(zip(numbers.tolist(), alongs.tolist(), strict=True))


def _places(layout: Layout, wall: Piece, kind: str, depth: float, height: float) -> list[_Place]:
    beside = [side for side in layout.site.open_sides if math.cos(side.yaw - wall.yaw) > 0.98]
    gaps = [box_of(side).ahead(2 * SKIRTING).corners()[None] for side in beside]
    corners, frame = np.concatenate([obstacles_to(layout, kind, 0.0, height), *gaps]), box_of(wall)
    along, back = frame.local(corners[..., 0], corners[..., 1])
    out, half = -back.min(axis=1), wall.size[0] / 2
    is_thin = (out < SKIRTING) & (along.max(axis=1) > 0.01 - half) & (along.min(axis=1) < half - 0.01)
    proud = float(out[is_thin].max(initial=0)) + JOINT
    (slots,) = (layout.layouts.roles[layout.number] == FIXTURE["wall"]).nonzero()
    walls, places = layout.layouts.at(layout.number, slots), []
    for free in free_stretches([wall], corners, proud - JOINT / 2, proud + depth + JOINT):
        ends = {"left": free.left, "right": free.right}
        walled = {
            side
            for side, x in ends.items()
            if Pair(frame.part(x, -proud - 0.6 * depth, 0, 0), walls).gap.min() < WALLED
        }
        places.append(_Place(Stretch(wall, free.left + JOINT, free.right - JOINT), proud, walled))
    return places


def _misses(stretch: Stretch, along: float) -> float:
    return max(stretch.left - along, along - stretch.right)


def _span(
    place: _Place, fit: Fit, along: float, width: float, widths: tuple[float, float]
) -> tuple[float, float] | None:
    """Its ends along the wall."""
    free, (least, most) = place.stretch, widths
    if free.length < least - 1e-6 or not place.walled.issuperset(fit.walled):
        return None
    if free.length < width + fit.snap and free.length <= most + 1e-6:
        return free.left, free.right
    width = min(width, most)
    spare = {"left": along - width / 2 - free.left, "right": free.right - along - width / 2}
    side = min(fit.walled or spare, key=spare.__getitem__)
    if fit.walled and (spare[side] > fit.snap or (len(fit.walled) > 1 and free.length > width + WALLED)):
        return None
    if spare[side] > fit.snap:
        return along - width / 2, along + width / 2
    return (free.left, free.left + width) if side == "left" else (free.right - width, free.right)
