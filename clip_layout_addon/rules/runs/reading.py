"""From modules back to runs, which are all that the network knows of a fitted kitchen."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

from ...domain.asset import Asset
from ...domain.kinds import kinds_with
from ...domain.kinds.kitchen import DEEPEST_MODULE, DEPTH, RUN, SPLASHBACK, WORKTOP
from ...domain.room import Piece

IN_LINE, JOINED = 0.12, 0.15  # between the backs of two modules of one run, and between their sides


def is_module(thing: Piece | Asset) -> bool:
    """An island is none."""
    if thing.kind == SPLASHBACK.kind:
        return thing.size[1] < 1.25 * SPLASHBACK.depth
    return thing.kind in kinds_with("fitted") or (thing.kind in kinds_with("unit") and thing.size[1] < DEEPEST_MODULE)


def as_runs(pieces: Sequence[Piece]) -> list[Piece]:
    """The runs that the modules stand in, and then all that is no module.

    They are in the order of placing: the longest first, but after one whose front it ends at.
    """
    if not any(map(is_module, pieces)):
        return list(pieces)
    units = [piece for piece in pieces if is_module(piece) and piece.kind in kinds_with("unit")]
    left_over, rows = sorted(in_rows(units), key=lambda row: -row[0].size[0]), []
    while left_over:
        rows.append(min(left_over, key=lambda row: any(_butts(row[0], other) for other, _ in left_over)))
        left_over.remove(rows[-1])
    runs = [replace(run, id=f"{RUN.kind}-{n}") for n, (run, _) in enumerate(rows, 1)]
    hosts: dict[str | None, str | None] = {
        unit.id: run.id for run, (_, row) in zip(runs, rows, strict=True) for unit in row if unit.id
    }
    return [*runs, *(replace(piece, on=hosts.get(piece.on, piece.on)) for piece in pieces if not is_module(piece))]


def _butts(run: Piece, other: Piece) -> bool:
    ends = (other.local(run.point(way * run.size[0] / 2, 0.0)) for way in (-1, 1))
    return any(abs(x) < other.size[0] / 2 and abs(y + DEPTH / 2) < IN_LINE for x, y in ends)


def in_rows(units: Iterable[Piece], in_line: float = IN_LINE) -> list[tuple[Piece, list[Piece]]]:
    """Those that stand side by side along one wall, each row with the run that covers it."""
    left_over, rows = sorted(units, key=lambda unit: -unit.size[0]), []
    while left_over:
        first, spans, others = left_over[0], [], []
        for unit in left_over:
            x, _ = first.local(unit.center)
            off = max(abs(first.local(corner)[1] - first.size[1] / 2) for corner in unit.corners()[2:])
            if math.cos(unit.yaw - first.yaw) > 0.995 and off < in_line:
                spans.append((x - unit.size[0] / 2, x + unit.size[0] / 2, [unit]))
            else:
                others.append(unit)
        joined: list[tuple[float, float, list[Piece]]] = []
        for left, right, row in sorted(spans, key=lambda span: span[0]):
            if joined and left < joined[-1][1] + JOINED:
                left, end, earlier = joined.pop()
                right, row = max(right, end), earlier + row
            joined.append((left, right, row))
        for left, right, row in joined:
            center = (*first.point((left + right) / 2, (first.size[1] - DEPTH) / 2), WORKTOP / 2)
            rows.append((Piece(RUN.kind, center, (round(right - left, 4), DEPTH, WORKTOP), first.yaw), row))
        left_over = others
    return rows
