"""The little of PNG that Blender does not do, and it has no Pillow."""

import struct
import zlib

import numpy as np

SIGNATURE = b"\x89PNG\r\n\x1a\n"


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def grey_16(values: np.ndarray) -> bytes:
    """Exact, where Blender's writer would manage the colours."""
    header = struct.pack(">IIBBBBB", values.shape[1], values.shape[0], 16, 0, 0, 0, 0)
    rows = b"".join(b"\0" + row.tobytes() for row in values.astype(">u2"))
    return SIGNATURE + _chunk(b"IHDR", header) + _chunk(b"IDAT", zlib.compress(rows)) + _chunk(b"IEND", b"")


def without_notes(png: bytes) -> bytes:
    """Blender notes the date and the render's duration, which make equal pictures unequal, and the file's path."""
    kept, start = [SIGNATURE], len(SIGNATURE)
    while start < len(png):
        length, kind = struct.unpack_from(">I4s", png, start)
        if kind not in (b"tEXt", b"iTXt", b"zTXt", b"eXIf", b"tIME"):
            kept.append(png[start : start + length + 12])
        start += length + 12
    return b"".join(kept)
