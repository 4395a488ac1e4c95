"""A library's record of its sources: enough to build the index again while they are out of reach."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from itertools import count
from pathlib import Path, PurePosixPath
from typing import Any

from ..domain.errors import ClipLayoutError
from ..domain.files import relative_path
from .documents import STORE, Document
from .private import hide, reveal, without_folders
from .scans import Inputs, scan_name
from .sources.entry import Entry, Skipped
from .starter import STARTER

CATALOGUE = Document("catalogue", version=2, oldest=1)  # version 1 shows its paths, and forgets what is removed
CATALOGUE_PATH = f"{STORE}/catalogue.json"
_NAMES_NO_OTHER_FOLDER = re.compile(r"(\.\./)*[^/]+")


@dataclass(frozen=True)
class Record:
    """An entry as it is remembered. With a `failure`, it has no scan."""

    key: str
    file: str  # from the source
    scan: str = ""
    failure: str = ""
    name: str = ""
    pack: str = ""
    tags: tuple[str, ...] = ()
    places: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()
    author: str = ""
    licence: str = ""
    dialect: str = ""
    elevation: float | None = None

    @classmethod
    def of(cls, entry: Entry | Skipped, source: Path) -> "Record":
        file = relative_path(entry.file, source)
        if isinstance(entry, Skipped):
            return cls(entry.key, file, failure=without_folders(entry.reason))
        return cls(entry.key, file, scan_name(entry), **{f.name: getattr(entry, f.name) for f in fields(cls)[4:]})

    def upgraded(self) -> "Record":
        """Version 1 has the path to the library's scratch folder for a zipped 3D-FUTURE model."""
        file = "." if STORE in PurePosixPath(self.file).parts else self.file
        return replace(self, file=file, failure=without_folders(self.failure))


@dataclass
class Source:
    paths: list[str]  # absolute, and from the library; see `private`
    records: list[Record]
    partial: bool  # only some kinds or files were asked for
    removed: dict[str, Inputs] = field(default_factory=dict)  # what its files held, by key, once the scans are gone


class Catalogue:
    def __init__(self, folder: Path) -> None:
        self.folder, self._path = folder, folder / CATALOGUE_PATH
        empty: dict[str, Any] = {"version": CATALOGUE.version, "sources": {}}
        stored = CATALOGUE.read(self._path) if self._path.exists() else empty
        self.outdated = stored["version"] < CATALOGUE.version
        try:
            self.sources = self._parsed(stored["sources"])
            self.removed = self._parsed(stored.get("removed", {}))  # their corrections wait for them
        except (KeyError, TypeError, AttributeError, ValueError) as error:
            raise ClipLayoutError(f"{self._path} is damaged: {error!r}") from error

    def _parsed(self, stored: dict[str, Any]) -> dict[str, Source]:
        sources = {}
        for name, source in stored.items():
            if not re.fullmatch(r"[\w-]+", name):  # it names a folder whose files are deleted with the source
                raise ValueError(name)
            records = [Record(**record) for record in source["records"]]
            if self.outdated:
                records = [record.upgraded() for record in records]
            sources[name] = Source(**source | {"records": records})
        return sources

    def save(self) -> None:
        def stored(source: Source) -> dict[str, Any]:
            absolute, relative = source.paths
            paths = [hide(absolute), relative if _NAMES_NO_OTHER_FOLDER.fullmatch(relative) else hide(relative)]
            return vars(source) | {"paths": paths, "records": list(map(vars, source.records))}

        parts = {"sources": self.sources, "removed": self.removed}
        CATALOGUE.write(self._path, {key: {name: stored(s) for name, s in part.items()} for key, part in parts.items()})
        self.outdated = False

    def store(self, name: str) -> Path:
        return self.folder / STORE / "sources" / name

    def places_of(self, source: Source) -> list[Path]:
        """It may have stayed where it was, or have moved together with the library. Another user may know neither."""
        return [(self.folder / path).resolve() for path in map(reveal, source.paths) if path]

    def path_of(self, name: str) -> Path | None:
        places = self.places_of(self.sources[name])
        return next((place for place in places if place.exists()), places[0] if places else None)

    def record(self, name: str, source: Path, records: list[Record], partial: bool) -> None:
        self.sources[name] = Source([str(source), relative_path(source, self.folder)], records, partial)
        self.removed.pop(name, None)

    def new_name(self, source: Path, wanted: str | None, others: Iterable[str]) -> str:
        """The start of a new source's asset ids. It gets that of a removed one only when it asks for it."""
        taken = {name.lower() for name in (STARTER, *self.sources, *others)}  # they name folders, which may ignore case
        if wanted and wanted.lower() in taken:
            raise ClipLayoutError(
                f"The library has another source named {wanted}, with other models. Choose another name, "
                "or take that one out first with `library remove`"
            )
        if wanted:
            return wanted
        taken |= {name.lower() for name in self.removed}
        base = _plain(source.name if source.is_dir() else source.stem)
        return next(name for n in count(1) if (name := base if n == 1 else f"{base}-{n}").lower() not in taken)


def check_name(name: str) -> None:
    if name != _plain(name) or name.lower() == STARTER:
        raise ClipLayoutError(f"A source cannot be named {name!r}. Use letters, digits, '-' and '_'")


def _plain(name: str) -> str:
    return re.sub(r"[^\w-]+", "-", name)[:60].strip("-") or "furniture"
