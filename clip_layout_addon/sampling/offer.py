"""The assets of one kind, made ready for the network once, so that a large library costs little time."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
import torch
from torch import Tensor

from ..domain.asset import Asset
from ..domain.room import Piece
from ..library.index import Library, embedding_of
from ..networks.layout import LayoutModel
from ..networks.presets import Model
from ..networks.taste import Taste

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

    @cached_property
    def _groups(self) -> list[Tensor]:
        return [group for group in (self.foreign, ~self.foreign) if group.any()]

    @cached_property
    def _any_foreign(self) -> bool:
        return bool(self.foreign.any())

    @cached_property
    def volumes(self) -> np.ndarray:
        return self.sizes.prod(dim=1).numpy()

    def scores(self, fit: Tensor, wish: Tensor, looks_in_room: Tensor) -> Tensor:
        """Log-probabilities. The starter library, which the network is surest of, gets no more than its half."""
        liked = self.codes @ wish
        gain = liked + LIKENESS * (self.looks @ looks_in_room.mean(dim=0)) if len(looks_in_room) else liked
        if not self._any_foreign:
            return (fit + gain).log_softmax(-1)
        kinship = KINSHIP * (self.looks @ looks_in_room.T).amax(dim=1) if len(looks_in_room) else 0
        logits = fit + torch.where(self.foreign, FOREIGN_TASTE * liked + kinship, gain)
        for group in self._groups:
            logits[group] = logits[group].log_softmax(-1) + (fit[group].max() - fit.max() + 2).clamp(max=0)
        return logits


def looks_of(library: Library, pieces: Sequence[Piece]) -> Tensor:
    """Each piece is of a known asset, or has a look of its own."""
    rows = [library.rows.get(piece.asset or "", -1) for piece in pieces]
    looks = library.looks.index_select(0, torch.tensor([max(row, 0) for row in rows], dtype=torch.long))
    for n in (n for n, row in enumerate(rows) if row < 0):
        looks[n] = library.look_of(embedding_of(pieces[n]), pieces[n].kind)
    return looks


@lru_cache(maxsize=4)
def taste_of(model: LayoutModel) -> Taste:
    """On the CPU: it sees one room at a time, which is too little to send to another device."""
    return copy.deepcopy(model.taste).cpu()


def codes_of(model: Model, looks: Tensor) -> Tensor:
    """Only the default model has a taste. For the others, what looks alike is of one style."""
    return taste_of(model).codes(looks) if isinstance(model, LayoutModel) else looks


@lru_cache(maxsize=4)
def style_codes(model: Model, library: Library) -> Tensor:
    return codes_of(model, library.looks)


@lru_cache(maxsize=64)
def asset_keys(model: LayoutModel, library: Library, kind: str) -> Tensor:
    rows, device = library.of_kind[kind], next(model.parameters()).device
    kinds = torch.full((len(rows),), model.config.kind_id(kind), device=device)
    return model.asset_keys(library.centred[rows].to(device), library.sizes[rows].to(device), kinds).cpu()


@lru_cache(maxsize=64)
def on_offer(model: Model, library: Library, kind: str) -> Offer:
    rows, tasted = library.of_kind[kind], model.config.tasted if isinstance(model, LayoutModel) else ()
    assets = [library.assets[row] for row in rows]
    foreign = torch.tensor([asset.id.partition("/")[0] not in tasted for asset in assets])
    return Offer(assets, style_codes(model, library)[rows], library.looks[rows], library.sizes[rows], foreign)
