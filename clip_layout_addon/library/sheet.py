"""Contact sheets: every asset as it was understood, seen from its front."""

import os
import unicodedata
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont
from PIL.PngImagePlugin import PngInfo

from ..domain.asset import Asset
from ..domain.files import atomic, digest_of
from ..domain.kinds import KINDS, spoken
from .recognition.axes import FRONTS
from .renders import PAPER

TILE, CAPTION = 160, 58
COLUMNS, ROWS = 10, 8
INK, FAINT, ALERT = "#111111", "#555555", "#b3400c"
MARK = "clip-layout"


def sheet_path(folder: Path, page: int = 1) -> Path:
    """With a letter added where a file of the user's has the name."""
    paths = (folder / f"contact-sheet-{page:03}{'b' * n}.png" for n in count())
    return next(path for path in paths if _mark(path) or not os.path.lexists(path))


def side_by_side(views: Sequence[Image.Image]) -> Image.Image:
    """The picture that a library keeps of a model."""
    strip = Image.new("RGB", (TILE * len(views), TILE))
    for n, view in enumerate(views):
        strip.paste(view.resize((TILE, TILE), Image.Resampling.LANCZOS), (n * TILE, 0))
    return strip


def front_view(asset: Asset, folder: Path) -> Image.Image:
    with Image.open((folder / asset.model).with_suffix(".jpg")) as strip:
        left = FRONTS.index(asset.front) * strip.height
        return strip.crop((left, 0, left + strip.height, strip.height))


def draw_sheets(folder: Path, assets: Sequence[Asset]) -> None:
    """By kind, with what is left out at the end. A page that would not change is not drawn again."""
    shown = sorted((a for a in assets if a.model), key=lambda a: ((*KINDS, "").index(a.kind), a.on_request, a.id))
    for page in count(1):
        path, tiles = sheet_path(folder, page), shown[(page - 1) * COLUMNS * ROWS : page * COLUMNS * ROWS]
        content = digest_of([(a.model, a.front, _caption(a)) for a in tiles])
        drawn = _mark(path)
        if not tiles and not drawn:
            return
        if not tiles:
            path.unlink()
        elif drawn != content:
            info = PngInfo()
            info.add_text(MARK, content)
            with atomic(path) as partial:
                _page(folder, tiles).save(partial, pnginfo=info, compress_level=3)


def _mark(path: Path) -> str | None:
    try:
        with Image.open(path) as image:
            return image.info.get(MARK)
    except (OSError, Image.DecompressionBombError):
        return None


def _caption(asset: Asset) -> list[tuple[str, str]]:
    kind = spoken(asset.kind) + " (on request)" * asset.on_request if asset.kind else "left out"
    size = " x ".join(f"{length:.2f}" for length in asset.size)
    note = asset.notes[0] if asset.notes else ""
    return [(kind, INK), (f"{size} m, front {asset.front}", FAINT), (asset.id, FAINT), (note, ALERT)]


def _page(folder: Path, tiles: Sequence[Asset]) -> Image.Image:
    page = Image.new("RGB", (COLUMNS * TILE, -(-len(tiles) // COLUMNS) * (TILE + CAPTION)), PAPER)
    pen, fonts = ImageDraw.Draw(page), [ImageFont.load_default(size) for size in (13, 10, 10, 10)]
    for n, asset in enumerate(tiles):
        x, y = n % COLUMNS * TILE, n // COLUMNS * (TILE + CAPTION)
        page.paste(front_view(asset, folder), (x, y))
        for line, ((text, colour), font) in enumerate(zip(_caption(asset), fonts, strict=True)):
            text = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()  # the font has no more
            kept = text[-60:] if line == 2 else text[:60]
            while font.getlength(kept) > TILE - 12:
                kept = kept[1:] if line == 2 else kept[:-1]
            cut = kept if kept == text else f"..{kept}" if line == 2 else f"{kept}.."
            pen.text((x + 4, y + TILE + (-2, 14, 26, 38)[line]), cut, colour, font)
    return page
