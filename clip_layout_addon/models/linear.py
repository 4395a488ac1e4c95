"""Layers whose result for one row does not depend on how many rows go through with it."""

from torch import Tensor, nn
from torch.nn.functional import linear, pad

ROWS = 4  # matrix libraries take leftover rows through other code, which rounds differently


class Linear(nn.Linear):
    def forward(self, x: Tensor) -> Tensor:
        rows = x.shape[:-1].numel()
        if rows % ROWS == 0 and x.is_contiguous():
            return linear(x, self.weight, self.bias)
        padded = pad(x.reshape(rows, x.shape[-1]), (0, 0, 0, -rows % ROWS))
        return linear(padded, self.weight, self.bias)[:rows].view(*x.shape[:-1], self.out_features)


def mlp(inputs: int, hidden: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(Linear(inputs, hidden), nn.ReLU(inplace=True), Linear(hidden, outputs))
