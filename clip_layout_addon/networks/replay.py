"""Running a function of tensors without Python. On one room, Python takes half of the network's time."""

import warnings
from collections.abc import Callable

import torch
from torch import Tensor


class Replay:
    """Records the operations of the first call. So the function may use its tensors' sizes, but not branch on them."""

    def __init__(self, function: Callable[..., tuple[Tensor, ...]]) -> None:
        self._function = function
        self._trace: Callable[..., tuple[Tensor, ...]] | None = None

    def __call__(self, *tensors: Tensor) -> tuple[Tensor, ...]:
        if self._trace is None:
            # torch.compile, which torch recommends instead, needs a C++ compiler on the user's computer.
            with warnings.catch_warnings(action="ignore"):
                self._trace = torch.jit.trace(self._function, tuple(t.clone() for t in tensors), check_trace=False)
        with torch.jit.optimized_execution(False):  # it would stall on each new shape, and round differently
            return self._trace(*tensors)
