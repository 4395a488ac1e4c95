"""Finding the library that holds a source."""

from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from ..domain.errors import ClipLayoutError
from .catalogue import Catalogue
from .identity import Arrival


def library_of(source: Path, folders: list[str]) -> str | None:
    with TemporaryDirectory(prefix="clip-layout-", ignore_cleanup_errors=True) as scratch:
        arrival = Arrival(source, Path(scratch))
        for folder in folders:
            with suppress(ClipLayoutError):  # a damaged library must not stand in the way of a new one
                if arrival.names_in(Catalogue(Path(folder))):
                    return folder
    return None
