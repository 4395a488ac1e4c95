"""What an unfinished run keeps on disk, so that it can go on."""

from dataclasses import asdict, dataclass, replace
from pathlib import Path

import torch

from ..errors import ClipLayoutError
from ..models.checkpoint import migrated
from ..models.names import DEFAULT
from ..models.presets import Model
from ..models.storage import Format
from .examples import Arrays, generate
from .styles import Styles

CORPUS = Format("training corpus", version=3, oldest=1)  # version 3 adds the outlines
STATE = Format("training state", version=2, oldest=1)


@dataclass(frozen=True)
class Run:
    rooms: int  # to generate
    steps: int
    seed: int
    varied: bool = False  # furniture of any size and look, not just the starter library
    start: str | None = None  # the fingerprint of the weights that it goes on from
    hold_out: str | None = None  # a starter family that it never sees
    library: str | None = None  # the fingerprint of the libraries
    preset: str = DEFAULT
    small: bool = False
    own_rooms: str | None = None  # their fingerprint
    learning_rate: float | None = None  # in place of the preset's
    batch: int | None = None


def read_corpus(path: Path) -> Arrays:
    return {name: tensor.numpy() for name, tensor in replace(CORPUS, oldest=None).read(path)[0].items()}


def cached_corpus(path: Path, seeds: range, run: Run, styles: Styles) -> Arrays:
    """An older corpus is designed again from its seeds."""
    settings = {"seeds": [seeds.start, seeds.stop], "varied": run.varied, "library": run.library}
    tensors, header = CORPUS.read(path) if path.exists() else ({}, {"version": 0})
    if header["version"] < CORPUS.version:
        arrays = generate(seeds, run.varied, [styles.library.assets[row] for row in styles.foreign])
        CORPUS.write(path, {name: torch.from_numpy(array) for name, array in arrays.items()}, settings)
        return arrays
    if not settings.items() <= header.items():
        raise ClipLayoutError(f"{path} holds the rooms of a run with other settings. Finish that, or delete the file")
    return {name: tensor.numpy() for name, tensor in tensors.items()}


def save_state(path: Path, run: Run, step: int, model: Model, optimiser: torch.optim.Optimizer) -> None:
    moments = optimiser.state_dict()["state"]
    tensors = {f"optimiser/{n}/{key}": value for n, state in moments.items() for key, value in state.items()}
    STATE.write(path, model.state_dict() | tensors, {"run": asdict(run), "step": step})


def restore_state(path: Path, run: Run, model: Model, optimiser: torch.optim.Optimizer) -> int:
    """The number of steps done."""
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
