"""The assets of one kind, made ready for the network once, so that a large library costs little time."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import torch
from torch import Tensor

from ..library.asset import Asset
from ..library.index import Library
from ..library.starter import DESIGNS
from ..models.layout import LayoutModel
from ..scene.room import Piece

# Styles are learnt from the starter's alone, as no other library says what goes together. On others the network's
# taste counts for this much.
FOREIGN_TASTE = 0.12
# Plain likeness keeps what the taste has learnt to ignore, and an unseen style may differ in just that. A foreign
# asset is held to its nearest kin in the room, as there is seldom one style to it.
LIKENESS, KINSHIP = 16.0, 7.0


@dataclass(frozen=True)
class Offer:
    assets: list[Asset]
    keys: Tensor
    codes: Tensor
    looks: Tensor
    sizes: Tensor
    foreign: Tensor

    def scores(self, fit: Tensor, wish: Tensor, looks_in_room: Tensor) -> Tensor:
        """Log-probabilities. The starter library, which the network is surest of, gets no more than its half."""
        logits = fit + self.codes @ wish * torch.where(self.foreign, FOREIGN_TASTE, 1)
        if len(looks_in_room):
            likeness = self.looks @ looks_in_room.T
            logits += torch.where(self.foreign, KINSHIP * likeness.amax(dim=1), LIKENESS * likeness.mean(dim=1))
        for group in (self.foreign, ~self.foreign):
            if group.any():
                logits[group] = logits[group].log_softmax(-1) + (fit[group].max() - fit.max() + 2).clamp(max=0)
        return logits


def embedding_of(piece: Piece) -> Tensor:
    return torch.from_numpy(np.nan_to_num(np.frombuffer(base64.b64decode(piece.clip_look or ""), "<f2")).astype("f4"))


def looks_of(library: Library, pieces: Sequence[Piece]) -> Tensor:
    """Each piece is of a known asset, or has a look of its own."""
    looks = [
        library.looks[library.rows[p.asset]] if p.asset in library.rows else library.look_of(embedding_of(p), p.kind)
        for p in pieces
    ]
    return torch.stack(looks) if looks else library.looks[:0]


@lru_cache(maxsize=4)
def style_codes(model: LayoutModel, library: Library) -> Tensor:
    return model.taste.codes(library.looks.to(next(model.parameters()).device)).cpu()


@lru_cache(maxsize=64)
def on_offer(model: LayoutModel, library: Library, kind: str) -> Offer:
    rows, device = library.of_kind[kind], next(model.parameters()).device
    assets, sizes = [library.assets[row] for row in rows], library.sizes[rows]
    kinds = torch.full((len(rows),), model.config.kinds.index(kind if kind in model.config.kinds else "other"))
    keys = model.asset_keys(library.centred[rows].to(device), sizes.to(device), kinds.to(device))
    foreign = torch.tensor([asset.id not in DESIGNS for asset in assets])
    return Offer(assets, keys, style_codes(model, library)[rows], library.looks[rows], sizes, foreign)
