"""The user's furnished rooms, from room files, scenes and 3D-FRONT."""

import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ..buildings.scene_files import rooms_of_scene
from ..domain.errors import ClipLayoutError
from ..domain.kinds import KINDS, OTHER
from ..domain.room import Piece, Room
from ..domain.room_types import ROOM_TYPES
from ..domain.roomfile import read_rooms
from ..library.index import Library
from ..rules.outline import check_outlines
from .front.benchmark import Selection, house_files, read_front
from .front.splits import SPLITS

ROOM_FILES = (".jsonl", ".json")
VALIDATION_SHARE, MOST_FOR_VALIDATION = 0.1, 500


def is_front(path: Path) -> bool:
    return path.is_dir() and any(b'"instanceid"' in file.read_bytes() for file in house_files(path)[:3])


def read_own(sources: Sequence[Path], library: Library) -> dict[str, list[Room]]:
    """By split. Only 3D-FRONT comes with one; all other rooms are under "train"."""
    splits: dict[str, list[Room]] = {split: [] for split in SPLITS}
    notes: list[str] = []
    for source in sources:
        if is_front(source):
            front = read_front(source, library, Selection())
            print(front.report(), file=sys.stderr)
            splits = {split: rooms + front.rooms[split] for split, rooms in splits.items()}
        else:
            splits["train"] += _read(source, notes)
    for note in _summed_up(notes):
        print(f"note: {note}", file=sys.stderr)
    usable = {split: list(_usable(rooms)) for split, rooms in splits.items()}
    if skipped := sum(map(len, splits.values())) - sum(map(len, usable.values())):
        print(f"note: rooms left out, as they are empty or of a type that is not furnished: {skipped}", file=sys.stderr)
    if sources and not any(usable.values()):
        raise ClipLayoutError(f"There is no furnished room in {', '.join(map(str, sources))}")
    assets = {piece.asset for rooms in usable.values() for room in rooms for piece in room.objects if piece.asset}
    if absent := assets - library.rows.keys() - {asset.id for _, asset in library.left_out}:
        print(
            f"note: {len(absent)} assets, such as {min(absent)}, are in no --library, so only their size counts",
            file=sys.stderr,
        )
    return usable


def _summed_up(notes: list[str]) -> list[str]:
    """A data set has the same flaw in many rooms, so each note is given once, for the first room that has it."""
    alike: dict[str, list[str]] = {}
    for note in notes:
        alike.setdefault(re.sub(r"[\d.]+", "", note.partition(": ")[2]), []).append(note)
    return [first + (f" (and {len(rest)} like it)" if rest else "") for first, *rest in alike.values()]


def _read(source: Path, notes: list[str]) -> list[Room]:
    if source.is_dir():
        files = [path for path in sorted(source.rglob("[!.]*")) if path.suffix.lower() in (*ROOM_FILES, ".blend")]
        return [room for path in files for room in _read(path, notes)]
    if source.suffix.lower() in ROOM_FILES:
        rooms = read_rooms(source, notes.append)
    else:
        rooms, said = rooms_of_scene(source)
        notes += [f"{source.name}: {note}" for note in said]
    check_outlines(rooms)
    return rooms


def _usable(rooms: list[Room]) -> Iterator[Room]:
    """A radiator would be learnt as furniture, so what has no kind goes. A missing type follows from the pieces."""
    for room in rooms:
        pieces = [piece for piece in room.objects if piece.kind in KINDS and (piece.kind != OTHER or piece.asset)]
        room_type = room.room_type or _type_by(pieces)
        if pieces and room_type in ROOM_TYPES:
            yield replace(room, objects=pieces, room_type=room_type)


def _type_by(pieces: list[Piece]) -> str | None:
    """The first type whose essentials they hold, unless they also hold those of a type that needs these and more."""
    present = Counter(piece.kind for piece in pieces)
    fitting = {name: needed for name, row in ROOM_TYPES.items() if (needed := Counter(row.essentials)) <= present}
    return next((name for name, needed in fitting.items() if not any(needed < n for n in fitting.values())), None)


def hold_out(rooms: list[Room]) -> tuple[list[Room], list[Room]]:
    """Rooms for training and for validation. Layouts of one floor stay together, and every type is trained on."""
    floors = list(dict.fromkeys(tuple(room.floor) for room in rooms))
    step = round(1 / VALIDATION_SHARE)
    held = set(floors[step - 1 :: max(step, len(floors) // MOST_FOR_VALIDATION)])
    trained = {room.room_type for room in rooms if tuple(room.floor) not in held}
    validates = [tuple(room.floor) in held and room.room_type in trained for room in rooms]
    training, validation = ([r for r, v in zip(rooms, validates, strict=True) if v == side] for side in (False, True))
    return training, validation
