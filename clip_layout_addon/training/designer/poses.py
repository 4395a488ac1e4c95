"""Where an asset might stand, and the rules that the recipes add to those of its kind."""

import math

from ...domain.asset import Asset
from ...domain.room import Piece
from ...domain.rule import HARD, Rule
from ...rules.stretches import Stretch

WALL_GAP, SIDE_GAP = 0.035, 0.06
QUARTER = math.pi / 2


def pose(asset: Asset, x: float, y: float, yaw: float, bottom: float = 0.0) -> Piece:
    return Piece(asset.kind, (x, y, bottom + asset.size[2] / 2), asset.size, yaw, asset=asset.id)


def relative(asset: Asset, to: Piece, x: float, y: float, turn: float = 0.0, bottom: float = 0.0) -> Piece:
    return pose(asset, *to.point(x, y), to.yaw + turn, bottom)


def against(asset: Asset, wall: Piece, x: float, bottom: float = 0.0) -> Piece:
    return relative(asset, wall, x, -asset.size[1] / 2 - WALL_GAP, bottom=bottom)


def beside(asset: Asset, host: Piece, side: int, gap: float = SIDE_GAP) -> Piece:
    """Next to the host, with their backs in line."""
    x = side * (host.size[0] / 2 + asset.size[0] / 2 + gap)
    return relative(asset, host, x, (host.size[1] - asset.size[1]) / 2)


def ends(stretch: Stretch, asset: Asset, margin: float = SIDE_GAP) -> tuple[float, float]:
    """The asset's centre when it stands at either end."""
    reach = asset.size[0] / 2 + margin
    return stretch.left + reach, stretch.right - reach


def nearest(stretch: Stretch, asset: Asset, x: float) -> float:
    left, right = ends(stretch, asset)
    return min(max(x, left), right)


def clear(depth: float, weight: float = HARD, side: str = "front", share: float = 0.9) -> Rule:
    return Rule("", "clear", (), depth, weight, side=side, share=share)


def in_a_corner(weight: float) -> Rule:
    return Rule("", "ends_at", ("wall",), 0.14, weight)
