"""Guessing what each room is for: from its name, else from what stands in it, else from its size and doors."""

from collections.abc import Sequence

import numpy as np
import shapely
from shapely import LineString

from ..domain.names import ROOM_NAMES, room_types_in
from ..domain.room import Room
from ..domain.room_types import ALL_ROOM_TYPES, LEAST_HABITABLE, LEAST_WITH_DINING, TYPE_OF_ROLE, Sign, guessed_type
from .meshes import components
from .plans import is_wide
from .spaces import Space
from .walls import HEADROOM

LEAST_LIVING, LARGEST = 11.0, 150.0  # m²


def evident_type(space: Space, room: Room) -> str:
    """By its name or by what stands in it. Empty if neither tells."""
    return _named(space) or _by_contents(space, room)


def guess_types(spaces: Sequence[Space], rooms: Sequence[Room]) -> list[str]:
    types = [
        evident_type(*pair) or TYPE_OF_ROLE.get(_role_by_shape(*pair), "") for pair in zip(spaces, rooms, strict=True)
    ]
    links = _links(spaces, rooms)
    dwellings = components(len(rooms), *np.nonzero(links))
    for dwelling in np.unique(dwellings):
        members = np.flatnonzero(dwellings == dwelling).tolist()
        upstairs = _is_upstairs(members, spaces, rooms, types)
        if len(members) > 1 and not upstairs:
            _find_living_room_and_kitchen(members, spaces, rooms, links, types)
        for n in (n for n in members if not types[n]):
            open_plan = any("open" in opening.extra for opening in rooms[n].openings)
            if upstairs:
                types[n] = TYPE_OF_ROLE["private"]
            elif len(members) == 1:
                types[n] = guessed_type(spaces[n].plan.area)
            else:
                types[n] = TYPE_OF_ROLE["through" if links[n].sum() > 2 - open_plan else "private"]
    return types


def _is_upstairs(members: list[int], spaces: Sequence[Space], rooms: Sequence[Room], types: list[str]) -> bool:
    """The bedroom storey of a house, and not a flat of its own."""
    below = [other.plan for other in spaces if other.level < spaces[members[0]].level - 2]
    lived_in = any(
        types[n] == TYPE_OF_ROLE["off_main"] or (not types[n] and _door_count(rooms[n]) > 2) for n in members
    )
    return not lived_in and any(spaces[n].plan.intersects(plan) for plan in below for n in members)


def _find_living_room_and_kitchen(
    members: list[int], spaces: Sequence[Space], rooms: Sequence[Room], links: np.ndarray, types: list[str]
) -> None:
    """One walks through a living room, not through a bedroom. The kitchen is the smallest room that opens off it."""
    known = {role for n in members if types[n] for role in ALL_ROOM_TYPES[types[n]].roles}
    areas = {n: round(spaces[n].plan.area, 2) for n in members if not types[n]}
    if max(areas.values(), default=0) < LEAST_LIVING or known & {"main", "large_main"}:
        return
    living = max(areas, key=lambda n: areas[n] * (1 + 0.25 * min(_door_count(rooms[n]), 3)))
    dines = areas.pop(living) > LEAST_WITH_DINING and "through" not in known
    types[living] = TYPE_OF_ROLE["large_main" if dines else "main"]
    small = [n for n in areas if areas[n] < (12 if links[living, n] else 8)]
    if small and "off_main" not in known and len(areas) > 1:
        types[min(small, key=lambda n: (not links[living, n], areas[n]))] = TYPE_OF_ROLE["off_main"]


def _named(space: Space) -> str:
    named = {room_type for name in space.names for room_type in room_types_in(name)}
    return next((room_type for room_type in ROOM_NAMES if room_type in named), "")


def _by_contents(space: Space, room: Room) -> str:
    contents = [{piece.kind, piece.extra.get("label")} for piece in room.objects]
    present = set().union(*contents)

    def holds(sign: Sign) -> bool:
        enough = sum(not names.isdisjoint(sign.of) for names in contents) >= sign.least
        company = present.issuperset(sign.along_with) and present.isdisjoint(sign.unless)
        return enough and company and sign.area[0] < space.plan.area < sign.area[1]

    found = [(sign.order, name) for name, row in ALL_ROOM_TYPES.items() for sign in row.signs if holds(sign)]
    return min(found)[1] if found else ""


def _role_by_shape(space: Space, room: Room) -> str:
    area, doors = space.plan.area, _door_count(room)
    lit = any(opening.kind == "window" for opening in room.openings)
    garden = any(shapely.Polygon(hole).area > LEAST_WITH_DINING for hole in room.holes)
    loft = space.enclosed and not room.openings and space.level > HEADROOM
    roof = space.declared and not space.enclosed
    if garden or (space.enclosed and area > LARGEST) or ((loft or roof) and area > 2 * LEAST_WITH_DINING):
        return "unusable"
    if not space.enclosed or not room.openings:
        return "unusable" if area < 4 else ""
    narrow = space.plan.buffer(-0.95 if lit else -1.1).area < 0.02 * area
    if doors > 1 and (narrow or (doors > 2 and not lit and area < 18)):
        return "passage" if area > 4 and space.plan.length**2 > 20 * area else "junction"
    if area < LEAST_HABITABLE or not is_wide(space.plan, 1.8):
        return "unusable" if area < 1.2 else "junction" if doors > 1 else "cell"
    return ""


def _door_count(room: Room) -> int:
    return sum(opening.kind == "door" for opening in room.openings)


def _links(spaces: Sequence[Space], rooms: Sequence[Room]) -> np.ndarray:
    """Whether a door leads from one room to the other."""
    links, tree = np.zeros((len(rooms),) * 2, bool), shapely.STRtree([space.plan for space in spaces])
    for n, room in enumerate(rooms):
        for door in (opening for opening in room.openings if opening.kind == "door"):
            for m in tree.query(LineString([door.a, door.b]).centroid, predicate="dwithin", distance=0.55):
                links[n, m] = links[m, n] = m != n and abs(spaces[n].level - spaces[m].level) < 0.7
    return links
