"""When a room's need has its turn, how hard its piece is sought, and how wide that is."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from ..domain.kinds import KINDS, kinds_with, mounted
from ..domain.rule import HABIT, Names, Need
from ..library.index import Library
from .goal import EVERYWHERE, GUESSES, USUAL, WIDER, WIDEST, Effort

# The efforts for the essentials in each try. The last ones serve rooms without a straight wall to stand against.
EFFORTS = (*[(USUAL, WIDER)] * 3, *[(WIDER, WIDEST)] * 2, *[(WIDEST, EVERYWHERE)] * 5)
HABITS_WAIVED_FROM, SPARING_FROM = 7, 2  # tries: only hard rules bind an essential; lesser needs give way to it


def efforts_for(need: Need, attempt: int, essential: bool, is_tight: bool) -> Sequence[Effort]:
    """The place of a fixture `is_tight`: centimetres decide where it goes."""
    if is_tight:
        return (WIDER, WIDEST) if attempt < SPARING_FROM else (WIDEST, EVERYWHERE)
    if need.measure == "windows":  # the network loses count in a long row of them
        return USUAL, GUESSES
    if essential:
        return EFFORTS[attempt]
    return (USUAL, WIDER, WIDEST) if need.weight > HABIT / 4 or need.measure == "metres" else (USUAL, WIDER)


@lru_cache(maxsize=128)
def widths(library: Library, kind: str) -> np.ndarray:
    """A daybed is no wider than a single bed, though its long side is its front."""
    sizes = library.sizes.numpy()[library.of_kind[kind]]
    return sizes[:, :2].min(axis=1) if kind in kinds_with("slept_in") else sizes[:, 0]


def is_passed_over(need: Need, drawn: str | None) -> bool:
    """A floor lamp may come amid the furniture. Shown curtains at that point, the network would add no more of it."""
    if drawn in mounted("floor") and set(kinds_with(*need.of)).isdisjoint(mounted("floor")):
        return False
    return drawn is None or KINDS[drawn].rank > last_rank(need.of)


@cache
def last_rank(names: Names) -> float:
    return max(KINDS[kind].rank for kind in kinds_with(*names))
