"""Fitting the recogniser to labelled models."""

from collections.abc import Callable, Mapping, Sequence
from itertools import compress

import numpy as np
import torch
from recogniser_examples import Example
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, logsigmoid, normalize

from clip_layout_addon.library.recognition.recogniser import (
    CAPTIONS,
    FACE_OF,
    KNOWN_KINDS,
    Kinds,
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
# By source, the weights of furniture and of all else. Real furniture is scarce.
FOR_AXES = {"real": (2.0, 0.6), "mock-up": (0.5, 0.5)}
FOR_KINDS = {"real": (2.0, 1.0), "mock-up": (1.0, 1.0), "starter": (0.7, 0.05)}
ENOUGH = 4  # models of a kind, to say how they look

Sources = Mapping[str, Sequence[Example]]


def _fit(module: nn.Module, loss: Callable[[], Tensor]) -> None:
    optimiser = torch.optim.LBFGS(module.parameters(), max_iter=120, line_search_fn="strong_wolfe")

    def step() -> Tensor:
        optimiser.zero_grad()
        total = loss() + 0.5 * sum(weights.square().sum() for weights in module.parameters())
        total.backward()
        return total

    optimiser.step(step)


def _weighted(sources: Sources, weights: Mapping[str, tuple[float, float]]) -> tuple[list[Example], Tensor]:
    pairs = [(e, weights[name][e.kinds[0] in ("", "decor")]) for name, its in sources.items() for e in its]
    return [example for example, _ in pairs], tensor([weight for _, weight in pairs])


def fit_axes(model: Recogniser, sources: Sources) -> None:
    """Up and front."""
    examples, weights = _weighted(sources, FOR_AXES)
    views, stances, sides = (tensor([getattr(e, name) for e in examples]) for name in ("views", "stances", "sides"))

    def first_is_right(logits: Tensor, rows: Sequence[int] | slice = slice(None)) -> Tensor:
        return cross_entropy(logits, torch.zeros(len(logits), dtype=torch.long), reduction="none") @ weights[rows]

    model.stances.standard.fit(stances)
    _fit(model.stances, lambda: first_is_right(model.stances(stances)))

    pairs = [n for n, example in enumerate(examples) if example.toppled_views is not None]
    change = views[pairs] - tensor([examples[n].toppled_views for n in pairs])
    _fit(model.looks_upright, lambda: -logsigmoid(model.looks_upright(change[:, :, None])).mean(1) @ weights[pairs])

    fronted = [n for n, example in enumerate(examples) if example.kinds[0] in FACE_OF]
    faces = torch.tensor([FACE_OF[examples[n].kinds[0]] for n in fronted])
    model.fronts.standard.fit(sides[fronted])
    _fit(model.fronts, lambda: first_is_right(model.fronts(views[fronted], sides[fronted], faces), fronted))


def embedded_captions(encode: Callable[[Sequence[str]], Tensor]) -> Tensor:
    captions = [encode([phrasing.format(caption) for _, caption in CAPTIONS]) for phrasing in PHRASINGS]
    return normalize(torch.stack(captions).mean(dim=0), dim=-1)


@torch.no_grad()
def _looks(model: Recogniser, examples: Sequence[Example]) -> Tensor:
    """The starter's index has one embedding, from other angles. It is moved by what that does to a kind on average."""
    scanned, kinds = np.array([len(e.views) > 1 for e in examples]), np.array([e.kinds[0] for e in examples])
    looks = normalize(tensor([example.views[0] for example in examples]), dim=-1)
    views, sides = (tensor([getattr(e, name) for e in compress(examples, scanned)]) for name in ("views", "sides"))
    looks[scanned] = model.looks(views, sides)
    groups = [kinds == kind for kind in KNOWN_KINDS if kind not in ("", "decor")]
    shifts = [looks[g & scanned].mean(0) - looks[g & ~scanned].mean(0) for g in groups if (g & scanned).sum() >= ENOUGH]
    looks[~scanned] += torch.stack(shifts).mean(dim=0)
    return normalize(looks, dim=-1)


def fit_kinds(model: Recogniser, sources: Sources, captions: Tensor) -> None:
    """After the axes, as the front decides which views count."""
    kinds, (examples, weights) = Kinds(), _weighted(sources, FOR_KINDS)
    looks, truth = _looks(model, examples), tensor([np.isin(KNOWN_KINDS, example.kinds) for example in examples])
    shapes = shape_features(tensor([e.stances[0] for e in examples]), tensor([e.sides for e in examples]))
    kinds.captions, kinds.mean_view = captions, weights @ looks / weights.sum()
    kinds.standard.fit(shapes)
    sightings = [Sighting(example.size, np.ones(len(LEARNT_AS))) for example in examples]
    by_proportions = tensor([np.log(s.joint(s.log_scales[::3]).sum(axis=0)) for s in sightings])
    by_size = tensor([np.log(s.joint(np.zeros(1))[0]) for s in sightings])
    evidence = kinds.evidence(looks, shapes)

    def loss(logits: Tensor) -> Tensor:
        return -((logits.softmax(dim=-1) @ kinds.kind_of * truth).sum(dim=-1) + 1e-12).log() @ weights

    def total() -> Tensor:
        logits = kinds(*evidence)
        return loss(logits + by_proportions) + 0.3 * loss(logits + by_size)

    _fit(kinds, total)
    kinds.bias.data += FURNITURE_BIAS * tensor(~np.isin(LEARNT_AS, ["", "decor"]))
    model.kinds = kinds
