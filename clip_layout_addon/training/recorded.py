"""Random batches of rooms that people furnished, each piece with its own asset."""

from collections.abc import Sequence

import numpy as np
import torch

from ..domain.kinds import KINDS
from ..domain.room import Room
from ..library.index import Library
from ..networks.tokens import PADDING, SHELL_KINDS
from .corpus import Corpus, Offered
from .examples import joined, recorded_example, rows_of

RIVALS = 6  # assets of its kind that each piece is chosen from


class RecordedCorpus(Corpus):
    def __init__(self, rooms: Sequence[Room], library: Library, teaches_taste: bool = False) -> None:
        super().__init__(joined([recorded_example(room, library) for room in rooms]), library)
        self.vocabulary = np.setdiff1d(self.arrays["labels"][:, 1], [PADDING])
        self._teaches_taste = teaches_taste
        self.sources = {library.assets[row].id_prefix for row in self.vocabulary}
        self._of_kind = [np.array(self._rivals(rows_of(kind, library))) for kind in KINDS]

    def _rivals(self, rows: list[int]) -> list[int]:
        """A taste is for choosing within the rooms' own libraries. Telling them from any other would be too easy."""
        return [
            row for row in rows if self._teaches_taste and self.library.assets[row].id_prefix in self.sources
        ] or rows

    def _asset_rows(self, room: int, sources: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        return sources

    def _offered(self, rooms: np.ndarray, tokens: np.ndarray, rng: np.random.Generator) -> Offered:
        """The room's own pieces come first, and then their rivals. An asset is on offer once for a kind."""
        present = tokens != PADDING
        labels = np.where(present[..., None], self.arrays["labels"][tokens], [len(SHELL_KINDS), 0])
        kinds, own = np.moveaxis(labels, -1, 0)
        kinds = np.tile(kinds - len(SHELL_KINDS), 1 + RIVALS)
        rows = np.zeros_like(kinds)
        for kind in np.unique(kinds):
            rows[kinds == kind] = rng.choice(self._of_kind[kind], (kinds == kind).sum())
        strangers = rows.copy()
        rows[:, : own.shape[1]] = own
        rows[~np.tile(present, 1 + RIVALS)] = PADDING
        first = ((rows[:, :, None] == rows[:, None]) & (kinds[:, :, None] == kinds[:, None])).argmax(axis=2)
        sizes = self.library.sizes[rows]
        sizes[:, : own.shape[1]] = torch.from_numpy(self.arrays["sizes"][tokens])
        # Too few rooms for a taste would be told apart by their styles, so the network is shown other ones.
        styles = self.library.centred[rows if self._teaches_taste else strangers]
        return Offered(
            slots=torch.from_numpy(first[:, : own.shape[1]]),
            present=torch.from_numpy((first == np.arange(rows.shape[1])) & (rows != PADDING)),
            kinds=torch.from_numpy(kinds).long(),
            styles=styles,
            sizes=sizes,
            piece_styles=styles[:, : own.shape[1]] * torch.from_numpy(self.arrays["known"][tokens])[..., None],
            piece_sizes=sizes[:, : own.shape[1]],
            looks=self.library.looks[rows] if self._teaches_taste else None,
        )
