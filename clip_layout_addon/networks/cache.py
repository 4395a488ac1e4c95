"""The rooms of a batch as far as the network has read them, so that each further piece costs one token."""

import torch
from torch import Tensor
from torch.nn.functional import pad

from .layout import LayoutModel, Reading
from .tokens import PADDING, ROOM, SHELL_KINDS


class Cache:
    """Reading on gives what `LayoutModel.read` gives, because no earlier token attends to a piece."""

    def __init__(self, model: LayoutModel, room_types: Tensor, fullness: Tensor, slots: int) -> None:
        self.model, config, rooms = model, model.config, len(room_types)
        self.rooms = model.room_input(room_types, fullness)
        zeros = self.rooms.new_zeros
        self.boxes, self.kinds = zeros(rooms, slots, 7), torch.full((rooms, slots), PADDING, device=room_types.device)
        self.views, self.states = zeros(rooms, slots, config.pair_width), zeros(rooms, slots, config.width)
        self.attended = [zeros(rooms, slots, 2 * config.width) for _ in model.blocks]  # keys and values
        self.tallies, self.styles, self.steps = (zeros(rooms, config.width) for _ in range(3))

    def clear(self, rooms: Tensor) -> None:
        self.kinds[rooms], self.tallies[rooms], self.styles[rooms] = PADDING, 0, 0

    def extend(self, rooms: Tensor, used: int, boxes: Tensor, kinds: Tensor, styles: Tensor) -> None:
        """Read tokens, [rooms, count] with PADDING at the end. The first call for a room brings its whole shell.

        `used` is the most tokens that any of the rooms has already.
        """
        model, count = self.model, kinds.shape[1]
        self._reserve(width := used + count + 1)
        column, row = torch.arange(width, device=kinds.device), rooms[:, None]
        filled = (self.kinds[rooms, :width] != PADDING).sum(-1, keepdim=True)
        slots = filled + column[: count + 1]  # the last is the step's
        new = row, slots[:, :-1]
        self.boxes[new], self.kinds[new] = boxes, kinds
        every_box, every_kind = self.boxes[rooms, :width], self.kinds[rooms, :width]
        present, real, placed = every_kind != PADDING, kinds != PADDING, (kinds >= len(SHELL_KINDS))[..., None]
        in_shell, kinds = present & (every_kind < len(SHELL_KINDS)), kinds.clamp(min=0)

        if used:
            both_ways = [
                torch.stack(torch.broadcast_tensors(own[:, :, None], every[:, None]))
                for own, every in ((boxes, every_box), (kinds, every_kind.clamp(min=0)))
            ]
            near, near_to_others = model.relate(both_ways[0], *(each.flip(0) for each in both_ways)).near.unbind()
            self.views[:, :width].index_add_(0, rooms, (near_to_others * real[:, :, None, None]).sum(dim=1))
        else:
            near = model.relate(boxes[:, :, None], every_box[:, None], every_kind.clamp(min=0)[:, None]).near
        views, shell_views = (torch.stack([present, in_shell], dim=1)[:, None].float() @ near).unbind(2)
        self.views[new] = views

        x = model.token_input(self.rooms[rooms], boxes, kinds, styles, shell_views)
        tallied = x * (real & (kinds == ROOM))[..., None] + model.tally_in(kinds) * placed
        tally = self.tallies[rooms] + tallied.sum(dim=1)
        style = self.styles[rooms] + styles.sum(dim=1)
        self.tallies[rooms], self.styles[rooms] = tally, style
        x = torch.cat([x, (tally + style / (present & ~in_shell).sum(-1, keepdim=True).clamp(min=1))[:, None]], dim=1)
        mask = torch.cat([in_shell[:, None].expand(-1, count, -1), present[:, None]], dim=1)
        mask |= column == slots[..., None]
        for block, attended in zip(model.blocks, self.attended, strict=True):
            x = block(x, mask, (attended, row, slots))
        x = model.norm(x)
        self.states[new], self.steps[rooms] = x[:, :-1], x[:, -1]

    def reading(self, rooms: Tensor, used: int) -> Reading:
        """With one step a room."""
        boxes, kinds, states, views = (
            t[:, :used].index_select(0, rooms) for t in (self.boxes, self.kinds, self.states, self.views)
        )
        return Reading(boxes, kinds, self.steps[rooms, None], states, (kinds != PADDING)[:, None], views[:, None])

    def _reserve(self, slots: int) -> None:
        if (more := slots - self.kinds.shape[1]) > 0:
            more += slots // 2
            self.kinds = pad(self.kinds, (0, more), value=PADDING)
            tables = (self.boxes, self.views, self.states, *self.attended)
            self.boxes, self.views, self.states, *self.attended = (pad(table, (0, 0, 0, more)) for table in tables)
