"""How each preset starts, what it minimises and how fast it learns."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
import torch
from torch import Tensor

from ..networks.growing import with_names
from ..networks.layout import LayoutModel
from ..networks.papers.bert import Words
from ..networks.papers.clip_layout import PaperConfig, PaperModel
from ..networks.papers.sceneformer import SceneFormerConfig
from ..networks.presets import PRESETS, Model, ModelConfig, build
from .baselines import fitted_paper, fitted_sceneformer, frequency_order, paper_losses, sceneformer_losses
from .corpus import Corpus
from .loss import losses
from .state import Run

Losses = Callable[[Corpus, np.ndarray, np.random.Generator, float], dict[str, Tensor]]  # the last is the blur
# A trained model's sharp peaks get no pull from a piece that stands elsewhere. Widened at first, they move there.
# Widened more, they stay split among several places.
BLUR, BLURRED_SHARE = 0.1, 0.5
WARM_UP_STEPS = 300
BRIEF = 1000  # steps. To learn a habit in so few, they have to be long ones


@dataclass(frozen=True)
class Recipe:
    batch: int  # rooms of a usual length
    learning_rate: float
    weight_decay: float
    restart: float = math.inf  # steps after which the rate's cosine begins again

    def rate(self, step: int, steps: int) -> float:
        period = min(steps + 1, self.restart)
        warmth = min(1, step / min(WARM_UP_STEPS, 1 + steps // 8))
        return self.learning_rate * warmth * (1 + math.cos(math.pi * (step % period) / period)) / 2


def recipe_for(config: ModelConfig, run: Run) -> Recipe:
    published = config.width == PRESETS[config.preset].width
    if isinstance(config, PaperConfig):
        recipe = Recipe(16, 1e-4, 0.0) if published else Recipe(16, 1e-3, 0.03)
    elif isinstance(config, SceneFormerConfig):
        recipe = Recipe(128, 3e-4, 0.001, restart=40_000) if published else Recipe(16, 2e-3, 0.03)
    else:
        recipe = Recipe(32, 2e-3, 0.03)
        if run.start and run.own_rooms:
            recipe = Recipe(6, 6e-3, 0.03) if run.steps <= BRIEF else Recipe(16, 2e-3, 0.03)
    rate = run.learning_rate or recipe.learning_rate / (2 if run.start else 1)
    return replace(recipe, learning_rate=rate, batch=run.batch or recipe.batch)


def fresh_model(config: ModelConfig, corpus: Corpus) -> Model:
    if isinstance(config, PaperConfig):
        model = PaperModel(fitted_paper(config, corpus))
        model.load_pretrained()
        model.mean_embedding.copy_(corpus.library.embeddings[corpus.vocabulary].mean(dim=0))
        return model
    return build(fitted_sceneformer(config, corpus) if isinstance(config, SceneFormerConfig) else config)


def grown_model(start: Model, config: ModelConfig, corpus: Corpus) -> Model:
    """`config` is that of `start`, with more names and customs."""
    if isinstance(config, SceneFormerConfig):
        learnt = {name: kinds for name, kinds in config.order.items() if name in start.config.room_types}
        config = replace(config, order=frequency_order(corpus, config.furniture_first) | learnt)
    model = with_names(start, config.kinds, config.room_types)
    model.config = config
    return model


def losses_of(model: Model, device: torch.device) -> Losses:
    if isinstance(model, LayoutModel):
        return lambda corpus, rooms, rng, blur: losses(model, corpus.batch(rooms, rng, model.config), device, blur)
    if isinstance(model, PaperModel):
        return lambda corpus, rooms, rng, _: paper_losses(model, corpus, rooms, rng)
    words = Words(device) if model.config.text else None
    return lambda corpus, rooms, rng, _: sceneformer_losses(model, words, corpus, rooms, rng)


def blur_at(step: int, steps: int) -> float:
    return BLUR * max(0, 1 - step / (BLURRED_SHARE * steps)) ** 2
