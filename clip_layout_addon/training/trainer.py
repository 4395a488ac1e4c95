"""Trains the default model on the designer's rooms. A stopped run continues where it was last saved."""

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from itertools import count, islice
from pathlib import Path

import numpy as np
import torch
from tqdm import tqdm

from ..errors import ClipLayoutError
from ..library.index import load_library
from ..library.starter import STARTER
from ..models.checkpoint import load_checkpoint, migrated, save_checkpoint
from ..models.layout import LayoutConfig, LayoutModel
from ..models.storage import Format, fingerprint
from ..models.taste import Taste
from .corpus import Corpus
from .examples import generate
from .loss import losses
from .styles import Styles, train_taste

CORPUS = Format("training corpus", version=2, oldest=1)
STATE = Format("training state", version=2, oldest=1)
BATCH_SIZE = 32
LEARNING_RATE = 2e-3
WARM_UP_STEPS = 300
SAVE_EVERY = 500
TASTE_STEPS = 1500


@dataclass(frozen=True)
class Run:
    rooms: int
    steps: int
    seed: int
    varied: bool = False  # furniture of any size and look, not just the starter library
    start: str | None = None  # the fingerprint of the weights that it goes on from
    hold_out: str | None = None  # a starter family that it never sees
    library: str | None = None  # the fingerprint of the libraries


def train(out: Path, run: Run, device: torch.device, start: Path | None = None, libraries: Sequence[str] = ()) -> None:
    """Write the weights to `out`. The corpus and the optimiser's state wait beside it until the run ends."""
    corpus_file, state_file = (out.with_name(f"{out.name}.{part}") for part in ("corpus", "state"))
    styles = Styles(load_library([STARTER, *libraries]), run.hold_out)
    held_out = min(500, max(1, run.rooms // 10))
    first = run.seed * 10**9
    torch.manual_seed(run.seed)
    model = load_checkpoint(start) if start else LayoutModel(LayoutConfig())
    run = replace(run, start=fingerprint(start) if start else None, library=styles.library.digest)
    seeds = range(first, first + run.rooms + held_out)
    corpus = Corpus(_cached_corpus(corpus_file, seeds, run, styles), styles, run.varied)
    validation, training = np.split(np.arange(len(corpus.rooms)), [held_out])

    placing = [value for name, value in model.to(device).named_parameters() if not name.startswith("taste.")]
    optimiser = torch.optim.AdamW(placing, betas=(0.9, 0.98), weight_decay=0.03, fused=True)
    done = _restore(state_file, run, model, optimiser) if state_file.exists() else 0

    epochs = (corpus.batches(training, BATCH_SIZE, np.random.default_rng((run.seed, 0, n))) for n in count())
    batches = islice(enumerate((rooms for epoch in epochs for rooms in epoch), start=1), done, run.steps)
    for step, rooms in tqdm(batches, "Training", run.steps, initial=done, unit="step", mininterval=1):
        cosine = (1 + math.cos(math.pi * step / (run.steps + 1))) / 2
        optimiser.param_groups[0]["lr"] = LEARNING_RATE / (2 if start else 1) * min(1, step / WARM_UP_STEPS) * cosine
        batch = corpus.batch(rooms, np.random.default_rng((run.seed, 1, step)))
        optimiser.zero_grad()
        torch.stack(list(losses(model, batch, device).values())).sum().backward()
        torch.nn.utils.clip_grad_norm_(placing, 1.0)
        optimiser.step()
        if step % SAVE_EVERY == 0 or step == run.steps:
            _save(state_file, run, step, model, optimiser)
            tqdm.write(f"step {step}, held-out loss: {_validate(model, corpus, validation, device)}")
    taste_steps = min(TASTE_STEPS, 10 * run.steps)
    if not start or run.hold_out or taste_steps == TASTE_STEPS:  # a brief run would spoil a taste that it has
        torch.manual_seed(run.seed)
        model.taste = Taste(len(model.config.kinds), len(model.config.room_types))
        train_taste(model.taste, styles, taste_steps, np.random.default_rng(run.seed))
    save_checkpoint(out, model, asdict(run))
    corpus_file.unlink()
    state_file.unlink()


def _cached_corpus(path: Path, seeds: range, run: Run, styles: Styles) -> dict[str, np.ndarray]:
    settings = {"seeds": [seeds.start, seeds.stop], "varied": run.varied, "library": run.library}
    if not path.exists() or CORPUS.read(path)[1]["version"] == 1:
        arrays = generate(seeds, run.varied, [styles.library.assets[row] for row in styles.foreign])
        CORPUS.write(path, {name: torch.from_numpy(array) for name, array in arrays.items()}, settings)
    tensors, header = CORPUS.read(path)
    if not settings.items() <= header.items():
        raise ClipLayoutError(f"{path} belongs to an unfinished run with other settings. Finish it, or delete the file")
    return {name: tensor.numpy() for name, tensor in tensors.items()}


@torch.no_grad()
def _validate(model: LayoutModel, corpus: Corpus, rooms: np.ndarray, device: torch.device) -> str:
    rng = np.random.default_rng(0)
    batches = (corpus.batch(group, rng) for group in corpus.batches(rooms, BATCH_SIZE, rng))
    results = [losses(model, batch, device) for batch in batches]
    return ", ".join(f"{name} {np.mean([result[name].item() for result in results]):.3f}" for name in results[0])


def _save(path: Path, run: Run, step: int, model: LayoutModel, optimiser: torch.optim.Optimizer) -> None:
    moments = optimiser.state_dict()["state"]
    tensors = {f"optimiser/{n}/{key}": value for n, state in moments.items() for key, value in state.items()}
    STATE.write(path, model.state_dict() | tensors, {"run": asdict(run), "step": step})


def _restore(path: Path, run: Run, model: LayoutModel, optimiser: torch.optim.Optimizer) -> int:
    tensors, header = STATE.read(path)
    if header["version"] == 1:  # its rooms had no dressing, so the steps count from 0 again, from its weights
        model.load_state_dict(migrated({k: v for k, v in tensors.items() if not k.startswith("optimiser/")}, model))
        return 0
    if Run(**header["run"]) != run:
        raise ClipLayoutError(
            f"{path} belongs to an unfinished run with {header['run']}. Finish it, or delete the file"
        )
    model.load_state_dict({name: tensors.pop(name) for name in model.state_dict()})
    state = optimiser.state_dict()
    for name, tensor in tensors.items():
        _, n, key = name.split("/")
        state["state"].setdefault(int(n), {})[key] = tensor
    optimiser.load_state_dict(state)
    return header["step"]
