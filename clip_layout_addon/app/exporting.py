"""Exports for Python and for the panel. A Blender of our own writes them, and stays for the next."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ..domain.errors import ClipLayoutError
from ..process.client import Child, EndedEarly, Job, kept, launch_command
from ..process.headless import scratch_environment, scratch_folder

FORMATS = {".glb": "glb", ".usdz": "usd", ".usdc": "usd", ".usda": "usd", ".usd": "usd", ".xml": "mjcf"}
TRIANGLES = (1_000, 1_000_000_000)  # the least budget and the greatest
EXPORTS_IN_A_LIFETIME = 50  # so that whatever Blender keeps from file to file cannot add up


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
        command = launch_command(blender, "blender.export.service")
        child = kept("exporter", Child(command, scratch_environment(str(scratch_folder())), EXPORTS_IN_A_LIFETIME))
        child.recycle()
        with TemporaryDirectory(prefix=".partial-", dir=target.parent, ignore_cleanup_errors=True) as partial:
            return (yield from child.ask(request | {"path": str(target), "partial": partial}, "Exporting"))["notes"]
    except EndedEarly as error:
        raise ClipLayoutError(f"Exporting failed: {error.cause}") from error
    except (OSError, ValueError, RuntimeError) as error:
        raise ClipLayoutError(f"Cannot write {path}: {getattr(error, 'strerror', error)}") from error
