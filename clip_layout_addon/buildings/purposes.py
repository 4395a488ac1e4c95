"""Guessing what each room is for: from its name, else from what stands in it, else from its size and doors."""

from collections.abc import Sequence

import numpy as np
import shapely

from ..domain.room import Room
from ..domain.room_types import ALL_ROOM_TYPES, LEAST_HABITABLE, LEAST_WITH_DINING, TYPE_OF_ROLE, Sign, guessed_type
from .dwellings import dwellings, links_of
from .labels import named_type
from .plans import is_wide, likeness
from .programme import Home, assign
from .spaces import Space
from .things import STAIR
from .walls import HEADROOM

LARGEST = 150.0  # m²


def evident_type(space: Space, room: Room) -> str:
    """By its name or by what stands in it. Empty if neither tells."""
    return named_type(space.names) or _by_contents(space, room)


def guess_types(spaces: Sequence[Space], rooms: Sequence[Room]) -> list[str]:
    pairs = list(zip(spaces, rooms, strict=True))
    evident = [evident_type(*pair) for pair in pairs]
    roles = [
        next(iter(ALL_ROOM_TYPES[name].roles), "unusable") if name else _role_by_shape(*pair)
        for name, pair in zip(evident, pairs, strict=True)
    ]
    areas = np.array([round(space.plan.area, 2) for space in spaces])
    links, open_plan = links_of(spaces, [room.openings for room in rooms])
    lit = np.array([any(o.kind == "window" and "interior" not in o.extra for o in room.openings) for room in rooms])
    narrow = np.array([not is_wide(space.plan, 2.55) for space in spaces])
    ways_out = np.array([*map(_door_count, rooms)]) > links.sum(axis=1)
    homes, landings = dwellings(links, areas)
    for n in landings:
        roles[n] = "junction"
    upstairs = [members for members in homes if _is_upstairs(members, spaces, rooms, roles)]
    for members in homes:
        if len(members) > 1 or members in upstairs:
            home = Home(members, roles, [*map(bool, evident)], areas, lit, ways_out, narrow, links, open_plan)
            stair = any(piece.extra.get("label") == STAIR for n in members for piece in rooms[n].objects)
            assign(home, members in upstairs, stair or any(_is_over(above, members, spaces) for above in upstairs))
    return [name or TYPE_OF_ROLE.get(roles[n]) or guessed_type(areas[n]) for n, name in enumerate(evident)]


def _is_over(above: Sequence[int], below: Sequence[int], spaces: Sequence[Space]) -> bool:
    pairs = ((spaces[n], spaces[m]) for n in above for m in below)
    return any(low.level < high.level - 2 and high.plan.intersects(low.plan) for high, low in pairs)


def _is_upstairs(members: list[int], spaces: Sequence[Space], rooms: Sequence[Room], roles: list[str]) -> bool:
    """The bedroom storey of a house. A flat has a room that one walks through, or the plan of the one below."""
    for n in members:
        if roles[n] in ("off_main", "whole_main") or (not roles[n] and _door_count(rooms[n]) > 2):
            return False
    return _is_over(members, range(len(spaces)), spaces) and not _repeats_a_storey(members, spaces)


def _repeats_a_storey(members: list[int], spaces: Sequence[Space]) -> bool:
    def is_repeated(space: Space) -> bool:
        return any(low.level < space.level - 2 and likeness(low.plan, space.plan) > 0.95 for low in spaces)

    return len(members) > 3 and all(is_repeated(spaces[n]) for n in members)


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
