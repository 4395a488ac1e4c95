"""A reference picture as a direction among the assets' embeddings, and as colours."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PIL import Image, ImageOps

from ...library.images import opened

if TYPE_CHECKING:
    from torch import Tensor

    from ...finishes.photographs import Colours

SIDE, PALETTE = 448, 32


def read_picture(path: Path) -> Image.Image:
    """Squeezed into a square, so that CLIP crops nothing off."""
    with opened(path) as file:
        file.draft(None, (SIDE, SIDE))
        picture = ImageOps.exif_transpose(file).convert("RGBA").resize((SIDE, SIDE))
    return Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("RGB")


def check_picture(path: Path) -> None:
    """By its header alone. A pipe can be read only once, so it waits for `read_picture`."""
    if not path.is_fifo():
        with opened(path):
            pass


def picture_direction(
    picture: Image.Image, embed: Callable[[list[Image.Image]], "Tensor"]
) -> tuple["Tensor", "Tensor"]:
    """The picture's embedding; and that with what its colours add counted again, as CLIP attends mostly to things."""
    coloured, grey = embed([picture, picture.convert("L").convert("RGB")])
    return coloured, coloured + (coloured - grey)


def picture_colours(picture: Image.Image) -> "Colours":
    import numpy as np

    from ...finishes.photographs import colours_of

    few = picture.resize((96, 96), Image.Resampling.BOX).quantize(PALETTE, Image.Quantize.MAXCOVERAGE, kmeans=8)
    values = bytes(few.getpalette() or ())
    return colours_of(np.asarray(few), [f"#{values[n : n + 3].hex()}" for n in range(0, len(values), 3)])
