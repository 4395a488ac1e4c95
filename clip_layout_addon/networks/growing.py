"""A trained network for other kinds and room types. Its weights are carried over by name."""

import re
from dataclasses import replace

import torch
from torch import Tensor

from .layout import LayoutConfig
from .papers.clip_layout import PaperConfig
from .presets import Model, ModelConfig, build
from .tokens import SHELL_KINDS


def _named_rows(config: ModelConfig) -> list[tuple[str, str, int]]:
    """The weights that have a row for each name: their pattern, the field with the names, and the first such row.

    The rows before those are the shell's. Those after them are the stop logit, and SceneFormer's door and window.
    """
    if isinstance(config, LayoutConfig):
        return [
            (r"(kind|pair_kind|tally)_in\.weight", "kinds", len(SHELL_KINDS)),
            (r"kind_out\.2\.\w+|taste\.(telling|following)", "kinds", 0),
            (r"room_type_in\.weight|taste\.liking", "room_types", 0),
        ]
    if isinstance(config, PaperConfig):
        kinds = [] if config.embeds else [(r"identity_in\.weight|identity_out\.2\.\w+", "kinds", 0)]
        return [*kinds, (r"room_type_in\.weight", "room_types", 0)]
    return [(r".*\.values_(in|out)\.0\.free", "kinds", 0), (r".*\.start", "room_types", 0)]


def _rearranged(weights: Tensor, first: int, old: tuple[str, ...], new: tuple[str, ...]) -> Tensor:
    """A new row is the mean of the old ones. A random one could outbid the trained logits in every room."""
    before, named, after = weights.tensor_split([first, first + len(old)])
    rows = dict(zip(old, named, strict=True))
    return torch.cat([before, torch.stack([rows.get(name, named.mean(dim=0)) for name in new]), after])


def with_names(model: Model, kinds: tuple[str, ...], room_types: tuple[str, ...]) -> Model:
    config, weights = replace(model.config, kinds=kinds, room_types=room_types), model.state_dict()
    for pattern, field, first in _named_rows(config):
        for name in filter(re.compile(pattern).fullmatch, list(weights)):
            weights[name] = _rearranged(weights[name], first, getattr(model.config, field), getattr(config, field))
    grown = build(config)
    grown.load_state_dict(weights)
    return grown.train(model.training)
