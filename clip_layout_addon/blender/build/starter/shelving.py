"""Bare bookcases, toy storage and wall shelves."""

from .bathroom.manners import MANNERS
from .builder import Builder
from .cabinets import REVEAL, hang_door, stand_carcass
from .families import Family
from .families.family import BOARD, FRONT_THICKNESS, slats
from .shapes import Assembly, Span, around, divide, inset, rounded

PITCH = 0.335  # from shelf to shelf
LONGEST_BOARD = 1.2  # that does not sag
CUPBOARD_FROM = 1.0  # a tall bookcase this wide has doors at its foot


def _bays(parts: Assembly, x: Span, y: Span, tiers: list[Span], count: int) -> None:
    """A board between each two tiers, and uprights that divide them all."""
    for tier in tiers[1:]:
        parts.box("top", inset(x, -0.004), y, (tier[0] - BOARD, tier[0]))
    if uprights := [(bay[1], bay[1] + BOARD) for bay in divide(x, count, BOARD)[:-1]]:
        slats(parts, "body", uprights, [inset(y, 0.003)], [(tiers[0][0] - 0.003, tiers[-1][1] + 0.003)])


def bookcase(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    has_doors = min(x[1] - x[0], height) > CUPBOARD_FROM
    x, y, z = stand_carcass(parts, family, x, y, height, open_shelves=True)
    tiers, bays = divide(z, max(2, round((z[1] - z[0]) / PITCH)), BOARD), 1 + (x[1] - x[0] > LONGEST_BOARD)
    if has_doors:
        cupboard = tiers.pop(0)
        parts.box("body", inset(x, 0.001), (y[0] + FRONT_THICKNESS + 0.001, y[1] - 0.002), cupboard, radius=0)
        parts.box("top", inset(x, -0.004), y, (cupboard[1], tiers[0][0]))
        for n, leaf in enumerate(divide(x, 2 * bays, REVEAL)):
            hang_door(parts, family, leaf, y[0], cupboard, hinged_left=n % 2 == 0)
    _bays(parts, x, y, tiers, bays)


def toy_storage(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    x, y, z = stand_carcass(parts, family, x, y, height, open_shelves=True)
    _bays(parts, x, y, divide(z, 2, BOARD), 3)


def wall_shelf(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    """A board on two brackets."""
    under, (front, back) = height - min(0.045, family.top_thickness), y
    parts.slab("top", rounded(x, y, min(0.03, family.top_corner)), 2, (under, height))
    for at in inset(x, x[1] * 0.3):
        if MANNERS[family].period:
            knee = [(back, 0), (back, under), (front + 0.03, under), (front + 0.03, under - 0.012), (back - 0.02, 0)]
            parts.slab("frame", knee, 0, around(at, 0.022), radius=0.001)
        else:
            stay = [(at, front + 0.03, under), (at, back - 0.006, 0.004), (at, back - 0.006, under)]
            parts.tube("metal", stay, 0.005, bend=0.008)


BUILDERS: dict[str, Builder] = {
    "bookcase open": bookcase,
    "bookcase open low": bookcase,
    "bookcase toy": toy_storage,
    "wall_shelf": wall_shelf,
}
