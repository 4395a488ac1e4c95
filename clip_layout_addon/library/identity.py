"""Which of a library's sources a file or folder is. Names and places prove nothing: downloads share both.

Taking one for another would delete the library's only copies, so in doubt it is a new source.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import numpy as np

from ..domain.errors import ClipLayoutError
from .catalogue import Catalogue, Record, Source
from .recognition.axes import UPS
from .scans import Member, Scan, has_content, own_stamp
from .sources import find_entries
from .sources.archive import Unpacker
from .sources.entry import Entry, Skipped

T = TypeVar("T")
Found = Sequence[Entry | Skipped]
Scanning = Callable[[list[Entry]], list[Scan]]

MOST_HASHED, MOST_SCANNED = 32, 8  # of a larger source, these stand for the rest
# An edit stretches a model or changes its shape a little: the greatest ratio of proportions with each mean
# difference of the stance features.
EDITS = ((1.7, 0.015), (1.25, 0.04))
SHAPE_FEATURES = slice(-3)  # the last three are proportions


@dataclass
class Overlap:
    """How many of a known source's files the found ones account for."""

    total: int
    same: float = 0.0
    changed: float = 0.0  # the same name, and other content
    replaced: float = 0.0  # gone, while others have come
    changes: list[tuple[Record, Scan, Entry]] = field(default_factory=list)

    def is_in_place(self, edited: float) -> bool:
        kept = self.same + edited
        return not self.total or (kept > 0 and kept >= self.changed - edited + self.replaced)

    def has_moved(self, edited: float) -> bool:
        half = self.total / 2
        return self.same > half or (0 < self.same == half == edited)


class Arrival:
    """The models at a path, to be compared with what libraries hold."""

    def __init__(self, path: Path, scratch: Path) -> None:
        self.path, self._scratch = path, scratch
        self.found: Found = find_entries(path, Unpacker(scratch))

    def found_as(self, source: Source) -> Found:
        """A source that is one file keeps its key when that is renamed."""
        if self.path.is_file() and len(self.found) == 1 and [record.file for record in source.records] == ["."]:
            return [replace(self.found[0], key=source.records[0].key)]
        return self.found

    def names_in(self, catalogue: Catalogue, scanning: Scanning | None = None) -> list[str]:
        """The sources that this is, the likeliest first. Only `scanning` can tell an edit from another model."""
        sure, doubtful = [], []
        for name, source in (catalogue.sources | catalogue.removed).items():
            in_place = self.path in catalogue.places_of(source)
            overlap = self._overlap(catalogue, name, source, in_place)
            fits = overlap.is_in_place if in_place else overlap.has_moved
            if fits(overlap.changed) and (in_place or self._may_have_moved(catalogue, name, source)):
                if fits(0):
                    sure.append((not overlap.same, not in_place, overlap.changed, name))
                elif name in catalogue.sources:
                    doubtful.append((name, overlap, fits))
        if sure or not scanning:
            return [name for *_, name in sorted(sure)]
        return [name for name, overlap, fits in reversed(doubtful) if fits(_edited(overlap, scanning))]

    def _may_have_moved(self, catalogue: Catalogue, name: str, source: Source) -> bool:
        """Not if this is a far larger collection that has taken it in, or a copy of what is still there."""
        if not source.partial and len(self.found) > 2 * len(source.records):
            return False
        places = set(catalogue.places_of(source))  # two, once the library itself has moved or been copied
        if name in catalogue.sources and len(places) == 1 and (place := places.pop()).exists():
            with suppress(ClipLayoutError, OSError):
                return not Arrival(place, self._scratch)._overlap(catalogue, name, source, False).has_moved(0)
        return True

    def _overlap(self, catalogue: Catalogue, name: str, source: Source, in_place: bool) -> Overlap:
        def scan_of(record: Record) -> Scan:
            if record.key in source.removed:
                return Scan(inputs=source.removed[record.key])
            return Scan.read_or_empty(catalogue.store(name) / record.scan).shareable(record.key, record.dialect)

        entries = {entry.key: entry for entry in self.found_as(source) if isinstance(entry, Entry)}
        records = [record for record in source.records if record.scan]
        shared, gone = [r for r in records if r.key in entries], [r for r in records if r.key not in entries]
        overlap = Overlap(len(records))
        for record in (sample := _spread(shared, MOST_HASHED)):
            if has_content(entries[record.key], (scan := scan_of(record)).inputs):
                overlap.same += len(shared) / len(sample)
            else:
                overlap.changed += len(shared) / len(sample)
                overlap.changes.append((record, scan, entries[record.key]))
        if in_place and gone:
            new, renamed = entries.keys() - {record.key for record in records}, 0.0
            for inputs in filter(None, (scan_of(record).inputs for record in _spread(gone, MOST_HASHED))):
                if any(e.key in new and has_content(e, inputs) for e in self._by_size[own_stamp(inputs)[0]]):
                    renamed += max(1, len(gone) / MOST_HASHED)
            overlap.same += renamed
            overlap.replaced = max(0, min(len(gone), len(new)) - renamed)
        return overlap

    @cached_property
    def _by_size(self) -> dict[int, list[Entry]]:
        entries = defaultdict(list)
        for entry in self.found:
            if isinstance(entry, Entry):
                with suppress(OSError):
                    entries[entry.path.stat().st_size].append(entry)
        return entries


def _spread(items: list[T], most: int) -> list[T]:
    return items if len(items) <= most else [items[n * len(items) // most] for n in range(most)]


def _edited(overlap: Overlap, scanning: Scanning) -> float:
    """How many of the changed files still hold the models that they held."""
    changes = _spread(overlap.changes, MOST_SCANNED)
    scans = scanning([entry for *_, entry in changes])
    edits = [
        not _differ(record.author, entry.author) and is_edit(before, after)
        for (record, before, entry), after in zip(changes, scans, strict=True)
    ]
    return overlap.changed * sum(edits) / len(edits)


def is_edit(before: Scan, after: Scan) -> bool:
    """What could not be read had nothing to lose, and what cannot be read now replaces nothing."""
    if not before.members or not after.members:
        return True
    named = {member["member"]: member for member in after.members}
    pairs = [(member, named[member["member"]]) for member in before.members if member["member"] in named]
    pairs = pairs or [(old, new) for old in _spread(before.members, MOST_HASHED) for new in after.members]
    return any(_alike(old, new) for old, new in pairs)


def _alike(old: Member, new: Member) -> bool:
    """However either is scaled, coloured or turned by quarters."""
    if _differ(old["credit"].get("author", ""), new["credit"].get("author", "")):
        return False
    stretch = math.exp(np.ptp(np.log(_sides(old) / _sides(new))))
    differences = np.abs(np.subtract(new["stances"], old["stances"][UPS.index(old["up"])]))
    difference = differences[:, SHAPE_FEATURES].mean(axis=1).min()
    return any(stretch <= most_stretch and difference <= most_difference for most_stretch, most_difference in EDITS)


def _sides(member: Member) -> np.ndarray:
    sides = np.sort(np.subtract(member["high"], member["low"]))
    return np.maximum(sides, 0.02 * sides[-1])


def _differ(author: str, other: str) -> bool:
    return bool(author and other) and author != other
