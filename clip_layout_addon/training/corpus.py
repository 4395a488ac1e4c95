"""Random batches of training rooms."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import normalize

from ..domain.kinds import KIND_NUMBERS, KINDS, OTHER
from ..domain.room_types import ROOM_TYPES
from ..library.index import Library
from ..networks.clip import EMBEDDING_SIZE
from ..networks.config import Config
from ..networks.device import CPU
from ..networks.tokens import PADDING, SHELL_KINDS, YAW, Sketch, Tokens, X
from .examples import Arrays
from .styles import Styles

SHUFFLED_SHARE = 0.25
UNKNOWN_SHARE = 0.05
STYLE_NOISE = 0.25
DISGUISED_SHARE, DISGUISED_NOISE = 0.3, 1.5
USUAL_PIECES = 22
TABLES = Config()  # numbers kinds and room types as the arrays do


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


def _token_kinds(config: Config) -> np.ndarray:
    """The network's number for each kind of token in the arrays."""
    return np.array([*range(len(SHELL_KINDS)), *(len(SHELL_KINDS) + config.kind_id(kind) for kind in KINDS)])


class Corpus(ABC):
    """`sketch` and `batch` number kinds and room types for the network whose `config` they are given."""

    vocabulary: np.ndarray  # the library's rows that occur, in order

    def __init__(self, arrays: Arrays, library: Library) -> None:
        self.arrays, self.rooms, self.library = arrays, arrays["rooms"], library
        lengths = self.rooms[:, :2].sum(axis=1)
        self.starts, self._corner_ends = lengths.cumsum() - lengths, arrays["corner_counts"].cumsum()
        self.room_types = np.array(list(ROOM_TYPES))[self.rooms[:, 2]]

    @abstractmethod
    def _offered(self, rooms: np.ndarray, tokens: np.ndarray, rng: np.random.Generator) -> Offered:
        """`tokens` is [rooms, pieces]: each piece's row in the arrays, or PADDING."""

    @abstractmethod
    def _asset_rows(self, room: int, sources: np.ndarray, rng: np.random.Generator) -> np.ndarray: ...

    def keep_on(self, device: torch.device) -> None:  # noqa: B027
        """What is large in a batch is then gathered there."""

    def sketch(self, room: int, rng: np.random.Generator, config: Config = TABLES) -> tuple[Sketch, np.ndarray]:
        """The room, and the library's row for each of its pieces."""
        shell, pieces, _ = self.rooms[room]
        tokens, end = slice(self.starts[room], self.starts[room] + shell + pieces), self._corner_ends[room]
        corners = self.arrays["corners"][end - self.arrays["corner_counts"][room] : end]
        labels, boxes = self.arrays["labels"][tokens], self.arrays["boxes"][tokens]
        sketch = Sketch.of(str(self.room_types[room]), corners, _token_kinds(config)[labels[:, 0]], boxes)
        return sketch, self._asset_rows(room, labels[shell:, 1], rng).astype(np.int64)

    def batches(self, rooms: np.ndarray, size: int, rng: np.random.Generator) -> list[np.ndarray]:
        """One pass over `rooms`, by similar length so that little is padding. Each batch has about as many pieces."""
        shell, pieces, _ = self.rooms[rooms].T
        order = np.lexsort((shell + rng.uniform(0, 2, len(rooms)), (pieces + rng.uniform(0, 2, len(rooms))) // 2))
        filled = np.maximum(pieces[order], USUAL_PIECES / 2).cumsum() // (size * USUAL_PIECES)
        groups = np.split(rooms[order], np.flatnonzero(np.diff(filled)) + 1)
        return [groups[n] for n in rng.permutation(len(groups))]

    def batch(self, rooms: np.ndarray, rng: np.random.Generator, config: Config = TABLES) -> Batch:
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
        numbers = _token_kinds(config)
        kinds = torch.from_numpy(np.where(tokens == PADDING, PADDING, numbers[self.arrays["labels"][tokens, 0]])).long()

        offered = self._offered(rooms, tokens[:, most_shell:], rng)
        offered = replace(offered, kinds=torch.tensor([config.kind_id(kind) for kind in KINDS])[offered.kinds])
        # Users' own objects come without an embedding, and often without a kind.
        unknown = torch.from_numpy(rng.random((len(rooms), most_pieces)) < UNKNOWN_SHARE)
        nameless = unknown & (torch.arange(most_pieces) < torch.from_numpy(given)[:, None])
        kinds[:, most_shell:][nameless] = len(SHELL_KINDS) + config.kind_id(OTHER)
        types = torch.tensor([config.room_types.index(name) for name in self.room_types[rooms]])
        styles, fullness = (
            offered.piece_styles * ~unknown[..., None].to(offered.piece_styles.device),
            torch.from_numpy(self.arrays["fullness"][rooms]),
        )
        return Batch(
            Tokens(torch.from_numpy(boxes), kinds, styles, types, fullness, int(most_shell)),
            torch.from_numpy(given),
            offered,
        )


class GeneratedCorpus(Corpus):
    def __init__(self, arrays: Arrays, styles: Styles, varied: bool = False) -> None:
        super().__init__(arrays, styles.library)
        self.styles, self.varied, self.vocabulary = styles, varied, np.unique(styles.rows)
        self._source_kinds = np.array([KIND_NUMBERS[self.library.assets[row].kind] for row in styles.rows[0]])
        directions = np.random.default_rng(0).standard_normal((8192, EMBEDDING_SIZE), np.float32)
        self._directions = normalize(torch.from_numpy(directions), dim=-1)
        self.keep_on(CPU)

    def keep_on(self, device: torch.device) -> None:
        self._noise, self._centred = self._directions.to(device), self.library.centred.to(device)

    def _asset_rows(self, room: int, sources: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        style = rng.choice(len(self.styles.rows), p=self.styles.odds(self.room_types[room]))
        return self.styles.rows[style, self.arrays["sources"][room, sources]]

    def _offered(self, rooms: np.ndarray, tokens: np.ndarray, rng: np.random.Generator) -> Offered:
        slots = self.arrays["labels"][tokens, 1].astype(np.int64) * (tokens != PADDING)
        sources, style_count = self.arrays["sources"][rooms], len(self.styles.rows)
        disguised = (rng.random(len(rooms)) < DISGUISED_SHARE) & self.varied
        one_style, sizes = rng.integers(style_count, size=(len(rooms), 1)), self.arrays["sizes"][rooms].astype("f4")
        return Offered(
            slots=torch.from_numpy(slots),
            present=torch.from_numpy(sources >= 0),
            kinds=torch.from_numpy(self._source_kinds[sources]),
            # In any style, so that this choice is of size and shape alone. Matching styles is left to `Taste`.
            styles=self._embeddings(rng.integers(style_count, size=sources.shape), sources, disguised, rng),
            sizes=torch.from_numpy(sizes),
            piece_styles=self._embeddings(one_style, np.take_along_axis(sources, slots, axis=1), disguised, rng),
            piece_sizes=torch.from_numpy(np.take_along_axis(sizes, slots[..., None], axis=1)),
        )

    def _embeddings(
        self, styles: np.ndarray, sources: np.ndarray, disguised: np.ndarray, rng: np.random.Generator
    ) -> Tensor:
        """In a disguised room they are mostly noise, as those of an unseen library are to the network."""
        strength = torch.from_numpy(np.where(disguised, DISGUISED_NOISE, STYLE_NOISE)).to(self._noise)[:, None, None]
        noise = self._noise[rng.integers(len(self._noise), size=sources.shape)].mul_(strength)
        return noise.add_(self._centred[self.styles.rows[styles, sources]]).div_((1 + strength**2).sqrt())
