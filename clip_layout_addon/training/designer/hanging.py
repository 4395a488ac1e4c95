"""TVs, lamps and shelves on the walls."""

import math
from dataclasses import replace

from ...domain.asset import Asset
from ...domain.room import Piece
from ...domain.rule import HARD, Rule
from .draft import DOORS, FURNITURE, Draft, Options
from .poses import against, relative

TV_MIDDLE = {"tv_stand": 1.2, "bed": 1.45}  # its height over a stand, and where it is watched lying down
SHELF_CHANCES = {"desk": 0.45, "sideboard": 0.18, "dresser": 0.2, "bookcase": 0.35, "sofa": 0.1}
SHELF_TOP, BARE_SHELF_TOP, SHELF_PITCH = 1.48, 1.58, 0.36
BEDSIDE_LAMP, SOFA_LAMP = 1.3, 1.7
OUT_OF_THE_STEAM = Rule("", "beside", ("stove", "sink", "fridge"), 0.1, HARD, never=True)


def _over(asset: Asset, host: Piece, x: float, middle: float) -> Piece:
    return relative(asset, host, x, (host.size[1] - asset.size[1]) / 2, bottom=middle - asset.size[2] / 2)


def tv_over(draft: Draft, host: Piece) -> Piece | None:
    assets = draft.up_to("tv", host.size[0] - 0.2, shapes=("wall",))
    lowest = host.top + 0.3
    return draft.add_first(_over(a, host, 0, max(TV_MIDDLE["tv_stand"], lowest + a.size[2] / 2)) for a in assets)


def tv_opposite(draft: Draft, bed: Piece) -> Piece | None:
    return draft.add_first(
        against(asset, stretch.wall, x, TV_MIDDLE["bed"] - asset.size[2] / 2)
        for asset in draft.shaped("tv", "wall")[:1]
        for stretch in draft.stretches(asset, bottom=1.05)
        if math.cos(stretch.wall.yaw - bed.yaw) < -0.97
        and abs((x := stretch.wall.local(bed.center)[0]) - stretch.middle) < (stretch.length - asset.size[0]) / 2 - 0.1
    )


def wall_lamps(draft: Draft) -> bool:
    """Over the nightstands, or a pair over the ends of a sofa. Returns whether the bed has them."""
    for lamp in draft.any("wall_lamp", shapes=("sconce",))[:1]:
        if (stands := draft.pieces("nightstand")) and draft.chance(0.25):
            return _all_or_none(draft, [_over(lamp, stand, 0, BEDSIDE_LAMP) for stand in stands])
        for host in draft.pieces("sofa", "sideboard")[:1] if draft.wants(0.22) else ():
            reach = max(host.size[0] / 2 - 0.1, 0.7)
            _all_or_none(draft, [_over(lamp, host, side * reach, SOFA_LAMP) for side in (-1, 1)])
    return False


def _all_or_none(draft: Draft, pieces: list[Piece]) -> bool:
    if len(added := draft.add_each(pieces)) < len(pieces):
        draft.undo(len(added))
    return len(added) == len(pieces)


def wall_shelves(draft: Draft, on_a_bare_wall: float = 0.33) -> None:
    """Over low furniture, in place of a picture, or else by this chance on a bare wall."""
    for host in draft.pieces(*SHELF_CHANCES):
        if host.top < 1.1 and draft.layout.counts["wall_shelf"] < 2 and draft.wants(SHELF_CHANCES[host.kind]):
            shelves, top = draft.up_to("wall_shelf", host.size[0] * 0.88), max(SHELF_TOP, host.top + 0.65)
            _shelves(draft, ((-n, _over(a, host, 0, top - a.size[2] / 2)) for n, a in enumerate(shelves)))
    if not draft.pieces("wall_shelf") and draft.wants(on_a_bare_wall):
        _shelves(draft, _on_bare_walls(draft))


def _on_bare_walls(draft: Draft) -> Options:
    shelves = draft.usable["wall_shelf"]
    with_its_load = replace(shelves[0], size=(*shelves[0].size[:2], 0.6))
    for stretch in draft.stretches(with_its_load, BARE_SHELF_TOP - 0.15):
        for shelf in [shelf for shelf in shelves if shelf.size[0] + 0.25 < 0.8 * stretch.length][-1:]:
            yield shelf.size[0], against(shelf, stretch.wall, stretch.middle, BARE_SHELF_TOP - shelf.size[2])


def _shelves(draft: Draft, options: Options) -> None:
    """One, or one above another. Furniture beneath keeps heads away from them."""
    if (shelf := draft.add_best(options, [OUT_OF_THE_STEAM], {FURNITURE: -1.0, DOORS: 0.3})) and draft.chance(0.35):
        asset = draft.assets[str(shelf.asset)]
        draft.add_first([relative(asset, shelf, 0, 0, bottom=shelf.bottom + SHELF_PITCH)])
