"""Embedding the rendered views of a model."""

import threading
from collections.abc import Sequence
from contextlib import nullcontext
from functools import cache
from pathlib import Path

import numpy as np
import torch
from PIL import Image
from torch.nn.functional import normalize

from ..networks.clip import ImageEncoder
from .sheet import PAPER

_GPU = threading.Lock()  # scanners run side by side, and two threads in MPS abort the process


class ViewEncoder(ImageEncoder):
    """For many pictures. bfloat16 takes half the time where the processor has it, at a cosine of 0.9999 to float32."""

    def __init__(self, weights: Path, device: torch.device | None = None) -> None:
        super().__init__(weights, device)
        self._halved = self._device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()
        if self._halved:
            read = self._read
            self._read = cache(lambda prefix: {n: w.bfloat16() if w.ndim > 1 else w for n, w in read(prefix).items()})

    def __call__(self, views: Sequence[Image.Image]) -> torch.Tensor:
        with nullcontext() if self._device.type == "cpu" else _GPU, torch.autocast("cpu", enabled=self._halved):
            return normalize(self.features(views).float(), dim=-1)


def embed_views(path: Path, encode: ImageEncoder) -> tuple[np.ndarray, Image.Image]:
    """The embedding of each square in a rendered strip, and the strip on paper."""
    with Image.open(path) as rendered:
        picture = Image.alpha_composite(Image.new("RGBA", rendered.size, PAPER), rendered).convert("RGB")
    side = picture.height
    return encode([picture.crop((x, 0, x + side, side)) for x in range(0, picture.width, side)]).numpy(), picture
