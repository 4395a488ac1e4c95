"""Where the models run."""

import torch

from ..errors import ClipLayoutError


def pick_device(name: str | None = None) -> torch.device:
    if name is None:
        name = "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"
    try:
        return torch.ones(1, device=name).device
    except (RuntimeError, AssertionError, ImportError) as error:
        raise ClipLayoutError(f"The device {name!r} is not available. Try cpu, cuda or mps") from error
