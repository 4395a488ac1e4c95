"""What is wrong with a finished room."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

from ..domain.kinds import CARRIED
from ..domain.room import Piece, Room
from .placed import Placed, collide
from .site import Site

SLACK = 0.02  # metres of overlap or overhang that nobody sees


def _core(piece: Piece) -> Placed:
    width, depth, height = (max(length - 2 * SLACK, length / 4) for length in piece.size)
    outline = piece.outline and [
        piece.point(x * width / piece.size[0], y * depth / piece.size[1]) for x, y in map(piece.local, piece.outline)
    ]
    return Placed(replace(piece, size=(width, depth, height), outline=outline, asset=piece.asset or "unknown"))


def faults(room: Room) -> Counter[str]:
    site, cores = Site(replace(room, objects=[])), [_core(piece) for piece in room.objects]
    colliding = set()
    for (m, a), (n, b) in combinations(enumerate(cores), 2):
        shelved = any(p.kind in CARRIED and p.rests_on(q) for p, q in ((a.piece, b.piece), (b.piece, a.piece)))
        if not shelved and a.is_near(b) and collide(a, b):
            colliding |= {m, n}
    outside = sum(not site.floor.covers(core.plan) for core in cores)
    for core in cores:
        site = site.with_piece(core.piece)
    reached = site.reachable()
    counts = {"pieces": len(cores), "outside": outside, "colliding": len(colliding), "destinations": len(reached)}
    return Counter(counts | {"cut off": reached.count(False)})
