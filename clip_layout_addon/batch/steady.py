"""A worker that outlives its process."""

from collections.abc import Callable

from ..domain.errors import ClipLayoutError
from ..process.client import EndedEarly, Job, Worker
from ..process.pipes import Json

TRIES = 2


class Steady(Worker):
    """It starts a process when it is asked and has none. A request that ends two in a row is answered by `crash`."""

    def __init__(self, start: Callable[[], Worker], lifetime: int | None = None, borrowed: bool = False) -> None:
        """A process makes way for a new one after `lifetime` requests. A `borrowed` one is stopped only in mid-job."""
        self._start, self._lifetime, self._borrowed = start, lifetime, borrowed
        self._worker: Worker | None = None
        self._asked, self._busy, self._stopped = 0, False, False

    def ask(self, request: Json, status: str) -> Job[Json]:
        cause = ""
        for _ in range(TRIES):
            if self._worker and self._asked == self._lifetime:
                self._worker.stop()
            if not (self._worker and self._worker.alive) and not self._stopped:
                self._worker, self._asked = self._start(), 0
            if self._stopped or not self._worker:
                self.stop()  # it may have come while the process was starting
                raise ClipLayoutError("The job was stopped")
            self._asked, self._busy = self._asked + 1, True
            try:
                return (yield from self._worker.ask(request, status))
            except EndedEarly as error:
                cause = f"Its process ended with status {self._worker.process.returncode}: {error.cause}"
            finally:
                self._busy = False
        return {"crash": cause}

    def stop(self) -> None:
        self._stopped = True
        if self._worker and (self._busy or not self._borrowed):
            self._worker.stop()
