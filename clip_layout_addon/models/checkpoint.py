"""Trained weights on disk: half-precision safetensors that carry their own configuration."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import torch

from ..errors import ClipLayoutError
from ..files import DATA
from .layout import LayoutConfig, LayoutModel
from .storage import Format

CHECKPOINT = Format("checkpoint", version=2, oldest=1)
IDLE_IN_1, BORROWED_IN_1 = ("fullness_in.", "proportions_in."), ("pose.rise_out.", "taste.")
DEFAULT = "default"


def checkpoint_path(name_or_file: str) -> Path:
    return DATA / "models" / f"{DEFAULT}.safetensors" if name_or_file == DEFAULT else Path(name_or_file)


def save_checkpoint(path: Path, model: LayoutModel, training: dict[str, Any]) -> None:
    weights = {name: tensor.half() for name, tensor in model.state_dict().items()}
    CHECKPOINT.write(path, weights, {"preset": DEFAULT, "config": asdict(model.config), "training": training})


def migrated(weights: dict[str, torch.Tensor], model: LayoutModel) -> dict[str, torch.Tensor]:
    """The inputs that version 1 lacks stay idle. For heights and taste it borrows the bundled weights."""
    bundled, _ = CHECKPOINT.read(checkpoint_path(DEFAULT))
    idle = {name: value for name, value in model.state_dict().items() if name.startswith(IDLE_IN_1)}
    return idle | {name: value for name, value in bundled.items() if name.startswith(BORROWED_IN_1)} | weights


def load_checkpoint(path: Path) -> LayoutModel:
    weights, header = CHECKPOINT.read(path)
    try:
        names = {key: tuple(header["config"][key]) for key in ("kinds", "room_types")}
        model = LayoutModel(LayoutConfig(**header["config"] | names))
        model.load_state_dict(migrated(weights, model) if header["version"] == 1 else weights)
    except (KeyError, TypeError, RuntimeError) as error:
        raise ClipLayoutError(f"{path} is damaged: its weights do not match its configuration") from error
    return model.eval()


def pick_device(name: str | None = None) -> torch.device:
    if name is None:
        name = "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"
    try:
        return torch.ones(1, device=name).device
    except (RuntimeError, AssertionError, ImportError) as error:
        raise ClipLayoutError(f"The device {name!r} is not available. Try cpu, cuda or mps") from error
