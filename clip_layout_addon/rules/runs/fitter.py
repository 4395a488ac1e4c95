"""From a room's runs to its modules."""

from collections.abc import Callable
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from ...domain.asset import Asset
from ...domain.kinds import kinds_with
from ...domain.kinds.kitchen import COOKER, DISHWASHER, FRIDGE, HOB, HOOD, OVEN, SINK
from ...domain.room import Piece
from ...domain.rule import HARD, LEANING, POINT
from ..boxes import Pair, box_of
from ..fitting import JOINT
from ..layouts import Layout
from .bases import slots_of
from .flanks import flanked, wall_behind
from .lines import MEETS, OFF_THE_WALL, Module, back_of, line_of, module
from .reading import in_rows, is_module
from .search import ABSENT, FAULT, ROOMY, best_blocks
from .uppers import hood_over, uppers_of

LEAST_FRONTAGE = 2.39  # of all units together
SQUARE = 0.07  # radians by which a corner may be out, before a wedge opens in the worktop
WIDEST_AISLE, PAST_A_DOOR, PAST_A_SHAFT = 2.2, 1.3, 0.5
MEAN = 3 * LEANING  # for a roomy kitchen without a dishwasher
FREESTANDING = 4  # one variant in so many has such a fridge


class Fitted(NamedTuple):
    modules: list[Module]  # the best that fit, in the site's frame
    cost: float  # HARD for each kind that it lacks, and a POINT for each fault of design
    lacks: tuple[str, ...]


def fit(layout: Layout, *, variant: int = 0) -> Fitted:
    """For the layout's runs. Units that it has are counted, and never doubled."""
    with flanked(layout):
        return _fit(layout, [placed.piece for placed in layout.placed], variant)


def _fit(layout: Layout, pieces: list[Piece], variant: int) -> Fitted:
    # Two runs are one only if the wall has no step between them.
    runs = [run for run, _ in in_rows((piece for piece in pieces if piece.kind in kinds_with("run")), JOINT)]
    units = [piece for piece in pieces if piece.kind in kinds_with("unit")]
    given = {piece.kind: piece for piece in pieces if piece.kind in kinds_with("fitted")}
    lines = [line_of(layout, run, [other for other in (*runs, *units) if other is not run]) for run in runs]
    blocks, cost = best_blocks(lines, given, layout.site.area, variant)
    lacks = tuple(part.kind for part, block in zip((FRIDGE, SINK, COOKER), blocks, strict=True) if block.cost >= ABSENT)
    faults = (cost - sum(block.cost for block in blocks if block.cost >= ABSENT)) // FAULT
    faults += 2 * (sum(piece.size[0] for piece in (*runs, *units)) < LEAST_FRONTAGE)
    rows = [row for row, members in in_rows([*runs, *filter(is_module, units)]) if any(run in members for run in runs)]
    pairs = [Pair(box_of(a), box_of(b)) for a, b in combinations(rows, 2)]
    faults += sum(bool(pair.gap < MEETS and min(abs(pair.cos), abs(pair.sin)) > SQUARE) for pair in pairs)
    faults += sum(map(_work_together, pairs)) < len(rows) - 1  # one is adrift from the others

    has_an_oven = any(part == OVEN for block in blocks for part, _ in block.parts)
    filled = [
        slots_of(line, [b for b in blocks if b.line == n], variant % FREESTANDING == 1) for n, line in enumerate(lines)
    ]
    modules, stove = [], given.get(COOKER.kind)
    for line, slots in zip(lines, filled, strict=True):
        for part, left, right in slots:
            part = HOB if part == COOKER and has_an_oven else part
            modules.append(module(part._replace(top=min(part.top, layout.site.height - JOINT)), line.back, left, right))
            stove = modules[-1].piece if part.kind == COOKER.kind else stove
    if stove and HOOD.kind not in given and (hood := _hood_for(layout, stove)):
        modules.append(hood)
    # The run that has a corner goes first, as the other's wall units end at its own.
    for line, slots in sorted(zip(lines, filled, strict=True), key=lambda each: "corner" not in each[0].ends):
        modules += list(uppers_of(layout, line, slots, modules))
    is_mean = layout.site.area > ROOMY and DISHWASHER.kind not in {*given, *(m.piece.kind for m in modules)}
    return Fitted(modules, HARD * len(lacks) + POINT * float(faults) + MEAN * is_mean, lacks)


def _work_together(runs: Pair) -> bool:
    """They make a corner, go on along one wall, or face each other across an aisle."""
    if runs.cos < -0.9:
        return bool(runs.b_y < 0 and runs.gap < WIDEST_AISLE and abs(runs.b_x) < runs.a.half_x + runs.b.half_x + 0.3)
    if runs.cos > 0.9:
        return bool(runs.gap < PAST_A_DOOR)
    return bool(runs.gap < PAST_A_SHAFT and max(runs.a_y, runs.b_y) < runs.a.half_y)


def _hood_for(layout: Layout, stove: Piece) -> Module | None:
    """On the wall behind it. The user's own may stand in the open."""
    if not (wall := wall_behind(layout, stove)):
        return None
    back = back_of(stove)
    if not 0 < (off := -wall.local(back.center)[1]) < OFF_THE_WALL * 3:
        back = replace(back, center=(*back.point(0.0, off - JOINT), 0.0))
    return hood_over(layout, back, -back.size[0] / 2, back.size[0] / 2)


def fit_in(layout: Layout, fitted: Fitted, asset_of: Callable[[Module], Asset]) -> None:
    """Put the modules in place of the layout's new runs. The first takes over what those cost."""
    others = [placed for placed in layout.new if placed.piece.kind not in kinds_with("run")]
    cost = sum(placed.cost for placed in layout.new if placed not in others)
    layout.keep_first(layout.given)
    for each in fitted.modules:
        asset = asset_of(each)
        placed, lost = layout.placing(replace(each.piece, asset=asset.id), asset, None, cost)
        layout.add(placed.costing(sum(rule.weight for rule in lost if rule.weight >= HARD)))
        cost = 0.0
    for placed in others:
        layout.add(layout.placing(placed.piece, placed.asset, layout.carrier_of(placed.piece), placed.cost)[0])
