"""The base and tall modules of a line: its blocks, cupboards of standard widths between them, corners and fillers."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from ...domain.kinds.kitchen import (
    COOKER,
    CORNERS,
    DOORS,
    DRAWERS,
    FILLER,
    FREE_FRIDGE,
    FRIDGE,
    TALL,
    TALL_FILLER,
    Part,
)
from .lines import Line
from .search import WIDTH, Block

SPLITS = {0: (), 7: (4, 3), 9: (5, 4), 10: (5, 5), 11: (6, 5), 12: (6, 6), 13: (8, 5)}  # cells; any fewer are one
CORNER_DOORS = (4, 3)  # cells
THINNEST = 0.02  # of a filler. Less makes its neighbour wider


class Slot(NamedTuple):
    part: Part
    left: float
    right: float


def slots_of(line: Line, blocks: Sequence[Block], freestanding: bool) -> list[Slot]:
    """From left to right, and from end to end of the run."""
    blocks = sorted(blocks, key=lambda block: block.first)
    gaps = [b - a for a, b in zip([0, *(b.end for b in blocks)], [*(b.first for b in blocks), line.cells], strict=True)]
    doors = [0, 0]
    for side in (side for side in (0, -1) if line.ends[side] == "corner"):
        fitting = [door for door in CORNER_DOORS if door <= gaps[side]]
        doors[side] = min(fitting, key=lambda door: gaps[side] - door in (1, 2, 7), default=gaps[side])
        gaps[side] -= doors[side]
    row: list[tuple[Part, int]] = []
    for gap, parts in zip(gaps, [*(block.parts for block in blocks), ()], strict=True):
        row += [(DOORS if width > 1 else FILLER, width) for width in _widths(gap)] + list(parts)
    edges = [line.at(cell) for cell in accumulate((width for _, width in row), initial=doors[0])]
    slots = [Slot(part, left, right) for (part, _), left, right in zip(row, edges, edges[1:], strict=False)]
    slots, half = _with_drawers(slots), line.back.size[0] / 2
    if freestanding and not any(slot.part.top == TALL and slot.part != FRIDGE for slot in slots):
        slots = [slot._replace(part=FREE_FRIDGE) if slot.part == FRIDGE else slot for slot in slots]
    for side, left, right in ((0, -half, edges[0]), (-1, edges[-1], half)):
        beside = slots[side].part if slots else DOORS
        if line.ends[side] == "corner":
            part = CORNERS[side] if doors[side] in CORNER_DOORS else FILLER
        elif slots and (right - left < THINNEST or beside in (FILLER, FREE_FRIDGE)):
            part, left, right = beside, min(left, slots[side].left), max(right, slots.pop(side).right)
        else:
            part = TALL_FILLER if beside.top == TALL else FILLER
        if right - left > 1e-3:
            slots.insert(len(slots) if side else 0, Slot(part, left, right))
    return slots


def _widths(cells: int) -> tuple[int, ...]:
    return (WIDTH, *_widths(cells - WIDTH)) if cells > max(SPLITS) else SPLITS.get(cells, (cells,))


def _with_drawers(slots: list[Slot]) -> list[Slot]:
    """For pans beside the stove, and then in every other cupboard."""
    stove = next((n for n, slot in enumerate(slots) if slot.part.kind == COOKER.kind), 0)
    return [
        slot._replace(part=DRAWERS)
        if slot.part == DOORS and (n - stove) % 2 and slot.right - slot.left > 0.25
        else slot
        for n, slot in enumerate(slots)
    ]
