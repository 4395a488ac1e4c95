"""Costs that plans put on a goal, beside those of the rules."""

from collections.abc import Sequence

import numpy as np

from ..domain.kinds import kind_of
from ..domain.room import Piece, Point
from ..domain.rule import HARD, Rule
from ..rules.boxes import Boxes, Pair
from ..rules.layouts import Layout
from ..rules.predicates import holds
from .goal import Cost


def keeping(layout: Layout, rules: Sequence[Rule], weight: float | None = None) -> list[Cost]:
    return [lambda few, rule=rule: (weight or rule.weight) * ~holds(layout.layouts, few, rule) for rule in rules]  # type: ignore[misc]


def at_its_wall(layout: Layout, kind: str, weight: float = HARD) -> list[Cost]:
    """A chair that was asked for is welcome without a table; a wardrobe in mid-room is not."""
    return keeping(
        layout, [rule for rule in kind_of(kind).rules if rule.test == "backs_onto" and not rule.unless], weight
    )


def within(reach: float, box: Boxes) -> Cost:
    return lambda few: HARD * (Pair(few.boxes, box).gap > reach)


def as_wide_as(width: float, weight: float) -> Cost:
    return lambda few: weight * (2 * few.boxes.half_x < width - 1e-6)


def spot(point: Point) -> Boxes:
    return Boxes(*point, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0)


def distances(boxes: Boxes, point: Point) -> np.ndarray:
    return np.hypot(boxes.x - point[0], boxes.y - point[1])


def moved_from(piece: Piece, boxes: Boxes) -> np.ndarray:
    """In plan and in height together."""
    return distances(boxes, piece.center[:2]) + np.abs(boxes.bottom - piece.bottom)


def around(point: Point, radius: float) -> Cost:
    return lambda few: HARD * (distances(few.boxes, point) > radius)
