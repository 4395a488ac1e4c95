"""Bakes the maps that materials are made from: `python scripts/bake_textures.py [TEXTURE ...]`.

`blender/build/maps.py` says what the files hold. A texture's size in metres is that of the first material that has it.
"""

import io
import struct
import sys
import zlib
from collections.abc import Callable
from functools import partial

import numpy as np
import texture_fibres as fibres
import texture_minerals as minerals
import texture_woods as woods
from PIL import Image
from texture_sheet import Sheet, Surface

from clip_layout_addon.batch.png import SIGNATURE, chunk, chunks
from clip_layout_addon.blender.build.maps import COLOUR_UNITS, ROUGHNESS_UNIT, TEXTURES, ZERO
from clip_layout_addon.domain.materials import MATERIALS

BOARDS = (512, 1024)  # grain needs fewer pixels along it
# What draws each, its pixels along u and v, and the least step of shade that it keeps. Finer steps make larger files.
RECIPES: dict[str, tuple[Callable[[Sheet], Surface], tuple[int, int], float]] = {
    **{name: (partial(woods.wood, species=species), BOARDS, 0.04) for name, species in woods.SPECIES.items()},
    "burl": (woods.burl, (576, 576), 0.08),
    "reclaimed": (woods.reclaimed, (512, 768), 0.08),
    "bamboo": (woods.bamboo, (512, 600), 0.04),
    "floorboards": (woods.floorboards, (1024, 1920), 0.04),
    "parquet": (woods.parquet, (1440, 1440), 0.04),
    "marble": (minerals.marble, (1200, 1200), 0.02),
    "travertine": (minerals.travertine, (640, 800), 0.03),
    "terrazzo": (minerals.terrazzo, (1024, 1024), 0.1),
    "granite": (minerals.granite, (448, 448), 0.16),
    "concrete": (minerals.concrete, (896, 896), 0.03),
    "plaster": (minerals.plaster, (640, 640), 0.014),
    "brick": (minerals.brick, (1152, 864), 0.08),
    "stonework": (minerals.stonework, (960, 640), 0.06),
    "tiles": (minerals.tiles, (1000, 1000), 0.02),
    "clay_tiles": (minerals.clay_tiles, (896, 896), 0.04),
    "brushed": (minerals.brushed, (128, 512), 0.02),
    "patina": (minerals.patina, (384, 384), 0.06),
    "cast": (minerals.cast, (256, 256), 0.06),
    "rust": (minerals.rust, (512, 512), 0.08),
    "cane": (fibres.cane, (384, 384), 0.08),
    "rattan": (fibres.rattan, (320, 448), 0.08),
    "jute": (fibres.jute, (384, 384), 0.08),
    "cotton": (fibres.cotton, (320, 320), 0.04),
    "linen": (fibres.linen, (512, 512), 0.06),
    "nap": (fibres.nap, (448, 448), 0.03),
    "pile": (fibres.pile, (256, 256), 0.06),
    "boucle": (fibres.boucle, (384, 384), 0.06),
    "wool": (fibres.wool, (320, 320), 0.06),
    "corduroy": (fibres.corduroy, (320, 256), 0.06),
    "sheepskin": (fibres.sheepskin, (448, 448), 0.04),
    "silk": (fibres.silk, (256, 512), 0.03),
    "leather": (fibres.leather, (576, 576), 0.04),
}


def _encoded(pixels: np.ndarray, kind: str, **options: object) -> bytes:
    Image.fromarray(pixels[::-1].astype(np.uint8)).save(file := io.BytesIO(), kind, optimize=True, **options)
    return file.getvalue()


def _indexed(channels: np.ndarray, steps: np.ndarray) -> bytes:
    """Three channels in the palette's units, rounded to `steps`, or more coarsely until 256 entries hold them."""
    while True:
        levels = (np.round(channels / steps) * steps + ZERO).round().clip(0, 255).astype(np.int32)
        codes, pixels, counts = np.unique(levels @ (1, 1 << 16, 1 << 8), return_inverse=True, return_counts=True)
        if len(codes) <= 256:
            break
        steps = steps * 1.12
    pixels = pixels.reshape(channels.shape[:2])
    # Neighbouring entries are neighbouring shades, so the filters of a grey picture serve. Noise is smaller without.
    filtered = b"".join(whole[8:-4] for kind, whole in chunks(_encoded(pixels, "PNG")) if kind == b"IDAT")
    plain = zlib.compress(np.insert(pixels[::-1], 0, 0, axis=1).astype(np.uint8).tobytes(), 7)
    parts = {
        b"IHDR": struct.pack(">IIBBBBB", *pixels.shape[::-1], 8, 3, 0, 0, 0),
        b"PLTE": (codes[:, None] >> (0, 16, 8)).astype(np.uint8).tobytes(),
        b"hIST": np.ceil(counts / counts.max() * 65535).astype(">u2").tobytes(),
        b"IDAT": min(filtered, plain, key=len),
        b"IEND": b"",
    }
    return SIGNATURE + b"".join(chunk(*part) for part in parts.items())


def _normals(sheet: Sheet, height: np.ndarray) -> bytes:
    slopes = [(np.roll(height, 1, 1 - n) - np.roll(height, -1, 1 - n)) / (2 * sheet.pitch[n]) for n in (0, 1)]
    normals = np.dstack([*slopes, np.ones(sheet.shape)])
    normals /= np.linalg.norm(normals, axis=-1, keepdims=True)
    quality = int(np.interp(normals[..., :2].std(), (0.01, 0.12), (90, 70)))  # JPEG makes blocks of a faint relief
    return _encoded((127.5 * normals + 128).clip(0, 255), "JPEG", quality=quality, subsampling=0)


def bake(name: str) -> dict[str, bytes]:
    draw, pixels, step = RECIPES[name]
    size = next(material.size for material in MATERIALS.values() if material.texture == name)
    surface = draw(sheet := Sheet(size, pixels, zlib.crc32(name.encode())))
    shade, inlay = surface.shade - surface.shade.mean(), np.sqrt(np.asarray(surface.inlay, float))
    channels = np.dstack(np.broadcast_arrays(shade, inlay, surface.warmth))
    roughness = surface.roughness.reshape(pixels[1] // 2, 2, -1, 2).mean(axis=(1, 3))
    return {
        f"{name}.png": _indexed(channels / COLOUR_UNITS, np.divide((step, 0.048, 0.04), COLOUR_UNITS)),
        f"{name}-roughness.png": _indexed(roughness[..., None] / ROUGHNESS_UNIT * (1, 0, 0), np.full(3, 6)),
        f"{name}-normal.jpg": _normals(sheet, surface.height),
    }


def main(names: list[str]) -> None:
    TEXTURES.mkdir(exist_ok=True)
    for name in names or RECIPES:
        files = bake(name)
        for file, data in files.items():
            (TEXTURES / file).write_bytes(data)
        print(name, *(f"{len(data) // 1000} kB" for data in files.values()))


if __name__ == "__main__":
    main(sys.argv[1:])
