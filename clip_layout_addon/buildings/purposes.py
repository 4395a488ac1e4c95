"""Guessing what each room is for: from its name, else from what stands in it, else from its size and doors."""

from collections.abc import Sequence

import numpy as np
import shapely
from shapely import LineString

from ..domain.names import ROOM_NAMES, room_types_in
from ..domain.room import Room
from ..domain.room_types import guessed_type
from .meshes import components
from .plans import is_wide
from .spaces import Space
from .things import STAIR
from .walls import HEADROOM

_BATHROOM = ("toilet", "bathtub", "shower cabin", "bathroom vanity with a sink")
_KITCHEN = ("kitchen base cabinet with a worktop", "kitchen wall cabinet", "refrigerator", "oven", "cooktop")
LEAST_HABITABLE, LEAST_LIVING, LEAST_WITH_DINING = 6.5, 11.0, 22.0  # m²
LARGEST = 150.0


def evident_type(space: Space, room: Room) -> str:
    """By its name or by what stands in it. Empty if neither tells."""
    return _named(space) or _by_contents(space, room)


def guess_types(spaces: Sequence[Space], rooms: Sequence[Room]) -> list[str]:
    types = [evident_type(space, room) or _by_shape(space, room) for space, room in zip(spaces, rooms, strict=True)]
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
                types[n] = "bedroom"
            elif len(members) == 1:
                types[n] = guessed_type(spaces[n].plan.area)
            else:
                types[n] = "dining_room" if links[n].sum() > 2 - open_plan else "bedroom"
    return types


def _is_upstairs(members: list[int], spaces: Sequence[Space], rooms: Sequence[Room], types: list[str]) -> bool:
    """The bedroom storey of a house, and not a flat of its own."""
    below = [other.plan for other in spaces if other.level < spaces[members[0]].level - 2]
    lived_in = any(types[n] == "kitchen" or (not types[n] and _door_count(rooms[n]) > 2) for n in members)
    return not lived_in and any(spaces[n].plan.intersects(plan) for plan in below for n in members)


def _find_living_room_and_kitchen(
    members: list[int], spaces: Sequence[Space], rooms: Sequence[Room], links: np.ndarray, types: list[str]
) -> None:
    """One walks through a living room, not through a bedroom. The kitchen is the smallest room that opens off it."""
    known, areas = {types[n] for n in members}, {n: round(spaces[n].plan.area, 2) for n in members if not types[n]}
    if max(areas.values(), default=0) < LEAST_LIVING or known & {"living_room", "living_dining"}:
        return
    living = max(areas, key=lambda n: areas[n] * (1 + 0.25 * min(_door_count(rooms[n]), 3)))
    dines = areas.pop(living) > LEAST_WITH_DINING and "dining_room" not in known
    types[living] = "living_dining" if dines else "living_room"
    small = [n for n in areas if areas[n] < (12 if links[living, n] else 8)]
    if small and "kitchen" not in known and len(areas) > 1:
        types[min(small, key=lambda n: (not links[living, n], areas[n]))] = "kitchen"


def _named(space: Space) -> str:
    named = {room_type for name in space.names for room_type in room_types_in(name)}
    return next((room_type for room_type in ROOM_NAMES if room_type in named), "")


def _by_contents(space: Space, room: Room) -> str:
    kinds, labels = {piece.kind for piece in room.objects}, [piece.extra.get("label") for piece in room.objects]
    area = space.plan.area
    if any(label in _BATHROOM for label in labels) and area < 16 and not kinds & {"bed", "sofa"}:
        return "bathroom"
    if "washbasin" in labels and area < LEAST_HABITABLE and not set(labels) & set(_KITCHEN):
        return "bathroom"
    if "bed" in kinds:
        return "bedroom"
    if "sofa" in kinds:
        return "living_dining" if "dining_table" in kinds else "living_room"
    if sum(label in _KITCHEN for label in labels) > 1 and area < LEAST_WITH_DINING:
        return "kitchen"
    if "car" in labels:
        return "other"
    if STAIR in labels and area < 16:
        return "hall"
    return "dining_room" if kinds >= {"dining_table", "chair"} and LEAST_HABITABLE < area < LEAST_WITH_DINING else ""


def _by_shape(space: Space, room: Room) -> str:
    area, doors = space.plan.area, _door_count(room)
    lit = any(opening.kind == "window" for opening in room.openings)
    garden = any(shapely.Polygon(hole).area > LEAST_WITH_DINING for hole in room.holes)
    loft = space.enclosed and not room.openings and space.level > HEADROOM
    roof = space.declared and not space.enclosed
    if garden or (space.enclosed and area > LARGEST) or ((loft or roof) and area > 2 * LEAST_WITH_DINING):
        return "other"
    if not space.enclosed or not room.openings:
        return "other" if area < 4 else ""
    narrow = space.plan.buffer(-0.95 if lit else -1.1).area < 0.02 * area
    if doors > 1 and (narrow or (doors > 2 and not lit and area < 18)):
        return "corridor" if area > 4 and space.plan.length**2 > 20 * area else "hall"
    if area < LEAST_HABITABLE or not is_wide(space.plan, 1.8):
        return "other" if area < 1.2 else "hall" if doors > 1 else "bathroom"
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
