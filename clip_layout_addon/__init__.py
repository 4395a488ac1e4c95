"""CLIP-Layout for Blender: the add-on's entry points, and the Python API of docs/python.md.

Blender, the worker and the command line all import this package, so it loads nothing until a name is asked for.
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .app.api import Furnisher, export, read_drawing, read_rooms, write_plan, write_rooms, write_schedule
    from .domain.brief import Brief
    from .domain.errors import ClipLayoutError
    from .domain.room import Opening, Piece, Room
    from .domain.wish import Place, Wish

__all__ = [
    "Brief",
    "ClipLayoutError",
    "Furnisher",
    "Opening",
    "Piece",
    "Place",
    "Room",
    "Wish",
    "export",
    "read_drawing",
    "read_rooms",
    "write_plan",
    "write_rooms",
    "write_schedule",
]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from .app import api
    from .domain import room, wish

    return next(getattr(module, name) for module in (api, room, wish) if hasattr(module, name))


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


def register() -> None:
    from .blender import ui

    ui.register()


def unregister() -> None:
    from .blender import ui

    ui.unregister()
