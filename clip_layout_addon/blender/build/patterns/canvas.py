"""A canvas on which shapes are painted by their distances, over x from -aspect to aspect and y from -1 to 1."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import pairwise, product

import numpy as np

from ....domain.room import Point, edges, signed_area

DARK, MAIN, ACCENT, PALE, GROUND = range(5)
PICTURE_SIZE, PRINT_SIZE = 384, 256
MARGIN = 0.02  # around a shape, for its soft edge

Colour = np.ndarray
Ink = int | Colour
Run = tuple[slice, slice]  # of the canvas, and of a patch


@lru_cache(maxsize=64)
def noise(size: int, along_u: float, along_v: float, seed: int = 0) -> np.ndarray:
    """Unit noise with about that many waves to a side. It is filtered in frequency, so it tiles."""
    v, u = np.fft.fftfreq(size, 1 / size)[:, None], np.fft.rfftfreq(size, 1 / size)
    spectrum = np.fft.rfft2(np.random.default_rng(seed).normal(size=(size, size)))
    spectrum[0, 0] = 0
    field = np.fft.irfft2(spectrum / (1 + (u / along_u) ** 2 + (v / along_v) ** 2) ** 1.5)
    return (field / field.std()).astype(np.float32)


def length(x: np.ndarray | float, y: np.ndarray) -> np.ndarray:
    """Several times as fast as `np.hypot`."""
    return np.sqrt(x * x + y * y)


def least(*distances: np.ndarray) -> np.ndarray:
    """Inside all of them."""
    return reduce(np.minimum, distances)


def fold(values: np.ndarray, pitch: float) -> np.ndarray:
    """From the nearest multiple of the pitch, with its sign."""
    return values - pitch * np.rint(values / pitch)


@dataclass
class Patch:
    """A window of a canvas. Painting only there is what makes a picture of many shapes quick."""

    channels: np.ndarray
    colours: list[Colour]  # the four inks and the ground
    blur: float
    x: np.ndarray
    y: np.ndarray
    rows: list[Run]
    columns: list[Run]

    def colour(self, ink: Ink) -> Colour:
        return ink if isinstance(ink, np.ndarray) else self.colours[ink]

    def paint(self, ink: Ink, inside: np.ndarray, opacity: float | np.ndarray = 1.0, blur: float = 0.0) -> None:
        """Wherever `inside`, a distance, is positive."""
        cover = ((inside / (blur or self.blur) + 0.5).clip(0, 1) * opacity).astype(np.float32, copy=False)
        colour = self.colour(ink).astype(np.float32)[:, None, None]
        for (rows, own_rows), (columns, own_columns) in product(self.rows, self.columns):
            channels = self.channels[:, rows, columns]
            change = colour - channels
            change *= cover[own_rows, own_columns]
            channels += change

    def polar(self) -> tuple[np.ndarray, np.ndarray]:
        return length(self.x, self.y), np.arctan2(self.y, self.x)


class Canvas(Patch):
    def __init__(self, colours: list[Colour], aspect: float, variant: int, seamless: bool, size: int) -> None:
        """What leaves a `seamless` canvas comes in at the other side."""
        self.aspect, self.variant, self.seamless = aspect, variant, seamless
        self.size = size
        blur, self._end = (0.01, 1 - 1 / size) if seamless else (0.006 * PICTURE_SIZE / size, 1.0)
        steps = np.linspace(-self._end, self._end, size, dtype=np.float32)
        channels, whole = np.empty((3, size, size), np.float32), [(slice(None), slice(None))]
        super().__init__(channels, colours, blur, steps[None] * aspect, steps[:, None], whole, whole)
        self.fill(GROUND)
        self.rng = np.random.default_rng(variant)
        self.from_edge = np.minimum(aspect - np.abs(self.x), 1 - np.abs(self.y))
        self.unit = min(1.0, aspect)  # the radius of the largest circle

    def mix(self, first: Ink, second: Ink, share: float) -> Colour:
        return self.colour(first) + share * (self.colour(second) - self.colour(first))

    def between(self, low: float, high: float) -> float:
        return float(self.rng.uniform(low, high))

    def side(self) -> int:
        return 1 if self.rng.random() < 0.5 else -1

    def fill(self, ink: Ink) -> None:
        self.channels[:] = self.colour(ink)[:, None, None]

    def window(self, x: tuple[float, float], y: tuple[float, float]) -> Patch:
        (xs, columns), (ys, rows) = self._runs(x, self.aspect), self._runs(y, 1.0)
        return Patch(self.channels, self.colours, self.blur, xs[None], ys[:, None], rows, columns)

    def around(self, x: float, y: float, reach: float | tuple[float, float], turn: float = 0.0) -> Patch:
        """With coordinates of its own, from that point and turned. It reaches so far along each of them."""
        along, across = reach if isinstance(reach, tuple) else (reach, reach)
        cos, sin = math.cos(turn), math.sin(turn)
        wide, high = abs(along * cos) + abs(across * sin), abs(along * sin) + abs(across * cos)
        patch = self.window((x - wide, x + wide), (y - high, y + high))
        dx, dy = patch.x - float(x), patch.y - float(y)
        patch.x, patch.y = (cos * dx + sin * dy, cos * dy - sin * dx) if turn else (dx, dy)
        return patch

    def _runs(self, span: tuple[float, float], scale: float) -> tuple[np.ndarray, list[Run]]:
        start, step, size = -self._end * scale, 2 * self._end * scale / (self.size - 1), self.size
        first, last = math.floor((min(span) - MARGIN - start) / step), math.ceil((max(span) + MARGIN - start) / step)
        if not self.seamless:
            first, last = min(max(first, 0), size), min(max(last + 1, 0), size)
        cuts = [first, *range((first // size + 1) * size, last, size), last]
        runs = [(slice(a % size, a % size + b - a), slice(a - first, b - first)) for a, b in pairwise(cuts)]
        return np.arange(first, last, dtype=np.float32) * step + start, runs

    def disc(self, x: float, y: float, radius: float) -> np.ndarray:
        return radius - np.hypot(self.x - x, self.y - y)

    def noise(self, waves: float) -> np.ndarray:
        return noise(self.size, waves, waves, self.variant % 4)

    def cells(self, pitch: float) -> tuple[np.ndarray, np.ndarray]:
        """Each pixel's place from the middle of its square in a grid."""
        return (self.x + pitch / 2) % pitch - pitch / 2, (self.y + pitch / 2) % pitch - pitch / 2

    def ridge(self, height: float, roughness: float) -> np.ndarray:
        waves = sum(np.sin(self.x * n + self.rng.uniform(0, 7)) / n for n in (1.6, 3.1, 6.3))
        return height + roughness * waves - self.y

    def dot(self, ink: Ink, x: float, y: float, radius: float, opacity: float = 1.0) -> None:
        patch = self.around(x, y, radius)
        patch.paint(ink, radius - length(patch.x, patch.y), opacity)

    def box(self, ink: Ink, x: tuple[float, float], y: tuple[float, float], opacity: float = 1.0) -> None:
        patch = self.window(x, y)
        across, up = np.minimum(patch.x - min(x), max(x) - patch.x), np.minimum(patch.y - min(y), max(y) - patch.y)
        patch.paint(ink, np.minimum(across, up), opacity)

    def polygon(self, ink: Ink, corners: list[Point], opacity: float = 1.0) -> None:
        """A convex one."""
        xs, ys = zip(*corners, strict=True)
        patch = self.window((min(xs), max(xs)), (min(ys), max(ys)))
        sides = (
            (patch.y - a[1]) * ((b[0] - a[0]) / math.dist(a, b)) - (patch.x - a[0]) * ((b[1] - a[1]) / math.dist(a, b))
            for a, b in edges(corners if signed_area(corners) > 0 else corners[::-1])
        )
        patch.paint(ink, least(*sides), opacity)

    def line(self, ink: Ink, points: Sequence[Point], radius: float, end_radius: float | None = None) -> None:
        taper = ((radius if end_radius is None else end_radius) - radius) / (len(points) - 1)
        for n, ((ax, ay), (bx, by)) in enumerate(pairwise(points)):
            half, turn = math.hypot(bx - ax, by - ay) / 2, math.atan2(by - ay, bx - ax)
            patch = self.around((ax + bx) / 2, (ay + by) / 2, (half + radius, radius), turn)
            along = patch.x.clip(-half, half)
            patch.paint(ink, radius + taper * (n + 0.5 + along / (2 * half)) - length(patch.x - along, patch.y))
