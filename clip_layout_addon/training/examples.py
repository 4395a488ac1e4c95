"""Rooms as arrays. Kinds and room types have the numbers of the tables here, whichever network they will train."""

from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from multiprocessing import get_context
from random import Random

import numpy as np
import torch
from torch.nn.functional import normalize
from tqdm import tqdm

from ..domain.asset import Asset
from ..domain.kinds import KIND_NUMBERS, KINDS, OTHER, kinds_with, mounted
from ..domain.room import Piece, Room, placing_order
from ..domain.room_types import ROOM_TYPES, USUAL_FULLNESS
from ..library.index import Library, embedding_of
from ..networks.tokens import MAX_PIECES, PADDING, encode, encode_outline, kind_ids, shell_of
from ..process.pool import cores
from ..rules.outline import plan
from ..rules.site import Site
from .designer.collection import SLOT_KINDS
from .designer.recipes import generated_room

Arrays = dict[str, np.ndarray]
RIGHT_AT = 0.15  # metres
MOST_PROCESSES = 61  # a pool on Windows refuses more


def _arrays(room: Room, sources: list[int], fullness: float) -> Arrays:
    """`boxes` and `labels` (kind, source) have a row for each token, `corners` for each corner, the others just one."""
    shell = shell_of(site := Site(room))
    labels = [kind_ids(shell, room.objects, KIND_NUMBERS), [PADDING] * len(shell) + sources]
    corners = encode_outline(site.floor)
    return {
        "boxes": encode([*shell, *map(site.to_site, room.objects)]),
        "labels": np.array(labels, dtype=np.int32).T,
        "corners": corners,
        "corner_counts": np.array([len(corners)]),
        "rooms": np.array([[len(shell), len(room.objects), list(ROOM_TYPES).index(str(room.room_type))]]),
        "fullness": np.array([fullness], np.float32),
    }


def example(seed: int, varied: bool, foreign: list[Asset]) -> Arrays:
    """A piece's source is its slot in the room's collection."""
    designed = generated_room(seed, varied, foreign)
    room, collection = designed.room, designed.collection
    sources, sizes = np.full((1, len(SLOT_KINDS)), PADDING, np.int32), np.ones((1, len(SLOT_KINDS), 3), np.float16)
    offered = list(map(int, collection.assets))
    sources[0, offered] = [collection.sources[name] for name in collection.assets]
    sizes[0, offered] = [asset.size for asset in collection.assets.values()]
    slots = [int(str(piece.asset)) for piece in room.objects]
    return _arrays(room, slots, designed.fullness) | {"sources": sources, "sizes": sizes}


def recorded_example(room: Room, library: Library) -> Arrays:
    """A piece's source is its row in the library. `sizes` and `known` have a row for each token."""
    pieces = _in_order(room.objects)[:MAX_PIECES]
    rows = [_row(piece, library) for piece in pieces]
    arrays = _arrays(replace(room, objects=pieces), rows, USUAL_FULLNESS)
    shell = arrays["rooms"][0, 0]
    assets = [library.assets[row] for row in rows]
    known = [piece.asset == asset.id for piece, asset in zip(pieces, assets, strict=True)]
    # The size before any cutting to fit, which would give the place away.
    sizes = [
        asset.size if piece.kind == asset.kind and piece.kind in kinds_with("cut_to_fit") else piece.size
        for piece, asset in zip(pieces, assets, strict=True)
    ]
    return arrays | {
        "sizes": np.array([(1, 1, 1)] * shell + sizes, np.float32),
        "known": np.array([False] * shell + known),
    }


def _in_order(pieces: list[Piece]) -> list[Piece]:
    """What stands right at the main piece follows it, whatever its kind, or a wardrobe would take its place first."""
    main, *rest = sorted(pieces, key=placing_order)

    def apart(piece: Piece) -> bool:
        return piece.kind in mounted("under") or piece.bottom > 0.05 or plan(piece).distance(plan(main)) > RIGHT_AT

    return [main, *sorted(rest, key=apart)]


def rows_of(kind: str, library: Library) -> list[int]:
    """The assets of a kind. Others stand in for a kind that no library has, so its size and place are still learnt."""
    return library.of_kind.get(kind) or library.of_kind[OTHER]


def _row(piece: Piece, library: Library) -> int:
    """For an object that is in no library, an asset of its kind that is like it in size and, if that is known, look."""
    kind = piece.kind if piece.kind in KINDS else OTHER
    if piece.asset in library.rows and library.by_id[piece.asset].kind == kind:
        return library.rows[piece.asset]
    rows = rows_of(kind, library)
    unlike = (library.sizes[rows] - torch.tensor(piece.size)).norm(dim=1)
    if piece.clip_look:
        unlike -= library.embeddings[rows] @ normalize(embedding_of(piece), dim=0)
    # Many styles have one size. Always the first of them would pass for the user's taste.
    return rows[Random(ascii(piece.center)).choice((unlike <= unlike.min() + 1e-4).nonzero()[:, 0].tolist())]


def joined(examples: list[Arrays]) -> Arrays:
    return {name: np.concatenate([example[name] for example in examples]) for name in examples[0]}


def generate(seeds: range, varied: bool, foreign: list[Asset]) -> Arrays:
    workers = min(cores(), MOST_PROCESSES, 1 + len(seeds) // 500)
    design = partial(example, varied=varied, foreign=foreign)
    with ProcessPoolExecutor(workers, get_context("spawn")) as pool:
        # Starting a process takes longer than designing a few rooms.
        examples = pool.map(design, seeds, chunksize=200) if workers > 1 else map(design, seeds)
        return joined(list(tqdm(examples, "Designing", len(seeds), unit="room")))
