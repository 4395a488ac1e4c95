"""Which rules a piece would break."""

import numpy as np

from ..domain.kinds import KINDS
from ..domain.rule import HARD
from .boxes import Pair
from .layouts import Layouts, Proposals
from .predicates import holds, inside, touching
from .roles import APPLIES, CLASHES, FLOATS, OUTSIDE, OWN, RULE_NUMBERS, RULES, TOO_TALL, TUCKS, WEIGHTS

LEG = 0.09  # from the corner of a table
_TESTED = np.array([rule.test not in ("", "reachable") for rule in RULES])
_IS_HARD = WEIGHTS >= HARD
_TUCKED_UNDER = np.zeros_like(TUCKS)
_TUCKED_UNDER[:, :OWN] = TUCKS[:, : len(KINDS)].T


def broken(layouts: Layouts, proposals: Proposals, slack: float = 0.0, thorough: bool = False) -> np.ndarray:
    """[proposals, RULES], but for the walkways. Unless it is to be `thorough`, one clash settles a proposal."""
    rooms, kinds, boxes, _, supported = proposals
    found = np.zeros((len(rooms), len(RULES)), bool)
    found[:, RULE_NUMBERS[FLOATS]] = ~supported
    found[:, RULE_NUMBERS[OUTSIDE]] = ~inside(layouts, rooms, boxes.x, boxes.y)
    found[:, RULE_NUMBERS[TOO_TALL]] = boxes.top > layouts.heights[rooms] + 1e-3 + slack
    n, slots = clashes(layouts, proposals, slack)
    found[n, CLASHES[kinds[n], layouts.roles[rooms[n], slots]]] = True

    due = APPLIES[kinds] & _TESTED
    if not thorough:
        due &= ~(found & _IS_HARD).any(axis=1, keepdims=True)
    for rule in due.any(axis=0).nonzero()[0]:
        (n,) = due[:, rule].nonzero()
        found[n, rule] |= ~holds(layouts, proposals.take(n), RULES[rule])
    return found


def clashes(layouts: Layouts, proposals: Proposals, slack: float = 0.0) -> tuple[np.ndarray, np.ndarray]:
    """Each proposal and slot that overlap where they must not."""
    rooms, kinds, boxes, carriers, _ = proposals
    roles = layouts.roles_in(rooms)
    among = (CLASHES[kinds[:, None], roles] >= 0) & ~layouts.carrying(rooms, carriers)
    n, slots, pair = touching(layouts, rooms, boxes, among, slack)
    may_tuck, may_cover = TUCKS[kinds[n], roles[n, slots]], _TUCKED_UNDER[kinds[n], roles[n, slots]]
    if not (may_tuck.any() or may_cover.any()):
        return n, slots
    allowed = (may_tuck & _is_tucked_in(pair)) | (may_cover & _is_tucked_in(Pair(pair.b, pair.a)))
    return n[~allowed], slots[~allowed]


def _is_tucked_in(pair: Pair) -> np.ndarray:
    """Only the front half of seat a is under table b, and clear of the legs at its corners."""
    table, (reach_x, reach_y) = pair.b, pair.a_reach
    past_x, past_y = np.abs(pair.a_x) + reach_x - table.half_x, np.abs(pair.a_y) + reach_y - table.half_y
    between_the_legs = (np.minimum(past_x, past_y) < -LEG) & (np.abs(2 * pair.sin * pair.cos) < 0.5)
    return (pair.b_y < 0) & (pair.gap > -pair.a.half_y) & (between_the_legs | (table.radius > 0))


def costs(found: np.ndarray, waived: np.ndarray | bool = False) -> np.ndarray:
    """For the proposals that are `waived`, only hard rules count."""
    return np.where(waived, found @ (WEIGHTS * _IS_HARD), found @ WEIGHTS)
