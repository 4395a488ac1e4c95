"""The pose of a piece in the frame of its anchor: the turn, how far ahead, how far along, and how high."""

import math
from dataclasses import dataclass, replace

import torch
from torch import Tensor, nn
from torch.nn.functional import relu, softplus

from .mixture import Mixture
from .tokens import BOTTOM, DEPTH, DOOR, ROOM, TOP, WALL, WIDTH, WINDOW, X, Y, half_extents

RISES = 6
EYE_LEVEL = 1.5
TURNS = 72  # steps of 5°, so that parallel is exactly parallel
MASKED = -1e4

# Each box proposes a centre for the piece at: its own + a × its half extent + b × the piece's half extent.
# That is: centred on it, touching it on either side, and flush with either of its edges.
ALIGNMENTS = ((0.0, 0.0), (-1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (1.0, -1.0))


def turn_angle(turn: Tensor) -> Tensor:
    return turn * (math.tau / TURNS)


def mlp(inputs: int, hidden: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, hidden), nn.ReLU(inplace=True), nn.Linear(hidden, outputs))


def _spreads(raw: Tensor) -> Tensor:
    return 0.2 * softplus(raw.clamp(min=-15), beta=2)


@dataclass(frozen=True)
class Surroundings:
    """What one anchor sees, for each of several draws or steps."""

    context: Tensor  # [rooms, draws, width]
    size: Tensor  # [rooms, draws, 3], of the piece to place
    boxes: Tensor  # [rooms, draws, tokens, 7], in the anchor's frame
    features: Tensor  # [rooms, draws, tokens, pair_width]
    visible: Tensor  # [rooms, draws, tokens]
    kinds: Tensor  # [rooms, tokens]
    level: Tensor  # [rooms, draws]: what is no taller than this is not in the piece's way

    def rows(self, rooms: Tensor, features: bool = True) -> "Surroundings":
        """The features are most of it, and `rise` needs none."""
        taken = {name: t.index_select(0, rooms) for name, t in vars(self).items() if features or name != "features"}
        return replace(self, **taken)


class AxisHead(nn.Module):
    """A mixture with components at every box in view.

    Furniture lines up with other things. Means that start from those things hit a corner, the middle of a window
    or the side of a bed to the centimetre, which free means only approach.
    """

    def __init__(self, width: int, pair_width: int, hints: int) -> None:
        super().__init__()
        self.from_context = nn.Linear(width, pair_width)
        self.from_hints = nn.Linear(hints, pair_width)
        self.mix = nn.Linear(pair_width, pair_width)
        self.from_all = mlp(pair_width + width, width, pair_width)
        self.out = mlp(pair_width, pair_width, 3 * len(ALIGNMENTS))
        self.alignments: Tensor
        self.register_buffer("alignments", torch.tensor(ALIGNMENTS), persistent=False)

    def forward(self, around: Surroundings, context: Tensor, hints: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Logits, offsets and spreads, each [rooms, draws, tokens, alignments]."""
        hidden = self.mix(relu(around.features + self.from_context(context)[:, :, None] + self.from_hints(hints)))
        pooled = (relu(hidden) * around.visible[..., None]).amax(dim=2)
        hidden = relu(hidden + self.from_all(torch.cat([pooled, context], dim=-1))[:, :, None])
        logits, offsets, spreads = self.out(hidden).chunk(3, dim=-1)
        return logits.masked_fill(~around.visible[..., None], MASKED), 0.25 * offsets, _spreads(spreads)

    def proposals(self, centres: Tensor, extents: Tensor, own_extent: Tensor) -> Tensor:
        theirs, own = self.alignments.T
        return centres[..., None] + extents[..., None] * theirs + own_extent[..., None, None] * own


class PoseHead(nn.Module):
    def __init__(self, width: int, pair_width: int) -> None:
        super().__init__()
        self.turn = mlp(width, width, TURNS)
        self.with_turn = mlp(width + 4, width, width)
        self.ahead_axis = AxisHead(width, pair_width, hints=2)
        self.along_axis = AxisHead(width, pair_width, hints=4 + len(ALIGNMENTS) * 3)
        self.with_ahead = nn.Linear(2, width)
        self.crowding = nn.Linear(width, 3)
        self.rise_out = mlp(width + 3, width // 2, 3 * RISES)

    def _turned(self, around: Surroundings, turn: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        angle = turn_angle(turn)
        half_x, half_y = half_extents(around.size[..., 0], around.size[..., 1], angle)
        described = torch.stack([angle.cos(), angle.sin(), half_x, half_y], dim=-1)
        return around.context + self.with_turn(torch.cat([around.context, described], dim=-1)), half_x, half_y

    def ahead(self, around: Surroundings, turn: Tensor) -> Mixture:
        context, half_x, half_y = self._turned(around, turn)
        boxes = around.boxes
        hints = torch.stack([boxes[..., WIDTH] - half_x[..., None], boxes[..., DEPTH] - half_y[..., None]], dim=-1)
        logits, offsets, spreads = self.ahead_axis(around, context, hints.tanh())
        means = self.ahead_axis.proposals(boxes[..., Y], boxes[..., DEPTH], half_y) + offsets
        return Mixture(logits.flatten(2), means.flatten(2), spreads.flatten(2))

    def along(self, around: Surroundings, turn: Tensor, y: Tensor) -> Mixture:
        context, half_x, half_y = self._turned(around, turn)
        context = context + self.with_ahead(torch.stack([y / 2, (2 * y).tanh()], dim=-1))
        boxes = around.boxes
        apart = boxes[..., Y] - y[..., None]
        gap = apart.abs() - boxes[..., DEPTH] - half_y[..., None]
        spare = boxes[..., WIDTH] - half_x[..., None]
        proposals = self.along_axis.proposals(boxes[..., X], boxes[..., WIDTH], half_x)
        crowded = _crowding(around, proposals, half_x, in_line=gap < -0.01)
        hints = torch.cat([torch.stack([apart, gap, 8 * gap, spare], dim=-1).tanh(), crowded.flatten(3)], dim=-1)
        logits, offsets, spreads = self.along_axis(around, context, hints)
        logits = logits + (crowded * 4 * self.crowding(context)[:, :, None, None]).sum(-1)
        return Mixture(logits.flatten(2), (proposals + offsets).flatten(2), spreads.flatten(2))

    def rise(self, around: Surroundings, x: Tensor, y: Tensor) -> Mixture:
        """The height of the underside. The means start from the floor, the ceiling, eye level and what is below."""
        boxes, height = around.boxes, around.size[..., 2].expand_as(x)
        gap_x, gap_y = (boxes[..., X] - x[..., None]).abs(), (boxes[..., Y] - y[..., None]).abs()
        under = (gap_x < boxes[..., WIDTH] + 0.05) & (gap_y < boxes[..., DEPTH] + 0.05) & (boxes[..., BOTTOM] < 0.01)
        below = (boxes[..., TOP] * (under & around.visible & (around.kinds[:, None] > WINDOW))).amax(dim=-1)
        ceiling, context = boxes[..., 0, TOP].expand_as(x), around.context.expand(*x.shape, -1)
        starts = [0 * below, below, below / 2, below + 0.5, EYE_LEVEL - height / 2, ceiling - height]
        hints = torch.stack([below, ceiling - 2.6, (4 * (below + height / 2 - 1.3)).tanh()], dim=-1)
        logits, offsets, spreads = self.rise_out(torch.cat([context, hints], dim=-1)).chunk(3, dim=-1)
        return Mixture(logits, torch.stack(starts, dim=-1) + 0.25 * offsets, _spreads(spreads))


def _crowding(around: Surroundings, proposals: Tensor, half_x: Tensor, in_line: Tensor) -> Tensor:
    """How much the piece would overlap walls and doors, windows, and furniture at each proposal: [..., 3]."""
    boxes, kinds = around.boxes, around.kinds[:, None]
    level = around.level[..., None]
    standing = (
        around.visible & in_line & (kinds != ROOM) & (boxes[..., BOTTOM] < level + 1.4) & (boxes[..., TOP] > level)
    )
    counts, few = standing.float().topk(int(standing.sum(-1).max()))  # only a few of the boxes are in line
    kinds, x, width = (
        column.expand_as(standing).gather(-1, few) for column in (kinds, boxes[..., X], boxes[..., WIDTH])
    )
    groups = (
        torch.stack([(kinds == WALL) | (kinds == DOOR), kinds == WINDOW, kinds > WINDOW], dim=-1) * counts[..., None]
    )
    reach = 5 * (width + half_x[..., None] - 0.03)
    overlap = reach[..., None].sub((x[..., None] - proposals.flatten(2)[:, :, None]).abs_(), alpha=5)
    counted = (groups.mT @ overlap.clamp_(0, 1)).mT
    return counted.clamp(max=1).unflatten(2, proposals.shape[2:])
