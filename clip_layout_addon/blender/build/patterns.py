"""Generated textures, as rows × columns × 3 arrays of sRGB.

A surface repeats with each UV unit. A motif is one picture, drawn over x from -aspect to aspect and y from -1 to 1.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from ...domain.colours import to_srgb
from ...domain.finish import Finish

Colour = np.ndarray
MOTIF_SIZE = 384


@lru_cache(maxsize=32)
def _noise(size: int, along_u: float, along_v: float, seed: int = 0) -> np.ndarray:
    """Unit noise with about that many waves to a side. It is filtered in frequency, so it tiles."""
    v, u = np.fft.fftfreq(size, 1 / size)[:, None], np.fft.rfftfreq(size, 1 / size)
    spectrum = np.fft.rfft2(np.random.default_rng(seed).normal(size=(size, size)))
    spectrum[0, 0] = 0
    noise = np.fft.irfft2(spectrum / (1 + (u / along_u) ** 2 + (v / along_v) ** 2) ** 1.5)
    return (noise / noise.std()).astype(np.float32)


@dataclass
class Canvas:
    ground: Colour
    inks: list[Colour]  # dark, main, accent, pale
    aspect: float
    variant: int
    channels: list[np.ndarray] = field(init=False)

    def __post_init__(self) -> None:
        steps = np.linspace(-1, 1, MOTIF_SIZE, dtype=np.float32)
        self.x, self.y = steps[None] * self.aspect, steps[:, None]
        self.channels = [np.full((MOTIF_SIZE, MOTIF_SIZE), value, np.float32) for value in self.ground]
        self.rng = np.random.default_rng(self.variant)
        self.from_edge = np.minimum(self.aspect - np.abs(self.x), 1 - np.abs(self.y))

    def paint(self, ink: int, inside: np.ndarray, opacity: float = 1.0, blur: float = 0.006) -> None:
        """Wherever `inside`, a distance, is positive."""
        cover = (np.clip(inside / blur + 0.5, 0, 1) * opacity).astype(np.float32)
        for channel, value in zip(self.channels, self.inks[ink].tolist(), strict=True):
            channel += cover * (value - channel)

    def disc(self, x: float, y: float, radius: float) -> np.ndarray:
        return radius - np.hypot(self.x - x, self.y - y)

    def noise(self, waves: float) -> np.ndarray:
        return _noise(MOTIF_SIZE, waves, waves, self.variant)

    def cells(self, pitch: float) -> tuple[np.ndarray, np.ndarray]:
        """Each pixel's place from the middle of its square in a grid."""
        return (self.x + pitch / 2) % pitch - pitch / 2, (self.y + pitch / 2) % pitch - pitch / 2

    def ridge(self, height: float, roughness: float) -> np.ndarray:
        waves = sum(np.sin(self.x * n + self.rng.uniform(0, 7)) / n for n in (1.6, 3.1, 6.3))
        return height + roughness * waves - self.y


def _hills(canvas: Canvas) -> None:
    canvas.paint(2, canvas.disc(canvas.rng.uniform(-0.5, 0.5) * canvas.aspect, 0.48, 0.22))
    for ink, height, opacity in ((3, 0.1, 1), (2, -0.15, 0.7), (1, -0.42, 1), (0, -0.72, 0.9)):
        canvas.paint(ink, canvas.ridge(height, 0.2), opacity)


def _landscape(canvas: Canvas) -> None:
    canvas.paint(3, canvas.y + 0.25 * canvas.noise(3), 0.9, blur=1.2)
    for ink, height, opacity in ((1, 0.0, 0.35), (2, -0.25, 0.5), (1, -0.45, 0.7), (0, -0.72, 0.8)):
        canvas.paint(ink, canvas.ridge(height, 0.14) + 0.04 * canvas.noise(22), opacity, blur=0.05)


def _shapes(canvas: Canvas) -> None:
    for n, ink in enumerate((3, 1, 2, 0, 1)):
        x, y = canvas.rng.uniform(-0.5, 0.5) * canvas.aspect, canvas.rng.uniform(-0.5, 0.5)
        disc = canvas.disc(x, y, (0.62 - 0.09 * n) * min(1, canvas.aspect))
        canvas.paint(ink, np.minimum(disc, (canvas.y - y, x - canvas.x)[n % 2]) if n % 3 else disc, 0.92)


def _skyline(canvas: Canvas) -> None:
    canvas.paint(2, canvas.disc(canvas.rng.uniform(-0.4, 0.4), 0.4, 0.36))
    for ink, tallest, pitch in ((3, 0.55, 0.11), (1, 0.2, 0.16), (0, -0.15, 0.13)):
        roofs = canvas.rng.uniform(tallest - 0.6, tallest, 64)
        canvas.paint(ink, roofs[((canvas.x + canvas.aspect) / pitch).astype(int)] - canvas.y)


def _fields(canvas: Canvas) -> None:
    split, frayed = canvas.rng.uniform(-0.4, 0.3), 0.012 * canvas.noise(14)
    for ink, side in zip(canvas.rng.permutation([1, 2]), (1, -1), strict=True):
        canvas.paint(ink, np.minimum(canvas.from_edge - 0.16, side * (canvas.y - split) - 0.04) + frayed, 0.9, 0.03)


def _rainbow(canvas: Canvas) -> None:
    reach, x = min(0.95, 0.8 * canvas.aspect), canvas.rng.uniform(-0.08, 0.08)
    for n, ink in enumerate(np.roll([1, 2, 3, 0], canvas.variant)):
        band = 0.075 * reach - np.abs(canvas.disc(x, -0.45, reach * (0.92 - 0.2 * n)))
        canvas.paint(ink, np.minimum(band, canvas.y + 0.45))
    canvas.paint(2, canvas.disc(0.55 * canvas.aspect, 0.66, 0.14))


def _diamonds(canvas: Canvas) -> None:
    x, y = canvas.cells(0.4)
    canvas.paint(1, 0.008 - np.abs(np.abs(x) + np.abs(y) - 0.2 + 0.003 * canvas.noise(20)), 0.6, 0.012)
    canvas.paint(1, 0.06 - np.abs(x) - np.abs(y), 0.7)
    canvas.paint(1, 0.07 - canvas.from_edge, 0.8)


def _medallion(canvas: Canvas) -> None:
    x, y = canvas.cells(0.1)
    rosette = 0.026 + 0.012 * np.cos(4 * np.arctan2(y, x)) - np.hypot(x, y)
    canvas.paint(1, rosette, 0.22)
    petals = np.hypot(canvas.x / canvas.aspect, canvas.y) * (1 + 0.08 * np.cos(12 * np.arctan2(canvas.y, canvas.x)))
    for ink, radius in ((1, 0.42), (3, 0.34), (2, 0.22), (0, 0.09)):
        canvas.paint(ink, radius - petals, 0.55)
    canvas.paint(1, 0.09 - np.abs(canvas.from_edge - 0.15), 0.7)
    canvas.paint(3, np.minimum(rosette, 0.06 - np.abs(canvas.from_edge - 0.15)), 0.9)
    canvas.paint(2, 0.012 - np.abs(np.abs(canvas.from_edge - 0.15) - 0.115), 0.8)
    canvas.paint(3, canvas.noise(40), 0.25, blur=2)


def _arcs(canvas: Canvas) -> None:
    x, y = canvas.cells(0.5)
    disc = np.minimum(0.21 - np.hypot(x, y), canvas.from_edge - 0.06)
    canvas.paint(1, 0.04 - canvas.from_edge, 0.8)
    canvas.paint(3, np.minimum(disc, y - 0.01))
    canvas.paint(1, np.minimum(np.minimum(disc, -y - 0.01), x - 0.01), 0.6)
    canvas.paint(2, np.minimum(np.minimum(disc, -y - 0.01), -x - 0.01), 0.35)


def _worn(canvas: Canvas) -> None:
    canvas.paint(3, _noise(MOTIF_SIZE, 3, 60), 0.9, blur=2)
    canvas.paint(1, _noise(MOTIF_SIZE, 60, 4, seed=1) + 0.5 * canvas.noise(3) - 0.6, 0.4, blur=2)
    canvas.paint(1, 0.05 - canvas.from_edge, 0.8)


def _lines(canvas: Canvas) -> None:
    canvas.paint(1, 0.008 - np.abs(canvas.cells(0.05)[1]), 0.4, 0.012)
    canvas.paint(1, 0.07 - canvas.from_edge, 0.8)


def _dots(canvas: Canvas) -> None:
    x, y = canvas.cells(0.34)
    canvas.paint(1, np.minimum(0.06 - np.hypot(x, y), canvas.from_edge - 0.1), 0.7)
    canvas.paint(2, np.minimum(0.04 - np.hypot(np.abs(x) - 0.17, np.abs(y) - 0.17), canvas.from_edge - 0.1), 0.8)
    canvas.paint(1, 0.06 - canvas.from_edge, 0.7)


MOTIFS: dict[str, Callable[[Canvas], None]] = {
    "hills": _hills, "landscape": _landscape, "shapes": _shapes, "skyline": _skyline, "fields": _fields,
    "rainbow": _rainbow, "diamonds": _diamonds, "medallion": _medallion, "arcs": _arcs, "worn": _worn,
    "lines": _lines, "dots": _dots,
}  # fmt: skip


def draw(finish: Finish, aspect: float, variant: int) -> np.ndarray:
    inks = [np.array(to_srgb(ink)) for ink in (finish.inks or (finish.colour,)) * 4][:4]
    canvas = Canvas(np.array(to_srgb(finish.colour)), inks, aspect, variant)
    MOTIFS.get(str(finish.pattern), _lines)(canvas)
    return np.dstack(canvas.channels * (1 + 0.018 * _noise(MOTIF_SIZE, 150, 150)))
