"""Finding CLIP's weights on this computer, and downloading them where that is allowed."""

import io
from collections.abc import Callable
from pathlib import Path
from typing import Any

from tqdm import tqdm

from ..domain.errors import ClipLayoutError
from ..domain.files import DATA
from .hub import ALLOW_ONLINE, download, reading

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
    from huggingface_hub import try_to_load_from_cache

    for cache in (folder, None):
        if isinstance(path := try_to_load_from_cache(REPOSITORY, FILE, cache_dir=cache), str):
            return Path(path)
    if not online:
        raise ClipLayoutError(f"This needs CLIP's weights, a single download of 605 MB. {ALLOW_ONLINE}")
    return download(REPOSITORY, FILE, folder=folder, bar=_reporting_bar(progress) if progress else None)


def open_weights(path: Path) -> Any:
    """The file, mapped into memory."""
    from safetensors import SafetensorError, safe_open

    with reading(path):
        try:
            return safe_open(path, "pt")
        except SafetensorError as error:
            if path == BUNDLED:
                raise ClipLayoutError("The add-on's copy of CLIP's weights is damaged. Install it again") from error
            raise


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
