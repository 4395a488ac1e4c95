"""The user's libraries. The list is a file of its own, so that it is the same in every scene and needs no saving."""

import re
from dataclasses import asdict, dataclass
from itertools import count
from pathlib import Path

from ..errors import ClipLayoutError
from ..library.documents import Document
from ..library.starter import STARTER
from ..worker.client import Job
from .backend import Brief, ask, headless_blender, user_folder

LIBRARIES = Document("list of libraries", version=1)


@dataclass
class Entry:
    name: str
    folder: str  # of the index, or STARTER
    source: str = ""
    enabled: bool = True
    listed: bool = True  # a removed library is remembered, so that adding it again finds its corrections


def _path() -> Path:
    return user_folder() / "libraries.json"


def entries() -> list[Entry]:
    if not _path().exists():
        return [Entry("Starter", STARTER)]
    return [Entry(**entry) for entry in LIBRARIES.read(_path())["libraries"]]


def save(changed: Entry) -> None:
    by_folder = {entry.folder: entry for entry in (*entries(), changed)}
    LIBRARIES.write(_path(), {"libraries": list(map(asdict, by_folder.values()))}, indent=1)


def named(name: str) -> Entry:
    listed = [entry for entry in entries() if entry.listed]
    if found := [entry for entry in listed if name.casefold() == entry.name.casefold()]:
        return found[0]
    raise ClipLayoutError(f"There is no library {name!r}. There are: {', '.join(entry.name for entry in listed)}")


def enabled_folders() -> list[str]:
    if folders := [entry.folder for entry in entries() if entry.listed and entry.enabled]:
        return folders
    raise ClipLayoutError("No library is enabled. Tick one under Libraries")


def add(path: Path) -> Job[list[str]]:
    """A source is indexed; a folder that holds an index is taken as it is."""
    if not path.exists():
        raise ClipLayoutError(f"There is no file or folder {path}")
    if path.name == "index.safetensors" or (path / "index.safetensors").exists():
        folder = path if path.is_dir() else path.parent
        yield from ask(
            "Reading the index", "check", rooms=[], brief=asdict(Brief()), supply={"libraries": [str(folder)]}
        )
        entry = next((e for e in entries() if e.folder == str(folder)), Entry(_free_name(folder), str(folder)))
        messages = [f"Added {entry.name}"]
    else:
        entry = _entry_for(path)
        entry.source = str(path)
        save(entry)
        messages = yield from _index(entry, str(path))
    entry.listed = entry.enabled = True
    save(entry)
    return messages


def update(entry: Entry) -> Job[list[str]]:
    return _index(entry, None)


def _index(entry: Entry, source: str | None) -> Job[list[str]]:
    reply = yield from ask("Starting", "add_source", source=source, folder=entry.folder, blender=headless_blender())
    return [*(f"Skipped {line}" for line in reply["skipped"]), reply["summary"]]


def _entry_for(source: Path) -> Entry:
    """The library of this source, also from before it moved; else a new one."""
    known = [entry for entry in entries() if entry.source]
    same = [entry for entry in known if entry.source == str(source)]
    moved = [entry for entry in known if Path(entry.source).name == source.name and not Path(entry.source).exists()]
    name = _free_name(source)
    return [*same, *moved, Entry(name, str(user_folder() / "libraries" / name), listed=False)][0]


def _free_name(path: Path) -> str:
    base = re.sub(r"[^\w -]+", "_", path.name if path.is_dir() else path.stem)[:40].strip() or "Furniture"
    taken = {entry.name.casefold() for entry in entries()}
    return next(name for n in count(1) if (name := base + f" {n}" * (n > 1)).casefold() not in taken)
