"""Generated rooms that no training run sees, each in one style of the starter library."""

from dataclasses import replace

import numpy as np

from ..domain.room import Room
from ..library.index import Library
from ..training.designer.recipes import generated_room
from ..training.styles import Styles

FIRST_SEED = 10**9 - 10**7  # a run with the seed 0 counts up from 0, and one with the seed 1 from 10**9


def held_out_rooms(count: int, library: Library) -> list[Room]:
    styles, rooms = Styles(library), []
    for seed in range(FIRST_SEED, FIRST_SEED + count):
        designed = generated_room(seed)
        room, sources = designed.room, designed.collection.sources
        odds = styles.odds(str(room.room_type))
        rows = styles.rows[np.random.default_rng(seed).choice(len(odds), p=odds)]
        pieces = [replace(p, asset=library.assets[rows[sources[str(p.asset)]]].id) for p in room.objects]
        rooms.append(replace(room, objects=[replace(p, id=f"{p.kind}-{n}", on=None) for n, p in enumerate(pieces, 1)]))
    return rooms
