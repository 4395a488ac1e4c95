"""A layout's scene files where a studio has its own OCIO configuration.

The .blend is for the studio's Blender, so one more Blender builds it under that configuration. glTF and USD know
only Rec.709 and sRGB, so the builder, which has the default one, converts that file and exports it.
"""

import traceback
from collections.abc import Mapping
from pathlib import Path

import bpy

from ...domain.asset import Asset
from ...domain.schema import room_from_json
from ...process.client import Worker, finish
from ...process.pipes import Json, Send, serve
from .. import colours, ui
from ..backend import headless_blender
from .exports import build_scene, save_all

_studio: Worker | None = None


def export_for_studio(building: Json, paths: Mapping[str, Path], environment: dict[str, str]) -> list[str]:
    """`building` has the arguments of `build_scene`, and `paths` are by format. Returns notes."""
    global _studio
    if _studio is None or not _studio.alive:
        _studio = Worker(headless_blender(), "blender.export.studio_exports", environment)
    blend = paths.get("blend", Path(bpy.app.tempdir, "studio.blend"))
    reply = finish(_studio.ask({"building": building, "path": str(blend)}, ""))
    if others := {name: path for name, path in paths.items() if name != "blend"}:
        bpy.ops.wm.open_mainfile(filepath=str(blend), load_ui=False)
        colours.adopt_open_file(reply["colours"])
        save_all(others, reply["units"])
    return reply["notes"] if "blend" in paths else []


def _answer(request: Json, send: Send) -> None:
    building = request["building"]
    assets = {name: Asset(**fields) for name, fields in building["assets"].items()}
    try:
        units = build_scene(**building | {"room": room_from_json(building["room"]), "assets": assets})
        notes = save_all({"blend": Path(request["path"])}, units)
        send(result={"units": units, "notes": notes, "colours": colours.record()})
    except Exception as error:  # the builder makes it the failure of one layout
        traceback.print_exc()
        send(error=str(error))


def main() -> None:
    ui.register_if_absent()
    serve(_answer)
