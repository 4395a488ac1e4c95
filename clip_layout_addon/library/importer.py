"""One headless Blender that reads foreign files for us, and is started again when it crashes or hangs."""

import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any

from ..domain.errors import ClipLayoutError
from ..domain.limits import SCENE_FILE
from ..process.client import EndedEarly, Worker
from ..process.headless import headless_environment

START_SECONDS = 300
REQUESTS_PER_PROCESS = 400  # importers leak


class Unreadable(Exception):
    """The fault of one file, and no reason to stop."""


class TimedOut(Unreadable):
    pass


@contextmanager
def importer_for(scene: Path, blender: Sequence[str], seconds: float) -> Iterator["Importer"]:
    """For one file of the user's, whose faults are then errors that name it."""
    if not scene.is_file():
        raise ClipLayoutError(f"Cannot read {scene}: there is no such file")
    SCENE_FILE.check(scene)
    with TemporaryDirectory(prefix="clip-layout-", ignore_cleanup_errors=True) as scratch:
        importer = Importer(blender, Path(scratch), seconds, threading.Event())
        try:
            importer.wake()
            yield importer
        except Unreadable as error:
            raise ClipLayoutError(f"{scene}: {error}") from error
        finally:
            importer.stop()


class Importer:
    def __init__(self, blender: Sequence[str], scratch: Path, seconds: float, stopping: threading.Event) -> None:
        self.scratch, self.seconds = Path(mkdtemp(dir=scratch)), seconds
        self.inputs: list[str] = []  # the files that the open one has drawn on, and those that were not found
        self.missing: list[str] = []
        self._blender, self._stopping = blender, stopping
        self._worker: Worker | None = None
        self._requests = 0

    def open(self, path: Path, root: Path) -> list[dict[str, Any]]:
        """The assets in a file."""
        self.wake()
        self.inputs, self.missing = [], []
        return self.ask("open", path=str(path), root=str(root), scratch=str(self.scratch))["members"]

    def wake(self) -> None:
        if not self.alive or self._requests > REQUESTS_PER_PROCESS:
            self._start()

    @property
    def alive(self) -> bool:
        return self._worker is not None and self._worker.alive

    def ask(self, method: str, **arguments: Any) -> dict[str, Any]:
        try:
            reply = self._exchange(method, arguments, self.seconds)
        except EndedEarly as error:
            raise Unreadable(f"Blender's importer ended on it: {error.cause}") from error
        self.inputs, self.missing = reply.get("inputs", self.inputs), reply.get("missing", self.missing)
        if "failure" in reply:
            raise Unreadable(reply["failure"])
        return reply

    def stop(self) -> None:
        if self._worker:
            self._worker.stop()
        self._worker = None

    def _start(self) -> None:
        self.stop()
        environment = headless_environment(str(self.scratch / "profile")) | {"OMP_NUM_THREADS": "1"}
        self._worker = Worker(self._blender, "blender.importing.service", environment)
        self._requests = 0
        try:
            self._exchange("greet", {}, START_SECONDS)
        except (EndedEarly, TimedOut) as error:
            cause = error.cause if isinstance(error, EndedEarly) else error
            raise ClipLayoutError(f"{self._blender[0]} does not run as Blender: {cause}") from error

    def _exchange(self, method: str, arguments: dict[str, Any], seconds: float) -> dict[str, Any]:
        assert self._worker
        self._requests += 1
        deadline = time.monotonic() + seconds
        # Closing a job that has not ended kills its process.
        with closing(self._worker.ask({"method": method, "arguments": arguments, "seconds": seconds}, "")) as job:
            try:
                while time.monotonic() < deadline and not self._stopping.is_set():
                    next(job)
            except StopIteration as done:
                return done.value
        if self._stopping.is_set():
            raise InterruptedError
        raise TimedOut(f"Blender's importer hung on it for {seconds:g} s")
