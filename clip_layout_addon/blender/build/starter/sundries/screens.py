"""The television that hangs on a wall."""

from ..families import Family
from ..shapes import Assembly, Span, inset


def wall_tv(parts: Assembly, family: Family, x: Span, y: Span, height: float) -> None:
    z = (0, height)
    parts.box("ink", x, (y[0] + 0.001, y[0] + 0.025), z, radius=0.005)
    parts.box("screen", inset(x, 0.008), (y[0], y[0] + 0.01), inset(z, 0.01), radius=0)
    parts.box("ink", inset(x, 0.25), (y[0] + 0.02, y[1]), inset(z, 0.15), radius=0.005)
