"""Random batches of training rooms."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import normalize

from ..domain.room_types import ROOM_TYPES
from ..library.index import Library
from ..networks.clip import EMBEDDING_SIZE
from ..networks.tokens import PADDING, SHELL_KINDS, YAW, Sketch, Tokens, X
from .designer.collection import SLOT_KINDS
from .examples import KIND_IDS, Arrays
from .styles import Styles

SHUFFLED_SHARE = 0.25
UNKNOWN_SHARE = 0.05
STYLE_NOISE = 0.25
ESTRANGED_SHARE, ESTRANGED_NOISE = 0.3, 1.5
USUAL_PIECES = 22


@dataclass(frozen=True)
class Offered:
    """The assets that each room's pieces were chosen from."""

    slots: Tensor  # [rooms, pieces]: each piece's place among them
    present: Tensor  # [rooms, slots]
    kinds: Tensor  # [rooms, slots]
    styles: Tensor  # [rooms, slots, 512]
    sizes: Tensor  # [rooms, slots, 3]
    piece_styles: Tensor  # [rooms, pieces, 512]
    piece_sizes: Tensor  # [rooms, pieces, 3]: before any cutting to fit, which would give the place away
    looks: Tensor | None = None  # [rooms, slots, 512], where the choice was one of style too


@dataclass(frozen=True)
class Batch:
    tokens: Tokens
    given: Tensor  # [rooms]: how many of the first pieces are context only
    offered: Offered


class Corpus(ABC):
    vocabulary: np.ndarray  # the library's rows that occur, in order

    def __init__(self, arrays: Arrays, library: Library) -> None:
        self.arrays, self.rooms, self.library = arrays, arrays["rooms"], library
        lengths = self.rooms[:, :2].sum(axis=1)
        self.starts, self._corner_ends = lengths.cumsum() - lengths, arrays["corner_counts"].cumsum()

    @abstractmethod
    def _offered(self, rooms: np.ndarray, tokens: np.ndarray, rng: np.random.Generator) -> Offered:
        """`tokens` is [rooms, pieces]: each piece's row in the arrays, or PADDING."""

    @abstractmethod
    def _asset_rows(self, room: int, sources: np.ndarray, rng: np.random.Generator) -> np.ndarray: ...

    def sketch(self, room: int, rng: np.random.Generator) -> tuple[Sketch, np.ndarray]:
        """The room, and the library's row for each of its pieces."""
        shell, pieces, room_type = self.rooms[room]
        tokens, end = slice(self.starts[room], self.starts[room] + shell + pieces), self._corner_ends[room]
        corners, labels = (
            self.arrays["corners"][end - self.arrays["corner_counts"][room] : end],
            self.arrays["labels"][tokens],
        )
        sketch = Sketch.of(list(ROOM_TYPES)[room_type], corners, labels[:, 0], self.arrays["boxes"][tokens])
        return sketch, self._asset_rows(room, labels[shell:, 1], rng).astype(np.int64)

    def batches(self, rooms: np.ndarray, size: int, rng: np.random.Generator) -> list[np.ndarray]:
        """One pass over `rooms`, by similar length so that little is padding. Each batch has about as many pieces."""
        shell, pieces, _ = self.rooms[rooms].T
        order = np.lexsort((shell + rng.uniform(0, 2, len(rooms)), (pieces + rng.uniform(0, 2, len(rooms))) // 2))
        filled = np.maximum(pieces[order], USUAL_PIECES / 2).cumsum() // (size * USUAL_PIECES)
        groups = np.split(rooms[order], np.flatnonzero(np.diff(filled)) + 1)
        return [groups[n] for n in rng.permutation(len(groups))]

    def batch(
        self, rooms: np.ndarray, rng: np.random.Generator, room_types: Sequence[str] = tuple(ROOM_TYPES)
    ) -> Batch:
        """Half the rooms are mirrored. Some start from a random subset of their pieces, as completion does."""
        most_shell, most_pieces, _ = self.rooms[rooms].max(axis=0)
        tokens, given = np.full((len(rooms), most_shell + most_pieces), PADDING), np.zeros(len(rooms), np.int64)
        for n, room in enumerate(rooms):
            shell, pieces, _ = self.rooms[room]
            order = np.arange(pieces)
            if rng.random() < SHUFFLED_SHARE:
                given[n] = 1 + int(pieces * rng.random() ** 2)
                order = np.argsort(rng.permutation(pieces) >= given[n], kind="stable")
            target = np.concatenate([np.arange(shell), most_shell + np.arange(pieces)])
            tokens[n, target] = self.starts[room] + np.concatenate([np.arange(shell), shell + order])
        boxes = self.arrays["boxes"][tokens] * (tokens != PADDING)[..., None]
        boxes[..., [X, YAW]] *= rng.choice((-1, 1), (len(rooms), 1, 1))
        kinds = torch.from_numpy(np.where(tokens == PADDING, PADDING, self.arrays["labels"][tokens, 0])).long()

        offered = self._offered(rooms, tokens[:, most_shell:], rng)
        # Users' own objects come without an embedding, and often without a kind.
        unknown = torch.from_numpy(rng.random((len(rooms), most_pieces)) < UNKNOWN_SHARE)
        nameless = unknown & (torch.arange(most_pieces) < torch.from_numpy(given)[:, None])
        kinds[:, most_shell:][nameless] = len(SHELL_KINDS) + KIND_IDS["other"]
        types = torch.tensor([room_types.index(list(ROOM_TYPES)[n]) for n in self.rooms[rooms, 2]])
        styles, fullness = offered.piece_styles * ~unknown[..., None], torch.from_numpy(self.arrays["fullness"][rooms])
        return Batch(
            Tokens(torch.from_numpy(boxes), kinds, styles, types, fullness, int(most_shell)),
            torch.from_numpy(given),
            offered,
        )


class GeneratedCorpus(Corpus):
    def __init__(self, arrays: Arrays, styles: Styles, varied: bool = False) -> None:
        super().__init__(arrays, styles.library)
        self.styles, self.varied, self.vocabulary = styles, varied, np.unique(styles.rows)
        directions = np.random.default_rng(0).standard_normal((8192, EMBEDDING_SIZE), np.float32)
        self._noise = normalize(torch.from_numpy(directions), dim=-1)

    def _asset_rows(self, room: int, sources: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        style = rng.choice(len(self.styles.rows), p=self.styles.odds[self.rooms[room, 2]])
        return self.styles.rows[style, self.arrays["sources"][room, sources]]

    def _offered(self, rooms: np.ndarray, tokens: np.ndarray, rng: np.random.Generator) -> Offered:
        slots = self.arrays["labels"][tokens, 1].astype(np.int64) * (tokens != PADDING)
        sources, style_count = self.arrays["sources"][rooms], len(self.styles.rows)
        estranged = (rng.random(len(rooms)) < ESTRANGED_SHARE) & self.varied
        one_style, sizes = rng.integers(style_count, size=(len(rooms), 1)), self.arrays["sizes"][rooms].astype("f4")
        return Offered(
            slots=torch.from_numpy(slots),
            present=torch.from_numpy(sources >= 0),
            kinds=torch.tensor([KIND_IDS[kind] for kind in SLOT_KINDS]).expand(len(rooms), -1),
            # In any style, so that this choice is of size and shape alone. Matching styles is left to `Taste`.
            styles=self._embeddings(rng.integers(style_count, size=sources.shape), sources, estranged, rng),
            sizes=torch.from_numpy(sizes),
            piece_styles=self._embeddings(one_style, np.take_along_axis(sources, slots, axis=1), estranged, rng),
            piece_sizes=torch.from_numpy(np.take_along_axis(sizes, slots[..., None], axis=1)),
        )

    def _embeddings(
        self, styles: np.ndarray, sources: np.ndarray, estranged: np.ndarray, rng: np.random.Generator
    ) -> Tensor:
        """In an estranged room they are mostly noise, as those of an unseen library are to the network."""
        strength = torch.from_numpy(np.where(estranged, ESTRANGED_NOISE, STYLE_NOISE)).float()[:, None, None]
        noise = self._noise[rng.integers(len(self._noise), size=sources.shape)].mul_(strength)
        return noise.add_(self.styles.library.centred[self.styles.rows[styles, sources]]).div_((1 + strength**2).sqrt())
