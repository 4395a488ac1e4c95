"""Smooth hollow forms, as a skin over level rings: up the outside, over the rim and down the inside."""

from collections.abc import Sequence

import numpy as np

from ..shapes import Assembly, Span, inset, middle

Ring = tuple[Span, Span, float, float]  # a rectangle in plan, its height, and the radius of its corners

_ANGLES = np.radians(90 * np.arange(4)[:, None] + np.linspace(0, 90, 8)).ravel()
_ROUND = np.stack([np.cos(_ANGLES), np.sin(_ANGLES)], axis=-1)
_CORNERS = np.repeat([(1, 1), (-1, 1), (-1, -1), (1, -1)], 8, axis=0)
# From the rim to the middle of the bottom: how far in, and how far down.
_HOLLOW = ((0.03, 0.01), (0.06, 0.07), (0.1, 0.35), (0.17, 0.68), (0.28, 0.88), (0.45, 0.98), (0.6, 1), (0.999, 1))


def skin(parts: Assembly, finish: str, rings: Sequence[Ring], back: float = 1.0) -> None:
    """`back` is the share of the radius that the back corners have: a small one makes a D."""
    spans = np.array([ring[:2] for ring in rings])
    centre, half = spans.mean(axis=-1)[:, None], np.diff(spans).transpose(0, 2, 1) / 2
    heights, radii = np.array([ring[2:] for ring in rings]).T[..., None, None]
    radii = np.minimum(radii, 0.99 * half) * np.where(_CORNERS[:, 1:] > 0, back, 1)
    plan = centre + _CORNERS * (half - radii) + _ROUND * radii
    parts.surface(finish, np.concatenate([plan, heights + 0 * plan[..., :1]], axis=-1), closed=True)


def within(ring: Ring, by: float, z: float) -> Ring:
    x, y, _, radius = ring
    return inset(x, by), inset(y, by), z, max(0.002, radius - by * 0.6)


def _reach(ring: Ring) -> float:
    return min(high - low for low, high in ring[:2]) / 2


def eased(ring: Ring, by: float) -> list[Ring]:
    """The round edge between a wall and its top, which is the ring."""
    steps = ((0, 1.3), (0, 1), (0.3, 0.3), (1, 0), (1.2, 0))
    return [within(ring, by * inward, ring[2] - by * down) for inward, down in steps]


def hollow(rim: Ring, depth: float) -> list[Ring]:
    steps = [within(rim, inward * _reach(rim), rim[2] - down * depth) for inward, down in _HOLLOW]
    return [rim, *steps]


def block(parts: Assembly, finish: str, top: Ring, bottom: float, edge: float, back: float = 1.0) -> None:
    """A closed form with upright walls."""
    under = [within(top, 0.999 * _reach(top), bottom), within(top, 0, bottom)]
    skin(parts, finish, [*under, *eased(top, edge), within(top, 0.999 * _reach(top), top[2])], back)


def plughole(parts: Assembly, rim: Ring, depth: float) -> None:
    x, y, z = middle(rim[0]), middle(rim[1]), rim[2] - depth
    parts.rod("metal", (x, y, z - 0.002), (x, y, z + 0.003), (0.024, 0.022))
