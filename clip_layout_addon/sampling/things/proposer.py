"""The ledge network's side of a step."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import torch

from ...networks.ledges import LedgeModel
from .groups import Menu
from .neighbours import Neighbours
from .orders import Row, Try


@lru_cache(maxsize=16)
def _keys(model: LedgeModel, menu: Menu) -> np.ndarray:
    return model.keys(*menu.described).numpy()


class LedgeProposer:
    """The network's side of a step. Training puts the designer's habits in its place."""

    def __init__(self, model: LedgeModel) -> None:
        self.model = model

    def read(self, rows: Sequence[Row], near: Neighbours) -> tuple[np.ndarray, np.ndarray]:
        """For each ledge the logit of leaving it, and what `logits` needs."""
        self._states = self.model.read(near.seen(rows, self.model.names))
        return self.model.stop_out(self._states)[:, 0].numpy(), self.model.query_out(self._states).numpy()

    def logits(self, row: Row, query: np.ndarray) -> np.ndarray:
        """Of the options that its order allows."""
        return _keys(self.model, row.order.menu).take(row.order.allowed, axis=0) @ query

    def cells(self, rows: Sequence[Row], tries: Sequence[Try], free: np.ndarray) -> np.ndarray:
        keys = torch.from_numpy(np.array([_keys(self.model, rows[t.row].order.menu)[t.option] for t in tries]))
        states, sizes = self._states[[each.row for each in tries]], torch.tensor([each.extent for each in tries])
        return self.model.cells(states, keys, sizes.float(), torch.from_numpy(free)).numpy()
