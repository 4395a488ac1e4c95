"""Where the models run. A device that nobody named gives way to the CPU when it fails; a named one is an error."""

import os
import warnings
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

import torch

from ..domain.causes import matching
from ..domain.errors import ClipLayoutError
from ..domain.notices import notify
from .names import DEVICE_VARIABLE

T = TypeVar("T")
CPU = torch.device("cpu")
GPU_FAULTS = {
    r"out of memory|ALLOC_FAILED": "its memory is full",
    r"no kernel image|ARCH_MISMATCH|is not compatible with": "this build of torch does not support the card",
    r"driver on your system is too old|driver version is insufficient": "NVIDIA's driver is too old for this torch",
    r"not compiled with|not linked with support": "this build of torch has no support for it",
}

_unnamed: set[torch.device] = set()  # those that `pick_device` chose by itself


def named_device(name: str | None = None) -> str | None:
    return (name or os.environ.get(DEVICE_VARIABLE, "")).strip().lower() or None


def cpu_unless_named(name: str | None = None) -> torch.device:
    """For work that gains little from a GPU: a few pictures, or sampling, whose small steps each wait for the last."""
    return pick_device(named_device(name) or "cpu")


def pick_device(name: str | None = None) -> torch.device:
    """Without a name, the first that works of CUDA, MPS and the CPU."""
    if name := named_device(name):
        try:
            device = _probed(name)
        except Exception as error:  # torch raises a different type for each backend
            raise _unusable(name, error) from error
        _unnamed.discard(device)
        return device
    try:
        name = "cuda" if _has_cuda() else "mps" if torch.backends.mps.is_available() else "cpu"
        device = _probed(name)
    except Exception as error:
        _note_fallback(error)
        return CPU
    _unnamed.add(device)
    return device


def or_on_the_cpu(device: torch.device, work: Callable[[torch.device], T]) -> T:
    """A card that passed the probe can still fill up, or lack a kernel. `work` must then be safe to run again."""
    try:
        return work(device)
    except RuntimeError as error:
        if device.type == "cpu":
            raise
        if device not in _unnamed:
            raise _unusable(str(device), error) from error
        _note_fallback(error)
    try:
        return work(CPU)
    finally:
        with suppress(RuntimeError):  # Blender may need that memory; after some faults every call to CUDA fails
            torch.cuda.empty_cache()


def _has_cuda() -> bool:
    """With a card whose driver does not start, torch only warns and says no."""
    with warnings.catch_warnings(record=True, action="always") as caught:
        available = torch.cuda.is_available()
    if caught and not available:
        raise RuntimeError(str(caught[0].message))
    return available


def _probed(name: str) -> torch.device:
    """Allocating works on a card for which torch has no kernels. Computing, and fetching the result, does not."""
    with warnings.catch_warnings(action="ignore"):
        ones = torch.ones(8, 8, device=name)
        (ones @ ones).softmax(-1).sum().item()
    return ones.device


def _cause(error: Exception) -> str:
    first_line = str(error).strip().partition("\n")[0].partition(". ")[0]
    return matching(GPU_FAULTS, str(error)) or first_line or type(error).__name__


def _note_fallback(error: Exception) -> None:
    notify(f"Running on the CPU, because the GPU cannot be used: {_cause(error)}")


def _unusable(name: str, error: Exception) -> ClipLayoutError:
    return ClipLayoutError(
        f"The device {name!r} is not available: {_cause(error)}. "
        "Choose another of cpu, cuda and mps, with --device or in the add-on's preferences"
    )
