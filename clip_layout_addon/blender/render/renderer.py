"""The second Blender, which renders. It stays for the next picture, as starting it takes longer than a rough one."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ...domain.errors import ClipLayoutError
from ...process.client import Child, EndedEarly, Job, kept, launch_command
from ...process.headless import scratch_environment, scratch_folder
from ..backend import headless_blender

REQUESTS_IN_A_LIFETIME = 200  # so that whatever Blender keeps from file to file cannot add up


def _renderer() -> Child:
    command = launch_command(headless_blender(), "blender.render.service")
    environment = scratch_environment(str(scratch_folder() / "renderer"))
    return kept("renderer", Child(command, environment, REQUESTS_IN_A_LIFETIME))


@contextmanager
def rendering() -> Iterator[Path]:
    """One job's use of it, with a folder for the files that they pass each other. It starts while rooms are read."""
    try:
        (scratch := scratch_folder() / "renderer").mkdir(exist_ok=True)
        (child := _renderer()).recycle()
        child.start()
        with TemporaryDirectory(dir=scratch, ignore_cleanup_errors=True) as folder:
            try:
                yield Path(folder)
            finally:
                if child.alive:
                    child.tell({"method": "close", "arguments": {}})
    except OSError as error:  # such as a full disk
        raise ClipLayoutError(f"Rendering failed in the folder for temporary files: {error}") from error


def ask(status: str, method: str, **arguments: Any) -> Job[None]:
    """Within `rendering`. `service.py` has the methods."""
    return _ask(_renderer(), {"method": method, "arguments": arguments}, status)


def in_another_blender(module: str, **request: Any) -> Job[None]:
    """One that is there for this request alone."""
    with (
        TemporaryDirectory(prefix="clip-layout-", ignore_cleanup_errors=True) as scratch,
        Child(launch_command(headless_blender(), module), scratch_environment(scratch)) as child,
    ):
        yield from _ask(child, request, "Rendering")


def _ask(child: Child, request: dict[str, Any], status: str) -> Job[None]:
    try:
        yield from child.ask(request, status)
    except ClipLayoutError as error:
        cause = error.cause if isinstance(error, EndedEarly) else error
        raise ClipLayoutError(f"Rendering failed: {cause}") from error
