"""The finished parts of an evaluation, kept until all are done, so that a stopped one goes on."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ..domain.room import Room
from ..domain.schema import room_from_json, room_to_json
from ..library.documents import Document

UNFINISHED = "clip-layout-unfinished"  # a folder within the results'
PART = Document("part of an evaluation", version=1)


class Part(NamedTuple):
    figures: dict[str, float | None]
    layouts: dict[str, list[Room]]


@dataclass(frozen=True)
class Journal:
    folder: Path
    settings: str  # a digest of all that the figures depend on

    @property
    def _own(self) -> Path:
        return self.folder / UNFINISHED / self.settings

    @property
    def is_begun(self) -> bool:
        return self._own.is_dir()

    def part(self, name: str, measure: Callable[[], Part]) -> Part:
        """Always as it is stored, so that a stop changes no figure."""
        path = self._own / f"{name}.json"
        if not path.exists():
            self._own.mkdir(parents=True, exist_ok=True)
            figures, layouts = measure()
            stored = {what: list(map(room_to_json, rooms)) for what, rooms in layouts.items()}
            PART.write(path, {"figures": figures, "layouts": stored})
        part = PART.read(path)
        return Part(part["figures"], {what: list(map(room_from_json, own)) for what, own in part["layouts"].items()})

    def close(self) -> None:
        shutil.rmtree(self.folder / UNFINISHED, ignore_errors=True)
