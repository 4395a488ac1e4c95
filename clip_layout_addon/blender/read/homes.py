"""A room's collection, which holds its scheme. It knows where its room is, so it is found when it is empty too."""

from collections.abc import Collection as Several
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import bpy
from bpy.types import Collection, Object
from mathutils import Matrix, Vector

from ...domain.finish import Scheme
from ...domain.room import Point, Room, encloses
from ..build.pieces import to_world
from ..keep.hierarchy import world_matrix
from ..properties import KIND, PLAN, TITLE
from ..stored import scheme_on, store, stored


@dataclass(frozen=True)
class Plan:
    floor: str  # a name, as a pointer would bring the floor along into other files
    on_floor: Matrix  # from the floor's space to the room's
    in_world: Matrix  # from the world to the room, for when the floor has been renamed or deleted
    outline: list[Point]
    height: float

    def holds(self, spot: Sequence[float]) -> bool:
        floor = bpy.context.scene.objects.get(self.floor)
        point = (self.on_floor @ world_matrix(floor).inverted_safe() if floor else self.in_world) @ Vector(spot)
        return encloses(self.outline, point) and -0.1 < point.z < self.height


def _plan(value: Any) -> Plan:
    on_floor, in_world = (Matrix(value[name]).to_4x4() for name in ("on_floor", "in_world"))
    outline = [(float(x), float(y)) for x, y in value["outline"]]
    return Plan(str(value["floor"]), on_floor, in_world, outline, float(value["height"]))


def plan_of(home: Collection) -> Plan | None:
    return stored(home, PLAN, _plan)


def note_plan(home: Collection, room: Room, floor: Object) -> None:
    in_world = to_world(room).inverted()
    matrices = {"on_floor": in_world @ world_matrix(floor), "in_world": in_world}
    plan = {"floor": floor.name, "outline": [[float(x), float(y)] for x, y in room.floor]}
    rows = {name: [row[:] for row in matrix] for name, matrix in matrices.items()}
    store(home, PLAN, plan | rows | {"height": float(room.ceiling_height)})


def all_homes() -> list[Collection]:
    return [c for c in bpy.context.scene.collection.children_recursive if TITLE in c and not c.library]


def homes_at(spot: Sequence[float], floor: Object | None) -> list[Collection]:
    """The newest first, and first of all this floor's, since a room may be a plane that lies on a larger one."""
    plans = {home: plan for home in all_homes()[::-1] if len(spot) and (plan := plan_of(home)) and plan.holds(spot)}
    return sorted(plans, key=lambda home: not floor or plans[home].floor != floor.name)


def home_among(names: Several[str], spot: Sequence[float], floor: Object | None) -> Collection | None:
    """The collection that holds these pieces alone, or mostly. Else one without pieces that was left at the spot."""
    shares = {home: [obj.name in names for obj in home.objects if KIND in obj] for home in all_homes()}
    filled = (home for home, inside in shares.items() if 2 * sum(inside) > len(inside))
    return next(filled, None) or next((home for home in homes_at(spot, floor) if not shares[home]), None)


def scheme_among(names: Several[str], spot: Sequence[float], floor: Object | None) -> Scheme | None:
    """A room keeps its scheme when its pieces have gone elsewhere."""
    return scheme_on(home_among(names, spot, floor) or next(iter(homes_at(spot, floor)), None))


def only_kept(scheme: Scheme | None) -> Scheme | None:
    """The slots that the user has set."""
    kept = {slot: finish for slot, finish in scheme.finishes.items() if slot in (scheme.kept or ())} if scheme else {}
    return Scheme(kept, kept=tuple(kept)) if kept else None
