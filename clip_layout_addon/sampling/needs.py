"""When a room's need has its turn, how hard its piece is sought, and how wide that is."""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial
import numpy as np
from ..domain.asset import Asset
from ..domain.kinds import ACCESSORIES, DRESSING, KINDS, kinds_with, mounted
from ..domain.room_types import (
    CURTAINS,
    FINISHING,
    FOR_A_BEGUN_ROOM,
    MATCHING_CURTAINS,
    ORNAMENTS,
    ROOM_TYPES,
    USUAL_FULLNESS,
)
from ..domain.rule import HABIT, HARD, POINT, Names, Need
from ..library.index import Library
from ..networks.layout import LayoutConfig
from ..rules.boxes import Pair
from ..rules.design import VOID, sets_in, shortfall, void_in
from ..rules.layouts import Layout, Placed
from ..rules.mounting import at_each_window
from .assets import AT_A_TABLE, rest_of_the_set
from .candidate import Candidate
from .constraints import as_wide_as, keeping, spot, within
from .goal import CONTENT, EVERYWHERE, GUESSES, SURVEY, USUAL, WIDER, WIDEST, Cost, Effort, Goal, Plan
from .kitchens import fitting, is_fitted
from .seating import LONG_TABLE, evened_out
from .unasked import unasked_kinds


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
