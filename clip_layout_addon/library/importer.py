"""One headless Blender that reads foreign files for us, and is started again when it crashes or hangs."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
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


class Importer:
    def __init__(
        self, blender: Sequence[str], scratch: Path, seconds: float, stopping: threading.Event | None = None
    ) -> None:
        self.scratch, self.seconds, self._stopping = Path(mkdtemp(dir=scratch)), seconds, stopping
        self.inputs: list[str] = []  # the files that the open one has drawn on, and those that were not found
        self.missing: list[str] = []
        self._greeted: object = None
        environment = headless_environment(str(self.scratch / "profile")) | {"OMP_NUM_THREADS": "1"}
        self._child = Child(launch_command(blender, "blender.importing.service"), environment, REQUESTS_PER_PROCESS)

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
        self._child.recycle()
        try:
            if not self.alive or self._child.process is not self._greeted:
                self._call("greet", {}, START_SECONDS)
                self._greeted = self._child.process
        except (EndedEarly, NoAnswer) as error:
            cause = error.cause if isinstance(error, EndedEarly) else error
            raise ClipLayoutError(f"{self._child.command[0]} does not run as Blender: {cause}") from error

    @property
    def alive(self) -> bool:
        return self._child.alive

    def ask(self, method: str, **arguments: Any) -> dict[str, Any]:
        try:
            reply = self._call(method, arguments, self.seconds)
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

    def _call(self, method: str, arguments: dict[str, Any], seconds: float) -> dict[str, Any]:
        return self._child.call({"method": method, "arguments": arguments, "seconds": seconds}, seconds, self._stopping)
