"""Rooms that are furnished side by side, so that the network serves many of them in one call.

Each room's sampling is ordinary code in a greenlet of its own, which pauses wherever it has a question for the network.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from greenlet import getcurrent, greenlet

Q = TypeVar("Q")
T = TypeVar("T")
# It answers questions of one shape. Equal ones are batched together, so it has to be hashable.
Answerer = Callable[[Sequence[Q]], Sequence[T]]


class _Job(greenlet):
    pass


def ask(answerer: Answerer[Q, T], question: Q) -> T:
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

    for job in jobs:
        resume(job)
    while waiting:
        answerer = max(waiting, key=lambda key: len(waiting[key]))
        served = waiting.pop(answerer)
        if served[most:]:
            served, waiting[answerer] = served[:most], served[most:]
        for (job, _), answer in zip(served, answerer([question for _, question in served]), strict=True):
            resume(job, answer)
    return [results[job] for job in jobs]
