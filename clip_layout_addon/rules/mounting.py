"""From a pose to a piece: on the floor, on a surface, on a wall, at a window or from the ceiling."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..domain.asset import Asset
from ..domain.kinds import MOUNTS, Fit, fit_of, kind_of, mounted
from ..domain.room import Piece
from ..domain.rule import Names
from .boxes import Boxes, Pair, corner_radius
from .fitting import fit_to_walls
from .layouts import NO_CARRIER, Layout, Layouts, Proposals
from .roles import CLASHES, COLLIDES, FIXTURE, OUTSIDE, OWN, ROLES, RULE_NUMBERS, TUCKS, kind_number, roles_of
from .site import Site
from .stretches import free_stretches

GAP = 0.004  # between a wall and what hangs on it
SNAP = 0.12  # how far a pose may be from the wall or surface that it is meant for
BASE, OVERHANG = 0.65, 0.04  # a thing stands on this share of its width at least, and overhangs by this much at most
PAST_THE_FRONT = 0.25  # the share of its depth by which a TV may stand out over the front of what carries it
MOST_PROUD = 0.11  # of a sill or handle that a curtain still hangs before
SHORTEST_CORD = 0.6  # a lamp that hangs lower than this is a pendant for a table
SHORTEST_CURTAIN = 1.2  # anything shorter is a blind
CURTAIN_STRETCH = 1.6  # how far a finished mesh may be pulled or gathered
OFF_CENTRE = 0.3  # how far a thing is moved to hang over the middle of another
_SCREENS = roles_of(("screen",))
_OWN_RUGS = roles_of(mounted("under")) & (np.arange(ROLES) >= OWN)
_OWN_TABLES = np.roll(TUCKS, OWN, axis=1)  # [kinds, roles]
_CLOSED_TABLES = _OWN_TABLES | (TUCKS.any(axis=1, keepdims=True) & roles_of(("no_kneehole",)))


def mount(
    layouts: Layouts,
    rooms: np.ndarray,
    assets: Sequence[Asset],
    which: np.ndarray,
    poses: np.ndarray,
    settle: bool = True,
) -> Proposals:
    """The assets `which` at `poses`, whose rows are x, y, yaw and the height of the underside.

    That height says which surface, how high on a wall, or how long a cord. Without `settle`, nothing is moved to a
    surface or wall; what is cut to fit is still cut, as it has no size before that.
    """
    fits = [fit_of(asset.kind, asset.tags) for asset in assets]
    facts = np.array([_facts(asset, fit, settle) for asset, fit in zip(assets, fits, strict=True)], float).T[:, which]
    kinds, mounts, width, depth, height, radius, is_finished, is_fitted, low, high = facts
    kinds, (x, y, yaw, bottom), ceiling = kinds.astype(int), poses.copy(), layouts.heights[rooms]
    on_floor, _, on_surface, on_wall, hanging, at_window = (mounts == n for n in range(len(MOUNTS)))
    has_cord = (is_finished == 0) & (height > SHORTEST_CORD)
    lowest = np.where(has_cord, np.minimum(bottom, ceiling - SHORTEST_CORD), ceiling - height)
    bottom = np.where(hanging, lowest, bottom.clip(low, high) * (on_surface | on_wall))
    top = np.where(hanging, ceiling, bottom + height)
    boxes = Boxes(x, y, np.cos(yaw), np.sin(yaw), width / 2, depth / 2, radius, bottom, top)
    proposals = Proposals(rooms, kinds, boxes, np.full(len(rooms), NO_CARRIER), np.ones(len(rooms), bool))
    if on_surface.any():
        _onto_surfaces(layouts, proposals, on_surface.nonzero()[0], settle)
    if settle and on_wall.any():
        for over in {fit.over for fit in fits if fit and fit.over}:
            wanting = np.array([fit is not None and fit.over == over for fit in fits])[which]
            _centre_over(layouts, proposals, (wanting & on_wall).nonzero()[0], over)
        _hang(layouts, proposals, on_wall.nonzero()[0])
    if len(fitted := (on_floor & (is_fitted > 0)).nonzero()[0]):
        fit_to_walls(layouts, proposals, fitted, [(assets[n], fits[n] or Fit()) for n in which[fitted]])
    if at_window.any():
        _cut_to_windows(layouts, proposals, at_window.nonzero()[0], [assets[n] for n in which[at_window]])
    if on_floor.any():
        _make_way(layouts, proposals, on_floor.nonzero()[0], _CLOSED_TABLES if settle else _OWN_TABLES)
    return proposals


def mount_of(asset: Asset) -> str:
    fit = fit_of(asset.kind, asset.tags)
    return "wall" if fit and fit.heights else kind_of(asset.kind).mount


def _facts(asset: Asset, fit: Fit | None, settle: bool) -> tuple[float, ...]:
    heights = fit.heights if fit and fit.heights and settle else (-math.inf, math.inf)
    is_fitted, radius = bool(fit and (settle or fit.widths)), corner_radius(asset.size, asset.outline)
    numbers = kind_number(asset.kind), MOUNTS.index(mount_of(asset))
    return *numbers, *asset.size, radius, bool(asset.model), is_fitted, *heights


def piece_of(proposals: Proposals, n: int, asset: Asset) -> Piece:
    x, y, cos, sin, half_x, _, _, bottom, top = (float(field[n]) for field in proposals.boxes)
    width, height = (
        own if abs(length - own) < 1e-6 else round(length, 4)
        for length, own in ((2 * half_x, asset.size[0]), (top - bottom, asset.size[2]))
    )
    piece = Piece(
        asset.kind, (x, y, top - height / 2), (width, asset.size[1], height), math.atan2(sin, cos), None, asset.id
    )
    keeps_its_plan = asset.outline and width == asset.size[0]
    return replace(piece, outline=[piece.point(*corner) for corner in asset.outline]) if keeps_its_plan else piece


def _pairs(
    layouts: Layouts, proposals: Proposals, which: np.ndarray, wanted: np.ndarray
) -> tuple[np.ndarray, np.ndarray, Pair]:
    """Each of these proposals with each slot in its room that `wanted`, [which, slots], names."""
    n, slots = wanted.nonzero()
    n = which[n]
    return n, slots, Pair(proposals.boxes.take(n), layouts.at(proposals.rooms[n], slots))


def _best(n: np.ndarray, misfit: np.ndarray) -> np.ndarray:
    """For each proposal among `n`, the place of its least misfit, if that is finite."""
    order = np.lexsort((misfit, n))
    first = order[np.flatnonzero(np.diff(n[order], prepend=-1))]
    return first[np.isfinite(misfit[first])]


def _onto_surfaces(layouts: Layouts, proposals: Proposals, which: np.ndarray, settle: bool) -> None:
    """Onto the surface that is nearest in height, and away from its edge."""
    boxes = proposals.boxes
    n, slots, pair = _pairs(layouts, proposals, which, layouts.roles_in(proposals.rooms[which]) == FIXTURE["surface"])
    thing, surface = pair.a, pair.b
    spare_x, spare_y = (
        half - np.where(np.isinf(surface.top), np.maximum(BASE * reach, reach - OVERHANG), reach)
        for half, reach in zip((surface.half_x, surface.half_y), pair.a_reach, strict=True)
    )
    x, y = np.minimum(np.maximum(pair.a_x, -spare_x), spare_x), np.minimum(np.maximum(pair.a_y, -spare_y), spare_y)
    # Its back would be in the wall if it overhung evenly.
    is_deep = _SCREENS[proposals.kinds[n]] & np.isinf(surface.top) & (pair.a_reach[1] > surface.half_y)
    y = np.where(is_deep, surface.half_y - pair.a_reach[1], y)
    spare_y = np.where(is_deep, surface.half_y - (1 - PAST_THE_FRONT) * pair.a_reach[1], spare_y)
    moved, height = np.hypot(x - pair.a_x, y - pair.a_y), thing.top - thing.bottom
    fits = (spare_x >= 0) & (spare_y >= 0) & (moved < SNAP) & (height < surface.top - surface.bottom)
    best = _best(n, np.where(fits, np.abs(surface.bottom - thing.bottom) + moved, np.inf))
    n, surface = n[best], surface.take(best)
    proposals.supported[which] = False
    proposals.supported[n], proposals.carriers[n] = True, layouts.owners[proposals.rooms[n], slots[best]]
    if settle:
        boxes.x[n], boxes.y[n] = surface.point(x[best], y[best])
        boxes.bottom[n], boxes.top[n] = surface.bottom, surface.bottom + height[best]


def _walls_behind(layouts: Layouts, proposals: Proposals, which: np.ndarray) -> tuple[np.ndarray, Boxes, np.ndarray]:
    """Those of the proposals that have one, their walls, and how far along these they are."""
    n, _, pair = _pairs(layouts, proposals, which, layouts.roles_in(proposals.rooms[which]) == FIXTURE["wall"])
    off = np.abs(pair.a_y + pair.a.half_y)
    best = _best(n, np.where((off < SNAP) & (np.abs(pair.a_x) < pair.b.half_x) & (pair.cos > 0.99), off, np.inf))
    return n[best], pair.b.take(best), pair.a_x[best]


def _centre_over(layouts: Layouts, proposals: Proposals, which: np.ndarray, over: Names) -> None:
    n, _, pair = _pairs(layouts, proposals, which, roles_of(over)[layouts.roles_in(proposals.rooms[which])])
    is_near = (pair.cos > 0.99) & (np.abs(pair.a_x) < OFF_CENTRE) & (pair.gap < SNAP)
    best = _best(n, np.where(is_near, np.abs(pair.a_x), np.inf))
    boxes, n, host = proposals.boxes, n[best], pair.b.take(best)
    boxes.x[n], boxes.y[n] = host.point(0.0, pair.a_y[best])
    lift = np.maximum(host.top + GAP - boxes.bottom[n], 0)
    boxes.bottom[n], boxes.top[n] = boxes.bottom[n] + lift, boxes.top[n] + lift


def _hang(layouts: Layouts, proposals: Proposals, which: np.ndarray) -> None:
    boxes, (n, wall, along) = proposals.boxes, _walls_behind(layouts, proposals, which)
    half_y, height = boxes.half_y[n], boxes.top[n] - boxes.bottom[n]
    boxes.x[n], boxes.y[n] = wall.point(along, -half_y - GAP)
    boxes.cos[n], boxes.sin[n] = wall.cos, wall.sin
    boxes.top[n] = np.minimum(boxes.top[n], layouts.heights[proposals.rooms[n]] - 0.1)
    boxes.bottom[n] = boxes.top[n] - height
    proposals.supported[which] = False
    proposals.supported[n] = (np.abs(along) + 0.7 * boxes.half_x[n] < wall.half_x) & (boxes.bottom[n] > 0.12)


def _make_way(layouts: Layouts, proposals: Proposals, which: np.ndarray, closed: np.ndarray) -> None:
    """A chair is drawn out from a `closed` table, whose legs are not known. All stands on the user's rug, not in it."""
    boxes, roles = proposals.boxes, layouts.roles_in(proposals.rooms[which])
    if (tables := closed[proposals.kinds[which, None], roles]).any():
        n, _, pair = _pairs(layouts, proposals, which, tables)
        under = (pair.gap < GAP) & (pair.gap > -2 * pair.a.half_y) & (pair.b_y < 0)
        boxes.x[n[under]], boxes.y[n[under]] = pair.a.take(under).point(0.0, GAP - pair.gap[under])
    if (rugs := _OWN_RUGS[roles]).any():
        n, _, pair = _pairs(layouts, proposals, which, rugs)
        lift = np.zeros(len(boxes.x))
        np.maximum.at(lift, n, np.where(pair.gap < 0, pair.b.top + 5e-4, 0))
        boxes.bottom[:], boxes.top[:] = boxes.bottom + lift, boxes.top + lift


def at_each_window(site: Site, asset: Asset) -> list[tuple[float, float, float, float]]:
    """The poses from which `mount` cuts a curtain to one."""
    spans = site.window_spans
    return [(*wall.point((left + right) / 2, -asset.size[1] / 2), wall.yaw, 0.0) for wall, _, left, right in spans]


def _cut_to_windows(layouts: Layouts, proposals: Proposals, which: np.ndarray, assets: list[Asset]) -> None:
    cuts: dict[tuple[int, int, str], Boxes | None] = {}
    for n, asset in zip(which.tolist(), assets, strict=True):
        layout, box = layouts.rooms[proposals.rooms[n]], proposals.boxes.take(n)
        cut = None
        for number, (wall, window, left, right) in enumerate(layout.site.window_spans):
            x, y = wall.local((box.x, box.y))
            parallel = box.cos * math.cos(wall.yaw) + box.sin * math.sin(wall.yaw) > 0.99
            if parallel and left < x < right and abs(y + box.half_y) < SNAP:
                if (key := (layout.number, number, asset.id)) not in cuts:
                    cuts[key] = _curtain(layout, asset, wall, window, left, right)
                cut = cuts[key]
        proposals.supported[n] = cut is not None
        for field, value in zip(proposals.boxes, cut or (), strict=False):
            field[n] = value


def _curtain(layout: Layout, asset: Asset, wall: Piece, window: Piece, left: float, right: float) -> Boxes | None:
    """As wide as the window, with the margins that corners, doors and furniture leave."""
    (width, depth, height), layouts = asset.size, layout.layouts
    is_blind = height < SHORTEST_CURTAIN
    top = min(layout.site.height - 0.02, window.top + (0.14 if is_blind else 0.22))
    bottom, margin = (top - height, 0.04) if is_blind else (0.02, 0.3)
    roles, boxes = layouts.roles[layout.number], Boxes(*layouts.boxes[:, layout.number])
    level, frames = (boxes.top > bottom) & (boxes.bottom < top), roles == FIXTURE["fitting"]
    own = Boxes(*wall.point((left + right) / 2, 0), math.cos(wall.yaw), math.sin(wall.yaw), 0, 0, 0, bottom, top)
    proud = 0.0
    if (level & frames).any():
        pair = Pair(own.part(0, 0, (right - left) / 2 + margin, MOST_PROUD), boxes.take(level & frames))
        proud = min(MOST_PROUD, (pair.b_reach[1] - pair.b_y)[pair.gap < 0].max(initial=0))
    rules = CLASHES[kind_number(asset.kind), roles]
    solid = (rules == RULE_NUMBERS[COLLIDES]) | (rules == RULE_NUMBERS[OUTSIDE]) | (roles == FIXTURE["keep_clear"])
    middle = (left + right) / 2
    for free in free_stretches([wall], boxes.take(solid & level & ~frames).corners(), 0.02, proud + depth + 2 * GAP):
        if free.left < left + 0.06 and free.right > right - 0.06:
            left, right = max(left - margin, free.left + 0.02), min(right + margin, free.right - 0.02)
            break
    if asset.model and abs(math.log((right - left) / width)) > math.log(CURTAIN_STRETCH):
        return None
    return own.part((left + right) / 2 - middle, -proud - depth / 2 - GAP, (right - left) / 2, depth / 2)
