"""What the operators that read or write a file share."""

from pathlib import Path
from typing import Any

import bpy
from bpy.types import Context, Event

from ...domain.errors import ClipLayoutError
from .jobs import Dialog


def typed_path(typed: str, missing: str = "Choose a file") -> Path:
    """Windows copies a path with quotes round it, and // means nothing until the .blend file is saved."""
    if not (name := typed.strip(' "')) or (name.startswith("//") and not bpy.data.filepath):
        raise ClipLayoutError(missing)
    return Path(bpy.path.abspath(name)).expanduser().absolute()


def beside_the_blend(ending: str) -> str:
    """The name that the file browser suggests. Until the file is saved, the browser chooses the folder."""
    blend = Path(bpy.data.filepath or "untitled")
    return str(blend.with_name(blend.stem + ending))


class Browses(Dialog):
    """For an operator whose button opens the file browser."""

    def invoke(self: Any, context: Context, event: Event) -> set[str]:
        self.from_dialog = True
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}
