"""What finishes add to a shape's CLIP embedding: a linear model of their colours and sorts, so none needs a render."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import normalize

from ..domain.colours import colour_named, to_lab
from ..domain.files import DATA
from ..domain.finish import Finish, Finishes
from ..domain.materials import MATERIALS, SORTS
from ..finishes.palettes import PALETTES, PLAIN
from ..finishes.parts import Shares
from ..networks.storage import Format
from .starter import STARTER

FORMAT = Format("starter finishes", version=1)
PATH = DATA / STARTER / "finishes.safetensors"
_NAMES = (
    "white, dove grey, grey, charcoal, black, beige, camel, cognac, espresso, red, burgundy, terracotta, orange, "
    "mustard, yellow, olive, sage, green, forest, mint, teal, turquoise, sky blue, denim, cobalt, navy, lavender, "
    "purple, plum, magenta, pink, blush"
)
LANDMARKS = [str(colour_named(name)) for name in _NAMES.split(", ")]  # any colour is a blend of the nearest of these
BLEND = 16.0  # in CIELAB
_LANDMARKS_LAB = torch.tensor([to_lab(colour) for colour in LANDMARKS])


@dataclass(frozen=True)
class Stored:
    weights: Tensor  # [features, 512]
    captions: dict[str, Tensor]  # those of the styles, which would take a second to embed


@cache
def stored() -> Stored:
    tensors, header = FORMAT.read(PATH)
    return Stored(tensors["weights"].float(), dict(zip(header["captions"], tensors["captions"].float(), strict=True)))


@lru_cache(maxsize=4096)
def features(finish: Finish) -> Tensor:
    colours = torch.tensor([to_lab(colour) for colour in (finish.colour, *(finish.inks or ())[:3])])
    blends = (-((torch.cdist(colours, _LANDMARKS_LAB) / BLEND) ** 2)).softmax(dim=1)
    blend = blends[0].lerp(blends[1:].mean(dim=0), 0.5) if finish.inks else blends[0]
    sort = [float(MATERIALS[finish.material].sort == sort) for sort in SORTS]
    return torch.cat([blend, torch.tensor([*sort, float(bool(finish.pattern and len(finish.inks or ()) == 1))])])


def prominence(shares: Tensor) -> Tensor:
    """[..., roles]. CLIP notices a small part more than its share says."""
    return normalize(shares**0.7, p=1, dim=-1)


def change(shares: Shares, before: Finishes, after: Finishes) -> Tensor:
    """The features that a piece gains. `after` holds only the roles that change."""
    gains = [features(after.get(role, before[role])) - features(before[role]) for role in shares]
    return prominence(torch.tensor(list(shares.values()))) @ torch.stack(gains)


def offset(shares: Shares, before: Finishes, after: Finishes) -> Tensor:
    return change(shares, before, after) @ stored().weights


def role_weights(shapes: Sequence[Shares]) -> Tensor:
    """[shapes, roles], to multiply `palette_offsets` with."""
    columns = {role: n for n, role in enumerate(PALETTES[PLAIN])}
    shares = np.zeros((len(shapes), len(columns)), np.float32)
    for row, shape in zip(shares, shapes, strict=True):
        for role in shape.keys() & columns.keys():
            row[columns[role]] = shape[role]
    return prominence(torch.from_numpy(shares))


@cache
def palette_offsets(palette: str) -> Tensor:
    """[roles, 512], from the plain finishes."""
    own, plain = (
        torch.stack([features(PALETTES[name][role]) for role in PALETTES[PLAIN]]) for name in (palette, PLAIN)
    )
    return (own - plain) @ stored().weights


@lru_cache(maxsize=4096)
def direction(finish: Finish) -> Tensor:
    """The unit vector along which a piece in that finish differs from the usual one of its kind."""
    return normalize((features(finish) - _usual()) @ stored().weights, dim=0)


@cache
def _usual() -> Tensor:
    return torch.stack([features(own[role]) for own in PALETTES.values() for role in ("upholstery", "body")]).mean(0)
