"""What CLIP and the recogniser make of the rendered views of one of the user's objects."""

import base64
from functools import lru_cache
from pathlib import Path

import numpy as np
import torch

from ..library.recognition.recogniser import FACE_OF, load_recogniser, tensor
from ..library.recognition.shape import Surface, front_features, upright_features
from ..library.views import embed_views
from ..networks.clip import ImageEncoder
from .naming import Sight

_encoder = lru_cache(maxsize=1)(ImageEncoder)  # a `ViewEncoder` would keep 500 MB in the worker for good


@torch.inference_mode()
def sight_of(strip: Path, triangles: np.ndarray, clip_weights: Path) -> Sight:
    views = tensor(embed_views(strip, _encoder(clip_weights))[0][None])
    surface, recogniser = Surface.of(triangles), load_recogniser()
    sides = tensor(front_features(surface, triangles.reshape(-1, 3))[None])
    things = recogniser.things(views, tensor([upright_features(surface)]), sides)[0]
    fronts = {kind: recogniser.fronts(views, sides, torch.tensor([n]))[0].numpy() for kind, n in FACE_OF.items()}
    return Sight(
        things.numpy(), fronts, base64.b64encode(views[0].mean(dim=0).numpy().astype("<f2").tobytes()).decode()
    )
