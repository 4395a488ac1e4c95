"""Trains any preset, on the designer's rooms or the user's. A stopped run continues where it was last saved."""

import sys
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
from ..domain.files import digest_of
from ..domain.kinds import KINDS
from ..domain.room import Room
from ..domain.room_types import ROOM_TYPES
from ..library.index import INDEX_FILE, library_folder, load_library
from ..library.starter import STARTER
from ..networks.checkpoint import load_checkpoint, save_checkpoint
from ..networks.device import or_on_the_cpu
from ..networks.layout import LayoutModel
from ..networks.presets import Model, ModelConfig, configured
from ..networks.storage import fingerprint
from .corpus import Corpus, GeneratedCorpus
from .customs import customs_in
from .optimiser import AdamW
from .recipes import Losses, Recipe, blur_at, fresh_model, grown_model, losses_of, recipe_for
from .recorded import RecordedCorpus
from .state import Run, as_begun, cached_corpus, restore_state, save_state
from .stretching import with_stretched
from .styles import Styles, trained_taste

SAVE_EVERY, REPORTS = 500, 4
TASTE_STEPS = 1500
ROOMS_FOR_A_TASTE = 500  # fewer would spoil the one that a model has


@dataclass(frozen=True)
class Dataset:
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
    torch.manual_seed(run.seed)
    first = load_checkpoint(start) if start else None
    config = _config(first, run, own)
    if unknown := {str(room.room_type) for room in validation} - set(config.room_types):
        raise ClipLayoutError(f"A validation room is a {min(unknown)}, and no training room is. Leave those rooms out")
    indexes = [library_folder(name) / INDEX_FILE for name in libraries if name != STARTER]
    library = fingerprint(*indexes) if indexes else None
    run = replace(run, start=fingerprint(start) if start else None, library=library, preset=config.preset)
    if own:
        run = replace(run, own_rooms=digest_of((own, validation))[:12])
    if state_file.exists():
        config = as_begun(state_file, run, config, first)

    datasets, tastes_rooms = [], bool(own) and (not start or len(own) >= ROOMS_FOR_A_TASTE)
    generated_types = set(config.room_types)
    if own:
        config = replace(config, customs=config.customs | customs_in(own, styles.library))
        datasets.append(_recorded(own, validation, styles, tastes_rooms))
        generated_types -= set(config.customs)  # generated rooms keep the other types from being forgotten
    if generated_types:
        datasets += _generated(corpus_file or spare_corpus, run, styles, generated_types)
    corpus = datasets[0].corpus
    initial = grown_model(first, config, corpus) if first else fresh_model(config, corpus)
    for name in sorted(set(config.room_types) - {*corpus.room_types, *(first.config.room_types if first else ())}):
        print(f"note: no training room is a {name}, so the model will only guess at that type", file=sys.stderr)

    # If the GPU fails, the CPU goes on from the last saved step, or else from the weights as they are now.
    frozen = () if tastes_rooms else ("taste.",)
    torch.backends.cuda.enable_cudnn_sdp(False)  # it plans anew for each shape of batch, which takes most of a step
    torch.set_flush_denormal(True)  # a sure model's tiny probabilities take a CPU a fifth of its time
    try:
        model = or_on_the_cpu(device, lambda on: _fit(deepcopy(initial), run, datasets, state_file, on, frozen))
    finally:
        torch.set_flush_denormal(False)
    if isinstance(model, LayoutModel):
        taste_steps = min(TASTE_STEPS, 10 * run.steps)
        keeps_taste = start and not run.hold_out and taste_steps < TASTE_STEPS  # a brief run would spoil it
        if tastes_rooms and isinstance(corpus, RecordedCorpus):
            model.config = replace(model.config, tasted=tuple(sorted(corpus.sources)))
        elif not config.customs and not keeps_taste:
            torch.manual_seed(run.seed)
            model.taste = trained_taste(config, styles, taste_steps, np.random.default_rng(run.seed))
    save_checkpoint(out, model, asdict(run))
    spare_corpus.unlink(missing_ok=True)
    state_file.unlink()


def _config(first: Model | None, run: Run, own: Sequence[Room]) -> ModelConfig:
    """After the names of the first weights come all other kinds, and the types of the user's rooms or else all."""
    config = first.config if first else replace(configured(run.preset, run.small), room_types=())
    taught = {room.room_type for room in own} or set(ROOM_TYPES)
    kinds, room_types = (*config.kinds, *KINDS), (*config.room_types, *(name for name in ROOM_TYPES if name in taught))
    return replace(config, kinds=tuple(dict.fromkeys(kinds)), room_types=tuple(dict.fromkeys(room_types)))


def _recorded(own: Sequence[Room], validation: Sequence[Room], styles: Styles, teaches_taste: bool) -> Dataset:
    training = list(with_stretched(own))
    corpus = RecordedCorpus([*training, *validation], styles.library, teaches_taste)
    return Dataset("your rooms", corpus, *np.split(np.arange(len(corpus.rooms)), [len(training)]))


def _generated(path: Path, run: Run, styles: Styles, room_types: set[str]) -> list[Dataset]:
    held_out, first = min(500, max(1, run.rooms // 10)), run.seed * 10**9
    arrays = cached_corpus(path, range(first, first + run.rooms + held_out), run, styles)
    corpus = GeneratedCorpus(arrays, styles, run.varied)
    wanted = np.flatnonzero(np.isin(corpus.room_types, list(room_types)))
    training, validation = wanted[wanted >= held_out], wanted[wanted < held_out]
    return [Dataset("generated rooms", corpus, training, validation)] if len(training) else []


def mixed_precision(device: torch.device) -> torch.dtype | None:
    if device.type != "cuda":
        return None
    return torch.bfloat16 if torch.cuda.is_bf16_supported(including_emulation=False) else torch.float16


def _fit(
    model: Model, run: Run, datasets: list[Dataset], state_file: Path, device: torch.device, frozen: tuple[str, ...]
) -> Model:
    recipe, losses = recipe_for(model.config, run), losses_of(model, device)
    # The default network's steps are so small that casting costs more than it saves.
    precision = None if isinstance(model, LayoutModel) else mixed_precision(device)
    for dataset in datasets:
        dataset.corpus.keep_on(device)
    for name, value in model.to(device).named_parameters():
        value.requires_grad_(not name.startswith(frozen))
    learning = [value for value in model.parameters() if value.requires_grad]
    optimiser = AdamW(learning, betas=(0.9, 0.98), weight_decay=recipe.weight_decay, fused=True)
    scaler = torch.GradScaler(device.type, enabled=precision == torch.float16)
    done = restore_state(state_file, run, model, optimiser) if state_file.exists() else 0
    every = min(SAVE_EVERY, max(1, run.steps // REPORTS))

    in_turn = (b for turn in zip(*(d.batches(recipe.batch, run.seed) for d in datasets), strict=True) for b in turn)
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
            for dataset in (dataset for dataset in datasets if len(dataset.validation)):
                tqdm.write(f"step {step}, validation loss on {dataset.name}: {_validate(losses, dataset, recipe)}")
    return model


@torch.no_grad()
def _validate(losses: Losses, dataset: Dataset, recipe: Recipe) -> str:
    rng, corpus = np.random.default_rng(0), dataset.corpus
    results = [losses(corpus, rooms, rng, 0.0) for rooms in corpus.batches(dataset.validation, recipe.batch, rng)]
    means = {name: np.mean([result[name].item() for result in results]) for name in results[0]}
    return f"{sum(means.values()):.3f} ({', '.join(f'{name} {mean:.3f}' for name, mean in means.items())})"
