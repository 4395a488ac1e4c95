"""The default model's proposals."""

from collections.abc import Sequence
from functools import cached_property

import torch
from torch import Tensor

from ...library.asset import Asset
from ...models.layout import LayoutModel, Reading
from ...models.mixture import choose
from ...models.pose import MASKED, turn_angle
from ...models.tokens import Tokens
from ...scene.room import Piece
from ..offer import asset_keys, looks_of, on_offer
from .base import Draw, Proposer

EVERY_ANCHOR = -6.0  # the least log-probability of a wall or piece when the draws are to go everywhere


class AnchoredProposer(Proposer):
    model: LayoutModel

    @cached_property
    def reading(self) -> Reading:
        tokens = Tokens(
            boxes=torch.from_numpy(self.boxes)[None],
            kinds=torch.from_numpy(self.token_kinds)[None],
            styles=(self.library.centred[self.rows] * (self.rows >= 0)[:, None])[None],
            room_types=self.room_type,
            fullness=torch.tensor([self.means.fullness]),
            shell=len(self.shell),
        )
        return self.model.read(tokens.to(self.device), torch.tensor([len(self.pieces)], device=self.device))

    def _kind_logits(self) -> Tensor:
        return self.model.kind_logits(self.reading)[0, 0]

    def _fit(self, kind: str) -> Tensor:
        return self.model.asset_logits(self.reading, self._kind(kind), asset_keys(self.model, self.library, kind))[0, 0]

    def asset_scores(self, kind: str, matching: Sequence[Piece], liking: float = 1.0) -> Tensor:
        known = [piece for piece in matching if piece.asset in self.library.rows or piece.clip_look]
        looks, ids = looks_of(self.library, known), [self.model.config.kind_id(piece.kind) for piece in known]
        kinds = torch.tensor([ids], dtype=torch.long, device=self.device)
        codes = self.model.taste.codes(looks.to(self.device))[None]
        wish = self.model.taste.wish(codes, kinds, torch.ones_like(kinds), self._kind(kind)[0], self.room_type)[0].cpu()
        return on_offer(self.model, self.library, kind).scores(self.fit(kind), wish * (1 if known else liking), looks)

    def poses(self, asset: Asset, count: int, temperature: float, everywhere: bool = False) -> list[Draw]:
        """Above a temperature of 1 the choice of anchor widens too."""
        model, kind, sizes = self.model, self._kind(asset.kind), torch.tensor([[asset.size]], device=self.device)
        intent = model.intent(self.reading, kind, sizes)
        anchor_logits = model.anchor_logits(self.reading, intent).log_softmax(-1).expand(-1, count, -1)
        widened = anchor_logits.clamp(min=EVERY_ANCHOR).where(anchor_logits > MASKED / 2, MASKED) / 4
        anchors = choose(widened if everywhere else anchor_logits / max(1.0, temperature**2), self.generator)
        around = model.surroundings(self.reading, intent, kind, sizes, anchors)
        turn_logits = model.pose.turn(around.context).log_softmax(-1)
        turns = choose(turn_logits / (temperature if everywhere else min(1.0, temperature)), self.generator)
        evenness = 2 * temperature if everywhere else 1.0
        ahead = model.pose.ahead(around, turns)
        y = ahead.evened(evenness).sample(self.generator, temperature)
        along = model.pose.along(around, turns, y)
        x = along.evened(evenness).sample(self.generator, temperature)
        z = model.pose.rise(around, x, y).sample(self.generator, temperature / 2)
        chosen = anchor_logits.gather(-1, anchors[..., None]) + turn_logits.gather(-1, turns[..., None])
        likelihood = chosen[..., 0] + ahead.log_prob(y) + along.log_prob(x)
        columns = (column[0].tolist() for column in (likelihood, anchors, x, y, turn_angle(turns), z))
        parts = self.shell + self.pieces
        return [
            Draw(score, self.site, asset, (*parts[n].point(x, y), parts[n].yaw + turn, z))
            for score, n, x, y, turn, z in zip(*columns, strict=True)
        ]

    def _kind(self, kind: str) -> Tensor:
        return torch.tensor([[self.model.config.kind_id(kind)]], device=self.device)
