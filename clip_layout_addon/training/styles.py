"""The looks that training rooms are given. A layout suits any style, so a style is drawn each time a room is used."""

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, normalize
from tqdm import trange

from ..domain.kinds import DRESSING
from ..domain.names import room_types_named
from ..finishes.palettes import PALETTES
from ..library.index import Library
from ..library.starter import DESIGNS, FAMILIES, MODELS
from ..networks.config import Config
from ..networks.pose import MASKED
from ..networks.taste import Taste
from .designer.collection import STARTER_MODELS
from .optimiser import AdamW

# How often a style is wanted beside the others when nobody asks for it.
RARER = {"children": 0.03, "cherry": 0.2, "domino": 0.35, "blush": 0.5, "royal": 0.6, "onyx": 0.7, "plain": 8}
IN_ITS_ROOM = 10  # times as often, where a family's name is a word for the room's type, as "children" is
SETS, MOST_PIECES = 256, 6
LOOK_NOISE = 0.013
FAMILIES_ON_OFFER, SHAPES_ON_OFFER = 4, 28


class Styles:
    """The library is the starter's, followed by the foreign assets."""

    def __init__(self, library: Library, held_out: str | None = None) -> None:
        self.library = library
        self.families = [family for family in FAMILIES if family != held_out]
        self.names = [(family, palette) for family in self.families for palette in PALETTES]
        self.foreign = [row for row, a in enumerate(library.stored) if a.id not in DESIGNS and not a.on_request]
        own = [[library.rows[f"starter/{f}/{p}/{model.id}"] for model in STARTER_MODELS] for f, p in self.names]
        self.rows = np.array([rows + self.foreign for rows in own])  # by style and a collection's source

    def odds(self, room_type: str) -> np.ndarray:
        """The probability of each style."""
        odds = np.array([RARER.get(family, 1) * RARER.get(palette, 1) for family, palette in self.names], float)
        odds[[room_type in room_types_named(family) for family, _ in self.names]] *= IN_ITS_ROOM
        return odds / odds.sum()


def trained_taste(config: Config, styles: Styles, steps: int, rng: np.random.Generator) -> Taste:
    """Given a few pieces of one style, pick the next from a part of the library that is sampled anew at each step."""
    taste = Taste(len(config.kinds), len(config.room_types))
    odds = np.stack([styles.odds(room_type) for room_type in config.room_types])
    one_of_each_shape = list({(model.kind, shape): n for n, (model, shape) in enumerate(MODELS.items())}.values())
    shape_kinds = [STARTER_MODELS[n].kind for n in one_of_each_shape]
    kinds = torch.tensor([config.kind_id(kind) for kind in shape_kinds])
    often = np.array([(0.3 if kind in DRESSING else 1) / shape_kinds.count(kind) ** 0.5 for kind in shape_kinds])
    looks = styles.library.looks[styles.rows[:, one_of_each_shape]]
    optimiser = AdamW(taste.parameters(), weight_decay=0.1)
    for step in trange(steps, desc="Learning styles", unit="step", mininterval=1):
        families = rng.choice(len(styles.families), FAMILIES_ON_OFFER, replace=False)
        offered = (families[:, None] * len(PALETTES) + np.arange(len(PALETTES))).ravel()
        chosen = rng.choice(len(kinds), SHAPES_ON_OFFER, replace=False, p=often / often.sum())
        noise = rng.standard_normal((len(offered), len(chosen), looks.shape[-1]), np.float32)
        codes = taste.codes(normalize(looks[offered][:, chosen] + LOOK_NOISE * torch.from_numpy(noise), dim=-1))
        optimiser.param_groups[0]["lr"] = 4e-3 * min((step + 1) / 30, 1 - step / steps)
        optimiser.zero_grad()
        _loss(taste, codes, kinds[chosen], odds[:, offered], rng).backward()
        optimiser.step()
    return taste


def _loss(taste: Taste, codes: Tensor, kinds: Tensor, odds: np.ndarray, rng: np.random.Generator) -> Tensor:
    """`codes` is [styles, shapes, code]. An empty room follows the odds; a begun one may be in any style."""
    room_types, counts = rng.integers(len(odds), size=SETS), rng.choice((0, 1, 1, 1, 2, 3, MOST_PIECES), SETS)
    preference = np.log(odds[room_types]) * (counts == 0)[:, None]
    style = torch.from_numpy((preference + rng.gumbel(size=preference.shape)).argmax(axis=1))
    shapes = torch.from_numpy(rng.random((SETS, len(kinds))).argsort(axis=1)[:, : MOST_PIECES + 1])
    target, placed = shapes[:, 0], shapes[:, 1:]
    present = torch.arange(MOST_PIECES) < torch.from_numpy(counts)[:, None]
    wish = taste.wish(
        codes[style[:, None], placed], kinds[placed], present, kinds[target], torch.from_numpy(room_types)
    )
    logits = torch.einsum("rc,smc->rsm", wish, codes).masked_fill((kinds != kinds[target, None])[:, None], MASKED)
    return cross_entropy(logits.flatten(1), style * len(kinds) + target)
