"""What some work costs: time by the clock, and the processor time and memory of all that this process has started."""

import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

INTERVAL = 0.2  # seconds between two looks at the memory


@dataclass
class Usage:
    seconds: float = 0.0
    processor_seconds: float | None = None  # this and the memory are read from /proc, which only Linux has
    megabytes: float | None = None  # the peak of the processes' sum
    freeze: float | None = None  # seconds of the longest step in Blender
    freeze_processor_seconds: float | None = None  # the most that any step computed, which a busy machine leaves true
    frozen_at: str = ""  # the status lines before and after the step that computed most


@contextmanager
def measured() -> Iterator[Usage]:
    """The figures are filled in when the block ends."""
    usage, done, peaks = Usage(), threading.Event(), [0.0]

    def watch() -> None:
        while not done.wait(INTERVAL):
            peaks.append(_totals()[1])

    watcher, before = threading.Thread(target=watch), _totals()[0]
    watcher.start()
    began = time.perf_counter()
    try:
        yield usage
    finally:
        usage.seconds = time.perf_counter() - began
        done.set()
        watcher.join()
    if sys.platform == "linux":
        processor_seconds, megabytes = _totals()
        usage.processor_seconds, usage.megabytes = processor_seconds - before, max(*peaks, megabytes)


def _totals() -> tuple[float, float]:
    """Processor seconds of the descendants, living or ended, and megabytes of the living."""
    seconds, megabytes = os.times().children_user + os.times().children_system, 0.0
    for process in _descendants(os.getpid()):
        with suppress(OSError):  # it has just ended
            fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()  # from the third of proc(5)
            seconds += sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")
            megabytes += int(fields[21]) * os.sysconf("SC_PAGE_SIZE") / 1e6
    return seconds, megabytes


def _descendants(process: int) -> list[int]:
    children: list[int] = []
    with suppress(OSError):
        for listing in Path(f"/proc/{process}/task").glob("*/children"):
            with suppress(OSError):
                children += map(int, listing.read_text().split())
    return [each for child in children for each in (child, *_descendants(child))]
