"""How many metres a unit of the file is. What a model is tells its size, and its size tells what it is.

The models of a pack mostly share one scale. Each may instead have a common unit, or any scale, of its own.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np

from .things import KIND_OF, LEARNT_AS, SORT_OF, is_possible, size_likelihood

UNITS = {1.0: 0.55, 0.01: 0.15, 0.001: 0.08, 0.0254: 0.04, 0.1: 0.01, 100.0: 0.01}  # and how common each is
SCALES_IN_USE = 10  # factors of e, over which the rest is spread
STEP = 0.04
LOG_SIDES = np.arange(math.log(0.01), math.log(30), STEP)  # the longest side, in metres
STRAYS = {0.003: 0.7, 0.1: 0.1, 0.5: 0.1, 0.98: 0.1}  # the share of a pack that does not follow it, and its chance
IN_UNITS = {1.0: 0.9, 0.02: 0.1}
MOST_ODDS = 10
PEAK_WIDTH = 0.2
NEAR_A_UNIT = 0.16  # a pack this close to a unit is in that unit, and merely large or small


@dataclass
class Sighting:
    size: np.ndarray  # in the file's unit
    belief: np.ndarray  # over THINGS, from looks and names
    is_strict: bool = False  # a size that is not possible for a thing is ruled out, and not merely rare

    def joint(self, log_scales: np.ndarray) -> np.ndarray:
        """[scales, things]. Which plan side is the width is not known yet."""
        either = size_likelihood(self.size, log_scales) + size_likelihood(self.size[[1, 0, 2]], log_scales)
        return either * self.belief * (self.possible(log_scales) if self.is_strict else 1) + 1e-300

    def possible(self, log_scales: np.ndarray) -> np.ndarray:
        return is_possible(self.size, log_scales) | is_possible(self.size[[1, 0, 2]], log_scales)

    def could_be(self, kind: str, scale: float) -> bool:
        return bool(self.possible(np.log([scale]))[0, kind == KIND_OF].any())

    @property
    def log_scales(self) -> np.ndarray:
        return LOG_SIDES - math.log(self.size.max())

    @cached_property
    def _curve(self) -> np.ndarray:
        return np.log(self.joint(self.log_scales).sum(axis=1)).astype(np.float32)

    def fit(self, log_scales: np.ndarray) -> np.ndarray:
        return np.exp(np.interp(log_scales, self.log_scales, self._curve, left=-60, right=-60))

    def fit_alone(self, in_units: float) -> float:
        by_unit = self.fit(np.log(list(UNITS))) @ list(UNITS.values())
        return in_units * by_unit + _any_scale(in_units) * self.fit(self.log_scales).sum()


@dataclass(frozen=True)
class PackScale:
    scale: float
    strays: float  # 0 where the scale is certain
    in_units: float = 1.0  # how far the strays keep to common units


def _any_scale(in_units: float) -> float:
    """The chance of each STEP of scale."""
    return STEP * (1 - in_units * sum(UNITS.values())) / SCALES_IN_USE


def pack_scale(sightings: Sequence[Sighting]) -> PackScale:
    sample = sightings[:: 1 + len(sightings) // 500]
    anywhere = np.median([sighting.log_scales for sighting in sample], axis=0)
    candidates = np.concatenate([np.log(list(UNITS)), anywhere])
    prior = np.log([*UNITS.values(), *[_any_scale(1) / STEP * PEAK_WIDTH] * len(anywhere)])
    fits = np.array([sighting.fit(candidates) for sighting in sample])
    alone = {share: np.array([[sighting.fit_alone(share)] for sighting in sample]) for share in IN_UNITS}
    habits = list(product(STRAYS, IN_UNITS))
    merit = np.array(
        [np.log(STRAYS[s] * IN_UNITS[u]) + np.log((1 - s) * fits + s * alone[u]).sum(0) for s, u in habits]
    )
    habit, best = np.unravel_index((merit + prior).argmax(), merit.shape)
    strays, in_units = habits[habit]
    for unit in UNITS:
        if abs(math.log(unit) - candidates[best]) < NEAR_A_UNIT:
            return PackScale(unit, strays, in_units)
    return PackScale(_rounded(candidates[best]), strays, min(in_units, 0.2))  # its author did not mind units


def _ways(sighting: Sighting, pack: PackScale) -> tuple[list[float], np.ndarray, np.ndarray]:
    """The fixed scales, and [scales, things] for those and for any scale."""
    fixed = {pack.scale: 1 - pack.strays}
    for unit, share in UNITS.items():
        fixed[unit] = fixed.get(unit, 0) + pack.strays * share * pack.in_units
    at_fixed = sighting.joint(np.log(list(fixed))) * np.array(list(fixed.values()))[:, None]
    return list(fixed), at_fixed, sighting.joint(sighting.log_scales) * pack.strays * _any_scale(pack.in_units)


def furniture_odds(sightings: Sequence[Sighting], pack: PackScale) -> np.ndarray:
    """A factor for each of THINGS. Among little but furniture, a plain box is a wardrobe rather than a fridge."""
    totals = np.array(
        [np.vstack(_ways(each, pack)[1:]).sum(axis=0) for each in sightings[:: 1 + len(sightings) // 200]]
    )
    furniture = (totals[:, LEARNT_AS != ""].sum(axis=1) / totals.sum(axis=1)).sum()
    return np.where(LEARNT_AS != "", np.clip((furniture + 2) / (len(totals) - furniture + 2), 1, MOST_ODDS), 1)


def settle(sighting: Sighting, pack: PackScale, odds: np.ndarray) -> tuple[int, float]:
    """The likeliest kind's likeliest row of THINGS, and its scale."""
    scales, at_fixed, at_any = _ways(sighting, pack)
    ways = np.vstack([at_fixed, at_any.sum(axis=0)]) * odds
    of_kind = np.ones(len(KIND_OF), bool)
    # Furniture stands together against all else, or what might be a desk or a table would lose to a workbench.
    for kinds in (np.isin(LEARNT_AS, ["", "decor"]), LEARNT_AS, SORT_OF):
        sorts = [of_kind & (kind == kinds) for kind in dict.fromkeys(kinds[of_kind])]
        of_kind = max(sorts, key=lambda rows: ways[:, rows].sum())
    way = int(ways[:, of_kind].sum(axis=1).argmax())
    row = int((ways[way] * of_kind).argmax())
    return row, scales[way] if way < len(scales) else _rounded(sighting.log_scales[at_any[:, row].argmax()])


def _rounded(log_scale: float) -> float:
    return float(f"{math.exp(log_scale):.2g}")
