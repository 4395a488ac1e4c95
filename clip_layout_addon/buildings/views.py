"""What CLIP and the recogniser make of the rendered views of one of the user's objects."""

import base64

import torch

from ..library.recognition.axes import FRONTS
from ..library.recognition.recogniser import FACE_OF, load_recogniser, tensor
from ..library.recognition.shape import Surface, front_features, upright_features
from .copies import Subject
from .naming import Sight


@torch.inference_mode()
def sight_of(embeddings: torch.Tensor, subject: Subject) -> Sight:
    """The mean of the views stands in for any side that was not looked at."""
    views, triangles = embeddings.mean(dim=0).repeat(1, len(FRONTS), 1), subject.triangles()
    views[0, list(subject.sides)] = embeddings
    surface, recogniser = Surface.of(triangles), load_recogniser()
    sides = tensor(front_features(surface, triangles.reshape(-1, 3))[None])
    things = recogniser.things(views, tensor([upright_features(surface)]), sides)[0]
    fronts = {kind: recogniser.fronts(views, sides, torch.tensor([n]))[0].numpy() for kind, n in FACE_OF.items()}
    return Sight(
        things.numpy(), fronts, base64.b64encode(views[0].mean(dim=0).numpy().astype("<f2").tobytes()).decode()
    )
