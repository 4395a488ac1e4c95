"""The ways to call the product, each in new processes that have nothing cached."""

import subprocess
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from ...domain.causes import how_it_ended
from ...domain.errors import ClipLayoutError
from ...domain.files import PACKAGE
from ...launch import NAME
from ...process.client import Child, launch_command
from ...process.headless import scratch_environment
from ...process.pipes import Json
from .usage import Usage, measured
from .waits import BATCH, BLENDER, COMMAND, PYTHON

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


def run_program(command: Sequence[str], scratch: Path) -> Usage:
    with measured() as usage:
        done = subprocess.run(command, cwd=scratch, env=fresh_environment(scratch), capture_output=True)
    if done.returncode:
        raise ClipLayoutError(how_it_ended(done.returncode, (done.stdout + done.stderr).decode(errors="replace")))
    return usage


class Session:
    """It has `scratch` to itself."""

    title: str
    stays = False  # from one call to the next, which is then warm

    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        pass

    def open(self, scene: Path | None) -> None:
        pass

    def time(self, words: list[str], options: Json, selects: str) -> Usage:
        raise NotImplementedError

    def keep(self, out: Path) -> Path:
        """The file that has the result of the last call."""
        return out.with_suffix(".jsonl")


class CommandLine(Session):
    title, module = "Command line", "app.cli"

    def time(self, words: list[str], options: Json, selects: str) -> Usage:
        code = f"import sys; from {NAME}.{self.module} import main; sys.exit(main(sys.argv[1:]))"
        named = (f"--{name}={value}" for name, value in options.items())
        return run_program([sys.executable, "-c", code, *words, *named], self._scratch)


class BatchScript(CommandLine):
    title, module = "Batch script", "blender.export"


class _Resident(Session):
    module: str
    stays = True

    def __init__(self, scratch: Path) -> None:
        self._child = Child(launch_command([sys.executable], self.module), fresh_environment(scratch))

    def __exit__(self, *_: object) -> None:
        self._child.stop()


class Python(_Resident):
    title, module = "Python", "app.bench.scripted"

    def time(self, words: list[str], options: Json, selects: str) -> Usage:
        with measured() as usage:
            self._child.call({"function": words[0], "options": options})
        return usage


class Blender(_Resident):
    """The bpy module with the add-on in `package`. Starting it and opening a scene are not timed."""

    title, module = "Blender", "blender.stopwatch"

    def __init__(self, scratch: Path, package: Path = PACKAGE) -> None:
        super().__init__(scratch)
        self.do("register", package=str(package))

    def do(self, method: str, **arguments: Any) -> Json:
        return self._child.call({"method": method, **arguments})

    def open(self, scene: Path | None) -> None:
        self.do("operate", operator="wm.read_homefile", options={"use_empty": True})
        if scene:
            self.do("operate", operator=OPENERS[scene.suffix.lower()], options={"filepath": str(scene)})

    def press(self, operator: str, **options: Any) -> Usage:
        with measured() as usage:
            longest_step = self.do("press", operator=operator, options=options)
        return replace(usage, **longest_step)

    def time(self, words: list[str], options: Json, selects: str) -> Usage:
        if selects:
            self.do("select", name=selects)
        return self.press(words[0], **options)

    def keep(self, out: Path) -> Path:
        self.do("operate", operator="wm.save_as_mainfile", options={"filepath": f"{out}.blend", "copy": True})
        return out.with_suffix(".blend")


SESSIONS: dict[str, type[Session]] = {BLENDER: Blender, COMMAND: CommandLine, BATCH: BatchScript, PYTHON: Python}
