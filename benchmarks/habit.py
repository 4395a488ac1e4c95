"""Whether fine-tuning on 20 rooms teaches an unusual habit.

python habit.py plants|island FLATS FOLDER

`plants` has a plant on each side of the bed and no nightstand. `island` has the bed in the open, its head 0.6 m or more
from any wall. The habit is counted in the bedrooms of FLATS that are over 15 m².
"""

import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from shapely import Point

from clip_layout_addon.app.cli import main
from clip_layout_addon.domain.brief import Brief
from clip_layout_addon.domain.errors import RoomRefused
from clip_layout_addon.domain.room import Piece, Room
from clip_layout_addon.domain.roomfile import read_rooms, write_rooms
from clip_layout_addon.domain.rule import HARD
from clip_layout_addon.evaluation.held_out import held_out_rooms
from clip_layout_addon.library.index import Library, load_library
from clip_layout_addon.rules.inspection import inspect
from clip_layout_addon.rules.outline import floor_polygon
from clip_layout_addon.rules.relations import holds_in
from clip_layout_addon.rules.site import Site
from clip_layout_addon.sampling.engine import Engine

TAUGHT = 20
KINDS = ("bed", "plant", "nightstand")


def follows(habit: str, room: Room) -> bool:
    site, (beds, plants, nightstands) = Site(room), ([p for p in room.objects if p.kind == kind] for kind in KINDS)
    if not beds:
        return False
    if habit == "island":
        return floor_polygon(room).boundary.distance(Point(beds[0].point(0, beds[0].size[1] / 2))) > 0.6
    sides = (any(holds_in(site, side, plant, beds) for plant in plants) for side in ("left of", "right of"))
    return all(sides) and not nightstands


def habitual(habit: str, room: Room, library: Library) -> Iterator[Piece]:
    bed, *rest = room.objects
    if habit == "island":
        yield replace(bed, center=(*bed.point(0, -0.8), bed.center[2]))
    else:
        plant = library.by_id[f"{str(bed.asset).rpartition('/')[0]}/plant-45"]
        yield bed
        for side in (-1, 1):
            yield plant.at(*bed.point(side * (bed.size[0] / 2 + 0.26), bed.size[1] / 2 - 0.24), bed.yaw, 0)
    yield from (piece for piece in rest if piece.kind not in ("nightstand", "plant", "rug"))


def examples(habit: str) -> Iterator[Room]:
    library = load_library()
    for room in (room for room in held_out_rooms(400, library) if room.room_type == "bedroom"):
        changed = replace(room, objects=list(habitual(habit, room, library)))
        unsound = {n for n, rule in inspect([changed], library.by_id)[0].faults if rule.weight == HARD}
        pieces = [piece for n, piece in enumerate(changed.objects) if n not in unsound]
        if follows(habit, changed := replace(room, objects=pieces)):
            yield changed


def furnished(model: str, rooms: list[Room], count: int) -> Iterator[Room]:
    engine = Engine(model)
    for room in rooms:
        for seed in range(count):
            with suppress(RoomRefused):
                yield engine.furnish(room, Brief(seed=seed)).room


if __name__ == "__main__":
    habit, flats, folder = sys.argv[1], read_rooms(Path(sys.argv[2])), Path(sys.argv[3])
    write_rooms(folder / "taught.jsonl", list(examples(habit))[:TAUGHT])
    tuned, began = str(folder / "tuned.safetensors"), time.monotonic()
    main(["train", str(folder / "taught.jsonl"), "--start", "default", "--out", tuned, *sys.argv[4:]])
    print(f"Trained on {len(read_rooms(folder / 'taught.jsonl'))} rooms in {time.monotonic() - began:.0f} s")
    bedrooms = [room for room in flats if room.room_type == "bedroom" and floor_polygon(room).area > 15]
    for model in ("default", tuned):
        layouts = list(furnished(model, bedrooms, 3 if model == tuned else 1))
        print(f"{model}: the habit in {sum(follows(habit, room) for room in layouts)} of {len(layouts)} layouts")
    others = [room for room in flats if room.room_type != "bedroom"][::4]
    write_rooms(folder / "layouts.jsonl", [*layouts, *furnished(tuned, others, 1)])
