"""Where along the runs the fridge, the sink and the stove go. Every three places are tried at once."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ...domain.kinds.kitchen import COOKER, DISHWASHER, FRIDGE, LARDER, LOW_FRIDGE, OVEN, SINK, Part
from ...domain.room import Piece, Point
from .lines import CELL, Line

# Costs are matters of taste, but for these two. A FAULT is a point of design.
FAULT, ABSENT = 200.0, 20000.0
WIDTH = 6  # cells, of an appliance
SINKS = {8: 0.0, 6: 3.0, 5: 14.0}  # by width
BANKS = ((FRIDGE,), (FRIDGE, OVEN), (LARDER, FRIDGE), (LARDER, FRIDGE, OVEN))  # from the end of the run
LOW, ROOMY = 25.0, 6.5  # the cost of a fridge under the worktop; m² from which it is a fault
SHORT = 30  # cells. With fewer in all, a dishwasher is hardly missed and the fridge may be low
LEGS, TOO_FAR = (1.2, 2.7), 4.5  # of the work triangle
NEAR_THE_SINK = 1.0  # from its middle to the dishwasher's
# By the cells of worktop that are left there. The last holds for any more.
LEFT_OVER = (0, 3, 1.5, 0)
BY_THE_STOVE = (FAULT, FAULT, 4, 1, 0)
BY_THE_SINK = (4, 4, 3, 1, 0)
SINK_TO_STOVE = (2 * FAULT, FAULT, 16, 9, 6, 4, 1.5, 1.5, 0)
BY_A_CORNER = (4, 5, 6, 0)  # the corner unit's door takes three
NOWHERE = (math.nan, math.nan)


class Block(NamedTuple):
    """An appliance with the modules that go with it. Without a line, it is the user's own, or absent."""

    cost: float
    front: Point = NOWHERE
    line: int = -1
    first: int = 0
    end: int = 0
    own: tuple[int, int] = (0, 0)  # the cells that are no worktop
    parts: tuple[tuple[Part, int], ...] = ()  # from left to right, with their widths
    given: float = 0.0  # the width of the user's own appliance


def best_blocks(
    lines: Sequence[Line], given: Mapping[str, Piece], area: float, variant: int
) -> tuple[list[Block], float]:
    """The fridge's, the sink's and the stove's, and what they cost. `given` are the user's own, by kind."""
    rng, cells = np.random.default_rng(abs(variant)), sum(line.cells for line in lines)
    fronts = {kind: piece.point(0.0, -piece.size[1] / 2) for kind, piece in given.items()}
    options = []
    for part, places, absent in (
        (FRIDGE, _fridges(lines, cells, area), ABSENT),
        (SINK, _sinks(lines, cells, fronts.get(DISHWASHER.kind)), 1.2 * ABSENT),
        (COOKER, _stoves(lines), 1.1 * ABSENT),
    ):
        own = given.get(part.kind)
        options.append([Block(0.0, fronts[own.kind], given=own.size[0])] if own else [Block(absent), *places])
    if SINK.kind in given and DISHWASHER.kind not in given:
        (own_sink,) = options[1]
        options[1] = [own_sink._replace(cost=6.0), *_dishwashers(lines, own_sink)]
    fridge, sink, stove = (_Table(blocks, axis) for axis, blocks in enumerate(options))
    fridge_to_sink, fridge_to_stove = fridge.distance(sink), fridge.distance(stove)
    total = (
        (fridge.noisy(rng) + sink.noisy(rng) + fridge.meeting(sink, BY_THE_SINK) + _leg(fridge_to_sink))
        + (stove.noisy(rng) + fridge.meeting(stove, BY_THE_STOVE) + _leg(fridge_to_stove) / 2)
        + (sink.meeting(stove, SINK_TO_STOVE) + 2 * _leg(sink.distance(stove)))
        + 2.0 * (fridge_to_sink > fridge_to_stove)  # food goes from the fridge by the sink to the stove
    )
    best = np.unravel_index(total.argmin(), total.shape)
    return [blocks[n] for blocks, n in zip(options, best, strict=True)], float(total[best])


class _Table:
    """The places of one block, along one of three axes."""

    def __init__(self, blocks: list[Block], axis: int) -> None:
        rows = np.array([(b.cost, *b.front, b.given, b.line, b.first, b.end, *b.own) for b in blocks], np.float32)
        columns = rows.T.reshape(-1, *(len(blocks) if n == axis else 1 for n in range(3)))
        self.cost, self.x, self.y, self.given = columns[:4]
        self.line, self.first, self.end, self.own_first, self.own_end = columns[4:].astype(int)
        self.width = np.where(self.given, self.given, CELL * (self.own_end - self.own_first))

    def noisy(self, rng: np.random.Generator) -> np.ndarray:
        return self.cost + rng.random(self.cost.shape, np.float32)

    def distance(self, other: "_Table") -> np.ndarray:
        return np.hypot(self.x - other.x, self.y - other.y)

    def meeting(self, other: "_Table", by_worktop: Sequence[float]) -> np.ndarray:
        """The cost of what is left between two blocks on one line, or between one and the user's own."""
        gap = np.maximum(self.first - other.end, other.first - self.end)
        worktop = np.maximum(self.own_first - other.own_end, other.own_first - self.own_end)
        cost = np.take(by_worktop, worktop, mode="clip") + np.take(LEFT_OVER, gap, mode="clip")
        cost = np.where((self.line == other.line) & (self.line >= 0), np.where(gap < 0, np.inf, cost), 0)
        if self.given.any() == other.given.any():
            return cost
        between = np.nan_to_num(self.distance(other) - (self.width + other.width) / 2, nan=TOO_FAR)
        return cost + np.take(by_worktop, (between / CELL).round().astype(int), mode="clip")


def _leg(length: np.ndarray) -> np.ndarray:
    short, long = np.maximum(LEGS[0] - length, 0), np.maximum(length - LEGS[1], 0)
    return np.nan_to_num(2 * short + 4 * long + 2 * FAULT * (length > TOO_FAR))


def _by(costs: Sequence[float], cells: int) -> float:
    return costs[min(cells, len(costs) - 1)]


def _in_line(lines: Sequence[Line], width: int) -> Iterator[tuple[int, Line, int]]:
    """Each first cell of so many that one can stand before."""
    for n, line in enumerate(lines):
        firsts = range(line.cells - width + 1)
        yield from ((n, line, first) for first in firsts if line.lies_in(line.standing, first, first + width, 0.03))


def _to_the_ends(
    line: Line, first: int, end: int, costs: Sequence[float] = (0,), worktop: tuple[int, int] = (0, 0)
) -> float:
    """`costs` are for the worktop on either side, which counts some within the block, and goes on round a corner."""
    total = 0.0
    for meets, cells, within in zip(line.ends, (first, line.cells - end), worktop, strict=True):
        if meets == "corner":
            total += _by(BY_A_CORNER, cells) + _by(costs, cells + within + 2)
        else:
            total += _by(LEFT_OVER, cells) + _by(costs, cells + within + 2 * (meets in ("butt", "worktop")))
    return total


def _fridges(lines: Sequence[Line], cells: int, area: float) -> Iterator[Block]:
    """A tall bank stands where the worktop ends, so it never comes between sink and stove."""
    wanted, found = (cells - 14) / 17, False
    for n, line in enumerate(lines):
        for side, bank in ((side, bank) for side in (0, 1) for bank in BANKS):
            width = WIDTH * len(bank)
            first, rest = side * (line.cells - width), line.cells - width
            fits = all(line.lies_in(spans, first, first + width) for spans in (line.standing, line.headroom))
            if rest < 0 or not fits or line.ends[side] in ("corner", "butt", "worktop"):
                continue
            bank, found = bank[::-1] if side else bank, True
            cost = (
                6 * abs(len(bank) - max(wanted, 1))
                + 2 * (line.ends[side] == "free")
                + (LARDER in bank and OVEN not in bank) * 0.7
            )
            cost += _to_the_ends(line, first, first + width)
            front, own = line.front(first + WIDTH * (bank.index(FRIDGE) + 0.5)), (first, first + width)
            yield Block(cost, front, n, *own, own, tuple((part, WIDTH) for part in bank))
    for n, line, first in _in_line(lines, WIDTH) if cells < SHORT or not found else ():
        own = first, first + WIDTH
        if cells >= SHORT and min(first, line.cells - own[1]) > len(BY_A_CORNER):
            continue
        cost = LOW + FAULT * (area > ROOMY) + _to_the_ends(line, *own)
        # It is worktop, but for the stove's heat.
        yield Block(cost, line.front(first + WIDTH / 2), n, *own, (own[0] + 2, own[1] - 2), ((LOW_FRIDGE, WIDTH),))


def _sinks(lines: Sequence[Line], cells: int, own_dishwasher: Point | None) -> Iterator[Block]:
    """With the dishwasher on either side, or none."""
    has_a_view = any(line.windows for line in lines)
    without = 0.0 if own_dishwasher else 4.0 if cells < SHORT else 14.0
    for width in (width for width in SINKS if width >= WIDTH or cells < SHORT):
        for n, line, first in _in_line(lines, width):
            end, middle, front = first + width, line.at(first + width / 2), line.front(first + width / 2)
            off_centre = (abs(middle - (a + b) / 2) for a, b in line.windows if a + CELL < middle < b - CELL)
            cost = SINKS[width] + has_a_view * min(9.0, 6 * min(off_centre, default=math.inf))
            if own_dishwasher and math.dist(front, own_dishwasher) > NEAR_THE_SINK:
                cost += FAULT
            sink, washer, own = (SINK, width), (DISHWASHER, WIDTH), (first, end)
            yield Block(cost + without + _to_the_ends(line, *own, BY_THE_SINK), front, n, *own, own, (sink,))
            for left, right, parts in (
                () if own_dishwasher else ((WIDTH, 0, (washer, sink)), (0, WIDTH, (sink, washer)))
            ):
                span = first - left, end + right
                if span[0] >= 0 and span[1] <= line.cells and line.lies_in(line.standing, *span, 0.03):
                    yield Block(
                        cost + _to_the_ends(line, *span, BY_THE_SINK, (left, right)), front, n, *span, own, parts
                    )


def _dishwashers(lines: Sequence[Line], own_sink: Block) -> Iterator[Block]:
    for n, line, first in _in_line(lines, WIDTH):
        if (distance := math.dist(line.front(first + WIDTH / 2), own_sink.front)) < NEAR_THE_SINK:
            span = first, first + WIDTH
            cost, parts = distance + _to_the_ends(line, *span), ((DISHWASHER, WIDTH),)
            yield Block(cost, own_sink.front, n, *span, span[::-1], parts, own_sink.given)


def _stoves(lines: Sequence[Line]) -> Iterator[Block]:
    for n, line, first in _in_line(lines, WIDTH):
        own = first, first + WIDTH
        cost = _to_the_ends(line, *own, BY_THE_STOVE) + 8 * FAULT * (not line.lies_in(line.vented, *own))
        cost += 2 * any(a - 3 * CELL < line.at(own[1]) and line.at(first) < b + 3 * CELL for a, b in line.windows)
        yield Block(cost, line.front(first + WIDTH / 2), n, *own, own, ((COOKER, WIDTH),))
