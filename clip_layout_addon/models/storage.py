"""Versioned safetensors files: the container of checkpoints, training states and library indexes."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save

from ..errors import ClipLayoutError
from ..files import atomic
from ..limits import CHECKPOINT_FILE, LIBRARY_INDEX_FILE, MB
from .clip import CLIP_NAME

MAX_HEADER = 100 * MB  # safetensors reads no longer one
_LIMITS = {"checkpoint": CHECKPOINT_FILE, "library index": LIBRARY_INDEX_FILE}  # the formats that users pass around


@dataclass(frozen=True)
class Format:
    name: str
    version: int
    oldest: int | None = None  # that can still be read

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
        if limit := _LIMITS.get(self.name):
            limit.check(path)
        try:
            with safe_open(path, "pt") as file:
                header = json.loads((file.metadata() or {}).get("clip_layout", "{}"))
                if header.get("format") != self.name:
                    raise ClipLayoutError(f"{path} is not a CLIP-Layout {self.name}")
                if header.get("version") not in range(self.oldest or self.version, self.version + 1):
                    raise ClipLayoutError(
                        f"{path} is a {self.name} of version {header.get('version')}; "
                        f"this release reads version {self.version}"
                    )
                if header.get("clip") != CLIP_NAME:
                    raise ClipLayoutError(f"{path} was made with CLIP {header.get('clip')}, not {CLIP_NAME}")
                return {key: file.get_tensor(key).clone() for key in file.keys()}, header  # noqa: SIM118
        except FileNotFoundError as error:
            raise ClipLayoutError(f"There is no {self.name} at {path}") from error
        except (OSError, SafetensorError, json.JSONDecodeError) as error:
            raise ClipLayoutError(f"{path} is damaged or not a {self.name}: {error}") from error


def fingerprint(*paths: Path) -> str:
    digest = hashlib.sha256()
    for path in paths:
        with path.open("rb") as file:
            hashlib.file_digest(file, lambda: digest)
    return digest.hexdigest()[:12]
