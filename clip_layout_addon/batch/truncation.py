"""Telling a file that was cut short from a whole one. On a full disk, some of Blender's writers report success."""

import json
import shutil
import zipfile
from collections.abc import Callable
from math import prod
from pathlib import Path
from typing import IO

from numpy.lib import format as npy

from ..domain.errors import ClipLayoutError
from . import png
from .outputs import MESHES
from .progress import size_text

CUT_SHORT = "was cut short"
_NO_ROOM = (CUT_SHORT, "No space left on device", "not enough space on the disk", "quota exceeded", "File too large")
NEARLY_FULL = 50e6  # bytes. A writer that fails takes its own files away, so the disk is seldom quite full


def _tail(file: IO[bytes], size: int, count: int) -> bytes:
    file.seek(max(0, size - count))
    return file.read()


def _number(file: IO[bytes], offset: int, length: int) -> int:
    file.seek(offset)
    return int.from_bytes(file.read(length), "little")


def _blend_ends(file: IO[bytes], size: int) -> bool:
    """Blender closes a compressed file with the magic number of Zstandard's seek table."""
    return _tail(file, size, 4) == b"\xb1\xea\x92\x8f"


def _glb_ends(file: IO[bytes], size: int) -> bool:
    return 12 <= _number(file, 8, 4) <= size


def _png_ends(file: IO[bytes], size: int) -> bool:
    return b"IEND\xaeB`\x82" in _tail(file, size, 4096)


def _npy_ends(file: IO[bytes], size: int) -> bool:
    read_header = npy.read_array_header_1_0 if npy.read_magic(file) == (1, 0) else npy.read_array_header_2_0
    shape, _, dtype = read_header(file)
    return file.tell() + prod(shape) * dtype.itemsize <= size


def _usdc_ends(file: IO[bytes], size: int) -> bool:
    """Its table of contents comes last: a count, and 32 bytes for each section."""
    contents = _number(file, 16, 8)
    return 0 < contents < size and contents + 8 + 32 * _number(file, contents, 8) <= size


def _usdz_ends(file: IO[bytes], size: int) -> bool:
    """Its layer and textures were files before they were packed, and may have been cut short there."""
    with zipfile.ZipFile(file) as archive:
        for member in archive.infolist():
            with archive.open(member) as packed:
                if _is_cut(packed, member.filename, member.file_size):
                    return False
        return bool(archive.infolist())


def _json_ends(file: IO[bytes], size: int) -> bool:
    """A manifest may be too large to parse in passing. A fault before the last line is an edit, not a cut."""
    if _tail(file, size, 3) != b"\n}\n":
        file.seek(0)
        try:
            json.loads(file.read())
        except json.JSONDecodeError as error:
            return "\n" in error.doc[error.pos :].strip()
    return True


def _mjcf_ends(file: IO[bytes], size: int) -> bool:
    return b"</mujoco>" in _tail(file, size, 4096)


def _lines_end(file: IO[bytes], size: int) -> bool:
    return _tail(file, size, 1) == b"\n" or bool(json.loads(_tail(file, size, 2**24).rpartition(b"\n")[2]))


# By suffix: how such a file begins, and whether it has its end.
_FORMATS: dict[str, tuple[bytes, Callable[[IO[bytes], int], bool]]] = {
    ".blend": (b"\x28\xb5\x2f\xfd", _blend_ends),
    ".glb": (b"glTF", _glb_ends),
    ".png": (png.SIGNATURE, _png_ends),
    ".npy": (npy.MAGIC_PREFIX, _npy_ends),
    ".usdc": (b"PXR-USDC", _usdc_ends),
    ".usdz": (b"PK\x03\x04", _usdz_ends),
    ".json": (b"{", _json_ends),
    ".jsonl": (b"{", _lines_end),
    ".xml": (b"<mujoco", _mjcf_ends),
}


def _is_cut(file: IO[bytes], name: str, size: int) -> bool:
    if not (known := _FORMATS.get(Path(name).suffix.lower())):
        return size == 0
    signature, ends = known
    head = file.read(len(signature)).rstrip(b"\0")  # blocks that were never written read as zeros
    if head != signature:
        return signature.startswith(head)
    file.seek(0)
    try:
        return not ends(file, size)
    except (ValueError, EOFError, zipfile.BadZipFile):
        return True


def is_truncated(path: Path) -> bool:
    """It begins as a job writes its kind, and lacks the end. Whatever else the user has saved there is not."""
    if path.is_dir():
        return not any(path.iterdir())
    with path.open("rb") as file:
        return _is_cut(file, path.name, path.stat().st_size)


def is_whole(path: Path) -> bool:
    return (path.is_file() or (path.name.endswith(MESHES) and path.is_dir())) and not is_truncated(path)


def require_whole(path: Path) -> None:
    if not path.exists():
        raise ClipLayoutError(f"Blender did not write {path.name}")
    if is_truncated(path):
        raise ClipLayoutError(f"{path.name} {CUT_SHORT}")


def is_for_lack_of_space(error: str) -> bool:
    return any(words in error for words in _NO_ROOM)


def naming_full_disk(error: str, folder: Path) -> str:
    """Blender's own words for a write that failed seldom say why."""
    free = shutil.disk_usage(folder).free
    if is_for_lack_of_space(error):
        cause = "The disk is full" if free < NEARLY_FULL else "A disk is full, or a quota is used up"
    elif free < NEARLY_FULL:
        cause = "The disk is nearly full"
    else:
        return error
    room = f"the output folder has {size_text(free)} free"
    return f"{error.rstrip('.')}. {cause}: {room}. Make space, and the same command goes on from here"
