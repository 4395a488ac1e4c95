"""Where the bundled data lies, and writing that never leaves half a file."""

import hashlib
import os
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent
DATA = PACKAGE / "data"


def relative_path(path: Path, folder: Path) -> str:
    """As it is stored: with forward slashes, and absolute if it lies on another drive."""
    return Path(os.path.relpath(path, folder) if path.anchor == folder.anchor else path).as_posix()


def digest_of(value: object) -> str:
    """Of how it prints, so that it is the same in every process."""
    return hashlib.sha256(ascii(value).encode()).hexdigest()


def unused_folder(stem: str) -> Path:
    names = (stem + (f"-{n}" if n > 1 else "") for n in count(1))
    return next(path for name in names if not (path := Path(name).resolve()).exists())


def is_stream(path: Path) -> bool:
    """A device, a pipe, or an open descriptor such as /dev/stdout, even where the shell has pointed that at a file."""
    descriptor = re.fullmatch(r"/dev/std(out|err)|/(dev|proc/self)/fd/\d+", path.as_posix())
    return bool(descriptor) or (path.exists() and not path.is_file())


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Give a temporary path to write, and move it to `path` once the block succeeds."""
    if is_stream(path):
        yield path
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".partial-{threading.get_native_id()}-{path.name}")
    try:
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
