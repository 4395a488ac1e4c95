"""Limits on files and texts. Standard library only, so that they are checked before anything heavy loads."""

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
        if path.is_file():
            self.check_size(path, path.stat().st_size)

    def check_size(self, path: Path, size: int) -> None:
        if size > self.most:
            amount = f"{self.most / GB:g} GB" if self.most >= GB else f"{self.most / MB:g} MB"
            raise ClipLayoutError(f"{path} is over {amount}, which is the limit for {self.what}")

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


ROOM_FILE = FileLimit("a room file", 10 * GB)
SCENE_FILE = FileLimit("a scene", 20 * GB)
MODEL_FILE = FileLimit("a model", 2 * GB)
PICTURE_FILE = FileLimit("a picture", GB)
LIST_FILE = FileLimit("a list", 20 * MB)
CATALOGUE_FILE = FileLimit("a catalogue", 200 * MB)
CHECKPOINT_FILE = FileLimit("a checkpoint", 2 * GB)
LIBRARY_INDEX_FILE = FileLimit("a library index", GB)

PROMPT_TEXT = TextLimit("prompt", 20_000)
SEARCH_TEXT = TextLimit("search text", PROMPT_TEXT.most)
DESCRIPTION_TEXT = TextLimit("description", 1000)
