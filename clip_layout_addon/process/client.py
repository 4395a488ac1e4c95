"""The parent's side of the pipe. Standard library only."""

import json
import os
import queue
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import suppress
from typing import IO, Any, TypeVar

from ..domain.causes import how_it_ended
from ..domain.errors import ClipLayoutError, RoomRefused
from ..domain.files import PACKAGE
from ..domain.notices import notify
from .pipes import REPLY

T = TypeVar("T")
# Work that yields a status line whenever its caller may do something else. Closing it cancels the work.
Job = Generator[str, None, T]

NO_CONSOLE_WINDOW = getattr(subprocess, "CREATE_NO_WINDOW", 0)
PATIENCE = 0.005
EXIT_SECONDS = 5  # for a child to end once its pipe has closed
SLICE, MOST_SLICES = 0.015, 4  # seconds of work between two frames, and how many of those slow frames get


class EndedEarly(ClipLayoutError):
    def __init__(self, program: str, cause: str) -> None:
        super().__init__(f"The worker ({program}) ended early: {cause}")
        self.cause = cause


def launch_command(program: Sequence[str], module: str, *arguments: str) -> list[str]:
    return [*program, "-P", str(PACKAGE / "launch.py"), "--", module, *arguments]


def finish(job: Job[T], on_status: Callable[[str], None] | None = None) -> T:
    """Run a job to its end. `on_status` hears each change of status."""
    last = ""
    try:
        while True:
            if (status := next(job)) != last and on_status:
                on_status(status)
            last = status
    except StopIteration as done:
        return done.value


def paced(status: str, steps: Iterable[object]) -> Job[None]:
    """Take the steps, with a pause whenever the window is due to be drawn. A slow one is drawn less often."""
    pause = time.monotonic() + SLICE
    for _ in steps:
        if (paused := time.monotonic()) > pause:
            yield status
            resumed = time.monotonic()
            pause = resumed + min(max(resumed - paused, SLICE), MOST_SLICES * SLICE)


def cause_of_end(status: int, log: IO[bytes], start: int = 0) -> str:
    log.seek(start)
    return how_it_ended(status, log.read().decode(errors="replace"))


class Worker:
    """A child that runs `module`. `program` is a Python, or Blender with its options."""

    def __init__(self, program: Sequence[str], module: str, environment: dict[str, str]) -> None:
        self.program, self.environment = program[0], environment
        self.cancelled = self._stopped = False
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        self._logged = 0  # bytes up to the last answer, which say nothing about a later end
        try:
            self.process = subprocess.Popen(
                launch_command(program, module),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._log,
                env=environment,
                creationflags=NO_CONSOLE_WINDOW,
            )
        except OSError as error:
            self._log.close()
            raise ClipLayoutError(f"Cannot start {self.program}: {error.strerror}") from error
        assert self.process.stdin and self.process.stdout
        self._requests, self._replies = self.process.stdin, self.process.stdout
        self._writing = threading.Lock()

    @property
    def alive(self) -> bool:
        return self.process.poll() is None

    def tell(self, request: dict[str, Any]) -> None:
        """A request that gets no reply, so that the next one may follow at once. That one meets any fault again."""
        threading.Thread(target=self._write, args=(request | {"unanswered": True},), daemon=True).start()

    def ask(self, request: dict[str, Any], status: str) -> Job[dict[str, Any]]:
        replies: queue.Queue[dict[str, Any] | None] = queue.Queue()
        threading.Thread(target=self._exchange, args=(request, replies), daemon=True).start()
        while True:
            try:
                reply = replies.get(timeout=PATIENCE)
            except queue.Empty:
                reply = {"progress": status}
            if reply is None:
                cause = self._cause_of_end()
                self.stop()
                raise EndedEarly(self.program, cause)
            for text in reply.get("notices", ()):
                notify(text)
            if "error" in reply:
                raise (RoomRefused if reply.get("one_room") else ClipLayoutError)(reply["error"])
            if "result" in reply:
                return reply["result"]
            status = reply["progress"]
            try:
                yield status
            except GeneratorExit:
                self.cancelled = True
                self.stop()  # nothing else interrupts a download or a long search
                raise

    def _cause_of_end(self) -> str:
        if self._stopped:
            return "it was stopped"
        try:
            return cause_of_end(self.process.wait(EXIT_SECONDS), self._log, self._logged)
        except subprocess.TimeoutExpired:
            return "it no longer answers"

    def _write(self, request: dict[str, Any]) -> None:
        """From a thread, because a pipe holds little until the child reads it."""
        with self._writing, suppress(OSError, ValueError):  # a closed pipe shows in the missing reply
            self._requests.write(json.dumps(request).encode() + b"\n")
            self._requests.flush()

    def _exchange(self, request: dict[str, Any], replies: queue.Queue[dict[str, Any] | None]) -> None:
        with suppress(OSError, ValueError):  # a closed pipe is reported by the None below
            self._write(request)
            for line in self._replies:
                if text := line.partition(REPLY.encode())[2]:
                    reply = json.loads(text)
                    if "progress" not in reply:
                        self._logged = os.fstat(self._log.fileno()).st_size
                        return replies.put(reply)
                    replies.put(reply)
        replies.put(None)

    def stop(self) -> None:
        self._stopped = True
        self.process.kill()
        self.process.wait()
        for stream in (self._requests, self._replies, self._log):
            with suppress(OSError):
                stream.close()
