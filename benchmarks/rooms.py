"""Variety and style, which the judge does not score.

rooms.py variety LAYOUTS            different arrangements among each room's layouts
rooms.py style ROOMS [--library L]  how well the main pieces match, with true and with shuffled embeddings
"""

import argparse
import math
from collections import Counter
from dataclasses import replace
from itertools import combinations, groupby
from pathlib import Path
from random import Random
from statistics import mean, stdev

import torch

from clip_layout_addon.domain.brief import Brief
from clip_layout_addon.domain.kinds import ACCESSORIES, kinds_with
from clip_layout_addon.domain.room import Piece, Room
from clip_layout_addon.domain.room_types import ROOM_TYPES
from clip_layout_addon.domain.roomfile import read_rooms
from clip_layout_addon.library.index import Library
from clip_layout_addon.library.starter import DESIGNS, FAMILIES
from clip_layout_addon.rules.outline import floor_polygon
from clip_layout_addon.sampling.engine import Engine
from clip_layout_addon.sampling.result import Result

APART, TURNED = 0.5, math.radians(45)
LEAST_AREA = 12


def _differ(a: Piece, b: Piece) -> bool:
    """A table is the same turned half round, and a round or square one however it is turned."""
    period = math.tau if a.kind != "dining_table" else math.pi if a.size[0] > 1.1 * a.size[1] else 1e-6
    return math.dist(a.center[:2], b.center[:2]) > APART or abs(math.remainder(a.yaw - b.yaw, period)) > TURNED


def variety(layouts: list[Room]) -> None:
    counts: dict[str, list[int]] = {}
    for _, group in groupby((room for room in layouts if floor_polygon(room).area > LEAST_AREA), lambda room: room.id):
        distinct: list[Piece] = []
        for room in group:
            kind = ROOM_TYPES[str(room.room_type)].essentials[0]
            main = next(piece for piece in room.objects if piece.kind == kind)
            distinct += [main] * all(_differ(main, other) for other in distinct)
        for name in ("all", str(room.room_type)):
            counts.setdefault(name, []).append(len(distinct))
    for name, found in counts.items():
        print(
            f"{name}: three or more in {sum(n >= 3 for n in found)} of {len(found)} rooms, {mean(found):.1f} on average"
        )


def _main(pieces: list[Piece]) -> list[Piece]:
    """Guests are left out, as they are meant to differ."""
    return [piece for piece in pieces if piece.kind not in (*ACCESSORIES, *kinds_with("guest"))]


def _family(piece: Piece) -> str:
    return DESIGNS[str(piece.asset)].family


def _measure_starter(name: str, engine: Engine, rooms: list[Room]) -> None:
    """Unprompted, each room is held to its commonest family. Then one piece stays, in a random family."""
    rng, alone, given = Random(0), list[bool](), list[bool]()
    for room in (engine.furnish(room).room for room in rooms):
        families = [_family(piece) for piece in _main(room.objects)]
        alone += [family == Counter(families).most_common(1)[0][0] for family in families]
        piece, family = rng.choice(_main(room.objects)), rng.choice(FAMILIES)
        own = replace(piece, asset=str(piece.asset).replace(_family(piece), family))
        again = engine.furnish(replace(room, objects=[own], scheme=None)).room
        given += [_family(piece) == family for piece in _main(again.objects[1:])]
    print(f"{name}: of one family {mean(alone):.1%} unprompted, {mean(given):.1%} given one piece", flush=True)


def _measure_library(name: str, engine: Engine, rooms: list[Room], true: Library) -> None:
    """A user's library has no families, so this is how alike the pieces of a room really look."""
    alike = []
    for result in engine.furnish_many([(room, 0) for room in rooms], Brief()):
        assets = {str(piece.asset) for piece in _main(result.room.objects)} if isinstance(result, Result) else ()
        looks = [true.looks[true.rows[asset]] for asset in assets]
        alike += [float(a @ b) for a, b in combinations(looks, 2)]
    print(f"{name}: mean cosine {mean(alike):.3f} ± {stdev(alike) / len(alike) ** 0.5:.3f}", flush=True)


def style(rooms: list[Room], model: str, libraries: list[str]) -> None:
    engine, shuffled, generator = Engine(model, libraries), Engine(model, libraries), torch.Generator().manual_seed(0)
    for rows in shuffled.library.of_kind.values():
        order = torch.tensor(rows)[torch.randperm(len(rows), generator=generator)]
        shuffled.library.embeddings.stored[rows] = shuffled.library.embeddings[order]
    for name, each in (("true embeddings", engine), ("shuffled within each kind", shuffled)):
        if libraries:
            _measure_library(name, each, rooms, engine.library)
        else:
            _measure_starter(name, each, rooms)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("measure", choices=("variety", "style"))
    parser.add_argument("rooms", type=Path)
    parser.add_argument("--model", default="default")
    parser.add_argument("--library", action="append", default=[])
    args = parser.parse_args()
    rooms = read_rooms(args.rooms)
    if args.measure == "variety":
        variety(rooms)
    else:
        style(rooms, args.model, args.library)


if __name__ == "__main__":
    main()
