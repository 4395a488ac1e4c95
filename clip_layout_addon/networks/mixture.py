"""A mixture of logistic distributions over one coordinate."""

from dataclasses import dataclass

import torch
from torch import Tensor

SCALE_FLOOR = 0.01
EVERY_ROW = slice(None)


@dataclass(frozen=True)
class Mixture:
    logits: Tensor  # [..., components]
    means: Tensor
    spreads: Tensor

    def log_prob(self, value: Tensor, blur: float = 0.0, rows: Tensor | slice = EVERY_ROW) -> Tensor:
        """`rows` says which mixture each value belongs to."""
        scales = self.spreads + SCALE_FLOOR + blur
        z = ((value[..., None] - self.means[rows]) / scales[rows]).abs()
        # Past this, terms count for nothing, and their subnormal numbers take a CPU ten times as long.
        weights = (self.logits.log_softmax(-1) - scales.log())[rows] - z - 2 * z.clamp(max=30).neg().exp().log1p()
        return weights.clamp(min=weights.detach().amax(-1, keepdim=True) - 30).logsumexp(-1)

    def evened(self, temperature: Tensor) -> "Mixture":
        return Mixture(self.logits / temperature, self.means, self.spreads)

    def sample(self, generator: torch.Generator, temperature: float) -> Tensor:
        luck = torch.rand(*self.logits.shape[:-1], 2, generator=generator)
        return self.drawn(luck.to(self.logits.device), self.logits.new_tensor(temperature))

    def drawn(self, luck: Tensor, temperature: Tensor, rows: Tensor | slice = EVERY_ROW) -> Tensor:
        """One value for each two uniform numbers, from the mixture that `rows` names.

        The floor only steadies training. Drawn without it, pieces come out flush and in line. Above a temperature
        of 1 it comes back, so that even a sure model tries a desk a little off a curved wall.
        """
        chosen, uniform = pick(self.logits, luck[..., :1], rows)[..., None], luck[..., 1:].clamp(1e-3, 1 - 1e-3)
        spreads = self.spreads[rows].gather(-1, chosen) + SCALE_FLOOR * (temperature - 1).clamp(min=0)
        return (self.means[rows].gather(-1, chosen) + temperature * spreads * (uniform / (1 - uniform)).log())[..., 0]


def pick(logits: Tensor, luck: Tensor, rows: Tensor | slice = EVERY_ROW) -> Tensor:
    """One draw for each uniform number, [..., 1], from the softmax that `rows` names."""
    totals = logits.softmax(-1).cumsum(-1)[rows]
    return torch.searchsorted(totals, luck.clamp(max=1 - 1e-6) * totals[..., -1:], right=True)[..., 0]


def choose(logits: Tensor, generator: torch.Generator) -> Tensor:
    """One draw from each softmax. The generator is on the CPU, so a seed means the same on every device."""
    return pick(logits, torch.rand(*logits.shape[:-1], 1, generator=generator).to(logits.device))
