"""Versioned safetensors files: the container of checkpoints, training states and library indexes."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save

from ..domain.errors import ClipLayoutError
from ..domain.files import atomic
from ..domain.limits import CHECKPOINT_FILE, LIBRARY_INDEX_FILE, MB
from .clip import CLIP_NAME

MAX_HEADER = 100 * MB  # safetensors reads no longer one
_LIMITS = {"checkpoint": CHECKPOINT_FILE, "library index": LIBRARY_INDEX_FILE}  # the formats that users pass around

Shapes = dict[str, tuple[int, ...]]


@dataclass(frozen=True)
class Format:
    name: str
    version: int
    oldest: int | None = None  # that can still be read
    remedy: str = "Make it again"  # for a file that is older than that

    def write(self, path: Path, tensors: dict[str, torch.Tensor], header: dict[str, Any]) -> None:
        header = {"format": self.name, "version": self.version, "clip": CLIP_NAME} | header
        contiguous = {key: tensor.detach().cpu().contiguous() for key, tensor in tensors.items()}
        # What could not be read again must not take the place of what can. The header holds the text escaped.
        if len(json.dumps(text := json.dumps(header))) > MAX_HEADER:
            raise ClipLayoutError(f"{path} would have over {MAX_HEADER // MB} MB of text, which is the limit")
        content = save(contiguous, {"clip_layout": text})
        if limit := _LIMITS.get(self.name):
            limit.check_size(path, len(content))
        with atomic(path) as partial:
            partial.write_bytes(content)

    def read(self, path: Path) -> tuple[dict[str, torch.Tensor], dict[str, Any]]:
        with self._opened(path) as (file, header):
            return {key: file.get_tensor(key).clone() for key in file.keys()}, header  # noqa: SIM118

    def read_header(self, path: Path) -> tuple[Shapes, dict[str, Any]]:
        """Like `read`, with the shapes in place of the tensors. It is quick for a file of any size."""
        with self._opened(path) as (file, header):
            return {key: tuple(file.get_slice(key).get_shape()) for key in file.keys()}, header  # noqa: SIM118

    @contextmanager
    def _opened(self, path: Path) -> Iterator[tuple[Any, dict[str, Any]]]:
        if limit := _LIMITS.get(self.name):
            limit.check(path)
        try:
            with safe_open(path, "pt") as file:
                header = json.loads((file.metadata() or {}).get("clip_layout", "{}"))
                self._check(path, header)
                yield file, header
        except FileNotFoundError as error:
            raise ClipLayoutError(f"There is no {self.name} at {path}") from error
        except (OSError, SafetensorError, ValueError, RecursionError) as error:
            raise ClipLayoutError(f"{path} is damaged or not a {self.name}: {error}") from error

    def _check(self, path: Path, header: Any) -> None:
        if not isinstance(header, dict) or header.get("format") != self.name:
            raise ClipLayoutError(f"{path} is not a CLIP-Layout {self.name}")
        version, oldest = header.get("version"), self.oldest or self.version
        if version not in range(oldest, self.version + 1):
            readable = f"version {oldest}" if oldest == self.version else f"versions {oldest} to {self.version}"
            remedy = "Update CLIP-Layout" if isinstance(version, int) and version > self.version else self.remedy
            raise ClipLayoutError(
                f"{path} is a {self.name} of version {version}; this release reads {readable}. {remedy}"
            )
        if header.get("clip") != CLIP_NAME:
            raise ClipLayoutError(f"{path} was made with CLIP {header.get('clip')}, not {CLIP_NAME}")


def shapes_of(tensors: dict[str, torch.Tensor]) -> Shapes:
    return {name: tuple(tensor.shape) for name, tensor in tensors.items()}


def fingerprint(*paths: Path) -> str:
    digest = hashlib.sha256()
    for path in paths:
        with path.open("rb") as file:
            hashlib.file_digest(file, lambda: digest)
    return digest.hexdigest()[:12]
