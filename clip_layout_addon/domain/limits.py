"""Limits on files, texts and meshes. Standard library only, so that they are checked before anything heavy loads."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from .errors import ClipLayoutError

MB, GB = 10**6, 10**9


@dataclass(frozen=True)
class FileLimit:
    what: str
    most: int  # bytes

    def check(self, path: Path) -> None:
        """A file that is missing is left to its reader, which has better words for that."""
        if os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises for a name that is too long
            self.check_size(path, path.stat().st_size)

    @property
    def amount(self) -> str:
        return f"{self.most / GB:g} GB" if self.most >= GB else f"{self.most / MB:g} MB"

    def check_size(self, path: Path, size: int) -> None:
        if size > self.most:
            raise ClipLayoutError(f"{path} is over {self.amount}, which is the limit for {self.what}")

    def read(self, path: Path) -> bytes:
        """Also of a pipe or device, whose size shows only in reading."""
        self.check(path)
        with path.open("rb") as file:
            content = file.read(self.most + 1)
        self.check_size(path, len(content))
        return content


@dataclass(frozen=True)
class TextLimit:
    what: str
    most: int  # characters

    def check(self, text: str) -> None:
        if len(text) > self.most:
            raise ClipLayoutError(f"The {self.what} has {len(text)} characters; the limit is {self.most}")


@dataclass(frozen=True)
class CountLimit:
    what: str
    most: int

    def check(self, subject: str, count: int, advice: str = "") -> None:
        if count > self.most:
            raise ClipLayoutError(f"{subject} has over {self.most:,} {self.what}, which is the limit{advice}")


ROOM_FILE = FileLimit("a room file", 10 * GB)
SCENE_FILE = FileLimit("a scene", 20 * GB)
DRAWING_FILE = FileLimit("a drawing", 50 * MB)
MODEL_FILE = FileLimit("a model", 2 * GB)
PICTURE_FILE = FileLimit("a picture", GB)
LIST_FILE = FileLimit("a list", 20 * MB)
BRIEF_FILE = FileLimit("a brief", MB)
CATALOGUE_FILE = FileLimit("a catalogue", 200 * MB)
CHECKPOINT_FILE = FileLimit("a checkpoint", 2 * GB)
LIBRARY_INDEX_FILE = FileLimit("a library index", GB)

PROMPT_TEXT = TextLimit("prompt", 100_000)
SEARCH_TEXT = TextLimit("search text", PROMPT_TEXT.most)
DESCRIPTION_TEXT = TextLimit("description", 4000)

MODEL_TRIANGLES = CountLimit("triangles", 5_000_000)  # with every instance
SCENE_TRIANGLES = CountLimit("triangles", 100_000_000)  # a mesh is read once, however many instances it has
SCENE_INSTANCES = CountLimit("instances", 1_000_000)
MESH_FACES = CountLimit("faces", 10_000_000)
ARCHIVE_FILES = CountLimit("files", 100_000)
DRAWING_LINES = CountLimit("lines", 500_000)  # with those of every block, each time that it is inserted
DRAWING_WALLS = CountLimit("lines that may be walls", 30_000)
DRAWING_CROSSINGS = CountLimit("crossings of lines that may be walls", 30_000)
DRAWING_ROOMS = PLAN_ROOMS = CountLimit("rooms", 1000)
PLAN_SHEETS = CountLimit("sheets", 200)
MAX_NESTING = 32  # of a drawing's blocks

INDEX_FILE = "index.safetensors"


def check_library(name: str | Path) -> None:
    """By its folder, or by its index itself."""
    path = Path(name).expanduser()
    LIBRARY_INDEX_FILE.check(path if path.name == INDEX_FILE else path / INDEX_FILE)


def check_supply(model: str, libraries: Iterable[str]) -> None:
    CHECKPOINT_FILE.check(Path(model).expanduser())
    for name in libraries:
        check_library(name)
