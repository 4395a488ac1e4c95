"""Storage furniture. Each builder takes the parts list, the family, the spans in X and Y, and the height."""

from random import Random

from .families import Family
from .families.family import BOARD, FRONT_THICKNESS, HANDLE_DEPTH
from .shapes import Assembly, Span, around, divide, inset, middle

REVEAL = 0.005
BOOK_FINISHES = ("glaze", "bright", "paper", "paper", "clay", "clay", "dark")


def stand_carcass(
    parts: Assembly, family: Family, x: Span, y: Span, height: float, open_shelves: bool = False
) -> tuple[Span, Span, Span]:
    """An open-fronted box on the family's base. Returns the space inside."""
    x, y, z = inset(x, family.overhang), (y[0] + HANDLE_DEPTH, y[1]), (family.clearance, height)
    family.base(parts, x, y)
    family.carcass(parts, x, y, z, open_shelves)
    return inset(x, BOARD + 0.002), (y[0], y[1] - 0.012), inset(z, BOARD + 0.002)


def fit_drawers(parts: Assembly, family: Family, x: Span, y: float, z: Span, count: int) -> None:
    for row in divide(z, count, REVEAL):
        family.front(parts, x, y, row)
        for at in inset(x, (x[1] - x[0]) / 4) if x[1] - x[0] > 0.7 else (middle(x),):
            family.handle(parts, at, y, middle(row), upright=False)


def hang_door(parts: Assembly, family: Family, x: Span, y: float, z: Span, hinged_left: bool) -> None:
    family.front(parts, x, y, z)
    family.handle(parts, x[1] - 0.04 if hinged_left else x[0] + 0.04, y, middle(z), upright=True)


def book_stack(parts: Assembly, x: float, y: float, z: float, count: int, rng: Random) -> float:
    """Books that lie flat. Returns the height of the top one."""
    for n in range(count):
        cover, top, turn = rng.choice(BOOK_FINISHES), z + rng.uniform(0.018, 0.03), rng.uniform(-0.1, 0.1)
        across, deep = around(x, 0.23 - 0.014 * n), around(y, 0.17 - 0.008 * n)
        parts.box("paper", inset(across, 0.004), inset(deep, 0.004), inset((z, top), 0.002), 0, turn=turn)
        parts.box(cover, across, (deep[0] - 0.001, deep[0] + 0.006), inset((z, top), 0.0005), 0, turn=turn)
        for board in ((z, z + 0.003), (top - 0.003, top)):
            parts.box(cover, across, deep, board, 0, turn=turn)
        z = top
    return z


def _fill_shelf(parts: Assembly, family: Family, x: Span, y: Span, z: Span, rng: Random) -> None:
    """A row of books from one end, and at the other a stack, a vase or a box."""
    room, headroom, side = x[1] - x[0], z[1] - z[0] - 0.03, rng.choice((0, 1))
    length = max(room - rng.uniform(0.3, 0.3 + room * 0.3), room * 0.4)
    left = (x[0], x[1] - length)[side]
    end, finish = left + length, rng.choice(BOOK_FINISHES)
    while (right := left + rng.choice((0.02, 0.026, 0.032, 0.042))) < end:
        top, spine = z[0] + min(headroom, rng.choice((0.18, 0.2, 0.22, 0.25))), y[0] + rng.uniform(0.04, 0.06)
        finish = finish if rng.random() < 0.4 else rng.choice(BOOK_FINISHES)
        parts.box(finish, (left, right - 0.002), (spine, spine + 0.17), (z[0], top), radius=0.002)
        left = right
    at = middle(((x[0] + length, x[1]), (x[0], x[1] - length))[side])
    match rng.randrange(4) if room - length > 0.27 else 0:
        case 0 | 1:
            finish = rng.choice(("glaze", "paper", "bright"))
            family.vessel(parts, finish, (at, middle(y) - 0.02, z[0]), 0.055, min(headroom, rng.uniform(0.13, 0.22)))
        case 2:
            book_stack(parts, at, middle(y) - 0.02, z[0], 3, rng)
        case 3:
            parts.box("wicker", around(at, 0.24), inset(y, 0.035), (z[0], z[0] + min(headroom, 0.16)), radius=0.015)


def nightstand(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    x, y, z = stand_carcass(parts, family, x, y, height)
    fit_drawers(parts, family, x, y[0], z, 2)


def dresser(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    x, y, z = stand_carcass(parts, family, x, y, height)
    columns = divide(x, 1 if x[1] - x[0] < 1 else 2, REVEAL)
    for column in columns:
        fit_drawers(parts, family, column, y[0], z, 5 - len(columns))


def wardrobe(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    x, y, z = stand_carcass(parts, family, x, y, height)
    columns = divide(x, max(2, round((x[1] - x[0]) / 0.43)), REVEAL)
    for n, column in enumerate(columns):
        fit_drawers(parts, family, column, y[0], (z[0], z[0] + 0.24), 1)
        door = (z[0] + 0.24 + REVEAL, z[1])
        if 2 * n + 1 == len(columns):
            parts.box("front", column, (y[0], y[0] + FRONT_THICKNESS), door)
            parts.box("mirror", inset(column, 0.035), (y[0] - 0.003, y[0] + 0.002), inset(door, 0.07), radius=0)
        else:
            from_the_end = min(n, len(columns) - 1 - n)
            hang_door(parts, family, column, y[0], door, hinged_left=(from_the_end % 2 == 0) == (n == from_the_end))


def sideboard(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    x, y, z = stand_carcass(parts, family, x, y, height)
    left, *centre, right = divide(x, 3 if x[1] - x[0] < 1.8 else 4, REVEAL)
    hang_door(parts, family, left, y[0], z, hinged_left=True)
    for column in centre:
        fit_drawers(parts, family, column, y[0], z, 3)
    hang_door(parts, family, right, y[0], z, hinged_left=False)


def tv_stand(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    x, y, z = stand_carcass(parts, family, x, y, height)
    left, centre, right = divide(x, 3, BOARD)
    for side, divider in ((left, (left[1], centre[0])), (right, (centre[1], right[0]))):
        fit_drawers(parts, family, side, y[0], z, 1)
        parts.box("body", divider, y, z)
    shelf = around(middle(z), 0.016)
    parts.box("body", centre, (y[0] + FRONT_THICKNESS, y[1]), shelf)
    parts.box("ink", around(0, 0.28), inset(y, 0.06), (shelf[1], shelf[1] + 0.045), radius=0.005)
    book_stack(parts, 0, middle(y) - 0.04, z[0] - 0.002, 2, Random(0))


def bookcase(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    x, y, z = stand_carcass(parts, family, x, y, height, open_shelves=True)
    rng = Random(f"{family.art} {height}")
    shelves = divide(z, 5 if height > 1.2 else 2, BOARD)
    if height > 1.2:
        cupboard = shelves.pop(0)
        parts.box("body", inset(x, 0.001), (y[0] + FRONT_THICKNESS + 0.001, y[1] - 0.002), cupboard, radius=0)
        for n, column in enumerate(divide(x, 2, REVEAL)):
            hang_door(parts, family, column, y[0], cupboard, hinged_left=n == 0)
    for shelf in shelves:
        if shelf[0] > z[0]:
            parts.box("top", inset(x, -0.004), y, (shelf[0] - BOARD, shelf[0]))
        _fill_shelf(parts, family, x, y, shelf, rng)
