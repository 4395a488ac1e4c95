"""How often Rearrange, Restyle and Add One Piece succeed, and whether the rooms stay sound.

python benchmarks/revising.py ROOMS OUT    # OUT gets the revised rooms, for scoring
"""

import math
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from statistics import mean, median

from tqdm import tqdm

from clip_layout_addon.domain.brief import Brief
from clip_layout_addon.domain.errors import ClipLayoutError
from clip_layout_addon.domain.room import Room
from clip_layout_addon.domain.roomfile import read_rooms, write_rooms
from clip_layout_addon.sampling.engine import Engine, Result


def main(rooms: Path, out: Path) -> None:
    engine = Engine()
    actions: dict[str, Callable[[Room], Result]] = {
        "rearrange": lambda room: engine.rearrange(room, range(len(room.objects)), Brief()),
        "restyle": lambda room: engine.restyle(room, range(len(room.objects)), Brief()),
        "add": lambda room: engine.add(room, None, None, Brief()),
    }
    given, revised = read_rooms(rooms), []
    seconds, kept, moved, changed = (defaultdict[str, list[float]](list) for _ in range(4))
    for room in (engine.furnish(room).room for room in tqdm(given, disable=None)):
        for name, action in actions.items():
            start = time.perf_counter()
            try:
                revised.append(after := action(room).room)
            except ClipLayoutError as error:
                tqdm.write(f"{room.id}: {error}")
                continue
            seconds[name].append(time.perf_counter() - start)
            heirs = {piece.id: piece for piece in after.objects}
            pairs = [(old, heirs[old.id]) for old in room.objects if old.id in heirs]
            kept[name].append(len(pairs) / len(room.objects))
            moved[name].append(mean(math.dist(old.center, new.center) > 0.3 for old, new in pairs))
            changed[name].append(mean(old.asset != new.asset for old, new in pairs))
    write_rooms(out, revised)
    for name, times in seconds.items():
        print(
            f"{name}: {len(times)} of {len(given)} rooms, median {median(times):.2f} s, "
            f"{mean(kept[name]):.0%} of pieces kept, {mean(moved[name]):.0%} of them moved, "
            f"{mean(changed[name]):.0%} changed"
        )


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
