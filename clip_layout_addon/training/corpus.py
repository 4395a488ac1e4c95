"""Random batches of the designer's rooms."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import normalize

from ..models.clip import EMBEDDING_SIZE
from ..models.tokens import PADDING, SHELL_KINDS, YAW, Tokens, X
from .examples import KIND_IDS
from .styles import Styles

SHUFFLED_SHARE = 0.25
UNKNOWN_SHARE = 0.05
STYLE_NOISE = 0.25
ESTRANGED_SHARE, ESTRANGED_NOISE = 0.3, 1.5
USUAL_PIECES = 22


@dataclass(frozen=True)
class Batch:
    tokens: Tokens
    slots: Tensor  # [rooms, pieces]: each piece's place in its room's collection
    given: Tensor  # [rooms]: how many of the first pieces are context only
    offered: Tensor  # [rooms, slots]
    styles: Tensor  # [rooms, slots, 512]
    sizes: Tensor  # [rooms, slots, 3]


class Corpus:
    def __init__(self, arrays: dict[str, np.ndarray], styles: Styles, varied: bool = False) -> None:
        self.arrays, self.rooms, self.styles, self.varied = arrays, arrays["rooms"], styles, varied
        lengths = self.rooms[:, :2].sum(axis=1)
        self.starts = lengths.cumsum() - lengths
        directions = np.random.default_rng(0).standard_normal((8192, EMBEDDING_SIZE), np.float32)
        self._noise = normalize(torch.from_numpy(directions), dim=-1)

    def batches(self, rooms: np.ndarray, size: int, rng: np.random.Generator) -> list[np.ndarray]:
        """One pass over `rooms`, by similar length so that little is padding. Each batch has about as many pieces."""
        shell, pieces, _ = self.rooms[rooms].T
        order = np.lexsort((shell + rng.uniform(0, 2, len(rooms)), (pieces + rng.uniform(0, 2, len(rooms))) // 2))
        filled = np.maximum(pieces[order], USUAL_PIECES / 2).cumsum() // (size * USUAL_PIECES)
        groups = np.split(rooms[order], np.flatnonzero(np.diff(filled)) + 1)
        return [groups[n] for n in rng.permutation(len(groups))]

    def batch(self, rooms: np.ndarray, rng: np.random.Generator) -> Batch:
        """Half the rooms are mirrored. Some start from a random subset of their pieces, as completion does."""
        most_shell, most_pieces, _ = self.rooms[rooms].max(axis=0)
        boxes = np.zeros((len(rooms), most_shell + most_pieces, 7), np.float32)
        labels = np.full((*boxes.shape[:2], 2), PADDING)
        given = np.zeros(len(rooms), np.int64)
        for n, room in enumerate(rooms):
            shell, pieces, _ = self.rooms[room]
            order = np.arange(pieces)
            if rng.random() < SHUFFLED_SHARE:
                given[n] = 1 + int(pieces * rng.random() ** 2)
                order = np.argsort(rng.permutation(pieces) >= given[n], kind="stable")
            source = self.starts[room] + np.concatenate([np.arange(shell), shell + order])
            target = np.concatenate([np.arange(shell), most_shell + np.arange(pieces)])
            boxes[n, target], labels[n, target] = self.arrays["boxes"][source], self.arrays["labels"][source]
            if rng.random() < 0.5:
                boxes[n, :, [X, YAW]] *= -1

        kinds, slots = torch.from_numpy(labels[..., 0]), labels[:, most_shell:, 1].clip(min=0)
        sources, style_count = self.arrays["sources"][rooms], len(self.styles.rows)
        estranged = (rng.random(len(rooms)) < ESTRANGED_SHARE) & self.varied
        one_style = rng.integers(style_count, size=(len(rooms), 1))
        styles = self._embeddings(one_style, np.take_along_axis(sources, slots, axis=1), estranged, rng)
        # Users' own objects come without an embedding, and often without a kind.
        unknown = torch.from_numpy(rng.random(slots.shape) < UNKNOWN_SHARE)
        styles[unknown] = 0
        nameless = unknown & (torch.arange(most_pieces) < torch.from_numpy(given)[:, None])
        kinds[:, most_shell:][nameless] = len(SHELL_KINDS) + KIND_IDS["other"]
        room_types, fullness = torch.from_numpy(self.rooms[rooms, 2]), torch.from_numpy(self.arrays["fullness"][rooms])
        return Batch(
            Tokens(torch.from_numpy(boxes), kinds, styles, room_types, fullness, int(most_shell)),
            torch.from_numpy(slots),
            torch.from_numpy(given),
            offered=torch.from_numpy(sources >= 0),
            # In any style, so that this choice is of size and shape alone. Matching styles is left to `Taste`.
            styles=self._embeddings(rng.integers(style_count, size=sources.shape), sources, estranged, rng),
            sizes=torch.from_numpy(self.arrays["sizes"][rooms]).float(),
        )

    def _embeddings(
        self, styles: np.ndarray, sources: np.ndarray, estranged: np.ndarray, rng: np.random.Generator
    ) -> Tensor:
        """In an estranged room they are mostly noise, as those of an unseen library are to the network."""
        strength = torch.from_numpy(np.where(estranged, ESTRANGED_NOISE, STYLE_NOISE)).float()[:, None, None]
        noise = self._noise[rng.integers(len(self._noise), size=sources.shape)].mul_(strength)
        return noise.add_(self.styles.library.centred[self.styles.rows[styles, sources]]).div_((1 + strength**2).sqrt())
