"""What the proposers of all networks share."""

import math
from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import torch
from torch import Tensor

from ...domain.asset import Asset
from ...domain.room import Piece
from ...domain.room_types import USUAL_FULLNESS
from ...language.guidance import StyleGuide
from ...library.index import Library
from ...library.starter import MODELS
from ...networks.presets import Model
from ...networks.tokens import MAX_PIECES, Sketch, encode, encode_outline, kind_ids, shell_of
from ...rules.mounting import mount, unaided
from ...rules.site import Site
from ..offer import on_offer

ASSET_TEMPERATURE, USUAL_TEMPERATURE = 0.75, 0.5
FAVOUR = 3.0
TOP_K = 256
TOO_ODD = 9.0
SAME_STYLE, FLATNESS = 10.0, 100.0

Pose = tuple[float, float, float, float]  # x, y, yaw and the height of the underside


@dataclass
class Means:
    model: Model
    library: Library
    generator: torch.Generator
    guide: StyleGuide | None = None
    fullness: float = USUAL_FULLNESS
    words: Tensor | None = None  # a description, for a network that reads it itself
    recalled: list[Any] = field(default_factory=list)  # what the network has read of the room, for going on from there


@dataclass
class Draw:
    likelihood: float
    site: Site
    asset: Asset
    pose: Pose
    misfit: bool = False  # already known not to fit

    @cached_property
    def piece(self) -> Piece:
        return rounded(mount(self.site, self.asset, *self.pose))

    @property
    def raw(self) -> Piece:
        return rounded(unaided(self.site, self.asset, *self.pose))


class Proposer(ABC):
    """A network's view of one site: what it would add next, and where."""

    nucleus = 0.95

    def __init__(self, means: Means, site: Site, imagined: Sequence[Piece] = ()) -> None:
        self.means, self.site = means, site
        self.model, self.library, self.generator = means.model, means.library, means.generator
        self.imagined, self.room_type_id = list(imagined), self.model.config.room_types.index(str(site.room.room_type))
        self.kinds = {kind: n for n, kind in enumerate(self.model.config.kinds)}
        self._fits: dict[str, Tensor] = {}
        largest_first = sorted([*site.pieces, *imagined], key=lambda p: (-p.size[0] * p.size[1], p.center))
        self.pieces = largest_first[:MAX_PIECES]

    @cached_property
    def device(self) -> torch.device:
        return next(self.model.parameters()).device

    @cached_property
    def shell(self) -> list[Piece]:
        return shell_of(self.site.room, self.site.floor, self.site.walls)

    @abstractmethod
    def _kind_logits(self) -> Tensor:
        """Of each of the model's kinds, and then of stopping."""

    @abstractmethod
    def _fit(self, kind: str) -> Tensor: ...

    @abstractmethod
    def poses(self, asset: Asset, count: int, temperature: float, everywhere: bool = False) -> list[Draw]:
        """Independent draws of the asset's pose. With `everywhere`, the network's unlikely places come up too."""

    @cached_property
    def sketch(self) -> Sketch:
        corners = encode_outline(self.site.floor, self.shell[0])
        kinds = np.array(kind_ids(self.shell, self.pieces, self.kinds), np.int64)
        return Sketch.of(str(self.site.room.room_type), corners, kinds, encode(self.shell + self.pieces, self.shell[0]))

    def kind(self, among: Collection[str], may_stop: bool, favoured: Collection[str] = ()) -> str | None:
        """The next kind, or None to stop."""
        logits = zip([*self.model.config.kinds, None], self._kind_logits().tolist(), strict=True)
        options = [(logit + FAVOUR * (k in favoured), k) for k, logit in logits if (k in among if k else may_stop)]
        options.sort(key=lambda option: -option[0])
        return options[self._one_of(np.array([logit for logit, _ in options]), self.nucleus)][1]

    def _one_of(self, logits: np.ndarray, nucleus: float = 1.0) -> int:
        """A draw from logits in falling order. Those past the `nucleus` of the probability are left out."""
        totals = np.exp(logits - logits[0]).cumsum()
        totals = totals[: totals.searchsorted(nucleus * totals[-1], side="right") + 1]
        return int(totals.searchsorted(torch.rand((), generator=self.generator).item() * totals[-1]))

    def fit(self, kind: str) -> Tensor:
        """How well each of the library's assets of one kind suits the room in size and shape."""
        if kind not in self._fits:
            self._fits[kind] = self._fit(kind).cpu()
        return self._fits[kind]

    def asset_scores(self, kind: str, matching: Sequence[Piece], liking: float = 1.0) -> Tensor:
        """Log-probabilities of those assets, by their fit and by how they go with the pieces in `matching`.

        With nothing to match, `liking` weighs the styles that suit the room type.
        """
        return self.fit(kind)

    def guided(self, kind: str, step: int) -> Tensor:
        """What the prompt or picture adds to those."""
        return self.means.guide.bias(kind, step) if self.means.guide else torch.zeros(())

    def assets(self, kind: str, scores: Tensor, however_odd: bool = False) -> list[Asset]:
        """A drawn asset, then ever smaller ones like it to fall back on."""
        offer, fit, liked = on_offer(self.model, self.library, kind), self.fit(kind).numpy(), scores.numpy()
        order = np.argsort(-liked, kind="stable")[:TOP_K]
        chain = [int(order[self._one_of(liked[order] / ASSET_TEMPERATURE)])]
        liked = liked + SAME_STYLE * (offer.codes @ offer.codes[chain[0]]).numpy()
        rest = np.flatnonzero((fit > fit.max() - TOO_ODD) | however_odd)
        while len(rest := rest[offer.volumes[rest] < 0.95 * offer.volumes[chain[-1]]]):
            chain.append(int(rest[liked[rest].argmax()]))
        if kind == "ceiling_lamp":  # what counts there is headroom
            chain.append(int((liked - FLATNESS * offer.sizes.numpy()[:, 2]).argmax()))
        return [offer.assets[n] for n in dict.fromkeys(chain)]

    def unaided(self, kind: str, scores: Tensor) -> Piece | None:
        """The first draw, unchecked. None asks for another kind."""
        return self.poses(self.assets(kind, scores)[0], 1, USUAL_TEMPERATURE)[0].raw

    def imagine(self, kind: str) -> Piece:
        """A piece of a usual size in a likely place, for the network alone to see."""
        usual = next(model for model in MODELS if model.kind == kind)
        return max(self.poses(usual, 8, 0.5), key=lambda draw: draw.likelihood).piece


def rounded(piece: Piece) -> Piece:
    """As the room file will hold it, so that what is checked is what is written."""
    x, y, z = (round(value, 4) for value in piece.center)
    outline = piece.outline and [(round(a, 4), round(b, 4)) for a, b in piece.outline]
    return replace(piece, center=(x, y, z), outline=outline, yaw=round(math.remainder(piece.yaw, math.tau), 5))
