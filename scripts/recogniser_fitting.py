"""Fitting the recogniser to labelled models."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, logsigmoid, normalize

from clip_layout_addon.library.recognition.recogniser import (
    CAPTIONS,
    FACE_OF,
    KNOWN_KINDS,
    Recogniser,
    shape_features,
    tensor,
)
from clip_layout_addon.library.recognition.scale import Sighting
from clip_layout_addon.library.recognition.things import LEARNT_AS

PHRASINGS = (
    "a 3D render of a {}.",
    "a product photo of a {}.",
    "a 3D model of a {}, isolated on a white background.",
    "a low poly {}.",
    "a photo of a {}.",
)
FURNITURE_BIAS = 0.7  # users' folders hold more furniture than the catalogue that we learn from


@dataclass(frozen=True)
class Example:
    """A model that stands upright, faces -Y and is in metres."""

    kind: str
    weight: float
    size: np.ndarray
    views: np.ndarray
    stances: np.ndarray  # the upright one first
    sides: np.ndarray
    toppled_views: np.ndarray | None  # with a wrong axis up


def _fit(module: nn.Module, loss: Callable[[], Tensor]) -> None:
    optimiser = torch.optim.LBFGS(module.parameters(), max_iter=120, line_search_fn="strong_wolfe")

    def step() -> Tensor:
        optimiser.zero_grad()
        total = loss() + 0.5 * sum(weights.square().sum() for weights in module.parameters())
        total.backward()
        return total

    optimiser.step(step)


def fit_recogniser(examples: Sequence[Example], encode: Callable[[Sequence[str]], Tensor]) -> Recogniser:
    torch.manual_seed(0)
    model = Recogniser()
    weights, views, stances, sides = (
        tensor([getattr(example, name) for example in examples]) for name in ("weight", "views", "stances", "sides")
    )

    def first_is_right(logits: Tensor, rows: Sequence[int] | slice = slice(None)) -> Tensor:
        return cross_entropy(logits, torch.zeros(len(logits), dtype=torch.long), reduction="none") @ weights[rows]

    model.stances.standard.fit(stances)
    _fit(model.stances, lambda: first_is_right(model.stances(stances)))

    pairs = [n for n, example in enumerate(examples) if example.toppled_views is not None]
    change = views[pairs] - tensor([examples[n].toppled_views for n in pairs])
    _fit(model.looks_upright, lambda: -logsigmoid(model.looks_upright(change[:, :, None])).mean(1) @ weights[pairs])

    fronted = [n for n, example in enumerate(examples) if example.kind in FACE_OF]
    faces = torch.tensor([FACE_OF[examples[n].kind] for n in fronted])
    model.fronts.standard.fit(sides[fronted])
    _fit(model.fronts, lambda: first_is_right(model.fronts(views[fronted], sides[fronted], faces), fronted))

    kinds, shapes = model.kinds, shape_features(stances[:, 0], sides)
    captions = [encode([phrasing.format(caption) for _, caption in CAPTIONS]) for phrasing in PHRASINGS]
    kinds.captions = normalize(torch.stack(captions).mean(dim=0), dim=-1)
    kinds.mean_view = normalize(views.mean(dim=1), dim=-1).mean(dim=0)
    kinds.standard.fit(shapes)
    truth = torch.tensor([[KNOWN_KINDS.index(example.kind)] for example in examples])
    sightings = [Sighting(example.size, np.ones(len(LEARNT_AS))) for example in examples]
    by_proportions = tensor([np.log(s.joint(s.log_scales).sum(axis=0)) for s in sightings])
    by_size = tensor([np.log(s.joint(np.zeros(1))[0]) for s in sightings])

    def loss(logits: Tensor) -> Tensor:
        return -((logits.softmax(dim=-1) @ kinds.kind_of).gather(1, truth)[:, 0] + 1e-12).log() @ weights

    _fit(kinds, lambda: loss((logits := kinds(views, shapes)) + by_proportions) + 0.3 * loss(logits + by_size))
    kinds.bias.data += FURNITURE_BIAS * tensor(~np.isin(LEARNT_AS, ["", "decor"]))
    return model
