"""Rooms to and from plain JSON values, with every field checked and unknown fields kept."""

import dataclasses
import re
import reprlib
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any, TypeVar

from ..errors import ClipLayoutError
from .kinds import identifier, parse_room_type
from .room import CEILING_HEIGHT, OPENING_HEIGHTS, CeilingZone, Opening, Piece, Point, Room

VERSION = 1
MAX_CORNERS = 2000  # of one outline, and of a floor with its holes
MAX_ALL_CORNERS = 100_000
MAX_OPENINGS = 100  # and of holes, ceiling zones and areas to keep clear
MAX_OBJECTS = 500
MAX_NUMBER = 1e8
CEILING_RANGE = (1.5, 30.0)
WALKWAY_RANGE = (0.3, 2.0)

T = TypeVar("T")
Parser = Callable[[Any, str], T]
_field_name = lru_cache(maxsize=256)(identifier)


def _expect(holds: bool, name: str, wanted: str, value: Any) -> None:
    if not holds:
        raise ClipLayoutError(f"{name} must be {wanted}, not {reprlib.repr(value)}")


def _number(value: Any, name: str) -> float:
    if isinstance(value, str):  # spreadsheets export numbers in quotes
        with suppress(ValueError):
            value = float(value)
    _expect(type(value) in (int, float) and abs(value) < MAX_NUMBER, name, "a number below 100 million", value)
    return value


def _walkway(value: Any, name: str) -> float:
    width, (least, most) = _number(value, name), WALKWAY_RANGE
    _expect(least <= width <= most, name, f"{least:g} to {most:g} metres", value)
    return width


def _text(value: Any, name: str) -> str:
    _expect(isinstance(value, str), name, "text", value)
    return value


def _look(value: Any, name: str) -> str:
    _expect(bool(re.fullmatch(r"[A-Za-z0-9+/]{1366}==", _text(value, name))), name, "1,024 bytes in base64", value)
    return value


def _id(value: Any, name: str) -> Any:
    _expect(type(value) in (str, int), name, "text or a whole number", value)
    return value


def _flag(value: Any, name: str) -> bool:
    _expect(value in (True, False), name, "true or false", value)
    return bool(value)


def _mapping(value: Any, name: str) -> dict[str, Any]:
    _expect(isinstance(value, dict), name, "a JSON object", value)
    return value


def _numbers(count: int) -> Parser[Any]:
    def parse(value: Any, name: str) -> tuple[float, ...]:
        _expect(isinstance(value, list | tuple) and len(value) == count, name, f"a list of {count} numbers", value)
        return tuple(_number(item, name) for item in value)

    return parse


def _list_of(item: Parser[T], most: int) -> Parser[list[T]]:
    def parse(value: Any, name: str) -> list[T]:
        _expect(isinstance(value, list), name, "a list", value)
        if len(value) > most:
            raise ClipLayoutError(f"{name} has {len(value)} entries; the limit is {most}")
        return [item(entry, f"{name}[{n}]") for n, entry in enumerate(value)]

    return parse


class _Rings:
    """Parses the outlines of one room, and stops as soon as they have too many corners together."""

    corners = 0

    def __call__(self, value: Any, name: str) -> list[Point]:
        points = _list_of(_numbers(2), MAX_CORNERS)(value, name)
        _expect(len(points) >= 3, name, "an outline of at least three corners", value)
        self.corners += len(points)
        if self.corners > MAX_ALL_CORNERS:
            raise ClipLayoutError(f"the room's outlines have over {MAX_ALL_CORNERS:,} corners, which is the limit")
        return points


def _matrix(value: Any, name: str) -> list[list[float]]:
    _expect(isinstance(value, list) and len(value) == 4, name, "four rows of four numbers", value)
    rows = [list(_numbers(4)(row, name)) for row in value]
    (a, b, c, _), (d, e, f, _), (g, h, i, _), _ = rows
    _expect(abs(a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g)) > 1e-12, name, "invertible", value)
    return rows


class _Fields:
    """Takes the known fields out of a JSON object; `rest` is what remains."""

    def __init__(self, value: Any, name: str) -> None:
        self.rest = dict(_mapping(value, name or "a room"))
        self.prefix = f"{name}." if name else ""
        # "Room_Type" left as an unknown field would silently give the wrong room.
        self._typed = {_field_name(key): key for key in reversed(self.rest)}

    def optional(self, key: str, parse: Parser[Any], default: Any = None) -> Any:
        value = self.rest.pop(key if key in self.rest else self._typed.get(key, key), None)
        return default if value is None else parse(value, self.prefix + key)

    def required(self, key: str, parse: Parser[T]) -> T:
        value = self.optional(key, parse)
        if value is None:
            raise ClipLayoutError(f"{self.prefix}{key} is missing")
        return value


def _opening(value: Any, name: str) -> Opening:
    fields = _Fields(value, name)
    kind = identifier(fields.required("kind", _text))
    _expect(kind in OPENING_HEIGHTS, f"{name}.kind", "door or window", kind)
    a, b = fields.required("a", _numbers(2)), fields.required("b", _numbers(2))
    _expect(a != b, f"{name}.b", "another point than a", b)
    usual_bottom, usual_top = OPENING_HEIGHTS[kind]
    bottom = fields.optional("bottom", _number, usual_bottom)
    top = fields.optional("top", _number, max(usual_top, bottom + 0.3))
    _expect(bottom < top < CEILING_RANGE[1], f"{name}.top", "a height in metres above its bottom", top)
    return Opening(kind, a, b, bottom, top, fields.rest)


def _piece(ring: _Rings, value: Any, name: str) -> Piece:
    fields = _Fields(value, name)
    size = fields.required("size", _numbers(3))
    _expect(min(size) >= 0, f"{name}.size", "three lengths", size)
    return Piece(
        kind=identifier(fields.optional("kind", _text, "")) or "other",
        center=fields.required("center", _numbers(3)),
        size=size,
        yaw=fields.optional("yaw", _number, 0.0),
        id=fields.optional("id", _id),
        asset=fields.optional("asset", _text),
        outline=fields.optional("outline", ring),
        on=fields.optional("on", _id),
        locked=fields.optional("locked", _flag),
        mirrored=fields.optional("mirrored", _flag),
        clip_look=fields.optional("clip_look", _look),
        free_top=fields.optional("free_top", _numbers(5)),
        extra=fields.rest,
    )


def _ceiling_zone(ring: _Rings, value: Any, name: str) -> CeilingZone:
    fields = _Fields(value, name)
    return CeilingZone(fields.required("polygon", ring), fields.required("height", _number), fields.rest)


def room_from_json(value: Any, default_id: str = "room") -> Room:
    fields, ring = _Fields(value, ""), _Rings()
    version = fields.optional("version", _number, VERSION)
    if version != VERSION:
        raise ClipLayoutError(f"room file version {version:g} is unknown; this release reads version {VERSION}")
    ceiling = fields.optional("ceiling_height", _number, CEILING_HEIGHT)
    lowest, highest = CEILING_RANGE
    _expect(lowest <= ceiling <= highest, "ceiling_height", f"{lowest:g} to {highest:g} metres", ceiling)
    room_type = fields.optional("room_type", _text, "").strip()
    room = Room(
        floor=fields.required("floor", ring),
        id=fields.optional("id", _id, default_id),
        room_type=parse_room_type(room_type) if room_type else None,
        ceiling_height=ceiling,
        holes=fields.optional("holes", _list_of(ring, MAX_OPENINGS), []),
        openings=fields.optional("openings", _list_of(_opening, MAX_OPENINGS), []),
        objects=fields.optional("objects", _list_of(partial(_piece, ring), MAX_OBJECTS), []),
        fittings=fields.optional("fittings", _list_of(partial(_piece, ring), MAX_OBJECTS)),
        to_world=fields.optional("to_world", _matrix),
        ceiling_zones=fields.optional("ceiling_zones", _list_of(partial(_ceiling_zone, ring), MAX_OPENINGS)),
        keep_clear=fields.optional("keep_clear", _list_of(ring, MAX_OPENINGS)),
        walkway=fields.optional("walkway", _walkway),
        made_with=fields.optional("made_with", _mapping),
        extra=fields.rest,
    )
    corners = len(room.floor) + sum(map(len, room.holes))
    if corners > MAX_CORNERS:
        raise ClipLayoutError(f"floor and holes have {corners} corners; the limit is {MAX_CORNERS}")
    return room


def _plain(value: Any) -> Any:
    if dataclasses.is_dataclass(value):
        known = {f.name: getattr(value, f.name) for f in dataclasses.fields(value)}
        extra = known.pop("extra")
        return {key: _plain(item) for key, item in known.items() if item is not None} | extra
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value


def room_to_json(room: Room) -> dict[str, Any]:
    return {"version": VERSION, "id": room.id} | _plain(room)
