"""Kitchens, alone and in an open plan."""

from dataclasses import replace

from ....domain.asset import Asset
from ....domain.room import Piece, Room
from ....rules.runs import as_runs
from ....rules.stretches import Stretch
from .. import dressing, hanging, homes, walls
from ..collection import Collection
from ..dining import chair_at, dining
from ..draft import DOORS, WINDOWS, Draft, Options
from ..lounge import lounge
from ..poses import against, ends
from ..recipe import Recipe
from .plans import kitchen_plan
from .runs import fitted_runs, island, nearest_run
from .worktops import aisle_lamp, islands, pendants, stools, worktop


def as_taught(room: Room, collection: Collection) -> Room:
    """The network learns the runs, and not their modules."""
    assets = collection.usable["kitchen_run"]
    pieces = (p if p.asset else replace(p, asset=nearest_run(assets, p.size[0]).id) for p in as_runs(room.objects))
    return replace(room, objects=list(pieces))


def _runs(draft: Draft) -> list[Piece]:
    return [piece for piece in as_runs([placed.piece for placed in draft.layout.placed]) if not piece.asset]


def _kitchen_core(draft: Draft) -> bool:
    usual = min(0.55 * draft.area, 3.4 + 0.15 * draft.area, 6.2)
    return fitted_runs(draft, usual * draft.rng.uniform(0.75, 1.15) * draft.appetite**0.15)


def _table(draft: Draft) -> None:
    """One for dinner if there is room, and else one for two at a wall or in a corner."""
    if draft.area > (13 if draft.site.open_sides else 9) and dining(draft):
        return

    def options(asset: Asset, stretch: Stretch) -> Options:
        for bonus, x in ((0.5, stretch.middle), *((0.0, x) for x in ends(stretch, asset))):
            yield bonus + 0.3 * min(stretch.length, 3.0), against(asset, stretch.wall, x)

    tables, chair = draft.up_to("dining_table", 0.95, lambda table: not table.outline)[:1], draft.any("chair")[0]
    for _ in range(2):
        before = len(draft.layout.placed)
        if not (table := draft.add_at_wall(tables, options, apart={WINDOWS: -0.3, DOORS: 0.3}, noise=0.4)):
            return
        for quarters in (1, 3, 0):
            if draft.add_first([chair_at(chair, table, 0.0, quarters)]) and len(draft.layout.placed) == before + 3:
                return
        draft.layout.keep_first(before)


def _kitchen(draft: Draft) -> list[Piece]:
    if draft.area > 9 and draft.wants(0.15 + draft.area / 40):
        island(draft, _runs(draft))
    stools(draft)
    if draft.area > (19 if islands(draft) else 7) and draft.wants(draft.area / 8):
        _table(draft)
    if draft.wants((draft.area - 13) / 12):
        walls.storage(draft, draft.up_to("sideboard", draft.area / 12))
    return []


def _dress_kitchen(draft: Draft, _: list[Piece]) -> None:
    dressing.curtains(draft)
    if draft.wants((draft.area - 9) / 10):
        walls.corner_piece(draft, draft.up_to("plant", 0.42 + draft.area / 65))
    if draft.pieces("dining_table"):
        dressing.ceiling_lamps(draft)
    pendants(draft)
    aisle_lamp(draft)
    hanging.wall_shelves(draft, on_a_bare_wall=0.7)
    if draft.area > 7 and draft.wants(0.7):
        dressing.pictures(draft)
    worktop(draft)
    dressing.ornaments(draft)


def _open_plan_core(draft: Draft) -> bool:
    length = min(2.0 + draft.area / 14, 5.8) * draft.rng.uniform(0.85, 1.15) * draft.scale
    if not fitted_runs(draft, length, in_the_open=True):
        return False
    if draft.scale == 1 and draft.wants(min(0.7, (draft.area - 28) / 22)):
        island(draft, _runs(draft))
    if not lounge(draft, leave_room=True):
        return False
    return bool(draft.area > 21 and dining(draft)) or not draft.lacks("dining_table")


def _open_plan(draft: Draft) -> list[Piece]:
    stools(draft)
    return homes.living_room(draft)


def _dress_open_plan(draft: Draft, on_rugs: list[Piece]) -> None:
    homes.finish(draft, on_rugs)
    pendants(draft)
    worktop(draft)


RECIPES = {
    "kitchen": Recipe(32, (3.2, 5.5, 19), _kitchen_core, _kitchen, _dress_kitchen, kitchen_plan),
    "living_kitchen": Recipe(18, (17, 29, 64), _open_plan_core, _open_plan, _dress_open_plan),
}
