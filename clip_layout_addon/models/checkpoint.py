"""Trained weights on disk: half-precision safetensors that carry their own configuration."""

import hashlib
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import torch

from ..errors import ClipLayoutError
from ..files import DATA
from .config import Customs
from .names import BUNDLED, DEFAULT
from .presets import PRESETS, Model, build
from .storage import Format

CHECKPOINT = Format("checkpoint", version=3, oldest=1)  # version 3 adds presets, customs and a checksum
IDLE_IN_1, BORROWED_IN_1 = ("fullness_in.", "proportions_in."), ("pose.rise_out.", "taste.")


def checkpoint_path(name_or_file: str) -> Path:
    if (name := name_or_file.strip().lower()) in BUNDLED:
        return DATA / "models" / f"{name}.safetensors"
    path = Path(name_or_file).expanduser()
    if name in PRESETS and not path.exists():
        raise ClipLayoutError(
            f"No weights of {name} are bundled, only of {', '.join(BUNDLED)}. "
            f"Train some with clip-layout train --preset {name}, and name their file"
        )
    return path


def _checksum(weights: dict[str, torch.Tensor]) -> str:
    return hashlib.sha256(b"".join(weights[name].numpy().tobytes() for name in sorted(weights))).hexdigest()


def save_checkpoint(path: Path, model: Model, training: dict[str, Any]) -> None:
    weights = {name: (t.half() if t.is_floating_point() else t).cpu() for name, t in model.state_dict().items()}
    config = asdict(model.config)
    header = {"preset": config.pop("preset"), "config": config, "training": training, "checksum": _checksum(weights)}
    CHECKPOINT.write(path, weights, header)


def migrated(weights: dict[str, torch.Tensor], model: Model) -> dict[str, torch.Tensor]:
    """The inputs that version 1 lacks stay idle. For heights and taste it borrows the bundled weights."""
    bundled, _ = CHECKPOINT.read(checkpoint_path(DEFAULT))
    idle = {name: value for name, value in model.state_dict().items() if name.startswith(IDLE_IN_1)}
    return idle | {name: value for name, value in bundled.items() if name.startswith(BORROWED_IN_1)} | weights


def _with_tuples(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: tuple(value) if isinstance(value, list) else value for name, value in fields.items()}


def load_checkpoint(path: Path) -> Model:
    weights, header = CHECKPOINT.read(path)
    if (preset := str(header.get("preset"))) not in PRESETS:
        raise ClipLayoutError(f"{path} is of the preset {preset!r}; this release has {', '.join(PRESETS)}")
    if header["version"] >= 3 and header.get("checksum") != _checksum(weights):
        raise ClipLayoutError(f"{path} is damaged: its weights do not match their checksum")
    if not all(tensor.isfinite().all() for tensor in weights.values()):
        raise ClipLayoutError(f"{path} is damaged: some of its weights are not numbers")
    try:
        customs = {name: Customs(**_with_tuples(c)) for name, c in header["config"].get("customs", {}).items()}
        model = build(replace(PRESETS[preset], **_with_tuples(header["config"] | {"customs": customs})))
        model.load_state_dict(migrated(weights, model) if header["version"] == 1 else weights)
    except (AttributeError, KeyError, TypeError, RuntimeError) as error:
        raise ClipLayoutError(f"{path} is damaged: its weights do not match its configuration") from error
    return model.eval()
