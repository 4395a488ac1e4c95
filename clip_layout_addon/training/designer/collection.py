"""The furniture that the designer is given for one room: a fresh sample, so that no library can be learnt by heart."""

import math
from dataclasses import dataclass, replace
from random import Random

from ...domain.asset import Asset
from ...domain.kinds import KINDS, OTHER, fit_of, kinds_with
from ...library.starter import MODELS

PLAIN_SHARE, FOREIGN_SHARE = 0.45, 0.2
SIZE_RANGE, WILD_RANGE = 0.28, 0.9  # of the logarithm of each length
ABSENT = 0.25
USUAL = 0.4  # how far from a starter size an asset may be and still be used
AT_A_WALL, IN_THE_OPEN = "bulky at a wall", "bulky in the open"
BULKY_SHARE = 0.4  # of the collections have a large piece for either place. Most rooms pass them over
BULKY_SIZES = {AT_A_WALL: ((0.6, 1.9), (0.5, 1.9), (0.6, 1.9)), IN_THE_OPEN: ((1.2, 2.7), (0.75, 1.5), (0.7, 0.95))}
NEGLIGIBLE = 0.15  # metres; the thickness of a rug does not matter

AS_THEY_ARE = kinds_with("kitchen_run", "unit")  # no library has others
STARTER_MODELS = [replace(model, tags=[*model.tags, shape]) for model, shape in MODELS.items()]
STOCKED = [kind for kind in KINDS if any(model.kind == kind for model in STARTER_MODELS)]
_UNASKED = {n: model for n, model in enumerate(STARTER_MODELS) if not model.on_request}
OF_KIND = {kind: [n for n, model in _UNASKED.items() if model.kind == kind] for kind in STOCKED}
# A collection has a slot for each starter model, and two more for each kind.
SLOT_KINDS = [model.kind for model in STARTER_MODELS] + [kind for kind in STOCKED for _ in range(2)]
_SHAPES: list[tuple[str, ...]] = [(model.kind, shape) for model, shape in MODELS.items()]
# Every collection has these shapes: the first of each kind, and those that are made for one place.
_STAPLES = {
    shape: _SHAPES.index(shape)
    for shape in _SHAPES
    if shape == _SHAPES[OF_KIND[shape[0]][0]] or fit_of(shape[0], shape[1:])
}


def _log_size(asset: Asset) -> list[float]:
    return [math.log(length + NEGLIGIBLE) for length in asset.size]


_LOG_SIZES = {kind: [_log_size(STARTER_MODELS[n]) for n in OF_KIND[kind]] for kind in STOCKED}


@dataclass(frozen=True)
class Collection:
    """An asset's id is its slot. Its source counts through the starter's models, then the foreign assets."""

    assets: dict[str, Asset]
    sources: dict[str, int]
    usable: dict[str, list[Asset]]  # by kind, from narrow to wide. The rest teach the network what to pass over


def oddness(asset: Asset) -> float:
    """How far its size is from the nearest of the starter's."""
    own = _log_size(asset)
    return min(math.dist(own, usual) for usual in _LOG_SIZES[asset.kind])


def _resized(asset: Asset, name: str, rng: Random, reach: float) -> Asset:
    x, y, z = (math.exp(rng.triangular(-reach, reach)) for _ in range(3))
    y = x if asset.outline else y
    surfaces = [
        level | {"height": level["height"] * z, "box": [a * b for a, b in zip(level["box"], (x, y, x, y), strict=True)]}
        for level in asset.surfaces
    ]
    size = (asset.size[0] * x, asset.size[1] * y, asset.size[2] * z)
    return Asset(name, asset.kind, size, [[a * x, b * y] for a, b in asset.outline], surfaces, tags=asset.tags)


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


PLAIN = _gathered({str(n): replace(m, id=str(n)) for n, m in _UNASKED.items()}, {str(n): n for n in _UNASKED}, set())


def with_bulky(collection: Collection, rng: Random) -> Collection:
    """They take the two spare slots of their kind, and the look of any small thing of it."""
    first = SLOT_KINDS.index(OTHER, len(STARTER_MODELS))
    bulky = {}
    for slot, (shape, ranges) in enumerate(BULKY_SIZES.items(), first):
        width, depth, height = (rng.uniform(*lengths) for lengths in ranges)
        bulky[str(slot)] = Asset(str(slot), OTHER, (width, depth, height), tags=[shape])
    sources = {name: rng.choice(OF_KIND[OTHER]) for name in bulky}
    usable = [*(asset for asset in collection.usable[OTHER] if asset.id not in bulky), *bulky.values()]
    return Collection(collection.assets | bulky, collection.sources | sources, collection.usable | {OTHER: usable})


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
        if not spare and slot not in _UNASKED:
            continue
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
