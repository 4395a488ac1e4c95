"""The proposals of CLIP-Layout as published, and of ATISS."""

from functools import cached_property, lru_cache

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import normalize

from ...domain.asset import Asset
from ...domain.room import Piece
from ...library.index import embedding_of
from ...networks.papers.clip_layout import ANGLE, CENTRE, GROUPS, MASK_PIXELS, SIZE, PaperModel
from ...networks.papers.masks import floor_mask
from ...networks.tokens import SHELL_KINDS, transforms
from .base import ASSET_TEMPERATURE, TOP_K, USUAL_TEMPERATURE, Draw, Pose, Proposer
from .by_size import RetrievingProposer

BLEND, DECAY = 0.35, 0.8  # the weight of the text, and what is left of it after each piece
PAST_TOP_K = 30.0  # not infinite, because the sampler may insist on a kind


@lru_cache(maxsize=4)
def _floor(model: PaperModel, corners: bytes, room_type: int) -> Tensor:
    reach, device = model.config.reach, model.low.device
    mask = floor_mask(np.frombuffer(corners, np.float32).reshape(-1, 3), -reach, reach, MASK_PIXELS)
    return model.floor(mask[None].to(device), torch.tensor([room_type], device=device))


class _MaskReader(Proposer):
    model: PaperModel

    @cached_property
    def _state(self) -> Tensor:
        sketch, model = self.sketch.without_openings(), self.model
        kinds = torch.from_numpy(sketch.kinds - len(SHELL_KINDS)).to(self.device)
        embeddings = torch.stack([self._embedding(piece) for piece in self.pieces] or [model.mean_embedding.cpu()])
        identities = model.identify(kinds, embeddings[: len(kinds)].to(self.device))
        pieces = model.pieces(identities, torch.from_numpy(transforms(sketch.boxes)).to(self.device))
        floor = _floor(model, sketch.corners.tobytes(), self.room_type_id)
        return model.read(floor, pieces[None], torch.tensor([len(kinds)], device=self.device))

    def _embedding(self, piece: Piece | Asset) -> Tensor:
        """What is in no library and has no look of its own looks like the average of its kind."""
        library, name = self.library, piece.id if isinstance(piece, Asset) else piece.asset
        if name in library.rows:
            return library.embeddings[library.rows[name]]
        if isinstance(piece, Piece) and piece.clip_look:
            return normalize(embedding_of(piece), dim=0)
        return library.embeddings[library.of_kind.get(piece.kind) or slice(None)].mean(dim=0)

    def _with_stop(self, logits: Tensor) -> Tensor:
        going_on, stopping = self.model.next_identity(self._state)[0][0].log_softmax(-1).cpu()
        return torch.cat([logits.log_softmax(-1) + going_on, stopping[None]])

    def _transforms(self, asset: Asset, groups: tuple[slice, ...], count: int, temperature: float) -> list[Tensor]:
        """[count, 7], and the likelihood of each."""
        kind = torch.tensor([self.model.config.kind_id(asset.kind)], device=self.device)
        identity = self.model.identify(kind, self._embedding(asset)[None].to(self.device)).expand(count, -1)
        drawn, likelihood = torch.zeros(count, 7, device=self.device), torch.zeros(count, device=self.device)
        for group in groups:
            mixture = self.model.next_group(group, self._state.expand(count, -1), identity, drawn)
            drawn[:, group] = mixture.sample(self.generator, temperature)
            likelihood += mixture.log_prob(drawn[:, group]).sum(-1)
        return [drawn.cpu(), likelihood.cpu()]

    def _pose(self, transform: list[float], height: float) -> Pose:
        (x, y, z), (yaw,), frame = transform[CENTRE], transform[ANGLE], self.shell[0]
        return (*frame.point(x, y), frame.yaw + yaw, z - height / 2)

    def poses(self, asset: Asset, count: int, temperature: float, everywhere: bool = False) -> list[Draw]:
        drawn, likelihood = (values.tolist() for values in self._transforms(asset, (CENTRE, ANGLE), count, temperature))
        poses = (self._pose(transform, asset.size[2]) for transform in drawn)
        return [Draw(score, self.site, asset, pose) for score, pose in zip(likelihood, poses, strict=True)]


class PaperProposer(_MaskReader):
    @cached_property
    def _logits(self) -> Tensor:
        """Of the whole library, with the paper's blend of the prompt into the predicted embedding."""
        predicted = self.model.next_identity(self._state)[1][0]
        if guide := self.means.guide:
            weight = BLEND * DECAY ** (len(self.site.pieces) - len(self.site.room.objects))
            predicted = predicted.lerp(guide.embedding.to(self.device) * predicted.norm(), weight)
        return self.model.asset_logits(predicted, self.library.embeddings.to(self.device)).cpu()

    def _kind_logits(self) -> Tensor:
        """Drawing the kind by these and then the asset is the paper's one draw from the top K."""
        logits = self._logits / ASSET_TEMPERATURE
        logits = logits - PAST_TOP_K * (logits < logits.topk(min(TOP_K, len(logits))).values[-1])
        rows = [self.library.of_kind.get(kind, []) for kind in self.model.config.kinds]
        return self._with_stop(torch.stack([logits[r].logsumexp(0) for r in rows]).clamp(min=float(logits.min()) - 9))

    def _fit(self, kind: str) -> Tensor:
        return self._logits[self.library.of_kind[kind]]

    def guided(self, kind: str, step: int) -> Tensor:
        return torch.zeros(())


class AtissProposer(_MaskReader, RetrievingProposer):
    def _kind_logits(self) -> Tensor:
        return self._with_stop(self.model.next_identity(self._state)[1][0].cpu())

    def _predict(self, kind: str) -> tuple[Pose, Tensor]:
        (transform,), _ = self._transforms(Asset("", kind, (0, 0, 0)), GROUPS, 1, USUAL_TEMPERATURE)
        return self._pose(transform.tolist(), float(transform[SIZE][2])), transform[SIZE]
