"""CLIP-Layout: reads a room and its pieces, and predicts the next piece's kind, asset, anchor and pose."""

from dataclasses import dataclass
from functools import cache

import torch
from torch import Tensor, nn
from torch.nn.functional import relu, scaled_dot_product_attention

from ..domain.kinds import CARRIED, DRESSING
from ..domain.room_types import USUAL_FULLNESS
from .clip import EMBEDDING_SIZE
from .config import Config
from .pose import MASKED, PoseHead, Surroundings, mlp
from .taste import Taste
from .tokens import BOTTOM, PADDING, SHELL_KINDS, TOP, WALL, WIDTH, YAW, Tokens, seen_from

ABOVE_RUGS, ABOVE_FURNITURE = 0.08, 1.15


@dataclass(frozen=True)
class LayoutConfig(Config):
    width: int = 128
    layers: int = 4
    heads: int = 4
    pair_width: int = 48
    tasted: tuple[str, ...] = ("starter",)  # the sources of the assets that the taste has learnt from


@dataclass(frozen=True)
class Reading:
    """A batch of rooms after the transformer. A step is the room with some of its pieces."""

    boxes: Tensor  # [rooms, tokens, 7]
    kinds: Tensor  # [rooms, tokens]
    steps: Tensor  # [rooms, steps, width]
    states: Tensor  # [rooms, tokens, width]
    visible: Tensor  # [rooms, steps, tokens]
    views: Tensor  # [rooms, steps, anchors, pair_width]: all that an anchor has near it


@dataclass(frozen=True)
class Pairs:
    """Boxes as anchors see them."""

    relative: Tensor  # [rooms, anchors, tokens, 7]
    pairs: Tensor  # [rooms, anchors, tokens, pair_width]
    nearness: Tensor  # [rooms, anchors, tokens]

    @property
    def near(self) -> Tensor:
        return relu(self.pairs) * self.nearness[..., None]


@dataclass(frozen=True)
class FullReading(Reading):
    """With what training needs to teach every step."""

    tokens: Tokens
    relative: Tensor
    pairs: Tensor


class Block(nn.Module):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.attention_norm, self.mlp_norm = nn.LayerNorm(width), nn.LayerNorm(width)
        self.qkv, self.out = nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.mlp = mlp(width, 2 * width, width)

    def forward(self, x: Tensor, mask: Tensor, cached: tuple[Tensor, Tensor, Tensor] | None = None) -> Tensor:
        """`cached` is the keys and values of all tokens, and the rooms and slots in it that those of `x` go to."""
        width = x.shape[-1]
        q, attended = self.qkv(self.attention_norm(x)).split([width, 2 * width], dim=-1)
        if cached:
            every, rooms, slots = cached
            attended = every.index_put_((rooms, slots), attended)[:, : mask.shape[-1]].index_select(0, rooms[:, 0])
        q = q.unflatten(-1, (self.heads, -1)).transpose(1, 2)
        k, v = attended.unflatten(-1, (2, self.heads, -1)).permute(2, 0, 3, 1, 4)
        x = x + self.out(scaled_dot_product_attention(q, k, v, mask[:, None]).transpose(1, 2).flatten(2))
        return x + self.mlp(self.mlp_norm(x))


class LayoutModel(nn.Module):
    def __init__(self, config: LayoutConfig) -> None:
        super().__init__()
        self.config = config
        width, pair_width, token_kinds = config.width, config.pair_width, len(SHELL_KINDS) + len(config.kinds)
        self.kind_in, self.room_type_in = nn.Embedding(token_kinds, width), nn.Embedding(len(config.room_types), width)
        self.box_in, self.style_in = mlp(11, width, width), nn.Linear(EMBEDDING_SIZE, width, bias=False)
        self.pair_in, self.pair_kind_in = nn.Linear(25, pair_width), nn.Embedding(token_kinds, pair_width)
        self.pair_out = nn.Linear(pair_width, pair_width)
        self.shell_view_in = nn.Linear(pair_width, width)
        self.tally_in = nn.Embedding(token_kinds, width)
        self.blocks = nn.ModuleList(Block(width, config.heads) for _ in range(config.layers))
        self.norm = nn.LayerNorm(width)

        self.kind_out = mlp(width, width, len(config.kinds) + 1)
        self.asset_query, self.asset_size = mlp(2 * width, width, width), mlp(3, width, width)
        self.piece_in = mlp(2 * width + 3, 2 * width, width)
        self.point_piece, self.point_anchor = nn.Linear(width, 64), nn.Linear(width, 64)
        self.point_view, self.point_out = nn.Linear(pair_width, 64), mlp(64, 32, 1)
        self.anchor_in = mlp(2 * width + pair_width, 2 * width, width)
        self.neighbour_in = nn.Linear(width, pair_width)
        self.pose = PoseHead(width, pair_width)
        self.fullness_in, self.proportions_in = nn.Linear(2, width, bias=False), mlp(3 + width, width, width)
        self.taste = Taste(len(config.kinds), len(config.room_types))
        # These inputs start idle.
        for parameter in (self.fullness_in.weight, *self.proportions_in[-1].parameters()):
            nn.init.zeros_(parameter)
        for table in (self.kind_in, self.room_type_in, self.pair_kind_in, self.tally_in):
            nn.init.normal_(table.weight, std=0.3)

    def read(self, tokens: Tokens, counts: Tensor) -> FullReading:
        """Read each room once for every number of pieces in `counts`.

        A piece attends to the shell and itself only, and a step to the pieces before it. So the order of the
        pieces cannot matter, and one pass trains every step.
        """
        kinds, shell = tokens.kinds.clamp(min=0), tokens.shell
        present, column = tokens.kinds != PADDING, torch.arange(kinds.shape[1], device=kinds.device)
        visible = present[:, None] & (column < shell + counts[:, None])
        in_shell = present & (column < shell)

        seen = self.relate(tokens.boxes[:, :, None], tokens.boxes[:, None], kinds[:, None])
        near = seen.near
        views = torch.einsum("rst,ratp->rsap", visible.float(), near)

        room = self.room_input(tokens.room_types, tokens.fullness)
        styles = nn.functional.pad(self.style_input(tokens.styles), (0, 0, shell, 0))
        x = self.token_input(room, tokens.boxes, kinds, styles, torch.einsum("rt,ratp->rap", in_shell.float(), near))
        placed = (visible & ~in_shell[:, None]).float()
        steps = x[:, :1] + placed @ self.tally_in(kinds) + placed @ styles / placed.sum(-1, keepdim=True).clamp(min=1)

        x = torch.cat([x, steps], dim=1)
        mask = torch.cat([in_shell[:, None].expand(-1, len(column), -1), visible], dim=1)
        mask = nn.functional.pad(mask, (0, len(counts))) | torch.eye(x.shape[1], dtype=torch.bool, device=x.device)
        for block in self.blocks:
            x = block(x, mask)
        states, steps = self.norm(x).split([len(column), len(counts)], dim=1)
        return FullReading(tokens.boxes, tokens.kinds, steps, states, visible, views, tokens, seen.relative, seen.pairs)

    def relate(self, anchors: Tensor, boxes: Tensor, kinds: Tensor) -> Pairs:
        """The three are broadcast against each other. `kinds` are those of the boxes."""
        relative = seen_from(anchors, boxes)
        features, nearness = _pair_features(relative, anchors)
        return Pairs(relative, self.pair_out((self.pair_in(features) + self.pair_kind_in(kinds)).relu_()), nearness)

    def room_input(self, room_types: Tensor, fullness: Tensor) -> Tensor:
        spare = 3 * (fullness - USUAL_FULLNESS)
        return self.room_type_in(room_types) + self.fullness_in(torch.stack([spare, spare.abs()], -1))

    def style_input(self, styles: Tensor) -> Tensor:
        return 4 * self.style_in(styles)

    def token_input(self, room: Tensor, boxes: Tensor, kinds: Tensor, styles: Tensor, shell_views: Tensor) -> Tensor:
        own = room[:, None] + self.kind_in(kinds) + self.box_in(_box_features(boxes)) + styles
        return own + self.shell_view_in(shell_views)

    def kind_logits(self, reading: Reading) -> Tensor:
        return self.kind_out(reading.steps)

    def asset_keys(self, styles: Tensor, sizes: Tensor, kinds: Tensor) -> Tensor:
        described = torch.cat([3 * (sizes + 0.15).log(), self.kind_in(kinds + len(SHELL_KINDS))], dim=-1)
        return self.style_input(styles) + self.asset_size(sizes) + self.proportions_in(described)

    def asset_queries(self, steps: Tensor, kinds: Tensor) -> Tensor:
        """The product with an asset's key says how well it suits the room in size and shape, within its kind."""
        return self.asset_query(torch.cat([steps, self.kind_in(kinds + len(SHELL_KINDS))], dim=-1))

    def intent(self, reading: Reading, kinds: Tensor, sizes: Tensor) -> Tensor:
        """The step's state once it knows what it has to place."""
        return self.piece_in(torch.cat([reading.steps, self.kind_in(kinds + len(SHELL_KINDS)), sizes], dim=-1))

    def anchor_logits(self, reading: Reading, intent: Tensor) -> Tensor:
        hidden = self.point_piece(intent)[:, :, None] + self.point_anchor(reading.states)[:, None]
        logits = self.point_out(relu(hidden + self.point_view(reading.views)))[..., 0]
        kinds = reading.kinds[:, None]
        return logits.masked_fill(~(reading.visible & ((kinds == WALL) | (kinds >= len(SHELL_KINDS)))), MASKED)

    def surroundings(
        self, reading: FullReading, intent: Tensor, kinds: Tensor, sizes: Tensor, anchors: Tensor
    ) -> Surroundings:
        """`anchors` is [rooms, steps]."""
        room, step = (torch.arange(n, device=anchors.device) for n in anchors.shape)
        chosen = room[:, None], anchors
        known = [intent, reading.states[chosen], reading.views[room[:, None], step, anchors]]
        return Surroundings(
            context=self.anchor_in(torch.cat(known, dim=-1)),
            size=sizes,
            boxes=reading.relative[chosen],
            features=reading.pairs[chosen] + self.neighbour_in(reading.states)[:, None],
            visible=reading.visible,
            kinds=reading.kinds,
            level=self.level(kinds, reading.boxes[chosen][..., TOP]),
        )

    def level(self, kinds: Tensor, anchor_tops: Tensor) -> Tensor:
        standing = torch.where(self.are(kinds, DRESSING), ABOVE_FURNITURE, ABOVE_RUGS)
        return torch.where(self.are(kinds, CARRIED), anchor_tops.clamp(max=1.3) + 0.02, standing)

    def are(self, kinds: Tensor, group: frozenset[str]) -> Tensor:
        return _members(self.config.kinds, group, kinds.device)[kinds]


@cache
def _members(kinds: tuple[str, ...], group: frozenset[str], device: torch.device) -> Tensor:
    with torch.inference_mode(False):  # training may be the next to ask
        return torch.tensor([kind in group for kind in kinds], device=device)


def _squash(metres: Tensor) -> Tensor:
    """Near linear at the scale of a room, and tame in a hall."""
    half = metres.abs() / 2
    return (half + (half * half + 1).sqrt()).log().copysign(metres)  # asinh, whose own kernel is ten times as slow


def _box_features(boxes: Tensor) -> Tensor:
    x, y, yaw, width, depth, bottom, top = boxes.unbind(-1)
    lengths = _squash(torch.stack([x, y, width, depth, bottom, top, width * depth / 4], dim=-1))
    turned = torch.stack([yaw.cos(), yaw.sin(), (4 * yaw).cos()], dim=-1)
    return torch.cat([lengths[..., :-1], turned, lengths[..., -1:], (width - 2).tanh()[..., None]], dim=-1)


def _pair_features(relative: Tensor, anchors: Tensor) -> tuple[Tensor, Tensor]:
    """Each box as each anchor sees it, and a weight that falls with the gap between them."""
    columns = relative.movedim(-1, 0)
    centres, halves, turn = columns[:YAW], columns[WIDTH:BOTTOM], columns[YAW : YAW + 1]
    own = anchors.movedim(-1, 0)[WIDTH:BOTTOM] / 2
    x, distances, reach, spare_x = centres[:1], centres.abs(), own + halves, own[:1] - halves[:1]
    gaps = distances - reach
    # After the gaps: how far it is from the anchor's left and right ends, and from its front.
    lengths = torch.cat([centres, halves, gaps, spare_x + x, spare_x - x, -centres[1:] - reach[1:]])
    cos, squashed = turn.cos(), _squash(torch.cat([lengths, columns[BOTTOM:], own[:1].expand_as(x)]))
    itself = (distances.sum(0) - cos < 1e-4 - 1).float()
    features = [squashed[:-3], (lengths + lengths).tanh(), cos, turn.sin(), (4 * turn).cos(), squashed[-3:], itself]
    return torch.cat(features).movedim(0, -1).contiguous(), 0.4 / (1 + relu(gaps).square().sum(0))
