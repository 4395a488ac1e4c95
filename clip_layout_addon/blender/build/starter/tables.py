"""Tables and desks."""

from random import Random

from .cabinets import book_stack
from .families import Family
from .shapes import Assembly, Span, arc, divide, inset, middle


def table(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    under = height - family.top_thickness
    family.table_top(parts, x, y, (under, height))
    family.table_frame(parts, x, y, under)


def round_table(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    under = height - family.top_thickness
    parts.slab("top", arc((0, 0), (x[1], y[1]), steps=48), 2, (under, height), radius=0.01)
    parts.slab("front", arc((0, 0), (x[1] - 0.025, y[1] - 0.025), steps=48), 2, (under - 0.025, under + 0.002))
    family.pedestal(parts, x[1], under - 0.02)


def coffee_table(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    table(parts, family, x, y, height)
    parts.box("front", inset(x, 0.05), inset(y, 0.06), (0.13, 0.148))
    book_stack(parts, x[0] * 0.35, 0, 0.148, 2, Random(1))


def desk(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    table(parts, family, x, y, height)
    under, face = height - family.top_thickness, y[0] + 0.035
    parts.box("body", inset(x, 0.1), (face + 0.012, y[1] - 0.04), (under - 0.1, under - 0.001))
    for drawer in divide(inset(x, 0.105), 2 if x[1] < 0.6 else 3, gap=0.008):
        family.front(parts, drawer, face, (under - 0.097, under - 0.004))
        family.handle(parts, middle(drawer), face, under - 0.05, upright=False)
