"""Corner, low and shelter sofas, from a family's own frame, back and cushions."""

import numpy as np

from ..cushions import pillow
from ..families import Family
from ..families.family import SEAT_FRAME
from ..seating import SAT_IN, SEAT, scatter_cushions, seat_cushion, seat_cushions, seat_throw
from ..shapes import Assembly, Span, arc, around, divide, inset, middle, pose

BACK_PART = 0.92  # the depth of a corner sofa beside its chaise
CHAISE = 0.9
LOW_SEAT = 0.37


def _regraded(parts: Assembly, other: Assembly, heights: list[float], new_heights: list[float]) -> None:
    parts.include(other, lambda points: np.column_stack([points[:, :2], np.interp(points[:, 2], heights, new_heights)]))


def _raised(parts: Assembly, family: Family, other: Assembly, height: float) -> None:
    """Made `height` high, with its foot and its top as they were."""
    (low, high), top = family.arm_stretch, other.bounds()[1, 2]
    high = min(high, top - 0.001)
    _regraded(parts, other, [0, low, high, top], [0, low, high + height - top, height])


def _back_cushions(parts: Assembly, family: Family, seats: list[Span], y: float, height: float) -> None:
    for seat in seats:
        family.back_cushion(parts, seat, (y - 0.3, y - 0.11), (SEAT - family.seat_drop - 0.04, height))


def _seats(x: Span, width: float = 0.72) -> list[Span]:
    return divide(x, max(1, round((x[1] - x[0]) / width)))


def corner(parts: Assembly, family: Family, x: Span, y: Span, height: float, hand: int) -> None:
    """The chaise is at -X when `hand` is -1."""
    arm, front = family.arm_width, y[1] - BACK_PART
    frame, foot = Assembly(), Assembly()  # families build about the origin
    family.sofa_frame(frame, x, around(0, BACK_PART), arm)
    parts.include(frame, lambda points: points + np.array([0, middle((front, y[1])), 0]))
    family.sofa_back(parts, inset(x, arm * 0.3), y[1], height)
    inside = inset(x, arm - 0.012)
    split = hand * (x[1] - CHAISE + 0.005)
    chaise, rest = ((inside[0], split), (split, inside[1]))[::-hand]
    reach = (y[0], front + 0.09)
    family.ottoman(foot, around(0, chaise[1] - chaise[0]), around(0, reach[1] - reach[0]))
    # A little lower, so that it shares no face with the frame that it runs into.
    parts.include(foot, lambda points: points * (1, 1, 0.994) + (middle(chaise), middle(reach), 0))
    top = seat_cushion(parts, family, chaise, (y[0], y[1] - 0.16))
    for seat in _seats(rest):
        seat_cushion(parts, family, seat, (front + 0.015, y[1] - 0.16), SAT_IN)
    _back_cushions(parts, family, [chaise, *_seats(rest)], y[1], height)
    seat_throw(parts, rest[0] + 0.08 if hand > 0 else rest[1] - 0.52, (front + 0.015, y[1]), top)
    scatter_cushions(parts, inside, y[1], top)


def low(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    """Near the floor, with wide seats, and bolsters in place of arms."""
    top = SEAT - family.seat_drop
    drop, body = top - LOW_SEAT, Assembly()
    family.ottoman(body, x, y)
    family.sofa_back(body, inset(x, 0.04), y[1], height + drop)
    seat_cushions(body, family, _seats(x, 1), (y[0], y[1] - 0.16))
    seat_throw(body, x[0] + 0.28, y, top)
    _back_cushions(body, family, _seats(inset(x, 0.04), 1), y[1], height + drop)
    deck = SEAT_FRAME - family.seat_drop
    _regraded(parts, body, [0, deck, 2], [0, deck - drop, 2 - drop])
    for at in inset(x, 0.13):
        bolster = arc((at, LOW_SEAT + 0.06), (0.095, 0.095))
        parts.slab("upholstery", bolster, 1, (y[0] + 0.1, y[1] - 0.26), radius=0.2 / family.plumpness)
    pillow(parts, "accent", (0.5, 0.14, 0.3), pose((x[1] - 0.55, y[1] - 0.38, LOW_SEAT + 0.115), 0.45, -0.1), "pale")
    pillow(parts, "printed", (0.44, 0.14, 0.36), pose((x[0] + 0.48, y[1] - 0.38, LOW_SEAT + 0.15), 0.45, 0.15))


def shelter(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    """Arms as high as the back, round one long seat."""
    arm = min(family.arm_width, 0.17)
    frame, back, inside = Assembly(), Assembly(), inset(x, arm - 0.012)
    family.sofa_frame(frame, x, y, arm)
    family.sofa_back(back, inset(x, arm * 0.3), y[1], height)
    _raised(parts, family, frame, height)
    _raised(parts, family, back, height - 0.003)
    top = seat_cushion(parts, family, inside, (y[0], y[1] - 0.16))
    _back_cushions(parts, family, _seats(inside, 0.6), y[1], height - 0.015)
    for side, at in zip((1, -1), inset(inside, 0.075), strict=True):
        size = (0.46, 0.15, height - top - 0.01)
        pillow(parts, "accent", size, pose((at, y[0] + 0.33, top + size[2] / 2 - 0.03), 0.2, side * np.pi / 2), "pale")
    seat_throw(parts, inside[0] + 0.2, y, top)
    pillow(parts, "printed", (0.44, 0.14, 0.3), pose((inside[0] + 0.4, y[1] - 0.38, top + 0.13), 0.45, 0.1))
