"""The pretrained networks that the papers' presets and metrics need."""

import importlib
from pathlib import Path
from types import ModuleType

from ..errors import ClipLayoutError


def download(repository: str, file: str = "model.safetensors", online: bool = True) -> Path:
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(repository, file, token=False, local_files_only=not online))
    except Exception as error:  # the hub raises its own errors, its HTTP client's and the disk's
        cause = type(error).__name__ if online else "Blender's online access is off"
        raise ClipLayoutError(f"Could not download {repository} from huggingface.co ({cause})") from error


def extra(module: str) -> ModuleType:
    """A package that furnishing does without, and that the extension therefore lacks."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise ClipLayoutError(f'This needs {error.name}. In the checkout, run: pip install ".[papers]"') from error
