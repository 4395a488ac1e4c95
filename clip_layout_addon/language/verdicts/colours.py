"""The colours of a library's asset, from its picture."""

import colorsys
from functools import lru_cache
from pathlib import Path

import numpy as np

from ...domain.asset import Asset
from ...domain.colours import to_lab, to_srgb
from ...library.sheet import front_view

# Least and most hue in degrees, saturation and value. These names are too wide for a distance from one shade.
BASIC = {
    "red": (-15, 12, 0.5, 1, 0.25, 1), "orange": (15, 40, 0.65, 1, 0.7, 1), "yellow": (42, 65, 0.45, 1, 0.55, 1),
    "green": (75, 165, 0.2, 1, 0.15, 1), "teal": (165, 195, 0.3, 1, 0.2, 1), "blue": (195, 250, 0.15, 1, 0.2, 1),
    "purple": (258, 310, 0.25, 1, 0.2, 1), "pink": (-45, 8, 0.15, 0.5, 0.6, 1), "brown": (12, 42, 0.3, 0.9, 0.15, 0.62),
    "beige": (25, 55, 0.12, 0.4, 0.62, 1), "white": (-45, 315, 0, 0.1, 0.75, 1), "grey": (-45, 315, 0, 0.12, 0.3, 0.75),
    "black": (-45, 315, 0, 0.4, 0, 0.25), "dark": (-45, 315, 0, 1, 0, 0.42), "light": (-45, 315, 0, 0.4, 0.68, 1),
}  # fmt: skip
ENOUGH = 0.35  # of a piece, for it to be of a colour
SAME_SHADE = 17  # in CIELAB, with lightness counted half, as shadows change it

Swatches = dict[str, float]  # each colour's share


@lru_cache(maxsize=4096)
def swatches_of(asset: Asset, folder: Path) -> Swatches:
    try:
        pixels = np.asarray(front_view(asset, folder).convert("RGB"), int)
    except OSError:  # an index can be used without its store
        return {}
    shown = pixels[np.abs(pixels - pixels[0, 0]).max(axis=-1) > 8]  # the corner is background
    codes, counts = np.unique((shown // 8 * 8 + 4) @ (1 << 16, 1 << 8, 1), return_counts=True)
    commonest = counts.argsort()[::-1][:200]
    return {f"#{codes[n]:06x}": counts[n] / counts[commonest].sum() for n in commonest}


def _is_called(colour: str, name: str) -> bool:
    hue, saturation, value = colorsys.rgb_to_hsv(*to_srgb(colour))
    box = BASIC[name]
    return all(
        box[2 * n] <= x <= box[2 * n + 1] for n, x in enumerate(((360 * hue + 45) % 360 - 45, saturation, value))
    )


def basic_names(swatches: Swatches) -> list[str]:
    return [name for name in BASIC if sum(n for colour, n in swatches.items() if _is_called(colour, name)) > ENOUGH]


def shows(swatches: Swatches, colour: str) -> bool:
    gaps = (np.array([to_lab(each) for each in swatches]).reshape(-1, 3) - to_lab(colour)) * (0.5, 1, 1)
    return bool(np.array(list(swatches.values())) @ (np.linalg.norm(gaps, axis=1) < SAME_SHADE) > ENOUGH)
