"""TVs, lamps and shelves on the walls."""

import math

from ...domain.asset import Asset
from ...domain.room import Piece
from .draft import Draft
from .poses import against, relative

TV_MIDDLE = {"tv_stand": 1.2, "bed": 1.45}  # its height over a stand, and where it is watched lying down
SHELF_CHANCES = {"desk": 0.3, "sideboard": 0.12, "dresser": 0.1, "bookcase": 0.25, "sofa": 0.06}
SHELF_TOP, BEDSIDE_LAMP, SOFA_LAMP = 1.6, 1.3, 1.7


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


def wall_shelves(draft: Draft) -> None:
    """Over low furniture, in place of a picture."""
    for host in draft.pieces(*SHELF_CHANCES):
        if host.top < 1.1 and draft.layout.counts["wall_shelf"] < 2 and draft.wants(SHELF_CHANCES[host.kind]):
            shelves = draft.up_to("wall_shelf", host.size[0] * 0.85)
            draft.add_first(_over(shelf, host, 0, SHELF_TOP - shelf.size[2] / 2) for shelf in shelves)
