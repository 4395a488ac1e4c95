"""How long one room takes, beside the papers' networks, and what a room costs in a batch."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count, cycle, islice
from random import Random
from statistics import mean, median

import torch

from ...domain.brief import Brief
from ...domain.errors import ClipLayoutError, RoomRefused
from ...domain.room import Piece, Room
from ...domain.room_types import ROOM_TYPES
from ...library.starter import STARTER
from ...networks.presets import PRESETS, build
from ...process.client import finish
from ...rules.inspection import inspect
from ...rules.site import Site
from ...sampling.batch import Setup
from ...sampling.candidate import Candidate
from ...sampling.engine import Engine
from ...sampling.goal import Plan
from ...sampling.proposers.base import Proposer
from ...sampling.result import Result
from ...sampling.unaided import first_draw
from ...training.designer.recipes import random_plan
from ..worker.parallel import Task, furnish_in, local_pool, request
from .report import Figure

BASELINES = {"paper": "CLIP-Layout as published", "sceneformer": "SceneFormer as published"}
WARM_UP, JUDGED, CANDIDATES = 5, 200, 8
PLAIN = {"prompt": "", "picture": "", "description": ""}


def tasks_of(rooms: Sequence[Room]) -> Iterator[Task]:
    """The rooms over and over, each time as another variant. Without any, generated bedrooms."""
    if rooms:
        return ((room, n // len(rooms)) for n, room in enumerate(cycle(rooms)))
    plans = (replace(random_plan(Random(f"bench {n}")), id=n) for n in count())
    return ((plan, 0) for plan in plans if plan.room_type == "bedroom")


def _predicting(candidate: Candidate, proposer: Proposer, pieces: list[Piece]) -> Plan[None]:
    for n, piece in enumerate(pieces):
        candidate.start_from(pieces[:n])
        yield None
        if piece.kind in candidate.library.of_kind:
            yield from first_draw(candidate, proposer, piece.kind)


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

    def single(self, compared: int) -> Iterator[Figure]:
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
        for preset, name in BASELINES.items():
            seconds = self._baseline(preset, layouts[:compared])
            yield Figure(f"{name}, on the first {len(layouts[:compared])}", seconds, "s")
            lead = seconds / mean(self._seconds[:compared])
            yield Figure("  over our time for those", lead, "×", least=5 if preset == "sceneformer" else None)

    @torch.inference_mode()
    def _baseline(self, preset: str, layouts: list[Room]) -> float:
        """Random weights predict one piece for each of ours, with ours before it. They get every core and no veto."""
        model = build(PRESETS[preset]).eval().to(next(self._engine.model.parameters()).device)
        setup, seconds = Setup(model, self._engine.library), []
        torch.set_num_threads(self._workers)
        for layout in [replace(layouts[0], objects=layouts[0].objects[:1]), *layouts]:
            began = time.perf_counter()
            sampler, (candidate,) = setup.sampler([(Site(replace(layout, objects=[])), 0)])
            sampler.complete({candidate: _predicting(candidate, sampler.proposer, layout.objects)})
            seconds.append(time.perf_counter() - began)
        torch.set_num_threads(1)
        return mean(seconds[1:])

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
