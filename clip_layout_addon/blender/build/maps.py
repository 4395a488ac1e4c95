"""A material's maps in any colour, as the bytes of image files. Nothing is drawn or encoded for them.

`scripts/bake_textures.py` leaves three files for a texture. NAME-normal.jpg is ready for use. NAME.png and
NAME-roughness.png are indexed, and their palettes say how each entry differs from the mean, so a new palette is all
that a finish needs. Their hIST chunks say how common each entry is.
"""

from functools import cache

import numpy as np

from ...batch.png import SIGNATURE, chunk, chunks
from ...domain.colours import to_lab, to_srgb
from ...domain.files import DATA
from ...domain.materials import Material

TEXTURES = DATA / "textures"
ZERO = 128  # in a baked palette
COLOUR_UNITS = (0.016, 0.008, 0.008)  # of its red, green and blue: shade, the root of the share of inlay, and warmth
ROUGHNESS_UNIT = 0.005  # of its red
MOST_INLAY = 0.45  # of a surface's red, green or blue, or white mortar would leave no black for the bricks
MOST_CLIPPED = 0.08  # of its pixels
_LUMINANCE = np.array([0.2126, 0.7152, 0.0722])


@cache
def _baked(file: str) -> tuple[np.ndarray, np.ndarray, dict[bytes, bytes]]:
    """Its palette, each entry's share of the pixels, and its chunks."""
    parts = dict(chunks((TEXTURES / file).read_bytes()))
    counts = np.frombuffer(parts.pop(b"hIST")[8:-4], ">u2").astype(float)
    palette = np.frombuffer(parts[b"PLTE"][8:-4], np.uint8).reshape(-1, 3).astype(float)
    return palette - ZERO, counts / counts.sum(), parts


def _repainted(parts: dict[bytes, bytes], palette: np.ndarray) -> bytes:
    entries = (255 * palette.clip(0, 1)).round().astype(np.uint8).tobytes()
    return b"".join([SIGNATURE, *(parts | {b"PLTE": chunk(b"PLTE", entries)}).values()])


def _linear(colour: str) -> np.ndarray:
    srgb = np.array(to_srgb(colour))
    return np.where(srgb > 0.04045, ((srgb + 0.055) / 1.055) ** 2.4, srgb / 12.92).clip(1e-4)


def colour_map(material: Material, colour: str) -> bytes:
    """A PNG in sRGB whose mean albedo is `colour`."""
    palette, shares, parts = _baked(f"{material.texture}.png")
    shade, inlay, warmth = (palette * COLOUR_UNITS).T[..., None]
    mean, lightness = _linear(colour), to_lab(colour)[0]
    other = max(material.inlays or (colour,), key=lambda ink: abs(to_lab(ink)[0] - lightness))
    # A trace of white shows on black, but it takes a good deal of black to show on white.
    inlay = inlay.clip(0, 1) ** (2 if to_lab(other)[0] > lightness else 1.2)
    # Light that is scattered more often comes back with more of the colour, so what is darker is also richer.
    richness, cast = 1 + 0.3 * np.log(mean @ _LUMINANCE / mean).clip(-0.6, 0.8), warmth * (1, 0, -1)
    ground, inlaid = (1 - inlay) * np.exp(shade * richness + cast), inlay * np.exp(shade + cast) * _linear(other)
    inlaid *= min(1, *(MOST_INLAY * (mean + 0.004) / (shares @ inlaid + 1e-9)))
    albedo = inlaid + ground * np.maximum(mean - shares @ inlaid, mean / 3) / (shares @ ground)
    # Nothing is whiter than white, so a pale colour has less contrast.
    while shares @ (albedo.max(axis=1) > 1.001) > MOST_CLIPPED:
        albedo = mean + 0.9 * (albedo - mean)
    return _repainted(parts, np.where(albedo > 0.0031308, 1.055 * albedo ** (1 / 2.4) - 0.055, 12.92 * albedo))


def roughness_map(material: Material) -> bytes:
    """A PNG as glTF has it: roughness is green, and blue is a factor on how metallic it is."""
    palette, shares, parts = _baked(f"{material.texture}-roughness.png")
    entries = np.ones_like(palette)
    entries[:, 1] = material.roughness + (palette[:, 0] - shares @ palette[:, 0]) * ROUGHNESS_UNIT
    return _repainted(parts, entries)


@cache
def normal_map(texture: str) -> bytes:
    """A JPEG in tangent space, with green towards v."""
    return (TEXTURES / f"{texture}-normal.jpg").read_bytes()
