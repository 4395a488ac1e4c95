"""Further desks and tables. Each leaves room for its seats to be pushed in."""

from ..cabinets import fit_drawers
from ..families import Family
from ..families.family import FRONT_THICKNESS
from ..shapes import Assembly, Span, arc, around, inset, middle, rounded
from ..tables import desk

DESK = 0.75
TUCK = 0.25


def dressing_table(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    """Its mirror is round in the families that round their corners or pleat their shades."""
    desk(parts, family, x, y, DESK)
    z, back = (DESK + 0.03, height), y[1] - 0.02
    across = around(0, z[1] - z[0])
    is_round = family.top_corner >= 0.05 or family.pleat
    for finish, by, span in (("frame", 0, (back - 0.022, back)), ("mirror", 0.025, (back - 0.024, back - 0.01))):
        radius = across[1] - by
        disc = arc((0, middle(z)), (radius, radius), steps=40)
        parts.slab(finish, disc if is_round else rounded(inset(across, by), inset(z, by), 0.02), 1, span, 0.001)
    parts.box("frame", around(0, 0.24), (back - 0.045, back + 0.012), (DESK - 0.001, DESK + 0.048), radius=0.006)


def office_desk(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    """On two legs and a pedestal of drawers that is set back for the chair, with a modesty panel between them."""
    under, pedestal, face = height - family.top_thickness, (x[1] - 0.42, x[1] - 0.04), y[0] + TUCK
    family.table_top(parts, x, y, (under, height))
    for at, outward in zip(inset(y, 0.08), (-1, 1), strict=True):
        family.leg(parts, x[0] + 0.08, at, under + 0.002, (-1, outward))
    parts.box("frame", around(x[0] + 0.1, 0.07), inset(y, 0.08), (under - 0.04, under))
    parts.box("body", inset(pedestal, 0.02), (face + 0.05, y[1] - 0.06), (0, 0.05), radius=0)
    parts.box("body", pedestal, (face + FRONT_THICKNESS, y[1] - 0.04), (0.05, under))
    fit_drawers(parts, family, pedestal, face, (0.05, under - 0.005), 3)
    parts.box("front", (x[0] + 0.12, pedestal[0]), around(y[1] - 0.16, 0.018), (under - 0.36, under))


def meeting_table(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    """Its frame is set in on every side, and it has a flap for cables."""
    under = height - family.top_thickness
    family.table_top(parts, x, y, (under, height - 0.001))
    family.table_frame(parts, inset(x, TUCK), inset(y, TUCK - 0.01), under)
    parts.box("metal", around(0, 0.4), around(0, 0.11), (height - 0.005, height), radius=0)


def cafe_table(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    """One of the family's legs, on a weighted foot."""
    under = height - min(0.035, family.top_thickness)
    parts.slab("top", arc((0, 0), (x[1], y[1]), steps=48), 2, (under, height), radius=0.01)
    family.leg(parts, 0, 0, under, (0, 0))
    parts.lathe("metal", [(0, 0), (0.2, 0), (0.2, 0.012), (0.07, 0.028), (0.03, 0.06), (0.018, 0.16), (0, 0.16)])
    parts.lathe("metal", [(0, under - 0.03), (0.05, under - 0.03), (0.12, under + 0.001)], sides=20)
