"""The user's libraries. The list is a file of its own, so that it is the same in every scene and needs no saving."""

import hashlib
import os
import re
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from itertools import count
from pathlib import Path

import bpy

from ..domain.errors import ClipLayoutError
from ..domain.files import PACKAGE
from ..domain.limits import INDEX_FILE
from ..domain.notices import notify
from ..library.documents import STORE, Document
from ..library.moving import copy_folder, move_folder
from ..library.starter import STARTER
from ..process.client import Job
from .backend import ask, headless_blender, user_folder

# From version 2, a folder inside `home()` is given from there, so it follows the settings to a new Blender.
LIBRARIES = Document("list of libraries", version=2, oldest=1)
LIST, FOLDERS = "libraries.json", "libraries"


@dataclass
class Entry:
    name: str
    folder: str  # of the index, or STARTER
    source: str = ""
    enabled: bool = True
    listed: bool = True  # a removed library is remembered, so that adding it again finds its corrections


def home() -> Path:
    """Where the list and the libraries last. Blender deletes `user_folder()` with the extension."""
    return Path(bpy.utils.user_resource("DATAFILES", path=PACKAGE.name))


def entries() -> list[Entry]:
    """With those that have not left the extension's folder yet."""
    by_folder: dict[str, Entry] = {}
    for path in dict.fromkeys((home() / LIST, user_folder() / LIST)):
        for entry in _read(path):
            name = _free_name(entry.name, by_folder.values())
            by_folder.setdefault(entry.folder, replace(entry, name=name))
    return list(by_folder.values()) or [Entry("Starter", STARTER)]


def _read(path: Path) -> list[Entry]:
    try:
        stored = [Entry(**entry) for entry in LIBRARIES.read(path)["libraries"]] if path.exists() else []
        return [e if e.folder == STARTER else replace(e, folder=str(_found(path.parent / e.folder))) for e in stored]
    except (KeyError, TypeError) as error:
        raise ClipLayoutError(f"{path} is damaged: {error!r}") from error


def save(*changed: Entry) -> None:
    def stored(entry: Entry) -> dict[str, object]:
        folder = Path(entry.folder)
        return asdict(entry) | ({"folder": folder.relative_to(home()).as_posix()} if home() in folder.parents else {})

    by_folder = {entry.folder: entry for entry in (*entries(), *changed)}
    LIBRARIES.write(home() / LIST, {"libraries": list(map(stored, by_folder.values()))}, indent=1)


def leave_extension_folder() -> None:
    """Uninstalling deletes that folder. `_found` follows each library, so this may stop at any point."""
    if (old := user_folder()) == home():
        return
    try:
        for folder in sorted((old / FOLDERS).glob("*")):
            _bring_home(folder)
        listed = [Path(entry.folder) for entry in entries()]
        for folder in listed:
            _bring_home(folder)
        if (old / LIST).exists() or listed != [Path(entry.folder) for entry in entries()]:
            save()
            (old / LIST).unlink(missing_ok=True)
    except (ClipLayoutError, OSError) as error:
        notify(f"Your libraries could not be moved out of {old}, which Blender deletes if you uninstall: {error}")


def _bring_home(folder: Path) -> None:
    if _goes_with_an_extension(folder) and folder.is_dir() and not (target := _new_place(folder)).exists():
        # Settings that were copied from an earlier Blender name its libraries, which it still needs.
        (move_folder if folder.is_relative_to(user_folder()) else copy_folder)(folder, target)


def _goes_with_an_extension(folder: Path) -> bool:
    return any(parent.match(f".user/*/{PACKAGE.name}") for parent in folder.parents)


def _new_place(folder: Path) -> Path:
    return home() / FOLDERS / f"{folder.name}-{hashlib.sha256(os.fsencode(folder)).hexdigest()[:6]}"


def _found(folder: Path) -> Path:
    """Where a listed library is now. If an earlier Blender's is gone, the copy that came with its settings serves."""
    if not _goes_with_an_extension(folder):
        return folder
    copy = user_folder() / FOLDERS / folder.name
    return next((place for place in (_new_place(folder), folder, _new_place(copy), copy) if place.is_dir()), folder)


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
    folder = path.parent if path.name == INDEX_FILE else path
    if (folder / INDEX_FILE).exists() or (folder / STORE).is_dir():
        entry = next((e for e in entries() if e.folder == str(folder)), Entry(_name_for(folder), str(folder)))
        try:
            yield from ask("Reading the index", "open_library", folder=str(folder))
        except ClipLayoutError:
            if (folder / STORE).is_dir():  # listed, so that Update Library can make its index again
                save(replace(entry, listed=True, enabled=False))
            raise
        messages = [f"Added {entry.name}"]
    else:
        entry = yield from _entry_for(path)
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


def _entry_for(source: Path) -> Job[Entry]:
    """The library that holds these models, else the one that was made from this path, else a new one.

    Indexing keeps what a library has when another download has taken its source's place.
    """
    known = {entry.folder: entry for entry in entries() if entry.source}
    same_path = [entry for entry in known.values() if entry.source == str(source)]
    if len(known) > len(same_path):
        folders = sorted(known, key=lambda folder: known[folder] not in same_path)
        reply = yield from ask("Looking for models", "library_of", source=str(source), folders=folders)
        if reply["folder"]:
            return known[reply["folder"]]
    name = _name_for(source)
    return same_path[0] if same_path else Entry(name, str(home() / FOLDERS / name), listed=False)


def _name_for(path: Path) -> str:
    name = re.sub(r"[^\w -]+", "_", path.name if path.is_dir() else path.stem)[:40].strip() or "Furniture"
    return _free_name(name, entries())


def _free_name(base: str, others: Iterable[Entry]) -> str:
    taken = {entry.name.casefold() for entry in others}
    return next(name for n in count(1) if (name := base if n == 1 else f"{base} {n}").casefold() not in taken)
