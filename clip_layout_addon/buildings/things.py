"""What stands in a room already: furniture, stairs, built-ins, and fittings such as frames and skirting."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import shapely
from shapely import Geometry, Polygon

from ..domain.room import Opening
from ..domain.survey import OPENINGS
from ..library.recognition.names import names_furniture
from ..rules.outline import strip_ahead
from .elevations import edges_of
from .grouping import grouped
from .parts import is_stair
from .plans import grown, hull, is_wide, polygons, shadow, without_holes
from .soup import Soup
from .spaces import Space
from .walls import HEADROOM, THICKEST

FITTING, BUILT_IN, STAIR = "fitting", "built-in", "stair"
AT_THE_WALL = 0.13
LARGE = 2.5  # m²
MOST_THINGS, MOST_OUTLINED = 200, 1500
SKIRTING_TOP, SKIRTING_DEPTH = 0.3, 0.05
NO_FACES = np.empty(0, int)


@dataclass(frozen=True, eq=False)
class Thing:
    faces: np.ndarray
    plan: Polygon
    bottom: float
    top: float
    label: str = ""


def find_things(space: Space, height: float, stairs: np.ndarray, openings: list[Opening]) -> list[Thing]:
    """The largest first."""
    soup, lids, level = space.walls.soup, space.walls.lids, space.level
    near = soup.near(space.plan, -0.002, level + 0.003, level + height - 0.003) & soup.solid
    overhead = np.isin(np.arange(len(near)), soup.part[lids.faces[lids.is_ceiling(lids.faces, level, HEADROOM)]])
    built = space.walls.parts | (lids.parts & (overhead | (soup.low[:, 2] < level - 0.3)))
    loose = np.flatnonzero(near & ~built & (~soup.hidden | stairs))
    trims = [part for part in loose if _is_trim(space, part)]

    things = list(_ledges(space, soup.faces(np.flatnonzero(near & built)), height))
    for faces in (soup.faces([part]) for part in trims):
        things += _along_the_walls(space, faces, *_span(space, faces, height))
    for parts in grouped(soup, np.setdiff1d(loose, trims), level):
        found = _things_of(space, parts, height, stairs)
        things += [replace(t, faces=NO_FACES, label=FITTING) if _is_a_leaf(soup, t, openings) else t for t in found]
    things = sorted(_with_closets(space, things), key=lambda t: -round(t.plan.area * (t.top - t.bottom + 0.1), 5))
    return things[:MOST_THINGS] + _heaped(things[MOST_THINGS:])


def _ledges(space: Space, faces: np.ndarray, height: float) -> Iterator[Thing]:
    """Steps, benches, half walls and skirting that are one mesh with the walls or the floor."""
    soup = space.walls.soup
    tops = soup.top[faces] - space.level
    # A half wall may have no top.
    low = np.where(soup.upright[faces], space.walls.parts[soup.part[faces]] & (tops > SKIRTING_TOP), tops > 0.003)
    faces = faces[low & (tops < min(height, HEADROOM))]
    faces = faces[soup.upright[faces] | ~space.walls.lids.is_ceiling(faces, space.level, HEADROOM)]
    faces = faces[soup.reach(faces, grown(space.plan, -0.003))]
    tops = soup.top[faces] - space.level
    skirting = (tops < SKIRTING_TOP) & ~soup.reach(faces, grown(space.plan, -SKIRTING_DEPTH))
    if skirting.any():
        yield from _along_the_walls(space, faces[skirting], 0, tops[skirting].max())
    upright = shadow(soup.triangles[faces[soup.upright[faces]]])
    plans = shadow(soup.triangles[faces[~skirting]]).union(grown(grown(upright, THICKEST / 2), -THICKEST / 2))
    for plan in without_holes(plans & space.plan):
        top = tops[soup.reach(faces, grown(plan, 0.001))].max()
        stands_out = is_wide(plan, AT_THE_WALL) or plan.intersects(grown(space.plan, -AT_THE_WALL))
        yield Thing(NO_FACES, plan, 0, top, BUILT_IN if stands_out else FITTING)


def _is_trim(space: Space, part: int) -> bool:
    """Skirting or a cornice. It touches much of the furniture, and must not join that into one thing."""
    soup = space.walls.soup
    bottom, top = soup.low[part, 2] - space.level, soup.high[part, 2] - space.level
    if soup.extent[part] < 1.5 or top - bottom > SKIRTING_TOP or 0.02 < bottom < 2.1:
        return False
    return not soup.reach(soup.faces([part]), grown(space.plan, -AT_THE_WALL if bottom > 1 else -SKIRTING_DEPTH)).any()


def _along_the_walls(space: Space, faces: np.ndarray, bottom: float, top: float) -> Iterator[Thing]:
    plan = shadow(space.walls.soup.triangles[faces]) & space.plan
    for edge in edges_of(space, top):
        clear_of_the_corners = 1 - min(0.5, 2.2 * AT_THE_WALL / edge.size[0])
        points = shapely.get_coordinates(plan & strip_ahead(edge, AT_THE_WALL, clear_of_the_corners))
        if (depth := max((-edge.local(point)[1] for point in points), default=0)) > 0.002:
            yield Thing(NO_FACES, grown((plan & strip_ahead(edge, depth)).convex_hull, 1e-5), bottom, top, FITTING)


def _span(space: Space, faces: np.ndarray, height: float) -> tuple[float, float]:
    soup = space.walls.soup
    error = soup.error[soup.part[faces]].max()
    return max(0.0, soup.bottom[faces].min() - space.level - error), min(
        height, soup.top[faces].max() - space.level + error
    )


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
    elif _is_joinery(soup, parts):
        label, faces = FITTING, NO_FACES
    else:
        label = "" if plan.intersects(grown(space.plan, -AT_THE_WALL)) else FITTING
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
    named = (soup.marked[n] or not names_furniture(soup.name(n)) for n in parts)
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
            NO_FACES,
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
