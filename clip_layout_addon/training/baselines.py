"""The augmentation and losses of the two papers' own networks."""

import math
from dataclasses import replace
from random import Random

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, embedding
from torch.nn.utils.rnn import pad_sequence

from ..domain.kinds import ACCESSORIES, KIND_NUMBERS, KINDS
from ..domain.room_types import ROOM_TYPES
from ..networks.papers.bert import Words
from ..networks.papers.clip_layout import GROUPS, MASK_PIXELS, PaperConfig, PaperModel
from ..networks.papers.masks import floor_mask
from ..networks.papers.sceneformer import KIND, SceneFormer, SceneFormerConfig
from ..networks.tokens import DEPTH, SHELL_KINDS, WIDTH, Sketch, transforms
from .corpus import Corpus
from .descriptions import describe

SUBSETS = 8  # of each room in a batch; they share the pass through the ResNet, which costs the most
LENGTHS_IN_A_PASS = 14  # subsets of similar size go together, so that little is padding
LABEL_SMOOTHING = 0.01
IGNORED = -100
PARTS = ("kind", "orientation", "location", "location", "location", "size", "size", "size")


def _longest(lengths: np.ndarray) -> float:
    """One freak among the rooms would make the mask and the bins coarse for all."""
    return round(min(float(lengths.max()), 1.05 * float(np.percentile(lengths, 99))) + 0.05, 1)


def fitted_paper(config: PaperConfig, corpus: Corpus) -> PaperConfig:
    """The mask holds a training room at any angle."""
    return replace(config, reach=_longest(np.hypot(*corpus.arrays["boxes"][corpus.starts][:, [WIDTH, DEPTH]].T) / 2))


def fitted_sceneformer(config: SceneFormerConfig, corpus: Corpus) -> SceneFormerConfig:
    side = _longest(corpus.arrays["boxes"][corpus.starts][:, [WIDTH, DEPTH]].max(axis=1) + config.jitter)
    return replace(config, side=side, order=frequency_order(corpus, config.furniture_first))


def frequency_order(corpus: Corpus, furniture_first: bool) -> dict[str, list[str]]:
    types = np.repeat(corpus.room_types, corpus.rooms[:, :2].sum(axis=1))
    order = {}
    for name, room_type in ROOM_TYPES.items():
        ids = corpus.arrays["labels"][types == name, 0]
        counts = np.bincount(ids, minlength=len(SHELL_KINDS) + len(KINDS))[len(SHELL_KINDS) :]
        kinds = sorted(KINDS, key=lambda kind: (-counts[KIND_NUMBERS[kind]], bool(KINDS[kind].tucks_under)))
        if furniture_first:
            kinds = [*dict.fromkeys([*room_type.essentials, *sorted(kinds, key=lambda kind: kind in ACCESSORIES)])]
        order[name] = kinds
    return order


def _room_types(model: PaperModel | SceneFormer, sketches: list[Sketch], device: torch.device) -> Tensor:
    return torch.tensor([model.config.room_types.index(sketch.room_type) for sketch in sketches], device=device)


def _on(device: torch.device, array: np.ndarray) -> Tensor:
    return torch.from_numpy(array).to(device)


def _padded(arrays: list[np.ndarray], device: torch.device, value: int = 0) -> Tensor:
    return pad_sequence([torch.from_numpy(array) for array in arrays], batch_first=True, padding_value=value).to(device)


def paper_losses(model: PaperModel, corpus: Corpus, rooms: np.ndarray, rng: np.random.Generator) -> dict[str, Tensor]:
    """A room is turned by any angle and may be mirrored. A random subset of its pieces then predicts one more."""
    device, reach = model.low.device, model.config.reach
    sketches, rows = zip(*(corpus.sketch(room, rng, model.config) for room in rooms), strict=True)
    turned = [sketch.turned(rng.uniform(0, math.tau), mirrored=rng.random() < 0.5) for sketch in sketches]
    masks = torch.stack([floor_mask(sketch.corners, -reach, reach, MASK_PIXELS) for sketch in turned])
    floor = model.floor(masks.to(device), _room_types(model, turned, device))
    kinds = _padded([s.kinds[s.openings :] - len(SHELL_KINDS) for s in turned], device)
    poses = _padded([transforms(s.boxes[s.openings :]) for s in turned], device)
    embeddings = corpus.library.embeddings.whole[corpus.vocabulary].to(device)
    assets = _padded([corpus.vocabulary.searchsorted(own) for own in rows], device)
    identities = model.identify(kinds, embeddings[assets])
    pieces, totals = model.pieces(identities, poses).flatten(0, 1), np.array([len(row) for row in rows])

    owners = np.tile(np.arange(len(rooms)), SUBSETS)
    strata = np.repeat(np.arange(SUBSETS), len(rooms))
    counts = ((strata + rng.random(len(owners))) / SUBSETS * (totals[owners] + 1)).astype(np.int64)
    order = (rng.random((len(owners), totals.max())) + (np.arange(totals.max()) >= totals[owners, None])).argsort()
    states = []
    for part in np.array_split(np.arange(len(owners)), min(SUBSETS, 1 + totals.max() // LENGTHS_IN_A_PASS)):
        given = embedding(_on(device, owners[part, None] * totals.max() + order[part, : counts[part].max()]), pieces)
        states.append(model.read(embedding(_on(device, owners[part]), floor), given, _on(device, counts[part])))
    state, going_on = torch.cat(states), np.flatnonzero(counts < totals[owners])
    stop, predicted = model.next_identity(state)
    target = _on(device, owners[going_on]), _on(device, order[going_on, counts[going_on]])
    state, predicted, ended = state[_on(device, going_on)], predicted[_on(device, going_on)], counts == totals[owners]

    losses = {"stop": cross_entropy(stop, _on(device, ended).long(), label_smoothing=LABEL_SMOOTHING)}
    if model.config.embeds:
        losses["asset"] = cross_entropy(model.asset_logits(predicted, embeddings), assets[target])
    else:
        losses["kind"] = cross_entropy(predicted, kinds[target])
    for name, group in zip(("location", "angle", "size"), GROUPS, strict=True):
        mixture = model.next_group(group, state, identities[target], poses[target])
        losses[name] = -mixture.log_prob(poses[target][:, group]).sum(-1).mean()
    return losses


def sceneformer_losses(
    model: SceneFormer, words: Words | None, corpus: Corpus, rooms: np.ndarray, rng: np.random.Generator
) -> dict[str, Tensor]:
    """A room is turned by right angles and shifted. The transformers share no weight, so each learns alone."""
    config, device = model.config, next(model.parameters()).device
    turned = (corpus.sketch(room, rng, config)[0].turned(rng.integers(4) * math.pi / 2) for room in rooms)
    sketches = [sketch.cornered(rng.uniform(0, config.jitter, 2)) for sketch in turned]
    if words:
        sketches = [sketch.without_openings() for sketch in sketches]
        texts, chance = [], Random(int(rng.integers(2**62)))
        for sketch in sketches:
            pieces, ranks = sketch.pieces(config.kinds), config.ranks(sketch.room_type)[sketch.kinds]
            texts.append(describe([pieces[n] for n in ranks.argsort(kind="stable")], chance).text)
        condition = words(texts)
    else:
        condition = torch.stack([floor_mask(s.corners, 0, config.side, config.mask_pixels) for s in sketches])
    stop = np.array([[config.stop] + [IGNORED] * (len(PARTS) - 1)])
    sequences = [np.concatenate([config.quantised(s.kinds, s.boxes, s.room_type), stop]) for s in sketches]
    rows, room_types = _padded(sequences, device, IGNORED), _room_types(model, sketches, device)
    labels = rows.masked_fill(rows[..., KIND] > config.stop, IGNORED)  # doors and windows are given
    losses = dict.fromkeys(PARTS, torch.zeros((), device=device))
    condition = condition.to(device)
    for stage in model.stages:
        for column, logits in stage(rows.clamp(min=0), room_types, stage.memory(condition)).items():
            loss = cross_entropy(logits.flatten(0, 1), labels[..., column].flatten())
            losses[PARTS[column]] = losses[PARTS[column]] + loss
    return losses
