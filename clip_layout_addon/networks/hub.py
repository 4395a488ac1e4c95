"""Pretrained networks from Hugging Face, and the packages that only the papers' presets and metrics need."""

import importlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any

from ..domain.causes import explained, matching
from ..domain.errors import ClipLayoutError

ALLOW_ONLINE = "Turn on Preferences > System > Network > Allow Online Access, or start Blender with --online-mode"
# By a pattern in the text of the error or of one that led to it: the hub reports most as a missing connection.
DOWNLOAD_FAULTS = {
    r"No space left|quota exceeded|not enough space": "the disk of {folder} is full",
    r"Permission denied|Access is denied|Read-only file system|Not a directory": "{folder} cannot be written to",
    r"OfflineModeIsEnabled": "the variable HF_HUB_OFFLINE forbids it",
    r"CERTIFICATE_VERIFY_FAILED": "the server's certificate is not trusted. Behind a proxy, set SSL_CERT_FILE",
    r"\b(429 |Server error '5)": "the server is busy or down. Try again later",
    r"\b40[1347] ": "the server, or a proxy, refuses the request",
    r"Connect|Timeout|ProxyError|ReadError|RemoteProtocolError": "there is no connection to it",
}


def download(
    repository: str, file: str = "model.safetensors", online: bool = True, folder: str | None = None, bar: Any = None
) -> Path:
    """Into `folder`, or else Hugging Face's shared cache. What is there already is not fetched again."""
    from huggingface_hub import constants, hf_hub_download

    try:
        options = {"cache_dir": folder, "local_files_only": not online, "tqdm_class": bar}
        return Path(hf_hub_download(repository, file, token=False, **options))
    except Exception as error:  # the hub raises its own errors, its HTTP client's and the disk's
        if not online:
            raise ClipLayoutError(f"This needs a download of {repository}. {ALLOW_ONLINE}") from error
        known = matching(DOWNLOAD_FAULTS, "\n".join(f"{type(e).__name__}: {e}" for e in _chain(error)))
        cause = known.format(folder=folder or constants.HF_HUB_CACHE) if known else str(error)
        raise ClipLayoutError(f"Could not download {repository} from huggingface.co: {cause}") from error


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__ or error.__context__


@contextmanager
def reading(path: Path) -> Iterator[Path]:
    """Of a downloaded file. The cache holds a link to it, which would only be made again if that were deleted."""
    from safetensors import SafetensorError

    try:
        yield path
    except (SafetensorError, ValueError) as error:
        raise ClipLayoutError(f"{path.resolve()} is damaged. Delete it, and it is downloaded again") from error


def extra(module: str) -> ModuleType:
    """A package that furnishing does without, and that the extension therefore lacks."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        raise ClipLayoutError(f'This needs {error.name}. In the checkout, run: pip install ".[papers]"') from error
    except ImportError as error:
        raise ClipLayoutError(f"{module} does not load: {explained(error)}") from error
