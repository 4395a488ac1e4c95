"""Rooms as far as the network has read them, so that each further piece costs one token."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace

import torch
from torch import Tensor
from torch.nn.functional import pad

from .layout import LayoutModel
from .tokens import PADDING, ROOM, SHELL_KINDS

# A room's numbers must round alike whatever rooms it is batched with. So its tensors grow in fixed steps, and layers
# get their rows in whole groups, because matrix libraries take leftover rows through other code.
GROWTH, ROW_GROUP = 8, 4


@dataclass(frozen=True)
class Memory:
    """The shapes are those of one room. A batch has the rooms as a first dimension."""

    boxes: Tensor  # [slots, 7]
    kinds: Tensor  # [slots]: PADDING in the free ones, of which there is at least one
    views: Tensor  # [slots, pair_width]: all that each token has near it
    states: Tensor  # [slots, width]
    attended: Tensor  # [slots, layers, 2 × width]: keys and values
    sums: Tensor  # [4, width]: the room's type and fullness, its tally, its pieces' styles, and the step's state

    @classmethod
    def blank(cls, model: LayoutModel, room_type: int, fullness: float) -> "Memory":
        config, device = model.config, model.kind_in.weight.device
        room = model.room_input(torch.tensor([room_type], device=device), torch.tensor([fullness], device=device))
        return cls(
            boxes=room.new_zeros(0, 7),
            kinds=room.new_zeros(0, dtype=torch.long),
            views=room.new_zeros(0, config.pair_width),
            states=room.new_zeros(0, config.width),
            attended=room.new_zeros(0, config.layers, 2 * config.width),
            sums=pad(room, (0, 0, 0, 3)),
        )

    @classmethod
    def stacked(cls, rooms: Sequence["Memory"]) -> "Memory":
        return cls(*(torch.stack([getattr(room, f.name) for room in rooms]) for f in fields(cls)))

    def rooms(self, count: int) -> list["Memory"]:
        return [Memory(*(table[n] for table in vars(self).values())) for n in range(count)]

    def with_space_for(self, tokens: int) -> "Memory":
        if (more := (tokens // GROWTH + 1) * GROWTH - len(self.kinds)) <= 0:
            return self
        boxes, views, states = (pad(table, (0, 0, 0, more)) for table in (self.boxes, self.views, self.states))
        kinds, attended = pad(self.kinds, (0, more), value=PADDING), pad(self.attended, (0, 0, 0, 0, 0, more))
        return replace(self, boxes=boxes, kinds=kinds, views=views, states=states, attended=attended)


def whole_groups(rows: int) -> int:
    return (rows + ROW_GROUP - 1) // ROW_GROUP * ROW_GROUP


def read_on(model: LayoutModel, memory: Memory, boxes: Tensor, kinds: Tensor, styles: Tensor) -> None:
    """Add the same number of tokens to each room of a batch, in place. The first call brings the whole shell.

    The result is that of `LayoutModel.read`, because no earlier token attends to a piece.
    """
    rooms, count = kinds.size(0), kinds.size(1)
    room, column = (torch.arange(n, device=kinds.device) for n in (rooms, memory.kinds.shape[1]))
    earlier = memory.kinds != PADDING
    slots = earlier.sum(-1, keepdim=True) + column[: count + 1]  # the step borrows the first free one
    new = room[:, None], slots[:, :-1]
    memory.boxes[new], memory.kinds[new] = boxes, kinds
    present = memory.kinds != PADDING
    in_shell, placed = present & (memory.kinds < len(SHELL_KINDS)), (kinds >= len(SHELL_KINDS))[..., None]

    both_ways = [
        torch.stack(torch.broadcast_tensors(own[:, :, None], every[:, None]))
        for own, every in ((boxes, memory.boxes), (kinds, memory.kinds.clamp(min=0)))
    ]
    near, near_to_others = model.relate(both_ways[0], *(each.flip(0) for each in both_ways)).near.unbind()
    memory.views.add_(near_to_others.sum(dim=1))
    memory.views[new] = (near * present[:, None, :, None]).sum(dim=2)

    room_input, tally, style, step = memory.sums.unbind(1)
    styles = model.style_input(styles)
    x = model.token_input(room_input, boxes, kinds, styles, (near * in_shell[:, None, :, None]).sum(dim=2))
    tally += (x * (kinds == ROOM)[..., None] + model.tally_in(kinds) * placed).sum(dim=1)
    style += styles.sum(dim=1)
    pieces = (present & ~in_shell).sum(-1, keepdim=True).clamp(min=1)

    x = torch.cat([x, (tally + style / pieces)[:, None]], dim=1)
    mask = torch.cat([in_shell[:, None].expand(-1, count, -1), present[:, None]], dim=1) | (column == slots[..., None])
    for block, attended in zip(model.blocks, memory.attended.unbind(2), strict=True):
        x = block(x, mask, (attended, room[:, None], slots))
    x = model.norm(x)
    memory.states[new] = x[:, :-1]
    step.copy_(x[:, -1])
