"""Which group of small things goes on a ledge, and where on it. It sees one ledge at a time, so all go in one step."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from ..domain.files import DATA
from .clip import EMBEDDING_SIZE
from .pose import mlp
from .storage import Format

FORMAT = Format("ledge network", version=1)
BUNDLED = DATA / "models" / "ledges.safetensors"
GRID = (7, 15)  # the places that a group can take: across a ledge, and along it
CELLS = GRID[0] * GRID[1]
OWN_FEATURES, NEIGHBOUR_FEATURES, WIDTH = 10, 12, 64


@dataclass(frozen=True)
class Seen:
    """Some ledges, and what is near each."""

    names: Tensor  # [ledges, 3]: the numbers of its sort, its host's kind and its room's type
    own: Tensor  # [ledges, OWN_FEATURES]
    neighbours: Tensor  # [pairs, NEIGHBOUR_FEATURES]
    of: Tensor  # [pairs]: the ledge that each is near


class LedgeModel(nn.Module):
    mean_look: Tensor

    def __init__(self, names: list[str]) -> None:
        """`names` are the sorts, kinds and room types that it knows. Any other has the number 0."""
        super().__init__()
        self.names = {name: n for n, name in enumerate(names, 1)}
        self.name_in = nn.Embedding(len(names) + 1, 2 * WIDTH, padding_idx=0)
        self.own_in = nn.Linear(OWN_FEATURES, 2 * WIDTH)
        self.neighbour_in, self.neighbours_in = nn.Linear(NEIGHBOUR_FEATURES, 32), nn.Linear(32, 2 * WIDTH)
        self.state, self.query_out, self.stop_out = (
            mlp(2 * WIDTH, 2 * WIDTH, WIDTH),
            mlp(WIDTH, 128, WIDTH),
            mlp(WIDTH, 32, 1),
        )
        self.key_out = mlp(EMBEDDING_SIZE + 4, 2 * WIDTH, WIDTH)
        self.cells_out = mlp(2 * WIDTH + 3 + CELLS, 2 * WIDTH, CELLS)
        self.register_buffer("mean_look", torch.zeros(EMBEDDING_SIZE))
        nn.init.normal_(self.name_in.weight[1:], std=0.5)

    def read(self, seen: Seen) -> Tensor:
        near = seen.own.new_zeros(len(seen.own), 32).index_add_(0, seen.of, self.neighbour_in(seen.neighbours).relu_())
        inputs = self.name_in(seen.names).sum(dim=1) + self.own_in(seen.own) + self.neighbours_in(near.log1p())
        return self.state(inputs.relu())

    def keys(self, looks: Tensor, sizes: Tensor, counts: Tensor) -> Tensor:
        """Of groups, from the mean CLIP embedding of each one's members, its usual size, and how many they are."""
        centred = 6 * normalize(looks - self.mean_look, dim=-1)
        return self.key_out(torch.cat([centred, (sizes + 0.02).log() + 1.5, counts.log()[:, None]], dim=-1))

    def cells(self, states: Tensor, keys: Tensor, sizes: Tensor, free: Tensor) -> Tensor:
        """[groups, CELLS] logits. `free` says where each would fit."""
        return self.cells_out(torch.cat([states, keys, sizes, free.float()], dim=-1))

    def save(self, path: Path) -> None:
        FORMAT.write(path, {name: value.half() for name, value in self.state_dict().items()}, {"names": [*self.names]})


@cache
def bundled() -> LedgeModel:
    """It is too small to gain from a GPU."""
    tensors, header = FORMAT.read(BUNDLED)
    with torch.inference_mode(False):
        model = LedgeModel(header["names"])
        model.load_state_dict(tensors)
    return model.requires_grad_(False)
