"""Finding the library that holds a source, for the add-on. It runs as a child process, since scans need torch."""

from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from ..domain.errors import ClipLayoutError
from ..process.pipes import Json, Send, serve


def library_of(source: Path, folders: list[str]) -> str | None:
    from .catalogue import Catalogue
    from .identity import Arrival

    with TemporaryDirectory(prefix="clip-layout-", ignore_cleanup_errors=True) as scratch:
        arrival = Arrival(source, Path(scratch))
        for folder in folders:
            with suppress(ClipLayoutError):  # a damaged library must not stand in the way of a new one
                if arrival.names_in(Catalogue(Path(folder))):
                    return folder
    return None


def _answer(request: Json, send: Send) -> None:
    try:
        send(result={"folder": library_of(Path(request["source"]), request["folders"])})
    except (ClipLayoutError, OSError) as error:
        send(error=str(error))


def main() -> None:
    serve(_answer)
