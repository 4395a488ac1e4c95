"""Where a job's rooms come from. One that cannot be read comes as an error, and does not cost the others."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby, islice
from pathlib import Path

from ..domain.errors import ClipLayoutError
from ..domain.records import iter_records
from ..domain.room_types import ROOM_TYPES
from ..domain.schema import read_room, room_to_json
from ..process.pipes import Json

MOST_IN_A_FLAT = 100  # rooms. A pass index cannot number the pieces of many more


def from_file(path: Path, room_type: str | None) -> Iterator[Json]:
    for n, (place, value) in enumerate(iter_records(path, lenient=True), start=1):
        name = f"room-{n}"
        if isinstance(value, ClipLayoutError):  # without the path, which may differ from shard to shard
            yield {"id": name, "error": str(value).removeprefix(f"{path}, ")}
            continue
        try:
            room, notes = read_room(value, default_id=name)
            room = replace(room, room_type=room_type or room.room_type)
            yield {"id": room.id, "room": room_to_json(room), "notes": notes}
        except ClipLayoutError as error:
            given = value.get("id") if isinstance(value, dict) else None
            yield {"id": given if isinstance(given, str | int) else name, "error": f"{place}: {error}"}


def generated(count: int, room_type: str | None) -> Iterator[Json]:
    if room_type and room_type not in ROOM_TYPES:
        raise ClipLayoutError(f"No plans are generated for a {room_type}, only for {', '.join(ROOM_TYPES)}")
    return ({"id": f"plan-{n}", "plan": n, "room_type": room_type} for n in range(1, count + 1))


def as_flats(sources: Iterable[Json], as_before: bool) -> Iterator[Json]:
    """All rooms as one flat, or `as_before`: as the flats of the job that they came from."""

    def flat_of(source: Json) -> object:
        return source.get("room", {}).get("made_with", {}).get("flat") if as_before else None

    for _, group in groupby(sources, flat_of):
        rooms = list(islice(group, MOST_IN_A_FLAT + 1))
        if len(rooms) > MOST_IN_A_FLAT:
            raise ClipLayoutError(f"--whole-flat takes at most {MOST_IN_A_FLAT} rooms")
        if unread := next((source for source in rooms if "error" in source), None):
            yield {"id": "flat", "error": unread["error"]}
            continue
        notes = [f"{source['id']}: {note}" for source in rooms for note in source.get("notes", ())]
        dwellings = [source.get("dwelling", 0) for source in rooms]
        yield {"id": "flat", "rooms": [source["room"] for source in rooms], "dwellings": dwellings, "notes": notes}
