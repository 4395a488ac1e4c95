"""The furniture that the designer is given for one room: a fresh sample, so that no library can be learnt by heart."""

import math
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from ...domain.asset import Asset
from ...domain.kinds import KINDS, fit_of, kinds_with
from ...library.starter import MODELS

PLAIN_SHARE, FOREIGN_SHARE = 0.45, 0.2
SIZE_RANGE, WILD_RANGE = 0.28, 0.9  # of the logarithm of each length
ABSENT = 0.25
USUAL = 0.4  # how far from a starter size an asset may be and still be used
NEGLIGIBLE = 0.15  # metres; the thickness of a rug does not matter

AS_THEY_ARE = kinds_with("kitchen_run", "unit")  # no library has others
STARTER_MODELS = [replace(model, tags=[*model.tags, shape]) for model, shape in MODELS.items()]
STOCKED = [kind for kind in KINDS if any(model.kind == kind for model in STARTER_MODELS)]
OF_KIND = {kind: [n for n, model in enumerate(STARTER_MODELS) if model.kind == kind] for kind in STOCKED}
# A collection has a slot for each starter model, and two more for each kind.
SLOT_KINDS = [model.kind for model in STARTER_MODELS] + [kind for kind in STOCKED for _ in range(2)]
_SHAPES: list[tuple[str, ...]] = [(model.kind, shape) for model, shape in MODELS.items()]
# Every collection has these shapes: the first of each kind, and those that are made for one place.
_STAPLES = {
    shape: _SHAPES.index(shape)
    for shape in _SHAPES
    if shape == _SHAPES[OF_KIND[shape[0]][0]] or fit_of(shape[0], shape[1:])
}
_LOG_SIZES = {kind: np.log(np.array([STARTER_MODELS[n].size for n in OF_KIND[kind]]) + NEGLIGIBLE) for kind in STOCKED}


@dataclass(frozen=True)
class Collection:
    """An asset's id is its slot. Its source counts through the starter's models, then the foreign assets."""

    assets: dict[str, Asset]
    sources: dict[str, int]
    usable: dict[str, list[Asset]]  # by kind, from narrow to wide. The rest teach the network what to pass over


def oddness(asset: Asset) -> float:
    """How far its size is from the nearest of the starter's."""
    gaps = _LOG_SIZES[asset.kind] - [math.log(length + NEGLIGIBLE) for length in asset.size]
    return math.sqrt((gaps**2).sum(axis=1).min())


def _resized(asset: Asset, name: str, rng: Random, reach: float) -> Asset:
    x, y, z = (math.exp(rng.triangular(-reach, reach)) for _ in range(3))
    y = x if asset.outline else y
    surfaces = [
        level | {"height": level["height"] * z, "box": [a * b for a, b in zip(level["box"], (x, y, x, y), strict=True)]}
        for level in asset.surfaces
    ]
    size = (asset.size[0] * x, asset.size[1] * y, asset.size[2] * z)
    return replace(asset, id=name, size=size, outline=[[a * x, b * y] for a, b in asset.outline], surfaces=surfaces)


def _gathered(assets: dict[str, Asset], sources: dict[str, int], odd: set[str]) -> Collection:
    at_hand = {
        _SHAPES[n] if n < len(_SHAPES) else (assets[name].kind,) for name, n in sources.items() if name not in odd
    }
    for shape, n in _STAPLES.items():
        if shape not in at_hand and shape[:1] not in at_hand:
            assets[str(n)], sources[str(n)] = replace(STARTER_MODELS[n], id=str(n)), n
            odd.discard(str(n))
    usable: dict[str, list[Asset]] = {kind: [] for kind in STOCKED}
    for asset in sorted(assets.values(), key=lambda asset: asset.size[0]):
        if asset.id not in odd:
            usable[asset.kind].append(asset)
    return Collection(assets, sources, usable)


PLAIN = _gathered(
    {str(n): replace(model, id=str(n)) for n, model in enumerate(STARTER_MODELS)},
    {str(n): n for n in range(len(STARTER_MODELS))},
    set(),
)


def sample_collection(rng: Random, varied: bool, foreign: list[Asset]) -> Collection:
    """The starter's models as they are, or a part of them resized, or with foreign assets in their place."""
    draw = rng.random()
    mixed = bool(foreign) and draw < FOREIGN_SHARE
    if not mixed and (not varied or draw > 1 - PLAIN_SHARE):
        return PLAIN
    strangers: dict[str, list[int]] = {}
    for n in rng.sample(range(len(foreign)), min(len(foreign), 400)) if mixed else ():
        strangers.setdefault(foreign[n].kind, []).append(n)
    assets, sources = {}, {}
    for slot, kind in enumerate(SLOT_KINDS):
        name, spare = str(slot), slot >= len(STARTER_MODELS)
        if kind in AS_THEY_ARE:
            if not spare:
                assets[name], sources[name] = PLAIN.assets[name], slot
            continue
        if rng.random() < ABSENT or (kind in strangers and not strangers[kind]):
            continue
        if kind in strangers:
            n = strangers[kind].pop()
            assets[name], sources[name] = replace(foreign[n], id=name), len(STARTER_MODELS) + n
        else:
            sources[name] = rng.choice(OF_KIND[kind]) if spare else slot
            assets[name] = _resized(STARTER_MODELS[sources[name]], name, rng, WILD_RANGE if spare else SIZE_RANGE)
    odd = {name for name, asset in assets.items() if oddness(asset) > USUAL * rng.uniform(0.6, 1.1)}
    return _gathered(assets, sources, odd)
