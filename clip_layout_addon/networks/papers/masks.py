"""A floor as the picture that both papers' networks read."""

import numpy as np
import torch
from PIL import Image, ImageDraw
from torch import Tensor

DRAWN = 512


def floor_mask(corners: np.ndarray, low: float, high: float, pixels: int) -> Tensor:
    """[1, pixels, pixels] of the square from `low` to `high`, with grey edges where it is scaled down."""
    image = Image.new("L", (DRAWN, DRAWN))
    points, draw = (corners[:, :2] - low) * DRAWN / (high - low), ImageDraw.Draw(image)
    for ring in np.unique(corners[:, 2]):
        draw.polygon(points[corners[:, 2] == ring].ravel().tolist(), fill=0 if ring else 255)
    return torch.from_numpy(np.array(image.reduce(DRAWN // pixels), np.float32) / 255)[None]
