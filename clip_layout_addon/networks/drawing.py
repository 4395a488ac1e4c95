"""Poses for one piece in each of many rooms.

A *line* is a drawn anchor, turn and distance ahead. Along each, several distinct places are drawn: they cost little
more than one, and one that is taken leaves the others. Lines often coincide, so each head runs once for those that do.
"""

from dataclasses import dataclass
from functools import cache

import torch
from torch import Tensor

from .layout import LayoutModel, Reading
from .mixture import pick
from .pose import MASKED, TURNS, Surroundings, turn_angle
from .tokens import TOP, YAW, X, Y

PLACES = 5  # along each line
UNIFORMS = 7 + PLACES  # random numbers that a line takes
ALIKE_AHEAD = 0.01  # the precision that training asks for
RAREST_ANCHOR = 3.0  # nats below the likeliest, after tempering
NOISES, MOST_COMPONENTS = 256, 2048


@dataclass(frozen=True)
class Lines:
    room: Tensor  # [lines]: its place in the reading
    uniforms: Tensor  # [lines, UNIFORMS]
    temperatures: Tensor  # [lines, 3]: of the anchor, of the other choices, and of the noise about a mean
    raised: bool  # whether any of the pieces is off the floor


def draw_poses(model: LayoutModel, reading: Reading, kinds: Tensor, sizes: Tensor, lines: Lines) -> Tensor:
    """[5, lines, PLACES]: x, y, yaw, the height of the underside, and the log-likelihood. The first is a fair draw."""
    for_anchor, for_turn, for_y, for_z, for_places, for_x = lines.uniforms[:, None].split([1, 1, 2, 2, 1, PLACES], -1)
    of_anchor, of_choices, of_noise = lines.temperatures[:, None, None].unbind(-1)
    intent = model.intent(reading, kinds, sizes)
    anchor_logits = model.anchor_logits(reading, intent).log_softmax(-1)[lines.room]
    rarest = torch.where(of_anchor > 2, -RAREST_ANCHOR, MASKED)  # a wide search tries every wall and piece
    tempered = (anchor_logits / of_anchor).maximum(rarest).where(anchor_logits > MASKED / 2, MASKED)
    anchors = pick(tempered, for_anchor)[:, 0]

    places, by_place = _distinct(lines.room, anchors, reading.kinds.shape[1])
    around = _surroundings(model, reading, intent, kinds, sizes, *places)
    turn_logits = model.pose.turn(around.context).log_softmax(-1)[by_place]
    turns = pick(turn_logits / of_choices, for_turn)[:, 0]

    (place, turn), by_turn = _distinct(by_place, turns, TURNS)
    ahead = model.pose.ahead(around.rows(place), turn[:, None]).rows(by_turn)
    y, y_likelihood = ahead.drawn(for_y, of_choices, of_noise)

    cells = (y[:, 0] / ALIKE_AHEAD).round().long().clamp(-(2**14), 2**14 - 1) + 2**14
    (turned, cell), by_line = _distinct(by_turn, cells, 2**15)
    along = model.pose.along(around.rows(place[turned]), turn[turned, None], (cell[:, None] - 2**14) * ALIKE_AHEAD)
    gumbels = _gumbels(kinds.device)[(for_places[..., 0] * NOISES).long(), : along.logits.shape[-1]]
    x, x_likelihood = along.rows(by_line).distinct(gumbels, for_x, of_choices, of_noise)

    y, z = y.expand_as(x), torch.zeros_like(x)
    if lines.raised:
        rise = model.pose.rise(around.rows(by_place, features=False), x, y)
        z, _ = rise.drawn(for_z.expand(-1, PLACES, -1), of_choices, of_noise / 2)
    anchor = reading.boxes[lines.room, anchors, None]
    cos, sin, yaw = anchor[..., YAW].cos(), anchor[..., YAW].sin(), anchor[..., YAW] + turn_angle(turns)[:, None]
    chosen = anchor_logits.gather(-1, anchors[:, None, None]) + turn_logits.gather(-1, turns[:, None, None])
    x, y = anchor[..., X] + cos * x - sin * y, anchor[..., Y] + sin * x + cos * y
    return torch.stack([x, y, yaw.expand_as(x), z, chosen[..., 0] + y_likelihood + x_likelihood])


@cache
def _gumbels(device: torch.device) -> Tensor:
    """A line picks a row. Fresh noise for each component would tie a room's draws to the largest in its batch."""
    uniforms = torch.rand(NOISES, MOST_COMPONENTS, generator=torch.Generator().manual_seed(0)).clamp(1e-6, 1 - 1e-6)
    return -(-uniforms.log()).log().to(device)


def _distinct(first: Tensor, second: Tensor, seconds: int) -> tuple[tuple[Tensor, Tensor], Tensor]:
    """The distinct pairs, and which of them each pair is."""
    pairs, which = (first * seconds + second).unique(return_inverse=True)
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
        visible=reading.visible[room],
        kinds=token_kinds,
        level=model.level(kinds[room], own[..., TOP]),
    )
