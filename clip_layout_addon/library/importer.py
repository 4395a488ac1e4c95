"""One headless Blender that reads foreign files for us, and is started again when it crashes or hangs."""

import itertools
import os
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any

from ..domain.errors import ClipLayoutError
from ..domain.limits import SCENE_FILE
from ..process.client import Child, EndedEarly, NoAnswer, launch_command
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
        importer = Importer(blender, Path(scratch), seconds)
        try:
            importer.wake()
            yield importer
        except Unreadable as error:
            raise ClipLayoutError(f"{scene}: {error}") from error
        finally:
            importer.stop()


@contextmanager
def started_ahead(blender: Sequence[str], count: int) -> Iterator[list["Blender"]]:
    """For scanning, which can begin only when torch has loaded. A fault is met again by whoever needs one."""
    with TemporaryDirectory(prefix="clip-layout-", ignore_cleanup_errors=True) as scratch, ExitStack() as stack:
        started = [Blender(blender, Path(mkdtemp(dir=scratch)), single=True) for _ in range(count)]
        with suppress(ClipLayoutError):
            for child in started:
                stack.enter_context(child).start()
        yield started


class Blender(Child):
    """The process of an `Importer`.

    Where one is `single`, other cores have work of their own. Blender's pool of threads would then spin beside a render
    and take a sixth of the time. It counts the cores as it starts, so until it has answered it is shown only one.
    """

    _turns = itertools.count()

    def __init__(self, program: Sequence[str], scratch: Path, single: bool) -> None:
        environment = headless_environment(str(scratch / "profile")) | {"OMP_NUM_THREADS": "1"}
        super().__init__(launch_command(program, "blender.importing.service"), environment, REQUESTS_PER_PROCESS)
        self._cores = sorted(os.sched_getaffinity(0)) if single and sys.platform == "linux" else []
        self._greeted = False

    def start(self) -> subprocess.Popen[bytes]:
        if self.process and self.alive:
            return self.process
        process, self._greeted = super().start(), False
        if self._cores:
            self._run_on([self._cores[(os.getpid() + next(self._turns)) % len(self._cores)]])
        return process

    def wake(self, stopping: threading.Event | None) -> None:
        self.recycle()
        try:
            if not (self.alive and self._greeted):
                self.call({"method": "greet", "arguments": {}, "seconds": START_SECONDS}, START_SECONDS, stopping)
                self._greeted = True
                self._run_on(self._cores)
        except (EndedEarly, NoAnswer) as error:
            cause = error.cause if isinstance(error, EndedEarly) else error
            raise ClipLayoutError(f"{self.command[0]} does not run as Blender: {cause}") from error

    def _run_on(self, cores: list[int]) -> None:
        if cores and self.process and sys.platform == "linux":
            with suppress(OSError):  # it has ended, which the next request tells
                os.sched_setaffinity(self.process.pid, cores)


class Importer:
    def __init__(
        self,
        blender: Sequence[str] | Blender,
        scratch: Path,
        seconds: float,
        stopping: threading.Event | None = None,
        single: bool = False,
    ) -> None:
        self.scratch, self.seconds, self._stopping = Path(mkdtemp(dir=scratch)), seconds, stopping
        self.inputs: list[str] = []  # the files that the open one has drawn on, and those that were not found
        self.missing: list[str] = []
        self._child = blender if isinstance(blender, Blender) else Blender(blender, self.scratch, single)

    def open(self, path: Path, root: Path) -> list[dict[str, Any]]:
        """The assets in a file."""
        self.wake()
        self.inputs, self.missing = [], []
        return self.ask("open", path=str(path), root=str(root), scratch=str(self.scratch))["members"]

    def start(self) -> None:
        """Without waiting for it."""
        self._child.start()

    def wake(self) -> None:
        """Between files. A Blender that does not start is then not taken for the fault of a file."""
        self._child.wake(self._stopping)

    @property
    def alive(self) -> bool:
        return self._child.alive

    def ask(self, method: str, **arguments: Any) -> dict[str, Any]:
        try:
            request = {"method": method, "arguments": arguments, "seconds": self.seconds}
            reply = self._child.call(request, self.seconds, self._stopping)
        except EndedEarly as error:
            raise Unreadable(f"Blender's importer ended on it: {error.cause}") from error
        except NoAnswer as error:
            raise TimedOut(f"Blender's importer hung on it for {self.seconds:g} s") from error
        self.inputs, self.missing = reply.get("inputs", self.inputs), reply.get("missing", self.missing)
        if "failure" in reply:
            raise Unreadable(reply["failure"])
        return reply

    def stop(self) -> None:
        self._child.stop()
