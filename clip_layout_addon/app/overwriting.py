"""What a command may replace. Standard library only, so that it is checked before the slow work."""

import argparse
import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from ..domain.errors import ClipLayoutError
from ..domain.files import is_stream
from ..domain.roomfile import holds_rooms

_ADVICE = "Name another --out, or add --overwrite"


@dataclass(frozen=True)
class FileKind:
    what: str  # such as "a room file"
    holds: Callable[[Path], bool]  # by the file's content, as its name says nothing of what would be lost


A_ROOM_FILE = FileKind("a room file", holds_rooms)


def add_overwrite_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--overwrite", action="store_true", help="replace what is at --out, whatever it is")


def check_output(
    out: Path, overwrite: bool, replaces: FileKind | None = None, inputs: Iterable[str | Path | None] = ()
) -> None:
    """Without `overwrite`, only an empty file may be replaced, or one of the kind `replaces` that is no input."""
    target = real_path(out)
    if target.is_dir():
        raise ClipLayoutError(f"--out needs a file, and {out} is a folder")
    if overwrite or not target.is_file():
        return
    for given in filter(None, inputs):
        if os.path.isfile(path := os.path.expanduser(given)) and target.samefile(path):  # noqa: PTH111, PTH113 - Path's raise for odd names
            raise ClipLayoutError(f"--out would replace the input {given}. {_ADVICE}")
    if is_stream(out) or not target.stat().st_size:
        return
    if replaces is None:
        raise ClipLayoutError(f"{out} exists already. {_ADVICE}")
    if not replaces.holds(target):
        raise ClipLayoutError(f"{out} exists already, and is not {replaces.what}. {_ADVICE}")


def check_output_folder(out: Path, overwrite: bool) -> None:
    """For a command that chooses the names of its files as it goes."""
    target = real_path(out)
    if target.exists() and not target.is_dir():
        raise ClipLayoutError(f"--out needs a folder, and {out} is a file")
    if not overwrite and target.exists() and any(target.iterdir()):
        raise ClipLayoutError(f"{out} is not empty. {_ADVICE}")


def real_path(path: Path) -> Path:
    """Where a write would land. "new/../flat.blend" does not exist, yet leads to flat.blend once "new" is made."""
    return Path(os.path.realpath(path))
