"""Relations as costs on a piece's place, and the network's draws slid to where those costs are least."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ..domain.asset import Asset
from ..domain.rule import HABIT
from ..rules.boxes import Boxes, corner_radius
from ..rules.layouts import Layout
from ..rules.predicates import inside
from .goal import Cost

MISPLACED, UNASKED = 4 * HABIT, HABIT / 2  # a relation that was asked for, and one that only follows from those
SLIDES, KEPT = 2000, 110  # for each asset in a step
FOR_SLIDING, A_METRE = 1.5, 1.0  # nats
# What makes a relation a better one of its sort: other relations that it had best have, each with its worth.
BETTER: dict[str, tuple[tuple[str, float], ...]] = {
    "next to": (("touching", 0.35),), "around": (("touching", 0.35),), "along": (("touching", 0.35),),
    "at the end of": (("touching", 0.35),), "near": (("next to", 0.7),), "at": (("touching", 1.0),),
    "left of": (("next to", 1.0), ("touching", 0.3)), "right of": (("next to", 1.0), ("touching", 0.3)),
    "in front of": (("next to", 0.7), ("in line with", 0.5)), "behind": (("next to", 0.5), ("in line with", 0.3)),
    "facing": (("turned to", 1.0), ("opposite", 0.5)), "opposite": (("across from", 2.0), ("turned to", 0.3)),
    "across from": (("opposite", 0.5), ("far from", 0.25)), "above": (("in line with", 0.5),),
    "under": (("in line with", 0.5),), "in": (("touching", 1.0),),
}  # fmt: skip


class Term(NamedTuple):
    weight: float
    holds: Callable[[Boxes], np.ndarray]

    @property
    def cost(self) -> Cost:
        return lambda few: self.weight * ~self.holds(few.boxes)


def slid(
    layout: Layout, terms: Sequence[Term], at_a_wall: bool, rng: np.random.Generator, asset: Asset, draws: np.ndarray
) -> np.ndarray:
    """More poses, [5, n]: the draws moved along their own lines, and unless they keep a wall also ahead and round.

    This cuts the network's mixture down to where the words allow, however little of it lies there.
    """
    site, (width, depth, height) = layout.site, asset.size
    x, y, yaw, bottom, likelihood = draws[:, rng.integers(draws.shape[1], size=SLIDES)]
    to_x, to_y = rng.uniform(-0.5, 0.5, (2, SLIDES)) * np.array(site.frame.size[:2])[:, None]
    cos, sin, is_free = np.cos(yaw), np.sin(yaw), rng.random(SLIDES) < (0.0 if at_a_wall else 0.8)
    across, ahead = cos * (to_x - x) + sin * (to_y - y), (cos * (to_y - y) - sin * (to_x - x)) * is_free
    x, y = x + cos * across - sin * ahead, y + sin * across + cos * ahead
    quarters = rng.integers(4, size=SLIDES) * is_free * (rng.random(SLIDES) < 0.6)
    yaw, one = yaw + quarters * math.pi / 2, np.ones(SLIDES)
    radius = corner_radius(asset.size, asset.outline)
    boxes = Boxes(
        x, y, np.cos(yaw), np.sin(yaw), one * width / 2, one * depth / 2, one * radius, bottom, bottom + height
    )
    poses = np.array(
        [x, y, yaw, bottom, likelihood - FOR_SLIDING * (1 + (quarters > 0)) - A_METRE * np.hypot(across, ahead)]
    )
    rooms, left = np.full(SLIDES, layout.number), np.ones(SLIDES, bool)
    for way in (-1, 1):
        left &= inside(layout.layouts, rooms, *boxes.point(way * (width / 2 - 0.004), way * (depth / 2 - 0.03)))
    numbers, costs = left.nonzero()[0], np.zeros(left.sum())
    for term in sorted(terms, key=lambda term: -term.weight):
        costs += term.weight * ~term.holds(boxes.take(numbers))
        if len(hopeful := (costs < costs.min(initial=math.inf) + UNASKED).nonzero()[0]) > KEPT / 4:
            numbers, costs = numbers[hopeful], costs[hopeful]
    # The best by the words may all be taken, so chance has a say.
    return poses[:, numbers[np.argsort(costs + rng.exponential(0.7, len(costs)))[:KEPT]]]
