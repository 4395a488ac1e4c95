"""The assets that a library offers of each kind, with their looks and style codes."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import numpy as np
import torch
from torch import Tensor

from ..domain.asset import Asset
from ..domain.kinds import KINDS, kinds_with
from ..domain.room import Piece
from ..domain.room_types import ROOM_TYPES
from ..finishes.styles import ON_REQUEST
from ..library.index import Library, embedding_of
from ..library.rows import Table
from ..library.starter import DESIGNS
from ..networks.layout import LayoutModel
from ..networks.presets import Model
from ..networks.taste import Taste
from ..rules.boxes import Pair, stacked
from ..rules.layouts import Placed
from .candidate import Candidate
from .unasked import is_welcome

TEMPERATURE = 0.75
RULED_OUT, OUT_OF_PLACE = -1000.0, -100.0
AT_A_TABLE = 0.1
HANDS = "-left", "-right"


@dataclass(frozen=True)
class Offer:
    """The assets of one kind."""

    assets: list[Asset]
    codes: Tensor
    looks: Tensor
    sizes: np.ndarray
    foreign: Tensor
    _strangers: dict[str, np.ndarray] = field(default_factory=dict)

    def strangers_in(self, room_type: str) -> np.ndarray:
        """Those that such a room gets only on request."""
        if room_type not in self._strangers:
            self._strangers[room_type] = np.array([not is_welcome(asset, room_type) for asset in self.assets])
        return self._strangers[room_type]

    @cached_property
    def _makes(self) -> tuple[Tensor, Tensor]:
        """A number for each asset, which the starter's shapes of one family and palette share, and their counts."""
        names = [asset.id.rpartition("/")[0] if asset.id in DESIGNS else asset.id for asset in self.assets]
        _, numbers, counts = np.unique(names, return_inverse=True, return_counts=True)
        return torch.from_numpy(numbers), torch.from_numpy(counts)

    def by_make(self, scores: Tensor) -> Tensor:
        """[..., assets]. Style chooses the family and fit the shape: a cot is unlike a bed, and of its style."""
        numbers, counts = self._makes
        return (scores.new_zeros(*scores.shape[:-1], len(counts)).index_add_(-1, numbers, scores) / counts)[
            ..., numbers
        ]

    @cached_property
    def lookalikes(self) -> np.ndarray:
        """Furniture that is no smaller one of its kind, as a cot is no small bed."""
        kind = KINDS[self.assets[0].kind]
        words = set(kind.lookalike.split() if kind.mount == "floor" else ())
        return np.array([not words.isdisjoint(" ".join(asset.tags).split()) for asset in self.assets])

    @cached_property
    def twins(self) -> dict[str, int]:
        """Of each starter asset that has a left or right hand, the other hand."""
        numbers = {asset.id: n for n, asset in enumerate(self.assets) if asset.id in DESIGNS}
        others = ((name, name.replace(a, b)) for a, b in (HANDS, HANDS[::-1]) for name in numbers if a in name)
        return {name: numbers[other] for name, other in others if other in numbers}

    @cached_property
    def volumes(self) -> np.ndarray:
        return self.sizes.prod(axis=1)

    @cached_property
    def on_request(self) -> np.ndarray:
        return np.array([ON_REQUEST in asset.tags for asset in self.assets])

    @cached_property
    def unfinishable(self) -> np.ndarray:
        """The foreign assets with materials of their own."""
        return (self.foreign & ~self.of_the_starter).numpy()

    @cached_property
    def of_the_starter(self) -> Tensor:
        return torch.tensor([asset.id in DESIGNS for asset in self.assets])

    @cached_property
    def groups(self) -> list[Tensor]:
        """The foreign assets and the others, unless there are only the others."""
        return [group for group in (self.foreign, ~self.foreign) if group.any()] if self.foreign.any() else []


@lru_cache(maxsize=4)
def taste_of(model: LayoutModel) -> Taste:
    """On the CPU, beside the library."""
    return copy.deepcopy(model.taste).cpu()


def codes_of(model: Model, looks: Tensor) -> Tensor:
    """Only the default model has a taste. For the others, what looks alike is of one style."""
    return taste_of(model).codes(looks) if isinstance(model, LayoutModel) else looks


@lru_cache(maxsize=4)
def style_codes(model: Model, library: Library) -> Table:
    return library.table(lambda rows: codes_of(model, library.looks[rows]))


@lru_cache(maxsize=128)
def on_offer(model: Model, library: Library, kind: str) -> Offer:
    rows, tasted = library.of_kind[kind], model.config.tasted if isinstance(model, LayoutModel) else ()
    assets = [library.assets[row] for row in rows]
    foreign = torch.tensor([asset.id_prefix not in tasted for asset in assets])
    return Offer(assets, style_codes(model, library)[rows], library.looks[rows], library.sizes[rows].numpy(), foreign)


def has_a_look(library: Library, piece: Piece) -> bool:
    return piece.asset in library.rows or bool(piece.clip_look)


def looks_of(model: Model, library: Library, pieces: Sequence[Piece]) -> tuple[Tensor, Tensor]:
    """The looks and style codes of pieces that each have one. A look has the piece's finishes, and a code has not."""
    rows = [library.rows.get(piece.asset or "", -1) for piece in pieces]
    index = np.array(rows, np.int64).clip(0)
    looks, codes = library.looks[index], style_codes(model, library)[index]
    if own := [n for n, row in enumerate(rows) if row < 0]:
        looks[own] = torch.stack([library.look_of(embedding_of(pieces[n]), pieces[n].kind) for n in own])
        codes[own] = codes_of(model, looks[own])
    for n in (n for n, row in enumerate(rows) if row >= 0 and pieces[n].finishes):
        looks[n] = library.look_of(library.embeddings[rows[n]] + library.offset_of(pieces[n]), pieces[n].kind)
    return looks, codes


def rest_of_the_set(candidate: Candidate, kind: str) -> list[Asset]:
    """The asset of the chairs or nightstands that stand already, or of the lamp on the first of a set."""
    layout, library = candidate.layout, candidate.library
    if not layout.counts[kind]:
        return []
    first: Placed | None = layout.of_kind(kind)[0]
    if ROOM_TYPES[candidate.room_type].repeats and (tables := layout.of_kind(*kinds_with(*KINDS[kind].tucks_under))):
        # Desks have one sort of chair, and a meeting table another.
        alike = [table.box for table in tables if table.piece.kind == tables[-1].piece.kind]
        seats = (seat for seat in layout.of_kind(kind) if Pair(seat.box, stacked(alike)).gap.min() < AT_A_TABLE)
        first = next(seats, None)
    if not first:
        return []
    host = first.carrier.piece.kind if first.carrier and kind in kinds_with("lamp") else ""
    in_a_set = kind in kinds_with("in_sets", *ROOM_TYPES[candidate.room_type].repeats) or (
        host in kinds_with("in_sets") and layout.counts[kind] < layout.counts[host]
    )
    row = library.rows.get(first.piece.asset or "")
    return [library.assets[row]] if in_a_set and row is not None and row in library.of_kind.get(kind, ()) else []
