"""A job's output folder: whose it is, who is working in it, and what is done."""

import json
import os
import re
import secrets
import shutil
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from ..domain.errors import ClipLayoutError
from ..library.documents import Document
from ..networks.names import BUNDLED
from ..process.pipes import Json
from .locks import Locks
from .paths import without_folders
from .tasks import Shard
from .truncation import is_truncated, is_whole

STATE, LAYOUTS, MANIFEST, COCO = "job-state", "rooms.jsonl", "manifest.json", "coco.json"
MOST_SHARDS = 50_000
JOB_STATE = Document("batch job state", 2, oldest=1)  # version 1 has paths, in `given` and in errors
SHEET_MARK = "clip-layout-batch"
# What the first lines of a summary hold if a job wrote it.
_SUMMARY_MARKS = {LAYOUTS: '"made_with"', MANIFEST: '"batch manifest"', COCO: '"batch coco"'}
_SUMMARY = re.compile(r"rooms\.jsonl|manifest\.json|contact-sheet-\d+\.png")
_RECORD = re.compile(r"(?:layouts-(\d+)-(\d+)|files-\d+|finished)\.json")
FORMER_EYE_HEIGHT = 1.4  # a state of version 1 has it where no height was named
_PARTIAL = re.compile(r"\.partial-job(\d+)-[0-9a-f]{8}-")
# Bytes of the lock file: one for coming and going, and one for each shard of each number of shards.
_DOOR, _SEATS = range(1), range(1, 2**31 - 1)


class Folder:
    """Every file is written under a name that starts with `prefix`, and then renamed.

    The prefix holds the writer's seat, so what a killed run left can be told from what a living one is writing.
    """

    def __init__(self, path: Path, shard: Shard) -> None:
        self.path, self._state, self._shard = path, path / STATE, shard
        seat = shard.of * (shard.of - 1) // 2 + shard.number
        self._seat, self.prefix = range(seat, seat + 1), f".partial-job{seat}-{secrets.token_hex(4)}-"
        self.scratch = self.partial("scratch")
        self.upgraded = False  # from a state of version 1

    def enter(self, job: Json, names: Iterable[str], overwrite: bool) -> None:
        """Begin or resume. Then `job` is as it was stored at its beginning. `names` are the files that it writes."""
        self._overwrite = overwrite
        if not overwrite:
            self._refuse_strangers(job, names)
        self._state.mkdir(parents=True, exist_ok=True)
        self._locks = Locks(self._state / "lock")
        try:
            with self._locks.holding(_DOOR):
                self._sweep()
                self.job = self._claim(job, overwrite)
                if not self._locks.take(self._seat):
                    shard = f"Shard {self._shard.number}/{self._shard.of} of this" if self._shard.of > 1 else "This"
                    raise ClipLayoutError(f"{shard} job is running in {self.path} already")
        except BaseException:
            self._locks.close()
            raise
        self.scratch.mkdir()

    def leave(self, sum_up: Callable[[], None]) -> None:
        """Only the last one to leave calls `sum_up`."""
        try:
            with self._locks.holding(_DOOR):
                self._locks.release(self._seat)
                try:
                    if self._locks.are_free(_SEATS):
                        sum_up()
                finally:
                    self._sweep()
        finally:
            self._locks.close()

    def _refuse_strangers(self, job: Json, names: Iterable[str]) -> None:
        # Listed first: if another shard begins meanwhile, its files are seen only together with its job.
        present = set(os.listdir(self.path)) if self.path.exists() else set()  # noqa: PTH208
        records = [path for path in self._state.glob("*.json") if _RECORD.fullmatch(path.name)]
        if (self._state / "job.json").exists():
            self._refuse_another(self._read("job"), job)
            return
        folded = {name.casefold() for name in present}
        taken = sorted(filter(_SUMMARY.fullmatch, folded)) or (n for n in names if n.casefold() in folded)
        for name in taken if present else ():
            raise _taken(self.path / name)
        for path in records:
            if is_whole(path) and JOB_STATE.name.encode() not in path.read_bytes():
                raise _taken(path)

    def _refuse_another(self, stored: Json, job: Json) -> None:
        old, new = stored["job"], job["job"]
        differing = [key for key in new | old if old.get(key) != new.get(key)]
        # A release may bring new bundled weights and a new starter. That must not cost a job what it has done.
        given, excused = job["given"], set[str]()
        if stored["given"]["model"] == given["model"] and given["model"].lower() in BUNDLED:
            excused.add("model")
        if old.get("camera") == new["camera"] | {"eye_height": new["camera"].get("eye_height") or FORMER_EYE_HEIGHT}:
            excused.add("camera")
        only_starter = set(given["libraries"]) <= set(new["starter"])
        if only_starter or (new["starter"] and (stored["version"] == 1 or old["model"] != new["model"])):
            excused.add("library")  # the hash is of all libraries together
        if differing := [key for key in differing if key not in excused or self._overwrite]:
            raise ClipLayoutError(
                f"{self.path} holds another job, which differs in: {', '.join(differing)}. "
                "Name another --out, or pass --overwrite"
            )

    def _claim(self, job: Json, overwrite: bool) -> Json:
        if (self._state / "job.json").exists():
            try:
                self._refuse_another(stored := self._read("job"), job)
                # A shard that starts late must not undo the others, nor a restart what was done before the kill.
                if not (overwrite and self._shard.of == 1 and self.finished):
                    return stored if stored["version"] == JOB_STATE.version else self._upgrade(stored, job["given"])
            except ClipLayoutError:
                if not overwrite:
                    raise
        if not self._locks.are_free(_SEATS):
            raise ClipLayoutError(f"A job is running in {self.path}. It cannot be overwritten before it has stopped")
        self._reopen()
        if (coco := self.path / COCO).is_file() and _is_a_summary(coco):  # another may be the user's own
            coco.unlink()
        for folder, pattern in ((self._state, _RECORD), (self.path, _SUMMARY)):
            for path in [path for path in folder.iterdir() if pattern.fullmatch(path.name)]:
                path.unlink()
        job = job | {"overwrite": overwrite}  # the files that it was told to replace are still there when it resumes
        self._write("job", job)
        return job

    def _upgrade(self, stored: Json, given: Json) -> Json:
        """The job itself comes last, so a kill in between only means doing this again."""
        self._reopen()
        for path in [path for path in self._state.iterdir() if _RECORD.fullmatch(path.name)]:
            if record := self._record(path.stem):
                self._write(path.stem, record)
        self._write("job", job := stored | {"given": given})
        self.upgraded = True
        return job

    def _sweep(self) -> None:
        for path in list(self.path.glob(".partial-job*")):
            if (match := _PARTIAL.match(path.name)) and self._locks.are_free(range(int(match[1]), int(match[1]) + 1)):
                _remove(path)

    def partial(self, name: str) -> Path:
        return self.path / (self.prefix + name)

    def _publish(self, name: str) -> int:
        """Give a partial file its name. Returns its size."""
        return move_in(self.partial(name), self.path / name)

    def publish_summary(self, name: str) -> None:
        """The user may have taken the name since the job began."""
        if not self._overwrite and is_whole(path := self.path / name) and not _is_a_summary(path):
            raise _taken(path)
        self._publish(name)

    def _write(self, name: str, content: Json) -> int:
        content = _shareable(content)
        if "layouts" in content:
            content["layouts"] = list(map(_shareable, content["layouts"]))
        text = json.dumps(content | {"format": JOB_STATE.name, "version": JOB_STATE.version})
        (partial := self.partial(name)).write_text(text)
        partial.replace(self._state / f"{name}.json")
        return len(text)

    def _read(self, name: str) -> Json:
        return JOB_STATE.read(self._state / f"{name}.json")

    def _record(self, name: str) -> Json | None:
        """One that was cut short counts as absent, so its work is done again."""
        try:
            return self._read(name) if (self._state / f"{name}.json").exists() else None
        except ClipLayoutError:
            if is_truncated(self._state / f"{name}.json"):
                return None
            raise

    @property
    def finished(self) -> bool:
        """Every task has been tried, and the manifest says so."""
        return (self._state / "finished.json").exists()

    def finish(self) -> None:
        self._write("finished", {})

    def _reopen(self) -> None:
        (self._state / "finished.json").unlink(missing_ok=True)

    def store_layouts(self, first: int, records: list[Json]) -> int:
        self._reopen()
        return self._write(f"layouts-{first + 1:07}-{first + len(records):07}", {"layouts": records})

    def laid_out(self) -> list[range]:
        """In order. They overlap only where runs with different numbers of shards have."""
        matches = (_RECORD.fullmatch(path.name) for path in self._state.glob("layouts-*"))
        return sorted((range(int(m[1]) - 1, int(m[2])) for m in matches if m), key=lambda span: span.start)

    def layouts(self, wanted: range) -> Iterator[tuple[int, Json]]:
        reached = wanted.start
        for span in self.laid_out():
            if fresh := range(max(reached, span.start), min(span.stop, wanted.stop)):
                if not (stored := self._record(f"layouts-{span.start + 1:07}-{span.stop:07}")):
                    continue
                yield from ((index, stored["layouts"][index - span.start]) for index in fresh)
                reached = fresh.stop

    def publish_files(self, index: int, names: list[str], ids: str) -> int:
        """Of files that it has published before, only those that have gone or are cut short: the rest is the user's.

        The table of `ids` goes first, so after a kill it shows that the files beside it are the layout's own.
        """
        earlier = self._record(f"files-{index + 1:07}") or {}
        kept = [name for name in names if is_whole(self.path / name)]
        if "notes" not in earlier:
            if self._overwrite or self.job.get("overwrite"):
                kept = []
            elif kept and not (ids in kept and (self.path / ids).read_bytes() == self.partial(ids).read_bytes()):
                raise _taken(self.path / kept[0])
        return sum(self._publish(name) for name in sorted(names, key=lambda name: name != ids) if name not in kept)

    def discard(self, names: list[str]) -> None:
        for name in names:
            _remove(self.partial(name))

    def store_outcome(self, index: int, outcome: Json) -> None:
        """Earlier `notes` stay beside an error. They say that the files were published once."""
        self._reopen()
        earlier = self._record(name := f"files-{index + 1:07}") or {}
        self._write(name, ({"notes": earlier["notes"]} if "notes" in earlier else {}) | outcome)

    def outcome(self, index: int, names: list[str]) -> Json | None:
        """Of making a layout's files: `notes` or an `error`. None if that is to do, or if a file is no longer whole."""
        outcome = self._record(f"files-{index + 1:07}")
        return outcome if outcome and ("error" in outcome or all(is_whole(self.path / n) for n in names)) else None


def _is_a_summary(path: Path) -> bool:
    with path.open("rb") as file:
        return _SUMMARY_MARKS.get(path.name, SHEET_MARK).encode() in b"".join(file.readline(2**24) for _ in range(4))


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path, ignore_errors=True)
    else:
        path.unlink(missing_ok=True)


def move_in(source: Path, target: Path) -> int:
    """Returns the bytes moved. What else a folder of that name holds stays in it."""
    if source.is_dir() and target.is_dir():
        return sum(move_in(path, target / path.name) for path in list(source.iterdir()))
    size = sum(path.stat().st_size for path in (source.iterdir() if source.is_dir() else [source]))
    source.replace(target)
    return size


def _taken(path: Path) -> ClipLayoutError:
    return ClipLayoutError(f"{path} exists already. Name another --out, or pass --overwrite")


def _shareable(record: Json) -> Json:
    return record | ({"error": without_folders(record["error"])} if "error" in record else {})


def stored_job(path: Path) -> Json:
    """Of the job in a folder. Empty for one that was written before jobs had a state."""
    return JOB_STATE.read(file) if (file := path / STATE / "job.json").exists() else {}
