"""A library: assets and their CLIP embeddings, kept in one index file per folder."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import torch
from torch.nn.functional import normalize

from ..files import DATA
from ..models.storage import Format, fingerprint
from .asset import Asset

INDEX = Format("library index", version=1)
INDEX_FILE = "index.safetensors"
STARTER = "starter"


class Library:
    def __init__(self, assets: Sequence[Asset], embeddings: torch.Tensor, digest: str = "") -> None:
        self.assets = list(assets)
        self.digest = digest
        self.embeddings = normalize(embeddings.float(), dim=-1)
        # Pictures of any two assets are alike to CLIP; what differs from the library's mean is what tells them apart.
        self.centred = normalize(self.embeddings - self.embeddings.mean(dim=0), dim=-1)
        self.sizes = torch.tensor([asset.size for asset in assets])
        self.rows = {asset.id: row for row, asset in enumerate(assets)}
        self.of_kind: dict[str, list[int]] = {}
        for row, asset in enumerate(assets):
            self.of_kind.setdefault(asset.kind, []).append(row)


def write_index(folder: Path, assets: Sequence[Asset], embeddings: torch.Tensor) -> None:
    INDEX.write(folder / INDEX_FILE, {"embeddings": embeddings.half()}, {"assets": [asdict(a) for a in assets]})


def load_library(names: Sequence[str] = ()) -> Library:
    """Join the libraries in the named folders. `starter`, the default, is the bundled one."""
    paths = [(DATA / STARTER if name == STARTER else Path(name)) / INDEX_FILE for name in names or [STARTER]]
    entries: dict[str, tuple[Asset, torch.Tensor]] = {}
    for path in paths:
        tensors, header = INDEX.read(path)
        for entry, embedding in zip(header["assets"], tensors["embeddings"], strict=True):
            entries.setdefault(entry["id"], (Asset(entry["id"], entry["kind"], tuple(entry["size"])), embedding))
    assets, embeddings = zip(*entries.values(), strict=True)
    return Library(assets, torch.stack(embeddings), fingerprint(*paths))
