"""Plans as rooms: with their doors and windows, their names and their types."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, cast

import numpy as np
import shapely
from shapely import Geometry, LineString, Polygon

from ...domain.room import OPENING_HEIGHTS, Opening, Piece, Point, Room
from ...domain.room_types import ALL_ROOM_TYPES, TYPE_OF_ROLE, room_label
from ...domain.schema import MAX_OPENINGS
from ..labels import named_type
from ..plans import grown, polygons, share_along, sides
from ..purposes import evident_type, guess_types
from ..spaces import Space
from .fabric import OUTDOORS
from .gaps import THICKEST, Gap
from .lines import Stroke, closed_up, left_of, linework, segments, trimmed
from .spaces import Spaces
from .stamps import Stamp, is_outdoors, within

CONTENTS = {"kitchen": ("sink", "stove"), "sanitary": ("toilet",)}  # what the lines of a role stand for
LONGEST_BATH, REACH, LEAST_OPEN = 1.95, 0.3, 0.5
HAIR = 0.004
UNUSED = TYPE_OF_ROLE["unusable"]


def make_rooms(
    found: Spaces, drawn: Mapping[str, Sequence[Stroke]], stamps: Sequence[Stamp], height: float
) -> list[Room]:
    """The largest first."""
    plans = sorted((tidy for plan in found.plans for tidy in _tidied(plan)), key=lambda plan: -round(plan.area, 2))
    site = _Site(plans, found, drawn, height)
    rooms = [site.room(plan, list(dict.fromkeys(stamp.name for stamp in within(plan, stamps)))) for plan in plans]
    spaces = [Space(p, 0.0, cast(Any, None), True, "", (str(room.id),)) for p, room in zip(plans, rooms, strict=True)]
    types = [_with_contents(*each) for each in zip(guess_types(spaces, rooms), spaces, rooms, strict=True)]
    names = _numbered([str(room.id) or room_label(kind) for room, kind in zip(rooms, types, strict=True)])
    indoors = shapely.STRtree([plan for plan, room in zip(plans, rooms, strict=True) if OUTDOORS not in room.extra])
    return [
        replace(room, id=name, room_type=kind, objects=[], openings=[_if_interior(o, indoors) for o in room.openings])
        for room, name, kind in zip(rooms, names, types, strict=True)
    ]


def _tidied(plan: Polygon) -> list[Polygon]:
    """Without spikes and slits as thin as a hair, which would cross once its corners are rounded."""
    smooth = shapely.set_precision(closed_up(trimmed(plan, HAIR), HAIR).simplify(0.003), 1e-4)
    return [shapely.orient_polygons(shapely.set_precision(part, 0)) for part in polygons(smooth)[:1]]


class _Site:
    def __init__(
        self, plans: list[Polygon], found: Spaces, drawn: Mapping[str, Sequence[Stroke]], height: float
    ) -> None:
        self._found, self._height = found, height
        self._plans, self._gaps = shapely.STRtree(plans), shapely.STRtree([gap.plan for gap in found.gaps])
        self._walls = shapely.STRtree([*found.walls, *self._gaps.geometries])
        self._stairs = shapely.STRtree(linework(drawn["stairs"]))
        roles = (*CONTENTS, "fixtures")
        self._fixtures = {role: shapely.STRtree(shapely.linestrings(segments(drawn[role]))) for role in roles}

    def room(self, plan: Polygon, names: list[str]) -> Room:
        """Its id is what it is called, if anything, and its objects only stand for the fixtures that are drawn."""
        gaps = [self._found.gaps[n] for n in sorted(self._gaps.query(plan, "dwithin", REACH))]
        beside = [other for other in _near(self._plans, plan, 0.02) if other is not plan]
        walls = shapely.union_all(grown(_near(self._walls, plan, 0.1), 0.1))
        openings = [opening for gap in gaps for opening in _opening(plan, gap, self._height)]
        openings += _open_sides(plan, beside, walls, self._height)
        steps = shapely.GeometryCollection(list(_near(self._stairs, grown(plan, -0.1), 0)))
        clear, contents = polygons(steps.convex_hull & plan, 0.5), list(_contents(plan, self._fixtures))
        bounded = share_along(plan.exterior, shapely.union_all([walls, *(grown(other, 0.05) for other in beside)]))
        is_named = bool(named_type(names))
        is_open = bool(self._found.walls) and bounded < 0.7 and not is_named and not contents
        outdoors = is_open or any(map(is_outdoors, names))
        if not is_named and (is_open or sum(area.area for area in clear) > 0.25 * plan.area):
            names = ["Balcony" if outdoors else "Stairs"]
        return Room(
            _ring(plan.exterior),
            " / ".join(names[:3]),
            ceiling_height=self._height,
            holes=[_ring(ring) for ring in plan.interiors][:MAX_OPENINGS],
            openings=openings[:MAX_OPENINGS],
            objects=[Piece(kind, (0, 0, 0), (0, 0, 0)) for kind in contents],
            keep_clear=[_ring(area.exterior) for area in clear] or None,
            extra={OUTDOORS: True} if outdoors else {},
        )


def _near(tree: shapely.STRtree, plan: Geometry, reach: float) -> np.ndarray:
    return tree.geometries[np.sort(tree.query(plan, "dwithin", reach))]


def _if_interior(opening: Opening, indoors: shapely.STRtree) -> Opening:
    a, b = np.array(opening.a), np.array(opening.b)
    step = THICKEST * left_of(b - a) / np.linalg.norm(b - a)
    across = LineString([(a + b) / 2 - step, (a + b) / 2 + step])
    is_interior = opening.kind == "window" and len(indoors.query(across, "intersects")) > 1
    return replace(opening, extra={"interior": True}) if is_interior else opening


def _ring(ring: Geometry) -> list[Point]:
    return [_point(corner) for corner in ring.coords[:-1]]


def _point(at: Sequence[float] | np.ndarray) -> Point:
    return round(float(at[0]), 4), round(float(at[1]), 4)


def _opening(plan: Polygon, gap: Gap, height: float) -> Iterator[Opening]:
    """On the side of the room that runs along the gap, if one does."""
    left, options = left_of(gap.along), []
    for a, b in segments(Stroke(np.array(ring.coords), "") for ring in shapely.get_rings(plan.simplify(0.012))):
        (x0, x1), (y0, y1) = (np.array([a, b]) - gap.a) @ gap.along, (np.array([a, b]) - gap.a) @ left
        start, end, inward = max(min(x0, x1), 0), min(max(x0, x1), gap.width), 1 if x1 > x0 else -1
        if end - start < 0.1 or abs(y1 - y0) > 0.35 * abs(x1 - x0):
            continue
        ys = [y0 + (x - x0) * (y1 - y0) / (x1 - x0) for x in (start, end)]
        # The room lies on the left of its outline, and the gap must lie behind that.
        if -REACH < inward * (np.mean(ys) - sum(gap.faces) / 2) + 0.2 < (gap.faces[1] - gap.faces[0]) / 2 + REACH + 0.2:
            options.append((start, end, *ys, inward))
    for inward in (1, -1):
        own = [option for option in options if option[4] == inward]
        if sum(end - start for start, end, *_ in own) < 0.6 * gap.width:
            continue
        first, last, longest = min(own), max(own, key=lambda o: o[1]), max(own, key=lambda o: o[1] - o[0])
        is_stepped = abs(longest[3] - longest[2]) < 0.01
        ends = (first[0], longest[2] if is_stepped else first[2]), (last[1], longest[3] if is_stepped else last[3])
        extra: dict[str, Any] = {"open": True} if gap.bare and gap.kind == "door" else {}
        extra |= {"swing": "in" if gap.swing == inward else "out"} if gap.swing else {}
        extra |= {"hinge": "a"} if gap.swing and not gap.double else {}
        (a, b), (bottom, top) = (_point(gap.a + x * gap.along + y * left) for x, y in ends), OPENING_HEIGHTS[gap.kind]
        yield Opening(gap.kind, a, b, bottom, height if "open" in extra else min(top, round(height - 0.1, 3)), extra)


def _open_sides(plan: Polygon, beside: Sequence[Polygon], walls: Geometry, height: float) -> Iterator[Opening]:
    for other in beside:
        for side in shapely.get_parts(shapely.line_merge(plan.exterior & grown(other, 0.02))):
            for a, b in segments([Stroke(shapely.get_coordinates(side.simplify(0.03)), "")], LEAST_OPEN):
                if share_along(LineString([a, b]), walls) < 0.6:
                    yield Opening("door", _point(a), _point(b), 0.0, height, {"open": True})


def _contents(plan: Polygon, lines: Mapping[str, shapely.STRtree]) -> Iterator[str]:
    """Where one layer holds both, a kitchen shows by a worktop that is longer than any bath."""
    inner = grown(plan, -0.1)
    for role, tree in lines.items():
        if len(own := tree.geometries[tree.query(inner, "intersects")]) and shapely.length(own).sum() > 1:
            is_long = any(sides(grown(line & plan, 0.001))[1] > LONGEST_BATH for line in own)
            yield from CONTENTS.get(role) or CONTENTS["kitchen" if is_long else "sanitary"]


def _with_contents(room_type: str, space: Space, room: Room) -> str:
    """A room to live or eat in that has a kitchen drawn in it is what that makes it."""
    if OUTDOORS in room.extra:
        return UNUSED
    drawn = evident_type(replace(space, names=()), room)
    parts = {part for name in (room_type, drawn) if name for part in ALL_ROOM_TYPES[name].combines or (name,)}
    return drawn if drawn and parts <= set(ALL_ROOM_TYPES[TYPE_OF_ROLE["whole_main"]].combines) else room_type


def _numbered(names: list[str]) -> list[str]:
    totals, taken, found = Counter(names), set(names), []
    for name in names:
        if totals[name] > 1:
            name = next(f"{name} {n}" for n in range(1, 2 * len(names) + 1) if f"{name} {n}" not in taken)
        taken.add(name)
        found.append(name)
    return found
