"""Which rooms share a sheet. A room file may hold a storey, several layouts of it, or rooms of many homes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import shapely

from ..buildings.drawings.fabric import THICKEST, plan_of
from ..buildings.meshes import components
from ..domain.limits import PLAN_SHEETS
from ..domain.room import Room, edges

SAME_STOREY = 1.2  # metres
ADVICE = ". Ask for fewer rooms"


@dataclass(frozen=True)
class Sheet:
    rooms: list[Room]  # in one frame, with most walls along its axes
    level: float


def sheets_of(rooms: Sequence[Room]) -> list[Sheet]:
    """Rooms share one if they lie next to each other on a storey. One that overlaps another begins a new layout."""
    layouts: list[tuple[float, object, list[Room], list[shapely.Geometry]]] = []
    for room, level in map(_in_the_world, rooms):
        plan, variant = plan_of(room), (room.made_with or {}).get("variant")
        for other_level, other_variant, members, plans in layouts:
            alike = abs(level - other_level) < SAME_STOREY and (variant or 0) == (other_variant or 0)
            if alike and shapely.area(shapely.intersection(plans, plan)).sum() < 0.05 * plan.area:
                members.append(room)
                plans.append(plan)
                break
        else:
            layouts.append((level, variant, [room], [plan]))
            PLAN_SHEETS.check("The plan", len(layouts), ADVICE)
    sheets = []
    for level, _, members, plans in layouts:
        groups = components(len(plans), *shapely.STRtree(plans).query(plans, "dwithin", THICKEST))
        for group in dict.fromkeys(groups.tolist()):
            sheets.append(Sheet(squared([members[n] for n in np.flatnonzero(groups == group)]), level))
    PLAN_SHEETS.check("The plan", len(sheets), ADVICE)
    return sorted(sheets, key=lambda sheet: round(sheet.level / SAME_STOREY / 2))


def squared(rooms: Sequence[Room]) -> list[Room]:
    """Turned by up to 45°, and near the origin."""
    sides = np.array([complex(*b) - complex(*a) for room in rooms for a, b in edges(room.floor) if a != b])
    turns = np.angle(sides**4) / 4
    support = [np.abs(sides[np.abs(np.sin(2 * (turns - turn))) < 0.02]).sum() for turn in turns[:500]]
    turn = complex(math.cos(angle := -turns[np.argmax(support)]), math.sin(angle))
    return [_moved(room, turn, -turn * complex(*rooms[0].floor[0])) for room in rooms]


def _in_the_world(room: Room) -> tuple[Room, float]:
    """Still in metres, whatever the scene's unit."""
    if not room.to_world or not (units := math.hypot(room.to_world[0][0], room.to_world[1][0])):
        return room, 0.0
    (cos, _, _, x), (sin, _, _, y), (*_, z), _ = room.to_world
    return _moved(room, complex(cos, sin) / units, complex(x, y) / units), z / units


def _moved(room: Room, turn: complex, shift: complex) -> Room:
    def point(at: Sequence[float]) -> tuple[float, float]:
        return round((z := complex(at[0], at[1]) * turn + shift).real, 6), round(z.imag, 6)

    def ring(points: Sequence[Sequence[float]]) -> list[tuple[float, float]]:
        return [*map(point, points)]

    angle = math.atan2(turn.imag, turn.real)
    return replace(
        room,
        floor=ring(room.floor),
        holes=[*map(ring, room.holes)],
        openings=[replace(o, a=point(o.a), b=point(o.b)) for o in room.openings],
        objects=[
            replace(p, center=(*point(p.center), p.center[2]), yaw=p.yaw + angle, outline=p.outline and ring(p.outline))
            for p in room.objects
        ],
        ceiling_zones=[replace(zone, polygon=ring(zone.polygon)) for zone in room.ceiling_zones or []],
    )
