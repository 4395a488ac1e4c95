"""Running rows of the table of waits, and printing them."""

from collections import ChainMap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory
from typing import Any

from ...domain.errors import ClipLayoutError
from .inputs import WRITERS
from .report import markdown_head, markdown_row, rounded
from .sessions import SESSIONS, Session
from .usage import Usage
from .waits import WAITS, Wait

LONG = 10.0  # seconds. A call that takes longer is not repeated: little of it is starting up
HEAD = markdown_head("Feature", "Through", "Cold", "Warm", "MB", "Freeze", "Large: first", "Again", "MB", "Freeze")


@dataclass
class Timing:
    feature: str
    way: str
    usual: list[Usage] = field(default_factory=list)  # the first call, and the second if there was one
    large: list[Usage] = field(default_factory=list)
    error: str | None = None

    def __str__(self) -> str:
        cells = [cell for calls in (self.usual, self.large) for cell in _cells(calls)]
        if self.error:
            cells[4 if self.usual else 0] = "failed"
        return markdown_row(self.feature.capitalize(), SESSIONS[self.way].title, *cells)


def _cells(calls: list[Usage]) -> list[str]:
    first, again, *_ = [call.seconds for call in calls] + [None, None]
    peaks = (
        max(filter(None, (getattr(call, name) for call in calls)), default=None) for name in ("megabytes", "freeze")
    )
    return list(map(rounded, (first, again, *peaks)))


class Inputs(dict[str, Any]):
    """Those of one size. One that is missing is generated, or made by the row that `makes` it."""

    def __init__(self, folder: Path, scale: int, given: Mapping[str, Path]) -> None:
        super().__init__(given, scale=scale)
        self.folder, self._calls = folder / f"scale-{scale}", count(1)
        self.folder.mkdir()

    def __missing__(self, name: str) -> Path:
        if name in WRITERS:
            file, write = WRITERS[name]
            write(self.folder / file, self["scale"])
            self[name] = self.folder / file
        else:
            maker = next(wait for wait in WAITS if wait.makes == name)
            with TemporaryDirectory(dir=self.folder) as scratch, SESSIONS[maker.way](Path(scratch)) as session:
                self._call(maker, session, Path(scratch), opened=False)
        return self[name]

    def calls(self, wait: Wait, session: Session, scratch: Path) -> list[Usage]:
        first = self._call(wait, session, scratch, opened=False)
        if not session.stays or first.seconds > LONG:
            return [first]
        return [first, self._call(wait, session, scratch, opened=not wait.makes)]

    def _call(self, wait: Wait, session: Session, scratch: Path, opened: bool) -> Usage:
        seed, is_wanted = next(self._calls), bool(wait.makes) and wait.makes not in self
        out = (self.folder if is_wanted else scratch) / f"out-{self['scale']}-{seed}"
        values = ChainMap({"out": out}, self)

        def filled(value: Any) -> Any:
            return seed if value == "$seed" else Template(value).substitute(values) if isinstance(value, str) else value

        words, options = (
            list(map(filled, wait.call.split())),
            {key: filled(value) for key, value in wait.options.items()},
        )
        if not opened:
            session.open(self[wait.opens] if wait.opens else None)
        usage = session.time(words, options, wait.selects)
        if is_wanted:
            self[wait.makes] = session.keep(out)
        return usage


def time_waits(waits: Sequence[Wait], scales: Sequence[int], given: Mapping[str, Path]) -> Iterator[Timing]:
    """Each row starts in new processes, and goes on in them to the large input. What is `given` is part of that."""
    with TemporaryDirectory(prefix="clip-layout-", ignore_cleanup_errors=True) as folder:
        sizes = [Inputs(Path(folder), scale, given if scale == scales[-1] else {}) for scale in scales]
        for wait in waits:
            timing = Timing(wait.feature, wait.way)
            try:
                with (
                    TemporaryDirectory(dir=folder, ignore_cleanup_errors=True) as scratch,
                    SESSIONS[wait.way](Path(scratch)) as session,
                ):
                    for calls, inputs in zip((timing.usual, timing.large), sizes, strict=False):
                        calls += inputs.calls(wait, session, Path(scratch))
            except ClipLayoutError as error:  # such as a prompt without CLIP's weights. The other rows go on
                timing.error = str(error)
            yield timing
