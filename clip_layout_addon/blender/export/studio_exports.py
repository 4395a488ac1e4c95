"""A layout's scene files where a studio has its own OCIO configuration.

The .blend is for the studio's Blender, so one more Blender builds it under that configuration. glTF and USD know
only Rec.709 and sRGB, so the builder, which has the default one, converts that file and exports it.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import bpy

from ...process.client import Child, launch_command
from ...process.pipes import Json, serve
from .. import colours, ui
from ..backend import headless_blender
from ..interchange.options import ExportOptions
from .exports import build_scene, save_all

_studio: Child | None = None


def export_for_studio(
    building: Json, paths: Mapping[str, Path], options: ExportOptions, environment: dict[str, str]
) -> list[str]:
    """`building` has the arguments of `build_scene`, and `paths` are by format. Returns notes."""
    global _studio
    _studio = _studio or Child(launch_command(headless_blender(), "blender.export.studio_exports"), environment)
    blend = paths.get("blend", Path(bpy.app.tempdir, "studio.blend"))
    reply = _studio.call(building | {"path": str(blend)})
    notes = reply["notes"] if "blend" in paths else []
    if others := {name: path for name, path in paths.items() if name != "blend"}:
        bpy.ops.wm.open_mainfile(filepath=str(blend), load_ui=False)
        colours.adopt_open_file(reply["colours"])
        notes += save_all(others, reply["units"], options)
    return notes


def _save_blend(path: str, **building: Any) -> Json:
    units = build_scene(**building)
    return {"units": units, "notes": save_all({"blend": Path(path)}, units), "colours": colours.record()}


def main() -> None:
    ui.register_if_absent()
    serve(_save_blend)
