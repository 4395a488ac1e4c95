"""The starter's shapes in the fixed palettes, as rows of a library that follow from those of the plain shapes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import normalize

from ..domain.asset import Asset
from ..finishes.palettes import PALETTES, PLAIN
from .offsets import palette_offsets, role_weights
from .starter import DESIGNS

_OTHERS = [name for name in PALETTES if name != PLAIN]
NEGLIGIBLE = 1e-3


class PaletteRows(Sequence[Asset]):
    """The stored assets, and then the starter's furniture among them once in each further palette."""

    def __init__(self, stored: list[Asset], rows: Mapping[str, int], embeddings: Tensor) -> None:
        self._stored, self._rows, self._embeddings = stored, rows, embeddings
        self._plain = [row for row, asset in enumerate(stored) if asset.id in DESIGNS and not DESIGNS[asset.id].thing]
        self._places = {stored[row].id: n for n, row in enumerate(self._plain)}
        again = torch.tensor(self._plain, dtype=torch.long).repeat(len(_OTHERS))
        self.shapes = torch.cat([torch.arange(len(stored)), again])  # the stored row behind each row

    def __len__(self) -> int:
        return len(self._stored) + len(self._plain) * len(_OTHERS)

    def __getitem__(self, row: Any) -> Any:
        if isinstance(row, slice):
            return [self[n] for n in range(len(self))[row]]
        if (row := range(len(self))[row]) < len(self._stored):
            return self._stored[row]
        palette, place = divmod(row - len(self._stored), len(self._plain))
        shape = self._stored[self._plain[place]]
        name = _in_palette(shape.id, _OTHERS[palette])
        return replace(shape, id=name, tags=DESIGNS[name].asset.tags)

    def shape_of(self, row: int) -> int:
        return row if row < len(self._stored) else self._plain[(row - len(self._stored)) % len(self._plain)]

    def ids(self) -> Iterator[str]:
        yield from self._rows
        yield from (_in_palette(name, palette) for palette in _OTHERS for name in self._places)

    def row_of(self, name: str) -> int | None:
        if name in self._rows or name not in DESIGNS or DESIGNS[name].plain not in self._places:
            return self._rows.get(name)
        design = DESIGNS[name]
        return len(self._stored) + _OTHERS.index(design.palette) * len(self._plain) + self._places[design.plain]

    def asset_of(self, name: str) -> Asset | None:
        return None if (row := self.row_of(name)) is None else self[row]

    @cached_property
    def _role_weights(self) -> Tensor:
        return role_weights([self._stored[row].roles for row in self._plain])

    def embeddings(self, rows: Tensor) -> Tensor:
        found, beyond = self._embeddings[self.shapes[rows]], rows - len(self._stored)
        palettes, places = beyond // len(self._plain), beyond % len(self._plain)
        for palette in palettes[beyond >= 0].unique().tolist():
            (own,) = (palettes == palette).nonzero().T
            found[own] += self._role_weights[places[own]] @ palette_offsets(_OTHERS[palette])
        return normalize(found, dim=-1)

    @cached_property
    def sample(self) -> tuple[Tensor, Tensor]:
        """For each stored row an embedding and a weight, whose means are about those of all rows.

        The shapes of a kind take the palettes in turn. Things count for next to nothing, so that adding some does not
        move what a network has learnt.
        """
        weights = torch.tensor([NEGLIGIBLE if asset.id in DESIGNS else 1.0 for asset in self._stored])
        if not self._plain:
            return self._embeddings, weights
        weights[self._plain], rows = len(PALETTES), list(range(len(self._stored)))
        for turn, place in enumerate(sorted(range(len(self._plain)), key=lambda n: self._stored[self._plain[n]].kind)):
            if (palette := turn % len(PALETTES)) < len(_OTHERS):
                rows[self._plain[place]] = len(self._stored) + palette * len(self._plain) + place
        return self.embeddings(torch.tensor(rows)), weights


def _in_palette(plain: str, palette: str) -> str:
    return plain.replace(f"/{PLAIN}/", f"/{palette}/", 1)
