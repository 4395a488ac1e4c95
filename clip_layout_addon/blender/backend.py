"""The one worker of this Blender process: which Python runs it, and how it is asked."""

import atexit
import os
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import bpy

from ..files import PACKAGE
from ..scene.room import Room
from ..scene.schema import room_from_json
from ..worker.client import Job, Worker

ADDON = __name__.removesuffix(".blender.backend")

_worker: Worker | None = None


@dataclass(frozen=True)
class Answer:
    room: Room
    notes: list[str]


def _python() -> str:
    addon = bpy.context.preferences.addons.get(ADDON)
    preferred = bpy.path.abspath(addon.preferences.python) if addon and addon.preferences else ""
    if named := (preferred or os.environ.get("CLIP_LAYOUT_PYTHON", "")).strip(' "'):
        return str(Path(named).expanduser())
    checkout = PACKAGE.parent / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    return str(checkout) if checkout.exists() else sys.executable


def _environment(python: str) -> dict[str, str]:
    if python != sys.executable:
        return {name: value for name, value in os.environ.items() if name not in ("PYTHONHOME", "PYTHONPATH")}
    # Blender's own Python sees the bundled wheels only if it is told where Blender unpacked them.
    extensions = bpy.utils.user_resource("EXTENSIONS")
    wheels = [entry for entry in sys.path if extensions and Path(entry).is_relative_to(extensions)]
    return dict(os.environ, PYTHONPATH=os.pathsep.join(wheels), PYTHONNOUSERSITE="1") if wheels else dict(os.environ)


def worker() -> Worker:
    global _worker
    python = _python()
    if _worker is None or not _worker.alive or _worker.python != python:
        stop_worker()
        _worker = Worker(python, _environment(python))
    return _worker


@atexit.register
def stop_worker() -> None:
    global _worker
    if _worker:
        _worker.stop()
    _worker = None


def ask(status: str, method: str, **arguments: Any) -> Job[dict[str, Any]]:
    folder = bpy.utils.extension_path_user(ADDON, path="clip") if ADDON.startswith("bl_ext.") else None
    downloads = {"online": bpy.app.online_access, "folder": folder}
    return worker().ask({"method": method, "arguments": arguments, "downloads": downloads}, status)


def ask_for_room(status: str, method: str, **arguments: Any) -> Job[Answer]:
    reply = yield from ask(status, method, **arguments)
    return Answer(room_from_json(reply["room"]), reply["notes"])
