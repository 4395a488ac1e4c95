"""The time of a room with the starter library, and with an index of 20,000 assets made from copies of another."""

import argparse
import time
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import torch

from clip_layout_addon.domain.roomfile import read_rooms
from clip_layout_addon.library.index import Index, library_folder, read_index, write_index
from clip_layout_addon.sampling.engine import Engine

ASSETS = 20_000


def enlarged(index: Index) -> Index:
    """Each copy differs a little in size and embedding."""
    torch.manual_seed(0)
    rows, assets = [n % len(index.assets) for n in range(ASSETS)], []
    for n, row in enumerate(rows):
        asset, stretch = index.assets[row], 0.95 + 0.1 * float(torch.rand(1))
        outline = [[stretch * length for length in corner] for corner in asset.outline]
        size = (stretch * asset.size[0], stretch * asset.size[1], asset.size[2])
        assets.append(replace(asset, id=f"{asset.id}/{n}", size=size, outline=outline))
    return Index(assets, index.embeddings[rows] + 0.005 * torch.randn(ASSETS, index.embeddings.shape[1]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rooms", type=Path, metavar="ROOMS")
    parser.add_argument("library", nargs="?", default="starter", metavar="DIR", help="the one to copy")
    args = parser.parse_args()
    rooms = read_rooms(args.rooms)
    with TemporaryDirectory() as folder:
        write_index(Path(folder), enlarged(read_index(library_folder(args.library))))
        for name in ("starter", folder):
            start = time.monotonic()
            engine = Engine(libraries=[name], device="cpu")
            loaded = time.monotonic()
            pieces = sum(len(engine.furnish(room).room.objects) for room in rooms) / len(rooms)
            each = (time.monotonic() - loaded) / len(rooms)
            print(f"{len(engine.library.assets)} assets, loaded in {loaded - start:.2f} s", end=": ")
            print(f"{each:.3f} s a room, with {pieces:.1f} pieces")


if __name__ == "__main__":
    main()
