"""What a room asks of the default network. Each class answers a batch of rooms whose tensors have one shape."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from ...library.index import Library
from ...models.drawing import draw_poses
from ...models.layout import LayoutModel, Reading
from ...models.memory import Memory, read_on
from ...models.tokens import PADDING
from ...scene.room import Vector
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
        memory = Memory.stacked([question.memory for question in questions])
        device, model = memory.kinds.device, self.model
        boxes = torch.from_numpy(np.stack([question.boxes for question in questions]))
        kinds, rows = torch.tensor([(question.kinds, question.rows) for question in questions]).unbind(1)
        styles = self.library.centred[rows] * (rows >= 0)[..., None]
        read_on(model, memory, boxes.to(device), kinds.to(device), styles.to(device))
        steps, every_kind = memory.sums[:, -1:], torch.arange(len(model.config.kinds), device=device)
        queries = model.asset_queries(steps.expand(-1, len(every_kind), -1), every_kind.expand(len(steps), -1))
        return list(map(Thought, memory.rooms(), model.kind_out(steps[:, 0]).cpu().unbind(), queries.cpu().unbind()))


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
        boxes, token_kinds, views, states, sums = (
            torch.stack([getattr(question.memory, name) for question in questions])
            for name in ("boxes", "kinds", "views", "states", "sums")
        )
        reading = Reading(boxes, token_kinds, sums[:, -1:], states, token_kinds[:, None] != PADDING, views[:, None])
        kinds, sizes, obstacles = (
            torch.from_numpy(np.array(column, dtype)).to(boxes.device)
            for column, dtype in (
                ([[question.kind] for question in questions], np.int64),
                ([[question.size] for question in questions], np.float32),
                ([question.obstacles for question in questions], np.int64),
            )
        )
        luck = torch.stack([question.luck for question in questions]).to(boxes.device)
        poses = draw_poses(self.model, reading, kinds, sizes, luck, self.temperature, self.everywhere)
        misfits = clashes(self.model.config.kinds, poses, kinds, sizes, boxes, obstacles)
        columns = (column.tolist() for column in (*vars(poses).values(), misfits))
        return [list(zip(*room, strict=True)) for room in zip(*columns, strict=True)]
