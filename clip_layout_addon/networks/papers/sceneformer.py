"""SceneFormer: transformers over quantised sequences, for the kind, orientation, location and size of each object."""

import math
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import embedding, linear, scaled_dot_product_attention

from ..config import Config
from ..pose import mlp
from ..tokens import BOTTOM, DEPTH, DOOR, SHELL_KINDS, TOP, WIDTH, YAW, X, Y
from .bert import MOST_WORDS, WORD_SIZE

# The columns of an object's row of tokens.
KIND, TURN, LOCATION, DIMENSIONS = (0,), (1,), (2, 3, 4), (5, 6, 7)
COLUMNS = KIND + TURN + LOCATION + DIMENSIONS
BINS, DEGREES, LARGEST = 256, 360, 4.0
WAVES = 24
KEYS_AND_VALUES = slice(1, 3)


@dataclass(frozen=True)
class SceneFormerConfig(Config):
    single: bool = False  # the paper's ablation: one transformer over one sequence
    text: bool = False  # reads a description in place of the floor
    width: int = 256
    location_width: int = 1024
    layers: int = 8
    location_layers: int = 8
    heads: int = 8
    dropout: float = 0.1
    most_objects: int = 50
    mask_pixels: int = 512
    stem_stride: int = 4
    floor_layers: tuple[int, ...] = (3, 3, 4)
    floor_width: int = 256
    jitter: float = 0.5
    furniture_first: bool = False  # by frequency alone, ornaments would precede the tables that they stand on
    side: float = 12.4  # metres that the location's bins span
    order: dict[str, list[str]] = field(default_factory=dict)  # the kinds of each room type, most frequent first

    def ranks(self, room_type: str) -> np.ndarray:
        """By a token's kind id. Doors and windows lead the sequence."""
        order = [*SHELL_KINDS, *self.order.get(room_type, ())]
        return np.array([order.index(kind) if kind in order else len(order) for kind in SHELL_KINDS + self.kinds])

    @property
    def steps(self) -> np.ndarray:
        """What a bin of each column but the kind spans."""
        return np.array([math.tau / DEGREES, *[self.side / (BINS - 1)] * 2, *[LARGEST / (BINS - 1)] * 4])

    def quantised(self, kinds: np.ndarray, boxes: np.ndarray, room_type: str) -> np.ndarray:
        """[objects, 8] in the order of the sequence. The kinds' tokens are the model's, stop, door and window."""
        opening = kinds < len(SHELL_KINDS)
        sizes = [boxes[:, WIDTH], boxes[:, DEPTH] * ~opening, boxes[:, TOP] - boxes[:, BOTTOM]]
        bins = (np.stack([*boxes[:, [YAW, X, Y, BOTTOM]].T, *sizes], axis=1) / self.steps).round()
        names = np.where(opening, self.stop + 1 + kinds - DOOR, kinds - len(SHELL_KINDS))
        rows = np.column_stack([names, bins[:, 0] % DEGREES, bins[:, 1:].clip(0, BINS - 1)]).astype(np.int64)
        return rows[np.argsort(self.ranks(room_type)[kinds], kind="stable")][: self.most_objects - 1]

    def vocabulary(self, column: int) -> int:
        return self.stop + 3 if column in KIND else DEGREES if column in TURN else BINS


class Values(nn.Module):
    """A learnt vector for each value of a column. A part is made of waves, so that neighbouring bins learn together."""

    def __init__(self, count: int, width: int, scale: float, ordered: bool) -> None:
        super().__init__()
        self.scale, self.free = scale, nn.Parameter(torch.randn(count, width) * (0.05 if ordered else 1))
        cycles = torch.arange(1, WAVES + 1.0) if count == DEGREES else torch.logspace(-0.5, 1.8, WAVES)
        angles = torch.arange(count)[:, None] * cycles * math.tau / count
        self.waves: Tensor
        self.register_buffer("waves", torch.cat([angles.sin(), angles.cos()], dim=1) * ordered, persistent=False)
        self.shared = nn.Parameter(torch.randn(2 * WAVES, width) / WAVES**0.5)

    def forward(self) -> Tensor:
        return self.scale * (self.free + self.waves @ self.shared)


class FloorEncoder(nn.Module):
    def __init__(self, config: SceneFormerConfig, width: int) -> None:
        from torchvision.models.resnet import BasicBlock

        super().__init__()
        depth, stride = len(config.floor_layers), config.stem_stride
        channels = [config.floor_width >> n for n in range(depth, -1, -1)]
        stem = nn.Conv2d(1, channels[0], 2 * stride - 1, stride, stride - 1, bias=False)
        self.blocks = nn.Sequential(stem, nn.BatchNorm2d(channels[0]), nn.ReLU())
        for (before, after), count in zip(pairwise(channels), config.floor_layers, strict=True):
            self.blocks.append(BasicBlock(before, after, 2, nn.Conv2d(before, after, 1, 2)))
            self.blocks.extend(nn.Sequential(*(BasicBlock(after, after) for _ in range(count - 1))))
        grid = config.mask_pixels // stride >> depth
        self.out, self.coordinates = nn.Linear(config.floor_width, width), nn.Parameter(torch.randn(2, grid, width) / 2)

    def forward(self, masks: Tensor) -> Tensor:
        rows, columns = self.coordinates
        return (self.out(self.blocks(masks).permute(0, 2, 3, 1)) + rows[:, None] + columns).flatten(1, 2)


class WordEncoder(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.mlp, self.positions = mlp(WORD_SIZE, width, width), nn.Parameter(torch.randn(MOST_WORDS, width) / 10)

    def forward(self, words: Tensor) -> Tensor:
        return self.mlp(words) + self.positions


@dataclass
class KVCache:
    """What one transformer has read of one room. Keys and values are [2, heads, tokens, width of a head]."""

    rows: Tensor
    own: list[Tensor]  # for each block
    memory: list[Tensor]  # of the floor or the words, for each block


def _projected(attention: nn.MultiheadAttention, tokens: Tensor, parts: slice) -> Tensor:
    """These of the queries, keys and values: [parts, heads, tokens, width of a head]."""
    weight, bias = (
        each.unflatten(0, (3, -1))[parts].flatten(0, 1) for each in (attention.in_proj_weight, attention.in_proj_bias)
    )
    return linear(tokens, weight, bias).unflatten(1, (-1, attention.num_heads, attention.head_dim)).permute(1, 2, 0, 3)


def _attended(attention: nn.MultiheadAttention, queries: Tensor, known: Tensor, seen: Tensor | None = None) -> Tensor:
    heads = scaled_dot_product_attention(queries[None], known[:1], known[1:], seen)[0]
    return attention.out_proj(heads.transpose(0, 1).flatten(1))


class Stage(nn.Module):
    """One transformer. Its token for a column is the sum of what is known when that column is predicted."""

    def __init__(
        self, config: SceneFormerConfig, predicts: tuple[int, ...], current: tuple[int, ...], previous: tuple[int, ...]
    ) -> None:
        super().__init__()
        self.predicts, self.current, self.previous = predicts, current, previous
        locates = LOCATION[0] in predicts
        width, layers = (config.location_width, config.location_layers) if locates else (config.width, config.layers)
        self.values_in, self.values_out = (
            nn.ModuleDict({str(c): Values(config.vocabulary(c), width, scale, c not in KIND) for c in columns})
            for columns, scale in ((predicts + current + previous, 0.5), (predicts, width**-0.5))
        )
        self.start, self.positions, self.slots = (
            nn.Parameter(torch.randn(count, width) / 4)
            for count in (len(config.room_types), config.most_objects, len(predicts))
        )
        self.condition: nn.Module | None = None
        if not config.text:
            self.condition = FloorEncoder(config, width)
        elif locates or predicts == KIND:
            self.condition = WordEncoder(width)
        layer = nn.TransformerDecoderLayer if self.condition else nn.TransformerEncoderLayer
        self.blocks: Any = nn.ModuleList(  # of either class
            layer(width, config.heads, width, config.dropout, batch_first=True, norm_first=True) for _ in range(layers)
        )
        self.norm = nn.LayerNorm(width)

    def memory(self, condition: Tensor) -> Tensor | None:
        return self.condition(condition) if self.condition else None

    def _tokens(self, rows: Tensor, before: Tensor, positions: Tensor, room_types: Tensor) -> Tensor:
        """[rooms, objects, columns, width]. `before` is each object's forerunner, which the first one lacks."""
        tables = {int(column): values() for column, values in self.values_in.items()}
        begun = (positions > 0)[:, None]
        shared = self.positions[positions] + self.start[room_types][:, None]
        shared = shared + sum(embedding(rows[..., c], tables[c]) for c in self.current)
        shared = shared + begun * sum(embedding(before[..., c], tables[c]) for c in self.previous)
        *earlier, last = self.predicts
        own = [begun * embedding(before[..., last], tables[last])]
        own += [embedding(rows[..., c], tables[c]) for c in earlier]
        return shared[:, :, None] + torch.stack(own, dim=2) + self.slots

    def forward(self, rows: Tensor, room_types: Tensor, memory: Tensor | None) -> dict[int, Tensor]:
        """The logits of each column, [rooms, objects, values]."""
        tokens = self._tokens(rows, rows.roll(1, dims=1), torch.arange(rows.shape[1], device=rows.device), room_types)
        states = tokens.flatten(1, 2)
        later = torch.ones(states.shape[1], states.shape[1], dtype=torch.bool, device=rows.device).triu(1)
        for block in self.blocks:
            if memory is None:
                states = block(states, later, is_causal=True)
            else:
                states = block(states, memory, later, tgt_is_causal=True)
        states = self.norm(states).unflatten(1, tokens.shape[1:3])
        return {c: states[:, :, n] @ self.values_out[str(c)]().T for n, c in enumerate(self.predicts)}

    def new_cache(self, memory: Tensor | None) -> KVCache:
        nothing = self.start[:0]
        own = [_projected(block.self_attn, nothing, KEYS_AND_VALUES) for block in self.blocks]
        of_memory = [
            _projected(b.multihead_attn, memory[0], KEYS_AND_VALUES) for b in self.blocks if memory is not None
        ]
        return KVCache(nothing.new_zeros(0, len(COLUMNS), dtype=torch.long), own, of_memory)

    def next(self, column: int, placed: Tensor, drafts: Tensor, room_type: Tensor, cache: KVCache) -> Tensor:
        """[drafts, values]. Drafts of the next object share one pass. They see the placed ones, not each other."""
        count, each, slot = len(placed), len(self.predicts), self.predicts.index(column)
        # The sequence is in the order of the kinds, so a new object may come before some that were read.
        kept = int((placed[: len(cache.rows)] == cache.rows[:count]).all(dim=1).cumprod(0).sum())
        rows = torch.cat([placed, drafts])
        objects = torch.arange(len(rows), device=rows.device)
        positions = objects[kept:].clamp(max=count)
        tokens = self._tokens(rows[None, kept:], rows[None, positions - 1], positions, room_type)[0]
        states = torch.cat([tokens[: count - kept].flatten(0, 1), tokens[count - kept :, : slot + 1].flatten(0, 1)])
        owners = torch.cat([objects[:count].repeat_interleave(each), objects[count:].repeat_interleave(slot + 1)])
        index, old = torch.arange(len(owners), device=rows.device), kept * each
        seen = (index <= index[old:, None]) & ((owners < count) | (owners == owners[old:, None]))
        for n, block in enumerate(self.blocks):
            projected = _projected(block.self_attn, block.norm1(states), slice(3))
            known = torch.cat([cache.own[n][:, :, :old], projected[KEYS_AND_VALUES]], dim=2)
            states = states + _attended(block.self_attn, projected[0], known, seen)
            cache.own[n], last_norm = known[:, :, : count * each], block.norm2
            if cache.memory:
                (queries,), last_norm = _projected(block.multihead_attn, block.norm2(states), slice(1)), block.norm3
                states = states + _attended(block.multihead_attn, queries, cache.memory[n])
            states = states + block.linear2(block.activation(block.linear1(last_norm(states))))
        cache.rows = placed
        return self.norm(states[count * each - old + slot :: slot + 1]) @ self.values_out[str(column)]().T


class SceneFormer(nn.Module):
    def __init__(self, config: SceneFormerConfig) -> None:
        super().__init__()
        self.config = config
        # What each predicts, and what else it knows of this object and of the one before.
        four = [
            (KIND, (), TURN + LOCATION),
            (TURN, KIND, LOCATION),
            (LOCATION, KIND + TURN, ()),
            (DIMENSIONS, KIND + TURN + LOCATION, ()),
        ]
        self.stages = [Stage(config, *columns) for columns in ([(COLUMNS, (), ())] if config.single else four)]
        self.transformers = nn.ModuleList(self.stages)

    def stage_of(self, column: int) -> Stage:
        return next(stage for stage in self.stages if column in stage.predicts)
