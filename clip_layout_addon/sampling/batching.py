"""Rooms that are furnished side by side, so that the network serves many of them in one call.

Each room's sampling is ordinary code in a greenlet of its own, which pauses wherever it has a question for the network.
"""

from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeVar

from greenlet import getcurrent, greenlet

Q = TypeVar("Q", contravariant=True)
A = TypeVar("A", covariant=True)
T = TypeVar("T")


class Answerer(Protocol[Q, A]):
    """Answers questions of one shape. Those put to equal answerers are batched, so it is hashable."""

    @property
    def slots(self) -> int:
        """The size of its rooms' tensors, which grows as they fill."""

    def __call__(self, questions: Sequence[Q]) -> Sequence[A]: ...


class _Job(greenlet):
    pass


def ask(answerer: Answerer[T, A], question: T) -> A:
    job = getcurrent()
    if isinstance(job, _Job) and job.parent:
        return job.parent.switch((answerer, question))
    return answerer([question])[0]


def together(works: Sequence[Callable[[], T]], most: int) -> list[T]:
    """The result of each. No more than `most` questions are answered at once."""
    jobs = [_Job(work) for work in works]
    results: dict[greenlet, T] = {}
    waiting: dict[Answerer[Any, Any], list[tuple[greenlet, Any]]] = {}

    def resume(job: greenlet, *answer: Any) -> None:
        outcome = job.switch(*answer)
        if job.dead:
            results[job] = outcome
        else:
            waiting.setdefault(outcome[0], []).append((job, outcome[1]))

    def serve() -> None:
        # The emptiest rooms go first and catch up with the others, which halves the number of calls.
        answerer = max(waiting, key=lambda key: (-key.slots, len(waiting[key])))
        served = waiting.pop(answerer)
        if served[most:]:
            served, waiting[answerer] = served[:most], served[most:]
        for (job, _), answer in zip(served, answerer([question for _, question in served]), strict=True):
            resume(job, answer)

    try:
        for job in jobs:
            resume(job)
        while waiting:
            serve()
    finally:
        for job in filter(None, jobs):  # those that an error has left waiting
            job.throw()
    return [results[job] for job in jobs]
