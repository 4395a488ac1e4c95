"""Built-in wardrobes, filing and display cabinets, and the cart."""

from itertools import product
from random import Random

from ..cabinets import REVEAL, book_stack, fit_drawers, stand_carcass
from ..families import Family
from ..families.family import BOARD, FRONT_THICKNESS, HANDLE_DEPTH, slats
from ..shapes import Assembly, Span, around, divide, inset, middle, pose

SCRIBE = 0.03  # the frame that closes a built-in piece to the walls and the ceiling


def built_in(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    face, inside, z = y[0] + HANDLE_DEPTH, inset(x, SCRIBE), (0.08, height - SCRIBE)
    for side in ((x[0], inside[0]), (inside[1], x[1])):
        parts.box("body", side, y, (0, height), radius=0)
    for rail in ((0, z[0]), (z[1], height)):
        parts.box("body", inside, y, rail, radius=0)
    parts.box("body", inside, (face + FRONT_THICKNESS, y[1]), z, radius=0)
    low, high = inset(z, REVEAL)
    parting = min(2.1, high - 0.36) if height > 2.15 else high
    for n, leaf in enumerate(divide(inset(inside, REVEAL), max(1, round((x[1] - x[0]) / 0.5)), REVEAL)):
        family.front(parts, leaf, face, (low, parting))
        family.handle(parts, inset(leaf, 0.04)[1 - n % 2], face, min(1.05, height / 2), upright=True)
        if parting < high:
            family.front(parts, leaf, face, (parting + REVEAL, high))
            family.handle(parts, middle(leaf), face, parting + 0.06, upright=False)


def filing_cabinet(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    x, y, z = stand_carcass(parts, family, x, y, height)
    for row in divide(z, 3, REVEAL):
        fit_drawers(parts, family, x, y[0], row, 1)
        label = around(middle(x), 0.09), around(row[1] - 0.06, 0.04)
        parts.box("metal", label[0], (y[0] - 0.015, y[0] + 0.012), label[1], radius=0)
        parts.box("paper", inset(label[0], 0.006), (y[0] - 0.016, y[0]), inset(label[1], 0.006), radius=0)


def _plates(parts: Assembly, x: float, y: float, z: float) -> None:
    rims = [point for n in range(5) for point in ((0.06, 0.012 * n), (0.095, 0.012 * n + 0.012))]
    parts.lathe("paper", [(0, 0), *rims, (0, 0.052)], pose((x, y, z)), sides=20)


def display_cabinet(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    x, y, z = stand_carcass(parts, family, x, y, height, open_shelves=True)
    rng, glazed, behind = Random(family.art), (z[0] + 0.25, z[1]), (y[0] + FRONT_THICKNESS + 0.002, y[1])
    parts.box("body", x, behind, (z[0], glazed[0] - BOARD), radius=0)
    fit_drawers(parts, family, x, y[0], (z[0], glazed[0] - REVEAL), 1)
    for row, shelf in enumerate(divide(glazed, 4, BOARD)):
        parts.box("top", inset(x, -0.004), behind, (shelf[0] - BOARD, shelf[0]))
        for n, place in enumerate(divide(inset(x, 0.03), 3)):
            foot = (middle(place), middle(behind), shelf[0])
            if (row + n) % 3 == 0:
                _plates(parts, *foot)
            elif (row, n) == (0, 1):
                book_stack(parts, *foot, 3, rng)
            else:
                family.vessel(parts, rng.choice(("glaze", "bright", "metal")), foot, 0.055, rng.uniform(0.13, 0.24))
    thickness = (y[0], y[0] + FRONT_THICKNESS)
    for n, leaf in enumerate(divide(x, 2, REVEAL)):
        pane, tall = inset(leaf, 0.04), inset(glazed, 0.04)
        slats(parts, "front", [(leaf[0], pane[0]), (pane[1], leaf[1])], [thickness], [glazed])
        slats(parts, "front", [pane], [thickness], [(glazed[0], tall[0]), (tall[1], glazed[1])])
        parts.box("glass", inset(pane, -0.004), around(middle(thickness), 0.004), inset(tall, -0.004), radius=0)
        family.handle(parts, inset(leaf, 0.02)[1 - n], y[0], middle(glazed), upright=True)


def cart(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    """On castors, with a clear top, a drawer and two laden shelves."""
    under, posts = height - family.top_thickness, (inset(x, 0.055), inset(y, 0.055))
    family.table_top(parts, x, y, (under, height))
    for u, v in product(*posts):
        parts.rod("ink", (u, v - 0.012, 0.036), (u, v + 0.012, 0.036), (0.036, 0.036))
        parts.rod("metal", (u, v, 0.04), (u, v, 0.09), (0.018, 0.01))
        parts.box("frame", around(u, 0.032), around(v, 0.032), (0.09, under), radius=family.top_corner / 8)
    face, drawer = posts[1][0] - 0.012, (under - 0.12, under - 0.004)
    parts.box("body", posts[0], (face + FRONT_THICKNESS, posts[1][1]), (drawer[0], under))
    fit_drawers(parts, family, inset(posts[0], 0.02), face, drawer, 1)
    for level in (0.14, 0.44):
        parts.box("top", inset(posts[0], -0.01), inset(posts[1], -0.01), (level - 0.02, level))
    parts.box("wicker", inset(x, 0.14), inset(y, 0.08), (0.14, 0.3), radius=0.015)
    _plates(parts, x[0] * 0.42, 0, 0.44)
    family.vessel(parts, "glaze", (x[1] * 0.2, 0.02, 0.44), 0.05, 0.17)
    family.vessel(parts, "bright", (x[1] * 0.55, -0.02, 0.44), 0.04, 0.13)
