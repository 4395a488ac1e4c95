"""Lines that say how far a job is, and how much time and disk it will take."""

import shutil
import time
from datetime import timedelta
from pathlib import Path


def size_text(count: float) -> str:
    unit, name = next((pair for pair in ((1e9, "GB"), (1e6, "MB")) if count >= pair[0]), (1e3, "kB"))
    return f"{count / unit:.1f} {name}"


class Progress:
    """Estimates go by this run alone, so they hold after a resume too."""

    def __init__(self, title: str, done: int, total: int, folder: Path) -> None:
        self._title, self._before, self._total, self._folder = title, done, total, folder
        self._start, self._done, self._written = time.monotonic(), 0, 0

    def advance(self, count: int, written: int, about: str = "") -> None:
        self._done, self._written = self._done + count, self._written + written
        left = self._total - self._before - self._done
        seconds, each = round((time.monotonic() - self._start) / self._done * left), self._written / self._done
        line = f"{self._title} {self._total - left} of {self._total}, {timedelta(seconds=seconds)} left"
        line += f", about {size_text(each * self._total)} in all"
        if each * left > (free := shutil.disk_usage(self._folder).free):
            line += f", but only {size_text(free)} is free"
        print(f"{line}. {about}" if about else line, flush=True)
