"""Rooms to and from plain JSON values, with every field checked and unknown fields kept."""

import dataclasses
import math
import re
from dataclasses import replace
from functools import partial
from typing import Any

from .doubts import doubts
from .errors import ClipLayoutError
from .fields import Fields
from .finish_schema import finishes_from_json, scheme_from_json
from .kinds import KINDS, OTHER, identifier, kind_by_size, spoken
from .names import VAGUE_KINDS, kind_named, parse_room_type, room_types_named, unit_named, words
from .parsers import a_flag, a_mapping, a_number, a_text, as_it_is, expect, field_names, list_of, numbers
from .room import CEILING_HEIGHT, OPENING_HEIGHTS, CeilingZone, Opening, Piece, Point, Room
from .room_types.meanings import MEANT_IN
from .units import METRE, TALLEST, WALKWAYS, in_metres

VERSION = 1
MAX_CORNERS = 2000  # of one outline, and of a floor with its holes
MAX_ALL_CORNERS = 100_000
MAX_OPENINGS = 100  # and of holes, ceiling zones and areas to keep clear
MAX_OBJECTS = 500
CEILING_RANGE, WALKWAY_RANGE = (1.5, TALLEST), WALKWAYS
UNSAID = math.nan  # a height that gets its default once the others are in metres


_ROOM_FIELDS = field_names(Room, "version", "doors", "windows", "units")
_OPENING_FLAGS = ("open", "interior", "hinge", "swing")
_OPENING_FIELDS = field_names(Opening, "height", "sill_depth", *_OPENING_FLAGS)
_PIECE_FIELDS = field_names(Piece, "yaw_degrees", "label")
_ZONE_FIELDS = field_names(CeilingZone)


def _ceiling(value: Any, name: str) -> float:
    """Whether it is too high shows once its unit is known."""
    height, (lowest, highest) = a_number(value, name), CEILING_RANGE
    expect(height >= lowest, name, f"{lowest:g} to {highest:g} metres", value)
    return height


def _length(value: Any, name: str) -> float:
    expect((length := a_number(value, name)) >= 0, name, "a length", value)
    return length


def _look(value: Any, name: str) -> str:
    expect(bool(re.fullmatch(r"[A-Za-z0-9+/]{1366}==", a_text(value, name))), name, "1,024 bytes in base64", value)
    return value


def _id(value: Any, name: str) -> Any:
    expect(type(value) in (str, int), name, "text or a whole number", value)
    return value


class _Rings:
    """Parses the outlines of one room, and stops as soon as they have too many corners together."""

    corners = 0

    def __call__(self, value: Any, name: str) -> list[Point]:
        points = list_of(numbers(2), MAX_CORNERS)(value, name)
        expect(len(points) >= 3, name, "an outline of at least three corners", value)
        self.corners += len(points)
        if self.corners > MAX_ALL_CORNERS:
            raise ClipLayoutError(f"the room's outlines have over {MAX_ALL_CORNERS:,} corners, which is the limit")
        return points


def _matrix(value: Any, name: str) -> list[list[float]]:
    expect(isinstance(value, list) and len(value) == 4, name, "four rows of four numbers", value)
    rows = [list(numbers(4)(row, name)) for row in value]
    (a, b, c, _), (d, e, f, _), (g, h, i, _), _ = rows
    expect(abs(a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g)) > 1e-12, name, "invertible", value)
    return rows


def _opening_kind(value: Any, name: str) -> str:
    said = "".join(words(a_text(value, name)))
    kinds = [kind for kind in OPENING_HEIGHTS if kind in said]
    expect(len(kinds) == 1, name, "door or window", value)
    return kinds[0]


class _RoomParser:
    """Of one room. Its lengths stay as they are written, and heights that are left out are UNSAID."""

    def __init__(self) -> None:
        self.notes: list[str] = []
        self.unit: float | None = None
        self._ring = _Rings()

    def _fields(self, value: Any, name: str, known: tuple[str, ...]) -> Fields:
        return Fields(a_mapping(value, name or "a room"), name, known, self.notes)

    def room(self, value: Any, default_id: str) -> Room:
        fields, ring = self._fields(value, "", _ROOM_FIELDS), self._ring
        version = fields.optional("version", a_number, VERSION)
        if version != VERSION:
            raise ClipLayoutError(f"room file version {version:g} is unknown; this release reads version {VERSION}")
        room = Room(
            ceiling_height=fields.optional("ceiling_height", _ceiling, UNSAID),
            room_type=fields.optional("room_type", self._room_type),
            floor=fields.required("floor", ring),
            id=fields.optional("id", _id, default_id),
            holes=fields.optional("holes", list_of(ring, MAX_OPENINGS), []),
            openings=self._openings(fields),
            objects=fields.optional("objects", list_of(self._piece, MAX_OBJECTS), []),
            fittings=fields.optional("fittings", list_of(self._piece, MAX_OBJECTS)),
            to_world=fields.optional("to_world", _matrix),
            ceiling_zones=fields.optional("ceiling_zones", list_of(self._ceiling_zone, MAX_OPENINGS)),
            keep_clear=fields.optional("keep_clear", list_of(ring, MAX_OPENINGS)),
            walkway=fields.optional("walkway", a_number),
            scheme=fields.offered("scheme", scheme_from_json),
            made_with=fields.optional("made_with", a_mapping),
            prompt=fields.offered("prompt", a_text),
            description=fields.offered("description", a_text),
            extra=fields.rest,
        )
        corners = len(room.floor) + sum(map(len, room.holes))
        if corners > MAX_CORNERS:
            raise ClipLayoutError(f"floor and holes have {corners} corners; the limit is {MAX_CORNERS}")
        # "unit" may as well be the number of a flat, so only the name of a length counts.
        for key in fields.spellings("units"):
            if isinstance(room.extra[key], str) and not re.search(r"\d", room.extra[key]):
                self.unit = unit_named(room.extra[key]) or self.unit
                if self.unit not in (None, METRE):
                    room.extra[key] = "m"
        return room

    def _room_type(self, value: Any, name: str) -> str | None:
        if not a_text(value, name).strip():
            return None
        room_type = parse_room_type(value)
        if len(room_types_named(value)) > 1:
            self.notes.append(f"{value!r} names several types of room, and is read as {room_type}")
        return room_type

    def _openings(self, fields: Fields) -> list[Opening]:
        found = fields.optional("openings", list_of(self._opening, MAX_OPENINGS), [])
        for kind in OPENING_HEIGHTS:
            listed = fields.offered(f"{kind}s", partial(self._openings_of, kind)) or []
            taken = {(opening.kind, frozenset((opening.a, opening.b))) for opening in found}
            found += [opening for opening in listed if (opening.kind, frozenset((opening.a, opening.b))) not in taken]
        if len(found) > MAX_OPENINGS:
            raise ClipLayoutError(f"the room has {len(found)} doors and windows; the limit is {MAX_OPENINGS}")
        return found

    def _openings_of(self, kind: str, value: Any, name: str) -> list[Opening]:
        """Of `doors` or `windows`. One may stand alone, and may be just its two ends."""
        entries = [value] if isinstance(value, dict) else value
        expect(isinstance(entries, list), name, "a list", value)
        ends = [dict(zip("ab", e, strict=True)) if isinstance(e, list) and len(e) == 2 else e for e in entries]
        return list_of(partial(self._opening, kind=kind), MAX_OPENINGS + 1)(ends[: MAX_OPENINGS + 1], name)

    def _opening(self, value: Any, name: str, kind: str = "") -> Opening:
        fields = self._fields(value, name, _OPENING_FIELDS)
        if kind:  # its own may be "sliding"
            if (own := fields.optional("kind", as_it_is, kind)) != kind:
                fields.rest.setdefault("style", own)
        else:
            kind = fields.required("kind", _opening_kind)
        a, b = fields.required("a", numbers(2)), fields.required("b", numbers(2))
        expect(a != b, f"{name}.b", "another point than a", b)
        bottom, top = fields.optional("bottom", a_number, UNSAID), fields.optional("top", a_number, UNSAID)
        if top is UNSAID and (height := fields.offered("height", a_number)):
            if kind == "door" or bottom is not UNSAID:
                top = height if bottom is UNSAID else round(bottom + height, 7)
            else:
                fields.rest["height"] = height
                self.notes.append(f"{name}.height is not read, as the window has no bottom")
        if (depth := fields.offered("sill_depth", _length)) is not None:
            fields.rest["sill_depth"] = depth
        fields.respell(*_OPENING_FLAGS)
        return Opening(kind, a, b, bottom, top, fields.rest)

    def _piece(self, value: Any, name: str) -> Piece:
        fields = self._fields(value, name, _PIECE_FIELDS)
        size = fields.required("size", numbers(3))
        expect(min(size) >= 0, f"{name}.size", "three lengths", size)
        if (yaw := fields.optional("yaw", a_number)) is None:
            yaw = math.radians(fields.offered("yaw_degrees", a_number) or 0)
        elif fields.spellings("yaw_degrees") and not yaw:
            self.notes.append(f"{name}.{fields.spellings('yaw_degrees')[0]} is not read, as there is a yaw")
        fields.respell("label")
        return Piece(
            kind=fields.optional("kind", self._kind) or self._kind_by_name(fields.rest, name),
            center=fields.required("center", numbers(3)),
            size=size,
            yaw=yaw,
            id=fields.optional("id", _id),
            asset=fields.optional("asset", a_text),
            outline=fields.optional("outline", self._ring),
            on=fields.optional("on", _id),
            locked=fields.optional("locked", a_flag),
            mirrored=fields.optional("mirrored", a_flag),
            finishes=fields.offered("finishes", finishes_from_json),
            clip_look=fields.optional("clip_look", _look),
            free_top=fields.optional("free_top", numbers(5)),
            extra=fields.rest,
        )

    def _kind(self, value: Any, name: str) -> str | None:
        if a_text(value, name) in KINDS:
            return value
        kind, plain = kind_named(value)
        if kind in KINDS and not plain:
            self.notes.append(f"{name} {value!r} is read as {kind}")
        return kind if kind in KINDS or (kind and plain) else identifier(value) or None

    def _kind_by_name(self, extra: dict[str, Any], name: str) -> str:
        for text in _own_names(extra):
            if (kind := kind_named(text)[0]) in KINDS:
                self.notes.append(f"{name} has no kind; going by its name, {text!r}, it is read as {kind}")
                return str(kind)
        return OTHER

    def _ceiling_zone(self, value: Any, name: str) -> CeilingZone:
        fields = self._fields(value, name, _ZONE_FIELDS)
        return CeilingZone(fields.required("polygon", self._ring), fields.required("height", a_number), fields.rest)


def _own_names(extra: dict[str, Any]) -> list[str]:
    keys = ("name", "label", "roomname")
    return [text for key, text in extra.items() if isinstance(text, str) and "".join(words(key[:20])) in keys]


def _completed(room: Room) -> Room:
    """With the default for each height that was left out, and all within their ranges."""
    ceiling = CEILING_HEIGHT if math.isnan(room.ceiling_height) else room.ceiling_height
    ranges = (("ceiling_height", ceiling, CEILING_RANGE), ("walkway", room.walkway, WALKWAY_RANGE))
    for name, length, (least, most) in ranges:
        expect(length is None or least <= length <= most, name, f"{least:g} to {most:g} metres", length)
    openings = []
    for n, opening in enumerate(room.openings):
        usual_bottom, usual_top = OPENING_HEIGHTS[opening.kind]
        bottom = usual_bottom if math.isnan(opening.bottom) else opening.bottom
        top = max(usual_top, bottom + 0.3) if math.isnan(opening.top) else opening.top
        expect(bottom < top < CEILING_RANGE[1], f"openings[{n}].top", "a height in metres above its bottom", top)
        openings.append(replace(opening, bottom=bottom, top=top))
    return replace(room, ceiling_height=ceiling, openings=openings)


def room_from_json(value: Any, default_id: str = "room") -> Room:
    """Of a room that is known to be in metres, as between Blender and the worker. A user's goes through `read_room`."""
    return _completed(_RoomParser().room(value, default_id))


def read_room(value: Any, default_id: str = "room") -> tuple[Room, list[str]]:
    """A room as a user wrote it, and notes on what was converted, guessed or is doubtful."""
    parser = _RoomParser()
    room, notes = parser.room(value, default_id), parser.notes
    room = _completed(in_metres(room, parser.unit, notes))
    if not room.room_type and (name := next(filter(room_types_named, _own_names(room.extra)), None)):
        room = replace(room, room_type=parse_room_type(name))
        notes.append(f"No room type was given; going by its name, {name!r}, it is read as {room.room_type}")
    objects = room.objects
    for n, piece in enumerate(objects):
        if piece.kind in VAGUE_KINDS:
            objects[n] = replace(piece, kind=kind_by_size(piece.kind, piece.center, piece.size, room.room_type))
            notes.append(f"objects[{n}] ({piece.kind}) is read as a {spoken(objects[n].kind)}, going by its size")
        elif (meant := MEANT_IN.get(room.room_type or "", {}).get(piece.kind)) and not piece.asset:
            objects[n] = replace(piece, kind=meant)
            notes.append(f"objects[{n}] ({piece.kind}) is read as a {spoken(meant)}, going by the room")
    return room, list(dict.fromkeys([*notes, *doubts(room)]))


def to_json(value: Any) -> Any:
    if isinstance(value, (str, float, int)):  # most are, and a batch has millions
        return value
    if dataclasses.is_dataclass(value):
        known = {key: to_json(item) for key, item in vars(value).items() if item is not None and key != "extra"}
        return known | getattr(value, "extra", {})
    if isinstance(value, list | tuple):
        return [to_json(item) for item in value]
    if isinstance(value, dict):
        return {key: to_json(item) for key, item in value.items()}
    return value


def room_to_json(room: Room) -> dict[str, Any]:
    return {"version": VERSION, "id": room.id} | to_json(room)
