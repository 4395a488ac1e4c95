"""Versioned JSON files. Standard library only."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..domain.errors import ClipLayoutError
from ..domain.files import atomic
from ..domain.limits import CATALOGUE_FILE

STORE = "clip-layout-store"  # in a library's folder: all but its index, corrections and contact sheets


@dataclass(frozen=True)
class Document:
    name: str
    version: int
    oldest: int | None = None  # that can still be read

    def write(self, path: Path, content: dict[str, Any], indent: int | None = None) -> None:
        with atomic(path) as partial:
            partial.write_text(json.dumps({"format": self.name, "version": self.version} | content, indent=indent))

    def read(self, path: Path) -> dict[str, Any]:
        try:
            content = json.loads(CATALOGUE_FILE.read(path))
        except (ValueError, RecursionError) as error:
            raise ClipLayoutError(f"{path} is not valid JSON: {error}") from error
        if not isinstance(content, dict) or content.get("format") != self.name:
            raise ClipLayoutError(f"{path} is not a CLIP-Layout {self.name}")
        if content.get("version") not in range(self.oldest or self.version, self.version + 1):
            raise ClipLayoutError(
                f"{path} is a {self.name} of version {content.get('version')!r}; this release reads {self.version}"
            )
        return content
