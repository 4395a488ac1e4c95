"""Several workers that furnish chunks of rooms side by side. Standard library only."""

import os
import queue
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from typing import TypeVar

from .client import Worker, finish
from .pipes import Json

T = TypeVar("T")
CHUNK = 100  # layouts that go through the network together
MOST_WORKERS = 8  # by default: each takes about a gigabyte


def cores() -> int:
    """A scheduler such as Slurm grants fewer than the machine has."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def usual_workers() -> int:
    return min(cores(), MOST_WORKERS)


def batched(items: Iterable[T], size: int) -> Iterator[list[T]]:
    """itertools has this from Python 3.12."""
    rest = iter(items)
    return iter(lambda: list(islice(rest, size)), [])


def start_in_this_python() -> Worker:
    return Worker([sys.executable], "app.worker.server", dict(os.environ))


class Pool:
    def __init__(self, start: Callable[[], Worker], size: int) -> None:
        """A worker starts only when there is work for it and the others are busy."""
        self._start, self._size = start, size
        self._idle: queue.SimpleQueue[Worker] = queue.SimpleQueue()
        self.workers: list[Worker] = []
        self._threads = ThreadPoolExecutor(size)

    def answers(self, requests: Iterable[Json]) -> Iterator[Json]:
        """In the order of the requests, which are read only a little ahead."""
        pending: deque[Future[Json]] = deque()
        for request in requests:
            if len(self.workers) < min(self._size, len(pending) + 1):
                self.workers.append(self._start())
                self._idle.put(self.workers[-1])
            pending.append(self._threads.submit(self._ask, request))
            if len(pending) >= 2 * self._size:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()

    def _ask(self, request: Json) -> Json:
        worker = self._idle.get()
        try:
            return finish(worker.ask(request, ""))
        finally:
            self._idle.put(worker)

    def __enter__(self) -> "Pool":
        return self

    def __exit__(self, *_: object) -> None:
        for worker in self.workers:
            worker.stop()
        self._threads.shutdown(cancel_futures=True)
