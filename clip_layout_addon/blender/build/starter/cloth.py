"""Cloth that creases, drapes and hangs. Its folds are formulas, so nothing is simulated."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from .shapes import Assembly, Span, inset, middle

Relief = Callable[[np.ndarray, np.ndarray], np.ndarray]  # a height for each point of the flat cloth

MESH = 0.03  # between the points of a cloth
HEM = np.array([0, 0.003, 0.012, 0.026])  # further points, by which its edge is rounded
TASSEL, TASSEL_PITCH = 0.06, 0.022
BANDS = (2, 4)  # the rows from each end of a throw that are woven in another yarn


def smoothstep(values: np.ndarray, low: float, high: float) -> np.ndarray:
    share = ((values - low) / (high - low)).clip(0, 1)
    return share * share * (3 - 2 * share)


def creases(x: Span, y: Span, count: int, width: float, seed: int, heading: float = 0.0, spread: float = 1.0) -> Relief:
    """Bowed ridges up to 1 high, steeper on one side and fading at their ends. They run about along `heading`."""
    rng = np.random.default_rng(seed)
    spans = x, y, (heading - spread, heading + spread), (4 * width, 12 * width), (-1.2, 1.2), (0.5, 1), (-0.5, 0.5)
    rows = np.array([rng.uniform(low, high, count) for low, high in spans], np.float32)
    at_u, at_v, turn, reach, bow, height, skew = rows

    def relief(u: np.ndarray, v: np.ndarray) -> np.ndarray:
        du, dv = u[..., None].astype(np.float32) - at_u, v[..., None].astype(np.float32) - at_v
        along = du * np.cos(turn) + dv * np.sin(turn)
        across = dv * np.cos(turn) - du * np.sin(turn) + bow * along * along
        across += skew * np.abs(across)
        squares = np.exp(-2 * np.minimum((across / width) ** 2 + (along / reach) ** 2, 20))
        return np.sqrt(squares @ height**2)  # where two cross, they do not pile up

    return relief


def folds(along: np.ndarray, pitch: float, seed: float = 0.0) -> np.ndarray:
    """From -1 to 1, uneven in width, round in front and sharp behind."""
    phase = along * (math.tau / pitch) + seed
    phase += 1.3 * np.sin(0.37 * phase + seed) + 0.6 * np.sin(0.61 * phase + 2)
    return np.sin(phase) + 0.2 * np.cos(2 * phase)


def stations(span: Span, step: float = MESH) -> np.ndarray:
    inner = inset(span, 0.045)
    between = np.linspace(*inner, max(2, round((inner[1] - inner[0]) / step) + 1))
    return np.concatenate([span[0] + HEM, between, span[1] - HEM[::-1]])


def rounding(values: np.ndarray, span: Span, radius: float) -> np.ndarray:
    """A quarter circle from 0 at the ends of the span to 1 within it."""
    short = 1 - (np.minimum(values - span[0], span[1] - values) / radius).clip(0, 1)
    return np.sqrt(1 - short * short)


@dataclass(frozen=True)
class Support:
    """A block that cloth lies on and hangs from. `x` and `y` are its level part, and `roll` rounds its edge."""

    x: Span
    y: Span
    top: float
    roll: float
    drop: float  # the furthest that cloth hangs below the roll
    flare: float = 0.05  # how far its folds stand out, for each metre that it hangs

    def draped(self, u: np.ndarray, v: np.ndarray, lift: np.ndarray) -> np.ndarray:
        """Where the points of a flat cloth come to lie, `lift` off the block. All layers share their hanging folds."""
        on_x, on_y = u.clip(*self.x), v.clip(*self.y)
        beyond = np.hypot(u - on_x, v - on_y)
        angle, hanging = np.minimum(beyond / self.roll, math.pi / 2), np.maximum(beyond - self.roll * math.pi / 2, 0)
        round_the_edge = on_y - np.abs(on_x) + 0.16 * np.arctan2(v - on_y, np.abs(u - on_x))
        wave = folds(round_the_edge + 0.25 * hanging, 0.21)
        offset = self.roll + lift * (1 - 0.55 * np.sin(angle)) + self.flare * hanging * (1.2 + wave)
        outward = offset * np.sin(angle) / beyond.clip(min=1e-6)
        fallen = self.drop * np.tanh((hanging / self.drop) ** 3) ** (1 / 3) * (1 - 0.04 * wave)
        z = self.top - self.roll + offset * np.cos(angle) - fallen
        return np.stack([on_x + (u - on_x) * outward, on_y + (v - on_y) * outward, z], axis=-1)


def fringe(parts: Assembly, finish: str, hem: np.ndarray, reach: np.ndarray, thickness: np.ndarray) -> None:
    """Tassels along a line of points. Each goes about as far as the vector `reach`, with a ridge as in `thickness`."""
    lengths = np.append(0, np.linalg.norm(np.diff(hem, axis=0), axis=1).cumsum())
    places = np.linspace(0.008, lengths[-1] - 0.008, max(2, round(lengths[-1] / TASSEL_PITCH)))
    roots = np.column_stack([np.interp(places, lengths, axis) for axis in hem.T])
    beside, rng = np.gradient(roots, axis=0), np.random.default_rng(len(roots))
    tips = roots + reach * rng.uniform(0.82, 1, (len(roots), 1)) + beside * rng.uniform(-0.3, 0.3, (len(roots), 1))
    ends = [(at - width * beside, at + thickness, at + width * beside) for at, width in ((roots, 0.22), (tips, 0.36))]
    vertices = np.stack([*ends[0], *ends[1]], axis=1).reshape(-1, 3)
    corners = (np.array([0, 1, 4, 3, 1, 2, 5, 4]) + 6 * np.arange(len(roots))[:, None]).ravel()
    parts.add(finish, vertices, (corners, np.full(2 * len(roots), 4)), False)


def throw(parts: Assembly, support: Support, under: Relief, ends: tuple[Span, Span], width: float, seed: int) -> None:
    """A blanket between two points of the flat cloth, in lengthwise folds, with woven bands and a fringe at each end.

    It lies on what is `under` it, and is bunched towards its first end.
    """
    start, end = np.array(ends)
    length = float(np.linalg.norm(end - start))
    heading, across = (end - start) / length, (-width / 2, width / 2)
    s, t = np.meshgrid(np.linspace(0, length, round(length / MESH)), stations(across, 0.018))
    slack = 1 - s / length
    aside = t * (1 - 0.22 * slack**2) + 0.014 * np.sin(5 * s + seed) + 0.006 * np.sin(13 * s + 9 * t)
    u, v = start[0] + s * heading[0] - aside * heading[1], start[1] + s * heading[1] + aside * heading[0]
    ridges = creases((0, length), across, round(22 * length * width) + 2, 0.022, seed, spread=0.22)(s / 2, t)
    ridges = 0.024 * ridges + 0.008 * (0.4 + slack) * (1.2 + folds(t + 0.02 * np.sin(3 * s), 0.11, seed))
    points = support.draped(u, v, under(u, v) + 0.002 + (0.006 + ridges) * rounding(t, across, 0.012))
    row = np.minimum(np.arange(s.shape[1] - 1), np.arange(s.shape[1] - 1)[::-1])
    parts.banded(("accent", "pale"), points, np.stack([s, t], axis=-1), np.isin(row, BANDS))
    for hem, before in ((points[:, 0], points[:, 1]), (points[:, -1], points[:, -2])):
        reach = (hem - before).mean(axis=0)
        outward = hem.mean(axis=0) - (middle(support.x), hem[:, 1].mean(), support.top - 0.1)
        fringe(parts, "pale", hem, TASSEL * reach / np.linalg.norm(reach), 0.003 * outward / np.linalg.norm(outward))
