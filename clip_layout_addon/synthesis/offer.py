"""The assets of one kind, made ready for the network once, so that a large library costs little time."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import torch
from torch import Tensor

from ..library.asset import Asset
from ..library.index import Library, embedding_of
from ..models.layout import LayoutModel
from ..models.presets import Model
from ..scene.room import Piece

# On the assets of a library that it has not learnt from, the network's taste counts for this much.
FOREIGN_TASTE = 0.12
# Plain likeness keeps what the taste has learnt to ignore, and an unseen style may differ in just that. A foreign
# asset is held to its nearest kin in the room, as there is seldom one style to it.
LIKENESS, KINSHIP = 16.0, 7.0


@dataclass(frozen=True)
class Offer:
    assets: list[Asset]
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


def looks_of(library: Library, pieces: Sequence[Piece]) -> Tensor:
    """Each piece is of a known asset, or has a look of its own."""
    looks = [
        library.looks[library.rows[p.asset]] if p.asset in library.rows else library.look_of(embedding_of(p), p.kind)
        for p in pieces
    ]
    return torch.stack(looks) if looks else library.looks[:0]


def codes_of(model: Model, looks: Tensor) -> Tensor:
    """Only the default model has a taste. For the others, what looks alike is of one style."""
    return (
        model.taste.codes(looks.to(next(model.parameters()).device)).cpu() if isinstance(model, LayoutModel) else looks
    )


@lru_cache(maxsize=4)
def style_codes(model: Model, library: Library) -> Tensor:
    return codes_of(model, library.looks)


@lru_cache(maxsize=64)
def asset_keys(model: LayoutModel, library: Library, kind: str) -> Tensor:
    rows, device = library.of_kind[kind], next(model.parameters()).device
    kinds = torch.full((len(rows),), model.config.kind_id(kind), device=device)
    return model.asset_keys(library.centred[rows].to(device), library.sizes[rows].to(device), kinds)


@lru_cache(maxsize=64)
def on_offer(model: Model, library: Library, kind: str) -> Offer:
    rows, tasted = library.of_kind[kind], model.config.tasted if isinstance(model, LayoutModel) else ()
    assets = [library.assets[row] for row in rows]
    foreign = torch.tensor([asset.id.partition("/")[0] not in tasted for asset in assets])
    return Offer(assets, style_codes(model, library)[rows], library.looks[rows], library.sizes[rows], foreign)
