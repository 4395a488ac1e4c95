"""A fit test on tensors, which spares the exact vetoes the poses that plainly hit a wall, a door or another piece."""

import torch
from torch import Tensor

from ..domain.kinds import CARRIED, HUNG, TABLES
from ..networks.drawing import Poses
from ..networks.tokens import BOTTOM, DEPTH, DOOR, SHELL_KINDS, TOP, WIDTH, YAW, X, Y, half_extents
from ..rules.placed import TOUCH
from ..rules.site import LEAST_SWING

DOUBT = 0.02  # walls are straightened by less than this
MOVED_BY_MOUNTING = HUNG | {"curtain", "ceiling_lamp"}


def _bars(obstacle: str, kind: str) -> bool:
    if kind in MOVED_BY_MOUNTING or obstacle in ("room", "window"):
        return False
    if obstacle in SHELL_KINDS:
        return True
    if kind in CARRIED:
        return obstacle in CARRIED
    tucked_in = "chair" in (kind, obstacle) and not TABLES.isdisjoint((kind, obstacle))
    return (kind == "rug") == (obstacle == "rug") and not tucked_in


def _tables(kinds: tuple[str, ...], device: torch.device) -> tuple[Tensor, Tensor]:
    bars = [[_bars(obstacle, kind) for obstacle in (*SHELL_KINDS, *kinds)] for kind in kinds]
    return torch.tensor(bars, device=device), torch.tensor([kind in CARRIED for kind in kinds], device=device)


def clashes(
    names: tuple[str, ...], poses: Poses, kinds: Tensor, sizes: Tensor, boxes: Tensor, obstacles: Tensor
) -> Tensor:
    """[rooms, draws]. `obstacles` are the token kinds of the `boxes`, and ROOM for those that are not solid."""
    bars, carried = _tables(names, boxes.device)
    anchors = boxes.gather(1, poses.anchors[..., None].expand(-1, -1, boxes.shape[-1]))
    cos, sin = anchors[..., YAW].cos(), anchors[..., YAW].sin()
    x, y = anchors[..., X] + cos * poses.x - sin * poses.y, anchors[..., Y] + sin * poses.x + cos * poses.y
    yaw, bottom = (anchors[..., YAW] + poses.turns)[..., None], (poses.bottoms * carried[kinds])[..., None]
    width, depth, height = sizes[..., None].unbind(-2)

    other = boxes[:, None]
    other_depth = other[..., DEPTH].masked_fill(obstacles[:, None] == DOOR, 2 * LEAST_SWING)
    dx, dy, turn = other[..., X] - x[..., None], other[..., Y] - y[..., None], other[..., YAW] - yaw
    hit = (
        bars[kinds, obstacles][:, None]
        & (other[..., TOP] > bottom + TOUCH)
        & (bottom + height > other[..., BOTTOM] + TOUCH)
    )
    # Two boxes overlap unless an axis of one of them separates them.
    own, theirs = (width, depth), (other[..., WIDTH], other_depth)
    for angle, (across, deep), opposite in ((yaw, own, theirs), (other[..., YAW], theirs, own)):
        cos, sin, (half_x, half_y) = angle.cos(), angle.sin(), half_extents(*opposite, turn)
        hit &= (cos * dx + sin * dy).abs() < half_x + (across / 2 - DOUBT)
        hit &= (cos * dy - sin * dx).abs() < half_y + (deep / 2 - DOUBT)
    return hit.any(dim=-1)
