"""The runs of a kitchen, in one line, a galley, an L or a U, and its island."""

import math

from ....domain.asset import Asset
from ....domain.kinds.kitchen import AISLE, DEPTH
from ....domain.room import Piece
from ....domain.rule import HARD, POINT, Rule
from ....rules.runs import Fitted, fit, fit_in
from ..collection import PLAIN, STARTER_MODELS
from ..draft import DOORS, Draft, Options
from ..poses import QUARTER, clear, pose, relative

MOST_RUNS, SHORTEST, LONGEST = 3, 0.9, 5.1
IN_A_CORNER = Rule("", "ends_at", ("wall",), 0.1, 1.2)
GALLEY = Rule("", "faces", ("run",), 2.0, 2.5, share=0.5, turn=math.pi, unless=Rule("", "beside", ("run",), 0.02))
JOINED = Rule("", "beside", ("run",), 0.02, 0.8)
# In an open plan the windows are for the sofa and the table.
OFF_THE_GLASS = Rule("", "before", ("window",), 0.4, 0.8, never=True)
MODULES = {STARTER_MODELS[int(slot)].id: asset for slot, asset in PLAIN.assets.items()}


def nearest_run(assets: list[Asset], length: float) -> Asset:
    return min(assets, key=lambda asset: abs(asset.size[0] - length))


def fitted_runs(draft: Draft, length: float, in_the_open: bool = False) -> bool:
    """About `length` metres of them, or more if a kitchen needs it. The draft then holds their modules."""
    variant = draft.rng.randrange(100)
    best: Fitted | None = None
    for _ in range(MOST_RUNS):
        wanted = length - sum(run.size[0] for run in draft.pieces("kitchen_run"))
        if (best and best.cost < POINT and wanted < SHORTEST) or not _run(draft, max(wanted, 1.5), in_the_open):
            break
        fitted = fit(draft.layout, variant=variant)
        if best and fitted.cost > best.cost:
            draft.undo()
            break
        best = fitted
    if not best or best.cost >= POINT:
        return False
    fit_in(draft.layout, best, lambda module: MODULES[module.model])
    return all(placed.cost < POINT for placed in draft.layout.placed)


def _run(draft: Draft, wanted: float, in_the_open: bool) -> Piece | None:
    """From wall to wall where that is about as long as is wanted, and else from one end."""
    assets, is_first = draft.usable["kitchen_run"], not draft.layout.placed
    middle = draft.site.floor.centroid.coords[0]

    def options() -> Options:
        for stretch in (stretch for stretch in draft.stretches(assets[0]) if stretch.length > SHORTEST):
            is_whole = stretch.length < min(LONGEST, wanted + (1.6 if is_first else 0.9))
            asset = nearest_run(assets, stretch.length if is_whole else wanted)
            length = stretch.length if is_whole else asset.size[0]
            score = 1.6 * min(length, wanted, 4.0) + (1.5 if in_the_open else 0.7) * is_whole
            for x in {stretch.left + length / 2, stretch.right - length / 2} if not is_whole else (stretch.middle,):
                piece = relative(asset, stretch.wall, x, -DEPTH / 2)
                yield score + 0.6 * in_the_open * is_first * math.dist(middle, piece.center[:2]), piece

    rules = [IN_A_CORNER, clear(1.1, 1.0, share=0.6)] if is_first else [GALLEY, JOINED]
    if not is_first and (in_the_open or draft.area > 9):  # far from the others it would be a second kitchen
        rules[0] = Rule("", "beside", ("run",), 0.02 if in_the_open else 1.9, HARD)
    return draft.add_best(options(), [*rules, *[OFF_THE_GLASS] * in_the_open], {DOORS: 0.1}, noise=0.5)


def island(draft: Draft, runs: list[Piece]) -> Piece | None:
    """Across the aisle from the longest run: free-standing, or a peninsula from the wall at an end."""
    main = max(runs, key=lambda run: run.size[0])

    def options() -> Options:
        for n, asset in enumerate(draft.up_to("counter", main.size[0] - 0.5, shapes=("island",))):
            depth, spare = asset.size[1], (main.size[0] - asset.size[0]) / 2
            places = [(0.6, 0.0), *((0.0, way * x) for way in (-1, 1) for x in (spare - 0.035, spare - DEPTH - 1.0))]
            for aisle in (1.15, AISLE + 0.08):
                for bonus, x in (place for place in places if abs(place[1]) < spare + 0.7):
                    x, y = main.point(x, -(DEPTH + depth) / 2 - aisle)
                    yield bonus + 2 * aisle - 0.5 * n, pose(asset, x, y, main.yaw + 2 * QUARTER)

    return draft.add_best(options())
