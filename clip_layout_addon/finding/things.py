"""What stands in a room already: furniture, stairs, built-ins, and fittings such as frames and skirting."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import shapely
from shapely import Geometry, Polygon

from ..geometry.outline import strip_ahead
from ..recognition.names import names_furniture
from ..scene.room import BUILT_IN, FITTING, STAIR, Opening
from ..scene.survey import OPENINGS
from .meshes import components
from .openings import edges_of
from .parts import is_stair
from .plans import grown, hull, is_wide, polygons, shadow, without_holes
from .soup import Soup
from .spaces import Space
from .walls import HEADROOM

LARGEST_PIECE, LARGEST_FAMILY = 4.6, 3.4  # across, for one object and for the children of one parent
CONTACT = 0.006
FLAT = 0.05
AT_THE_WALL = 0.13
LARGE = 2.5  # m²
MOST_THINGS, MOST_PAIRED, MOST_OUTLINED = 200, 3000, 1500


@dataclass(frozen=True, eq=False)
class Thing:
    faces: np.ndarray
    plan: Polygon
    bottom: float
    top: float
    label: str = ""


def find_things(space: Space, height: float, stairs: np.ndarray, openings: list[Opening]) -> list[Thing]:
    """The largest first."""
    soup, level = space.walls.soup, space.level
    near = soup.near(space.plan, -0.002, level + 0.003, level + height - 0.003) & soup.solid
    lids = space.walls.lids
    overhead = (
        soup.sum(np.isin(np.arange(len(soup.part)), lids.faces[lids.is_ceiling(lids.faces, level, HEADROOM)])) > 0
    )
    built = space.walls.parts | (overhead & lids.parts) | (lids.parts & (soup.low[:, 2] < level - 0.3))
    loose = np.flatnonzero(near & ~built & (~soup.hidden | stairs))
    trims = [part for part in loose if _is_trim(space, part)]
    ledges = soup.faces(np.flatnonzero(near & built))
    ledges = ledges[~soup.upright[ledges] & (soup.top[ledges] > level + 0.003) & (soup.top[ledges] < level + HEADROOM)]
    ledges = ledges[~lids.is_ceiling(ledges, level, HEADROOM)]

    things = [thing for part in trims for thing in _along_the_walls(space, soup.faces([part]), height)]
    ledges = ledges[shapely.intersects(shapely.polygons(soup.triangles[ledges, :, :2]), grown(space.plan, -0.003))]
    inner = shapely.intersects(shapely.polygons(soup.triangles[ledges, :, :2]), grown(space.plan, -0.05))
    low = ~inner & (soup.top[ledges] < level + 0.3)
    things += _along_the_walls(space, ledges[low], height, from_the_floor=True) if low.any() else []
    for plan in without_holes(shadow(soup.triangles[ledges[~low]]) & space.plan):
        top = soup.top[
            ledges[shapely.intersects(shapely.polygons(soup.triangles[ledges, :, :2]), grown(plan, 0.001))]
        ].max()
        things.append(Thing(ledges[:0], plan, 0, top - level, BUILT_IN if is_wide(plan, AT_THE_WALL) else FITTING))
    for parts in _grouped(soup, np.setdiff1d(loose, trims), level):
        found = _things_of(space, parts, height, stairs)
        things += [replace(t, faces=t.faces[:0], label=FITTING) if _is_a_leaf(soup, t, openings) else t for t in found]
    things = sorted(
        _with_closets(space, things),
        key=lambda thing: -round(thing.plan.area * (thing.top - thing.bottom + 0.1), 5),
    )
    return things[:MOST_THINGS] + _heaped(things[MOST_THINGS:])


def _is_trim(space: Space, part: int) -> bool:
    soup = space.walls.soup
    if (
        soup.extent[part] < 1.5
        or soup.high[part, 2] - soup.low[part, 2] > 0.3
        or soup.starts[part + 1] - soup.starts[part] > 5000
    ):
        return False
    edge = soup.low[part, 2] < space.level + 0.02 or soup.low[part, 2] > space.level + 2.1
    inner = grown(space.plan, -AT_THE_WALL if soup.low[part, 2] > space.level + 1 else -0.05)
    return (
        edge
        and not shapely.intersects(
            shapely.convex_hull(shapely.linestrings(soup.triangles[soup.faces([part]), :, :2])), inner
        ).any()
    )


def _along_the_walls(space: Space, faces: np.ndarray, height: float, from_the_floor: bool = False) -> Iterator[Thing]:
    plan, (bottom, top) = shadow(space.walls.soup.triangles[faces]) & space.plan, _span(space, faces, height)
    for edge in edges_of(space, height):
        ends = 1 - min(0.5, 2.2 * AT_THE_WALL / edge.size[0])
        if not (middle := plan & strip_ahead(edge, AT_THE_WALL, ends)).is_empty:
            depth = max(-edge.local(point)[1] for point in shapely.get_coordinates(middle))
            if depth > 0.002:
                yield Thing(
                    faces[:0],
                    (plan & strip_ahead(edge, depth)).convex_hull,
                    0 if from_the_floor else bottom,
                    top,
                    FITTING,
                )


def _span(space: Space, faces: np.ndarray, height: float) -> tuple[float, float]:
    soup = space.walls.soup
    error = soup.error[soup.part[faces]].max()
    return max(0.0, soup.bottom[faces].min() - space.level - error), min(
        height, soup.top[faces].max() - space.level + error
    )


def _grouped(soup: Soup, parts: np.ndarray, level: float) -> list[np.ndarray]:
    """An object of a furniture's size is one thing. In a joined mesh, and under one parent, what touches is."""
    if not len(parts):
        return []
    copies = soup.copy[parts]
    small = _extents(soup, soup.copy)[copies] < LARGEST_PIECE
    _, unit = np.unique(np.where(small, -1 - copies, parts), return_inverse=True)
    first = parts[np.unique(unit, return_index=True)[1]]
    low, high = np.full((len(first), 3), np.inf), np.full((len(first), 3), -np.inf)
    np.minimum.at(low, unit, soup.low[parts])
    np.maximum.at(high, unit, soup.high[parts])
    kin = defaultdict(list)
    for n, family in enumerate(
        _families(soup, first) if len(first) < MOST_THINGS or not small.all() else [""] * len(first)
    ):
        kin[family].append(n)
    links = np.concatenate([np.array(rows)[_touching(low[rows], high[rows], level)] for rows in kin.values()], axis=1)
    labels = components(len(first), *links)[unit]
    order = np.argsort(labels, kind="stable")
    return np.split(parts[order], np.flatnonzero(np.diff(labels[order])) + 1)


def _extents(soup: Soup, labels: np.ndarray) -> np.ndarray:
    low, high = np.full((labels.max() + 1, 2), np.inf), np.full((labels.max() + 1, 2), -np.inf)
    np.minimum.at(low, labels, soup.low[:, :2])
    np.maximum.at(high, labels, soup.high[:, :2])
    return np.linalg.norm(high - low, axis=1)


def _families(soup: Soup, parts: np.ndarray) -> list[str]:
    """The name of each part's outermost parent that is no larger than a piece of furniture."""
    members = defaultdict(list)
    for n, item in enumerate(soup.items):
        for name in (item["name"], *item["parents"]):
            members[name].append(n)
    small: dict[str, bool] = {}
    lines = [[soup.name(part), *soup.items[soup.item[part]]["parents"]] for part in parts]
    for name in {name for line in lines for name in line[1:]}:
        within = np.isin(soup.item, members[name])
        small[name] = math.dist(soup.low[within, :2].min(axis=0), soup.high[within, :2].max(axis=0)) < LARGEST_FAMILY
    return [next((name for name in line[:0:-1] if small[name]), line[0]) for line in lines]


def _touching(low: np.ndarray, high: np.ndarray, level: float) -> np.ndarray:
    """Pairs of boxes that belong together. A rug joins nothing, nor does a table top what stands on it."""
    boxes = shapely.box(*(low[:, :2] - CONTACT / 2).T, *(high[:, :2] + CONTACT / 2).T)
    if len(boxes) > MOST_PAIRED:  # leaves, say: each is tied to one neighbour at most
        cells = np.unique((low / 0.15).round(), axis=0, return_index=True, return_inverse=True)
        firsts = cells[1]
        coarse = (
            firsts[_touching(low[firsts] - 0.08, high[firsts] + 0.08, level)]
            if len(firsts) <= MOST_PAIRED
            else np.empty((2, 0), int)
        )
        return np.concatenate([np.stack([np.arange(len(low)), firsts[cells[2].ravel()]]), coarse], axis=1)
    a, b = shapely.STRtree(boxes).query(boxes)
    size, top = high - low, high[:, 2] - level
    rug = (top < FLAT) & (size[:, :2].min(axis=1) > 0.5)
    carries = (size[:, :2].min(axis=1) > 0.3) & (top > 0.35)
    rides = carries[a] & (np.abs(low[b, 2] - high[a, 2]) < 0.012) & (size[b, :2] < 0.8 * size[a, :2]).all(axis=1)
    # Two carcasses side by side only meet. Boards overlap, or one of them is thin.
    bulky = size.min(axis=1) > 0.25
    overlap = np.minimum(high[a], high[b]) - np.maximum(low[a], low[b])
    beside = bulky[a] & bulky[b] & (overlap[:, :2].min(axis=1) < 0.03)
    ridden = set(zip(a[rides].tolist(), b[rides].tolist(), strict=True))
    apart = np.array([(n, m) in ridden or (m, n) in ridden for n, m in zip(a.tolist(), b.tolist(), strict=True)])
    together = (overlap[:, 2] > -CONTACT) & (rug[a] == rug[b]) & ~apart & ~beside
    return np.stack([a[together], b[together]])


def _things_of(space: Space, parts: np.ndarray, height: float, stairs: np.ndarray) -> Iterator[Thing]:
    soup = space.walls.soup
    faces = soup.faces(parts)
    faces = faces[(soup.top[faces] > space.level - 0.1) & (soup.bottom[faces] < space.level + height)]
    if not len(faces):
        return
    plan = grown(_footprint(space, parts, faces), soup.error[parts].max()) & space.plan
    bottom, top = _span(space, faces, height)
    if stairs[parts].any() or (top > HEADROOM and is_stair(soup, faces)):
        label = STAIR
    elif plan.intersects(grown(space.plan, -AT_THE_WALL)) and not _is_joinery(soup, parts):
        label = ""
    else:
        label = FITTING
    for part in without_holes(plan):
        if part.intersects(grown(space.plan, -0.002)):
            yield Thing(faces, part, bottom, top, label)


def _footprint(space: Space, parts: np.ndarray, faces: np.ndarray) -> Geometry:
    """Its hull, unless it is a large L, a frame around free floor, or joinery that turns a corner."""
    soup = space.walls.soup
    whole, inner = hull(soup.triangles[faces]), grown(space.plan, -AT_THE_WALL)
    at_the_walls = not shapely.contains_xy(inner, *soup.triangles[faces, :, :2].mean(axis=1).T).any()
    if whole.area < LARGE and not (at_the_walls and whole.intersects(inner)):
        return whole
    if len(faces) < MOST_OUTLINED:
        exact = shadow(soup.triangles[faces])
    else:
        exact = shapely.union_all(
            [hull(soup.points(some)) for some in np.array_split(parts, min(len(parts), MOST_OUTLINED))]
        )
    closed = exact if at_the_walls else grown(grown(exact, 0.15), -0.15).union(exact)
    return closed if closed.area < 0.8 * whole.area else whole


def _is_joinery(soup: Soup, parts: np.ndarray) -> bool:
    named = (soup.marked[n] or not names_furniture(soup.name(n), openings_too=False) for n in parts)
    return bool(np.isin(soup.role[parts], OPENINGS).all()) and all(named)


def _is_a_leaf(soup: Soup, thing: Thing, openings: list[Opening]) -> bool:
    """Of a door or window that stands open: as high as its hole, and with nothing to put anything on."""
    at = (o for o in openings if abs(thing.top - o.top) < 0.15 and abs(thing.bottom - o.bottom) < 0.15)
    hinged = any(thing.plan.distance(shapely.LineString([o.a, o.b])) < 0.05 for o in at)
    return hinged and soup.area[thing.faces[soup.level[thing.faces]]].sum() < 0.8


def _with_closets(space: Space, things: list[Thing]) -> list[Thing]:
    """Tall panels, and the floor that they shut off, are one built-in."""
    panels = [t for t in things if t.bottom < 0.2 and t.top > HEADROOM and not t.label and not is_wide(t.plan, 0.15)]
    shut = shapely.union_all([grown(panel.plan, 0.04) for panel in panels])
    for pocket in polygons(space.plan.difference(shut), 0.2)[1:] if panels else ():
        if not (doors := [panel for panel in panels if panel.plan.distance(pocket) < 0.08]):
            continue
        plan = shapely.union_all([pocket, *(door.plan for door in doors)]).convex_hull
        faces, top = np.concatenate([door.faces for door in doors]), max(door.top for door in doors)
        things = [*(thing for thing in things if thing not in doors), Thing(faces, plan, 0, top, BUILT_IN)]
    return things


def _heaped(small: list[Thing]) -> list[Thing]:
    """Past the limit, those in one metre of floor and half a metre of height become one."""
    heaps = defaultdict(list)
    for thing in small:
        heaps[round(thing.plan.centroid.x), round(thing.plan.centroid.y), thing.bottom > 0.5].append(thing)
    return [
        Thing(
            np.empty(0, int),
            shapely.union_all([t.plan for t in heap]).convex_hull,
            min(t.bottom for t in heap),
            max(t.top for t in heap),
        )
        for heap in heaps.values()
    ]


def landings(space: Space, stairs: np.ndarray) -> list[Geometry]:
    """The floor at the foot and the head of each stair."""
    soup, found = space.walls.soup, []
    for part in np.flatnonzero(soup.near(space.plan, 0.9, space.level - 0.4, space.level + 0.4) & stairs):
        points = soup.points([part])
        if len(close := points[np.abs(points[:, 2] - space.level) < 0.3]) and hull(close).distance(space.plan) < 0.05:
            found += without_holes(grown(hull(close), 0.8) & space.plan)
    return found
