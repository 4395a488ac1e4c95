"""The parent's side of the pipe. Standard library only."""

import atexit
import json
import math
import os
import queue
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from contextlib import closing, suppress
from typing import TypeVar

from ..domain.causes import how_it_ended
from ..domain.errors import ClipLayoutError, error_named
from ..domain.files import PACKAGE
from ..domain.notices import notify
from .pipes import REPLY, Json

T = TypeVar("T")
# Work that yields a status line whenever its caller may do something else. Closing it cancels the work.
Job = Generator[str, None, T]

NO_CONSOLE_WINDOW = getattr(subprocess, "CREATE_NO_WINDOW", 0)
PATIENCE = 0.005
EXIT_SECONDS = 5  # for a child to end once its pipe has closed
SLICE, MOST_SLICES = 0.015, 5  # seconds of work between two frames, and how many of those slow frames get


class Exclusive(str):
    """The status of a job that needs the scene to itself. The window is drawn, but takes no edits and no Esc."""


class EndedEarly(ClipLayoutError):
    def __init__(self, program: str, cause: str, status: int) -> None:
        super().__init__(f"The worker ({program}) ended early: {cause}")
        self.cause, self.status = cause, status


class NoAnswer(ClipLayoutError):
    """A child was past its time limit, and has been stopped."""


def launch_command(program: Sequence[str], module: str) -> list[str]:
    """To run the `main` of one of this package's modules. `program` is a Python, or Blender with its options."""
    return [*program, "-P", str(PACKAGE / "launch.py"), "--", module]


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


def to_the_end(job: Job[None]) -> Job[None]:
    """For work that must not be left half done: closing it does the rest at once."""
    try:
        for status in job:  # noqa: UP028 - `yield from` would close the job too
            yield status
    except GeneratorExit:
        finish(job)
        raise


class Child:
    """A process that answers requests, as `pipes.serve` does.

    It is started whenever it is asked and is not running, so also after a crash, a time limit or a cancel.
    """

    def __init__(self, command: Sequence[str], environment: Mapping[str, str], lifetime: float = math.inf) -> None:
        """After `lifetime` requests, `recycle` ends the process."""
        self.command, self.environment, self._lifetime = command, environment, lifetime
        self.process: subprocess.Popen[bytes] | None = None
        self.cancelled = False  # the last process was stopped by closing a job
        self._asked, self._writing = 0, threading.Lock()

    def __enter__(self) -> "Child":
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def alive(self) -> bool:
        return self.process is not None and self.process.poll() is None

    def start(self) -> subprocess.Popen[bytes]:
        if self.process and self.alive:
            return self.process
        self.stop()
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        self._logged = 0  # bytes up to the last answer, which say nothing about a later end
        self._asked, self.cancelled = 0, False
        try:
            self.process = subprocess.Popen(
                self.command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._log,
                env=self.environment,
                creationflags=NO_CONSOLE_WINDOW,
            )
        except OSError as error:
            self._log.close()
            raise ClipLayoutError(f"Cannot start {self.command[0]}: {error.strerror}") from error
        return self.process

    def stop(self) -> None:
        process, self.process = self.process, None
        if process:
            process.kill()
            process.wait()
            for stream in filter(None, (process.stdin, process.stdout, self._log)):
                with suppress(OSError):
                    stream.close()

    def recycle(self) -> None:
        """For a process that leaks. The caller says when, as only it knows that no state will be missed."""
        if self._asked >= self._lifetime:
            self.stop()

    def tell(self, request: Json) -> None:
        """A request that gets no reply, so that the next one may follow at once. That one meets any fault again."""
        threading.Thread(target=self._write, args=(self.start(), request | {"unanswered": True}), daemon=True).start()

    def ask(self, request: Json, status: str = "") -> Job[Json]:
        process, replies = self.start(), queue.Queue[Json | None]()
        self._asked += 1
        threading.Thread(target=self._exchange, args=(process, request, replies), daemon=True).start()
        while True:
            try:
                reply = replies.get(timeout=PATIENCE)
            except queue.Empty:
                reply = {"progress": status}
            if reply is None:
                raise EndedEarly(self.command[0], self._cause_of_end(process), process.returncode)
            for text in reply.get("notices", ()):
                notify(text)
            if "error" in reply:
                raise error_named(reply.get("type", ""))(reply["error"])
            if "result" in reply:
                return reply["result"]
            status = reply["progress"]
            try:
                yield status
            except GeneratorExit:
                if process is self.process:
                    self.cancelled = True
                    self.stop()  # nothing else interrupts a download or a long search
                raise

    def call(self, request: Json, seconds: float = math.inf, stopping: threading.Event | None = None) -> Json:
        """Ask, and wait that long. Another thread may interrupt it by setting `stopping`."""
        deadline = time.monotonic() + seconds
        with closing(self.ask(request)) as job:
            while not (stopping and stopping.is_set()):
                try:
                    next(job)
                except StopIteration as done:
                    return done.value
                if time.monotonic() > deadline:
                    raise NoAnswer(f"{self.command[0]} gave no answer in {seconds:g} s")
        raise InterruptedError

    def _cause_of_end(self, process: subprocess.Popen[bytes]) -> str:
        if process is not self.process:
            return "it was stopped"
        try:
            status = process.wait(EXIT_SECONDS)
            self._log.seek(self._logged)
            return how_it_ended(status, self._log.read().decode(errors="replace"))
        except subprocess.TimeoutExpired:
            return "it no longer answers"
        finally:
            self.stop()

    def _write(self, process: subprocess.Popen[bytes], request: Json) -> None:
        """From a thread, because a pipe holds little until the child reads it."""
        assert process.stdin
        with self._writing, suppress(OSError, ValueError):  # a closed pipe shows in the missing reply
            process.stdin.write(json.dumps(request).encode() + b"\n")
            process.stdin.flush()

    def _exchange(self, process: subprocess.Popen[bytes], request: Json, replies: queue.Queue[Json | None]) -> None:
        assert process.stdout
        with suppress(OSError, ValueError):  # a closed pipe is reported by the None below
            self._write(process, request)
            for line in process.stdout:
                if text := line.partition(REPLY.encode())[2]:
                    reply = json.loads(text)
                    if "progress" not in reply:
                        self._logged = os.fstat(self._log.fileno()).st_size
                        return replies.put(reply)
                    replies.put(reply)
        replies.put(None)


# The children that stay for the next request, by name: starting one takes longer than most of what it is asked.
KEPT: dict[str, Child] = {}


def kept(name: str, wanted: Child, *variables: str) -> Child:
    """The one that is running, unless its command or one of these environment variables is not as `wanted`."""

    def settings(child: Child) -> list[str | None]:
        return [*child.command, *map(child.environment.get, variables)]

    if name not in KEPT or not KEPT[name].alive or settings(KEPT[name]) != settings(wanted):
        stop_kept(name)
        KEPT[name] = wanted
    return KEPT[name]


@atexit.register
def stop_kept(*names: str) -> None:
    """Without names, all of them."""
    for name in KEPT.keys() & (names or KEPT):
        KEPT.pop(name).stop()
