"""Who does a job's work: processes on this machine, or a Ray cluster."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from ..domain.errors import ClipLayoutError
from ..process.client import Worker, finish
from ..process.headless import headless_environment
from ..process.pipes import Json
from ..process.pool import Pool, cores
from .steady import Steady

BUILDS_IN_A_LIFETIME = 50  # so that whatever Blender keeps from file to file cannot add up
CONNECTING = 60  # seconds


class Answers(Protocol):
    def answers(self, requests: Iterable[Json]) -> Iterator[Json]: ...


class Crew(Protocol):
    def furnishers(self) -> AbstractContextManager[Answers]: ...

    def builders(self, scratch: Path, tasks: int) -> AbstractContextManager[Answers]: ...


def step(name: str, /, **arguments: object) -> Json:
    """The arguments of the worker's `batch` method. `jobs.steps` has the steps."""
    return {"step": name, **arguments}


def builder(blender: Sequence[str], scratch: Path, threads: int) -> Steady:
    """Its profile and temporary files lie in `scratch`, so that they go with it, also after a kill."""
    environment = headless_environment(str(scratch / "profile")) | {"CLIP_LAYOUT_THREADS": str(threads)}
    environment |= dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(scratch))
    return Steady(lambda: Worker(blender, "blender.export.builder", environment), BUILDS_IN_A_LIFETIME)


@dataclass(frozen=True)
class LocalCrew:
    size: int
    warm_worker: Callable[[], Worker]
    start_worker: Callable[[], Worker]
    blender: Sequence[str]

    def furnishers(self) -> Pool:
        warm = [Steady(self.warm_worker, borrowed=True)]
        return Pool(lambda: warm.pop() if warm else Steady(self.start_worker), self.size)

    def builders(self, scratch: Path, tasks: int) -> Pool:
        size = min(self.size, tasks)
        return Pool(lambda: builder(self.blender, scratch, -(-cores() // size)), size)


class RayCrew:
    """Ray's driver runs in a worker of its own, whose Python is the one that has Ray."""

    def __init__(self, address: str, size: int | None, gpu: bool, driver: Worker, request: Callable[..., Json]) -> None:
        self._size, self._driver, self._request = size, driver, request
        deadline = time.monotonic() + CONNECTING
        with closing(driver.ask(request("batch", **step("connect", address=address, gpu=gpu)), "")) as connecting:
            for _ in connecting:  # Ray itself would go on trying for many minutes
                if time.monotonic() > deadline:
                    raise ClipLayoutError(f"No Ray cluster answered at {address} within {CONNECTING} seconds")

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
        return finish(self._driver.ask(self._request("batch", **step(name, **arguments)), ""))
