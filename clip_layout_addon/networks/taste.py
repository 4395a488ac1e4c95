"""Which assets go together. It sees only looks and kinds, so it trains in seconds and on far more sets than rooms."""

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize, softplus

from .clip import EMBEDDING_SIZE

CODE_SIZE = 64


class Taste(nn.Module):
    def __init__(self, kinds: int, room_types: int) -> None:
        super().__init__()
        self.direct = nn.Linear(EMBEDDING_SIZE, CODE_SIZE, bias=False)
        self.hidden = nn.Sequential(nn.Linear(EMBEDDING_SIZE, 256), nn.GELU(), nn.Linear(256, CODE_SIZE))
        # For each kind: how much a piece says about its room's style, and how closely it follows that style.
        self.telling, self.following = nn.Parameter(torch.zeros(kinds)), nn.Parameter(torch.zeros(kinds))
        self.liking = nn.Parameter(torch.zeros(room_types, CODE_SIZE))

    def codes(self, looks: Tensor) -> Tensor:
        """Unit vectors that are close for assets of one style, whatever their kinds."""
        return normalize(self.direct(looks) + self.hidden(4 * looks), dim=-1)

    def wish(
        self, codes: Tensor, kinds: Tensor, present: Tensor | int, next_kinds: Tensor, room_types: Tensor
    ) -> Tensor:
        """From the pieces so far, [rooms, pieces], the vector whose product with an asset's code is its logit."""
        weights = (softplus(2 * self.telling[kinds] + 1) * present)[..., None]
        total = weights.sum(dim=1)
        style = (weights * codes).sum(dim=1) / (total + 0.1)
        sharpness = 30 * softplus(2 * self.following[next_kinds, None] + 0.5)
        return sharpness * style + 3 * self.liking[room_types] * (total == 0)
