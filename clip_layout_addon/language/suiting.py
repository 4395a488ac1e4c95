"""Which assets can give what a text asks of their finishes. The starter's take any, and a library's have their own."""

from collections.abc import Sequence
from functools import lru_cache

import torch
from torch import Tensor

from ..domain.finish import Finish
from ..domain.kinds import spoken
from ..finishes.parts import homes
from ..library.index import Library
from ..library.offsets import direction
from ..library.starter import DESIGNS
from .looks import Binding
from .traits import Traits

MOST_LOOKED_AT = 100  # pictures of one kind, the likeliest by CLIP first


def can_take(binding: Binding, asset: str, kind: str, library: Library) -> bool:
    """Whether a starter shape has the part that a material is best on, where any of its kind has."""
    shapes = [library.roles(library.assets[row].id) for row in library.of_kind.get(kind, ())]
    for group in homes(binding.wish, binding.role):
        if any(role in roles for roles in shapes for role in group):
            return any(role in library.roles(asset) for role in group)
    return not binding.role


@lru_cache(maxsize=256)
def _suiting(binding: Binding, kind: str, library: Library) -> Tensor:
    rows, wish = library.of_kind[kind], binding.wish
    suits, assets = torch.zeros(len(rows), dtype=torch.bool), [library.assets[row] for row in rows]
    likely = library.looks[rows] @ direction(Finish(wish.material or "cotton", wish.colour or "#999999"))
    others = [n for n in likely.argsort(descending=True).tolist() if assets[n].id not in DESIGNS]
    for n in others[:MOST_LOOKED_AT] if not binding.role else ():
        suits[n] = all(map(Traits(assets[n].at(0, 0, 0, 0), library).bear_out, binding.words))
    for n, asset in enumerate(assets):
        suits[n] |= asset.id in DESIGNS and can_take(binding, asset.id, kind, library)
    return suits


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
