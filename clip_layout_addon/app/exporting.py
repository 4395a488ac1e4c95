"""Exports for Python and for the panel. A Blender of our own writes them, and stays for the next."""

import atexit
import sys
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ..domain.errors import ClipLayoutError
from ..domain.room import Room
from ..domain.schema import room_to_json
from ..process.client import Child, EndedEarly, Job, finish, launch_command
from ..process.headless import scratch_environment

FORMATS = {".glb": "glb", ".usdz": "usd", ".usdc": "usd", ".usda": "usd", ".usd": "usd", ".xml": "mjcf"}
TRIANGLES = (1_000, 1_000_000_000)  # the least budget and the greatest
EXPORTS_IN_A_LIFETIME = 50  # so that whatever Blender keeps from file to file cannot add up

_exporters: dict[tuple[str, ...], Child] = {}


@cache
def _scratch() -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix="clip-layout-", ignore_cleanup_errors=True)


@atexit.register
def stop_exporter() -> None:
    while _exporters:
        _exporters.popitem()[1].stop()


def check_export(path: Path, triangles: int | None) -> None:
    if path.suffix.lower() not in FORMATS:
        raise ClipLayoutError(f"The name of an export ends in one of {', '.join(FORMATS)}, and {path.name!r} does not")
    if triangles is not None and not (isinstance(triangles, int) and TRIANGLES[0] <= triangles <= TRIANGLES[1]):
        raise ClipLayoutError(f"A budget is {TRIANGLES[0]:,} to {TRIANGLES[1]:,} triangles, not {triangles!r}")


def exporting(blender: Sequence[str], path: Path, **request: Any) -> Job[list[str]]:
    """Returns notes. `blender/export/service.py` has the fields of the request."""
    try:
        target = path.expanduser().resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        Path(scratch := _scratch().name).mkdir(mode=0o700, exist_ok=True)  # systems clear away old temporary files
        command = launch_command(blender, "blender.export.service")
        child = _exporters.setdefault(
            tuple(blender), Child(command, scratch_environment(scratch), EXPORTS_IN_A_LIFETIME)
        )
        child.recycle()
        with TemporaryDirectory(prefix=".partial-", dir=target.parent, ignore_cleanup_errors=True) as partial:
            return (yield from child.ask(request | {"path": str(target), "partial": partial}, "Exporting"))["notes"]
    except EndedEarly as error:
        raise ClipLayoutError(f"Exporting failed: {error.cause}") from error
    except (OSError, ValueError, RuntimeError) as error:
        raise ClipLayoutError(f"Cannot write {path}: {getattr(error, 'strerror', error)}") from error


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
    if (bpy := sys.modules.get("bpy")) and bpy.app.binary_path:
        raise ClipLayoutError("Inside Blender, use bpy.ops.clip_layout.export")
    check_export(Path(path), triangles)
    if not (flat := [rooms] if isinstance(rooms, Room) else list(rooms)):
        raise ClipLayoutError("There is no room to export")
    from ..batch.flats import check_apart

    check_apart(flat)
    assets = {}
    if folders := list(map(str, [libraries] if isinstance(libraries, str | Path) else libraries)):
        from ..library.index import load_library
        from ..library.listing import for_placing

        assets = for_placing(load_library(folders), {piece.asset for room in flat for piece in room.objects})
    layout = {"rooms": list(map(room_to_json, flat)), "assets": assets, "ceiling": ceiling}
    wishes = {"colliders": colliders, "triangles": triangles, "python": sys.executable}
    return finish(exporting([sys.executable], Path(path), layout=layout, wishes=wishes, overwrite=overwrite))
