"""Finding CLIP's weights on this computer, and downloading them where that is allowed."""

import io
from collections.abc import Callable
from pathlib import Path
from typing import Any

from tqdm import tqdm

from ..errors import ClipLayoutError
from ..files import DATA

REPOSITORY = "timm/vit_base_patch32_clip_224.openai"
FILE = "open_clip_model.safetensors"
BUNDLED = DATA / "clip" / "weights.safetensors"  # only in the zips with wheels


def find_clip_weights(
    online: bool = True, folder: str | None = None, progress: Callable[[str], None] | None = None
) -> Path:
    """Look in the extension, in `folder` and in Hugging Face's shared cache.

    A download goes to `folder` if there is one. Without `progress`, it draws its bar on the terminal.
    """
    if BUNDLED.is_file():
        return BUNDLED
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    for cache in (folder, None):
        if isinstance(path := try_to_load_from_cache(REPOSITORY, FILE, cache_dir=cache), str):
            return Path(path)
    if not online:
        raise ClipLayoutError(
            "This needs CLIP's weights, a single download of 605 MB. Turn on Preferences > System > Network > "
            "Allow Online Access, or start Blender with --online-mode, or use a prompt once with the clip-layout "
            "command. Furnishing without a prompt needs no download"
        )
    try:
        bar = _reporting_bar(progress) if progress else None
        return Path(hf_hub_download(REPOSITORY, FILE, cache_dir=folder, token=False, tqdm_class=bar))
    except Exception as error:  # the hub raises its own errors, its HTTP client's and the disk's
        raise ClipLayoutError(
            f"Could not download CLIP's weights from huggingface.co ({type(error).__name__}). "
            "Check the connection and free disk space, or furnish without a prompt"
        ) from error


def shrink(weights: Path, target: Path) -> None:
    """Most of CLIP was trained in half precision, so two fifths of the file go without a change to any value."""
    from safetensors.numpy import load_file, save_file

    tensors = load_file(weights)
    halves = ((name, tensor.astype("float16")) for name, tensor in tensors.items())
    save_file(tensors | {name: half for name, half in halves if (half == tensors[name]).all()}, target)


def _reporting_bar(progress: Callable[[str], None]) -> Any:
    class Bar(tqdm):
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(*args, **options | {"file": io.StringIO(), "disable": False})

        def display(self, msg: str | None = None, pos: int | None = None) -> None:
            progress(f"Downloading CLIP: {self.n / 1e6:.0f} of {(self.total or 0) / 1e6:.0f} MB")

    return Bar
