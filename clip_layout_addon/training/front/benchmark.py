"""The whole data set, through the filters of the ATISS benchmark and into splits."""

import sys
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
from tqdm import tqdm

from ...domain.errors import ClipLayoutError
from ...domain.names import parse_room_type
from ...domain.room import Room
from ...domain.roomfile import room_line
from ...library.index import Library
from ...library.sources.future import first_name
from ...rules.outline import floor_polygon
from .categories import ALLOWED, BEDS
from .house import FrontRoom, read_house
from .splits import SPLITS, split_by_name

# A word of the room's type, the most pieces, and the longest side.
SUBSETS = {
    "bedroom": ("bed", 13, 6),
    "living": ("living", 21, 12),
    "dining": ("dining", 21, 12),
    "library": ("library", 500, 6),
}
_OUTSIDE_THE_BENCHMARK = {"kidsroom": "bedroom", "elderlyroom": "bedroom", "nannyroom": "bedroom", "lounge": "living"}


@dataclass(frozen=True)
class Selection:
    subset: str | None = None
    filtered: bool = True
    drop_mirrored: bool = False
    splits: Mapping[str, str] | None = None  # else by house
    excluded: Collection[str] = ()  # rooms, and
    blacklist: Collection[str] = ()  # models, in lower case


@dataclass
class Front:
    rooms: dict[str, list[Room]] = field(default_factory=lambda: {split: [] for split in SPLITS})
    dropped: dict[str, int] = field(default_factory=dict)  # by the first filter that a room fails
    remarks: Counter[str] = field(default_factory=Counter)

    def report(self) -> str:
        kept = {split: len(rooms) for split, rooms in self.rooms.items()}
        lines = [(sum(kept.values()) + sum(self.dropped.values()), "rooms read")]
        lines += [(count, f"dropped: {reason}") for reason, count in self.dropped.items()]
        lines += [(count, f"kept: {split}") for split, count in kept.items()]
        return "\n".join(
            f"{count:7} {what}" for count, what in [*lines, *((n, r) for r, n in self.remarks.items() if n)]
        )


def house_files(folder: Path) -> list[Path]:
    """Some archives unpack with the name doubled."""
    return sorted((folder / folder.name if (folder / folder.name).is_dir() else folder).glob("[!.]*.json"))


def _subsets(found: FrontRoom, selection: Selection) -> list[str]:
    names = [name for name, (word, _, _) in SUBSETS.items() if word in found.type]
    if not selection.filtered and found.type in _OUTSIDE_THE_BENCHMARK:
        names = [_OUTSIDE_THE_BENCHMARK[found.type]]
    return names


def _has_a_floor(room: Room) -> bool:
    try:
        return bool(room.floor and floor_polygon(room))
    except ClipLayoutError:
        return False


def _can_be_written(room: Room) -> bool:
    try:
        return bool(room_line(room))
    except ClipLayoutError:
        return False


def _filters(selection: Selection) -> dict[str, Callable[[FrontRoom], bool]]:
    """What a room must pass, in the benchmark's order, by the reason for dropping it."""
    seen: set[str] = set()

    def is_first(found: FrontRoom) -> bool:
        known = len(seen)
        seen.add(found.name)
        return len(seen) > known

    def subset(found: FrontRoom) -> str:
        return selection.subset or _subsets(found, selection)[0]

    def categories(found: FrontRoom) -> set[str]:
        return {first_name(model.name) for model in found.models}

    benchmark = selection.filtered
    filters: list[tuple[str, bool, Callable[[FrontRoom], bool]]] = [
        ("fewer than two pieces", True, lambda f: len(f.models) >= 2),
        ("a scale below 0.00001 or above 5", True, lambda f: all(1e-5 <= abs(factor) <= 5 for factor in f.scales)),
        ("a mirrored piece", selection.drop_mirrored, lambda f: min(f.scales) > 0),
        ("an id that an earlier room has", benchmark, is_first),
        (
            "another type of room",
            True,
            lambda f: bool(set(_subsets(f, selection)) & set([selection.subset] if selection.subset else SUBSETS)),
        ),
        ("no usable floor", True, lambda f: _has_a_floor(f.room)),
        ("too few or too many pieces", benchmark, lambda f: 3 <= len(f.models) <= SUBSETS[subset(f)][1]),
        ("a category that is not allowed", benchmark, lambda f: categories(f) <= ALLOWED[subset(f)]),
        ("a bedroom without a bed", benchmark, lambda f: subset(f) != "bedroom" or bool(categories(f) & BEDS)),
        (
            "furniture below the floor or above 4 m",
            benchmark,
            lambda f: all(p.bottom >= -0.005 and p.top <= 4 for p in f.room.objects),
        ),
        ("too large a floor", benchmark, lambda f: np.ptp(f.room.floor, axis=0).max() <= SUBSETS[subset(f)][2]),
        ("on the exclusion list", bool(selection.excluded), lambda f: f.name.lower() not in selection.excluded),
        (
            "a blacklisted model",
            bool(selection.blacklist),
            lambda f: all(_jid(m.id).lower() not in selection.blacklist for m in f.models),
        ),
        ("not in the split files", selection.splits is not None, lambda f: f.name.lower() in (selection.splits or ())),
        ("past a limit of the room file", True, lambda f: _can_be_written(f.room)),
    ]
    return {reason: passes for reason, applies, passes in filters if applies}


def _jid(asset: str) -> str:
    return asset.rpartition("/")[2]


def read_front(folder: Path, library: Library, selection: Selection) -> Front:
    """A house that cannot be read is named, and does not cost the others."""
    if not (files := house_files(folder)):
        raise ClipLayoutError(f"{folder} holds no houses. Name the folder with 3D-FRONT's .json files")
    models = {_jid(a.id): a for a in (*(asset for _, asset in library.left_out), *library.assets) if a.placement}
    if not models:
        raise ClipLayoutError(
            "3D-FRONT needs its models. Index 3D-FUTURE with `library add`, and name that with --library"
        )
    filters = _filters(selection)
    front = Front(dropped=dict.fromkeys(filters, 0))
    for path in tqdm(files, "Reading", unit="house", disable=None):
        try:
            rooms = read_house(path, models, front.remarks)
        except ClipLayoutError as error:
            front.remarks["houses that cannot be read"] += 1
            tqdm.write(f"note: {error}", file=sys.stderr)
            continue
        for found in rooms:
            if reason := next((reason for reason, passes in filters.items() if not passes(found)), None):
                front.dropped[reason] += 1
                continue
            room_type = parse_room_type(" ".join(_subsets(found, selection)))
            split = selection.splits[found.name.lower()] if selection.splits else split_by_name(found.house)
            front.rooms[split].append(replace(found.room, room_type=room_type))
    if not any(front.rooms.values()):
        raise ClipLayoutError(f"No room of {folder} is left:\n{front.report()}")
    return front
