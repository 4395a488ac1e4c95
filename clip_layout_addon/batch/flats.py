"""What a worker does for a task that is a whole flat."""

from collections.abc import Callable
from itertools import combinations

import numpy as np
from shapely.affinity import affine_transform

from ..domain.brief import Brief
from ..domain.errors import ClipLayoutError
from ..domain.room import Room
from ..domain.schema import room_from_json, room_to_json
from ..process.pipes import Json
from ..rules.outline import floor_polygon
from ..sampling.flat import Flat

MOST_SHARED, ABOVE = 0.25, 1.5  # the share of a floor that another may cover, and the metres to the next storey
Furnish = Callable[[list[Json], Json], list[Json]]  # rooms and a brief to layouts


def lay_out_flat(source: Json, brief: Json | None, furnish: Furnish) -> Json:
    """Its `rooms` with `notes`, or an `error`. A room that cannot be done stays as it is, and is named."""
    rooms = list(map(room_from_json, source["rooms"]))
    try:
        check_apart(rooms)
    except ClipLayoutError as error:
        return {"error": str(error)}
    if not brief:
        return {"rooms": source["rooms"], "notes": []}
    flat = Flat(rooms, source["dwellings"], Brief.from_json(brief))
    layouts, notes = list(source["rooms"]), flat.notes
    for turn, asked in flat.turns():
        for n, layout in zip(turn, furnish(list(map(room_to_json, turn.values())), asked.to_json()), strict=True):
            flat.note(n, layout.get("error") or room_from_json(layout["room"]))
            layouts[n] = layout.get("room", layouts[n])
            notes += [f"{rooms[n].id}: {note}" for note in layout.get("notes", ())]
    left = [f"{room.id}: {flat.refused.get(n, 'It has no type to furnish it as')}" for n, room in enumerate(rooms)]
    if not flat.done:
        return {"error": f"No room could be furnished. {left[0]}"}
    return {"rooms": layouts, "notes": notes + [note for n, note in enumerate(left) if n not in flat.done]}


def check_apart(rooms: list[Room]) -> None:
    """The rooms of a file may all lie at the origin."""
    frames = [np.array(room.to_world or np.eye(4)) for room in rooms]
    placed = []
    for room, frame in zip(rooms, frames, strict=True):
        (a, b, _, x), (c, d, _, y), (*_, z), _ = np.linalg.inv(frames[0]) @ frame
        placed.append((room.id, affine_transform(floor_polygon(room), (a, b, c, d, x, y)), z))
    for (name, floor, level), (other, other_floor, other_level) in combinations(placed, 2):
        shared = floor.intersection(other_floor).area / min(floor.area, other_floor.area)
        if abs(level - other_level) < ABOVE and shared > MOST_SHARED:
            raise ClipLayoutError(f"{name} and {other} lie on each other, so they are not of one flat")
