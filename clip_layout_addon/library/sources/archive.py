"""Unpacking archives, within bounds."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from tempfile import mkdtemp

from ...domain.errors import ClipLayoutError
from ...domain.limits import ARCHIVE_FILES, GB, MB, FileLimit

MAX_BYTES = 8 * GB  # for all the archives of one source
MAX_RATIO, ALWAYS_FINE = 100, 50 * MB  # text meshes shrink about tenfold
_END_64, _END_LENGTH = b"PK\x06\x06", 98  # the three records that close an archive of over 65,535 files


@dataclass
class Unpacker:
    scratch: Path
    room_left: int = MAX_BYTES

    def unpack(self, path: Path) -> Path:
        """The folder of the contents. zipfile keeps each member to its declared size, and makes no links."""
        with _opened(path) as archive:
            self.room_left -= _unpacked_size(archive, path, self.room_left)
            folder = Path(mkdtemp(dir=self.scratch))
            for member in archive.infolist():
                member.filename = member.filename.replace("\\", "/")
                if ".." not in PureWindowsPath(member.filename).parts:
                    archive.extract(member, folder)
            return folder


def read_members(path: Path, name: str, limit: FileLimit) -> list[bytes]:
    """Those with this file name, in any folder."""
    with _opened(path) as archive:
        members = [member for member in archive.infolist() if PureWindowsPath(member.filename).name == name]
        limit.check_size(path / name, sum(member.file_size for member in members))
        return [archive.read(member) for member in members]


def check_archive(path: Path) -> None:
    with _opened(path) as archive:
        _unpacked_size(archive, path, MAX_BYTES)


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    try:
        ARCHIVE_FILES.check("it", _declared_count(path))
        with zipfile.ZipFile(path) as archive:
            ARCHIVE_FILES.check("it", len(archive.infolist()))
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError) as error:
        raise ClipLayoutError(f"it cannot be unpacked: {error}") from error


def _declared_count(path: Path) -> int:
    """zipfile tells only after it has read every name, which takes gigabytes for millions. 0 if it does not show."""
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - _END_LENGTH))
        end = file.read(_END_LENGTH)
    return int.from_bytes(end[32:40], "little") if end.startswith(_END_64) else 0


def _unpacked_size(archive: zipfile.ZipFile, path: Path, room_left: int) -> int:
    size = sum(member.file_size for member in archive.infolist())
    if size > min(room_left, ALWAYS_FINE + MAX_RATIO * path.stat().st_size):
        raise ClipLayoutError(
            f"it would unpack to {size / MB:,.0f} MB. The limits are {MAX_RATIO} times its own size, "
            f"and {MAX_BYTES // GB} GB for a source. If you trust it, unpack it and add the folder"
        )
    return size
