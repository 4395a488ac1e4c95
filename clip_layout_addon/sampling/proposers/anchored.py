"""The default model's proposals."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import torch
from torch import Tensor

from ...domain.asset import Asset
from ...domain.room import Piece
from ...networks.drawing import LUCK
from ...networks.layout import LayoutModel
from ...networks.memory import Memory, whole_groups
from ...networks.tokens import ROOM, encode, kind_ids
from ..batching import ask
from ..offer import asset_keys, codes_of, looks_of, on_offer, style_codes, taste_of
from .base import Draw, Proposer
from .questions import DrawPoses, NewTokens, NextPiece, ReadOn, Thought

RECALLED = 3  # of a room's latest states. Its first is kept too, for starting again


@dataclass(frozen=True)
class Recollection:
    walls: list[Piece]  # stands for the room, as all of its sites share the list
    fullness: float
    parts: list[Piece]  # the shell, and then the pieces as they were read
    kinds: list[int]
    shell: int
    thought: Thought


class AnchoredProposer(Proposer):
    model: LayoutModel

    @cached_property
    def _read(self) -> Recollection:
        """It goes on from the fullest state that has no piece but these."""
        recalled, wanted = self.means.recalled, {id(piece) for piece in self.pieces}
        recalled[:] = [r for r in recalled if r.walls is self.site.walls and r.fullness == self.means.fullness]
        usable = (r for r in recalled if wanted.issuperset(map(id, r.parts[r.shell :])))
        if before := max(usable, key=lambda r: len(r.parts), default=None):
            known = set(map(id, before.parts))
            parts, kinds, memory, shell = before.parts, before.kinds, before.thought.memory, []
        else:
            known, parts, kinds, shell = set(), [], [], self.shell
            memory = Memory.blank(self.model, self.room_type_id, self.means.fullness)
        pieces = [piece for piece in self.pieces if id(piece) not in known]
        if before and not pieces:
            return before
        new, new_kinds = shell + pieces, kind_ids(shell, pieces, self.kinds)
        parts, memory = parts + new, memory.with_space_for(len(parts) + len(new))
        rows = [self.library.rows.get(part.asset or "", -1) for part in new]
        reader = ReadOn(self.model, self.library, len(memory.kinds), len(new))
        thought = ask(reader, NewTokens(memory, encode(new, parts[0]), new_kinds, rows))
        first_piece = len(parts) - len(self.pieces)
        recalled.append(
            Recollection(self.site.walls, self.means.fullness, parts, kinds + new_kinds, first_piece, thought)
        )
        del recalled[1:-RECALLED]
        return recalled[-1]

    def _kind_logits(self) -> Tensor:
        return self._read.thought.kind_logits

    def _fit(self, kind: str) -> Tensor:
        query = self._read.thought.asset_queries[self.model.config.kind_id(kind)]
        return asset_keys(self.model, self.library, kind) @ query

    def asset_scores(self, kind: str, matching: Sequence[Piece], liking: float = 1.0) -> Tensor:
        known = [piece for piece in matching if piece.asset in self.library.rows or piece.clip_look]
        rows, looks = [self.library.rows.get(piece.asset or "", -1) for piece in known], looks_of(self.library, known)
        codes = codes_of(self.model, looks) if -1 in rows else style_codes(self.model, self.library)[rows]
        kind_id = self.model.config.kind_id
        ids = torch.tensor([[self.room_type_id, kind_id(kind), *(kind_id(piece.kind) for piece in known)]])
        wish = taste_of(self.model).wish(codes[None], ids[:, 2:], 1, ids[:, 1], ids[:, 0])[0]
        return on_offer(self.model, self.library, kind).scores(self.fit(kind), wish * (1 if known else liking), looks)

    def poses(self, asset: Asset, count: int, temperature: float, everywhere: bool = False) -> list[Draw]:
        read, imagined = self._read, set(map(id, self.imagined))
        parts, memory = read.parts, read.thought.memory
        obstacles = [
            ROOM if part.outline or asset.outline or id(part) in imagined else kind
            for part, kind in zip(parts, read.kinds, strict=True)
        ]
        obstacles += [ROOM] * (len(memory.kinds) - len(parts))
        luck = torch.rand(whole_groups(count), LUCK, generator=self.generator)
        question = NextPiece(memory, self.model.config.kind_id(asset.kind), asset.size, obstacles, luck)
        rows = ask(DrawPoses(self.model, len(obstacles), len(luck), temperature, everywhere), question)
        return [
            Draw(score, self.site, asset, (*parts[n].point(x, y), parts[n].yaw + turn, z), misfit)
            for score, n, x, y, turn, z, misfit in rows[:count]
        ]
