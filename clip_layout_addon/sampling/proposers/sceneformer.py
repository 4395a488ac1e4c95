"""SceneFormer's proposals."""

import math
from functools import cached_property, lru_cache
from itertools import islice

import numpy as np
import torch
from torch import Tensor

from ...domain.asset import Asset
from ...domain.errors import ClipLayoutError
from ...domain.room import Piece
from ...networks.mixture import choose
from ...networks.papers.masks import floor_mask
from ...networks.papers.sceneformer import COLUMNS, DIMENSIONS, KIND, LOCATION, TURN, SceneFormer, Stage
from ...rules.outline import plan
from .base import Draw, Pose
from .by_size import RetrievingProposer

RETRIES, MOST_OVERLAP = 20, 0.05
WIDEST = 1.3  # of the temperatures; a softmax over all bins is noise above it


@lru_cache(maxsize=8)
def _floor_memory(model: SceneFormer, stage: Stage, corners: bytes) -> Tensor | None:
    outline = np.frombuffer(corners, np.float32).reshape(-1, 3)
    return stage.memory(
        floor_mask(outline, 0, model.config.side, model.config.mask_pixels)[None].to(stage.start.device)
    )


def overlap(a: Piece, b: Piece) -> float:
    """The boxes' intersection over their union."""
    height = min(a.top, b.top) - max(a.bottom, b.bottom)
    shared = height * plan(a).intersection(plan(b)).area if height > 0 else 0.0
    return shared and shared / (math.prod(a.size) + math.prod(b.size) - shared)


class SceneFormerProposer(RetrievingProposer):
    model: SceneFormer
    nucleus = 0.9

    @cached_property
    def _sequence(self) -> tuple[Tensor, bytes]:
        """The rows of what stands, and the outline."""
        sketch = self.sketch.cornered(np.zeros(2))
        sketch = sketch.without_openings() if self.model.config.text else sketch
        rows = self.model.config.quantised(sketch.kinds, sketch.boxes, sketch.room_type)
        return torch.from_numpy(rows).to(self.device), sketch.corners.tobytes()

    def _logits(self, column: int, drafts: Tensor) -> Tensor:
        (placed, corners), stage, words = self._sequence, self.model.stage_of(column), self.means.words
        if not self.model.config.text:
            memory = _floor_memory(self.model, stage, corners)
        elif words is None:
            raise ClipLayoutError("This model furnishes a whole room from a description. Give one with --describe")
        else:
            memory = stage.memory(words.to(self.device))
        distinct, inverse = drafts.unique(dim=0, return_inverse=True)
        room_type = torch.tensor([self.room_type_id], device=self.device)
        return stage.next(column, placed, distinct.to(self.device), room_type, memory).cpu()[inverse]

    def _kind_logits(self) -> Tensor:
        config = self.model.config
        logits = self._logits(KIND[0], torch.zeros(1, len(COLUMNS), dtype=torch.long))[0, : config.stop + 1]
        logits[config.stop] += 100 * (len(self._sequence[0]) >= config.most_objects - 1)
        return logits

    def _drafts(self, kind: str, columns: tuple[int, ...], count: int, temperature: float) -> tuple[Tensor, Tensor]:
        """The first draft takes the likeliest token each time, as the paper does. The vetoes need others too."""
        drafts, likelihood = torch.zeros(count, len(COLUMNS), dtype=torch.long), torch.zeros(count)
        drafts[:, KIND] = self.model.config.kind_id(kind)
        for column in columns:
            logits = self._logits(column, drafts).log_softmax(-1)
            drafts[:, column] = choose(logits / min(WIDEST, temperature + 0.2), self.generator)
            drafts[0, column] = logits[0].argmax()
            likelihood += logits.gather(1, drafts[:, column, None])[:, 0]
        return drafts, likelihood

    def _poses(self, bins: Tensor) -> list[Pose]:
        values, frame = bins.numpy()[:, TURN + LOCATION] * self.model.config.steps[:4], self.shell[0]
        values[:, 1:3] += self.sketch.corners[:, :2].min(axis=0)
        return [(*frame.point(x, y), frame.yaw + yaw, bottom) for yaw, x, y, bottom in values.tolist()]

    def _predict(self, kind: str) -> tuple[Pose, Tensor]:
        draft, _ = self._drafts(kind, TURN + LOCATION + DIMENSIONS, 1, 0.0)
        return self._poses(draft)[0], draft[0, DIMENSIONS] * float(self.model.config.steps[-1])

    def poses(self, asset: Asset, count: int, temperature: float, everywhere: bool = False) -> list[Draw]:
        """A draw lies anywhere in its bin, which is several centimetres wide."""
        drafts, likelihood = self._drafts(asset.kind, TURN + LOCATION, count, temperature)
        bins = drafts.float()
        bins[1:, LOCATION[:2]] += torch.rand(count - 1, 2, generator=self.generator) - 0.5
        return [Draw(s, self.site, asset, p) for s, p in zip(likelihood.tolist(), self._poses(bins), strict=True)]

    def unaided(self, kind: str, scores: Tensor) -> Piece | None:
        """The paper's retrieval: the next nearest in size while it collides, and at last another kind."""
        candidates = islice(self._nearest(kind), RETRIES)
        return next(
            (p for p in candidates if all(overlap(p, other) <= MOST_OVERLAP for other in self.site.pieces)), None
        )
