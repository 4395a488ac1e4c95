"""Tables and mappings that work out most of their entries only when those are asked for."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TypeVar

import numpy as np
import torch
from torch import Tensor

ROWS_AT_ONCE = 2048  # so that little memory is needed
Value = TypeVar("Value")


class Table:
    """A vector for each row of a library. It holds those of the first rows, and computes the others each time."""

    def __init__(self, stored: Tensor, compute: Callable[[Tensor], Tensor], length: int) -> None:
        self.stored, self._compute, self._length = stored, compute, length

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, rows: int | slice | Sequence[int] | np.ndarray | Tensor) -> Tensor:
        index = np.asarray(range(self._length)[rows] if isinstance(rows, slice) else rows, np.int64)
        flat = torch.from_numpy(index.reshape(-1))
        if index.max(initial=0) < len(self.stored):
            found = self.stored[flat]
        else:
            found = torch.cat([self._compute(part) for part in flat.split(ROWS_AT_ONCE)])
        return found.reshape(*index.shape, self.stored.shape[1])

    @cached_property
    def whole(self) -> Tensor:
        return self[:]

    def to(self, device: torch.device) -> Tensor:
        return self.whole.to(device)


class Lookup(Mapping[str, Value]):
    """`find` gives None for a name that it lacks."""

    def __init__(self, find: Callable[[str], Value | None], names: Callable[[], Iterator[str]]) -> None:
        self._find, self._names = find, names

    def __getitem__(self, name: str | None) -> Value:
        if name is None or (found := self._find(name)) is None:
            raise KeyError(name)
        return found

    def __iter__(self) -> Iterator[str]:
        return self._names()

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __bool__(self) -> bool:
        return any(self)
