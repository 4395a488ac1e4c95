"""Trained weights on disk: half-precision safetensors that carry their own configuration."""

import hashlib
from dataclasses import asdict
from pathlib import Path
from typing import Any

import torch

from ..domain.errors import ClipLayoutError
from ..domain.files import DATA
from .names import BUNDLED
from .presets import PRESETS, Model, ModelConfig, build
from .storage import Format
from .stored_config import parse_config, weight_shapes

CHECKPOINT = Format("checkpoint", version=3, remedy="Use a bundled model, or train it again with clip-layout train")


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
    digest = hashlib.sha256()
    for name in sorted(weights):
        digest.update(weights[name].flatten().view(torch.uint8).numpy().tobytes())  # NumPy lacks some of torch's types
    return digest.hexdigest()


def save_checkpoint(path: Path, model: Model, training: dict[str, Any]) -> None:
    weights = {name: (t.half() if t.is_floating_point() else t).cpu() for name, t in model.state_dict().items()}
    config = asdict(model.config)
    header = {"preset": config.pop("preset"), "config": config, "training": training, "checksum": _checksum(weights)}
    CHECKPOINT.write(path, weights, header)


def _checked_config(path: Path) -> ModelConfig:
    """From the header alone, so that a file which claims a huge network costs no memory."""
    shapes, header = CHECKPOINT.read_header(path)
    if (preset := str(header.get("preset"))) not in PRESETS:
        raise ClipLayoutError(f"{path} is of the preset {preset!r}; this release has {', '.join(PRESETS)}")
    try:
        config = parse_config(preset, header.get("config"))
        expected = weight_shapes(config)
    except (ValueError, TypeError, RuntimeError) as error:
        raise ClipLayoutError(f"{path} is damaged: {error}") from error
    if shapes != expected:
        raise ClipLayoutError(f"{path} is damaged: its weights do not match its configuration")
    return config


def load_checkpoint(path: Path) -> Model:
    config = _checked_config(path)
    weights, header = CHECKPOINT.read(path)
    if header.get("checksum") != _checksum(weights):
        raise ClipLayoutError(f"{path} is damaged: its weights do not match their checksum")
    if not all(tensor.isfinite().all() for tensor in weights.values()):
        raise ClipLayoutError(f"{path} is damaged: some of its weights are not numbers")
    model = build(config)
    model.load_state_dict(weights)
    return model.eval()
