"""How often each category occurs, and where one kind stands from another."""

from collections import Counter

import numpy as np

from ..domain.kinds import kinds_with
from ..domain.room import Piece, Room
from ..domain.room_types import ROOM_TYPES
from ..library.index import Library
from ..library.sources.future import LICENCE
from ..training.front.categories import benchmark_class

# Each room type's main piece, with the two kinds that it needs next.
_FIRST_NEEDS = [[kinds_with(*n.of)[0] for n in row.needs if not n.given][:3] for row in ROOM_TYPES.values()]
PAIRS = tuple(dict.fromkeys((main, other) for main, *others in _FIRST_NEEDS for other in others))


def category_shares(rooms: list[Room], library: Library) -> dict[str, float]:
    """By kind, and for 3D-FUTURE by the benchmark's classes."""

    def category(piece: Piece, room: Room) -> str:
        asset = library.by_id.get(piece.asset or "")
        return benchmark_class(asset.name, room.room_type) if asset and asset.licence == LICENCE else piece.kind

    counts = Counter(category(piece, room) for room in rooms for piece in room.objects)
    return {name: count / counts.total() for name, count in counts.most_common()}


def category_kl(real: dict[str, float], made: dict[str, float]) -> float:
    return float(sum(share * np.log((share + 1e-6) / (made.get(name, 0) + 1e-6)) for name, share in real.items()))


def offsets(rooms: list[Room], first: str, second: str) -> np.ndarray:
    """Each piece of the second kind in the frame of each of the first."""
    pairs = (
        (a, b) for room in rooms for a in room.objects if a.kind == first for b in room.objects if b.kind == second
    )
    return np.array([a.local(b.center) for a, b in pairs]).reshape(-1, 2)
