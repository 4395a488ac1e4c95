"""A mixture of logistic distributions over one coordinate."""

from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.functional import softplus

SCALE_FLOOR = 0.01


@dataclass(frozen=True)
class Mixture:
    logits: Tensor  # [..., components]
    means: Tensor
    spreads: Tensor

    def log_prob(self, value: Tensor, blur: float = 0.0) -> Tensor:
        scales = self.spreads + SCALE_FLOOR + blur
        z = (value[..., None] - self.means) / scales
        return (self.logits.log_softmax(-1) - z - scales.log() - 2 * softplus(-z)).logsumexp(-1)

    def evened(self, temperature: float) -> "Mixture":
        return Mixture(self.logits / temperature, self.means, self.spreads)

    def sample(self, generator: torch.Generator, temperature: float) -> Tensor:
        """The floor only steadies training. Drawn without it, pieces come out flush and in line.

        Above a temperature of 1 it comes back, so that even a sure model tries a desk a little off a curved wall.
        """
        chosen = choose(self.logits, generator)[..., None]
        uniform = torch.rand(chosen.shape, generator=generator).clamp(1e-3, 1 - 1e-3).to(chosen.device)
        spreads = self.spreads.gather(-1, chosen) + SCALE_FLOOR * max(0, temperature - 1)
        noise = temperature * spreads * uniform.logit()
        return (self.means.gather(-1, chosen) + noise)[..., 0]


def choose(logits: Tensor, generator: torch.Generator) -> Tensor:
    """One draw from each softmax. The generator is on the CPU, so a seed means the same on every device."""
    gumbel = -torch.rand(logits.shape, generator=generator).clamp_min(1e-20).log().neg().log()
    return (logits + gumbel.to(logits.device)).argmax(-1)
