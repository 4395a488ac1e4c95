"""How long one room takes, beside other trained models, and what a room costs in a batch."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count, cycle, islice
from pathlib import Path
from random import Random
from statistics import mean, median

from ...domain.brief import Brief
from ...domain.errors import ClipLayoutError, RoomRefused
from ...domain.room import Room
from ...domain.room_types import ROOM_TYPES
from ...library.starter import STARTER
from ...process.client import finish
from ...rules.inspection import inspect
from ...sampling.engine import Engine
from ...sampling.result import Result
from ...training.designer.recipes import random_plan
from ..worker.parallel import Task, furnish_in, local_pool, request
from .report import Figure

WARM_UP, JUDGED, CANDIDATES, PIECES = 5, 200, 8, 8
PLAIN = {"prompt": "", "picture": "", "description": ""}


def tasks_of(rooms: Sequence[Room]) -> Iterator[Task]:
    """The rooms over and over, each time as another variant. Without any, generated bedrooms."""
    if rooms:
        return ((room, n // len(rooms)) for n, room in enumerate(cycle(rooms)))
    plans = (replace(random_plan(Random(f"bench {n}")), id=n) for n in count())
    return ((plan, 0) for plan in plans if plan.room_type == "bedroom")


def _seconds_a_piece(engine: Engine, rooms: Sequence[Room]) -> float:
    """Of unchecked draws. Models differ in how much they put in a room, so all stop at the same number."""
    brief = Brief(raw=True, most=PIECES)
    engine.furnish(rooms[0], replace(brief, seed=1))
    began = time.perf_counter()
    pieces = sum(len(engine.furnish(room, brief).room.objects) for room in rooms)
    return (time.perf_counter() - began) / max(pieces, 1)


def _beside(engine: Engine, name: str, rooms: Sequence[Room], ours: float) -> Iterator[Figure]:
    """Another trained model, with the same rooms, sampler, library and number of threads."""
    if not (rooms := list(filter(engine.furnishes, rooms))):
        yield Figure(f"{name} knows none of these rooms", None)
        return
    seconds = _seconds_a_piece(engine, rooms)
    yield Figure(f"{name} alone: a piece", 1000 * seconds, "ms")
    yield Figure("  over our time", seconds / ours, "×")
    began, pieces = time.perf_counter(), 0
    for room in rooms:
        with suppress(RoomRefused):
            pieces += len(engine.furnish(room).room.objects)
    yield Figure(f"  a room with the rules, mean of {len(rooms)}", (time.perf_counter() - began) / len(rooms), "s")
    yield Figure("  pieces in it", pieces / len(rooms))


class Sampling:
    def __init__(self, rooms: Sequence[Room], singles: int, device: str | None, workers: int) -> None:
        self._rooms, self._device, self._workers = rooms, device, workers
        self._engine = Engine(device=device)
        self._layouts: dict[int, Room] = {}
        self._seconds: list[float] = []
        self._engine.furnish_many(list(islice(tasks_of(rooms), WARM_UP)), Brief(seed=1))
        for n, (room, variant) in enumerate(islice(tasks_of(rooms), singles)):
            with suppress(RoomRefused):
                began = time.perf_counter()
                if (layout := self._engine.furnish(room, variant=variant).room).room_type in ROOM_TYPES:
                    self._seconds.append(time.perf_counter() - began)
                    self._layouts[n] = layout
        if not self._layouts:
            raise ClipLayoutError(f"None of the first {singles} rooms can be furnished")

    def single(self, compared: int, models: Sequence[str]) -> Iterator[Figure]:
        layouts, bedrooms = list(self._layouts.values()), all(r.room_type == "bedroom" for r in self._layouts.values())
        subject = f"One warm {'bedroom' if bedrooms else 'room'}"
        yield Figure(f"{subject}, mean of {len(layouts)}", mean(self._seconds), "s", most=0.3 if bedrooms else None)
        yield Figure(f"{subject}, median", median(self._seconds), "s")
        yield Figure(f"{subject}, slowest", max(self._seconds), "s")
        yield Figure("Pieces in it", mean(len(layout.objects) for layout in layouts))
        began = time.perf_counter()
        for room in layouts:
            self._engine.furnish(replace(room, objects=[]), Brief(candidates=CANDIDATES))
        yield Figure(f"{subject}, best of {CANDIDATES}", (time.perf_counter() - began) / len(layouts), "s")
        empty = [replace(layout, objects=[]) for layout in layouts[:compared]]
        ours = _seconds_a_piece(self._engine, empty)
        yield Figure(f"The network alone, on the first {len(empty)}: a piece", 1000 * ours, "ms")
        for model in models:
            yield from _beside(Engine(model, device=self._device), Path(model).stem, empty, ours)

    def batches(self, sizes: Sequence[int]) -> Iterator[Figure]:
        costs, peaks = [], []
        for size in sizes:
            seconds, peak, first = self._batch(size)
            costs.append(seconds / size)
            peaks.append(peak)
            name, layouts = f"Batch of {size:,}", {n: r.room for n, r in enumerate(first) if isinstance(r, Result)}
            yield Figure(f"{name}, with the start of its workers: a room", costs[-1], "s")
            yield Figure("  rooms a second", 1 / costs[-1])
            yield Figure("  peak memory of the largest worker", peak, "MB", most=1000)
            if len(costs) == 1:
                furnished = [layout for layout in layouts.values() if layout.room_type in ROOM_TYPES]
                yield Figure("  over the cost of a single room", costs[0] / mean(self._seconds), "×", most=0.333)
                reports = inspect(furnished, self._engine.library.by_id)
                yield Figure(f"  sound, of the first {len(reports)}", 100 * mean(r.is_sound for r in reports), "%")
                yield Figure("  well designed", 100 * mean(report.is_well_designed for report in reports), "%")
            else:
                yield Figure(f"  cost over that of {sizes[0]:,}", costs[-1] / costs[0], "×", most=1.2)
                yield Figure(
                    f"  memory over that of {sizes[0]:,}", peak and peaks[0] and peak / peaks[0], "×", most=1.2
                )

    def _batch(self, size: int) -> tuple[float, float | None, list[Result | ClipLayoutError]]:
        began, supply = time.perf_counter(), {"libraries": [STARTER], "device": self._device}
        with local_pool(self._workers) as pool:
            results = enumerate(furnish_in(pool, islice(tasks_of(self._rooms), size), PLAIN, supply))
            first = [result for n, result in results if n < JUDGED]
            seconds = time.perf_counter() - began
            peak = max(finish(worker.ask(request("peak_memory"), ""))["bytes"] or 0 for worker in pool.workers)
        return seconds, peak / 1e6 or None, first
