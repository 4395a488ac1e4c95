"""CLIP-Layout as published, and ATISS: the same network with kinds in place of embeddings."""

import math
from dataclasses import dataclass

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn.functional import softplus

from ..clip import EMBEDDING_SIZE
from ..config import Config
from ..hub import download, reading
from ..mixture import Mixture
from ..pose import mlp

RESNET = "timm/resnet18.a1_in1k"
MASK_PIXELS, CODE, COMPONENTS = 64, 64, 10
# A transform is the centre, the yaw and the size. Each group is predicted from those before it.
CENTRE, ANGLE, SIZE = GROUPS = (slice(0, 3), slice(3, 4), slice(4, 7))
TALLEST = 4.0
# Embeddings differ little from their mean. These gains change no function that the network can learn, only its pace.
GAIN_IN, GAIN_OUT = 60.0, 10.0


@dataclass(frozen=True)
class PaperConfig(Config):
    embeds: bool = True
    width: int = 512
    layers: int = 4
    heads: int = 8
    dropout: float = 0.1
    reach: float = 6.2  # metres from the middle of the room to the edge of the mask


class PaperModel(nn.Module):
    def __init__(self, config: PaperConfig) -> None:
        from torchvision.models import resnet18

        super().__init__()
        self.config, width = config, config.width
        self.resnet = resnet18()
        self.resnet.fc = nn.Identity()
        self.floor_in, self.room_type_in = nn.Linear(512, width), nn.Embedding(len(config.room_types), width)
        self.identity_in = mlp(EMBEDDING_SIZE, 256, CODE) if config.embeds else nn.Embedding(len(config.kinds), CODE)
        self.piece_in, self.query = nn.Linear(8 * CODE, width), nn.Parameter(torch.randn(width))
        layer = nn.TransformerEncoderLayer(
            width, config.heads, 2 * width, config.dropout, "gelu", batch_first=True, norm_first=True
        )
        self.transformer = nn.TransformerEncoder(layer, config.layers, nn.LayerNorm(width), enable_nested_tensor=False)
        self.stop_out = mlp(width, width, 2)
        self.identity_out = mlp(width + 2, 2 * width, EMBEDDING_SIZE if config.embeds else len(config.kinds))
        self.transform_out = nn.ModuleList(
            mlp(width + CODE * (1 + group.start), 2 * width, 3 * COMPONENTS * (group.stop - group.start))
            for group in GROUPS
        )
        self.mean_embedding: Tensor
        self.register_buffer("mean_embedding", torch.zeros(EMBEDDING_SIZE))
        low = torch.tensor([-config.reach, -config.reach, 0, -math.pi, 0, 0, 0])
        high = torch.tensor([config.reach, config.reach, TALLEST, math.pi, TALLEST, TALLEST, TALLEST])
        self.low: Tensor
        self.span: Tensor
        self.register_buffer("low", low, persistent=False)
        self.register_buffer("span", high - low, persistent=False)
        self.frequencies: Tensor
        # Computed once on the CPU, as MPS has no kernel for it.
        self.register_buffer("frequencies", torch.logspace(0, 2.4, CODE // 2, device="cpu"), persistent=False)

    def load_pretrained(self) -> None:
        with reading(download(RESNET)) as path:
            weights = load_file(path)
        self.resnet.load_state_dict({name: weights[name] for name in self.resnet.state_dict()})

    def floor(self, masks: Tensor, room_types: Tensor) -> Tensor:
        """The paper trains a network for each room type. Here one serves all, and is told the type."""
        return self.floor_in(self.resnet(2 * masks.expand(-1, 3, -1, -1) - 1)) + self.room_type_in(room_types)

    def identify(self, kinds: Tensor, embeddings: Tensor) -> Tensor:
        return self.identity_in(GAIN_IN * (embeddings - self.mean_embedding) if self.config.embeds else kinds)

    def _encoded(self, transforms: Tensor) -> Tensor:
        shares = (transforms - self.low) / self.span
        angles = shares[..., None] * math.pi * self.frequencies
        return torch.cat([angles.sin(), angles.cos()], dim=-1).flatten(-2)

    def pieces(self, identities: Tensor, transforms: Tensor) -> Tensor:
        return self.piece_in(torch.cat([identities, self._encoded(transforms)], dim=-1))

    def read(self, floor: Tensor, pieces: Tensor, counts: Tensor) -> Tensor:
        """The query's state after the first `counts` pieces of each room. Nothing tells it their order."""
        tokens = torch.cat([self.query.expand_as(floor)[:, None], floor[:, None], pieces], dim=1)
        padding = torch.arange(tokens.shape[1], device=tokens.device) >= counts[:, None] + 2
        return self.transformer(tokens, src_key_padding_mask=padding)[:, 0]

    def next_identity(self, state: Tensor) -> tuple[Tensor, Tensor]:
        """The logits of going on and of stopping; and the embedding, or for ATISS the logits of the kinds."""
        stop = self.stop_out(state)
        return stop, self.identity_out(torch.cat([state, stop], dim=-1)) * (GAIN_OUT if self.config.embeds else 1)

    def asset_logits(self, predicted: Tensor, embeddings: Tensor) -> Tensor:
        return predicted @ (embeddings - self.mean_embedding).T  # the mean shifts all logits alike

    def next_group(self, group: slice, state: Tensor, identities: Tensor, transforms: Tensor) -> Mixture:
        """In metres and radians. Of `transforms` it reads only the groups before this one."""
        known = torch.cat([state, identities, self._encoded(transforms)[..., : CODE * group.start]], dim=-1)
        out = self.transform_out[GROUPS.index(group)](known).float().unflatten(-1, (-1, 3 * COMPONENTS))
        logits, means, spreads = out.chunk(3, dim=-1)
        low, span = self.low[group, None], self.span[group, None]
        starts = torch.linspace(0.2, 0.8, COMPONENTS, device=out.device)
        return Mixture(logits, low + span * (starts + 0.15 * means), 0.05 * span * softplus(2 * spreads))
