"""What CLIP and the recogniser make of the rendered views of one of the user's objects."""

import base64

import numpy as np
import torch

from ..library.recognition.recogniser import FACE_OF, load_recogniser, tensor
from ..library.recognition.shape import Surface, front_features, upright_features
from .naming import Sight


@torch.inference_mode()
def sight_of(embeddings: torch.Tensor, triangles: np.ndarray) -> Sight:
    views, surface, recogniser = embeddings[None], Surface.of(triangles), load_recogniser()
    sides = tensor(front_features(surface, triangles.reshape(-1, 3))[None])
    things = recogniser.things(views, tensor([upright_features(surface)]), sides)[0]
    fronts = {kind: recogniser.fronts(views, sides, torch.tensor([n]))[0].numpy() for kind, n in FACE_OF.items()}
    return Sight(
        things.numpy(), fronts, base64.b64encode(views[0].mean(dim=0).numpy().astype("<f2").tobytes()).decode()
    )
