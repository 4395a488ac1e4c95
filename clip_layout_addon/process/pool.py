"""Several children that answer requests side by side. Standard library only."""

import os
import queue
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from typing import TypeVar

from .client import Child
from .pipes import Json

T = TypeVar("T")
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


class Pool:
    def __init__(
        self, new: Callable[[], Child], size: int, call: Callable[..., Json] = Child.call, borrowed: Child | None = None
    ) -> None:
        """A child starts only when there is work for it and the others are busy.

        A `borrowed` one is the first to be asked, and is stopped at the end only if it is still busy.
        """
        self._new, self._size, self._call, self._borrowed = new, size, call, borrowed
        self._idle: queue.SimpleQueue[Child] = queue.SimpleQueue()
        self.workers: list[Child] = []
        self._threads, self._stopping = ThreadPoolExecutor(size), threading.Event()

    def answers(self, requests: Iterable[Json]) -> Iterator[Json]:
        """In the order of the requests, which are read only a little ahead."""
        pending: deque[Future[Json]] = deque()
        for request in requests:
            if len(self.workers) < min(self._size, len(pending) + 1):
                self.workers.append(self._borrowed if self._borrowed and not self.workers else self._new())
                self._idle.put(self.workers[-1])
            pending.append(self._threads.submit(self._ask, request))
            if len(pending) >= 2 * self._size:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()

    def _ask(self, request: Json) -> Json:
        child = self._idle.get()
        try:
            return self._call(child, request, stopping=self._stopping)
        finally:
            self._idle.put(child)

    def __enter__(self) -> "Pool":
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._threads.shutdown(cancel_futures=True)
        for child in self.workers:
            if child is not self._borrowed:
                child.stop()
