"""Variety and style, which the judge does not score.

rooms.py variety LAYOUTS          different arrangements among each room's layouts
rooms.py style ROOMS [--model M]  how many main pieces share a family and a palette
"""

import argparse
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from random import Random
from statistics import mean

import torch

from clip_layout_addon.domain.kinds import ACCESSORIES
from clip_layout_addon.domain.room import Piece, Room
from clip_layout_addon.domain.room_types import ROOM_TYPES
from clip_layout_addon.domain.roomfile import read_rooms
from clip_layout_addon.library.choices import Choices
from clip_layout_addon.library.starter import DESIGNS, FAMILIES, PALETTES
from clip_layout_addon.rules.outline import floor_polygon
from clip_layout_addon.sampling.engine import Engine

APART, TURNED = 0.5, math.radians(45)
LEAST_AREA = 12

Style = tuple[str, str]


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


def _styles(pieces: list[Piece]) -> list[Style]:
    designs = (DESIGNS[str(piece.asset)] for piece in pieces if piece.kind not in ACCESSORIES)
    return [(design.family, design.palette) for design in designs]


def _report(name: str, rooms: Sequence[tuple[Style | None, list[Style]]]) -> None:
    """Without a style to match, each room is held to its commonest."""
    pairs = [(wanted or Counter(styles).most_common(1)[0][0], style) for wanted, styles in rooms for style in styles]
    both, family, palette = (mean(a[part] == b[part] for a, b in pairs) for part in (slice(2), slice(1), slice(1, 2)))
    print(f"{name}: {both:.1%} of {len(pairs)} main pieces (family {family:.1%}, palette {palette:.1%})", flush=True)


def _given_one(engine: Engine, layouts: list[Room], families: list[str]) -> list[tuple[Style, list[Style]]]:
    """A random main piece of each layout stays, in a random style, and the room is furnished again."""
    rng, results = Random(0), []
    for room in layouts:
        piece = rng.choice([piece for piece in room.objects if piece.kind not in ACCESSORIES])
        family, palette = rng.choice(families), rng.choice(PALETTES)
        own = replace(piece, asset=f"starter/{family}/{palette}/{str(piece.asset).rpartition('/')[2]}")
        results.append(((family, palette), _styles(engine.furnish(replace(room, objects=[own])).room.objects[1:])))
    return results


def _measure(name: str, engine: Engine, rooms: list[Room], families: list[str]) -> None:
    layouts = [engine.furnish(room).room for room in rooms]
    _report(f"{name}, unprompted", [(None, _styles(room.objects)) for room in layouts])
    _report(f"{name}, given one piece", _given_one(engine, layouts, families))


def style(rooms: list[Room], model: str, family: str | None) -> None:
    engine = Engine(model)
    if family:
        layouts = [engine.furnish(room).room for room in rooms]
        _report(f"{family}, given one piece", _given_one(engine, layouts, [family]))
        engine.choose(Choices(tags=[family]))
        _report(f"{family} alone, unprompted", [(None, _styles(engine.furnish(r).room.objects)) for r in rooms])
        return
    _measure("true embeddings", engine, rooms, list(FAMILIES))
    shuffled, generator = Engine(model), torch.Generator().manual_seed(0)
    for rows in shuffled.library.of_kind.values():
        order = torch.tensor(rows)[torch.randperm(len(rows), generator=generator)]
        shuffled.library.embeddings[rows] = shuffled.library.embeddings[order]
    _measure("shuffled within each kind", shuffled, rooms, list(FAMILIES))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("measure", choices=("variety", "style"))
    parser.add_argument("rooms", type=Path)
    parser.add_argument("--model", default="default")
    parser.add_argument("--family", choices=FAMILIES, help="measure on this family, which the model was not shown")
    args = parser.parse_args()
    rooms = read_rooms(args.rooms)
    if args.measure == "variety":
        variety(rooms)
    else:
        style(rooms, args.model, args.family)


if __name__ == "__main__":
    main()
