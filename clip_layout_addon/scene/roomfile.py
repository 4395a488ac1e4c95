"""The room file: JSON Lines, or JSON with one room or an array of rooms."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from ..errors import ClipLayoutError
from ..files import atomic
from .records import Record, iter_records
from .room import Room
from .schema import room_from_json, room_to_json


def read_records(path: Path) -> list[Record]:
    return list(iter_records(path))


def read_rooms(path: Path) -> list[Room]:
    return list(iter_rooms(path))


def iter_rooms(path: Path) -> Iterator[Room]:
    """One at a time, so a fault is raised only once its room is reached."""
    n = 0
    for n, (place, value) in enumerate(iter_records(path), start=1):
        try:
            yield room_from_json(value, default_id=f"room-{n}")
        except ClipLayoutError as error:
            raise ClipLayoutError(f"{path}, {place}: {error}") from error
    if not n:
        raise ClipLayoutError(f"{path} holds no rooms")


def write_rooms(path: Path, rooms: Iterable[Room]) -> None:
    """Rooms are taken one at a time. If taking one fails, the file stays as it was."""
    lines = (json.dumps(room_to_json(room)) for room in rooms)
    head = list(islice(lines, 2))
    as_array = path.suffix.lower() == ".json" and len(head) != 1
    start, between, end = ("[\n", ",\n", "\n]\n") if as_array else ("", "\n", "\n")
    with atomic(path) as partial, partial.open("w", encoding="utf-8") as file:
        file.write(start)
        file.writelines(between * bool(n) + line for n, line in enumerate(chain(head, lines)))
        file.write(end)
