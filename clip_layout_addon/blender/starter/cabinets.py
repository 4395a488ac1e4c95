"""Storage furniture. Each builder takes the parts list, the family, the spans in X and Y, and the height."""

import random

from .families import FRONT_THICKNESS, HANDLE_DEPTH, Family
from .shapes import Assembly, Span, divide, inset, middle

BOARD = 0.022
REVEAL = 0.005
BOOK_FINISHES = ("fabric", "accent", "linen", "paper", "ink")


def _carcass(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> tuple[Span, Span, Span]:
    """An open-fronted box on the family's base. Returns the space inside."""
    x, y = inset(x, family.overhang), (y[0] + HANDLE_DEPTH, y[1])
    z = (family.clearance, height - BOARD)
    family.base(parts, x, y)
    parts.box("top", inset(x, -family.overhang), (y[0] - family.overhang, y[1]), (z[1], height), radius=0.006)
    parts.box("body", (x[0], x[0] + BOARD), y, z)
    parts.box("body", (x[1] - BOARD, x[1]), y, z)
    parts.box("body", inset(x, BOARD), y, (z[0], z[0] + BOARD))
    parts.box("body", inset(x, BOARD), (y[1] - 0.01, y[1]), (z[0] + BOARD, z[1]), radius=0)
    return inset(x, BOARD + 0.002), (y[0], y[1] - 0.01), (z[0] + BOARD + 0.002, z[1] - 0.002)


def _drawers(parts: Assembly, family: Family, x: Span, y: float, z: Span, count: int) -> None:
    for row in divide(z, count, REVEAL):
        family.front(parts, x, y, row)
        family.handle(parts, middle(x), y, middle(row), upright=False)


def _door(parts: Assembly, family: Family, x: Span, y: float, z: Span, hinged_left: bool) -> None:
    family.front(parts, x, y, z)
    family.handle(parts, x[1] - 0.035 if hinged_left else x[0] + 0.035, y, middle(z), upright=True)


def _books(parts: Assembly, x: Span, y: Span, z: Span, rng: random.Random) -> None:
    length = (x[1] - x[0]) * rng.uniform(0.45, 0.9)
    left = rng.choice((x[0], x[1] - length))
    end = left + length
    while (right := left + rng.uniform(0.02, 0.045)) < end:
        top = z[0] + min(z[1] - z[0] - 0.02, rng.uniform(0.18, 0.27))
        spine = y[0] + rng.uniform(0.03, 0.06)
        parts.box(rng.choice(BOOK_FINISHES), (left, right - 0.002), (spine, spine + 0.18), (z[0], top), radius=0)
        left = right


def nightstand(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    x, y, z = _carcass(parts, family, x, y, height)
    _drawers(parts, family, x, y[0], z, 2)


def dresser(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    x, y, z = _carcass(parts, family, x, y, height)
    columns = divide(x, 1 if x[1] - x[0] < 1 else 2, REVEAL)
    for column in columns:
        _drawers(parts, family, column, y[0], z, 5 - len(columns))


def wardrobe(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    x, y, z = _carcass(parts, family, x, y, height)
    for n, column in enumerate(divide(x, max(2, round((x[1] - x[0]) / 0.43)), REVEAL)):
        _drawers(parts, family, column, y[0], (z[0], z[0] + 0.24), 1)
        _door(parts, family, column, y[0], (z[0] + 0.24 + REVEAL, z[1]), hinged_left=n % 2 == 0)


def sideboard(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    x, y, z = _carcass(parts, family, x, y, height)
    left, centre, right = divide(x, 3, REVEAL)
    _door(parts, family, left, y[0], z, hinged_left=True)
    _drawers(parts, family, centre, y[0], z, 3)
    _door(parts, family, right, y[0], z, hinged_left=False)


def tv_stand(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    x, y, z = _carcass(parts, family, x, y, height)
    left, centre, right = divide(x, 3, BOARD)
    for side, divider in ((left, (left[1], centre[0])), (right, (centre[1], right[0]))):
        _drawers(parts, family, side, y[0], z, 1)
        parts.box("body", divider, y, z)
    parts.box("body", centre, (y[0] + FRONT_THICKNESS, y[1]), divide(z, 15)[7])


def bookcase(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    x, y, z = _carcass(parts, family, x, y, height)
    rng = random.Random(round(height * 100))
    cupboard, *shelves = divide(z, 5, BOARD)
    for n, column in enumerate(divide(x, 2, REVEAL)):
        _door(parts, family, column, y[0], cupboard, hinged_left=n == 0)
    for shelf in shelves:
        parts.box("body", x, y, (shelf[0] - BOARD, shelf[0]))
        _books(parts, x, y, shelf, rng)
