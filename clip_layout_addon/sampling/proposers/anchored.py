"""The default network's proposals, for a whole batch at once."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
import torch
from torch import Tensor

from ...domain.asset import Asset
from ...domain.kinds import kinds_with
from ...library.index import Library
from ...library.rows import Table
from ...networks.cache import Cache
from ...networks.drawing import UNIFORMS, Lines, draw_poses
from ...networks.layout import LayoutModel
from ...networks.tokens import PADDING, encode, kind_ids, shell_of
from ...rules.mounting import mount_of
from ...rules.runs import is_module
from ..candidate import Candidate
from .base import Proposer, Query

NUCLEUS = 0.95
USUAL_PIECES = 40
LINES_AT_ONCE, SHELL_AS_LINES = 128, 8


@lru_cache(maxsize=128)
def _asset_keys(model: LayoutModel, library: Library, kind: str) -> Tensor:
    rows, device = library.of_kind[kind], model.kind_in.weight.device
    kinds = torch.full((len(rows),), model.config.kind_id(kind), device=device)
    return model.asset_keys(library.centred_at(rows).to(device), library.sizes[rows].to(device), kinds).cpu()


@lru_cache(maxsize=4)
def _styles(model: LayoutModel, library: Library) -> Table:
    """What each asset adds to its token."""
    return library.table(lambda rows: model.style_input(library.centred_at(rows).to(model.kind_in.weight.device)))


def _placed_as(asset: Asset) -> str:
    """To the network a unit on its own is a short run."""
    return kinds_with("run")[0] if asset.kind in kinds_with("unit") and is_module(asset) else asset.kind


class AnchoredProposer(Proposer):
    def __init__(self, model: LayoutModel, library: Library, candidates: Sequence[Candidate]) -> None:
        self.model, self.library, self.device = model, library, model.kind_in.weight.device
        self.kinds = {kind: n for n, kind in enumerate(model.config.kinds)}
        self.shells = {site: shell_of(site) for site in {candidate.layout.site for candidate in candidates}}
        room_types = self._tensor([model.config.room_types.index(candidate.room_type) for candidate in candidates])
        fullness = self._tensor([candidate.fullness for candidate in candidates], np.float32)
        self.cache = Cache(model, room_types, fullness, max(map(len, self.shells.values())) + USUAL_PIECES)
        for candidate in candidates:
            candidate.nucleus = NUCLEUS

    def _tensor(self, values: object, dtype: type = np.int64) -> Tensor:
        return torch.from_numpy(np.asarray(values, dtype)).to(self.device)

    def _rows(self, candidates: Sequence[Candidate]) -> tuple[Tensor, int]:
        """Their places in the cache, and the most tokens that any has there."""
        used = (0 if c.read is None else len(self.shells[c.layout.site]) + c.read for c in candidates)
        return self._tensor([candidate.layout.number for candidate in candidates]), max(used)

    def read(self, candidates: list[Candidate]) -> None:
        fresh = [candidate for candidate in candidates if candidate.read is None]
        going_on = [candidate for candidate in candidates if candidate.read is not None]
        if fresh:
            self.cache.clear(self._rows(fresh)[0])
        for group, each in ((fresh, SHELL_AS_LINES), (going_on, 2)):  # apart, or a shell would pad the single pieces
            for part in self._parts(group, [each] * len(group)):
                self._extend([group[n] for n in part])

    def _parts(self, candidates: list[Candidate], work: list[int]) -> list[list[int]]:
        """Their places, in parts of about equal length. On a CPU that keeps padding low and tensors in its caches."""
        order = sorted(
            range(len(work)), key=lambda n: len(self.shells[candidates[n].layout.site]) + len(candidates[n].tokens)
        )
        count = min(len(order), math.ceil(sum(work) / LINES_AT_ONCE) if self.device.type == "cpu" else 1)
        return [order[len(order) * n // count : len(order) * (n + 1) // count] for n in range(count)]

    def _extend(self, candidates: list[Candidate]) -> None:
        shells = [self.shells[c.layout.site] if c.read is None else [] for c in candidates]
        pieces = [candidate.tokens[candidate.read or 0 :] for candidate in candidates]
        parts = [part for shell, own in zip(shells, pieces, strict=True) for part in (*shell, *own)]
        counts = np.array([len(shell) + len(own) for shell, own in zip(shells, pieces, strict=True)])
        real = np.arange(counts.max()) < counts[:, None]
        boxes, kinds, assets = np.zeros((*real.shape, 7)), np.full(real.shape, PADDING), np.full(real.shape, -1)
        boxes[real], assets[real] = encode(parts), [self.library.rows.get(part.asset or "", -1) for part in parts]
        kinds[real] = [n for shell, own in zip(shells, pieces, strict=True) for n in kind_ids(shell, own, self.kinds)]
        rows, used = self._rows(candidates)
        styles = _styles(self.model, self.library)[assets.clip(0)] * self._tensor(assets[..., None] >= 0, np.float32)
        self.cache.extend(rows, used, self._tensor(boxes, np.float32), self._tensor(kinds), styles)
        for candidate, logits in zip(
            candidates, self.model.kind_out(self.cache.steps[rows]).cpu().numpy(), strict=True
        ):
            candidate.kind_logits, candidate.read = logits, len(candidate.tokens)

    def fits(self, candidates: list[Candidate], kinds: list[str]) -> list[Tensor]:
        numbers = self._tensor([self.model.config.kind_id(kind) for kind in kinds])
        queries = self.model.asset_queries(self.cache.steps[self._rows(candidates)[0]], numbers).cpu()
        return [_asset_keys(self.model, self.library, kind) @ query for kind, query in zip(kinds, queries, strict=True)]

    def poses(self, queries: list[Query]) -> list[np.ndarray]:
        uniforms = [candidate.rng.random((effort.lines, UNIFORMS), np.float32) for candidate, _, effort in queries]
        drawn: dict[int, np.ndarray] = {}
        for part in self._parts([query.candidate for query in queries], list(map(len, uniforms))):
            drawn |= zip(
                part, self._draw([queries[n] for n in part], np.concatenate([uniforms[n] for n in part])), strict=True
            )
        return [drawn[n] for n in range(len(queries))]

    def _draw(self, queries: list[Query], uniforms: np.ndarray) -> list[np.ndarray]:
        counts = np.array([query.effort.lines for query in queries])
        ends, query_of = counts.cumsum(), np.repeat(np.arange(len(queries)), counts)
        # A query's anchors are spread evenly over their distribution, so that few lines cover it.
        firsts = (ends - counts)[query_of]
        uniforms[:, 0] = (uniforms[firsts, 0] + np.arange(len(uniforms)) - firsts) / counts[query_of]
        lines = Lines(
            self._tensor(query_of),
            self._tensor(uniforms, np.float32),
            self._tensor(np.repeat([query.effort.temperatures for query in queries], counts, axis=0), np.float32),
            raised=any(mount_of(query.asset) in ("surface", "wall", "ceiling") for query in queries),
        )
        reading = self.cache.reading(*self._rows([query.candidate for query in queries]))
        kinds = self._tensor([[self.model.config.kind_id(_placed_as(query.asset))] for query in queries])
        sizes = self._tensor([[query.asset.size] for query in queries], np.float32)
        drawn = draw_poses(self.model, reading, kinds, sizes, lines).cpu().numpy().astype(float)
        return [drawn[:, start:end].reshape(5, -1) for start, end in pairwise([0, *ends.tolist()])]
