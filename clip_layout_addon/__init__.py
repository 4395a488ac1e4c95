"""CLIP-Layout for Blender: the add-on's entry points, and the Python API of docs/python.md.

Blender, the worker and the command line all import this package, so neither bpy nor torch is loaded here.
"""

from .app.api import Furnisher, read_drawing, read_rooms, write_plan, write_rooms, write_schedule
from .app.exporting import export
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


def register() -> None:
    from .blender import ui

    ui.register()


def unregister() -> None:
    from .blender import ui

    ui.unregister()
