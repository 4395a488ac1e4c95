"""Trains any preset, on the designer's rooms or the user's. A stopped run continues where it was last saved."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from copy import deepcopy
from dataclasses import asdict, dataclass, replace
from itertools import count, islice
from pathlib import Path

import numpy as np
import torch
from tqdm import tqdm

from ..domain.errors import ClipLayoutError
from ..domain.room import Room
from ..domain.room_types import ROOM_TYPES
from ..library.index import load_library
from ..library.starter import STARTER
from ..networks.checkpoint import load_checkpoint, save_checkpoint
from ..networks.device import or_on_the_cpu
from ..networks.layout import LayoutModel
from ..networks.presets import Model, configured
from ..networks.storage import fingerprint
from ..networks.taste import Taste
from .corpus import Corpus, GeneratedCorpus
from .customs import customs_in
from .optimiser import AdamW
from .recipes import Losses, Recipe, blur_at, fresh_model, losses_of, recipe_for
from .recorded import RecordedCorpus
from .state import Run, cached_corpus, restore_state, save_state
from .stretching import with_stretched
from .styles import Styles, train_taste

SAVE_EVERY, REPORTS = 500, 4
TASTE_STEPS = 1500
ROOMS_FOR_A_TASTE = 500  # fewer would spoil the one that a model has


@dataclass(frozen=True)
class Material:
    name: str
    corpus: Corpus
    training: np.ndarray
    validation: np.ndarray

    def batches(self, size: int, seed: int) -> Iterator[tuple[Corpus, np.ndarray]]:
        for epoch in count():
            for rooms in self.corpus.batches(self.training, size, np.random.default_rng((seed, 0, epoch))):
                yield self.corpus, rooms


def train(
    out: Path,
    run: Run,
    device: torch.device,
    start: Path | None = None,
    libraries: Sequence[str] = (),
    own: Sequence[Room] = (),
    validation: Sequence[Room] = (),
    corpus_file: Path | None = None,
) -> None:
    """Write the weights to `out`. The corpus and the optimiser's state wait beside it until the run ends."""
    spare_corpus, state_file = (out.with_name(f"{out.name}.{part}") for part in ("corpus", "state"))
    styles = Styles(load_library([STARTER, *libraries]), run.hold_out)
    run = replace(run, start=fingerprint(start) if start else None, library=styles.library.digest)
    torch.manual_seed(run.seed)
    model = load_checkpoint(start) if start else None
    config = model.config if model else configured(run.preset, run.small)
    run, materials, taught = replace(run, preset=config.preset), [], {str(room.room_type) for room in own}
    tastes_rooms = bool(own) and (not start or len(own) >= ROOMS_FOR_A_TASTE)
    if own:
        if unknown := {str(room.room_type) for room in (*own, *validation)} - set(
            config.room_types if model else taught
        ):
            raise ClipLayoutError(
                f"The model knows no {min(unknown)}. Leave those rooms out, or train on them from scratch"
            )
        run = replace(run, own_rooms=hashlib.sha256(ascii((own, validation)).encode()).hexdigest()[:12])
        many = list(with_stretched(own))
        parts = np.split(np.arange(len(many) + len(validation)), [len(many)])
        materials.append(
            Material("your rooms", RecordedCorpus([*many, *validation], styles.library, tastes_rooms), *parts)
        )
        types = config.room_types if model else tuple(name for name in ROOM_TYPES if name in taught)
        config = replace(config, room_types=types, customs=config.customs | customs_in(own, styles.library))
    # While it learns the user's rooms, generated ones keep the other room types from being forgotten.
    generated_types = set(config.room_types) - (set(config.customs) if own else set())
    if generated_types:
        materials += _generated(corpus_file or spare_corpus, run, styles, generated_types)
    if model:
        model.config = config
    else:
        model = fresh_model(config, materials[0].corpus)

    # If the GPU fails, the CPU goes on from the last saved step, or else from the weights as they are now.
    initial, frozen = model, () if tastes_rooms else ("taste.",)
    model = or_on_the_cpu(device, lambda device: _fit(deepcopy(initial), run, materials, state_file, device, frozen))
    if isinstance(model, LayoutModel):
        taste_steps = min(TASTE_STEPS, 10 * run.steps)
        if tastes_rooms:
            sources = {styles.library.assets[row].id.partition("/")[0] for row in materials[0].corpus.vocabulary}
            model.config = replace(model.config, tasted=tuple(sorted(sources)))
        elif not config.customs and (
            not start or run.hold_out or taste_steps == TASTE_STEPS
        ):  # a brief run would spoil its taste
            torch.manual_seed(run.seed)
            model.taste = Taste(len(model.config.kinds), len(ROOM_TYPES))
            train_taste(model.taste, styles, taste_steps, np.random.default_rng(run.seed))
    save_checkpoint(out, model, asdict(run))
    spare_corpus.unlink(missing_ok=True)
    state_file.unlink()


def _generated(path: Path, run: Run, styles: Styles, room_types: set[str]) -> list[Material]:
    held_out, first = min(500, max(1, run.rooms // 10)), run.seed * 10**9
    arrays = cached_corpus(path, range(first, first + run.rooms + held_out), run, styles)
    wanted = np.flatnonzero(np.array([name in room_types for name in ROOM_TYPES])[arrays["rooms"][:, 2]])
    training, validation = wanted[wanted >= held_out], wanted[wanted < held_out]
    corpus = GeneratedCorpus(arrays, styles, run.varied)
    return [Material("generated rooms", corpus, training, validation)] if len(training) else []


def mixed_precision(device: torch.device) -> torch.dtype | None:
    if device.type != "cuda":
        return None
    return torch.bfloat16 if torch.cuda.is_bf16_supported(including_emulation=False) else torch.float16


def _fit(
    model: Model, run: Run, materials: list[Material], state_file: Path, device: torch.device, frozen: tuple[str, ...]
) -> Model:
    recipe, losses, precision = recipe_for(model.config, run), losses_of(model, device), mixed_precision(device)
    for name, value in model.to(device).named_parameters():
        value.requires_grad_(not name.startswith(frozen))
    learning = [value for value in model.parameters() if value.requires_grad]
    optimiser = AdamW(learning, betas=(0.9, 0.98), weight_decay=recipe.weight_decay, fused=True)
    scaler = torch.GradScaler(device.type, enabled=precision == torch.float16)
    done = restore_state(state_file, run, model, optimiser) if state_file.exists() else 0
    every = min(SAVE_EVERY, max(1, run.steps // REPORTS))

    in_turn = (b for turn in zip(*(m.batches(recipe.batch, run.seed) for m in materials), strict=True) for b in turn)
    bar = tqdm(
        islice(enumerate(in_turn, 1), done, run.steps), "Training", run.steps, initial=done, unit="step", mininterval=1
    )
    for step, (corpus, rooms) in bar:
        rng = np.random.default_rng((run.seed, 1, step))
        torch.manual_seed(run.seed * 10**9 + step)  # so that dropout too is the same after a resume
        optimiser.param_groups[0]["lr"] = recipe.rate(step, run.steps)
        optimiser.zero_grad()
        model.train()
        blur = blur_at(step, run.steps) if run.start and isinstance(corpus, RecordedCorpus) else 0.0
        with torch.autocast(device.type, precision) if precision else nullcontext():
            loss = torch.stack([term.float() for term in losses(corpus, rooms, rng, blur).values()]).sum()
        if not loss.isfinite():
            raise ClipLayoutError(f"The loss is not a number at step {step}. Try a lower --learning-rate")
        scaler.scale(loss).backward()
        scaler.unscale_(optimiser)
        torch.nn.utils.clip_grad_norm_(learning, 1.0)
        scaler.step(optimiser)
        scaler.update()
        bar.set_postfix_str(f"loss {loss.item():.2f}", refresh=False)
        if step % every == 0 or step == run.steps:
            save_state(state_file, run, step, model, optimiser)
            model.eval()
            for material in (material for material in materials if len(material.validation)):
                tqdm.write(f"step {step}, validation loss on {material.name}: {_validate(losses, material, recipe)}")
    return model


@torch.no_grad()
def _validate(losses: Losses, material: Material, recipe: Recipe) -> str:
    rng, corpus = np.random.default_rng(0), material.corpus
    results = [losses(corpus, rooms, rng, 0.0) for rooms in corpus.batches(material.validation, recipe.batch, rng)]
    means = {name: np.mean([result[name].item() for result in results]) for name in results[0]}
    return f"{sum(means.values()):.3f} ({', '.join(f'{name} {mean:.3f}' for name, mean in means.items())})"
