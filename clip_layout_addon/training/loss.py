"""What the model is trained to predict at every step of a room."""

import math

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, pad, relu

from ..domain.kinds import CARRIED
from ..networks.layout import FullReading, LayoutModel
from ..networks.pose import MASKED, TURNS
from ..networks.tokens import BOTTOM, DEPTH, PADDING, SHELL_KINDS, TOP, WALL, WIDTH, YAW, X, Y
from .corpus import Batch

AT_A_WALL = 0.15
NEAR_A_PIECE = 0.7


def anchor_labels(reading: FullReading, carried: Tensor) -> Tensor:
    """Each piece's anchor, from geometry alone: [rooms, pieces].

    It is what carries the piece, else the wall that it backs onto, else a larger piece near it, else the nearest wall.
    """
    tokens = reading.tokens
    x, y, turn, half_x, half_y, bottom, top = reading.relative[:, :, tokens.shell :].transpose(1, 2).unbind(-1)
    anchors, pieces = tokens.boxes[:, None], tokens.boxes[:, tokens.shell :, None]
    half_width, half_depth = anchors[..., WIDTH] / 2, anchors[..., DEPTH] / 2
    askew = ((4 * turn).cos() < 0.99).float()

    to_wall = torch.hypot(y + half_y, relu(x.abs() - half_width)) + 10 * (y > 0)
    facing_away = turn.cos() > 0.99
    standing = (bottom < 1.5) & (top > 0.08)
    distant_wall = 2 + to_wall + 3 * ~facing_away + 3 * askew + 2 * (half_width < 0.5)
    wall_cost = torch.where(facing_away & (top > 0.08) & (to_wall < AT_A_WALL), to_wall, distant_wall)

    gap = torch.hypot(relu(x.abs() - half_x - half_width), relu(y.abs() - half_y - half_depth))
    area = anchors[..., WIDTH] * anchors[..., DEPTH]
    larger = (area > 1.2 * pieces[..., WIDTH] * pieces[..., DEPTH]) | ~standing
    host = (tokens.kinds[:, None] >= len(SHELL_KINDS)) & (anchors[..., BOTTOM] < 0.01) & (anchors[..., TOP] > 0.08)
    piece_cost = 1 + 0.5 * gap - 0.25 * area.clamp(max=3) + 0.3 * x.abs().clamp(max=1) * ~standing + 0.3 * askew
    piece_cost = piece_cost.masked_fill(~(host & larger & (gap < NEAR_A_PIECE)), math.inf)
    within = (x.abs() < half_width) & (y.abs() < half_depth) & (bottom < anchors[..., TOP] + 0.03)
    piece_cost = piece_cost.masked_fill(host & within & carried[..., None], -1)

    cost = torch.where(tokens.kinds[:, None] == WALL, wall_cost, piece_cost)
    return cost.masked_fill(~reading.visible[:, :-1], math.inf).argmin(-1)


def _wishes(model: LayoutModel, codes: Tensor, kinds: Tensor, known: Tensor, room_types: Tensor) -> Tensor:
    """The taste's wish at every step, from the known assets before it: [rooms, steps, code]."""
    rooms, steps = kinds.shape
    earlier = known[:, None].expand(-1, steps, -1).tril(-1).flatten(0, 1)
    codes, before, room_types = (each.repeat_interleave(steps, dim=0) for each in (codes, kinds, room_types))
    wishes = model.taste.wish(codes, before, earlier, kinds.flatten(), room_types)
    return wishes.unflatten(0, (rooms, steps)) * known[..., None]


def losses(model: LayoutModel, batch: Batch, device: torch.device, blur: float = 0.0) -> dict[str, Tensor]:
    """The mean negative log-likelihood of each decision."""
    tokens, offered = batch.tokens.to(device), batch.offered
    step = torch.arange(offered.slots.shape[1] + 1, device=device)
    reading = model.read(tokens, step)

    # Step n predicts piece n. The last step has no piece, so everything is padded by one.
    is_piece = pad(tokens.kinds[:, tokens.shell :] != PADDING, (0, 1))
    taught = (step >= batch.given.to(device)[:, None]) & (step <= is_piece.sum(-1, keepdim=True))
    posed = taught & is_piece
    kinds = pad(tokens.kinds[:, tokens.shell :] - len(SHELL_KINDS), (0, 1)).clamp(min=0)
    slots, room = pad(offered.slots, (0, 1)).to(device), torch.arange(len(kinds), device=device)[:, None]
    anchors = pad(anchor_labels(reading, model.are(kinds[:, :-1], CARRIED)), (0, 1))
    column = (tokens.shell + step).clamp(max=tokens.kinds.shape[1] - 1)
    pose = reading.relative[room, anchors, column]
    turns = (pose[..., YAW] * TURNS / math.tau).round().long() % TURNS

    sizes, slot_kinds = pad(offered.piece_sizes, (0, 0, 0, 1), value=1).to(device), offered.kinds.to(device)
    keys = model.asset_keys(offered.styles.to(device), offered.sizes.to(device), slot_kinds)
    on_offer = (slot_kinds[:, None] == kinds[..., None]) & offered.present.to(device)[:, None]
    asset_logits = model.asset_queries(reading.steps, kinds) @ keys.mT
    if offered.looks is not None:
        codes = model.taste.codes(offered.looks.to(device))
        known = pad(offered.piece_styles.any(dim=-1), (0, 1)).to(device)
        asset_logits = asset_logits + _wishes(model, codes[room, slots], kinds, known, tokens.room_types) @ codes.mT
    intent = model.intent(reading, kinds, sizes)
    around = model.surroundings(reading, intent, kinds, sizes, anchors)

    def choice(logits: Tensor, labels: Tensor, where: Tensor = posed) -> Tensor:
        return cross_entropy(logits[where], labels[where], reduction="none")

    terms = {
        "kind": choice(model.kind_logits(reading), kinds.masked_fill(~is_piece, model.config.stop), taught),
        "asset": choice(asset_logits.masked_fill(~on_offer, MASKED), slots),
        "anchor": choice(model.anchor_logits(reading, intent), anchors),
        "turn": choice(model.pose.turn(around.context), turns),
        "ahead": -model.pose.ahead(around, turns).log_prob(pose[..., Y], blur)[posed],
        "along": -model.pose.along(around, turns, pose[..., Y]).log_prob(pose[..., X], blur)[posed],
        "rise": -model.pose.rise(around, pose[..., X], pose[..., Y]).log_prob(pose[..., BOTTOM], blur)[posed],
    }
    return {name: term.sum() / max(1, len(term)) for name, term in terms.items()}
