"""The proposals of the papers' networks. They take one room at a time."""

import math
from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import islice

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import normalize

from ...domain.asset import Asset
from ...domain.errors import ClipLayoutError
from ...domain.kinds import CARRIED, HUNG
from ...domain.room import Piece
from ...language.retrieval.guidance import StyleGuide
from ...library.index import Library, embedding_of
from ...networks.drawing import PLACES
from ...networks.mixture import choose
from ...networks.papers.clip_layout import ANGLE, CENTRE, GROUPS, MASK_PIXELS, SIZE, PaperModel
from ...networks.papers.masks import floor_mask
from ...networks.papers.sceneformer import COLUMNS, DIMENSIONS, KIND, LOCATION, TURN, KVCache, SceneFormer, Stage
from ...networks.tokens import MAX_PIECES, SHELL_KINDS, Sketch, encode, encode_outline, kind_ids, shell_of, transforms
from ...rules.outline import plan
from ..assets import RULED_OUT, TEMPERATURE, on_offer
from ..candidate import Candidate
from ..goal import Pose
from .base import Proposer, Query

SIZE_PULL = 20.0  # for each metre
BLEND, DECAY = 0.35, 0.8  # the weight of the text, and what is left of it after each piece
TOP_K, PAST_TOP_K = 256, 30.0  # not infinite, because the sampler may insist on a kind
RETRIES, MOST_OVERLAP = 20, 0.05
USUAL_TEMPERATURE, HIGHEST_TEMPERATURE = 0.5, 1.3  # a softmax over all of SceneFormer's bins is noise above that


class _View:
    """One room as a network has read it."""

    def __init__(self, candidate: Candidate) -> None:
        config, site = candidate.config, candidate.layout.site
        self.candidate, self.room_type = candidate, config.room_types.index(candidate.room_type)
        self.pieces = sorted(candidate.tokens, key=lambda piece: (-piece.size[0] * piece.size[1], piece.center))[
            :MAX_PIECES
        ]
        kinds = kind_ids(shell := shell_of(site), self.pieces, {kind: n for n, kind in enumerate(config.kinds)})
        self.sketch = Sketch.of(
            candidate.room_type, encode_outline(site.floor), np.array(kinds), encode(shell + self.pieces)
        )
        self.generator = torch.Generator().manual_seed(int(candidate.rng.integers(2**62)))
        self.predictions: dict[str, tuple[Pose, Tensor]] = {}
        self.state = torch.empty(0)


class _OneByOne(Proposer):
    nucleus = 0.95
    likeness, retrieves = 40.0, True

    def __init__(
        self, model: PaperModel | SceneFormer, library: Library, guide: StyleGuide | None, words: Tensor | None
    ) -> None:
        self.model, self.library, self.guide, self.words = model, library, guide, words
        self.device = next(model.parameters()).device
        self._views: dict[Candidate, _View] = {}

    @abstractmethod
    def _kind_logits(self, view: _View) -> Tensor: ...

    @abstractmethod
    def _predict(self, view: _View, kind: str) -> tuple[Pose, Tensor]:
        """A pose, and the size that the network gives the piece there."""

    @abstractmethod
    def _draw(self, view: _View, asset: Asset, count: int, temperature: float) -> np.ndarray: ...

    def read(self, candidates: list[Candidate]) -> None:
        for candidate in candidates:
            view = self._views[candidate] = _View(candidate)
            candidate.kind_logits, candidate.nucleus = self._kind_logits(view).numpy(), self.nucleus
            candidate.read = len(candidate.tokens)

    def fits(self, candidates: list[Candidate], kinds: list[str]) -> list[Tensor]:
        return [self._fit(self._views[candidate], kind) for candidate, kind in zip(candidates, kinds, strict=True)]

    def _fit(self, view: _View, kind: str) -> Tensor:
        if kind not in view.predictions:
            view.predictions[kind] = self._predict(view, kind)
        return -SIZE_PULL * (self.library.sizes[self.library.of_kind[kind]] - view.predictions[kind][1]).norm(dim=1)

    def poses(self, queries: list[Query]) -> list[np.ndarray]:
        """They are far less sure than the default network, so the vetoes get more draws of theirs."""
        counts = (1 if effort.lines == 1 else 2 * PLACES * effort.lines for _, _, effort in queries)
        return [
            self._draw(self._views[candidate], asset, count, max(USUAL_TEMPERATURE, 1.4 * effort.temperatures[2]))
            for (candidate, asset, effort), count in zip(queries, counts, strict=True)
        ]

    def retrieve(self, candidate: Candidate, kind: str) -> tuple[Asset, Pose] | None:
        return next(self._nearest(self._views[candidate], kind))

    def _nearest(self, view: _View, kind: str) -> Iterator[tuple[Asset, Pose]]:
        """At the predicted pose, one asset of each size from the nearest on. Chance or a prompt settles ties."""
        offer = on_offer(self.model, self.library, kind)
        strangers = torch.from_numpy(offer.strangers_in(view.candidate.room_type))
        assets, fit = offer.assets, self._fit(view, kind).masked_fill(strangers, RULED_OUT)
        ties = torch.rand(len(assets), generator=view.generator) + (
            self.guide.bias(kind, len(view.pieces)) if self.guide else 0
        )
        shuffled = ties.argsort(descending=True)
        seen: dict[object, Asset] = {}
        for asset in (assets[n] for n in shuffled[fit[shuffled].argsort(descending=True, stable=True)].tolist()):
            if seen.setdefault(asset.size, asset) is asset:
                yield asset, view.predictions[kind][0]


@lru_cache(maxsize=4)
def _floor(model: PaperModel, corners: bytes, room_type: int) -> Tensor:
    reach, device = model.config.reach, model.low.device
    mask = floor_mask(np.frombuffer(corners, np.float32).reshape(-1, 3), -reach, reach, MASK_PIXELS)
    return model.floor(mask[None].to(device), torch.tensor([room_type], device=device))


class AtissProposer(_OneByOne):
    """Every piece attends to every other, so only the floor's reading can be kept from one step to the next."""

    model: PaperModel

    def _kind_logits(self, view: _View) -> Tensor:
        sketch, model = view.sketch.without_openings(), self.model
        kinds = torch.from_numpy(sketch.kinds - len(SHELL_KINDS)).to(self.device)
        embeddings = torch.stack([self._embedding(piece) for piece in view.pieces] or [model.mean_embedding.cpu()])
        identities = model.identify(kinds, embeddings[: len(kinds)].to(self.device))
        pieces = model.pieces(identities, torch.from_numpy(transforms(sketch.boxes)).to(self.device))
        floor = _floor(model, sketch.corners.tobytes(), view.room_type)
        view.state = model.read(floor, pieces[None], torch.tensor([len(kinds)], device=self.device))
        going_on, stopping = model.next_identity(view.state)[0][0].log_softmax(-1).cpu()
        return torch.cat([self._logits_to_go_on(view).log_softmax(-1) + going_on, stopping[None]])

    def _logits_to_go_on(self, view: _View) -> Tensor:
        return self.model.next_identity(view.state)[1][0].cpu()

    def _embedding(self, piece: Piece | Asset) -> Tensor:
        """What is in no library and has no look of its own looks like the average of its kind."""
        library, name = self.library, piece.id if isinstance(piece, Asset) else piece.asset
        if name in library.rows:
            return library.embeddings[library.rows[name]]
        if isinstance(piece, Piece) and piece.clip_look:
            return normalize(embedding_of(piece), dim=0)
        return library.embeddings[library.of_kind.get(piece.kind) or slice(None)].mean(dim=0)

    def _transforms(
        self, view: _View, asset: Asset, groups: tuple[slice, ...], count: int, temperature: float
    ) -> list[Tensor]:
        """[count, 7], and the likelihood of each."""
        kind = torch.tensor([self.model.config.kind_id(asset.kind)], device=self.device)
        identity = self.model.identify(kind, self._embedding(asset)[None].to(self.device)).expand(count, -1)
        drawn, likelihood = torch.zeros(count, 7, device=self.device), torch.zeros(count, device=self.device)
        for group in groups:
            mixture = self.model.next_group(group, view.state.expand(count, -1), identity, drawn)
            drawn[:, group] = mixture.sample(view.generator, temperature)
            likelihood += mixture.log_prob(drawn[:, group]).sum(-1)
        return [drawn.cpu(), likelihood.cpu()]

    def _predict(self, view: _View, kind: str) -> tuple[Pose, Tensor]:
        (transform,), _ = self._transforms(view, Asset("", kind, (0, 0, 0)), GROUPS, 1, USUAL_TEMPERATURE)
        (x, y, z), (yaw,), size = transform[CENTRE].tolist(), transform[ANGLE].tolist(), transform[SIZE]
        return (x, y, yaw, z - float(size[2]) / 2), size

    def _draw(self, view: _View, asset: Asset, count: int, temperature: float) -> np.ndarray:
        drawn, likelihood = self._transforms(view, asset, (CENTRE, ANGLE), count, temperature)
        (x, y, z), (yaw,) = drawn[:, CENTRE].T, drawn[:, ANGLE].T
        return torch.stack([x, y, yaw, z - asset.size[2] / 2, likelihood]).double().numpy()


class PaperProposer(AtissProposer):
    """CLIP-Layout as published: ATISS with an embedding in place of a kind and a size."""

    likeness, guided, retrieves = 0.0, False, False

    def _asset_logits(self, view: _View) -> Tensor:
        """Of all that is on offer, with the paper's blend of the prompt into the predicted embedding."""
        predicted = self.model.next_identity(view.state)[1][0]
        if self.guide:
            weight = BLEND * DECAY ** len(view.candidate.layout.new)
            predicted = predicted.lerp(self.guide.embedding.to(self.device) * predicted.norm(), weight)
        return self.model.asset_logits(predicted, _offered(self.library, self.device)).cpu()

    def _by_kind(self, logits: Tensor) -> dict[str, Tensor]:
        of_kind = self.library.of_kind
        return dict(zip(of_kind, logits.split(list(map(len, of_kind.values()))), strict=True))

    def _logits_to_go_on(self, view: _View) -> Tensor:
        """Drawing the kind by these and then the asset is the paper's one draw from the top K."""
        logits = self._asset_logits(view) / TEMPERATURE
        logits = logits - PAST_TOP_K * (logits < logits.topk(min(TOP_K, len(logits))).values[-1])
        own = self._by_kind(logits)
        totals = [own.get(kind, logits[:0]).logsumexp(0) for kind in self.model.config.kinds]
        return torch.stack(totals).clamp(min=float(logits.min()) - 9)

    def _fit(self, view: _View, kind: str) -> Tensor:
        return self._by_kind(self._asset_logits(view))[kind]


@lru_cache(maxsize=4)
def _offered(library: Library, device: torch.device) -> Tensor:
    """The embeddings, kind by kind."""
    return library.embeddings[[row for rows in library.of_kind.values() for row in rows]].to(device)


def overlap(a: Piece, b: Piece) -> float:
    """The boxes' intersection over their union."""
    height = min(a.top, b.top) - max(a.bottom, b.bottom)
    shared = height * plan(a).intersection(plan(b)).area if height > 0 else 0.0
    return shared and shared / (math.prod(a.size) + math.prod(b.size) - shared)


class SceneFormerProposer(_OneByOne):
    model: SceneFormer
    nucleus = 0.9

    @cached_property
    def _caches(self) -> dict[tuple[Candidate, Stage], KVCache]:
        return {}

    def _kind_logits(self, view: _View) -> Tensor:
        config, sketch = self.model.config, view.sketch.cornered(np.zeros(2))
        sketch = sketch.without_openings() if config.text else sketch
        view.state = torch.from_numpy(config.quantised(sketch.kinds, sketch.boxes, sketch.room_type)).to(self.device)
        logits = self._logits(view, KIND[0], torch.zeros(1, len(COLUMNS), dtype=torch.long))[0, : config.stop + 1]
        if len(view.state) >= config.most_objects - 1:
            logits[config.stop] += 100
        return logits

    def _condition(self, view: _View) -> Tensor:
        config = self.model.config
        if not config.text:
            return floor_mask(view.sketch.cornered(np.zeros(2)).corners, 0, config.side, config.mask_pixels)[None]
        if self.words is None:
            raise ClipLayoutError("This model furnishes a whole room from a description. Give one with --describe")
        return self.words

    def _logits(self, view: _View, column: int, drafts: Tensor) -> Tensor:
        stage = self.model.stage_of(column)
        if (key := (view.candidate, stage)) not in self._caches:
            self._caches[key] = stage.new_cache(stage.memory(self._condition(view).to(self.device)))
        distinct, inverse = drafts.unique(dim=0, return_inverse=True)
        room_type = torch.tensor([view.room_type], device=self.device)
        return stage.next(column, view.state, distinct.to(self.device), room_type, self._caches[key]).cpu()[inverse]

    def _drafts(
        self, view: _View, kind: str, columns: tuple[int, ...], count: int, temperature: float
    ) -> tuple[Tensor, Tensor]:
        """The first draft takes the likeliest token each time, as the paper does. The vetoes need others too."""
        drafts, likelihood = torch.zeros(count, len(COLUMNS), dtype=torch.long), torch.zeros(count)
        drafts[:, KIND] = self.model.config.kind_id(kind)
        for column in columns:
            logits = self._logits(view, column, drafts).log_softmax(-1)
            drafts[:, column] = choose(logits / min(HIGHEST_TEMPERATURE, temperature + 0.2), view.generator)
            drafts[0, column] = logits[0].argmax()
            likelihood += logits.gather(1, drafts[:, column, None])[:, 0]
        return drafts, likelihood

    def _poses(self, view: _View, bins: Tensor) -> np.ndarray:
        yaw, x, y, bottom = (bins.numpy()[:, TURN + LOCATION] * self.model.config.steps[:4]).T
        left, near = view.sketch.corners[:, :2].min(axis=0)
        return np.array([x + left, y + near, yaw, bottom], float)

    def _predict(self, view: _View, kind: str) -> tuple[Pose, Tensor]:
        draft, _ = self._drafts(view, kind, TURN + LOCATION + DIMENSIONS, 1, 0.0)
        return tuple(self._poses(view, draft)[:, 0].tolist()), draft[0, DIMENSIONS] * float(self.model.config.steps[-1])

    def _draw(self, view: _View, asset: Asset, count: int, temperature: float) -> np.ndarray:
        """A draw lies anywhere in its bin, which is several centimetres wide."""
        drafts, likelihood = self._drafts(view, asset.kind, TURN + LOCATION, count, temperature)
        bins = drafts.float()
        bins[1:, LOCATION[:2]] += torch.rand(count - 1, 2, generator=view.generator) - 0.5
        return np.vstack([self._poses(view, bins), likelihood.numpy()])

    def retrieve(self, candidate: Candidate, kind: str) -> tuple[Asset, Pose] | None:
        """The paper's retrieval: the next nearest in size while it collides, and at last another kind."""
        for asset, (x, y, yaw, bottom) in islice(self._nearest(self._views[candidate], kind), RETRIES):
            piece = asset.at(x, y, yaw, candidate.layout.site.height)
            if kind in CARRIED | HUNG:
                piece = replace(piece, center=(x, y, bottom + asset.size[2] / 2))
            if all(overlap(piece, other.piece) <= MOST_OVERLAP for other in candidate.layout.placed):
                return asset, (x, y, yaw, bottom)
        return None
