"""The Python API. torch is loaded with the first `Furnisher`."""

import sys
import warnings
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ..domain import roomfile
from ..domain.brief import Brief
from ..domain.errors import ClipLayoutError
from ..domain.room import Room
from ..networks.names import DEFAULT

if TYPE_CHECKING:
    from ..sampling.result import Result


def read_rooms(path: str | Path) -> list[Room]:
    """What is doubtful in the file comes as a warning."""
    return roomfile.read_rooms(Path(path), warnings.warn)


def write_rooms(path: str | Path, rooms: Iterable[Room], overwrite: bool = False) -> None:
    """Without `overwrite`, it replaces only a room file."""
    target = Path(path)
    if not overwrite and target.is_file() and target.stat().st_size and not roomfile.holds_rooms(target):
        raise ClipLayoutError(f"{path} exists already, and is not a room file. Name another, or pass overwrite=True")
    roomfile.write_rooms(target, rooms)


class Furnisher:
    """A model with its furniture. Loading takes seconds, so keep one for all rooms."""

    def __init__(
        self, model: str | Path = DEFAULT, libraries: Sequence[str | Path] = (), device: str | None = None
    ) -> None:
        if (bpy := sys.modules.get("bpy")) and bpy.app.binary_path:
            raise ClipLayoutError("torch would crash Blender. In there, use the operators of bpy.ops.clip_layout")
        from ..sampling.engine import Engine

        folders = [libraries] if isinstance(libraries, str | Path) else libraries
        self._engine = Engine(str(model), list(map(str, folders)), device)

    def furnish(self, room: Room, brief: Brief = Brief()) -> "Result":
        return self._engine.furnish(room, brief)

    def furnish_many(
        self, rooms: Iterable[Room], brief: Brief = Brief(), count: int = 1
    ) -> "Iterator[Result | ClipLayoutError]":
        """`count` layouts of each room, in order. A room that fails gives its error, and does not cost the others."""
        from .worker.parallel import chunks

        self._engine.prepare(brief)
        tasks = ((room, variant) for room in rooms for variant in range(count))
        return (result for chunk in chunks(tasks) for result in self._engine.furnish_many(chunk, brief))

    def replace(self, room: Room, index: int, prompt: str, seed: int = 0) -> "Result":
        """Swap `room.objects[index]` for the closest match to the prompt that fits."""
        return self._engine.replace(room, index, prompt, seed)

    def revise(self, room: Room, change: str | Brief, seed: int = 0) -> "Result":
        """Change a furnished room as the words say, and keep all else."""
        return self._engine.revise(room, change if isinstance(change, Brief) else Brief(description=change, seed=seed))
