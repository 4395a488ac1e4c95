"""Who does a job's work: processes on this machine, or a Ray cluster."""

import math
import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from threading import Event
from typing import Protocol

from ..domain.errors import ClipLayoutError
from ..process.client import Child, EndedEarly, NoAnswer, launch_command
from ..process.headless import scratch_environment
from ..process.pipes import Json
from ..process.pool import Pool, cores

BUILDS_IN_A_LIFETIME = 50  # so that whatever Blender keeps from file to file cannot add up
TRIES = 2  # of a request that ends its process
CONNECTING = 60  # seconds


class Answers(Protocol):
    def answers(self, requests: Iterable[Json]) -> Iterator[Json]: ...


class Crew(Protocol):
    def furnishers(self) -> AbstractContextManager[Answers]: ...

    def builders(self, scratch: Path, tasks: int) -> AbstractContextManager[Answers]: ...


def step(name: str, /, **arguments: object) -> Json:
    """The arguments of the worker's `batch` method. `steps.py` has the steps."""
    return {"step": name, **arguments}


def new_worker(python: str = sys.executable, environment: Mapping[str, str] = os.environ) -> Child:
    """The child that runs the model."""
    return Child(launch_command([python], "app.worker.server"), environment)


def new_builder(blender: Sequence[str], scratch: Path, threads: int) -> Child:
    environment = scratch_environment(str(scratch)) | {"CLIP_LAYOUT_THREADS": str(threads)}
    return Child(launch_command(blender, "blender.export.builder"), environment, BUILDS_IN_A_LIFETIME)


def answer_or_crash(child: Child, request: Json, stopping: Event | None = None) -> Json:
    """A request that keeps ending its process is answered by `crash`, so that it does not cost the job."""
    for _ in range(TRIES):
        child.recycle()
        try:
            return child.call(request, stopping=stopping)
        except EndedEarly as error:
            cause = f"Its process ended with status {error.status}: {error.cause}"
    return {"crash": cause}


@dataclass(frozen=True)
class LocalCrew:
    size: int
    warm_worker: Child
    blender: Sequence[str]

    def furnishers(self) -> Pool:
        warm = self.warm_worker
        return Pool(lambda: Child(warm.command, warm.environment), self.size, answer_or_crash, borrowed=warm)

    def builders(self, scratch: Path, tasks: int) -> Pool:
        size = min(self.size, tasks)
        # Twice its share, so that a render takes up the cores of a builder that is in Python or has run out of work.
        threads = min(cores(), 2 * math.ceil(cores() / size))
        return Pool(lambda: new_builder(self.blender, scratch, threads), size, answer_or_crash)


class RayCrew:
    """Ray's driver runs in a worker of its own, whose Python is the one that has Ray."""

    def __init__(self, address: str, size: int | None, gpu: bool, driver: Child, request: Callable[..., Json]) -> None:
        self._size, self._driver, self._request = size, driver, request
        try:  # Ray itself would go on trying for many minutes
            driver.call(request("batch", **step("connect", address=address, gpu=gpu)), CONNECTING)
        except NoAnswer as error:
            raise ClipLayoutError(f"No Ray cluster answered at {address} within {CONNECTING} seconds") from error

    def furnishers(self) -> AbstractContextManager[Answers]:
        return nullcontext(self)

    def builders(self, scratch: Path, tasks: int) -> AbstractContextManager[Answers]:
        return nullcontext(self)

    def answers(self, requests: Iterable[Json]) -> Iterator[Json]:
        tickets: deque[str] = deque()
        for request in requests:
            submitted = self._ask("submit", request=request)
            tickets.append(submitted["ticket"])
            while len(tickets) >= (self._size or 2 * max(1, submitted["cores"])):
                yield self._ask("collect", ticket=tickets.popleft())
        while tickets:
            yield self._ask("collect", ticket=tickets.popleft())

    def _ask(self, name: str, **arguments: object) -> Json:
        return self._driver.call(self._request("batch", **step(name, **arguments)))
