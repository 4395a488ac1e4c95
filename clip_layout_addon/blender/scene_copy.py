"""Handing objects of the user's scene to a Blender of our own, through a file."""

from collections.abc import Sequence
from pathlib import Path

import bpy
from bpy.types import Object, Scene

from ..domain.errors import ClipLayoutError
from ..process.client import Job
from ..process.pipes import Json
from . import colours


def write_copy(path: Path, objects: Sequence[Object]) -> Job[Json]:
    """Returns what `open_copy` needs. It adds nothing to the user's file, as Blender would evaluate all of it again."""
    yield (status := "Copying the scene")  # Blender writes a file in one go, so that gets a step to itself
    try:
        bpy.data.libraries.write(str(path), set(objects), path_remap="ABSOLUTE")
    except OSError as error:
        raise ClipLayoutError(f"The scene cannot be copied to the folder for temporary files: {error}") from error
    names = list(map(_name, objects))
    yield status
    return {"path": str(path), "objects": names, "frame": bpy.context.scene.frame_current, "colours": colours.record()}


def open_copy(copy: Json | None) -> tuple[Scene, list[Object]]:
    """In place of the open file: an empty scene, and the objects, which are not yet in it.

    Appending them would take time by the square of their number.
    """
    if not copy:
        bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
        return bpy.context.scene, []
    bpy.ops.wm.open_mainfile(filepath=copy["path"], load_ui=False, use_scripts=False)
    colours.adopt_open_file(copy["colours"])
    scene = bpy.context.window.scene = bpy.data.scenes.new("Scene")  # a driver may have brought the user's along
    scene.frame_current = copy["frame"]
    scene.view_layers[0].update()  # until then, Blender does not hand what it evaluates back to the objects
    found = {_name(obj): obj for obj in bpy.data.objects}
    return scene, [found[name] for name in copy["objects"] if name in found]


def _name(obj: Object) -> str:
    """Linked objects may share a name."""
    library = obj.library and Path(bpy.path.abspath(obj.library.filepath)).resolve()
    return f"{obj.name} in {library}" if library else obj.name
