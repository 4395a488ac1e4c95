"""How the members of a group stand to each other: in rows, piles and tiers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import NamedTuple

from ...domain.asset import Asset
from ...domain.room import Vector
from ...library.starter import DESIGNS
from ...library.things import THINGS
from ...rules.mounting import GAP

BETWEEN, ON_A_WALL, A_SPACE = (0.012, 0.04), 0.06, 0.1  # between members


class Member(NamedTuple):
    """In its setting's frame, whose origin is the middle of the underside."""

    asset: Asset
    x: float
    y: float
    bottom: float
    yaw: float = 0.0
    on: int | None = None  # the member that carries it


@dataclass(frozen=True, eq=False)
class Setting:
    """One way to lay a group out."""

    size: Vector
    members: Sequence[Member]

    @cached_property
    def limits(self) -> list[tuple[str, int]]:
        """The sorts of its members, with how many groups of a room may have each. What is in plenty has none."""
        things = {sort: THINGS.get(sort) for sort in (sort_of(member.asset) for member in self.members)}
        return [
            (sort, thing.variants if thing else 1) for sort, thing in things.items() if not (thing and thing.plenty)
        ]


def sort_of(asset: Asset) -> str:
    return DESIGNS[asset.id].shape if asset.id in DESIGNS else asset.id


def _pile(tiers: list[list[Asset]], yaw: float) -> list[Member]:
    """About the origin. Each tier stands side by side on the first thing of the tier below."""
    members, below, level = list[Member](), None, 0.0
    for tier in tiers:
        first, left = len(members), -(sum(asset.size[0] + GAP for asset in tier) - GAP) / 2
        middle = (members[below].x, members[below].y) if below is not None else (0.0, 0.0)
        for asset in tier:
            along, left = left + asset.size[0] / 2, left + asset.size[0] + GAP
            x, y = middle[0] + along * math.cos(yaw), middle[1] + along * math.sin(yaw)
            members.append(Member(asset, x, y, level, yaw, below))
        if not tier[0].surfaces:
            break
        below, level = first, level + tier[0].surfaces[0]["height"]
    return members


def _bounds(members: Sequence[Member]) -> list[list[float]]:
    """The lowest corner and the highest."""
    corners = []
    for asset, x, y, bottom, yaw, _ in members:
        (width, depth, height), cos, sin = asset.size, abs(math.cos(yaw)), abs(math.sin(yaw))
        reach_x, reach_y = (width * cos + depth * sin) / 2, (width * sin + depth * cos) / 2
        corners += [(x - reach_x, y - reach_y, bottom), (x + reach_x, y + reach_y, bottom + height)]
    return [[extreme(axis) for axis in zip(*corners, strict=True)] for extreme in (min, max)]


def _moved(members: Sequence[Member], x: float, y: float, z: float, first: int = 0) -> list[Member]:
    return [
        Member(m.asset, m.x + x, m.y + y, m.bottom + z, m.yaw, None if m.on is None else m.on + first) for m in members
    ]


def laid_out(rows: list[list[list[list[Asset]]]], rng: Random, askew: float, hung: bool) -> Setting:
    """Rows are centred on each other. On a wall they run downwards, and every back is against it."""
    members, reached, axis = list[Member](), 0.0, 2 if hung else 1
    for row in rows:
        line, left = list[Member](), 0.0
        for tiers in row:
            if not tiers:
                left += A_SPACE
                continue
            width, depth, _ = tiers[0][0].size
            turn = 0.0 if hung else math.radians(rng.uniform(-askew, askew)) * min(1, 0.3 / max(width, depth))
            low, high = _bounds(pile := _pile(tiers, turn))
            y, z = (-high[1] - GAP, -high[2] / 2) if hung else (0.0, 0.0)
            line += _moved(pile, left - low[0], y, z, len(line))
            left += high[0] - low[0] + (ON_A_WALL if hung else rng.uniform(*BETWEEN))
        low, high = _bounds(line)
        step = reached - high[axis]
        members += _moved(line, -left / 2, step * (not hung), step * hung, len(members))
        reached -= high[axis] - low[axis] + (ON_A_WALL if hung else BETWEEN[0])
    if not members:
        return Setting((0, 0, 0), [])
    low, high = _bounds(members)
    high[1] = 0.0 if hung else high[1]
    size = high[0] - low[0], high[1] - low[1], high[2] - low[2]
    return Setting(size, _moved(members, -(low[0] + high[0]) / 2, -(low[1] + high[1]) / 2, -low[2]))


def turned(setting: Setting) -> Setting:
    """By a quarter, for a ledge that it does not fit otherwise."""
    width, depth, height = setting.size
    return Setting(
        (depth, width, height), [m._replace(x=-m.y, y=m.x, yaw=m.yaw + math.pi / 2) for m in setting.members]
    )
