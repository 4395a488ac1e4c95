"""The Python API. torch is loaded with the first `Furnisher`."""

import math
import sys
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from ..domain import roomfile
from ..domain.brief import Brief
from ..domain.drawing import NO_ROOM, parse_layers
from ..domain.errors import ClipLayoutError
from ..domain.room import CEILING_HEIGHT, Room
from ..domain.schema import room_to_json
from ..networks.names import DEFAULT

if TYPE_CHECKING:
    from ..sampling.result import Result

_ADVICE = "Name another, or pass overwrite=True"


def _folders(libraries: Sequence[str | Path]) -> list[str]:
    """One may be given without a list."""
    return list(map(str, [libraries] if isinstance(libraries, str | Path) else libraries))


def _refuse_inside_blender(message: str) -> None:
    if (bpy := sys.modules.get("bpy")) and bpy.app.binary_path:
        raise ClipLayoutError(message)


def _each(rooms: Room | Iterable[Room]) -> Iterable[Room]:
    return [rooms] if isinstance(rooms, Room) else rooms


@contextmanager
def _writing(path: str | Path) -> Iterator[Path]:
    try:
        yield Path(path).expanduser()
    except OSError as error:
        raise ClipLayoutError(f"Cannot write {path}: {error.strerror}") from error


def read_rooms(path: str | Path) -> list[Room]:
    """What is doubtful in the file comes as a warning."""
    return roomfile.read_rooms(Path(path).expanduser(), warnings.warn)


def write_rooms(path: str | Path, rooms: Room | Iterable[Room], overwrite: bool = False) -> None:
    """Without `overwrite`, it replaces only a room file."""
    with _writing(path) as target:
        if not overwrite and target.is_file() and target.stat().st_size and not roomfile.holds_rooms(target):
            raise ClipLayoutError(f"{path} exists already, and is not a room file. {_ADVICE}")
        roomfile.write_rooms(target, _each(rooms))


def read_drawing(
    path: str | Path,
    layers: Mapping[str, str] | None = None,
    unit: float | None = None,
    ceiling: float = CEILING_HEIGHT,
) -> list[Room]:
    """The rooms of a DXF file. `layers` are roles by name, `unit` is in metres, and notes come as warnings."""
    from ..buildings.drawings import reading

    if unit is not None and not 0 < unit < math.inf:
        raise ClipLayoutError("The unit must be a length in metres, such as 0.01")
    roles = parse_layers(f"{name}={role}" for name, role in (layers or {}).items())
    if not (drawing := reading.read_drawing(Path(path).expanduser(), roles, unit, ceiling)).rooms:
        raise ClipLayoutError(NO_ROOM.format(path))
    for note in drawing.notes:
        warnings.warn(note, stacklevel=2)
    return drawing.rooms


def write_plan(
    path: str | Path, rooms: Room | Iterable[Room], feet: bool = False, title: str = "", overwrite: bool = False
) -> list[Path]:
    """As PDF, SVG or PNG, by the name. Returns the files, as only a PDF holds several sheets."""
    from ..handover import plan

    with _writing(path) as target:
        return plan.write_plan(target, list(_each(rooms)), feet, title, overwrite)


def write_schedule(
    path: str | Path,
    rooms: Room | Iterable[Room],
    libraries: Sequence[str | Path] = (),
    feet: bool = False,
    overwrite: bool = False,
) -> int:
    """As CSV. The `libraries` tell who made their assets. Returns the number of pieces."""
    from ..handover import schedule
    from ..library.credits import Credit, credit
    from ..library.starter import STARTER, STARTER_DRESSING

    credits: dict[str, Credit] = {}
    for name in _folders(libraries):
        if name not in (STARTER, STARTER_DRESSING):
            from ..library.index import library_folder, read_index

            credits |= {
                a.id: credit(a.id, a.name, a.author, a.licence) for a in read_index(library_folder(name)).assets
            }
    with _writing(path) as target:
        return schedule.write_schedule(target, _each(rooms), credits, feet, overwrite)


def export(
    path: str | Path,
    rooms: Room | Iterable[Room],
    libraries: Sequence[str | Path] = (),
    ceiling: bool = False,
    colliders: bool = False,
    triangles: int | None = None,
    overwrite: bool = False,
) -> list[str]:
    """A room, or the rooms of a flat, in the format that the name ends in. Returns notes."""
    _refuse_inside_blender("Inside Blender, use bpy.ops.clip_layout.export")
    from ..batch.flats import check_apart
    from ..process.client import finish
    from .exporting import check_export, exporting

    check_export(Path(path), triangles)
    if not (flat := list(_each(rooms))):
        raise ClipLayoutError("There is no room to export")
    check_apart(flat)
    assets = {}
    if folders := _folders(libraries):
        from ..library.index import load_library
        from ..library.listing import for_placing

        assets = for_placing(load_library(folders), {piece.asset for room in flat for piece in room.objects})
    layout = {"rooms": list(map(room_to_json, flat)), "assets": assets, "ceiling": ceiling}
    wishes = {"colliders": colliders, "triangles": triangles, "python": sys.executable}
    return finish(exporting([sys.executable], Path(path), layout=layout, wishes=wishes, overwrite=overwrite))


class Furnisher:
    """A model with its furniture. Loading takes seconds, so keep one for all rooms."""

    def __init__(
        self, model: str | Path = DEFAULT, libraries: Sequence[str | Path] = (), device: str | None = None
    ) -> None:
        _refuse_inside_blender("torch would crash Blender. In there, use the operators of bpy.ops.clip_layout")
        from ..sampling.engine import Engine

        self._engine = Engine(str(model), _folders(libraries), device)

    def furnish(self, room: Room, brief: str | Brief = Brief()) -> "Result":
        """A text is taken as a description."""
        return self._engine.furnish(room, brief if isinstance(brief, Brief) else Brief(description=brief))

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
