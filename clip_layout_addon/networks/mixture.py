"""A mixture of logistic distributions over one coordinate."""

from dataclasses import dataclass

import torch
from torch import Tensor

SCALE_FLOOR = 0.01


@dataclass(frozen=True)
class Mixture:
    logits: Tensor  # [..., components]
    means: Tensor
    spreads: Tensor

    def log_prob(self, value: Tensor, blur: float = 0.0) -> Tensor:
        scales = self.spreads + SCALE_FLOOR + blur
        z = ((value[..., None] - self.means) / scales).abs()
        # Past this, terms count for nothing, and their subnormal numbers take a CPU ten times as long.
        weights = self.logits.log_softmax(-1) - scales.log() - z - 2 * z.clamp(max=30).neg().exp().log1p()
        return weights.clamp(min=weights.detach().amax(-1, keepdim=True) - 30).logsumexp(-1)

    def rows(self, rows: Tensor) -> "Mixture":
        return Mixture(*(table.index_select(0, rows) for table in (self.logits, self.means, self.spreads)))

    def sample(self, generator: torch.Generator, temperature: float) -> Tensor:
        uniforms = torch.rand(*self.logits.shape[:-1], 2, generator=generator).to(self.logits.device)
        return self.drawn(uniforms, 1.0, self.logits.new_tensor(temperature))[0]

    def drawn(self, uniforms: Tensor, of_choice: Tensor | float, of_noise: Tensor) -> tuple[Tensor, Tensor]:
        """A value for each two uniform numbers, at these temperatures, and the log-weight of its component."""
        chosen = pick(self.logits / of_choice, uniforms[..., :1])[..., None]
        values, weights = self._about(chosen, uniforms[..., 1:], of_noise)
        return values[..., 0], weights[..., 0]

    def distinct(self, gumbels: Tensor, uniforms: Tensor, of_choice: Tensor, of_noise: Tensor) -> tuple[Tensor, Tensor]:
        """As `drawn`, for a mixture [lines, 1, components]: for each uniform number, a value of another component."""
        chosen = (self.logits / of_choice + gumbels).topk(uniforms.shape[-1]).indices
        values, weights = self._about(chosen, uniforms, of_noise)
        return values[:, 0], weights[:, 0]

    def _about(self, chosen: Tensor, uniforms: Tensor, temperature: Tensor) -> tuple[Tensor, Tensor]:
        """The floor only steadies training. Drawn without it, pieces come out flush and in line. Above a temperature
        of 1 it comes back, so that even a sure model tries a desk a little off a curved wall."""
        spreads = self.spreads.gather(-1, chosen) + SCALE_FLOOR * (temperature - 1).clamp(min=0)
        values = self.means.gather(-1, chosen) + temperature * spreads * uniforms.logit(1e-3)
        return values, self.logits.log_softmax(-1).gather(-1, chosen)


def pick(logits: Tensor, uniforms: Tensor) -> Tensor:
    """One draw from each softmax, by its uniform number, [..., 1]."""
    totals = logits.softmax(-1).cumsum(-1)
    return torch.searchsorted(totals, uniforms.clamp(max=1 - 1e-6) * totals[..., -1:], right=True)[..., 0]


def choose(logits: Tensor, generator: torch.Generator) -> Tensor:
    """One draw from each softmax. The generator is on the CPU, so a seed means the same on every device."""
    return pick(logits, torch.rand(*logits.shape[:-1], 1, generator=generator).to(logits.device))
