"""The room file: JSON Lines, or JSON with one room or an array of rooms."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ..errors import ClipLayoutError
from ..files import atomic
from .room import Room
from .schema import room_from_json, room_to_json


def read_records(path: Path) -> list[tuple[str, Any]]:
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise ClipLayoutError(f"{path} is not UTF-8 text. Save it as UTF-8") from error
    except OSError as error:
        raise ClipLayoutError(f"Cannot read {path}: {error.strerror}") from error
    return _records(text, path)


def read_rooms(path: Path) -> list[Room]:
    rooms = []
    for n, (place, value) in enumerate(read_records(path), start=1):
        try:
            rooms.append(room_from_json(value, default_id=f"room-{n}"))
        except ClipLayoutError as error:
            raise ClipLayoutError(f"{path}, {place}: {error}") from error
    if not rooms:
        raise ClipLayoutError(f"{path} holds no rooms")
    return rooms


def _records(text: str, path: Path) -> list[tuple[str, Any]]:
    """Each room's JSON value, with the words that locate it in the file."""
    lines = [(n, line.rstrip(" \t,")) for n, line in enumerate(text.split("\n"), start=1) if line.strip()]
    # Read as one document, a line that was cut short would be blamed on the line after it.
    if _is_json_lines([line.strip() for _, line in lines]):
        return [(f"line {n}", _decode(line, path, first_line=n)) for n, line in lines]
    document = _decode(text, path, first_line=1) if lines else []
    values = document if isinstance(document, list) else [document]
    return [(f"room {n}", value) for n, value in enumerate(values, start=1)]


def _is_json_lines(lines: list[str]) -> bool:
    """The first line is a whole room, or a broken one with another after it."""
    opened = [line.startswith("{") and line != "{" for line in lines[:2]]
    return len(lines) > 1 and opened[0] and (opened[1] or lines[0].count("{") == lines[0].count("}"))


def _decode(text: str, path: Path, first_line: int) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        near = text[max(0, error.pos - 12) : error.pos + 12].strip()
        raise ClipLayoutError(
            f"{path}, line {line}, column {error.colno}: broken JSON near {near!r} ({error.msg})"
        ) from error
    except (RecursionError, ValueError) as error:
        raise ClipLayoutError(f"{path}, line {first_line}: broken JSON (too deep, or a number too long)") from error


def write_rooms(path: Path, rooms: Iterable[Room]) -> None:
    lines = [json.dumps(room_to_json(room)) for room in rooms]
    as_array = path.suffix.lower() == ".json" and len(lines) != 1
    text = "[\n" + ",\n".join(lines) + "\n]" if as_array else "\n".join(lines)
    with atomic(path) as partial:
        partial.write_text(text + "\n", encoding="utf-8")
