"""The layouts that a job asks for, in a fixed order, and how they are divided."""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from tempfile import TemporaryFile

from ..domain.errors import ClipLayoutError
from ..process.pipes import Json

CHUNK = 100  # layouts that go through the network together
LEAST_CHUNK, LEAST_CHUNKS = 10, 8
LONGEST_NAME = 40
_STEM = re.compile(rf"([0-9]{{4,9}})-[\w-]{{0,{LONGEST_NAME}}}")


@dataclass(frozen=True)
class Task:
    index: int  # its place in the job, from 0
    stem: str  # of its files' names
    variant: int
    # An `id`, with a `room` or a flat's `rooms` and `notes` from reading them, the number of a `plan`, or an `error`.
    source: Json


@dataclass(frozen=True)
class Shard:
    number: int = 1
    of: int = 1

    def span(self, total: int) -> range:
        return range(total * (self.number - 1) // self.of, total * self.number // self.of)


def chunk_size(total: int) -> int:
    """A small job has smaller chunks, so that it too keeps several workers busy."""
    return min(CHUNK, max(LEAST_CHUNK, -(-total // LEAST_CHUNKS)))


def rooms_in(record: Json) -> list[Json]:
    """Of a source or a layout."""
    return [record["room"]] if "room" in record else record.get("rooms", [])


def _line(source: Json) -> bytes:
    return json.dumps(source).encode() + b"\n"


class Tasks:
    """The sources are read once, into a nameless file: they may come from a pipe, or change during a long job."""

    def __init__(self, sources: Iterable[Json], count: int, keep_names: bool = False) -> None:
        self._count, self._keep_names = count, keep_names
        self._spool = TemporaryFile()  # noqa: SIM115
        self.total, digest, first_error, sound = 0, hashlib.sha256(), "", False
        for source in sources:
            self._spool.write(_line(source))
            digest.update(_line({key: value for key, value in source.items() if key != "notes"}))
            self.total += count
            first_error, sound = first_error or source.get("error", ""), sound or "error" not in source
        if not sound:
            self._spool.close()
            raise ClipLayoutError(f"No room can be read. {first_error}" if first_error else "The file holds no rooms")
        self.digest = digest.hexdigest()[:16]

    def __iter__(self) -> Iterator[Task]:
        """Names are numbered and keep only plain characters, so no id can clash or lead out of the folder."""
        self._spool.seek(0)
        number = 0
        for n, source in enumerate(map(json.loads, self._spool)):
            name = re.sub(r"[^\w-]+", "_", str(source["id"]))[:LONGEST_NAME]
            made_with = (rooms_in(source) or [{}])[0].get("made_with", {}) if self._keep_names else {}
            earlier = _STEM.fullmatch(str(made_with.get("files")))
            for variant in range(self._count):
                if earlier and int(earlier[1]) > number:
                    number, stem = int(earlier[1]), earlier[0]
                else:
                    stem = f"{(number := number + 1):04}-{name}"
                yield Task(n * self._count + variant, stem, variant, source)

    def close(self) -> None:
        self._spool.close()
