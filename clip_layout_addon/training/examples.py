"""The designer's rooms as tensors."""

import os
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

import numpy as np
from tqdm import tqdm

from ..geometry.outline import floor_polygon, walls
from ..library.asset import Asset
from ..models.tokens import PADDING, encode, kind_ids, shell_of
from ..scene.kinds import KINDS, ROOM_TYPES
from .collection import SLOT_KINDS
from .designer import generated_room

KIND_IDS = {kind: n for n, kind in enumerate(KINDS)}


def example(seed: int, varied: bool, foreign: list[Asset]) -> dict[str, np.ndarray]:
    """`boxes` and `labels` (kind, slot) have a row for each token; the others have one for the room."""
    designed = generated_room(seed, varied, foreign)
    room, collection = designed.room, designed.collection
    floor = floor_polygon(room)
    shell = shell_of(room, floor, walls(floor, room.ceiling_height))
    slots = [PADDING] * len(shell) + [int(str(piece.asset)) for piece in room.objects]
    sources, sizes = np.full((1, len(SLOT_KINDS)), PADDING, np.int32), np.ones((1, len(SLOT_KINDS), 3), np.float16)
    offered = list(map(int, collection.assets))
    sources[0, offered] = [collection.sources[name] for name in collection.assets]
    sizes[0, offered] = [asset.size for asset in collection.assets.values()]
    return {
        "boxes": encode(shell + room.objects, shell[0]),
        "labels": np.array([kind_ids(shell, room.objects, KIND_IDS), slots], dtype=np.int16).T,
        "rooms": np.array([[len(shell), len(room.objects), list(ROOM_TYPES).index(str(room.room_type))]]),
        "fullness": np.array([designed.fullness], np.float32),
        "sources": sources,
        "sizes": sizes,
    }


def joined(examples: list[dict[str, np.ndarray]]) -> dict[str, np.ndarray]:
    return {name: np.concatenate([example[name] for example in examples]) for name in examples[0]}


def generate(seeds: range, varied: bool, foreign: list[Asset]) -> dict[str, np.ndarray]:
    workers = min(os.cpu_count() or 1, 1 + len(seeds) // 500)
    with ProcessPoolExecutor(workers, get_context("spawn")) as pool:
        examples = pool.map(partial(example, varied=varied, foreign=foreign), seeds, chunksize=200)
        return joined(list(tqdm(examples, "Designing", len(seeds), unit="room")))
