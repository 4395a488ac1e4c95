"""New processes that have nothing cached, and the timing of one call in them."""

import subprocess
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ...domain.causes import how_it_ended
from ...domain.errors import ClipLayoutError
from ...domain.files import PACKAGE
from ...process.client import Child, launch_command
from ...process.headless import scratch_environment
from .usage import Usage, measured

OPENERS = {
    ".blend": "wm.open_mainfile",
    ".obj": "wm.obj_import",
    ".glb": "import_scene.gltf",
    ".gltf": "import_scene.gltf",
    ".fbx": "import_scene.fbx",
}


def fresh_environment(scratch: Path) -> dict[str, str]:
    """As on a first day: an empty profile, and none of the add-on's state. CLIP's weights stay where they are."""
    return scratch_environment(str(scratch)) | {"XDG_STATE_HOME": str(scratch / "state")}


def run_program(command: Sequence[str | Path], scratch: Path) -> Usage:
    with measured() as usage:
        done = subprocess.run(command, cwd=scratch, env=fresh_environment(scratch), capture_output=True)
    if done.returncode:
        raise ClipLayoutError(how_it_ended(done.returncode, (done.stdout + done.stderr).decode(errors="replace")))
    return usage


class Blender(Child):
    """The bpy module, with an empty scene and the add-on in `package`. Its methods are in `blender/stopwatch.py`."""

    def __init__(self, scratch: Path, package: Path = PACKAGE) -> None:
        super().__init__(launch_command([sys.executable], "blender.stopwatch"), fresh_environment(scratch))
        self.do("register", package=str(package))

    def do(self, method: str, **arguments: Any) -> dict[str, Any]:
        return self.call({"method": method, **arguments})

    def open(self, scene: Path | None) -> None:
        self.do("operate", operator="wm.read_homefile", options={"use_empty": True})
        if scene:
            self.do("operate", operator=OPENERS[scene.suffix.lower()], options={"filepath": str(scene)})

    def press(self, operator: str, **options: Any) -> Usage:
        with measured() as usage:
            longest_step = self.do("press", operator=operator, options=options)
        return replace(usage, **longest_step)
