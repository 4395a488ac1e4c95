"""A job's folder is shared, so it holds the names of files and never where they lie: a path has its user's name."""

import hashlib
import re
from contextlib import suppress
from pathlib import Path

from ..domain.errors import ClipLayoutError
from ..library.documents import Document
from ..library.starter import STARTER, STARTER_DRESSING
from ..process.pipes import Json

PLACES = Document("batch library places", 1)
# The folders of a path within a text. A folder's name may hold spaces, but not what ends a clause or a quotation.
_FOLDERS = re.compile(r"""(?<![^\s'"`(\[<@=])(?:[A-Za-z]:|\.\.|~)?[/\\]+(?:(?:(?![:,;'] )[^/\\\n"])+[/\\]+)+""")


def without_folders(text: str) -> str:
    return _FOLDERS.sub("", text)


def name_of(given: str) -> str:
    """Of a library. It may have been given by its index file."""
    if given in (STARTER, STARTER_DRESSING):
        return given
    path = Path(given).resolve()
    return path.parent.name if path.is_file() else path.name


class LibraryPlaces:
    """Where the libraries of this user's jobs lie, for `--layouts`. It is kept with the user, not with the job."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def _path(self, job: Json) -> Path:
        return self._folder / f"{hashlib.sha256(str(job['job']['library']).encode()).hexdigest()[:16]}.json"

    def _known(self, job: Json) -> list[list[str]]:
        """The latest first. Copies of a library have the same hash."""
        try:
            return PLACES.read(self._path(job))["places"]
        except (ClipLayoutError, OSError):
            return []

    def remember(self, job: Json, libraries: list[str]) -> None:
        known = self._known(job)
        if set(libraries) - {STARTER, STARTER_DRESSING} and known[:1] != [libraries]:
            with suppress(OSError):  # a cluster's home may be read-only, and --library can stand in
                PLACES.write(self._path(job), {"places": [libraries, *(old for old in known if old != libraries)]})

    def find(self, job: Json, job_folder: Path) -> list[str]:
        """Where they were, else by name in or above the job's folder. A state of version 1 has their paths."""
        names = job["given"]["libraries"]
        if all(name in (STARTER, STARTER_DRESSING) for name in names):
            return names
        for libraries in (*self._known(job), [_near(name, job_folder.resolve()) for name in names]):
            if all(map(_is_there, libraries)):
                return libraries
        raise ClipLayoutError(
            f"The libraries of the job in {job_folder} were not found: {', '.join(names)}. Name each with --library"
        )


def _is_there(library: str) -> bool:
    return library in (STARTER, STARTER_DRESSING) or (Path(library).is_absolute() and Path(library).exists())


def _near(name: str, folder: Path) -> str:
    if _is_there(name):
        return name
    beside = (parent / Path(name).name for parent in (folder, *folder.parents))
    return next((str(path) for path in beside if any(path.glob("*.safetensors"))), name)
