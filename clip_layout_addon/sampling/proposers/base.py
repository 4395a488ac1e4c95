"""The seam between the sampler and a network."""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np
from torch import Tensor

from ...domain.asset import Asset
from ..candidate import Candidate
from ..goal import Effort, Pose


class Query(NamedTuple):
    candidate: Candidate
    asset: Asset
    effort: Effort


class Proposer(ABC):
    likeness = 0.0  # what plain likeness to the room's pieces adds to an asset's logit, if the network has no taste
    guided = True  # else it takes the prompt in by itself
    retrieves = False  # it predicts a size, and leaves the asset to `retrieve`

    @abstractmethod
    def read(self, candidates: list[Candidate]) -> None:
        """Read their tokens, and set their `read` and `kind_logits`."""

    @abstractmethod
    def fits(self, candidates: list[Candidate], kinds: list[str]) -> list[Tensor]:
        """How well each of the library's assets of a kind suits the room in size and shape."""

    @abstractmethod
    def poses(self, queries: list[Query]) -> list[np.ndarray]:
        """For each, [5, draws]: poses and their log-likelihoods. The first is a fair draw."""

    def retrieve(self, candidate: Candidate, kind: str) -> tuple[Asset, Pose] | None:
        """The network's own, unchecked choice. None asks for another kind."""
        raise NotImplementedError
