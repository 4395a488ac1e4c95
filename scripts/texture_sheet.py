"""What a texture is drawn with. Lengths are in metres, and every field wraps round at the sheet's edges."""

from dataclasses import dataclass

import numpy as np
from scipy import fft, ndimage
from scipy.spatial import cKDTree

Field = np.ndarray | float
MM = 0.001


@dataclass
class Surface:
    """A texture without its colour."""

    shade: np.ndarray  # the logarithm of how much lighter it is
    height: np.ndarray
    roughness: np.ndarray  # how much rougher it is
    inlay: Field = 0.0  # the share that is mortar, vein or chip
    warmth: Field = 0.0  # the logarithm of how much redder and less blue it is


def ramp(values: np.ndarray, start: Field, end: Field) -> np.ndarray:
    """Smoothly from 0 to 1."""
    share = np.clip((values - start) / (end - start), 0, 1)
    return share * share * (3 - 2 * share)


class Sheet:
    """Rows run along u, and the first is at the bottom."""

    def __init__(self, size: tuple[float, float], pixels: tuple[int, int], seed: int) -> None:
        self.size, self.shape, self.rng = size, pixels[::-1], np.random.default_rng(seed)
        self.pitch = size[0] / pixels[0], size[1] / pixels[1]
        steps = ((np.arange(count) + 0.5) * pitch for count, pitch in zip(pixels, self.pitch, strict=True))
        self.u, self.v = np.meshgrid(*steps)

    def noise(self, along: float, across: float | None = None, fall: float = 3.0) -> np.ndarray:
        """Unit noise with blotches of about that size. The lower `fall`, the more fine detail they have."""
        u = fft.rfftfreq(self.shape[1], self.pitch[0]) * along
        v = fft.fftfreq(self.shape[0], self.pitch[1])[:, None] * (across or along)
        squared = (u**2 + v**2).astype(np.float32)
        # Without the longest waves, by which the eye finds a repeat.
        gain = squared / (squared + 0.02) / (1 + 4 * squared) ** (fall / 2)
        noise = fft.irfft2(fft.rfft2(self.rng.standard_normal(self.shape, np.float32)) * gain, self.shape)
        return noise / noise.std()

    def blurred(self, field: np.ndarray, by: float) -> np.ndarray:
        return ndimage.gaussian_filter(field, (by / self.pitch[1], by / self.pitch[0]), mode="wrap")

    def at(self, field: np.ndarray, u: np.ndarray, v: np.ndarray) -> np.ndarray:
        places = [v / self.pitch[1] - 0.5, u / self.pitch[0] - 0.5]
        return ndimage.map_coordinates(field, places, order=1, mode="grid-wrap")

    def each(self, ids: np.ndarray) -> np.ndarray:
        """A value from -1 to 1 for each board, brick or chip. Outliers would show where the texture repeats."""
        return self.rng.uniform(-1, 1, ids.max() + 1)[ids]

    def cells(
        self, along: float, across: float, u: Field = 0.0, v: Field = 0.0, power: float = 2, jitter: float = 0.5
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Cells of about that size, displaced by `u` and `v`. Their ids, and how far a pixel is from their middles
        and their edges, in cells. A higher `power` makes them squarer."""
        counts = np.maximum(np.round(np.divide(self.size, (along, across))), 1).astype(int)
        middles = np.indices(counts).reshape(2, -1).T.astype(float)
        middles[:, 0] += self.rng.random(counts[1])[middles[:, 1].astype(int)]
        middles += self.rng.uniform(-jitter, jitter, middles.shape)
        places = np.stack([self.u + u, self.v + v], axis=-1) / self.size * counts
        far, ids = cKDTree(middles % counts, boxsize=counts).query(places, k=2, p=power)
        return ids[..., 0], far[..., 0], (far[..., 1] - far[..., 0]) / 2

    def courses(self, length: float, height: float, bond: Field) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Blocks in rows, each moved on by `bond` of a block. Their ids, and the place in each from its middle."""
        row, count = (self.v // height).astype(int), round(self.size[0] / length)
        along = self.u / length + bond * row
        return (
            row * count + np.floor(along).astype(int) % count,
            (along % 1 - 0.5) * length,
            self.v % height - height / 2,
        )
