"""JSON Lines, a JSON array or one JSON object, read a record at a time, so that memory does not grow with the file."""

import json
import re
from collections.abc import Iterator
from itertools import chain, count, islice
from pathlib import Path
from typing import Any, TextIO

from .errors import ClipLayoutError
from .limits import ROOM_FILE

MAX_RECORD = 5_000_000  # characters
_STEP = 1_000_000
_SPACE = re.compile(r"[ \t\n]*")
_DECODER = json.JSONDecoder()

Record = tuple[str, Any]  # the words that locate it in the file, and its value


def iter_records(path: Path, lenient: bool = False) -> Iterator[Record]:
    """If `lenient`, a broken line comes with its error for a value, and reading goes on."""
    try:
        ROOM_FILE.check(path)
        with path.open(encoding="utf-8-sig") as file:
            yield from _Reader(path, file, lenient).records()
    except UnicodeDecodeError as error:
        raise ClipLayoutError(f"{path} is not UTF-8 text. Save it as UTF-8") from error
    except OSError as error:
        raise ClipLayoutError(f"Cannot read {path}: {error.strerror}") from error


class _Reader:
    """It never seeks, so a pipe will do."""

    def __init__(self, path: Path, file: TextIO, lenient: bool) -> None:
        self._path, self._file, self._lenient, self._taken = path, file, lenient, 0
        # What is being decoded, the place in it, and the line and column of the file at which it starts.
        self._text, self._at, self._line, self._column = "", 0, 1, 0
        self._ended = False

    def records(self) -> Iterator[Record]:
        lines = self._lines()
        if not (head := list(islice(lines, 1))):
            return
        self._line, self._text = head[0]
        if self._text.lstrip(" \t").startswith("["):
            yield from self._array()
            return
        self._check(len(self._text), f"line {self._line}")
        head += islice(lines, 1)
        # Read as one document, a line that was cut short would be blamed on the line after it.
        if _is_json_lines([line.strip() for _, line in head]):
            for self._line, line in chain(head, lines):
                self._check(len(line), place := f"line {self._line}")
                self._text, self._at, self._ended = line.rstrip(" \t,\n"), 0, True
                yield place, self._only_value(place)
        else:
            self._text += "".join("\n" * (n - self._line - 1) + line for n, line in head[1:])
            yield "room 1", self._only_value("room 1")

    def _lines(self) -> Iterator[tuple[int, str]]:
        """Those that are not blank. One that is too long is cut off just past the limit."""
        for n, line in enumerate(iter(lambda: self._file.readline(MAX_RECORD + 1), ""), start=1):
            if not self._counted(line).isspace():
                yield n, line

    def _counted(self, text: str) -> str:
        self._taken += len(text)
        ROOM_FILE.check_size(self._path, self._taken)
        return text

    def _check(self, length: int, place: str) -> None:
        if length > MAX_RECORD:
            raise ClipLayoutError(
                f"{self._path}, {place}: over {MAX_RECORD:,} characters, which is the limit for a room"
            )

    def _array(self) -> Iterator[Record]:
        self._take("[")
        for n in count(1):
            if self._take("]"):
                break
            if n > 1 and not self._take(","):
                raise self._broken("Expecting ',' delimiter", self._at)
            yield f"room {n}", self._value(f"room {n}")
        self._expect_end()

    def _only_value(self, place: str) -> Any:
        try:
            value = self._value(place)
            self._expect_end()
        except ClipLayoutError as error:
            if not self._lenient:
                raise
            return error
        return value

    def _expect_end(self) -> None:
        if self._peek():
            raise self._broken("Extra data", self._at)

    def _take(self, mark: str) -> bool:
        found = self._peek() == mark
        self._at += found
        return found

    def _peek(self) -> str:
        """The next character that is no space. From there on, more than the longest record is at hand."""
        while True:
            space = _SPACE.match(self._text, self._at)
            self._at = space.end() if space else self._at
            if self._ended or len(self._text) - self._at > MAX_RECORD + _STEP // 2:
                return self._text[self._at : self._at + 1]
            self._line, self._column = self._position(self._at)
            more = self._counted(self._file.read(MAX_RECORD + _STEP - len(self._text) + self._at))
            self._text, self._at, self._ended = self._text[self._at :] + more, 0, not more

    def _value(self, place: str) -> Any:
        self._peek()
        start = self._at
        try:
            value, self._at = _DECODER.raw_decode(self._text, start)
        except json.JSONDecodeError as error:
            reached = len(self._text) if error.msg.startswith("Unterminated") else error.pos
            self._check(reached - start, place)
            raise self._broken(error.msg, error.pos) from error
        except (RecursionError, ValueError) as error:
            line = self._position(start)[0]
            raise ClipLayoutError(f"{self._path}, line {line}: broken JSON (too deep, or a number too long)") from error
        self._check(self._at - start, place)
        return value

    def _position(self, at: int) -> tuple[int, int]:
        breaks = self._text.count("\n", 0, at)
        return self._line + breaks, at - self._text.rfind("\n", 0, at) - 1 if breaks else self._column + at

    def _broken(self, fault: str, at: int) -> ClipLayoutError:
        (line, column), near = self._position(at), self._text[max(0, at - 12) : at + 12].strip()
        return ClipLayoutError(f"{self._path}, line {line}, column {column + 1}: broken JSON near {near!r} ({fault})")


def _is_json_lines(lines: list[str]) -> bool:
    """The first line is a whole room, or a broken one with another after it."""
    opened = [line.startswith("{") and line != "{" for line in lines]
    return len(lines) > 1 and opened[0] and (opened[1] or lines[0].count("{") == lines[0].count("}"))
