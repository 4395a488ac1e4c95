"""What a room asks of the default network. Each class answers a batch of rooms whose tensors have one shape."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import torch
from torch import Tensor

from ...domain.room import Vector
from ...library.index import Library
from ...networks.drawing import draw_poses
from ...networks.layout import LayoutModel, Reading
from ...networks.memory import Memory, read_on, whole_groups
from ...networks.replay import Replay
from ...networks.tokens import PADDING
from ..screening import clashes

# A draw's likelihood, anchor, x, y, turn and underside, and whether it plainly does not fit.
Row = tuple[float, int, float, float, float, float, bool]


@dataclass(frozen=True)
class NewTokens:
    memory: Memory
    boxes: np.ndarray
    kinds: list[int]
    rows: list[int]  # in the library, or -1


@dataclass(frozen=True)
class Thought:
    memory: Memory
    kind_logits: Tensor  # this and the next are on the CPU
    asset_queries: Tensor  # [kinds, width]


@dataclass(frozen=True)
class ReadOn:
    model: LayoutModel
    library: Library
    slots: int
    tokens: int

    def __call__(self, questions: Sequence[NewTokens]) -> list[Thought]:
        asked = len(questions)
        questions = [*questions, *[questions[0]] * (whole_groups(asked) - asked)]
        memory = Memory.stacked([question.memory for question in questions])
        boxes = torch.from_numpy(np.stack([question.boxes for question in questions]))
        kinds, rows = torch.from_numpy(np.array([(q.kinds, q.rows) for q in questions], np.int64)).unbind(1)
        styles = self.library.centred[rows] * (rows >= 0)[..., None]
        new = (tensor.to(memory.kinds.device) for tensor in (boxes, kinds, styles))
        logits, queries = (part[:asked].cpu().unbind() for part in _reading(self.model)(*new, *vars(memory).values()))
        return list(map(Thought, memory.rooms(asked), logits, queries))


@lru_cache(maxsize=2)
def _reading(model: LayoutModel) -> Replay:
    def read(boxes: Tensor, kinds: Tensor, styles: Tensor, *tables: Tensor) -> tuple[Tensor, ...]:
        read_on(model, memory := Memory(*tables), boxes, kinds, styles)
        steps, every_kind = memory.sums[:, -1:], torch.arange(len(model.config.kinds), device=kinds.device)
        queries = model.asset_queries(steps.expand(-1, len(every_kind), -1), every_kind.expand(steps.size(0), -1))
        return model.kind_out(steps[:, 0]), queries

    return Replay(read)


@dataclass(frozen=True)
class NextPiece:
    memory: Memory
    kind: int
    size: Vector
    obstacles: list[int]  # see `clashes`
    luck: Tensor


@dataclass(frozen=True)
class DrawPoses:
    model: LayoutModel
    slots: int
    draws: int
    temperature: float
    everywhere: bool

    def __call__(self, questions: Sequence[NextPiece]) -> list[list[Row]]:
        tables = [
            torch.stack([getattr(question.memory, name) for question in questions])
            for name in ("boxes", "kinds", "views", "states", "sums")
        ]
        wishes = (
            np.array([[question.kind] for question in questions], np.int64),
            np.array([[question.size] for question in questions], np.float32),
            np.array([question.obstacles for question in questions], np.int64),
            np.array(self.temperature, np.float32),
        )
        luck = torch.stack([question.luck for question in questions])
        inputs = (tensor.to(tables[0].device) for tensor in (*map(torch.from_numpy, wishes), luck))
        columns = (column.tolist() for column in _drawing(self.model, self.everywhere)(*inputs, *tables))
        return [list(zip(*room, strict=True)) for room in zip(*columns, strict=True)]


@lru_cache(maxsize=4)
def _drawing(model: LayoutModel, everywhere: bool) -> Replay:
    def draw(*tensors: Tensor) -> tuple[Tensor, ...]:
        kinds, sizes, obstacles, temperature, luck, boxes, token_kinds, views, states, sums = tensors
        reading = Reading(boxes, token_kinds, sums[:, -1:], states, token_kinds[:, None] != PADDING, views[:, None])
        poses = draw_poses(model, reading, kinds, sizes, luck, temperature, everywhere)
        return *vars(poses).values(), clashes(model.config.kinds, poses, kinds, sizes, boxes, obstacles)

    return Replay(draw)
