"""The room file: JSON Lines, or JSON with one room or an array of rooms."""

import json
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from .errors import ClipLayoutError
from .files import atomic, is_stream
from .limits import ROOM_FILE
from .records import MAX_RECORD, Record, iter_records
from .room import Room
from .schema import read_room, room_from_json, room_to_json

ROOMS_TO_TELL = 100  # a file that begins with so many is a room file

Tell = Callable[[str], None]  # takes a note, which begins with its room's id


def read_records(path: Path) -> list[Record]:
    return list(iter_records(path))


def read_rooms(path: Path, tell: Tell | None = None) -> list[Room]:
    return list(iter_rooms(path, tell))


def iter_rooms(path: Path, tell: Tell | None = None) -> Iterator[Room]:
    """One at a time, so a fault is raised only once its room is reached."""
    n = 0
    for n, (place, value) in enumerate(iter_records(path), start=1):
        try:
            room, notes = read_room(value, default_id=f"room-{n}")
        except ClipLayoutError as error:
            raise ClipLayoutError(f"{path}, {place}: {error}") from error
        if tell:
            for note in notes:
                tell(f"{room.id}: {note}")
        yield room
    if not n:
        raise ClipLayoutError(f"{path} holds no rooms")


def holds_rooms(path: Path) -> bool:
    """As they are written here. A plan of another program may have an outline that would be read as a floor."""
    try:
        values = [value for _, value in islice(iter_records(path), ROOMS_TO_TELL)]
        return bool(values) and all(read_room(value) and "floor" in value for value in values)
    except ClipLayoutError:
        return False


def _check_length(length: int, subject: str) -> None:
    if length >= MAX_RECORD:  # its line's end counts too
        raise ClipLayoutError(f"{subject} would have over {MAX_RECORD:,} characters, which is the limit for a room")


def check_growth(path: Path, size: int, room: Room, added: int, copies: int) -> int:
    """Refuse before the work what could not be written after it. Returns the file's `size` with this room in it."""
    length = len(json.dumps(room_to_json(room))) + added
    _check_length(length, f"{room.id}: Written out, it")
    if (size := size + copies * length) > ROOM_FILE.most:
        raise _too_large(path)
    return size


def room_line(room: Room) -> str:
    """The room as JSON text, unless that could not be read again."""
    line = json.dumps(value := room_to_json(room))
    _check_length(len(line), "Written out, it")
    try:
        room_from_json(value)
    except ClipLayoutError as error:
        raise ClipLayoutError(f"Written out, it could not be read again: {error}") from error
    return line


def write_rooms(path: Path, rooms: Iterable[Room]) -> None:
    """Rooms are taken one at a time. If taking one fails, the file stays as it was."""

    def line(room: Room) -> str:
        try:
            return room_line(room)
        except ClipLayoutError as error:
            raise ClipLayoutError(f"{room.id}: {error}") from error

    write_room_lines(path, map(line, rooms))


def write_room_lines(path: Path, room_lines: Iterable[str]) -> None:
    lines = iter(room_lines)
    head = list(islice(lines, 2))
    as_array = path.suffix.lower() == ".json" and len(head) != 1
    start, between, end = ("[\n", ",\n", "\n]\n") if as_array else ("", "\n", "\n")
    mode = "a" if is_stream(path) else "w"  # the shell may have opened standard output with >>
    with atomic(path) as partial, partial.open(mode, encoding="utf-8", newline="\n") as file:
        size = file.write(start) + len(end)
        for n, line in enumerate(chain(head, lines)):
            text = between + line if n else line
            if (size := size + len(text)) > ROOM_FILE.most:
                raise _too_large(path)
            file.write(text)
        file.write(end)


def _too_large(path: Path) -> ClipLayoutError:
    return ClipLayoutError(
        f"{path} would be over {ROOM_FILE.amount}, which is the limit for {ROOM_FILE.what}. "
        "Ask for fewer layouts, or split the rooms"
    )
