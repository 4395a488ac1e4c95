"""Starting the worker while the user looks at the panel, so that the first click does not wait for torch."""

from contextlib import suppress

import bpy

from ...domain.errors import ClipLayoutError
from .. import backend
from .jobs import JobOperator
from .settings import Settings

# Each is tried once, so that a Python that fails is not started again on every redraw.
_warmed_for: tuple[object, ...] | None = None


def warm_soon(settings: Settings) -> None:
    """For the panel's `draw`, which has to be quick and may change nothing."""
    if bpy.app.background or JobOperator.running or bpy.app.timers.is_registered(warm):
        return
    if _warmed_for != _needs(settings) or backend.was_cancelled():
        bpy.app.timers.register(warm)


def warm() -> None:
    global _warmed_for
    settings = bpy.context.scene.clip_layout
    _warmed_for = _needs(settings)
    with suppress(ClipLayoutError):  # the click that meets the fault reports it
        backend.worker()  # takes the place of a cancelled one, even if the settings are at fault
        backend.warm(settings.supply())


def _needs(settings: Settings) -> tuple[object, ...]:
    return backend.worker_python(), backend.worker_device(), settings.model, settings.checkpoint


def forget() -> None:
    global _warmed_for
    _warmed_for = None
    if bpy.app.timers.is_registered(warm):
        bpy.app.timers.unregister(warm)
