"""What the modules of a fitted kitchen share, so that their lines run on from one to the next.

A mesh is trued to its box. A worktop or a cornice therefore reaches the box's front in every module, whatever the
family's handles do, and nothing stands out beyond it.
"""

from itertools import pairwise, product

import numpy as np

from ..families import Family
from ..families.family import FRONT_THICKNESS
from ..shapes import Assembly, Span, divide, inset, middle

WORKTOP = 0.9
SLAB = 0.035  # the worktop's thickness
PLINTH = 0.1
SETBACK = 0.032  # of the fronts from the worktop's edge, which keeps every handle under it
TOE_ROOM = 0.09  # and of the plinth
CORNICE = 0.02
REVEAL = 0.004
WIDEST_DOOR = 0.66

_BOX_FACES = np.array([0, 1, 3, 2, 4, 6, 7, 5, 0, 4, 5, 1, 2, 3, 7, 6, 0, 2, 6, 4, 1, 5, 7, 3]), np.full(6, 4)


def worktop(parts: Assembly, x: Span, y: Span, top: float, hole: tuple[Span, Span] | None = None) -> None:
    """Square-edged. Its halves are book-matched, so its grain meets that of a neighbour of any width."""
    across, deep = hole or ((), ())
    for xs, ys in product(pairwise(sorted((*x, middle(x), *across))), pairwise(sorted((*y, *deep)))):
        if hole and hole[0][0] < middle(xs) < hole[0][1] and ys == deep:
            continue
        corners = np.array(list(product(xs, ys, (top - SLAB, top))))
        from_end = np.minimum(corners[:, 0] - x[0], x[1] - corners[:, 0])
        uvs = np.stack([from_end, corners[:, 1] - y[0]], axis=-1) + corners[:, 2:] - top
        parts.add("worktop", corners, _BOX_FACES, False, uvs=uvs)


def _body(parts: Assembly, x: Span, y: Span, z: Span) -> None:
    parts.box("body", x, (y[0] + SETBACK + FRONT_THICKNESS, y[1]), z, radius=0)


def standing(parts: Assembly, x: Span, y: Span, top: float) -> tuple[float, Span]:
    """A closed body on a plinth. Returns the face of its fronts, and the heights that they fill."""
    parts.box("body", x, (y[0] + TOE_ROOM, y[1]), (0, PLINTH), radius=0)
    _body(parts, x, y, (PLINTH, top))
    return y[0] + SETBACK, (PLINTH, top - REVEAL)


def base_unit(parts: Assembly, x: Span, y: Span, top: float) -> tuple[float, Span]:
    worktop(parts, x, y, top)
    return standing(parts, x, y, top - SLAB)


def tall_unit(parts: Assembly, x: Span, y: Span, height: float) -> tuple[float, Span]:
    parts.box("body", x, y, (height - CORNICE, height), radius=0)
    return standing(parts, x, y, height - CORNICE)


def wall_unit(parts: Assembly, x: Span, y: Span, height: float) -> tuple[float, Span]:
    parts.box("body", x, y, (height - CORNICE, height), radius=0)
    _body(parts, x, y, (0, height - CORNICE))
    return y[0] + SETBACK, (0.001, height - CORNICE - REVEAL)


def blank(parts: Assembly, x: Span, face: float, z: Span) -> None:
    """A plain strip in line with the fronts."""
    parts.box("front", x, (face, face + FRONT_THICKNESS), z, radius=0)


def leaves(x: Span, widest: float = WIDEST_DOOR) -> list[Span]:
    """Equal fronts, with half a reveal left at each end for the neighbour's other half."""
    return divide(inset(x, REVEAL / 2), int((x[1] - x[0]) / widest) + 1, REVEAL)


def door(parts: Assembly, family: Family, x: Span, face: float, z: Span, grip: float, hinged_left: bool) -> None:
    """`grip` is the height of its handle."""
    family.front(parts, x, face, z)
    family.handle(parts, x[1] - 0.04 if hinged_left else x[0] + 0.04, face, grip, upright=True)


def doors(parts: Assembly, family: Family, x: Span, face: float, z: Span, grip: float) -> None:
    for n, leaf in enumerate(leaves(x)):
        door(parts, family, leaf, face, z, grip, hinged_left=n % 2 == 0)


def low_grip(z: Span) -> float:
    """Of a door below the hand."""
    return max(middle(z), z[1] - 0.19)


def high_grip(z: Span) -> float:
    return min(middle(z), z[0] + 0.17)


def drawers(parts: Assembly, family: Family, x: Span, face: float, z: Span, count: int = 3) -> None:
    x = inset(x, REVEAL / 2)
    for row in divide(z, count, REVEAL):
        family.front(parts, x, face, row)
        for at in inset(x, (x[1] - x[0]) / 4) if x[1] - x[0] > 0.75 else (middle(x),):
            family.handle(parts, at, face, middle(row), upright=False)


def tiling(parts: Assembly, x: Span, y: Span, z: Span) -> None:
    """Its courses are level whatever its proportions, and the first is whole."""
    corners = np.array(list(product(x, y, z)))
    parts.add("tiles", corners, _BOX_FACES, False, uvs=corners[:, ::2] - (x[0], z[0]) + corners[:, 1:2] - y[0])


def taper(parts: Assembly, finish: str, below: tuple[Span, Span], above: tuple[Span, Span], z: Span) -> None:
    """A solid between two level rectangles."""
    corners = [((below, above)[k][0][i], (below, above)[k][1][j], z[k]) for i, j, k in product((0, 1), repeat=3)]
    parts.add(finish, np.array(corners), _BOX_FACES, False)
