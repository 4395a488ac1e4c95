"""For a noun that no asset has, the nearest one by meaning, if that is near enough to be of use."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

import torch

from ...domain.errors import ClipLayoutError
from ...library.index import Library
from ..lexicon import Lexicon
from ..nouns import head_of, names_of
from .nearest_style import Encode

MOST_AT_ONCE, SHORTLIST = 6, 4  # nouns of one text, and the assets for each whose names are compared with it
NEAR = 0.9


class StandIns:
    """CLIP's pictures of the assets give a short list, and its reading of their names decides."""

    def __init__(self, library: Library, lexicon: Lexicon, encode: Encode) -> None:
        self._library, self._lexicon, self._encode = library, lexicon, encode
        self._found: dict[str, str | None] = {}
        self._vectors: dict[str, torch.Tensor] = {}

    @cached_property
    def _pictures(self) -> tuple[list[str], torch.Tensor]:
        """One for each noun."""
        rows: dict[str, int] = {}
        for row in (row for own in self._library.of_kind.values() for row in own):
            label = names_of(self._library.assets[row])[0]
            for noun in (label, head_of(label)):
                if noun in self._lexicon.nouns:
                    rows.setdefault(noun, row)
                    break
        return list(rows), self._library.embeddings[list(rows.values())]

    def _read(self, nouns: Sequence[str]) -> torch.Tensor:
        if new := [noun for noun in dict.fromkeys(nouns) if noun not in self._vectors]:
            self._vectors |= zip(new, self._encode([f"a {noun}" for noun in new]), strict=True)
        return torch.stack([self._vectors[noun] for noun in nouns])

    def likeness(self, names: Sequence[str]) -> list[tuple[float, str]]:
        nouns, pictures = self._pictures
        seen = self._read(names) @ pictures.T
        seen += 0.03 * torch.tensor([[head_of(name) == head_of(noun) for noun in nouns] for name in names])
        shortlists = [[nouns[n] for n in row] for row in seen.topk(min(SHORTLIST, len(nouns))).indices.tolist()]
        self._read([noun for own in shortlists for noun in own])
        return [
            max((float(self._vectors[name] @ self._vectors[noun]), noun) for noun in own)
            for name, own in zip(names, shortlists, strict=True)
        ]

    def __call__(self, names: Sequence[str]) -> dict[str, str]:
        """Without CLIP's weights there are none, and each noun is reported."""
        names = [name for name in dict.fromkeys(names) if name.isascii() and name[-1].isalpha()][:MOST_AT_ONCE]
        if (new := [name for name in names if name not in self._found]) and self._pictures[0]:
            with suppress(ClipLayoutError):
                nearest = self.likeness(new)
                self._found |= {
                    name: noun if near > NEAR else None for name, (near, noun) in zip(new, nearest, strict=True)
                }
        return {name: noun for name in names if (noun := self._found.get(name))}
