"""Stools at an island, the lamps of a kitchen, and what stands on the worktop."""

import shapely

from ....domain.asset import Asset
from ....domain.kinds import kinds_with
from ....domain.room import Piece
from ....domain.rule import HARD, Rule
from ....rules.outline import largest_part, plan
from ....rules.runs import is_module
from ..draft import Draft
from ..dressing import PENDANT_ABOVE_TABLE
from ..poses import pose, relative

STOOL_PITCH, LOWEST_STOOL = 0.6, 0.59
APART = Rule("", "beside", ("ceiling_lamp",), 1.0, HARD, never=True)
ON_THE_WORKTOP = ("kettle", "utensils", "herb", "bowl", "tray")
ON_AN_ISLAND = ("bowl", "flowers", "branches")


def islands(draft: Draft) -> list[Piece]:
    return [piece for piece in draft.pieces("counter") if not is_module(piece)]


def _is_high(stool: Asset) -> bool:
    return stool.size[2] > LOWEST_STOOL


def stools(draft: Draft) -> None:
    for host in islands(draft):
        count = int(host.size[0] / STOOL_PITCH + 0.01)
        for stool in draft.any("stool", _is_high, ("bar",))[:1] if draft.wants(1.2) else ():
            places = ((n - (count - 1) / 2) * STOOL_PITCH for n in range(count))
            draft.add_each([relative(stool, host, x, (host.size[1] + stool.size[1]) / 2 + 0.03) for x in places])


def pendants(draft: Draft) -> None:
    """Two over a long island."""
    for host in islands(draft):
        lamp = max(draft.usable["ceiling_lamp"], key=lambda lamp: lamp.size[2])
        for x in (-0.66, 0.66) if host.size[0] > 2 else (0.0,):
            draft.add_first([relative(lamp, host, x, 0.0, bottom=host.top + PENDANT_ABOVE_TABLE)])


def aisle_lamp(draft: Draft) -> None:
    """Amid the floor that the units leave, unless a pendant lights that."""
    units = [plan(piece) for piece in draft.pieces(*kinds_with("unit"))]
    free = largest_part(draft.site.floor - shapely.union_all(shapely.buffer(units, 0.02, join_style="mitre")))
    inner = largest_part(free.buffer(-0.1, quad_segs=2) & draft.site.floor.buffer(-0.72, quad_segs=2))
    middles = (largest_part(free.buffer(-0.45, quad_segs=2)).centroid, inner.centroid, draft.site.floor.centroid)
    spots = [middle.coords[0] for middle in middles if not middle.is_empty]
    lamps = sorted(draft.usable["ceiling_lamp"], key=lambda lamp: lamp.size[2])[:1]
    draft.add_first((pose(lamp, x, y, 0.0, 2.1) for lamp in lamps for x, y in spots), [APART])


def worktop(draft: Draft) -> None:
    """At the back, one thing to a cupboard, so that there is still room to work."""
    for host in islands(draft):
        for asset in draft.any("decor", shapes=ON_AN_ISLAND)[:1] if draft.wants(1.0) else ():
            draft.add_first([relative(asset, host, 0.0, 0.0, bottom=host.top)])
    hosts = [piece for piece in draft.pieces("counter", "dishwasher") if is_module(piece) and piece.size[0] > 0.28]
    draft.rng.shuffle(hosts)
    count = min(draft.count(1.0 + 0.45 * len(hosts)), len(hosts))
    for asset in [asset for shape in ON_THE_WORKTOP for asset in draft.any("decor", shapes=(shape,))[:1]][:count]:
        y = 0.24 - asset.size[1] / 2
        roomy = [host for host in hosts if host.size[0] > asset.size[0] + 0.06]
        if placed := draft.add_first(relative(asset, host, 0.0, y, bottom=host.top) for host in roomy):
            hosts = [host for host in hosts if not placed.rests_on(host)]
