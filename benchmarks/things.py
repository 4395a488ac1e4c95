"""A contact sheet of the starter's things, and how many of them CLIP names within its top three among the lot."""

import argparse
import math
import time
from importlib import import_module
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import bpy
import numpy as np
from PIL import Image, ImageDraw

from clip_layout_addon.blender.build.starter import Workshop, assemble
from clip_layout_addon.blender.importing.turntable import TILE, render_tiles, view_of
from clip_layout_addon.finishes.dealing import dealt, sources
from clip_layout_addon.finishes.schemes import drawn
from clip_layout_addon.finishes.styles import STYLES
from clip_layout_addon.library.starter import THING_DESIGNS
from clip_layout_addon.process.pool import batched

CAPTIONS = "a photo of a {}", "a 3D render of a {}"
GROUND, CAPTION, AT_ONCE = (214, 214, 212, 255), 16, 24
TRUED_BY, MOST_TRIANGLES = 0.06, 4000


def _subject(name: str, workshop: Workshop) -> bpy.types.Object:
    design, rng = THING_DESIGNS[name][0], Random(name)
    began = time.perf_counter()
    parts = assemble(design, design.asset.size)
    milliseconds, built = 1000 * (time.perf_counter() - began), np.ptp(parts.bounds(), axis=0)
    scheme = sources(drawn(rng.choice(list(STYLES)[:12]), rng))
    roles = {role.split()[0] for role in parts.roles} - {"picture"}  # a screen or a cover keeps its own
    mesh = workshop.build(design, None, dealt(design.asset.kind, roles, scheme, rng)).mesh
    if np.abs(built / design.asset.size - 1).max() > TRUED_BY:
        print(f"{name}: its parts measure {tuple(built.round(3).tolist())}")
    if (triangles := len(mesh.loop_triangles)) > MOST_TRIANGLES:
        print(f"{name}: {triangles} triangles, built in {milliseconds:.0f} ms")
    return bpy.data.objects.new(name, mesh)


def _tiles(names: list[str]) -> list[Image.Image]:
    tiles, workshop = [], Workshop()
    for some in (names[n : n + AT_ONCE] for n in range(0, len(names), AT_ONCE)):
        sizes = [THING_DESIGNS[name][0].asset.size for name in some]
        views = [view_of(size, -25, 50 if size[2] < 0.3 * size[1] else 22) for size in sizes]
        with TemporaryDirectory() as folder:
            subjects = [[_subject(name, workshop)] for name in some]
            render_tiles(list(zip(subjects, views, strict=True)), path := Path(folder) / "row.png", samples=12)
            with Image.open(path) as strip:
                row = Image.alpha_composite(Image.new("RGBA", strip.size, GROUND), strip).convert("RGB")
        tiles += [row.crop((n * TILE, 0, (n + 1) * TILE, TILE)) for n in range(len(some))]
    return tiles


def _name_them(names: list[str], tiles: list[Image.Image]) -> None:
    import torch

    from clip_layout_addon.networks.clip import ImageEncoder, TextEncoder
    from clip_layout_addon.networks.clip_weights import find_clip_weights

    weights, lot = find_clip_weights(), list(THING_DESIGNS)
    seen, encode = torch.cat([ImageEncoder(weights)(some) for some in batched(tiles, 64)]), TextEncoder(weights)
    for caption in CAPTIONS:
        likeness = seen @ encode([caption.format(name) for name in lot]).T
        guesses = {name: [lot[n] for n in best] for name, best in zip(names, likeness.topk(3).indices, strict=True)}
        missed = {name: best for name, best in guesses.items() if name not in best}
        print(*(f"{name}: taken for {', '.join(best)}" for name, best in missed.items()), sep="\n")
        print(f"'{caption}': {len(names) - len(missed)} of {len(names)} named within three guesses among {len(lot)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sheet", type=Path)
    parser.add_argument("only", nargs="*", help="things, or modules of library/things such as table.py")
    parser.add_argument("--clip", action="store_true")
    args = parser.parse_args()
    package = "clip_layout_addon.library.things"
    chosen = (import_module(f"{package}.{word[:-3]}").THINGS if word.endswith(".py") else [word] for word in args.only)
    names = [name for some in chosen for name in some] or list(THING_DESIGNS)
    tiles, columns = _tiles(names), math.ceil(math.sqrt(1.3 * len(names)))
    sheet = Image.new("RGB", (TILE * columns, (TILE + CAPTION) * math.ceil(len(names) / columns)), GROUND[:3])
    for n, (name, tile) in enumerate(zip(names, tiles, strict=True)):
        x, y = TILE * (n % columns), (TILE + CAPTION) * (n // columns)
        sheet.paste(tile, (x, y))
        ImageDraw.Draw(sheet).text((x + TILE / 2, y + TILE), name, "black", anchor="ma", font_size=13)
    sheet.save(args.sheet)
    if args.clip:
        _name_them(names, tiles)


if __name__ == "__main__":
    main()
