"""A configuration from a checkpoint's header, checked before any network is built from it."""

from collections.abc import Callable
from dataclasses import fields, replace
from typing import Any

import torch
from torch.overrides import TorchFunctionMode

from ..domain.kinds import OTHER
from .config import Customs
from .presets import PRESETS, ModelConfig, build
from .storage import Shapes, shapes_of

# Far beyond any preset. Layers take time even without weights, and some sizes leave no trace in the weights' shapes.
RANGES = {
    "width": (1, 16_384), "location_width": (1, 16_384), "pair_width": (1, 16_384), "floor_width": (1, 16_384),
    "layers": (1, 64), "location_layers": (1, 64), "floor_layers": (1, 16), "heads": (1, 128),
    "most_objects": (2, 4096), "mask_pixels": (1, 2048), "stem_stride": (1, 16),
    "dropout": (0, 1), "jitter": (0, 100), "reach": (0.01, 1000), "side": (0.01, 1000),
}  # fmt: skip
MOST_ITEMS = {"kinds": 1000, "room_types": 1000, "floor_layers": 6}


def parse_config(preset: str, stored: Any) -> ModelConfig:
    """A ValueError names the field that no network can have."""
    usual = PRESETS[preset]
    if not isinstance(stored, dict):
        raise ValueError("it has no configuration")
    if unknown := stored.keys() - ({field.name for field in fields(usual)} - {"preset"}):
        raise ValueError(f"the preset {preset} has no {min(unknown)!r:.60}")
    config = replace(usual, **{name: _parse(name, value, getattr(usual, name)) for name, value in stored.items()})
    if config.width % config.heads or getattr(config, "location_width", 0) % config.heads:
        raise ValueError(f"its width cannot be shared among {config.heads} heads")
    if OTHER not in config.kinds:
        raise ValueError(f"its kinds lack {OTHER!r}")
    return config


def _parse(name: str, value: Any, usual: Any) -> Any:
    """The value must be of the type of the preset's."""
    if isinstance(usual, tuple) and isinstance(value, list):
        if len(value) > MOST_ITEMS.get(name, len(value)):
            raise ValueError(f"it claims {len(value):,} {name}, and the limit is {MOST_ITEMS[name]:,}")
        return tuple(_parse(name, item, usual[0]) for item in value)
    if type(value) is not type(usual) and (type(value), type(usual)) != (int, float):
        raise ValueError(f"its {name} cannot be {value!r:.60}")
    if name in RANGES:
        least, most = RANGES[name]
        if not least <= value <= most:
            raise ValueError(f"it claims a {name} of {value!r:.60}, which is not within {least} and {most:,}")
    if name == "customs":
        return {room_type: Customs(**_kind_lists(name, lists)) for room_type, lists in value.items()}
    if name == "order":
        _kind_lists(name, value)
    return value


def _kind_lists(name: str, lists: Any) -> dict[str, tuple[str, ...]]:
    if not isinstance(lists, dict):
        raise ValueError(f"its {name} cannot be {lists!r:.60}")
    return {key: _parse(f"list of kinds in {name}", kinds, ("kind",)) for key, kinds in lists.items()}


class _SkipInitialisers(TorchFunctionMode):
    """On the meta device `nn.init.normal_` imports torch's compiler, which would add a second to every start."""

    def __torch_function__(self, func: Callable, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        return kwargs["tensor"] if func is torch.nn.init.normal_ else func(*args, **kwargs or {})


def weight_shapes(config: ModelConfig) -> Shapes:
    """Without the memory for the weights."""
    with torch.device("meta"), _SkipInitialisers():
        return shapes_of(build(config).state_dict())
