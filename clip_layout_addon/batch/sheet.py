"""A job's contact sheet: each picture above its depth and mask, or else plans. This runs in the worker."""

import colorsys
import hashlib
import json
import unicodedata
from contextlib import suppress
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont, ImageOps
from PIL.PngImagePlugin import PngInfo

from ..domain.schema import room_from_json
from ..handover.plan import thumbnail
from ..process.pipes import Json
from .folder import SHEET_MARK
from .truncation import is_whole

WIDTH, HEIGHT, CAPTION, GAP, COLUMNS = 280, 210, 20, 8, 6
PAPER, INK = "#f0f0f0", "#111111"
SHELL_GREYS = (0, 90, 215, 160)  # of the first ids: nothing, floor, ceiling and wall


def draw_sheet(tiles: list[Json], folder: Path, name: str, path: Path) -> bool:
    """False if the sheet of that name shows these tiles already."""
    pictures = (folder / tile[kind] for tile in tiles for kind in ("rgb", "depth", "mask") if kind in tile)
    sizes = [picture.stat().st_size for picture in pictures]  # one may have been mended since
    content = hashlib.sha256(json.dumps([tiles, sizes]).encode()).hexdigest()
    with suppress(OSError), Image.open(folder / name) as earlier:
        if earlier.info.get(SHEET_MARK) == content and is_whole(folder / name):
            return False
    passes = HEIGHT // 2 if tiles[0].keys() & {"depth", "mask"} else 0
    step = WIDTH + GAP, HEIGHT + passes + CAPTION + GAP
    rows = -(-len(tiles) // COLUMNS)
    page = Image.new("RGB", (GAP + min(COLUMNS, len(tiles)) * step[0], GAP + rows * step[1]), PAPER)
    pen, font = ImageDraw.Draw(page), ImageFont.load_default(12)
    for n, tile in enumerate(tiles):
        x, y = GAP + n % COLUMNS * step[0], GAP + n // COLUMNS * step[1]
        caption = unicodedata.normalize("NFKD", tile.get("name") or tile["rgb"].removesuffix(".png"))
        caption = caption.encode("ascii", "ignore").decode()  # the font has no more
        pen.text((x, y + 3), caption if len(caption) < 40 else f"{caption[:26]}..{caption[-11:]}", INK, font)
        if "room" in tile:
            page.paste(Image.fromarray(thumbnail(room_from_json(tile["room"]), WIDTH, HEIGHT)), (x, y + CAPTION))
            continue
        with suppress(OSError, ValueError, EOFError):  # a picture that was damaged since leaves a gap
            _paste_view(page, tile, folder, x, y + CAPTION)
    info = PngInfo()
    info.add_text(SHEET_MARK, content)
    page.save(path, "PNG", pnginfo=info, compress_level=3)
    return True


def _paste_view(page: Image.Image, tile: Json, folder: Path, x: int, y: int) -> None:
    with Image.open(folder / tile["rgb"]) as rgb:
        page.paste(ImageOps.pad(rgb.convert("RGB"), (WIDTH, HEIGHT), color=PAPER), (x, y))
    for column, (kind, show) in enumerate((("depth", _depth), ("mask", _mask))):
        if kind in tile:
            small = ImageOps.pad(show(folder / tile[kind]), (WIDTH // 2, HEIGHT // 2), color=PAPER)
            page.paste(small, (x + column * WIDTH // 2, y + HEIGHT))


def _colour(number: int, saturation: float) -> tuple[int, ...]:
    """Neighbouring numbers get distant hues."""
    return tuple(round(255 * c) for c in colorsys.hsv_to_rgb(number * 0.618 % 1, saturation, 0.95 - number % 3 * 0.12))


def _depth(path: Path) -> Image.Image:
    """Near is light, and the sky is black."""
    depth = np.load(path)
    near, far = (extreme(depth[depth > 0]) if depth.any() else 0 for extreme in (np.min, np.max))
    shade = np.where(depth > 0, 255 - 215 * (depth - near) / max(far - near, 1e-6), 0)
    return Image.fromarray(shade.astype(np.uint8)).convert("RGB")


def _mask(path: Path) -> Image.Image:
    with Image.open(path) as image:
        ids = np.array(image)
    colours = [(grey,) * 3 for grey in SHELL_GREYS] + [_colour(n, 0.7) for n in range(ids.max())]
    return Image.fromarray(np.array(colours, np.uint8)[ids])
