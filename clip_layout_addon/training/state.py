"""What an unfinished run keeps on disk, so that it can go on."""

from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import torch

from ..domain.errors import ClipLayoutError
from ..domain.kinds import KINDS, OTHER
from ..domain.room_types import ROOM_TYPES
from ..networks.names import DEFAULT
from ..networks.presets import Model, ModelConfig
from ..networks.storage import Format, Shapes, shapes_of
from .designer.collection import STARTER_MODELS
from .examples import Arrays, generate
from .styles import Styles

CORPUS = Format(
    "training corpus", version=4, oldest=3, remedy="Delete it, and clip-layout train designs the rooms again"
)
STATE = Format("training state", version=3, oldest=2, remedy="Delete it, and the run starts again")
# The fingerprints of what was bundled with version 2. Today's default and SceneFormer were trained on from those.
_VERSION_2_STARTER, _VERSION_2_WEIGHTS = "1bf048a307fc", ("3b263a51dec0", "6cdcd089f304")
# Version 2 lists no names. A run had those of its first weights, or from scratch these rows of the tables.
_VERSION_2_NAMES = {"kinds": list(KINDS)[:26], "room_types": list(ROOM_TYPES)[:5]}
# What a corpus's numbers stand for. Version 3 does not say, and had the first of these.
_CORPUS_NAMES = {"models": [model.id for model in STARTER_MODELS], "room_types": list(ROOM_TYPES)}
_VERSION_3_NAMES = {"models": _CORPUS_NAMES["models"][:80], "room_types": list(ROOM_TYPES)[:5]}


@dataclass(frozen=True)
class Run:
    rooms: int  # to generate
    steps: int
    seed: int
    varied: bool = False  # furniture of any size and look, not just the starter library
    start: str | None = None  # the fingerprint of the weights that it goes on from
    hold_out: str | None = None  # a starter family that it never sees
    library: str | None = None  # the fingerprint of the user's libraries. The starter's looks may change in mid-run
    preset: str = DEFAULT
    small: bool = False
    own_rooms: str | None = None  # their fingerprint
    learning_rate: float | None = None  # in place of the preset's
    batch: int | None = None


def _own_libraries(fingerprint: str | None, run: Run) -> str | None:
    """Of version 2's fingerprint, which covers the starter too, and so tells only whether there were others."""
    return None if fingerprint == _VERSION_2_STARTER else run.library or fingerprint


def read_corpus(path: Path) -> Arrays:
    """With the numbers that models and room types have now."""
    tensors, header = CORPUS.read(path)
    arrays, names = {name: tensor.numpy() for name, tensor in tensors.items()}, _VERSION_3_NAMES | header
    try:
        models, types = (np.array([now.index(name) for name in names[key]]) for key, now in _CORPUS_NAMES.items())
        sources, foreign = arrays["sources"], arrays["sources"] >= len(models)
        starter = (sources >= 0) & ~foreign
        sources[starter], arrays["rooms"][:, 2] = models[sources[starter]], types[arrays["rooms"][:, 2]]
        sources[foreign] += len(STARTER_MODELS) - len(models)
    except (KeyError, IndexError, TypeError, ValueError) as error:
        raise ClipLayoutError(f"{path} is damaged, or is of a later release. {CORPUS.remedy}") from error
    return arrays


def cached_corpus(path: Path, seeds: range, run: Run, styles: Styles) -> Arrays:
    settings = {"seeds": [seeds.start, seeds.stop], "varied": run.varied, "libraries": run.library}
    if not path.exists():
        arrays = generate(seeds, run.varied, [styles.library.assets[row] for row in styles.foreign])
        CORPUS.write(path, {name: torch.from_numpy(array) for name, array in arrays.items()}, settings | _CORPUS_NAMES)
        return arrays
    header = CORPUS.read_header(path)[1]
    if not settings.items() <= ({"libraries": _own_libraries(header.get("library"), run)} | header).items():
        raise ClipLayoutError(f"{path} holds the rooms of a run with other settings. Finish that, or delete the file")
    return read_corpus(path)


def save_state(path: Path, run: Run, step: int, model: Model, optimiser: torch.optim.Optimizer) -> None:
    moments = optimiser.state_dict()["state"]
    tensors = {f"optimiser/{n}/{key}": value for n, state in moments.items() for key, value in state.items()}
    names = {"kinds": model.config.kinds, "room_types": model.config.room_types}
    STATE.write(path, model.state_dict() | tensors, {"run": asdict(run), "step": step} | names)


def _damaged(path: Path) -> ClipLayoutError:
    return ClipLayoutError(f"{path} is damaged: it does not match this run's network and steps. {STATE.remedy}")


def _read_header(path: Path, run: Run) -> tuple[Shapes, dict[str, Any]]:
    shapes, header = STATE.read_header(path)
    try:
        stored = Run(**header["run"])
    except (KeyError, TypeError) as error:
        raise _damaged(path) from error
    if header["version"] == 2:
        stored = replace(stored, library=_own_libraries(stored.library, run))
        if stored.start in _VERSION_2_WEIGHTS and run.start:  # the state holds what has become of them
            stored, header = replace(stored, start=run.start), header | _VERSION_2_NAMES
    if stored != run and stored.start and replace(stored, start=run.start) == run:
        raise ClipLayoutError(
            f"{path} belongs to an unfinished run that began from other weights, perhaps those bundled with an "
            "earlier release. Name their file with --start to finish it, or delete this file"
        )
    if stored != run:
        raise ClipLayoutError(
            f"{path} belongs to an unfinished run with {header['run']}. Finish it, or delete the file"
        )
    return shapes, header


def as_begun(path: Path, run: Run, config: ModelConfig, start: Model | None) -> ModelConfig:
    """A run ends with the kinds and room types that it began with, even if the tables have grown since."""
    header = (asdict(start.config) if start else _VERSION_2_NAMES) | _read_header(path, run)[1]
    try:
        kinds = tuple(kind for kind in header["kinds"] if kind in config.kinds)
        room_types = tuple(name for name in header["room_types"] if name in config.room_types)
    except TypeError as error:
        raise _damaged(path) from error
    if OTHER not in kinds or not room_types:
        raise _damaged(path)
    return replace(config, kinds=kinds, room_types=room_types)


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
    shapes, header = _read_header(path, run)
    step = header.get("step")
    if shapes != _expected_shapes(model, optimiser, shapes) or not isinstance(step, int) or not 0 <= step <= run.steps:
        raise _damaged(path)
    tensors, _ = STATE.read(path)
    model.load_state_dict({name: tensors.pop(name) for name in model.state_dict()})
    state = optimiser.state_dict()
    for name, tensor in tensors.items():
        _, n, key = name.split("/")
        state["state"].setdefault(int(n), {})[key] = tensor
    optimiser.load_state_dict(state)
    return step
