"""The little of PNG that Blender does not do, and it has no Pillow."""

import struct
import zlib
from collections.abc import Iterator

import numpy as np

SIGNATURE = b"\x89PNG\r\n\x1a\n"


def chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def chunks(png: bytes) -> Iterator[tuple[bytes, bytes]]:
    """Each one's kind, and the whole of it. Its data is [8:-4]."""
    start = len(SIGNATURE)
    while start < len(png):
        length, kind = struct.unpack_from(">I4s", png, start)
        yield kind, png[start : start + length + 12]
        start += length + 12


def grey_16(values: np.ndarray) -> bytes:
    """Exact, where Blender's writer would manage the colours."""
    header = struct.pack(">IIBBBBB", values.shape[1], values.shape[0], 16, 0, 0, 0, 0)
    rows = b"".join(b"\0" + row.tobytes() for row in values.astype(">u2"))
    return SIGNATURE + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


def rgb_8(values: np.ndarray) -> bytes:
    """From bytes, the top row first. Several times as quick as Blender's writer."""
    header = struct.pack(">IIBBBBB", values.shape[1], values.shape[0], 8, 2, 0, 0, 0)
    steps = np.diff(values.reshape(len(values), -1), axis=0, prepend=np.uint8(0))
    packer = zlib.compressobj(1, strategy=zlib.Z_HUFFMAN_ONLY)
    rows = packer.compress(np.insert(steps, 0, 2, axis=1).tobytes()) + packer.flush()  # 2 is the filter "Up"
    return SIGNATURE + chunk(b"IHDR", header) + chunk(b"IDAT", rows) + chunk(b"IEND", b"")


def without_notes(png: bytes) -> bytes:
    """Blender notes the date and the render's duration, which make equal pictures unequal, and the file's path."""
    notes = (b"tEXt", b"iTXt", b"zTXt", b"eXIf", b"tIME")
    return SIGNATURE + b"".join(whole for kind, whole in chunks(png) if kind not in notes)
