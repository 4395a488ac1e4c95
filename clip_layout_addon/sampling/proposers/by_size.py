"""For the networks that predict a kind and a size, and leave the asset to retrieval."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property

import torch
from torch import Tensor

from ...domain.asset import Asset
from ...domain.room import Piece
from ..offer import looks_of, on_offer
from .base import Draw, Pose, Proposer

SIZE_PULL = 20.0  # for each metre
LIKENESS = 40.0


class RetrievingProposer(Proposer):
    @abstractmethod
    def _predict(self, kind: str) -> tuple[Pose, Tensor]:
        """A pose, and the size that the network gives the piece there."""

    @cached_property
    def _predictions(self) -> dict[str, tuple[Pose, Tensor]]:
        return {}

    def _predicted(self, kind: str) -> tuple[Pose, Tensor]:
        if kind not in self._predictions:
            self._predictions[kind] = self._predict(kind)
        return self._predictions[kind]

    def _fit(self, kind: str) -> Tensor:
        return -SIZE_PULL * (on_offer(self.model, self.library, kind).sizes - self._predicted(kind)[1]).norm(dim=1)

    def asset_scores(self, kind: str, matching: Sequence[Piece], liking: float = 1.0) -> Tensor:
        """These networks know nothing of style, so plain likeness keeps a room together."""
        looks = looks_of(self.library, [p for p in matching if p.asset in self.library.rows or p.clip_look])
        likeness = on_offer(self.model, self.library, kind).looks @ looks.sum(dim=0) / max(1, len(looks))
        return self.fit(kind) + LIKENESS * likeness

    def _nearest(self, kind: str) -> Iterator[Piece]:
        """At the predicted pose, one asset of each size from the nearest on. Chance or a prompt settles ties."""
        assets, pose = on_offer(self.model, self.library, kind).assets, self._predicted(kind)[0]
        luck = torch.rand(len(assets), generator=self.generator) + self.guided(kind, len(self.pieces))
        by_luck = luck.argsort(descending=True)
        order = by_luck[self.fit(kind)[by_luck].argsort(descending=True, stable=True)]
        seen: dict[object, Asset] = {}
        for asset in (assets[n] for n in order.tolist()):
            if seen.setdefault(asset.size, asset) is asset:
                yield Draw(0, self.site, asset, pose).raw

    def unaided(self, kind: str, scores: Tensor) -> Piece | None:
        return next(self._nearest(kind))
