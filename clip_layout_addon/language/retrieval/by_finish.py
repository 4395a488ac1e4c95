"""Which assets can give what a text asks of their finishes. The starter's take any, and a library's have their own."""

from collections.abc import Sequence
from functools import lru_cache

import torch
from torch import Tensor

from ...domain.finish import Finish
from ...domain.kinds import spoken
from ...finishes.parts import homes
from ...library.index import Library
from ...library.offsets import direction
from ...library.starter import DESIGNS
from ..looks import Binding
from ..verdicts.traits import Traits

MOST_LOOKED_AT = 100  # pictures of one kind, the likeliest by CLIP first


@lru_cache(maxsize=256)
def _roles_among(kind: str, library: Library) -> set[str]:
    return {role for row in library.of_kind.get(kind, ()) for role in library.roles(library.assets[row].id)}


def can_take(binding: Binding, asset: str, kind: str, library: Library) -> bool:
    """Whether a starter shape has the part that a material is best on, where any of its kind has."""
    for group in homes(binding.wish, binding.role):
        if not _roles_among(kind, library).isdisjoint(group):
            return any(role in library.roles(asset) for role in group)
    return not binding.role


@lru_cache(maxsize=256)
def _suiting(binding: Binding, kind: str, library: Library) -> Tensor:
    rows, wish = library.of_kind[kind], binding.wish
    suits, assets = torch.zeros(len(rows), dtype=torch.bool), [library.assets[row] for row in rows]
    if not binding.role and (others := [n for n, asset in enumerate(assets) if asset.id not in DESIGNS]):
        likely = library.looks[rows] @ direction(Finish(wish.material or "cotton", wish.colour or "#999999"))
        for n in sorted(others, key=lambda n: -likely[n])[:MOST_LOOKED_AT]:
            suits[n] = all(map(Traits(assets[n].at(0, 0, 0, 0), library).bear_out, binding.words))
    return suits | torch.tensor([a.id in DESIGNS and can_take(binding, a.id, kind, library) for a in assets])


def misses(bindings: Sequence[Binding], kind: str, library: Library) -> Tensor:
    """How many of the wishes each asset of the kind cannot meet."""
    return sum((~_suiting(b, kind, library) for b in bindings), torch.zeros(len(library.of_kind[kind])))


def lacks(bindings: Sequence[Binding], kind: str, library: Library) -> list[str]:
    """A note for each colour that nothing of the kind has."""
    colours = (binding for binding in bindings if binding.wish.colour and not binding.role and kind in library.of_kind)
    return [
        f"The library has no {spoken(kind)} in {' '.join(token.text for token in binding.words)}, and its furniture "
        "keeps its own materials"
        for binding in colours
        if not _suiting(binding, kind, library).any()
    ]
