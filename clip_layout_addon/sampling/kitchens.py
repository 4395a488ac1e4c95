"""The plan for a fitted kitchen: the network places runs until there are enough, and these then become modules."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from ..domain.asset import Asset
from ..domain.kinds import KINDS, kinds_with
from ..domain.room import Piece
from ..domain.room_types import ROOM_TYPES
from ..domain.rule import HARD, POINT, Need
from ..library.index import Library
from ..library.starter import DESIGNS
from ..rules.design import shortfall
from ..rules.fitting import gaps_beside
from ..rules.runs import Fitted, Module, fit, fit_in, is_module
from .candidate import Candidate
from .goal import GUESSES, USUAL, WIDER, WIDEST, Cost, Effort, Goal, Plan

(RUN,) = kinds_with("run")
APPLIANCES = {kind for kind in kinds_with("fitted") if any(rule.test == "reachable" for rule in KINDS[kind].rules)}
MOST_DRAWS, SHORTEST = 5, 0.9  # a shorter run only fills a gap between units
VARIANTS = 120
# Logarithms: how far a library's appliance is stretched to its slot, and how much lower than a tall one it may be.
STRETCH, LOWER = 0.13, 0.3
TALL, SQUEEZE = 1.4, 0.7


def is_fitted(need: Need) -> bool:
    """Whether only a run can meet it."""
    return set(kinds_with(*need.of)) <= set(kinds_with("fitted", "unit"))


def lacks_units(candidate: Candidate, unwanted: Collection[str] = ()) -> bool:
    needs = (need for need in ROOM_TYPES[candidate.room_type].needs if is_fitted(need) and need.of[0] not in unwanted)
    return any(shortfall(candidate.layout, need) for need in needs)


def fitting(
    candidate: Candidate,
    efforts: Sequence[Effort] = (USUAL, WIDER, WIDEST),
    turn: int | None = None,
    former: Sequence[Asset] = (),
    costs: Sequence[Cost] = (),
) -> Plan[float]:
    """Returns what the kitchen's faults of design cost. `turn` and `costs` are for its first run.

    It is of that run's family, unless it is to have the family and appliances of these `former` modules.
    """
    layout, variant = candidate.layout, int(candidate.rng.integers(VARIANTS))
    if RUN not in candidate.library.of_kind:
        return 0.0
    is_begun = any(is_module(placed.piece) for placed in layout.of_kind(*kinds_with("unit")))
    has_worktops = any(layout.counts[kind] for kind in kinds_with("unit") if kind not in kinds_with("fitted"))
    best = fit(layout, variant=variant) if is_begun else None
    for pose in gaps_beside(layout, RUN, kinds_with("unit")) if best and best.lacks else ():
        if (yield Goal(RUN, (GUESSES,), however_odd=True, guesses=lambda _, pose=pose: [pose])):  # type: ignore[misc]
            best = fit(layout, variant=variant)
    goal = Goal(RUN, efforts, however_odd=True, costs=[lambda few: HARD * (2 * few.boxes.half_x < SHORTEST)])
    for _ in range(MOST_DRAWS):
        yield None
        if best and is_begun and not best.lacks and (has_worktops or (best.modules and best.cost < POINT)):
            break
        if best and not is_begun and best.cost < POINT and candidate.draw_kind(KINDS, may_stop=True) != RUN:
            break
        if not (yield goal if layout.counts[RUN] else replace(goal, turn=turn, costs=[*goal.costs, *costs])):
            break
        fitted = fit(layout, variant=variant)
        if best and best.modules and (fitted.cost > best.cost or fitted.cost == best.cost >= POINT):
            candidate.keep_new(len(layout.new) - 1)
        else:
            best = fitted
    fill_runs(candidate, best, former)
    return best.cost - HARD * len(best.lacks) if best and not is_begun else 0.0  # the user's faults are theirs


def fill_runs(candidate: Candidate, fitted: Fitted | None = None, former: Sequence[Asset] = ()) -> None:
    """Put modules in place of the new runs, if there are any. The network goes on seeing runs."""
    layout = candidate.layout
    if not layout.counts[RUN] and not (fitted and fitted.modules):
        return
    fitted = fitted or fit(layout, variant=int(candidate.rng.integers(VARIANTS)))
    like = _manner(candidate, former)
    chosen = {module.piece.center: _asset_for(candidate, module, like, former) for module in fitted.modules}
    modules = [_as_high_as(module, chosen[module.piece.center]) for module in fitted.modules]
    fit_in(layout, fitted._replace(modules=modules), lambda module: chosen[module.piece.center])
    candidate.keep_new(len(layout.new))


def _manner(candidate: Candidate, former: Sequence[Asset]) -> Asset:
    """A starter asset whose family the modules take: that of other units or a run, or else the room's."""
    library = candidate.library
    units = (placed.asset for placed in candidate.layout.of_kind(*kinds_with("unit", "run")))
    leading = (library.by_id.get(piece.asset or "") for piece in candidate.style)
    options = (*former, *units, *leading, library.assets[library.of_kind[RUN][0]])
    return next(asset for asset in options if asset and asset.id in DESIGNS)


def model_of(asset: str) -> str:
    """What a starter asset is in any family and palette."""
    return asset.rpartition("/")[2]


def in_the_manner_of(like: Asset, model: str, library: Library) -> Asset:
    """A starter model in the family and palette of another starter asset."""
    return library.by_id[f"{like.id.rpartition('/')[0]}/{model}"]


def suits_the_slot(asset: Asset, size: Sequence[float]) -> bool:
    width, depth, height = np.log(np.divide(asset.size, size))
    return bool(max(abs(width), abs(depth), height) < STRETCH and -height < (LOWER if size[2] > TALL else STRETCH))


def in_its_slot(old: Piece, asset: Asset) -> Piece | None:
    """A module in the place of another, unless it would need more room or be squeezed out of shape."""
    if not (is_module(old) and is_module(asset)) or KINDS[old.kind].mount != KINDS[asset.kind].mount:
        return None
    is_as_high = old.kind == asset.kind and (old.size[2] > TALL) == (asset.size[2] > TALL) and asset.id in DESIGNS
    size = (*old.size[:2], old.size[2] if is_as_high else asset.size[2])
    if asset.id in DESIGNS:
        suits = old.size[0] > SQUEEZE * asset.size[0] or old.kind == asset.kind
    else:
        suits = suits_the_slot(asset, size)
    if not suits or size[2] > max(old.size[2] + STRETCH, TALL * (old.kind in kinds_with("unit"))):
        return None
    return Piece(asset.kind, (*old.center[:2], old.bottom + size[2] / 2), size, old.yaw, asset=asset.id)


def _asset_for(candidate: Candidate, module: Module, like: Asset, former: Sequence[Asset]) -> Asset:
    """An appliance of the user's library where one suits the slot: always if the starter's is not on offer."""
    library, piece = candidate.library, module.piece
    offered = [asset for asset in former if asset.kind == piece.kind]
    offered = offered or [library.assets[row] for row in library.of_kind.get(piece.kind, ())]
    theirs = [asset for asset in offered if asset.id not in DESIGNS and suits_the_slot(asset, piece.size)]
    if theirs and piece.kind in APPLIANCES:
        has_a_rival = any(asset.id in DESIGNS for asset in offered)
        if not has_a_rival or candidate.rng.random() < 0.5:
            return theirs[candidate.rng.integers(len(theirs))]
    return in_the_manner_of(like, module.model, library)


def _as_high_as(module: Module, asset: Asset) -> Module:
    """A library's tall appliance keeps its height."""
    piece = module.piece
    if asset.id in DESIGNS or not TALL < asset.size[2] < piece.size[2]:
        return module
    size, center = (*piece.size[:2], asset.size[2]), (*piece.center[:2], asset.size[2] / 2)
    return module._replace(piece=replace(piece, size=size, center=center))
