"""Furnish rooms without a window: blender -b [scene.blend] -P batch_synth.py -- [options]

It works from a checkout and from the installed extension. With the bpy module, run it with Python.
"""

import importlib
import runpy
import sys
import traceback
from pathlib import Path
from types import ModuleType

import bpy

ROOT = Path(__file__).resolve().parent.parent


def _batch_module() -> ModuleType:
    for repository in bpy.context.preferences.extensions.repos:
        if Path(repository.directory).resolve() == ROOT.parent:
            addon = f"bl_ext.{repository.module}.{ROOT.name}"
            if addon not in bpy.context.preferences.addons:  # enabling is what makes its wheels available
                bpy.ops.preferences.addon_enable(module=addon)
            return importlib.import_module(f"{addon}.blender.export")
    package = ROOT if (ROOT / "launch.py").exists() else ROOT / "clip_layout_addon"
    return runpy.run_path(str(package / "launch.py"))["load"]("blender.export")


def _arguments() -> list[str]:
    if "--" in sys.argv:
        return sys.argv[sys.argv.index("--") + 1 :]
    return [] if bpy.app.binary_path else sys.argv[1:]


if __name__ == "__main__":
    try:
        status = _batch_module().main(_arguments())
    except Exception:  # left to Blender, an exception would exit with 0
        traceback.print_exc()
        status = 1
    if bpy.app.background:
        sys.exit(status)
