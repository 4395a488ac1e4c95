"""Many poses for one piece in each of many rooms.

Most of a room's draws share their anchor, turn and distance ahead, so each head runs once for each distinct input.
"""

from dataclasses import dataclass, replace

import torch
from torch import Tensor
from torch.nn.functional import pad

from .layout import LayoutModel, Reading
from .memory import ROW_GROUP, whole_groups
from .mixture import pick
from .pose import MASKED, TURNS, Surroundings, turn_angle
from .tokens import PADDING, TOP

LUCK = 8  # uniform numbers for each draw
EVERY_ANCHOR = -6.0  # the least log-probability of a wall or piece when the draws are to go everywhere
ALIKE_AHEAD = 0.01  # the precision that training asks for


@dataclass(frozen=True)
class Poses:
    """Each is [rooms, draws], in the frame of the anchor."""

    likelihoods: Tensor
    anchors: Tensor
    x: Tensor
    y: Tensor
    turns: Tensor  # radians
    bottoms: Tensor


def draw_poses(
    model: LayoutModel,
    reading: Reading,
    kinds: Tensor,
    sizes: Tensor,
    luck: Tensor,
    temperature: Tensor,
    everywhere: bool,
) -> Poses:
    """`luck` is [rooms, draws in whole groups, LUCK]. Above a temperature of 1 the choice of anchor widens too."""
    (rooms, draws, _), slots = luck.shape, reading.kinds.shape[1]
    for_anchor, for_turn, for_y, for_x, for_z = luck.view(-1, 1, LUCK).split([1, 1, 2, 2, 2], dim=-1)
    room = torch.arange(rooms * draws, device=luck.device) // draws
    grouped = replace(reading, steps=reading.steps.expand(-1, ROW_GROUP, -1))
    intent = model.intent(grouped, kinds.expand(-1, ROW_GROUP), sizes.expand(-1, ROW_GROUP, -1))
    intent, anchor_logits = intent[:, :1], model.anchor_logits(reading, intent)[:, :1].log_softmax(-1)
    if everywhere:
        tempered = anchor_logits.clamp(min=EVERY_ANCHOR).where(anchor_logits > MASKED / 2, MASKED) / 4
    else:
        tempered = anchor_logits / temperature.clamp(min=1) ** 2
    anchors = pick(tempered, for_anchor, room)[:, 0]

    places, by_place = _distinct(room, anchors, slots)
    around = _surroundings(model, reading, intent, kinds, sizes, *places)
    turn_logits = model.pose.turn(around.context).log_softmax(-1)
    turns = pick(turn_logits / (temperature if everywhere else temperature.clamp(max=1)), for_turn, by_place)[:, 0]

    (place, turn), by_turn = _distinct(by_place, turns, TURNS)
    ahead = model.pose.ahead(around.rows(place), turn[:, None])
    y = (ahead.evened(2 * temperature) if everywhere else ahead).drawn(for_y, temperature, by_turn)

    cells = (y[:, 0] / ALIKE_AHEAD).round().long().clamp(-(2**14), 2**14 - 1) + 2**14
    (turned, cell), by_line = _distinct(by_turn, cells, 2**15)
    along = model.pose.along(around.rows(place[turned]), turn[turned, None], (cell[:, None] - 2**14) * ALIKE_AHEAD)
    x = (along.evened(2 * temperature) if everywhere else along).drawn(for_x, temperature, by_line)
    z = model.pose.rise(around.rows(by_place, features=False), x, y).drawn(for_z, temperature / 2)

    chosen = anchor_logits[room, 0, anchors] + turn_logits[by_place, 0, turns]
    likelihoods = chosen + (ahead.log_prob(y, rows=by_turn) + along.log_prob(x, rows=by_line))[:, 0]
    return Poses(*(column.view(rooms, draws) for column in (likelihoods, anchors, x, y, turn_angle(turns), z)))


def _distinct(first: Tensor, second: Tensor, seconds: int) -> tuple[tuple[Tensor, Tensor], Tensor]:
    """The distinct pairs, and which of them each pair is."""
    pairs, which = (first * seconds + second).unique(return_inverse=True)
    pairs = pad(pairs, (0, whole_groups(pairs.size(0)) - pairs.size(0)))
    return (pairs // seconds, pairs % seconds), which


def _surroundings(
    model: LayoutModel, reading: Reading, intent: Tensor, kinds: Tensor, sizes: Tensor, room: Tensor, anchor: Tensor
) -> Surroundings:
    """As in training, with each anchor as a room of one draw."""
    own, token_kinds = reading.boxes[room, anchor, None], reading.kinds[room]
    seen = model.relate(own[:, None], reading.boxes[room, None], token_kinds.clamp(min=0)[:, None])
    known = intent[room], reading.states[room, anchor, None], reading.views[room, :, anchor]
    return Surroundings(
        context=model.anchor_in(torch.cat(known, dim=-1)),
        size=sizes[room],
        boxes=seen.relative,
        features=seen.pairs + model.neighbour_in(reading.states)[room, None],
        visible=token_kinds[:, None] != PADDING,
        kinds=token_kinds,
        level=model.level(kinds[room], own[..., TOP]),
    )
