"""The add-on's preferences: which Python runs the model, on what, and what is wrong with it."""

import sys
import threading
from dataclasses import dataclass

import bpy
from bpy.props import EnumProperty, StringProperty
from bpy.types import Context

from ...app.worker.checkup import Checkup, examine
from ...networks.flavours import GUIDE
from ..backend import ADDON, AUTOMATIC, downloads, worker_device, worker_environment, worker_python
from .widgets import panel_width, paragraph

TICK = 0.2
MARGINS = 40  # pixels more than a panel has


@dataclass
class _Check:
    python: str
    device: str
    online: bool
    result: Checkup | None = None


_latest: _Check | None = None


class Preferences(bpy.types.AddonPreferences):
    bl_idname = ADDON

    python: StringProperty(
        name="Python",
        description="A Python executable that has torch and the other dependencies. Empty uses the bundled ones",
        subtype="FILE_PATH",
    )
    device: EnumProperty(
        name="Device",
        description="What the model and CLIP run on",
        items=[
            (AUTOMATIC, "Automatic", "A GPU where one works and helps, else the CPU"),
            ("CPU", "CPU", "Leaves the GPU and its memory to Blender"),
            ("CUDA", "CUDA", "An NVIDIA card"),
            ("MPS", "MPS", "The GPU of a Mac"),
        ],
    )

    def draw(self, context: Context) -> None:
        layout, check = self.layout, current_check()
        layout.prop(self, "python")
        layout.prop(self, "device")
        found, box = check.result or Checkup(), layout.box().column(align=True)
        facts = {"Interpreter": check.python, "Version": found.version, "Device": found.device, "CLIP": found.clip}
        width = panel_width() - MARGINS
        for name, fact in facts.items():
            if fact:
                row = box.split(factor=0.22)
                row.label(text=name)
                paragraph(row, fact, width=0.75 * width)
        if check.result is None:
            layout.label(text="Checking…", icon="TIME")
            return
        problems = [*_about_missing(check.python, found.missing), *found.problems]
        for problem in problems:
            paragraph(layout, problem, "ERROR", width)
        if found.advice:
            paragraph(layout, found.advice, "INFO", width)
            layout.operator("wm.url_open", text="PyTorch's Guide", icon="URL").url = GUIDE
        row = layout.row()
        row.label(text="" if problems else "Ready", icon="NONE" if problems else "CHECKMARK")
        row.operator(CheckAgain.bl_idname, icon="FILE_REFRESH")


class CheckAgain(bpy.types.Operator):
    """Look again at the Python that runs the model"""

    bl_idname = "clip_layout.check_again"
    bl_label = "Check Again"
    bl_options = {"INTERNAL"}

    def execute(self, context: Context) -> set[str]:
        forget()
        _redraw()
        return {"FINISHED"}


def current_check() -> _Check:
    """Begun when the preferences first show, and again when what it depends on changes."""
    global _latest
    python, device, allowed = worker_python(), worker_device(), downloads()
    if _latest is None or (_latest.python, _latest.device, _latest.online) != (python, device, allowed["online"]):
        check = _latest = _Check(python, device, allowed["online"])
        environment = worker_environment(python)

        def run() -> None:
            check.result = examine(python, environment, allowed)

        threading.Thread(target=run, daemon=True).start()
        if not bpy.app.timers.is_registered(_await_result):
            bpy.app.timers.register(_await_result, persistent=True)
    return _latest


def forget() -> None:
    global _latest
    _latest = None
    if bpy.app.timers.is_registered(_await_result):
        bpy.app.timers.unregister(_await_result)


def _await_result() -> float | None:
    if _latest and _latest.result is None:
        return TICK
    _redraw()
    return None


def _redraw() -> None:
    for window in bpy.context.window_manager.windows:
        for area in window.screen.areas:
            if area.type == "PREFERENCES":
                area.tag_redraw()


def _about_missing(python: str, missing: list[str]) -> list[str]:
    remedy = "Install them with this Python's pip, or name another"
    if python == sys.executable:
        version = "{}.{}".format(*sys.version_info)
        remedy = f"Install the zip with wheels for Python {version}, or name a Python that has them"
    return [f"Missing packages: {', '.join(missing)}. {remedy}"] if missing else []
