"""What an unfinished run keeps on disk, so that it can go on."""

from dataclasses import asdict, dataclass
from pathlib import Path

import torch

from ..domain.errors import ClipLayoutError
from ..networks.names import DEFAULT
from ..networks.presets import Model
from ..networks.storage import Format, Shapes, shapes_of
from .examples import Arrays, generate
from .styles import Styles

CORPUS = Format("training corpus", version=3, remedy="Delete it, and clip-layout train designs the rooms again")
STATE = Format("training state", version=2, remedy="Delete it, and the run starts again")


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
    return {name: tensor.numpy() for name, tensor in CORPUS.read(path)[0].items()}


def cached_corpus(path: Path, seeds: range, run: Run, styles: Styles) -> Arrays:
    settings = {"seeds": [seeds.start, seeds.stop], "varied": run.varied, "library": run.library}
    if not path.exists():
        arrays = generate(seeds, run.varied, [styles.library.assets[row] for row in styles.foreign])
        CORPUS.write(path, {name: torch.from_numpy(array) for name, array in arrays.items()}, settings)
        return arrays
    if not settings.items() <= CORPUS.read_header(path)[1].items():
        raise ClipLayoutError(f"{path} holds the rooms of a run with other settings. Finish that, or delete the file")
    return read_corpus(path)


def save_state(path: Path, run: Run, step: int, model: Model, optimiser: torch.optim.Optimizer) -> None:
    moments = optimiser.state_dict()["state"]
    tensors = {f"optimiser/{n}/{key}": value for n, state in moments.items() for key, value in state.items()}
    STATE.write(path, model.state_dict() | tensors, {"run": asdict(run), "step": step})


def _expected_shapes(model: Model, optimiser: torch.optim.Optimizer, stored: Shapes) -> Shapes:
    """A parameter has all of AdamW's moments, or none if it has had no gradient yet."""
    shapes = shapes_of(model.state_dict())
    for n, parameter in enumerate(value for group in optimiser.param_groups for value in group["params"]):
        if f"optimiser/{n}/step" in stored:
            shapes[f"optimiser/{n}/step"] = ()
            shapes[f"optimiser/{n}/exp_avg"] = shapes[f"optimiser/{n}/exp_avg_sq"] = tuple(parameter.shape)
    return shapes


def restore_state(path: Path, run: Run, model: Model, optimiser: torch.optim.Optimizer) -> int:
    """The number of steps done."""
    shapes, header = STATE.read_header(path)
    damaged = ClipLayoutError(f"{path} is damaged: it does not match this run's network and steps. {STATE.remedy}")
    try:
        stored, step = Run(**header["run"]), header["step"]
    except (KeyError, TypeError) as error:
        raise damaged from error
    if stored != run:
        raise ClipLayoutError(
            f"{path} belongs to an unfinished run with {header['run']}. Finish it, or delete the file"
        )
    if shapes != _expected_shapes(model, optimiser, shapes) or not isinstance(step, int) or not 0 <= step <= run.steps:
        raise damaged
    tensors, _ = STATE.read(path)
    model.load_state_dict({name: tensors.pop(name) for name in model.state_dict()})
    state = optimiser.state_dict()
    for name, tensor in tensors.items():
        _, n, key = name.split("/")
        state["state"].setdefault(int(n), {})[key] = tensor
    optimiser.load_state_dict(state)
    return step
