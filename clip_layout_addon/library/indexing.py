"""Changing a library: adding a source, correcting assets, removing a source, building its index again."""

import os
import shutil
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

import torch
from filelock import FileLock, Timeout

from ..domain.asset import Asset
from ..domain.errors import ClipLayoutError
from ..networks.clip import EMBEDDING_SIZE
from .catalogue import Catalogue, Record, check_name
from .choices import Matcher
from .corrections import LONGEST_SIDE, Corrections, checked, parse_lengths
from .documents import STORE
from .identity import Arrival, is_edit
from .index import INDEX_FILE, Index, IndexLost, read_index
from .publishing import asset_id, clear_store, publish, source_name
from .recognition.axes import FRONTS
from .recognition.names import kinds_named
from .recognition.ups import agreed_ups
from .scanning import Task, Tools, scan_all
from .scans import EDITION, Member, Scan, is_current, scan_name
from .sources import MODELS
from .sources.entry import Entry
from .upgrading import remove_paths


@dataclass(frozen=True)
class Report:
    name: str
    scanned: int  # the files that were new or had changed, or that an earlier importer had read
    assets: list[Asset]
    left_out: list[Asset]
    skipped: list[Asset]
    notes: list[str] = field(default_factory=list)

    @property
    def counts(self) -> str:
        return f"{len(self.assets)} assets, {len(self.left_out)} left out as no furniture, {len(self.skipped)} skipped"

    @property
    def summary(self) -> str:
        return ". ".join([f"{self.counts}; {self.scanned} files were read", *self.notes])


@contextmanager
def editing(folder: Path, tools: Tools, create: bool = False) -> Iterator["Editor"]:
    folder = folder.expanduser().resolve()
    if not create and not (folder / STORE).is_dir():
        raise ClipLayoutError(f"{folder} is no library that `library add` made")
    scratch, made = folder / STORE / "scratch", [path for path in (folder / STORE, folder) if not path.exists()]
    scratch.parent.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(folder / STORE / "lock", blocking=False):
            shutil.rmtree(scratch, ignore_errors=True)  # of a run that was killed
            scratch.mkdir(exist_ok=True)
            try:
                yield Editor(folder, scratch, tools)
            finally:
                shutil.rmtree(scratch, ignore_errors=True)
    except Timeout as error:
        raise ClipLayoutError(f"Another process is changing the library {folder}") from error
    finally:
        if made and {path.name for path in scratch.parent.iterdir()} <= {"lock"}:  # refused before any work
            (scratch.parent / "lock").unlink(missing_ok=True)
            for path in made:
                path.rmdir()


def add_source(
    source: Path,
    folder: Path,
    tools: Tools,
    name: str | None = None,
    kinds: Sequence[str] = (),
    limit: int | None = None,
) -> Report:
    source, folder = source.expanduser().resolve(), folder.expanduser().resolve()
    if not source.exists():
        raise ClipLayoutError(f"There is no file or folder {source}")
    if folder.is_relative_to(source):
        raise ClipLayoutError(f"The library must lie outside its source, and {folder} is in {source}")
    if folder.is_file():
        raise ClipLayoutError(f"A library is a folder, and {folder} is a file")
    if source.is_relative_to(folder / STORE):
        raise ClipLayoutError(f"{source} is part of the library")
    if name is not None:
        check_name(name)
    with editing(folder, tools, create=True) as editor:
        report = editor.add(source, name, kinds, limit)
    if not report.assets and not report.left_out:
        faults = "".join(f"\n{asset.id}: {asset.notes[0]}" for asset in report.skipped)
        raise ClipLayoutError(f"No model of {source} could be read{faults}")
    return report


class Editor:
    def __init__(self, folder: Path, scratch: Path, tools: Tools) -> None:
        self.folder, self.scratch, self.tools = folder, scratch, tools
        self.catalogue, self.corrections = Catalogue(folder), Corrections(folder)
        self.index, self._rebuilt = Index([], torch.empty(0, EMBEDDING_SIZE)), False
        if self.catalogue.sources or (folder / INDEX_FILE).exists():
            try:
                self.index = read_index(folder)
            except IndexLost:
                self._rebuild()

    def rebuild(self) -> list[Report]:
        """From the store alone, so no source has to be in reach."""
        if not self.catalogue.sources:
            raise ClipLayoutError(f"{self.folder / STORE} has no record of any source. Add them again")
        if not self._rebuilt:
            self._rebuild()
        return [self._report(name) for name in self.catalogue.sources]

    def _rebuild(self) -> None:
        remove_paths(self.catalogue, self.scratch, self.tools)
        self.catalogue.save()
        self._publish(list(self.catalogue.sources))
        self._rebuilt = True

    def add(self, source: Path, name: str | None = None, kinds: Sequence[str] = (), limit: int | None = None) -> Report:
        arrival = Arrival(source, self.scratch)
        if not arrival.found:
            raise ClipLayoutError(f"{source} holds no models. These are read: {', '.join(MODELS)}, .sh3f, 3D-FUTURE")
        if known := [each for each in arrival.names_in(self.catalogue, self._try) if name in (None, each)]:
            return self._take_in(arrival, known[0], kinds, limit)
        indexed = {source_name(asset) for asset in (*self.index.assets, *self.index.left_out)}
        name = self.catalogue.new_name(source, name, indexed)
        notes = [
            f"{other} was at this path with other models, and is kept. `library remove` takes it out"
            for other, its in self.catalogue.sources.items()
            if source in self.catalogue.places_of(its) and other not in arrival.names_in(self.catalogue)
        ]
        if name in self.catalogue.removed:
            notes.append(f"The corrections of the earlier {name} apply to it, with any author and licence")
        report = self._take_in(arrival, name, kinds, limit)
        return replace(report, notes=report.notes + notes)

    def _take_in(
        self, arrival: Arrival, name: str, kinds: Sequence[str] = (), limit: int | None = None, edition: int = EDITION
    ) -> Report:
        """What an importer before that `edition` has read is read again."""
        known = self.catalogue.sources.get(name) or self.catalogue.removed.get(name)
        source, found = arrival.path, arrival.found_as(known) if known else arrival.found
        store = self.catalogue.store(name)
        readable = [entry for entry in found if isinstance(entry, Entry)]
        asked = {entry.key for entry in _selection(readable, kinds, limit)}
        if kinds and not asked:
            raise ClipLayoutError(f"No model in {source} is named or filed as {' or '.join(kinds)}")
        entries = [entry for entry in readable if entry.key in asked or (store / scan_name(entry)).exists()]
        stale = [e for e in entries if not is_current(store / scan_name(e), e, self.tools.seconds, edition)]
        credited = {e: Scan.read_or_empty(store / scan_name(e)) for e in stale if self._is_credited(name, e)}
        scan_all([self._task(name, entry, {}) for entry in stale], store, self.scratch, self.tools)
        scan_all(list(self._toppled(name, entries)), store, self.scratch, self.tools)

        passed_over = {entry.key for entry in readable} - {entry.key for entry in entries}
        records = [Record.of(entry, source) for entry in found if entry.key not in passed_over]
        kept = _out_of_reach(known.records, records, source) if known and not known.removed else []
        records = list({record.key: record for record in (*records, *kept)}.values())
        was_whole = name in self.catalogue.sources and not self.catalogue.sources[name].partial
        self.catalogue.record(name, source, records, partial=bool(passed_over) and not was_whole)
        self._save_catalogue()
        self._publish([name])
        notes = [
            f"{asset_id(name, entry.key, '')} looks like another model now: check the author and licence you gave it"
            for entry, before in credited.items()
            if not is_edit(before, Scan.read(store / scan_name(entry)))
        ]
        if kept:
            notes.append(f"{len(kept)} files, such as {kept[0].file}, are out of reach. Their assets are kept")
        return self._report(name, len(stale), notes)

    def update(self) -> list[Report]:
        """Read every source again. One that was added in part stays so, and one that is out of reach stays as it is."""
        reports, absences = [], []
        for name, source in list(self.catalogue.sources.items()):
            if arrival := self._reach(name):
                reports.append(self._take_in(arrival, name, limit=0 if source.partial else None))
            else:
                absences.append(f"{self._absence(name)}. Its assets are kept. If it has moved, add it from there")
                reports.append(self._report(name, notes=absences[-1:]))
        if absences and len(absences) == len(reports) and not self._rebuilt:
            raise ClipLayoutError(". ".join(absences))
        return reports

    def correct(self, patterns: Sequence[str], typed: dict[str, Any], reset: bool = False) -> list[Asset]:
        """Besides the stored fields, `typed` may hold a `height` and a `turn`, which depend on the asset."""
        typed = dict(typed)
        height = parse_lengths(typed.pop("height"), 1)[0] if "height" in typed else None
        quarters, rest = divmod(typed.pop("turn", 0), 90)
        fields = checked(typed)
        if rest or not (fields or height or quarters or reset):
            raise ClipLayoutError("A turn is a multiple of 90 degrees" if rest else "Say what to correct")
        known = {a.id: a for a in (*self.index.assets, *self.index.left_out) if a.model and a.placement}
        match = Matcher(known)
        ids = match.all(patterns)
        # A folder of ids is kept as such, for the files that come later.
        folders = {p for p in (p.strip().rstrip("/") for p in patterns) if match(p)[0].startswith(f"{p}/")}
        targets = folders | (ids - match.all(folders))
        for asset in (known[name] for name in ids if "scale" in fields):
            if (longest := max(asset.size) / asset.scale * fields["scale"]) > LONGEST_SIDE:
                raise ClipLayoutError(f"At that scale {asset.id} would be {longest:.0f} m long")
        if reset:
            self.corrections.reset(targets)
        self.corrections.set(dict.fromkeys(targets, fields))
        if height:
            self.corrections.set({i: {"scale": known[i].scale * height / known[i].size[2]} for i in ids})
        if quarters % 4:
            turned = {i: FRONTS[(FRONTS.index(known[i].front) + quarters) % len(FRONTS)] for i in ids}
            self.corrections.set({i: {"front": front} for i, front in turned.items()})

        names = sorted({source_name(known[i]) for i in ids})
        toppled = {source_name(known[i]) for i in ids if fields.get("up", known[i].up) != known[i].up}
        arrivals = {name: self._reach(name) for name in names if reset or name in toppled}
        if absent := [name for name in sorted(toppled) if not arrivals[name]]:
            raise ClipLayoutError(f"A new up axis needs the source, and {self._absence(absent[0])}")
        self.corrections.save()
        for name, arrival in arrivals.items():
            if arrival:
                self._take_in(arrival, name, limit=0, edition=0)
        self._publish(names)
        return [asset for asset in (*self.index.assets, *self.index.left_out) if asset.id in ids]

    def remove(self, name: str) -> None:
        """The source's corrections stay, for when it is added again. So does what tells it from any other."""
        if name not in self.catalogue.sources:
            raise ClipLayoutError(f"The library has no source {name!r}. It has: {', '.join(self.catalogue.sources)}")
        self._save_catalogue()  # an upgrade comes first, so that a kill cannot leave assets without their source
        source, store = self.catalogue.sources.pop(name), self.catalogue.store(name)
        if self.corrections.concern(name):
            scans = {r.key: Scan.read_or_empty(store / r.scan).shareable(r.key, r.dialect) for r in source.records}
            self.catalogue.removed[name] = replace(source, removed={key: scan.inputs for key, scan in scans.items()})
        self._publish([name])
        self._save_catalogue()
        clear_store(store)

    def _reach(self, name: str) -> Arrival | None:
        """The source, if its place still holds it."""
        for place in dict.fromkeys(self.catalogue.places_of(self.catalogue.sources[name])):
            if place.exists() and name in (arrival := Arrival(place, self.scratch)).names_in(self.catalogue, self._try):
                return arrival if arrival.found else None
        return None

    def _absence(self, name: str) -> str:
        if not (path := self.catalogue.path_of(name)):
            return f"{name} was added on another computer or by another user"
        return f"{path} no longer holds the models of {name}" if path.exists() else f"{path} is gone"

    def _try(self, entries: list[Entry]) -> list[Scan]:
        """Scans that touch nothing in the store."""
        trial = Path(mkdtemp(dir=self.scratch))
        scan_all([Task(entry, lambda _: None) for entry in entries], trial, self.scratch, self.tools)
        return [Scan.read(trial / scan_name(entry)) for entry in entries]

    def _is_credited(self, name: str, entry: Entry) -> bool:
        return not self.corrections.of(asset_id(name, entry.key, "")).keys().isdisjoint(("author", "licence"))

    def _report(self, name: str, scanned: int = 0, notes: Sequence[str] = ()) -> Report:
        assets, rest = (
            [a for a in part if source_name(a) == name] for part in (self.index.assets, self.index.left_out)
        )
        return Report(name, scanned, assets, [a for a in rest if a.model], [a for a in rest if not a.model], [*notes])

    def _task(self, name: str, entry: Entry, agreed: dict[str, str], earlier: Scan | None = None) -> Task:
        def up_of(member: str) -> str | None:
            return self.corrections.of(asset_id(name, entry.key, member)).get("up", agreed.get(member))

        return Task(entry, up_of, {member["member"]: member for member in (earlier.members if earlier else ())})

    def _toppled(self, name: str, entries: list[Entry]) -> Iterator[Task]:
        """The files whose up axis the user, or the rest of their pack, has overruled."""
        scans = {entry.key: Scan.read(self.catalogue.store(name) / scan_name(entry)) for entry in entries}
        packs: dict[tuple[str, str], list[tuple[Entry, Member]]] = defaultdict(list)
        for entry in entries:
            packs[entry.pack, entry.path.suffix.lower()] += [(entry, member) for member in scans[entry.key].members]
        agreed: dict[str, dict[str, str]] = defaultdict(dict)
        for pack in filter(None, packs.values()):
            ups = agreed_ups([member["up_scores"] for _, member in pack], pack[0][0].path)
            for (entry, member), up in zip(pack, ups, strict=True):
                agreed[entry.key][member["member"]] = "Y" if entry.dialect else up
        for entry in entries:
            task = self._task(name, entry, agreed[entry.key], scans[entry.key])
            if any(task.up_of(member["member"]) != member["up"] for member in scans[entry.key].members):
                yield task

    def _save_catalogue(self) -> None:
        if self.catalogue.outdated:
            remove_paths(self.catalogue, self.scratch, self.tools)
        self.catalogue.save()

    def _publish(self, names: Sequence[str]) -> None:
        """An index of an earlier version has paths in its notes, so all of it is worked out again."""
        if self.catalogue.outdated:
            self._save_catalogue()
        if self.index.outdated:
            names = [*names, *self.catalogue.sources]
        self.index = publish(self.index, self.catalogue, self.corrections, names)


def _out_of_reach(before: list[Record], now: list[Record], source: Path) -> list[Record]:
    """Not gone, but behind a link to an unplugged drive, or in a folder or archive that does not open."""
    keys, unopened = {record.key for record in now}, {Path(r.file) for r in now if r.failure and r.key == r.file}
    readable = {record.key for record in now if record.scan}

    def is_behind(record: Record, step: Path) -> bool:
        path = source / step
        return (step in unopened and record.key not in keys) or (os.path.lexists(path) and not os.access(path, os.F_OK))

    missed = [record for record in before if record.scan and record.key not in readable]
    return [r for r in missed if any(is_behind(r, step) for step in (Path(r.file), *Path(r.file).parents))]


def _selection(entries: list[Entry], kinds: Sequence[str], limit: int | None) -> list[Entry]:
    """By what is known without opening them. The kinds take turns, so that a small selection furnishes a room."""
    groups = defaultdict(list)
    for entry in entries:
        said = set(entry.kinds) or kinds_named(entry.name, entry.places)
        if not kinds or said.intersection(kinds):
            groups[max(said, default="")].append(entry)
    others = groups.pop("", [])
    return [*(entry for row in zip_longest(*groups.values()) for entry in row if entry), *others][:limit]
