"""The learnt part of recognition: small linear and shallow layers over CLIP's views and shape features."""

from functools import cache

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from ...domain.errors import ClipLayoutError
from ...domain.files import DATA
from ...networks.clip import EMBEDDING_SIZE
from ...networks.storage import Format
from .shape import SIDE_FEATURES, STANCE_FEATURES
from .things import FACES, LEARNT_AS, THINGS

RECOGNISER = Format("recogniser", version=1)
RECOGNISER_FILE = DATA / "recognition" / "recogniser.safetensors"
CAPTIONS = [(row, caption) for row, thing in enumerate(THINGS) for caption in thing.captions]
# Those of the things, and not of the table: the weights know no others.
KNOWN_KINDS = list(dict.fromkeys(LEARNT_AS))
FACE_OF = {kind: n for n, kinds in enumerate(FACES) for kind in kinds}
HIDDEN = 32
FROM_THE_FRONT = 0.7  # the share of a look that comes from the two views that show the front


class Standardise(nn.Module):
    mean: Tensor
    spread: Tensor

    def __init__(self, width: int) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(width))
        self.register_buffer("spread", torch.ones(width))

    def fit(self, features: Tensor) -> None:
        self.mean, self.spread = features.flatten(0, -2).mean(dim=0), features.flatten(0, -2).std(dim=0)

    def forward(self, features: Tensor) -> Tensor:
        return ((features - self.mean) / self.spread).clamp(-3, 3)


class Kinds(nn.Module):
    """CLIP's zero-shot verdict, corrected for the look of plain 3D models. The factors weigh the weight decay."""

    captions: Tensor
    mean_view: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("captions", torch.zeros(len(CAPTIONS), EMBEDDING_SIZE))
        self.register_buffer("mean_view", torch.zeros(EMBEDDING_SIZE))
        self.standard = Standardise(STANCE_FEATURES + SIDE_FEATURES)
        self.trust, self.bias = nn.Parameter(torch.zeros(1)), nn.Parameter(torch.zeros(len(THINGS)))
        self.weights = nn.Parameter(torch.zeros(EMBEDDING_SIZE + STANCE_FEATURES + SIDE_FEATURES, len(KNOWN_KINDS)))
        self._thing_of = torch.eye(len(THINGS))[[row for row, _ in CAPTIONS]]
        self.kind_of = torch.eye(len(KNOWN_KINDS))[[KNOWN_KINDS.index(kind) for kind in LEARNT_AS]]

    def evidence(self, looks: Tensor, shapes: Tensor) -> tuple[Tensor, Tensor]:
        """What the fitted weights do not change: the zero-shot verdict, and the features."""
        likeness = 80 * (looks - self.mean_view / 2) @ self.captions.T
        zero_shot = (likeness.softmax(dim=-1) @ self._thing_of + 1e-20).log()
        return zero_shot, torch.cat([3 * (looks - self.mean_view), 0.3 * self.standard(shapes)], dim=-1)

    def forward(self, zero_shot: Tensor, features: Tensor) -> Tensor:
        """[assets, things]"""
        return (1 + self.trust) * zero_shot + self.bias + features @ self.weights @ self.kind_of.T


class Stances(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.standard = Standardise(STANCE_FEATURES)
        self.direct = nn.Linear(STANCE_FEATURES, 1, bias=False)
        self.deep = nn.Sequential(nn.Linear(STANCE_FEATURES, HIDDEN), nn.Tanh(), nn.Linear(HIDDEN, 1, bias=False))

    def forward(self, stances: Tensor) -> Tensor:
        """[assets, ups]"""
        features = self.standard(stances)
        return (self.direct(features) + self.deep(features))[..., 0]


class LooksUpright(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.weights = nn.Parameter(torch.zeros(EMBEDDING_SIZE))

    def forward(self, views: Tensor) -> Tensor:
        """Only the difference between two sets of views of one asset has a meaning."""
        return 8 * views.mean(dim=-2) @ self.weights


class Fronts(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.standard = Standardise(SIDE_FEATURES)
        self.shared = nn.Parameter(torch.zeros(SIDE_FEATURES + 2 * EMBEDDING_SIZE))
        self.of_face = nn.Parameter(torch.zeros(len(FACES), len(self.shared)))

    def forward(self, views: Tensor, sides: Tensor, faces: Tensor) -> Tensor:
        """[assets, fronts]. A side shows in its own view, and at a slant in the one before."""
        look = views - views.mean(dim=1, keepdim=True)
        features = torch.cat([0.6 * self.standard(sides), 16 * look, 8 * look.roll(1, dims=1)], dim=-1)
        return torch.einsum("asf,af->as", features, self.shared + self.of_face[faces])


class Recogniser(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.kinds, self.stances, self.looks_upright, self.fronts = Kinds(), Stances(), LooksUpright(), Fronts()

    def looks(self, views: Tensor, sides: Tensor) -> Tensor:
        """[assets, CLIP]. From behind, a wardrobe, a dresser and a fridge are the same box."""
        faces = (torch.full((len(views),), face) for face in range(len(FACES)))
        front = torch.stack([self.fronts(views, sides, face) for face in faces]).mean(dim=0).softmax(dim=-1)
        shares = FROM_THE_FRONT * (front + front.roll(-1, dims=1)) / 2 + (1 - FROM_THE_FRONT) / front.shape[1]
        return normalize(torch.einsum("as,ase->ae", shares, views), dim=-1)

    def things(self, views: Tensor, stances: Tensor, sides: Tensor) -> Tensor:
        """[assets, things]: log-odds, from the views, the upright stance and the sides."""
        return self.kinds(*self.kinds.evidence(self.looks(views, sides), shape_features(stances, sides)))

    def save(self) -> None:
        weights = {name: tensor.half() for name, tensor in self.state_dict().items()}
        RECOGNISER.write(RECOGNISER_FILE, weights, {"captions": CAPTIONS})


@cache
def load_recogniser() -> Recogniser:
    weights, header = RECOGNISER.read(RECOGNISER_FILE)
    if header["captions"] != [list(entry) for entry in CAPTIONS]:
        raise ClipLayoutError("The captions in things.txt have changed. Run scripts/train_recogniser.py")
    recogniser = Recogniser()
    recogniser.load_state_dict(weights)
    return recogniser.requires_grad_(False)


def tensor(values: object) -> Tensor:
    return torch.from_numpy(np.asarray(values, dtype=np.float32))


def shape_features(stances: Tensor, sides: Tensor) -> Tensor:
    """What does not depend on which side is the front, from the features of the upright stance and of all sides."""
    return torch.cat([stances, sides.abs().amax(dim=-2)], dim=-1)
