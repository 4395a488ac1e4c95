"""Taking the paths out of the scans and .blend copies of a library whose catalogue is of version 1."""

import threading
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ..domain.errors import ClipLayoutError
from ..domain.files import atomic
from ..domain.notices import notify
from .catalogue import Catalogue
from .importer import Importer, Unreadable
from .scanning import Tools
from .scans import Scan


def remove_paths(catalogue: Catalogue, scratch: Path, tools: Tools) -> None:
    """A scan is written after its copies, so a run that was stopped goes on where it was."""
    records = [(name, record) for name, source in catalogue.sources.items() for record in source.records if record.scan]
    importer, left = Importer(tools.blender, scratch, tools.seconds, threading.Event()), 0
    runs = True
    try:
        for done, (name, record) in enumerate(records):
            tools.progress(done, len(records))
            scan = Scan.read_or_empty(path := catalogue.store(name) / record.scan)
            if not scan.copies_show_paths:
                continue
            try:
                scan.copies_show_paths = not (runs and all(list(_cleaned(scan, path.parent, importer))))
            except ClipLayoutError:  # there is no Blender, which correcting and removing do not otherwise need
                runs = False
            left += scan.copies_show_paths
            scan.shareable(record.key, record.dialect).write(path)
    finally:
        importer.stop()
    if left:
        notify(
            f"The library's copies of {left} files may still hold the paths of their textures. To take those out, "
            f'run: clip-layout library rebuild "{catalogue.folder}" --blender THE_BLENDER_THAT_INDEXED_THEM'
        )


def _cleaned(scan: Scan, store: Path, importer: Importer) -> Iterator[bool]:
    for member in scan.members:
        copy, cleaned = store / f"{member['model']}.blend", False
        importer.wake()
        with suppress(Unreadable):
            if importer.ask("open_copy", path=str(copy))["may_show_paths"]:
                with atomic(copy) as partial:
                    importer.ask("save", path=str(partial))
            cleaned = True
        yield cleaned
