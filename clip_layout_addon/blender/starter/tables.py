"""Tables and desks."""

from .families import Family
from .shapes import Assembly, Span, divide, inset, middle

TOP = 0.03


def table(parts: Assembly, family: Family, x: Span, y: Span, height: float, apron: float = 0.07) -> None:
    parts.box("top", x, y, (height - TOP, height), radius=0.009)
    x, y = inset(x, 0.065), inset(y, 0.065)
    parts.box("frame", inset(x, -0.012), inset(y, -0.012), (height - TOP - apron, height - TOP))
    family.legs(parts, x, y, height - TOP)


def coffee_table(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    table(parts, family, x, y, height, apron=0.04)
    parts.box("front", inset(x, 0.05), inset(y, 0.05), (0.13, 0.148))


def desk(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    table(parts, family, x, y, height, apron=0.1)
    face, z = y[0] + 0.036, (height - TOP - 0.095, height - TOP - 0.005)
    for drawer in divide(inset(x, 0.1), 2, gap=0.01):
        family.front(parts, drawer, face, z)
        family.handle(parts, middle(drawer), face, middle(z), upright=False)


def side_table(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    radius, under = x[1], height - TOP
    parts.lathe("top", [(0, under), (radius - 0.012, under), (radius, height - 0.006), (radius, height), (0, height)])
    family.legs(parts, inset(x, 0.105), inset(y, 0.105), under + 0.002)
    parts.lathe("front", [(0, 0.18), (radius - 0.05, 0.18), (radius - 0.05, 0.195), (0, 0.195)])
