"""The one worker of this Blender process: which Python runs it, and how it is asked."""

import os
import sys
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import bpy

from ..batch.crews import new_worker
from ..domain.asset import Asset
from ..domain.files import PACKAGE
from ..domain.limits import check_supply
from ..domain.notices import take_notices
from ..domain.room import Room
from ..domain.schema import room_from_json, room_to_json
from ..library.choices import Choices
from ..networks.names import DEFAULT, DEVICE_VARIABLE
from ..process.client import KEPT, Child, Job, kept, stop_kept
from ..process.headless import BLENDER_OPTIONS

ADDON = __name__.removesuffix(".blender.backend")
COMMAND_LINE = "CLIP_LAYOUT_COMMAND_LINE"  # set in a Blender that works for clip-layout, which may download
AUTOMATIC, WORKER = "AUTO", "worker"


@dataclass(frozen=True)
class Answer:
    room: Room
    notes: list[str]
    assets: dict[str, Asset] = field(default_factory=dict)  # those of its objects that come from a library


@dataclass(frozen=True)
class Supply:
    """Where furniture comes from, and which model places it. No library means the starter library."""

    libraries: Sequence[str] = ()
    choices: Choices = field(default_factory=Choices)
    model: str = DEFAULT
    device: str | None = None  # torch's name for where the model runs; None leaves it to the preferences

    def __post_init__(self) -> None:
        check_supply(self.model, self.libraries)


def _preference(name: str) -> str:
    addon = bpy.context.preferences.addons.get(ADDON)
    return getattr(addon.preferences, name) if addon and addon.preferences else ""


def worker_device() -> str:
    """Empty leaves the choice to the worker."""
    preferred = _preference("device")
    return os.environ.get(DEVICE_VARIABLE, "") if preferred in ("", AUTOMATIC) else preferred.lower()


def worker_python() -> str:
    preferred = bpy.path.abspath(_preference("python"))
    if named := (preferred or os.environ.get("CLIP_LAYOUT_PYTHON", "")).strip(' "'):
        return str(Path(named).expanduser())
    checkout = PACKAGE.parent / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    return str(checkout) if checkout.exists() else sys.executable


def worker_environment(python: str) -> dict[str, str]:
    environment = os.environ | {DEVICE_VARIABLE: worker_device()}
    if python != sys.executable:
        return {name: value for name, value in environment.items() if name not in ("PYTHONHOME", "PYTHONPATH")}
    # Blender's own Python sees the bundled wheels only if it is told where Blender unpacked them.
    extensions = bpy.utils.user_resource("EXTENSIONS")
    wheels = [entry for entry in sys.path if extensions and Path(entry).is_relative_to(extensions)]
    return dict(environment, PYTHONPATH=os.pathsep.join(wheels), PYTHONNOUSERSITE="1") if wheels else environment


def headless_blender() -> list[str]:
    """The program that runs another Blender like this one."""
    return [bpy.app.binary_path, *BLENDER_OPTIONS] if bpy.app.binary_path else [sys.executable]


def spare_worker() -> Child:
    return new_worker(python := worker_python(), worker_environment(python))


def worker() -> Child:
    """Started, and as the preferences are now."""
    (child := kept(WORKER, spare_worker(), DEVICE_VARIABLE)).start()
    return child


def stop_worker() -> None:
    stop_kept(WORKER)


def user_folder() -> Path:
    if ADDON.startswith("bl_ext."):
        return Path(bpy.utils.extension_path_user(ADDON))
    return Path(bpy.utils.user_resource("DATAFILES", path=ADDON))


def downloads() -> dict[str, Any]:
    folder = str(user_folder() / "clip") if ADDON.startswith("bl_ext.") else None
    return {"online": bpy.app.online_access or COMMAND_LINE in os.environ, "folder": folder}


def request(method: str, **arguments: Any) -> dict[str, Any]:
    return {"method": method, "arguments": arguments, "downloads": downloads()}


def warm(supply: Supply) -> None:
    """Nobody has asked for anything yet, so this does not wait, reports nothing and downloads nothing."""
    wish = request("warm", supply=asdict(supply))
    worker().tell(wish | {"downloads": downloads() | {"online": False}})


def was_cancelled() -> bool:
    """Cancelling a request ends the worker."""
    return WORKER in KEPT and KEPT[WORKER].cancelled


def ask(status: str, method: str, **arguments: Any) -> Job[dict[str, Any]]:
    return worker().ask(request(method, **arguments), status)


def ask_for_room(status: str, method: str, **arguments: Any) -> Job[Answer]:
    return answer_of((yield from ask(status, method, **arguments)))


def ask_for_rooms(status: str, rooms: Sequence[Room], **arguments: Any) -> Job[list[Answer | str]]:
    """Each room furnished, or why it was not."""
    listed = [room_to_json(room) for room in rooms]
    reply = yield from ask(status, "furnish_many", rooms=listed, variants=[0] * len(rooms), **arguments)
    return [layout.get("error") or answer_of(layout) for layout in reply["layouts"]]


def answer_of(reply: dict[str, Any]) -> Answer:
    assets = {name: Asset(**fields) for name, fields in reply.get("assets", {}).items()}
    return Answer(room_from_json(reply["room"]), [*reply["notes"], *take_notices()], assets)
